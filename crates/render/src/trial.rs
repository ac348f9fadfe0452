//! Small known frames, which a GPU must draw as the CPU does before it is trusted. A driver or a
//! browser may accept every call and still draw nothing.

use cub3d_format::image::{Clip, builtin};
use cub3d_format::{Error, Layout, Level, Rules};
use glam::{Mat2, UVec2, Vec2, dvec2, uvec2};
use image::RgbaImage;

use crate::packed_maze::PackedMaze;
use crate::scene::{Assets, Billboard, ImageKey, Quad, Scene, WHITE};
use crate::texture::TextureKind;
use crate::{Canvas, Look, cpu_canvas};

const SIZE: UVec2 = uvec2(128, 96);
/// A pixel is wrong if a channel is off by more than this. Filtering differs between GPUs.
const TOLERANCE: u8 = 32;
/// Each pass covers more of a frame than this, so that none can fail unseen.
const MAX_WRONG_SHARE: f32 = 0.05;

const KEYS: &str = "\
NO builtin:marble
SO builtin:marble
WE builtin:brick
EA builtin:brick
F 150,120,90
C 70,110,160
AMBIENT 60,60,70
TILE l light 255,230,200 6
";
/// The simplest kind of world, and the one whose shaders do the most.
const WORLDS: [(&str, &str); 2] = [
    ("a flat maze", "\n11111\n10001\n10l01\n10N01\n11111\n"),
    (
        "a world with heights",
        "\
TILE i shape pillar 0.25
ZONE h height 0 2
ZONE b height 0 2; deck 1 1.25 builtin:planks
ZONE r height 0 2; ramp N 0.5

11111
10001
1il01
10N01
11111

ZONES
.....
.bbb.
.hhr.
.hhh.
",
    ),
];

/// One scene of each kind of world, by name.
pub fn scenes() -> impl Iterator<Item = (&'static str, Scene)> {
    WORLDS.into_iter().map(|(name, world)| (name, scene(world)))
}

fn scene(world: &str) -> Scene {
    let text = format!("{KEYS}{world}");
    let level = Level::from_bytes(text.as_bytes(), "trial.cub", Rules::Normal);
    let Layout::Maze(maze) = &level.expect("the map is valid").layout else {
        unreachable!("a .cub map is a maze");
    };
    let mut maze = PackedMaze::new(maze);
    let sprite = Clip::still(builtin::image("crates"));
    let sprite = maze.add_clip(&sprite, TextureKind::Cutout).at(0);
    let sheets = Vec::new();

    let mut scene = Scene::new(Assets { maze, sheets }.into());
    scene.start(SIZE, 1.0);
    scene.camera.position = dvec2(2.4, 3.9);
    scene.camera.focal = SIZE.y as f32 / 2.0;
    let sprite = Billboard::standing(dvec2(2.5, 2.95), 0.0, sprite);
    scene.billboards.push(sprite);

    let paint = || Some((RgbaImage::clone(&builtin::image("grass")), Vec2::ZERO));
    let added = scene.overlay.images.get_or_add(ImageKey::Picture(0), paint);
    let mut patch = added.expect("the sheet has room").patch;
    patch.size = patch.size.min(SIZE / 3);
    scene.overlay.quads.push(Quad {
        patch,
        origin: Vec2::ZERO,
        axes: Mat2::from_diagonal(patch.size.as_vec2()),
        tint: WHITE,
        lit: false,
    });
    scene
}

/// How a picture differs from the CPU's.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    /// The share of its pixels that are wrong, from 0 to 1.
    pub wrong_share: f32,
}

impl Difference {
    pub fn between(drawn: &RgbaImage, expected: &RgbaImage) -> Self {
        let is_wrong = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
            (0..3).any(|channel| a[channel].abs_diff(b[channel]) > TOLERANCE)
        };
        let wrong = drawn.pixels().zip(expected.pixels()).filter(is_wrong);
        Self {
            wrong_share: wrong.count() as f32 / expected.pixels().len() as f32,
        }
    }

    pub fn is_wrong(self) -> bool {
        self.wrong_share > MAX_WRONG_SHARE
    }
}

/// Fails unless `drawn` is the picture of `scene`.
pub fn judge(drawn: &RgbaImage, scene: &Scene, look: Look) -> Result<(), Error> {
    let difference = Difference::between(drawn, &cpu_canvas(look).picture(scene)?);
    if difference.is_wrong() {
        let percent = 100.0 * difference.wrong_share;
        return Err(Error::System(format!(
            "it drew {percent:.0}% of a trial frame wrongly"
        )));
    }
    Ok(())
}

/// Fails unless `canvas` draws each scene rightly.
pub fn run(canvas: &mut dyn Canvas, look: Look) -> Result<(), Error> {
    scenes().try_for_each(|(_, scene)| judge(&canvas.picture(&scene)?, &scene, look))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn a_frame_that_lacks_any_one_pass_is_wrong() {
        type Fault = fn(&mut Scene);
        let faults: [(&str, Fault); 4] = [
            ("world", |scene| scene.backdrop = Some(crate::scene::BLACK)),
            ("sprites", |scene| scene.billboards.clear()),
            ("overlay", |scene| scene.overlay.quads.clear()),
            ("light", |scene| {
                let mut assets = Assets::clone(&scene.assets);
                assets.maze.lamps.clear();
                assets.maze.light_maps = Default::default();
                scene.assets = Arc::new(assets);
            }),
        ];
        for (pass, leave_out) in faults {
            for ((name, whole), (_, mut faulty)) in scenes().zip(scenes()) {
                leave_out(&mut faulty);
                let drawn = cpu_canvas(Look::Modern).picture(&faulty).unwrap();
                assert!(judge(&drawn, &faulty, Look::Modern).is_ok());
                assert!(
                    judge(&drawn, &whole, Look::Modern).is_err(),
                    "{name} passes without its {pass}"
                );
            }
        }
    }
}
