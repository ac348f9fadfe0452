//! The modern look's light on pieces, ramps and decks.

use cub3d_game::testing::play;
use glam::uvec2;

use super::*;

const KEYS: &str = "NO {0}\nSO {0}\nWE {0}\nEA {0}\nF 150,150,150\nC 150,150,150\n\
                    AMBIENT 40,40,40\nTILE t light 255,255,255 7\n";
const SUN: &str = "SKY {0}\nSUN 255,255,255";
const SIZE: UVec2 = uvec2(160, 120);

fn game(text: &str) -> Game {
    Game::new(&level_of(&format!("{KEYS}{text}"), &[plain([150; 3])]))
}

fn grey(canvas: &mut dyn Canvas, game: &Game, at: (u32, u32)) -> u8 {
    draw(canvas, game, SIZE)[at][0]
}

#[test]
fn a_pillar_is_shaded_smoothly_from_its_lit_side() {
    let game = game(&format!(
        "{SUN} 240 40\nTILE i shape pillar 0.5\n\n1111111\n1000001\n100i001\n1000001\n100N001\n1111111"
    ));
    on_each_renderer(Look::Modern, |canvas| {
        let picture = draw(canvas, &game, SIZE);
        let greys = Vec::from_iter((60..96).map(|x| picture[(x, 45)][0]));
        assert!(greys[0] > greys[35] + 25, "{greys:?}");
        assert!(greys.is_sorted_by(|a, b| a.abs_diff(*b) <= 8), "{greys:?}");
    });
}

#[test]
fn a_ramp_that_faces_the_sun_is_brighter_than_one_that_faces_away() {
    let room = "100000001\n".repeat(6);
    let ramp = |bearing: u32| {
        game(&format!(
            "{SUN} {bearing} 50\nZONE r height 0 2; ramp N 1\n\n111111111\n{room}1000N0001\n{room}111111111\n\n\
             ZONES\n.\n.\n.\n.\n.\n...rrr\n...rrr"
        ))
    };
    on_each_renderer(Look::Modern, |canvas| {
        let [facing, averted] = [180, 0].map(|bearing| grey(canvas, &ramp(bearing), (80, 70)));
        assert!(facing > averted + 25, "{facing} and {averted}");
    });
}

#[test]
fn a_deck_keeps_the_light_of_each_storey_from_the_other() {
    let lit_by = |lamp: &str| {
        game(&format!(
            "TILE u light 255,255,255 7; upper\nZONE b height 0 3; deck 1 1.25\n\n\
             1111111\n1E00{lamp}01\n1111111\n\nZONES\n.\n.bbbbb"
        ))
    };
    let on_deck = |game: &Game| {
        let setup = Setup {
            position: Some(dvec2(1.5, 1.5)),
            height: Some(2.0),
            ..Setup::default()
        };
        Game::with_setup(&game.level, setup).unwrap()
    };
    on_each_renderer(Look::Modern, |canvas| {
        // The floor, the underside and the top.
        let [dark, below, above] = ["0", "t", "u"].map(|lamp| {
            let game = lit_by(lamp);
            [(&game, 90), (&game, 30), (&on_deck(&game), 90)]
                .map(|(game, y)| grey(canvas, game, (80, y)))
        });
        let is_lit = |greys: [u8; 3]| [0, 1, 2].map(|index| greys[index] > dark[index] + 10);
        assert_eq!(is_lit(below), [true, true, false], "{below:?}");
        assert_eq!(is_lit(above), [false, false, true], "{above:?}");
    });
}

#[test]
fn a_light_with_a_name_is_dark_until_it_is_set_off() {
    on_each_renderer(Look::Modern, |canvas| {
        let mut game = game(
            "TILE l light 255,255,255 7; name on\nTILE p trigger on\n\n1111111\n1Ep00l1\n1111111",
        );
        let mut view = View::new(&game.level, false);
        let [before, after] = ["1", "15 forward"].map(|script| {
            draw_view(
                canvas,
                &mut view,
                play(&mut game, script),
                Viewport::still(SIZE, None),
            )[(80, 100)][0]
        });
        assert!(before < 30 && after > 100, "{before} and {after}");
    });
}

#[test]
fn the_edges_of_a_ramp_and_a_deck_are_blended() {
    let text = "NO {0}\nSO {0}\nWE {0}\nEA {0}\nF 0,0,0\nC 0,0,0\nZONE h height 0 4\n\
                ZONE r height 0 4; ramp E 1; side {1}\nZONE b height 0 4; deck 1.5 1.75; side {1}\n\n\
                1111111\n1000001\n1000001\n1000001\n1000001\n1000001\n100N001\n1111111\n\n\
                ZONES\n.\n.hhhhh\n.bbbbb\n.rrrrr\n.hhhhh\n.hhhhh\n.hhhhh";
    let game = posed(
        &level_of(text, &[plain([0; 3]), plain([255; 3])]),
        3.5,
        6.5,
        12.0,
    );
    on_each_renderer(Look::Modern, |canvas| {
        let picture = draw(canvas, &game, SIZE);
        for rows in [10..40, 50..72] {
            let is_blended = |&x: &u32| {
                rows.clone()
                    .any(|y| (40..160).contains(&picture[(x, y)][0]))
            };
            assert!((40..100).filter(is_blended).count() > 15, "{rows:?}");
        }
    });
}
