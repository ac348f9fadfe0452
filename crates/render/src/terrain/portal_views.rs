//! The viewpoints of one frame: the camera's own, and one for each visible mirror and portal,
//! including nested ones. A billboard is drawn once for each view that can see it.

use std::ops::Range;

use glam::{DVec2, UVec2, Vec2};

use super::orientation::Orientation;
use super::walk::{Leg, World};
use crate::camera::Camera;

/// Views beyond this many, in the order found, are dropped.
const MAX_PORTAL_VIEWS: usize = 128;
/// In pixels, between the rays that search for views. A narrower view may be missed, and show no
/// billboards.
const PROBE_SPACING: usize = 4;

#[derive(Clone, Debug)]
pub struct PortalView {
    /// The eye's apparent position.
    pub position: DVec2,
    pub orientation: Orientation,
    /// The bounce count and key identify the legs that belong to this view.
    pub bounces: u32,
    pub key: u32,
    /// The screen columns and the depths that the view covers.
    pub columns: Range<f32>,
    pub depths: Range<f32>,
}

impl PortalView {
    /// The camera's own view, with no bounces.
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

    /// A point's apparent offset from the camera.
    pub fn offset_of(&self, point: DVec2) -> Vec2 {
        self.apparent_direction((point - self.position).as_vec2())
    }

    /// Transforms a world direction to how it appears through this view.
    pub fn apparent_direction(&self, direction: Vec2) -> Vec2 {
        self.orientation.inverse().turn(direction)
    }
}

#[derive(Default)]
pub struct PortalViews(Vec<PortalView>);

impl PortalViews {
    /// All views, with the direct view first.
    pub fn all(&self) -> &[PortalView] {
        &self.0
    }

    /// Finds this frame's views. `world` is `None` for a flat maze.
    pub fn find(&mut self, world: Option<World<'_>>, camera: &Camera, size: UVec2) {
        self.0.clear();
        self.0.push(PortalView::direct(camera, size));
        let Some(world) = world.filter(|world| world.terrain.bounces) else {
            return;
        };
        let lens = camera.lens(size);
        let ray_through = camera.rays(size);
        for x in (0..size.x as usize + PROBE_SPACING).step_by(PROBE_SPACING) {
            let columns = x as f32 - PROBE_SPACING as f32..(x + PROBE_SPACING) as f32;
            let mut depth = 0.0;
            world.sweep(ray_through(x as f32), lens, size.y, |border, taken| {
                if taken.is_last {
                    if border.leg.bounces > 0 {
                        self.widen(&border.leg, columns.clone(), depth..border.depth);
                    }
                    depth = border.depth;
                }
            });
        }
    }

    fn widen(&mut self, leg: &Leg, columns: Range<f32>, depths: Range<f32>) {
        let key = leg.key();
        let has_room = self.0.len() < MAX_PORTAL_VIEWS;
        let mut latest_first = self.0.iter_mut().rev();
        let known = latest_first
            .find(|portal_view| portal_view.key == key && portal_view.bounces == leg.bounces);
        match known {
            Some(portal_view) => {
                portal_view.columns.end = columns.end;
                portal_view.depths.start = portal_view.depths.start.min(depths.start);
                portal_view.depths.end = portal_view.depths.end.max(depths.end);
            }
            None if has_room => self.0.push(PortalView::of(leg, columns, depths)),
            None => {}
        }
    }
}
