//! Materials and shapes that doors, windows and ornaments share.

use glam::{Vec2, vec2};

use crate::kit::color::{Color, rgb};
use crate::kit::curve::repeat;
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;

const FREESTONE: Color = rgb(0xaaa496);
const BRASS: Color = rgb(0xc09440);
const WROUGHT_IRON: Color = rgb(0x484a50);

/// An even colour, written `0xRRGGBB`.
pub fn flat(height: f32, hex: u32) -> Texel {
    Texel::new(height, rgb(hex))
}

/// Smooth, pale stone that takes carving.
pub fn freestone(p: Vec2, height: f32) -> Texel {
    let mottle = Noise(1000).fbm(p, [6, 6]);
    Texel::new(height + 0.3 * mottle, FREESTONE * (1.0 + 0.2 * mottle))
}

pub fn brass(p: Vec2, height: f32) -> Texel {
    Texel::new(height, BRASS * (1.0 + 0.3 * Noise(1001).perlin(p, [9, 9]))).glossy(0.6)
}

pub fn wrought(p: Vec2, height: f32) -> Texel {
    let dents = Noise(1002).perlin(p, [18, 18]);
    Texel::new(height + 0.2 * dents, WROUGHT_IRON * (1.0 + 0.25 * dents)).glossy(0.6)
}

/// The distance to an opening in the middle of the tile, which has no sill and springs at y =
/// `spring`. With a `point` of 0 it is round, and with one of twice `half_width` a tall lancet.
pub fn arch(p: Vec2, half_width: f32, spring: f32, point: f32) -> f32 {
    vec2((p.x - 64.0).abs() + point, (spring - p.y).max(0.0)).length() - half_width - point
}

/// Stone that is cut into wedges above y = `spring`, and into level blocks below it.
pub fn voussoirs(p: Vec2, spring: f32, height: f32) -> Texel {
    const PITCH: f32 = 15.0;
    /// Turns an angle into a length along the arch.
    const RADIUS: f32 = 43.0;
    let q = vec2((p.x - 64.0).abs(), p.y - spring);
    let along = if q.y < 0.0 {
        q.to_angle() * RADIUS
    } else {
        q.y
    };
    let tone = 1.0 + 0.2 * Noise(1003).random((along / PITCH).floor() as i32);
    let mut texel = freestone(p, height).tinted(tone);
    texel.score(repeat(along, PITCH), 1.3);
    texel
}
