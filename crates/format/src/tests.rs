//! `--rules subject`, on files as a student has them.

use std::fs;

use crate::Features;
use crate::Loader;
use crate::{Report, Rules};

const KEYS: &str = "NO a.xpm\nSO a.xpm\nWE b.xpm42\nEA c.png\nF 10,20,30\nC 40,50,60\n";
const ROOM: &str = "1111\n1N01\n1111\n";

#[derive(Debug, PartialEq)]
enum Verdict {
    Accepted,
    Disputed(&'static str),
    Refused(&'static str),
}

use Verdict::{Accepted, Disputed, Refused};

fn report(name: &str, text: &str, rules: Rules) -> Report {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let xpm = "/* XPM */ char *a[] = { \"1 1 1 1\", \". c red\", \".\" };";
    write("a.xpm", xpm);
    write("xpm.txt", xpm);
    write("b.xpm42", "!XPM42\n1 1 1 1 c\n. #00FF00FF\n.\n");
    for name in ["c.png", "d.bmp"] {
        let path = folder.path().join(name);
        image::RgbImage::new(1, 1).save(path).unwrap();
    }
    let loaded =
        Loader::new(rules, Features::ALL).parse(text.as_bytes(), &folder.path().join(name));
    loaded.map_or_else(|report| report, |level| level.warnings().clone())
}

/// The file must have one finding at most.
fn verdict(name: &str, text: &str) -> Verdict {
    let report = report(name, text, Rules::Subject);
    match report.findings() {
        [] => Accepted,
        [finding] if report.is_disputed() => {
            assert!(finding.message().ends_with("evaluators disagree on this"));
            Disputed(finding.code())
        }
        [finding] if !report.is_valid() => Refused(finding.code()),
        _ => panic!("{report}"),
    }
}

#[test]
fn the_images_of_both_libraries_are_accepted_though_strict_wants_png() {
    let text = format!("{KEYS}{ROOM}");
    assert_eq!(verdict("a.cub", &text), Accepted);
    assert_eq!(report("a.cub", &text, Rules::Strict).findings().len(), 3);
}

#[test]
fn each_change_to_a_sound_cub_file_has_its_verdict() {
    let cases = [
        ("NO a.xpm\n", "\n  NO   a.xpm \n\n", Accepted),
        ("1N01\n1111\n", "1N01111\n1111  1", Accepted),
        ("c.png", "d.bmp", Refused("nonstandard")),
        ("c.png", "builtin:stone", Refused("nonstandard")),
        ("c.png", "C", Refused("texture-path")),
        ("c.png", ".\\c.png", Refused("texture-path")),
        ("F ", "DO c.png\nF ", Refused("nonstandard")),
        ("F ", "R 640 480\nF ", Refused("nonstandard")),
        ("F ", "# floor\nF ", Refused("nonstandard")),
        ("10,20,30", "c.png", Refused("nonstandard")),
        ("10,20,30", "-1,20,30", Refused("bad-color")),
        (ROOM, "11111\n1ND01\n11111", Refused("bad-char")),
        (ROOM, "11111\n1N0D1\n11111", Refused("bad-char")),
        ("1N01", "1N21", Refused("bad-char")),
        ("1N01", "1N00", Refused("open-map")),
        ("c.png", "xpm.txt", Disputed("disputed")),
        ("10,20,30", "40,50,60", Disputed("same-colors")),
        ("10,20,30", "10, 20, 30", Disputed("disputed")),
        ("10,20,30", "+10,20,30", Disputed("bad-color")),
        ("NO ", "NO\t", Disputed("disputed")),
        ("\n", "\r\n", Disputed("disputed")),
        (ROOM, " 111\n1N01\n1111", Disputed("disputed")),
        (ROOM, "11111\n1N0 1\n11111", Disputed("open-map")),
    ];
    for (old, new, expected) in cases {
        let text = format!("{KEYS}{ROOM}").replace(old, new);
        assert_eq!(verdict("a.cub", &text), expected, "{new:?}");
    }
}

#[test]
fn the_map_comes_last() {
    let text = format!("{ROOM}\n{KEYS}");
    assert_eq!(verdict("a.cub", &text), Refused("map-not-last"));
    assert!(report("a.cub", &text, Rules::Normal).findings().is_empty());
}

#[test]
fn a_name_that_is_only_its_extension_is_disputed() {
    let text = format!("{KEYS}{ROOM}");
    assert_eq!(verdict(".cub", &text), Disputed("disputed"));
    assert_eq!(verdict("a.CUB", &text), Refused("nonstandard"));
    assert_eq!(verdict(".a.cub", &text), Accepted);
    assert!(report(".cub", &text, Rules::Normal).findings().is_empty());
    assert_eq!(verdict(".ber", "11111\n1PCE1\n11111"), Disputed("disputed"));
}

#[test]
fn no_hint_offers_what_the_subject_lacks() {
    let text = format!("hello there\n{KEYS}\n11111\n1NX21\n11111");
    let shown = report("a.cub", &text, Rules::Subject).to_string();
    assert_eq!(shown.matches("help:").count(), 3);
    assert!(
        !shown.contains("TILE") && !shown.contains("door"),
        "{shown}"
    );
    let shown = report("a.ber", "111111\n1PCEx1\n111111", Rules::Subject).to_string();
    assert!(
        shown.contains("bad-char") && !shown.contains("enemies"),
        "{shown}"
    );
}

#[test]
fn each_ber_file_has_its_verdict() {
    let cases = [
        ("11111/1PCE1/11111", Accepted),
        ("1111/1PC1/1EC1/1111/", Accepted),
        ("111111/1PCEP1/111111", Refused("many-players")),
        ("111111/1EPCE1/111111", Refused("many-exits")),
        ("111111/1PCEZ1/111111", Refused("bad-char")),
        ("111111/1PCEG1/111111", Refused("bad-char")),
        ("11111 /1PCE1/11111", Refused("bad-char")),
        ("xPxCxE", Refused("bad-char")),
        ("11111/1P0E1/11111", Refused("no-collectible")),
        ("11111/1PCE1/1111", Refused("not-rectangular")),
        ("11011/1PCE1/11111", Refused("open-map")),
        ("111111/1PE1C1/111111", Refused("unreachable")),
        ("111111/1PC1E1/111111", Refused("unreachable")),
        ("11111/1PEC1/11111", Disputed("unreachable")),
        ("11111/1PCE1/11111//", Disputed("nonstandard")),
        ("11111\r/1PCE1\r/11111", Disputed("nonstandard")),
    ];
    for (rows, expected) in cases {
        let text = rows.replace('/', "\n");
        assert_eq!(verdict("a.ber", &text), expected, "{rows}");
    }
}
