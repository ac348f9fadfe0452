//! Inputs that are too large or not files at all, under a 2 GiB cap on the address space.

use std::fs::File;

use crate::support::{Folder, KEYS, PROGRAM, ROOM, Ran, codes, has_gpu};

fn capped(folder: &Folder, arguments: &str) -> Ran {
    let script = format!("ulimit -v {}; exec timeout 60 \"$0\" {arguments}", 2 << 20);
    folder
        .command("sh", "-c")
        .arg(script)
        .arg(PROGRAM)
        .output()
        .unwrap()
        .into()
}

fn finding(folder: &Folder, map: &str) -> String {
    codes(
        &capped(folder, &format!("check --json {map}"))
            .failed_with("refused")
            .json()[0],
    )
    .join(" ")
}

fn finding_for_image(folder: &Folder, image: &str) -> String {
    finding(
        folder.write("a.cub", KEYS.replace("0.png", image) + ROOM),
        "a.cub",
    )
}

/// A header, and next to no pixels.
fn hollow_png(side: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0x78, 0x9c, 3, 0, 0, 0, 0, 1])
        .unwrap();
    bytes
}

#[test]
fn what_is_not_a_regular_file_is_refused_without_being_opened() {
    let folder = Folder::new();
    assert!(
        folder
            .command("mkfifo", "pipe.cub")
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(finding(&folder, "pipe.cub"), "unreadable");
    for image in [
        "pipe.cub",
        "/dev/zero",
        "/dev/stdin",
        "/tmp",
        "/proc/self/pagemap",
    ] {
        assert_eq!(finding_for_image(&folder, image), "texture", "{image}");
    }
    capped(&folder, "replay room.cub pipe.cub").failed_with("not a regular file");
}

#[test]
fn oversized_files_are_refused_without_being_read() {
    let folder = Folder::new();
    File::create(folder.path("huge.cub"))
        .unwrap()
        .set_len(3 << 30)
        .unwrap();
    assert_eq!(finding(&folder, "huge.cub"), "too-large");
    assert_eq!(finding_for_image(&folder, "huge.cub"), "too-large");
    folder.write(
        "ragged.cub",
        format!("{KEYS}{}{}", "1\n".repeat(65_000), "1".repeat(65_000)),
    );
    assert_eq!(finding(&folder, "ragged.cub"), "too-large");
}

#[test]
fn headers_that_claim_too_much_are_refused() {
    let folder = Folder::new();
    assert_eq!(
        finding_for_image(folder.write("big.png", hollow_png(100_000)), "big.png"),
        "too-large"
    );
    assert_eq!(
        finding_for_image(folder.write("hollow.png", hollow_png(8192)), "hollow.png"),
        "texture"
    );
    for name in ["0.png", "1.png", "2.png", "3.png"] {
        folder.write(name, hollow_png(8192));
    }
    assert_eq!(
        finding(
            folder.write("five.cub", format!("DO hollow.png\n{KEYS}{ROOM}")),
            "five.cub"
        ),
        "too-large"
    );
}

#[test]
fn each_set_of_frames_counts_toward_the_limit_on_images() {
    let folder = Folder::new();
    let legend = |clause: &str| {
        ["a", "b", "c", "d"]
            .map(|tile| format!("TILE {tile} wall big.png; {clause}\n"))
            .concat()
    };
    folder.write("big.png", hollow_png(8192));
    assert_eq!(
        finding(
            folder.write("cut.cub", legend("frames 2") + KEYS + ROOM),
            "cut.cub"
        ),
        "too-large"
    );
    assert!(
        finding(
            folder.write("whole.cub", legend("glow") + KEYS + ROOM),
            "whole.cub"
        )
        .starts_with("texture")
    );
}

#[test]
fn images_within_the_limit_but_beyond_the_memory_end_in_a_message() {
    let folder = Folder::new();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 8192, 8192);
    encoder.set_depth(png::BitDepth::One);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&vec![0; 8192 * 8192 / 8])
        .unwrap();
    for name in ["0.png", "1.png", "2.png", "3.png"] {
        folder.write(name, &bytes);
    }
    capped(
        &folder,
        "render room.cub -o view.png --renderer cpu --look classic",
    )
    .failed_with("not enough memory");
    for look in ["modern", "classic"].into_iter().filter(|_| has_gpu()) {
        let ran = capped(
            &folder,
            &format!("render room.cub -o view.png --renderer gpu --look {look}"),
        );
        // A real GPU keeps them in its own memory.
        if ran.status != Some(0) {
            ran.failed_with("memory");
        }
    }
}

#[test]
fn the_largest_picture_is_drawn_and_an_animation_of_it_is_refused() {
    let folder = Folder::new();
    let options = "--renderer cpu --look classic --size 16384x16384";
    capped(&folder, &format!("render room.cub -o a.png {options}")).succeeded();
    assert_eq!(
        image::image_dimensions(folder.path("a.png")).unwrap(),
        (16_384, 16_384)
    );
    folder.write("script", "1");
    capped(
        &folder,
        &format!("replay room.cub script -o a.gif {options}"),
    )
    .failed_with("not enough memory");
}

#[cfg(feature = "doors")]
#[test]
fn four_million_doors_are_all_listed() {
    let folder = Folder::new();
    let wall = "1".repeat(4003);
    let rows = format!("{wall}\n10{}1\n", "D0".repeat(2000)).repeat(2000) + &wall;
    folder
        .write("doors.cub", KEYS.to_owned() + &rows.replacen('0', "N", 1))
        .write("script", "1");
    let ran = capped(&folder, "replay doors.cub script --json").succeeded();
    assert_eq!(ran.out.matches("\"open\"").count(), 4_000_000);
}

#[test]
fn the_largest_real_maps_load_and_play() {
    let folder = Folder::new();
    folder.write("run", "120 forward");
    for (width, height) in [(3200, 3200), (60_526, 95), (21, 34_550)] {
        let (wall, row) = ("1".repeat(width), format!("1{}1\n", "0".repeat(width - 2)));
        folder.write(
            "large.cub",
            format!(
                "{KEYS}{wall}\n{}{}{wall}",
                row.replacen('0', "E", 1),
                row.repeat(height - 3)
            ),
        );
        let end = &capped(&folder, "replay large.cub run --json")
            .succeeded()
            .json()[0];
        assert!((end["x"].as_f64().unwrap() - 8.5).abs() < 1e-6);
    }
}

#[cfg(feature = "campaign")]
#[test]
fn a_thousand_zones_over_a_million_cells_are_checked_to_the_last_ledge() {
    const SIDE: usize = 1000;
    let names: Vec<char> = ('\u{4e00}'..).take(SIDE).collect();
    let mut map = format!("{KEYS}TILE X exit\n");
    for (x, name) in names.iter().enumerate() {
        // Only the column before the exit is too high.
        let floor = if x == SIDE - 2 { 2 } else { 0 };
        map += &format!("ZONE {name} height {floor} 4; side 0.png\n");
    }
    let wall = "1".repeat(SIDE) + "\n";
    let row = format!("1{}1\n", "0".repeat(SIDE - 2));
    let first_row = format!("1E{}X\n", "0".repeat(SIDE - 3));
    let zone_row = String::from_iter(names) + "\n";
    map += &format!("{wall}{first_row}{}{wall}", row.repeat(SIDE - 3));
    map += &format!("\nZONES\n{}", zone_row.repeat(SIDE));
    let folder = Folder::new();
    let ran = capped(folder.write("a.cub", map), "check --json a.cub").succeeded();
    assert_eq!(codes(&ran.json()[0]), ["unreachable"]);
    assert!(ran.out.contains("a ledge on the way"));
}
