//! A first-person level, independent of its file format.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

use glam::{DVec2, IVec2, Vec2, dvec2};

use super::breed::{BossPhase, Breed};
use super::image::Clip;
use super::mission::Mission;
use super::portal::Portal;
pub use super::role::{Ammunition, Arsenal, EnemyKind, Item, KeyColor, Role, Weapon};
use super::shape::Piece;
use super::zones::{Circuit, Ornament, ZoneId, Zones};
pub use super::zones::{Rgb, Surface};
use crate::grid::Grid;

/// A place and a heading. x runs east and y south, in cells; the angle is in compass degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: DVec2,
    pub angle: f64,
}

impl Pose {
    #[inline]
    pub fn cell(self) -> IVec2 {
        self.position.floor().as_ivec2()
    }

    /// The unit vector ahead: exact along the axes, and the same on every machine.
    #[inline]
    pub fn forward(self) -> DVec2 {
        let angle = self.angle.rem_euclid(360.0);
        let (sin, cos) = libm::sincos((angle % 90.0).to_radians());
        let quarter_turns = (angle / 90.0) as u32;
        let mut ahead = dvec2(sin, -cos);
        for _ in 0..quarter_turns {
            ahead = ahead.perp();
        }
        ahead
    }
}

/// The axis along which a door's panel or a pane runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelAxis {
    EastWest,
    NorthSouth,
}

impl PanelAxis {
    /// Splits a vector into its part along the panel and its part through it.
    #[inline]
    pub fn along_and_through(self, vector: DVec2) -> (f64, f64) {
        match self {
            Self::EastWest => (vector.x, vector.y),
            Self::NorthSouth => (vector.y, vector.x),
        }
    }
}

/// What fills a cell.
#[derive(Clone, Debug)]
pub enum Tile {
    Floor,
    /// Floor with a billboard on it.
    Sprite {
        clip: Clip,
        /// In cells.
        size: Vec2,
    },
    /// The faces seen when looking north, east, south and west.
    Wall([Clip; 4]),
    /// Floor with a piece of wall on it. The faces are as for a wall; the cut face is the first.
    Piece([Clip; 4]),
    Door {
        span: PanelAxis,
        panel: Clip,
        jamb: Clip,
    },
    /// A see-through panel across the middle of an open cell.
    Pane {
        span: PanelAxis,
        clip: Clip,
    },
    /// A mirror, with an optional image drawn over the reflection.
    Mirror(Option<Clip>),
    Portal {
        portal: Portal,
        /// An image drawn over the view through the portal.
        clip: Option<Clip>,
    },
    /// A wall with a switch plate on each side, which operates the tile's circuit.
    Switch {
        wall: [Clip; 4],
        /// Two frames: off, then on.
        plate: Clip,
    },
}

impl Tile {
    /// Whether the tile fills its cell, in which case the cell's zone is ignored.
    #[inline]
    pub fn is_wall(&self) -> bool {
        match self {
            Self::Wall(_) | Self::Mirror(_) | Self::Portal { .. } | Self::Switch { .. } => true,
            Self::Floor
            | Self::Sprite { .. }
            | Self::Door { .. }
            | Self::Pane { .. }
            | Self::Piece(_) => false,
        }
    }

    /// Whether a flat map can contain this tile.
    fn is_plain(&self) -> bool {
        match self {
            Self::Floor | Self::Wall(_) | Self::Door { .. } => true,
            Self::Sprite { size, .. } => *size == Vec2::ONE,
            Self::Pane { .. }
            | Self::Mirror(_)
            | Self::Portal { .. }
            | Self::Switch { .. }
            | Self::Piece(_) => false,
        }
    }
}

/// A point light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    pub color: Rgb,
    /// The distance at which the light fades to zero, in cells.
    pub radius: f32,
    pub flickers: bool,
}

impl Lamp {
    pub const MAX_RADIUS: f32 = 16.0;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Atmosphere {
    /// The fog's colour, and the fraction of the view that it hides per cell.
    pub fog: Option<(Rgb, f32)>,
    /// The light where no lamp shines.
    pub ambient: Option<Rgb>,
    pub sun: Option<Sun>,
    /// The share of the sky's image that lies below the horizon.
    pub land_share: f32,
}

/// A light that reaches whatever sees the sky in its direction.
#[derive(Clone, Copy, Debug)]
pub struct Sun {
    pub color: Rgb,
    /// In compass degrees.
    pub bearing: f32,
    /// In degrees above the horizon.
    pub elevation: f32,
}

/// A tile's properties other than its kind and its images.
#[derive(Clone, Copy, Debug, Default)]
pub struct TileProperties {
    pub lamp: Option<Lamp>,
    /// The middle of the cell cannot be walked through. A pane stops shots.
    pub solid: bool,
    /// A pane shatters when it is hit.
    pub breaks: bool,
    pub role: Option<Role>,
    /// For a switch, the circuit that it operates. For a door, the circuit that alone operates it.
    pub circuit: Option<Circuit>,
    /// The door stands open until this circuit is on. Its own `circuit` opens it again.
    pub shut_by: Option<Circuit>,
    /// The enemy, barrel or item is absent, and the lamp dark, until this circuit is on.
    pub awaits: Option<Circuit>,
    /// The circuit that is set off by taking the item, killing the enemies, or entering the cell.
    pub trigger: Option<Circuit>,
    pub piece: Option<Piece>,
    /// What the tile holds is on the deck.
    pub is_upper: bool,
}

impl TileProperties {
    /// Whether the door is worked by circuits alone.
    pub fn is_wired(&self) -> bool {
        self.circuit.is_some() || self.shut_by.is_some()
    }
}

/// The tile or the zone that a message belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MessageId {
    Tile(u8),
    Zone(ZoneId),
}

#[derive(Debug)]
pub struct Maze {
    /// Indices into `tiles`.
    pub cells: Grid<u8>,
    /// The first is a wall, which also stands for everything outside the map.
    pub tiles: Vec<Tile>,
    /// One for each tile.
    pub properties: Vec<TileProperties>,
    /// The breed of each enemy tile, by tile index.
    pub breeds: BTreeMap<u8, Breed>,
    /// By tile index, as are `messages`. The later lie over the earlier.
    pub ornaments: BTreeMap<u8, Vec<Ornament>>,
    pub messages: BTreeMap<u8, String>,
    /// Circuits are numbered from 0.
    pub circuit_count: u16,
    /// Whether any cell may have a piece, a ramp or a deck.
    pub has_shapes: bool,
    pub atmosphere: Atmosphere,
    pub mission: Mission,
    pub zones: Zones,
    pub start: Pose,
}

impl Maze {
    pub const OUTSIDE: u8 = 0;

    /// Whether the maze is one storey of walls and doors, with no sun. Renderers have a fast path
    /// for such a map.
    pub fn is_flat(&self) -> bool {
        self.zones.cells.is_none()
            && self.atmosphere.sun.is_none()
            && self.ornaments.is_empty()
            && self.tiles.iter().all(Tile::is_plain)
    }

    #[inline]
    fn index(&self, cell: IVec2) -> usize {
        self.cells.get(cell).unwrap_or(Self::OUTSIDE).into()
    }

    #[inline]
    pub fn tile(&self, cell: IVec2) -> &Tile {
        &self.tiles[self.index(cell)]
    }

    #[inline]
    pub fn properties(&self, cell: IVec2) -> TileProperties {
        self.properties[self.index(cell)]
    }

    pub fn message(&self, id: MessageId) -> Option<&str> {
        match id {
            MessageId::Tile(tile) => self.messages.get(&tile).map(String::as_str),
            MessageId::Zone(zone) => self.zones.all.get(usize::from(zone.0))?.message.as_deref(),
        }
    }

    /// The message of a cell's tile, if it has one.
    pub fn message_at(&self, cell: IVec2) -> Option<MessageId> {
        let tile = self.cells.get(cell)?;
        self.messages
            .contains_key(&tile)
            .then_some(MessageId::Tile(tile))
    }

    /// The cells for which `pick` returns a value, in reading order. The grid is not scanned if no
    /// tile matches.
    pub fn find<T: Copy>(
        &self,
        pick: impl Fn(&TileProperties) -> Option<T>,
    ) -> impl Iterator<Item = (IVec2, T)> {
        let picked: Vec<Option<T>> = self.properties.iter().map(pick).collect();
        let is_worth_searching = picked.iter().any(Option::is_some);
        let searched = if is_worth_searching { usize::MAX } else { 0 };
        let cells = self.cells.iter().take(searched);
        cells.filter_map(move |(cell, tile)| Some((cell, picked[usize::from(tile)]?)))
    }

    /// Whether any tile has such a role.
    pub fn has_role(&self, is_wanted: impl Fn(Role) -> bool) -> bool {
        self.properties
            .iter()
            .filter_map(|properties| properties.role)
            .any(is_wanted)
    }

    /// Whether a player can obtain the weapon in this level. Any weapon may be carried into a map
    /// that has `WEAPONS`.
    pub fn may_give(&self, weapon: Weapon) -> bool {
        let item = Item::Weapon(weapon);
        Arsenal::DEFAULT.has(weapon)
            || self.mission.weapons.is_some()
            || self.has_role(|role| role == Role::Item(item))
            || self.breeds.values().any(|breed| breed.drops == Some(item))
    }

    /// The cells of the enemies that have to die: bosses, and enemies that drop a key.
    pub fn required_enemies(&self) -> impl Iterator<Item = IVec2> {
        let is_required =
            |&cell: &IVec2| self.has_boss_at(cell) || self.dropped_key(cell).is_some();
        self.roles().map(|(cell, _)| cell).filter(is_required)
    }

    fn breed(&self, cell: IVec2) -> Option<(EnemyKind, &Breed)> {
        let Some(Role::Enemy(kind, _)) = self.properties(cell).role else {
            return None;
        };
        Some((kind, self.breeds.get(&self.cells[cell])?))
    }

    /// The phases of the enemy that starts in `cell`.
    pub fn phases_at(&self, cell: IVec2) -> &[BossPhase] {
        self.breed(cell).map_or(&[], |(_, breed)| &breed.phases)
    }

    pub fn has_boss_at(&self, cell: IVec2) -> bool {
        self.breed(cell)
            .is_some_and(|(kind, breed)| breed.makes_boss(kind))
    }

    /// The key dropped by the enemy that starts in `cell`, if any.
    pub fn dropped_key(&self, cell: IVec2) -> Option<KeyColor> {
        match self.breed(cell)?.1.drops? {
            Item::Key(key) => Some(key),
            _ => None,
        }
    }

    /// The cells of the `start` tiles, in reading order, each with its heading.
    pub fn further_starts(&self) -> impl Iterator<Item = (IVec2, Option<u8>)> {
        self.find(|properties| match properties.role? {
            Role::Start(heading) => Some(heading),
            _ => None,
        })
    }

    pub fn roles(&self) -> impl Iterator<Item = (IVec2, Role)> {
        self.find(|properties| properties.role)
    }
}
