//! A rocket in flight, seen from behind: four fins about its flame.

use glam::{Vec2, Vec4};

use super::frame;
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::sdf2::{polar_repeat, polygon};
use crate::kit::vfx::fireball;

const FIN: [[f32; 2]; 4] = [[6.0, -2.2], [14.0, -1.0], [14.0, 1.0], [6.0, 2.2]];
const RED: Color = rgb(0xd82820);
const CASING: Color = rgb(0x8c949c);
const NOZZLE: Color = rgb(0x38302c);
const INK: Color = rgb(0x14100e);

/// It rolls a quarter turn in each loop.
pub fn strip() -> Canvas {
    Canvas::looping(4, |phase| {
        let roll = Vec2::from_angle((phase + 0.5) * std::f32::consts::FRAC_PI_2);
        let flame = frame(|q| fireball(q, 11.0, phase));
        flame.over(&frame(|q| tail(q, roll)).outlined(INK))
    })
}

fn tail(q: Vec2, roll: Vec2) -> Vec4 {
    let light = 1.0 - 0.04 * (q.x + q.y);
    let color = match q.length() {
        ..6.5 => NOZZLE,
        ..8.8 => CASING,
        _ if polygon(polar_repeat(roll.rotate(q), 4), &FIN) < 0.0 => RED,
        _ => return Vec4::ZERO,
    };
    (color * light).extend(1.0)
}
