//! What a shot leaves on a wall.

use glam::{UVec2, Vec2, vec2};

use crate::kit::canvas::{Canvas, over, translucent};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::smoothstep;
use crate::kit::noise::Noise;

const HOLE: Color = rgb(0x0c0a0a);
const CRATER_SHADE: Color = rgb(0x282420);
const CRATER_LIGHT: Color = rgb(0xb8b0a0);
const SOOT: Color = rgb(0x181412);
const AWAY_FROM_LIGHT: Vec2 = vec2(0.58, 0.81);

pub fn bullet_hole() -> Canvas {
    Canvas::supersampled(UVec2::splat(16), 4, |p| {
        let (direction, radius) = (p - 8.0).normalize_and_length();
        let chips = Noise(600).value_3d((direction * 3.4).extend(0.5));
        // The far side of a crater is the one that faces the light.
        let lit = smoothstep(-0.6, 0.9, direction.dot(AWAY_FROM_LIGHT) + 0.9 * chips);
        let hole = translucent(HOLE, smoothstep(2.9, 2.3, radius));
        let in_crater = smoothstep(4.8, 4.3, radius - 2.4 * chips);
        let crater = translucent(CRATER_SHADE.lerp(CRATER_LIGHT, lit), 0.85 * in_crater);
        let scorched = smoothstep(7.4, 3.5, radius - 0.6 * chips);
        let soot = translucent(SOOT, 0.6 * scorched);
        over(hole, over(crater, soot))
    })
}
