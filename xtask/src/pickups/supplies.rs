//! Health and ammunition.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::{STAGE, sprite};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::material::{Finish, Material, SurfacePoint, brass, enamel, leather, steel};
use crate::kit::model::{Sample, place, upright};
use crate::kit::sdf2::{polygon, rect};
use crate::kit::sdf3::{cone, cuboid, ellipsoid, mirrored};

const YELLOW_BRASS: Color = rgb(0xf0c040);
const COPPER: Color = rgb(0xd87c48);
const SHELL_RED: Color = rgb(0xd82820);
const CROSS_GREEN: Color = rgb(0x10b040);
const CASE_WHITE: Color = rgb(0xe8e8e0);
const STENCIL: Color = rgb(0xf8e070);
const OLIVE: Color = rgb(0x50702c);
const LABEL_BORDER: Color = rgb(0x382014);
const BUFF: Color = rgb(0xd8b880);

pub fn medkit() -> Canvas {
    on_floor(|p| {
        let q = mirrored(p);
        let case = cuboid(p, [-4.7, 0.0, -1.6], [4.7, 6.4, 1.6], 0.6);
        let corners = (case - 0.15).max(3.6 - q.x).max(2.1 - (p.y - 3.2).abs());
        let loop_profile = rect(p.xy(), [-1.4, 5.0], [1.4, 7.1]) - 0.5;
        let handle = vec2(loop_profile, p.z).length() - 0.36;
        Sample::new(case, white_with_cross)
            .union(corners, steel)
            .union(handle, leather)
    })
}

pub fn bullets() -> Canvas {
    on_floor(|p| {
        let round = packed(p, 1.75);
        let nose = ellipsoid(round - Vec3::Y * 5.3, vec3(0.62, 1.5, 0.62));
        let case = cone(round, [1.0, 5.4], [0.7; 2], 0.1);
        carton(p, 4.0, olive_with_stencil)
            .union(case, |point| enamel(point, YELLOW_BRASS))
            .union(nose, |point| enamel(point, COPPER))
    })
}

pub fn shells() -> Canvas {
    on_floor(|p| {
        let shell = packed(p, 2.2);
        let hull = cone(shell, [1.0, 6.4], [0.88; 2], 0.1);
        let head = cone(shell, [6.0, 7.1], [0.94; 2], 0.15);
        carton(p, 4.9, buff_with_label)
            .union(hull, |point| enamel(point, SHELL_RED))
            .union(head, brass)
    })
}

fn on_floor(shape: fn(Vec3) -> Sample) -> Canvas {
    let floor = STAGE.floor(1.3, 4.0) * place(Vec3::ZERO, [14.0, 0.0, 0.0]);
    sprite(upright(floor, 6.0, 9.0, shape))
}

/// From the nearest of a row of four rounds that stand `pitch` apart.
fn packed(p: Vec3, pitch: f32) -> Vec3 {
    let nearest = (p.x / pitch).floor().clamp(-2.0, 1.0);
    p.with_x(p.x - (nearest + 0.5) * pitch)
}

fn carton(p: Vec3, half_width: f32, paint: Material) -> Sample {
    let outside = cuboid(p, [-half_width, 0.0, -1.6], [half_width, 3.6, 1.6], 0.15);
    let inner = half_width - 0.35;
    let inside = cuboid(p, [-inner, 1.0, -1.2], [inner, 5.0, 1.2], 0.0);
    Sample::new(outside.max(-inside), paint)
}

fn white_with_cross(point: SurfacePoint) -> Finish {
    let q = (point.position.xy() - Vec2::Y * 3.2).abs();
    let is_cross = q.max_element() < 2.35 && q.min_element() < 0.85;
    let paint = if is_cross { CROSS_GREEN } else { CASE_WHITE };
    enamel(point, paint)
}

fn olive_with_stencil(point: SurfacePoint) -> Finish {
    let q = point.position.xy() - Vec2::Y * 1.8;
    let outline = [
        [-2.3, -1.0],
        [-2.3, 0.7],
        [1.2, 0.7],
        [2.6, 0.0],
        [1.2, -1.0],
    ];
    let bullet = polygon(q.with_y(q.y.abs()), &outline);
    let is_stencil = bullet < 0.0 && (q.x - 0.6).abs() > 0.17;
    let paint = if is_stencil { STENCIL } else { OLIVE };
    enamel(point, paint)
}

fn buff_with_label(point: SurfacePoint) -> Finish {
    let q = point.position.xy() - Vec2::Y * 1.8;
    let paint = match rect(q, [-2.6, -0.7], [2.6, 0.7]) {
        ..0.0 if q.x < -1.3 => YELLOW_BRASS,
        ..0.0 => SHELL_RED,
        ..0.4 => LABEL_BORDER,
        _ => BUFF,
    };
    enamel(point, paint)
}
