//! Things that burn or glow.

use glam::{Vec2, Vec3Swizzles, vec2, vec3};

use super::stonework::boulder;
use super::{CAMERA, ground};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{ramp, repeat};
use crate::kit::flat::{around, disc, ellipse, polygon, polyline, rect};
use crate::kit::march::{Lamp, Scene};
use crate::kit::material::{Finish, Spot, blued_steel, brass, embers, gunmetal, lit};
use crate::kit::model::{Part, Sample, place, upright};
use crate::kit::noise::Noise;
use crate::kit::solid::{extrude, lathe};
use crate::kit::vapour::{flame, glow};

pub fn brazier() -> Canvas {
    let stand = upright(ground(123.5), 8.0, 15.0, |p| {
        let q = lathe(p);
        let bowl = (disc(q, [0.0, 14.2], 6.0).abs() - 0.3).max(q.y - 12.4);
        let spoke = around(p.zx(), 3);
        let leg = polyline(
            spoke.with_y(p.y),
            &[
                [4.3, 10.0],
                [2.6, 7.0],
                [2.7, 4.5],
                [4.9, 1.4],
                [5.6, 0.4],
                [6.4, 0.9],
            ],
        );
        let legs = vec2(leg, spoke.y).length() - 0.55;
        let stud = around(p.xz(), 12);
        let prongs = vec2(
            polyline(stud.with_y(p.y), &[[5.6, 11.0], [6.3, 13.8]]),
            stud.y,
        )
        .length()
            - 0.3;
        let coals = ellipse(q, [0.0, 12.2], [5.2, 1.3]) + 0.35 * Noise(620).solid(p * 1.2);
        Sample::new(bowl.min(legs).min(prongs), gunmetal)
            .with(
                disc(q, [5.8, 12.2], 0.5).min(disc(q, [2.7, 5.6], 0.45)),
                brass,
            )
            .with(coals, embers)
    });
    burning(stand, vec2(64.0, 73.0), vec2(20.0, 42.0))
}

pub fn torch() -> Canvas {
    let stand = upright(ground(124.5), 5.0, 25.0, |p| {
        let q = lathe(p);
        let foot = polygon(
            q,
            &[
                [-1.0, 0.0],
                [3.6, 0.0],
                [3.4, 0.8],
                [1.3, 1.7],
                [0.6, 4.0],
                [-1.0, 4.0],
            ],
        );
        let twist = Vec2::from_angle(p.y * 0.9).rotate(p.xz());
        let pole = extrude(rect(twist, [-0.52; 2], [0.52; 2]), p.y, [1.0, 19.5], 0.1);
        let bar = around(p.xz(), 7);
        let cage = vec2(
            polyline(
                bar.with_y(p.y),
                &[[0.5, 18.6], [2.0, 20.2], [2.2, 22.0], [2.8, 23.3]],
            ),
            bar.y,
        );
        let knops = [4.2, 11.5, 18.4]
            .map(|y| ellipse(q, [0.0, y], [1.25, 0.75]))
            .into_iter()
            .fold(f32::MAX, f32::min);
        Sample::new(foot.min(pole).min(cage.length() - 0.3), gunmetal)
            .with(knops.min(disc(q, [2.2, 21.6], 0.35)), brass)
            .with(ellipse(q, [0.0, 21.4], [1.8, 2.0]), embers)
    });
    burning(stand, vec2(64.0, 38.0), vec2(10.5, 24.0))
}

/// Four frames of a fire of `size` that rises from the pixel `hearth`.
fn burning(stand: Part, hearth: Vec2, size: Vec2) -> Canvas {
    let lamp = Lamp {
        position: CAMERA.unproject(hearth, 91.0),
        color: vec3(3.0, 1.1, 0.2),
        reach: 4.5,
    };
    let stand = Scene {
        parts: vec![stand],
        lamp: Some(lamp),
    }
    .sprite(&CAMERA);
    Canvas::animation(4, |frame| {
        Canvas::supersampled(CAMERA.size, 2, |p| {
            flame(p - hearth, size, frame as f32 / 4.0, Noise(621))
        })
        .over(&stand)
    })
}

/// A six-sided lantern on a chain.
pub fn lamp() -> Canvas {
    let hanging = place(CAMERA.unproject(vec2(64.0, 46.0), 100.0), [30.0, 0.0, 0.0]);
    let lantern = upright(hanging, 5.0, 14.0, |p| {
        let (q, side) = (lathe(p), around(p.xz(), 6));
        let profile = side.with_y(p.y);
        let glass = polygon(profile, &[[-1.0, 1.5], [1.9, 1.5], [2.7, 6.0], [-1.0, 6.0]]);
        let bars = (glass - 0.15).max(side.x * 0.577 - side.y.abs() - 0.3);
        let roof = polygon(
            profile,
            &[
                [-1.0, 5.9],
                [3.5, 5.9],
                [3.4, 6.4],
                [1.4, 7.4],
                [0.5, 8.4],
                [-1.0, 8.4],
            ],
        );
        let base = polygon(
            profile,
            &[[-1.0, 1.7], [2.3, 1.7], [2.2, 1.1], [0.6, 0.5], [0.0, -0.6]],
        );
        let link = |across: f32, through: f32, y: f32| {
            vec2(
                rect(vec2(across, repeat(y, 2.0)), [0.0, -0.2], [0.0, 0.2]) - 0.45,
                through,
            )
            .length()
                - 0.2
        };
        let chain = link(p.x, p.z, p.y - 1.0)
            .min(link(p.z, p.x, p.y))
            .max(8.0 - p.y);
        Sample::new(glass, lit_glass)
            .with(bars.min(chain), blued_steel)
            .with(
                roof.min(base).min(ellipse(q, [0.0, 12.2], [2.4, 1.0])),
                brass,
            )
    });
    Scene::new(vec![lantern])
        .sprite(&CAMERA)
        .over(&halo(vec2(64.0, 32.0), 25.0, rgb(0xffc060)))
}

fn lit_glass(spot: Spot) -> Finish {
    const GLOWS: [Color; 4] = palette([0xffffff, 0xfff0a8, 0xffc050, 0xe88428]);
    lit(gradient(
        &GLOWS,
        (spot.position.y - 3.8).abs() / 2.6 + 0.1 * spot.mottle(1.0),
    ))
}

pub fn crystal() -> Canvas {
    // The x and z of each root, the lean to the right in degrees, the length and the radius.
    const SHARDS: [[f32; 5]; 8] = [
        [0.0, 0.5, 4.0, 18.0, 2.1],
        [-1.8, 0.5, -20.0, 13.5, 1.6],
        [2.0, 0.8, 25.0, 12.5, 1.7],
        [-2.6, -1.2, -46.0, 8.5, 1.2],
        [2.8, -1.2, 52.0, 7.5, 1.1],
        [0.9, -2.6, 14.0, 8.0, 1.3],
        [-1.2, -3.0, -20.0, 5.5, 1.0],
        [3.0, -3.2, 35.0, 4.0, 0.7],
    ];
    let floor = ground(122.5);
    let shards = SHARDS.map(|[x, z, lean, length, radius]| {
        upright(
            floor * place(vec3(x, 0.5, z), [0.0, 0.0, lean]),
            radius + 1.0,
            length + 1.0,
            move |p| {
                let across = around(Vec2::from_angle(0.45 + x * 0.1).rotate(p.xz()), 6).x;
                let point = vec2(across, p.y - length).dot(vec2(0.83, 0.55));
                Sample::new(
                    (across - radius * (0.75 + 0.3 * p.y / length))
                        .max(point)
                        .max(-p.y),
                    sapphire,
                )
            },
        )
    });
    let bed = upright(floor, 8.0, 4.0, |p| boulder(p, vec3(6.3, 2.0, 4.8)));
    let lamp = Lamp {
        position: floor.transform_point3(vec3(0.0, 5.0, -5.0)),
        color: vec3(0.05, 0.3, 0.9),
        reach: 5.0,
    };
    let cluster = Scene {
        parts: shards.into_iter().chain([bed]).collect(),
        lamp: Some(lamp),
    };
    cluster
        .sprite(&CAMERA)
        .over(&halo(vec2(64.0, 91.0), 38.0, rgb(0x3890ff)))
}

fn sapphire(spot: Spot) -> Finish {
    const DEPTHS: [Color; 4] = palette([0x10248c, 0x1858c8, 0x38a4e8, 0xc0f4ff]);
    let flaws = Noise(622).solid_cloud(spot.position * vec3(0.9, 0.4, 0.9));
    let glow = gradient(
        &DEPTHS,
        0.02 + 0.022 * spot.position.y + 0.35 * flaws + 0.55 * ramp(0.5, 5.0, spot.convexity),
    );
    Finish::satin(rgb(0x3094b0), 0.5).glowing(glow * 0.65)
}

fn halo(centre: Vec2, radius: f32, color: Color) -> Canvas {
    Canvas::supersampled(CAMERA.size, 1, |p| glow(p - centre, radius, 0.45, color))
}
