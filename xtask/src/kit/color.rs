//! Colours in linear light. A gamma of 2 stands in for sRGB, so that palettes can be constants.

use glam::Vec3;

pub type Color = Vec3;

/// The brightest of the levels that a channel is stored in.
pub const MAX_LEVEL: f32 = 63.0;

/// The colour written `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Color {
    const fn linear(byte: u8) -> f32 {
        let encoded = byte as f32 / 255.0;
        encoded * encoded
    }
    let [_, red, green, blue] = hex.to_be_bytes();
    Color::new(linear(red), linear(green), linear(blue))
}

/// Encodes with six bits a channel, as VGA did: the eye cannot tell and the files are smaller.
pub fn encode(color: Color) -> [u8; 3] {
    color.to_array().map(|linear| {
        let level = (linear.clamp(0.0, 1.0).sqrt() * MAX_LEVEL).round() as u8;
        (level << 2) | (level >> 4)
    })
}

/// The colour at `position`, from 0 to 1, along two or more evenly spaced stops.
pub fn gradient(stops: &[Color], position: f32) -> Color {
    let scaled = position.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let index = (scaled as usize).min(stops.len() - 2);
    stops[index].lerp(stops[index + 1], scaled - index as f32)
}

/// The colours written `0xRRGGBB`.
pub const fn palette<const N: usize>(hexes: [u32; N]) -> [Color; N] {
    let mut colors = [Color::ZERO; N];
    let mut index = 0;
    while index < N {
        colors[index] = rgb(hexes[index]);
        index += 1;
    }
    colors
}

/// Like [`gradient`], but in flat bands of equal width.
pub fn band(stops: &[Color], position: f32) -> Color {
    let index = (position * stops.len() as f32) as usize;
    stops[index.min(stops.len() - 1)]
}
