//! Sixteen rays that step through a terrain together.
//!
//! Each runs until it enters a cell that is not more of the same. Those that have stopped are then
//! dealt with in *groups* that have met the same thing, so that whatever does not depend on a ray
//! is done once for the group. Neighbouring rays mostly form one group.

use crate::simd::merge;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};
use glam::{IVec2, Vec2};

use super::packing::{PackedCell, PackedTerrain};
use crate::ray_lanes::Rays;
use crate::rays::{Crossing, GRID_BORDER};
use crate::simd::{Bounded, LANES, Lanes, Pairs, by_axis, float, pair_at};

const IS_SPECIAL: u32 = PackedCell::IS_WALL | PackedCell::HAS_PANEL;
const ZONE: u32 = u32::MAX << PackedCell::ZONE_SHIFT;

pub(crate) struct Packet<'a, S: Simd> {
    pub terrain: &'a PackedTerrain,
    pub rays: Rays<S>,
    /// The index of each ray's origin among the terrain's cells. It may lie outside them.
    pub origin: i32x16<S>,
    /// The cell that each ray has reached, relative to its origin, and its depth there.
    pub cell: Pairs<S>,
    pub depth: f32x16<S>,
    /// The part of a cell that a ray is in. If it has stopped, the part that it is leaving.
    pub here: u32x16<S>,
    pub is_in_piece: Lanes,
    /// The rays that have not been tested against the panel or the outline in their cell.
    pub is_before_panel: Lanes,
    /// For a ray that has stopped: the cell that it enters, and how.
    entered: u32x16<S>,
    crossed_x: Lanes,
    is_spent: Lanes,
    steps: i32x16<S>,
}

/// What a group of rays has in common as it enters a cell.
pub(crate) struct Entry {
    pub lanes: Lanes,
    pub whole: PackedCell,
    pub crossing: Crossing,
    /// From the cell before.
    pub step: IVec2,
    /// Whether the rays have run out of range, or of steps.
    pub is_spent: bool,
}

/// A cell's word without what makes no difference to a border.
#[inline(always)]
fn essence<S: Simd>(words: u32x16<S>) -> u32x16<S> {
    (words & IS_SPECIAL).simd_eq(0).select(words & ZONE, words)
}

impl<'a, S: Simd> Packet<'a, S> {
    /// The rays start in the map cell `origin`, in its parts `here`.
    #[inline(always)]
    pub fn new(
        terrain: &'a PackedTerrain,
        rays: Rays<S>,
        origin: IVec2,
        (here, is_in_piece): (u32x16<S>, Lanes),
        depth: f32,
    ) -> Self {
        let simd = rays.simd();
        Self {
            terrain,
            rays,
            origin: i32x16::splat(simd, Self::index_of(terrain, origin)),
            cell: [f32x16::splat(simd, 0.0); 2],
            depth: f32x16::splat(simd, depth),
            here,
            is_in_piece,
            is_before_panel: Lanes::of((here & PackedCell::HAS_PANEL).simd_ne(0)),
            entered: here,
            crossed_x: Lanes::NONE,
            is_spent: Lanes::NONE,
            steps: i32x16::splat(simd, 0),
        }
    }

    /// Wraps for a cell far outside the map. Adding a ray's cell wraps back.
    #[inline(always)]
    pub fn index_of(terrain: &PackedTerrain, cell: IVec2) -> i32 {
        let IVec2 { x, y } = cell + GRID_BORDER;
        y.wrapping_mul(terrain.cells.size().x).wrapping_add(x)
    }

    /// Steps the rays of `lanes` until each has stopped.
    #[inline(always)]
    pub fn advance(&mut self, lanes: Lanes, far: f32, max_steps: u32) {
        let simd = self.rays.simd();
        let (cells, width) = (self.terrain.cells.cells(), self.terrain.cells.size().x);
        let zone = self.here & ZONE;
        let mut is_moving = lanes.mask(simd);
        let mut crossed_x = self.crossed_x.mask(simd);
        let mut is_spent = (self.is_spent - lanes).mask(simd);
        let mut clearance = self.here & PackedCell::CLEARANCE;
        let mut cell = self.cell;
        let mut depth = self.depth;
        let mut steps = self.steps;
        let mut here = self.here;
        loop {
            let exits = self.rays.leave(cell, float(clearance));
            cell = by_axis!(|axis| is_moving.select(exits.cell[axis], cell[axis]));
            let indices = cell[1].truncated() * width + cell[0].truncated() + self.origin;
            let mut words = [0; LANES];
            for (word, index) in words.iter_mut().zip(<[i32; LANES]>::from(indices)) {
                *word = cells[index as u32 as usize].0;
            }
            self.entered = u32x16::from_slice(simd, &words);
            clearance = self.entered & PackedCell::CLEARANCE;
            depth = is_moving.select(exits.depth.at_least(depth).at_most(far), depth);
            crossed_x = is_moving.select(exits.crosses_x, crossed_x);
            steps -= is_moving.to_vector();
            is_spent |= is_moving & (exits.depth.simd_gt(far) | steps.simd_gt(max_steps as i32));
            is_moving &= (self.entered & (ZONE | IS_SPECIAL)).simd_eq(zone) & !is_spent;
            here = is_moving.select(self.entered, here);
            if !is_moving.any_true() {
                break;
            }
        }
        self.cell = cell;
        self.depth = depth;
        self.steps = steps;
        self.here = here;
        self.crossed_x = Lanes::of(crossed_x);
        self.is_spent = Lanes::of(is_spent);
    }

    /// The group of `lead` among the rays that have `stopped`.
    #[inline(always)]
    pub fn entry(&self, lead: usize, stopped: Lanes) -> Entry {
        let crossing = if self.crossed_x.has(lead) {
            Crossing::X
        } else {
            Crossing::Y
        };
        let steps = &self.rays.step[crossing.index()];
        let mut step = IVec2::ZERO;
        step[crossing.index()] = steps[lead] as i32;
        let (here, entered) = (essence(self.here), essence(self.entered));
        let is_alike =
            here.simd_eq(here[lead]) & entered.simd_eq(entered[lead]) & steps.simd_eq(steps[lead]);
        Entry {
            lanes: stopped
                & Lanes::of(is_alike)
                & self.crossed_x.side_of(lead)
                & self.is_spent.side_of(lead),
            whole: PackedCell(self.entered[lead]),
            crossing,
            step,
            is_spent: self.is_spent.has(lead),
        }
    }

    /// The rays that are in the same part of the same cell as `lead`.
    #[inline(always)]
    pub fn beside(&self, lead: usize) -> Lanes {
        let [x, y] = &self.cell;
        let is_beside = x.simd_eq(x[lead]) & y.simd_eq(y[lead]);
        Lanes::of(is_beside) & self.is_in_piece.side_of(lead)
    }

    #[inline(always)]
    pub fn cell_of(&self, lane: usize) -> Vec2 {
        pair_at(&self.cell, lane)
    }

    #[inline(always)]
    pub fn part_of(&self, lane: usize) -> PackedCell {
        PackedCell(self.here[lane])
    }

    /// The whole of the cell that a ray has reached.
    #[inline(always)]
    pub fn whole_of(&self, lane: usize) -> PackedCell {
        let IVec2 { x, y } = self.cell_of(lane).as_ivec2();
        let offset = y.wrapping_mul(self.terrain.cells.size().x).wrapping_add(x);
        self.terrain.cells.cells()[self.origin[lane].wrapping_add(offset) as usize]
    }

    /// Puts a group into the part of a cell that it has reached.
    #[inline(always)]
    pub fn enter(&mut self, lanes: Lanes, part: PackedCell, is_piece: bool) {
        let simd = self.rays.simd();
        // Plain cells of one group differ in their clearance.
        let words = if part.has_panel() {
            u32x16::splat(simd, part.0)
        } else {
            self.entered
        };
        merge(lanes.mask(simd), &mut self.here, words);
        self.is_in_piece.set(lanes, is_piece);
        self.is_before_panel.set(lanes, part.has_panel());
    }

    /// As [`Self::enter`], for a group that has been moved to another cell.
    #[inline(always)]
    pub fn jump(&mut self, lanes: Lanes, part: PackedCell, is_piece: bool) {
        let simd = self.rays.simd();
        self.entered = lanes
            .mask(simd)
            .select(u32x16::splat(simd, part.0), self.entered);
        self.enter(lanes, part, is_piece);
    }
}
