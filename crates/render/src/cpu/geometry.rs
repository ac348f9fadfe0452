//! The depth and the label of each pixel.
//!
//! Both come from walking the renderers' rays again here, so they do not depend on which renderer
//! drew the colours. Each pixel is sampled at its centre.

use std::ops::Range;

use cub3d_format::Label;
use image::RgbaImage;

use super::spans::{PlaneSide, PlaneView, SightlinePart, Tracer};
use crate::camera::Lens;
use crate::flat_world::FlatWorld;
use crate::frame_setup::FrameSetup;
use crate::placement::Sprite;
use crate::rays::MIN_DROP;
use crate::scene::{Scene, TextureId};
use crate::terrain::{Border, TakenRows};

/// Texels with a lower alpha count as transparent.
const MIN_ALPHA: u8 = 128;

/// Traces depth and labels, and reuses its buffers between frames.
#[derive(Default)]
pub struct Geometry {
    frame_setup: FrameSetup,
    /// Farthest first.
    sprites: Vec<Sprite>,
    sightline: Vec<SightlinePart>,
}

/// One column of both buffers.
struct GeometryColumn<'a> {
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
            sightline,
        } = self;
        frame_setup.update(scene, scene.size);
        let (camera, portal_views) = (&scene.camera, frame_setup.portal_views.all());
        Sprite::project_all(
            &scene.billboards,
            portal_views,
            camera,
            scene.size,
            |_| true,
            sprites,
        );
        depths.fill(f32::INFINITY);
        labels.fill(Label::Sky);
        for x in 0..scene.size.x as usize {
            let mut column = GeometryColumn {
                scene,
                lens: camera.lens(scene.size),
                x,
                depths,
                labels,
            };
            match frame_setup.world(scene) {
                Some(world) => column.trace(world, sprites, sightline),
                None => column.trace(FlatWorld::of(scene), sprites, sightline),
            }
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

impl<'a> GeometryColumn<'a> {
    fn trace<T: Tracer>(
        &mut self,
        tracer: T,
        sprites: &[Sprite],
        sightline: &mut Vec<SightlinePart>,
    ) {
        let ray = self.scene.camera.rays(self.scene.size)(self.x as f32 + 0.5);
        sightline.clear();
        tracer.sweep(ray, self.lens, self.scene.size.y, |border, taken| {
            sightline.push(SightlinePart::up_to::<T>(border, taken, 0));
            self.add_solids(border, taken);
            self.add_translucent(border, &taken.translucent);
        });
        let x = self.x as i32;
        for sprite in sprites
            .iter()
            .filter(|it| (it.bounds.min.x..it.bounds.max.x).contains(&x))
        {
            for part in SightlinePart::containing(sprite, sightline) {
                self.add_sprite(sprite, part);
            }
        }
    }

    fn image(&self, texture: TextureId) -> &'a RgbaImage {
        &self.scene.assets.maze.textures[texture.0 as usize].image
    }

    /// Only a translucent span can be in front of the new pixel: borders come nearest first and
    /// share no rows, and sprites come farthest first, clipped to the free rows.
    fn put(&mut self, y: usize, depth: f32, label: Label) {
        let pixel = y * self.scene.size.x as usize + self.x;
        if self.labels[pixel] != Label::Pane || depth < self.depths[pixel] {
            self.depths[pixel] = depth;
            self.labels[pixel] = label;
        }
    }

    /// How many pixels below the horizon the centre of a row is.
    fn drop(&self, y: usize) -> f32 {
        y as f32 + 0.5 - self.lens.horizon
    }

    fn add_solids(&mut self, border: &Border<'_>, taken: &TakenRows) {
        if !border.zone.is_under_sky {
            self.add_plane(
                &taken.overhead,
                PlaneSide::Ceiling.of(border, self.lens),
                Label::Ceiling,
            );
        }
        self.add_plane(
            &taken.floor,
            PlaneSide::Floor.of(border, self.lens),
            Label::Floor,
        );
        let face = if border.is_door {
            Label::Door
        } else {
            Label::Wall
        };
        for y in taken
            .faces(border)
            .into_iter()
            .flat_map(|(span, _)| rows_in(span))
        {
            self.put(y, border.depth, face);
        }
    }

    fn add_plane(&mut self, span: &Range<f32>, plane: PlaneView, label: Label) {
        for y in rows_in(span) {
            let drop = (self.drop(y) + plane.tilt).abs();
            self.put(y, plane.depth_scale / drop.max(MIN_DROP), label);
        }
    }

    fn add_translucent(&mut self, border: &Border<'_>, span: &Range<f32>) {
        // A switch's plate is a part of its wall.
        let is_on_wall = border.step > border.zone.ceiling_height;
        let Some(translucent) = border.translucent.filter(|_| !is_on_wall) else {
            return;
        };
        let image = self.image(translucent.image.at(self.scene.time));
        for y in rows_in(span) {
            let height = self.lens.eye_height - self.drop(y) * border.depth / self.lens.focal;
            if is_opaque(
                image,
                border.across,
                (translucent.risen - height).rem_euclid(1.0),
            ) {
                self.put(y, border.depth, Label::Pane);
            }
        }
    }

    fn add_sprite(&mut self, sprite: &Sprite, part: &SightlinePart) {
        let image = self.image(sprite.texture);
        let open = part.open_rows(sprite.depth, self.lens.at_depth(sprite.depth));
        let span = open.start.max(sprite.corner.y)..open.end.min(sprite.corner.y + sprite.size.y);
        for y in rows_in(&span) {
            let down = (y as f32 + 0.5 - sprite.corner.y) / sprite.size.y;
            if is_opaque(image, sprite.across(self.x), down) {
                self.put(y, sprite.depth, sprite.label);
            }
        }
    }
}
