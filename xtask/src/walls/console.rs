//! A control panel with glowing screens, set into the steel wall.

use glam::{Vec2, vec2};

use super::steel::{iron, plates, rivet, sheet};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{ramp, repeat, wave};
use crate::kit::flat::{octagon, rect};
use crate::kit::noise::Noise;
use crate::kit::relief::Texel;

const GREEN: Color = rgb(0x58f47c);
const AMBER: Color = rgb(0xffb030);
const RED: Color = rgb(0xff3c28);
const CYAN: Color = rgb(0x50d0f4);
const HOLLOW: Texel = Texel::new(3.0, rgb(0x1c1e22));

pub fn console(p: Vec2) -> Texel {
    let mut panel = sheet(p, Noise(90), 5.0);
    panel.color *= 0.62;
    panel.score(p.y - 69.0, 1.0);
    rivet(
        &mut panel,
        p,
        (p - vec2(64.0, 62.0)).abs() - vec2(49.0, 40.5),
        1.6,
    );

    screen(
        &mut panel,
        p,
        [20.0, 26.0],
        [70.0, 62.0],
        GREEN,
        oscilloscope,
    );
    screen(&mut panel, p, [79.0, 26.0], [108.0, 45.0], AMBER, readout);
    screen(
        &mut panel,
        p,
        [79.0, 53.0],
        [108.0, 62.0],
        CYAN,
        level_meter,
    );
    lamps(&mut panel, p);
    keys(&mut panel, p);
    faders(&mut panel, p);

    let mut texel = plates(p);
    texel.lay(octagon(p, [10.0, 16.0], [118.0, 108.0], 4.0), 2.0, panel);
    texel
}

/// `picture` gives the brightness at each offset from the screen's top left corner.
fn screen(
    panel: &mut Texel,
    p: Vec2,
    low: [f32; 2],
    high: [f32; 2],
    phosphor: Color,
    picture: fn(Vec2) -> f32,
) {
    let edge = octagon(p, low, high, 1.5);
    panel.lay(edge - 3.2, 1.0, iron(p, 6.5));
    panel.glow += phosphor * 0.07 * ramp(5.0, -1.0, edge);
    let scanline = if p.y as i32 % 2 == 0 { 1.0 } else { 0.7 };
    let haze = 0.012 + 0.05 * ramp(0.0, -9.0, edge) * scanline;
    let lit = picture(p - Vec2::from(low)) * ramp(-0.5, -2.0, edge);
    panel.lay(
        edge,
        1.0,
        Texel::new(4.0, rgb(0x101618)).glowing(phosphor * (haze + lit)),
    );
}

fn oscilloscope(q: Vec2) -> f32 {
    let grid = repeat(q.x - 0.5, 7.0)
        .abs()
        .min(repeat(q.y - 4.5, 7.0).abs());
    let swing = 12.0 * ramp(26.0, 3.0, (q.x - 22.0).abs());
    let trace = (q.y - 18.0 + swing * wave(q.x, 13.0)).abs()
        / (1.0 + swing * 0.3 * wave(q.x + 3.25, 13.0).abs());
    0.07 * ramp(0.7, 0.3, grid) + ramp(1.0, 0.3, trace) + 0.1 * ramp(3.5, 0.0, trace)
}

fn readout(q: Vec2) -> f32 {
    let pixel = q.as_ivec2();
    let line = Noise(91).fork(pixel.y / 4);
    let is_written = pixel.x > 1 && q.x < 21.0 + 8.0 * line.pick(-1) && pixel.y % 4 >= 2;
    let is_ink = line.fork(pixel.x / 2).pick(0) > -0.6 && line.fork(pixel.x).pick(pixel.y) > -0.6;
    if is_written && is_ink { 0.85 } else { 0.0 }
}

fn level_meter(q: Vec2) -> f32 {
    match q.x as i32 {
        x if x % 3 == 1 => 0.0,
        ..20 => 0.85,
        _ => 0.1,
    }
}

fn lamps(panel: &mut Texel, p: Vec2) {
    let row = [
        (GREEN, 1.0),
        (GREEN, 1.0),
        (AMBER, 0.08),
        (AMBER, 1.0),
        (RED, 0.08),
        (RED, 1.0),
    ];
    for (index, (color, power)) in row.into_iter().enumerate() {
        let from_centre = p.distance(vec2(23.0 + 9.0 * index as f32, 77.0));
        panel.lay(from_centre - 3.7, 0.8, iron(p, 6.0));
        let core = Color::splat(0.4 * ramp(1.6, 0.0, from_centre));
        let bulb = Texel::new(5.5, color * 0.2)
            .glossy(1.0)
            .glowing((color * 0.6 + core) * power);
        panel.dome(from_centre, 2.6, bulb);
        panel.glow += color * power * 0.12 * ramp(6.5, 1.5, from_centre);
    }
}

fn keys(panel: &mut Texel, p: Vec2) {
    const PITCH: f32 = 6.0;
    let tray = rect(p, [19.0, 84.0], [73.0, 102.0]);
    panel.lay(tray - 1.0, 0.6, HOLLOW);
    if tray < 0.0 {
        let q = p - vec2(19.0, 84.0);
        let index = (q / PITCH).as_ivec2();
        let color = match Noise(92).fork(index.x).pick(index.y) {
            0.8.. => rgb(0xb83c2c),
            ..-0.6 => rgb(0x60788c),
            _ => rgb(0xaca898),
        };
        panel.lay(
            rect(q % PITCH, [0.5; 2], [PITCH - 0.5; 2]),
            1.0,
            Texel::new(5.2, color),
        );
    }
}

fn faders(panel: &mut Texel, p: Vec2) {
    for (x, setting) in [(83.5, 81.0), (93.5, 94.0), (103.5, 86.0)] {
        let q = vec2(p.x - x, p.y);
        if rect(q, [2.5, 76.0], [4.5, 100.0]) < 0.0 && p.y as i32 % 3 == 0 {
            panel.stain(rgb(0xc8c4b0), 0.6);
        }
        panel.lay(rect(q, [-1.3, 75.0], [1.3, 101.0]), 0.5, HOLLOW);
        let knob = rect(q, [-3.5, setting - 2.0], [3.5, setting + 2.0]);
        panel.lay(knob, 1.2, Texel::new(7.5, rgb(0xb8b4a4)).glossy(0.5));
    }
}
