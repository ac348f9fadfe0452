//! Colours as bytes, and the arithmetic on them that both renderers must round alike.

use std::borrow::Cow;

use image::RgbaImage;

/// sRGB bytes with straight alpha.
pub type Color = [u8; 4];

pub const WHITE: Color = [255; 4];
pub const BLACK: Color = [0, 0, 0, 255];
/// What [`Canvas::draw_flat`](super::Canvas::draw_flat) fills the picture with.
pub(super) const FLAT_COLOR: Color = [0x33, 0x66, 0x99, 255];

/// `a * b / 255`, rounded as a GPU's blender rounds it.
fn scale_byte(a: u8, b: u8) -> u8 {
    let product = u32::from(a) * u32::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

pub(super) fn premultiplied_color([red, green, blue, alpha]: Color) -> Color {
    [
        scale_byte(red, alpha),
        scale_byte(green, alpha),
        scale_byte(blue, alpha),
        alpha,
    ]
}

pub fn premultiplied(image: Cow<'_, RgbaImage>) -> RgbaImage {
    let mut image = image.into_owned();
    for pixel in image.pixels_mut() {
        pixel.0 = premultiplied_color(pixel.0);
    }
    image
}
