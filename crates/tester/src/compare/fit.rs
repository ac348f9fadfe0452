//! Searches for the set of mistakes that best reproduces a picture.

use glam::{UVec2, UVec3, uvec2, vec2};
use rayon::prelude::*;

use super::casting::Casting;
use super::evidence::{Evidence, PATCH, evenly};
use super::faults::PictureFault;
use super::texturing::{Coloring, Texturing};

/// The number of patches sampled across and down the picture.
const SAMPLES: UVec2 = uvec2(64, 40);
/// Caps a patch's error, summed over red, green and blue, so that a minimap or a weapon cannot
/// outweigh the walls.
const MAX_PATCH_ERROR: u32 = 48;
/// To be accepted, each mistake must lower the error by this fraction: of the whole picture's
/// error, and of its own wall's.
const FAULT_PENALTY: f32 = 0.12;
const WALL_FAULT_PENALTY: f32 = 0.4;
/// In a room that looks the same every way, a turn looks like swapped walls, which are likelier.
const STANCE_FAULT_PENALTY: f32 = 1.5 * FAULT_PENALTY;

/// A hypothesis about which mistakes the other raycaster makes.
pub(super) struct Guess {
    pub casting: Casting,
    /// One per wall facing.
    pub texturings: [Texturing; 4],
    pub coloring: Coloring,
    error: u32,
}

impl Guess {
    pub fn best(evidence: &Evidence<'_>) -> Self {
        let texturings = Texturing::all();
        let castings = Casting::all(evidence.scene);
        let fitted = |casting, coloring| Self::fitted(evidence, casting, coloring, &texturings);
        let best_coloring = |casting| best(Coloring::all().map(|it| fitted(casting, it)));
        // The colouring can be found even if the walls are misplaced, so not every pair needs to be
        // tried.
        let coloring = best_coloring(castings[0]).coloring;
        let guesses = castings.par_iter().map(|&it| fitted(it, coloring));
        best_coloring(best(guesses.collect::<Vec<Self>>()).casting)
    }

    pub fn faults(&self) -> Vec<PictureFault> {
        let mut faults = self.casting.faults();
        faults.extend(Texturing::faults(self.texturings));
        faults.extend(self.coloring.faults());
        faults
    }

    /// The guess for this casting and colouring, with the best of `texturings` on each wall.
    fn fitted(
        evidence: &Evidence<'_>,
        casting: Casting,
        coloring: Coloring,
        texturings: &[[Texturing; 2]],
    ) -> Self {
        let mut on_walls = [(); 4].map(|()| vec![[0; 2]; texturings.len()]);
        let mut elsewhere = 0;
        for x in evenly(SAMPLES.x) {
            let column = casting.column(evidence.scene, x);
            let images = [0, 1, 2, 3].map(|image_of| evidence.image_on(&column, image_of));
            let extent = PATCH * vec2(column.spread, column.height.recip());
            for y in evenly(SAMPLES.y) {
                let seen = evidence.seen(vec2(x, y), PATCH, coloring);
                let place = vec2(column.across, column.down(y));
                if !(0.0..1.0).contains(&place.y) {
                    elsewhere += error(evidence.plane_color(vec2(x, y), &column, coloring), seen);
                    continue;
                }
                for (sums, [plain, dark]) in on_walls[column.facing].iter_mut().zip(texturings) {
                    let color = plain.color(images[plain.image_of], place, extent);
                    sums[0] += error(color, seen);
                    sums[1] += error(dark.shaded(color), seen);
                }
            }
        }
        let chosen = [0, 1, 2, 3].map(|wall| {
            let errors = on_walls[wall].as_flattened();
            best_texturing(wall, texturings.as_flattened(), errors)
        });
        Self {
            casting,
            texturings: chosen.map(|(texturing, _)| texturing),
            coloring,
            error: elsewhere + chosen.iter().map(|&(_, error)| error).sum::<u32>(),
        }
    }
}

/// The guess with the lowest penalised error. The first wins a tie.
fn best(guesses: impl IntoIterator<Item = Guess>) -> Guess {
    let cost = |guess: &Guess| {
        let penalties = guess.faults().into_iter().map(|fault| match fault {
            PictureFault::Turned { .. } | PictureFault::MirroredView => STANCE_FAULT_PENALTY,
            _ => FAULT_PENALTY,
        });
        penalised(guess.error, penalties.sum())
    };
    let best = (guesses.into_iter()).min_by(|a, b| cost(a).total_cmp(&cost(b)));
    best.expect("there is always the right way")
}

fn best_texturing(wall: usize, texturings: &[Texturing], errors: &[u32]) -> (Texturing, u32) {
    let cost = |&(texturing, error): &(Texturing, u32)| {
        penalised(
            error,
            WALL_FAULT_PENALTY * texturing.mistakes_on(wall) as f32,
        )
    };
    let all = texturings.iter().copied().zip(errors.iter().copied());
    let best = all.min_by(|a, b| cost(a).total_cmp(&cost(b)));
    best.expect("there is always the right way")
}

/// The constant term lets the penalty also rank guesses that have no error.
fn penalised(error: u32, penalty: f32) -> f32 {
    (error + MAX_PATCH_ERROR) as f32 * (1.0 + penalty)
}

fn error(guessed: UVec3, seen: UVec3) -> u32 {
    guessed.manhattan_distance(seen).min(MAX_PATCH_ERROR)
}
