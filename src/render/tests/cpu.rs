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
        let draw = |level| {
            draw_framed(
                &mut cpu::Offscreen::new(level),
                &game,
                false,
                Framing::still(size, None),
            )
        };
        let expected = draw(SimdLevel::fallback());
        simd_levels()
            .into_iter()
            .for_each(|level| assert!(draw(level) == expected, "{level:?}"));
    }
}

#[test]
fn the_cpu_and_the_gpu_draw_the_same_picture() {
    on_each_gpu(|context| {
        let (mut gpu, mut cpu) = (
            Offscreen::new(context(), Look::Classic),
            cpu::Offscreen::new(SimdLevel::new()),
        );
        for ((game, size), fov) in
            random_games().zip([None, Some(20.0), Some(140.0)].into_iter().cycle())
        {
            let framing = Framing::still(size, fov);
            assert_alike(
                &draw_framed(&mut cpu, &game, false, framing),
                &draw_framed(&mut gpu, &game, false, framing),
                0,
                "CPU",
            );
        }
    });
}

#[test]
fn a_frame_allocates_nothing_and_keeps_no_pixel_of_the_one_before() {
    // One thread, since allocations are counted for the thread that asks.
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap()
        .install(|| {
            for (game, size) in random_games().step_by(5) {
                let (mut canvas, mut view) = (
                    cpu::Offscreen::new(SimdLevel::new()),
                    View::new(&game.level, true),
                );
                let mut frame = |canvas: &mut dyn Canvas| {
                    canvas.draw(
                        view.compose(&game, &Framing::still(size, None), &ShellUi::default()),
                        false,
                    )
                };
                frame(&mut canvas).unwrap();
                assert_eq!(
                    allocation_counter::measure(|| _ = frame(&mut canvas)).count_total,
                    0
                );
                let first = draw(&mut canvas, &game, size);
                canvas.draw_flat(size).unwrap();
                assert!(draw(&mut canvas, &game, size) == first);
            }
        });
}
