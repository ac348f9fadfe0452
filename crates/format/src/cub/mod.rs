//! The `.cub` format, described in `docs/cub-format.md`.
//!
//! A file is read the same way under every rule set: each fault is reported and then repaired as
//! `lenient` would repair it, so that checking goes on and one fault does not cause others. The
//! rule set only decides which faults refuse the map.

mod atmosphere;
mod cells;
mod circuits;
mod clauses;
pub mod color;
mod definition;
mod enemy_clauses;
mod images;
mod keys;
mod layout;
mod legend;
pub mod mission;
mod outline;
mod pieces;
mod portals;
mod ramps;
mod reachability;
mod reading;
mod row_lines;
mod rows;
mod sections;
pub mod specs;
mod subject;
#[cfg(test)]
mod tests;
mod textures;
mod tiles;
mod zone_legend;
mod zone_rows;
mod zones;

use std::path::Path;

pub use self::cells::Cell;
use self::circuits::Circuits;
pub use self::clauses::{circuit_name, shape_of};
pub use self::definition::class_of_tile;
use self::keys::MapKey;
pub use self::legend::is_free;
pub(crate) use self::outline::is_comment;
use self::pieces::Pieces;
use self::portals::Pairing;
pub(super) use self::reading::{canonical_key_name, reading};
pub use self::row_lines::with_row_key;
pub(super) use self::row_lines::without_row_key;
pub(super) use self::rows::without_tabs;
use self::rows::{Alphabet, CubRows};
pub(super) use self::subject::check_bytes;
use self::tiles::TileMaker;
pub use self::zone_legend::zone_heights;
use self::zone_rows::ZonePlan;
use super::finding::{Code, Note};
use super::grid::Grid;
use super::image::ImageCache;
use super::limits;
use super::maze::Maze;
use super::repair_version::RepairVersion;
use super::report::Findings;
use super::zones::{Zone, ZoneId, Zones};
use crate::Features;

/// `None` if there is nothing to play, in which case `findings` has an error.
pub(super) fn parse(
    text: &str,
    path: &Path,
    features: Features,
    repair_version: RepairVersion,
    images: &mut ImageCache,
    findings: &mut Findings,
) -> Option<Maze> {
    let mut outline = outline::read(text, repair_version, findings)?;
    subject::check_outline(&outline, findings);
    let rows = CubRows::new(std::mem::take(&mut outline.rows), repair_version, findings)?;
    let textures = textures::load(&outline, path, images, findings)?;
    let atmosphere = atmosphere::read(&outline.keys, &textures.ceiling, findings);
    let mission = mission::read(&outline.keys, features, findings);
    let has = |key: MapKey| outline.keys.get(key).is_some();
    let alphabet = Alphabet {
        legend: &outline.legend,
        has_sprites: has(MapKey::Resolution) || has(MapKey::Sprite),
        features,
        repair_version,
    };
    let mut plan = rows.read(&alphabet, findings)?;
    if repair_version >= RepairVersion::Second {
        layout::fill_floor_of_spaces(&mut plan.cells, &rows, findings);
    }
    if repair_version >= RepairVersion::Third {
        layout::fill_spaces_round_start(&mut plan, &rows, findings);
    }
    layout::check(&plan.cells, &rows, findings);
    subject::check_corners(&plan.cells, &rows, findings);
    if repair_version >= RepairVersion::Third {
        layout::guess_walls_of_letters(&mut plan.cells, &rows);
    }
    layout::guess_unknown_cells(&mut plan.cells, features);

    let mut zone_plan = ZonePlan::read(&outline, plan.cells.size(), findings);
    let pieces = Pieces::read(&outline, &plan, findings);
    zone_plan.is_repaired |= pieces.has_faults;
    if pieces.all().any(|piece| piece.zone.is_some()) {
        let usual = || Grid::new(plan.cells.size(), ZoneId::default());
        zone_plan.cells.get_or_insert_with(usual);
    }
    let ramps = ramps::fit(&outline.zone_legend, &plan, &mut zone_plan, findings);
    let circuits = Circuits::connect(&outline, &plan, &zone_plan, &pieces, features, findings);
    let zones = Zones {
        all: zones::build(&outline.zone_legend, &ramps, &textures, &circuits),
        cells: zone_plan.cells,
    };
    let has_valid_zones = !zone_plan.is_repaired;
    let pairing = Pairing {
        plan: &plan,
        zones: &zones,
        pieces: &pieces,
        has_valid_zones,
    };
    let maker = TileMaker {
        legend: &outline.legend,
        textures: &textures,
        circuits: &circuits,
        pieces: &pieces,
        portals: &pairing.pair_up(&outline.legend, &rows, findings),
        features,
    };
    let tiling = maker.build(&plan);
    let is_level = |zone: &Zone| zone.ramp.is_none() && zone.deck.is_none();
    let has_shaped_zones = zones.has_grid() && !zones.all.iter().all(is_level);
    let maze = Maze {
        cells: tiling.cells,
        tiles: tiling.tiles,
        properties: tiling.properties,
        breeds: tiling.breeds,
        ornaments: tiling.ornaments,
        messages: tiling.messages,
        circuit_count: circuits.count(),
        has_shapes: has_shaped_zones || pieces.all().next().is_some(),
        atmosphere,
        mission,
        zones,
        start: plan.start?,
    };
    let actors = maze.roles().filter(|(_, role)| role.is_actor()).count();
    if let Some(message) = limits::too_many_actors(actors) {
        findings.add(Code::TooLarge, || Note::new(message, "remove some"));
        return None;
    }
    if has_valid_zones {
        zones::check_headroom(&maze, &rows, findings);
        zones::check_upper_tiles(&maze, &rows, findings);
    }
    // Any of these faults could itself make a goal unreachable.
    let is_valid = has_valid_zones && !outline.legend.has_faults;
    if is_valid && !findings.has(Code::Portal) && !findings.has(Code::Headroom) {
        reachability::check(&maze, &rows, findings);
    }
    Some(maze)
}
