//! Sixteen neighbouring screen columns, each showing one column of texels: the inner loop of walls
//! and sprites.
//!
//! Sixteen pixels are one cache line. Fetching a texel for each costs far more than storing them,
//! but a wall is usually magnified: over a run of rows, each column moves on by one texel at most.
//! So texels are fetched once a run, and every row in between only chooses, column by column,
//! between the last fetch and this one.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use crate::render::cpu::band::Band;
use crate::render::cpu::bounded::Bounded;
use crate::render::cpu::pixels::{Compositing, LANES, put, run_length};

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
    /// For walls: the rows in which none does.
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

    /// Call it once the columns are set, with the screen y of the highest top and the lowest foot.
    pub fn finish(&mut self, top: f32, foot: f32) {
        self.rows = (top - 1.0) as i32..(foot + 1.0) as i32;
        self.run = run_length(self.step);
    }

    #[inline(always)]
    pub fn draw<S: Simd, C: Compositing>(
        &self,
        simd: S,
        texels: &[u32],
        rows: Range<i32>,
        band: &mut Band<'_>,
    ) {
        let lanes = Lanes {
            column: u32x16::from_slice(simd, &self.column),
            at_horizon: f32x16::from_slice(simd, &self.at_horizon),
            step: f32x16::from_slice(simd, &self.step),
            last: f32x16::from_slice(simd, &self.last),
        };
        if rows.is_empty() {
            return;
        }
        let (mut shown, _) = lanes.fetch(texels, band.drop(rows.start));
        put::<S, C>(shown, &mut band.row(rows.start)[self.x..]);
        let mut y = rows.start + 1;
        while y < rows.end {
            let end = (y + self.run).min(rows.end);
            let (next, border) = lanes.fetch(texels, band.drop(end - 1));
            for y in y..end - 1 {
                let crossed = lanes.position(band.drop(y)).simd_ge(border);
                put::<S, C>(crossed.select(next, shown), &mut band.row(y)[self.x..]);
            }
            put::<S, C>(next, &mut band.row(end - 1)[self.x..]);
            shown = next;
            y = end;
        }
    }
}

struct Lanes<S: Simd> {
    column: u32x16<S>,
    at_horizon: f32x16<S>,
    step: f32x16<S>,
    last: f32x16<S>,
}

impl<S: Simd> Lanes<S> {
    /// Not a fused multiply-add, so that every SIMD level rounds alike.
    #[inline(always)]
    fn position(&self, drop: f32) -> f32x16<S> {
        self.step * drop + self.at_horizon
    }

    /// The texels of a row, and the positions at which they begin.
    #[inline(always)]
    fn fetch(&self, texels: &[u32], drop: f32) -> (u32x16<S>, f32x16<S>) {
        let index = self
            .position(drop)
            .at_least(0.0)
            .at_most(self.last)
            .truncated();
        let fetched = gather(texels, self.column + index.bitcast::<u32x16<S>>());
        (fetched, f32x16::float_from(index))
    }
}

#[inline(always)]
pub(super) fn gather<S: Simd>(texels: &[u32], indices: u32x16<S>) -> u32x16<S> {
    let mut fetched = [0; LANES];
    for (texel, index) in fetched.iter_mut().zip(<[u32; LANES]>::from(indices)) {
        *texel = texels[index as usize];
    }
    u32x16::from_slice(indices.simd, &fetched)
}
