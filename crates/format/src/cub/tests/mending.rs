//! Maps in unusual notations, and typos that must not cause further findings.

use glam::dvec2;

use super::{ROOM, found, found_in_rows, report, sketch};
use crate::testing::{KEYS, level};

#[test]
fn with_no_capital_start_lenient_takes_a_small_one() {
    let start = |rows: &[&str]| {
        let start = level(rows).maze().start;
        (start.position.x, start.angle)
    };
    assert_eq!(start(&["11111", "10w01", "11111"]), (2.5, 270.0));
    assert_eq!(start(&["11111", "1e0S1", "11111"]), (3.5, 180.0));
    assert_eq!(start(&["wwwwww", "wss0ew", "wwwwww"]), (4.5, 90.0));
    assert_eq!(
        start(&["TILE n barrel", "11111", "1n0s1", "11111"]),
        (3.5, 180.0)
    );
    assert_eq!(
        found_in_rows("111\n1n1\n111"),
        ["no-player@7:1", "bad-char@8:2"]
    );
}

#[test]
fn with_no_zero_the_spaces_that_are_walled_in_are_floor() {
    let rows = ["  11111", "111 X 1", "1 W 111", "11111"];
    assert_eq!(sketch(&rows), ["#######", "###...#", "#...###", "#######"]);
    assert_eq!(found_in_rows("1111111\n1 N D 1\n1111111"), ["open-map@8:3"]);
    assert_eq!(sketch(&["11111", "1N0 1", "11111"])[1], "#..##");
    assert_eq!(sketch(&["11111", "1N1 1", "11111"])[1], "#.###");
}

#[test]
fn a_wall_of_letters_is_a_row() {
    let maps = [
        ["xxxxx", "x000x", "x0N0x", "xxxxx"],
        ["xxxxx", "xxxxx", "xxNxx", "xxxxx"],
        ["AAAAA", "1000B", "10N0B", "GGGGG"],
        ["+---+", "|000|", "|0N0|", "+---+"],
        ["33333", "33033", "30N03", "33333"],
        [" xx xx", "x00x0x", "x0N00x", " xxxx"],
    ];
    for rows in maps {
        let level = level(&rows);
        assert_eq!(level.maze().start.position, dvec2(2.5, 2.5), "{rows:?}");
        let findings = level.warnings().findings();
        assert!(
            findings.iter().all(|finding| finding.code() == "bad-char"),
            "{rows:?}"
        );
    }
    assert_eq!(
        found_in_rows(&format!("MAP\n{ROOM}done")),
        ["unknown-key@7:1", "unknown-key@11:1"]
    );
}

#[test]
fn a_value_before_its_key_is_no_row() {
    for line in [
        "10,20,30 F",
        "0, 0, 0\tF",
        "100 100 100 F",
        "10,20,30F",
        "10,20,30",
    ] {
        let text = KEYS.replace("F 10,20,30", line) + ROOM;
        assert_eq!(found(&text), ["unknown-key@5:1", "missing-key"], "{line}");
    }
    let text = KEYS.replace("NO builtin:stone", "1.xpm NO") + ROOM;
    assert_eq!(found(&text), ["unknown-key@1:1", "missing-key"]);
    assert!(
        report(&text).findings()[0]
            .hint()
            .starts_with("write the key first: `NO 1.xpm`")
    );
    assert_eq!(found_in_rows("1111\n1N01 F\n1111"), ["bad-char@8:6"]);
    assert_eq!(found_in_rows("1111\n1N.1\n1111"), ["bad-char@8:3"]);
}

#[test]
fn one_typo_in_the_legend_is_one_finding() {
    let map = "TILE h wall builtin:hedge\nTILE k item key-red\nTILE r lock red\nTILE x exit\n\
               TILE p portal\nTILE ! switch gate\nTILE g door; name gate\n\
               SKY builtin:dusk\nSUN 9,9,9 0 45\nZONE u height 0 2; ceiling sky\n\n\
               hhhhhh!hhh\nhND0kr0g0x\nhhhphhhhhh\nh0hhhhhhhh\nhphhhhhhhh\n\nZONES\n.\n.uu\n";
    assert_eq!(found_in_rows(map), [""; 0]);
    let typos = [
        ("h wall", "h wal"),
        ("h wall ", "h wall"),
        ("TILE h", "TIEL h"),
        ("TILE h", "tile h"),
        ("TILE h", "TILEh"),
        ("TILE h", "TILE h:"),
        ("key-red", "key-rde"),
        ("x exit", "x exti"),
        ("p portal", "p protal"),
        ("switch", "swich"),
        ("SKY", "SYK"),
        ("ZONE u", "ZOEN u"),
        ("ZONES", "ZONSE"),
    ];
    for (right, wrong) in typos {
        let found = found_in_rows(&map.replace(right, wrong));
        assert_eq!(found.len(), 1, "{wrong}: {found:?}");
    }
}

#[test]
fn rows_of_letters_and_spaces_are_rows_and_their_inner_walls_stand() {
    let rooms = ["#######", "#..#..#", "#.....#", "#######"];
    assert_eq!(sketch(&["qqqqqqq", "q  q  q", "q E   q", "qqqqqqq"]), rooms);
    assert_eq!(sketch(&["aaaaaaa", "b  a  c", "bE    c", "ddddddd"]), rooms);
    assert_eq!(sketch(&["1111111", "x  1  x", "x    Ex", "1111111"]), rooms);
}

#[test]
fn a_key_that_starts_with_a_digit_is_one_unknown_key() {
    for key in [
        "1_WALL SOUTH",
        "0 ./floor.xpm",
        "1F 10,20,31",
        "10 walls/ten.png",
    ] {
        for gap in ["\n", "\n\n"] {
            assert_eq!(
                found_in_rows(&format!("{key}{gap}111\n1N1\n111")),
                ["unknown-key@7:1"]
            );
        }
    }
    for row in ["1001 // hall", "1abc xyz1", "1, 0, 0, 1"] {
        let level = level(&[row, "1N1"]);
        assert_eq!(level.maze().start.position, dvec2(1.5, 1.5), "{row}");
    }
}

#[test]
fn walled_in_spaces_beside_the_start_are_floor() {
    let rows = ["111111111", "1  00 E11", "1111111 1", "111111111"];
    assert_eq!(sketch(&rows)[1..3], ["#......##", "#########"]);
    assert_eq!(found_in_rows(&rows.join("\n")), ["open-map@8:7"]);
}

#[test]
fn the_key_row_makes_a_row_of_anything() {
    assert_eq!(found_in_rows("111\n1N1\n111\nROW\n111"), [""; 0]);
    assert_eq!(found_in_rows("111\n111\nROW  S"), ["open-map@9:6"]);
    let level = level(&["111", "ROW", "ROW  S"]);
    assert_eq!(level.maze().start.position, dvec2(1.5, 2.5));
}

#[test]
fn a_resolution_that_no_int_holds_is_a_bad_value() {
    assert_eq!(found(&format!("R 2147483647 0600\n{KEYS}{ROOM}")), [""; 0]);
    assert_eq!(
        found(&format!("R 800 2147483648\n{KEYS}{ROOM}")),
        ["bad-value@1:3"]
    );
}
