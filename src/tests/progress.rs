//! Nothing that a player has played is lost.

use std::fs;

use cub3d_input::InputEvent;
use cub3d_shell::Opening;
use cub3d_shell::shortcuts::ScreenKind;

use super::campaign::{has_crossbow, home, win};
use super::user::{Home, User};

/// As the Load menu lists them.
fn autosaves(home: &Home) -> Vec<String> {
    let mut user = home.play("a.cub", Opening::TitleMenu);
    let seen = user.choose("Load").sees();
    let lines = seen.lines().filter_map(|it| it.strip_prefix("Autosave: "));
    lines.map(String::from).collect()
}

fn hash(user: &mut User) -> u64 {
    user.shell.game().state_hash()
}

fn continued(home: &Home) -> User {
    let mut user = home.play("a.cub", Opening::TitleMenu);
    user.choose("Continue");
    user
}

fn play_for(home: &Home, map: &str, seconds: u32) {
    let mut user = home.play(map, Opening::Nothing);
    user.wait(60 * seconds + 30);
    user.leave();
}

#[test]
fn however_a_level_is_left_continue_resumes_it_and_it_has_one_autosave() {
    let home = home();
    play_for(&home, "c1.cub", 1);
    let ways: [fn(User); 4] = [
        User::leave,
        |mut user| _ = user.press("P").choose("Title menu"),
        |mut user| _ = user.press("F2"),
        |mut user| {
            let other = user
                .shell
                .game()
                .level
                .source
                .path()
                .with_file_name("a.ber");
            user.drop_file(&other);
        },
    ];
    for leave in ways {
        let mut user = continued(&home);
        let left = hash(user.hold("ArrowLeft", 9));
        leave(user);
        assert_eq!(hash(&mut continued(&home)), left);
        assert_eq!(autosaves(&home).len(), 1);
    }
}

#[test]
fn the_title_menu_over_a_level_continues_that() {
    let home = home();
    let mut user = home.play("a.cub", Opening::Nothing);
    let left = hash(user.wait(70));
    user.press("P")
        .choose("Title menu")
        .must_see("Continue: a.cub, 0:01");
    assert_eq!(hash(user.press("Enter").must_be(ScreenKind::Playing)), left);
}

#[test]
fn quitting_before_the_tally_keeps_the_win() {
    let home = home();
    let mut user = home.play("c1.cub", Opening::Nothing);
    user.hold("W", 70).must_be(ScreenKind::Playing);
    user.leave();
    assert_eq!(autosaves(&home), ["Two, 0:00"]);
    assert!(home.read("best-times.toml").contains("normal"));
}

#[test]
fn a_start_asks_before_it_replaces_progress_and_where_it_cannot_both_are_kept() {
    let home = home();
    win(&mut home.play("c1.cub", Opening::Nothing));
    let mut user = home.play("c2.cub", Opening::OfferOrTitleCard);
    assert!(has_crossbow(
        user.must_see("Continue: Two, 0:00").press("Enter")
    ));

    play_for(&home, "c2.cub", 1);
    assert_eq!(autosaves(&home), ["Two, 0:01", "Two, 0:00"]);
    let mut user = home.play("a.cub", Opening::Nothing);
    user.drop_file(&home.path().join("c2.cub"));
    user.choose("Start again, in its place")
        .press("Enter")
        .wait(150);
    user.leave();
    assert_eq!(autosaves(&home), ["Two, 0:02", "Two, 0:00"]);

    // The earned one outlasts longer runs from a fresh start.
    play_for(&home, "c2.cub", 4);
    play_for(&home, "c2.cub", 3);
    assert_eq!(autosaves(&home), ["Two, 0:03", "Two, 0:04", "Two, 0:00"]);
}

#[test]
fn a_watched_map_has_one_autosave_however_often_it_is_saved() {
    let home = home();
    play_for(&home, "c1.cub", 1);
    for round in 0..2 {
        let mut user = home.play("c3.cub", Opening::Nothing);
        user.watch().wait(5);
        for save in 0..2 {
            let text = format!("{}# {round} {save}\n", home.read("c3.cub"));
            home.write("c3.cub", &text);
            user.wait_until(|user| *user.shell.game().level.text == text)
                .wait(5);
        }
        user.leave();
    }
    assert_eq!(autosaves(&home), ["Three, 0:00", "One, 0:01"]);
}

#[test]
fn no_map_pushes_out_another() {
    let home = home();
    play_for(&home, "c1.cub", 1);
    for number in 0..9 {
        let name = format!("try{number}.cub");
        home.write(&name, &home.read("c3.cub"));
        play_for(&home, &name, 0);
    }
    let mut user = home.play("a.cub", Opening::TitleMenu);
    user.choose("Load")
        .choose("Older saves")
        .must_see("Autosave: One, 0:01");
}

#[test]
fn two_windows_keep_each_others_saves() {
    let home = home();
    let maps = ["c1.cub", "c1.cub", "c2.cub"];
    let mut users = maps.map(|map| home.play(map, Opening::Nothing));
    for (user, seconds) in users.iter_mut().zip(1..) {
        user.wait(60 * seconds + 30).press("P").choose("Save");
    }
    users[0].choose("Slot 1").must_see("Saved");
    users[1].choose("Slot 1").must_see("another window");
    users.into_iter().for_each(User::leave);
    assert_eq!(autosaves(&home), ["Two, 0:03", "One, 0:02", "One, 0:01"]);
    home.play("a.cub", Opening::TitleMenu)
        .choose("Load")
        .must_see("Slot 1: One, 0:01");
}

#[test]
fn a_kill_between_a_save_and_its_index_leaves_no_wrong_title_and_no_temporary_file() {
    let home = home();
    home.play("c1.cub", Opening::Nothing).wait(5).press("F5");
    play_for(&home, "c3.cub", 1);
    let index = home.read("saves.toml");
    home.play("a.cub", Opening::Nothing).wait(130).press("F5");
    home.write("saves.toml", &index);
    home.write(".cub3d-left.tmp", "half an index");
    let busy = cub3d_format::output::Output::create(&home.path().join("other")).unwrap();

    home.play("c2.cub", Opening::TitleMenu)
        .must_see("Continue: a.cub, 0:02");
    assert!(!fs::exists(home.path().join(".cub3d-left.tmp")).unwrap());
    busy.write_bytes(b"another window's").unwrap();
}

#[test]
fn only_a_pointer_that_moves_chooses() {
    let home = home();
    play_for(&home, "c1.cub", 1);
    let mut user = home.play("a.cub", Opening::TitleMenu);
    let pixel = user.middle_of_row("New game");
    user.send(InputEvent::RestingCursor(pixel)).point(pixel);
    assert_eq!(user.shell.ui().card.unwrap().chosen, Some(0));
    user.point(pixel + 1.0);
    assert_eq!(user.shell.ui().card.unwrap().chosen, Some(1));
}

#[test]
fn a_double_click_on_a_filled_slot_leaves_its_question() {
    let home = home();
    let mut user = home.play("c1.cub", Opening::Nothing);
    user.wait(5).press("P").choose("Save").choose("Slot 1");
    let first = home.read("save-1.toml");
    user.press("P").wait(5).press("P").choose("Save");
    let slot = user.middle_of_row("Slot 1");
    user.point(slot)
        .click()
        .wait(20)
        .click()
        .must_see("again replaces");
    assert_eq!(home.read("save-1.toml"), first);
    user.wait(60).click().must_see("Saved");
}
