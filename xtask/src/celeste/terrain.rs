//! What the climber stands on, and what she must not.

use glam::{Vec2, Vec2Swizzles, uvec2, vec2};

use super::SNOW;
use crate::kit::autotile::{autotile, ripple, stones};
use crate::kit::canvas::Canvas;
use crate::kit::cel::{Cel, INK, SIDE, WHITE, picture, sprites};
use crate::kit::color::{Color, band, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::noise::Noise;
use crate::kit::sdf2::{polylines, rect};

const ROCK: [Color; 7] = palette([
    0x281c30, 0x3c2a3c, 0x563c48, 0x765254, 0x986c60, 0xb88c70, 0xd8b08c,
]);
const CRACK: Color = rgb(0x180c1c);

pub fn rock() -> Canvas {
    autotile(|cel, piece| {
        let depth = |p| piece.depth(p, 5.0) - 0.3 - 0.7 * ripple(p, Noise(320), [5, 5]);
        // The heart of the rock is dim, so that the edges a player needs stand out.
        let exposure = 0.45 + 0.65 * smoothstep(15.0, 6.0, depth(cel.p));
        let tone = stones(cel.p, Noise(327), 3) * exposure;
        cel.fill(-depth(cel.p), band(&ROCK, tone));
        cel.fill((depth(cel.p) - 0.5).abs() - 0.5, INK);
        snow_cap(cel, |p| piece.depth(p, 5.0));
    })
}

/// Snow on whatever faces up, given how far each point lies inside the rock.
fn snow_cap(cel: &mut Cel, depth: impl Fn(Vec2) -> f32) {
    let p = cel.p;
    let thickness = 4.0 + 2.6 * ripple(p.with_y(0.0), Noise(322), [5, 1]);
    let is_covered = |p: Vec2| {
        let above = depth(p - Vec2::Y * thickness);
        above < 3.0 && above < depth(p) - 0.7
    };
    if depth(p) < 0.0 {
        return;
    }
    if is_covered(p) {
        let is_deep = |down: f32| is_covered(p + Vec2::Y * down);
        // The more snow there is below, the brighter.
        let tone = [1.0, 3.0, 4.0]
            .into_iter()
            .filter(|&down| is_deep(down))
            .count();
        cel.paint(SNOW[tone]);
    } else if is_covered(p - Vec2::Y) {
        cel.paint(ROCK[0]);
    }
}

pub fn ice() -> Canvas {
    const ICE: [Color; 7] = palette([
        0x101c44, 0x162c5c, 0x1c407c, 0x285c9c, 0x3c84c0, 0x70bce4, 0xd0f4ff,
    ]);
    autotile(|cel, piece| {
        let p = cel.p;
        let depth = piece.depth(cel.p, 3.0);
        let shard = Noise(323).voronoi(p * 4.0, 2);
        let facet = 0.1 * shard.seed.random(0) - 0.0022 * shard.offset.element_sum();
        let fracture = if shard.border < 1.8 { 0.15 } else { 0.0 };
        let diagonal = (p.x + p.y) as u32 % 32;
        let gleam = if matches!(diagonal, 9..=12 | 15) {
            0.2
        } else {
            0.0
        };
        let tone = 0.2 + facet + fracture + (0.33 + gleam) * smoothstep(13.0, 1.0, depth);
        cel.fill(-depth, band(&ICE, tone));
        let is_lit = piece.depth(p - vec2(0.5, 1.0), 3.0) < depth;
        let inner_rim = if is_lit { ICE[5] } else { ICE[4] };
        let outer_rim = if is_lit { ICE[6] } else { ICE[0] };
        cel.fill((depth - 1.0).abs() - 1.0, inner_rim);
        cel.fill((depth - 0.5).abs() - 0.5, outer_rim);
    })
}

pub fn backrock() -> Canvas {
    const SLATE: [Color; 5] = palette([0x202234, 0x26293c, 0x2c3044, 0x34384c, 0x3c4258]);
    autotile(|cel, piece| {
        let depth = piece.depth(cel.p, 10.0) - 1.8 - 1.8 * ripple(cel.p, Noise(324), [4, 4]);
        let color = if depth < 1.0 {
            SLATE[0]
        } else {
            band(&SLATE, stones(cel.p, Noise(325), 2))
        };
        cel.fill(-depth, color);
    })
}

pub fn spikes() -> Canvas {
    const STEEL: [Color; 4] = palette([0x485080, 0x8490bc, 0xc8d8f0, 0xffffff]);
    sprites(4, |cel, frame| {
        let flipped = SIDE - cel.p;
        // They point up, right, left and down.
        let upright = match frame {
            0 => cel.p.with_y(flipped.y),
            1 => cel.p.yx(),
            2 => cel.p.with_x(flipped.x).yx(),
            _ => cel.p,
        };
        let along = upright.x;
        let height = upright.y;
        let across = repeat(along - 4.5, 8.0);
        let length = if along % 16.0 < 8.0 { 15.0 } else { 12.5 };
        let half_width = 3.7 * (1.0 - height / length);
        let side_light = if across <= 0.0 { 0.22 } else { -0.3 };
        let tone = 0.4 + 0.03 * height + side_light;
        let color = if across == 0.0 {
            WHITE
        } else {
            band(&STEEL, tone)
        };
        cel.fill(across.abs() - half_width, color);
        cel.fill(height - 1.0, STEEL[0]);
    })
}

pub fn cracked_block() -> Canvas {
    const CRACKS: [&[[f32; 2]]; 4] = [
        &[
            [35.0, 4.0],
            [30.0, 15.0],
            [36.0, 23.0],
            [30.0, 33.0],
            [35.0, 43.0],
            [28.0, 52.0],
            [31.0, 63.0],
        ],
        &[[30.0, 33.0], [20.0, 30.0], [13.0, 37.0], [3.0, 35.0]],
        &[[36.0, 23.0], [46.0, 26.0], [52.0, 19.0], [61.0, 21.0]],
        &[[35.0, 43.0], [46.0, 44.0], [53.0, 53.0]],
    ];
    picture(uvec2(64, 64), |cel| {
        let p = cel.p;
        let depth = |p| 5.0 - rect(p, [5.0; 2], [59.0; 2]);
        let crack = |p| polylines(p, &CRACKS);
        let width = 1.6 - 0.035 * p.distance(Vec2::splat(SIDE));
        let bevel = 0.1 * (depth(p + 1.0) - depth(p)) * smoothstep(6.0, 3.0, depth(p));
        let tone = 0.3 + 0.55 * stones(p / 2.0, Noise(326), 3) + bevel - p.y * 0.002;
        cel.fill(-depth(p), band(&ROCK, tone));
        cel.fill(crack(p - 1.0) - width, ROCK[6]);
        cel.fill(crack(p) - width, CRACK);
        cel.fill((depth(p) - 0.5).abs() - 0.5, INK);
        snow_cap(cel, depth);
    })
}
