//! Giving each cell its tile. Only the tiles that occur are made, so unused built-in images are never decoded.

use super::cells::Cell;
use super::layout;
use super::legend::{Definition, Legend};
use super::paint::Paint;
use crate::features::Features;
use crate::format::image::{Clip, builtin};
use crate::format::maze::{Maze, Role, Span, Tile, TileProperties};
use crate::grid::Grid;

/// `characters` has the legend's character of each cell that has one.
pub(super) fn build(
    cells: &Grid<Cell>,
    characters: &Grid<u8>,
    legend: &Legend<'_>,
    paint: &Paint,
    features: Features,
) -> (Grid<u8>, Vec<(Tile, TileProperties)>) {
    let mut tiles = vec![(Tile::Wall(paint.walls.clone()), TileProperties::default())];
    // By the cell's character, or by its class if that is not in the legend; and then by a door's span.
    let mut indices: [[Option<u8>; 2]; 128] = [[None; 2]; 128];
    let grid = Grid::from_fn(cells.size(), |at| {
        let (class, character) = (cells[at], characters.get(at).unwrap_or(0));
        if class == Cell::Void {
            return Maze::OUTSIDE;
        }
        let span = if class == Cell::Door {
            layout::door_span(cells, at)
        } else {
            Span::EastWest
        };
        *indices[usize::from(character.max(class as u8))][span as usize].get_or_insert_with(|| {
            tiles.push(tile(
                class,
                span,
                legend.get(character.into()),
                paint,
                features,
            ));
            tiles.len() as u8 - 1
        })
    });
    (grid, tiles)
}

fn tile(
    class: Cell,
    span: Span,
    definition: Option<&Definition<'_>>,
    paint: &Paint,
    features: Features,
) -> (Tile, TileProperties) {
    let mut properties = definition
        .map(|definition| definition.properties)
        .unwrap_or_default();
    properties.role = properties.role.filter(|role| {
        features.campaign && (class == Cell::Door || !matches!(role, Role::Lock(_) | Role::Secret))
    });
    let own = definition.and_then(|definition| paint.clip(definition));
    let built_in = |name: &str| Clip::still(builtin::image(name));
    let tile = match (class, properties.role) {
        (Cell::Wall, _) if definition.is_some() => {
            let clip = own.unwrap_or_else(|| Clip {
                glows: true,
                ..built_in("exit")
            });
            Tile::Wall(std::array::from_fn(|_| clip.clone()))
        }
        (Cell::Wall, _) => Tile::Wall(paint.walls.clone()),
        (Cell::Sprite, _) => Tile::Sprite(
            own.or(paint.sprite.clone())
                .unwrap_or_else(|| built_in("barrel")),
        ),
        (Cell::Door, Some(Role::Secret)) => {
            let wall = own.unwrap_or_else(|| paint.walls[span as usize].clone());
            Tile::Door {
                span,
                panel: wall.clone(),
                jamb: wall,
            }
        }
        (Cell::Door, role) => {
            let locked = || {
                if let Some(Role::Lock(key)) = role {
                    Some(built_in(&format!("door-{}", key.name())))
                } else {
                    None
                }
            };
            let panel = own
                .or_else(locked)
                .or(paint.door.clone())
                .unwrap_or_else(|| built_in("door"));
            Tile::Door {
                span,
                panel,
                jamb: built_in("jamb"),
            }
        }
        _ => Tile::Floor,
    };
    (tile, properties)
}
