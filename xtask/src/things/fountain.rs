//! A stone fountain of two basins, with running water.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles, vec2};

use super::stonework::limestone;
use super::{CAMERA, ground};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, gradient, palette};
use crate::kit::curve::{sine, wave};
use crate::kit::material::{Finish, Material};
use crate::kit::model::{Sample, place, upright};
use crate::kit::raymarch::Scene;
use crate::kit::sdf2::{disc, ellipse, polar_repeat, polygon, polyline, rect, segment};
use crate::kit::sdf3::{lathe, smooth_union};

const WATERS: [Color; 3] = palette([0x3078a8, 0x70b8dc, 0xe0f4fc]);

pub fn strip() -> Canvas {
    let floor = ground(111.5) * place(Vec3::ZERO, [8.0, 0.0, 0.0]);
    Canvas::looping(4, |phase| {
        let parts = vec![
            upright(floor, 13.0, 20.0, basins),
            upright(floor, 11.5, 25.0, move |p| water(p, phase)),
        ];
        Scene::new(parts).sprite(&CAMERA)
    })
}

fn basins(p: Vec3) -> Sample {
    #[rustfmt::skip]
    const WALL: &[[f32; 2]] = &[
        [9.6, 0.0], [11.6, 0.0], [11.6, 0.9], [10.9, 1.3], [10.9, 3.6], [11.7, 4.0], [11.7, 4.9],
        [9.6, 4.9],
    ];
    let q = lathe(p);
    let wall = polygon(polar_repeat(p.xz(), 8).with_y(p.y), WALL);
    let shaft = segment(q, [0.0, 0.0], [0.0, 18.0]) - 0.9;
    let knops = ellipse(q, [0.0, 6.0], [2.2, 2.6]).min(disc(q, [0.0, 17.4], 1.5));
    let gadroons = 0.12 * sine(p.xz().to_angle() * 16.0);
    let bowl = (ellipse(q, [0.0, 14.0], [5.4, 3.0]) + gadroons).max(q.y - 13.8);
    let lip = disc(q, [5.2, 13.9], 0.5);
    let stem = smooth_union(shaft, knops.min(bowl), 0.7);
    Sample::new(wall.min(stem).min(lip), limestone)
}

/// It loops as `phase` runs from 0 to 1.
fn water(p: Vec3, phase: f32) -> Sample {
    #[rustfmt::skip]
    const JET: &[[f32; 2]] = &[
        [0.0, 18.0], [0.3, 22.0], [1.1, 23.4], [2.2, 23.0], [3.2, 20.4], [3.9, 14.0],
    ];
    const SPILL: &[[f32; 2]] = &[[5.2, 14.4], [6.3, 13.6], [7.1, 10.5], [7.6, 4.0]];
    let q = lathe(p);
    let ripples = 0.1 * wave(q.x / 2.4 - phase, 1.0);
    let lower = rect(q, [-1.0, 1.0], [10.4, 4.0 + ripples]);
    let upper = rect(q, [-1.0, 13.5], [4.9, 14.1]);
    let pulse = sine((p.y / 3.6 + phase) * TAU + 0.8 * p.x);
    let stream = |path, count| {
        let spoke = polar_repeat(p.xz(), count);
        vec2(polyline(spoke.with_y(p.y), path), spoke.y).length() - 0.36 - 0.12 * pulse
    };
    let spray: Material = if pulse > 0.2 {
        |_| wet(1.0)
    } else {
        |_| wet(0.55)
    };
    Sample::new(lower.min(upper), |point| wet(0.25 + 0.3 * point.convexity))
        .union(stream(JET, 5).min(stream(SPILL, 6)), spray)
}

/// `foam` runs from 0, in still water, to 1.
fn wet(foam: f32) -> Finish {
    let color = gradient(&WATERS, foam);
    Finish::satin(color * 0.6, 0.5).glowing(color * 0.45)
}
