//! Lava and water. A loop lasts less than a second, so they heave in place and do not flow.

use glam::{Vec2, Vec4, vec2};

use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{smoothstep, wave};
use crate::kit::height_field::{Texel, flat_tile, tile};
use crate::kit::noise::{Noise, TILE};
use crate::walls::cave::LAVA;

const FRAMES: usize = 8;
const CRUST: Color = rgb(0x402824);
const DEPTHS: [Color; 4] = palette([0x14405c, 0x1c5874, 0x247088, 0x348c9c]);
const CAUSTIC: Color = rgb(0x98dce0);

pub fn lava() -> Canvas {
    Canvas::looping(FRAMES, |phase| tile(|p| crusted_melt(p, phase)))
}

pub fn water() -> Canvas {
    Canvas::looping(FRAMES, |phase| flat_tile(|p| ripples(p, phase)))
}

/// Carries `p` round a small orbit, a little later than its neighbour, as waves do.
fn swell(p: Vec2, phase: f32, reach: f32) -> Vec2 {
    let lag = 0.5 * Noise(840).perlin(p, [3, 3]);
    let across = wave((2.0 * p.y + p.x) / TILE + lag + phase, 1.0);
    let down = wave((2.0 * p.x - p.y) / TILE - lag + phase, 1.0);
    p + vec2(across, down) * reach
}

fn crusted_melt(p: Vec2, phase: f32) -> Texel {
    let ragged = Noise(841).warp(p, 5, 4.0);
    let raft = Noise(842).voronoi(ragged, 5);
    let channel = 2.6 + 3.2 * Noise(843).perlin(p, [3, 3]);
    let corners = (raft.offset.length() - 9.0).max(0.0) * 0.25;
    let shore = channel.max(0.6) + corners - raft.border;

    let churn = Noise(844).fbm(swell(p, phase, 2.2), [10, 10]);
    let pulse = wave(phase + Noise(845).perlin(p, [2, 2]), 1.0);
    let heat = 0.36 + 0.36 * smoothstep(-0.5, 4.5, shore) + 0.2 * churn + 0.06 * pulse;
    let mut texel = Texel::new(0.0, Color::ZERO).glowing(gradient(&LAVA, heat));

    let fissure = smoothstep(0.8, 0.0, Noise(846).voronoi(ragged, 13).border);
    let ember = 0.3 * smoothstep(-3.5, 0.5, shore) + 0.2 * fissure;
    let glow = gradient(&LAVA, ember) * smoothstep(0.0, 0.2, ember);
    let height = 1.6 + 0.6 * Noise(847).fbm(p, [16, 16]);
    texel.lay(shore, 2.5, Texel::new(height, CRUST).glowing(glow));
    texel
}

fn ripples(p: Vec2, phase: f32) -> Vec4 {
    let surface = swell(p, phase, 1.5);
    let curved = surface + vec2(bend(surface, 0), bend(surface, 1));
    let cell = Noise(851).voronoi(curved, 6);
    let depth = 0.4 + 0.25 * Noise(852).perlin(surface, [4, 4]);
    let shallows = 0.25 * smoothstep(4.0, 15.0, cell.offset.length());
    let shimmer = 0.06 * wave(phase + cell.seed.random(0), 1.0) * smoothstep(0.0, 4.0, cell.border);
    let color = gradient(&DEPTHS, depth + shallows + shimmer);
    let focus = smoothstep(-0.7, 0.7, Noise(853).perlin(surface, [7, 7]));
    let caustic = smoothstep(0.6 + focus, 0.0, cell.border) * (0.1 + 0.45 * focus);
    color.lerp(CAUSTIC, caustic).extend(1.0)
}

/// Takes the straightness out of the net of light.
fn bend(p: Vec2, axis: i32) -> f32 {
    4.0 * Noise(850).fork(axis).perlin(p, [8, 8])
}
