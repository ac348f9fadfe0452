//! The comforts of the overseer's house.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3};

use super::lights::links;
use super::{CAMERA, ground};
use crate::kit::canvas::{Canvas, over};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::material::{Finish, Material, blued_steel, brass, cloth, enamel, walnut};
use crate::kit::model::{Part, Sample, place, upright};
use crate::kit::noise::Noise;
use crate::kit::raymarch::Scene;
use crate::kit::sdf2::{disc, ellipse, polar_repeat, polygon, polyline, rect, segment};
use crate::kit::sdf3::{
    capsule, cone, cuboid, cylinder, ellipsoid, extrude, lathe, mirrored, smooth_union, torus,
};
use crate::kit::vfx::{flame, glow};

const CANDLES: u32 = 6;
/// The distance of each wick from the chandelier's axis, and its height.
const WICK: Vec2 = vec2(8.6, 8.0);
const WAX: Color = rgb(0xf0e4c0);
const CANDLELIGHT: Color = rgb(0xffc060);
const OXBLOOD: Color = rgb(0x8c2828);
const SCARLET: Color = rgb(0xa82020);
const GOLD: Color = rgb(0xdcac40);

pub fn chandelier() -> Canvas {
    let foot = CAMERA.unproject(vec2(64.0, 52.0), 100.0);
    let hanging = place(foot, [15.0, -4.0, 0.0]);
    let body = Scene::new(vec![upright(hanging, 10.5, 15.0, candelabra)]).sprite(&CAMERA);
    let flames = Canvas::supersampled(CAMERA.size, 2, |p| {
        let mut color = Vec4::ZERO;
        for index in 0..CANDLES {
            let turn = index as f32 / CANDLES as f32 * std::f32::consts::TAU;
            let spot = Vec2::from_angle(turn) * WICK.x;
            let wick = CAMERA.project(hanging.transform_point3(vec3(spot.x, WICK.y, spot.y)));
            color = over(color, flame(p - wick, vec2(2.4, 8.0), 0.0, Noise(index)));
            color = over(
                color,
                glow(p - wick + Vec2::Y * 3.0, 9.0, 0.35, CANDLELIGHT),
            );
        }
        color
    });
    flames.over(&body)
}

fn candelabra(p: Vec3) -> Sample {
    #[rustfmt::skip]
    const ARM: &[[f32; 2]] = &[
        [0.8, 3.4], [2.6, 3.8], [4.2, 2.6], [5.8, 1.5], [7.5, 1.9], [8.6, 3.4], [8.6, 4.4],
    ];
    let q = lathe(p);
    let spoke = polar_repeat(p.xz(), CANDLES);
    let arms = vec2(polyline(spoke.with_y(p.y), ARM), spoke.y).length() - 0.33;
    let holder = vec3(spoke.x - WICK.x, p.y, spoke.y);
    let pans = cone(holder, [4.2, 4.9], [0.6, 1.4], 0.1);
    let candles = cone(holder, [4.6, WICK.y - 0.2], [0.48; 2], 0.1);
    let bulbs = disc(q, [0.0, 2.2], 1.7).min(ellipse(q, [0.0, 5.8], [1.0, 1.4]));
    let stem = smooth_union(bulbs, segment(q, [0.0, 0.0], [0.0, 8.4]) - 0.42, 0.5);
    let rose = ellipse(q, [0.0, 13.6], [2.6, 1.0]);
    let chain = links(p.x, p.z, p.y - 1.0).min(links(p.z, p.x, p.y));
    let drops = ellipsoid(holder - vec3(-2.4, 0.2, 0.0), vec3(0.4, 0.9, 0.4));
    Sample::new(arms.min(pans).min(stem).min(rose), brass)
        .union(chain.max(8.4 - p.y), blued_steel)
        .union(candles.min(drops), |_| {
            Finish::matte(WAX).glowing(WAX * 0.4)
        })
}

/// The flame and anvil of the works, on a standard.
pub fn banner() -> Canvas {
    let floor = ground(124.0);
    let pole = upright(floor, 8.0, 32.0, |p| {
        let staff = cone(p, [0.0, 29.0], [0.42; 2], 0.1);
        let foot = cone(p, [0.0, 1.8], [3.2, 0.8], 0.2);
        let spear = ellipsoid(p - Vec3::Y * 29.0, vec3(0.8, 1.5, 0.5));
        let end = vec3(6.6, 27.0, -0.8);
        let yard = capsule(mirrored(p), end.with_x(0.0), end, [0.35; 2]);
        let knobs = mirrored(p).distance(end) - 0.7;
        Sample::new(staff, walnut).union(foot.min(spear).min(yard).min(knobs), brass)
    });
    let flag = Part::new(floor, [[-6.5, 5.0, -2.6], [6.5, 28.0, 0.0]], swallowtail);
    Scene::new(vec![pole, flag]).sprite(&CAMERA)
}

fn swallowtail(p: Vec3) -> Sample {
    const OUTLINE: [[f32; 2]; 4] = [[-2.0, 27.3], [5.6, 27.3], [5.6, 5.5], [-2.0, 11.0]];
    #[rustfmt::skip]
    const ANVIL: &[[f32; 2]] = &[
        [-2.2, 13.4], [2.6, 13.4], [1.1, 14.8], [1.3, 15.8], [3.4, 16.6], [3.4, 17.8],
        [-4.0, 17.8], [-2.6, 16.5], [-0.9, 15.8], [-0.7, 14.8],
    ];
    #[rustfmt::skip]
    const FLAME: &[[f32; 2]] = &[
        [-1.0, 18.7], [1.2, 18.7], [2.3, 20.2], [2.1, 22.8], [1.2, 21.6], [0.0, 25.2],
        [-1.0, 21.4], [-2.0, 22.4], [-2.1, 20.0],
    ];
    let half = mirrored(p).xy();
    let outline = polygon(half, &OUTLINE);
    let ripples = 0.45 * wave(p.x + 0.12 * p.y, 4.4) * smoothstep(29.0, 14.0, p.y);
    let sheet = extrude(outline, p.z + 1.4 + ripples, [-0.15, 0.15], 0.05);
    let emblem = polygon(p.xy(), ANVIL).min(polygon(p.xy(), FLAME));
    let border = (outline + 0.65).abs() - 0.28;
    let dye: Material = if emblem.min(border) < 0.0 {
        |point| cloth(point, GOLD)
    } else {
        |point| cloth(point, SCARLET)
    };
    Sample::new(sheet * 0.8, dye)
}

/// A wing chair in buttoned leather.
pub fn armchair() -> Canvas {
    let floor = ground(121.0) * place(Vec3::ZERO, [24.0, 0.0, 0.0]);
    let chair = upright(floor, 7.5, 19.5, |p| {
        let q = mirrored(p);
        let arch = rect(p.xy(), [-2.0, 6.0], [2.0, 15.5]) - 3.0;
        let lattice = vec2(repeat(p.x + p.y, 3.2), repeat(p.x - p.y, 3.2));
        let tufts = 0.4 * smoothstep(1.0, 0.0, lattice.length()) * smoothstep(-0.6, -1.2, arch);
        let back = extrude(arch, p.z - 0.12 * p.y + tufts, [1.6, 4.0], 0.9);
        let wings = ellipsoid(q - vec3(4.7, 13.2, 2.6), vec3(0.9, 4.2, 2.6));
        let sides = cuboid(q, [4.0, 2.6, -4.2], [5.6, 8.6, 4.0], 0.5);
        let rolls = cylinder(q - Vec3::X * 5.2, 8.6, 1.4, [-4.6, 3.6]);
        let frame = cuboid(p, [-5.2, 2.4, -4.4], [5.2, 4.8, 4.4], 0.4);
        let cushion = cuboid(p, [-3.9, 4.8, -4.9], [3.9, 6.8, 2.8], 0.9);
        let padding = smooth_union(back, wings, 0.5).min(smooth_union(sides, rolls, 0.3));
        let legs = cone(p.abs() - vec3(4.4, 0.0, 3.5), [0.0, 2.6], [0.45, 0.85], 0.2);
        let studs = vec3(repeat(p.x, 1.1), p.y - 3.1, p.z + 4.4).length() - 0.28;
        let upholstery = padding.min(frame).min(cushion) * 0.85;
        Sample::new(upholstery, |point| enamel(point, OXBLOOD))
            .union(legs.max(-p.y), walnut)
            .union(studs.max(q.x - 4.9), brass)
            .union(
                torus((q - vec3(5.2, 8.6, -4.6)).xzy(), 0.0, 0.7, 0.18),
                brass,
            )
    });
    Scene::new(vec![chair]).sprite(&CAMERA)
}
