//! A jewelled chalice in a heap of coins.

use glam::{Vec2, Vec3, Vec3Swizzles, vec3};

use super::STAGE;
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::GOLDEN_ANGLE;
use crate::kit::material::{Finish, Material, SurfacePoint, enamel};
use crate::kit::model::{Part, Sample, place, upright};
use crate::kit::noise::Noise;
use crate::kit::raymarch::Scene;
use crate::kit::sdf2::{disc, ellipse, polar_repeat, polygon};
use crate::kit::sdf3::{cone, ellipsoid, lathe};

const GOLD: Color = rgb(0xf8c038);
const GOLD_GLOW: Color = rgb(0x603008);
const RUBY: Color = rgb(0xf01838);
const EMERALD: Color = rgb(0x18d070);
const SAPPHIRE: Color = rgb(0x3078ff);
const COINS: i32 = 34;
const HEAP: Vec3 = vec3(5.8, 2.0, 3.2);

pub fn hoard() -> Canvas {
    let floor = STAGE.floor(1.7, 14.0);
    let at = |position| floor * place(position, [0.0; 3]);
    let mut parts = vec![
        upright(at(Vec3::Y * 1.6), 4.0, 10.0, chalice),
        upright(floor, 7.0, 3.0, |p| {
            Sample::new(ellipsoid(p, HEAP * 0.9).max(-p.y), gold)
        }),
    ];
    parts.extend((0..COINS).map(|index| {
        let (position, angles) = coin_on_heap(index);
        upright(floor * place(position, angles), 1.2, 1.0, |p| {
            Sample::new(cone(p, [-0.15, 0.15], [0.9; 2], 0.05), gold)
        })
    }));
    let gems: [(Vec3, Material); 3] = [
        (vec3(-3.6, 2.0, -2.2), |point| enamel(point, EMERALD)),
        (vec3(3.9, 2.0, -1.8), |point| enamel(point, SAPPHIRE)),
        (vec3(1.0, 1.0, -3.6), |point| enamel(point, RUBY)),
    ];
    for (position, stone) in gems {
        parts.push(Part::new(at(position), [[-1.5; 3], [1.5; 3]], move |p| {
            Sample::new((p.abs().element_sum() - 1.35) * 0.57, stone)
        }));
    }
    Scene::new(parts).sprite(&STAGE.camera)
}

/// The position and the angles of a coin, on a spiral down from the top of the heap.
fn coin_on_heap(index: i32) -> (Vec3, [f32; 3]) {
    let seed = Noise(900).fork(index);
    let share = (index + 1) as f32 / COINS as f32;
    let spot = Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * share.sqrt();
    let position = vec3(spot.x, 1.1 - share * share, spot.y) * HEAP;
    let tilt = 22.0 + 22.0 * seed.random(0);
    (position, [0.0, tilt, 28.0 * seed.random(1)])
}

fn chalice(p: Vec3) -> Sample {
    let q = lathe(p);
    let bowl = (ellipse(q, [0.0, 8.2], [2.7, 3.7]).abs() - 0.22).max(q.y - 8.4);
    let lip = disc(q, [2.8, 8.4], 0.32);
    let stem = polygon(
        q,
        &[[-1.0, 0.0], [2.2, 0.4], [0.5, 1.7], [0.5, 4.6], [-1.0, 4.6]],
    );
    let knop = ellipse(q, [0.0, 3.1], [1.1, 0.55]);
    let setting = polar_repeat(-p.zx(), 6).extend(p.y - 6.7);
    let rubies = setting.distance(Vec3::X * 2.35) - 0.72;
    Sample::new(bowl.min(lip).min(stem).min(knop), gold).union(rubies, |point| enamel(point, RUBY))
}

fn gold(_: SurfacePoint) -> Finish {
    Finish::metallic(GOLD).glowing(GOLD_GLOW)
}
