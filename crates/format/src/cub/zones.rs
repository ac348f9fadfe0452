//! Giving each declared zone its surfaces.

use super::circuits::Circuits;
use super::rows::CubRows;
use super::textures::MapTextures;
use super::zone_legend::{SurfaceValue, ZoneDefinition, ZoneLegend};
use crate::finding::{Code, Note};
use crate::image::Clip;
use crate::maze::Maze;
use crate::report::Findings;
use crate::zones::{BODY_HEIGHT, Mover, Surface, Zone};

/// The default zone, and then the legend's.
pub(super) fn build(
    legend: &ZoneLegend<'_>,
    textures: &MapTextures,
    circuits: &Circuits<'_>,
) -> Vec<Zone> {
    let usual = Zone::plain(textures.floor.clone(), textures.ceiling.clone());
    let declared = legend.definitions.iter();
    let declared = declared.map(|definition| zone(definition, textures, circuits));
    [usual].into_iter().chain(declared).collect()
}

fn zone(definition: &ZoneDefinition<'_>, textures: &MapTextures, circuits: &Circuits<'_>) -> Zone {
    let surface = |value: Option<SurfaceValue<'_>>, usual: &Surface| match value {
        Some(SurfaceValue::Color(color)) => Surface::Color(color),
        Some(SurfaceValue::Image(entry)) => Surface::Image(textures.clip(entry)),
        Some(SurfaceValue::Sky(_)) | None => usual.clone(),
    };
    let floor = surface(definition.floor, &textures.floor);
    let (floor_height, ceiling_height) = definition.heights;
    Zone {
        floor_height,
        ceiling_height,
        floor: if definition.glows {
            glowing(floor)
        } else {
            floor
        },
        ceiling: surface(definition.ceiling, &textures.ceiling),
        side: definition.side.map(|entry| textures.clip(entry)),
        mover: definition.mover.map(|mover| Mover {
            circuit: circuits.get(definition.circuit),
            ..mover
        }),
        harm: definition.harm,
        ambient: definition.ambient,
    }
}

fn glowing(floor: Surface) -> Surface {
    let clip = match floor {
        Surface::Color(color) => Clip::plain(color),
        Surface::Image(clip) => clip,
        Surface::Sky(image) => Clip::still(image),
    };
    Surface::Image(Clip {
        glows: true,
        ..clip
    })
}

pub(super) fn check_headroom(maze: &Maze, rows: &CubRows<'_>, findings: &mut Findings) {
    let start = maze.start.cell();
    let zone = maze.zones.at(start);
    if zone.has_headroom() {
        return;
    }
    findings.add(Code::Headroom, || {
        let gap = zone.ceiling_height - zone.floor_height;
        let message = format!("the start is {gap} high, and a body needs {BODY_HEIGHT}");
        rows.point_at(
            start,
            Note::new(message, "raise the ceiling, or move the start"),
        )
    });
}
