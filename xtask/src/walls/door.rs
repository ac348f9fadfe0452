//! The sliding door of oak and iron, and the stone slot that it slides into.

use glam::{Vec2, vec2};

use super::fittings::{brass, flat, freestone, wrought};
use super::timber::board;
use super::weathering::{pit, streaks};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::{disc, polar_repeat, polygon, rect};

pub const BRONZE: Color = rgb(0xa88040);
pub const GRIME: Color = rgb(0x26241e);
const GAP: u32 = 0x1a120c;
const PLANK_WIDTH: f32 = TILE / 6.0;
/// How far each strap lies above or below the middle.
pub const STRAP_OFFSET: f32 = 39.0;

pub fn leaf(p: Vec2) -> Texel {
    const RING: Vec2 = vec2(30.0, 69.0);
    let mut texel = strapped_planks(p);
    let q = p - RING + Vec2::Y * 9.0;
    texel.lay(
        polar_repeat(q, 4).distance(Vec2::X * 5.5) - 5.5,
        1.0,
        wrought(p, 3.5),
    );
    texel.dome(p.distance(RING) - 10.0, 2.3, brass(p, 5.0));
    texel.dome(q.length(), 3.8, brass(p, 5.0));
    texel
}

/// The door without its ring or lock.
pub fn strapped_planks(p: Vec2) -> Texel {
    let seed = Noise(1010).fork((p.x / PLANK_WIDTH) as i32);
    let mut texel = flat(-1.0, GAP);
    texel.lay(
        0.7 - repeat(p.x, PLANK_WIDTH).abs(),
        1.6,
        board(p, seed, 1.5).tinted(1.1),
    );
    texel.stain(
        GRIME,
        0.25 * streaks(p, Noise(124)) + 0.4 * smoothstep(108.0, 128.0, p.y),
    );
    let from_plank = repeat(p.x + PLANK_WIDTH / 2.0, PLANK_WIDTH);
    let from_middle = (p.y - 64.0).abs();
    texel.dome(
        vec2(from_plank, from_middle - 21.0).length(),
        2.1,
        wrought(p, 1.5),
    );

    let q = vec2(p.x, (from_middle - STRAP_OFFSET).abs());
    let spearhead = polygon(q, &[[7.0, 0.0], [22.0, 9.0], [28.0, 0.0], [22.0, -9.0]]);
    let scroll = (disc(q, [101.0, 9.0], 6.5).abs() - 1.7).max(97.0 - q.x);
    let strap = rect(q, [20.0, -5.0], [128.0, 4.5 + 0.015 * p.x]);
    texel.lay(strap.min(spearhead).min(scroll), 1.2, wrought(p, 3.8));
    if p.x > 20.0 {
        texel.dome(
            vec2(from_plank, q.y).length(),
            2.5,
            wrought(p, 3.8).tinted(2.2),
        );
    }
    texel.lay(-rect(p, [3.5; 2], [124.5; 2]), 1.0, wrought(p, 4.2));
    texel
}

pub fn jamb(p: Vec2) -> Texel {
    const COURSE: f32 = TILE / 4.0;
    let from_middle = (p.x - 64.0).abs();
    let course = (p.y / COURSE) as i32;
    let joint = if course % 2 == 0 { 36.0 } else { 49.0 };
    let seed = Noise(1011).fork(course).fork(((p.x - 64.0) / joint) as i32);
    let mut texel = freestone(p, 4.0).tinted(0.74 + 0.14 * seed.random(0));
    pit(&mut texel, p, seed);
    texel.score(
        repeat(p.y, COURSE).abs().min((from_middle - joint).abs()),
        1.6,
    );
    texel.score(from_middle - 16.0, 1.2);
    texel.stain(
        GRIME,
        0.3 * streaks(p, Noise(125)) + 0.3 * smoothstep(16.0, 8.0, from_middle),
    );
    texel.lay(from_middle - 9.0, 2.0, flat(-4.0, 0x282420));
    texel
}
