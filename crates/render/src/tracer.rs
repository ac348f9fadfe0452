//! One source of borders for flat mazes and terrains.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::UVec2;

use super::camera::Camera;
use super::flat_world::FlatWorld;
use super::simd::Lanes;
use super::terrain::{Borders, FreeRows, TakenRows, World};

/// A world as a camera sees it, in a picture of some size.
#[derive(Clone, Copy)]
pub(crate) struct Tracer<'a> {
    pub world: AnyWorld<'a>,
    pub camera: Camera,
    pub size: UVec2,
}

#[derive(Clone, Copy)]
pub(crate) enum AnyWorld<'a> {
    Flat(FlatWorld<'a>),
    Terrain(World<'a>),
}

impl Tracer<'_> {
    /// Visits the borders along the rays through the screen xs of `lanes`, with the rows that each
    /// takes. The xs of all lanes must be in order. Each ray's borders come nearest first.
    ///
    /// `visit` should be `#[inline(always)]`, so that it is compiled for the SIMD level.
    #[inline(always)]
    pub fn sweep<S: Simd>(
        &self,
        x: f32x16<S>,
        lanes: Lanes,
        mut visit: impl FnMut(Borders<'_, S>, &TakenRows<S>),
    ) {
        let simd = x.simd;
        let rays = (
            &self.camera.rays_through(x, self.size),
            self.camera.cell(),
            lanes,
        );
        let free = &mut FreeRows::all(simd, self.camera.lens(self.size), self.size.y);
        let visit = &mut |borders: Borders<'_, S>, taken: &TakenRows<S>| {
            simd.vectorize(
                #[inline(always)]
                || visit(borders, taken),
            );
        };
        match self.world {
            AnyWorld::Flat(world) => world.sweep(rays, free, visit),
            AnyWorld::Terrain(world) => world.sweep(rays, free, visit),
        }
    }
}
