//! Editing maps that have zones, panes, mirrors, portals and switches.

use std::collections::HashSet;

use cub3d_format::grid::positions;
use cub3d_format::testing::{KEYS, level_with, seeded};
use cub3d_format::{Features, Loader};
use glam::{IVec2, ivec2};
use proptest::prelude::*;

use super::draw;
use crate::tools::Tool;
use crate::{
    BrushId, Dialect, Document, Draft, Layer, Link, LinkKind, brush_pictures, brushes, links,
};

/// The second zone's name makes rows of the grid look like rows of the map.
const ZONES: &str = "ZONE \u{e9} height 0.25 2\nZONE 1 height 0.5 2\n";
const ROWS: &str = "11111\n1N001\n10001\n11111\n";
const GRID: &str = "ZONES\n11\n# a comment\n..\u{e9}\n1 .1\n";

fn open(text: &str) -> Document {
    Document::open(text.as_bytes(), false).unwrap()
}

fn text(document: &Document) -> String {
    String::from_utf8(document.bytes()).unwrap()
}

/// The raised floors as the game reads them, by their positions when the map was opened.
fn raised_floors(document: &Document) -> Vec<(IVec2, f64)> {
    let maze = level_with(Features::ALL, &text(document)).maze();
    let floor = |cell| (cell - document.origin(), maze.zones.at(cell).floor_height);
    let floors = positions(maze.cells.size()).map(floor);
    floors.filter(|&(_, height)| height > 0.0).collect()
}

#[test]
fn the_grid_of_zones_is_neither_rows_nor_keys() {
    let mut document = open(&format!("ZONE F\n{GRID}F\n\n{ROWS}"));
    assert_eq!(document.size(), ivec2(5, 4));
    assert_eq!(document.header(), "ZONE F\n\n");
    document.set_value("F", "1,2,3");
    assert_eq!(
        text(&document),
        format!("ZONE F\nF 1,2,3\n{GRID}F\n\n{ROWS}")
    );
    assert_eq!(document.cell_of(6, 3), Some(ivec2(2, 1)));
}

#[test]
fn growing_up_and_left_moves_the_zones_and_a_draft_keeps_them() {
    let mut document = open(&format!("{ZONES}{ROWS}\n{GRID}"));
    draw(
        &mut document,
        Tool::Line,
        "wall",
        ivec2(-2, -1),
        ivec2(0, -1),
    );
    let rows = "111\n  11111\n  1N001\n  10001\n  11111\n";
    let grid = "ZONES\n.......\n..11\n# a comment\n....\u{e9}\n..1 .1\n";
    assert_eq!(text(&document), format!("{ZONES}{rows}\n{grid}"));

    let draft = Draft::new(None, document.bytes());
    let kept = Draft::decode(&draft.encode()).unwrap();
    let mut restored = open(ROWS);
    restored.replace_with(&Document::open(&kept.map, false).unwrap());
    restored.grow(ivec2(-1, 0), IVec2::ZERO).unwrap();
    assert!(text(&restored).ends_with("\n.....\u{e9}\n...1 .1\n"));
}

#[test]
fn erasing_the_top_row_takes_its_zones_with_it() {
    let mut document = open(&format!("{ZONES}{ROWS}\n{GRID}"));
    let shift = draw(
        &mut document,
        Tool::Line,
        "nothing",
        IVec2::ZERO,
        ivec2(4, 0),
    );
    assert_eq!(shift, IVec2::NEG_Y);
    let expected = [(ivec2(2, 1), 0.25), (ivec2(0, 2), 0.5), (ivec2(3, 2), 0.5)];
    assert_eq!(raised_floors(&document), expected);
}

#[test]
fn the_first_rows_of_a_map_go_above_its_zones() {
    let mut document = open("ZONES\n.");
    draw(&mut document, Tool::Line, "wall", IVec2::ZERO, IVec2::X);
    assert_eq!(text(&document), "11\nZONES\n.");
}

#[test]
fn the_palette_draws_a_sound_map_with_every_new_tile() {
    let mut document = open(&format!("{KEYS}1111111111\n1N00000001\n1111111111\n"));
    for (name, x, y) in [
        ("glass that breaks", 2, 1),
        ("stained glass", 3, 1),
        ("bars", 4, 1),
        ("fence", 5, 1),
        ("door for the switch", 7, 1),
        ("switch", 6, 0),
        ("mirror", 6, 2),
        ("portal", 0, 1),
        ("portal", 9, 1),
        ("portal", 1, 0),
        ("portal", 8, 0),
    ] {
        draw(&mut document, Tool::Pencil, name, ivec2(x, y), ivec2(x, y));
    }
    assert!(text(&document).ends_with("1A1111!1A1\n(N:&|-0H0(\n111111m111\n"));
    let level = level_with(Features::ALL, &text(&document));
    assert!(
        level.warnings().findings().is_empty(),
        "{}",
        level.warnings()
    );
    let link = |kind, ends: [(i32, i32); 2]| Link {
        kind,
        ends: ends.map(IVec2::from),
    };
    let found = links(&level.maze());
    assert_eq!(found.len(), 3);
    assert!(found.contains(&link(LinkKind::Portal, [(0, 1), (9, 1)])));
    assert!(found.contains(&link(LinkKind::Switch, [(6, 0), (7, 1)])));
}

#[test]
fn each_brush_has_a_picture_of_its_own_whatever_characters_the_map_has_taken() {
    let header = format!("{KEYS}{ZONES}TILE k sprite builtin:statue\nTILE g wall builtin:hedge\n");
    let loader = &mut Loader::new(cub3d_format::Rules::Lenient, Features::ALL);
    let pictures = brush_pictures(Dialect::Cub, &header, "a.cub".as_ref(), loader);
    let mut ids: Vec<BrushId> = Vec::new();
    for brush in brushes(&open(&header), Layer::Tiles) {
        // A secret looks like a wall, as it should, and these two have no picture.
        if !["secret wall", "start", "nothing"].contains(&brush.name.as_str()) {
            ids.push(brush.id);
        }
    }
    let picture = |id: &BrushId| {
        pictures
            .iter()
            .find(|(known, _)| known == id)
            .unwrap()
            .1
            .as_raw()
    };
    assert_eq!(
        ids.iter().map(picture).collect::<HashSet<_>>().len(),
        ids.len()
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn zones_stay_under_their_cells_through_growth_undo_and_redo(
        layout in 0..3usize,
        strokes in prop::collection::vec(([-6..10, -6..10], [-2..3, -2..3]), 1..5),
    ) {
        let original = match layout {
            0 => format!("{KEYS}{ZONES}{ROWS}\n{GRID}"),
            1 => format!("{GRID}\n{KEYS}{ROWS}{ZONES}"),
            _ => format!("{KEYS}{ZONES}{ROWS}{}", GRID.trim_end()).replace('\n', "\r\n"),
        };
        let mut document = open(&original);
        let floors = raised_floors(&document);
        prop_assert_eq!(floors.len(), 5);
        for &(from, way) in &strokes {
            let from = IVec2::from(from);
            draw(&mut document, Tool::Rectangle, "wall", from, from + IVec2::from(way));
            // A line of wall may cover the start, and the game needs one.
            let start = document.origin() + 1;
            draw(&mut document, Tool::Pencil, "start", start, start);
            prop_assert_eq!(&raised_floors(&document), &floors);
        }
        let end = text(&document);
        (0..2 * strokes.len()).for_each(|_| document.undo());
        prop_assert_eq!(text(&document), original);
        (0..2 * strokes.len()).for_each(|_| document.redo());
        prop_assert_eq!((text(&document), raised_floors(&document)), (end, floors));
    }
}
