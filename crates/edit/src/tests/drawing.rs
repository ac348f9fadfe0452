//! The tools and the palette.

use cub3d_format::testing::{KEYS, seeded};
use cub3d_format::{grid, is_free};
use glam::{IVec2, ivec2};
use proptest::prelude::*;

use super::{dab, draw, open, written};
use crate::presets::presets;
use crate::tools::{self, Tool};
use crate::{Clauses, Document, Layer, Token, brushes, cells, naming};

#[test]
fn a_rectangle_of_wall_is_a_room_and_fill_stops_at_walls() {
    let mut document = open("111/1N1/111");
    draw(&mut document, Tool::Rectangle, "wall", (0, 0), (4, 2));
    assert_eq!(written(&document), "11111/1N001/11111");
    let mut document = open("10101");
    draw(&mut document, Tool::Fill, "wall", (1, 0), (1, 0));
    assert_eq!(written(&document), "11101");
    assert_eq!(cells::line(ivec2(0, 0), ivec2(2, -1)).count(), 4);
}

#[test]
fn the_start_moves_and_turns_and_a_new_thing_joins_the_legend() {
    let mut document = open("1W001");
    dab(&mut document, "start", (3, 0));
    tools::turn_heading(&mut document, None).unwrap();
    dab(&mut document, "guard", (1, 0));
    assert_eq!(written(&document), "TILE g enemy guard/1g0N1");
    for _ in 0..3 {
        tools::turn_heading(&mut document, Some(ivec2(1, 0))).unwrap();
    }
    assert_eq!(
        written(&document),
        "TILE g enemy guard/TILE A enemy guard S/1A0N1"
    );
}

#[test]
fn a_thing_whose_character_is_taken_gets_another_and_keeps_it() {
    let legend = "TILE h wall builtin:hedge/TILE a barrel/TILE + mirror/";
    let mut document = open(&format!("{legend}hN000h"));
    dab(&mut document, "hound", (2, 0));
    let mut document = open(&written(&document));
    dab(&mut document, "medkit", (3, 0));
    dab(&mut document, "hound", (4, 0));
    let lines = "TILE A enemy hound/TILE J item medkit/";
    assert_eq!(written(&document), format!("{legend}{lines}hNAJAh"));
}

#[test]
fn any_thing_can_be_drawn_while_one_character_is_free_and_is_refused_after_that() {
    let taken = ('!'..='~').filter(is_free).filter(|&name| name != 'q');
    let legend: String = taken.map(|name| format!("TILE {name} solid/")).collect();
    for &(_, name, clauses) in presets(Layer::Tiles) {
        let mut document = open(&format!("{legend}1N01"));
        dab(&mut document, name, (2, 0));
        assert_eq!(written(&document), format!("{legend}TILE q {clauses}/1Nq1"));
    }
    let mut document = open(&format!("{legend}1Nq1"));
    let before = written(&document);
    let guard = brushes(&document, Layer::Tiles)
        .into_iter()
        .find(|brush| brush.name == "guard");
    let far = ivec2(-4, -4);
    let refusal = tools::draw(&mut document, Tool::Pencil, &guard.unwrap(), far, far);
    assert!(refusal.unwrap_err().contains("no more tiles"));
    assert_eq!(written(&document), before);
}

#[test]
fn a_map_gets_a_thousand_zones_that_the_parser_takes_and_no_more() {
    let mut document = open("1N1");
    let mut declare = || naming::declare(&mut document, Layer::Zones, &Clauses::parse("glow"));
    assert!((0..1000).all(|_| declare().unwrap().is_alphanumeric()));
    assert!(declare().is_err());
}

#[test]
fn portals_come_in_pairs_and_a_lone_one_is_completed_first() {
    let mut document = open("111111/1N0001");
    for x in [0, 0, 1, 2, 3] {
        dab(&mut document, "portal", (x, 0));
    }
    assert!(written(&document).ends_with("/((AA11/1N0001"));
    dab(&mut document, "wall", (1, 0));
    dab(&mut document, "portal", (5, 0));
    assert!(written(&document).ends_with("/(1AA1(/1N0001"));
}

#[test]
fn a_removed_tile_leaves_wall_or_floor_and_a_removed_zone_the_default() {
    let mut document = open("TILE a mirror/# kept/TILE b barrel/ZONE h glow/aNba//ZONES/.hh.");
    for (layer, name) in [
        (Layer::Tiles, 'a'),
        (Layer::Tiles, 'b'),
        (Layer::Zones, 'h'),
    ] {
        naming::remove(&mut document, layer, name).unwrap();
    }
    assert_eq!(written(&document), "# kept/1N01//ZONES/....");
}

#[test]
fn hex_rock_gets_its_edges() {
    let mut document = Document::open(b"xP00000000\n0000000000\n0000000000", true).unwrap();
    draw(&mut document, Tool::Line, "rock", (1, 1), (3, 1));
    assert_eq!(written(&document), "xP00000000/0002030400/0000000000");
}

/// The cells from the first non-empty row on, since empty rows above a map are not part of it.
fn cells(document: &Document) -> Vec<(IVec2, Token)> {
    let all = grid::positions(document.size()).map(|cell| (cell, document.at(cell)));
    let drawn: Vec<_> = all.filter(|(_, token)| *token != [' '; 2]).collect();
    let top = drawn.first().map_or(0, |(cell, _)| cell.y);
    drawn
        .into_iter()
        .map(|(cell, token)| (cell - ivec2(0, top), token))
        .collect()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn what_is_drawn_reopens_cell_for_cell_and_can_be_undone_and_redone(
        start in 0..3usize,
        strokes in prop::collection::vec(
            (0..4usize, 0..64usize, [-6..14, -6..14], [-2..3, -2..3]),
            1..8,
        ),
    ) {
        let (text, is_ber) = &[
            (format!("{KEYS}S builtin:torch\n\n111\n1S1\n111"), false),
            ("11111\r\n1PCE1\r\n11111\r\n".into(), true),
            ("xP00\n1616".into(), true),
        ][start];
        let mut document = Document::open(text.as_bytes(), *is_ber).unwrap();
        for &(tool, brush, from, way) in &strokes {
            // The first brushes are those that make a row look like a key, so they are chosen
            // more often.
            let palette = brushes(&document, Layer::Tiles);
            let brush = &palette[if brush < palette.len() { brush } else { brush % 6 }];
            let from = IVec2::from(from);
            let tool = [Tool::Pencil, Tool::Line, Tool::Rectangle, Tool::Fill][tool];
            tools::draw(&mut document, tool, brush, from, from + IVec2::from(way)).unwrap();
            document.commit();
            // A file of nothing but `0` is a map in either dialect of `.ber`.
            let is_telling = |byte: &u8| byte.is_ascii_graphic() && *byte != b'0';
            prop_assume!(document.bytes().iter().any(is_telling));
            let reopened = Document::open(&document.bytes(), *is_ber).unwrap();
            prop_assert_eq!(cells(&reopened), cells(&document));
        }
        let end = (document.bytes(), cells(&document));
        strokes.iter().for_each(|_| document.undo());
        prop_assert_eq!(document.bytes(), text.as_bytes());
        strokes.iter().for_each(|_| document.redo());
        prop_assert_eq!((document.bytes(), cells(&document)), end);
    }
}
