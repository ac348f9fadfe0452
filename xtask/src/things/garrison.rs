//! What belongs to a castle's defence.

use glam::{Vec3Swizzles, Vec4, vec2, vec3};

use super::finishes::{AZURE, CRIMSON, DARK_OAK, OAK, SOOT, STRAW, dyed, painted, wood};
use super::shapes::{at, ball, blob, block, prop, rod, taper, turned, wheel};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::height_field::flat_tile;
use crate::kit::material::{Material, blued_steel, brass, bronze, steel};
use crate::kit::model::Sample;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{disc, polygon, rect, rotated};
use crate::kit::sdf3::{cone, extrude, mirrored, torus};

/// Spears behind and swords in front.
pub fn rack() -> Canvas {
    prop(-10.0, 5.0, |p| {
        let m = mirrored(p);
        let sides = block(m, [10.4, 0.0, -0.7], [12.0, 19.0, 1.0]).min(block(
            m,
            [10.2, 0.0, -3.5],
            [12.2, 1.5, 3.5],
        ));
        let rails = block(p, [-11.0, 15.5, -0.4], [11.0, 17.3, 0.6]).min(block(
            p,
            [-11.0, 1.4, -2.0],
            [11.0, 3.2, 2.0],
        ));
        let spear = p.with_x(p.x - 5.6 * ((p.x / 5.6).floor().clamp(-2.0, 1.0) + 0.5));
        let shafts = rod(spear, [0.0, 2.0, 1.0], [0.0, 24.0, 1.0], 0.4);
        let heads = taper(spear, [0.0, 25.0, 1.0], [0.0, 28.8, 1.0], [0.95, 0.1]);
        let sword = p.with_x(p.x - 5.6 * (p.x / 5.6).round().clamp(-1.0, 1.0));
        let blades = blob(sword, [0.0, 11.0, -1.0], [0.85, 8.0, 0.4]).max(p.y - 14.0);
        let hilts = rod(sword, [-1.8, 14.0, -1.0], [1.8, 14.0, -1.0], 0.42).min(ball(
            sword,
            [0.0, 17.4, -1.0],
            0.7,
        ));
        Sample::new(sides.min(rails), wood::<DARK_OAK>)
            .union(shafts, wood::<OAK>)
            .union(heads.min(blades), painted::<0xb4bcc8>)
            .union(hilts, brass)
            .union(
                rod(sword, [0.0, 14.0, -1.0], [0.0, 17.0, -1.0], 0.4).min(ball(
                    spear,
                    [0.0, 23.4, 1.0],
                    0.75,
                )),
                dyed::<CRIMSON>,
            )
    })
}

/// A bronze gun on a field carriage, beside its shot.
pub fn cannon() -> Canvas {
    const BORE: &[[f32; 2]] = &[
        [0.0, -8.0],
        [2.2, -7.2],
        [2.3, -3.0],
        [1.5, 11.0],
        [2.0, 12.4],
        [1.4, 12.6],
        [1.4, 8.0],
    ];
    prop(26.0, 7.4, |p| {
        let raised = rotated(vec2(p.x - 1.0, p.y - 9.6), [0.0; 2], 0.24);
        let q = vec3(raised.y, raised.x, p.z);
        let hoops = torus(q, -5.5, 2.6, 0.45)
            .min(torus(q, 0.0, 2.4, 0.4))
            .min(torus(q, 6.0, 2.0, 0.4));
        let barrel = turned(q, BORE, 0.45)
            .min(hoops)
            .min(ball(q, [0.0, -9.2, 0.0], 1.0));
        let cheeks = polygon(
            p.xy(),
            &[
                [-14.5, 0.0],
                [-11.0, 0.0],
                [4.0, 4.6],
                [4.0, 8.4],
                [-3.0, 7.4],
                [-14.5, 2.0],
            ],
        );
        let hub = at(p.with_z(p.z.abs()), [1.0, 6.0, 4.6]);
        let tyres = extrude(
            (hub.xy().length() - 5.9).abs() - 0.25,
            hub.z,
            [-0.6, 0.6],
            0.1,
        );
        let shot = ball(p, [9.6, 1.4, -2.0], 1.4)
            .min(ball(p, [12.3, 1.4, -1.6], 1.4))
            .min(ball(p, [10.9, 3.6, -1.2], 1.4));
        Sample::new(barrel, bronze)
            .union(extrude(cheeks, p.z, [-3.0, 3.0], 0.3), wood::<DARK_OAK>)
            .union(wheel(hub, 5.8, 10), wood::<OAK>)
            .union(tyres.min(shot), blued_steel)
    })
}

/// A helm and a cuirass on a pole: with no arms or legs, it cannot be taken for an enemy.
pub fn suit() -> Canvas {
    prop(-10.0, 5.0, |p| {
        let m = mirrored(p);
        let stand = block(p, [-5.0, 0.0, -4.0], [5.0, 1.5, 4.0]).min(turned(
            p,
            &[[2.0, 1.6], [0.3, 3.0], [0.2, 22.0]],
            0.5,
        ));
        let yoke = rod(p, [-7.4, 18.4, 0.0], [7.4, 18.4, 0.0], 0.6);
        let cuirass = blob(p, [0.0, 16.8, 0.0], [3.9, 4.2, 2.9]);
        let skirt =
            cone(p.with_z(p.z * 1.3), [9.4, 13.6], [4.1, 2.8], 0.1) + 0.2 * repeat(p.y, 1.4);
        let pauldrons = blob(m, [4.5, 18.8, 0.0], [2.2, 1.9, 2.2]).max(17.8 - p.y);
        let helm = rod(p, [0.0, 23.0, 0.0], [0.0, 24.2, 0.0], 2.2).max(21.4 - p.y);
        let is_slit = (p.y - 23.9).abs() < 0.3 || (p.x.abs() < 0.28 && p.y < 23.9);
        let visor: Material = if is_slit { dyed::<SOOT> } else { steel };
        let trim = torus(p.with_z(p.z * 1.3), 13.5, 2.9, 0.45).min(ball(p, [0.0, 17.2, -2.3], 1.1));
        Sample::new(stand.min(yoke), wood::<OAK>)
            .union(cuirass.min(skirt * 0.7).min(pauldrons), steel)
            .union(helm, visor)
            .union(trim * 0.75, brass)
            .union(blob(p, [0.6, 27.2, 0.6], [1.4, 1.5, 2.4]), dyed::<AZURE>)
    })
}

/// A tower's roof. It is drawn flat and from the side, so that its eaves fill the bottom row.
pub fn spire() -> Canvas {
    const TILES: [Color; 4] = palette([0x40201c, 0x803428, 0xb85434, 0xe08850]);
    const APEX: f32 = 24.0;
    const COURSE: f32 = 6.5;
    let picture = flat_tile(|p| {
        let x = p.x - 64.0;
        let drop = (p.y - APEX) / (128.0 - APEX);
        let across = x / (1.5 + 62.5 * drop * (0.72 + 0.28 * drop * drop));
        if drop > 0.0 && across.abs() < 1.0 {
            let normal = vec2((1.0 - across * across).sqrt(), across);
            let course = (p.y + 5.0 * normal.x * drop * (1.0 - drop)) / COURSE;
            let along = normal.to_angle() * (course.floor() * 0.45 - 0.5) + 0.5 * course.floor();
            let seed = Noise(1220)
                .fork(course.floor() as i32)
                .fork(along.floor() as i32);
            let joint = smoothstep(0.16, 0.04, repeat(along, 1.0).abs());
            let overlap = smoothstep(0.35, 0.1, course.fract());
            let tone = 0.42 + 0.22 * normal.x - 0.26 * across + 0.09 * seed.random(0);
            return gradient(&TILES, tone - 0.3 * overlap.max(0.7 * joint)).extend(1.0);
        }
        let flutter = p.y - 8.0 - 0.07 * x * wave(x, 19.0);
        if disc(p, [64.0, 22.0], 3.4).min(rect(p, [63.0, 1.5], [65.0, 24.0])) < 0.0 {
            (rgb(STRAW) * (1.0 - 0.18 * x)).extend(1.0)
        } else if x > 0.0 && flutter.abs() < 5.5 - 0.17 * x {
            (rgb(0xd83030) * (0.8 + 0.3 * wave(x + 5.0, 19.0))).extend(1.0)
        } else {
            Vec4::ZERO
        }
    });
    picture.outlined(TILES[0]).sharpened(0.4)
}
