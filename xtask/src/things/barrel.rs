//! A steel drum. Its origin is in the middle of its base.

use glam::{Vec3, Vec3Swizzles, vec2, vec3};

use super::{CAMERA, ground};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::smoothstep;
use crate::kit::material::{Finish, SurfacePoint, gunmetal};
use crate::kit::model::{Part, Sample};
use crate::kit::noise::Noise;
use crate::kit::raymarch::Scene;
use crate::kit::sdf2::polygon;
use crate::kit::sdf3::{extrude, smooth_subtract, smooth_union};

const RADIUS: f32 = 6.0;
const HEIGHT: f32 = 16.4;
const WARNING_YELLOW: Color = rgb(0xf0c030);
const WARNING_BLACK: Color = rgb(0x201c18);
const DRUM_GREEN: Color = rgb(0x4c7c50);
const RUST: Color = rgb(0x804424);

pub fn sprite() -> Canvas {
    let bounds = [[-7.0, -1.0, -7.0], [7.0, HEIGHT + 1.0, 7.0]];
    Scene::new(vec![Part::new(ground(122.5), bounds, drum)]).sprite(&CAMERA)
}

fn drum(p: Vec3) -> Sample {
    let from_wall = p.xz().length() - RADIUS;
    let from_middle = (p.y - HEIGHT / 2.0).abs();
    let dents = 0.16 * smoothstep(0.2, 0.9, Noise(220).value_3d(p * 0.35));
    let shell = extrude(from_wall + dents, p.y, [0.0, HEIGHT - 0.4], 0.1);
    let hoops = vec2(from_wall + 0.1, from_middle - 3.3).length() - 0.45;
    let rims = vec2(from_wall, from_middle - HEIGHT / 2.0 + 0.2).length() - 0.36;
    let from_bung = p.xz().distance(vec2(2.6, -1.8));
    let plug = extrude(from_bung - 1.0, p.y, [1.0, HEIGHT + 0.2], 0.1);
    let socket = p.distance(vec3(2.6, HEIGHT + 0.4, -1.8)) - 0.6;
    let bung = smooth_subtract(plug, socket, 0.1);
    Sample::new(smooth_union(shell, hoops, 0.3), paint).union(rims.min(bung), gunmetal)
}

/// Green enamel with a warning sign, rusting in streaks and along the hoops.
fn paint(point: SurfacePoint) -> Finish {
    let p = point.position;
    let q = vec2(p.x + 0.6, p.y - HEIGHT / 2.0);
    let sign = polygon(q, &[[-2.5, -1.9], [2.5, -1.9], [0.0, 2.2]]);
    let is_gap = (-1.0..-0.65).contains(&q.y);
    let is_mark = q.x.abs() < 0.27 && (-1.5..0.9).contains(&q.y) && !is_gap;
    let enamel = match sign {
        ..0.0 if !is_mark => WARNING_YELLOW,
        ..0.35 => WARNING_BLACK,
        _ => DRUM_GREEN,
    };
    let streaks = Noise(221).fbm_3d(p * vec3(1.1, 0.22, 1.1));
    let damp = 0.4 * smoothstep(3.5, 0.0, p.y);
    let decay = 0.6 * streaks + 0.3 * point.mottle(1.2) + 0.25 * point.wear() + damp;
    let rust = smoothstep(0.22, 0.45, decay);
    let streaked = enamel * (1.0 - 0.4 * streaks);
    let rusted = RUST * (1.0 + 0.5 * point.mottle(2.5));
    let color = streaked.lerp(rusted, rust);
    Finish {
        gloss: 0.3 * (1.0 - rust),
        polish: 9.0,
        metal: 0.15,
        ..Finish::matte(color)
    }
}
