//! A flask of blood-red fire in a gold cage. It hovers in a light of its own.

use glam::{Vec3, Vec3Swizzles, vec2};

use super::{STAGE, sprite};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::material::{Finish, SurfacePoint};
use crate::kit::model::{Sample, upright};
use crate::kit::sdf2::polar_repeat;
use crate::kit::sdf3::{capsule, cone, mirrored, smooth_union, torus};
use crate::kit::vfx::glow;

const BULB: Vec3 = Vec3::new(0.0, 4.8, 0.0);
const BULB_RADIUS: f32 = 3.9;
/// From the edge of the bulb to its heart.
const ELIXIR: [Color; 5] = palette([0x50000c, 0x980010, 0xd80814, 0xff3020, 0xffb080]);
const HALO: Color = rgb(0xff1820);
const GOLD: Color = rgb(0xf0b838);

pub fn flask() -> Canvas {
    let foot = STAGE.floor(2.6, -5.0);
    let middle = STAGE.camera.project(foot.transform_point3(BULB + Vec3::Y));
    let halo = Canvas::supersampled(STAGE.camera.size, 1, |p| {
        glow((p - middle) * vec2(0.9, 1.0), 25.0, 0.85, HALO)
    });
    sprite(upright(foot, 6.5, 14.5, shape)).over(&halo)
}

fn shape(p: Vec3) -> Sample {
    let bulb = p.distance(BULB) - BULB_RADIUS;
    let glass = smooth_union(bulb, cone(p, [7.0, 11.0], [1.3, 1.1], 0.1), 1.0);
    let ribs = vec2(bulb - 0.15, polar_repeat(p.xz(), 6).y).length() - 0.3;
    let base = cone(p, [0.0, 1.3], [2.5, 1.4], 0.2);
    let collars = torus(p, 8.7, 1.6, 0.42).min(torus(p, 11.0, 1.3, 0.42));
    let stopper = cone(p, [11.0, 13.6], [1.1, 0.1], 0.1);
    let bend = Vec3::new(3.6, 10.0, 0.0);
    let horn_root = capsule(mirrored(p), Vec3::Y * 8.7, bend, [0.6, 0.45]);
    let horn_tip = capsule(mirrored(p), bend, Vec3::new(3.5, 12.4, 0.0), [0.45, 0.12]);
    let cage = ribs.min(base).min(collars).min(stopper);
    Sample::new(glass, elixir).union(cage.min(horn_root).min(horn_tip), |_| {
        Finish::metallic(GOLD).glowing(GOLD * 0.2)
    })
}

fn elixir(point: SurfacePoint) -> Finish {
    let from_heart = (point.position - BULB).xy().length() / BULB_RADIUS;
    let tone = (1.0 - 0.85 * from_heart).max(0.35);
    Finish::satin(Color::ZERO, 0.4).glowing(gradient(&ELIXIR, tone))
}
