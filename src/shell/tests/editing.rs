#![cfg(feature = "editor")]

use glam::ivec2;

use super::user::{Home, ROWS, User, editor_panes};
use crate::shell::shortcuts::Place;
use crate::testing::KEYS;

/// A wall in the top left corner of the room.
fn draw(user: &mut User) -> &mut User {
    user.point_at(ivec2(1, 1)).click()
}

fn drawn() -> String {
    format!("{KEYS}{}", ROWS.replacen("10001", "11001", 1))
}

#[test]
fn esc_cancels_a_text_field_and_enter_sets_the_value() {
    let home = Home::new();
    let mut user = home.edit();
    user.point(editor_panes().line(4).center())
        .press("Enter")
        .must_see("10,20,30_");
    user.type_text("9").press("Escape").must_be(Place::Editing);
    user.press("Enter Backspace")
        .type_text("7")
        .press("Enter Ctrl+S")
        .must_be(Place::Editing);
    assert!(home.read("a.cub").contains("F 10,20,37\n"));
}

#[test]
fn a_playtest_is_of_the_unsaved_map_from_the_cursor_and_esc_goes_back_from_all_of_it() {
    let home = Home::new();
    let mut user = home.edit();
    draw(&mut user)
        .point_at(ivec2(2, 1))
        .press("F2")
        .must_be(Place::Playing)
        .must_see("Esc goes back");
    assert_eq!(user.hold("S", 30).shell.game().position(), [2.25, 1.5]);
    user.press("Escape").must_be(Place::Editing);
    user.press("F2 P Escape").must_be(Place::Editing);
    user.press("F1")
        .must_see("Ctrl+S: save")
        .press("Escape")
        .must_be(Place::Editing);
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
        .must_be(Place::ResultCard);
    assert!(!home.path().join("best-times.toml").exists());
    user.press("R")
        .wait(9)
        .press("F5 F9 Escape")
        .must_be(Place::Editing);
    assert!(!home.path().join("quick-save.toml").exists());
    user.drop_file(&home.path().join("a.cub"))
        .must_be(Place::TitleCard);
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
            .must_be(Place::QuestionCard)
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
    home.edit().must_be(Place::Editing);
    // With no chance to close.
    drop(busy);
    home.edit().must_be(Place::QuestionCard);
}

#[test]
fn a_draft_that_the_file_has_caught_up_with_never_comes_back() {
    let home = Home::new();
    let mut user = home.edit();
    draw(&mut user);
    user.leave();
    home.write("a.cub", &drawn());
    home.edit().must_be(Place::Editing);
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
