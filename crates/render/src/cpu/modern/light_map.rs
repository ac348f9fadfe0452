//! Stores and samples the CPU's light map. [`Lighting`] chooses which cells are relit.
//!
//! A cell's pages are contiguous, and its texels reach from edge to edge, so no tap leaves its
//! cell. A flat maze has only the floor's page, and a shaped terrain has two sets of pages.

use crate::cpu::threads::Threads;
use crate::rays::GRID_BORDER;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::{IVec2, Vec3};

use super::taps::{self, ACROSS, AxisLerp, DOWN, FULL, Tapped};
use super::{LIGHT_STANDOFF, beyond_light, corner_light, light_scale};
use crate::frame_setup::FrameView;
use crate::light::{self, CEILING_PAGE, PAGES, SUN_PAGE, TEXELS_PER_CELL, Window};
use crate::lighting::{self, CellJob, CellLight, LightJobs, Lighting};
use crate::packed_maze::PackedMaze;
use crate::simd::Bounded;
use crate::simd::apart;
use crate::simd::whole;
use crate::simd::{by_channel, each, each_pair};
use crate::srgb;
use crate::terrain::PackedTerrain;

pub(super) const LAYERS: usize = CEILING_PAGE as usize + 1;
pub(super) const PAGE_TEXELS: usize = (TEXELS_PER_CELL * TEXELS_PER_CELL) as usize;
/// Fewer cells than this are not worth handing to another thread.
const CELLS_PER_TASK: usize = 4;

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
    layout: Layout,
    baked: Vec<LightPage>,
    /// The baked light plus flashes.
    shown: Vec<LightPage>,
}

/// The light maps of a level that no renderer is using. A clone has none, since it may be lit
/// differently.
#[derive(Default)]
pub(crate) struct IdleLightMaps(Mutex<Vec<LightMap>>);

impl Clone for IdleLightMaps {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl IdleLightMaps {
    fn lock(&self) -> MutexGuard<'_, Vec<LightMap>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone, Copy)]
struct Layout {
    window: Window,
    pages_per_cell: usize,
}

impl Layout {
    fn pages_of(self, cell: IVec2) -> Range<usize> {
        let place = self.window.place(cell);
        let first = (place.y * self.window.side + place.x) as usize * self.pages_per_cell;
        first..first + self.pages_per_cell
    }

    /// Calls `work` with each job and its cell's pages. The jobs are in the order of their pages,
    /// and `map` starts with the page `first`.
    fn run(
        self,
        jobs: &[CellJob],
        (first, map): (usize, &mut [LightPage]),
        threads: Threads,
        work: &CellWork<'_>,
    ) {
        if threads == Threads::One || jobs.len() <= CELLS_PER_TASK {
            for job in jobs {
                let start = self.pages_of(job.cell).start - first;
                work(job, &mut map[start..][..self.pages_per_cell]);
            }
            return;
        }
        let (earlier, later) = jobs.split_at(jobs.len() / 2);
        let middle = self.pages_of(later[0].cell).start;
        let (before, after) = map.split_at_mut(middle - first);
        rayon::join(
            || self.run(earlier, (first, before), threads, work),
            || self.run(later, (middle, after), threads, work),
        );
    }
}

impl LightMap {
    /// One of the level's idle light maps, or else a new one.
    pub fn take(maze: &PackedMaze) -> Self {
        let idle = maze.light_maps.lock().pop();
        idle.unwrap_or_else(|| Self::new(maze))
    }

    pub fn give_back(self, maze: &PackedMaze) {
        maze.light_maps.lock().push(self);
    }

    fn new(maze: &PackedMaze) -> Self {
        let pages = |terrain: &PackedTerrain| light::pages(terrain.is_shaped) as usize;
        let layout = Layout {
            window: Window::of(maze),
            pages_per_cell: maze.terrain.as_ref().map_or(1, pages),
        };
        // Only the memory of cells that get lit is ever touched.
        let count = layout.window.side.pow(2) as usize * layout.pages_per_cell;
        Self {
            lighting: Lighting::new(maze),
            layout,
            baked: bytemuck::zeroed_vec(count),
            shown: bytemuck::zeroed_vec(count),
        }
    }

    /// `jobs` is scratch space.
    pub fn update(
        &mut self,
        view: &FrameView<'_>,
        baker: &impl LightBaker,
        threads: Threads,
        jobs: &mut LightJobs,
    ) {
        let layout = self.layout;
        jobs.clear();
        self.lighting.plan(view.scene, jobs);
        for list in [&mut jobs.bakes, &mut jobs.relights] {
            list.sort_unstable_by_key(|job| layout.pages_of(job.cell).start);
        }
        layout.run(&jobs.bakes, (0, &mut self.baked), threads, &|job, pages| {
            baker.bake(job.cell, jobs.lights_of(job), pages);
        });
        let relight = |job: &CellJob, pages: &mut [LightPage]| {
            pages.copy_from_slice(&self.baked[layout.pages_of(job.cell)]);
            if job.count > 0 {
                baker.add(job.cell, jobs.lights_of(job), pages);
            }
        };
        layout.run(&jobs.relights, (0, &mut self.shown), threads, &relight);
    }

    pub fn lights(&self, view: &FrameView<'_>) -> Lights<'_> {
        let maze = &view.scene.assets.maze;
        Lights {
            texels: self.shown.as_flattened(),
            side: self.layout.window.side,
            pages_per_cell: self.layout.pages_per_cell as u32,
            centre: lighting::centre(view.scene),
            ambient: maze.ambient.map(srgb::linear).into(),
            sunlight: light::sunlight(maze.sun),
            flicker: view.scene.flicker,
        }
    }
}

type CellWork<'a> = dyn Fn(&CellJob, &mut [LightPage]) + Sync + 'a;

/// The light of one frame. Colours are linear.
#[derive(Clone, Copy)]
pub(super) struct Lights<'a> {
    texels: &'a [u32],
    /// The side of the window, in cells.
    side: i32,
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
        let (column, across) = locate(east, lights.centre.x, lights.side, ACROSS);
        let (row, down) = locate(south, lights.centre.y, lights.side, DOWN);
        let cell = (row << lights.side.trailing_zeros()) + column;
        let within = whole(down.first.mul_add(TEXELS_PER_CELL as f32, across.first));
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
        let lower = taps::row_at(lights.texels, corner + TEXELS_PER_CELL, across);
        taps::row_at(lights.texels, corner, across).mix_down(lower, down)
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
fn locate<S: Simd>(
    offset: f32x16<S>,
    centre: i32,
    side: i32,
    one: f32,
) -> (u32x16<S>, AxisLerp<S>) {
    const LAST: f32 = (TEXELS_PER_CELL - 1) as f32;
    let cell = offset.floor();
    let position = (offset - cell) * LAST;
    let first = position.floor().at_most(LAST - 1.0);
    let place = (cell.truncated() + (centre + GRID_BORDER.x)) & (side - 1);
    (
        place.bitcast(),
        AxisLerp::new(first, (position - first) * one),
    )
}
