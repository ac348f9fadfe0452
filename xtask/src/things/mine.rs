//! What is found in the mine and at the melting floor.

use glam::{Vec3Swizzles, vec3};

use super::finishes::{boards, molten, painted, shining, stone};
use super::shapes::{at, bent, blob, block, corners, haloed, prop, rod, taper, turned, wheel};
use crate::kit::canvas::Canvas;
use crate::kit::curve::repeat;
use crate::kit::material::{Material, brass, bronze, gunmetal};
use crate::kit::model::Sample;
use crate::kit::noise::Noise;
use crate::kit::sdf3::{cone, mirrored, smooth_union, torus};

/// Heaped with ore.
pub fn minecart() -> Canvas {
    prop(-20.0, 7.0, |p| {
        let flare = 0.18 * (p.y - 4.0);
        let tub = block(
            p,
            [-8.0 - flare, 4.0, -3.6 - flare],
            [8.0 + flare, 12.5, 3.6 + flare],
        );
        let straps = (tub - 0.3).max((repeat(p.x, 7.6).abs() - 0.6).min((p.y - 12.0).abs() - 0.8));
        let wheels = wheel(at(corners(p), [5.0, 2.8, 4.6]), 2.8, 6);
        let lumps = Noise(1240).value_3d(p * 0.9);
        let ore = (blob(p, [0.0, 12.4, 0.0], [8.4, 4.0, 4.2]) + 0.9 * lumps).max(12.0 - p.y);
        let vein: Material = if Noise(1241).value_3d(p * 0.8) > 0.25 {
            brass
        } else {
            stone::<0x585058>
        };
        Sample::new(tub * 0.9, boards)
            .union((straps * 0.9).min(wheels), gunmetal)
            .union(ore * 0.55, vein)
    })
}

pub fn stalagmite() -> Canvas {
    prop(0.0, 6.0, |p| {
        let mut rock = blob(p, [0.0; 3], [10.0, 1.8, 5.0]);
        for (x, z, height, radius) in [
            (-0.5, 1.0, 28.0, 3.8),
            (5.2, -1.0, 16.0, 2.7),
            (-5.6, -1.5, 11.0, 2.4),
            (1.6, -3.6, 6.0, 1.6),
        ] {
            rock = smooth_union(
                rock,
                taper(p, [x, 0.0, z], [x * 1.1, height, z], [radius, 0.35]),
                1.2,
            );
        }
        let ripples = 0.35 * Noise(1242).value_3d(p * vec3(0.4, 1.1, 0.4))
            + 0.2 * Noise(1243).value_3d(p * vec3(1.6, 0.2, 1.6));
        Sample::new((rock + ripples).max(-p.y) * 0.7, stone::<0x9c8064>)
    })
}

pub fn mushrooms() -> Canvas {
    const TEAL: u32 = 0x30d8c0;
    let sprite = prop(0.0, 5.0, |p| {
        let mut sample = Sample::new(
            blob(p, [0.0; 3], [10.0, 1.4, 4.6]).max(-p.y),
            stone::<0x38504c>,
        );
        let spots: Material = if Noise(1244).value_3d(p * 1.3) > 0.45 {
            shining::<0xd8fff0>
        } else {
            shining::<TEAL>
        };
        for (x, z, height, radius) in [
            (-1.0, 1.0, 13.0, 5.4),
            (6.6, -1.0, 7.6, 3.6),
            (-7.4, -1.6, 5.6, 3.0),
            (1.8, -3.4, 3.4, 2.0),
        ] {
            let stalk = taper(
                p,
                [x * 0.7, 0.5, z],
                [x, height, z],
                [radius * 0.26, radius * 0.16],
            );
            let cap = blob(p, [x, height, z], [radius, radius * 0.68, radius]).max(height - p.y);
            sample = sample.union(stalk, painted::<0x98c8bc>).union(cap, spots);
        }
        sample
    });
    haloed(&sprite, [62.0, 82.0], 45.0, TEAL)
}

/// Hung in an iron frame, and brimming over into a mould.
pub fn crucible() -> Canvas {
    let sprite = prop(-10.0, 8.0, |p| {
        let m = mirrored(p);
        let pot = turned(p, &[[0.0, 5.0], [3.6, 5.4], [5.6, 9.0], [6.4, 16.0]], 0.7);
        let hoops = torus(p, 13.0, 6.6, 0.6)
            .min(torus(p, 8.6, 5.9, 0.45))
            .min(rod(m, [7.0, 13.0, 0.0], [11.0, 13.0, 0.0], 0.8));
        let frame = rod(corners(p), [9.0, 13.0, 0.0], [10.0, 0.7, 4.6], 0.8).min(rod(
            m,
            [9.6, 4.0, -3.4],
            [9.6, 4.0, 3.4],
            0.5,
        ));
        let mould = block(p, [-3.8, 0.0, -8.6], [3.8, 1.8, -5.0]);
        let melt = cone(p, [14.0, 16.6], [5.6, 6.0], 0.3).min(block(
            p,
            [-3.0, 1.0, -8.0],
            [3.0, 2.0, -5.6],
        ));
        let stream = bent(
            p.zyx(),
            &[[-5.0, 16.4], [-6.9, 16.5], [-7.6, 14.0], [-7.2, 2.0]],
            0.6,
        );
        Sample::new(pot, stone::<0x584840>)
            .union(hoops.min(frame).min(mould), gunmetal)
            .union(wheel(at(p, [11.4, 13.0, 0.0]).zyx(), 3.6, 6), bronze)
            .union(melt.min(stream), molten)
    });
    haloed(&sprite, [64.0, 54.0], 34.0, 0xff8020)
}
