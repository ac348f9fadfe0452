//! Reading zones, panes, mirrors, portals, switches and the sun.

use std::sync::Arc;

use glam::{IVec2, dvec2, ivec2, vec2};
use proptest::prelude::*;

use super::{ROOM, found_in_rows, report, report_of};
use crate::Rules;
use crate::maze::{Maze, PanelAxis, Surface, Tile};
use crate::testing::{KEYS, level, seeded};
use crate::zones::{Circuit, Mover, MoverKind};

/// Lines are separated by `/`. The first is line 7.
pub(super) fn found(lines: &str) -> Vec<String> {
    found_in_rows(&lines.replace('/', "\n"))
}

/// Loads a map that must have no findings.
pub(super) fn maze(lines: &str) -> Arc<Maze> {
    assert_eq!(found(lines), [""; 0]);
    level(&[lines.replace('/', "\n")]).maze()
}

fn floor_heights(maze: &Maze, y: i32) -> Vec<f64> {
    let cells = (0..maze.cells.size().x).map(|x| ivec2(x, y));
    cells.map(|cell| maze.zones.at(cell).floor_height).collect()
}

pub(super) fn only_message(lines: &str) -> String {
    let report = report(&format!("{KEYS}{}", lines.replace('/', "\n")));
    let [finding] = report.findings() else {
        panic!("{lines}: {report}")
    };
    format!("{}; {}", finding.message(), finding.hint())
}

#[test]
fn the_grid_lies_over_the_map_and_a_dot_a_space_or_nothing_is_the_default_zone() {
    let maze = maze(
        "ZONE a height 0.25 2/ZONE \u{5730} height -0.25 2/ZONE 1 height 0.5 2/\
         11111111/1N000001/11111111//ZONES/./.a. \u{5730}1",
    );
    let expected = [0.0, 0.25, 0.0, 0.0, -0.25, 0.5, 0.0, 0.0];
    assert_eq!(floor_heights(&maze, 1), expected);
    assert_eq!(floor_heights(&maze, 2), [0.0; 8]);
}

#[test]
fn the_grid_and_its_zones_may_stand_anywhere() {
    for lines in [
        "ZONES/..../..1.//ZONE 1 height 0.5 2/1111/1N01/1111",
        "1111/1N01/1111/ZONES/1111/1.1//ZONE 1 height 0.5 2",
        "ZONE 1 height 0.5 2/1111/1N01/1111//  ZONES  /./# a comment/..1",
        "ZONE 1 height 0.5 2/ZONE F/1111/1N01/1111//ZONES/F/F 1",
    ] {
        assert_eq!(floor_heights(&maze(lines), 1)[1..3], [0.0, 0.5], "{lines}");
    }
}

#[test]
fn heights_are_rounded_to_sixteenths() {
    let maze = maze("ZONE a height -0.01 1.1/ZONE b height -16 16/111/1N1/111//ZONES/ab");
    let zone = maze.zones.at(IVec2::ZERO);
    assert_eq!(
        (zone.floor_height.to_bits(), zone.ceiling_height),
        (0, 1.125)
    );
    assert_eq!(maze.zones.at(IVec2::X).floor_height, -16.0);
}

#[test]
fn a_zone_has_the_maps_surfaces_unless_it_names_its_own() {
    let zones = "ZONE a/ZONE b floor 1,2,3; ceiling builtin:beams; side builtin:brick/\
                 111/1N1/111//ZONES/ab";
    let indoors = maze(zones);
    let plain = indoors.zones.at(IVec2::ZERO);
    assert!(matches!(plain.floor, Surface::Color([10, 20, 30])));
    assert!(matches!(plain.ceiling, Surface::Color([40, 50, 60])));
    assert!(plain.side.is_none());

    let outdoors = maze(&format!("SKY builtin:dusk/{zones}"));
    assert!(outdoors.zones.at(IVec2::ZERO).is_under_sky());
    let own = outdoors.zones.at(IVec2::X);
    assert!(matches!(own.floor, Surface::Color([1, 2, 3])));
    assert!(matches!(own.ceiling, Surface::Image(_)) && own.side.is_some());
}

#[test]
fn a_floor_may_move_hurt_glow_and_flow() {
    let maze = maze(
        "TILE ! switch hoist/ZONE a name hoist; lift 2 0.5; height 0 3/ZONE b moves -1/\
         ZONE c floor builtin:lava; glow; hurts 20; ambient 9,8,7/\
         11!111/1N0001/111111//ZONES/./..abc",
    );
    let [lift, shuttle, lava] = [2, 3, 4].map(|x| maze.zones.at(ivec2(x, 1)));
    let mover = |kind, to, speed, circuit| Mover {
        kind,
        to,
        speed,
        circuit,
    };
    let hoist = Some(Circuit(0));
    assert_eq!(lift.mover, Some(mover(MoverKind::Lift, 2.0, 0.5, hoist)));
    assert_eq!(maze.properties(ivec2(2, 0)).circuit, hoist);
    assert_eq!(
        shuttle.mover,
        Some(mover(MoverKind::Shuttle, -1.0, 1.0, None))
    );
    assert_eq!((lava.harm, lava.ambient), (20, Some([9, 8, 7])));
    assert!(matches!(&lava.floor, Surface::Image(clip) if clip.glows && clip.frames.len() == 8));
}

#[test]
fn a_bad_clause_is_one_finding_that_names_its_cause() {
    let cases = [
        ("ZONE a height 1", 15, "two numbers"),
        ("ZONE a height 0 1 2", 15, "two numbers"),
        ("ZONE a height 0 17", 17, "from -16 to 16"),
        ("ZONE a height nan 1", 15, "from -16 to 16"),
        ("ZONE a height 0,5 1", 15, "not `0,5`"),
        ("ZONE a height 1 1.01", 17, "not above the floor"),
        ("ZONE a hieght 0 2", 8, "did you mean `height`?"),
        ("ZONE a ceiling sky", 16, "has no `SKY`"),
        ("ZONE a side", 12, "names no image"),
        ("ZONE a lift 2", 13, "pass the ceiling"),
        ("ZONE a lift 0", 13, "at that height already"),
        ("ZONE a lift -1 9", 16, "from 0.125 to 8"),
        ("ZONE a lift -1; moves -2", 17, "one way only"),
        ("ZONE a name hoist", 13, "`lift` or `moves`"),
        ("ZONE a hurts 0", 14, "from 1 to 1000"),
        ("ZONE a glow 1", 13, "takes no value"),
        ("ZONE ab height 0 2", 6, "one letter or digit"),
        ("ZONE e\u{301} height 0 2", 6, "accent is a character"),
        ("ZONE . height 0 2", 6, "one letter or digit"),
        ("ZONES a height 0 2", 7, "declared with `ZONE`"),
        ("TILE t mirror; portal", 16, "one thing"),
        ("TILE t mirror; switch a", 16, "plain wall"),
        ("TILE t switch", 14, "name is missing"),
        ("TILE t switch a+b", 15, "one word"),
        ("TILE t barrel; breaks", 16, "only a pane"),
        ("TILE t barrel; size 2", 16, "only a sprite"),
        ("TILE t sprite builtin:tree; size 9", 34, "from 0.125 to 8"),
        ("TILE t lock red; name a", 18, "no lock"),
        ("TILE t enemy lich; phase 100 fan", 26, "from 1 to 99"),
        ("TILE t enemy lich; phase 50 rnig", 29, "`ring`"),
        ("TILE t enemy lich; phase 50 fan a b c", 35, "one word"),
        (
            "TILE t enemy lich; phase 4 fan; phase 3 fan; phase 2 fan; phase 1 fan",
            65,
            "3 phases",
        ),
        ("TILE t barrel; title Keg", 16, "only for an enemy"),
        ("SUN 1,2,3 90 45", 5, "needs a `SKY`"),
    ];
    for (line, column, cause) in cases {
        let lines = format!("{line}/{ROOM}");
        assert_eq!(found(&lines), [format!("bad-value@7:{column}")], "{line}");
        let message = only_message(&lines);
        assert!(message.contains(cause), "{line}: {message}");
    }
    assert_eq!(
        found(&format!("ZONE a/ZONE a/{ROOM}")),
        ["duplicate-key@8:6"]
    );
    assert_eq!(found(&format!("TILE t pane/{ROOM}")), ["texture@7:12"]);
}

#[test]
fn a_slip_in_the_grid_is_one_finding() {
    let cases = [
        (".b/.b", "bad-char@13:2", "`b` is not a zone"),
        ("\ta", "bad-char@13:1", "not tabs"),
        ("....aa/././a", "stray-zone@13:5", "which is 4x3"),
        ("././.a/a", "stray-zone@16:1", "which is 4x3"),
        (".//.aa./.aa.", "unknown-key@15:1", "has ended the grid"),
        ("./FOG 1,2,3 0/AMBIENT 1,2,3", "bad-char@14:1", "key is in"),
        (".//ZONES/b", "duplicate-key@15:1", "already set"),
    ];
    for (grid, finding, cause) in cases {
        let lines = format!("ZONE a height 0 2/{ROOM}/ZONES/{grid}");
        assert_eq!(found(&lines), [finding], "{grid}");
        assert!(only_message(&lines).contains(cause), "{grid}");
    }
}

#[test]
fn a_start_needs_headroom_unless_it_is_under_the_sky() {
    let map = |keys: &str| format!("{keys}/{ROOM}/ZONES/./.a");
    assert_eq!(found(&map("ZONE a height 0.5 1.1875")), ["headroom@9:2"]);
    assert!(found(&map("ZONE a height 0.5 1.25")).is_empty());
    assert!(found(&map("SKY builtin:dusk/ZONE a height 0.5 0.75")).is_empty());
}

#[test]
fn a_pane_runs_east_to_west_only_if_something_holds_it_there() {
    let maze = maze(
        "TILE g pane builtin:glass/TILE m mirror/\
         1111111/mg0g001/100g0N1/10gg001/1111111",
    );
    let span = |(x, y)| match *maze.tile(ivec2(x, y)) {
        Tile::Pane { span, .. } => span,
        _ => panic!("no pane at {x},{y}"),
    };
    assert_eq!([(1, 1), (2, 3), (3, 3)].map(span), [PanelAxis::EastWest; 3]);
    assert_eq!([(3, 1), (3, 2)].map(span), [PanelAxis::NorthSouth; 2]);
    assert_eq!(
        found("TILE g pane builtin:glass/111/1Ng/111"),
        ["open-map@9:3"]
    );
}

#[test]
fn a_position_beside_a_pane_is_moved_out_on_its_own_side() {
    let level = level(&[
        "TILE g pane builtin:glass",
        "111",
        "101",
        "1g1",
        "1N1",
        "111",
    ]);
    assert_eq!(level.clear_of_panes(dvec2(1.5, 2.25)), dvec2(1.5, 1.75));
    assert_eq!(level.clear_of_panes(dvec2(1.25, 2.75)), dvec2(1.25, 3.25));
    assert_eq!(level.clear_of_panes(dvec2(1.5, 3.125)), dvec2(1.5, 3.125));
}

#[test]
fn each_portal_of_a_pair_leads_to_the_other() {
    let maze = maze("TILE p portal/TILE q portal/11p11/qN00q/111p1");
    for (entrance, exit, side) in [
        (ivec2(2, 0), ivec2(3, 2), IVec2::NEG_Y),
        (ivec2(3, 2), ivec2(2, 0), IVec2::Y),
        (ivec2(0, 1), ivec2(4, 1), IVec2::NEG_X),
        (ivec2(4, 1), ivec2(0, 1), IVec2::X),
    ] {
        let Tile::Portal { portal, .. } = maze.tile(entrance) else {
            panic!("no portal at {entrance}")
        };
        assert_eq!((portal.exit.cell, portal.exit.side), (exit, side));
    }
}

#[test]
fn a_portal_with_a_fault_is_one_finding_and_a_plain_wall() {
    let cases = [
        ("1111/pN01/1111", "only once"),
        ("1p11/pN0p/1111", "more than twice"),
        ("11111/pNp01/11111", "2 open sides"),
        ("111p/pN01/1111", "0 open sides"),
        (
            "ZONE a height 0 2/1111/pN0p/1111//ZONES/./.a",
            "same heights",
        ),
        ("ZONE a lift -1/1111/pN0p/1111//ZONES/./.a", "move apart"),
    ];
    for (lines, cause) in cases {
        let lines = format!("TILE p portal/{lines}");
        assert!(found(&lines)[0].starts_with("portal@"), "{lines}");
        assert!(only_message(&lines).contains(cause), "{lines}");
        let mended = level(&[lines.replace('/', "\n")]).maze();
        assert!(matches!(mended.tile(IVec2::Y), Tile::Wall(_)), "{lines}");
    }
}

#[test]
fn a_name_needs_both_a_switch_and_something_to_work_in_the_map() {
    let legend = "TILE ! switch gate/TILE H door; name gate";
    assert!(found(&format!("{legend}/1!111/1NH01/11111")).is_empty());
    assert!(found(&format!("{legend}/{ROOM}")).is_empty());
    assert_eq!(found(&format!("{legend}/1!11/1N01/1111")), ["switch@7:15"]);
    assert_eq!(
        found(&format!("{legend}/11111/1NH01/11111")),
        ["switch@8:19"]
    );
    let misspelt = "TILE ! switch gaet/TILE H door; name gate/1!111/1NH01/11111";
    assert!(only_message(misspelt).contains("did you mean `gate`?"));
    // The zone of a wall means nothing.
    let walled_in = "TILE ! switch a/ZONE l lift -1; name a/1!11/1N01/1111//ZONES/l";
    assert_eq!(found(walled_in), ["switch@7:15"]);
}

#[test]
fn a_sprite_has_a_size_and_the_sun_a_place() {
    let maze = maze(
        "SKY builtin:day/SUN 255, 230, 190 225 35/TILE t size 2 3; sprite builtin:tree/\
         TILE u sprite builtin:tree; size 0.5/11111/1Ntu1/11111",
    );
    for (x, expected) in [(2, vec2(2.0, 3.0)), (3, vec2(0.5, 0.5))] {
        assert!(matches!(*maze.tile(ivec2(x, 1)), Tile::Sprite { size, .. } if size == expected));
    }
    let sun = maze.atmosphere.sun.unwrap();
    assert_eq!(
        (sun.color, sun.bearing, sun.elevation),
        ([255, 230, 190], 225.0, 35.0)
    );
    let too_low = format!("SKY builtin:day/SUN 1,2,3 0 5/{ROOM}");
    assert_eq!(found(&too_low), ["bad-value@8:13"]);
}

#[test]
fn a_map_that_uses_none_of_it_is_flat_whatever_it_declares() {
    assert!(maze(&format!("ZONE a height 0 2/TILE m mirror/{ROOM}")).is_flat());
    assert!(!maze(&format!("{ROOM}/ZONES")).is_flat());
    assert!(!maze("TILE m mirror/1m1/1N1/111").is_flat());
}

#[test]
fn strict_refuses_each_line_of_it() {
    let text = format!("SUN 1,2,3 0 45\nZONE a\nTILE m mirror\nZONES\na\n\n{KEYS}{ROOM}");
    let report = report_of(text.as_bytes(), "a.cub", Rules::Strict);
    let findings = report.findings().iter();
    let refused = findings.filter(|finding| finding.code() == "nonstandard");
    let lines = refused.filter_map(|finding| finding.line());
    assert_eq!(lines.take(4).collect::<Vec<_>>(), [1, 2, 3, 4]);
}

#[test]
fn zones_over_the_limits_are_refused_at_the_first_line_too_many() {
    let zones = |count: usize, clauses: &str| {
        let names = ('\u{4e00}'..).take(count);
        let lines = names.map(|name| format!("ZONE {name} {clauses}/"));
        lines.collect::<String>() + ROOM
    };
    assert!(found(&zones(1000, "floor builtin:lava")).is_empty());
    assert_eq!(found(&zones(5000, "")), ["too-large@1007:6"]);
    let strip = "floor builtin:lava; frames 64";
    assert!(found(&zones(64, strip)).is_empty());
    assert_eq!(found(&zones(65, strip)), ["too-large@71:6"]);
    let grid = "./".repeat(65_536);
    assert_eq!(found(&format!("{ROOM}ZONES/{grid}")), ["too-large@65546:1"]);
}

#[test]
fn zones_that_name_one_strip_share_its_frames() {
    let maze = maze("ZONE a floor builtin:lava/ZONE b floor builtin:lava/111/1N1/111//ZONES/ab");
    let [one, other] = [0, 1].map(|x| match &maze.zones.at(ivec2(x, 0)).floor {
        Surface::Image(clip) => clip.frames[0].clone(),
        _ => panic!("no image"),
    });
    assert!(Arc::ptr_eq(&one, &other));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_world_loads_or_is_refused_with_an_error(
        keys in "((ZONE [ab1é]|TILE [pgs]|ZONES|SUN) ((height -?[012] [123]|lift -?[012]|moves 1|\
                 name a|switch a|ceiling sky|pane builtin:bars|breaks|portal|mirror|exit|door|\
                 size 2|1,2,3);? ?){0,3}\n){0,6}",
        rows in "([01]{1,2}[01pgsN ]{0,5}\n){1,6}",
        grid in "(\n?ZONES\n([.ab1é \t]{0,8}\n){0,7})?",
    ) {
        for text in [format!("{KEYS}{keys}{rows}{grid}"), format!("{grid}{keys}{KEYS}{rows}")] {
            let loads = Rules::NAMED.map(|(_, rules)| {
                let report = report_of(text.as_bytes(), "a.cub", rules);
                assert_eq!(report.to_string().contains("error["), !report.is_valid());
                report.is_valid()
            });
            prop_assert!(loads.is_sorted(), "a stricter rule set loads what a looser one refuses");
        }
    }
}

#[test]
fn a_campaigns_keys_are_read_and_a_slip_in_one_is_named() {
    let mission = &maze(
        "TITLE The Gate; #1/BRIEFING Go  north./PAR 2:05/WEAPONS pistol, crossbow/MUSIC works/\
         AUTOMAP seen/111/1N1/111",
    )
    .mission;
    assert_eq!(mission.title.as_deref(), Some("The Gate; #1"));
    assert_eq!(mission.par, Some(125));
    assert_eq!(mission.weapons.unwrap().weapons().count(), 3);
    assert!(mission.hides_unseen && mission.theme.is_some() && mission.ending.is_none());

    let long_title = format!("TITLE {}", "\u{e9}".repeat(41));
    for (line, cause) in [
        ("PAR 2:75", "minutes and seconds"),
        ("WEAPONS pistl", "`pistol`"),
        ("MUSIC jazz", "`jazz`"),
        (&long_title, "at most 40"),
        ("TILE g enemy guard; health 0", "1 to 10000"),
        ("TILE g enemy guard; attack hurl 10", "1 to 9"),
        ("TILE g barrel; flies", "only for an enemy"),
    ] {
        let message = only_message(&format!("{line}/111/1N1/111"));
        assert!(message.contains(cause), "{line}: {message}");
    }
}
