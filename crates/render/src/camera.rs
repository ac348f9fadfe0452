//! The camera, and projection between the world and the screen.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{DVec2, IVec2, UVec2, Vec2};

use super::ray_lanes::Rays;
use super::rays::Ray;
use super::simd::{by_axis, splat_pair};

/// In cells: the minimum ray range, however small the picture.
const MIN_FAR: f32 = 4096.0;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// x runs east and y south, in cells.
    pub position: DVec2,
    /// Eye height. All heights in a scene are in cells above the default floor.
    pub height: f32,
    /// The view direction, of unit length.
    pub forward: Vec2,
    /// The height in pixels of a wall one cell ahead.
    pub focal: f32,
    /// That wall's width divided by its height. It is 1 except for a tutorial's camera.
    pub stretch: f32,
    /// The tangent of the pitch angle. Pitch shears the picture, so that walls stay vertical.
    pub tilt: f32,
}

impl Camera {
    /// The cell that contains the camera.
    pub fn cell(&self) -> IVec2 {
        self.position.floor().as_ivec2()
    }

    /// The camera's position within its cell. An absolute `f32` resolves only 1/256 of a cell at
    /// column 60,000.
    pub fn eye(&self) -> Vec2 {
        let within = (self.position - self.position.floor()).as_vec2();
        within.min(Vec2::splat(1.0f32.next_down()))
    }

    /// The screen y of the horizon.
    pub fn horizon(&self, size: UVec2) -> f32 {
        size.y as f32 / 2.0 + self.tilt * self.focal
    }

    /// The width in pixels of a wall one cell ahead.
    pub fn focal_across(&self) -> f32 {
        self.focal * self.stretch
    }

    /// The ray through a screen x. Its part along `forward` is 1, so distances along it are depths.
    pub fn ray_through(&self, x: f32, width: f32) -> Vec2 {
        self.forward + self.forward.perp() * ((x - 0.5 * width) / self.focal_across())
    }

    /// Whether something this wide, at an offset from the camera, can be in a picture of `size`.
    #[inline]
    pub fn may_show(&self, offset: Vec2, width: f32, size: UVec2) -> bool {
        let (depth, aside) = (offset.dot(self.forward), offset.dot(self.forward.perp()));
        depth > 0.0 && (aside.abs() - width) * self.focal_across() <= depth * size.x as f32 / 2.0
    }

    /// The pixel at which a point shows. `None` if it is behind the camera.
    pub fn project(&self, position: DVec2, height: f32, size: UVec2) -> Option<Vec2> {
        let offset = (position - self.position).as_vec2();
        let (depth, aside) = (offset.dot(self.forward), offset.dot(self.forward.perp()));
        let x = size.x as f32 / 2.0 + aside / depth * self.focal_across();
        let y = self.horizon(size) - (height - self.height) / depth * self.focal;
        (depth > 0.0).then(|| Vec2::new(x, y))
    }

    /// The maximum ray depth. A wall beyond it is less than half a pixel high.
    pub fn far(&self) -> f32 {
        (2.0 * self.focal).max(MIN_FAR)
    }

    /// A function from a screen x to the ray through it, in the grid.
    pub(super) fn rays(&self, size: UVec2) -> impl Fn(f32) -> Ray + Copy + Sync {
        let (cell, eye) = (self.cell(), self.eye());
        move |x| Ray::new(cell, eye, self.ray_through(x, size.x as f32))
    }

    /// The rays through sixteen screen xs.
    #[inline(always)]
    pub(super) fn rays_through<S: Simd>(&self, x: f32x16<S>, size: UVec2) -> Rays<S> {
        let aside = (x - 0.5 * size.x as f32) / self.focal_across();
        let (forward, right) = (self.forward, self.forward.perp());
        let direction = by_axis!(|axis| aside * right[axis] + forward[axis]);
        Rays::new(splat_pair(x.simd, self.eye()), direction)
    }

    pub(super) fn lens(&self, size: UVec2) -> Lens {
        Lens {
            horizon: self.horizon(size),
            focal: self.focal,
            eye_height: self.height,
        }
    }
}

/// Projects world heights to screen rows.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    pub horizon: f32,
    pub focal: f32,
    pub eye_height: f32,
}

impl Lens {
    /// The heights that screen rows show at these depths.
    #[inline(always)]
    pub fn heights_at<S: Simd>(self, row: f32x16<S>, depth: f32x16<S>) -> f32x16<S> {
        -((row - self.horizon) * depth / self.focal) + self.eye_height
    }

    /// Like [`Self::at_depth`], for sixteen depths.
    #[inline(always)]
    pub fn at_depths<S: Simd>(self, depth: f32x16<S>) -> Projection<S> {
        Projection {
            lens: self,
            scale: f32x16::splat(depth.simd, self.focal) / depth,
        }
    }

    /// Returns a function from a height at this depth to its fractional screen row.
    #[inline(always)]
    pub fn at_depth(self, depth: f32) -> impl Fn(f32) -> f32 {
        let scale = self.focal / depth;
        move |height| self.horizon - (height - self.eye_height) * scale
    }
}

/// A lens at sixteen depths.
#[derive(Clone, Copy)]
pub(super) struct Projection<S: Simd> {
    lens: Lens,
    scale: f32x16<S>,
}

impl<S: Simd> Projection<S> {
    /// The fractional screen rows of some heights.
    #[inline(always)]
    pub fn rows(&self, height: impl SimdInto<f32x16<S>, S>) -> f32x16<S> {
        let simd = self.scale.simd;
        let rise = (height.simd_into(simd) - self.lens.eye_height) * self.scale;
        f32x16::splat(simd, self.lens.horizon) - rise
    }
}
