use std::fs;
use std::slice::from_ref;

use cub3d_game::Script;
use cub3d_render::cpu;
use fearless_simd::Level as SimdLevel;
use glam::uvec2;
use image::imageops::thumbnail;

use super::classic::random_games;
use super::terrain::random_worlds;
use super::*;

/// The plainest SIMD level, which takes none of the shortcuts of one processor, and the others.
fn simd_levels() -> (SimdLevel, Vec<SimdLevel>) {
    let best = SimdLevel::new();
    #[cfg(target_arch = "x86_64")]
    let (plainest, between) = (
        SimdLevel::Sse2(best.as_sse2().unwrap()),
        [
            best.as_sse4_2().map(SimdLevel::Sse4_2),
            best.as_avx2().map(SimdLevel::Avx2),
        ],
    );
    #[cfg(not(target_arch = "x86_64"))]
    let (plainest, between) = (SimdLevel::fallback(), [None]);
    (
        plainest,
        between.into_iter().flatten().chain([best]).collect(),
    )
}

#[test]
fn each_simd_level_draws_exactly_what_the_plainest_draws() {
    for (game, size) in random_games().chain(random_worlds()) {
        let draw = |level| draw(&mut cpu::Offscreen::new(level, Look::Classic), &game, size);
        let (plainest, others) = simd_levels();
        let expected = draw(plainest);
        for level in others {
            assert!(draw(level) == expected, "{level:?}");
        }
    }
}

#[test]
fn the_cpu_and_the_gpu_draw_the_same_picture() {
    on_each_gpu(|context| {
        let mut gpu = Offscreen::new(context(), Look::Classic);
        let mut cpu = on_cpu(Look::Classic);
        let fovs = [None, Some(20.0), Some(140.0)].into_iter().cycle();
        for ((game, size), fov) in random_games().zip(fovs) {
            let viewport = Viewport::still(size, fov);
            let on_cpu = draw_framed(&mut cpu, &game, viewport);
            let on_gpu = draw_framed(&mut gpu, &game, viewport);
            assert_alike(&on_cpu, &on_gpu, 0, "CPU");
        }
    });
}

#[test]
fn each_simd_level_lights_a_picture_as_the_plainest_does() {
    for (game, size) in random_games().chain(random_worlds()).step_by(7) {
        let draw = |level| draw(&mut cpu::Offscreen::new(level, Look::Modern), &game, size);
        let (plainest, others) = simd_levels();
        let expected = draw(plainest);
        for level in others {
            // Some levels fuse a multiplication and an addition.
            assert_alike(&draw(level), &expected, 2, &format!("{level:?}"));
        }
    }
}

/// The peak signal-to-noise ratio of two pictures, each box-averaged to a quarter of its width.
fn agreement_in_decibels(a: &RgbaImage, b: &RgbaImage) -> f64 {
    let [a, b] = [a, b].map(|large| thumbnail(large, large.width() / 4, large.height() / 4));
    let pixels = a.pixels().zip(b.pixels());
    let errors = pixels.flat_map(|(a, b)| (0..3).map(|channel| a[channel].abs_diff(b[channel])));
    let squares: f64 = errors.map(|error| f64::from(error).powi(2)).sum();
    10.0 * (255.0 * 255.0 * (3 * a.pixels().len()) as f64 / squares).log10()
}

pub(super) fn episode_level(number: u32) -> (Game, Script) {
    let root = cub3d_format::testing::in_repository("");
    let map = fs::read_to_string(root.join(format!("maps/{number:02}.cub"))).unwrap();
    let win = fs::read(root.join(format!("tests/replays/{number:02}.replay"))).unwrap();
    let script = Script::parse(&win).unwrap();
    let level = level_with(Features::ALL, &map);
    let game = Game::with_setup(&level, script.header.setup).unwrap();
    (game, script)
}

#[test]
fn the_cpu_and_the_gpu_light_the_levels_and_random_worlds_alike() {
    let viewport = Viewport::still(uvec2(480, 272), None);
    on_each_gpu(|context| {
        let mut gpu = Offscreen::new(context(), Look::Modern);
        let mut cpu = on_cpu(Look::Modern);
        let mut compare = |view: &mut View, game: &Game| {
            let on_cpu = draw_view(&mut cpu, view, game, viewport);
            let on_gpu = draw_view(&mut gpu, view, game, viewport);
            let decibels = agreement_in_decibels(&on_cpu, &on_gpu);
            let pose = game.shooter().player().pose;
            assert!(decibels >= 32.0, "{decibels:.1} dB from {pose:?}");
        };
        for (mut game, win) in [1, 4, 7].map(episode_level) {
            let mut view = View::new(&game.level, true);
            for (tick, command) in win.commands().enumerate() {
                if tick % 1500 == 0 {
                    compare(&mut view, &game);
                }
                game.step(command);
            }
        }
        for (game, _) in random_worlds().step_by(3) {
            compare(&mut View::new(&game.level, false), &game);
        }
    });
}

#[test]
fn the_light_kept_along_a_win_is_the_light_baked_afresh() {
    let viewport = Viewport::still(uvec2(96, 54), None);
    for number in [1, 5] {
        let (mut game, win) = episode_level(number);
        let mut view = View::new(&game.level, false);
        let (mut canvas, mut others) = (on_cpu(Look::Modern), Vec::new());
        for (tick, command) in win.commands().enumerate().take(2400) {
            game.step(command);
            if tick % 8 != 0 {
                continue;
            }
            let kept = draw_view(&mut canvas, &mut view, &game, viewport);
            if tick % 160 == 0 {
                // Each renderer is kept, so that the level has no light map to hand on.
                let mut other = on_cpu(Look::Modern);
                let afresh = draw_view(&mut other, &mut view, &game, viewport);
                assert!(kept == afresh, "level {number}, tick {tick}");
                others.push(other);
            }
        }
    }
}

/// Draws all of `games` twice, and counts the allocations of the second time.
fn allocations_in_frames(games: &[Game], size: UVec2, look: Look) -> u64 {
    // One thread, since allocations are counted for the thread that asks.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    pool.unwrap().install(|| {
        let mut canvas = on_cpu(look);
        let mut view = View::new(&games[0].level, true);
        let mut frames = || {
            for game in games {
                let scene = compose(&mut view, game, Viewport::still(size, None));
                canvas.draw(scene, false).unwrap();
            }
        };
        frames();
        allocation_counter::measure(frames).count_total
    })
}

#[test]
fn a_frame_allocates_nothing() {
    for (game, size) in random_games().chain(random_worlds()).step_by(5) {
        for look in [Look::Classic, Look::Modern] {
            assert_eq!(allocations_in_frames(from_ref(&game), size, look), 0);
        }
    }
}

#[test]
fn nor_do_the_frames_of_a_fight() {
    let (mut game, win) = episode_level(2);
    let moments = win.commands().enumerate().filter_map(|(tick, command)| {
        game.step(command);
        (tick % 25 == 0).then(|| game.clone())
    });
    let moments: Vec<Game> = moments.collect();
    assert!(game.shooter().kills.done > 0);
    for look in [Look::Classic, Look::Modern] {
        assert_eq!(allocations_in_frames(&moments, uvec2(96, 54), look), 0);
    }
}

#[test]
fn a_frame_keeps_no_pixel_of_the_one_before() {
    for look in [Look::Classic, Look::Modern] {
        let mut painter = cpu::Painter::new(SimdLevel::new(), look);
        for (game, size) in random_games().chain(random_worlds()) {
            let mut view = View::new(&game.level, true);
            let scene = compose(&mut view, &game, Viewport::still(size, None));
            let [over_black, over_white] = [0, 0x00ff_ffff].map(|before| {
                let mut pixels = vec![before; size.element_product() as usize];
                painter.paint(scene, &mut pixels, false).unwrap();
                pixels
            });
            assert!(over_black == over_white, "{look:?} at {size}");
        }
    }
}

/// Near rows are spread from their texels only in a picture that is large for its floor's image.
#[test]
fn floors_of_any_size_match_the_reference_in_a_wide_picture() {
    let rows = "1111111\n1000001\n1000001\n100N001\n1000001\n1111111";
    let keys = "NO {0}\nSO {0}\nWE {0}\nEA {0}\nF {1}\nC {2}\n";
    let images = [noise(8, 8, 1), noise(64, 64, 2), noise(37, 90, 3)];
    for zones in ["", "\n\nZONES\n."] {
        let level = level_of(&format!("{keys}{rows}{zones}"), &images);
        for angle in [0.0, 0.01, 31.0, 45.0, 90.0, 163.0, 180.0, 290.0] {
            let game = posed(&level, 3.43, 3.61, angle);
            assert_near_reference(&mut on_cpu(Look::Classic), &game, uvec2(701, 400), 0);
        }
    }
    let level = level_of(&format!("{keys}{rows}"), &images);
    let game = posed(&level, 3.43, 3.61, 20.0);
    assert_near_reference(&mut on_cpu(Look::Classic), &game, uvec2(2500, 500), 0);
}

#[test]
fn a_timed_frame_has_a_time_for_each_pass() {
    let (game, size) = random_games().next().unwrap();
    let mut view = View::new(&game.level, true);
    let scene = compose(&mut view, &game, Viewport::still(size, None));
    let mut canvas = on_cpu(Look::Classic);
    let times = canvas.draw(scene, true).unwrap().unwrap();
    assert!(times.iter().all(|&time| time > 0.0), "{times:?}");
}
