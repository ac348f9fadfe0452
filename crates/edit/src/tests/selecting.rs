//! Moving, turning, erasing and pasting rectangles.

use cub3d_format::testing::seeded;
use glam::{IVec2, ivec2};
use proptest::prelude::*;

use super::{open, written};
use crate::cells::Block;
use crate::{Clauses, Document, Layer, Selection, Turn};

const TURNS: [Turn; 3] = [Turn::LeftToRight, Turn::TopToBottom, Turn::Clockwise];

fn select(document: &Document, from: (i32, i32), to: (i32, i32)) -> Selection {
    Selection::new(document, Block::between(from.into(), to.into())).unwrap()
}

#[test]
fn a_turn_takes_the_zones_and_the_headings_with_it() {
    let lines = "TILE g enemy guard E/ZONE h glow";
    let after = |turn| {
        let mut document = open(&format!("{lines}/N0g/000/D01//ZONES/hh."));
        select(&document, (0, 0), (2, 2))
            .turned(&mut document, turn)
            .unwrap();
        written(&document)
            .replace("TILE g enemy guard E/", "")
            .replace("ZONE h glow/", "")
    };
    assert_eq!(
        after(Turn::LeftToRight),
        "TILE A enemy guard W/A0N/000/10D//ZONES/.hh"
    );
    assert_eq!(after(Turn::TopToBottom), "D01/000/S0g//ZONES/.../.../hh.");
    assert_eq!(
        after(Turn::Clockwise),
        "TILE A enemy guard S/D0E/000/10A//ZONES/..h/..h/..."
    );
}

#[test]
fn spikes_and_platforms_turn_and_rock_gets_new_edges() {
    let mut document = Document::open(b"xP00000000\n00020431xL\n0000000000", true).unwrap();
    let row = select(&document, (1, 1), (4, 1));
    row.turned(&mut document, Turn::LeftToRight).unwrap();
    assert_eq!(written(&document), "xP00000000/00xR320203/0000000000");
}

#[test]
fn what_is_moved_leaves_its_surroundings_and_floats_over_what_it_covers() {
    let mut document = open("TILE o barrel/1111111/10o0D01/1000001/1N00001/1111111");
    let moved = select(&document, (2, 1), (2, 2))
        .moved(&mut document, ivec2(2, 0))
        .unwrap();
    assert!(written(&document).contains("/1000o01/"));
    moved.moved(&mut document, ivec2(1, 1)).unwrap();
    assert!(written(&document).contains("/1000D01/10000o1/1N00001/"));

    let mut document = open("111/1N1/111");
    select(&document, (0, 0), (2, 2))
        .moved(&mut document, ivec2(-4, 0))
        .unwrap();
    assert_eq!(written(&document), "111/1N1/111");
}

#[test]
fn a_pasted_room_has_no_second_start_and_a_portal_pair_and_a_lift_of_its_own() {
    let lines = "TILE p portal/ZONE l lift 0.5";
    let mut document = open(&format!("{lines}/pN0p//ZONES/..l"));
    let fragment = select(&document, (0, 0), (3, 0)).copy(&document);
    let pasted = Selection::paste(&mut document, fragment, ivec2(5, 0)).unwrap();
    pasted.moved(&mut document, IVec2::NEG_X).unwrap();
    let lines = "TILE p portal/TILE A portal/ZONE l lift 0.5/ZONE a lift 0.5";
    assert_eq!(
        written(&document),
        format!("{lines}/pN0pA00A//ZONES/..l...a.")
    );
}

#[test]
fn a_fragment_brings_back_a_line_that_has_gone_since() {
    let mut document = open("TILE o barrel/1No01");
    let fragment = select(&document, (2, 0), (2, 0)).copy(&document);
    document.define(Layer::Tiles, 'o', &Clauses::parse("solid"));
    Selection::paste(&mut document, fragment, ivec2(3, 0)).unwrap();
    assert_eq!(written(&document), "TILE o solid/TILE A barrel/1NoA1");
}

/// Each cell's position when the map was opened, with what its characters mean.
fn meanings(document: &Document) -> Vec<(IVec2, String, Clauses)> {
    let definitions = document.definitions();
    let cells = Block::at(IVec2::ZERO, document.size()).cells();
    let meaning = |cell: IVec2| {
        let [name, _] = document.at(cell);
        let tile = definitions
            .get(Layer::Tiles, name)
            .map_or(name.into(), Clauses::to_string);
        (
            cell - document.origin(),
            tile,
            definitions.zone(document.zone_at(cell)),
        )
    };
    cells
        .map(meaning)
        .filter(|(_, tile, _)| tile != " ")
        .collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_selection_that_is_taken_back_to_its_place_leaves_the_map_as_it_was(
        from in [0..7, 0..5],
        to in [0..7, 0..5],
        steps in prop::collection::vec((0..3usize, [-9..9, -9..9]), 1..4),
    ) {
        let original = "TILE g enemy hound W/TILE p portal/ZONE h height 1 2/ZONE l lift 0.5/\
                        1111p11/1N00g01/10D0001/p000g01/1111111//ZONES/./.hh.l/..h...";
        let mut document = open(original);
        let before = meanings(&document);
        let mut selection = select(&document, from.into(), to.into());
        for &(turn, by) in &steps {
            selection = selection.turned(&mut document, TURNS[turn]).unwrap();
            selection = selection.moved(&mut document, by.into()).unwrap();
            let count = |name| document.count(Layer::Tiles, name);
            prop_assert!("NESW".chars().map(count).sum::<usize>() <= 1 && count('p') <= 2);
        }
        for &(turn, by) in steps.iter().rev() {
            selection = selection.moved(&mut document, -IVec2::from(by)).unwrap();
            for _ in 0..3 {
                selection = selection.turned(&mut document, TURNS[turn]).unwrap();
            }
        }
        prop_assert_eq!(meanings(&document), before);
        document.undo();
        prop_assert_eq!(written(&document), original);
    }
}
