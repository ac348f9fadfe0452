use std::collections::BTreeSet;

use cub3d_format::Features;
use cub3d_format::testing::worlds::{Population, random_world};
use cub3d_format::testing::{level_with, seeded};
use cub3d_game::testing::{commands, play, world};
use cub3d_game::{Button, Command, Game};
use cub3d_render::scene::{Billboard, Camera, Quad, Scene};
use glam::{ivec2, uvec2, vec2};
use proptest::prelude::*;

use crate::view::{Bob, Comfort, Crosshair, View, Viewport};

fn compose<'a>(view: &'a mut View, game: &Game, blend: f32) -> &'a Scene {
    let viewport = Viewport {
        blend,
        ..Viewport::still(uvec2(64, 36), None)
    };
    view.compose(game, &viewport)
}

fn billboards(game: &Game) -> Vec<Billboard> {
    let mut view = View::new(&game.level, false);
    compose(&mut view, game, 1.0).billboards.clone()
}

/// Four frames a tick, while the player walks ahead.
fn cameras(mut game: Game, ticks: u32) -> Vec<Camera> {
    let mut view = View::new(&game.level, false);
    let mut cameras = Vec::new();
    for _ in 0..ticks {
        game.step(Command::default().hold(Button::Forward));
        cameras.extend([0.25, 0.5, 0.75, 1.0].map(|blend| compose(&mut view, &game, blend).camera));
    }
    cameras
}

#[test]
fn the_eye_goes_up_and_down_stairs_smoothly() {
    for (zones, last) in [("_1234", 1.5), ("4321_", 0.5)] {
        let cameras = cameras(world("", &["E0000"], &[zones]), 120);
        for pair in cameras.windows(2) {
            assert!((pair[1].height - pair[0].height).abs() < 0.015);
        }
        assert_eq!(cameras[cameras.len() - 1].height, last);
    }
}

#[test]
fn the_camera_goes_through_a_portal_at_an_even_pace() {
    let game = world("", &["E0p11p", "111110", "111110"], &[]);
    for (camera, frame) in cameras(game, 40).into_iter().zip(1..) {
        let is_through = camera.forward.y == 1.0;
        let walked = if is_through {
            camera.position.y - 0.5
        } else {
            camera.position.x - 1.5
        };
        assert!((walked - f64::from(frame) * 3.5 / 240.0).abs() < 1e-5);
        assert_eq!(is_through, walked > 1.5);
    }
}

#[test]
fn things_stand_on_their_floor_at_their_size_and_ride_with_it() {
    let legend = "TILE i sprite builtin:column; size 0.5 2\nZONE z height 1 4; moves 2";
    let mut game = world(legend, &["Eiko"], &["_zzz"]);
    let mut view = View::new(&game.level, false);
    assert_eq!(compose(&mut view, &game, 1.0).floors, []);
    let scene = compose(&mut view, play(&mut game, "90"), 0.5);
    let floor = scene.floors[0].height;
    assert!((1.4..1.6).contains(&floor));
    let bases: Vec<f32> = scene.billboards.iter().map(|thing| thing.base).collect();
    assert_eq!(bases, [floor; 3]);
    assert_eq!(scene.billboards[0].size.to_array(), [0.5, 2.0]);
}

#[test]
fn a_flash_is_at_the_height_of_its_gun() {
    let mut game = world("", &["E0"], &["88"]);
    let mut view = View::new(&game.level, false);
    let scene = compose(&mut view, play(&mut game, "1 attack"), 1.0);
    assert_eq!(scene.flashes[0].height, 2.5);
}

#[test]
fn broken_panes_and_thrown_switches_are_among_the_doors_in_reading_order() {
    let mut game = world("TILE d door; name power", &["!E+0d0!"], &[]);
    let mut view = View::new(&game.level, false);
    let scene = compose(
        &mut view,
        play(&mut game, "1 attack; 1 turn=180 use; 60"),
        1.0,
    );
    let doors: Vec<_> = scene
        .doors
        .iter()
        .map(|door| (door.cell, door.open))
        .collect();
    assert_eq!(doors, [1, 3, 5, 7].map(|x| (ivec2(x, 1), 1.0)));
}

#[test]
fn only_a_map_with_a_mirror_or_a_portal_keeps_the_player_and_what_is_behind() {
    let legend = "TILE i sprite builtin:column";
    assert!(billboards(&world(legend, &["iE0"], &[])).is_empty());
    let mirrored = billboards(&world(legend, &["iEm"], &[]));
    let viewers: Vec<bool> = mirrored.iter().map(|thing| thing.is_viewer).collect();
    // The player is a body and a weapon.
    assert_eq!(viewers, [false, true, true]);
}

#[test]
fn scenery_is_kept_near_a_distant_portal_and_nowhere_else_that_far() {
    let wall = "1".repeat(300);
    let row = format!("Eip{wall}pi{wall}i");
    let kept = billboards(&world("TILE i sprite builtin:column", &[&row], &[]));
    let places: Vec<f64> = kept.iter().map(|thing| thing.position.x).collect();
    assert_eq!(places, [2.5, 305.5, 1.5, 1.5]);
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(20) })]

    #[test]
    fn the_eye_is_always_in_the_open_between_floor_and_ceiling(seed: u64, commands in commands()) {
        let level = level_with(Features::ALL, &random_world(seed, Population::Empty));
        let maze = level.maze();
        let mut game = Game::new(&level);
        let mut view = View::new(&level, false);
        for command in commands {
            game.step(command);
            for blend in [0.0, 0.4, 1.0] {
                let scene = compose(&mut view, &game, blend);
                let cell = scene.camera.cell();
                let zone = maze.zones.at(cell);
                let moved = scene.floors.iter().find(|moved| moved.zone == maze.zones.id_at(cell));
                let floor = moved.map_or(zone.floor_height as f32, |moved| moved.height);
                prop_assert!(!maze.tile(cell).is_wall());
                prop_assert!(floor < scene.camera.height);
                prop_assert!(scene.camera.height < zone.roof() as f32);
            }
        }
    }
}

#[test]
fn a_broken_pane_leaves_the_minimap() {
    let minimap = |game: &Game| {
        let mut view = View::new(&game.level, true);
        let overlay = &compose(&mut view, game, 1.0).overlay.quads;
        overlay.len()
    };
    let [mut broken, mut whole] = [(); 2].map(|()| world("", &["E+0"], &[]));
    assert!(minimap(play(&mut broken, "1 attack; 120")) < minimap(play(&mut whole, "121")));
}

fn with_comfort<'a>(view: &'a mut View, game: &Game, comfort: Comfort) -> &'a Scene {
    let viewport = Viewport {
        comfort,
        ..Viewport::still(uvec2(640, 360), None)
    };
    view.compose(game, &viewport)
}

#[test]
fn a_hit_on_an_enemy_is_marked_for_a_moment_even_with_no_crosshair_but_a_miss_is_not() {
    let slanted_quads = |row: &str, script: &str| {
        let mut game = world("TILE w enemy warden", &[row], &[]);
        play(&mut game, script);
        let comfort = Comfort {
            crosshair: Crosshair::Off,
            ..Comfort::default()
        };
        let mut view = View::new(&game.level, true);
        let quads = with_comfort(&mut view, &game, comfort).overlay.quads.iter();
        let is_near_middle = |quad: &&Quad| quad.origin.distance(vec2(320.0, 180.0)) < 20.0;
        quads
            .filter(is_near_middle)
            .filter(|quad| quad.axes.x_axis.y != 0.0)
            .count()
    };
    assert_eq!(slanted_quads("E0000g", "1 attack; 6"), 8);
    assert_eq!(slanted_quads("E0000w", "1 attack; 6"), 8);
    assert_eq!(slanted_quads("E0000g", "1 attack; 20"), 0);
    assert_eq!(slanted_quads("W0000g", "1 attack; 6"), 0);
    assert_eq!(slanted_quads("E00000o", "1 attack; 6"), 0);
}

#[test]
fn each_option_of_comfort_stills_what_it_names() {
    let mut game = world("", &["E000000000"], &[]);
    let mut view = View::new(&game.level, true);
    // How many heights the eye takes on a walk, and how many places the weapon.
    let mut sway = |bob| {
        let mut game = game.clone();
        let (mut heights, mut places) = (BTreeSet::new(), BTreeSet::new());
        for _ in 0..40 {
            let scene = with_comfort(
                &mut view,
                play(&mut game, "1 forward"),
                Comfort {
                    bob,
                    ..Comfort::default()
                },
            );
            heights.insert(scene.camera.height.to_bits());
            places.insert(scene.overlay.quads[0].origin.x.to_bits());
        }
        (heights.len() > 1, places.len() > 1)
    };
    assert_eq!(
        Bob::ALL.map(&mut sway),
        [(false, false), (false, true), (true, true)]
    );

    play(&mut game, "1 attack; 4");
    let mut light = |flashes| {
        let scene = with_comfort(
            &mut view,
            &game,
            Comfort {
                flashes,
                ..Comfort::default()
            },
        );
        (scene.flashes.len(), scene.flicker != 0.0)
    };
    assert_eq!([true, false].map(&mut light), [(1, true), (0, false)]);
    let [off, dot, cross] = Crosshair::ALL.map(|crosshair| {
        with_comfort(
            &mut view,
            &game,
            Comfort {
                crosshair,
                ..Comfort::default()
            },
        )
        .overlay
        .quads
        .len()
    });
    assert_eq!([dot - off, cross - off], [2, 8]);
}

#[test]
fn a_dead_player_falls_and_turns_to_the_killer() {
    let mut game = world(
        "TILE B enemy guard; damage 200; speed 0",
        &["B00E"],
        &["____"],
    );
    let mut view = View::new(&game.level, false);
    while game.players()[0].is_alive() {
        game.step(Command::default());
    }
    let at_death = compose(&mut view, &game, 1.0).camera;
    assert_eq!((at_death.forward.x, at_death.height), (1.0, 0.5));
    let fallen = compose(&mut view, play(&mut game, "60"), 1.0).camera;
    assert!(fallen.forward.x < -0.999 && fallen.height < 0.15);
}

#[test]
fn in_a_flat_maze_a_dead_player_sinks_forward_with_the_killer_in_view() {
    let mut game = world("TILE B enemy guard; damage 200; speed 0", &["B00E"], &[]);
    let mut view = View::new(&game.level, false);
    while game.players()[0].is_alive() {
        game.step(Command::default());
    }
    let scene = compose(&mut view, play(&mut game, "60"), 1.0);
    let horizon = scene.camera.horizon(scene.size) / scene.size.y as f32;
    assert!(scene.camera.forward.x < -0.999);
    assert!((0.15..0.3).contains(&horizon), "{horizon}");
}

#[test]
fn the_hud_has_an_icon_for_each_weapon_that_is_owned() {
    let quads = |weapons: &str| {
        let game = world(&format!("WEAPONS {weapons}"), &["E0o"], &[]);
        let mut view = View::new(&game.level, true);
        let scene = view.compose(&game, &Viewport::still(uvec2(640, 360), None));
        let is_icon = |quad: &&Quad| quad.patch.size == uvec2(16, 16) && quad.origin.x > 320.0;
        scene.overlay.quads.iter().filter(is_icon).count()
    };
    assert_eq!(quads("pistol launcher repeater"), quads("pistol") + 2);
}
