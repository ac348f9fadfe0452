//! Plant mounted on the steel wall.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::steel::{iron, plates, rivet, sheet};
use super::weathering::{hazard_stripes, rust_color, streaks, worn_paint};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{octagon, polar_repeat, rect, segment};

const BRASS: Color = rgb(0xa8843c);
const SOOT: Color = rgb(0x22201e);
const DUCT: Color = rgb(0x121316);
const COPPER: Color = rgb(0x9c6444);
const PIPE_GREEN: Color = rgb(0x4e7458);
const WHEEL_RED: Color = rgb(0xbc2c20);
const NEEDLE: Color = rgb(0xb01c14);
const DIAL_MARK: Color = rgb(0x282420);
const DIAL_FACE: Color = rgb(0xdcd4b8);

/// As `phase` runs from 0 to 1, each blade of the fan turns into the place of the next.
pub fn vent(p: Vec2, phase: f32) -> Texel {
    let mut texel = plates(p);
    let q = p - vec2(64.0, 62.0);
    let radius = q.length();
    let outline = octagon(q, [-45.0; 2], [45.0; 2], 9.0);
    let mut housing = sheet(p, Noise(80), 5.5);
    housing.color *= 0.75;
    if radius > 42.5 && outline < -3.0 {
        hazard_stripes(&mut housing, p, 12.0);
    }
    rivet(&mut housing, p, q.abs() - 35.5, 2.6);
    housing.stain(SOOT, 0.5 * streaks(p, Noise(81)));
    texel.lay(outline, 2.0, housing);

    fan(&mut texel, p, q, phase);

    fan_guard(&mut texel, p, q);
    texel
}

fn fan_guard(texel: &mut Texel, p: Vec2, q: Vec2) {
    let radius = q.length();
    let guard = iron(p, 5.0);
    let from_rings = (radius - 16.0).abs().min((radius - 26.5).abs());
    texel.dome(from_rings, 0.9, guard);
    if radius < 38.0 {
        texel.dome(q.abs().min_element(), 1.4, guard);
    }
    texel.dome(radius - 38.5, 3.0, sheet(p, Noise(83), 5.0).glossy(0.9));
    texel.lay(radius - 8.5, 2.0, sheet(p, Noise(83), 8.0));
    texel.dome(radius, 4.2, Texel::new(6.5, BRASS).glossy(1.0));
}

/// `q` is the offset from its hub.
fn fan(texel: &mut Texel, p: Vec2, q: Vec2, phase: f32) {
    const BLADES: u32 = 6;
    let radius = q.length();
    texel.lay(radius - 37.0, 1.0, Texel::new(-4.0, DUCT));
    let angle = radius * 0.02 + 0.3 + phase * TAU / BLADES as f32;
    let blade = polar_repeat(Vec2::from_angle(angle).rotate(q), BLADES);
    let blade_edge = (blade.y.abs() - radius * 0.33 - 0.5).max(radius - 34.0);
    let mut pitched = sheet(p, Noise(82), 1.0 + blade.y * 0.28);
    pitched.color *= 0.8;
    texel.lay(blade_edge, 0.7, pitched);
}

pub fn pipes(p: Vec2) -> Texel {
    let mut texel = plates(p);
    let copper = Texel::new(3.0, COPPER).glossy(0.8);
    let green = Texel::new(3.0, PIPE_GREEN).glossy(0.6);
    // The cross pipes stay between the risers, so that this wall can stand beside a plain one.
    if (38.0..106.0).contains(&p.x) {
        for y in [80.0, 91.0] {
            pipe(&mut texel, p, vec2(p.y - y, p.x - 66.0), 3.4, copper);
        }
    }
    let flange = (p.y - 62.0).abs() - 42.0;
    let thin_riser = vec2(p.x - 106.0, repeat(p.y - 40.0, 64.0));
    let thin_steel = sheet(p, Noise(84), 5.0).glossy(0.9);
    pipe(&mut texel, p, thin_riser, 4.5, thin_steel);
    let thick_steel = sheet(p, Noise(85), 4.0).glossy(0.9);
    pipe(&mut texel, p, vec2(p.x - 84.0, flange), 7.0, thick_steel);
    pipe(&mut texel, p, vec2(p.x - 38.0, flange), 12.0, green);
    handwheel(&mut texel, p, p - vec2(38.0, 60.0));
    gauge(&mut texel, p - vec2(84.0, 48.0));
    texel
}

/// `q.x` is the offset from the pipe's axis and `q.y` from the nearest coupling.
fn pipe(texel: &mut Texel, p: Vec2, q: Vec2, radius: f32, mut stock: Texel) {
    stock.color *= 1.0 + 0.25 * Noise(86).fbm(p, [12, 5]);
    let leak = Noise(87).fbm(p, [14, 6]) + 0.7 * smoothstep(14.0, 2.0, q.y.abs());
    stock.stain(rust_color(p), 0.8 * smoothstep(0.4, 0.8, leak));
    texel.dome(q.x, radius, stock);

    let half_length = 2.0 + radius * 0.2;
    if q.y.abs() < half_length {
        let chamfer = smoothstep(half_length - 1.2, half_length, q.y.abs());
        let mut coupling = sheet(p, Noise(88), stock.height - chamfer).glossy(0.9);
        coupling.score(q.y, 0.8);
        texel.dome(q.x, radius * 1.12 + 1.0, coupling);
    }
}

fn handwheel(texel: &mut Texel, p: Vec2, q: Vec2) {
    texel.lay(octagon(q, [-13.5; 2], [13.5; 2], 6.0), 4.0, iron(p, 15.5));
    let mut red = iron(p, 17.0);
    worn_paint(&mut red, p, WHEEL_RED);
    let red = red.glossy(0.7);
    let from_spoke = segment(polar_repeat(q.perp(), 5), [0.0, 0.0], [15.0, 0.0]);
    texel.dome(from_spoke, 1.8, red);
    texel.dome(q.length() - 16.0, 2.8, red);
    texel.dome(q.length(), 3.8, Texel::new(17.0, BRASS).glossy(1.0));
}

/// A pressure dial centred on the origin of `q`.
fn gauge(texel: &mut Texel, q: Vec2) {
    let radius = q.length();
    let tick = rect(polar_repeat(q, 10), [5.0, -0.45], [6.8, 0.45]);
    let from_needle = segment(q, [-1.0, 1.0], [3.8, -4.2]);
    let color = if from_needle < 0.7 {
        NEEDLE
    } else if tick < 0.0 && q.y < 4.0 {
        DIAL_MARK
    } else {
        DIAL_FACE
    };
    texel.lay(radius - 8.5, 0.5, Texel::new(12.0, color));
    texel.dome(radius - 8.8, 1.6, Texel::new(12.0, BRASS).glossy(1.0));
}
