//! Things that burn or glow.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::stonework::boulder;
use super::{CAMERA, ground};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::material::{Finish, SurfacePoint, blued_steel, brass, embers, gunmetal, lit};
use crate::kit::model::{Part, Sample, place, upright};
use crate::kit::noise::Noise;
use crate::kit::raymarch::{PointLight, Scene};
use crate::kit::sdf2::{disc, ellipse, polar_repeat, polygon, polyline, rect};
use crate::kit::sdf3::{extrude, lathe};
use crate::kit::vfx::{flame, glow};

const LANTERN_HALO: Color = rgb(0xffc060);
const CRYSTAL_HALO: Color = rgb(0x3890ff);
const SAPPHIRE: Color = rgb(0x3094b0);
const FIRELIGHT: Color = vec3(3.0, 1.1, 0.2);
const TAN_30_DEGREES: f32 = 0.577;
const CRYSTAL_LIGHT: Color = vec3(0.05, 0.3, 0.9);

pub fn brazier() -> Canvas {
    let stand = upright(ground(123.5), 8.0, 15.0, tripod);
    burning(stand, vec2(64.0, 73.0), vec2(20.0, 42.0))
}

fn tripod(p: Vec3) -> Sample {
    let q = lathe(p);
    let bowl = (disc(q, [0.0, 14.2], 6.0).abs() - 0.3).max(q.y - 12.4);
    let spoke = polar_repeat(p.zx(), 3);
    let leg_curve = [
        [4.3, 10.0],
        [2.6, 7.0],
        [2.7, 4.5],
        [4.9, 1.4],
        [5.6, 0.4],
        [6.4, 0.9],
    ];
    let leg = polyline(spoke.with_y(p.y), &leg_curve);
    let legs = vec2(leg, spoke.y).length() - 0.55;
    let stud = polar_repeat(p.xz(), 12);
    let prong = polyline(stud.with_y(p.y), &[[5.6, 11.0], [6.3, 13.8]]);
    let prongs = vec2(prong, stud.y).length() - 0.3;
    let coals = ellipse(q, [0.0, 12.2], [5.2, 1.3]) + 0.35 * Noise(620).value_3d(p * 1.2);
    let rim = disc(q, [5.8, 12.2], 0.5);
    let tie = disc(q, [2.7, 5.6], 0.45);
    Sample::new(bowl.min(legs).min(prongs), gunmetal)
        .union(rim.min(tie), brass)
        .union(coals, embers)
}

pub fn torch() -> Canvas {
    let stand = upright(ground(124.5), 5.0, 25.0, cresset);
    burning(stand, vec2(64.0, 38.0), vec2(10.5, 24.0))
}

/// An iron basket of coals on a twisted pole.
fn cresset(p: Vec3) -> Sample {
    let q = lathe(p);
    let foot_profile = [
        [-1.0, 0.0],
        [3.6, 0.0],
        [3.4, 0.8],
        [1.3, 1.7],
        [0.6, 4.0],
        [-1.0, 4.0],
    ];
    let foot = polygon(q, &foot_profile);
    let twist = Vec2::from_angle(p.y * 0.9).rotate(p.xz());
    let pole = extrude(rect(twist, [-0.52; 2], [0.52; 2]), p.y, [1.0, 19.5], 0.1);
    let bar = polar_repeat(p.xz(), 7);
    let bar_curve = [[0.5, 18.6], [2.0, 20.2], [2.2, 22.0], [2.8, 23.3]];
    let cage = vec2(polyline(bar.with_y(p.y), &bar_curve), bar.y);
    let knop = |y| ellipse(q, [0.0, y], [1.25, 0.75]);
    let knops = knop(4.2).min(knop(11.5)).min(knop(18.4));
    let rim = disc(q, [2.2, 21.6], 0.35);
    let coals = ellipse(q, [0.0, 21.4], [1.8, 2.0]);
    Sample::new(foot.min(pole).min(cage.length() - 0.3), gunmetal)
        .union(knops.min(rim), brass)
        .union(coals, embers)
}

/// Four frames of a fire of `size` that rises from the pixel `hearth`.
fn burning(stand: Part, hearth: Vec2, size: Vec2) -> Canvas {
    let light = PointLight {
        position: CAMERA.unproject(hearth, 91.0),
        color: FIRELIGHT,
        reach: 4.5,
    };
    let scene = Scene {
        parts: vec![stand],
        light: Some(light),
    };
    let stand = scene.sprite(&CAMERA);
    const FRAMES: usize = 4;
    Canvas::animation(FRAMES, |frame| {
        let phase = frame as f32 / FRAMES as f32;
        let fire = Canvas::supersampled(CAMERA.size, 2, |p| {
            flame(p - hearth, size, phase, Noise(621))
        });
        fire.over(&stand)
    })
}

/// A six-sided lantern on a chain.
pub fn lamp() -> Canvas {
    let hanging = place(CAMERA.unproject(vec2(64.0, 46.0), 100.0), [30.0, 0.0, 0.0]);
    let part = upright(hanging, 5.0, 14.0, lantern);
    let light = halo(vec2(64.0, 32.0), 25.0, LANTERN_HALO);
    Scene::new(vec![part]).sprite(&CAMERA).over(&light)
}

fn lantern(p: Vec3) -> Sample {
    let q = lathe(p);
    let side = polar_repeat(p.xz(), 6);
    let profile = side.with_y(p.y);
    let glass = polygon(profile, &[[-1.0, 1.5], [1.9, 1.5], [2.7, 6.0], [-1.0, 6.0]]);
    let bars = (glass - 0.15).max(side.x * TAN_30_DEGREES - side.y.abs() - 0.3);
    let roof_profile = [
        [-1.0, 5.9],
        [3.5, 5.9],
        [3.4, 6.4],
        [1.4, 7.4],
        [0.5, 8.4],
        [-1.0, 8.4],
    ];
    let roof = polygon(profile, &roof_profile);
    let base_profile = [[-1.0, 1.7], [2.3, 1.7], [2.2, 1.1], [0.6, 0.5], [0.0, -0.6]];
    let base = polygon(profile, &base_profile);

    let chain = links(p.x, p.z, p.y - 1.0)
        .min(links(p.z, p.x, p.y))
        .max(8.0 - p.y);
    let ceiling_rose = ellipse(q, [0.0, 12.2], [2.4, 1.0]);
    Sample::new(glass, lit_glass)
        .union(bars.min(chain), blued_steel)
        .union(roof.min(base).min(ceiling_rose), brass)
}

/// Every other link of an upright chain, flat in the plane of `across` and `y`.
pub fn links(across: f32, through: f32, y: f32) -> f32 {
    let oval = rect(vec2(across, repeat(y, 2.0)), [0.0, -0.2], [0.0, 0.2]) - 0.45;
    vec2(oval, through).length() - 0.2
}

fn lit_glass(point: SurfacePoint) -> Finish {
    const GLOWS: [Color; 4] = palette([0xffffff, 0xfff0a8, 0xffc050, 0xe88428]);
    let from_flame = (point.position.y - 3.8).abs() / 2.6;
    lit(gradient(&GLOWS, from_flame + 0.1 * point.mottle(1.0)))
}

struct Shard {
    /// Its x and z.
    root: [f32; 2],
    /// To the right, in degrees.
    lean: f32,
    length: f32,
    radius: f32,
}

#[rustfmt::skip]
const SHARDS: [Shard; 8] = [
    Shard { root: [0.0, 0.5], lean: 4.0, length: 18.0, radius: 2.1 },
    Shard { root: [-1.8, 0.5], lean: -20.0, length: 13.5, radius: 1.6 },
    Shard { root: [2.0, 0.8], lean: 25.0, length: 12.5, radius: 1.7 },
    Shard { root: [-2.6, -1.2], lean: -46.0, length: 8.5, radius: 1.2 },
    Shard { root: [2.8, -1.2], lean: 52.0, length: 7.5, radius: 1.1 },
    Shard { root: [0.9, -2.6], lean: 14.0, length: 8.0, radius: 1.3 },
    Shard { root: [-1.2, -3.0], lean: -20.0, length: 5.5, radius: 1.0 },
    Shard { root: [3.0, -3.2], lean: 35.0, length: 4.0, radius: 0.7 },
];

impl Shard {
    fn part(self, floor: Affine3A) -> Part {
        let Self {
            root: [x, z],
            lean,
            length,
            radius,
        } = self;
        let placement = floor * place(vec3(x, 0.5, z), [0.0, 0.0, lean]);
        let twist = Vec2::from_angle(0.45 + x * 0.1);
        upright(placement, radius + 1.0, length + 1.0, move |p| {
            let across = polar_repeat(twist.rotate(p.xz()), 6).x;
            let prism = across - radius * (0.75 + 0.3 * p.y / length);
            let tip = vec2(across, p.y - length).dot(vec2(0.83, 0.55));
            Sample::new(prism.max(tip).max(-p.y), sapphire)
        })
    }
}

pub fn crystal() -> Canvas {
    let floor = ground(122.5);
    let shards = SHARDS.map(|shard| shard.part(floor));
    let bed = upright(floor, 8.0, 4.0, |p| boulder(p, vec3(6.3, 2.0, 4.8)));
    let light = PointLight {
        position: floor.transform_point3(vec3(0.0, 5.0, -5.0)),
        color: CRYSTAL_LIGHT,
        reach: 5.0,
    };
    let cluster = Scene {
        parts: shards.into_iter().chain([bed]).collect(),
        light: Some(light),
    };
    let aura = halo(vec2(64.0, 91.0), 38.0, CRYSTAL_HALO);
    cluster.sprite(&CAMERA).over(&aura)
}

fn sapphire(point: SurfacePoint) -> Finish {
    const DEPTHS: [Color; 4] = palette([0x10248c, 0x1858c8, 0x38a4e8, 0xc0f4ff]);
    let flaws = Noise(622).fbm_3d(point.position * vec3(0.9, 0.4, 0.9));
    let edges = smoothstep(0.5, 5.0, point.convexity);
    let tone = 0.02 + 0.022 * point.position.y + 0.35 * flaws + 0.55 * edges;
    let glow = gradient(&DEPTHS, tone);
    Finish::satin(SAPPHIRE, 0.5).glowing(glow * 0.65)
}

fn halo(centre: Vec2, radius: f32, color: Color) -> Canvas {
    Canvas::supersampled(CAMERA.size, 1, |p| glow(p - centre, radius, 0.45, color))
}
