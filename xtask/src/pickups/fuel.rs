//! A bellied red keg of fuel, with a valve on top.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::{STAGE, sprite};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::smoothstep;
use crate::kit::material::{Finish, SurfacePoint, blued_steel, brass, enamel};
use crate::kit::model::{Sample, upright};
use crate::kit::noise::Noise;
use crate::kit::sdf2::{disc, polygon};
use crate::kit::sdf3::{cone, extrude, torus};

const HEIGHT: f32 = 15.0;
const HAZARD_YELLOW: Color = rgb(0xf0c030);
const HAZARD_BLACK: Color = rgb(0x241c18);
const INNER_FLAME: Color = rgb(0xe85810);
const OUTER_FLAME: Color = rgb(0xffe048);
const FLAME_OUTLINE: Color = rgb(0x300c08);
const FUEL_RED: Color = rgb(0xc82018);

pub fn barrel() -> Canvas {
    sprite(upright(STAGE.floor(1.5, 4.0), 7.0, HEIGHT + 3.0, keg))
}

fn keg(p: Vec3) -> Sample {
    let from_middle = (p.y - HEIGHT / 2.0).abs();
    let radius = 6.0 - 0.018 * from_middle * from_middle;
    let shell = extrude(p.xz().length() - radius, p.y, [0.0, HEIGHT - 0.3], 0.2);
    let folded = p.with_y(from_middle);
    let hoops = torus(folded, 4.4, 5.6, 0.36).min(torus(folded, 7.2, 5.0, 0.45));
    let stem = cone(p, [HEIGHT - 1.0, HEIGHT + 1.8], [1.1, 0.4], 0.1);
    let handwheel = torus(p, HEIGHT + 1.7, 1.7, 0.36);
    let valve = stem.min(handwheel);
    Sample::new(shell, paint)
        .union(hoops, blued_steel)
        .union(valve, brass)
}

fn paint(point: SurfacePoint) -> Finish {
    let p = point.position;
    let q = vec2(p.x, p.y - HEIGHT / 2.0);
    let is_yellow = (p.xz().to_angle() * 5.5 + p.y).rem_euclid(3.2) < 1.6;
    let is_on_stripes = q.y < -4.6;
    let mark = flame_mark(q);
    let inner_mark = flame_mark((q + Vec2::Y * 1.4) * 2.2);
    let color = if is_on_stripes && is_yellow {
        HAZARD_YELLOW
    } else if is_on_stripes {
        HAZARD_BLACK
    } else if inner_mark < 0.0 {
        INNER_FLAME
    } else if mark < 0.0 {
        OUTER_FLAME
    } else if mark < 0.5 {
        FLAME_OUTLINE
    } else {
        FUEL_RED
    };
    let streaks = Noise(750).fbm_3d(p * Vec3::new(1.1, 0.2, 1.1));
    let grime = smoothstep(0.0, 0.7, streaks);
    enamel(point, color * (1.0 - 0.5 * grime))
}

fn flame_mark(q: Vec2) -> f32 {
    const TONGUES: [[f32; 2]; 8] = [
        [-2.2, -1.0],
        [-2.1, 1.5],
        [-1.1, 0.4],
        [-0.8, 2.0],
        [0.5, 3.5],
        [0.9, 0.6],
        [2.0, 1.9],
        [2.2, -1.0],
    ];
    let bowl = disc(q, [0.0, -1.0], 2.2).max(q.y);
    polygon(q, &TONGUES).min(bowl)
}
