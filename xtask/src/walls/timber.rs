//! Planks, beams and the ironwork that holds them.

use glam::{Vec2, Vec2Swizzles, vec2};

use super::steel::iron;
use super::weathering::streaks;
use crate::kit::color::{Color, gradient, rgb};
use crate::kit::curve::{ramp, repeat, sine};
use crate::kit::flat::octagon;
use crate::kit::noise::{Noise, TILE};
use crate::kit::relief::Texel;

const OAKS: [Color; 4] = [rgb(0x422a18), rgb(0x6c4626), rgb(0x8e6236), rgb(0xac8250)];

/// Sawn wood with its grain running along y.
pub fn board(p: Vec2, seed: Noise, height: f32) -> Texel {
    let knot = seed.cell(p, 3).offset * vec2(1.0, 0.5);
    let swirl = ramp(9.0, 0.0, knot.length());
    let rings = sine(p.x * 1.3 + 7.0 * seed.smooth(p, [9, 2]) + swirl * 9.0);
    let fibres = seed.fork(1).cloud(p, [44, 3]);
    let tone =
        0.56 + 0.17 * seed.pick(0) + 0.09 * rings + 0.2 * fibres - 0.45 * ramp(0.7, 1.0, swirl);
    let mut texel = Texel::new(height + 0.1 * rings + 0.25 * fibres, gradient(&OAKS, tone));
    let split = ramp(0.25, 0.7, seed.fork(2).smooth(p, [6, 3]));
    if split > 0.1 {
        texel.score(seed.fork(3).smooth(p, [12, 1]) * 9.0, split * 0.8);
    }
    texel
}

pub fn planks(p: Vec2) -> Texel {
    const WIDTH: f32 = TILE / 7.0;
    let seed = Noise(40).fork((p.x / WIDTH) as i32);
    let inset = repeat(p.x, WIDTH).abs() + 0.35 * seed.cloud(p, [8, 8]);
    let mut texel = Texel::new(-1.0, rgb(0x20160e));
    texel.lay(0.6 - inset, 1.4, board(p, seed, 1.2 + 0.4 * seed.pick(1)));
    texel.stain(rgb(0x2c2016), 0.4 * streaks(p, Noise(41)));

    for (index, middle) in (0..).zip([20.0, 106.0]) {
        let y = p.y - middle;
        let nail = vec2(
            repeat(repeat(p.x - WIDTH / 2.0, WIDTH).abs() - 4.0, WIDTH),
            y.abs() - 15.0,
        );
        texel.color *= 1.0 - 0.4 * ramp(3.0, 0.5, (nail * vec2(1.0, 0.6)).length());
        texel.dome(nail.length(), 1.1, iron(p, 1.3));

        let seed = Noise(42).fork(index);
        let mut beam = board(vec2(p.x, y).yx(), seed, 6.0);
        beam.color *= 0.78;
        texel.lay(y.abs() - 9.5 + 0.7 * seed.cloud(p, [8, 8]), 2.0, beam);

        let strap = vec2(repeat(p.x - 32.0, 64.0), y);
        texel.lay(
            octagon(strap, [-6.0, -11.5], [6.0, 11.5], 2.5),
            1.0,
            iron(p, 7.3),
        );
        texel.dome(
            strap.abs().distance(vec2(0.0, 5.5)),
            2.5,
            iron(p, 7.0).glossy(1.4),
        );
        texel.dome(
            vec2(repeat(p.x, 64.0).abs() - 10.0, y).length(),
            2.7,
            iron(p, 5.8).glossy(1.4),
        );
    }
    texel
}
