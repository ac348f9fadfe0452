//! The ways in which a user could lose work or what was stored.

use std::fs;
use std::os::unix::process::ExitStatusExt;

use crate::support::{COLORS, Folder, PROGRAM, ROOT};
use crate::window::{faces, recorded_end};
use crate::xvfb::{Desktop, signal, wait_for};

const QUICK: &str = "--renderer cpu --look classic --size 640x360";
const SAVE: &str = "home/cub3d/quick-save.toml";

fn temporary_files(folder: &Folder) -> usize {
    let names = folder
        .path("")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    names
        .filter(|name| name.to_string_lossy().ends_with(".tmp"))
        .count()
}

#[test]
fn a_signal_leaves_the_old_file_and_no_temporary_one() {
    let folder = Folder::new();
    folder
        .write("script", "1000000 turn=1")
        .write("run.gif", "old");
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let mut export = folder
            .command(
                PROGRAM,
                &format!("replay room.cub script -o run.gif {QUICK}"),
            )
            .spawn()
            .unwrap();
        wait_for("the temporary file", || temporary_files(&folder) == 1);
        signal(&export, name);
        assert_eq!(export.wait().unwrap().signal(), Some(number));
        assert_eq!(temporary_files(&folder), 0);
        assert_eq!(fs::read_to_string(folder.path("run.gif")).unwrap(), "old");
    }
}

#[test]
fn the_title_card_replaces_no_recording_or_save_and_a_signal_ends_a_recording_whole() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    let arguments = format!("room.cub --record run.replay {QUICK}");
    desktop
        .folder
        .write("run.replay", "7 turn=1")
        .write(SAVE, "version = 1");
    desktop.launch(&arguments, &[]);
    desktop.xdotool("key F5");
    desktop.quit();
    assert_eq!(recorded_end(&desktop)["angle"], 7.0);
    assert_eq!(
        fs::read_to_string(desktop.folder.path(SAVE)).unwrap(),
        "version = 1"
    );

    desktop.launch(&arguments, &[]);
    desktop.xdotool("key Return");
    desktop.wait_to_see("the north wall", faces(0));
    desktop.xdotool("keydown w");
    desktop.wait_to_see("the wall to fill the window", |picture| {
        picture[(5, 5)].0 == COLORS[0]
    });
    desktop.signal("TERM").succeeded();
    desktop.xdotool("keyup w");
    assert!(recorded_end(&desktop)["y"].as_f64().unwrap() <= 2.1);
}

#[cfg(feature = "campaign")]
#[test]
fn the_first_level_plays_and_the_first_releases_save_loads_in_it() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    let old = fs::read_to_string(format!(
        "{ROOT}/tests/samples/8ef5457/stored/quick-save.toml"
    ))
    .unwrap();
    desktop.folder.write(SAVE, &old);
    desktop.launch(&format!("@/maps/01.cub --no-title {QUICK}"), &[]);
    // The old save's commands, with more after them, are in a new one.
    let (_, commands) = old
        .trim_end_matches(['"', '\n'])
        .rsplit_once("\n\n")
        .unwrap();
    let (commands, _last_wait) = commands.rsplit_once('\n').unwrap();
    let saved = |desktop: &Desktop| fs::read_to_string(desktop.folder.path(SAVE)).unwrap();
    wait_for("the save to be loaded and saved again", || {
        desktop.xdotool("key F9 sleep 0.2 key F5");
        saved(&desktop).starts_with("version = 2")
    });
    assert!(!desktop.quit().err.contains("save"));
    assert!(saved(&desktop).contains(commands));
}
