//! A key that hovers upright in a light of its own colour.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{STAGE, sprite};
use crate::keys::Key;
use crate::kit::canvas::Canvas;
use crate::kit::material::{Finish, Material};
use crate::kit::model::{Sample, upright};
use crate::kit::sdf2::rect;
use crate::kit::sdf3::{cone, extrude, torus};
use crate::kit::vfx::glow;

const BOW_RADIUS: f32 = 2.25;

pub fn hovering(key: Key) -> Canvas {
    let metal: Material = match key {
        Key::Gold => |_| plating(Key::Gold),
        Key::Silver => |_| plating(Key::Silver),
        Key::Red => |_| plating(Key::Red),
    };
    let foot = STAGE.floor(2.0, -7.0);
    let middle = STAGE.camera.project(foot.transform_point3(Vec3::Y * 5.2));
    let light = Canvas::supersampled(STAGE.camera.size, 1, |p| {
        glow(p - middle, 21.0, 0.4, key.tones()[2])
    });
    let part = upright(foot, 3.5, 11.0, move |p| Sample::new(shape(p, key), metal));
    sprite(part).over(&light)
}

fn shape(p: Vec3, key: Key) -> f32 {
    let q = p.xy() - Vec2::Y * 7.2;
    let hole = 0.85 - q.length();
    let bow = (key.bow(q / BOW_RADIUS) * BOW_RADIUS).max(hole);
    let notch = rect(p.xy(), [1.1, 1.15], [3.0, 1.9]);
    let wards = rect(p.xy(), [0.0, 0.35], [2.2, 2.7]).max(-notch);
    let collar = torus(p, 4.2, 0.65, 0.36);
    let shank = cone(p, [0.0, 5.8], [0.55; 2], 0.25).min(collar);
    extrude(bow, p.z, [-0.55, 0.55], 0.45)
        .min(extrude(wards, p.z, [-0.35, 0.35], 0.2))
        .min(shank)
}

fn plating(key: Key) -> Finish {
    let [shadow, shade, color, _] = key.tones();
    Finish::satin(shade.midpoint(color), 0.25).glowing(shadow * 0.4)
}
