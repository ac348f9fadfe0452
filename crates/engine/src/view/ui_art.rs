//! The few shapes that every screen draws with.

use std::sync::LazyLock;

use cub3d_format::image::builtin;
use cub3d_render::scene::Patch;
use glam::{Vec2, uvec2, vec2};
use image::{Rgba, RgbaImage};

use super::sheets::{Sheet, Sheets};

/// In texels.
const ARROW_SIDE: u32 = 48;
const BEAM_SIDE: u32 = 96;
const FADE_WIDTH: u32 = 256;

pub struct UiArt {
    pub white: Patch,
    /// `arrow` and `beam` point right: an arrowhead, and a right-angled beam from the middle of the
    /// left edge.
    pub arrow: Patch,
    pub beam: Patch,
    /// White at its left edge, and clear at its right.
    pub fade: Patch,
    pub logo: Patch,
}

impl UiArt {
    pub fn new(sheets: &mut Sheets) -> Self {
        static SHEETS: LazyLock<[Sheet; 5]> = LazyLock::new(|| {
            let images = [
                shape(1, |_| 1.0),
                shape(ARROW_SIDE, arrow),
                shape(BEAM_SIDE, beam),
                fade(),
                builtin::file("ui/logo.png"),
            ];
            images.map(Sheet::new)
        });
        let [white, arrow, beam, fade, logo] =
            SHEETS.each_ref().map(|sheet| sheets.add_shared(sheet));
        Self {
            white,
            arrow,
            beam,
            fade,
            logo,
        }
    }
}

fn fade() -> RgbaImage {
    RgbaImage::from_fn(FADE_WIDTH, 1, |x, _| {
        let rest = 1.0 - x as f32 / FADE_WIDTH as f32;
        Rgba([
            255,
            255,
            255,
            (255.0 * rest * rest * (3.0 - 2.0 * rest)) as u8,
        ])
    })
}

/// A triangle with a notch in its back.
fn arrow(at: Vec2) -> f32 {
    let is_in_triangle = at.y.abs() < 0.4 * (1.0 - at.x);
    let is_past_notch = at.x > 0.3 - 0.75 * at.y.abs();
    f32::from(is_in_triangle && is_past_notch)
}

/// A wedge that fades with distance.
fn beam(at: Vec2) -> f32 {
    if 2.0 * at.y.abs() < at.x {
        1.0 - at.x
    } else {
        0.0
    }
}

/// A white square whose opacity is a function of x from 0 to 1 and y from -0.5 to 0.5.
pub fn shape(side: u32, opacity: impl Fn(Vec2) -> f32) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| {
        let at = (uvec2(x, y).as_vec2() + 0.5) / side as f32 - vec2(0.0, 0.5);
        Rgba([255, 255, 255, (255.0 * opacity(at)) as u8])
    })
}
