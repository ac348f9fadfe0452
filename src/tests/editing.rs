#![cfg(feature = "editor")]

use cub3d_format::testing::KEYS;
use cub3d_shell::shortcuts::ScreenKind;
use glam::ivec2;

use super::user::{Home, ROWS, User};

/// A wall in the top left corner of the room.
fn draw(user: &mut User) -> &mut User {
    user.point_at(ivec2(1, 1)).click()
}

fn drawn() -> String {
    format!("{KEYS}{}", ROWS.replacen("10001", "11001", 1))
}

#[test]
fn a_playtest_is_of_the_unsaved_map_from_the_cursor_and_esc_goes_back_from_all_of_it() {
    let home = Home::new();
    let mut user = home.edit();
    draw(&mut user)
        .point_at(ivec2(2, 1))
        .press("F2")
        .must_be(ScreenKind::Playing)
        .must_see("Esc goes back");
    assert_eq!(user.hold("S", 30).shell.game().position(), [2.25, 1.5]);
    user.press("Escape").must_be(ScreenKind::Editing);
    user.press("F2 P Escape").must_be(ScreenKind::Editing);
    user.press("F1")
        .must_see("Ctrl+S: save")
        .press("Escape")
        .must_be(ScreenKind::Editing);
    assert!(user.press("Escape").has_quit());
}

#[cfg(feature = "campaign")]
#[test]
fn a_playtest_takes_no_record_or_save_and_dropping_a_map_keeps_the_work() {
    let home = Home::new();
    let mut user = home.edit();
    draw(&mut user)
        .point_at(ivec2(2, 2))
        .press("F2")
        .hold("W", 120)
        .must_be(ScreenKind::ResultCard);
    assert!(!home.path().join("best-times.toml").exists());
    user.press("R")
        .wait(9)
        .press("F5 F9 Escape")
        .must_be(ScreenKind::Editing);
    assert!(!home.path().join("quick-save.toml").exists());
    user.drop_file(&home.path().join("a.cub"))
        .must_be(ScreenKind::TitleCard);
    home.edit().press("Y Ctrl+S");
    assert_eq!(home.read("a.cub"), drawn());
}

#[test]
fn an_idle_editor_leaves_a_busy_ones_draft() {
    let home = Home::new();
    let mut busy = home.edit();
    let idle = home.edit();
    draw(&mut busy);
    busy.leave();
    idle.leave();

    let mut user = home.edit();
    user.must_see("was not saved").press("Y Ctrl+S");
    user.leave();
    assert_eq!((home.read("a.cub"), home.drafts()), (drawn(), 0));
}

#[test]
fn each_of_two_drafts_is_offered_and_only_a_declined_one_goes() {
    let home = Home::new();
    let mut editors = [home.edit(), home.edit()];
    draw(&mut editors[0]);
    editors[1].point_at(ivec2(3, 3)).click();
    for editor in editors {
        editor.leave();
    }
    let mut user = home.edit();
    assert!(
        user.press("N")
            .must_be(ScreenKind::QuestionCard)
            .press("Escape")
            .has_quit()
    );
    user.leave();
    assert_eq!(home.drafts(), 1);
}

#[test]
fn restored_work_is_saved_over_an_outside_edit_only_when_the_user_says_so() {
    let home = Home::new();
    let mut user = home.edit();
    draw(&mut user);
    user.leave();
    let by_hand = format!("# by hand\n{KEYS}{ROWS}");
    home.write("a.cub", &by_hand);

    // The work still knows its base after a second round as a draft.
    for _ in 0..2 {
        let mut user = home.edit();
        user.must_see("The map has changed since")
            .press("Y Ctrl+S")
            .must_see("Changed on disk")
            .press("N");
        user.leave();
        assert_eq!(home.read("a.cub"), by_hand);
    }
    home.edit().press("Y Ctrl+S Y");
    assert_eq!(home.read("a.cub"), drawn());
}

#[test]
fn a_failed_save_is_told_and_the_work_stays() {
    let home = Home::new();
    let mut user = home.edit();
    let map = home.path().join("a.cub");
    let mut permissions = map.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&map, permissions).unwrap();
    draw(&mut user).press("Ctrl+S").must_see("read-only");
    user.leave();
    assert_eq!(
        (home.read("a.cub"), home.drafts()),
        (format!("{KEYS}{ROWS}"), 1)
    );
}

#[test]
fn on_azerty_undo_follows_its_letter_and_ctrl_with_a_movement_key_moves_nothing() {
    let home = Home::new();
    let mut user = home.edit();
    draw(user.azerty()).press("Ctrl+Z Ctrl+D Ctrl+S");
    assert_eq!(
        (home.read("a.cub"), user.shell.game().angle()),
        (drawn(), 90.0)
    );
    user.press("Ctrl+W Ctrl+S");
    assert_eq!(home.read("a.cub"), format!("{KEYS}{ROWS}"));
}

#[test]
fn an_open_editors_draft_is_offered_to_no_other_but_a_crashed_ones_is() {
    let home = Home::new();
    let mut busy = home.edit();
    draw(&mut busy);
    home.edit().must_be(ScreenKind::Editing);
    // With no chance to close.
    drop(busy);
    home.edit().must_be(ScreenKind::QuestionCard);
}

#[test]
fn a_draft_that_the_file_has_caught_up_with_never_comes_back() {
    let home = Home::new();
    let mut user = home.edit();
    draw(&mut user);
    user.leave();
    home.write("a.cub", &drawn());
    home.edit().must_be(ScreenKind::Editing);
    assert_eq!(home.drafts(), 0);
}

#[test]
fn undoing_growth_leaves_the_map_where_it_is_on_screen() {
    let home = Home::new();
    let mut user = home.edit();
    user.point_at(ivec2(-3, -2)).click().press("Ctrl+Z");
    draw(&mut user).press("Ctrl+S");
    assert_eq!(home.read("a.cub"), drawn());
}

#[test]
fn a_change_on_disk_is_taken_in_when_nothing_is_unsaved_and_can_be_undone() {
    let home = Home::new();
    let mut user = home.edit();
    home.write("a.cub", &drawn());
    user.wait_until(|user| user.shell.game().level.text == drawn().into())
        .must_see("taken in")
        .press("Ctrl+Z Ctrl+S")
        .must_be(ScreenKind::Editing);
    assert_eq!(home.read("a.cub"), format!("{KEYS}{ROWS}"));
}

#[test]
fn a_change_on_disk_is_asked_about_once_when_work_is_unsaved() {
    let home = Home::new();
    let mut user = home.edit();
    draw(&mut user);
    let is_asked = |user: &mut User| user.place() == ScreenKind::QuestionCard;
    home.write("a.cub", &format!("# one\n{KEYS}{ROWS}"));
    user.wait_until(is_asked).must_see("keep yours").press("N");
    user.press("Ctrl+S").must_see("save over that").press("N");

    let second = format!("# the second\n{KEYS}{ROWS}");
    home.write("a.cub", &second);
    user.wait_until(is_asked)
        .press("Y")
        .must_be(ScreenKind::Editing);
    assert_eq!(*user.shell.game().level.text, second);
    user.press("Ctrl+Z Ctrl+S");
    assert_eq!(home.read("a.cub"), drawn());
}

#[test]
fn a_selection_is_moved_copied_and_turned_and_esc_drops_it_before_it_quits() {
    let home = Home::new();
    let mut user = home.edit();
    draw(&mut user).press("M").point_at(ivec2(1, 1));
    user.drag(|user| user.point_at(ivec2(1, 2)));
    user.drag(|user| user.point_at(ivec2(2, 3)))
        .press("V Ctrl+C");
    user.point_at(ivec2(3, 1)).press("Ctrl+V Ctrl+S");
    assert!(
        home.read("a.cub")
            .ends_with("11111\n10001\n10E1X\n10101\n11111\n"),
        "{}",
        home.read("a.cub")
    );
    assert!(!user.press("Escape").has_quit());
    assert!(user.press("Escape").has_quit());
}

#[test]
fn a_thing_that_is_drawn_over_or_moved_is_named() {
    let home = Home::new();
    let mut user = home.edit();
    user.point_at(ivec2(4, 2))
        .click()
        .must_see("Replaced: exit.");
    user.press("Ctrl+Z Digit4").point_at(ivec2(2, 1)).click();
    user.must_see("The start has moved here");
}

#[test]
fn a_restored_draft_is_fitted_to_the_window() {
    let home = Home::new();
    let small = home.read("a.cub");
    home.write("a.cub", &format!("{small}{}", "11111\n".repeat(90)));
    let mut user = home.edit();
    user.press("R");
    user.leave();
    home.write("a.cub", &small);
    let mut user = home.edit();
    let grid =
        cub3d_ui::editor::Panes::new(user.window_size.size, 1.0, false, Default::default()).grid;
    // The middle of the view is the middle one of 95 rows.
    user.press("Y")
        .point(grid.center())
        .click()
        .press("Ctrl+S Y");
    let before = home.read("a.cub");
    user.press("Digit2").click().press("Ctrl+S");
    let lines = |text: &str| Vec::from_iter(text.lines().map(String::from));
    let changed = lines(&before)
        .iter()
        .zip(lines(&home.read("a.cub")))
        .position(|(old, new)| *old != new);
    assert_eq!(changed, Some(small.lines().count() - 5 + 47));
}
