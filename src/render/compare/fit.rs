//! The search for the mistakes that best explain a picture.

use std::sync::OnceLock;

use glam::{U8Vec4, UVec2, UVec3, Vec2, Vec3Swizzles, uvec2, vec2};
use image::RgbaImage;
use rayon::prelude::*;

use super::blur::Blur;
use super::faults::PictureFault;
use super::imitation::{Casting, Coloring, Flip, Texturing};
use crate::render::packed_maze::{FIRST_DOOR, FIRST_WALL, Plane};
use crate::render::scene::Scene;
use crate::render::texture::Animation;

/// So many patches across and down the picture are looked at, each of this share of its size.
const SAMPLES: UVec2 = uvec2(64, 40);
const PATCH: Vec2 = vec2(1.0 / 100.0, 1.0 / 60.0);
/// Summed over red, green and blue. A patch that is further off is simply wrong, so that a minimap
/// or a weapon cannot outweigh the walls.
const WRONG: u32 = 48;
/// Each mistake has to lower the error by this share to be believed: of the whole picture's, and of
/// its own wall's.
const DOUBT: f32 = 0.12;
const DOUBT_ON_A_WALL: f32 = 0.4;
/// In a room that looks the same every way, a turn looks like swapped walls, which are likelier.
const DOUBT_OF_A_STANCE: f32 = 1.5 * DOUBT;
/// A guess whose walls are more wrong than this, from 0 to 1, explains nothing.
const WORST_FIT: f32 = 0.45;

pub(crate) enum Diagnosis {
    /// None, if the walls are as ours.
    Faults(Vec<PictureFault>),
    Unexplained,
    /// Only a flat maze can be imitated.
    NotFlat,
}

/// `ours` is the scene in the classic look, and `theirs` is of the same size.
pub(crate) fn diagnose(scene: &Scene, ours: &RgbaImage, theirs: &RgbaImage) -> Diagnosis {
    if scene.assets.maze.terrain.is_some() {
        return Diagnosis::NotFlat;
    }
    let evidence = Evidence {
        scene,
        ours: Blur::of(ours),
        theirs: Blur::of(theirs),
        textures: scene
            .assets
            .maze
            .textures
            .iter()
            .map(|_| OnceLock::new())
            .collect(),
        texturings: Texturing::all(),
    };
    let castings = Casting::all();
    let best_coloring =
        |casting: Casting| best(Coloring::all().map(|coloring| evidence.guess(casting, coloring)));
    // Colours can be told even where the walls are misplaced, which spares trying every pair.
    let coloring = best_coloring(castings[0]).coloring;
    let guesses: Vec<Guess> = (castings.par_iter())
        .map(|&casting| evidence.guess(casting, coloring))
        .collect();
    let guess = best_coloring(best(guesses.into_iter()).casting);
    log::debug!("{:?} misfits by {}", guess.faults, guess.wall_misfit);
    if guess.wall_misfit > WORST_FIT {
        return Diagnosis::Unexplained;
    }
    Diagnosis::Faults(guess.faults)
}

struct Guess {
    casting: Casting,
    coloring: Coloring,
    faults: Vec<PictureFault>,
    error: u32,
    /// From 0 to 1.
    wall_misfit: f32,
}

/// Of equals, the first.
fn best(guesses: impl Iterator<Item = Guess>) -> Guess {
    let cost = |guess: &Guess| {
        let doubts = guess.faults.iter().map(|fault| match fault {
            PictureFault::Turned { .. } | PictureFault::MirroredView => DOUBT_OF_A_STANCE,
            _ => DOUBT,
        });
        doubted(guess.error, doubts.sum())
    };
    let best = guesses.min_by(|a, b| cost(a).total_cmp(&cost(b)));
    best.expect("there is always the right way")
}

/// Doubt also decides between guesses that have no error at all.
fn doubted(error: u32, doubt: f32) -> f32 {
    (error + WRONG) as f32 * (1.0 + doubt)
}

struct Evidence<'a> {
    scene: &'a Scene,
    ours: Blur,
    theirs: Blur,
    /// Those that have been needed.
    textures: Vec<OnceLock<Blur>>,
    texturings: Vec<Texturing>,
}

/// What a casting leaves unexplained.
struct Errors {
    /// For each way that a wall can face, under each texturing.
    walls: [Vec<u32>; 4],
    wall_samples: u32,
    elsewhere: u32,
}

impl Evidence<'_> {
    fn guess(&self, casting: Casting, coloring: Coloring) -> Guess {
        let errors = self.measure(casting, coloring);
        let chosen = [0, 1, 2, 3].map(|wall| self.best_texturing(wall, &errors.walls[wall]));
        let on_walls: u32 = chosen.iter().map(|&(_, error)| error).sum();
        let mut faults = casting.faults();
        faults.extend(texture_faults(chosen.map(|(texturing, _)| texturing)));
        faults.extend(coloring.faults());
        Guess {
            casting,
            coloring,
            faults,
            error: on_walls + errors.elsewhere,
            wall_misfit: on_walls as f32 / (WRONG * errors.wall_samples.max(1)) as f32,
        }
    }

    fn best_texturing(&self, wall: usize, errors: &[u32]) -> (Texturing, u32) {
        let cost = |&(texturing, error): &(Texturing, u32)| {
            doubted(error, DOUBT_ON_A_WALL * texturing.mistakes_on(wall) as f32)
        };
        let all = self.texturings.iter().copied().zip(errors.iter().copied());
        let best = all.min_by(|a, b| cost(a).total_cmp(&cost(b)));
        best.expect("there is always the right way")
    }

    fn measure(&self, casting: Casting, coloring: Coloring) -> Errors {
        let scene = self.scene;
        let usual_walls = scene.assets.maze.faces[usize::from(FIRST_WALL - FIRST_DOOR)];
        let usual_images = usual_walls.map(|wall| self.image(wall));
        let horizon = scene.camera.horizon(scene.size) / scene.size.y as f32;
        let mut errors = Errors {
            walls: std::array::from_fn(|_| vec![0; self.texturings.len()]),
            wall_samples: 0,
            elsewhere: 0,
        };
        for x in evenly(SAMPLES.x) {
            let column = casting.column(scene, x);
            // A door, or a wall of the legend's, has one image whichever way it faces.
            let images = if column.image == usual_walls[column.facing] {
                usual_images
            } else {
                [self.image(column.image); 4]
            };
            let extent = PATCH * vec2(column.spread, column.height.recip());
            for y in evenly(SAMPLES.y) {
                let seen = self.seen(vec2(x, y), coloring);
                let down = 0.5 + (y - horizon) / column.height;
                if !(0.0..1.0).contains(&down) {
                    let is_floor = (down > 0.0) != coloring.swaps_planes;
                    errors.elsewhere += error(self.plane_color(vec2(x, y), is_floor), seen);
                    continue;
                }
                errors.wall_samples += 1;
                let place = vec2(column.across, down);
                let sums = errors.walls[column.facing].iter_mut();
                for (sum, texturing) in sums.zip(&self.texturings) {
                    let image = images[texturing.image_of];
                    *sum += error(texturing.color(image, place, extent), seen);
                }
            }
        }
        errors
    }

    fn image(&self, animation: Animation) -> &Blur {
        let index = animation.at(self.scene.time).0 as usize;
        self.textures[index].get_or_init(|| Blur::of(&self.scene.assets.maze.textures[index].image))
    }

    /// Their patch, with its channels put right.
    fn seen(&self, place: Vec2, coloring: Coloring) -> UVec3 {
        let color = self.theirs.mean(place, PATCH);
        if coloring.swaps_channels {
            color.zyx()
        } else {
            color
        }
    }

    /// Where it has an image, our own picture stands in for it.
    fn plane_color(&self, place: Vec2, is_floor: bool) -> UVec3 {
        let maze = &self.scene.assets.maze;
        match if is_floor { maze.floor } else { maze.ceiling } {
            Plane::Color(color) => U8Vec4::from(color).truncate().as_uvec3(),
            Plane::Texture(_) | Plane::Sky(_) => self.ours.mean(place, PATCH),
        }
    }
}

/// So many places, from 0 to 1.
fn evenly(count: u32) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| (index as f32 + 0.5) / count as f32)
}

fn error(guessed: UVec3, seen: UVec3) -> u32 {
    guessed.manhattan_distance(seen).min(WRONG)
}

fn texture_faults(texturings: [Texturing; 4]) -> impl Iterator<Item = PictureFault> {
    let walls_where = |has_fault: &dyn Fn(usize, Texturing) -> bool| {
        let walls: Vec<usize> = (0..4)
            .filter(|&wall| has_fault(wall, texturings[wall]))
            .collect();
        (!walls.is_empty()).then_some(walls)
    };
    let with_images = |walls: Vec<usize>| {
        let shown = |wall: usize| (wall, texturings[wall].image_of);
        PictureFault::SwappedWalls(walls.into_iter().map(shown).collect())
    };
    let faults = [
        walls_where(&|wall, its| its.image_of != wall).map(with_images),
        walls_where(&|_, its| its.flip == Flip::Mirrored).map(PictureFault::MirroredTextures),
        walls_where(&|_, its| its.flip == Flip::UpsideDown).map(PictureFault::UpsideDown),
        walls_where(&|_, its| its.is_darkened).map(PictureFault::Darkened),
    ];
    faults.into_iter().flatten()
}
