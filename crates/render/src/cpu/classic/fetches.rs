//! The inner loop for walls, sprites and the sky: sixteen screen columns, each showing one column
//! of texels.
//!
//! Sixteen pixels are one cache line. Fetching a texel for each costs far more than storing them,
//! but a wall is usually magnified: over a run of rows, each column moves on by one texel at most.
//! So texels are fetched once a run, and every row in between only chooses, column by column,
//! between the last fetch and this one.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use crate::cpu::band::{Band, CLASSIC_ROWS};
use crate::cpu::pixels::{Compositing, LANES};

/// Sixteen texel columns to draw. `drop` is how many pixels below the horizon a row is.
pub(super) trait TexelColumns {
    /// How many rows one fetch serves.
    fn run(&self) -> usize;

    /// Each column's vertical position in its texture, in texels.
    fn position<S: Simd>(&self, simd: S, drop: f32) -> f32x16<S>;

    /// The indices of a row's texels, and the positions at which those texels begin.
    fn locate<S: Simd>(&self, simd: S, drop: f32) -> (u32x16<S>, f32x16<S>);

    fn put<S: Simd, C: Compositing>(
        &self,
        texels: u32x16<S>,
        x: usize,
        y: i32,
        band: &mut Band<'_>,
    );
}

/// Scratch space for one band's fetches.
#[derive(Default)]
pub(super) struct Fetches([Fetch; CLASSIC_ROWS]);

#[derive(Default)]
#[repr(align(64))]
struct Fetch {
    /// Holds the texels' indices until they are fetched.
    texels: [u32; LANES],
    borders: [f32; LANES],
}

impl Fetches {
    /// `rows` are within the band.
    #[inline(always)]
    pub fn draw<S: Simd, C: Compositing>(
        &mut self,
        simd: S,
        columns: &impl TexelColumns,
        texels: &[u32],
        (x, rows): (usize, Range<i32>),
        band: &mut Band<'_>,
    ) {
        if rows.is_empty() {
            return;
        }
        // One fetch is too long a dependency chain for the CPU to overlap with the next, so all
        // indices are computed first.
        let last = rows.len() - 1;
        let run = columns.run();
        let fetched_row = |nth: usize| rows.start + (nth * run).min(last) as i32;
        let fetches = &mut self.0[..last.div_ceil(run) + 1];
        for (nth, fetch) in fetches.iter_mut().enumerate() {
            let (indices, borders) = columns.locate(simd, band.drop(fetched_row(nth)));
            fetch.texels = indices.into();
            fetch.borders = borders.into();
        }
        for fetch in &mut *fetches {
            for texel in &mut fetch.texels {
                *texel = texels[*texel as usize];
            }
        }

        let mut shown = u32x16::splat(simd, 0);
        let mut y = rows.start;
        for (nth, fetch) in fetches.iter().enumerate() {
            let next = u32x16::from_slice(simd, &fetch.texels);
            let border = f32x16::from_slice(simd, &fetch.borders);
            let end = fetched_row(nth);
            for y in y..end {
                let crossed = columns.position(simd, band.drop(y)).simd_ge(border);
                columns.put::<S, C>(crossed.select(next, shown), x, y, band);
            }
            columns.put::<S, C>(next, x, end, band);
            shown = next;
            y = end + 1;
        }
    }

    /// As [`Self::draw`], but fetches every row. The texels must be opaque, and all sixteen columns
    /// on screen.
    #[inline(always)]
    pub fn draw_directly<S: Simd>(
        &mut self,
        simd: S,
        columns: &impl TexelColumns,
        texels: &[u32],
        (x, rows): (usize, Range<i32>),
        band: &mut Band<'_>,
    ) {
        for (fetch, y) in self.0.iter_mut().zip(rows.clone()) {
            fetch.texels = columns.locate(simd, band.drop(y)).0.into();
        }
        for (fetch, y) in self.0.iter().zip(rows) {
            for (pixel, &index) in band.row(y)[x..][..LANES].iter_mut().zip(&fetch.texels) {
                *pixel = texels[index as usize];
            }
        }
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
