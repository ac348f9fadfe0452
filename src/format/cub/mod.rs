//! The `.cub` format, described in `docs/cub-format.md`.
//!
//! A file is read the same way under every rule set: each fault is reported and then mended as `lenient` would mend
//! it, so that checking goes on and one fault does not cause others. The rule set only decides which faults refuse
//! the map.

mod cells;
mod color;
mod keys;
mod layout;
mod outline;
mod paint;
#[cfg(test)]
mod tests;

use std::path::Path;

use self::cells::{Cell, Rows};
use self::keys::Key;
use self::paint::Paint;
use super::image::{Library, builtin};
use super::maze::{Maze, Span, Tile};
use super::report::Findings;
use crate::features::Features;
use crate::grid::Grid;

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
    let paint = paint::load(&outline.keys, path, images, findings)?;
    let has_sprites = outline.keys.get(Key::Resolution).is_some() || outline.keys.get(Key::Sprite).is_some();
    let (mut cells, start) = rows.read(has_sprites, features, findings)?;
    layout::check(&cells, &rows, findings);
    layout::guess_unknown_cells(&mut cells, features);
    let (cells, tiles) = furnish(&cells, &paint);
    Some(Maze { cells, tiles, floor: paint.floor, ceiling: paint.ceiling, start: start? })
}

/// Gives each cell a tile. Only the tiles that occur are made, so unused built-in images are never decoded.
fn furnish(cells: &Grid<Cell>, paint: &Paint) -> (Grid<u8>, Vec<Tile>) {
    let mut tiles = vec![Tile::Wall(paint.walls.clone())];
    let mut indices: [Option<u8>; 5] = [None; 5];
    let grid = Grid::from_fn(cells.size(), |at| {
        let span = || layout::door_span(cells, at);
        let (slot, make): (usize, &dyn Fn() -> Tile) = match cells[at] {
            Cell::Void => return Maze::OUTSIDE,
            Cell::Wall => (0, &|| Tile::Wall(paint.walls.clone())),
            Cell::Floor | Cell::Unknown | Cell::UnknownTwo => (1, &|| Tile::Floor),
            Cell::Sprite => (2, &|| Tile::Sprite(paint.sprite.clone().unwrap_or_else(|| builtin::image("barrel")))),
            Cell::Door => (if span() == Span::EastWest { 3 } else { 4 }, &|| Tile::Door {
                span: span(),
                panel: paint.door.clone().unwrap_or_else(|| builtin::image("door")),
                jamb: builtin::image("jamb"),
            }),
        };
        *indices[slot].get_or_insert_with(|| {
            tiles.push(make());
            tiles.len() as u8 - 1
        })
    });
    (grid, tiles)
}
