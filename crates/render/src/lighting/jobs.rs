//! The work that lighting hands to a renderer: cells, each with the lights that reach it.

use cub3d_format::maze::Lamp;
use glam::{DVec2, IVec2, Vec2, Vec3};

use crate::srgb;

/// In cells: how far outside its cell a texel's sample point may lie.
const TEXEL_OVERHANG: f32 = 0.1;
/// Only the nearest lights are used, up to this many. More would not be visible, and would exceed a
/// software driver's loop limit.
const MAX_LIGHTS_PER_CELL: usize = 24;

/// A light as one cell sees it.
#[derive(Clone, Copy, Debug)]
pub struct CellLight {
    /// The light's position, relative to the cell's top left corner.
    pub offset: Vec2,
    pub height: f32,
    pub lamp: Lamp,
    /// Lights flicker in two groups, against each other, so that a room does not pulse as one.
    flickers_late: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct CellJob {
    pub cell: IVec2,
    /// The job's range in [`LightJobs::sources`].
    pub first: u32,
    pub count: u32,
}

#[derive(Default)]
pub struct LightJobs {
    pub bakes: Vec<CellJob>,
    /// Jobs that copy cells from the baked map to the displayed map, adding flashes.
    pub relights: Vec<CellJob>,
    pub sources: Vec<CellLight>,
}

impl CellLight {
    pub(super) fn new(cell: IVec2, position: DVec2, height: f32, lamp: Lamp) -> Self {
        // The groups alternate in patches of 2 by 3 cells.
        let patch = position.x as i32 / 2 + position.y as i32 / 3;
        Self {
            offset: (position - cell.as_dvec2()).as_vec2(),
            height,
            lamp,
            flickers_late: patch % 2 == 0,
        }
    }

    /// The light's linear colour.
    pub fn color(&self) -> Vec3 {
        self.lamp.color.map(srgb::linear).into()
    }

    /// 0 for a steady light, and otherwise -1 or 1 by flicker group.
    pub fn flicker(&self) -> f32 {
        let group = if self.flickers_late { -1.0 } else { 1.0 };
        group * f32::from(self.lamp.flickers)
    }

    pub fn reach_squared(&self) -> f32 {
        self.lamp.radius * self.lamp.radius
    }

    /// Whether any of the cell, or of the texels just outside it, is within reach.
    pub(super) fn reaches(&self) -> bool {
        let nearest = self.offset.clamp(Vec2::ZERO, Vec2::ONE);
        self.offset.distance(nearest) < self.lamp.radius + TEXEL_OVERHANG
    }
}

impl LightJobs {
    pub fn clear(&mut self) {
        self.bakes.clear();
        self.relights.clear();
        self.sources.clear();
    }

    pub fn lights_of(&self, job: &CellJob) -> &[CellLight] {
        &self.sources[job.first as usize..][..job.count as usize]
    }

    pub(super) fn job(&mut self, cell: IVec2, lights: impl Iterator<Item = CellLight>) -> CellJob {
        let first = self.sources.len();
        self.sources.extend(lights.filter(CellLight::reaches));
        if self.sources.len() > first + MAX_LIGHTS_PER_CELL {
            let distance = |light: &CellLight| (light.offset - 0.5).length_squared();
            let nearer = |a: &CellLight, b: &CellLight| distance(a).total_cmp(&distance(b));
            self.sources[first..].select_nth_unstable_by(MAX_LIGHTS_PER_CELL, nearer);
            self.sources.truncate(first + MAX_LIGHTS_PER_CELL);
        }
        CellJob {
            cell,
            first: first as u32,
            count: (self.sources.len() - first) as u32,
        }
    }
}
