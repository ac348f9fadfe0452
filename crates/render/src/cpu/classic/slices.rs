//! Sixteen neighbouring columns of a wall, a sprite or the sky of a flat maze.

use super::texels::Source;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::fetches::{Fetches, TexelColumns, gather};
use crate::cpu::band::Band;
use crate::cpu::pixels::{Compositing, LANES, Opaque, Stencilled, put, run_length};
use crate::simd::Bounded;

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Slices {
    /// A column shows texel `column + clamp(at_horizon + step * drop, 0, last)`, `drop` pixels
    /// below the horizon.
    pub column: [u32; LANES],
    pub at_horizon: [f32; LANES],
    pub step: [f32; LANES],
    pub last: [f32; LANES],
    pub depth: [f32; LANES],
    /// The first screen column.
    pub x: usize,
    /// Outside these rows, every column shows one of its two extra texels.
    pub rows: Range<i32>,
    /// For walls: the rows in which no column shows an extra texel.
    pub solid: Range<i32>,
    /// How many rows one fetch serves.
    run: i32,
}

impl Slices {
    /// Every column is clear.
    pub const EMPTY: Self = Self {
        column: [0; LANES],
        at_horizon: [0.0; LANES],
        step: [0.0; LANES],
        last: [0.0; LANES],
        depth: [0.0; LANES],
        x: 0,
        rows: 0..0,
        solid: 0..0,
        run: 1,
    };

    /// Call once the columns are set, with the screen y of the highest top and the lowest bottom.
    pub fn finish(&mut self, top: f32, foot: f32) {
        self.rows = (top - 1.0) as i32..(foot + 1.0) as i32;
        self.run = run_length(self.step);
    }

    /// Draws the part of `rows` that is in the band.
    #[inline(always)]
    pub fn draw<S: Simd, C: Compositing>(
        &self,
        simd: S,
        texels: &[u32],
        fetches: &mut Fetches,
        rows: &Range<i32>,
        band: &mut Band<'_>,
    ) {
        let rows = band.within(rows);
        if cfg!(target_family = "wasm") && self.run > 1 {
            self.draw_run_by_run::<S, C>(simd, texels, rows, band);
        } else {
            fetches.draw::<S, C>(simd, self, Source::All(texels), (self.x, rows), band);
        }
    }

    /// As [`Self::draw`], but keeps each fetch in registers, which is faster in a browser.
    #[inline(always)]
    fn draw_run_by_run<S: Simd, C: Compositing>(
        &self,
        simd: S,
        texels: &[u32],
        rows: Range<i32>,
        band: &mut Band<'_>,
    ) {
        // A local copy stays in registers, where `self` would be loaded again after each store.
        let local = self.clone();
        let mut shown = u32x16::splat(simd, 0);
        let mut y = rows.start;
        let mut run = 1;
        while y < rows.end {
            let last = (y + run).min(rows.end) - 1;
            let (indices, border) = local.locate(simd, band.drop(last));
            let next = gather(texels, indices);
            for y in y..last {
                let crossed = local.position(simd, band.drop(y)).simd_ge(border);
                put::<S, C>(crossed.select(next, shown), &mut band.row(y)[local.x..]);
            }
            put::<S, C>(next, &mut band.row(last)[local.x..]);
            shown = next;
            y = last + 1;
            run = local.run;
        }
    }

    /// Draws a wall over the floor and the ceiling.
    #[inline(always)]
    pub fn draw_wall<S: Simd>(
        &self,
        simd: S,
        texels: &[u32],
        fetches: &mut Fetches,
        band: &mut Band<'_>,
    ) {
        let solid = band.within(&self.solid);
        let (above, below) = if solid.is_empty() {
            (self.rows.clone(), 0..0)
        } else {
            (self.rows.start..solid.start, solid.end..self.rows.end)
        };
        self.draw::<S, Opaque>(simd, texels, fetches, &solid, band);
        for rows in &[above, below] {
            self.draw::<S, Stencilled>(simd, texels, fetches, rows, band);
        }
    }
}

impl TexelColumns for Slices {
    #[inline(always)]
    fn run(&self) -> usize {
        self.run as usize
    }

    /// Not a fused multiply-add, so that every SIMD level rounds alike.
    #[inline(always)]
    fn position<S: Simd>(&self, simd: S, drop: f32) -> f32x16<S> {
        f32x16::from_slice(simd, &self.step) * drop + f32x16::from_slice(simd, &self.at_horizon)
    }

    #[inline(always)]
    fn locate<S: Simd>(&self, simd: S, drop: f32) -> (u32x16<S>, f32x16<S>) {
        let last = f32x16::from_slice(simd, &self.last);
        let row = self
            .position(simd, drop)
            .at_least(0.0)
            .at_most(last)
            .truncated();
        let indices = u32x16::from_slice(simd, &self.column) + row.bitcast::<u32x16<S>>();
        (indices, f32x16::float_from(row))
    }

    #[inline(always)]
    fn solid_rows(&self) -> Range<i32> {
        0..i32::MAX
    }

    #[inline(always)]
    fn lanes(&self) -> Range<usize> {
        0..LANES
    }

    /// A column shows an extra texel where it is not drawn.
    #[inline(always)]
    fn masked<S: Simd>(&self, texels: u32x16<S>, _: i32) -> u32x16<S> {
        texels
    }
}
