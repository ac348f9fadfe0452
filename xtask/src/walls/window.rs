//! A pointed window of stained glass, in which the sun rises over green hills.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::masonry::{Block, stone};
use super::ornaments::set_proud;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{polar_repeat, polygon, rect};

const SILL_TOP: f32 = 106.0;
const SUN: Vec2 = vec2(64.0, 53.0);
const BLUES: [Color; 3] = palette([0x2040b8, 0x3078e8, 0x68bcf8]);
const GREENS: [Color; 3] = palette([0x187848, 0x38b048, 0xa0dc58]);
const AMBERS: [Color; 3] = palette([0xf88820, 0xffcc40, 0xfff8c0]);
const RUBIES: [Color; 2] = palette([0xb01430, 0xf84838]);
const LEAD: Color = rgb(0x282830);

pub fn stained_glass(p: Vec2) -> Texel {
    set_window(stone(p), p)
}

/// Sets the window, with its surround and its sill, into what is behind it.
pub fn set_window(mut texel: Texel, p: Vec2) -> Texel {
    // Each side of the arch is struck from a centre beyond the middle.
    let q = vec2((p.x - 64.0).abs() + 16.0, p.y - 54.0);
    let opening = q.with_y(q.y.min(0.0)).length() - 43.0;
    let along = if q.y < 0.0 { q.to_angle() * 48.0 } else { q.y };
    if p.y < SILL_TOP {
        let seed = Noise(460)
            .fork((along / 13.0).floor() as i32)
            .fork((p.x < 64.0).into());
        let from_joint = repeat(along, 13.0).abs();
        let inset = from_joint.min(opening + 2.0).min(9.5 - opening);
        let block = Block {
            seed,
            inset,
            offset: Vec2::ZERO,
        };
        set_proud(&mut texel, p, &block, 2.0);
        if opening < 0.0 {
            texel = glazing(p, -opening, along);
        }
    }
    let inset = -rect(p, [23.0, SILL_TOP - 1.0], [105.0, SILL_TOP + 10.0]);
    let sill = Block {
        seed: Noise(31),
        inset,
        offset: Vec2::ZERO,
    };
    set_proud(&mut texel, p, &sill, 4.0);
    let spill = smoothstep(7.0, 0.0, opening.max(p.y - SILL_TOP));
    texel.glow += texel.color * BLUES[2] * 0.5 * spill;
    texel
}

/// `inset` is the distance in from the surround, and `along` the distance round it.
fn glazing(p: Vec2, inset: f32, along: f32) -> Texel {
    let (tint, from_lead) = pane(p, inset, along);
    let ripples = 0.95 + 0.3 * Noise(461).fbm(p, [20, 14]);
    let clarity = 0.6 + 0.4 * smoothstep(0.4, 2.2, from_lead);
    let mut texel = Texel::new(0.0, Color::ZERO).glowing(tint * ripples * clarity);
    texel.dome(from_lead, 0.65, Texel::new(0.0, LEAD));
    texel
}

/// The colour of the glass at `p`, and how far off the nearest strip of lead is.
fn pane(p: Vec2, inset: f32, along: f32) -> (Color, f32) {
    let border = inset.min(SILL_TOP - 1.0 - p.y) - 5.5;
    if border < 0.0 {
        let along = if inset < 5.5 { along } else { p.x - 60.0 };
        let tint = if along.rem_euclid(16.0) < 11.0 {
            RUBIES[1]
        } else {
            AMBERS[2]
        };
        let from_red = repeat(along, 16.0).abs();
        let from_white = repeat(along - 11.0, 16.0).abs();
        let from_bar = from_red.min(from_white);
        return (tint, from_bar.min(-border));
    }
    sunrise(p, border)
}

/// A shape in the picture, as seen from a point.
struct Layer {
    distance: f32,
    tint: Color,
    /// The distance to the nearest lead within the shape.
    from_lead: f32,
}

/// As [`pane`], for the picture that lies `border` inside the border.
fn sunrise(p: Vec2, border: f32) -> (Color, f32) {
    let shard = Noise(462).voronoi(p, 13);
    let variety = 0.5 + 0.5 * shard.seed.random(0);
    let q = p - SUN;
    let side_of_ray = repeat(q.to_angle(), TAU / 8.0).signum();
    let sun = Layer {
        distance: q.length() - 8.0,
        tint: gradient(&AMBERS, 1.1 - q.length() * 0.06),
        from_lead: f32::MAX,
    };
    let ray = [[5.0, -5.0], [22.0, 0.0], [5.0, 5.0]];
    let rays = Layer {
        distance: polygon(polar_repeat(q.perp(), 8), &ray),
        tint: gradient(&AMBERS, 0.25 + side_of_ray * 0.2),
        from_lead: f32::MAX,
    };
    let halo = Layer {
        distance: q.length() - 16.0,
        tint: gradient(&RUBIES, variety),
        from_lead: f32::MAX,
    };
    let near_hill = Layer {
        distance: 89.0 + 4.0 * wave(p.x, 50.0) - p.y,
        tint: gradient(&GREENS, 0.5 * variety),
        from_lead: shard.border,
    };
    let far_hill = Layer {
        distance: 80.0 - 4.0 * wave(p.x, 44.0) - p.y,
        tint: gradient(&GREENS, 0.5 + 0.5 * variety),
        from_lead: shard.border,
    };

    let front_to_back = [sun, rays, halo, near_hill, far_hill];
    let mut from_lead = border;
    for layer in front_to_back {
        from_lead = from_lead.min(layer.distance.abs());
        if layer.distance < 0.0 {
            return (layer.tint, from_lead.min(layer.from_lead));
        }
    }
    (gradient(&BLUES, variety), from_lead.min(shard.border))
}
