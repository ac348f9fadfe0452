//! The `.cub` format, described in `docs/cub-format.md`.
//!
//! A file is read the same way under every rule set: each fault is reported and then mended as
//! `lenient` would mend it, so that checking goes on and one fault does not cause others. The rule
//! set only decides which faults refuse the map.

mod atmosphere;
mod cells;
mod color;
mod keys;
mod layout;
mod legend;
mod outline;
mod paint;
mod reachability;
mod rows;
#[cfg(test)]
mod tests;
mod tiles;

use std::path::Path;

use self::keys::MapKey;
pub(crate) use self::outline::is_comment;
use self::rows::{Alphabet, CubRows};
use super::finding::{Code, Note};
use super::image::Library;
use super::limits;
use super::maze::Maze;
use super::report::Findings;
use crate::features::Features;

pub(super) fn row_numbers(text: &str) -> Option<Vec<usize>> {
    let outline = outline::read(text, &mut Findings::new(crate::Rules::Lenient))?;
    Some(outline.rows.iter().map(|row| row.number).collect())
}

/// `None` if there is nothing to play, in which case `findings` has an error.
pub(super) fn parse(
    text: &str,
    path: &Path,
    features: Features,
    images: &mut Library,
    findings: &mut Findings,
) -> Option<Maze> {
    let outline = outline::read(text, findings)?;
    let rows = CubRows::new(outline.rows, findings)?;
    let paint = paint::load(&outline.keys, &outline.legend, path, images, findings)?;
    let atmosphere = atmosphere::read(&outline.keys, findings);
    let has = |key: MapKey| outline.keys.get(key).is_some();
    let alphabet = Alphabet {
        legend: &outline.legend,
        has_sprites: has(MapKey::Resolution) || has(MapKey::Sprite),
        features,
    };
    let mut plan = rows.read(&alphabet, findings)?;
    layout::check(&plan.cells, &rows, findings);
    layout::guess_unknown_cells(&mut plan.cells, features);
    let (cells, tiles) = tiles::build(&plan, &outline.legend, &paint, features);
    let (tiles, properties) = tiles.into_iter().unzip();
    let maze = Maze {
        cells,
        tiles,
        properties,
        atmosphere,
        floor: paint.floor,
        ceiling: paint.ceiling,
        start: plan.start?,
    };
    let actors = maze.roles().filter(|(_, role)| role.is_actor()).count();
    if let Some(message) = limits::too_many_actors(actors) {
        findings.add(Code::TooLarge, || Note::new(message, "remove some"));
        return None;
    }
    reachability::check(&maze, &rows, findings);
    Some(maze)
}
