//! Menus, stored data and sound, in a real window.

use std::fs;

use crate::support::COLORS;
use crate::window::{faces, recorded_end};
use crate::xvfb::{Desktop, wait_for};

const QUICK: &str = "--renderer cpu --look classic --size 640x360";

#[cfg(all(feature = "campaign", feature = "so-long"))]
#[test]
fn the_title_menu_leads_to_the_episode_and_to_the_tile_games() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    for (rows, map) in [
        (&["Choose a level", "02"][..], "02.cub"),
        (
            &["so_long games", "Ghost Maze", "1 warm up"],
            "1-warm-up.ber",
        ),
    ] {
        desktop.launch(QUICK, &[]);
        desktop.choose(rows);
        wait_for(map, || {
            desktop.xdotool("getwindowname WINDOW").contains(map)
        });
        desktop.quit();
    }
}

#[cfg(all(feature = "editor", feature = "so-long"))]
#[test]
fn a_rebound_key_works_and_is_there_at_the_next_start() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    desktop.launch(&format!("room.cub --no-title {QUICK}"), &[]);
    desktop.xdotool("key p");
    desktop.choose(&["Settings", "Keys: shooter", "forward"]);
    desktop.xdotool("key i Escape Escape");
    desktop.quit();
    desktop.launch(
        &format!("room.cub --no-title {QUICK} --record run.replay"),
        &[],
    );
    desktop.xdotool("keydown i");
    desktop.wait_to_see("the wall to fill the window", |picture| {
        picture[(5, 5)].0 == COLORS[0]
    });
    desktop.xdotool("keyup i");
    desktop.quit();
    assert_eq!(recorded_end(&desktop)["x"], 3.5);
}

#[cfg(feature = "so-long")]
#[test]
fn on_azerty_the_title_card_has_its_letters_before_any_key_and_a_does_not_quit() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    desktop.folder.write("a.ber", "11111\n1ECP1\n11111");
    let arguments = format!("a.ber --game pacman {QUICK} --record run.replay");
    desktop.launch(&arguments, &[]);
    let has_card =
        |picture: &image::RgbImage| picture.pixels().any(|pixel| pixel.0 == [132, 116, 84]);
    desktop.wait_to_see("the title card", has_card);
    let us_card = desktop.screenshot();
    desktop.quit();

    desktop.set_layout("fr");
    desktop.launch(&arguments, &[]);
    desktop.wait_to_see("another card", |picture| {
        has_card(picture) && *picture != us_card
    });
    // xdotool finds each key by its letter.
    desktop.xdotool("key a Return a q");
    desktop.wait_to_see("the maze", |picture| !has_card(picture));
    desktop.wait_to_see("the result", has_card);
    assert!(desktop.quit().out.starts_with("You won"));
}

#[test]
fn a_quick_save_loads_in_another_run_and_damaged_settings_are_left_alone() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    desktop
        .folder
        .write("home/cub3d/settings.toml", "version = 7");
    desktop.launch(&format!("room.cub --no-title --angle 90 {QUICK}"), &[]);
    desktop.wait_to_see("the east wall", faces(1));
    desktop.xdotool("click 4 key F5");
    assert!(
        desktop
            .quit()
            .err
            .contains("settings.toml is left as it is")
    );
    desktop.launch(QUICK, &[]);
    desktop.xdotool("key F9");
    desktop.wait_to_see("the east wall again", |picture| {
        picture[(100, 180)].0 == COLORS[1]
    });
    desktop.quit();
    assert_eq!(
        fs::read_to_string(desktop.folder.path("home/cub3d/settings.toml")).unwrap(),
        "version = 7"
    );
}

#[cfg(all(feature = "audio", feature = "weapons"))]
#[test]
fn a_shot_reaches_a_real_sound_server_and_without_one_the_game_says_so_once() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    let server = format!("unix:{}", desktop.folder.path("sound").display());
    let environment = [("PULSE_SERVER", server.as_str())];
    desktop.launch(&format!("room.cub --no-title {QUICK}"), &environment);
    desktop.xdotool("keydown Right");
    desktop.wait_to_see("the east wall", faces(1));
    desktop.xdotool("keyup Right");
    assert_eq!(
        desktop.quit().err.matches("playing without sound").count(),
        1
    );

    let socket = format!(
        "--load=module-native-protocol-unix auth-anonymous=1 socket={}",
        desktop.folder.path("sound").display()
    );
    let mut daemon = desktop.folder.command(
        "pulseaudio",
        "-n --exit-idle-time=-1 --use-pid-file=no --load=module-null-sink",
    );
    let Some(_daemon) = crate::xvfb::Process::spawn(
        daemon
            .arg(socket)
            .env("XDG_RUNTIME_DIR", desktop.folder.path("")),
    ) else {
        return cub3d_format::testing::left_out("pulseaudio");
    };
    wait_for("the sound server", || desktop.folder.path("sound").exists());
    let mut recorder = desktop.folder.command(
        "parec",
        "--device=null.monitor --format=s16le --latency-msec=50 --file-format=raw heard",
    );
    let _recorder = crate::xvfb::Process::spawn(recorder.envs(environment)).unwrap();
    desktop.launch(&format!("room.cub --no-title {QUICK}"), &environment);
    desktop.xdotool("mousedown 1");
    let is_loud = |sample: &[u8; 2]| i16::from_le_bytes(*sample).unsigned_abs() > 3000;
    wait_for("a shot", || {
        fs::read(desktop.folder.path("heard"))
            .unwrap_or_default()
            .as_chunks()
            .0
            .iter()
            .any(is_loud)
    });
    desktop.xdotool("mouseup 1");
    assert!(!desktop.quit().err.contains("without sound"));
}

#[test]
fn esc_and_a_signal_keep_the_place_and_a_resting_pointer_leaves_continue_chosen() {
    let Some(mut desktop) = Desktop::start() else {
        return;
    };
    let room = fs::read_to_string(desktop.folder.path("room.cub")).unwrap();
    desktop
        .folder
        .write("room.cub", format!("TITLE Room\n{room}"));
    let saved_ticks = |desktop: &Desktop| {
        let index = fs::read_to_string(desktop.folder.path("home/cub3d/saves.toml")).unwrap();
        let index: toml::Table = index.parse().unwrap();
        assert_eq!(index["save"].as_array().unwrap().len(), 1);
        index["save"][0]["ticks"].as_integer().unwrap()
    };
    let is_at_wall = |picture: &image::RgbImage| picture[(5, 180)].0 == COLORS[0];
    desktop.launch(&format!("room.cub --no-title {QUICK}"), &[]);
    desktop.xdotool("keydown w");
    desktop.wait_to_see("the wall to fill the window", |it| {
        it[(5, 5)].0 == COLORS[0]
    });
    desktop.xdotool("keyup w");
    desktop.quit();
    let first = saved_ticks(&desktop);

    // Play has left the pointer in the middle of the window, where the menu will be.
    desktop.launch(QUICK, &[]);
    desktop.xdotool("key Return");
    desktop.wait_to_see("the wall again", is_at_wall);
    desktop.xdotool("keydown Right");
    desktop.wait_to_see("a turn", |picture| picture[(635, 180)].0 == COLORS[1]);
    desktop.xdotool("keyup Right");
    desktop.signal("TERM");
    assert!(saved_ticks(&desktop) > first);
}
