//! The plant of a foundry.

use glam::{Vec3, Vec3Swizzles, vec2, vec3};

use super::{CAMERA, ground};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::material::{
    Finish, Material, SurfacePoint, blued_steel, brass, enamel, gunmetal, lit, steel, walnut,
};
use crate::kit::model::{Sample, place, upright};
use crate::kit::raymarch::Scene;
use crate::kit::sdf2::{polar_repeat, polygon, polyline, rect, segment};
use crate::kit::sdf3::{
    capsule, cone, cuboid, cylinder, extrude, lathe, mirrored, smooth_union, torus,
};

const BARK: Color = rgb(0x64482c);
const HOT_IRON: Color = rgb(0xff8020);
const COPPER: Color = rgb(0xc07040);
const VERDIGRIS: Color = rgb(0x508874);
const DIAL: Color = rgb(0xece4cc);
const RED: Color = rgb(0xc82820);

/// On a stump, with a hot bar on its face and a sledge beside it.
pub fn anvil() -> Canvas {
    #[rustfmt::skip]
    const PROFILE: &[[f32; 2]] = &[
        [-4.0, 6.0], [4.0, 6.0], [3.8, 7.0], [1.8, 8.0], [1.8, 9.6], [3.6, 10.8], [6.8, 11.6],
        [6.8, 12.8], [-3.6, 12.8], [-3.6, 10.6], [-1.8, 9.6], [-1.8, 8.0], [-3.8, 7.0],
    ];
    let floor = ground(120.5) * place(Vec3::ZERO, [-14.0, 0.0, 0.0]);
    let part = upright(floor, 10.5, 14.5, |p| {
        let furrows = 0.12 * wave(p.xz().to_angle() + 0.02 * p.y, 0.37);
        let stump = cone(p, [0.0, 6.0], [5.4, 4.8], 0.3) + furrows;
        let hoop = cone(p, [3.8, 4.8], [5.2, 5.1], 0.1);
        let body = extrude(polygon(p.xy(), PROFILE), p.z, [-2.0, 2.0], 0.2);
        let horn = capsule(p, vec3(-3.4, 11.1, 0.0), vec3(-9.4, 12.1, 0.0), [1.4, 0.2]);
        let iron: Material = if p.y > 12.5 { steel } else { gunmetal };
        let bar = cuboid(p, [-0.8, 12.8, -1.2], [4.0, 13.6, 0.2], 0.2);
        let haft = capsule(p, vec3(7.4, 1.0, -3.5), vec3(4.6, 9.4, -2.4), [0.42; 2]);
        let sledge = cuboid(p, [5.6, 0.0, -4.6], [9.4, 2.1, -2.5], 0.3);
        Sample::new(stump * 0.85, |point| enamel(point, BARK))
            .union(smooth_union(body, horn, 0.4), iron)
            .union(hoop.min(sledge), gunmetal)
            .union(haft, walnut)
            .union(bar, |point| lit(HOT_IRON * (1.0 + 0.6 * point.mottle(1.0))))
    });
    Scene::new(vec![part]).sprite(&CAMERA)
}

/// A riveted copper pressure vessel.
pub fn tank() -> Canvas {
    let floor = ground(121.5);
    let parts = vec![
        upright(floor, 8.0, 30.0, vessel),
        upright(floor, 11.0, 30.0, fittings),
    ];
    Scene::new(parts).sprite(&CAMERA)
}

fn vessel(p: Vec3) -> Sample {
    let shell = rect(lathe(p), [-3.0, 6.4], [3.0, 22.4]) - 3.8;
    let from_band = repeat(p.y - 6.6, 7.8);
    let bands = (shell - 0.22).max(from_band.abs() - 0.7).max(p.y - 24.0);
    let spoke = polar_repeat(p.xz(), 22);
    let rivets = vec3(spoke.x - 7.0, from_band, spoke.y).length() - 0.34;
    let leg = polar_repeat(p.zx(), 3);
    let legs = vec2(segment(leg.with_y(p.y), [5.0, 4.5], [6.0, 0.6]), leg.y).length() - 0.8;
    let hatch = cone(p, [25.5, 27.2], [2.4; 2], 0.3);
    Sample::new(shell, copper)
        .union(bands.min(legs).min(hatch), gunmetal)
        .union(rivets.max((p.y - 14.4).abs() - 9.0), steel)
}

fn fittings(p: Vec3) -> Sample {
    #[rustfmt::skip]
    const PIPE: &[[f32; 2]] = &[
        [0.0, 27.0], [0.3, 28.4], [1.4, 29.0], [7.6, 29.0], [8.7, 28.5], [9.2, 27.4], [9.2, 0.5],
    ];
    let pipe = vec2(polyline(p.xy(), PIPE), p.z).length() - 0.75;
    let flange = |y: f32| cone(p - Vec3::X * 9.2, [y, y + 0.8], [1.3; 2], 0.1);
    let on_gauge = p - vec3(-0.8, 18.4, 0.0);
    let bezel = cylinder(on_gauge, 0.0, 2.4, [-7.8, -6.0]);
    let is_needle = segment(on_gauge.xy(), [-0.2, -0.2], [1.1, 1.1]) < 0.22;
    let is_mark = polar_repeat(on_gauge.xy(), 10).distance(vec2(1.5, 0.0)) < 0.18;
    let face: Material = match on_gauge.xy().length() {
        1.9.. => brass,
        _ if is_needle => |_| lit(RED),
        _ if is_mark => blued_steel,
        _ => |point| enamel(point, DIAL),
    };
    let on_wheel = (p - vec3(1.0, 10.6, -8.2)).xzy();
    let spoke = polar_repeat(on_wheel.xz(), 5).extend(on_wheel.y);
    let spokes = capsule(spoke, Vec3::Z * 0.5, Vec3::X * 2.0, [0.4, 0.2]);
    let wheel = torus(on_wheel, 0.0, 2.1, 0.35).min(spokes);
    let spindle = cylinder(mirrored(p - Vec3::X), 10.6, 0.5, [-8.2, -6.0]);
    Sample::new(pipe.min(spindle), steel)
        .union(flange(0.0).min(flange(11.0)).min(flange(23.0)), brass)
        .union(bezel, face)
        .union(wheel, |point| enamel(point, RED))
}

fn copper(point: SurfacePoint) -> Finish {
    let streaked = SurfacePoint {
        position: point.position * vec3(1.0, 0.25, 1.0),
        ..point
    };
    let patina = smoothstep(0.15, 0.7, streaked.mottle(0.7));
    Finish::metallic(COPPER.lerp(VERDIGRIS, 0.8 * patina)).glowing(COPPER * 0.05)
}
