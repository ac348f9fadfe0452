//! Things that grow.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::{CAMERA, ground};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{ramp, repeat, sine};
use crate::kit::flat::{around, disc, polygon};
use crate::kit::march::Scene;
use crate::kit::material::{Finish, Spot};
use crate::kit::model::{Part, Sample, place, upright};
use crate::kit::noise::Noise;
use crate::kit::solid::{blend, ellipsoid, lathe, limb};

const GREENS: [Color; 4] = palette([0x28502c, 0x3c7434, 0x60983c, 0x98b850]);

/// A palm in a clay pot.
pub fn plant() -> Canvas {
    let floor = ground(124.5);
    let pot = upright(floor, 5.0, 8.0, |p| {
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
        Sample::new(
            (polygon(q, &wall) - 0.1).min(disc(q, [3.3, 6.4], 0.55)),
            terracotta,
        )
        .with(disc(q, [0.0, 2.9], 3.4).max(5.5 - q.y), bark)
    });
    let fronds = (0..15).map(|index| {
        let age = index as f32 / 14.0;
        let placement = floor * place(Vec3::Y * 6.0, [index as f32 * 137.5, 0.0, 0.0]);
        let (bend, length) = (15.0 - 10.8 * age.sqrt(), 15.5 - 5.0 * age);
        Part::new(
            placement,
            [[-2.5, -1.0, -1.5], [2.5, 16.0, 11.0]],
            move |p| frond(p, bend, length),
        )
    });
    Scene::new(fronds.chain([pot]).collect()).sprite(&CAMERA)
}

/// It rises from the origin and curls over towards +z, along a circle of radius `bend`.
fn frond(p: Vec3, bend: f32, length: f32) -> Sample {
    let from_centre = vec2(bend - p.z, p.y);
    let along = from_centre.to_angle() * bend;
    let leaflets = repeat(along - p.x.abs() * 0.9, 1.1).abs();
    let width = 0.15
        + 1.9
            * ramp(0.15, 0.5, along / length)
            * ramp(1.15, 0.55, along / length)
            * (1.0 - leaflets);
    let sheet = (from_centre.length() - bend + 0.35 * p.x.abs()).abs() - 0.16;
    Sample::new(
        sheet
            .max((p.x.abs() - width) * 0.5)
            .max(along - length)
            .max(-p.y),
        |spot| {
            let p = spot.position;
            let color = gradient(
                &GREENS,
                0.3 + 0.035 * p.yz().length() + 0.25 * ramp(0.4, 0.0, p.x.abs()),
            );
            Finish::satin(color, 0.1).glowing(color * 0.12)
        },
    )
}

pub fn tree() -> Canvas {
    const BOUGHS: [Vec3; 4] = [
        vec3(-7.0, 18.0, -1.0),
        vec3(7.0, 18.5, 0.0),
        vec3(-1.5, 23.0, 1.0),
        vec3(2.5, 19.0, -4.0),
    ];
    const CLUMPS: i32 = 44;
    let floor = ground(124.5);
    let trunk = upright(floor, 9.0, 25.0, |p| {
        let bent = p + Vec3::X * 0.6 * sine(p.y * 0.45);
        let fork = vec3(0.0, 10.0, 0.0);
        let spoke = around(bent.xz(), 5);
        let roots = limb(
            vec3(spoke.x, p.y, spoke.y),
            vec3(0.8, 1.8, 0.0),
            vec3(4.2, 0.0, 0.0),
            [0.9, 0.35],
        );
        let bole = blend(limb(bent, Vec3::ZERO, fork, [1.9, 1.4]), roots, 1.0);
        let wood = BOUGHS.iter().fold(bole, |wood, &tip| {
            blend(wood, limb(bent, fork, tip, [1.0, 0.45]), 0.5)
        });
        Sample::new((wood + 0.16 * furrows(p)).max(-p.y) * 0.8, bark)
    });
    // The clumps spiral down over a dome, as seeds do on a sunflower.
    let clumps = (0..CLUMPS).map(|index| {
        let seed = Noise(640).fork(index);
        let rise = 1.0 - 1.3 * (index as f32 + 0.5) / CLUMPS as f32;
        let out = Vec2::from_angle(index as f32 * 2.4)
            * (1.0 - rise * rise).sqrt()
            * (9.3 + 1.4 * seed.pick(0));
        let centre = vec3(out.x, 19.3 + 8.2 * rise + 0.7 * seed.pick(1), out.y * 0.6);
        let radii = vec3(3.5, 2.5, 3.2) * (1.0 + 0.18 * seed.pick(2));
        Part::new(
            floor * place(centre, [0.0; 3]),
            [[-5.2; 3], [5.2; 3]],
            move |p| {
                let leaves = 0.55 * seed.solid(p * 0.8) + 0.42 * seed.solid(p * 2.0);
                Sample::new((ellipsoid(p, radii) + leaves) * 0.6, foliage)
            },
        )
    });
    Scene::new(clumps.chain([trunk]).collect()).sprite(&CAMERA)
}

/// Leaves let light through, which the glow stands in for.
fn foliage(spot: Spot) -> Finish {
    let color = gradient(
        &GREENS,
        0.45 + 0.13 * spot.position.y + 0.3 * spot.mottle(2.0),
    );
    Finish::matte(color).glowing(color * 0.2)
}

fn furrows(p: Vec3) -> f32 {
    Noise(641).solid(p * vec3(2.4, 0.4, 2.4))
}

fn bark(spot: Spot) -> Finish {
    let color = rgb(0x7c5c40) * (1.0 - 0.45 * furrows(spot.position) + 0.2 * spot.mottle(2.0));
    Finish::matte(color).glowing(color * 0.1)
}

fn terracotta(spot: Spot) -> Finish {
    let p = spot.position;
    let zigzag = p.y - 3.3 - repeat(p.xz().to_angle() * 3.0, 1.57).abs();
    let slip = if zigzag.abs() < 0.2 {
        rgb(0xe8d0a0)
    } else if (2.7..4.7).contains(&p.y) {
        rgb(0x48302c)
    } else {
        rgb(0xb86840)
    };
    Finish::satin(slip * (1.0 + 0.25 * spot.mottle(1.2)), 0.08)
}
