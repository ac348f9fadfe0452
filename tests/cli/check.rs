use std::path::Path;
use std::process::Stdio;

use serde_json::json;

use crate::support::{Folder, KEYS, PROGRAM, ROOM, ROOT, Ran, codes};

#[test]
fn the_shipped_maps_load_and_the_mandatory_one_is_strict() {
    let folder = Folder::new();
    folder.run("check @/maps/01.cub").succeeded();
    assert_eq!(
        folder
            .run("check @/maps/mandatory.cub --rules strict")
            .succeeded()
            .out,
        "1 map checked: 1 valid, 0 refused\n"
    );
}

#[test]
fn each_bad_map_has_just_the_finding_that_it_is_named_for() {
    let folder = Folder::new();
    let maps: Vec<_> = Path::new(ROOT)
        .join("maps/bad")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert_eq!(maps.len(), 34);
    for map in maps {
        // A code with several causes has a map `CODE.CAUSE.cub` for each.
        let name = map.file_name().unwrap().to_str().unwrap();
        let (code, _) = name.split_once('.').unwrap();
        let arguments = match code {
            "bad-value" | "portal" | "switch" | "headroom" | "stray-zone" | "unreachable" => {
                "check --json"
            }
            "map-not-last" | "disputed" => "check --json --rules subject",
            _ => "check --json --rules strict",
        };
        let mut command = folder.command(PROGRAM, arguments);
        let ran = Ran::from(command.arg(&map).output().unwrap());
        let expected = match code {
            "feature-off" if cfg!(feature = "doors") => vec![],
            "door" if !cfg!(feature = "doors") => vec!["feature-off"],
            "unreachable" if !cfg!(feature = "campaign") => continue,
            _ => vec![code],
        };
        assert_eq!(codes(&ran.json()[0]), expected, "{name}");
    }
}

#[test]
fn every_command_refuses_a_bad_map_in_the_same_words() {
    let folder = Folder::new();
    folder
        .write("open.cub", format!("{KEYS}111\n1N0\n111"))
        .write("s", "1");
    for command in [
        "open.cub",
        "check open.cub",
        "render open.cub -o a.png",
        "replay open.cub s",
        "bench open.cub",
    ] {
        let ran = folder
            .run(command)
            .failed_with("open.cub:8:3: error[open-map]");
        assert!(ran.err.contains("    8 | 1N0\n      |   ^\n") && !ran.err.contains('\x1b'));
    }
    folder.run("missing.cub").failed_with("does not exist");
    folder.run("0.png").failed_with("error[extension]");
}

#[test]
fn a_folder_is_searched_in_order_and_summed_up() {
    let folder = Folder::new();
    folder
        .write("maps/b/bent.cub", KEYS.replace("0.png", "0") + ROOM)
        .write("maps/a.cub", "")
        .write("maps/notes.txt", "hi");
    let ran = folder
        .run("check maps room.cub")
        .failed_with("a.cub: error[empty]");
    assert!(
        ran.out.contains("warning[texture-path]")
            && ran
                .out
                .ends_with("3 maps checked: 2 valid (1 with warnings), 1 refused\n")
    );

    let reports = folder
        .run("check maps --json")
        .failed_with("1 refused")
        .json();
    assert_eq!(
        reports
            .iter()
            .map(|report| report["valid"].clone())
            .collect::<Vec<_>>(),
        [false, true]
    );
    let fields = |index: usize| {
        ["code", "severity", "line", "column"]
            .map(|field| reports[index]["findings"][0][field].clone())
    };
    assert_eq!(
        fields(0),
        [json!("empty"), json!("error"), json!(null), json!(null)]
    );
    assert_eq!(
        fields(1),
        [json!("texture-path"), json!("warning"), json!(1), json!(4)]
    );
    folder
        .write("none/notes.txt", "")
        .run("check none")
        .failed_with("no maps under");
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    let ran = Ran::from(
        folder
            .command(PROGRAM, "check room.cub --json")
            .stdout(Stdio::from(writer))
            .output()
            .unwrap(),
    );
    assert_eq!(ran.succeeded().err, "");
}

#[test]
fn bad_usage_is_status_2_and_help_has_examples() {
    let folder = Folder::new();
    let bad = [
        "check",
        "room.cub room.cub",
        "room.cub --size 0x9",
        "room.cub --fov 180",
        "room.cub --angle nan",
        "render room.cub",
    ];
    for arguments in bad.into_iter().chain([
        "render room.cub -o room.cub",
        "room.cub --record room.cub",
        "bench room.cub --frames 0",
    ]) {
        assert_eq!(folder.run(arguments).status, Some(2), "{arguments}");
    }
    for command in ["", "check", "render", "replay", "bench", "edit", "new"] {
        assert!(
            folder
                .run(&format!("{command} --help"))
                .succeeded()
                .out
                .contains("Examples:")
        );
    }
}

#[cfg(unix)]
#[test]
fn no_command_passes_a_names_control_characters_to_the_terminal() {
    let folder = Folder::new();
    let commands = [
        "new NAME.cub",
        "new NAME.txt",
        "check NAME.ber",
        "check NAME.ber --json",
        "NAME.ber",
        "--NAME",
    ];
    let writers = [
        "render room.cub -o NAME/a.png",
        "replay room.cub NAME",
        "edit NAME/a.cub",
        "room.cub NAME",
    ];
    for arguments in commands.into_iter().chain(writers) {
        let mut command = folder.command(PROGRAM, &arguments.replace("NAME", "a\x1b[9m\u{9b}\x07"));
        // As on a terminal, where clap strips nothing.
        let ran = Ran::from(command.env("CLICOLOR_FORCE", "1").output().unwrap());
        let shown = ran.out + &ran.err;
        assert!(
            !shown.contains("\x1b[9m") && !shown.contains(['\u{9b}', '\x07']),
            "{arguments}: {shown:?}"
        );
    }
}
