//! Pictures, on each backend that the machine has.

mod batch;
mod classic;
mod cpu;
mod hud;
mod light;
mod modern;
mod rays;
mod reference;
mod shaped_light;
mod terrain;
mod terrain_light;
mod validation;

use std::sync::Mutex;

use cub3d_format::testing::{left_out, level_with};
use cub3d_format::{Features, Level};
use cub3d_game::{Game, Setup};
use cub3d_render::gpu::{Context, Offscreen};
use cub3d_render::scene::Scene;
use cub3d_render::{Canvas, Look, wgpu};
use glam::{UVec2, dvec2};
use image::{Rgba, RgbaImage};

use crate::view::{View, Viewport};

/// Mesa's EGL is not safe to set up and tear down from several threads.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

fn on_each_gpu(mut test: impl FnMut(&dyn Fn() -> Context)) {
    let _turn = ONE_AT_A_TIME.lock();
    let mut drivers = vec![(wgpu::Backends::PRIMARY, "a Vulkan, Metal or DX12 driver")];
    if cfg!(target_os = "linux") {
        drivers.push((wgpu::Backends::GL, "a GL 4.3 driver"));
    }
    let wanted = wgpu::Backends::all().with_env();
    for (backends, name) in drivers {
        let backends = backends & wanted;
        if backends.is_empty() {
            continue;
        }
        validation::watch(|| match Context::downlevel(backends).map(drop) {
            Ok(()) => test(&|| Context::downlevel(backends).unwrap()),
            Err(_) => left_out(name),
        });
    }
}

fn on_cpu(look: Look) -> cub3d_render::cpu::Offscreen {
    cub3d_render::cpu::Offscreen::new(fearless_simd::Level::new(), look)
}

fn on_each_renderer(look: Look, mut test: impl FnMut(&mut dyn Canvas)) {
    on_each_gpu(|context| test(&mut Offscreen::new(context(), look)));
    test(&mut on_cpu(look));
}

/// A level whose text names images as `{0}`, `{1}` and so on.
fn level_of(text: &str, images: &[RgbaImage]) -> Level {
    let folder = tempfile::tempdir().unwrap();
    let mut text = text.to_owned();
    for (index, image) in images.iter().enumerate() {
        let path = folder.path().join(format!("{index}.png"));
        image.save(&path).unwrap();
        text = text.replace(&format!("{{{index}}}"), path.to_str().unwrap());
    }
    level_with(Features::ALL, &text)
}

/// Every texel differs from its neighbours, and from those of other seeds.
fn noise(width: u32, height: u32, seed: u8) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        Rgba([
            (x * 37 + y * 11) as u8,
            (y * 53 + x * 7) as u8,
            seed * 25,
            255,
        ])
    })
}

fn plain(color: [u8; 3]) -> RgbaImage {
    RgbaImage::from_pixel(1, 1, Rgba([color[0], color[1], color[2], 255]))
}

fn posed(level: &Level, x: f64, y: f64, angle: f64) -> Game {
    Game::with_setup(
        level,
        Setup {
            position: Some(dvec2(x, y)),
            angle: Some(angle),
            ..Setup::default()
        },
    )
    .unwrap()
}

fn compose<'a>(view: &'a mut View, game: &Game, viewport: Viewport) -> &'a Scene {
    view.compose(game, &viewport)
}

/// The world alone.
fn draw(canvas: &mut dyn Canvas, game: &Game, size: UVec2) -> RgbaImage {
    draw_framed(canvas, game, Viewport::still(size, None))
}

fn draw_framed(canvas: &mut dyn Canvas, game: &Game, viewport: Viewport) -> RgbaImage {
    draw_view(canvas, &mut View::new(&game.level, false), game, viewport)
}

fn draw_with_hud(canvas: &mut dyn Canvas, game: &Game, viewport: Viewport) -> RgbaImage {
    draw_view(canvas, &mut View::new(&game.level, true), game, viewport)
}

/// Through a view that is kept, so that the renderer keeps what it has loaded and lit.
fn draw_view(
    canvas: &mut dyn Canvas,
    view: &mut View,
    game: &Game,
    viewport: Viewport,
) -> RgbaImage {
    canvas.picture(compose(view, game, viewport)).unwrap()
}

#[track_caller]
fn assert_near_reference(canvas: &mut dyn Canvas, game: &Game, size: UVec2, tolerance: u8) {
    let pose = game.shooter().player().pose;
    let what = format!("{} at {size} from {pose:?}", canvas.adapter());
    let mut view = View::new(&game.level, false);
    let scene = compose(&mut view, game, Viewport::still(size, None));
    let picture = canvas.picture(scene).unwrap();
    assert_alike(&picture, &reference::draw(game, scene), tolerance, &what);
}

/// The most that any channel differs by.
fn difference(a: Rgba<u8>, b: Rgba<u8>) -> u8 {
    let channels = a.0.into_iter().zip(b.0);
    channels.map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

/// At most 0.5% of the pixels may differ, and no whole column. Rounding decides the pixels on a
/// texel's very edge.
#[track_caller]
fn assert_alike(actual: &RgbaImage, expected: &RgbaImage, tolerance: u8, what: &str) {
    assert_eq!(actual.dimensions(), expected.dimensions(), "{what}");
    let differs = |x, y| difference(actual[(x, y)], expected[(x, y)]) > tolerance;
    let columns: Vec<usize> = (0..actual.width())
        .map(|x| (0..actual.height()).filter(|&y| differs(x, y)).count())
        .collect();
    let wrong: usize = columns.iter().sum();
    if wrong * 200 > actual.pixels().len() || columns.contains(&(actual.height() as usize)) {
        let evidence = tempfile::tempdir().unwrap().keep();
        actual.save(evidence.join("actual.png")).unwrap();
        expected.save(evidence.join("expected.png")).unwrap();
        panic!(
            "{what}: {wrong} of {} pixels differ; see {}",
            actual.pixels().len(),
            evidence.display()
        );
    }
}
