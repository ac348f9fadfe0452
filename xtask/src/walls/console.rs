//! A control panel with glowing screens, set into the steel wall.

use glam::{Vec2, vec2};

use super::steel::{iron, plates, rivet, sheet};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{octagon, rect};

const GREEN: Color = rgb(0x58f47c);
const AMBER: Color = rgb(0xffb030);
const RED: Color = rgb(0xff3c28);
const CYAN: Color = rgb(0x50d0f4);
const HOLLOW: Texel = Texel::new(3.0, rgb(0x1c1e22));
const GLASS: Color = rgb(0x101618);
const RED_KEY: Color = rgb(0xb83c2c);
const BLUE_KEY: Color = rgb(0x60788c);
const BEIGE_KEY: Color = rgb(0xaca898);
const SCALE_MARK: Color = rgb(0xc8c4b0);
const KNOB: Color = rgb(0xb8b4a4);

pub fn console(p: Vec2) -> Texel {
    let mut panel = sheet(p, Noise(90), 5.0);
    panel.color *= 0.62;
    panel.score(p.y - 69.0, 1.0);
    let from_corner_rivet = (p - vec2(64.0, 62.0)).abs() - vec2(49.0, 40.5);
    rivet(&mut panel, p, from_corner_rivet, 1.6);

    for screen in &SCREENS {
        screen.draw(&mut panel, p);
    }
    lamps(&mut panel, p);
    keys(&mut panel, p);
    faders(&mut panel, p);

    let mut texel = plates(p);
    texel.lay(octagon(p, [10.0, 16.0], [118.0, 108.0], 4.0), 2.0, panel);
    texel
}

struct Screen {
    low: [f32; 2],
    high: [f32; 2],
    phosphor: Color,
    /// The brightness at each offset from the top left corner.
    picture: fn(Vec2) -> f32,
}

const SCREENS: [Screen; 3] = [
    Screen {
        low: [20.0, 26.0],
        high: [70.0, 62.0],
        phosphor: GREEN,
        picture: oscilloscope,
    },
    Screen {
        low: [79.0, 26.0],
        high: [108.0, 45.0],
        phosphor: AMBER,
        picture: readout,
    },
    Screen {
        low: [79.0, 53.0],
        high: [108.0, 62.0],
        phosphor: CYAN,
        picture: level_meter,
    },
];

impl Screen {
    fn draw(&self, panel: &mut Texel, p: Vec2) {
        let edge = octagon(p, self.low, self.high, 1.5);
        panel.lay(edge - 3.2, 1.0, iron(p, 6.5));
        let graticule = 0.07 * smoothstep(5.0, -1.0, edge);
        panel.glow += self.phosphor * graticule;
        let scanline = if p.y as i32 % 2 == 0 { 1.0 } else { 0.7 };
        let haze = 0.012 + 0.05 * smoothstep(0.0, -9.0, edge) * scanline;
        let lit = (self.picture)(p - Vec2::from(self.low)) * smoothstep(-0.5, -2.0, edge);
        let glass = Texel::new(4.0, GLASS).glowing(self.phosphor * (haze + lit));
        panel.lay(edge, 1.0, glass);
    }
}

fn oscilloscope(q: Vec2) -> f32 {
    let from_column = repeat(q.x - 0.5, 7.0).abs();
    let from_row = repeat(q.y - 4.5, 7.0).abs();
    let grid = from_column.min(from_row);
    let swing = 12.0 * smoothstep(26.0, 3.0, (q.x - 22.0).abs());
    let off_curve = (q.y - 18.0 + swing * wave(q.x, 13.0)).abs();
    let steepness = swing * 0.3 * wave(q.x + 3.25, 13.0).abs();
    let trace = off_curve / (1.0 + steepness);
    let beam = smoothstep(1.0, 0.3, trace);
    let bloom = 0.1 * smoothstep(3.5, 0.0, trace);
    0.07 * smoothstep(0.7, 0.3, grid) + beam + bloom
}

fn readout(q: Vec2) -> f32 {
    let pixel = q.as_ivec2();
    let line = Noise(91).fork(pixel.y / 4);
    let line_end = 21.0 + 8.0 * line.random(-1);
    let is_written = pixel.x > 1 && q.x < line_end && pixel.y % 4 >= 2;
    let is_letter = line.fork(pixel.x / 2).random(0) > -0.6;
    let is_ink = is_letter && line.fork(pixel.x).random(pixel.y) > -0.6;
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
    const ON: f32 = 1.0;
    const OFF: f32 = 0.08;
    let row = [
        (GREEN, ON),
        (GREEN, ON),
        (AMBER, OFF),
        (AMBER, ON),
        (RED, OFF),
        (RED, ON),
    ];
    for (index, (color, power)) in row.into_iter().enumerate() {
        let from_centre = p.distance(vec2(23.0 + 9.0 * index as f32, 77.0));
        panel.lay(from_centre - 3.7, 0.8, iron(p, 6.0));
        let core = Color::splat(0.4 * smoothstep(1.6, 0.0, from_centre));
        let bulb = Texel::new(5.5, color * 0.2)
            .glossy(1.0)
            .glowing((color * 0.6 + core) * power);
        panel.dome(from_centre, 2.6, bulb);
        panel.glow += color * power * 0.12 * smoothstep(6.5, 1.5, from_centre);
    }
}

fn keys(panel: &mut Texel, p: Vec2) {
    const PITCH: f32 = 6.0;
    let tray = rect(p, [19.0, 84.0], [73.0, 102.0]);
    panel.lay(tray - 1.0, 0.6, HOLLOW);
    if tray < 0.0 {
        let q = p - vec2(19.0, 84.0);
        let index = (q / PITCH).as_ivec2();
        let color = match Noise(92).fork(index.x).random(index.y) {
            0.8.. => RED_KEY,
            ..-0.6 => BLUE_KEY,
            _ => BEIGE_KEY,
        };
        let keycap = rect(q % PITCH, [0.5; 2], [PITCH - 0.5; 2]);
        panel.lay(keycap, 1.0, Texel::new(5.2, color));
    }
}

fn faders(panel: &mut Texel, p: Vec2) {
    for (x, setting) in [(83.5, 81.0), (93.5, 94.0), (103.5, 86.0)] {
        let q = vec2(p.x - x, p.y);
        let scale = rect(q, [2.5, 76.0], [4.5, 100.0]);
        if scale < 0.0 && p.y as i32 % 3 == 0 {
            panel.stain(SCALE_MARK, 0.6);
        }
        panel.lay(rect(q, [-1.3, 75.0], [1.3, 101.0]), 0.5, HOLLOW);
        let knob = rect(q, [-3.5, setting - 2.0], [3.5, setting + 2.0]);
        panel.lay(knob, 1.2, Texel::new(7.5, KNOB).glossy(0.5));
    }
}
