//! Worlds with heights in the modern look, judged in pixels.

use cub3d_game::testing::play;
use glam::uvec2;

use super::*;

const KEYS: &str = "NO {0}\nSO {0}\nWE {0}\nEA {0}\nF 150,150,150\nC 140,140,140\n\
                    TILE t light 255,255,255 7\n";
const DARK: &str = "AMBIENT 40,40,40\n";
const SIZE: UVec2 = uvec2(160, 120);
/// The floor a cell and a half ahead, and the middle of the picture.
const FLOOR: (u32, u32) = (80, 100);
const MIDDLE: (u32, u32) = (80, 60);

fn game(text: &str) -> Game {
    let images = [plain([150; 3]), plain([0; 3]), plain([255; 3])];
    Game::new(&level_of(&format!("{KEYS}{text}"), &images))
}

fn red(canvas: &mut dyn Canvas, text: &str, at: (u32, u32)) -> u8 {
    draw(canvas, &game(text), SIZE)[at][0]
}

#[test]
fn a_raised_floor_or_a_lintel_blocks_a_light_but_a_low_step_or_a_pane_does_not() {
    on_each_renderer(Look::Modern, |canvas| {
        let cases = [
            ('0', "1 2"),
            ('0', "-1 0.0625"),
            ('0', "0.0625 2"),
            ('g', "0 1"),
        ];
        let [raised, lintel, step, pane] = cases.map(|(tile, heights)| {
            let legend = format!("{DARK}TILE g pane {{0}}\nZONE z height {heights}\n");
            let rows = format!("11111111\n1E00{tile}t01\n11111111\n\nZONES\n.\n....z");
            red(canvas, &format!("{legend}\n{rows}"), FLOOR)
        });
        assert!(raised < 30, "{raised}");
        assert!(lintel < 30, "{lintel}");
        assert!(step > 90, "{step}");
        assert!(pane > 90, "{pane}");
    });
}

#[test]
fn a_tall_wall_is_brightest_at_the_height_of_the_lamp() {
    let text = format!(
        "{DARK}ZONE h height 0 6\n\n111111111111111\n1E0000000000t01\n111111111111111\n\n\
         ZONES\n.\n.hhhhhhhhhhhhh"
    );
    on_each_renderer(Look::Modern, |canvas| {
        let picture = draw(canvas, &game(&text), SIZE);
        let [low, high] = [58, 12].map(|y| picture[(80, y)][0]);
        assert!(low > 150, "{low}");
        assert!(high < 60, "{high}");
    });
}

#[test]
fn the_sun_lights_what_is_under_the_sky_and_casts_shadows_away_from_itself() {
    on_each_renderer(Look::Modern, |canvas| {
        let mut yard = |bearing: u32, ceiling: &str, at| {
            let text = format!(
                "{DARK}SKY {{0}}\nSUN 255,255,255 {bearing} 45\nZONE y height 0 2{ceiling}\n\n\
                 111111111\n10000E001\n111111111\n\nZONES\n.\n.yyyyyyy"
            );
            red(canvas, &text, at)
        };
        for at in [FLOOR, MIDDLE] {
            let [from_behind, from_ahead] = [270, 90].map(|bearing| yard(bearing, "", at));
            let indoors = yard(270, "; ceiling 9,9,9", at);
            assert!(from_behind > 120, "{from_behind}");
            assert!(from_ahead < 30, "{from_ahead}");
            assert!(indoors < 30, "{indoors}");
        }
    });
}

#[test]
fn a_zone_has_its_own_ambient_light() {
    on_each_renderer(Look::Modern, |canvas| {
        let [usual, own] = ["", "; ambient 255,255,255"].map(|clause| {
            let rows = "1111111\n1E00001\n1111111\n\nZONES\n.\n..zzzz";
            red(
                canvas,
                &format!("{DARK}ZONE z height 0 2{clause}\n\n{rows}"),
                FLOOR,
            )
        });
        assert!(usual < 30, "{usual}");
        assert!(own > 130, "{own}");
    });
}

#[test]
fn what_a_mirror_or_a_portal_shows_is_lit_though_it_is_not_in_view() {
    let mirror = "TILE m mirror\n\n111111111111\n1?000000000m\n10000000000m\n\
                  1000000E000m\n111111111111";
    let portal = "TILE p portal\n\n111111111111111\np00?11111111E0p\n111111111111111";
    on_each_renderer(Look::Modern, |canvas| {
        for rows in [mirror, portal] {
            let [lit, unlit] = ["t", "0"].map(|lamp| {
                let game = game(&format!("{DARK}{}", rows.replace('?', lamp)));
                let picture = draw(canvas, &game, SIZE);
                (0..SIZE.x).map(|x| picture[(x, 57)][0]).max().unwrap()
            });
            assert!(unlit < 50, "{unlit}");
            assert!(lit > 120, "{lit}");
        }
    });
}

#[test]
fn fog_goes_by_the_whole_path() {
    let fog = "AMBIENT 255,255,255\nFOG 0,0,0 0.2\nTILE p portal\n\n";
    on_each_renderer(Look::Modern, |canvas| {
        let straight = "11111111\n1E000001\n11111111\n\nZONES\n.";
        let straight = red(canvas, &format!("{fog}{straight}"), MIDDLE);
        let folded = "11111111111\n1E00p1p0001\n11111111111";
        let folded = red(canvas, &format!("{fog}{folded}"), MIDDLE);
        assert!((20..100).contains(&straight), "{straight}");
        assert!(folded.abs_diff(straight) <= 1, "{folded} and {straight}");
    });
}

#[test]
fn the_edges_of_a_step_are_smoothed_both_across_and_down() {
    // A white block in a black room.
    let text = "NO {1}\nSO {1}\nWE {1}\nEA {1}\nF 0,0,0\nC 0,0,1\nFOG 0,0,0 0\n\
                ZONE b height 0.75 2; side {2}\n\n11111\n10001\n10001\n10N01\n11111\n\nZONES\n.\n..b";
    let level = level_of(text, &[plain([0; 3]), plain([0; 3]), plain([255; 3])]);
    let game = posed(&level, 2.5, 3.9, 0.0);
    on_each_renderer(Look::Modern, |canvas| {
        let picture = draw(canvas, &game, SIZE);
        let linear = |x, y| (f64::from(picture[(x, y)][0]) / 255.0).powf(2.2);
        // 1.9 cells away, it is 63.16 pixels wide, and its top is 15.79 above the horizon.
        let width: f64 = (0..SIZE.x).map(|x| linear(x, 55) / linear(80, 55)).sum();
        let top: f64 = (30..55).map(|y| linear(80, y) / linear(80, 55)).sum();
        assert!((width - 63.16).abs() < 0.15, "{width}");
        assert!((top - 10.79).abs() < 0.1, "{top}");
    });
}

#[test]
fn a_floor_that_has_moved_is_lit_as_if_it_had_always_been_there() {
    let text = format!(
        "{DARK}ZONE h height 0 4\nZONE z height 0 4; moves -2 1\n\n\
         11111111\n1E000t01\n11111111\n\nZONES\n.\n.hhzzhh"
    );
    on_each_renderer(Look::Modern, |canvas| {
        let mut game = game(&text);
        let mut view = View::new(&game.level, false);
        let viewport = Viewport::still(SIZE, None);
        let before = draw_view(canvas, &mut view, &game, viewport);
        for _ in 0..4 {
            play(&mut game, "25");
            draw_view(canvas, &mut view, &game, viewport);
        }
        let followed = draw_view(canvas, &mut view, &game, viewport);
        assert!(followed != before);
        assert_alike(&followed, &draw(canvas, &game, SIZE), 0, canvas.adapter());
    });
}

#[test]
fn with_nothing_but_ambient_light_a_world_looks_as_it_does_in_the_classic_look() {
    let coarse = |picture: &RgbaImage| image::imageops::thumbnail(picture, 16, 9);
    on_each_renderer(Look::Modern, |modern| {
        let mut classic = on_cpu(Look::Classic);
        for (game, size) in super::terrain::random_worlds() {
            let smooth = coarse(&draw(modern, &game, size));
            let exact = coarse(&draw(&mut classic, &game, size));
            // Corners are shaded, and translucent spans are blended in linear light, which shows
            // most over the dark land below the horizon.
            assert_alike(&smooth, &exact, 56, modern.adapter());
        }
    });
}

#[test]
fn baking_only_what_shows_is_less_work_and_looks_the_same() {
    use cub3d_edit::generate::Design;
    use cub3d_render::lighting::{LightJobs, Lighting};
    let large = Design::Level(Features::ALL)
        .make((90, 90).into(), 1, "")
        .text;
    for (text, most_share) in [
        (&large[..], 0.2),
        (include_str!("../../../../maps/01.cub"), 1.0),
    ] {
        let level = level_with(Features::ALL, text);
        let start = level.maze().start.position;
        for angle in [0.0, 100.0, 200.0] {
            let game = posed(&level, start.x, start.y, angle);
            let [whole, spare] = [false, true].map(|bakes_only_what_shows| {
                let mut view = View::new(&level, false);
                view.scene_mut().bakes_only_what_shows = bakes_only_what_shows;
                let scene = compose(&mut view, &game, Viewport::still(SIZE, None));
                let mut jobs = LightJobs::default();
                Lighting::new(&scene.assets.maze).plan(scene, &mut jobs);
                (
                    on_cpu(Look::Modern).picture(scene).unwrap(),
                    jobs.bakes.len() as f64,
                )
            });
            assert_alike(&spare.0, &whole.0, 0, "only what shows");
            assert!(angle == 0.0 || spare.1 <= most_share * whole.1);
        }
    }
}
