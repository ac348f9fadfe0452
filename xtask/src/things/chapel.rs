//! The furniture of a church.

use glam::{Vec3, Vec3Swizzles, vec2, vec3};

use super::finishes::{
    CRIMSON, DARK_OAK, FLAME, GRANITE, LIMESTONE, LINEN, OAK, STRAW, dyed, shining, stone, wood,
};
use super::shapes::{
    around, at, ball, bent, blob, block, candle, corners, haloed, prop, rod, taper, turned,
};
use crate::kit::canvas::Canvas;
use crate::kit::curve::{repeat, wave};
use crate::kit::material::{Material, brass};
use crate::kit::model::Sample;
use crate::kit::sdf2::{polygon, rect, rotated};
use crate::kit::sdf3::{cone, cuboid, extrude, mirrored, smooth_union};

/// Under a white cloth, with a golden sun between two candles.
pub fn altar() -> Canvas {
    prop(0.0, 6.0, |p| {
        let slabs = block(p, [-13.0, 0.0, -5.5], [13.0, 1.6, 5.5]).min(block(
            p,
            [-12.5, 10.0, -5.0],
            [12.5, 11.8, 5.0],
        ));
        let body = block(p, [-10.0, 0.0, -3.4], [10.0, 10.0, 3.4]).min(rod(
            corners(p),
            [10.8, 1.0, 3.6],
            [10.8, 10.0, 3.6],
            1.0,
        ));
        let cloth = block(
            p,
            [-11.0, 9.0 + 0.25 * wave(p.x, 2.0), -5.2],
            [11.0, 12.0, 5.2],
        );
        let frontal = block(p, [-4.2, 2.6, -5.4], [4.2, 12.1, 5.0]);
        let is_braid = p.x.abs() > 3.4 || p.y < 3.4 || p.x.abs() + (p.y - 7.4).abs() < 2.2;
        let frontal_dye: Material = if is_braid {
            dyed::<STRAW>
        } else {
            dyed::<CRIMSON>
        };
        let rays = taper(
            around(at(p, [0.0, 20.5, 0.0]).xzy(), 12),
            [1.5, 0.0, 0.0],
            [4.8, 0.0, 0.0],
            [0.8, 0.12],
        );
        let stem = turned(p, &[[2.0, 12.2], [0.3, 13.4], [0.1, 18.0]], 0.35);
        let stick = at(mirrored(p), [8.2, 12.0, 0.0]);
        let holders = turned(
            stick,
            &[[1.3, 0.1], [0.1, 0.9], [0.1, 2.8], [1.0, 3.4]],
            0.3,
        );
        let set = Sample::new(slabs.min(body), stone::<LIMESTONE>)
            .union(cloth * 0.85, dyed::<LINEN>)
            .union(frontal, frontal_dye)
            .union(rays.min(stem).min(holders), brass)
            .union(ball(p, [0.0, 20.5, 0.0], 1.7), shining::<CRIMSON>);
        candle(set, stick - Vec3::Y * 3.2, 4.0)
    })
}

pub fn candles() -> Canvas {
    let sprite = prop(0.0, 4.0, |p| {
        let m = mirrored(p);
        let stem = turned(p, &[[3.4, 0.3], [1.0, 1.5], [0.1, 4.0], [0.1, 22.0]], 0.45);
        let knops = blob(p, [0.0, 4.5, 0.0], [1.2, 0.8, 1.2]).min(ball(p, [0.0, 10.0, 0.0], 1.1));
        let outer = bent(
            m,
            &[
                [0.0, 14.0],
                [3.0, 13.6],
                [5.8, 14.8],
                [7.0, 17.0],
                [7.0, 19.0],
            ],
            0.4,
        );
        let inner = bent(
            m,
            &[[0.0, 17.0], [2.2, 17.2], [3.5, 18.6], [3.5, 20.5]],
            0.4,
        );
        let mut sample = Sample::new(stem.min(knops).min(outer).min(inner), brass);
        for socket in [[0.0, 22.0, 0.0], [3.5, 20.5, 0.0], [7.0, 19.0, 0.0]] {
            let q = at(m, socket);
            sample = candle(
                sample.union(cone(q, [-0.4, 0.3], [0.6, 1.3], 0.1), brass),
                q,
                3.4,
            );
        }
        sample
    });
    haloed(&sprite, [64.0, 27.0], 27.0, FLAME)
}

pub fn pew() -> Canvas {
    const END: &[[f32; 2]] = &[
        [-3.4, 0.0],
        [3.6, 0.0],
        [3.6, 13.0],
        [2.2, 15.0],
        [0.8, 13.0],
        [0.0, 10.0],
        [-3.4, 9.0],
    ];
    prop(-18.0, 7.0, |p| {
        let ends = extrude(polygon(p.zy(), END), p.x.abs(), [12.8, 14.2], 0.3).min(ball(
            mirrored(p),
            [13.5, 15.4, 2.2],
            1.0,
        ));
        let seat = block(p, [-13.0, 5.0, -3.2], [13.0, 6.0, 3.0]);
        let piercing = rect(vec2(repeat(p.x, 3.2), p.y), [0.0, 8.6], [0.0, 10.6]) - 0.8;
        let back = block(p, [-13.0, 6.0, 2.0], [13.0, 12.6, 2.9]).max(-piercing);
        let rails = rod(p, [-13.0, 12.8, 2.4], [13.0, 12.8, 2.4], 0.7).min(block(
            p,
            [-13.0, 1.4, 0.0],
            [13.0, 2.6, 1.0],
        ));
        Sample::new(ends.min(rails), wood::<DARK_OAK>)
            .union(seat.min(back), wood::<OAK>)
            .union(
                cuboid(p, [-12.4, 5.8, -3.0], [12.4, 6.9, 1.8], 0.5),
                dyed::<CRIMSON>,
            )
    })
}

/// A knight's effigy on an arcaded chest.
pub fn tomb() -> Canvas {
    prop(-16.0, 8.0, |p| {
        let arcade = rect(vec2(repeat(p.x, 4.6), p.y), [0.0, 0.0], [0.0, 5.4]) - 1.5;
        let chest =
            block(p, [-12.0, 0.0, -4.6], [12.0, 9.0, 4.6]).max(-arcade.max(3.7 - p.z.abs()));
        let slabs = block(p, [-13.4, 0.0, -5.6], [13.4, 1.8, 5.6]).min(block(
            p,
            [-13.2, 8.2, -5.5],
            [13.2, 9.8, 5.5],
        ));
        let m = p.with_z(p.z.abs());
        let torso = blob(p, [-3.4, 11.2, 0.0], [4.6, 2.3, 3.0]);
        let legs = taper(m, [0.0, 11.0, 1.3], [9.6, 10.7, 1.2], [1.6, 0.9]).min(taper(
            m,
            [10.0, 10.7, 1.2],
            [11.0, 13.2, 1.3],
            [0.9, 0.5],
        ));
        let arms = rod(m, [-6.0, 11.4, 3.0], [-2.0, 11.2, 3.3], 1.0).min(taper(
            m,
            [-2.0, 11.4, 3.2],
            [-4.4, 13.7, 0.4],
            [0.9, 0.7],
        ));
        let effigy = smooth_union(torso, legs, 0.6)
            .min(arms)
            .min(ball(p, [-9.2, 12.6, 0.0], 1.8));
        let pillow = cuboid(p, [-12.0, 9.6, -3.2], [-7.6, 11.2, 3.2], 0.7);
        Sample::new(chest.min(slabs).min(pillow), stone::<GRANITE>)
            .union(effigy, stone::<LIMESTONE>)
    })
}

/// With a book open on it.
pub fn lectern() -> Canvas {
    prop(-10.0, 4.5, |p| {
        let post = turned(
            p,
            &[
                [3.8, 0.4],
                [3.4, 1.1],
                [0.8, 2.2],
                [0.3, 4.0],
                [1.0, 6.5],
                [0.3, 9.0],
                [0.8, 10.0],
                [0.3, 11.0],
                [0.5, 14.5],
            ],
            0.5,
        );
        let tilted = rotated(vec2(p.z, p.y - 16.2), [0.0; 2], 0.75);
        let q = vec3(p.x, tilted.y, tilted.x);
        let desk = block(q, [-6.2, -0.8, -4.2], [6.2, 0.0, 4.2]).min(block(
            q,
            [-6.2, 0.0, -4.4],
            [6.2, 1.0, -3.7],
        ));
        let pages = cuboid(mirrored(q), [0.0, 0.0, -3.4], [5.1, 1.4, 3.5], 0.5);
        let is_text =
            rect(mirrored(q).xz(), [0.9, -2.6], [4.3, 2.7]) < 0.0 && repeat(q.z, 1.0).abs() < 0.2;
        let ink: Material = if is_text {
            dyed::<DARK_OAK>
        } else {
            dyed::<LINEN>
        };
        let cover = block(q, [-5.6, 0.0, -3.7], [5.6, 0.5, 3.9]).min(block(
            p,
            [-0.5, 10.0, -4.2],
            [0.5, 14.2, -3.7],
        ));
        Sample::new(post.min(desk), wood::<DARK_OAK>)
            .union(pages, ink)
            .union(cover, dyed::<CRIMSON>)
    })
}
