//! Compares another raycaster's picture with ours: where they differ, and why.
//!
//! The cause is found by imitation. A small raycaster that can make each of the usual mistakes
//! draws a grid of sample pixels. The fewest mistakes that fit them best are reported, but only if
//! they then explain the whole picture.

mod casting;
mod evidence;
mod faults;
mod fit;
mod projection;
mod proof;
mod summed_area;
mod texturing;

use cub3d_render::scene::Scene;
use image::{Rgba, RgbaImage};

use self::evidence::Evidence;
pub(crate) use self::faults::PictureFault;
pub use self::faults::{WALL_KEYS, keys_of};
use self::fit::Guess;
pub(crate) use self::projection::{Distance, Spacing};

use self::proof::{Proof, prove};

/// Per-channel differences up to this are treated as rounding.
const TOLERANCE: u8 = 2;
/// Per-channel differences from this up are drawn at full brightness.
const MAX_SHOWN_DIFFERENCE: u8 = 64;

pub enum Diagnosis {
    /// The list is empty if the walls match ours.
    Faults(Vec<PictureFault>),
    /// The outlines match ours, but the patterns on the walls with these facings do not.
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
    /// Our picture in dim grey, with red to yellow where theirs differs.
    pub picture: RgbaImage,
    /// The fraction of pixels that differ, from 0 to 1.
    pub share: f64,
}

/// The pictures must be the same size. Alpha is ignored, since MiniLibX leaves it at 0.
pub fn difference(ours: &RgbaImage, theirs: &RgbaImage) -> Difference {
    let mut picture = ours.clone();
    let mut differing = 0u64;
    for (pixel, other) in picture.pixels_mut().zip(theirs.pixels()) {
        let gaps = [0, 1, 2].map(|channel| pixel[channel].abs_diff(other[channel]));
        let gap = gaps.into_iter().fold(0, u8::max);
        if gap > TOLERANCE {
            differing += 1;
            *pixel = Rgba([255, gap.min(MAX_SHOWN_DIFFERENCE) * 3, 0, 255]);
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
