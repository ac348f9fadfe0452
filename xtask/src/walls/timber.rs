//! Planks, beams and the ironwork that holds them.

use glam::{Vec2, vec2};

use super::steel::iron;
use super::weathering::streaks;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, sine, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::octagon;

const OAKS: [Color; 4] = palette([0x422a18, 0x6c4626, 0x8e6236, 0xac8250]);
const GAP: Color = rgb(0x20160e);
const GRIME: Color = rgb(0x2c2016);
const PLANK_WIDTH: f32 = TILE / 7.0;

/// Sawn wood with its grain running along y.
pub fn board(p: Vec2, seed: Noise, height: f32) -> Texel {
    let knot = seed.voronoi(p, 3).offset * vec2(1.0, 0.5);
    let swirl = smoothstep(9.0, 0.0, knot.length());
    let rings = sine(p.x * 1.3 + 7.0 * seed.perlin(p, [9, 2]) + swirl * 9.0);
    let fibres = seed.fork(1).fbm(p, [44, 3]);
    let heart = smoothstep(0.7, 1.0, swirl);
    let tone = 0.56 + 0.17 * seed.random(0) + 0.09 * rings + 0.2 * fibres - 0.45 * heart;
    let mut texel = Texel::new(height + 0.1 * rings + 0.25 * fibres, gradient(&OAKS, tone));
    let split = smoothstep(0.25, 0.7, seed.fork(2).perlin(p, [6, 3]));
    if split > 0.1 {
        texel.score(seed.fork(3).perlin(p, [12, 1]) * 9.0, split * 0.8);
    }
    texel
}

pub fn planks(p: Vec2) -> Texel {
    let seed = Noise(40).fork((p.x / PLANK_WIDTH) as i32);
    let inset = repeat(p.x, PLANK_WIDTH).abs() + 0.35 * seed.fbm(p, [8, 8]);
    let mut texel = Texel::new(-1.0, GAP);
    texel.lay(0.6 - inset, 1.4, board(p, seed, 1.2 + 0.4 * seed.random(1)));
    texel.stain(GRIME, 0.4 * streaks(p, Noise(41)));

    for (index, middle) in (0..).zip([20.0, 106.0]) {
        let y = p.y - middle;
        nails(&mut texel, p, y);
        cross_beam(&mut texel, p, y, Noise(42).fork(index));
    }
    texel
}

/// Two to a plank, on each side of a beam whose middle is `y` above `p`.
fn nails(texel: &mut Texel, p: Vec2, y: f32) {
    let from_middle = repeat(p.x - PLANK_WIDTH / 2.0, PLANK_WIDTH).abs();
    let nail = vec2(repeat(from_middle - 4.0, PLANK_WIDTH), y.abs() - 15.0);
    let stain = smoothstep(3.0, 0.5, (nail * vec2(1.0, 0.6)).length());
    texel.color *= 1.0 - 0.4 * stain;
    texel.dome(nail.length(), 1.1, iron(p, 1.3));
}

/// A strapped and bolted beam whose middle is `y` above `p`.
fn cross_beam(texel: &mut Texel, p: Vec2, y: f32, seed: Noise) {
    let beam = board(vec2(y, p.x), seed, 6.0).tinted(0.78);
    texel.lay(y.abs() - 9.5 + 0.7 * seed.fbm(p, [8, 8]), 2.0, beam);

    let on_strap = vec2(repeat(p.x - 32.0, 64.0), y);
    let strap = octagon(on_strap, [-6.0, -11.5], [6.0, 11.5], 2.5);
    texel.lay(strap, 1.0, iron(p, 7.3));
    let from_rivet = on_strap.abs().distance(vec2(0.0, 5.5));
    texel.dome(from_rivet, 2.5, iron(p, 7.0).glossy(1.4));
    let from_bolt = vec2(repeat(p.x, 64.0).abs() - 10.0, y).length();
    texel.dome(from_bolt, 2.7, iron(p, 5.8).glossy(1.4));
}
