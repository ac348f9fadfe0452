//! The door again, barred and locked in the colour of its key.

use glam::{Vec2, vec2};

use super::door::{GRIME, STRAP_OFFSET, strapped_planks};
use super::steel::iron;
use super::weathering::streaks;
use crate::keys::Key;
use crate::kit::color::{Color, gradient, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{disc, polygon, rect};

const LOCK: Vec2 = vec2(64.0, 64.0);
const LOCK_RADIUS: f32 = 27.0;
const BACKPLATE: Color = rgb(0x242024);
const KEYHOLE: Color = rgb(0x100c10);

pub fn locked_door(p: Vec2, key: Key) -> Texel {
    let plating = |height: f32| {
        let tarnish = Noise(770).fbm(p, [7, 12]);
        let color = gradient(&key.tones(), 0.48 + 0.3 * tarnish);
        Texel::new(height + 0.12 * tarnish, color * 0.75)
            .glossy(0.55)
            .glowing(color * 0.08)
    };
    let mut texel = strapped_planks(p);

    let from_band = (p.y - 64.0).abs() - STRAP_OFFSET;
    texel.lay(from_band.abs() - 9.5, 0.8, iron(p, 6.0));
    texel.lay(from_band.abs() - 8.0, 1.5, plating(8.0));
    let from_stud = vec2(repeat(p.x - 8.0, 16.0), from_band).length();
    texel.dome(from_stud, 2.6, plating(8.0).glossy(1.2));
    texel.stain(GRIME, 0.2 * streaks(p, Noise(771)));
    let q = p - LOCK;
    texel.lay(rect(q, [-6.0, -32.0], [6.0, 32.0]), 1.5, plating(7.0));

    let outline = key.bow(q * vec2(1.0, -1.0) / LOCK_RADIUS) * LOCK_RADIUS;
    texel.lay(outline - 2.0, 1.0, Texel::new(8.5, BACKPLATE));
    let crown = 12.0 + 1.5 * smoothstep(0.0, -14.0, outline);
    texel.lay(outline, 2.5, plating(crown));
    texel.score(outline + 4.5, 0.9);
    let eye = disc(q, [0.0, -3.5], 4.8);
    let slot = polygon(q, &[[0.0, -7.0], [4.2, 10.0], [-4.2, 10.0]]);
    let keyhole = eye.min(slot);
    texel.lay(keyhole, 1.0, Texel::new(6.0, KEYHOLE));
    texel
}
