//! Worlds with heights, shapes, panes, mirrors and portals, in the classic look.

use std::fmt::Write;

use cub3d_format::testing::worlds::{Population, random_shaped_world, random_world};
use cub3d_game::testing::play;
use glam::uvec2;

use super::*;

const KEYS: &str = "NO {0}\nEA {1}\nSO {0}\nWE {1}\nF {2}\nC 250,251,252\n";
const SIZE: UVec2 = uvec2(301, 200);
/// The blend of each translucent span may round the other way.
const TOLERANCE: u8 = 2;

/// Two walls, a floor, a tinted pane with a solid frame, and a sprite with holes.
fn images() -> [RgbaImage; 5] {
    let with_alpha = |mut image: RgbaImage, alpha: fn(u32, u32) -> u8| {
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            pixel[3] = alpha(x, y);
        }
        image
    };
    [
        noise(16, 16, 0),
        noise(7, 33, 1),
        noise(19, 12, 2),
        with_alpha(noise(9, 13, 7), |x, y| if x * y == 0 { 255 } else { 40 }),
        with_alpha(noise(11, 14, 9), |x, y| {
            255 * u8::from((x / 2 + y / 3) % 3 > 0)
        }),
    ]
}

fn level(text: &str) -> Level {
    level_of(&format!("{KEYS}{text}"), &images())
}

/// Each after some random play, so that doors, lifts and the player have moved.
pub(super) fn random_worlds() -> impl Iterator<Item = (Game, UVec2)> {
    (0..60).map(|seed| {
        let make = if seed < 20 {
            random_world
        } else {
            random_shaped_world
        };
        let text = make(seed, Population::Empty)
            .replace("builtin:pennant", "{4}")
            .replace("builtin:plinth", "{3}")
            .replace("pane builtin:door", "pane {3}")
            .replace("sprite builtin:column", "sprite {4}")
            .replace("m mirror", "m mirror {3}")
            .replace("q portal", "q portal {3}")
            .replace("floor builtin:stone", "floor {2}");
        let mut game = Game::new(&level_of(&text, &images()));
        let turn = seed as f64 * 0.37 - 7.1;
        let pitch = (seed % 7) as f64 * 0.3 - 0.8;
        let script = format!(
            "9 turn={turn}; 17 forward jump; 1 use; {} right",
            seed % 13 + 1
        );
        play(&mut game, &format!("{script}; 23 turn=5.3 pitch={pitch}"));
        let sizes = [
            uvec2(333, 201),
            uvec2(64, 257),
            uvec2(511, 90),
            uvec2(320, 180),
        ];
        (game, sizes[seed as usize % 4])
    })
}

#[track_caller]
fn assert_views_match(text: &str, poses: &[(f64, f64, f64)]) {
    let level = level(text);
    on_each_renderer(Look::Classic, |canvas| {
        for &(x, y, angle) in poses {
            assert_near_reference(canvas, &posed(&level, x, y, angle), SIZE, TOLERANCE);
        }
    });
}

#[test]
fn random_worlds_match_the_reference() {
    on_each_renderer(Look::Classic, |canvas| {
        for (game, size) in random_worlds() {
            assert_near_reference(canvas, &game, size, TOLERANCE);
        }
    });
}

#[test]
fn steps_and_lintels_hide_part_of_a_sprite() {
    let text = "TILE i sprite {4}; size 1.5 2\nZONE h height 0 3\nZONE w height 0.75 1.25\n\n\
                11111\n10i01\n10001\n10001\n10001\n10N01\n11111\n\n\
                ZONES\n.\n.hhh\n.hhh\n.ww.\n.hhh\n.hhh";
    assert_views_match(text, &[(2.43, 5.5, 3.0), (3.6, 4.7, 341.0)]);
}

#[test]
fn sprites_show_between_panes_in_mirrors_and_through_portals() {
    let text = "TILE i sprite {4}\nTILE g pane {3}\nTILE m mirror {3}\nTILE p portal\n\n\
                1mmm11111\n1i0i1i001\n1ggg1000p\n10i010i01\n1ggg11111\np0N01\n11111";
    assert_views_match(
        text,
        &[(2.43, 5.5, 3.0), (1.6, 5.4, 262.0), (2.2, 3.1, 20.0)],
    );
}

#[test]
fn the_player_shows_in_a_mirror_and_nowhere_else() {
    let text = |wall: char| format!("TILE m mirror\n\n1{wall}1\n101\n1N1\n111\n\nZONES\n.");
    let mut canvas = on_cpu(Look::Classic);
    let mut shows_player = |wall: char| {
        let plain_room = [(); 3].map(|()| plain([9, 9, 9]));
        let game = Game::new(&level_of(&format!("{KEYS}{}", text(wall)), &plain_room));
        draw(&mut canvas, &game, SIZE)[(150, 105)].0 != [9, 9, 9, 255]
    };
    assert!(shows_player('m'));
    assert!(!shows_player('1'));
}

#[test]
fn mirrors_face_to_face_and_portals_in_a_ring_end_in_a_plain_wall() {
    let mirrors = "TILE m mirror\n\nmmmmm\nm000m\nm0N0m\nmmmmm";
    assert_views_match(mirrors, &[(2.43, 2.6, 0.3), (1.2, 1.3, 131.0)]);
    let portals = "TILE p portal\n\n11111\np0E0p\n11111";
    assert_views_match(portals, &[(2.43, 1.6, 90.4)]);
}

#[test]
fn a_ray_passes_sixteen_panes_and_ends_at_the_next() {
    let text = format!("TILE g pane {{3}}\n\n111\n{}1N1\n111", "1g1\n".repeat(20));
    let game = posed(&level(&text), 1.43, 21.9, 0.2);
    // The CPU rounds after each pane, and so many roundings add up.
    on_each_renderer(Look::Classic, |canvas| {
        assert_near_reference(canvas, &game, SIZE, 2 * TOLERANCE);
    });
}

#[test]
fn a_ray_passes_a_hundred_changes_of_zone_and_then_ends_in_a_plain_wall() {
    let corridor = |length: usize| {
        let mut text = "ZONE a height -0.25 1.5\nZONE b height 0 1; floor 9,9,9\n\n".to_owned();
        writeln!(
            text,
            "1111111\n{}100N001\n1111111",
            "1000001\n".repeat(length)
        )
        .unwrap();
        text + "\nZONES\n.\n" + &".aaaaa\n.bbbbb\n".repeat(length / 2)
    };
    assert_views_match(&corridor(100), &[(3.43, 101.5, 0.2)]);

    // In both, the last change that a ray passes is 100 cells ahead.
    on_each_renderer(Look::Classic, |canvas| {
        let [long, longer] = [150, 400].map(|length| {
            let game = posed(&level(&corridor(length)), 3.43, length as f64 + 1.5, 0.2);
            draw_framed(canvas, &game, Viewport::still(SIZE, Some(10.0)))
        });
        assert_alike(&long, &longer, 0, canvas.adapter());
    });
}

/// A corridor under a stack of thin decks, each in a cell of its own and a little above the last.
fn louvres(count: usize) -> String {
    let names = || ('a'..='z').take(count);
    let mut text = "ZONE 0 height 0 8\n".to_owned();
    for (name, index) in names().zip(0..) {
        let bottom = 0.25 * f64::from(index + 1);
        writeln!(
            text,
            "ZONE {name} height 0 8; deck {bottom} {}",
            bottom + 0.0625
        )
        .unwrap();
    }
    let room = "1000001\n".repeat(count + 60);
    let zones: String = names().map(|name| format!(".00{name}00\n")).collect();
    format!(
        "{text}\n1111111\n{room}100N001\n1111111\n\nZONES\n.\n{zones}{}",
        ".00000\n".repeat(61)
    )
}

#[test]
fn a_column_holds_sixteen_gaps_between_decks_and_stays_stable_with_more() {
    let [fitting, crowded] =
        [15, 26].map(|count| posed(&level(&louvres(count)), 3.43, count as f64 + 61.5, 0.1));
    let size = uvec2(40, 900);
    let on_the_cpu = draw(&mut on_cpu(Look::Classic), &crowded, size);
    on_each_renderer(Look::Classic, |canvas| {
        assert_near_reference(canvas, &fitting, size, TOLERANCE);
        assert_alike(
            &draw(canvas, &crowded, size),
            &on_the_cpu,
            0,
            canvas.adapter(),
        );
    });
}

#[test]
fn a_deck_is_seen_from_above_with_what_stands_on_it_and_under_it() {
    let text = "TILE i sprite {4}; upper\nTILE j sprite {4}; size 1 2\nTILE m mirror\n\
                ZONE b height 0 3; deck 1 1.25 {1}\nZONE h height 0 3\n\n\
                1mmm1\n10i01\n1j001\n10001\n10N01\n11111\n\nZONES\n.\n.bbb\n.bhh\n.hhh\n.hbh";
    let setup = Setup {
        position: Some(dvec2(2.43, 4.6)),
        height: Some(2.0),
        ..Setup::default()
    };
    let mut game = Game::with_setup(&level(text), setup).unwrap();
    play(&mut game, "1 turn=-7 pitch=-14");
    on_each_renderer(Look::Classic, |canvas| {
        assert_near_reference(canvas, &game, SIZE, TOLERANCE)
    });
}

#[test]
fn a_door_under_the_sky_is_as_tall_as_its_zone_and_a_tower_shows_over_it() {
    let text = "SKY {2}\nZONE t height 4 5; side {2}\nZONE y height 0 2\n\n\
                11111\n10001\n10001\n11D11\n10001\n10001\n10N01\n11111\n\n\
                ZONES\n.\n.ttt\n.yyy\n.....\n.yyy\n.yyy\n.yyy";
    assert_views_match(text, &[(2.43, 6.8, 3.0)]);
}

#[test]
fn a_door_looks_the_same_on_a_floor_of_any_height_but_a_secret_keeps_to_the_walls() {
    let middle_column = |canvas: &mut dyn Canvas, tile: &str, floor: f64| {
        let text = format!(
            "TILE d {tile}\nZONE a height {floor} {}\n\n111\n101\n1d1\n101\n1N1\n111\n\n\
             ZONES\n.\n.a\n.a\n.a\n.a",
            floor + 1.0
        )
        .replace("{foot}", &(floor + 0.25).to_string())
        .replace("{head}", &(floor + 0.75).to_string());
        let picture = draw(canvas, &posed(&level(&text), 1.47, 3.43, 0.0), SIZE);
        Vec::from_iter((0..SIZE.y).map(|y| picture[(SIZE.x / 2, y)]))
    };
    on_each_renderer(Look::Classic, |canvas| {
        for (tile, stands_on_floor) in [
            ("door {1}; ornament {4} {foot} {head}", true),
            ("secret {1}", false),
        ] {
            let [low, high] = [0.0, 1.25].map(|floor| middle_column(canvas, tile, floor));
            let changed = low.iter().zip(&high).filter(|(a, b)| a != b).count();
            assert_eq!(
                changed < 5,
                stands_on_floor,
                "{tile}: {changed} rows differ"
            );
        }
    });
}

#[test]
fn a_column_shows_all_the_ornaments_of_a_long_stair() {
    let names = 'a'..='l';
    let mut text = String::new();
    for (name, index) in names.clone().zip(0..) {
        let foot = 0.5 * f64::from(index);
        write!(text, "ZONE {name} height {} 9", foot + 0.5).unwrap();
        for low in [0.0, 0.125, 0.25, 0.375].map(|it| foot + it) {
            write!(text, "; ornament {{4}} {low} {}", low + 0.125).unwrap();
        }
        text.push('\n');
    }
    let rows = "10001\n".repeat(22);
    let steps = String::from_iter(names.rev().map(|name| format!(".{name}{name}{name}\n")));
    let hall = ".yyy\n".repeat(11);
    write!(
        text,
        "ZONE y height 0 9\n\n11111\n{rows}10N01\n11111\n\nZONES\n.\n{steps}{hall}"
    )
    .unwrap();
    assert_views_match(&text, &[(2.43, 16.6, 1.0)]);
}

#[test]
fn from_a_tower_our_sky_shows_its_land_and_another_its_last_row() {
    for (sky, land_share) in [("builtin:day", 1.0 / 3.0), ("{2}", 0.0)] {
        let text = format!(
            "SKY {sky}\nZONE t height 6 7\n\n\
             11111\n10001\n10001\n10N01\n11111\n\nZONES\n.\n.\n.\n..t"
        );
        assert_eq!(level(&text).maze().atmosphere.land_share, land_share);
        assert_views_match(&text, &[(2.43, 3.1, 3.0)]);
    }
}

#[test]
fn one_renderer_draws_flat_mazes_and_worlds_by_turns_at_any_size() {
    let room = "11111\n10001\n10N01\n11111";
    let flat = posed(&level(room), 2.4, 2.6, 7.0);
    let raised = posed(
        &level(&format!("ZONE a height 0.25 2\n\n{room}\n\nZONES\n.\n.aa")),
        2.4,
        2.6,
        7.0,
    );
    on_each_renderer(Look::Classic, |canvas| {
        for size in [uvec2(1, 1), uvec2(40, 33), uvec2(700, 300), uvec2(33, 600)] {
            assert_near_reference(canvas, &raised, size, TOLERANCE);
            assert_near_reference(canvas, &flat, size, 0);
        }
    });
}
