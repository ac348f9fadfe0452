use cub3d_format::Label;
use cub3d_game::{Command, Sight};
use glam::uvec2;

use super::classic::random_games;
use super::cpu::episode_level;
use super::terrain::random_worlds;
use super::*;
use crate::{Batch, BatchOptions, PixelFormat, RenderOptions, Renderer, RendererKind};

/// The width is no multiple of a strip's, and the HUD leaves most of the world in view.
const SIZE: UVec2 = uvec2(232, 130);

fn options(renderer: RendererKind, look: Look, format: PixelFormat) -> BatchOptions {
    BatchOptions {
        picture: RenderOptions {
            width: SIZE.x,
            height: SIZE.y,
            look,
            renderer,
            ..RenderOptions::default()
        },
        format,
        threads: 3.try_into().ok(),
    }
}

fn on_each_batch(mut test: impl FnMut(RendererKind, Look)) {
    let _turn = ONE_AT_A_TIME.lock();
    let has_driver =
        Context::downlevel(wgpu::Backends::PRIMARY & wgpu::Backends::all().with_env()).is_ok();
    for look in [Look::Classic, Look::Modern] {
        test(RendererKind::Cpu, look);
        if has_driver {
            validation::watch(|| test(RendererKind::Gpu, look));
        } else {
            left_out("a Vulkan, Metal or DX12 driver");
        }
    }
}

/// Moments of a level's win, with their doors, flashes and enemies.
fn moments(level: u32, every: usize) -> Vec<Game> {
    let (mut game, win) = episode_level(level);
    let moments = win.commands().enumerate().filter_map(|(tick, command)| {
        game.step(command);
        (tick % every == 0).then(|| game.clone())
    });
    moments.collect()
}

/// Flat mazes, worlds with heights and shapes, two levels of the campaign and a tile game, mixed.
fn mixed_games() -> Vec<Game> {
    let mut games = [moments(1, 250), moments(5, 900)].concat();
    let random = random_games().step_by(9).chain(random_worlds().step_by(3));
    for (nth, (game, _)) in random.enumerate() {
        games.insert(2 * nth % games.len(), game);
    }
    games.insert(3, Game::new(&Level::built_in("classic/1-garden").unwrap()));
    games
}

#[track_caller]
fn assert_draws_as_one_by_one(batch: &mut Batch, single: &mut Renderer, sights: &[Sight<'_>]) {
    let mut pixels = vec![7; sights.len() * batch.picture_bytes()];
    batch.draw(sights, &mut pixels).unwrap();
    let pictures = pixels.chunks(batch.picture_bytes());
    for (index, (&sight, bytes)) in sights.iter().zip(pictures).enumerate() {
        let picture = RgbaImage::from_raw(SIZE.x, SIZE.y, bytes.to_vec()).unwrap();
        let expected = single.picture(sight).unwrap().0;
        let what = format!("sight {index} of {batch:?}");
        if batch.gpu.is_some() {
            // The atlas and the light map are sampled at other coordinates, which round otherwise.
            assert_alike(&picture, &expected, 2, &what);
        } else {
            assert!(picture == expected, "{what}");
        }
    }
}

#[test]
fn every_view_of_a_batch_is_the_single_renderers_picture() {
    let mut games = mixed_games();
    on_each_batch(|renderer, look| {
        let options = options(renderer, look, PixelFormat::Rgba);
        let mut batch = Batch::new(options).unwrap();
        let mut single = Renderer::new(options.picture).unwrap();
        // The second batch has more levels than the first, and the third has them in other places.
        for count in [5, games.len(), games.len() - 7] {
            let mut sights = Vec::from_iter(games[..count].iter().map(Sight::from));
            let camera = games[0].player().unwrap().eye().with_pitch(-20.0);
            sights.extend([camera.in_game(&games[0]), camera.in_level(games[0].level())]);
            assert_draws_as_one_by_one(&mut batch, &mut single, &sights);
            games[1..].rotate_left(4);
            for game in &mut games {
                game.step(Command::default().turn(9.0));
            }
        }
    });
}

#[test]
fn a_batch_is_one_submit_and_splits_past_its_limits() {
    let games = moments(1, 200);
    let sights = Vec::from_iter(games.iter().map(Sight::from));
    on_each_batch(|renderer, look| {
        if renderer != RendererKind::Gpu {
            return;
        }
        let options = options(renderer, look, PixelFormat::Rgba);
        let mut single = Renderer::new(options.picture).unwrap();
        let mut submits = |sights: &[Sight<'_>], bytes: u64| {
            let mut batch = Batch::new(options).unwrap();
            batch.gpu.as_mut().unwrap().canvas.limit_memory(bytes);
            assert_draws_as_one_by_one(&mut batch, &mut single, sights);
            assert_draws_as_one_by_one(&mut batch, &mut single, sights);
            batch.gpu.unwrap().submits
        };
        assert_eq!(submits(&sights[..6], 512 << 20), 1);
        assert!(submits(&sights, 8 << 20) > 2);
        // More than the one row of pictures that the target then has.
        let many = sights.repeat(40 / sights.len() + 1);
        assert_eq!(submits(&many, 1), many.len() as u32);
    });
}

#[test]
fn a_batch_gives_rgb_or_grey_with_depth_and_labels() {
    let games = moments(1, 700);
    let sights = Vec::from_iter(games.iter().map(Sight::from));
    let count = sights.len() * SIZE.element_product() as usize;
    on_each_batch(|renderer, look| {
        let (mut depths, mut labels) = (vec![0.0; count], vec![Label::Sky; count]);
        let formats = [PixelFormat::Rgba, PixelFormat::Rgb, PixelFormat::Grey];
        let [rgba, rgb, grey] = formats.map(|format| {
            let mut batch = Batch::new(options(renderer, look, format)).unwrap();
            let mut pixels = vec![0; count * format.bytes()];
            let drawn = batch.draw_and_trace(&sights, &mut pixels, &mut depths, &mut labels);
            drawn.map(|()| pixels).unwrap()
        });
        for ((rgba, rgb), grey) in rgba.chunks(4).zip(rgb.chunks(3)).zip(grey) {
            assert_eq!((&rgba[..3], rgba[3]), (rgb, 255));
            let luma: f32 = rgb
                .iter()
                .zip([0.299, 0.587, 0.114])
                .map(|(&c, w)| f32::from(c) * w)
                .sum();
            assert!((luma - f32::from(grey)).abs() < 1.1, "{rgb:?} {grey}");
        }
        let options = options(RendererKind::Cpu, look, PixelFormat::Rgb);
        let mut single = Renderer::new(options.picture).unwrap();
        let each = count / sights.len();
        let mut expected = (vec![0.0; each], vec![Label::Sky; each]);
        for (&sight, traced) in sights
            .iter()
            .zip(depths.chunks(each).zip(labels.chunks(each)))
        {
            single
                .trace(sight, &mut expected.0, &mut expected.1)
                .unwrap();
            assert!(traced == (&expected.0[..], &expected.1[..]));
        }
    });
}

#[test]
fn a_batch_names_its_first_bad_sight_and_then_goes_on() {
    let (game, _) = episode_level(1);
    let in_wall = crate::Viewpoint::new([0.5; 3], 0.0).in_game(&game);
    let good = Sight::from(&game);
    on_each_batch(|renderer, look| {
        let mut batch = Batch::new(options(renderer, look, PixelFormat::Grey)).unwrap();
        let mut pixels = vec![0; 5 * batch.picture_bytes()];
        let error = batch.draw(&[good, good, in_wall, good, in_wall], &mut pixels);
        assert!(
            error
                .unwrap_err()
                .to_string()
                .starts_with("sight 2: cannot look from")
        );
        let error = batch.draw(&[good; 4], &mut pixels).unwrap_err();
        assert!(matches!(error, crate::Error::BufferSize { .. }));
        batch.draw(&[], &mut []).unwrap();
        batch.draw(&[good; 5], &mut pixels).unwrap();
    });
}

#[test]
fn a_batch_on_the_cpu_allocates_nothing() {
    let games = [moments(1, 400), moments(2, 900)].concat();
    let sights = Vec::from_iter(games.iter().map(Sight::from));
    for look in [Look::Classic, Look::Modern] {
        let mut options = options(RendererKind::Cpu, look, PixelFormat::Rgb);
        options.threads = 1.try_into().ok();
        let mut batch = Batch::new(options).unwrap();
        let mut pixels = vec![0; sights.len() * batch.picture_bytes()];
        let mut draw = || batch.draw(&sights, &mut pixels).unwrap();
        draw();
        draw();
        assert_eq!(allocation_counter::measure(draw).count_total, 0);
    }
}
