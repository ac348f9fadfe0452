//! The editor's 3D mode, and the tools that take more than one click.

#![cfg(feature = "editor")]

use cub3d_input::{InputEvent, Scroll};
use cub3d_shell::shortcuts::ScreenKind;
use cub3d_ui::editor::Widget;
use glam::{ivec2, vec2};

use super::user::{Home, User};

/// Points at a place of the window, in shares of its size.
fn point(user: &mut User, x: f32, y: f32) -> &mut User {
    let size = user.window_size.size.as_vec2();
    user.point(size * vec2(x, y))
}

#[test]
fn what_is_pointed_at_is_painted_adorned_and_raised_and_esc_goes_back_to_the_grid() {
    let home = Home::new();
    let mut user = home.edit();
    user.point_at(ivec2(1, 3))
        .press("F")
        .click_on("builtin:cave");
    point(&mut user, 0.5, 0.5).click().press("Shift+B").click();
    point(&mut user, 0.5, 0.9).press("B");
    for _ in 0..3 {
        user.send(InputEvent::Scroll(Scroll::Lines(1.0)));
    }
    let map = home.read("a.cub");
    assert!(!user.press("Ctrl+S Escape").has_quit() && map != home.read("a.cub"));
    for line in [
        "wall builtin:cave; ornament builtin:pennant 0 1\n",
        "height 0.75 1\n",
    ] {
        assert!(home.read("a.cub").contains(line), "{}", home.read("a.cub"));
    }
    assert!(user.press("Escape").has_quit());
}

#[test]
fn the_eye_flies_while_a_key_is_held_and_a_playtest_starts_under_it() {
    let home = Home::new();
    let mut user = home.edit();
    user.point_at(ivec2(1, 3)).press("F").hold("W", 12).wait(60);
    let [x, y] = user
        .press("F2")
        .must_be(ScreenKind::Playing)
        .shell
        .game()
        .position();
    assert!(y == 3.5 && (2.2..2.6).contains(&x), "{x},{y}");
    let [x, _] = user
        .press("Escape")
        .hold("W", 120)
        .press("F2")
        .shell
        .game()
        .position();
    assert!((3.7..4.0).contains(&x), "{x}");
}

#[test]
fn two_clicks_join_a_trigger_and_the_palette_keeps_its_places() {
    let home = Home::new();
    let mut user = home.edit();
    let places = |user: &mut User| {
        let spots = user.shell.hotspots().iter();
        let brushes = spots.filter(|spot| matches!(spot.widget, Widget::Brush(_)));
        Vec::from_iter(brushes.map(|spot| spot.rect.min))
    };
    let before = places(&mut user);
    user.click_on("gold key").point_at(ivec2(1, 1)).click();
    user.click_on("hound").point_at(ivec2(3, 1)).click();
    user.press("Shift+P")
        .point_at(ivec2(1, 1))
        .click()
        .point_at(ivec2(3, 1))
        .click();
    user.must_see("it arrives").press("Ctrl+S");
    assert!(home.read("a.cub").contains("enemy hound; name gold-key-1"));
    for _ in 0..30 {
        user.press("N");
    }
    user.press("Digit1");
    assert_eq!(places(&mut user)[..before.len()], before);
}
