//! Giving each cell its tile. Only the tiles that occur are made, so unused built-in images are
//! never decoded.

use super::pieces::Pieces;
use crate::zones::Ornament;
use std::collections::BTreeMap;

use glam::{IVec2, Vec2};

use super::cells::Cell;
use super::circuits::Circuits;
use super::definition::{Definition, WallKind};
use super::layout;
use super::legend::Legend;
use super::rows::FloorPlan;
use super::textures::{MapTextures, PLATE_FRAMES};
use crate::Features;
use crate::breed::{BossPhase, Breed};
use crate::grid::Grid;
use crate::image::{Clip, builtin};
use crate::maze::{Maze, PanelAxis, Role, Tile, TileProperties};
use crate::portal::Portal;

/// The tile index assigned to each kind of cell. The key is the cell's character, or its class if
/// the character is not in the legend, and then a door's or a pane's axis.
struct TileIndices([[Option<u8>; 2]; 128]);

impl TileIndices {
    fn slot(&mut self, class: Cell, character: u8, span: PanelAxis) -> &mut Option<u8> {
        // Classes are numbered below every printable character.
        let kind = character.max(match class {
            Cell::Wall => 1,
            Cell::Door => 2,
            Cell::Sprite => 3,
            _ => 0,
        });
        let [east_west, north_south] = &mut self.0[usize::from(kind)];
        match span {
            PanelAxis::EastWest => east_west,
            PanelAxis::NorthSouth => north_south,
        }
    }
}

/// Everything needed to build a tile, besides its cell.
pub(super) struct TileMaker<'a> {
    pub legend: &'a Legend<'a>,
    pub textures: &'a MapTextures,
    pub circuits: &'a Circuits<'a>,
    pub pieces: &'a Pieces,
    pub portals: &'a [Portal],
    pub features: Features,
}

/// The tile fields of a [`Maze`].
pub(super) struct Tiling {
    pub cells: Grid<u8>,
    pub tiles: Vec<Tile>,
    pub properties: Vec<TileProperties>,
    pub breeds: BTreeMap<u8, Breed>,
    pub ornaments: BTreeMap<u8, Vec<Ornament>>,
    pub messages: BTreeMap<u8, String>,
}

fn built_in(name: &str) -> Clip {
    Clip::still(builtin::image(name))
}

impl TileMaker<'_> {
    pub fn build(&self, plan: &FloorPlan) -> Tiling {
        let outside = Tile::Wall(self.textures.walls.clone());
        let mut tiles = vec![(outside, TileProperties::default())];
        let mut breeds = BTreeMap::new();
        let mut ornaments = BTreeMap::new();
        let mut messages = BTreeMap::new();
        let mut add = |class: Cell, span: PanelAxis, at: IVec2| {
            let character = plan.characters.get(at).unwrap_or(0);
            let definition = self.legend.get(character.into());
            let index = tiles.len() as u8;
            let (tile, properties) = self.tile(class, span, definition, at);
            if let (Some(Role::Enemy(..)), Some(definition)) = (properties.role, definition) {
                breeds.insert(index, self.breed(definition));
            }
            if let Some(definition) = definition.filter(|definition| definition.class == class) {
                let own = self
                    .textures
                    .ornaments(&definition.ornaments, definition.glows);
                ornaments.extend((!own.is_empty()).then_some((index, own)));
                messages.extend(definition.message.clone().map(|text| (index, text)));
            }
            tiles.push((tile, properties));
            index
        };
        let mut indices = TileIndices([[None; 2]; 128]);
        let mut grid = Grid::from_fn(plan.cells.size(), |at| {
            let class = plan.cells[at];
            let span = match class {
                Cell::Void => return Maze::OUTSIDE,
                Cell::Door => layout::door_span(&plan.cells, at),
                Cell::Pane => layout::pane_span(&plan.cells, at),
                _ => PanelAxis::EastWest,
            };
            let character = plan.characters.get(at).unwrap_or(0);
            let slot = indices.slot(class, character, span);
            *slot.get_or_insert_with(|| add(class, span, at))
        });
        // The two portals of a pair have different exits, so the second needs its own tile.
        for portal in self.portals.iter().skip(1).step_by(2) {
            let at = portal.entrance.cell;
            grid[at] = add(Cell::Wall, PanelAxis::EastWest, at);
        }
        let (tiles, properties) = tiles.into_iter().unzip();
        Tiling {
            cells: grid,
            tiles,
            properties,
            breeds,
            ornaments,
            messages,
        }
    }

    fn tile(
        &self,
        class: Cell,
        span: PanelAxis,
        definition: Option<&Definition<'_>>,
        at: IVec2,
    ) -> (Tile, TileProperties) {
        let properties = definition
            .map(|definition| self.properties(definition, class))
            .unwrap_or_default();
        let own = definition.and_then(|definition| self.own_clip(definition));
        let tile = match (class, definition) {
            (Cell::Wall, Some(definition)) => self.wall(definition, own, at),
            (Cell::Wall, None) => Tile::Wall(self.textures.walls.clone()),
            (Cell::Piece(_), _) => Tile::Piece(self.faces(own)),
            (Cell::Sprite, _) => {
                let clip = own.or(self.textures.sprite.clone());
                Tile::Sprite {
                    clip: clip.unwrap_or_else(|| built_in("barrel")),
                    size: definition.map_or(Vec2::ONE, |definition| definition.size),
                }
            }
            (Cell::Door, _) => self.door(span, properties.role, own),
            (Cell::Pane, _) => Tile::Pane {
                span,
                clip: own.unwrap_or_else(|| built_in("missing")),
            },
            _ => Tile::Floor,
        };
        (tile, properties)
    }

    /// `class` differs from the definition's where a feature is missing.
    fn properties(&self, definition: &Definition<'_>, class: Cell) -> TileProperties {
        let mut properties = definition.properties;
        let needs_door = matches!(properties.role, Some(Role::Lock(_) | Role::Secret));
        if !self.features.campaign || (needs_door && class != Cell::Door) {
            properties.role = None;
        }
        if class == definition.class {
            properties.circuit = self.circuits.get(definition.circuit);
            // A door that nothing would open again is better left an ordinary one.
            let is_stranded = definition.circuit.is_some() && properties.circuit.is_none();
            properties.shut_by = self
                .circuits
                .get(definition.shut_by)
                .filter(|_| !is_stranded);
            properties.awaits = self.circuits.get(definition.awaits);
            properties.piece = self.pieces.of(definition.character as u8);
        }
        if properties.role == definition.properties.role {
            properties.trigger = self.circuits.get(definition.trigger);
        }
        properties
    }

    fn breed(&self, definition: &Definition<'_>) -> Breed {
        let phases = definition.phases.iter().map(|phase| BossPhase {
            percent: phase.percent,
            tactic: phase.tactic,
            sets_off: self.circuits.get(phase.sets_off),
            ward: self.circuits.get(phase.ward),
        });
        Breed {
            skin: self.own_clip(definition),
            phases: phases.collect(),
            ..definition.breed.clone()
        }
    }

    /// A wall's four faces: its own image, or else the map's.
    fn faces(&self, own: Option<Clip>) -> [Clip; 4] {
        match own {
            Some(clip) => std::array::from_fn(|_| clip.clone()),
            None => self.textures.walls.clone(),
        }
    }

    fn own_clip(&self, definition: &Definition<'_>) -> Option<Clip> {
        Some(Clip {
            glows: definition.glows,
            ..self.textures.clip(definition.image?)
        })
    }

    fn wall(&self, definition: &Definition<'_>, own: Option<Clip>, at: IVec2) -> Tile {
        let portal = self
            .portals
            .iter()
            .find(|portal| portal.entrance.cell == at);
        match (definition.wall_kind, portal) {
            (WallKind::Mirror, _) => return Tile::Mirror(own),
            (WallKind::Portal, Some(&portal)) => return Tile::Portal { portal, clip: own },
            (WallKind::Portal, None) => return Tile::Wall(self.textures.walls.clone()),
            (WallKind::Plain, _) => {}
        }
        let is_exit = definition.properties.role == Some(Role::Exit);
        let exit = || Clip {
            glows: true,
            ..built_in("exit")
        };
        let wall = self.faces(own.or_else(|| is_exit.then(exit)));
        if definition.circuit.is_none() {
            return Tile::Wall(wall);
        }
        let plate = match definition.plate {
            Some(entry) => self.textures.clip(entry),
            None => Clip::of_strip(
                &builtin::image("switch"),
                PLATE_FRAMES.count,
                PLATE_FRAMES.fps,
            ),
        };
        Tile::Switch { wall, plate }
    }

    fn door(&self, span: PanelAxis, role: Option<Role>, own: Option<Clip>) -> Tile {
        let [north, east, ..] = &self.textures.walls;
        let panel = own.unwrap_or_else(|| match (role, span) {
            (Some(Role::Secret), PanelAxis::EastWest) => north.clone(),
            (Some(Role::Secret), PanelAxis::NorthSouth) => east.clone(),
            (Some(Role::Lock(key)), _) => built_in(&format!("door-{}", key.name())),
            _ => self
                .textures
                .door
                .clone()
                .unwrap_or_else(|| built_in("door")),
        });
        let jamb = match role {
            Some(Role::Secret) => panel.clone(),
            _ => built_in("jamb"),
        };
        Tile::Door { span, panel, jamb }
    }
}
