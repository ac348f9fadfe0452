//! Living rock.

use glam::{Vec2, vec2};

use super::weathering::{crack, pit, streaks};
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{smoothstep, wave};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};

const ROCKS: [Color; 4] = palette([0x38363c, 0x4c4848, 0x625850, 0x786c5c]);
pub const LAVA: [Color; 6] = palette([0x380c08, 0x981c08, 0xe04c0c, 0xfc9018, 0xffd048, 0xfff8b8]);
const DAMP: Color = rgb(0x283030);
const LAVA_LIGHT: Color = Color::new(3.2, 0.5, 0.05);

pub fn rock(p: Vec2) -> Texel {
    let ragged = Noise(430).warp(p, 5, 4.0);
    let crag = |seed: Noise, cells, depth: f32| {
        let cell = seed.voronoi(ragged, cells);
        let tilt = vec2(cell.seed.random(0) * 0.3, cell.seed.random(1) * 0.25 + 0.1);
        let facet = cell.offset.dot(tilt) + depth;
        facet * smoothstep(-0.5, depth, cell.border) + cell.border * 0.25
    };
    let grit = Noise(431).fbm(p, [24, 28]);
    let height = crag(Noise(432), 3, 5.0) + 0.7 * crag(Noise(433), 8, 1.2) + 0.35 * grit;
    let strata = Noise(434).fbm(ragged, [2, 9]);
    let tone = 0.25 + 0.035 * height + 0.25 * strata + 0.12 * grit;
    let mut texel = Texel::new(height, gradient(&ROCKS, tone));
    crack(&mut texel, p, Noise(435), 0.3);
    pit(&mut texel, p, Noise(436));
    let damp = streaks(p, Noise(437));
    texel.stain(DAMP, 0.45 * damp);
    texel.glossy(0.25 * damp)
}

pub fn lavafall(p: Vec2, phase: f32) -> Texel {
    let mut texel = rock(p);
    let across = p.x - 64.0 + 4.0 * wave(p.y, TILE);
    let meander = 7.0 * Noise(438).perlin(p, [4, 3]);
    let bank = across.abs() - 38.0 + meander + (texel.height - 5.0) * 1.3;
    let warmth = smoothstep(20.0, -2.0, bank);
    texel.glow = texel.color * LAVA_LIGHT * warmth * warmth;
    texel.color *= 1.0 - 0.5 * warmth;

    let heat = lava_heat(p, across, bank, phase);
    let lava = Texel::new(3.0, Color::ZERO).glowing(gradient(&LAVA, heat));
    texel.lay(bank, 2.0, lava);
    texel
}

/// From 0 to 1, at `across` from the middle of the stream and `bank` from its edge.
fn lava_heat(p: Vec2, across: f32, bank: f32, phase: f32) -> f32 {
    // The pattern is half a tile long, so that four frames are enough to follow it down.
    let eddies = 2.5 * Noise(439).perlin(p, [6, 4]);
    let flow = vec2(across + eddies, p.y * 2.0 - phase * TILE);
    let ropes = 0.6 * Noise(440).perlin(flow, [13, 1]) + 0.45 * Noise(441).fbm(flow, [18, 3]);
    let stretched = Noise(444).warp(flow, 6, 3.0) * vec2(2.5, 1.0);
    let raft = Noise(443).voronoi(stretched, 3);
    let cooling = smoothstep(0.3, -0.5, ropes + Noise(442).perlin(p, [7, 1]));
    let crust = smoothstep(1.0, 9.0, raft.border) * cooling;
    let molten = 0.25 + 0.48 * smoothstep(1.0, -12.0, bank) + 0.42 * ropes;
    molten * (1.0 - 0.8 * crust)
}
