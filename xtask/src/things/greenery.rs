//! Things that grow.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::{CAMERA, ground};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{GOLDEN_ANGLE, repeat, sine, smoothstep};
use crate::kit::material::{Finish, SurfacePoint};
use crate::kit::model::{Part, Sample, place, upright};
use crate::kit::noise::Noise;
use crate::kit::raymarch::Scene;
use crate::kit::sdf2::{disc, polar_repeat, polygon};
use crate::kit::sdf3::{capsule, ellipsoid, lathe, smooth_union};

const GREENS: [Color; 4] = palette([0x28502c, 0x3c7434, 0x60983c, 0x98b850]);
const BARK: Color = rgb(0x7c5c40);
const CREAM_SLIP: Color = rgb(0xe8d0a0);
const DARK_SLIP: Color = rgb(0x48302c);
const CLAY: Color = rgb(0xb86840);
/// The golden angle, in degrees.
const FROND_TURN: f32 = 137.5;
/// Of leaves, in the crown of the tree.
const CLUMPS: i32 = 44;

/// A palm in a clay pot.
pub fn plant() -> Canvas {
    let floor = ground(124.5);
    let pot = upright(floor, 5.0, 8.0, clay_pot);
    let fronds = (0..15).map(|index| {
        let age = index as f32 / 14.0;
        let placement = floor * place(Vec3::Y * 6.0, [index as f32 * FROND_TURN, 0.0, 0.0]);
        let bend = 15.0 - 10.8 * age.sqrt();
        let length = 15.5 - 5.0 * age;
        let bounds = [[-2.5, -1.0, -1.5], [2.5, 16.0, 11.0]];
        Part::new(placement, bounds, move |p| frond(p, bend, length))
    });
    Scene::new(fronds.chain([pot]).collect()).sprite(&CAMERA)
}

fn clay_pot(p: Vec3) -> Sample {
    let q = lathe(p);
    let wall = [
        [-1.0, 0.0],
        [2.4, 0.0],
        [2.1, 0.7],
        [3.3, 2.6],
        [3.6, 4.4],
        [3.0, 6.0],
        [-1.0, 6.0],
    ];
    let lip = disc(q, [3.3, 6.4], 0.55);
    let clay = (polygon(q, &wall) - 0.1).min(lip);
    let soil = disc(q, [0.0, 2.9], 3.4).max(5.5 - q.y);
    Sample::new(clay, terracotta).union(soil, bark)
}

/// It rises from the origin and curls over towards +z, along a circle of radius `bend`.
fn frond(p: Vec3, bend: f32, length: f32) -> Sample {
    let from_centre = vec2(bend - p.z, p.y);
    let along = from_centre.to_angle() * bend;
    let leaflets = repeat(along - p.x.abs() * 0.9, 1.1).abs();
    let widening = smoothstep(0.15, 0.5, along / length);
    let narrowing = smoothstep(1.15, 0.55, along / length);
    let width = 0.15 + 1.9 * widening * narrowing * (1.0 - leaflets);
    let sheet = (from_centre.length() - bend + 0.35 * p.x.abs()).abs() - 0.16;
    let sides = (p.x.abs() - width) * 0.5;
    let distance = sheet.max(sides).max(along - length).max(-p.y);
    Sample::new(distance, palm_leaf)
}

fn palm_leaf(point: SurfacePoint) -> Finish {
    let p = point.position;
    let midrib = smoothstep(0.4, 0.0, p.x.abs());
    let color = gradient(&GREENS, 0.3 + 0.035 * p.yz().length() + 0.25 * midrib);
    Finish::satin(color, 0.1).glowing(color * 0.12)
}

pub fn tree() -> Canvas {
    let floor = ground(124.5);
    let mut parts: Vec<_> = (0..CLUMPS).map(|index| clump(floor, index)).collect();
    parts.push(upright(floor, 9.0, 25.0, trunk));
    Scene::new(parts).sprite(&CAMERA)
}

fn trunk(p: Vec3) -> Sample {
    const BOUGHS: [Vec3; 4] = [
        vec3(-7.0, 18.0, -1.0),
        vec3(7.0, 18.5, 0.0),
        vec3(-1.5, 23.0, 1.0),
        vec3(2.5, 19.0, -4.0),
    ];
    let bent = p + Vec3::X * 0.6 * sine(p.y * 0.45);
    let fork = vec3(0.0, 10.0, 0.0);
    let spoke = polar_repeat(bent.xz(), 5);
    let folded = vec3(spoke.x, p.y, spoke.y);
    let roots = capsule(
        folded,
        vec3(0.8, 1.8, 0.0),
        vec3(4.2, 0.0, 0.0),
        [0.9, 0.35],
    );
    let bole = capsule(bent, Vec3::ZERO, fork, [1.9, 1.4]);
    let mut wood = smooth_union(bole, roots, 1.0);
    for tip in BOUGHS {
        let bough = capsule(bent, fork, tip, [1.0, 0.45]);
        wood = smooth_union(wood, bough, 0.5);
    }
    Sample::new((wood + 0.16 * furrows(p)).max(-p.y) * 0.8, bark)
}

/// The clumps spiral down over a dome, as seeds do on a sunflower.
fn clump(floor: Affine3A, index: i32) -> Part {
    let seed = Noise(640).fork(index);
    let rise = 1.0 - 1.3 * (index as f32 + 0.5) / CLUMPS as f32;
    let heading = Vec2::from_angle(index as f32 * GOLDEN_ANGLE);
    let dome_radius = 9.3 + 1.4 * seed.random(0);
    let out = heading * (1.0 - rise * rise).sqrt() * dome_radius;
    let height = 19.3 + 8.2 * rise + 0.7 * seed.random(1);
    let placement = floor * place(vec3(out.x, height, out.y * 0.6), [0.0; 3]);
    let radii = vec3(3.5, 2.5, 3.2) * (1.0 + 0.18 * seed.random(2));
    Part::new(placement, [[-5.2; 3], [5.2; 3]], move |p| {
        let leaves = 0.55 * seed.value_3d(p * 0.8) + 0.42 * seed.value_3d(p * 2.0);
        Sample::new((ellipsoid(p, radii) + leaves) * 0.6, foliage)
    })
}

/// Leaves let light through, which the glow stands in for.
fn foliage(point: SurfacePoint) -> Finish {
    let tone = 0.45 + 0.13 * point.position.y + 0.3 * point.mottle(2.0);
    let color = gradient(&GREENS, tone);
    Finish::matte(color).glowing(color * 0.2)
}

fn furrows(p: Vec3) -> f32 {
    Noise(641).value_3d(p * vec3(2.4, 0.4, 2.4))
}

fn bark(point: SurfacePoint) -> Finish {
    let color = BARK * (1.0 - 0.45 * furrows(point.position) + 0.2 * point.mottle(2.0));
    Finish::matte(color).glowing(color * 0.1)
}

fn terracotta(point: SurfacePoint) -> Finish {
    let p = point.position;
    let zigzag = p.y - 3.3 - repeat(p.xz().to_angle() * 3.0, 1.57).abs();
    let slip = if zigzag.abs() < 0.2 {
        CREAM_SLIP
    } else if (2.7..4.7).contains(&p.y) {
        DARK_SLIP
    } else {
        CLAY
    };
    Finish::satin(slip * (1.0 + 0.25 * point.mottle(1.2)), 0.08)
}
