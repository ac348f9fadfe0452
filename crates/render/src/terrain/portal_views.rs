//! The viewpoints of one frame: the camera's own, and one for each visible mirror and portal,
//! including nested ones. A billboard is drawn once for each view that can see it.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch};
use glam::{DVec2, UVec2, Vec2};

use super::orientation::Orientation;
use super::walk::{Leg, World};
use crate::camera::Camera;
use crate::simd::{LANES, Lanes, counting};
use crate::tracer::{AnyWorld, Tracer};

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
        let leg = Leg::first(camera.cell(), camera.eye());
        Self {
            position: camera.position,
            ..Self::of(&leg, 0.0..size.x as f32, 0.0..f32::INFINITY)
        }
    }

    fn of(leg: &Leg, columns: Range<f32>, depths: Range<f32>) -> Self {
        Self {
            position: leg.origin.as_dvec2() + leg.eye.as_dvec2(),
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
        let tracer = Tracer {
            world: AnyWorld::Terrain(world),
            camera: *camera,
            size,
        };
        dispatch!(SimdLevel::new(), simd => self.probe(simd, &tracer));
    }

    #[inline(always)]
    fn probe<S: Simd>(&mut self, simd: S, tracer: &Tracer<'_>) {
        let spacing = PROBE_SPACING as f32;
        let count = (tracer.size.x as usize).div_ceil(PROBE_SPACING) + 1;
        for first in (0..count).step_by(LANES) {
            let x = (counting(simd) + first as f32) * spacing;
            tracer.sweep(
                x,
                Lanes::range(0..count - first),
                #[inline(always)]
                |borders, taken| {
                    if borders.leg.bounces > 0 {
                        let Range { start, end } = taken.lanes.hull();
                        let columns = x[start] - spacing..x[end - 1] + spacing;
                        let depths =
                            taken.lanes.least(taken.near)..taken.lanes.greatest(*borders.depth);
                        self.widen(&borders.leg, columns, depths);
                    }
                },
            );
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
                portal_view.columns.start = portal_view.columns.start.min(columns.start);
                portal_view.columns.end = portal_view.columns.end.max(columns.end);
                portal_view.depths.start = portal_view.depths.start.min(depths.start);
                portal_view.depths.end = portal_view.depths.end.max(depths.end);
            }
            None if has_room => self.0.push(PortalView::of(leg, columns, depths)),
            None => {}
        }
    }
}
