//! Another raycaster's picture against ours: where they differ, and why.
//!
//! The why is found by imitation. A small raycaster that can make each of the usual mistakes draws
//! a grid of the picture's pixels. The fewest mistakes that fit them best are named, but only if
//! they then prove to explain the whole picture.

mod blur;
mod casting;
mod evidence;
mod faults;
mod fit;
mod projection;
mod proof;
mod texturing;

use cub3d_render::scene::Scene;
use image::{Rgba, RgbaImage};

use self::evidence::Evidence;
pub use self::faults::{PictureFault, WALL_KEYS, keys_of};
use self::fit::Guess;
pub use self::projection::{Distance, Spacing};

use self::proof::{Proof, prove};

/// In each byte. Less is taken for rounding.
const TOLERANCE: u8 = 2;
/// In each byte. From this on, a difference is drawn at its brightest.
const GLARING: u8 = 64;

pub enum Diagnosis {
    /// None, if the walls are as ours.
    Faults(Vec<PictureFault>),
    /// The outlines are as ours, but not the patterns on the walls that face these ways.
    OtherPatterns(Vec<usize>),
    Unexplained,
    /// Only a flat maze can be imitated.
    NotFlat,
}

/// `ours` is the scene in the classic look, and `theirs` is of the same size.
pub fn diagnose(scene: &Scene, ours: &RgbaImage, theirs: &RgbaImage) -> Diagnosis {
    if scene.assets.maze.terrain.is_some() {
        return Diagnosis::NotFlat;
    }
    let evidence = Evidence::new(scene, ours, theirs);
    let guess = Guess::best(&evidence);
    log::debug!("the nearest guess is {:?}", guess.faults());
    match prove(&evidence, &guess) {
        Proof::Holds => Diagnosis::Faults(guess.faults()),
        Proof::OtherPatterns(walls) if guess.casting.faults().is_empty() => {
            Diagnosis::OtherPatterns(walls)
        }
        Proof::OtherPatterns(_) | Proof::OtherOutlines => Diagnosis::Unexplained,
    }
}

pub struct Difference {
    /// Ours in dim grey, and red to yellow where theirs differs.
    pub picture: RgbaImage,
    /// Of all pixels, from 0 to 1.
    pub share: f64,
}

/// The two are of one size. Alpha is ignored, since MiniLibX leaves it at 0.
pub fn difference(ours: &RgbaImage, theirs: &RgbaImage) -> Difference {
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
