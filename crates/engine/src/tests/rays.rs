//! What learners are shown: the probe, the rays from above, and the tutorials' camera.

use cub3d_render::probe::RayProbe;
use glam::uvec2;

use super::classic::random_games;
use super::terrain::random_worlds;
use super::*;
use crate::view::ChosenColumn;
use crate::view::legibility::letters;

#[test]
fn a_probed_ray_steps_from_cell_to_cell_and_ends_in_the_last() {
    let mut probe = RayProbe::default();
    let mut steps = 0;
    for (game, size) in random_games().chain(random_worlds()) {
        let mut view = View::new(&game.level, false);
        let scene = compose(&mut view, &game, Viewport::still(size, None));
        probe.prepare(scene);
        for column in 0..size.x {
            probe.follow(scene, column, |segment| {
                let cells: Vec<_> = segment.steps().map(|step| step.cell).collect();
                assert!(cells.is_sorted_by(|a, b| a.manhattan_distance(*b) == 1));
                let within = segment.point_at(segment.depths.end) - segment.last_cell().as_dvec2();
                assert!((within - 0.5).abs().max_element() < 0.501, "{within}");
                steps += cells.len();
            });
        }
    }
    assert!(steps > 10_000);
}

#[test]
fn the_rays_from_above_leave_the_view_as_it_is_and_allocate_nothing() {
    let half = uvec2(320, 180);
    let mut canvas = on_cpu(Look::Classic);
    for (game, _) in random_games().chain(random_worlds()).step_by(7) {
        let alone = draw(&mut canvas, &game, half);
        let mut view = View::new(&game.level, false);
        let column = ChosenColumn::at(0, half.x);
        for size in [UVec2::ONE, uvec2(3, 50)] {
            let scene = view.compose_rays(&game, &Viewport::still(size, None), column, size);
            canvas.picture(scene).unwrap();
        }
        let viewport = Viewport::still(2 * half, None);
        let both = canvas
            .picture(view.compose_rays(&game, &viewport, column, viewport.size))
            .unwrap();
        // The first two columns have the mark.
        let mut unmarked = alone.enumerate_pixels().filter(|&(x, ..)| x > 1);
        assert!(unmarked.all(|(x, y, pixel)| both[(half.x + x, y)] == *pixel));
        let again = allocation_counter::measure(|| {
            _ = view.compose_rays(&game, &viewport, column, viewport.size)
        });
        assert_eq!(again.count_total, 0);
    }
}

#[test]
fn the_numbers_beside_the_rays_are_those_of_the_measured_size_and_plane() {
    let game = Game::new(&cub3d_format::testing::level(&["111", "101", "1N1", "111"]));
    let mut view = View::new(&game.level, false);
    let viewport = Viewport {
        plane: Some(0.66),
        ..Viewport::still(uvec2(1280, 720), None)
    };
    let column = ChosenColumn::at(0, 640);
    let scene = view.compose_rays(&game, &viewport, column, uvec2(640, 480));
    let text: String = letters(scene).iter().map(|it| it.character).collect();
    // The ray meets the west wall at a depth of 0.5 / 0.659.
    for part in [
        "x0of640",
        "rayDir-0.659",
        "lineHeight632.6",
        "drawStart0",
        "texPos",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

/// The middle one of each three columns has the same ray.
#[test]
fn a_plane_that_is_three_times_as_long_leaves_out_two_columns_in_three() {
    on_each_renderer(Look::Classic, |canvas| {
        for (game, _) in random_games().chain(random_worlds()).step_by(9) {
            let wide = draw(canvas, &game, uvec2(600, 200));
            let viewport = Viewport {
                plane: Some(1.5),
                ..Viewport::still(uvec2(200, 200), None)
            };
            let expected = RgbaImage::from_fn(200, 200, |x, y| wide[(3 * x + 1, y)]);
            assert_alike(
                &draw_framed(canvas, &game, viewport),
                &expected,
                2,
                canvas.adapter(),
            );
        }
    });
}
