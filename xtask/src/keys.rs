//! The three keys. Each has a shape as well as a colour, for those who cannot tell colours apart,
//! and shows both on its door and in the HUD.

use glam::{Vec2, vec2};

use crate::kit::cel::{GOLD, Tones};
use crate::kit::color::palette;
use crate::kit::sdf2::{polar_repeat, polygon, rect};

#[derive(Clone, Copy)]
pub enum Key {
    Gold,
    Silver,
    Red,
}

impl Key {
    pub const fn tones(self) -> Tones {
        const SILVER: Tones = palette([0x586c8c, 0x9cb0cc, 0xd4e4f4, 0xffffff]);
        const SCARLET: Tones = palette([0x700c10, 0xb81818, 0xec2c20, 0xff8860]);
        match self {
            Self::Gold => GOLD,
            Self::Silver => SILVER,
            Self::Red => SCARLET,
        }
    }

    /// The outline of its bow, about 1 in radius, with y up: a trefoil, a cogwheel or a lozenge.
    pub fn bow(self, p: Vec2) -> f32 {
        match self {
            Self::Gold => trefoil(p),
            Self::Silver => cogwheel(p),
            Self::Red => lozenge(p),
        }
    }
}

fn trefoil(p: Vec2) -> f32 {
    let spoke = polar_repeat(vec2(p.y + 0.1, p.x), 3);
    let lobes = spoke.distance(Vec2::X * 0.56) - 0.56;
    let hub = p.length() - 0.5;
    lobes.min(hub)
}

fn cogwheel(p: Vec2) -> f32 {
    let wheel = p.length() - 0.82;
    let teeth = rect(polar_repeat(p, 8), [0.0, -0.17], [1.1, 0.17]);
    wheel.min(teeth)
}

fn lozenge(p: Vec2) -> f32 {
    let quarter = [
        [0.52, -0.52],
        [1.25, 0.0],
        [0.52, 0.52],
        [0.0, 1.2],
        [-0.52, 0.52],
        [-0.52, -0.52],
    ];
    polygon(p.abs(), &quarter)
}
