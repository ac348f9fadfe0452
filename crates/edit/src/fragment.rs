//! A rectangle copied from a map, with its zones and the `TILE` and `ZONE` lines that it uses. It
//! can be flipped, rotated and pasted anywhere.

use std::collections::BTreeMap;

use cub3d_format::grid::{Grid, SIDES};
use cub3d_format::shape::Corner;
use cub3d_format::text::first_word;
use glam::{IVec2, ivec2};

use super::cells::Block;
use super::clauses::Clauses;
use super::definitions::Layer;
use super::dialect::{Dialect, HEADINGS, NOTHING, Token};
use super::document::{Document, NO_ZONE};
use super::{hex, naming, tools};
use crate::Tokens;

/// In the order of [`SIDES`].
const SPIKES: [Token; 4] = [['3', '0'], ['3', '1'], ['3', '3'], ['3', '2']];
const PLATFORMS: [Token; 2] = [['x', 'L'], ['x', 'R']];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    LeftToRight,
    TopToBottom,
    Clockwise,
}

impl Turn {
    fn of_step(self, step: IVec2) -> IVec2 {
        match self {
            Self::LeftToRight => ivec2(-step.x, step.y),
            Self::TopToBottom => ivec2(step.x, -step.y),
            Self::Clockwise => step.perp(),
        }
    }

    /// Applies the turn to a directional value. `ways` has one value for each of [`SIDES`]; any
    /// other value is unchanged.
    fn turn_direction<T: Copy + PartialEq>(self, ways: [T; 4], way: T) -> T {
        let turned = || {
            let side = self.of_step(SIDES[ways.iter().position(|&known| known == way)?]);
            Some(ways[SIDES.iter().position(|&known| known == side)?])
        };
        turned().unwrap_or(way)
    }

    fn of_token(self, dialect: Dialect, token: Token) -> Token {
        match dialect {
            Dialect::Cub => [self.turn_direction(HEADINGS, token[0]), ' '],
            Dialect::Ber => token,
            Dialect::Hex => match PLATFORMS.iter().position(|&platform| platform == token) {
                Some(index) if self == Self::LeftToRight => PLATFORMS[1 - index],
                _ => self.turn_direction(SPIKES, token),
            },
        }
    }
}

/// A tile or a zone that a fragment uses.
#[derive(Clone)]
struct UsedDefinition {
    clauses: Clauses,
    count: usize,
}

#[derive(Clone)]
pub struct Fragment {
    dialect: Dialect,
    /// Each cell's token and zone.
    cells: Grid<(Token, char)>,
    tiles: BTreeMap<char, UsedDefinition>,
    zones: BTreeMap<char, UsedDefinition>,
}

impl Fragment {
    pub fn of(document: &Document, block: Block) -> Self {
        let cell = |offset| {
            (
                document.at(block.min + offset),
                document.zone_at(block.min + offset),
            )
        };
        let cells = Grid::from_fn(block.size(), cell);
        let borrow = |layer: Layer, name_of: fn(&(Token, char)) -> char| {
            let mut counts: BTreeMap<char, usize> = BTreeMap::new();
            for run in cells.cells().chunk_by(|one, next| one == next) {
                *counts.entry(name_of(&run[0])).or_default() += run.len();
            }
            let declared = |(name, count)| {
                let clauses = document.definitions().get(layer, name)?.clone();
                Some((name, UsedDefinition { clauses, count }))
            };
            counts.into_iter().filter_map(declared).collect()
        };
        let tiles: BTreeMap<char, UsedDefinition> = borrow(Layer::Tiles, |(token, _)| token[0]);
        let mut zones = borrow(Layer::Zones, |&(_, zone)| zone);
        for name in tiles.values().filter_map(|tile| tile.clauses.piece_zone()) {
            if let Some(clauses) = document.definitions().get(Layer::Zones, name).cloned() {
                zones
                    .entry(name)
                    .or_insert(UsedDefinition { clauses, count: 0 });
            }
        }
        Self {
            dialect: document.dialect(),
            tiles,
            zones,
            cells,
        }
    }

    pub fn size(&self) -> IVec2 {
        self.cells.size()
    }

    /// Flips or rotates the fragment, including the directions of the start, enemies, shapes,
    /// ramps, spikes and platforms.
    pub fn turned(mut self, turn: Turn) -> Self {
        let last = self.size() - 1;
        let source = |cell: IVec2| match turn {
            Turn::LeftToRight => cell.with_x(last.x - cell.x),
            Turn::TopToBottom => cell.with_y(last.y - cell.y),
            Turn::Clockwise => ivec2(cell.y, last.y - cell.x),
        };
        self.cells = Grid::from_fn(turn.of_step(self.size()).abs(), |cell| {
            let (token, zone) = self.cells[source(cell)];
            (turn.of_token(self.dialect, token), zone)
        });
        for UsedDefinition { clauses, .. } in self.tiles.values_mut() {
            if let Some((kind, heading)) = clauses.get("enemy").map(first_word)
                && let Ok(heading) = heading.parse()
            {
                let value = format!("{kind} {}", turn.turn_direction(HEADINGS, heading));
                clauses.set("enemy", &value);
            }
            if let Some((shape, corner)) = clauses.shape().and_then(|it| Some((it, it.corner()?))) {
                let turned = shape.with_corner(Corner::towards(turn.of_step(corner.step())));
                clauses.set("shape", &turned.to_string());
            }
        }
        for UsedDefinition { clauses, .. } in self.zones.values_mut() {
            if let Some((heading, end)) = clauses.ramp() {
                clauses.set_ramp(turn.of_step(heading), end);
            }
        }
        self
    }

    /// Pastes the fragment; the map must be large enough. Where the fragment has no cell, the map's
    /// cell is kept. So is a start that the map has elsewhere.
    pub(super) fn put(&self, document: &mut Document, corner: IVec2) -> Result<(), String> {
        let block = Block::at(corner, self.size());
        let mut cells = self.cells.clone();
        let zones = adopt(document, Layer::Zones, &self.zones, block)?;
        let mut tiles = self.tiles.clone();
        for UsedDefinition { clauses, .. } in tiles.values_mut() {
            if let Some(name) = clauses.piece_zone().and_then(|old| zones.get(&old)) {
                clauses.set("zone", &name.to_string());
            }
        }
        let tiles = adopt(document, Layer::Tiles, &tiles, block)?;
        let mut is_surplus = BTreeMap::new();
        for (offset, (mut token, zone)) in self.cells.iter() {
            if let Some(unique) = self.dialect.unique(token) {
                let is_elsewhere =
                    || tools::find_unique(document, unique).is_some_and(|old| !block.contains(old));
                if *is_surplus.entry(unique).or_insert_with(is_elsewhere) {
                    token = self.dialect.floor();
                }
            }
            let renamed = |names: &BTreeMap<char, char>, name| *names.get(&name).unwrap_or(&name);
            cells[offset] = match token {
                NOTHING => (
                    document.at(corner + offset),
                    document.zone_at(corner + offset),
                ),
                _ => ([renamed(&tiles, token[0]), token[1]], renamed(&zones, zone)),
            };
        }
        write(document, block, |cell| cells[cell - corner])
    }

    /// Pastes the fragment exactly as it was copied.
    pub(super) fn put_back(&self, document: &mut Document, corner: IVec2) -> Result<(), String> {
        let block = Block::at(corner, self.size());
        write(document, block, |cell| self.cells[cell - corner])
    }
}

/// Maps each of a fragment's names to a name in this document, for a paste over `block`. Missing
/// definitions are declared.
fn adopt(
    document: &mut Document,
    layer: Layer,
    used: &BTreeMap<char, UsedDefinition>,
    block: Block,
) -> Result<BTreeMap<char, char>, String> {
    let mut names = BTreeMap::new();
    for (&name, UsedDefinition { clauses, count }) in used {
        let is_there = |&cell: &IVec2| match layer {
            Layer::Tiles => document.at(cell)[0] == name,
            Layer::Zones => document.zone_at(cell) == name,
        };
        let is_its_piece = |&cell: &IVec2| {
            layer == Layer::Zones
                && document
                    .piece_at(cell)
                    .is_some_and(|(_, zone)| zone == Some(name))
        };
        let within =
            || block.cells().filter(is_there).count() + block.cells().filter(is_its_piece).count();
        let elsewhere = || document.count_uses(layer, name).saturating_sub(within());
        // A third portal would spoil its pair, a second lift would move with the first, and a
        // second ramp would stretch it.
        let needs_its_own = (clauses.has("portal") && elsewhere() + count > 2)
            || (clauses.is_one_whole() && elsewhere() > 0);
        let is_known = document.definitions().get(layer, name) == Some(clauses);
        let new = if needs_its_own || (clauses.has("ramp") && !is_known) {
            let unused = naming::find_unused_or_declare(document, layer, clauses)?;
            // Two ramps that are alike are still two.
            if names.values().any(|&taken| taken == unused) {
                naming::declare(document, layer, clauses)?
            } else {
                unused
            }
        } else if is_known {
            name
        } else {
            naming::find_or_declare(document, layer, clauses)?
        };
        names.insert(name, new);
    }
    Ok(names)
}

pub(super) fn write(
    document: &mut Document,
    block: Block,
    cell_at: impl Fn(IVec2) -> (Token, char),
) -> Result<(), String> {
    for y in block.min.y..=block.max.y {
        let row = || (block.min.x..=block.max.x).map(|x| (x, cell_at(ivec2(x, y))));
        let zone_of = |(token, zone)| if token == NOTHING { NO_ZONE } else { zone };
        document.set_in_row(y, row().map(|(x, (token, _))| (x, token)));
        document.set_zones_in_row(y, row().map(|(x, cell)| (x, zone_of(cell))))?;
    }
    if document.dialect() == Dialect::Hex {
        hex::fit_edges(document, &block.runs());
    }
    Ok(())
}
