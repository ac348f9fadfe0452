//! A chosen rectangle of a map, which can be moved, turned, erased and replaced.
//!
//! Moved or pasted cells are written to the document at once, but still *float*: moving them again
//! restores what they covered.

use crate::Tokens;
use std::collections::BTreeMap;

use glam::IVec2;

use super::cells::Block;
use super::definitions::CellKind;
use super::dialect::{NOTHING, WALL};
use super::document::{Document, NO_ZONE};
use super::fragment::{self, Fragment, Turn};

#[derive(Clone)]
struct Floating {
    held: Fragment,
    beneath: Fragment,
}

#[derive(Clone)]
pub struct Selection {
    pub block: Block,
    floating: Option<Floating>,
}

impl Selection {
    /// Selects the part of `block` that lies in the map.
    pub fn new(document: &Document, block: Block) -> Option<Self> {
        Some(Self {
            block: block.within(document.size())?,
            floating: None,
        })
    }

    /// Grows the map to fit.
    pub fn paste(document: &mut Document, held: Fragment, corner: IVec2) -> Result<Self, String> {
        document.attempt(|document| {
            let block = Block::at(corner, held.size());
            let block = block.moved(document.grow(block.min, block.max)?);
            let beneath = Fragment::of(document, block);
            held.put(document, block.min)?;
            Ok(Self {
                block: block.moved(document.drop_empty_outer_rows()),
                floating: Some(Floating { held, beneath }),
            })
        })
    }

    /// Stops the selection floating. Call this when anything else has changed the map, and moved
    /// its cells by `shift`.
    pub fn settled(&self, document: &Document, shift: IVec2) -> Option<Self> {
        Self::new(document, self.block.moved(shift))
    }

    pub fn copy(&self, document: &Document) -> Fragment {
        match &self.floating {
            Some(floating) => floating.held.clone(),
            None => Fragment::of(document, self.block),
        }
    }

    pub fn erase(&self, document: &mut Document) -> Result<(), String> {
        document.attempt(|document| {
            self.lift(document)?;
            document.drop_empty_outer_rows();
            Ok(())
        })
    }

    pub fn moved(&self, document: &mut Document, by: IVec2) -> Result<Self, String> {
        self.replaced(document, self.copy(document), self.block.min + by)
    }

    /// Flips or rotates the selection around its centre.
    pub fn turned(&self, document: &mut Document, turn: Turn) -> Result<Self, String> {
        let held = self.copy(document).turned(turn);
        // Division rounds towards zero, so four quarter turns restore the original position.
        let corner = self.block.min + (self.block.size() - held.size()) / 2;
        self.replaced(document, held, corner)
    }

    fn replaced(
        &self,
        document: &mut Document,
        held: Fragment,
        corner: IVec2,
    ) -> Result<Self, String> {
        document.attempt(|document| {
            self.lift(document)?;
            Self::paste(document, held, corner)
        })
    }

    fn lift(&self, document: &mut Document) -> Result<(), String> {
        if let Some(floating) = &self.floating {
            return floating.beneath.put_back(document, self.block.min);
        }
        // The hole is filled to match its surroundings: floor in a room, even in a corner or a
        // corridor, and otherwise wall or nothing.
        let around = || self.block.grown(1).rim();
        let count = |cell_kind| {
            around()
                .filter(|&cell| document.kind_at(cell) == cell_kind)
                .count()
        };
        let token = if 4 * count(CellKind::Floor) >= around().count() {
            document.dialect().floor()
        } else if count(CellKind::Wall) > count(CellKind::Nothing) {
            WALL
        } else {
            NOTHING
        };
        let open = around().filter(|&cell| document.kind_at(cell).is_open());
        let zone = commonest(open.map(|cell| document.zone_at(cell))).unwrap_or(NO_ZONE);
        fragment::write(document, self.block, |_| (token, zone))
    }
}

/// Ties go to the smallest value.
fn commonest<T: Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    let (value, _) = counts.into_iter().rev().max_by_key(|&(_, count)| count)?;
    Some(value)
}
