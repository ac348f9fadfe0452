//! Another raycaster's picture against ours: where they differ, and why.
//!
//! The why is found by imitation. A small raycaster that can make each of the usual mistakes draws
//! a grid of the picture's pixels, and the fewest mistakes that fit them best are named.

mod blur;
mod faults;
mod fit;
mod imitation;

use image::{Rgba, RgbaImage};

pub(crate) use self::faults::WALL_KEYS;
pub(crate) use self::fit::{Diagnosis, diagnose};

/// In each byte. Less is taken for rounding.
const TOLERANCE: u8 = 2;
/// In each byte. From this on, a difference is drawn at its brightest.
const GLARING: u8 = 64;

pub(crate) struct Difference {
    /// Ours in dim grey, and red to yellow where theirs differs.
    pub picture: RgbaImage,
    /// Of all pixels, from 0 to 1.
    pub share: f64,
}

/// The two are of one size. Alpha is ignored, since MiniLibX leaves it at 0.
pub(crate) fn difference(ours: &RgbaImage, theirs: &RgbaImage) -> Difference {
    let mut picture = ours.clone();
    let mut differing = 0u64;
    for (pixel, other) in picture.pixels_mut().zip(theirs.pixels()) {
        let gaps = [0, 1, 2].map(|channel| pixel[channel].abs_diff(other[channel]));
        let gap = gaps.into_iter().fold(0, u8::max);
        if gap > TOLERANCE {
            differing += 1;
            *pixel = Rgba([255, gap.min(GLARING) * 3, 0, 255]);
        } else {
            let grey = pixel[0] / 12 + pixel[1] / 6 + pixel[2] / 12;
            *pixel = Rgba([grey, grey, grey, 255]);
        }
    }
    let pixels = u64::from(ours.width()) * u64::from(ours.height());
    Difference {
        picture,
        share: differing as f64 / pixels as f64,
    }
}
