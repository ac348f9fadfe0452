//! Rules about a cell and its neighbours: the map is closed, and doors stand in doorways.

use glam::{IVec2, ivec2};

use super::cells::Cell;
use super::rows::CubRows;
use crate::features::Features;
use crate::format::finding::{Code, Note};
use crate::format::maze::Span;
use crate::format::report::Findings;
use crate::grid::{self, Grid, SIDES};

/// North, east, south, west.
fn neighbours(cells: &Grid<Cell>, at: IVec2) -> [Cell; 4] {
    SIDES.map(|side| cells.get(at + side).unwrap_or(Cell::Void))
}

/// The first side on which a cell that can be walked on meets the outside.
fn open_side(cells: &Grid<Cell>, at: IVec2) -> Option<usize> {
    let walkable = matches!(cells.get(at)?, Cell::Floor | Cell::Door | Cell::Sprite);
    if !walkable {
        return None;
    }
    let neighbours = neighbours(cells, at);
    neighbours.iter().position(|&cell| cell == Cell::Void)
}

fn may_be_wall(cell: Cell) -> bool {
    cell == Cell::Wall || cell.is_unknown()
}

/// Whether there is `wall` on two opposite sides, and what may be floor on the other two.
fn is_doorway(cells: &Grid<Cell>, at: IVec2, wall: fn(Cell) -> bool) -> bool {
    let floor = |cell: Cell| matches!(cell, Cell::Floor | Cell::Sprite) || cell.is_unknown();
    let [north, east, south, west] = neighbours(cells, at);
    (wall(north) && wall(south) && floor(east) && floor(west))
        || (wall(east) && wall(west) && floor(north) && floor(south))
}

pub(super) fn check(cells: &Grid<Cell>, rows: &CubRows<'_>, findings: &mut Findings) {
    const EARLIER: [IVec2; 4] = [ivec2(-1, 0), ivec2(-1, -1), ivec2(0, -1), ivec2(1, -1)];
    for (at, cell) in cells.iter() {
        // The cells along one gap are one fault.
        if let Some(side) = open_side(cells, at)
            && EARLIER
                .iter()
                .all(|&step| open_side(cells, at + step).is_none())
        {
            findings.add(Code::OpenMap, || {
                let side = ["above", "to the right of", "below", "to the left of"][side];
                let message = format!("the map is open: there is nothing {side} this cell");
                rows.point_at(at, Note::new(message, "close the gap with `1`"))
            });
        }
        if cell == Cell::Door && !is_doorway(cells, at, may_be_wall) {
            findings.add(Code::Door, || {
                let hint = "a door needs walls on two opposite sides and floor on the other two";
                rows.point_at(at, Note::new("this door is not in a doorway", hint))
            });
        }
    }
}

pub(super) fn guess_unknown_cells(cells: &mut Grid<Cell>, features: Features) {
    for at in grid::positions(cells.size()) {
        cells[at] = match cells[at] {
            Cell::Unknown | Cell::UnknownTwo if neighbours(cells, at).contains(&Cell::Void) => {
                Cell::Wall
            }
            Cell::Unknown => Cell::Floor,
            Cell::UnknownTwo if !is_doorway(cells, at, |cell| cell == Cell::Wall) => Cell::Sprite,
            Cell::UnknownTwo if features.doors => Cell::Door,
            Cell::UnknownTwo => Cell::Floor,
            known => known,
        };
    }
}

/// A door runs between the sides that hold it best, so that a row of doors makes one wide gate.
pub(super) fn door_span(cells: &Grid<Cell>, at: IVec2) -> Span {
    let [north, east, south, west] = neighbours(cells, at).map(|cell| match cell {
        Cell::Wall | Cell::Void => 2,
        Cell::Door => 1,
        _ => 0,
    });
    if east + west >= north + south {
        Span::EastWest
    } else {
        Span::NorthSouth
    }
}
