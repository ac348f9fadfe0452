//! What stands in a village street.

use glam::{Vec3Swizzles, vec2, vec3};

use super::finishes::{
    CRIMSON, DARK_OAK, FLAME, GRANITE, LINEN, SOOT, STRAW, boards, coursed, dyed, painted, stone,
    wood,
};
use super::shapes::{
    around, at, ball, bent, blob, block, corners, haloed, prop, rod, turned, wheel,
};
use crate::kit::canvas::Canvas;
use crate::kit::color::rgb;
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::material::{Finish, Material, SurfacePoint, blued_steel, gunmetal, lit};
use crate::kit::model::Sample;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{polygon, rect, rotated};
use crate::kit::sdf3::{cone, extrude, lathe, mirrored, torus};

/// Loaded with hay.
pub fn cart() -> Canvas {
    prop(16.0, 6.4, |p| {
        let m = p.with_z(p.z.abs());
        let body = block(p, [-13.0, 6.0, -4.6], [5.0, 12.0, 4.6]);
        let stakes = block(
            m.with_x(repeat(p.x + 4.0, 5.6)),
            [-0.5, 5.6, 4.2],
            [0.5, 13.8, 5.1],
        )
        .max((p.x + 4.0).abs() - 9.0);
        let shafts = rod(m, [3.0, 6.6, 3.6], [14.6, 0.8, 3.0], 0.55);
        let stalks = 0.4 * Noise(1230).value_3d(p * vec3(2.2, 0.6, 2.2))
            + 0.5 * Noise(1231).value_3d(p * 0.5);
        let hay = (blob(p, [-4.0, 13.0, 0.0], [9.8, 6.4, 5.2]) + stalks).max(11.4 - p.y);
        Sample::new(body, boards)
            .union(
                stakes
                    .min(shafts)
                    .min(wheel(at(m, [-4.0, 5.6, 6.0]), 5.6, 10)),
                wood::<DARK_OAK>,
            )
            .union(hay * 0.6, dyed::<STRAW>)
    })
}

pub fn well() -> Canvas {
    prop(-10.0, 8.5, |p| {
        let m = mirrored(p);
        let wall = rect(lathe(p), [6.2, 0.0], [8.0, 6.8])
            .min(rect(lathe(p), [6.2, 7.0], [8.2, 7.8]) - 0.3);
        let posts = block(m, [6.5, 7.0, -0.7], [7.9, 22.0, 0.7]);
        let crank = bent(
            p,
            &[[-7.0, 16.4], [9.8, 16.4], [9.8, 13.8], [11.8, 13.8]],
            0.4,
        );
        let rope = (rod(p, [-1.6, 16.4, 0.0], [1.6, 16.4, 0.0], 1.3) + 0.1 * wave(p.x, 0.8))
            .min(rod(p, [0.0, 16.0, -1.0], [0.0, 12.0, -1.0], 0.25));
        let bucket = cone(at(p, [0.0, 0.0, -1.0]), [9.6, 12.6], [1.4, 1.9], 0.1);
        let pitch = (p.y - 26.5 + p.z.abs()) * 0.7;
        let roof = (pitch.abs() - 0.5 + 0.25 * repeat(p.y, 1.5) + 0.06 * wave(p.x, 1.7))
            .max(m.x - 10.0)
            .max(20.2 - p.y);
        Sample::new(wall, rubble)
            .union(cone(p, [0.0, 6.0], [6.4; 2], 0.1), painted::<0x183850>)
            .union(posts.min(bucket), boards)
            .union(crank, gunmetal)
            .union(rope * 0.8, dyed::<STRAW>)
            .union(roof * 0.8, stone::<0xa04830>)
    })
}

fn rubble(point: SurfacePoint) -> Finish {
    let (seed, joint, rise) = coursed(point, 12.0, 2.2);
    let is_mortar = (joint < 0.05 || rise < 0.16) && point.position.y < 6.9;
    let tone = if is_mortar {
        0.3
    } else {
        1.0 + 0.3 * seed.random(0)
    };
    let finish = stone::<GRANITE>(point);
    Finish {
        color: finish.color * tone,
        ..finish
    }
}

/// Fruit and cabbages under a striped awning.
pub fn stall() -> Canvas {
    prop(-8.0, 7.0, |p| {
        let counter = block(p, [-12.0, 0.0, -4.6], [12.0, 8.0, 4.0]);
        let poles = rod(corners(p), [12.2, 0.4, 4.6], [12.2, 21.0, 4.6], 0.55).min(block(
            p,
            [-12.8, 7.8, -5.4],
            [12.8, 8.8, 4.0],
        ));
        let scallop = 19.0 + 0.35 * repeat(p.x, 3.0) * repeat(p.x, 3.0);
        let slope = (p.y - 24.6 - 0.5 * p.z) * 0.89;
        let awning = block(p, [-13.5, scallop, -6.4], [13.5, 27.0, 5.0]).max(slope);
        let stripe: Material = if repeat(p.x, 6.0).abs() < 1.5 {
            dyed::<CRIMSON>
        } else {
            dyed::<LINEN>
        };
        let bin = (p.x / 7.8).round().clamp(-1.0, 1.0);
        let q = at(p, [bin * 7.8, 9.7, -3.0]);
        let heap = ball(mirrored(q), [2.1, 0.0, 0.0], 1.15)
            .min(ball(q, [0.0; 3], 1.15))
            .min(ball(mirrored(q), [1.1, 1.6, 1.0], 1.15))
            .min(ball(q, [0.0, 3.0, 1.8], 1.15));
        let wares: [Material; 3] = [
            painted::<0xd03828>,
            painted::<0x70a840>,
            painted::<0xf0a028>,
        ];
        Sample::new(counter, boards)
            .union(poles, wood::<DARK_OAK>)
            .union(awning * 0.7, stripe)
            .union(heap, wares[(bin + 1.0) as usize])
    })
}

pub fn signpost() -> Canvas {
    const ARROW: &[[f32; 2]] = &[
        [-3.0, -1.9],
        [8.0, -1.9],
        [10.6, 0.0],
        [8.0, 1.9],
        [-3.0, 1.9],
    ];
    prop(0.0, 3.0, |p| {
        let post =
            block(p, [-0.9, 0.0, -0.9], [0.9, 27.0, 0.9]).min(ball(p, [0.0, 27.4, 0.0], 1.2));
        let stones = ball(around(p, 5), [1.8, 0.8, 0.0], 1.4).max(-p.y);
        let mut sample = Sample::new(post, wood::<DARK_OAK>).union(stones, stone::<GRANITE>);
        for (side, height, tilt) in [(1.0, 23.2, 0.07), (-1.0, 18.4, -0.05)] {
            let q = rotated(vec2(p.x * side, p.y - height), [0.0; 2], tilt);
            let letters = 0.5 + 0.35 * wave(q.x + height, 2.9);
            let is_cut = (-1.6..7.4).contains(&q.x) && q.y.abs() < letters && wave(q.x, 1.1) > -0.2;
            let face: Material = if is_cut {
                dyed::<SOOT>
            } else {
                wood::<0xc09860>
            };
            sample = sample.union(extrude(polygon(q, ARROW), p.z, [-1.7, -0.9], 0.15), face);
        }
        sample
    })
}

pub fn lantern() -> Canvas {
    let sprite = prop(20.0, 3.0, |p| {
        let post = turned(
            p,
            &[
                [2.3, 0.3],
                [1.0, 1.4],
                [0.7, 4.4],
                [0.2, 5.2],
                [0.1, 18.0],
                [1.6, 19.6],
            ],
            0.45,
        )
        .min(torus(p, 15.5, 0.6, 0.45));
        let square = p.x.abs().max(p.z.abs());
        let panes = (square - 1.6 - 0.14 * (p.y - 19.8)).max((p.y - 22.4).abs() - 2.6);
        let bars = rod(corners(p), [1.6, 19.8, 1.6], [2.4, 25.0, 2.4], 0.28);
        let cap = ((square + p.y - 28.0) * 0.7)
            .max(24.9 - p.y)
            .min(ball(p, [0.0, 28.2, 0.0], 0.6));
        Sample::new(post.min(bars).min(cap), blued_steel).union(panes, |point| {
            let heat = smoothstep(3.2, 0.5, point.position.xy().distance(vec2(0.0, 22.0)));
            lit(rgb(0xf09028).lerp(rgb(0xfff4b8), heat))
        })
    });
    haloed(&sprite, [64.0, 35.0], 28.0, FLAME)
}
