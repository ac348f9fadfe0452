//! `new` and `pack`, and playing from a zip.

use std::fs;
use std::io::{Cursor, Write};

use image::{Rgb, RgbImage};
use zip::write::SimpleFileOptions;

use crate::support::{COLORS, Folder, KEYS, ROOM, codes};

fn read(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.path(name)).unwrap()
}

/// What lies ahead of the start, and the floor.
fn ahead(folder: &Folder, map: &str) -> [[u8; 3]; 2] {
    let options = "-o view.png --size 64x64 --renderer cpu --look classic --no-hud";
    folder.run(&format!("render {map} {options}")).succeeded();
    let view = folder.image("view.png");
    [view[(32, 32)].0, view[(32, 63)].0]
}

#[test]
fn new_makes_the_same_valid_map_for_a_seed_and_never_overwrites() {
    let folder = Folder::new();
    for name in ["a.cub", "b.cub"] {
        folder
            .run(&format!("new {name} --cells 30x20 --seed 7"))
            .succeeded();
    }
    assert_eq!(read(&folder, "a.cub"), read(&folder, "b.cub"));
    folder.run("check a.cub").succeeded();
    folder.run("new room.cub").failed_with("already exists");
    assert_eq!(folder.run("new c.cub --cells 4x9").status, Some(2));
}

#[test]
fn new_follows_the_game_and_the_rules_and_writes_all_its_files_or_none() {
    let folder = Folder::new();
    folder.write("wait", "1");
    for game in ["classic", "pacman", "celeste"] {
        folder
            .run(&format!("new {game}.ber --game {game}"))
            .succeeded();
        let end = folder.run(&format!("replay {game}.ber wait --json")).json();
        assert_eq!(end[0]["game"], game);
    }
    for rules in ["strict", "subject"] {
        folder
            .run(&format!("new {rules}.cub --rules {rules}"))
            .succeeded();
        let report = folder
            .run(&format!("check {rules}.cub --rules {rules} --json"))
            .json();
        assert_eq!(codes(&report[0]), [""; 0]);
    }
    folder.write("late-east.png", "mine");
    folder
        .run("new late.cub --rules strict")
        .failed_with("late-east.png");
    assert!(!folder.path("late.cub").exists() && !folder.path("late-north.png").exists());
    assert_eq!(
        folder.run("new x.ber --game pacman --rules subject").status,
        Some(2)
    );
}

#[test]
fn a_pack_plays_from_anywhere_with_each_map_its_own_images() {
    let (home, away) = (Folder::new(), Folder::new());
    // Another `0.png`, a path that leads up, an absolute one, and one with no extension.
    let absolute = home.path("2.png").display().to_string();
    let text = format!(
        "# \u{e9}\r\nNO 0.png\r\nEA ../1.png\r\nSO {absolute}\r\nWE builtin:stone\r\nF ./bare\r\n\
         C 1,2,3\r\nZONE \u{e9} side ../3.png; floor ..\\1.png\r\n{ROOM}"
    );
    home.write("more/other.cub", &text)
        .write("more/bare", read(&home, "3.png"));
    RgbImage::from_pixel(2, 2, Rgb([9, 9, 9]))
        .save(home.path("more/0.png"))
        .unwrap();
    for out in ["out.zip", "out/folder"] {
        let out = away.path(out).display().to_string();
        let ran = home
            .run(&format!("pack room.cub more -o {out}"))
            .succeeded();
        assert!(
            ran.out.contains("packed 2 maps and 6 images"),
            "{}",
            ran.out
        );
        home.run(&format!("pack room.cub -o {out}"))
            .failed_with("already exists");
    }
    let room = read(&home, "room.cub");
    drop(home);
    (0..4).for_each(|index| fs::remove_file(away.path(&format!("{index}.png"))).unwrap());

    assert_eq!(read(&away, "out/folder/room.cub"), room);
    let rewritten = (text
        .replace("NO 0.png", "NO ./textures/0.png")
        .replace(&absolute, "./2.png"))
    .replace("./bare", "./textures/bare.png")
    .replace("..\\", "./")
    .replace("../", "./");
    assert_eq!(
        String::from_utf8(read(&away, "out/folder/other.cub")).unwrap(),
        rewritten
    );
    for pack in ["out.zip", "out/folder"] {
        assert_eq!(
            ahead(&away, &format!("{pack}/room.cub")),
            [COLORS[0], COLORS[4]]
        );
        assert_eq!(
            ahead(&away, &format!("{pack}/other.cub")),
            [[9, 9, 9], COLORS[3]]
        );
        assert_eq!(
            away.run(&format!("check {pack} --json"))
                .succeeded()
                .json()
                .len(),
            2
        );
    }
    assert_eq!(ahead(&away, "out.zip")[0], [9, 9, 9]);
}

#[test]
fn a_pack_that_would_lose_something_is_refused_and_leaves_nothing() {
    let folder = Folder::new();
    folder.write("more/ROOM.cub", format!("{KEYS}{ROOM}"));
    folder.write(
        "holey.cub",
        format!("{}{ROOM}", KEYS.replace("0.png", "gone.png")),
    );
    folder.write("full/3.png", "mine");
    folder
        .run("pack room.cub more -o out")
        .failed_with("two maps are named");
    folder
        .run("pack room.cub holey.cub -o out")
        .failed_with("gone.png");
    folder
        .run("pack room.cub -o out.cub")
        .failed_with("a map's name");
    folder.run("pack room.cub -o full").failed_with("3.png");
    assert!(!folder.path("out").exists());
    assert_eq!(folder.path("full").read_dir().unwrap().count(), 1);
}

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn nothing_outside_a_zip_is_read_for_it_or_written_from_it() {
    let folder = Folder::new();
    let absolute = folder.path("2.png").display().to_string();
    let map = format!(
        "{}{ROOM}",
        KEYS.replace("1.png", "../1.png")
            .replace("2.png", &absolute)
    );
    let image = read(&folder, "3.png");
    let files = [
        ("a.cub", map.as_bytes()),
        ("../escaped.cub", map.as_bytes()),
        ("3.png", &image),
    ];
    folder.write("in/bad.zip", zip_of(&files));
    let reports = folder.run("check in/bad.zip --json").json();
    assert_eq!((reports.len(), codes(&reports[0])), (1, vec!["texture"; 3]));
    folder
        .run("pack in/bad.zip --rules lenient -o in/out")
        .succeeded();
    let names = |path: &str| folder.path(path).read_dir().unwrap().count();
    assert_eq!((names("in"), names("in/out")), (2, 2));

    folder
        .write("cut.zip", &zip_of(&files)[..40])
        .write("none.zip", zip_of(&files[2..]));
    let cut = folder.run("cut.zip").failed_with("cannot be read as a zip");
    cut.failed_with("zip the map's folder again");
    folder.run("lost.zip").failed_with("check the path");
    folder.run("check none.zip").failed_with("has no map in it");
    folder
        .run("render in/bad.zip/b.cub -o a.png")
        .failed_with("does not exist");
}

#[test]
fn bench_times_strokes_and_leaves_the_map_as_it_is() {
    let folder = Folder::new();
    let ran = folder.run(
        "bench room.cub --edit --frames 2 --size 640x360 --renderer cpu --look classic --json",
    );
    assert!(ran.succeeded().json()[0]["stroke_ms"]["median"].is_f64());
    assert_eq!(
        read(&folder, "room.cub"),
        format!("{KEYS}{ROOM}").as_bytes()
    );
}
