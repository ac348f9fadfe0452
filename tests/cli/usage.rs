//! Help, suggestions, completions, and the ways to run `check` from a script.

use std::fs::File;
use std::path::MAIN_SEPARATOR;

use crate::support::{Folder, KEYS, PROGRAM, ROOM, Ran, codes};

fn with_test_maps() -> Folder {
    let folder = Folder::new();
    let keys = (0..4).fold(KEYS.to_owned(), |keys, n| {
        keys.replace(&format!(" {n}."), &format!(" ../{n}."))
    });
    folder.write("good/a.cub", format!("{keys}{ROOM}"));
    folder.write("bad/open.cub", format!("{keys}111\n1N0\n111\n"));
    folder.write("bad/empty.cub", "");
    folder
}

#[test]
fn brief_is_a_line_a_map() {
    let ran = with_test_maps()
        .run("check good bad --brief")
        .failed_with("");
    let out = ran.out.replace(MAIN_SEPARATOR, "/");
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!(lines.len(), 4, "{}", ran.out);
    assert_eq!(lines[0], "valid    good/a.cub");
    assert_eq!(
        lines[1],
        "refused  bad/empty.cub: error[empty]: the file is empty"
    );
    assert!(
        lines[2].starts_with("refused  bad/open.cub:8:3: error[open-map]"),
        "{}",
        lines[2]
    );
}

#[test]
fn expect_fails_on_the_maps_that_are_not_so_and_names_only_those() {
    let folder = with_test_maps();
    folder.run("check good --expect valid").succeeded();
    let ran = folder.run("check bad --expect invalid").succeeded();
    assert!(ran.err.is_empty() && ran.out.contains("all as expected"));
    let ran = folder
        .run("check bad good --expect invalid")
        .failed_with(&format!("good{MAIN_SEPARATOR}a.cub: the map is valid"));
    assert!(!ran.err.contains("open.cub") && ran.out.contains("1 not as expected"));
    let ran = folder
        .run("check bad good --expect valid --json")
        .failed_with("2 not as expected");
    let verdicts = ran.json().into_iter().map(|map| map["as_expected"].clone());
    assert_eq!(verdicts.collect::<Vec<_>>(), [false, false, true]);
    folder
        .run("check bda --expect invalid")
        .failed_with("bda does not exist");
}

#[test]
fn a_dash_is_standard_input() {
    let folder = with_test_maps();
    let piped = |file: &str| -> Ran {
        let mut command = folder.command(PROGRAM, "check - --json");
        command.stdin(File::open(folder.path(file)).unwrap());
        command.output().unwrap().into()
    };
    let reports = piped("room.cub").succeeded().json();
    assert!(reports[0]["path"] == "-" && codes(&reports[0]).is_empty());
    assert_eq!(codes(&piped("bad/empty.cub").json()[0]), ["empty"]);
    if cfg!(feature = "so-long") {
        folder.write("garden", "11111\n1PCE1\n11111\n");
        piped("garden").succeeded();
    }
    if cfg!(unix) {
        assert_eq!(codes(&piped("/dev/zero").json()[0]), ["too-large"]);
    }
}

#[test]
fn a_mistyped_command_gets_a_suggestion_and_a_missing_map_does_not() {
    let folder = Folder::new();
    for (typed, meant) in [
        ("chek maps", "'check'"),
        ("Render", "'render'"),
        ("paly a.cub", "'play'"),
    ] {
        let ran = folder.run(typed);
        assert!(ran.status == Some(2) && ran.err.contains(meant), "{ran:?}");
    }
    for typed in ["chek.cub", "play chek.cub", "castle"] {
        folder.run(typed).failed_with("does not exist");
    }
}

#[test]
fn help_shows_only_what_applies() {
    let folder = Folder::new();
    let help = |command: &str| folder.run(&format!("{command} --help")).succeeded().out;
    assert!(help("check").contains("--rules") && !help("check").contains("--difficulty"));
    assert!(help("play").contains("--difficulty") && help("play").contains("\nWindow:\n"));
}

#[test]
fn completions_and_the_man_page_know_every_command_and_its_options() {
    let folder = Folder::new();
    for command in [
        "completions bash",
        "completions zsh",
        "completions fish",
        "man",
    ] {
        let text = folder.run(command).succeeded().out;
        for word in ["explain", "brief", "compare", "subject"] {
            assert!(text.contains(word), "no {word} in {command}");
        }
    }
}

#[test]
fn replay_starts_where_it_is_told() {
    let folder = Folder::new();
    folder.write("wait", "pos 1.5,1.5\nangle 10\n1\n");
    let end = |options: &str| {
        let ran = folder.run(&format!("replay room.cub wait --json {options}"));
        let end = &ran.succeeded().json()[0];
        ["x", "y", "angle"].map(|field| end[field].as_f64().unwrap())
    };
    assert_eq!(end("--pos 2.5,4.5"), [2.5, 4.5, 10.0]);
    assert_eq!(end("--angle 90"), [1.5, 1.5, 90.0]);
    folder
        .run("replay room.cub wait --pos 0.5,0.5")
        .failed_with("in a wall");
}

#[test]
fn the_options_that_the_manual_shares_are_taken_by_each_command() {
    let folder = Folder::new();
    folder.write("s", "3 forward");
    let map = "--rules lenient --difficulty hard --game pacman --dashes 2 --view first-person";
    let picture = "--look modern --renderer auto --size 32X18 --fov 66 --no-hud";
    for command in [
        "render room.cub --pos 1.5,1.5 --angle -90 --output",
        "replay room.cub s --seed 3 --fps 5 --output",
        "bench room.cub --frames 1 --threads 1 --scale 1 --output",
    ] {
        folder
            .run(&format!("{command} a.png {map} {picture}"))
            .succeeded();
        assert_eq!(folder.image("a.png").dimensions(), (32, 18));
    }
    // An option that is not known would give status 2 before the map is looked for.
    let window = "--no-title --fullscreen --no-vsync --seed 1 --record r --pointer absolute";
    folder
        .run(&format!("missing.cub {window} {map} {picture}"))
        .failed_with("does not exist");
    assert_eq!(folder.run("missing.cub --no-such-option").status, Some(2));
    assert!(
        folder
            .run("--version")
            .succeeded()
            .out
            .starts_with("cub3d ")
    );
}
