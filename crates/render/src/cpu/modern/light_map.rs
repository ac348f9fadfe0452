//! Stores and samples the CPU's light map. [`Lighting`] chooses which cells are relit.
//!
//! A cell's pages are contiguous, and its texels reach from edge to edge, so no tap leaves its
//! cell. A flat maze has only the floor's page, and a shaped terrain has two sets of pages.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::{IVec2, Vec3};
use rayon::prelude::*;

use super::lanes::{by_channel, each, each_pair};
use super::taps::{self, AxisLerp, FULL, Tapped};
use super::{LIGHT_STANDOFF, beyond_light, corner_light, light_scale};
use crate::cpu::apart::apart;
use crate::cpu::bounded::Bounded;
use crate::cpu::pixels::LANES;
use crate::frame_setup::FrameView;
use crate::light::{self, CEILING_PAGE, PAGES, SUN_PAGE, TEXELS_PER_CELL, WINDOW};
use crate::lighting::{self, CellJob, CellLight, Lighting};
use crate::packed_maze::PackedMaze;
use crate::srgb;
use crate::terrain::PackedTerrain;

pub(super) const LAYERS: usize = CEILING_PAGE as usize + 1;
pub(super) const PAGE_TEXELS: usize = (TEXELS_PER_CELL * TEXELS_PER_CELL) as usize;
/// How many cells are lit in parallel before being copied into the map.
const BATCH: usize = 256;

/// Texels are `0xAARRGGBB`, encoded as in the shaders.
pub(super) type LightPage = [u32; PAGE_TEXELS];

/// Works out the pages of one cell.
pub(super) trait LightBaker: Sync {
    /// Lights the cell from scratch, with the level's lights.
    fn bake(&self, cell: IVec2, lights: &[CellLight], pages: &mut [LightPage]);

    /// Adds `lights` to the baked pages.
    fn add(&self, cell: IVec2, lights: &[CellLight], pages: &mut [LightPage]);
}

pub(super) struct LightMap {
    lighting: Lighting,
    pages_per_cell: usize,
    baked: Vec<LightPage>,
    /// The baked light plus flashes.
    shown: Vec<LightPage>,
    batch: Vec<LightPage>,
}

impl LightMap {
    pub fn new(maze: &PackedMaze) -> Self {
        let pages = |terrain: &PackedTerrain| light::pages(terrain.is_shaped) as usize;
        let pages_per_cell = maze.terrain.as_ref().map_or(1, pages);
        // Only the memory of cells that get lit is ever touched.
        let pages = |cells: usize| bytemuck::zeroed_vec(cells * pages_per_cell);
        let cells = (WINDOW * WINDOW) as usize;
        Self {
            lighting: Lighting::default(),
            pages_per_cell,
            baked: pages(cells),
            shown: pages(cells),
            batch: pages(BATCH),
        }
    }

    pub fn update(&mut self, view: &FrameView<'_>, baker: &impl LightBaker) {
        let Self {
            lighting,
            pages_per_cell,
            baked,
            shown,
            batch,
        } = self;
        lighting.plan(view.scene, view.frame_setup);
        let pages_of = |job: &CellJob| pages_of(job.cell, *pages_per_cell);
        let mut run = |jobs: &[CellJob], map: &mut [LightPage], work: &CellWork<'_>| {
            for jobs in jobs.chunks(BATCH) {
                let each_cell = batch.par_chunks_mut(*pages_per_cell).zip(jobs);
                each_cell.for_each(|(pages, job)| work(job, pages));
                for (pages, job) in batch.chunks(*pages_per_cell).zip(jobs) {
                    map[pages_of(job)].copy_from_slice(pages);
                }
            }
        };
        run(&lighting.bakes, baked, &|job, pages| {
            baker.bake(job.cell, lighting.lights_of(job), pages);
        });
        run(&lighting.relights, shown, &|job, pages| {
            pages.copy_from_slice(&baked[pages_of(job)]);
            if job.count > 0 {
                baker.add(job.cell, lighting.lights_of(job), pages);
            }
        });
    }

    pub fn lights(&self, view: &FrameView<'_>) -> Lights<'_> {
        let maze = &view.scene.assets.maze;
        Lights {
            texels: self.shown.as_flattened(),
            pages_per_cell: self.pages_per_cell as u32,
            centre: lighting::centre(view.scene),
            ambient: maze.ambient.map(srgb::linear).into(),
            sunlight: light::sunlight(maze.sun),
            flicker: view.scene.flicker,
        }
    }
}

type CellWork<'a> = dyn Fn(&CellJob, &mut [LightPage]) + Sync + 'a;

fn pages_of(cell: IVec2, pages_per_cell: usize) -> Range<usize> {
    let place = cell & (WINDOW - 1);
    let first = (place.y * WINDOW + place.x) as usize * pages_per_cell;
    first..first + pages_per_cell
}

/// The light of one frame. Colours are linear.
#[derive(Clone, Copy)]
pub(super) struct Lights<'a> {
    texels: &'a [u32],
    pages_per_cell: u32,
    /// The cell in the middle of the window.
    pub centre: IVec2,
    pub ambient: Vec3,
    sunlight: Vec3,
    flicker: f32,
}

/// Sixteen sample points in the light map.
pub(super) struct LightPlaces<S: Simd> {
    /// The index of each tap's top left texel, in the first page.
    corner: u32x16<S>,
    weights: [u32x16<S>; 2],
    /// The blend from the light map (0) to the ambient light (1).
    beyond: f32x16<S>,
}

impl<S: Simd> LightPlaces<S> {
    /// `east` and `south` are relative to the corner of the window's centre cell.
    #[inline(always)]
    pub fn new(lights: &Lights<'_>, east: f32x16<S>, south: f32x16<S>) -> Self {
        let (column, across) = locate(east, lights.centre.x);
        let (row, down) = locate(south, lights.centre.y);
        let cell = (row << WINDOW.ilog2()) + column;
        let within = (down.first << TEXELS_PER_CELL.ilog2()) + across.first;
        Self {
            corner: cell * (lights.pages_per_cell * PAGE_TEXELS as u32) + within,
            weights: [across.weight, down.weight],
            beyond: each_pair(east, south, beyond_light),
        }
    }

    /// The same points in one set of pages.
    #[inline(always)]
    pub fn in_set(mut self, set: u32x16<S>) -> Self {
        self.corner += set * (PAGES * PAGE_TEXELS as u32);
        self
    }

    #[inline(always)]
    fn tap(&self, lights: &Lights<'_>, page: u32x16<S>) -> Tapped<S> {
        let corner = self.corner + (page << PAGE_TEXELS.ilog2());
        let [across, down] = self.weights;
        taps::pairs_at(lights.texels, corner, &[TEXELS_PER_CELL; LANES], across).mix_down(down)
    }

    /// Samples the light in `page`. Outside the window the result is `ambient`.
    #[inline(always)]
    pub fn light(&self, lights: &Lights<'_>, page: u32x16<S>, ambient: Vec3) -> [f32x16<S>; 3] {
        let tapped = self.tap(lights, page);
        let alpha = tapped.alpha() * (1.0 / FULL);
        let scale = each(alpha, |alpha| light_scale(alpha, lights.flicker));
        let scale = scale * (-self.beyond + 1.0) * (1.0 / (FULL * FULL));
        let roots = tapped.color();
        by_channel!(|channel| {
            (roots[channel] * roots[channel]).mul_add(scale, self.beyond * ambient[channel])
        })
    }

    /// The light on wall spans by layer, with lamp light and sunlight scaled by these factors.
    #[inline(always)]
    pub fn layers(
        &self,
        lights: &Lights<'_>,
        lamp_share: f32x16<S>,
        sun_share: f32x16<S>,
    ) -> [[f32x16<S>; 3]; LAYERS] {
        let simd = lamp_share.simd;
        if lights.pages_per_cell == 1 {
            // Walls cancel the floor's corner shading, so the ambient light outside the window must
            // include it too.
            let ambient = lights.ambient * corner_light(LIGHT_STANDOFF);
            let light = apart!(simd, self.light(lights, u32x16::splat(simd, 0), ambient));
            return [by_channel!(|channel| light[channel] * lamp_share); LAYERS];
        }
        let seen = self.tap(lights, u32x16::splat(simd, SUN_PAGE));
        let [first, second, third] = seen.color();
        let sun_share = sun_share * (-self.beyond + 1.0) * (1.0 / FULL);
        let mut layers = [[lamp_share; 3]; LAYERS];
        for (page, seen) in [first, second, third, seen.alpha()].into_iter().enumerate() {
            let in_page = u32x16::splat(simd, page as u32);
            let lamps = apart!(simd, self.light(lights, in_page, lights.ambient));
            layers[page] = by_channel!(|channel| {
                lamps[channel].mul_add(lamp_share, seen * sun_share * lights.sunlight[channel])
            });
        }
        layers
    }
}

/// Along one axis: the cell's place in the window, and the texels within it.
#[inline(always)]
fn locate<S: Simd>(offset: f32x16<S>, centre: i32) -> (u32x16<S>, AxisLerp<S>) {
    const LAST: f32 = (TEXELS_PER_CELL - 1) as f32;
    let cell = offset.floor();
    let position = (offset - cell) * LAST;
    let first = position.floor().at_most(LAST - 1.0);
    let place = (cell.truncated() + centre) & (WINDOW - 1);
    (place.bitcast(), AxisLerp::new(first, position - first))
}
