//! A self-test for WebGPU: it draws a small frame of each kind of world, which is compared with the
//! CPU's. A browser may accept every call and still draw nothing.

use cub3d_engine::view::{View, Viewport};
use cub3d_format::{Error, Level, Rules};
use cub3d_game::Game;
use cub3d_render::{Look, cpu_canvas};
use cub3d_ui::{ScreenView, ShellUi};
use glam::{UVec2, uvec2};
use image::RgbaImage;

use super::canvas::CanvasGpu;

const SIZE: UVec2 = uvec2(128, 96);
const KEYS: &str = "NO builtin:stone\nSO builtin:stone\nWE builtin:brick\nEA builtin:brick\nF 120,90,60\nC 70,110,160\n";
const ROWS: &str = "11111\n10001\n10001\n10N01\n11111\n";
/// A flat maze, and a terrain.
const WORLDS: [&str; 2] = ["", "SUN 255,216,160 225 32\n"];
/// A pixel is wrong if a channel is off by more than this. Filtering differs between GPUs.
const TOLERANCE: u8 = 32;
const MAX_WRONG_SHARE: f32 = 0.05;

pub(super) async fn run(gpu: &mut CanvasGpu) -> Result<(), Error> {
    for world in WORLDS {
        let text = format!("{KEYS}{world}{ROWS}");
        let level = Level::from_bytes(text.as_bytes(), "trial.cub", Rules::Lenient)?;
        let overlay = ShellUi {
            toast: Some("A trial frame".into()),
            ..ShellUi::default()
        };
        let mut view = ScreenView::from(View::new(&level, false));
        let scene = view.compose(&Game::new(&level), &Viewport::still(SIZE, None), &overlay);
        let expected = cpu_canvas(Look::Modern).picture(scene)?;
        let share = wrong_share(&gpu.picture(scene).await?, &expected);
        if share > MAX_WRONG_SHARE {
            let percent = 100.0 * share;
            return Err(Error::System(format!(
                "it drew {percent:.0}% of a trial frame wrongly"
            )));
        }
    }
    Ok(())
}

fn wrong_share(drawn: &RgbaImage, expected: &RgbaImage) -> f32 {
    let pairs = drawn.pixels().zip(expected.pixels());
    let wrong =
        pairs.filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > TOLERANCE));
    wrong.count() as f32 / SIZE.element_product() as f32
}
