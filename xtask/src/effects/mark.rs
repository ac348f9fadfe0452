//! What a shot leaves on a wall.

use glam::{UVec2, vec2};

use crate::kit::canvas::{Canvas, over, translucent};
use crate::kit::color::rgb;
use crate::kit::curve::ramp;
use crate::kit::noise::Noise;

pub fn bullet_hole() -> Canvas {
    Canvas::supersampled(UVec2::splat(16), 4, |p| {
        let (direction, radius) = (p - 8.0).normalize_and_length();
        let chips = Noise(600).solid((direction * 3.4).extend(0.5));
        // The far side of a crater is the one that faces the light.
        let lit = ramp(-0.6, 0.9, direction.dot(vec2(0.58, 0.81)) + 0.9 * chips);
        let hole = translucent(rgb(0x0c0a0a), ramp(2.9, 2.3, radius));
        let crater = translucent(
            rgb(0x282420).lerp(rgb(0xb8b0a0), lit),
            0.85 * ramp(4.8, 4.3, radius - 2.4 * chips),
        );
        let soot = translucent(rgb(0x181412), 0.6 * ramp(7.4, 3.5, radius - 0.6 * chips));
        over(hole, over(crater, soot))
    })
}
