//! A powder keg. Its origin is in the middle of its base.

use glam::{Vec3, Vec3Swizzles, vec2, vec3};

use super::finishes::{CRIMSON, FLAME, LINEN, OAK, dyed, painted, wood};
use super::shapes::{bent, prop};
use crate::kit::canvas::Canvas;
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::material::{Finish, SurfacePoint, gunmetal};
use crate::kit::model::Sample;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{disc, polygon};
use crate::kit::sdf3::extrude;

const RADIUS: f32 = 6.6;
const HEIGHT: f32 = 16.4;
/// The angle that one stave spans.
const STAVE: f32 = std::f32::consts::TAU / 16.0;

pub fn sprite() -> Canvas {
    prop(0.0, 5.0, keg)
}

fn keg(p: Vec3) -> Sample {
    let from_middle = (p.y - HEIGHT / 2.0).abs();
    let from_wall = p.xz().length() - RADIUS + 0.02 * from_middle * from_middle;
    let head = (from_wall + 0.7).max(HEIGHT - 0.6 - p.y);
    let staves = extrude(from_wall, p.y, [0.0, HEIGHT], 0.2).max(-head);
    let hoops = (from_wall.abs() - 0.25).max(((from_middle - 5.9).abs() - 1.3).abs() - 0.5);
    let fuse = bent(
        p,
        &[[1.5, 15.0], [1.7, 17.4], [2.8, 18.2], [4.0, 17.7]],
        0.3,
    );
    Sample::new(staves * 0.85, stave)
        .union(hoops * 0.85, gunmetal)
        .union(fuse, dyed::<LINEN>)
}

/// Oak, with a flame stencilled on a red band.
fn stave(point: SurfacePoint) -> Finish {
    const TONGUES: &[[f32; 2]] = &[
        [-1.8, -0.7],
        [-1.7, 1.4],
        [-0.8, 0.5],
        [0.1, 2.7],
        [0.9, 0.6],
        [1.7, 1.6],
        [1.8, -0.7],
    ];
    let p = point.position;
    let q = vec2(p.x, p.y - HEIGHT / 2.0);
    let angle = p.xz().to_angle();
    let grain = vec3(
        p.y,
        p.x + 9.0 * Noise(220).random((angle / STAVE).floor() as i32),
        p.z,
    );
    let finish = if polygon(q, TONGUES).min(disc(q, [0.0, -0.8], 1.8)) < 0.0 {
        painted::<FLAME>(point)
    } else if q.y.abs() < 3.3 {
        painted::<CRIMSON>(point)
    } else {
        wood::<OAK>(SurfacePoint {
            position: grain,
            ..point
        })
    };
    let gap = smoothstep(0.04, 0.01, repeat(angle, STAVE).abs());
    Finish {
        color: finish.color * (1.0 - 0.7 * gap),
        ..finish
    }
}
