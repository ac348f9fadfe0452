//! `cub3d test` plays the programs of `tests/student/`, right and with each mistake planted.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{Folder, Ran};
use crate::tester::{command, folder_with, test};
use crate::xvfb::{Desktop, signal, wait_for};
use cub3d_format::testing::left_out;

/// Builds a program into the folder. `false`, with a notice, if something is missing.
fn build(folder: &Folder, name: &str) -> bool {
    let succeeds = |mut command: Command| command.output().is_ok_and(|it| it.status.success());
    let arguments = format!("-O2 -g @/tests/student/{name}.c -o {name} -lX11 -lm");
    let is_ready =
        succeeds(folder.command("cc", &arguments)) && succeeds(folder.command("Xvfb", "-help"));
    if !is_ready {
        left_out("Xvfb, a C compiler and libx11-dev");
    }
    is_ready
}

fn play(folder: &Folder, name: &str, habits: &str, options: &str) -> Ran {
    let mut command = command(folder, &format!("{name} --only play {options}"));
    command.env("HABITS", habits).output().unwrap().into()
}

/// Without `play/`.
fn names_with(cases: &[Value], verdict: &str) -> BTreeSet<String> {
    let chosen = cases.iter().filter(|case| case["verdict"] == verdict);
    let name = |case: &Value| Some(case["case"].as_str()?.strip_prefix("play/")?.to_owned());
    chosen.map(|case| name(case).unwrap()).collect()
}

/// Just these checks fail, each with a word of what was seen, and just those cannot be told.
#[track_caller]
fn assert_verdicts(name: &str, habits: &str, failed: &[(&str, &str)], undecided: &[&str]) {
    let folder = folder_with("");
    if !build(&folder, name) {
        return;
    }
    let ran = play(&folder, name, habits, "--json");
    let cases = ran.json();
    let set = |names: &[&str]| {
        names
            .iter()
            .map(|&it| it.to_owned())
            .collect::<BTreeSet<_>>()
    };
    let failed_names: Vec<&str> = failed.iter().map(|(name, _)| *name).collect();
    let verdicts = [
        names_with(&cases, "failed"),
        names_with(&cases, "cannot tell"),
    ];
    assert_eq!(
        verdicts,
        [set(&failed_names), set(undecided)],
        "{}",
        ran.out
    );
    assert_eq!(ran.status, Some((!failed.is_empty()).into()));
    for (name, seen) in failed {
        let case = cases.iter().find(|it| it["failure"] == *name).unwrap();
        assert!(case["seen"].as_str().unwrap().contains(seen), "{case}");
        assert!(case["help"].is_string() && case["passed"] == false);
        assert!(
            image::open(case["picture"].as_str().unwrap()).is_ok(),
            "{case}"
        );
    }
}

#[test]
fn a_right_cub3d_passes_every_check() {
    assert_verdicts("cub3d", "", &[], &[]);
}

#[test]
fn a_cub3d_may_have_its_own_camera_shading_weapon_minimap_and_title() {
    let habits = "wide-view by-angle corner-start shading hud title other-reading";
    assert_verdicts("cub3d", habits, &[], &[]);
}

#[test]
fn a_cub3d_may_be_slow_and_need_a_size_of_texture() {
    assert_verdicts("cub3d", "slow assumes-32", &[], &[]);
}

#[test]
fn a_cub3d_may_move_on_release_with_french_keys_and_through_walls() {
    assert_verdicts("cub3d", "on-release zqsd no-collision", &[], &[]);
}

#[test]
fn mistakes_of_a_cub3ds_picture_are_each_named() {
    let failed = [
        ("fish-eye", "bulge"),
        ("texture-sides", "WE looking east"),
        ("texture-mirrored", "on EA, SO"),
        ("texture-upside-down", "on NO, EA, SO, WE"),
        ("texture-squashed", "clamped row"),
        ("colors", "the ceiling's colour"),
    ];
    let habits = "fish-eye east-texture-west mirrored upside-down squashed swapped-floor hud";
    assert_verdicts("cub3d", habits, &failed, &[]);
}

#[test]
fn mistakes_of_a_cub3ds_keys_are_each_named() {
    let failed = [
        ("start-facing", "E faces west, W faces east"),
        ("move", "S does nothing"),
        ("turn", "Right turns to the left"),
        ("escape", "SIGSEGV"),
        ("close-button", "still runs"),
        ("redraw", "100%"),
    ];
    let habits = "east-is-west dead-s reversed-turn escape-crash no-close no-redraw";
    assert_verdicts("cub3d", habits, &failed, &[]);
}

#[test]
fn a_sign_that_is_wrong_along_one_axis_and_a_crash_beyond_the_map_are_found() {
    let failed = [
        ("move", "facing east, A goes to the right"),
        ("walls", "SIGSEGV"),
        ("texture-transposed", "rows and columns"),
        ("colors", "the floor is 150,0,56"),
        ("escape", "still runs"),
    ];
    let habits = "strafe-sign no-collision edge-crash transposed green-lost no-escape";
    assert_verdicts(
        "cub3d",
        habits,
        &failed,
        &["texture-mirrored", "texture-upside-down"],
    );
}

#[test]
fn a_mirrored_view_is_one_failure() {
    let undecided = ["move", "turn", "texture-mirrored"];
    assert_verdicts(
        "cub3d",
        "mirrored-view",
        &[("left-and-right", "N, E, S, W")],
        &undecided,
    );
}

#[test]
fn walls_without_their_pattern_have_the_wrong_axis_and_tell_nothing_else() {
    let undecided = [
        "texture-mirrored",
        "texture-squashed",
        "texture-transposed",
        "texture-upside-down",
    ];
    assert_verdicts(
        "cub3d",
        "wrong-axis",
        &[("texture-axis", "only an edge")],
        &undecided,
    );
}

#[test]
fn a_right_so_long_passes_every_check() {
    assert_verdicts("so_long", "", &[], &[]);
}

#[test]
fn a_so_long_may_be_animated_turn_first_and_have_a_title_and_an_end_screen() {
    assert_verdicts(
        "so_long",
        "animated turns-first title end-screen chatty",
        &[],
        &[],
    );
}

#[test]
fn a_so_long_may_scroll_and_take_the_arrows_on_release() {
    assert_verdicts("so_long", "scrolls arrows on-release", &[], &[]);
}

#[test]
fn mistakes_of_a_so_longs_moves_are_each_named() {
    let failed = [
        ("move", "W goes down"),
        ("walls", "D takes the player into a wall"),
        ("blocked-move", "add 2 to the count"),
        ("exit-early", "one of two"),
    ];
    assert_verdicts(
        "so_long",
        "upside-down through-right counts-blocked early-exit",
        &failed,
        &[],
    );
}

#[test]
fn a_so_long_without_a_count_or_an_end_fails() {
    let failed = [
        ("move-count", "no number"),
        ("exit", "can walk on"),
        ("redraw", "100%"),
    ];
    assert_verdicts(
        "so_long",
        "no-count no-exit no-redraw",
        &failed,
        &["blocked-move"],
    );
}

#[test]
fn a_so_long_with_a_dead_key_fails() {
    assert_verdicts(
        "so_long",
        "dead-a animated",
        &[("move", "A does not move")],
        &[],
    );
}

#[test]
fn a_program_without_a_window_fails_once() {
    let folder = folder_with("");
    if build(&folder, "so_long") {
        let cases = play(&folder, "so_long", "no-window", "--wait 0.1 --json").json();
        assert_eq!(names_with(&cases, "failed"), ["window".to_owned()].into());
        assert_eq!(names_with(&cases, "cannot tell").len(), cases.len() - 1);
    }
}

#[test]
fn valgrind_finds_a_leak_on_one_way_out() {
    let folder = folder_with("");
    if folder.command("valgrind", "--version").output().is_err() {
        return left_out("valgrind");
    }
    if build(&folder, "so_long") {
        let ran = play(&folder, "so_long", "escape-leak", "--valgrind");
        assert_eq!(ran.out.matches("FAILED").count(), 1, "{}", ran.out);
        assert!(
            ran.out
                .contains("FAILED play/escape: valgrind finds memory that is lost")
        );
    }
}

#[test]
fn the_window_follows_the_maps_and_is_left_out_with_a_reason() {
    let folder = folder_with("case $1 in */valid/*) exit 0;; esac; printf 'Error\\nno\\n'");
    let is_played = |ran: &Ran| ran.out.contains(r#""case":"play/"#);
    let mut without_xvfb = command(&folder, "mock --wait 600 --json");
    let ran = Ran::from(without_xvfb.env("PATH", "tmp").output().unwrap()).succeeded();
    assert!(!is_played(&ran) && ran.err.contains("left out: Xvfb is not installed"));
    let ran = test(&folder, "mock room.cub --wait 600 --json");
    assert!(!is_played(&ran) && ran.err.contains("left out: you named maps"));
    assert_eq!(test(&folder, "mock room.cub --only play").status, Some(2));
    if build(&folder, "so_long") {
        let cases = test(&folder, "mock --wait 600 --json").json();
        let failed: Vec<&Value> = cases.iter().filter(|it| it["passed"] == false).collect();
        assert!(cases.len() > 200 && failed.len() == 1 && failed[0]["case"] == "play/window");
    }
}

#[test]
fn the_report_holds_its_pictures_and_keeps_output_and_names_as_text() {
    let folder = folder_with("");
    if !build(&folder, "so_long") {
        return;
    }
    let script = "#!/bin/sh\necho '<script>&amp;\u{202e}' >&2; exec ./so_long \"$1\"";
    fs::rename(
        folder.write("mock", script).path("mock"),
        folder.path("<i>so_long"),
    )
    .unwrap();
    play(&folder, "<i>so_long", "no-close", "--report r.html").failed_with("1 failed");
    let page = fs::read_to_string(folder.path("r.html")).unwrap();
    for part in [
        "&lt;script&gt;&amp;amp;\\u{202e}",
        "&lt;i&gt;so_long",
        "src=\"data:image/png",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<script") && !page.contains("<i>"));
    let places =
        ["The window", "Ending", "Moving", "The game"].map(|it| page.find(&format!("<h2>{it}")));
    assert!(places[0].is_some() && places.is_sorted());
    test(&folder, "so_long --report no/r.html").failed_with("cannot write");
}

#[test]
fn without_xvfb_it_plays_on_the_desktop_and_leaves_that_as_it_was() {
    let Some(desktop) = Desktop::start() else {
        return;
    };
    let folder = &desktop.folder;
    if !build(folder, "so_long") {
        return;
    }
    let state = || {
        let settings = desktop.tool("xset", "q");
        let repeats = settings
            .lines()
            .find(|line| line.contains("auto repeat:"))
            .unwrap();
        (
            repeats.to_owned(),
            desktop.tool("xdotool", "getmouselocation"),
        )
    };
    // A larger window of another program, which Esc would end.
    folder.write("other.ber", format!("{}\n", "1".repeat(20)).repeat(12));
    let mut other = desktop
        .command(folder.path("so_long").to_str().unwrap(), "other.ber")
        .spawn()
        .unwrap();
    wait_for("the other window", || {
        desktop.tool("xwininfo", "-root -tree").contains("640x384")
    });
    desktop.xdotool("mousemove 1000 10");
    let before = state();
    assert!(before.0.contains("auto repeat:  on"));

    fs::create_dir(folder.path("tmp")).unwrap();
    let tester = || {
        let mut tester =
            desktop.command(crate::support::PROGRAM, "test so_long --only play --json");
        tester
            .env("PATH", Path::new("tmp"))
            .env("TMPDIR", "tmp")
            .env("HABITS", "grabby");
        tester
    };
    let cases = Ran::from(tester().output().unwrap()).succeeded().json();
    assert_eq!(names_with(&cases, "passed").len(), 10, "{cases:?}");
    assert_eq!(state(), before);

    let mut interrupted = tester().stdout(Stdio::null()).spawn().unwrap();
    wait_for("the key repeat to be off", || state().0 != before.0);
    signal(&interrupted, "INT");
    interrupted.wait().unwrap();
    assert_eq!(state(), before);
    assert_eq!(other.try_wait().unwrap(), None);
    other.kill().unwrap();
    other.wait().unwrap();
}
