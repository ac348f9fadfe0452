//! The depth and the label of each pixel.
//!
//! Both come from walking the renderers' rays again here, so they do not depend on which renderer
//! drew the colours. Each pixel is sampled at its centre.

use std::ops::Range;

use cub3d_format::Label;
use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, u32x16};
use image::RgbaImage;

use super::spans::{PlaneSide, Sightline};
use crate::camera::Lens;
use crate::frame_setup::FrameSetup;
use crate::placement::Sprite;
use crate::rays::MIN_DROP;
use crate::scene::{Scene, TextureId};
use crate::simd::{LANES, Lanes, counting};
use crate::terrain::{Borders, Rows, TakenRows};
use crate::tracer::Tracer;

/// Texels with a lower alpha count as transparent.
const MIN_ALPHA: u8 = 128;

/// Traces depth and labels, and reuses its buffers between frames.
#[derive(Default)]
pub struct Geometry {
    frame_setup: FrameSetup,
    /// Farthest first.
    sprites: Vec<Sprite>,
    sightlines: Vec<Sightline>,
}

/// The columns of both buffers from `x` on.
struct GeometryColumns<'a> {
    scene: &'a Scene,
    lens: Lens,
    x: usize,
    depths: &'a mut [f32],
    labels: &'a mut [Label],
}

impl Geometry {
    /// Each buffer has an element for each pixel, row by row.
    pub fn trace(&mut self, scene: &Scene, depths: &mut [f32], labels: &mut [Label]) {
        let Self {
            frame_setup,
            sprites,
            sightlines,
        } = self;
        frame_setup.update(scene, scene.size);
        let (camera, portal_views) = (&scene.camera, frame_setup.portal_views.all());
        Sprite::project_all(scene, portal_views, camera, scene.size, |_| true, sprites);
        depths.fill(f32::INFINITY);
        labels.fill(Label::Sky);
        let tracer = frame_setup.tracer(scene, scene.size);
        for x in (0..scene.size.x as usize).step_by(LANES) {
            let mut columns = GeometryColumns {
                scene,
                lens: camera.lens(scene.size),
                x,
                depths,
                labels,
            };
            dispatch!(SimdLevel::new(), simd => columns.trace(simd, &tracer, sprites, sightlines));
        }
    }
}

/// The rows whose centres lie in a span.
fn rows_in(span: &Range<f32>) -> Range<usize> {
    (span.start - 0.5).ceil() as usize..(span.end - 0.5).ceil() as usize
}

/// `across` and `down` are shares of the image.
fn is_opaque(image: &RgbaImage, across: f32, down: f32) -> bool {
    let texel = |share: f32, side: u32| ((share * side as f32) as u32).min(side - 1);
    image[(texel(across, image.width()), texel(down, image.height()))][3] >= MIN_ALPHA
}

impl<'a> GeometryColumns<'a> {
    #[inline(always)]
    fn trace<S: Simd>(
        &mut self,
        simd: S,
        tracer: &Tracer<'_>,
        sprites: &[Sprite],
        sightlines: &mut Vec<Sightline>,
    ) {
        let lanes = Lanes::range(0..self.scene.size.x as usize - self.x);
        sightlines.clear();
        tracer.sweep(
            counting(simd) + (self.x as f32 + 0.5),
            lanes,
            #[inline(always)]
            |borders, taken| {
                sightlines.push(Sightline::up_to(
                    tracer,
                    borders,
                    taken,
                    u32x16::splat(simd, 0),
                ));
                self.add_solids(borders, taken);
                self.add_translucent(borders, taken.lanes, taken.translucent(&borders));
            },
        );
        for sprite in sprites {
            let lanes = sprite.lanes_from(self.x);
            for sightline in sightlines.iter().take_while(|_| !lanes.is_empty()) {
                for lane in sightline.holding(simd, sprite, lanes).iter() {
                    let open = sightline.open_rows(simd, sprite.depth, self.lens);
                    self.add_sprite(sprite, lane, open.at(lane));
                }
            }
        }
    }

    fn image(&self, texture: TextureId) -> &'a RgbaImage {
        &self.scene.assets.maze.textures[texture.0 as usize].image
    }

    /// Only a translucent span can be in front of the new pixel: borders come nearest first and
    /// share no rows, and sprites come farthest first, clipped to the free rows.
    #[inline]
    fn put(&mut self, lane: usize, y: usize, depth: f32, label: Label) {
        let pixel = y * self.scene.size.x as usize + self.x + lane;
        if self.labels[pixel] != Label::Pane || depth < self.depths[pixel] {
            self.depths[pixel] = depth;
            self.labels[pixel] = label;
        }
    }

    /// How many pixels below the horizon the centre of a row is.
    fn drop(&self, y: usize) -> f32 {
        y as f32 + 0.5 - self.lens.horizon
    }

    #[inline(always)]
    fn add_solids<S: Simd>(&mut self, borders: Borders<'_, S>, taken: &TakenRows<S>) {
        let ceiling = (PlaneSide::Ceiling, taken.overhead(), Label::Ceiling);
        let floor = (PlaneSide::Floor, taken.floor(), Label::Floor);
        for (side, rows, label) in [ceiling, floor]
            .into_iter()
            .skip(borders.zone.is_under_sky.into())
        {
            let plane = side.of(borders, self.lens);
            for lane in (taken.lanes & rows.lanes()).iter() {
                let tilt = plane.tilt.map_or(0.0, |tilt| tilt[lane]);
                self.add_plane(lane, rows.at(lane), (plane.depth_scale, tilt), label);
            }
        }
        let label = if borders.is_door {
            Label::Door
        } else {
            Label::Wall
        };
        for (rows, _) in taken.faces(&borders) {
            for lane in (taken.lanes & rows.lanes()).iter() {
                self.add_face(lane, rows.at(lane), borders.depth[lane], label);
            }
        }
    }

    fn add_face(&mut self, lane: usize, span: Range<f32>, depth: f32, label: Label) {
        for y in rows_in(&span) {
            self.put(lane, y, depth, label);
        }
    }

    /// See [`PlaneView`](super::spans::PlaneView).
    fn add_plane(
        &mut self,
        lane: usize,
        span: Range<f32>,
        (depth_scale, tilt): (f32, f32),
        label: Label,
    ) {
        for y in rows_in(&span) {
            let drop = (self.drop(y) + tilt).abs();
            self.put(lane, y, depth_scale / drop.max(MIN_DROP), label);
        }
    }

    #[inline(always)]
    fn add_translucent<S: Simd>(&mut self, borders: Borders<'_, S>, lanes: Lanes, rows: Rows<S>) {
        // A switch's plate is a part of its wall.
        let is_on_wall = borders.step > borders.zone.ceiling_height;
        let Some(translucent) = borders.translucent.filter(|_| !is_on_wall) else {
            return;
        };
        let image = self.image(translucent.image.at(self.scene.time));
        for lane in lanes.iter() {
            let depth = borders.depth[lane];
            for y in rows_in(&rows.at(lane)) {
                let height = self.lens.eye_height - self.drop(y) * depth / self.lens.focal;
                let down = (translucent.risen - height).rem_euclid(1.0);
                if is_opaque(image, borders.across[lane], down) {
                    self.put(lane, y, depth, Label::Pane);
                }
            }
        }
    }

    /// `open` are the rows that are free at the sprite's depth.
    fn add_sprite(&mut self, sprite: &Sprite, lane: usize, open: Range<f32>) {
        let image = self.image(sprite.texture);
        let span = open.start.max(sprite.corner.y)..open.end.min(sprite.corner.y + sprite.size.y);
        for y in rows_in(&span) {
            let down = (y as f32 + 0.5 - sprite.corner.y) / sprite.size.y;
            if is_opaque(image, sprite.across(self.x + lane), down) {
                self.put(lane, y, sprite.depth, sprite.label);
            }
        }
    }
}
