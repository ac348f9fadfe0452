//! The places that the world is seen from in one frame: the eye's own, and one for each mirror and
//! portal in view, and each in those. A billboard is drawn once for each that has it in sight.

use std::ops::Range;

use glam::{DVec2, UVec2, Vec2};

use super::orientation::Orientation;
use super::rows::FreeRows;
use super::walk::{Leg, World};
use crate::camera::Camera;

/// Only so many are kept, in the order that they are met.
const MOST_VISTAS: usize = 128;
/// In pixels, between the rays that look for them. A narrower one may show no billboards.
const PROBE_SPACING: usize = 4;

#[derive(Clone, Debug)]
pub struct Vista {
    /// Where the eye seems to be.
    pub position: DVec2,
    pub orientation: Orientation,
    /// These two tell the legs that belong to it.
    pub bounces: u32,
    pub key: u32,
    /// Outside these nothing is seen from it.
    pub columns: Range<f32>,
    pub depths: Range<f32>,
}

impl Vista {
    /// The eye's own.
    pub fn direct(camera: &Camera, size: UVec2) -> Self {
        let leg = Leg::first(camera.rays(size)(0.0));
        Self {
            position: camera.position,
            ..Self::of(&leg, 0.0..size.x as f32, 0.0..f32::INFINITY)
        }
    }

    fn of(leg: &Leg, columns: Range<f32>, depths: Range<f32>) -> Self {
        Self {
            position: leg.ray.origin.as_dvec2() + leg.ray.eye.as_dvec2(),
            orientation: leg.orientation,
            bounces: leg.bounces,
            key: leg.key(),
            columns,
            depths,
        }
    }

    /// Where a point seems to be, from the camera.
    pub fn offset_of(&self, point: DVec2) -> Vec2 {
        self.seeming((point - self.position).as_vec2())
    }

    /// Which way a direction seems to point.
    pub fn seeming(&self, direction: Vec2) -> Vec2 {
        self.orientation.inverse().turn(direction)
    }
}

#[derive(Default)]
pub struct Vistas(Vec<Vista>);

impl Vistas {
    /// The direct one is first.
    pub fn all(&self) -> &[Vista] {
        &self.0
    }

    /// A flat maze has no `world`.
    pub fn find(&mut self, world: Option<World<'_>>, camera: &Camera, size: UVec2) {
        self.0.clear();
        self.0.push(Vista::direct(camera, size));
        let Some(world) = world.filter(|world| world.terrain.bounces) else {
            return;
        };
        let lens = camera.lens(size);
        let ray_through = camera.rays(size);
        for x in (0..size.x as usize + PROBE_SPACING).step_by(PROBE_SPACING) {
            let columns = x as f32 - PROBE_SPACING as f32..(x + PROBE_SPACING) as f32;
            let mut free = FreeRows::all(size.y);
            let mut depth = 0.0;
            for border in world.walk(ray_through(x as f32)) {
                if border.leg.bounces > 0 {
                    self.widen(&border.leg, columns.clone(), depth..border.depth);
                }
                depth = border.depth;
                free.close_in(&border, lens);
                if free.is_empty() {
                    break;
                }
            }
        }
    }

    fn widen(&mut self, leg: &Leg, columns: Range<f32>, depths: Range<f32>) {
        let key = leg.key();
        let has_room = self.0.len() < MOST_VISTAS;
        let mut latest_first = self.0.iter_mut().rev();
        let known = latest_first.find(|vista| vista.key == key && vista.bounces == leg.bounces);
        match known {
            Some(vista) => {
                vista.columns.end = columns.end;
                vista.depths.start = vista.depths.start.min(depths.start);
                vista.depths.end = vista.depths.end.max(depths.end);
            }
            None if has_room => self.0.push(Vista::of(leg, columns, depths)),
            None => {}
        }
    }
}
