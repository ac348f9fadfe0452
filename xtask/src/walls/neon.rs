//! The maze's wall: dark panels lit by their own trim.

use glam::{Vec2, vec2};

use super::steel::sheet;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{octagon, polyline, rect};

const TUBE: [Color; 3] = palette([0xe0fcff, 0x48bcff, 0x1c50e8]);
const GAP: Color = rgb(0x080a18);
const LOUVRE_GLOW: Color = rgb(0x40208c);
const TRACE_GLOW: Color = rgb(0x6840d8);
const MIDNIGHT_TINT: Color = Color::new(0.13, 0.14, 0.27);

pub fn panels(p: Vec2) -> Texel {
    let q = (p - 64.0).abs();
    let panel = |seed, height| {
        sheet(p, Noise(seed), height)
            .tinted(MIDNIGHT_TINT)
            .glossy(0.15)
    };
    let mut texel = Texel::new(0.0, GAP);
    texel.lay(rect(q, [-1.0; 2], [63.4, 47.0]), 1.5, panel(410, 3.0));
    texel.lay(rect(q, [0.6, 57.0], [63.4, 65.0]), 1.5, panel(411, 3.5));
    let inlay = octagon(q, [-46.0, -32.0], [46.0, 32.0], 11.0);
    texel.lay(inlay + 4.0, 2.0, panel(412, 0.5));
    let louvre = rect(vec2(q.x, repeat(q.y - 3.0, 6.0)), [0.0; 2], [13.0, 0.0]) - 1.4;
    let vent = Texel::new(-1.5, GAP).glowing(LOUVRE_GLOW);
    texel.lay(louvre.max(q.y - 18.0), 0.8, vent);
    let from_stud = q.distance(vec2(56.0, 40.0));
    texel.dome(from_stud, 2.0, panel(413, 3.0).glossy(1.5));

    let wire = polyline(q, &[[21.0, 20.0], [28.0, 20.0], [34.0, 14.0], [34.0, 6.0]]);
    let pad = q.distance(vec2(34.0, 5.0)) - 1.2;
    let trace = wire.min(pad);
    texel.glow += TRACE_GLOW * smoothstep(0.9, 0.3, trace);
    let from_tube = inlay.abs().min((q.y - 52.0).abs());
    let spill = smoothstep(13.0, 0.0, from_tube);
    texel.glow += TUBE[2] * 0.32 * spill * spill;
    let tube = Texel::new(2.5, Color::ZERO).glowing(gradient(&TUBE, from_tube / 2.2));
    texel.dome(from_tube, 2.2, tube);
    texel
}
