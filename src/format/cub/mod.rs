//! The `.cub` format, described in `docs/cub-format.md`.
//!
//! A file is read the same way under every rule set: each fault is reported and then mended as `lenient` would mend
//! it, so that checking goes on and one fault does not cause others. The rule set only decides which faults refuse
//! the map.

mod atmosphere;
mod cells;
mod color;
mod keys;
mod layout;
mod legend;
mod outline;
mod paint;
mod reachability;
#[cfg(test)]
mod tests;
mod tiles;

use std::path::Path;

use self::cells::Rows;
use self::keys::Key;
pub(crate) use self::outline::is_comment;
use super::finding::{Code, Note};
use super::image::Library;
use super::limits;
use super::maze::{Maze, Role};
use super::report::Findings;
use crate::features::Features;

pub(super) fn row_numbers(text: &str) -> Option<Vec<usize>> {
    Some(
        outline::read(text, &mut Findings::new(crate::Rules::Lenient))?
            .rows
            .iter()
            .map(|row| row.number)
            .collect(),
    )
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
    let rows = Rows::new(outline.rows, findings)?;
    let paint = paint::load(&outline.keys, &outline.legend, path, images, findings)?;
    let has_sprites =
        outline.keys.get(Key::Resolution).is_some() || outline.keys.get(Key::Sprite).is_some();
    let atmosphere = atmosphere::read(&outline.keys, findings);
    let (mut cells, characters, start) =
        rows.read(has_sprites, &outline.legend, features, findings)?;
    layout::check(&cells, &rows, findings);
    layout::guess_unknown_cells(&mut cells, features);
    let (cells, tiles) = tiles::build(&cells, &characters, &outline.legend, &paint, features);
    let (tiles, properties) = tiles.into_iter().unzip();
    let maze = Maze {
        cells,
        tiles,
        properties,
        atmosphere,
        floor: paint.floor,
        ceiling: paint.ceiling,
        start: start?,
    };
    if let Some(message) = limits::too_many_actors(
        maze.roles()
            .filter(|(_, role)| matches!(role, Role::Enemy(..) | Role::Barrel | Role::Item(_)))
            .count(),
    ) {
        findings.add(Code::TooLarge, || Note::new(message, "remove some"));
        return None;
    }
    reachability::check(&maze, &rows, findings);
    Some(maze)
}
