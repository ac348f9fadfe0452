//! What grows or lies outside the walls.

use glam::{Vec3, Vec3Swizzles, vec3};

use super::finishes::{DARK_OAK, GRANITE, LEAF, dyed, stone, wood};
use super::shapes::{around, at, ball, blob, prop, rod, taper};
use crate::kit::canvas::Canvas;
use crate::kit::curve::sine;
use crate::kit::material::Material;
use crate::kit::model::Sample;
use crate::kit::noise::Noise;
use crate::kit::sdf3::{cone, lathe};

pub fn pine() -> Canvas {
    const TIERS: i32 = 7;
    prop(0.0, 2.0, |p| {
        let q = lathe(p);
        let angle = p.xz().to_angle();
        let mut crown = f32::INFINITY;
        for tier in 0..TIERS {
            let level = tier as f32;
            let reach = 10.4 - 1.3 * level;
            let hem = 5.6 + 3.3 * level + 0.5 * sine(angle * (15.0 - level) + 2.0 * level);
            let flank = (q.x - reach + (q.y - hem) * reach / (8.0 - 0.55 * level)) * 0.6;
            crown = crown.min(flank.max(hem - q.y));
        }
        if crown < 1.0 {
            crown += 0.3 * Noise(1250).value_3d(p * vec3(2.0, 1.2, 2.0));
        }
        let trunk = cone(p, [0.0, 9.0], [1.5, 0.9], 0.2);
        Sample::new(crown * 0.7, dyed::<0x38704c>).union(trunk, wood::<DARK_OAK>)
    })
}

pub fn flowers() -> Canvas {
    const COUNT: i32 = 14;
    const PETALS: [Material; 4] = [
        dyed::<0xe84048>,
        dyed::<0xf8f0e0>,
        dyed::<0x9870e8>,
        dyed::<0xf890b8>,
    ];
    prop(0.0, 4.0, |p| {
        let blades = taper(
            around(p.with_z(p.z * 1.5), 17),
            [2.5, 0.0, 0.0],
            [9.0, 5.0, 0.0],
            [0.9, 0.2],
        ) * 0.65;
        let mound = blob(p, [0.0, 0.5, 0.0], [7.5, 3.8, 3.6]) + 0.7 * Noise(1251).value_3d(p * 1.3);
        let mut sample = Sample::new(blades.min(mound * 0.55).max(-p.y), dyed::<LEAF>);
        for index in 0..COUNT {
            let x = 1.3 * (index as f32 - 6.5);
            let tier = (index * 2 % 3) as f32;
            let head = [
                x,
                5.6 + 2.9 * tier - 0.025 * x * x + Noise(1252).random(index),
                2.0 * tier - 3.6,
            ];
            let q = at(p, head);
            // The petals cost the most, and matter only from near.
            let petals = if q.length() > 3.0 {
                q.length() - 2.0
            } else {
                ball(around(q.xzy(), 5), [1.0, 0.0, 0.0], 0.65)
            };
            sample = sample
                .union(rod(p, [x * 0.5, 0.5, 0.0], head, 0.22), dyed::<LEAF>)
                .union(petals, PETALS[index as usize % PETALS.len()])
                .union(ball(q, [0.0, 0.0, -0.4], 0.55), dyed::<0xf8c830>);
        }
        sample
    })
}

pub fn boulder() -> Canvas {
    prop(0.0, 7.0, |p| {
        let large = faceted(
            at(p, [-2.0, 5.0, 1.0]) * vec3(0.8, 0.85, 1.0),
            7.6,
            Noise(1253),
        );
        let small = faceted(at(p, [9.4, 1.6, -3.6]), 3.2, Noise(1254));
        let rock = large.min(small) + 0.2 * Noise(1255).value_3d(p * 0.8);
        Sample::new(rock.max(-p.y) * 0.85, |point| {
            let is_mossy = point.mottle(0.45) + 0.07 * point.position.y > 0.85;
            if is_mossy {
                stone::<0x607438>(point)
            } else {
                stone::<GRANITE>(point)
            }
        })
    })
}

/// A ball with flats knocked off it.
fn faceted(p: Vec3, radius: f32, seed: Noise) -> f32 {
    (0..22).fold(p.length() - radius * 1.2, |distance, index| {
        let facet = seed.fork(index);
        let normal = vec3(facet.random(0), facet.random(1), facet.random(2)).normalize();
        distance.max(p.dot(normal) - radius * (0.92 + 0.08 * facet.random(3)))
    })
}
