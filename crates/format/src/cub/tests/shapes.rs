//! Reading pieces, ramps, decks, ornaments, triggers and messages.

use glam::{dvec2, ivec2};

use super::world::{found, maze, only_message};
use crate::maze::Tile;
use crate::shape::{Corner, Shape};

const ROOM: &str = "111111/1N0a01/111111";

#[test]
fn a_shape_is_wall_unless_it_has_a_zone_in_any_order_of_clauses() {
    for (clauses, shape, is_wall) in [
        (
            "shape diagonal SE",
            Shape::Diagonal(Corner::SouthEast),
            true,
        ),
        (
            "shape hollow NW; wall builtin:brick",
            Shape::Hollow(Corner::NorthWest),
            true,
        ),
        (
            "zone z; shape round NE",
            Shape::Round(Corner::NorthEast),
            false,
        ),
        ("shape pillar 0.3; zone z", Shape::Pillar(0.3125), false),
    ] {
        let maze = maze(&format!(
            "ZONE z height 0.25 2/TILE a {clauses}/11111/1N001/100a1/11111"
        ));
        assert_eq!(maze.piece(ivec2(3, 2)).unwrap().shape, shape);
        assert_eq!(
            matches!(maze.tile(ivec2(3, 2)), Tile::Piece(_)),
            is_wall,
            "{clauses}"
        );
    }
}

#[test]
fn a_piece_of_wall_closes_the_map_only_on_the_sides_that_it_covers() {
    let with = |corner: &str| found(&format!("TILE a shape diagonal {corner}/1111/1N01/10a/111"));
    assert_eq!(with("SE"), [""; 0]);
    assert_eq!(with("SW"), ["open-map@10:3"]);
}

#[test]
fn a_ramp_spans_the_rectangle_of_all_its_cells() {
    let maze = maze(&format!(
        "TILE a glow/ZONE r height 0.25 3; ramp W 1/{ROOM}//ZONES/./..r.r"
    ));
    let zone = maze.zones.at(ivec2(2, 1));
    let floor = |x| zone.first_headroom(false, dvec2(x, 1.5)).floor;
    assert_eq!([5.0, 4.0, 2.0].map(floor), [0.25, 0.5, 1.0]);
}

#[test]
fn ornaments_keep_their_order() {
    let maze =
        maze("TILE a ornament builtin:plinth 0 0.5; ornament builtin:pennant -1 2/1a1/1N1/111");
    let ornaments = &maze.ornaments[&maze.cells[ivec2(1, 0)]];
    let heights = Vec::from_iter(ornaments.iter().map(|it| (it.foot, it.head)));
    assert_eq!(heights, [(0.0, 0.5), (-1.0, 2.0)]);
}

#[test]
fn each_wrong_clause_has_one_finding_that_names_the_cause() {
    let five = ["ornament builtin:plinth 0 1"; 5].join("; ");
    let long = format!("message {}", "x".repeat(201));
    for (clauses, cause) in [
        ("shape oval NE", "diagonal"),
        ("shape round N", "NE"),
        ("shape pillar 0.6", "radius"),
        ("shape round NE; zone q", "`q` is not a zone"),
        ("zone q", "with a `shape`"),
        ("shape round NE; mirror", "only a plain wall"),
        ("ornament builtin:plinth 1", "foot and its head"),
        ("ornament builtin:plinth 1 1", "not above its foot"),
        ("barrel; ornament builtin:plinth 0 1", "only a wall"),
        (&five, "4 ornaments"),
        (&long, "200"),
        ("trigger lost", "nothing answers"),
        ("item medkit; name lost", "no switch or trigger"),
        ("item medkit; upper", "no deck"),
    ] {
        let message = only_message(&format!("TILE a {clauses}/11111/1N001/100a1/11111"));
        assert!(message.contains(cause), "{clauses}: {message}");
    }
    for (clauses, cause) in [
        ("ramp E 2", "too steep"),
        ("ramp E 3", "under the ceiling"),
        ("ramp E 0", "where it starts"),
        ("ramp up 1", "`up`"),
        ("ramp E 1; lift 1", "cannot move"),
        ("deck 0 1", "above the floor"),
        ("deck 1 4", "pass the ceiling"),
        ("deck 2 1", "not above its bottom"),
        ("deck 1", "two numbers"),
        ("deck 1 2; deck 2 3", "one deck"),
        ("deck 1 2; ramp E 1", "neither moves"),
    ] {
        let message = only_message(&format!(
            "ZONE z height 0 3; {clauses}/1111/1N01/1111//ZONES/./..z"
        ));
        assert!(message.contains(cause), "{clauses}: {message}");
    }
}

#[test]
fn the_way_to_the_exit_follows_ramps_decks_and_triggers() {
    let legend = "TILE X exit/TILE k item key-red; upper/TILE L lock red/TILE t trigger go/\
                  TILE H door; name go/ZONE h height 0 3/ZONE b height 0 3; deck 1.25 1.5";
    let codes = |ramp: &str, row: &str| {
        let lines = format!(
            "{legend}/ZONE r height 0 3; {ramp}/11111111111/{row}/11110011111/11111111111//ZONES/./.hrrbhhhhh/....bh"
        );
        Vec::from_iter(
            found(&lines)
                .iter()
                .map(|it| it.split('@').next().unwrap().to_owned()),
        )
    };
    assert_eq!(codes("ramp E 1.5", "1E00ktL0H0X"), [""; 0]);
    assert!(codes("ramp E 0.5", "1E00ktL0H0X").contains(&"unreachable".into()));
    assert!(codes("ramp E 1.5", "1E00k0L0HtX").contains(&"unreachable".into()));
}
