//! Health and ammunition.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::{STAGE, sprite};
use crate::kit::canvas::Canvas;
use crate::kit::color::rgb;
use crate::kit::flat::{polygon, rect};
use crate::kit::material::{Finish, Material, Spot, brass, enamel, leather, steel};
use crate::kit::model::{Sample, place, upright};
use crate::kit::solid::{block, cone, ellipsoid, mirrored};

pub fn medkit() -> Canvas {
    on_floor(|p| {
        let q = mirrored(p);
        let case = block(p, [-4.7, 0.0, -1.6], [4.7, 6.4, 1.6], 0.6);
        let corners = (case - 0.15).max(3.6 - q.x).max(2.1 - (p.y - 3.2).abs());
        let handle = vec2(rect(p.xy(), [-1.4, 5.0], [1.4, 7.1]) - 0.5, p.z).length() - 0.36;
        Sample::new(case, white_with_cross)
            .with(corners, steel)
            .with(handle, leather)
    })
}

pub fn bullets() -> Canvas {
    on_floor(|p| {
        let round = packed(p, 1.75);
        let nose = ellipsoid(round - Vec3::Y * 5.3, vec3(0.62, 1.5, 0.62));
        carton(p, 4.0, olive_with_stencil)
            .with(cone(round, [1.0, 5.4], [0.7; 2], 0.1), |spot| {
                enamel(spot, rgb(0xf0c040))
            })
            .with(nose, |spot| enamel(spot, rgb(0xd87c48)))
    })
}

pub fn shells() -> Canvas {
    on_floor(|p| {
        let shell = packed(p, 2.2);
        carton(p, 4.9, buff_with_label)
            .with(cone(shell, [1.0, 6.4], [0.88; 2], 0.1), |spot| {
                enamel(spot, rgb(0xd82820))
            })
            .with(cone(shell, [6.0, 7.1], [0.94; 2], 0.15), brass)
    })
}

fn on_floor(shape: fn(Vec3) -> Sample) -> Canvas {
    sprite(upright(
        STAGE.floor(1.3, 4.0) * place(Vec3::ZERO, [14.0, 0.0, 0.0]),
        6.0,
        9.0,
        shape,
    ))
}

/// From the nearest of a row of four rounds that stand `pitch` apart.
fn packed(p: Vec3, pitch: f32) -> Vec3 {
    p.with_x(p.x - ((p.x / pitch).floor().clamp(-2.0, 1.0) + 0.5) * pitch)
}

fn carton(p: Vec3, half_width: f32, paint: Material) -> Sample {
    let outside = block(p, [-half_width, 0.0, -1.6], [half_width, 3.6, 1.6], 0.15);
    let inside = block(
        p,
        [0.35 - half_width, 1.0, -1.2],
        [half_width - 0.35, 5.0, 1.2],
        0.0,
    );
    Sample::new(outside.max(-inside), paint)
}

fn white_with_cross(spot: Spot) -> Finish {
    let q = (spot.position.xy() - Vec2::Y * 3.2).abs();
    let is_cross = q.max_element() < 2.35 && q.min_element() < 0.85;
    enamel(
        spot,
        if is_cross {
            rgb(0x10b040)
        } else {
            rgb(0xe8e8e0)
        },
    )
}

fn olive_with_stencil(spot: Spot) -> Finish {
    let q = spot.position.xy() - Vec2::Y * 1.8;
    let bullet = polygon(
        q.with_y(q.y.abs()),
        &[
            [-2.3, -1.0],
            [-2.3, 0.7],
            [1.2, 0.7],
            [2.6, 0.0],
            [1.2, -1.0],
        ],
    );
    enamel(
        spot,
        if bullet < 0.0 && (q.x - 0.6).abs() > 0.17 {
            rgb(0xf8e070)
        } else {
            rgb(0x50702c)
        },
    )
}

fn buff_with_label(spot: Spot) -> Finish {
    let q = spot.position.xy() - Vec2::Y * 1.8;
    let paint = match rect(q, [-2.6, -0.7], [2.6, 0.7]) {
        ..0.0 if q.x < -1.3 => rgb(0xf0c040),
        ..0.0 => rgb(0xd82820),
        ..0.4 => rgb(0x382014),
        _ => rgb(0xd8b880),
    };
    enamel(spot, paint)
}
