mod image;
mod mending;
mod reachability;
mod shapes;
mod world;

use std::path::Path;

use glam::{dvec2, ivec2};
use proptest::prelude::*;

use crate::Features;
use crate::Loader;
use crate::maze::{PanelAxis, Surface, Tile};
use crate::testing::{KEYS, level, level_with, seeded};
use crate::{Report, Rules, Severity};

pub(super) const ROOM: &str = "1111\n1N01\n1111\n";

pub(super) fn report_of(bytes: &[u8], name: &str, rules: Rules) -> Report {
    match Loader::new(rules, Features::ALL)
        .thorough()
        .parse(bytes, Path::new(name))
    {
        Ok(level) => level.warnings().clone(),
        Err(report) => report,
    }
}

pub(super) fn report(text: &str) -> Report {
    report_of(text.as_bytes(), "test.cub", Rules::Normal)
}

/// Each finding as `code@line:column`. The keys take lines 1 to 6.
pub(super) fn found(text: &str) -> Vec<String> {
    let show = |finding: &crate::Finding| match finding.line().zip(finding.column()) {
        Some((line, column)) => format!("{}@{line}:{column}", finding.code()),
        None => finding.code().to_owned(),
    };
    report(text).findings().iter().map(show).collect()
}

pub(super) fn found_in_rows(rows: &str) -> Vec<String> {
    found(&format!("{KEYS}{rows}"))
}

fn with_floor(value: &str) -> String {
    KEYS.replace("10,20,30", value) + ROOM
}

/// The level as it is played: `#` wall, `.` floor, `*` sprite, and `-` or `|` for a door.
pub(super) fn sketch(rows: &[&str]) -> Vec<String> {
    let maze = level(rows).maze();
    let symbol = |x, y| match maze.tile(ivec2(x, y)) {
        Tile::Wall(_) => '#',
        Tile::Piece(_) => '/',
        Tile::Floor => '.',
        Tile::Sprite { .. } => '*',
        Tile::Pane { .. } => ':',
        Tile::Mirror(_) => 'm',
        Tile::Portal { .. } => 'p',
        Tile::Switch { .. } => 's',
        Tile::Door { span, .. } => match span {
            PanelAxis::EastWest => '-',
            PanelAxis::NorthSouth => '|',
        },
    };
    (0..maze.cells.size().y)
        .map(|y| (0..maze.cells.size().x).map(|x| symbol(x, y)).collect())
        .collect()
}

#[test]
fn the_start_is_the_centre_of_its_cell_and_faces_its_letter() {
    for (letter, angle) in [("N", 0.0), ("E", 90.0), ("S", 180.0), ("W", 270.0)] {
        let start = level(&["  111", &format!("  1{letter}1"), "  111"])
            .maze()
            .start;
        assert_eq!((start.position, start.angle), (dvec2(3.5, 1.5), angle));
    }
}

#[test]
fn harmless_variations_give_the_same_level_in_silence() {
    let plain = format!("{KEYS}{ROOM}");
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{plain}")
            .encode_utf16()
            .flat_map(unit)
            .collect()
    };
    let texts = [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        format!("\u{feff}{plain}"),
        plain.trim_end().to_owned(),
        plain.replace('\n', " \t\n"),
        format!(
            "\n \n{}\n\n{ROOM}\n  \n",
            KEYS.replace('\n', "\n\n \t").trim_end()
        ),
        plain.replace(' ', "\t  ").replace(',', " , "),
        format!("{ROOM}\n{KEYS}"),
        format!("# a comment\n{KEYS}1111\n// another\n1N01\n1111"),
    ];
    let latin1 = [b"# caf\xe9\n", plain.as_bytes()].concat();
    let expected = level_with(Features::ALL, &plain).maze();
    let others = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1];
    for bytes in texts.map(String::into_bytes).into_iter().chain(others) {
        let level = Loader::new(Rules::Normal, Features::ALL)
            .parse(&bytes, Path::new("a.cub"))
            .unwrap();
        assert!(level.warnings().findings().is_empty());
        assert_eq!(level.maze().cells, expected.cells);
        assert_eq!(level.maze().start, expected.start);
        assert!(matches!(
            level.maze().zones.usual().floor,
            Surface::Color([10, 20, 30])
        ));
    }
}

#[test]
fn a_file_without_content_gets_one_finding() {
    assert_eq!(found(""), ["empty"]);
    assert_eq!(found(" \n\t\r\n"), ["empty"]);
    assert_eq!(found(KEYS), ["no-map"]);
    assert_eq!(found("\u{7f}ELF\0\0"), ["unreadable"]);
}

#[test]
fn each_key_is_needed_once() {
    assert_eq!(
        found(&(KEYS.replace("F 10,20,30\n", "") + ROOM)),
        ["missing-key"]
    );
    assert_eq!(
        found_in_rows(&format!("  NO builtin:wood\n{ROOM}")),
        ["duplicate-key@7:3"]
    );
    assert_eq!(
        found_in_rows(&format!("DOOR builtin:door\nD builtin:door\n{ROOM}")),
        ["duplicate-key@8:1"]
    );
}

#[test]
fn a_near_miss_of_a_key_is_named() {
    for (written, meant) in [
        ("N0 ", "NO"),
        ("no ", "NO"),
        ("NORTH ", "NO"),
        ("NO./", "NO"),
    ] {
        let report = report(&(KEYS.replacen("NO ", written, 1) + ROOM));
        let question = format!("did you mean `{meant}`?");
        assert!(
            report.findings()[0].hint().starts_with(&question),
            "{report}"
        );
    }
}

#[test]
fn a_bad_colour_points_at_its_part() {
    for (value, column) in [
        ("256,0,0", 3),
        ("1,-2,3", 5),
        ("1,+2,3", 5),
        ("1,2", 6),
        ("1,2,3,4", 9),
        ("1,,3", 5),
        ("1 2 3", 3),
    ] {
        assert_eq!(
            found(&with_floor(value)),
            [format!("bad-color@5:{column}")],
            "{value}"
        );
    }
    for value in [
        "",
        "red",
        "0.5",
        "1.5,2,3",
        "1,2,3,",
        "99999999999999999999,0,0",
    ] {
        assert!(
            found(&with_floor(value))[0].starts_with("bad-color"),
            "{value}"
        );
    }
    assert!(found(&with_floor("000,0255,7")).is_empty());
    assert_eq!(found(&with_floor("40,50,60")), ["same-colors@6:3"]);
}

#[test]
fn a_floor_that_names_a_file_is_an_image() {
    assert_eq!(found(&with_floor("grass.png")), ["texture@5:3"]);
    let maze = level_with(Features::ALL, &with_floor("builtin:wood")).maze();
    assert!(matches!(maze.zones.usual().floor, Surface::Image(_)));
}

#[test]
fn a_gap_is_one_finding_at_its_first_cell() {
    assert_eq!(found_in_rows("10001\n1N001\n11111"), ["open-map@7:2"]);
    assert_eq!(found_in_rows("111\n1N001\n11111"), ["open-map@8:4"]);
    assert_eq!(
        found_in_rows("111111\n1N0 01\n111111"),
        ["open-map@8:3", "open-map@8:5"]
    );
    assert_eq!(found_in_rows("1N1"), ["open-map@7:2"]);
}

#[test]
fn walls_may_meet_at_a_corner_and_enclose_nothing() {
    assert!(found_in_rows(" 11\n1N01\n 11").is_empty());
    assert!(found_in_rows("11111\n1N1 1\n11111").is_empty());
}

#[test]
fn a_door_needs_a_doorway() {
    assert!(found_in_rows("11111\n1ND01\n11111").is_empty());
    assert_eq!(found_in_rows("1111\n1ND1\n1111"), ["door@8:3"]);
    assert_eq!(found_in_rows("11111\n1ND01\n10001\n11111"), ["door@8:3"]);
    assert_eq!(
        sketch(&["11111", "1ND01", "1D111", "10111", "11111"]),
        ["#####", "#.|.#", "#-###", "#.###", "#####"]
    );
}

#[test]
fn one_fault_gives_no_follow_on_findings() {
    assert_eq!(found_in_rows("11X11\n1N0X1\n11111"), ["bad-char@7:3"]);
    assert_eq!(
        found_in_rows("1111\n1N01\n\n\n1001\n1111"),
        ["split-map@9:1"]
    );
    assert_eq!(found_in_rows("1111\n1N01\nR 1 1\n1111"), ["split-map@9:1"]);
    assert_eq!(found_in_rows("\t111\n11111N1\n\t111"), ["bad-char@7:1"]);
    assert_eq!(found_in_rows("1 1 1\n1 N 1\n1 1 1"), ["open-map@7:1"]);
    assert_eq!(found_in_rows("1111\n1NS1\n1111"), ["many-players@8:3"]);
    assert_eq!(found_in_rows("111\n101\n111"), ["no-player@7:1"]);
}

#[test]
fn checking_goes_on_after_an_error() {
    let text = KEYS
        .replace("10,20,30", "300,0,0")
        .replace("builtin:brick", "builtin:brik")
        + "hello there\n1111\n1NX0\n1111";
    assert_eq!(
        found(&text),
        [
            "texture@2:4",
            "bad-color@5:3",
            "unknown-key@7:1",
            "bad-char@9:3",
            "open-map@9:4"
        ]
    );
    assert!(
        report(&text).findings()[0]
            .hint()
            .starts_with("did you mean `builtin:brick`?")
    );
}

#[test]
fn a_two_is_a_sprite_only_in_the_2020_dialect() {
    assert_eq!(found_in_rows("1111\n1N21\n1111"), ["bad-char@8:3"]);
    for key in ["R 640 480", "S builtin:barrel"] {
        assert!(found_in_rows(&format!("{key}\n1111\n1N21\n1111")).is_empty());
        assert_eq!(sketch(&[key, "11111", "1N201", "11111"])[1], "#.*.#");
    }
}

#[test]
fn a_resolution_that_is_not_two_sizes_is_a_warning() {
    for value in [
        "",
        "640",
        "640 0",
        "-1 480",
        "640x480",
        "640 480 32",
        "wide high",
    ] {
        let report = report(&format!("R {value}\n{KEYS}{ROOM}"));
        assert!(report.is_valid(), "{report}");
        assert_eq!(report.findings()[0].code(), "bad-value", "{value}");
    }
    assert!(found_in_rows(&format!("R 99999  0480\n{ROOM}")).is_empty());
}

#[test]
fn lenient_guesses_what_was_meant() {
    assert_eq!(sketch(&["111111", "1N2021", "111111"])[1], "#.|.*#");
    assert_eq!(
        sketch(&["11X11", "1NX01", "11111"]),
        ["#####", "#...#", "#####"]
    );
    assert_eq!(
        sketch(&["1 1 1 1", "1 N 0 1", "1 1 1 1"]),
        ["####", "#..#", "####"]
    );
    assert_eq!(sketch(&["1\t11", "11111N1", "\t111"])[1], "#####.#");
    assert_eq!(sketch(&["N0", "", "0S"]), ["..", ".."]);
    assert_eq!(sketch(&["1111", "1N01", "1DD1", "1001", "1111"])[2], "#--#");
    let maze = level_with(Features::ALL, "F 1,2,3\nF 4,5,6\n1S1").maze();
    assert_eq!(maze.start.angle, 180.0);
}

#[test]
fn the_hint_offers_lenient_only_when_that_would_load_the_map() {
    let shown = |rows: &str| report(&format!("{KEYS}{rows}")).to_string();
    assert!(shown("1N0").contains("--rules lenient"));
    assert!(!shown("100").contains("--rules lenient"));
}

#[test]
fn a_cell_whose_feature_is_off_is_floor_with_a_warning() {
    let level = level_with(Features::NONE, &format!("{KEYS}11111\n1ND01\n11111"));
    assert_eq!(level.warnings().findings()[0].code(), "feature-off");
    assert!(matches!(level.maze().tile(ivec2(2, 1)), Tile::Floor));
}

#[test]
fn strict_refuses_each_thing_that_the_subject_lacks() {
    let text = format!(
        "# note\nR 1 1\nS builtin:barrel\n{}",
        with_floor("builtin:wood")
    );
    let report = report_of(text.as_bytes(), "a.CUB", Rules::Strict);
    for finding in report.findings() {
        assert_eq!(finding.code(), "nonstandard");
        assert_eq!(finding.severity(), Severity::Error);
    }
    let lines: Vec<_> = report
        .findings()
        .iter()
        .map(|finding| finding.line().unwrap_or(0))
        .collect();
    assert_eq!(lines, [1, 2, 3, 3, 4, 5, 6, 7, 8, 8, 0]);
}

#[test]
fn a_finding_shows_its_rows_with_a_caret() {
    let expected = "\
test.cub:8:4: error[open-map]: the map is open: there is nothing to the right of this cell
    7 | 1111
    8 | 1N00
      |    ^
    9 | 1111
 help: close the gap with `1` (`--rules lenient` plays it anyway)";
    assert_eq!(
        report(&format!("{KEYS}1111\n1N00\n1111")).to_string(),
        expected
    );
}

#[test]
fn control_characters_are_escaped_and_long_lines_are_cut() {
    let shown = report(&format!(
        "{KEYS}\x1b[2Jboo\n{0}1\n1N{1}\x071\n{0}1",
        "1".repeat(5003),
        "0".repeat(5000)
    ))
    .to_string();
    let is_control = |c: char| c.is_control() && c != '\n';
    assert!(!shown.contains(is_control), "{shown}");
    assert!(shown.lines().all(|line| line.len() < 200), "{shown}");
    let lines: Vec<&str> = shown.lines().collect();
    let row = lines
        .iter()
        .position(|line| line.starts_with("    9 |"))
        .unwrap();
    let bell = lines[row].find('\\').unwrap();
    assert_eq!(lines[row + 1].find('^'), Some(bell));
}

#[test]
fn a_flood_of_one_fault_is_counted_and_hides_no_other() {
    let report = report(&format!("{KEYS}{}111\n101\n111", "junk\n".repeat(500)));
    assert_eq!((report.findings().len(), report.omitted()), (20, 481));
    assert_eq!(report.findings()[19].code(), "no-player");
    assert!(report.to_string().ends_with("and 481 more in this file"));
}

#[test]
fn maps_over_the_limits_are_refused() {
    assert_eq!(found_in_rows(&"1".repeat(65_536)), ["too-large"]);
    assert_eq!(found_in_rows(&"1\n".repeat(65_536)), ["too-large@65542:1"]);
    assert_eq!(
        found_in_rows(&("1\n".repeat(600) + &"1".repeat(60_000))),
        ["too-large"]
    );
    let wall = "1".repeat(65_535);
    let widest = format!("{wall}\n1N{}\n{wall}", &wall[2..]);
    assert!(found_in_rows(&widest).is_empty());
}

#[test]
fn a_declared_character_is_a_cell_wherever_the_legend_stands_and_an_undeclared_one_is_not() {
    let legend = "TILE b wall builtin:brick ; light 1, 2, 3 4.5 flicker\n\
                  TILE g door\n\
                  TILE t sprite builtin:torch;solid";
    assert!(found_in_rows(&format!("bbbbb\nbNgtb\nbbbbb\n{legend}")).is_empty());
    assert_eq!(sketch(&[legend, "bbbbb", "bNgtb", "bbbbb"])[1], "#.|*#");
    assert_eq!(
        found_in_rows(&format!("bbbbb\nbN0ub\nbbbbb\n{legend}")),
        ["bad-char@8:4"]
    );
    let maze = level(&[legend, "bNt"]).maze();
    assert_eq!(
        maze.properties(ivec2(0, 0)).lamp,
        Some(crate::maze::Lamp {
            color: [1, 2, 3],
            radius: 4.5,
            flickers: true
        })
    );
    assert!(
        matches!(maze.tile(ivec2(2, 0)), Tile::Sprite { clip: torch, .. } if torch.frames.len() == 4)
    );
}

#[test]
fn a_bad_extension_is_one_finding_at_the_bad_word() {
    let cases = [
        ("TILE t lihgt 1,2,3", 8),
        ("TILE t light 1,2", 17),
        ("TILE t light 1,2,3 99", 20),
        ("TILE t light 1,2,3 nan", 20),
        ("TILE t", 7),
        ("TILE t barrel; enemy guard", 16),
        ("TILE t enemy gard", 14),
        ("TILE t barrel; lock red", 16),
        ("TILE t barrel; frames 0", 23),
        ("TILE t barrel\nTILE 1 door", 6),
        ("TILE t barrel\nFOG 1,2,3", 10),
        ("TILE t barrel\nAMBIENT 1,2,300", 13),
    ];
    for (lines, column) in cases {
        let line = 6 + lines.lines().count();
        assert_eq!(
            found_in_rows(&format!("{lines}\n1111\n1Nt1\n1111")),
            [format!("bad-value@{line}:{column}")],
            "{lines}"
        );
    }
    assert_eq!(
        found_in_rows(&format!("TILE t barrel\nTILE t door\n{ROOM}")),
        ["duplicate-key@8:6"]
    );
}

#[test]
fn a_legend_line_of_nothing_but_faults_is_given_up_on() {
    let report = report(&format!("{KEYS}TILE t {}\n{ROOM}", "wal;".repeat(1000)));
    assert_eq!((report.findings().len(), report.omitted()), (8, 0));
}

#[test]
fn strict_refuses_every_extension() {
    let text = format!("SKY a\nFOG 1,2,3 0.1\nAMBIENT 1,2,3\nTILE t door\n{KEYS}{ROOM}");
    let report = report_of(text.as_bytes(), "a.cub", Rules::Strict);
    let refused = report
        .findings()
        .iter()
        .filter(|finding| finding.code() == "nonstandard")
        .filter_map(|finding| finding.line());
    assert_eq!(refused.take(4).collect::<Vec<_>>(), [1, 2, 3, 4]);
}

#[test]
fn a_secret_wall_looks_like_the_wall_that_it_stands_in() {
    let maze = level(&["TILE ? secret", "11111", "1N?01", "1?111", "10111", "11111"]).maze();
    let Tile::Wall([north, east, ..]) = maze.tile(ivec2(0, 0)) else {
        panic!("not a wall")
    };
    assert!(north.frames != east.frames);
    for (cell, wall) in [(ivec2(1, 2), north), (ivec2(2, 1), east)] {
        let Tile::Door { panel, .. } = maze.tile(cell) else {
            panic!("no door at {cell}")
        };
        assert!(panel.frames == wall.frames, "at {cell}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_text_loads_or_is_refused_with_an_error(
        text in "(TILE t |light |lock red|;|t|FOG |NO |F |C |S |R |D |builtin:door|1,2,3|\
                 [01]{1,6}|[ \t\r\n\n,./#2DNSEWé\u{a0}]){0,60}",
        bytes in any::<Vec<u8>>(),
    ) {
        for input in [text.as_bytes(), format!("{KEYS}{text}").as_bytes(), &bytes] {
            report_of(input, "a.cub", Rules::Subject);
            let loads = [Rules::Strict, Rules::Normal, Rules::Lenient].map(|rules| {
                match Loader::new(rules, Features::ALL).parse(input, Path::new("a.cub")) {
                    Ok(level) => level.warnings().is_valid(),
                    Err(report) => {
                        assert!(report.to_string().contains("error["));
                        false
                    }
                }
            });
            prop_assert!(loads.is_sorted(), "a stricter rule set loads what a looser one refuses");
        }
    }
}
