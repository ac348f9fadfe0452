//! The maze's wall: dark panels lit by their own trim.

use glam::{Vec2, vec2};

use super::steel::sheet;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{ramp, repeat};
use crate::kit::flat::{octagon, polyline, rect};
use crate::kit::noise::Noise;
use crate::kit::relief::Texel;

const TUBE: [Color; 3] = palette([0xe0fcff, 0x48bcff, 0x1c50e8]);

pub fn panels(p: Vec2) -> Texel {
    let q = (p - 64.0).abs();
    let panel = |seed, height| {
        let steel = sheet(p, Noise(seed), height);
        Texel {
            color: steel.color * Color::new(0.13, 0.14, 0.27),
            gloss: 0.15,
            ..steel
        }
    };
    let mut texel = Texel::new(0.0, rgb(0x080a18));
    texel.lay(rect(q, [-1.0; 2], [63.4, 47.0]), 1.5, panel(410, 3.0));
    texel.lay(rect(q, [0.6, 57.0], [63.4, 65.0]), 1.5, panel(411, 3.5));
    let inlay = octagon(q, [-46.0, -32.0], [46.0, 32.0], 11.0);
    texel.lay(inlay + 4.0, 2.0, panel(412, 0.5));
    let louvre = rect(vec2(q.x, repeat(q.y - 3.0, 6.0)), [0.0; 2], [13.0, 0.0]) - 1.4;
    texel.lay(
        louvre.max(q.y - 18.0),
        0.8,
        Texel::new(-1.5, rgb(0x080a18)).glowing(rgb(0x40208c)),
    );
    texel.dome(
        q.distance(vec2(56.0, 40.0)),
        2.0,
        panel(413, 3.0).glossy(1.5),
    );

    let trace = polyline(q, &[[21.0, 20.0], [28.0, 20.0], [34.0, 14.0], [34.0, 6.0]])
        .min(q.distance(vec2(34.0, 5.0)) - 1.2);
    texel.glow += rgb(0x6840d8) * ramp(0.9, 0.3, trace);
    let from_tube = inlay.abs().min((q.y - 52.0).abs());
    let spill = ramp(13.0, 0.0, from_tube);
    texel.glow += TUBE[2] * 0.32 * spill * spill;
    texel.dome(
        from_tube,
        2.2,
        Texel::new(2.5, Color::ZERO).glowing(gradient(&TUBE, from_tube / 2.2)),
    );
    texel
}
