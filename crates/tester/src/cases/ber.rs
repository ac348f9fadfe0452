//! The cases for a so_long. Most differ from one baseline map, `GARDEN`, in one way.

use cub3d_format::limits::MAP_SIDE;

use super::list::{Case, CaseList, hall, with_cell};
use crate::formats::MapFormat;
use crate::trial::Role;

const GARDEN: &str = "\
1111111
1P00001
100C001
10000E1
1111111
";
const WIDTH: usize = 7;
const HEIGHT: usize = 5;
/// Each marker's character, name, and position in `GARDEN`.
const MARKERS: [(char, &str, [usize; 2]); 3] = [
    ('P', "start", [1, 1]),
    ('C', "collectible", [3, 2]),
    ('E', "exit", [5, 3]),
];

pub(super) fn cases() -> Vec<Case> {
    let mut list = CaseList::new(MapFormat::Ber);
    list.valid("garden", GARDEN).role = Role::Plainest;
    list.add_files(GARDEN);
    add_shapes(&mut list);
    add_text_layouts(&mut list);
    add_row_lengths(&mut list);
    add_border(&mut list);
    add_markers(&mut list);
    add_cells(&mut list);
    add_paths(&mut list);
    list.cases
}

fn add_shapes(list: &mut CaseList) {
    for (name, rows) in [
        ("one_row", "11111\n1PCE1\n11111\n"),
        ("one_row_leftwards", "11111\n1ECP1\n11111\n"),
        ("one_column", "111\n1P1\n1C1\n1E1\n111\n"),
        ("one_column_upwards", "111\n1E1\n1C1\n1P1\n111\n"),
        ("start_in_the_middle", "1111111\n1E0P0C1\n1111111\n"),
        (
            "start_in_the_last_corner",
            "111111\n1E0001\n10C001\n1000P1\n111111\n",
        ),
        ("no_floor", "111111\n1PCCC1\n1CCCE1\n111111\n"),
        (
            "thick_walls",
            "1111111\n1111111\n11PCE11\n1111111\n1111111\n1111111\n",
        ),
        (
            "sealed_empty_room",
            "11111111\n1PCE1001\n10001001\n11111111\n",
        ),
        (
            "dead_ends",
            "111111111\n1C1C1C1C1\n1000P0001\n1C1C1C1E1\n111111111\n",
        ),
        ("way_round_the_exit", "1111111\n1P0E0C1\n1000001\n1111111\n"),
        (
            "spiral",
            "111111111\n1P0000001\n111111101\n1C0E01101\n100000001\n111111111\n",
        ),
        (
            "switchbacks",
            "111111111\n1P10001E1\n101010101\n1000100C1\n111111111\n",
        ),
    ] {
        list.valid(name, rows);
    }
    list.valid("wide", hall(20, 3, "PCE"));
    list.valid("large", hall(20, 11, "PCE"));
    list.valid("many_collectibles", hall(20, 11, "PE").replace('0', "C"));
    list.valid("square", hall(5, 5, "PCE"))
        .disputed_because("some evaluators do not take a square for a rectangle");
    list.disputed("wider_than_a_screen", hall(100, 4, "PCE"));
    list.disputed("taller_than_a_screen", hall(5, 100, "PCE"));
    list.disputed("huge", hall(MAP_SIDE + 1, 3, "PCE"));
}

fn add_text_layouts(list: &mut CaseList) {
    list.valid("no_final_newline", GARDEN.trim_end()).role = Role::NoFinalNewline;
    list.disputed("empty_line_first", format!("\n{GARDEN}"));
    list.disputed("empty_line_last", format!("{GARDEN}\n"));
    list.disputed("crlf", GARDEN.replace('\n', "\r\n"));
    list.disputed("byte_order_mark", format!("\u{feff}{GARDEN}"));
    list.invalid("spaces_after_rows", GARDEN.replace('\n', " \n"));
    list.invalid(
        "indented",
        format!(" {}", GARDEN.trim_end().replace('\n', "\n ")),
    );
    list.invalid("all_on_one_line", GARDEN.replace('\n', ""));
    list.invalid("word_first", format!("welcome\n{GARDEN}"));
    list.invalid("word_last", format!("{GARDEN}goodbye\n"));
    list.invalid("word_after_an_empty_line", format!("{GARDEN}\ngoodbye\n"));
    list.invalid("second_map", format!("{GARDEN}\n{GARDEN}"));
}

fn with_row(y: usize, change: impl Fn(&str) -> String) -> String {
    let mut rows: Vec<String> = GARDEN.lines().map(String::from).collect();
    rows[y] = change(&rows[y]);
    rows.join("\n") + "\n"
}

fn add_row_lengths(list: &mut CaseList) {
    for y in 0..HEIGHT {
        let number = y + 1;
        let mut add = |fault: &str, change: fn(&str) -> String| {
            list.invalid(&format!("row_{number}_{fault}"), with_row(y, change));
        };
        add("too_long", |row| format!("{row}1"));
        add("far_too_long", |row| format!("{row}{}", "1".repeat(2000)));
        add("too_short", |row| format!("{}{}", &row[..2], &row[3..]));
        if y > 0 {
            add("after_an_empty_line", |row| format!("\n{row}"));
        }
    }
    let unended = GARDEN.trim_end();
    list.invalid("last_row_too_long_with_no_newline", format!("{unended}1"));
    list.invalid(
        "last_row_too_short_with_no_newline",
        &unended[..unended.len() - 1],
    );
    list.invalid("extra_row_of_one_cell", format!("{GARDEN}1\n"));
    // The rows differ in length, but the cells add up to a rectangle's.
    list.invalid("rows_that_even_out", "111111\n1P00001\n1C0E1\n111111\n");
}

fn add_border(list: &mut CaseList) {
    for y in 0..HEIGHT {
        for x in 0..WIDTH {
            if x == 0 || y == 0 || x == WIDTH - 1 || y == HEIGHT - 1 {
                let name = format!("gap_in_row_{}_column_{}", y + 1, x + 1);
                list.invalid(&name, with_cell(GARDEN, x, y, '0'));
            }
        }
    }
    for (marker, name, [x, y]) in MARKERS {
        let moved = with_cell(&with_cell(GARDEN, x, y, '0'), 3, 0, marker);
        list.invalid_on_each_side(&format!("{name}_in_the_wall"), "", &moved);
    }
    list.invalid_on_each_side("space_in_the_wall", "", &with_cell(GARDEN, 3, 0, ' '));
    list.invalid_on_each_side("letter_in_the_wall", "", &with_cell(GARDEN, 3, 0, 'x'));
    list.invalid_on_each_side("no_wall", "", "1P0C0E1\n1000001\n1111111\n");
    list.invalid_on_each_side("gap_out_of_reach", "", "1111101\n1PCE101\n1111111\n");
    for (name, rows) in [
        ("no_walls", "00000\n0PCE0\n00000\n"),
        ("only_the_start", "P"),
        ("only_one_wall", "1\n"),
        ("only_one_row", "1PCE1\n"),
        ("only_one_column", "1\nP\nC\nE\n1\n"),
        ("only_two_walls", "11111\n11111\n"),
        ("last_row_open_with_no_newline", "11111\n1PCE1\n11101"),
    ] {
        list.invalid(name, rows);
    }
}

fn add_markers(list: &mut CaseList) {
    for (marker, name, [x, y]) in MARKERS {
        list.invalid(&format!("no_{name}"), GARDEN.replace(marker, "0"));
        list.invalid(
            &format!("{name}_alone"),
            hall(WIDTH, HEIGHT, &marker.to_string()),
        );
        let small = with_cell(GARDEN, x, y, marker.to_ascii_lowercase());
        list.invalid(&format!("{name}_in_lower_case"), small);
        if marker == 'C' {
            continue;
        }
        for (place, x, y) in [
            ("first_row", 4, 1),
            ("middle_row", 1, 2),
            ("last_row", 3, 3),
        ] {
            let second = with_cell(GARDEN, x, y, marker);
            list.invalid(&format!("second_{name}_in_the_{place}"), second);
        }
        let sealed = format!("11111111\n1PCE01{marker}1\n11111111\n");
        list.invalid(&format!("second_{name}_sealed_off"), sealed);
        let everywhere = GARDEN.replace('0', &marker.to_string());
        list.invalid(&format!("{name}s_everywhere"), everywhere);
    }
    list.invalid("only_floor", hall(WIDTH, HEIGHT, ""));
    list.invalid("only_walls", "11111\n11111\n11111\n");
    list.invalid("two_starts_and_no_exit", GARDEN.replace('E', "P"));
    list.invalid("two_exits_and_no_start", GARDEN.replace('P', "E"));
}

fn add_cells(list: &mut CaseList) {
    for (name, cell) in [
        ("two", '2'),
        ("nine", '9'),
        ("small_c", 'c'),
        ("small_e", 'e'),
        ("small_p", 'p'),
        ("small_l", 'l'),
        ("capital_o", 'O'),
        ("capital_q", 'Q'),
        ("space", ' '),
        ("tab", '\t'),
        ("dot", '.'),
        ("star", '*'),
        ("percent", '%'),
        ("accent", '\u{e9}'),
    ] {
        list.invalid(&format!("cell_{name}"), with_cell(GARDEN, 4, 1, cell));
    }
    list.invalid("cell_first_inside", "111111\n1?PCE1\n111111\n");
    list.invalid("cell_last_inside", "111111\n1PCE?1\n111111\n");
    list.invalid("cell_out_of_reach", "1111111\n1PCE1?1\n1111111\n");
    list.invalid("two_characters_a_cell", "xPxCxExE\n01010101\n");
    list.invalid(
        "two_characters_a_cell_and_two_starts",
        "xPxPxCxE\n01010101\n",
    );
    list.invalid("cell_enemy", with_cell(GARDEN, 4, 1, 'X'))
        .disputed_because("enemies belong to the bonus part");
}

fn add_paths(list: &mut CaseList) {
    for (name, rows) in [
        (
            "exit_sealed_off",
            "11111\n10E01\n11111\n1P0C1\n10001\n11111\n",
        ),
        (
            "collectible_sealed_off",
            "11111\n10C01\n11111\n1P001\n100E1\n11111\n",
        ),
        (
            "start_sealed_off",
            "11111\n10P01\n11111\n1C001\n100E1\n11111\n",
        ),
        (
            "one_collectible_of_three_sealed_off",
            "11111\n11C11\n11111\n1PCC1\n100E1\n11111\n",
        ),
        (
            "exit_past_a_corner",
            "111111\n1E1001\n110001\n1P0C01\n111111\n",
        ),
        (
            "collectible_past_a_corner",
            "111111\n1C1001\n110001\n1PC0E1\n111111\n",
        ),
        (
            "start_past_a_corner",
            "111111\n1P1001\n110001\n1C00E1\n111111\n",
        ),
    ] {
        list.invalid_on_each_side(name, "", rows);
    }
    list.invalid(
        "two_starts_and_a_sealed_collectible",
        "11111111\n1PPE01C1\n11111111\n",
    );
    list.invalid(
        "two_starts_and_a_collectible_behind_the_exit",
        "111111\n1PPEC1\n111111\n",
    );
    list.disputed("collectible_behind_the_exit", "1111111\n1P0E0C1\n1111111\n");
}
