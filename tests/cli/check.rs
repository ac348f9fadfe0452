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
    assert_eq!(maps.len(), 51);
    for map in maps {
        // A code with several causes has a map `CODE.CAUSE.cub` for each.
        let name = map.file_name().unwrap().to_str().unwrap();
        let (code, _) = name.split_once('.').unwrap();
        let arguments = match code {
            "bad-value" | "portal" | "switch" | "headroom" | "stray-zone" | "trap"
            | "unreachable" | "trigger" | "shape" | "ramp" | "deck" => "check --json",
            _ if name == "open-map.piece.cub" => "check --json",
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

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        std::io::Write::write_all(&mut zip, bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn room_with_walls_of(image: &str) -> String {
    let keys = ["NO", "SO", "WE", "EA"].map(|key| format!("{key} {image}\n"));
    format!("{}F 1,2,3\nC 4,5,6\n{ROOM}", keys.concat())
}

#[test]
fn a_zip_is_judged_as_it_is_when_unpacked_and_stands_for_its_first_map_that_loads() {
    let folder = Folder::new();
    let png = std::fs::read(folder.path("0.png")).unwrap();
    let names = [
        ("art/caf\u{e9}.png", "art/cafe\u{301}.png"),
        ("art/cafe\u{301}.png", "art/caf\u{e9}.png"),
        ("art/old wall", "art/old wall"),
        ("wall.texture", "wall.texture"),
    ];
    for (written, stored) in names {
        let map = room_with_walls_of(written);
        let files = [
            ("a/no.cub", &b"no map"[..]),
            ("b/yes.cub", map.as_bytes()),
            (stored, &png),
        ];
        folder.write("a.zip", zip_of(&files));
        let report = folder
            .run("check a.zip/b/yes.cub --json")
            .succeeded()
            .json();
        assert_eq!(codes(&report[0]), [""; 0], "{written}");
        folder.run("replay a.zip -").succeeded();
    }
}

#[test]
fn a_zip_with_names_in_a_code_page_is_named_as_the_cause() {
    let folder = Folder::new();
    let map = room_with_walls_of("\u{434}\u{43e}\u{43c}.png");
    let mut zip = zip_of(&[("a.cub", map.as_bytes()), ("###.png", b"")]);
    while let Some(at) = zip.windows(7).position(|name| name == b"###.png") {
        zip[at..at + 3].copy_from_slice(b"\xa4\xae\xac");
    }
    folder
        .write("a.zip", zip)
        .run("check a.zip")
        .failed_with("code page");
}

#[test]
fn a_tga_image_is_read_but_not_for_the_subject() {
    let folder = Folder::new();
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 24, 0];
    // Blue first, and the bottom row first.
    folder.write("a.tga", [&header[..], &[255, 0, 0], &[0, 255, 0]].concat());
    folder.write("a.cub", room_with_walls_of("a.tga"));
    let view = "render a.cub -o a.png --look classic --no-hud --size 40x40 --pos 3.5,2";
    folder.run(view).succeeded();
    let column = [10, 30].map(|y| folder.image("a.png")[(20, y)].0);
    assert_eq!(column, [[0, 255, 0], [0, 0, 255]]);
    folder.run("check a.cub --rules subject").failed_with("TGA");
}
