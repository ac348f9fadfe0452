use cub3d_format::testing::level;
use cub3d_game::testing::play;
use glam::uvec2;

use super::*;

const SIZE: UVec2 = uvec2(640, 360);

fn near_map() -> Viewport {
    Viewport::still(SIZE, None)
}

fn whole_map() -> Viewport {
    Viewport {
        whole_map: true,
        ..near_map()
    }
}

fn overlay_of(game: &Game, viewport: Viewport) -> Vec<String> {
    let mut view = View::new(&game.level, true);
    let overlay = &compose(&mut view, game, viewport).overlay.quads;
    overlay.iter().map(|quad| format!("{quad:?}")).collect()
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
    let row = |y: usize| (0..side).map(|x| cell(x, y)).collect::<String>();
    let rows: Vec<String> = (0..side).map(row).collect();
    Game::new(&level(&rows))
}

#[test]
fn each_weapon_shows_at_least_four_attack_frames() {
    for weapon in 1..=3 {
        let mut game = Game::new(&level(&["111", "1N1", "111"]));
        let mut view = View::new(&game.level, true);
        let mut sheet = |game: &Game| {
            let weapon = compose(&mut view, game, near_map()).overlay.quads[0];
            weapon.patch.sheet.0
        };
        let at_rest = sheet(play(&mut game, &format!("30 weapon{weapon}")));
        let frames: std::collections::BTreeSet<u32> = (0..20)
            .map(|_| sheet(play(&mut game, "1 attack")))
            .collect();
        assert!(frames.len() >= 4, "weapon {weapon}: {frames:?}");
        assert!(!frames.contains(&at_rest), "weapon {weapon}: {frames:?}");
    }
}

#[test]
fn the_minimap_costs_no_more_on_a_larger_map() {
    assert_eq!(
        overlay_of(&checkered(50), near_map()),
        overlay_of(&checkered(900), near_map())
    );
    // No cell is drawn smaller than 1.5 pixels.
    let most = (whole_map().size.min_element() as f32 / 1.5).powi(2);
    for side in [200, 900] {
        assert!(overlay_of(&checkered(side), whole_map()).len() as f32 <= most);
    }
}

#[test]
fn the_minimap_tells_an_open_door_from_a_shut_one() {
    on_each_renderer(Look::Classic, |canvas| {
        let mut game = Game::new(&level(&["111111", "1ED001", "111111"]));
        let mut count = |game: &Game, color: [u8; 4]| {
            let picture = draw_with_hud(canvas, game, near_map());
            picture.pixels().filter(|pixel| pixel.0 == color).count()
        };
        let shut = [240, 132, 48, 255];
        let open = [96, 208, 120, 255];
        play(&mut game, "1 turn=180");
        assert!(count(&game, shut) > 0);
        assert_eq!(count(&game, open), 0);
        play(&mut game, "1 turn=180; 40 use; 1 turn=180");
        assert!(count(&game, open) > 0);
        assert_eq!(count(&game, shut), 0);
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
        let mut game = Game::new(&cub3d_format::testing::board(None, &[rows]));
        play(&mut game, "5 right; 4 bomb dash");
        game
    });
    let games = [game.clone(), game].into_iter().chain(tiles);
    let sizes = [SIZE, uvec2(801, 541)].into_iter().cycle();
    for (game, size) in games.zip(sizes) {
        on_each_renderer(Look::Classic, |canvas| {
            let picture = draw_with_hud(canvas, &game, Viewport::still(size, None));
            assert!(picture != draw(canvas, &game, size), "there is no HUD");
            let expected = draw_with_hud(
                &mut on_cpu(Look::Classic),
                &game,
                Viewport::still(size, None),
            );
            // llvmpipe blends bytes, as the CPU does. SwiftShader blends more finely, as Vulkan allows.
            let tolerance = if canvas.adapter().contains("llvmpipe") {
                0
            } else {
                2
            };
            assert_alike(&picture, &expected, tolerance, canvas.adapter());
        });
    }
}

#[test]
fn every_renderer_shows_the_images_that_a_scene_takes_from_frame_to_frame() {
    use crate::view::pen::{Align, Rect, TEXT};

    let game = Game::new(&level(&["111", "1N1", "111"]));
    // New glyphs, then a picture and its successor, then so large a text that the sheet grows.
    let frames = [
        ("One", 0, 1.0),
        ("Zwei \u{436}", 0, 1.0),
        ("One", 200, 1.0),
        ("One", 90, 1.0),
        ("Wide enough", 90, 3.0),
    ];
    let mut expected = Vec::new();
    on_each_renderer(Look::Classic, |canvas| {
        let mut view = View::new(&game.level, false);
        for (index, (heading, red, scale_factor)) in frames.into_iter().enumerate() {
            let color = image::Rgba([red, 7, 77, 255]);
            let size = (glam::vec2(440.0, 440.0) * scale_factor).as_uvec2();
            view.compose(&game, &Viewport::still(size, None));
            let pen = &mut view.pen(scale_factor);
            let mut style = pen.style;
            style.size *= 3.0;
            pen.styled_text(heading, pen.screen.center(), Align::Center, TEXT, style);
            if red > 0 {
                let picture = image::RgbaImage::from_pixel(160, 90, color);
                pen.picture(
                    &picture,
                    Rect::at(glam::Vec2::ZERO, glam::vec2(160.0, 90.0)),
                );
            }
            let scene = view.scene();
            assert!(scene.overlay.quads.len() < 60);
            let drawn = canvas.picture(scene).unwrap();
            assert_eq!(drawn.pixels().any(|&pixel| pixel == color), red > 0);
            if expected.len() == index {
                expected.push(drawn.clone());
            }
            assert_alike(&drawn, &expected[index], 0, canvas.adapter());
        }
    });
}

#[test]
fn the_whole_maps_legend_has_a_door_only_where_the_map_has_one() {
    let door_marks = |row: &str| {
        let game = Game::new(&level(&["111111", row, "111111"]));
        let picture = draw_with_hud(&mut on_cpu(Look::Classic), &game, whole_map());
        let top = picture.rows().take(picture.height() as usize / 6).flatten();
        top.filter(|pixel| pixel.0 == [240, 132, 48, 255]).count()
    };
    assert!(door_marks("1ED001") > 0);
    assert_eq!(door_marks("1E0001"), 0);
}
