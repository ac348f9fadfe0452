use std::path::Path;

use crate::board::{Marker, TileGame};
use crate::testing::board;
use crate::{Features, Layout, Loader, Rules, Severity};

/// Each finding as `code@line:column`, with `?` after a warning. `/` ends a row.
fn found_as(game: Option<TileGame>, rules: Rules, rows: &str) -> Vec<String> {
    let loaded = Loader::new(rules, Features::ALL)
        .playing(game)
        .parse(rows.replace('/', "\n").as_bytes(), Path::new("a.ber"));
    let report = loaded.map_or_else(|report| report, |level| level.warnings().clone());
    let show = |finding: &crate::Finding| {
        let place = match finding.line().zip(finding.column()) {
            Some((line, column)) => format!("@{line}:{column}"),
            None => String::new(),
        };
        let doubt = match finding.severity() {
            Severity::Warning => "?",
            Severity::Error => "",
        };
        format!("{}{place}{doubt}", finding.code())
    };
    report.findings().iter().map(show).collect()
}

fn found(rows: &str) -> Vec<String> {
    found_as(None, Rules::Normal, rows)
}

#[test]
fn the_game_is_told_from_the_content() {
    let game = |middle: &str| board(None, &["1111111", middle, "1111111"]).tile_game();
    assert_eq!(
        [game("1PC0E01"), game("1PC0EZ1"), game("1PC0EX1")],
        [Some(TileGame::Classic); 3]
    );
    assert_eq!(
        [game("1PC0EG1"), game("1PCPEZ1"), game("1EPC0E1")],
        [Some(TileGame::Pacman); 3]
    );
    assert_eq!(
        board(None, &["xPxCxE"]).tile_game(),
        Some(TileGame::Celeste)
    );
}

#[test]
fn each_fault_has_its_code_and_place() {
    assert_eq!(found("/ /"), ["empty"]);
    assert_eq!(found("1111/1PCE1/11111"), ["not-rectangular@1:5"]);
    assert_eq!(found("11111//1PCE1/11111"), ["not-rectangular@2:1"]);
    assert_eq!(found("11001/1PCE1/11111"), ["open-map@1:3"]);
    assert_eq!(found("1111111/1PCEZX1/1111111"), ["bad-char@2:6"]);
    assert_eq!(found("111111/1PcCE1/111111"), ["bad-char@2:3"]);
    assert_eq!(
        found("111/101/111"),
        ["no-player", "no-exit", "no-collectible"]
    );
    assert_eq!(found("11111111/1PE1CCC1/11111111"), ["unreachable@2:5"]);
    assert_eq!(found("111111/1PC1E1/111111"), ["unreachable@2:5"]);
}

#[test]
fn the_exit_or_an_enemy_in_the_way_is_only_a_warning() {
    assert_eq!(found("11111/1PEC1/11111"), ["unreachable@2:4?"]);
    assert_eq!(found("111111/1PCZE1/111111"), ["unreachable@2:5?"]);
    assert!(
        found_as(
            Some(TileGame::Classic),
            Rules::Normal,
            "1111111/1PCE1E1/1111111"
        )
        .is_empty()
    );
}

#[test]
fn pacman_with_no_ghost_comes_with_a_warning_that_names_the_classic_game() {
    assert_eq!(found("111111/1PCEP1/111111"), ["many-players@2:5?"]);
    assert_eq!(found("1111111/1EPCEZ1/1111111"), ["many-exits@2:5?"]);
    let level = board(None, &["111111", "1EPCE1", "111111"]);
    assert!(level.warnings().to_string().contains("`--game classic`"));
    assert!(found("1111111/1EPCEG1/1111111").is_empty());
    for game in [TileGame::Classic, TileGame::Pacman] {
        assert!(found_as(Some(game), Rules::Normal, "111111/1EPCE1/111111").is_empty());
    }
}

#[test]
fn of_several_letters_the_enemy_is_g_or_else_the_commonest() {
    let enemies = |row: &str| {
        let Layout::Board(board) = board(None, &["1", &format!("{row}1"), "1"]).layout else {
            panic!("not a .ber map")
        };
        let columns: Vec<i32> = board.find(Marker::Enemy).map(|cell| cell.x).collect();
        (board.game, columns)
    };
    assert_eq!(enemies("PCEKKG"), (TileGame::Pacman, vec![5]));
    assert_eq!(enemies("PCEKMM"), (TileGame::Classic, vec![4, 5]));
    assert_eq!(enemies("PCEAKMMK"), (TileGame::Classic, vec![4, 5, 6, 7]));
}

#[test]
fn a_hex_map_may_be_open_but_needs_a_way_past_the_spikes() {
    assert!(found("xP00xWxE/3dff0101").is_empty());
    assert_eq!(found("xPxC30xE"), ["unreachable@1:7"]);
    assert_eq!(found("xPxCxE0A"), ["bad-char@1:7"]);
    assert_eq!(found("xPxCxExPxE"), ["many-players@1:7", "many-exits@1:9"]);
    assert_eq!(
        found_as(Some(TileGame::Pacman), Rules::Lenient, "xPxCxE"),
        ["unreadable"]
    );
}

#[test]
fn strict_is_each_games_original_rule_set() {
    let strict = |game, rows| found_as(Some(game), Rules::Strict, rows);
    for untidy in [
        "11111\r/1PCE1\r/11111",
        "/11111/1PCE1/11111",
        "11111 /1PCE1/11111",
        "\u{feff}11111/1PCE1/11111",
    ] {
        assert!(found(untidy).is_empty());
        assert_eq!(strict(TileGame::Classic, untidy), ["nonstandard"]);
    }
    assert!(strict(TileGame::Classic, "111111/1PCEZ1/111111/").is_empty());
    assert_eq!(
        strict(TileGame::Classic, "111111/1PCEX1/111111"),
        ["bad-char@2:5"]
    );
    assert_eq!(
        strict(TileGame::Classic, "111111/1PECP1/111111"),
        ["unreachable@2:4", "many-players@2:5"]
    );
    assert!(strict(TileGame::Pacman, "1111111/1PPE1C1/1111111").is_empty());
    assert!(strict(TileGame::Celeste, "11111/1PEC1/11111").is_empty());
    assert_eq!(
        strict(TileGame::Celeste, "11111/1PEC1/11111/"),
        ["nonstandard"]
    );
    assert_eq!(strict(TileGame::Celeste, "xPxCxExS"), ["nonstandard@1:7"]);
}

#[test]
fn lenient_plays_a_ragged_open_map() {
    let found = found_as(None, Rules::Lenient, "P?C/E/1C1");
    assert!(!found.is_empty());
    for finding in found {
        assert!(finding.ends_with('?'), "{finding} is an error");
    }
}

#[test]
fn without_the_feature_a_ber_map_is_refused_with_the_fix() {
    let report = Loader::new(Rules::Lenient, Features::NONE)
        .parse(b"PCE", Path::new("a.ber"))
        .unwrap_err();
    assert!(report.to_string().contains("error[feature-off]"));
    assert!(report.to_string().contains("--features so-long"));
}

#[test]
fn a_letter_in_the_border_is_wall_and_each_guess_is_named() {
    let level = board(None, &["1TTTTT1", "TPT0KCT", "T0KAE0T", "1111111"]);
    let Layout::Board(board) = &level.layout else {
        panic!("not a .ber map");
    };
    assert!(board.is_solid((2, 1).into()) && !board.is_solid((3, 2).into()));
    assert_eq!(board.find(Marker::Enemy).count(), 2);
    let findings = level.warnings().findings().iter();
    let repair_version = findings.filter(|finding| finding.code() == "bad-char");
    assert_eq!(
        Vec::from_iter(repair_version.map(|finding| finding.message())),
        [
            "`T` is not a cell: it is taken for wall, and `K` for the enemy",
            "`A` is not a cell: it is taken for floor, and `K` for the enemy",
        ]
    );
}

#[test]
fn with_no_collectible_lenient_only_warns() {
    let rows = "11111/1P0E1/11111";
    assert_eq!(found(rows), ["no-collectible"]);
    assert_eq!(found_as(None, Rules::Lenient, rows), ["no-collectible?"]);
}
