//! Reading a frame's letters and panels back from its quads, for the tests of layout.

use cub3d_render::scene::{BLACK, ImageKey, Quad, Scene};
use glam::Vec2;

use super::pen::Rect;

pub struct Letter {
    pub character: char,
    /// The em size, in pixels.
    pub size: f32,
    pub ink: Rect,
}

fn rect_of(quad: &Quad) -> Rect {
    Rect::at(quad.origin, quad.axes * Vec2::ONE)
}

/// The scene's letters in drawing order, without their dark outlines and any letters that something
/// opaque covers.
pub fn letters(scene: &Scene) -> Vec<Letter> {
    const NEARLY_OPAQUE: u8 = 240;
    let mut letters: Vec<Letter> = Vec::new();
    for quad in &scene.overlay.quads {
        let ink = rect_of(quad);
        match scene.overlay.images.key_of(quad.patch) {
            Some(ImageKey::Glyph {
                character, size, ..
            }) if quad.tint != BLACK => {
                let size = size.into();
                letters.push(Letter {
                    character,
                    size,
                    ink,
                });
            }
            None if quad.tint[3] >= NEARLY_OPAQUE && quad.patch.size.element_product() == 1 => {
                letters.retain(|letter| !ink.contains(letter.ink.center()));
            }
            _ => {}
        }
    }
    letters
}

/// The rectangles of the HUD's gauges and its minimap.
pub fn panels(scene: &Scene) -> Vec<Rect> {
    let quads = scene.overlay.quads.iter();
    quads
        .filter(|quad| quad.tint == super::pen::PANEL)
        .map(rect_of)
        .collect()
}
