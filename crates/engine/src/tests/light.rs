//! The modern look's light, judged in pixels.

use cub3d_game::testing::play;
use cub3d_render::lighting::{LightJobs, Lighting};
use glam::uvec2;

use super::*;

const KEYS: &str = "NO {0}\nSO {0}\nWE {0}\nEA {0}\nF 150,150,150\nC 140,140,140\n\
                    AMBIENT 40,40,40\nTILE t light 255,255,255 7\n";
const SIZE: UVec2 = uvec2(160, 120);
/// The floor a cell and a half ahead, and the middle of the picture.
const FLOOR: (u32, u32) = (80, 100);
const MIDDLE: (u32, u32) = (80, 60);

fn game(text: &str) -> Game {
    Game::new(&level_of(&format!("{KEYS}{text}"), &[plain([150; 3])]))
}

fn still() -> Viewport {
    Viewport::still(SIZE, None)
}

fn pixel(canvas: &mut dyn Canvas, game: &Game, at: (u32, u32)) -> [u8; 4] {
    draw(canvas, game, SIZE)[at].0
}

#[test]
fn a_light_is_coloured_and_behind_a_wall_it_is_dark() {
    on_each_renderer(Look::Modern, |canvas| {
        let [dark, shadowed, lit] = ["E00000", "E001t0", "E000t0"].map(|row| {
            let game = game(&format!("11111111\n1{row}1\n11111111"));
            pixel(canvas, &game, FLOOR)[0]
        });
        assert!(dark < 30, "{dark}");
        assert_eq!(shadowed, dark);
        assert!(lit > 120, "{lit}");
        let red_room = game("TILE r light 255,0,0\n111111\n1E00r1\n111111");
        let [red, green, ..] = pixel(canvas, &red_room, FLOOR);
        assert!(red > 120, "{red}");
        assert_eq!(green, dark);
    });
}

#[test]
fn an_opening_door_brightens_the_floor_beyond_it_and_shutting_darkens_it_again() {
    on_each_renderer(Look::Modern, |canvas| {
        let mut game = game("11111111\n1t0DW001\n11111111");
        let mut view = View::new(&game.level, false);
        let [shut, ajar, open, shut_again] = ["1", "1 use; 9", "30", "400"].map(|script| {
            let viewport = Viewport {
                unconsumed_turn: 180.0,
                ..still()
            };
            let picture = draw_view(canvas, &mut view, play(&mut game, script), viewport);
            (60..100)
                .map(|x| u32::from(picture[(x, FLOOR.1)][0]))
                .sum::<u32>()
        });
        assert!(shut < ajar, "{shut} {ajar}");
        assert!(ajar < open, "{ajar} {open}");
        assert_eq!(shut_again, shut);
    });
}

#[test]
fn a_muzzle_flash_lights_the_room_and_leaves_only_a_mark() {
    on_each_renderer(Look::Modern, |canvas| {
        let mut game = game("11111\n1E001\n11111");
        let mut view = View::new(&game.level, false);
        let [before, flash, after] = ["1", "1 attack", "60"]
            .map(|script| draw_view(canvas, &mut view, play(&mut game, script), still()));
        assert!(flash[FLOOR][0] > before[FLOOR][0] + 60);
        assert_eq!(after[FLOOR], before[FLOOR]);
        let darkest = |picture: &RgbaImage| (78..82).map(|x| picture[(x, MIDDLE.1)][0]).min();
        assert!(darkest(&after) < darkest(&before));
    });
}

#[test]
fn sprites_are_lit_unless_they_glow_and_only_some_lights_flicker() {
    on_each_renderer(Look::Modern, |canvas| {
        let mut sprite = |properties: &str, row: &str| {
            let text = format!("TILE s sprite {{0}}{properties}\n111111\n1{row}1\n111111");
            pixel(canvas, &game(&text), MIDDLE)[0]
        };
        let dark = sprite("", "E0s0");
        assert!(dark < 30, "{dark}");
        let lit = sprite("", "Ets0");
        assert!(lit > 140, "{lit}");
        let glowing = sprite("; glow", "E0s0");
        assert!(glowing.abs_diff(150) < 4, "{glowing}");
        for (light, flickers) in [("t", false), ("f", true)] {
            let mut game = game(&format!(
                "TILE f light 200,200,200 flicker\n111111\n1E00{light}1\n111111"
            ));
            let seen: Vec<u8> = (0..6)
                .map(|_| pixel(canvas, play(&mut game, "5"), FLOOR)[0])
                .collect();
            let swing = seen.iter().max().unwrap() - seen.iter().min().unwrap();
            assert_eq!(swing > 2, flickers, "{seen:?}");
        }
    });
}

#[test]
fn fog_hides_what_is_far_and_corners_are_darker() {
    let rows = format!("{0}\n1E{1}1\n{0}", "1".repeat(23), "0".repeat(20));
    on_each_renderer(Look::Modern, |canvas| {
        let [red, _, blue, _] = pixel(canvas, &game(&format!("FOG 0,0,200 0.5\n{rows}")), MIDDLE);
        assert!(red < 3, "{red}");
        assert!(blue.abs_diff(200) < 3, "{blue}");
        let game = game(&rows.replace("E0", "Et"));
        assert!(pixel(canvas, &game, (45, 100))[0] + 15 < pixel(canvas, &game, FLOOR)[0]);
    });
}

#[test]
fn light_follows_the_camera_across_a_map_wider_than_its_window() {
    let rows = format!(
        "{0}\n1E{1}t{2}1\n{0}",
        "1".repeat(404),
        "0".repeat(200),
        "0".repeat(200)
    );
    on_each_renderer(Look::Modern, |canvas| {
        let level = game(&rows).level;
        let mut view = View::new(&level, false);
        let [near, west, east, near_again] = [200.5, 72.5, 328.5, 200.5].map(|x| {
            let game = posed(&level, x, 1.5, 90.0);
            draw_view(canvas, &mut view, &game, still())[FLOOR][0]
        });
        assert!(near > 120, "{near}");
        assert!(west < 30, "{west}");
        assert!(east < 30, "{east}");
        assert_eq!(near_again, near);
    });
}

#[test]
fn a_still_level_is_not_lit_again_and_what_is_out_of_view_is_not_lit_at_all() {
    let game = game(&format!(
        "{0}\n1{1}E0t1\n{0}",
        "1".repeat(45),
        "t".repeat(40)
    ));
    let mut view = View::new(&game.level, false);
    let scene = compose(&mut view, &game, still());
    let mut lighting = Lighting::new(&scene.assets.maze);
    let mut jobs = LightJobs::default();
    lighting.plan(scene, &mut jobs);
    assert!(!jobs.bakes.is_empty());
    assert!(jobs.bakes.iter().all(|job| job.cell.x > 35));
    jobs.clear();
    lighting.plan(scene, &mut jobs);
    assert!(jobs.bakes.is_empty());
    assert!(jobs.relights.is_empty());
}
