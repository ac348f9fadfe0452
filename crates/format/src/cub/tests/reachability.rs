//! What keeps a player from a key or an exit, and what does not.

use super::report;
use crate::testing::KEYS;

/// A zone that is a digit has its floor that many quarters of a cell up.
const LEGEND: &str = "\
TILE X exit
TILE k item key-gold
TILE G lock gold
TILE | pane builtin:bars
TILE : pane builtin:glass; breaks
TILE m mirror
TILE p portal
TILE ! switch a
TILE H door; name a
TILE s sprite builtin:statue; solid
TILE + pane builtin:glass; solid
TILE B enemy lich
TILE g enemy guard; drops key-gold
ZONE p height -3 1
ZONE h height 0 4; hurts 5
ZONE 0 height 0 4
ZONE 3 height 0.75 4
ZONE 4 height 1 4
ZONE 6 height 1.5 4
ZONE 8 height 2 4
ZONE c height 0 0.6875
ZONE d height 0 0.75
ZONE L height 0 4; lift 2
ZONE U height 2 4; lift 0
ZONE M height 0 4; moves 2
ZONE A height 0 4; lift 2; name a
ZONE T height 0 2.5; lift 2
";

/// The reported cause for each unreachable goal. Rows are separated by `/`.
fn obstacles(rows: &str, zones: &str) -> Vec<&'static str> {
    let text = format!("{KEYS}{LEGEND}{rows}\n\nZONES\n{zones}").replace('/', "\n");
    let report = report(&text);
    let causes = ["switch", "its key", "ledge", "opening", "open a way"];
    let cause = |finding: &crate::Finding| {
        assert_eq!(finding.code(), "unreachable", "{report}");
        let is_named = |cause: &&str| finding.hint().contains(cause);
        causes.into_iter().find(is_named).unwrap()
    };
    let findings = report.findings().iter();
    findings
        .filter(|it| it.code() != "trap")
        .map(cause)
        .collect()
}

/// Each trap's column, and whether it is a trap only without a key or a switch.
fn traps(rows: &str, zones: &str) -> Vec<(usize, bool)> {
    let report = report(&format!("{KEYS}{LEGEND}{rows}\n\nZONES\n{zones}").replace('/', "\n"));
    let place = |finding: &crate::Finding| {
        assert_eq!(finding.code(), "trap", "{report}");
        (
            finding.column().unwrap() - 1,
            finding.message().contains("before finding"),
        )
    };
    report.findings().iter().map(place).collect()
}

/// The reported causes in a corridor with the start at its left end and the exit at its right.
fn along(zones: &str) -> Vec<&'static str> {
    let wall = "1".repeat(zones.len() + 2);
    let floor = "0".repeat(zones.len() - 1);
    obstacles(&format!("{wall}/1E{floor}X/{wall}"), &format!("./.{zones}"))
}

#[test]
fn a_jump_gets_onto_three_quarters_and_any_fall_is_allowed() {
    assert!(along("0368").is_empty());
    assert_eq!(along("04"), ["ledge"]);
    assert!(along("80").is_empty());
}

#[test]
fn a_body_needs_an_opening_of_three_quarters() {
    assert!(along("0d0").is_empty());
    assert_eq!(along("0c0"), ["opening"]);
    // Each zone has enough headroom, but the opening between them does not.
    assert_eq!(along("0.3"), ["opening"]);
}

#[test]
fn a_narrow_pit_is_jumped_and_a_wide_one_is_not() {
    assert!(along("800008").is_empty());
    assert_eq!(along("80000008"), ["ledge"]);
    // A lower landing may be farther.
    assert!(along("80000004").is_empty());
    let corner = "11111/1E001/10001/1000X/11111";
    assert!(obstacles(corner, "./.800/.000/.008").is_empty());
}

#[test]
fn a_floor_that_moves_joins_its_two_heights() {
    for zones in ["0L8", "0U8", "0M8"] {
        assert!(along(zones).is_empty(), "{zones}");
    }
    assert_eq!(along("0T8"), ["opening"]);
}

#[test]
fn a_named_lift_or_door_needs_its_switch_first() {
    assert!(obstacles("1!1111/1E000X/111111", "./.0A88").is_empty());
    assert_eq!(obstacles("1111!1/1E000X/111111", "./.0A88"), ["switch"]);
    assert!(obstacles("1!1111/1EH00X/111111", "").is_empty());
    assert_eq!(obstacles("1111!1/1EH00X/111111", ""), ["switch"]);
}

#[test]
fn a_switch_is_worked_across_a_pit_but_not_through_bars() {
    assert!(obstacles("1111111/!0EH00X/1111111", "./.08888").is_empty());
    assert_eq!(obstacles("11111111/!0|EH00X/11111111", ""), ["switch"]);
}

#[test]
fn a_key_in_a_pit_is_of_use_only_with_a_way_back() {
    let rows = "11111111/1k00EG0X/11111111";
    assert_eq!(obstacles(rows, "./.008888"), ["its key"]);
    assert!(obstacles(rows, "./.0L8888").is_empty());
    assert_eq!(obstacles(rows, "./.880000"), ["ledge", "its key"]);
}

#[test]
fn a_pane_bars_the_way_unless_it_breaks() {
    assert_eq!(obstacles("11111/1E|0X/11111", ""), ["open a way"]);
    assert!(obstacles("11111/1E:0X/11111", "").is_empty());
    assert_eq!(obstacles("11111/1Em0X/11111", ""), ["open a way"]);
}

#[test]
fn half_of_a_panes_cell_is_too_narrow_to_pass_a_wall() {
    assert!(obstacles("111X1/1E001/1|||1/10001/11111", "").is_empty());
    assert_eq!(
        obstacles("111X1/1E101/1|||1/10001/11111", ""),
        ["open a way"]
    );
}

#[test]
fn a_floor_past_the_end_of_a_pane_is_a_step_to_the_ledge_beside_it() {
    let rows = "111111/10000X/1E|001/111111";
    for zones in ["./.6366/.0066", "./.8L88/.0088"] {
        assert!(obstacles(rows, zones).is_empty(), "{zones}");
    }
    assert_eq!(obstacles(rows, "./.6466/.0066"), ["ledge"]);
}

#[test]
fn a_floor_past_the_end_of_a_pane_is_reached_in_a_jump_across_a_pit() {
    let rows = "111111/10000X/10|011/1E1111/111111";
    assert!(obstacles(rows, "./.8688/.hhh/.4").is_empty());
    assert_eq!(obstacles(rows, "./.8888/.hhh/.4"), ["ledge"]);
}

#[test]
fn a_portal_leads_on_and_back() {
    assert!(obstacles("11111p1/1E0p10X/1111111", "").is_empty());
    assert!(obstacles("1111111p1/X0GE0p1k1/111111111", "").is_empty());
    assert_eq!(
        obstacles("11111p111/1E0p1010X/111111111", ""),
        ["open a way"]
    );
}

#[test]
fn a_low_ceiling_shortens_a_jump() {
    assert!(along(".pp.").is_empty());
    assert_eq!(along(".ppp."), ["ledge"]);
}

#[test]
fn a_body_passes_between_two_posts_but_not_between_a_post_and_a_wall() {
    assert!(obstacles("111111/1Es00X/10s001/111111", "").is_empty());
    assert!(obstacles("111111/1Es00X/100s01/111111", "").is_empty());
    assert_eq!(obstacles("111111/1Es00X/111111", ""), ["open a way"]);
}

#[test]
fn a_boss_and_an_enemy_with_a_key_must_be_open_to_a_shot() {
    assert!(obstacles("1111111/1B|0E0X/1111111", "").is_empty());
    assert_eq!(obstacles("1111111/1B+0E0X/1111111", ""), ["open a way"]);
    assert_eq!(obstacles("1111111/1B10E0X/1111111", ""), ["open a way"]);
    assert!(obstacles("11111111/1g|0EG0X/11111111", "").is_empty());
    assert_eq!(obstacles("1111111/1EG0g0X/1111111", ""), ["its key"; 2]);
}

#[test]
fn a_pit_is_a_trap_unless_it_has_a_way_out_or_hurts() {
    let rows = "111111/100E0X/111111";
    assert_eq!(traps(rows, "./.0388"), [(1, false)]);
    for zones in ["./.0L88", "./.0h88", "./.4688", "./.8000"] {
        assert_eq!(traps(rows, zones), [], "{zones}");
    }
}

#[test]
fn a_pit_that_only_a_jump_leads_into_is_a_trap_too() {
    assert_eq!(
        traps("11111111/1000E00X/11111111", "./.08h888"),
        [(1, false)]
    );
}

#[test]
fn a_drop_before_a_lock_is_a_trap_if_the_key_can_be_left_behind() {
    assert_eq!(
        traps("11111111/1kE00G0X/11111111", "./.888000"),
        [(4, true)]
    );
    assert_eq!(traps("11111111/1Ek00G0X/11111111", "./.888000"), []);
}

#[test]
fn the_levels_of_the_campaign_have_no_findings() {
    for (name, source) in crate::Source::built_in(None) {
        let report = report(str::from_utf8(&source.bytes().unwrap()).unwrap());
        assert!(report.findings().is_empty(), "{name}: {report}");
    }
}
