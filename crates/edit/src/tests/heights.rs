//! Painting zones, raising floors, and stairs.

use glam::{IVec2, ivec2};

use super::{dab, draw, open, written};
use crate::Document;
use crate::cells::Block;
use crate::heights::{self, ZoneSurface};
use crate::tools::Tool;
use crate::walkways::{Walkway, WalkwayKind};

fn floors(document: &Document, cells: Block) -> Vec<f64> {
    let floor = |cell| {
        document
            .definitions()
            .zone(document.zone_at(cell))
            .heights()
            .0
    };
    cells.cells().map(floor).collect()
}

#[test]
fn the_first_zone_adds_its_line_and_the_grid_and_a_fill_stops_at_a_door() {
    let mut document = open("F 1,2,3\r/\r/111111\r/1N0D01\r/111111\r/# end");
    draw(&mut document, Tool::Fill, "hall", (1, 1), (1, 1));
    let after =
        "F 1,2,3/ZONE h height 0 2.5//111111/1N0D01/111111/# end//ZONES/....../.hh.../......";
    assert_eq!(written(&document), after.replace('/', "\r/"));
    dab(&mut document, "pool", (40, 40));
    document.undo();
    assert!(!written(&document).contains("ZONE"));
}

#[test]
fn a_part_of_a_zone_is_split_off_once_and_then_only_its_line_changes() {
    let mut document = open("ZONE h height 0 2; glow/1N0001//ZONES/hhhhhh");
    let part = Block::between(ivec2(3, 0), ivec2(5, 0)).runs();
    for _ in 0..3 {
        heights::raise(&mut document, &part, ZoneSurface::Floor, 1).unwrap();
    }
    heights::raise(&mut document, &part, ZoneSurface::Ceiling, -1).unwrap();
    let zones = "ZONE h height 0 2; glow/ZONE a height 0.75 1.75; glow";
    assert_eq!(written(&document), format!("{zones}/1N0001//ZONES/hhhaah"));
}

#[test]
fn a_floor_pushes_its_ceiling_but_a_ceiling_stops_above_its_floor() {
    let mut document = open("ZONE h height 0.5 0.75/1N1//ZONES/.h");
    let patch = heights::region_at(&document, IVec2::X);
    heights::raise(&mut document, &patch, ZoneSurface::Floor, 1).unwrap();
    assert!(heights::raise(&mut document, &patch, ZoneSurface::Ceiling, -1).is_err());
    assert!(heights::raise(&mut document, &patch, ZoneSurface::Ceiling, 61).is_err());
    assert_eq!(written(&document), "ZONE h height 0.75 1/1N1//ZONES/.h");
}

#[test]
fn stairs_meet_the_floor_beyond_or_climb_and_say_when_they_are_too_short() {
    let start = "ZONE u height 1 3/1N000000001//ZONES/.........u";
    let flight = |from: i32, to: i32| {
        let mut document = open(start);
        let flight =
            Walkway::new(&document, WalkwayKind::Stairs, ivec2(from, 0), ivec2(to, 0)).unwrap();
        flight.build(&mut document).unwrap();
        let block = Block::between(ivec2(from, 0), ivec2(to, 0));
        (floors(&document, block), flight.shortfall())
    };
    assert_eq!(flight(6, 8), (vec![0.25, 0.5, 0.75], None));
    assert_eq!(flight(8, 6), flight(6, 8));
    assert_eq!(
        flight(2, 8).0,
        [0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875]
    );
    assert_eq!(
        flight(7, 8),
        (
            vec![0.25, 0.5],
            Some("It takes 3 steps to reach the floor beyond".into())
        )
    );
    assert_eq!(flight(5, 2).0, [1.0, 0.75, 0.5, 0.25]);
}

#[test]
fn a_doorway_through_the_wall_of_a_raised_room_is_no_pit_and_erasing_clears_the_zone() {
    let mut document = open("ZONE u height 1 2/1N1101//ZONES/.u..u.");
    draw(&mut document, Tool::Line, "floor", (2, 0), (3, 0));
    dab(&mut document, "nothing", (4, 1));
    assert!(written(&document).ends_with("/1N00 1/ 1111//ZONES/....../.uuu.."));
}

#[test]
fn a_level_doorway_is_one_cell_high_unless_that_would_leave_it_open_to_the_sky() {
    for (sky, zones) in [("", ".h.h."), ("SKY a.png/", ".hhh.")] {
        let mut document = open(&format!(
            "{sky}ZONE h height 0 2; ceiling 1,2,3/1N101//ZONES/.h.h."
        ));
        dab(&mut document, "door", (2, 0));
        assert!(written(&document).ends_with(zones), "{sky}");
    }
}
