//! The inner loop for walls, sprites and the sky: sixteen screen columns, each showing one column
//! of texels.
//!
//! Sixteen pixels are one cache line. Fetching a texel for each costs far more than storing them,
//! but a wall is usually magnified: over a run of rows, each column moves on by one texel at most.
//! So texels are fetched once a run, and every row in between only chooses, column by column,
//! between the last fetch and this one.

use super::texels::Source;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use crate::cpu::band::{Band, Drops, ROWS};
use crate::cpu::pixels::{Compositing, LANES, put};

/// Sixteen texel columns to draw. `drop` is how many pixels below the horizon a row is.
pub(super) trait TexelColumns {
    /// How many rows one fetch serves.
    fn run(&self) -> usize;

    /// Each column's vertical position in its texture, in texels.
    fn position<S: Simd>(&self, simd: S, drop: f32) -> f32x16<S>;

    /// The indices of a row's texels, and the positions at which those texels begin.
    fn locate<S: Simd>(&self, simd: S, drop: f32) -> (u32x16<S>, f32x16<S>);

    /// The rows in which every lane is drawn.
    fn solid_rows(&self) -> Range<i32>;

    /// The lanes that are drawn in any row.
    fn lanes(&self) -> Range<usize>;

    /// Makes the lanes clear that are not drawn in a row outside [`Self::solid_rows`].
    fn masked<S: Simd>(&self, texels: u32x16<S>, y: i32) -> u32x16<S>;
}

/// Scratch space for one band's fetches.
#[derive(Default)]
pub(super) struct Fetches([Fetch; ROWS]);

#[derive(Default)]
#[repr(align(64))]
struct Fetch {
    indices: [u32; LANES],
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
        texels: Source<'_>,
        (x, rows): (usize, Range<i32>),
        band: &mut Band<'_>,
    ) {
        if rows.is_empty() {
            return;
        }
        let solid = columns.solid_rows();
        let is_on_screen = x + LANES <= band.width;
        if is_on_screen && solid.start <= rows.start && solid.end >= rows.end {
            if columns.run() == 1 && C::OVERWRITES {
                return self.draw_directly(simd, columns, texels, (x, rows), band);
            }
            let drop = band.drops(rows.start);
            let mut lines = band.lines(x, rows.start);
            self.visit_rows(
                simd,
                columns,
                texels,
                (rows.len(), drop),
                #[inline(always)]
                |texels| {
                    C::write(texels, lines.next());
                },
            );
        } else {
            let (mut y, drop) = (rows.start, band.drops(rows.start));
            self.visit_rows(
                simd,
                columns,
                texels,
                (rows.len(), drop),
                #[inline(always)]
                |texels| {
                    put::<S, C::Masked>(columns.masked(texels, y), &mut band.row(y)[x..]);
                    y += 1;
                },
            );
        }
    }

    /// Visits the texels of so many rows, of which the first is at `drop`.
    #[inline(always)]
    fn visit_rows<S: Simd>(
        &mut self,
        simd: S,
        columns: &impl TexelColumns,
        texels: Source<'_>,
        (count, drop): (usize, Drops),
        mut visit: impl FnMut(u32x16<S>),
    ) {
        // One fetch is too long a dependency chain for the CPU to overlap with the next, so all
        // indices are computed first.
        let (last, run) = (count - 1, columns.run());
        let (mut fetched, mut row) = (0, 0);
        loop {
            let (indices, borders) = columns.locate(simd, drop.at(row));
            self.0[fetched].indices = indices.into();
            self.0[fetched].borders = borders.into();
            fetched += 1;
            if row == last {
                break;
            }
            row = last.min(row + run);
        }
        self.fetch(fetched, columns.lanes(), texels);
        let mut shown = u32x16::splat(simd, 0);
        let (mut row, mut end) = (0, 0);
        for fetch in &self.0[..fetched] {
            let next = u32x16::from_slice(simd, &fetch.texels);
            let border = f32x16::from_slice(simd, &fetch.borders);
            for row in row..end {
                let crossed = columns.position(simd, drop.at(row)).simd_ge(border);
                visit(crossed.select(next, shown));
            }
            visit(next);
            shown = next;
            (row, end) = (end + 1, last.min(end + run));
        }
    }

    #[inline(always)]
    pub fn indices(&mut self) -> impl Iterator<Item = &mut [u32; LANES]> {
        self.0.iter_mut().map(|fetch| &mut fetch.indices)
    }

    #[inline(always)]
    pub fn texels(&self) -> impl Iterator<Item = &[u32; LANES]> {
        self.0.iter().map(|fetch| &fetch.texels)
    }

    /// Fetches the texels for so many lines of indices, in at least `lanes`.
    #[inline(always)]
    pub fn fetch(&mut self, count: usize, lanes: Range<usize>, texels: Source<'_>) {
        const HALF: usize = LANES / 2;
        for half in lanes.start / HALF..lanes.end.div_ceil(HALF).min(2) {
            for fetch in &mut self.0[..count] {
                let indices = &fetch.indices.as_chunks::<HALF>().0[half];
                texels.fetch(indices, &mut fetch.texels.as_chunks_mut().0[half]);
            }
        }
    }

    /// As [`Self::draw`], but fetches every row. The texels must be opaque, and all sixteen columns
    /// on screen.
    #[inline(always)]
    fn draw_directly<S: Simd>(
        &mut self,
        simd: S,
        columns: &impl TexelColumns,
        texels: Source<'_>,
        (x, rows): (usize, Range<i32>),
        band: &mut Band<'_>,
    ) {
        for (fetch, y) in self.0.iter_mut().zip(rows.clone()) {
            fetch.indices = columns.locate(simd, band.drop(y)).0.into();
        }
        let mut lines = band.lines(x, rows.start);
        for fetch in &self.0[..rows.len()] {
            texels.fetch(&fetch.indices, lines.next());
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
