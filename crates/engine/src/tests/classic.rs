use cub3d_format::testing::{KEYS, random_rows, seeded};
use cub3d_game::testing::play;
use glam::uvec2;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::*;

const WALLS: &str = "NO {0}\nEA {1}\nSO {2}\nWE {3}\n";
const COLORS: &str = "F 1,2,3\nC 250,251,252\n";

fn images() -> Vec<RgbaImage> {
    let mut sprite = noise(11, 14, 6);
    for (x, y, pixel) in sprite.enumerate_pixels_mut() {
        let is_hole = (x / 2 + y / 3) % 3 == 0;
        pixel[3] = if is_hole { 0 } else { 255 };
    }
    vec![
        noise(64, 64, 0),
        noise(7, 33, 1),
        noise(100, 3, 2),
        noise(1, 1, 3),
        noise(19, 19, 4),
        noise(30, 17, 5),
        sprite,
    ]
}

/// Maps with doors, sprites, open halls and textured planes, each with a pose and a picture's size.
pub(super) fn random_games() -> impl Iterator<Item = (Game, UVec2)> {
    let mut runner = TestRunner::new(seeded(1));
    (0..36).map(move |case| {
        let cells = ["0000001D2", "0000000000000000000000000000001", "01D"][case % 3];
        let planes = [
            COLORS,
            COLORS,
            "F {4}\nC {5}\n",
            "F 1,2,3\nC 4,5,6\nSKY {5}\n",
        ][case / 9];
        let pose = (0.02..0.98f64, 0.02..0.98f64, 0.0..360.0f64, 1..30u32);
        let (rows, (x, y, angle, ticks)) = (random_rows(cells), pose)
            .new_tree(&mut runner)
            .unwrap()
            .current();
        let level = level_of(
            &format!("{WALLS}{planes}S {{6}}\n{}", rows.join("\n")),
            &images(),
        );
        let cell = level.maze().start.position.floor();
        let mut game = posed(&level, cell.x + x, cell.y + y, angle);
        let pitch = (case % 5) as f64 * 0.7 - 1.4;
        play(&mut game, &format!("{ticks} use pitch={pitch}"));
        let sizes = [
            uvec2(333, 201),
            uvec2(64, 257),
            uvec2(511, 90),
            uvec2(320, 180),
        ];
        (game, sizes[case % 4])
    })
}

#[track_caller]
fn assert_matches_reference(canvas: &mut dyn Canvas, game: &Game, size: UVec2) {
    assert_near_reference(canvas, game, size, 0);
}

#[test]
fn random_maps_and_poses_match_the_reference() {
    on_each_renderer(Look::Classic, |canvas| {
        for (game, size) in random_games() {
            assert_matches_reference(canvas, &game, size);
        }
    });
}

#[test]
fn doors_are_seen_through_from_both_sides_and_from_inside() {
    let level = level_of(
        &format!("{WALLS}{COLORS}S {{6}}\n11111\n12D01\n111D1\n111N1\n11111"),
        &images(),
    );
    on_each_renderer(Look::Classic, |canvas| {
        for (x, y, angle) in [
            (1.3, 1.41, 81.0),
            (3.6, 1.57, 263.0),
            (3.47, 3.3, 6.0),
            (3.53, 1.4, 171.0),
        ] {
            let mut game = posed(&level, x, y, angle);
            for script in ["1", "11 use", "30", "13 forward"] {
                assert_matches_reference(canvas, play(&mut game, script), uvec2(301, 200));
            }
        }
    });
}

#[test]
fn each_way_shows_its_own_texture_unmirrored_and_byte_for_byte() {
    let halves =
        |way: u8| RgbaImage::from_fn(2, 2, |x, y| Rgba([way, 100 + x as u8, 200 + y as u8, 9]));
    let level = level_of(
        &format!("{WALLS}{COLORS}11111\n10001\n10N01\n10001\n11111"),
        &[0, 1, 2, 3].map(halves),
    );
    on_each_renderer(Look::Classic, |canvas| {
        for way in 0..4 {
            // 1.5 cells away, a wall is 60 of the 90 pixels high and wide.
            let picture = draw(
                canvas,
                &posed(&level, 2.5, 2.5, 90.0 * f64::from(way)),
                uvec2(60, 90),
            );
            for (x, y, pixel) in picture.enumerate_pixels() {
                let wall = [way, 100 + (x / 30) as u8, 200 + (y / 45) as u8, 255];
                let expected = match y {
                    ..15 => [250, 251, 252, 255],
                    15..75 => wall,
                    75.. => [1, 2, 3, 255],
                };
                assert_eq!(pixel.0, expected, "{x},{y}");
            }
        }
    });
}

#[test]
fn no_ray_leaks_along_an_axis_or_between_walls_that_meet_at_a_corner() {
    // Sprites stand beyond each corner, so a leak would show one, or the floor at the horizon.
    let rows = "11111\n12121\n11N11\n12121\n11111";
    let level = level_of(
        &format!("NO {{0}}\nSO {{0}}\nWE {{0}}\nEA {{0}}\nS {{1}}\n{COLORS}{rows}"),
        &[plain([9; 3]), plain([99; 3])],
    );
    on_each_renderer(Look::Classic, |canvas| {
        for (x, y) in [(2.5, 2.5), (2.0, 2.0), (2.0, 2.5), (2.25, 2.25)] {
            for eighth in 0..8 {
                let picture = draw(
                    canvas,
                    &posed(&level, x, y, 45.0 * f64::from(eighth)),
                    uvec2(33, 16),
                );
                assert!(
                    (0..33).all(|x| picture.get_pixel(x, 8)[0] == 9),
                    "{x},{y} facing {eighth}"
                );
            }
        }
    });
}

#[test]
fn tiny_and_tall_crowded_pictures_match_the_reference() {
    let rows = [
        "1".repeat(14),
        format!("1{}1\n", "2".repeat(12)).repeat(11),
        format!("1N{}1", "2".repeat(11)),
        "1".repeat(14),
    ];
    let level = level_of(
        &format!(
            "{WALLS}{COLORS}S {{6}}\n{}",
            rows.map(|row| row.trim().to_owned()).join("\n")
        ),
        &images(),
    );
    on_each_renderer(Look::Classic, |canvas| {
        for size in [uvec2(1, 1), uvec2(1, 50), uvec2(333, 2), uvec2(97, 2047)] {
            assert_matches_reference(canvas, &posed(&level, 1.37, 12.61, 33.3), size);
        }
    });
}

#[test]
fn the_far_end_of_a_very_wide_map_is_as_exact_as_its_start() {
    let rows = format!(
        "{0}\n1N{1}1\n1{2}1\n{0}",
        "1".repeat(60_526),
        "0".repeat(60_523),
        "0001".repeat(15_131)
    );
    let level = level_of(&format!("{WALLS}{COLORS}{rows}"), &images());
    on_each_renderer(Look::Classic, |canvas| {
        assert_matches_reference(
            canvas,
            &posed(&level, 60_000.317, 1.733, 97.0),
            uvec2(64, 200),
        );
    });
}

#[test]
fn images_spill_onto_more_pages_and_one_that_is_too_large_is_scaled_down() {
    let grey = |width, height, value| {
        RgbaImage::from_pixel(width, height, Rgba([value, value, value, 255]))
    };
    let images = [
        grey(1500, 1500, 1),
        grey(1500, 1500, 2),
        grey(3000, 2, 3),
        grey(8, 8, 4),
    ];
    let level = level_of(&format!("{WALLS}{COLORS}111\n1N1\n111"), &images);
    on_each_gpu(|context| {
        let mut canvas = Offscreen::new(context(), Look::Classic);
        let seen = [0.0, 90.0, 180.0, 270.0].map(|angle| {
            draw(&mut canvas, &posed(&level, 1.5, 1.5, angle), uvec2(4, 4))[(2, 2)][0]
        });
        assert_eq!(seen, [1, 2, 3, 4]);
        assert!(canvas.take_warnings()[0].contains("3000x2 image is too large"));
    });
}

#[test]
fn an_srgb_target_gets_the_same_bytes() {
    let game = posed(
        &level_of(&format!("{WALLS}{COLORS}1111\n1N01\n1111"), &images()),
        1.3,
        1.6,
        70.0,
    );
    on_each_gpu(|context| {
        let mut offscreen = Offscreen::with_format(
            context(),
            Look::Classic,
            wgpu::TextureFormat::Bgra8UnormSrgb,
        );
        // The driver's own encoding may be one step off.
        assert_near_reference(&mut offscreen, &game, uvec2(200, 100), 1);
    });
}

#[test]
fn a_lost_device_and_an_oversized_picture_are_errors() {
    let game = Game::new(&cub3d_format::testing::level(&["111", "1N1", "111"]));
    on_each_gpu(|context| {
        let mut offscreen = Offscreen::new(context(), Look::Classic);
        let mut view = View::new(&game.level, false);
        let mut try_width = |offscreen: &mut Offscreen, width| {
            let viewport = Viewport::still(uvec2(width, 8), None);
            offscreen.picture(compose(&mut view, &game, viewport))
        };
        let too_wide = try_width(&mut offscreen, 4000).unwrap_err().to_string();
        assert!(too_wide.contains("at most 2048 pixels"), "{too_wide}");
        try_width(&mut offscreen, 8).unwrap();
        offscreen.lose_device();
        let lost = try_width(&mut offscreen, 8).unwrap_err().to_string();
        assert!(lost.contains("help:"), "{lost}");
    });
}

#[test]
fn loading_a_level_on_a_lost_device_is_an_error() {
    let game = Game::new(&cub3d_format::testing::level(&["111", "1N1", "111"]));
    on_each_gpu(|context| {
        for look in [Look::Classic, Look::Modern] {
            let mut offscreen = Offscreen::new(context(), look);
            draw(&mut offscreen, &game, uvec2(8, 8));
            offscreen.lose_device();
            // A new view has new assets, which have to be uploaded.
            let mut view = View::new(&game.level, true);
            let scene = compose(&mut view, &game, Viewport::still(uvec2(8, 8), None));
            let error = offscreen.picture(scene).unwrap_err().to_string();
            assert!(error.contains("help:"), "{error}");
        }
    });
}

#[test]
fn the_legend_gives_walls_their_own_images_and_animates_them() {
    let strip = RgbaImage::from_fn(3, 1, |x, _| Rgba([100 + x as u8, 0, 0, 255]));
    let text =
        format!("{WALLS}{COLORS}TILE a wall {{4}}; frames 3 6\nTILE b wall {{5}}\n1a1\n1Nb\n111");
    let level = level_of(
        &text,
        &[
            plain([1; 3]),
            plain([2; 3]),
            plain([3; 3]),
            plain([4; 3]),
            strip,
            plain([77; 3]),
        ],
    );
    on_each_renderer(Look::Classic, |canvas| {
        let mut game = Game::new(&level);
        let seen = ["9", "1", "10", "10", "1 turn=90"]
            .map(|script| draw(canvas, play(&mut game, script), uvec2(8, 8))[(4, 4)][0]);
        assert_eq!(seen, [100, 101, 102, 100, 77]);
    });
}

#[test]
fn a_secret_wall_looks_like_a_wall_until_it_is_pushed_back_and_slides_away() {
    let level = |cell: char| {
        let rows = format!("1111111\n1001111\n10E{cell}001\n1001111\n1111111");
        level_of(&format!("{WALLS}{COLORS}TILE s secret\n{rows}"), &images())
    };
    on_each_renderer(Look::Classic, |canvas| {
        let mut picture = |game: &Game| draw(canvas, game, uvec2(160, 60));
        let mut game = posed(&level('s'), 1.95, 2.4, 90.0);
        assert_alike(
            &picture(&game),
            &picture(&posed(&level('1'), 1.95, 2.4, 90.0)),
            0,
            "shut",
        );
        let [shut, back, open] =
            ["1", "48 use", "60"].map(|script| picture(play(&mut game, script)));
        assert!(back != open, "it did not slide away");
        assert_ne!(shut[(80, 5)], back[(80, 5)], "it was not pushed back");
    });
}

#[test]
fn a_built_in_enemy_looks_as_its_untrimmed_strip_does_also_in_a_mirror() {
    let strip = [cub3d_format::image::builtin::file("enemies/guard.png")];
    let games = ["", "; skin {0}; frames 41"].map(|skin| {
        let legend = format!("TILE m mirror\nTILE g enemy guard E{skin}\n");
        let rows = "1mmmm1\n100001\n10g001\n1000N1\n111111\n";
        let level = level_of(&format!("{KEYS}{legend}\n{rows}"), &strip);
        posed(&level, 3.1, 3.6, 345.0)
    });
    on_each_renderer(Look::Classic, |canvas| {
        let [trimmed, whole] = games
            .each_ref()
            .map(|game| draw(canvas, game, uvec2(320, 200)));
        assert_alike(&trimmed, &whole, 0, canvas.adapter());
    });
}
