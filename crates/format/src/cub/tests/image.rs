//! What a map writes where an image belongs.

use std::fs;

use glam::IVec2;

use super::ROOM;
use crate::Features;
use crate::Loader;
use crate::maze::{Surface, Tile};
use crate::testing::KEYS;
use crate::{Level, Report, Rules};

const TEAL: [u8; 4] = [0, 90, 80, 255];

/// The usual map, with `old` replaced in its keys, beside some images.
fn load(old: &str, new: &str, rules: Rules) -> Result<Level, Report> {
    let folder = tempfile::tempdir().unwrap();
    for name in ["teal.png", "my teal.png"] {
        let image = image::RgbaImage::from_pixel(1, 1, image::Rgba(TEAL));
        image.save(folder.path().join(name)).unwrap();
    }
    let flawed = "/* XPM */ \"2 2 1 1\" \". c #005A50\" \".?\" \".\"";
    fs::write(folder.path().join("flawed.xpm"), flawed).unwrap();
    let text = KEYS.replace(old, new) + ROOM;
    Loader::new(rules, Features::ALL).parse(text.as_bytes(), &folder.path().join("a.cub"))
}

fn north_wall(level: &Level) -> [u8; 4] {
    let maze = level.maze();
    let Tile::Wall([north, ..]) = maze.tile(IVec2::ZERO) else {
        panic!("not a wall")
    };
    north.frames[0].get_pixel(0, 0).0
}

fn only_message(report: &Report) -> &str {
    let [finding] = report.findings() else {
        panic!("{report}")
    };
    assert_eq!(finding.code(), "texture");
    finding.message()
}

#[test]
fn a_flawed_xpm_is_one_warning_however_often_it_is_named() {
    let (old, new) = (
        "builtin:stone\nSO builtin:brick",
        "flawed.xpm\nSO ./flawed.xpm",
    );
    let level = load(old, new, Rules::Normal).unwrap();
    assert!(only_message(level.warnings()).ends_with("row 1 uses a colour with no entry"));
    assert_eq!(north_wall(&level), TEAL);
}

#[test]
fn lenient_skips_the_words_after_a_path_that_exists() {
    for value in [
        "teal.png 2",
        "teal.png\t8,8  0.5",
        "my teal.png # north",
        "teal 1 2",
    ] {
        let refused = load("builtin:stone", value, Rules::Normal).unwrap_err();
        assert!(only_message(&refused).starts_with("there is more after the path"));
        let level = load("builtin:stone", value, Rules::Lenient).unwrap();
        assert_eq!(north_wall(&level), TEAL, "{value}");
    }
    let missing = load("builtin:stone", "none.png 2", Rules::Lenient).unwrap();
    assert!(only_message(missing.warnings()).ends_with("does not exist"));
    for value in ["teal.png 8,8 1", "my teal.png 0.5", "builtin:wood 1,2,3"] {
        let maze = load("10,20,30", value, Rules::Lenient).unwrap().maze();
        assert!(
            matches!(maze.zones.usual().floor, Surface::Image(_)),
            "{value}"
        );
    }
}

#[test]
fn a_colour_for_a_wall_is_named_as_such_and_lenient_paints_it() {
    for value in ["0,90,80", "0, 90, 80", "#005A50", "0x005a50"] {
        let refused = load("builtin:stone", value, Rules::Normal).unwrap_err();
        assert!(only_message(&refused).starts_with("a wall needs an image"));
        let level = load("builtin:stone", value, Rules::Lenient).unwrap();
        assert_eq!(north_wall(&level), TEAL, "{value}");
    }
}
