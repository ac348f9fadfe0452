use fearless_simd::Level as SimdLevel;

use super::classic::random_games;
use super::*;
use crate::render::cpu;

fn simd_levels() -> Vec<SimdLevel> {
    let best = SimdLevel::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [
        best.as_sse2().map(SimdLevel::Sse2),
        best.as_sse4_2().map(SimdLevel::Sse4_2),
        best.as_avx2().map(SimdLevel::Avx2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [None];
    lesser.into_iter().flatten().chain([best]).collect()
}

#[test]
fn each_simd_level_draws_exactly_what_the_fallback_draws() {
    for (game, size) in random_games() {
        let draw = |level| draw(&mut cpu::Offscreen::new(level), &game, size);
        let expected = draw(SimdLevel::fallback());
        for level in simd_levels() {
            assert!(draw(level) == expected, "{level:?}");
        }
    }
}

#[test]
fn the_cpu_and_the_gpu_draw_the_same_picture() {
    on_each_gpu(|context| {
        let mut gpu = Offscreen::new(context(), Look::Classic);
        let mut cpu = cpu::Offscreen::new(SimdLevel::new());
        let fovs = [None, Some(20.0), Some(140.0)].into_iter().cycle();
        for ((game, size), fov) in random_games().zip(fovs) {
            let framing = Framing::still(size, fov);
            let on_cpu = draw_framed(&mut cpu, &game, framing);
            let on_gpu = draw_framed(&mut gpu, &game, framing);
            assert_alike(&on_cpu, &on_gpu, 0, "CPU");
        }
    });
}

#[test]
fn a_frame_allocates_nothing() {
    // One thread, since allocations are counted for the thread that asks.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    pool.unwrap().install(|| {
        for (game, size) in random_games().step_by(5) {
            let mut canvas = cpu::Offscreen::new(SimdLevel::new());
            let mut view = View::new(&game.level, true);
            let mut frame = || {
                let scene = compose(&mut view, &game, Framing::still(size, None));
                canvas.draw(scene, false).unwrap();
            };
            frame();
            assert_eq!(allocation_counter::measure(frame).count_total, 0);
        }
    });
}

#[test]
fn a_frame_keeps_no_pixel_of_the_one_before() {
    let mut painter = cpu::Painter::new(SimdLevel::new());
    for (game, size) in random_games() {
        let mut view = View::new(&game.level, true);
        let scene = compose(&mut view, &game, Framing::still(size, None));
        let [over_black, over_white] = [0, 0x00ff_ffff].map(|before| {
            let mut pixels = vec![before; size.element_product() as usize];
            painter.paint(scene, &mut pixels, false).unwrap();
            pixels
        });
        assert!(over_black == over_white, "at {size}");
    }
}

#[test]
fn a_timed_frame_has_a_time_for_each_pass() {
    let (game, size) = random_games().next().unwrap();
    let mut view = View::new(&game.level, true);
    let scene = compose(&mut view, &game, Framing::still(size, None));
    let mut canvas = cpu::Offscreen::new(SimdLevel::new());
    let times = canvas.draw(scene, true).unwrap().unwrap();
    assert!(times.iter().all(|&time| time > 0.0), "{times:?}");
}
