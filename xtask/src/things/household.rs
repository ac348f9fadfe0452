//! The furniture of halls, chambers and kitchens.

use glam::{Vec3Swizzles, vec2};

use super::finishes::{
    AZURE, CRIMSON, DARK_OAK, LIMESTONE, LINEN, OAK, STRAW, dyed, molten, painted, shining, stone,
    wood,
};
use super::shapes::{around, at, ball, blob, block, candle, corners, prop, rod, taper, turned};
use crate::kit::canvas::Canvas;
use crate::kit::color::rgb;
use crate::kit::curve::{smoothstep, wave};
use crate::kit::material::{Finish, Material, SurfacePoint, blued_steel, brass, embers, steel};
use crate::kit::model::Sample;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{disc, polygon};
use crate::kit::sdf3::{cone, cuboid, extrude, mirrored, torus};

/// Laid with a roast, bread, a jug, goblets and a candle.
pub fn table() -> Canvas {
    prop(-12.0, 7.0, |p| {
        let top = block(p, [-14.0, 9.2, -5.5], [14.0, 10.6, 5.5]);
        let legs = cone(
            at(corners(p), [11.5, 0.0, 3.8]),
            [0.0, 9.5],
            [0.8, 1.2],
            0.2,
        ) + 0.15 * wave(p.y, 3.0);
        let stretcher = block(corners(p), [-1.0, 2.2, 3.3], [11.5, 3.3, 4.3]);
        let runner = block(p, [-5.0, 5.5 + 0.4 * p.x.abs(), -5.8], [5.0, 10.8, 5.8]);
        let runner_dye: Material = if (3.6..4.3).contains(&p.x.abs()) {
            dyed::<STRAW>
        } else {
            dyed::<CRIMSON>
        };
        let platter = cone(at(p, [0.0, 0.0, -1.0]), [10.8, 11.4], [3.4, 4.4], 0.1);
        let roast = blob(p, [-0.3, 12.7, -1.0], [3.0, 1.9, 2.2]).min(taper(
            p,
            [0.6, 12.8, -2.8],
            [3.0, 14.4, -2.8],
            [1.2, 0.4],
        ));
        let goblet = turned(
            at(mirrored(p), [6.8, 10.6, -3.4]),
            &[[0.8, 0.1], [0.1, 0.4], [0.1, 1.4], [0.8, 2.0], [0.9, 3.0]],
            0.2,
        );
        let jug = turned(
            at(p, [-10.5, 10.6, 1.0]),
            &[[1.0, 0.0], [1.7, 2.0], [0.7, 4.0], [1.0, 5.0]],
            0.3,
        );
        let set = Sample::new(top, wood::<OAK>)
            .union(legs.min(stretcher), wood::<DARK_OAK>)
            .union(runner * 0.9, runner_dye)
            .union(platter, steel)
            .union(
                roast.min(ball(p, [3.3, 14.6, -2.8], 0.6)),
                painted::<0xb06428>,
            )
            .union(goblet, brass)
            .union(jug, painted::<AZURE>)
            .union(blob(p, [10.8, 11.5, -1.5], [2.4, 1.3, 1.5]), dyed::<STRAW>);
        candle(set, at(p, [5.0, 10.6, 3.0]), 5.5)
    })
}

/// A four-poster under a valance.
pub fn bed() -> Canvas {
    prop(22.0, 10.5, |p| {
        let posts = cone(
            at(corners(p), [12.0, 0.0, 6.0]),
            [0.0, 24.0],
            [0.85, 0.6],
            0.2,
        ) + 0.13 * wave(p.y, 2.4);
        let frame = block(p, [-12.0, 2.2, -6.3], [12.0, 4.6, 6.3]);
        let head = extrude(
            disc(p.zy(), [0.0, 8.0], 7.5).max(p.z.abs() - 6.0),
            p.x,
            [-12.4, -11.5],
            0.2,
        );
        let foot = block(p, [11.6, 3.0, -6.0], [12.4, 9.0, 6.0]);
        let folds = 0.16 * wave(p.x + p.z, 2.3);
        let quilt =
            cuboid(p, [-4.0, 3.6, -6.9], [11.3, 8.6, 6.9], 1.3) + folds * smoothstep(8.5, 5.0, p.y);
        let sheet = cuboid(p, [-11.5, 4.4, -6.2], [0.0, 7.9, 6.2], 1.0).min(cuboid(
            p,
            [-5.8, 4.2, -7.1],
            [-3.0, 8.9, 7.1],
            1.2,
        ));
        let pillow = blob(p, [-8.8, 9.0, 0.0], [2.6, 1.6, 5.0]);
        let valance = block(
            p,
            [-13.0, 20.6 + 0.3 * wave(p.x + p.z, 3.2), -7.0],
            [13.0, 24.0, 7.0],
        );
        let valance_dye: Material = if p.y < 21.5 {
            dyed::<STRAW>
        } else {
            dyed::<CRIMSON>
        };
        let drape = taper(corners(p), [11.6, 12.5, 5.8], [10.0, 21.0, 5.2], [0.9, 1.9]) + folds;
        Sample::new(posts.min(frame).min(head).min(foot), wood::<DARK_OAK>)
            .union(quilt.min(drape) * 0.85, dyed::<CRIMSON>)
            .union(sheet.min(pillow), dyed::<LINEN>)
            .union(valance * 0.85, valance_dye)
    })
}

pub fn throne() -> Canvas {
    prop(-14.0, 8.0, |p| {
        let m = mirrored(p);
        let steps = block(p, [-10.0, 0.0, -7.0], [10.0, 1.4, 6.0]).min(block(
            p,
            [-8.3, 0.0, -5.3],
            [8.3, 2.8, 6.0],
        ));
        let outline = polygon(
            m.xy(),
            &[
                [-3.0, 3.0],
                [5.4, 3.0],
                [5.4, 20.5],
                [3.4, 23.5],
                [0.0, 26.5],
                [-3.0, 23.0],
            ],
        );
        let back = extrude(outline, p.z, [3.0, 4.4], 0.3);
        let seat = block(p, [-5.6, 2.8, -3.4], [5.6, 7.6, 4.0]);
        let posts = rod(m, [6.0, 3.0, 3.4], [6.0, 22.0, 3.4], 0.8).min(taper(
            m,
            [6.0, 22.6, 3.4],
            [6.0, 26.0, 3.4],
            [1.2, 0.1],
        ));
        let arms = rod(m, [6.0, 12.0, 3.0], [6.0, 11.6, -3.2], 0.8).min(rod(
            m,
            [6.0, 3.0, -3.2],
            [6.0, 11.0, -3.2],
            0.8,
        ));
        let knobs = ball(m, [6.0, 12.0, -3.6], 1.35).min(ball(p, [0.0, 5.2, -3.0], 1.4));
        let tufts = 0.12 * wave(p.x + p.y, 3.4) * wave(p.x - p.y, 3.4);
        let padding = extrude((outline + 1.3).max(p.y - 21.0), p.z, [2.0, 3.5], 0.7) + tufts;
        let cushion = cuboid(p, [-5.2, 7.2, -4.0], [5.2, 9.4, 3.0], 1.0);
        Sample::new(steps, stone::<LIMESTONE>)
            .union(seat, wood::<DARK_OAK>)
            .union(back.min(posts).min(arms).min(knobs), brass)
            .union(padding.min(cushion), dyed::<CRIMSON>)
            .union(ball(p, [0.0, 23.2, 3.0], 1.2), shining::<0x4080ff>)
    })
}

/// A green brew over a log fire.
pub fn cauldron() -> Canvas {
    prop(0.0, 7.0, |p| {
        let pot = blob(p, [0.0, 8.6, 0.0], [7.0, 5.4, 7.0])
            .max(p.y - 12.0)
            .min(torus(p, 12.2, 5.9, 0.65));
        let legs = taper(
            around(p.zyx(), 3),
            [4.5, 5.0, 0.0],
            [6.4, 0.5, 0.0],
            [1.0, 0.55],
        );
        let bail = vec2(disc(p.xy(), [0.0, 12.0], 6.6), p.z - 0.3 * (p.y - 12.0)).length() - 0.35;
        let bubbles = ball(p, [-2.0, 12.6, -1.0], 1.2)
            .min(ball(p, [1.8, 12.7, 1.0], 0.9))
            .min(ball(p, [0.0, 15.4, 0.0], 0.6));
        let brew = cone(p, [11.0, 12.5], [5.5; 2], 0.1).min(bubbles);
        let logs = rod(around(p, 7), [1.0, 1.3, 0.0], [6.2, 0.8, 0.0], 0.8);
        let flames = taper(around(p, 9), [4.2, 1.8, 0.0], [5.6, 5.4, 0.0], [1.1, 0.1])
            + 0.3 * Noise(1210).value_3d(p);
        Sample::new(pot.min(legs).min(bail.max(12.0 - p.y)), blued_steel)
            .union(brew, shining::<0x78d048>)
            .union(logs, embers)
            .union(flames * 0.8, molten)
    })
}

/// Coloured glassware on a bench.
pub fn vases() -> Canvas {
    prop(-8.0, 5.0, |p| {
        let bench = block(p, [-14.0, 7.6, -3.6], [14.0, 9.0, 3.6]).min(block(
            p,
            [-12.0, 2.0, -3.0],
            [12.0, 2.8, 3.0],
        ));
        let legs = rod(corners(p), [11.0, 8.0, 2.4], [12.4, 0.6, 3.0], 0.75);
        let on_bench = |x: f32, profile: &[[f32; 2]]| turned(at(p, [x, 9.0, 0.0]), profile, 0.3);
        let flask = on_bench(
            -10.4,
            &[
                [1.0, 0.0],
                [2.2, 1.4],
                [2.2, 3.0],
                [0.5, 4.6],
                [0.4, 7.6],
                [0.8, 8.0],
            ],
        );
        let urn = on_bench(
            -4.6,
            &[
                [1.4, 0.0],
                [0.6, 1.0],
                [2.2, 5.0],
                [2.4, 7.4],
                [0.9, 9.4],
                [1.8, 11.4],
            ],
        );
        let goblet = on_bench(
            0.8,
            &[[1.2, 0.1], [0.1, 0.5], [0.1, 2.6], [1.4, 3.8], [1.6, 5.8]],
        );
        let bottle = on_bench(5.6, &[[1.4, 0.0], [1.4, 5.4], [0.3, 7.0], [0.3, 9.6]]);
        let bowl = on_bench(
            10.6,
            &[[0.9, 0.0], [2.2, 1.6], [2.3, 3.2], [1.3, 4.6], [1.8, 5.4]],
        );
        let spares = ball(mirrored(at(p, [-3.0, 0.0, 0.0])), [2.2, 4.5, -1.0], 1.7);
        Sample::new(bench.min(legs), wood::<OAK>)
            .union(flask, glass::<0x28b078>)
            .union(urn.min(spares), glass::<0x3068e0>)
            .union(goblet, glass::<0xf0a828>)
            .union(bottle, glass::<0xd83040>)
            .union(bowl, glass::<0xa050d8>)
    })
}

fn glass<const HEX: u32>(point: SurfacePoint) -> Finish {
    let swirl = 0.3 + 0.1 * wave(point.position.y + 0.5 * point.position.x, 1.8);
    Finish::metallic(rgb(HEX)).glowing(rgb(HEX) * swirl)
}
