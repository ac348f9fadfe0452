use glam::uvec2;

use super::*;
use crate::testing::{level, play};

const SIZE: UVec2 = uvec2(640, 360);

fn overlay_of(game: &Game, whole_map: bool) -> Vec<String> {
    let framing = Framing {
        whole_map,
        ..Framing::still(SIZE, None)
    };
    View::new(&game.level, true)
        .compose(game, &framing, &ShellUi::default())
        .overlay
        .iter()
        .map(|quad| format!("{quad:?}"))
        .collect()
}

fn checkered(side: usize) -> Game {
    let cell = |x: usize, y: usize| {
        if (x, y) == (21, 21) {
            'N'
        } else if x % 2 + y % 2 == 0 {
            '1'
        } else {
            '0'
        }
    };
    Game::new(&level(
        &(0..side)
            .map(|y| (0..side).map(|x| cell(x, y)).collect::<String>())
            .collect::<Vec<_>>(),
    ))
}

#[test]
fn each_weapon_shows_at_least_four_attack_frames() {
    for weapon in 1..=3 {
        let mut game = Game::new(&level(&["111", "1N1", "111"]));
        let mut view = View::new(&game.level, true);
        let mut sheet = |game: &Game| {
            view.compose(game, &Framing::still(SIZE, None), &ShellUi::default())
                .overlay[0]
                .patch
                .sheet
                .0
        };
        let at_rest = sheet(play(&mut game, &format!("30 weapon{weapon}")));
        let frames: std::collections::BTreeSet<u32> = (0..20)
            .map(|_| sheet(play(&mut game, "1 attack")))
            .collect();
        assert!(
            frames.len() >= 4 && !frames.contains(&at_rest),
            "weapon {weapon}: {frames:?}"
        );
    }
}

#[test]
fn the_minimap_costs_no_more_on_a_larger_map() {
    assert_eq!(
        overlay_of(&checkered(50), false),
        overlay_of(&checkered(900), false)
    );
    assert!(overlay_of(&checkered(900), true).len() <= overlay_of(&checkered(200), true).len());
}

#[test]
fn the_minimap_tells_an_open_door_from_a_shut_one() {
    on_each_renderer(Look::Classic, |canvas| {
        let mut game = Game::new(&level(&["111111", "1ED001", "111111"]));
        let mut count = |game: &Game, color: [u8; 4]| {
            let picture = draw_framed(
                canvas,
                game,
                true,
                Framing {
                    whole_map: true,
                    ..Framing::still(SIZE, None)
                },
            );
            picture.pixels().filter(|pixel| pixel.0 == color).count()
        };
        let (shut, open) = ([240, 132, 48, 255], [96, 208, 120, 255]);
        assert!(count(play(&mut game, "1 turn=180"), shut) > 0 && count(&game, open) == 0);
        assert!(
            count(play(&mut game, "1 turn=180; 40 use; 1 turn=180"), open) > 0
                && count(&game, shut) == 0
        );
    });
}

#[test]
fn every_renderer_draws_the_same_hud() {
    let mut game = Game::new(&level(&[
        "1111111", "1000001", "1E00001", "111D111", "1000001", "1111111",
    ]));
    play(&mut game, "9 forward turn=2.3; 3 attack");
    let tiles = [
        "11111111\n1PC00ZE1\n11111111",
        "11111111\n1PCC0GE1\n11111111",
        "xP2dxCxS30xE\n010101161601",
    ];
    let tiles = tiles.map(|rows| {
        play(
            &mut Game::new(&crate::testing::board(None, &[rows])),
            "5 right; 4 bomb dash",
        )
        .clone()
    });
    for (game, size) in [game.clone(), game]
        .into_iter()
        .chain(tiles)
        .zip([uvec2(640, 360), uvec2(801, 541)].into_iter().cycle())
    {
        let mut first = None;
        on_each_renderer(Look::Classic, |canvas| {
            let picture = draw_framed(canvas, &game, true, Framing::still(size, None));
            assert_ne!(picture, draw(canvas, &game, size));
            assert_alike(
                &picture,
                first.get_or_insert_with(|| picture.clone()),
                0,
                canvas.adapter(),
            );
        });
    }
}
