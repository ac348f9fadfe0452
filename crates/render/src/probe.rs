//! Exposes the steps of one column's ray, for learners. Every number comes from the real caster.
//!
//! The caster leaps across open floor. Here each leap is retraced one cell at a time with the same
//! step function, which gives the DDA as tutorials describe it.

use std::iter;
use std::ops::Range;

use fearless_simd::{Level as SimdLevel, Simd, dispatch};
use glam::{DVec2, IVec2, UVec2, Vec2};

use super::frame_setup::FrameSetup;
use super::rays::{Crossing, NEVER, Ray};
use super::scene::Scene;
use super::simd::{LANES, Lanes, counting, pair_at};
use super::terrain::{Borders, TakenRows};

/// A secret wall is flush with its cell's edge, but its depth is rounded differently.
const DEPTH_TOLERANCE: f32 = 1.0 + 1e-6;

/// Follows single rays, and reuses its buffers between frames.
#[derive(Default)]
pub struct RayProbe {
    frame_setup: FrameSetup,
}

impl RayProbe {
    /// Call it once for each scene, before following its rays.
    pub fn prepare(&mut self, scene: &Scene) {
        self.frame_setup.move_floors(scene);
    }

    /// Visits the segments of every column's ray, in no order.
    pub fn follow_all(&self, scene: &Scene, mut visit: impl FnMut(Segment)) {
        for first in (0..scene.size.x).step_by(LANES) {
            let lanes = Lanes::range(0..(scene.size.x - first) as usize);
            self.segments(scene, first, lanes, &mut |segment, _| visit(segment));
        }
    }

    /// Visits the segments of a column's ray, from the eye for as far as it is visible. In a flat
    /// maze there is one segment.
    pub fn follow(&self, scene: &Scene, column: u32, mut visit: impl FnMut(Segment)) {
        // Where a border shows in several gaps, the one that shows most of its face stands for all.
        let mut best: Option<Segment> = None;
        self.segments(
            scene,
            column,
            Lanes::only(0),
            &mut |segment, is_new_border| {
                if let Some(before) = best.take_if(|_| is_new_border) {
                    visit(before);
                }
                let shows_more = |it: &Segment| it.rows.len() > segment.rows.len();
                best = best.take().filter(shows_more).or(Some(segment));
            },
        );
        best.into_iter().for_each(visit);
    }

    /// Visits a segment for each gap, and says whether that is its border's first. The columns are
    /// the `lanes` from `first` on.
    fn segments(
        &self,
        scene: &Scene,
        first: u32,
        lanes: Lanes,
        visit: &mut dyn FnMut(Segment, bool),
    ) {
        let tracer = self.frame_setup.tracer(scene, scene.size);
        dispatch!(SimdLevel::new(), simd => {
            tracer.sweep(counting(simd) + (first as f32 + 0.5), lanes, |borders, taken| {
                for lane in taken.lanes.iter() {
                    visit(Segment::new(scene, borders, taken, lane), taken.is_first);
                }
            });
        });
    }
}

/// A straight piece of a ray. It ends at a wall, a panel, an outline or the edge of a zone.
#[derive(Clone)]
pub struct Segment {
    ray: Ray,
    /// The segment's first cell, relative to the ray's origin.
    first_cell: IVec2,
    crossing: Crossing,
    /// The segment's start and end, measured from the eye along the camera's axis.
    pub depths: Range<f32>,
    /// The screen rows that show the face at the segment's end.
    pub rows: Range<u32>,
    /// The hit's distance from that face's left edge, from 0 to 1.
    across: f32,
    pub texture_size: UVec2,
    /// In pixels: the height of one cell of the face, and so of its texture.
    pub line_height: f32,
    /// The screen y of the texture's top, which may be far off the screen.
    image_top: f32,
}

/// One iteration of the DDA's loop.
#[derive(Clone, Copy, Debug)]
pub struct DdaStep {
    /// The two side distances that were compared. One is infinite if the ray does not move along
    /// its axis.
    pub side_distances: Vec2,
    /// 0 for a step along x, and 1 for a step along y.
    pub side: usize,
    /// The map cell entered.
    pub cell: IVec2,
    pub depth: f32,
}

impl Segment {
    fn new<S: Simd>(
        scene: &Scene,
        border: Borders<'_, S>,
        taken: &TakenRows<S>,
        lane: usize,
    ) -> Self {
        let depth = border.depth[lane];
        let lens = scene.camera.lens(scene.size);
        let faces = taken
            .faces(&border)
            .map(|(rows, risen)| (rows.at(lane), risen));
        let lowest = faces.iter().rfind(|(rows, _)| !rows.is_empty());
        let (face, risen) = lowest.unwrap_or(&faces[0]);
        // A pixel shows what its centre lies in.
        let first_row_from = |edge: f32| (edge - 0.5).ceil() as u32;
        let texture = &scene.assets.maze.textures[border.face.at(scene.time).0 as usize];
        Self {
            ray: border.rays.lane(lane, border.leg.origin),
            first_cell: pair_at(border.first_cell, lane).as_ivec2(),
            crossing: border.crossing,
            depths: taken.near[lane]..depth,
            rows: first_row_from(face.start)..first_row_from(face.end),
            across: border.across[lane],
            texture_size: texture.image.dimensions().into(),
            line_height: lens.focal / depth,
            image_top: lens.at_depth(depth)(risen + 1.0),
        }
    }

    pub fn direction(&self) -> Vec2 {
        self.ray.direction
    }

    /// -1 or 1 on each axis.
    pub fn step(&self) -> IVec2 {
        self.ray.step
    }

    pub fn delta_distances(&self) -> Vec2 {
        with_infinities(self.ray.delta_distances(), self.ray.direction)
    }

    /// The side distances before the segment's first step.
    pub fn side_distances(&self) -> Vec2 {
        self.side_distances_in(self.first_cell)
    }

    fn side_distances_in(&self, cell: IVec2) -> Vec2 {
        with_infinities(self.ray.side_distances(cell), self.ray.direction)
    }

    /// The ray's position at `depth`, in map coordinates.
    pub fn point_at(&self, depth: f32) -> DVec2 {
        self.ray.origin.as_dvec2() + (self.ray.eye + self.ray.direction * depth).as_dvec2()
    }

    pub fn steps(&self) -> impl Iterator<Item = DdaStep> {
        let mut next_cell = Some(self.first_cell);
        iter::from_fn(move || {
            let cell = next_cell?;
            let exit = self.ray.leave(cell, 0);
            // A panel or an outline stands within its cell.
            if exit.depth > self.depths.end * DEPTH_TOLERANCE {
                return None;
            }
            let has_arrived = exit.depth >= self.depths.end && exit.crossing == self.crossing;
            next_cell = (!has_arrived).then_some(exit.cell);
            Some(DdaStep {
                side_distances: self.side_distances_in(cell),
                side: exit.crossing.index(),
                cell: self.ray.origin + exit.cell,
                depth: exit.depth,
            })
        })
    }

    /// The map cell that contains what the segment hits.
    pub fn last_cell(&self) -> IVec2 {
        let first = self.ray.origin + self.first_cell;
        self.steps().last().map_or(first, |step| step.cell)
    }

    /// The side of the face hit, as in [`DdaStep::side`].
    pub fn side(&self) -> usize {
        self.crossing.index()
    }

    /// The direction one looks in to see the face hit, clockwise from 0 for north.
    pub fn facing(&self) -> usize {
        self.ray.facing(self.crossing)
    }

    /// How far east or south along the face the hit is, from 0 to 1.
    pub fn along(&self) -> f32 {
        // `Ray::across` is its own inverse.
        self.ray.across(self.across, self.crossing)
    }

    pub fn texture_column(&self) -> u32 {
        let width = self.texture_size.x;
        ((self.across * width as f32) as u32).min(width - 1)
    }

    /// Texture rows per screen row.
    pub fn texture_step(&self) -> f32 {
        self.texture_size.y as f32 / self.line_height
    }

    /// How far down the image the middle of the face's first row is, in texels.
    pub fn texture_position(&self) -> f32 {
        self.texture_position_at(self.rows.start)
    }

    /// The texture rows that the face's first and last screen rows show.
    pub fn texture_rows(&self) -> [u32; 2] {
        let last = self.rows.end.saturating_sub(1).max(self.rows.start);
        let texel = |row| (self.texture_position_at(row) as u32).min(self.texture_size.y - 1);
        [self.rows.start, last].map(texel)
    }

    fn texture_position_at(&self, row: u32) -> f32 {
        let position = (row as f32 + 0.5 - self.image_top) * self.texture_step();
        position.rem_euclid(self.texture_size.y as f32)
    }
}

/// Restores the infinities that the caster replaces with a large number.
fn with_infinities(distances: Vec2, direction: Vec2) -> Vec2 {
    let stands_still = direction.abs().cmple(Vec2::splat(1.0 / NEVER));
    Vec2::select(stands_still, Vec2::INFINITY, distances)
}
