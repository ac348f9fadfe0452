//! `--watch` and the editor.

use std::fs;

use crate::support::{COLORS, KEYS, ROOM};
use crate::window::faces;
use crate::xvfb::{Desktop, wait_for};

/// The middle of `room.cub` is at 416,315, and a cell has 36 pixels.
const EDIT: &str = "edit room.cub --renderer cpu --look classic --size 1000x700";
/// Of the button of the tool in hand.
const CHOSEN: [u8; 3] = [120, 90, 30];

fn at(x: i32, y: i32) -> String {
    let (x, y) = (416 + 36 * (x - 3), 315 + 36 * (y - 3));
    format!("mousemove --window WINDOW {x} {y}")
}

fn map(desktop: &Desktop) -> String {
    fs::read_to_string(desktop.folder.path("room.cub")).unwrap()
}

fn draft(desktop: &Desktop) -> String {
    let files = desktop
        .folder
        .path("home/cub3d/drafts")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let whole = files.filter(|file| !file.file_name().to_string_lossy().starts_with('.'));
    whole
        .filter_map(|file| fs::read_to_string(file.path()).ok())
        .collect()
}

fn open(desktop: &mut Desktop) {
    desktop.launch(EDIT, &[]);
    desktop.wait_to_see("the editor", |picture| {
        picture[(995, 695)].0 == [30, 31, 38]
    });
}

#[test]
fn a_room_and_a_door_are_drawn_undone_redone_tried_out_and_saved() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    open(&mut desktop);
    // X does not keep keys and clicks in order, so each step waits for its effect.
    desktop.xdotool("key x");
    desktop.wait_to_see("the rectangle tool", |picture| {
        picture[(74, 86)].0 == CHOSEN
    });
    desktop.xdotool(&format!("{} mousedown 1 {} mouseup 1", at(6, 1), at(9, 5)));
    wait_for("the room", || draft(&desktop).contains("1000001111"));
    desktop.xdotool("key 3 b");
    desktop.wait_to_see("the pencil", |picture| picture[(74, 64)].0 == CHOSEN);
    desktop.xdotool(&format!("{} click 1 {} click 1", at(6, 3), at(2, 2)));
    wait_for("both doors", || draft(&desktop).matches('D').count() == 2);
    desktop.xdotool("key ctrl+z ctrl+z ctrl+z ctrl+y ctrl+y ctrl+s");
    wait_for("the save", || map(&desktop).contains('D'));
    let rows = "1111111\n1000001111\n1000001001\n100N00D001\n1000001001\n1000001111\n1111111\n";
    assert_eq!(map(&desktop), format!("{KEYS}{rows}"));
    desktop.folder.run("check room.cub").succeeded();
    desktop.xdotool(&at(8, 2));
    desktop.wait_to_see("the cursor", |picture| picture[(596, 279)][0] > 100);
    desktop.xdotool("key F2");
    desktop.wait_to_see("the game, close to a wall", |picture| {
        picture[(5, 5)].0 == COLORS[0]
    });
    desktop.xdotool("key F2");
    desktop.wait_to_see("the editor again", |picture| {
        picture[(995, 695)].0 == [30, 31, 38]
    });
    desktop.quit();
}

#[test]
fn a_text_field_takes_the_letters_of_any_layout_and_goes_through_the_clipboard() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    open(&mut desktop);
    let field = |y: u32| format!("mousemove --window WINDOW 900 {y}");
    desktop.xdotool(&field(298));
    desktop.wait_to_see("the field of NO light up", |picture| {
        picture[(980, 298)][0] > 30
    });
    desktop.set_layout("ru");
    // By their places: the keys that are Q and W on a US keyboard.
    desktop.xdotool("key Return 24 25");
    desktop.set_layout("de");
    desktop.xdotool("key dead_acute e ctrl+a ctrl+c End ctrl+v ctrl+s");
    wait_for("the save", || {
        map(&desktop).starts_with("NO \u{439}\u{446}\u{e9}\u{439}\u{446}\u{e9}\n")
    });
    desktop.quit();
}

#[test]
fn zones_follow_a_map_that_grows_through_the_draft_and_into_the_file() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    let original = format!("{KEYS}ZONE h height 0.25 2\n{ROOM}\n\nZONES\n.\n.h\n");
    desktop.folder.write("room.cub", original);
    open(&mut desktop);
    desktop.xdotool(&format!("{} click 1", at(-1, -1)));
    let moved = "ZONES\n........\n..\n..h\n";
    wait_for("the draft", || draft(&desktop).ends_with(moved));
    // Launching kills the one before.
    open(&mut desktop);
    desktop.xdotool("key y ctrl+s");
    wait_for("the save", || map(&desktop).ends_with(moved));
    desktop.quit();
    desktop.folder.run("check room.cub").succeeded();
}

#[test]
fn unsaved_work_survives_a_kill_and_a_changed_file_is_not_overwritten_unasked() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    open(&mut desktop);
    desktop.xdotool(&format!("{} click 1", at(1, 1)));
    wait_for("the draft", || !draft(&desktop).is_empty());
    // Launching kills the one before.
    desktop.folder.write("room.cub", "changed");
    open(&mut desktop);
    desktop.xdotool("key y ctrl+s n");
    assert!(desktop.quit().err.contains("not saved") && map(&desktop) == "changed");

    desktop.folder.write("room.cub", format!("{KEYS}{ROOM}"));
    open(&mut desktop);
    desktop.xdotool("key y ctrl+s");
    desktop.quit();
    assert_eq!(
        (map(&desktop), draft(&desktop).len()),
        (format!("{KEYS}{}", ROOM.replacen("10", "11", 1)), 0)
    );
}

#[test]
fn restored_work_is_not_saved_over_an_outside_edit_unasked() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    open(&mut desktop);
    desktop.xdotool(&format!("{} click 1", at(1, 1)));
    wait_for("the draft", || !draft(&desktop).is_empty());
    assert!(desktop.signal("INT").succeeded().err.contains("not saved"));
    let edited = format!("# by hand\n{KEYS}{ROOM}");
    desktop.folder.write("room.cub", &edited);
    open(&mut desktop);
    desktop.xdotool("key y ctrl+s n");
    desktop.quit();
    assert_eq!(map(&desktop), edited);
    assert!(draft(&desktop).contains("1100001"));
}

#[test]
fn watch_follows_images_and_renames_and_outlives_a_broken_save() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    desktop.launch(
        "room.cub --watch --no-title --angle 90 --renderer cpu --look classic --size 640x360",
        &[],
    );
    desktop.wait_to_see("the east wall", faces(1));
    fs::copy(desktop.folder.path("2.png"), desktop.folder.path("1.png")).unwrap();
    desktop.wait_to_see("the new image, from the same place", faces(2));
    desktop.folder.write("room.cub", format!("{KEYS}1N0"));
    desktop.wait_to_see("the finding over the old level", |picture| {
        picture[(5, 5)].0 != COLORS[5] && picture[(30, 200)].0 == COLORS[2]
    });
    desktop.xdotool("key p");
    desktop
        .folder
        .write("next", KEYS.replace("1.png", "3.png") + ROOM);
    fs::rename(desktop.folder.path("next"), desktop.folder.path("room.cub")).unwrap();
    desktop.wait_to_see("the mended map, while paused", |picture| {
        picture[(5, 5)].0 == COLORS[5] && picture[(30, 200)].0 == COLORS[3]
    });
    desktop.quit();
}
