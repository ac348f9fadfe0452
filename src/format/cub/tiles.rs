//! Giving each cell its tile. Only the tiles that occur are made, so unused built-in images are
//! never decoded.

use super::cells::Cell;
use super::layout;
use super::legend::{Definition, Legend};
use super::paint::Paint;
use super::rows::FloorPlan;
use crate::features::Features;
use crate::format::image::{Clip, builtin};
use crate::format::maze::{Maze, Role, Span, Tile, TileProperties};
use crate::grid::Grid;

/// The index of the tile that each kind of cell has been given. A cell is known by its character,
/// or by its class if that is not in the legend; and then by a door's span.
struct TileIndices([[Option<u8>; 2]; 128]);

impl TileIndices {
    fn slot(&mut self, class: Cell, character: u8, span: Span) -> &mut Option<u8> {
        // Classes are numbered below every printable character.
        let kind = character.max(class as u8);
        let [east_west, north_south] = &mut self.0[usize::from(kind)];
        match span {
            Span::EastWest => east_west,
            Span::NorthSouth => north_south,
        }
    }
}

pub(super) fn build(
    plan: &FloorPlan,
    legend: &Legend<'_>,
    paint: &Paint,
    features: Features,
) -> (Grid<u8>, Vec<(Tile, TileProperties)>) {
    let mut tiles = vec![(Tile::Wall(paint.walls.clone()), TileProperties::default())];
    let mut indices = TileIndices([[None; 2]; 128]);
    let grid = Grid::from_fn(plan.cells.size(), |at| {
        let class = plan.cells[at];
        let character = plan.characters.get(at).unwrap_or(0);
        if class == Cell::Void {
            return Maze::OUTSIDE;
        }
        let span = if class == Cell::Door {
            layout::door_span(&plan.cells, at)
        } else {
            Span::EastWest
        };
        *indices.slot(class, character, span).get_or_insert_with(|| {
            let definition = legend.get(character.into());
            tiles.push(tile(class, span, definition, paint, features));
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
    let needs_door = matches!(properties.role, Some(Role::Lock(_) | Role::Secret));
    if !features.campaign || (needs_door && class != Cell::Door) {
        properties.role = None;
    }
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
        (Cell::Sprite, _) => {
            let clip = own.or(paint.sprite.clone());
            Tile::Sprite(clip.unwrap_or_else(|| built_in("barrel")))
        }
        (Cell::Door, Some(Role::Secret)) => {
            let [north, east, ..] = &paint.walls;
            let wall = own.unwrap_or_else(|| match span {
                Span::EastWest => north.clone(),
                Span::NorthSouth => east.clone(),
            });
            Tile::Door {
                span,
                panel: wall.clone(),
                jamb: wall,
            }
        }
        (Cell::Door, role) => {
            let panel = own.unwrap_or_else(|| match role {
                Some(Role::Lock(key)) => built_in(&format!("door-{}", key.name())),
                _ => paint.door.clone().unwrap_or_else(|| built_in("door")),
            });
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
