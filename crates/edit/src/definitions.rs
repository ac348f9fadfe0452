//! What a map's `TILE` and `ZONE` lines say, as far as drawing needs to know.

use std::collections::HashMap;

use cub3d_format::shape::Shape;
use cub3d_format::{CellClass, class_of_tile};

use super::clauses::Clauses;
use super::dialect::{Dialect, NOTHING, Token};

/// One of the two grids of a `.cub` map. Other maps have only tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    Tiles,
    Zones,
}

impl Layer {
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Tiles => "TILE",
            Self::Zones => "ZONE",
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Tiles => "tile",
            Self::Zones => "zone",
        }
    }
}

/// A cell's class, for finding rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    Nothing,
    Floor,
    /// A door or a pane: it has a floor, but bounds a room.
    Gate,
    Wall,
}

impl CellKind {
    fn of_tile(clauses: &str) -> Self {
        match class_of_tile(clauses) {
            CellClass::Wall => Self::Wall,
            CellClass::Door | CellClass::Pane => Self::Gate,
            _ => Self::Floor,
        }
    }

    /// Whether the cell has a floor, so that its zone matters.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Floor | Self::Gate)
    }
}

#[derive(Clone, Default)]
pub struct Definitions {
    /// In the order of their lines.
    all: Vec<(Layer, char, Clauses)>,
    indices: HashMap<(Layer, char), usize>,
    /// Cached by tile character, since a flood fill looks up every cell.
    kinds: Vec<Option<CellKind>>,
    pieces: Vec<Option<(Shape, Option<char>)>>,
}

impl Definitions {
    /// Each declaration is a line's layer, character and clauses.
    pub fn read<'a>(declarations: impl Iterator<Item = (Layer, char, &'a str)>) -> Self {
        let mut read = Self {
            kinds: vec![None; 128],
            pieces: vec![None; 128],
            ..Self::default()
        };
        for (layer, name, clauses) in declarations {
            let parsed = Clauses::parse(clauses);
            if layer == Layer::Tiles && name.is_ascii() {
                read.kinds[name as usize] = Some(CellKind::of_tile(clauses));
                read.pieces[name as usize] =
                    parsed.shape().map(|shape| (shape, parsed.piece_zone()));
            }
            read.indices.insert((layer, name), read.all.len());
            read.all.push((layer, name, parsed));
        }
        read
    }

    pub fn get(&self, layer: Layer, name: char) -> Option<&Clauses> {
        let (_, _, clauses) = &self.all[*self.indices.get(&(layer, name))?];
        Some(clauses)
    }

    pub fn of(&self, layer: Layer) -> impl Iterator<Item = (char, &Clauses)> {
        let own = self.all.iter().filter(move |(known, ..)| *known == layer);
        own.map(|(_, name, clauses)| (*name, clauses))
    }

    /// The names that have exactly these clauses.
    pub(super) fn named_like(&self, layer: Layer, clauses: &Clauses) -> impl Iterator<Item = char> {
        let alike = self.of(layer).filter(move |(_, known)| *known == clauses);
        alike.map(|(name, _)| name)
    }

    /// A zone's clauses. An undeclared name gets those of the default zone.
    pub fn zone(&self, name: char) -> Clauses {
        self.get(Layer::Zones, name).cloned().unwrap_or_default()
    }

    /// A tile's shape, and its piece's zone unless that is wall.
    pub fn piece(&self, name: char) -> Option<(Shape, Option<char>)> {
        *self.pieces.get(name as usize)?
    }

    /// The tiles whose piece is of this zone.
    pub(super) fn pieces_of(&self, zone: char) -> impl Iterator<Item = char> {
        let tiles = self.of(Layer::Tiles).map(|(name, _)| name);
        tiles.filter(move |&name| self.piece(name).is_some_and(|(_, own)| own == Some(zone)))
    }

    pub(super) fn cell_kind(&self, dialect: Dialect, token: Token) -> CellKind {
        match (dialect, token) {
            (_, NOTHING) => CellKind::Nothing,
            (Dialect::Cub | Dialect::Ber, ['1', _]) => CellKind::Wall,
            (Dialect::Cub, ['D', _]) => CellKind::Gate,
            (Dialect::Cub, [name, _]) => {
                let declared = self.kinds.get(name as usize).copied().flatten();
                declared.unwrap_or(CellKind::Floor)
            }
            (Dialect::Ber | Dialect::Hex, _) => CellKind::Floor,
        }
    }
}
