//! The editor's panels and text fields, worked by mouse and keys.

#![cfg(feature = "editor")]

use cub3d_format::testing::KEYS;
use cub3d_input::{InputEvent, Scroll};
use cub3d_shell::protocol::WindowRequest;
use cub3d_shell::shortcuts::ScreenKind;
use cub3d_ui::editor::{Hotspot, Widget};
use glam::{Vec2, ivec2, uvec2, vec2};

use super::user::{Home, ROWS, User};

/// Those that the map did not have, once it is saved.
fn new_lines(user: &mut User, home: &Home) -> String {
    user.press("Ctrl+S");
    let text = home.read("a.cub");
    let old = format!("{KEYS}{ROWS}");
    let new: Vec<&str> = text
        .lines()
        .filter(|line| !old.lines().any(|known| known == *line))
        .collect();
    new.join("/")
}

fn typed(user: &User) -> String {
    user.shell.ui().text_box.unwrap().typed.text()
}

#[test]
fn a_lamp_gets_its_colour_radius_and_image_and_each_drag_is_one_step_of_undo() {
    let home = Home::new();
    let mut user = home.edit();
    user.click_on("lamp").point_at(ivec2(2, 2)).click();
    user.click_on("light colour");
    let (hue, shade) = (user.widget("hue"), user.widget("shade"));
    user.point(hue.center()).click().point(shade.center());
    user.drag(|user| user.point(shade.min).point(shade.min.with_x(9999.0)));
    user.press("Escape").must_be(ScreenKind::Editing);
    let radius = user.widget("light radius").center();
    user.point(radius)
        .drag(|user| user.point(radius + 13.0).point(radius + 25.0));
    user.click_on("sprite:")
        .click_on("builtin:crystal")
        .click_on("done");
    assert!(user.shell.game().level.text.contains("builtin:crystal"));
    let line = "TILE l sprite builtin:crystal; glow; light 0,255,255 8";
    assert_eq!(new_lines(&mut user, &home), format!("{line}/1El0X"));
    user.press("Ctrl+Z Ctrl+Z");
    assert!(new_lines(&mut user, &home).contains("builtin:lamp; glow; light 0,255,255 6/"));
}

#[test]
fn a_zone_is_added_made_a_lift_painted_copied_and_removed() {
    let home = Home::new();
    let mut user = home.edit();
    user.click_on("Z zones").click_on("N add").click_on("lift:");
    user.click_on("Shift+E").point_at(ivec2(3, 1)).click();
    assert_eq!(
        new_lines(&mut user, &home),
        "ZONE a height 0 2.25; lift 1/ZONES/...../...a./...../...../....."
    );
    user.click_on("Shift+N copy").click_on("hurts:");
    user.press("I")
        .point_at(ivec2(3, 1))
        .click()
        .click_on("Shift+Del");
    assert!(
        new_lines(&mut user, &home)
            .starts_with("ZONE b height 0 2.25; lift 1; hurts 20/ZONES/...../...../")
    );
}

#[test]
fn a_text_field_has_a_cursor_a_selection_undo_and_the_clipboard() {
    let home = Home::new();
    let mut user = home.edit();
    let field = user.widget("F:");
    user.point(field.center())
        .press("Enter")
        .must_be(ScreenKind::Typing);
    assert_eq!(typed(user.type_text("9")), "9");
    user.press("Escape").must_be(ScreenKind::Editing);

    user.press("Enter Home Delete")
        .type_text("4")
        .press("End Ctrl+Shift+ArrowLeft Ctrl+X");
    assert_eq!(user.asked, [WindowRequest::Copy("30".into())]);
    user.press("Enter")
        .must_see("is not a colour")
        .must_be(ScreenKind::Typing);
    user.press("Ctrl+Z Ctrl+Z Ctrl+Y");
    assert_eq!(typed(&user), "40,20,30");
    user.point(field.min + 4.0)
        .drag(|user| user.point(field.min + vec2(19.0, 4.0)));
    user.press("Ctrl+V").send(InputEvent::Text("77\n".into()));
    assert_eq!(user.asked[1], WindowRequest::Paste);
    assert_eq!(new_lines(&mut user, &home), "F 77,20,30");

    // A click elsewhere sets the value, and does nothing more.
    user.point(field.center())
        .press("Enter")
        .type_text("./\u{436}\u{e9}.png");
    user.point_at(ivec2(1, 1))
        .click()
        .must_be(ScreenKind::Editing);
    assert_eq!(new_lines(&mut user, &home), "F ./\u{436}\u{e9}.png");
}

#[test]
fn an_image_that_appears_beside_the_map_or_is_dropped_is_offered() {
    let (home, elsewhere) = (Home::new(), Home::new());
    let mut user = home.edit();
    user.click_on("NO:");
    let image = image::RgbaImage::new(4, 4);
    image.save(home.path().join("mine.png")).unwrap();
    user.wait_until(|user| {
        user.shell
            .hotspots()
            .iter()
            .any(|spot| spot.hint == "./mine.png")
    });
    assert_eq!(
        new_lines(user.click_on("./mine.png"), &home),
        "NO ./mine.png"
    );
    let far = elsewhere.path().canonicalize().unwrap().join("far.png");
    image.save(&far).unwrap();
    user.drop_file(&far).click_on(&far.to_string_lossy());
    assert_eq!(new_lines(&mut user, &home), format!("NO {}", far.display()));
}

#[test]
fn a_click_on_a_finding_goes_to_its_cell_or_its_tile() {
    let home = Home::new();
    let rows = format!("{0}\n1N{1}\n{0}\n", "1".repeat(400), "0".repeat(398));
    home.write(
        "a.cub",
        &format!("{KEYS}TILE q barrel; light 1,2,3 99\n{rows}"),
    );
    let mut user = home.edit();
    let findings = |user: &mut User| -> Vec<Vec2> {
        let is_finding = |spot: &&Hotspot| matches!(spot.widget, Widget::Finding(_));
        user.shell
            .hotspots()
            .iter()
            .filter(is_finding)
            .map(|spot| spot.rect.center())
            .collect()
    };
    let [of_tile, .., of_gap] = findings(&mut user)[..] else {
        panic!("there are two findings")
    };
    user.point(of_gap).click().point_at(ivec2(2, 2)).click();
    user.point(of_tile)
        .click()
        .click_on("light radius")
        .type_text("4")
        .press("Ctrl+S");
    assert!(home.read("a.cub").contains("light 1,2,3 4\n") && findings(&mut user).is_empty());
}

#[test]
fn every_button_shows_its_key_and_every_field_can_be_reached_at_any_size() {
    let home = Home::new();
    let mut user = home.edit();
    for size in [
        uvec2(1280, 720),
        uvec2(1920, 1080),
        uvec2(3840, 2160),
        uvec2(800, 450),
    ] {
        user.window_size.size = size;
        user.press("K");
        let is_button = |spot: &&Hotspot| matches!(spot.widget, Widget::Button(_));
        let spots = user.shell.hotspots().to_vec();
        assert_eq!(spots.iter().filter(is_button).count(), 40);
        for spot in spots.iter().filter(is_button) {
            let top = spots
                .iter()
                .rfind(|other| other.rect.contains(spot.rect.center()));
            assert_eq!(top.unwrap().widget, spot.widget);
            assert!(spot.hint.starts_with(char::is_uppercase), "{}", spot.hint);
            assert!(
                spot.rect.size().x >= 24.0 && spot.rect.max.cmple(size.as_vec2()).all(),
                "{spot:?}"
            );
        }
        let first = user.widget("NO:").center();
        user.point(first)
            .send(InputEvent::Scroll(Scroll::Lines(-99.0)))
            .widget("R:");
    }
}
