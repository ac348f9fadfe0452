//! Giving each declared zone its surfaces and its slope, and checking what stands in it.

use std::collections::BTreeSet;

use glam::IVec2;

use super::circuits::Circuits;
use super::rows::CubRows;
use super::textures::MapTextures;
use super::zone_legend::{SurfaceValue, ZoneDefinition, ZoneLegend};
use crate::finding::{Code, Note};
use crate::grid::{SIDES, center};
use crate::image::Clip;
use crate::maze::Maze;
use crate::report::Findings;
use crate::zones::{BODY_HEIGHT, Deck, Mover, Ramp, Surface, Zone};

/// The default zone, and then the legend's.
pub(super) fn build(
    legend: &ZoneLegend<'_>,
    ramps: &[Option<Ramp>],
    textures: &MapTextures,
    circuits: &Circuits<'_>,
) -> Vec<Zone> {
    let usual = Zone::plain(textures.floor.clone(), textures.ceiling.clone());
    let declared = legend.definitions.iter();
    let declared = declared.zip(ramps).map(|(definition, &ramp)| Zone {
        ramp,
        ..zone(definition, textures, circuits)
    });
    [usual].into_iter().chain(declared).collect()
}

fn zone(definition: &ZoneDefinition<'_>, textures: &MapTextures, circuits: &Circuits<'_>) -> Zone {
    let surface = |value: Option<SurfaceValue<'_>>, usual: &Surface| match value {
        Some(SurfaceValue::Color(color)) => Surface::Color(color),
        Some(SurfaceValue::Image(entry)) => Surface::Image(textures.clip(entry)),
        Some(SurfaceValue::Sky(_)) | None => usual.clone(),
    };
    let floor = surface(definition.floor, &textures.floor);
    let deck = definition.deck.map(|deck| Deck {
        bottom: deck.bottom,
        top: deck.top,
        surface: surface(deck.surface, &floor),
    });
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
        ornaments: textures.ornaments(&definition.ornaments, false),
        ramp: None,
        deck,
        trigger: circuits.get(definition.trigger),
        message: definition.message.clone(),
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

/// Reports the first start that has no room for a body.
pub(super) fn check_headroom(maze: &Maze, rows: &CubRows<'_>, findings: &mut Findings) {
    let further = maze.further_starts().map(|(cell, _)| cell);
    let room_at = |cell: IVec2| {
        let is_upper = maze.home(cell).is_upper;
        maze.zones.at(cell).first_headroom(is_upper, center(cell))
    };
    let mut starts = [maze.start.cell()].into_iter().chain(further);
    let Some(start) = starts.find(|&cell| !room_at(cell).fits_body()) else {
        return;
    };
    let room = room_at(start);
    findings.add(Code::Headroom, || {
        let gap = room.roof - room.floor;
        let message = format!("the start is {gap} high, and a body needs {BODY_HEIGHT}");
        rows.point_at(
            start,
            Note::new(message, "raise the ceiling, or move the start"),
        )
    });
}

/// Reports the first cell of each tile that has `upper`, and no deck to stand on. A wall needs one
/// beside it.
pub(super) fn check_upper_tiles(maze: &Maze, rows: &CubRows<'_>, findings: &mut Findings) {
    let mut reported = BTreeSet::new();
    for (cell, ()) in maze.find(|properties| properties.is_upper.then_some(())) {
        let has_deck_beside = |side: &IVec2| {
            let part = maze.part_beside(cell + side, -*side);
            !maze.is_wall(part) && maze.zone(part).deck.is_some()
        };
        let has_deck = if maze.tile(cell).is_wall() {
            SIDES.iter().any(has_deck_beside)
        } else {
            maze.home(cell).is_upper
        };
        if !has_deck && reported.insert(maze.cells[cell]) {
            findings.add(Code::Deck, || {
                let hint = "give the zone here a `deck`, or use a tile without `upper`";
                rows.point_at(
                    cell,
                    Note::new("this tile is `upper`, but has no deck", hint),
                )
            });
        }
    }
}
