//! The sliding door and its frame, in iron and bronze so that they suit both keep and works.

use glam::{Vec2, vec2};

use super::steel::{iron, rivet, sheet};
use super::weathering::{rust_color, streaks};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{octagon, polyline, rect, segment};

pub const BRONZE: Color = rgb(0xa88040);
const WARM_TINT: Color = rgb(0xe0d8cc);
const VERDIGRIS: Color = rgb(0x46706c);
pub const GRIME: Color = rgb(0x26241e);
const RECESS: Color = rgb(0x242020);
const BRIGHT_STEEL: Color = rgb(0xa8acb0);
const TRACK: Color = rgb(0x1c1a1a);

fn bronze(p: Vec2, height: f32) -> Texel {
    let tarnish = Noise(120).fbm(p, [12, 12]);
    let color = BRONZE * (1.0 + 0.35 * tarnish);
    Texel::new(height + 0.1 * tarnish, color).glossy(0.8)
}

fn frame_steel(p: Vec2, height: f32) -> Texel {
    let mut texel = sheet(p, Noise(121), height);
    texel.color *= WARM_TINT;
    texel
}

/// Upright ribs under old verdigris paint.
fn ribbed(p: Vec2) -> Texel {
    let groove = repeat(p.x - 4.0, 11.0).abs();
    let paint = VERDIGRIS * (1.0 + 0.3 * Noise(122).fbm(p, [10, 3]));
    let mut texel = Texel::new(smoothstep(0.0, 2.0, groove) * 1.4 - 0.5, paint).glossy(0.4);
    let wear = Noise(123).fbm(p, [10, 7]) + 0.2 * smoothstep(2.5, 0.5, groove);
    let flaked = smoothstep(0.45, 0.6, wear);
    texel.stain(rust_color(p) * 0.7, flaked * 0.85);
    texel.height -= flaked * 0.2;
    texel
}

pub fn leaf(p: Vec2) -> Texel {
    let mut texel = iron(p, 0.0);
    texel.lay(rect(p, [0.5; 2], [127.5; 2]), 2.0, frame_steel(p, 4.5));

    // The lower half mirrors the upper.
    let half = vec2(p.x, (p.y - 64.0).abs());
    let panel = octagon(half, [27.0, 13.0], [115.0, 51.0], 5.0);
    texel.lay(panel, 1.5, ribbed(p));
    if panel < 0.0 {
        cross_brace(&mut texel, p, half);
    }
    texel.dome(panel - 0.5, 1.3, bronze(p, 4.2));
    edge_rivets(&mut texel, p, half);

    chevrons(&mut texel, p, half);
    let dirt = 0.4 * streaks(p, Noise(124)) + 0.25 * smoothstep(105.0, 128.0, p.y);
    texel.stain(GRIME, dirt);
    handle(&mut texel, p, half);
    texel
}

/// A plate across the middle, whose chevrons point away from the handle.
fn chevrons(texel: &mut Texel, p: Vec2, half: Vec2) {
    let plate = octagon(half, [30.0, -8.5], [113.0, 8.5], 3.0);
    texel.lay(plate, 1.0, iron(p, 3.0));
    for x in [52.0, 67.0, 82.0] {
        let chevron = polyline(half, &[[x + 8.0, 0.0], [x, 8.0]]) - 2.6;
        texel.lay(chevron.max(half.y - 6.0), 1.0, bronze(p, 4.6));
    }
}

fn edge_rivets(texel: &mut Texel, p: Vec2, half: Vec2) {
    for y in [7.0, 121.0] {
        rivet(texel, p, vec2(repeat(p.x - 7.0, 14.25), p.y - y), 2.1);
    }
    if half.y < 50.0 {
        let y = repeat(p.y - 64.0, 14.25);
        rivet(texel, p, vec2(p.x - 121.0, y), 2.1);
        rivet(texel, p, vec2(p.x - 7.0, y), 2.1);
    }
}

fn cross_brace(texel: &mut Texel, p: Vec2, half: Vec2) {
    let brace = vec2((p.x - 71.0).abs(), half.y);
    let strap = segment(brace, [0.0, 9.0], [48.0, 55.0]) - 4.2;
    texel.lay(strap, 1.2, iron(p, 3.4));
    for step in [0.3, 0.5, 0.7] {
        let stud = vec2(0.0, 9.0).lerp(vec2(48.0, 55.0), step);
        texel.dome(brace.distance(stud), 1.9, bronze(p, 3.2));
    }
}

fn handle(texel: &mut Texel, p: Vec2, half: Vec2) {
    let plate = octagon(half, [4.0, -21.0], [24.0, 21.0], 4.0);
    texel.lay(plate, 1.3, bronze(p, 7.0));
    let recess = octagon(half, [7.5, -16.0], [20.5, 16.0], 3.0);
    texel.lay(recess, 1.2, Texel::new(1.0, RECESS));
    if recess < 0.0 {
        let grip = Texel::new(5.2, BRIGHT_STEEL).glossy(1.0);
        texel.dome(p.x - 14.0, 2.3, grip);
    }
}

pub fn jamb(p: Vec2) -> Texel {
    let half = vec2((p.x - 64.0).abs(), p.y);
    let mut texel = frame_steel(p, 3.0);
    let bay = vec2(half.x, repeat(p.y - 32.0, 64.0));
    let panel = octagon(bay, [29.0, -25.0], [53.0, 25.0], 4.0);
    texel.lay(panel, 1.5, ribbed(p));
    texel.score(repeat(p.y, 64.0), 1.1);
    let y = repeat(p.y - 8.0, 16.0);
    rivet(&mut texel, p, vec2(half.x - 58.5, y), 1.9);

    texel.lay(half.x - 24.0, 1.5, iron(p, 5.5));
    rivet(&mut texel, p, vec2(half.x - 17.5, y), 2.3);
    texel.lay(half.x - 11.5, 1.0, bronze(p, 7.0));
    texel.stain(GRIME, 0.4 * streaks(p, Noise(125)));
    texel.lay(half.x - 8.0, 1.2, Texel::new(-2.0, TRACK));
    let tooth = rect(vec2(half.x, repeat(p.y, 4.0)), [-3.0, -1.1], [3.0, 1.1]);
    texel.lay(tooth, 0.7, iron(p, -0.5));
    texel
}
