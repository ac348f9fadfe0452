//! The cases for a cub3D. Each differs from one plain scene in one way.

use cub3d_format::limits::MAP_SIDE;

use super::list::{Case, CaseList, hall, with_cell};
use super::textures::OTHER_SIZES;
use crate::formats::{MapFormat, TextureFormat};
use crate::trial::Role;
use crate::wall_images::WALLS;

const ROOM: &str = "\
1111111
1000001
100N001
1000001
1111111
";
const COLORS: [&str; 2] = ["F 90,80,70", "C 120,170,220"];

/// The plain scene, and its variations.
pub(super) struct PlainScene<'a> {
    /// The image path for each of [`WALLS`], as written in a map.
    pub walls: &'a [String],
    /// The folder of the other images.
    pub images: &'a str,
    pub format: TextureFormat,
}

impl PlainScene<'_> {
    fn image(&self, stem: &str) -> String {
        format!("{}/{stem}.{}", self.images, self.format.extension())
    }

    /// The six key lines: four textures and two colours.
    fn keys(&self) -> Vec<String> {
        let walls = WALLS.iter().zip(self.walls);
        let walls = walls.map(|((key, _), path)| format!("{key} {path}"));
        walls.chain(COLORS.map(String::from)).collect()
    }

    /// All that comes before the rows.
    fn head(&self) -> String {
        head_of(&self.keys())
    }

    pub fn text(&self) -> String {
        self.with_rows(ROOM)
    }

    fn with_rows(&self, rows: &str) -> String {
        self.head() + rows
    }

    fn with_keys(&self, change: impl FnOnce(&mut Vec<String>)) -> String {
        let mut keys = self.keys();
        change(&mut keys);
        head_of(&keys) + ROOM
    }

    /// The scene with the line for `key` replaced.
    fn with_line(&self, key: &str, line: &str) -> String {
        self.with_keys(|keys| {
            for old in keys.iter_mut().filter(|old| old.starts_with(key)) {
                *old = line.into();
            }
        })
    }

    fn with_value(&self, key: &str, value: &str) -> String {
        self.with_line(key, format!("{key} {value}").trim_end())
    }

    fn with_extra(&self, line: &str) -> String {
        self.with_keys(|keys| keys.push(line.into()))
    }
}

/// Lays the keys out as in the subject's example, with an empty line after the textures. A program
/// that accepts no other layout then still reaches each case's own fault.
fn head_of(keys: &[String]) -> String {
    let (textures, rest) = keys.split_at(WALLS.len());
    format!("{}\n\n{}\n\n", textures.join("\n"), rest.join("\n"))
}

pub(super) fn cases(scene: &PlainScene<'_>) -> Vec<Case> {
    let mut list = CaseList::new(MapFormat::Cub);
    list.valid("room", scene.text()).role = Role::Plainest;
    // Texture cases go first. Programs find these faults last, with their window open, so they
    // should not run alongside games that wrongly accepted a map.
    add_textures(&mut list, scene);
    list.add_files(&scene.text());
    add_text_layouts(&mut list, scene);
    add_keys(&mut list, scene);
    add_colors(&mut list, scene);
    add_order(&mut list, scene);
    add_cells(&mut list, scene);
    add_shapes(&mut list, scene);
    add_gaps(&mut list, scene);
    add_extensions(&mut list, scene);
    list.cases
}

fn add_textures(list: &mut CaseList, scene: &PlainScene<'_>) {
    let with_image = |key: &str, stem: &str| scene.with_value(key, &scene.image(stem));
    for (key, side) in WALLS {
        list.invalid(&format!("texture_{side}_is_text"), with_image(key, "text"));
    }
    list.invalid("texture_is_empty", with_image("SO", "empty"));
    list.invalid("texture_is_a_folder", with_image("WE", "folder"));
    list.invalid("texture_may_not_be_read", with_image("EA", "forbidden"))
        .role = Role::Permission;
    for (key, side) in WALLS {
        let name = format!("texture_{side}_does_not_exist");
        list.invalid(&name, with_image(key, "absent"));
        list.invalid(
            &format!("texture_{side}_unnamed"),
            scene.with_value(key, ""),
        );
    }
    let north = &scene.walls[0];
    for (name, value) in [
        ("without_extension", format!("{}/north", scene.images)),
        ("named_twice", format!("{north} {north}")),
        ("then_a_word", format!("{north} wall")),
        ("with_backslashes", north.replace('/', "\\")),
        ("of_one_letter", "x".into()),
        (
            "only_an_extension",
            format!(".{}", scene.format.extension()),
        ),
        ("very_long_path", scene.image(&"long/".repeat(1000))),
    ] {
        list.invalid(&format!("texture_{name}"), scene.with_value("NO", &value));
    }

    let one_image = |keys: &mut Vec<String>| {
        keys.splice(
            ..WALLS.len(),
            WALLS.map(|(key, _)| format!("{key} {north}")),
        );
    };
    list.valid("one_texture_for_all", scene.with_keys(one_image))
        .disputed_because("some evaluators want four different textures");
    for (size, _) in OTHER_SIZES {
        list.valid(&format!("texture_{size}"), with_image("NO", size))
            .disputed_because("the subject does not say which sizes a texture may have")
            .role = Role::OtherTextureSize;
    }
    list.valid("texture_path_with_space", with_image("NO", "with space"))
        .disputed_because("the subject separates the words of a line by spaces");
    // Only MiniLibX tolerates a flawed image.
    if scene.format == TextureFormat::Xpm {
        list.disputed("texture_with_a_flaw", with_image("NO", "flawed"));
    }
    let misnamed = format!("{}/misnamed.txt", scene.images);
    list.disputed("texture_misnamed", scene.with_value("NO", &misnamed));
}

fn add_text_layouts(list: &mut CaseList, scene: &PlainScene<'_>) {
    let text = scene.text();
    let keys = scene.keys();
    let each_key = |change: fn(&str) -> String| {
        scene.with_keys(|keys| *keys = keys.iter().map(|key| change(key)).collect())
    };
    list.valid("no_final_newline", text.trim_end()).role = Role::NoFinalNewline;
    list.valid("no_empty_line", format!("{}\n{ROOM}", keys.join("\n")));
    list.valid("empty_lines_first", format!("\n\n\n{text}"));
    list.valid(
        "empty_lines_between_keys",
        each_key(|key| format!("{key}\n\n")),
    );
    list.valid(
        "spaces_after_keys",
        each_key(|key| key.replace(' ', "     ")),
    );
    list.valid("keys_reversed", scene.with_keys(|keys| keys.reverse()));
    list.valid("keys_mixed", scene.with_keys(|keys| keys.swap(1, 4)));

    const SILENT: &str = "the subject allows spaces between words, and is silent on others";
    list.valid("keys_indented", each_key(|key| format!("  {key}")))
        .disputed_because(SILENT);
    list.valid("spaces_at_line_ends", each_key(|key| format!("{key}  ")))
        .disputed_because(SILENT);
    list.valid("line_of_spaces", scene.with_extra("    "))
        .disputed_because(SILENT);
    list.valid("empty_lines_last", format!("{text}\n\n"))
        .disputed_because("the subject wants the map last, which some take to the letter");
    list.disputed("tabs_after_keys", each_key(|key| key.replace(' ', "\t")));
    list.disputed("crlf", text.replace('\n', "\r\n"));
    list.disputed("byte_order_mark", format!("\u{feff}{text}"));
}

fn add_keys(list: &mut CaseList, scene: &PlainScene<'_>) {
    let names = ["north", "south", "west", "east", "floor", "ceiling"];
    for (index, name) in names.into_iter().enumerate() {
        let without = scene.with_keys(|keys| _ = keys.remove(index));
        list.invalid(&format!("{name}_missing"), without);
        let line = &scene.keys()[index];
        list.invalid(&format!("{name}_twice"), scene.with_extra(line));
        // There are still six lines.
        let replaced = scene.with_keys(|keys| keys[(index + 1) % names.len()] = line.clone());
        list.invalid(&format!("{name}_twice_for_another_key"), replaced);
    }
    let north = &scene.walls[0];
    for (name, key) in [
        ("in_lower_case", "no"),
        ("too_short", "N"),
        ("too_long", "NOO"),
        ("spelt_out", "NORTH"),
        ("with_a_space", "N O"),
        ("with_a_colon", "NO:"),
    ] {
        let line = format!("{key} {north}");
        list.invalid(&format!("key_{name}"), scene.with_line("NO", &line));
    }
    list.invalid("key_floor_doubled", scene.with_line("F", "FF 90,80,70"));
    list.invalid("key_unknown", scene.with_extra(&format!("XX {north}")));
    list.invalid("key_left_out", scene.with_line("NO", north));
    list.invalid("word_first", format!("hello\n{}", scene.text()));
    list.invalid(
        "word_among_keys",
        scene.with_keys(|keys| keys.insert(3, "hello".into())),
    );
    list.invalid("word_before_map", scene.with_extra("hello"));
    list.invalid(
        "keys_on_one_line",
        format!("{}\n\n{ROOM}", scene.keys().join(" ")),
    );
    list.invalid("key_glued_to_value", scene.with_line("F", "F90,80,70"))
        .disputed_because("the subject says that spaces can follow a key, not that they must");
}

fn add_colors(list: &mut CaseList, scene: &PlainScene<'_>) {
    let faults = [
        ("unnamed", ""),
        ("one_part", "90"),
        ("two_parts", "90,80"),
        ("four_parts", "90,80,70,60"),
        ("red_256", "256,80,70"),
        ("green_256", "90,256,70"),
        ("blue_256", "90,80,256"),
        ("negative", "90,-1,70"),
        ("letter_after_digits", "90,80,70x"),
    ];
    for (key, surface) in [("F", "floor"), ("C", "ceiling")] {
        for (name, value) in faults {
            list.invalid(&format!("{surface}_{name}"), scene.with_value(key, value));
        }
    }
    for (name, value) in [
        ("wraps_32_bits", "4294967386,80,70"),
        ("wraps_64_bits", "18446744073709551706,80,70"),
        ("letters", "r,g,b"),
        ("empty_part", "90,,70"),
        ("only_commas", ",,"),
        ("double_comma", "90,,80,70"),
        ("comma_first", ",90,80,70"),
        ("comma_last", "90,80,70,"),
        ("no_commas", "90 80 70"),
        ("space_in_a_number", "9 0,80,70"),
        ("number_after", "90,80,70 60"),
        ("fraction", "90.5,80,70"),
        ("hexadecimal", "0x5a,80,70"),
        ("lone_minus", "90,-,70"),
    ] {
        list.invalid(&format!("color_{name}"), scene.with_value("F", value));
    }
    list.valid("floor_black", scene.with_value("F", "0,0,0"));
    list.valid("ceiling_black", scene.with_value("C", "0,0,0"));
    list.valid("ceiling_white", scene.with_value("C", "255,255,255"));
    list.valid("color_leading_zeros", scene.with_value("F", "0090,080,070"))
        .disputed_because("the subject does not say whether a number may start with zeros");
    list.disputed("color_with_spaces", scene.with_value("F", "90, 80 , 70"));
    list.disputed("color_with_plus", scene.with_value("F", "+90,80,70"));
    list.disputed("same_colors", scene.with_value("C", "90,80,70"));
}

fn add_order(list: &mut CaseList, scene: &PlainScene<'_>) {
    let keys = scene.keys();
    let text = scene.text();
    let map_after = |count: usize| {
        let (above, below) = keys.split_at(count);
        format!("{}\n{ROOM}\n{}\n", above.join("\n"), below.join("\n"))
    };
    list.invalid("map_first", map_after(0).trim_start());
    list.invalid("map_before_colors", map_after(4));
    list.invalid("map_before_last_key", map_after(5));
    list.invalid("only_the_map", ROOM);
    list.invalid("only_one_key", keys[0].as_str());
    list.invalid("no_map", scene.head());
    list.invalid("no_map_and_no_final_newline", scene.head().trim_end());
    list.invalid("key_again_after_map", format!("{text}{}\n", keys[0]));
    list.invalid("word_after_map", format!("{text}\nhello\n"));
    list.invalid("second_map", format!("{text}\n{ROOM}"));
    for (name, line) in [("empty_line", ""), ("key", COLORS[0])] {
        let rows = ROOM.replace("100N001\n", &format!("100N001\n{line}\n"));
        list.invalid(&format!("{name}_in_the_map"), scene.with_rows(&rows));
    }
    list.invalid(
        "walls_after_an_empty_line",
        format!("{text}\n111\n101\n111\n"),
    )
    .disputed_because("some evaluators let an empty line be part of a map that is closed");
}

fn add_cells(list: &mut CaseList, scene: &PlainScene<'_>) {
    let with = |x: usize, y: usize, cell: char| scene.with_rows(&with_cell(ROOM, x, y, cell));
    for (name, start) in [("south", 'S'), ("west", 'W'), ("east", 'E')] {
        list.valid(&format!("start_facing_{name}"), with(3, 2, start));
        list.invalid(&format!("second_start_{name}"), with(5, 3, start));
    }
    list.invalid("second_start_alike", with(1, 1, 'N'));
    list.invalid("second_start_in_the_row", with(4, 2, 'N'));
    list.invalid("no_start", with(3, 2, '0'));
    list.invalid("start_in_lower_case", with(3, 2, 'n'));
    list.invalid("only_walls", scene.with_rows("111\n111\n111\n"));
    for (name, cell) in [
        ("two", '2'),
        ("nine", '9'),
        ("capital_o", 'O'),
        ("capital_x", 'X'),
        ("capital_f", 'F'),
        ("dot", '.'),
        ("tab", '\t'),
        ("accent", '\u{e9}'),
    ] {
        list.invalid(&format!("cell_{name}"), with(2, 1, cell));
    }
    list.invalid("cell_in_the_first_row", with(3, 0, 'X'));
    list.invalid("cell_in_the_last_corner", with(6, 4, 'X'));
    let beyond = ROOM.replace("100N001", "100N001 X");
    list.invalid("cell_beyond_the_wall", scene.with_rows(&beyond));
    list.invalid("cell_door", scene.with_rows("11111\n1ND01\n11111\n"))
        .disputed_because("doors belong to the bonus part");
}

fn add_shapes(list: &mut CaseList, scene: &PlainScene<'_>) {
    for (name, rows) in [
        ("one_cell", "111\n1N1\n111\n"),
        ("pillars", "1111111\n1010101\n100S001\n1010101\n1111111\n"),
        ("indented", "   1111\n   1W01\n   1111\n"),
        ("rows_grow", "111\n1S111\n1000111\n1000001\n1111111\n"),
        ("rows_shrink", "1111111\n1000001\n1000111\n1N111\n111\n"),
        ("cross", "  111\n111011\n100E01\n111011\n  111\n"),
        (
            "notch",
            "111  111\n101  101\n10111101\n100N0001\n11111111\n",
        ),
        (
            "courtyard",
            "1111111\n1000001\n1011101\n101 101\n1011101\n100W001\n1111111\n",
        ),
        ("sealed_room", "1111111\n1N01001\n1001001\n1111111\n"),
        ("two_islands", "1111  1111\n1E01  1001\n1111  1111\n"),
        ("spaces_after_rows", "1111  \n1N01 \n1111   \n"),
    ] {
        list.valid(name, scene.with_rows(rows));
    }
    for (name, width, height) in [("wide", 300, 3), ("tall", 3, 300), ("large", 60, 60)] {
        list.valid(name, scene.with_rows(&hall(width, height, "S")));
    }
    list.disputed("huge", scene.with_rows(&hall(MAP_SIDE + 1, 3, "N")));
    list.disputed("corners_left_out", scene.with_rows(" 111\n10N01\n 111\n"));
    list.disputed(
        "space_among_floor",
        scene.with_rows(&with_cell(&hall(7, 5, "N"), 3, 2, ' ')),
    );
}

fn add_gaps(list: &mut CaseList, scene: &PlainScene<'_>) {
    let head = scene.head();
    let no_start = with_cell(ROOM, 3, 2, '0');
    for (name, rows) in [
        ("floor_in_the_wall", with_cell(ROOM, 3, 0, '0').as_str()),
        ("space_in_the_wall", &with_cell(ROOM, 3, 0, ' ')),
        ("start_in_the_wall", &with_cell(&no_start, 3, 0, 'N')),
        ("no_wall", "1000001\n100N001\n1111111\n"),
        ("wall_too_short", "1111\n1000001\n100N001\n1111111\n"),
        ("start_beside_a_space", "11 11\n11N11\n10001\n11111\n"),
        (
            "gap_in_a_notch",
            "111 111\n101 101\n1010101\n100N001\n1111111\n",
        ),
    ] {
        list.invalid_on_each_side(name, &head, rows);
    }
    for (name, rows) in [
        ("only_the_start", "N\n"),
        ("one_row", "10N01\n"),
        ("one_column", "1\nN\n1\n"),
        ("no_walls", "000\n0N0\n000\n"),
        ("last_row_open_with_no_newline", "11111\n10N01\n11101"),
    ] {
        list.invalid(name, scene.with_rows(rows));
    }
    list.invalid(
        "gap_out_of_reach",
        scene.with_rows("1111111\n1N01000\n1111111\n"),
    )
    .disputed_because("some evaluators look for gaps only where the player can walk");
}

/// Adds cases with keys from the 2020 subject and from this engine's extensions.
fn add_extensions(list: &mut CaseList, scene: &PlainScene<'_>) {
    let image = &scene.walls[0];
    list.invalid("resolution", scene.with_extra("R 1280 720"));
    list.invalid("resolution_without_numbers", scene.with_extra("R"));
    list.invalid("sprite", scene.with_extra(&format!("S {image}")));
    list.invalid("comment", scene.with_extra("# a comment"));
    list.invalid("fog", scene.with_extra("FOG thick"));
    list.invalid("floor_texture", scene.with_value("F", image))
        .disputed_because("some bonus parts have textured floors");
    list.invalid("door_texture", scene.with_extra(&format!("DO {image}")))
        .disputed_because("doors belong to the bonus part");
    for (name, rest) in [
        ("lone_portal", "TILE p portal\n1111\n1N0p\n1111\n"),
        ("idle_switch", "TILE s switch gate\n1111\n1N0s\n1111\n"),
        (
            "low_ceiling",
            "ZONE z height 0 0.5\n111\n1N1\n111\n\nZONES\n...\n.z.\n",
        ),
        (
            "stray_zone",
            "ZONE z height 0 2\n111\n1N1\n111\n\nZONES\n...\n..zzz\n",
        ),
        ("sealed_exit", "TILE x exit\n11111\n1N10x\n11111\n"),
    ] {
        list.invalid(&format!("legend_{name}"), scene.with_rows(rest));
    }
}
