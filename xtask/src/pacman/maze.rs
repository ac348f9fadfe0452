//! The maze itself: its walls, its pellets and the way out.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};

use crate::kit::autotile::Piece;
use crate::kit::canvas::{Canvas, translucent};
use crate::kit::cel::{Cel, FRAME, GOLD, INK, IRON, MIDDLE, RED, Tones, WHITE, picture, sprites};
use crate::kit::color::{Color, band, gradient, palette, rgb};
use crate::kit::curve::{sine, smoothstep};
use crate::kit::sdf2::{disc, polar_repeat};

const PINSTRIPE: Color = rgb(0x4830b8);
const DOT_HALO: Color = rgb(0xff9040);

pub fn wall() -> Canvas {
    let tile = |piece| Canvas::supersampled(FRAME, 3, |p| neon_wall(p, piece));
    Canvas::strip(&Piece::ALL.map(tile))
}

fn neon_wall(p: Vec2, piece: Piece) -> Vec4 {
    const TUBE: [Color; 5] = palette([0xd8fcff, 0x40b8ff, 0x1c4ce0, 0x14288c, 0x0c1858]);
    const FILL: Color = rgb(0x080c2c);
    let inside = piece.depth(p, 12.0) - 4.5;
    let glow = gradient(&TUBE, (inside.abs() - 0.3) / 3.6);
    if inside < 0.0 {
        return translucent(glow, smoothstep(-4.5, -1.0, inside));
    }
    let pinstripe = smoothstep(0.8, 0.3, (inside - 5.0).abs());
    glow.lerp(FILL, smoothstep(2.0, 9.0, inside))
        .lerp(PINSTRIPE, pinstripe)
        .extend(1.0)
}

pub fn dot() -> Canvas {
    const PEARL: [Color; 4] = palette([0xe08848, 0xf8b870, 0xffe4b0, 0xffffff]);
    let halo = Canvas::supersampled(FRAME, 1, |p| {
        translucent(DOT_HALO, 0.4 * smoothstep(7.0, 2.0, p.distance(MIDDLE)))
    });
    picture(FRAME, |cel| cel.ball(MIDDLE.into(), [3.3; 2], PEARL)).over(&halo)
}

pub fn portal() -> Canvas {
    sprites(4, |cel, frame| {
        if frame == 0 {
            shutter(cel);
            rim(cel, IRON, RED[2]);
        } else {
            vortex(cel, frame);
            rim(cel, GOLD, WHITE);
        }
    })
}

fn shutter(cel: &mut Cel) {
    const LEAVES: f32 = 6.0;
    const LEAF_TONES: [Color; 5] = [INK, IRON[1], IRON[1], IRON[0], IRON[0]];
    let q = cel.p - MIDDLE;
    let radius = q.length();
    let across_leaf = (q.to_angle() * LEAVES / TAU + radius * 0.09).rem_euclid(1.0);
    cel.fill(radius - 12.0, band(&LEAF_TONES, across_leaf));
    cel.ball(MIDDLE.into(), [3.0; 2], RED);
}

fn vortex(cel: &mut Cel, frame: usize) {
    const TONES: [Color; 6] = palette([0x240c58, 0x5820a8, 0xa038e0, 0x48a8fc, 0x98f4ff, 0xffffff]);
    const ARMS: f32 = 3.0;
    let q = cel.p - MIDDLE;
    let radius = q.length();
    let swirl = sine(q.to_angle() * ARMS + radius * 0.75 + frame as f32 * TAU / 3.0);
    let tone = 1.12 - radius * 0.075 + 0.24 * swirl;
    cel.fill(radius - 12.0, band(&TONES, tone));
}

/// A ring with four lamps on it.
fn rim(cel: &mut Cel, metal: Tones, light: Color) {
    cel.form(1.8, metal, |p| disc(p, MIDDLE.into(), 13.0).abs() - 1.8);
    let diagonal = (cel.p - MIDDLE).rotate(Vec2::ONE.normalize());
    let from_lamp = disc(polar_repeat(diagonal, 4), [13.0, 0.0], 0.0);
    cel.fill(from_lamp - 2.6, INK);
    cel.fill(from_lamp - 1.7, light);
}
