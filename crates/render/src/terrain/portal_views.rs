//! The viewpoints of one frame: the camera's own, and one for each visible mirror and portal,
//! including nested ones. A billboard is drawn once for each view that can see it.

use super::packing::PackedTerrain;
use crate::rays::NEAREST;
use std::ops::Range;

use cub3d_format::grid::center;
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

/// A range of screen columns that holds every mirror and portal before the camera.
pub(crate) fn columns_with_bounces(
    terrain: &PackedTerrain,
    camera: &Camera,
    size: UVec2,
) -> Range<usize> {
    /// In cells: the radius of a circle round a cell.
    const RADIUS: f32 = 0.71;
    let width = size.x as f32;
    let Some(cells) = &terrain.bouncing_cells else {
        return 0..size.x as usize;
    };
    let (mut left, mut right) = (width, 0.0f32);
    for &cell in cells {
        let offset = (center(cell) - camera.position).as_vec2();
        let (depth, aside) = (
            offset.dot(camera.forward),
            offset.dot(camera.forward.perp()),
        );
        let depths = [depth - RADIUS, depth + RADIUS].map(|depth| depth.max(NEAREST));
        let x =
            |aside: f32| depths.map(|depth| 0.5 * width + aside / depth * camera.focal_across());
        let ([a, b], [c, d]) = (x(aside - RADIUS), x(aside + RADIUS));
        if depth > -RADIUS && a.min(b) < width && c.max(d) > 0.0 {
            (left, right) = (left.min(a.min(b)), right.max(c.max(d)));
        }
    }
    left as usize..right.min(width).ceil() as usize
}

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
        let columns = columns_with_bounces(world.terrain, camera, size);
        let tracer = Tracer {
            world: AnyWorld::Terrain(world),
            camera: *camera,
            size,
        };
        dispatch!(SimdLevel::new(), simd => self.probe(simd, &tracer, columns));
    }

    #[inline(always)]
    fn probe<S: Simd>(&mut self, simd: S, tracer: &Tracer<'_>, columns: Range<usize>) {
        let spacing = PROBE_SPACING as f32;
        let count = columns.end.div_ceil(PROBE_SPACING) + usize::from(!columns.is_empty());
        for first in (columns.start / PROBE_SPACING..count).step_by(LANES) {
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
