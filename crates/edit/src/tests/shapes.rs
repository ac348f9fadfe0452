//! Diagonals, curves, ramps, bridges, and the changes of the 3D mode.

use cub3d_format::testing::{KEYS, seeded};
use cub3d_format::{Features, Loader, Rules};
use glam::{dvec2, ivec2};
use proptest::prelude::*;

use super::*;
use crate::cells::Block;
use crate::heights::{self, ZoneSurface};
use crate::shaping::round_corner;
use crate::surfaces::{Extent, Surface, SurfaceKind};
use crate::walkways::{Walkway, WalkwayKind};
use crate::{Selection, Turn, naming};

const ROOM: &str = "1111111/1N00001/1000001/1000001/1000001/1111111";

pub(super) fn findings(document: &Document) -> Vec<String> {
    let text = KEYS.to_owned() + &written(document).replace('/', "\n");
    let report =
        match Loader::new(Rules::Normal, Features::ALL).parse(text.as_bytes(), "a.cub".as_ref()) {
            Ok(level) => level.warnings().clone(),
            Err(report) => report,
        };
    report
        .findings()
        .iter()
        .map(|it| it.message().into())
        .collect()
}

pub(super) fn tile(document: &Document, cell: (i32, i32)) -> String {
    let [name, _] = document.at(cell.into());
    let clauses = document.definitions().get(Layer::Tiles, name);
    clauses.map_or(name.into(), ToString::to_string)
}

pub(super) fn zone(document: &Document, cell: (i32, i32)) -> String {
    document
        .definitions()
        .zone(document.zone_at(cell.into()))
        .to_string()
}

#[test]
fn floor_that_is_drawn_into_the_void_gets_its_walls() {
    let mut document = open("111/1N1/111");
    draw(&mut document, Tool::Line, "floor", (0, 1), (-1, 1));
    assert_eq!(written(&document), "11111/100N1/11111");
}

#[test]
fn a_diagonal_of_floor_is_a_corridor_with_smooth_walls() {
    let mut document = open("111/1N1/111");
    draw(&mut document, Tool::Diagonal, "floor", (1, 1), (4, 5));
    let tiles = [(3, 2), (3, 3), (2, 3), (4, 4)].map(|cell| tile(&document, cell));
    assert_eq!(tiles, ["shape diagonal NE", "0", "shape diagonal SW", "0"]);
    assert_eq!(findings(&document), [""; 0]);
}

#[test]
fn a_round_wall_is_a_tower_on_floor_and_a_room_elsewhere_and_a_zone_is_a_dais() {
    let mut document = open(ROOM);
    draw(&mut document, Tool::Round, "brick", (2, 2), (3, 3));
    assert_eq!(
        tile(&document, (3, 2)),
        "wall builtin:brick; shape round SW"
    );
    draw(&mut document, Tool::Round, "ledge", (4, 2), (5, 4));
    assert_eq!(tile(&document, (5, 4)), "shape round NW; zone u");
    assert_eq!(
        [(5, 4), (5, 3)].map(|cell| zone(&document, cell)),
        ["", "height 1 2.5"]
    );
    draw(&mut document, Tool::Round, "wall", (6, 0), (11, 5));
    draw(&mut document, Tool::Round, "floor", (0, 5), (6, 11));
    // The last room has moved the map one cell east.
    assert_eq!(tile(&document, (11, 1)), "shape hollow NE");
    assert_eq!(tile(&document, (7, 10)), "shape diagonal SE");
    assert_eq!(findings(&document), [""; 0]);
}

#[test]
fn a_corner_is_rounded_then_bevelled_then_square_again() {
    let start = "ZONE u height 1 2/11111111/1N000001/10110001/10110001/10000001/11111111//ZONES/./././...../.....uu";
    for (point, cell, expected) in [
        (
            dvec2(7.1, 0.9),
            (6, 1),
            ["shape hollow NE", "shape diagonal NE"],
        ),
        (
            dvec2(2.2, 2.3),
            (2, 2),
            ["shape round SE", "shape diagonal SE"],
        ),
        (
            dvec2(5.1, 4.1),
            (5, 4),
            ["shape round SE; zone u", "shape diagonal SE; zone u"],
        ),
    ] {
        let mut document = open(start);
        for clauses in expected {
            round_corner(&mut document, point).unwrap();
            assert_eq!(tile(&document, cell), clauses);
            assert_eq!(findings(&document), [""; 0]);
        }
        round_corner(&mut document, point).unwrap();
        assert_eq!(written(&document), start);
    }
}

#[test]
fn pieces_follow_their_patch_keep_their_zone_in_use_and_go_with_it() {
    let mut document = open(&format!("1N0000000001{}", "/100000000001".repeat(2)));
    draw(&mut document, Tool::Round, "ledge", (2, 0), (4, 2));
    draw(&mut document, Tool::Round, "ledge", (6, 0), (8, 2));
    let floor = |document: &Document, cell| {
        let (_, name) = document.piece_at(cell).unwrap();
        document.definitions().zone(name.unwrap()).heights().0
    };
    let patch = heights::region_at(&document, ivec2(3, 1));
    heights::raise(&mut document, &patch, ZoneSurface::Floor, 1).unwrap();
    assert_eq!([2, 6].map(|x| floor(&document, ivec2(x, 0))), [1.25, 1.0]);
    naming::remove(&mut document, Layer::Zones, 'u').unwrap();
    assert_eq!(tile(&document, (6, 0)), "0");

    let mut document = open("TILE a shape pillar 0.5; zone t/ZONE t height 0.25 1/1Na01");
    let cell = Block::between(ivec2(3, 0), ivec2(3, 0)).runs();
    for _ in 0..2 {
        heights::raise(&mut document, &cell, ZoneSurface::Floor, 1).unwrap();
    }
    assert_eq!(floor(&document, ivec2(2, 0)), 0.25);
}

#[test]
fn a_bridge_is_level_with_its_bank_and_a_ramp_meets_it() {
    let mut document = open("ZONE u height 1.5 3/1N00000001//ZONES/........u");
    let mut build = |kind, from, to| {
        let walkway = Walkway::new(&document, kind, ivec2(from, 0), ivec2(to, 0)).unwrap();
        walkway.build(&mut document).unwrap();
        (zone(&document, (to, 0)), walkway.shortfall())
    };
    let bridge = "height 0 2.5; deck 1.25 1.5 builtin:planks; side builtin:wood";
    assert_eq!(build(WalkwayKind::Bridge, 7, 5).0, bridge);
    assert_eq!(
        build(WalkwayKind::Ramp, 4, 4).1.unwrap(),
        "It takes 2 cells to reach the floor beyond"
    );
    assert_eq!(
        build(WalkwayKind::Ramp, 2, 4),
        ("height 0 2.5; ramp E 1.5".into(), None)
    );
}

#[test]
fn turning_and_pasting_turn_shapes_and_ramps_and_keep_ramps_apart() {
    let mut document = open(&format!(
        "TILE a shape round NE; zone u/ZONE u height 1 2/ZONE r height 0 2; ramp E 1/{}//ZONES/././..rr",
        ROOM.replacen("1000001", "1000a01", 1)
    ));
    let selection = Selection::new(&document, Block::between(ivec2(2, 2), ivec2(4, 2))).unwrap();
    let copy = selection.copy(&document);
    Selection::paste(&mut document, copy.clone(), ivec2(2, 4)).unwrap();
    assert_ne!(document.zone_at(ivec2(2, 4)), 'r');
    let mut other = open(&format!("ZONE u height 0 9/{ROOM}"));
    Selection::paste(&mut other, copy.turned(Turn::Clockwise), ivec2(3, 2)).unwrap();
    assert_eq!(zone(&other, (3, 2)), "height 0 2; ramp S 1");
    let (shape, name) = other.piece_at(ivec2(3, 4)).unwrap();
    assert_eq!(shape.to_string(), "round SE");
    assert_eq!(
        other.definitions().zone(name.unwrap()).heights(),
        (1.0, 2.0)
    );
}

fn surface(kind: SurfaceKind, cell: (i32, i32)) -> Surface {
    Surface {
        kind,
        cell: cell.into(),
        is_piece: false,
        front: IVec2::from(cell) + IVec2::Y,
        height: 2.75,
        span: (0.0, 3.0),
    }
}

#[test]
fn an_ornament_is_hung_on_its_face_moved_and_taken_down() {
    let mut document = open(ROOM);
    let wall = surface(SurfaceKind::Wall, (2, 0));
    wall.hang(&mut document, "my flag.png", 1.5).unwrap();
    assert_eq!(tile(&document, (2, 0)), "ornament my flag.png 1.5 3");
    let moved = wall.raise(&mut document, Extent::Cell, -2).unwrap();
    assert_eq!(tile(&document, (2, 0)), "ornament my flag.png 1.25 2.75");
    moved.hang(&mut document, "my flag.png", 1.5).unwrap();
    assert_eq!(written(&document), ROOM);
}

#[test]
fn painting_changes_one_cell_or_its_patch_and_like_cells_share_a_line() {
    let mut document = open(ROOM);
    let floor = |x| surface(SurfaceKind::Plane(ZoneSurface::Floor), (x, 2));
    for x in [2, 4] {
        floor(x)
            .paint(&mut document, Extent::Cell, "builtin:grass")
            .unwrap();
    }
    assert_eq!(floor(2).owner(&document), floor(4).owner(&document));
    assert_eq!(
        [2, 3].map(|x| zone(&document, (x, 2))),
        ["floor builtin:grass", ""]
    );
    let wall = surface(SurfaceKind::Wall, (2, 0));
    wall.paint(&mut document, Extent::Patch, "builtin:wood")
        .unwrap();
    assert_eq!(tile(&document, (6, 5)), "wall builtin:wood");
    assert_eq!(wall.image(&document).unwrap(), "builtin:wood");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_diagonal_round_shape_or_corner_opens_the_map(
        strokes in prop::collection::vec((0..3usize, 0..4usize, [-4..12i32, -4..12], [-4..12i32, -4..12]), 1..6),
    ) {
        let mut document = open(ROOM);
        for (tool, brush, from, to) in strokes {
            match [Tool::Diagonal, Tool::Round].get(tool) {
                Some(&tool) => drop(draw(&mut document, tool, ["wall", "brick", "floor", "hall"][brush], from, to)),
                None => drop(round_corner(&mut document, IVec2::from(from).as_dvec2() + 0.3)),
            }
            let findings = findings(&document);
            prop_assert!(findings.iter().all(|it| it.contains("start")), "{findings:?} in {}", written(&document));
        }
    }
}
