//! Rules about a cell and its neighbours: the map is closed, and doors stand in doorways.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use glam::{IVec2, ivec2};

use super::cells::Cell;
use super::rows::{CubRows, FloorPlan};
use crate::Features;
use crate::finding::{Code, Note};
use crate::grid::{self, Grid, SIDES};
use crate::maze::PanelAxis;
use crate::report::Findings;

/// North, east, south, west: each as it is along the shared side.
fn neighbours(cells: &Grid<Cell>, at: IVec2) -> [Cell; 4] {
    SIDES.map(|side| cells.get(at + side).unwrap_or(Cell::Void).along(-side))
}

/// The void cells that are connected to the outside. All other void cells are walled in.
fn outside(cells: &Grid<Cell>) -> Grid<bool> {
    let last = cells.size() - 1;
    let is_on_border = |at: IVec2| (at.cmpeq(IVec2::ZERO) | at.cmpeq(last)).any();
    let is_void = |at: IVec2| cells[at] == Cell::Void;
    let border = grid::positions(cells.size()).filter(|&at| is_on_border(at) && is_void(at));
    grid::flood(cells.size(), border, |_, to| is_void(to))
}

/// The first side on which a walkable cell touches a void cell for which `counts` is true.
fn open_side(cells: &Grid<Cell>, at: IVec2, counts: impl Fn(IVec2) -> bool) -> Option<usize> {
    let cell = cells.get(at)?;
    if !cell.is_open() {
        return None;
    }
    let neighbours = neighbours(cells, at);
    let is_exposed =
        |side: usize| neighbours[side] == Cell::Void && cell.along(SIDES[side]).is_open();
    (0..SIDES.len()).find(|&side| is_exposed(side) && counts(at + SIDES[side]))
}

/// Describes the open side, but only for the first cell along a gap, since one gap is one fault.
fn start_of_gap(
    cells: &Grid<Cell>,
    at: IVec2,
    counts: impl Fn(IVec2) -> bool,
) -> Option<&'static str> {
    const EARLIER: [IVec2; 4] = [ivec2(-1, 0), ivec2(-1, -1), ivec2(0, -1), ivec2(1, -1)];
    const NAMES: [&str; 4] = ["above", "to the right of", "below", "to the left of"];
    let side = open_side(cells, at, &counts)?;
    let is_closed = |step: IVec2| open_side(cells, at + step, &counts).is_none();
    EARLIER.into_iter().all(is_closed).then_some(NAMES[side])
}

fn may_be_wall(cell: Cell) -> bool {
    matches!(cell, Cell::Wall | Cell::Pane) || cell.is_unknown()
}

/// Whether there is `wall` on two opposite sides, and what may be floor on the other two.
fn is_doorway(cells: &Grid<Cell>, at: IVec2, wall: fn(Cell) -> bool) -> bool {
    let floor = |cell: Cell| matches!(cell, Cell::Floor | Cell::Sprite) || cell.is_unknown();
    let [north, east, south, west] = neighbours(cells, at);
    (wall(north) && wall(south) && floor(east) && floor(west))
        || (wall(east) && wall(west) && floor(north) && floor(south))
}

/// In a map with no `0`, turns walled-in spaces into floor, unless no walkable cell touches them.
pub(super) fn fill_floor_of_spaces(
    cells: &mut Grid<Cell>,
    rows: &CubRows<'_>,
    findings: &mut Findings,
) {
    if rows.has('0') {
        return;
    }
    let outside = outside(cells);
    let is_inside = |at: IVec2| outside.get(at) == Some(false);
    let mut positions = grid::positions(cells.size());
    let Some(first) = positions.find(|&at| open_side(cells, at, is_inside).is_some()) else {
        return;
    };
    findings.add(Code::Pocket, || {
        let message = "the map has no `0`, and the spaces beside this cell are holes";
        rows.point_at(first, Note::new(message, "write the floor as `0`"))
    });
    for at in grid::positions(cells.size()) {
        if cells[at] == Cell::Void && is_inside(at) {
            cells[at] = Cell::Floor;
        }
    }
}

/// If the start touches walled-in spaces, turns them into floor, along with all the spaces that a
/// player can reach from there.
pub(super) fn fill_spaces_round_start(
    plan: &mut FloorPlan,
    rows: &CubRows<'_>,
    findings: &mut Findings,
) {
    let cells = &mut plan.cells;
    let Some(start) = plan.start.map(|start| start.cell()) else {
        return;
    };
    let outside = LazyCell::new(|| outside(cells));
    let is_inside = |at: IVec2| (*outside).get(at) == Some(false);
    if open_side(cells, start, is_inside).is_none() {
        return;
    }
    findings.add(Code::Pocket, || {
        let message = "the map has holes: there are spaces beside the start";
        rows.point_at(start, Note::new(message, "write the floor as `0`"))
    });
    let is_hole = |at: IVec2| cells[at] == Cell::Void && is_inside(at);
    let reached = grid::flood(cells.size(), [start], |_, to| {
        cells[to].is_open() || is_hole(to)
    });
    for (at, is_reached) in reached.iter() {
        if is_reached && cells[at] == Cell::Void {
            cells[at] = Cell::Floor;
        }
    }
}

pub(super) fn check(cells: &Grid<Cell>, rows: &CubRows<'_>, findings: &mut Findings) {
    // Only a map with a gap pays for the flood.
    let outside = LazyCell::new(|| outside(cells));
    let is_outside = |at: IVec2| (*outside).get(at).unwrap_or(true);
    for (at, cell) in cells.iter() {
        if let Some(side) = start_of_gap(cells, at, is_outside) {
            findings.add(Code::OpenMap, || {
                let message = format!("the map is open: there is nothing {side} this cell");
                rows.point_at(at, Note::new(message, "close the gap with `1`"))
            });
        } else if let Some(side) = start_of_gap(cells, at, |_| true) {
            findings.add(Code::Pocket, || {
                let message = format!("the map has a hole: there is a space {side} this cell");
                rows.point_at(at, Note::new(message, "fill it with `0` or `1`"))
            });
        }
        // The subject has no doors, wherever they stand.
        if cell == Cell::Door && !findings.is_for_subject() && !is_doorway(cells, at, may_be_wall) {
            findings.add(Code::Door, || {
                let hint = "a door needs walls on two opposite sides and floor on the other two";
                rows.point_at(at, Note::new("this door is not in a doorway", hint))
            });
        }
    }
}

/// If the outer wall is built of an unknown character, treats that character as wall inside the map
/// too.
pub(super) fn guess_walls_of_letters(cells: &mut Grid<Cell>, rows: &CubRows<'_>) {
    /// With fewer cells on the edge, the character may be an object that stands beside a gap.
    const MIN_WALL_CELLS: usize = 4;
    if !cells.cells().contains(&Cell::Unknown) {
        return;
    }
    let mut outer_cells: BTreeMap<char, usize> = BTreeMap::new();
    for (at, character) in rows.written() {
        if cells[at] == Cell::Unknown && neighbours(cells, at).contains(&Cell::Void) {
            *outer_cells.entry(character).or_default() += 1;
        }
    }
    // `O` and `o` stand for a `0` more often than for a wall.
    outer_cells.retain(|&character, count| *count >= MIN_WALL_CELLS && !"Oo".contains(character));
    for (at, character) in rows.written() {
        if outer_cells.contains_key(&character) {
            cells[at] = Cell::Wall;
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

/// A door runs along the axis with the most solid neighbours, so that a row of doors makes one wide
/// gate.
pub(super) fn door_span(cells: &Grid<Cell>, at: IVec2) -> PanelAxis {
    let [north, east, south, west] = neighbours(cells, at).map(|cell| match cell {
        Cell::Wall | Cell::Void | Cell::Pane => 2,
        Cell::Door => 1,
        _ => 0,
    });
    if east + west >= north + south {
        PanelAxis::EastWest
    } else {
        PanelAxis::NorthSouth
    }
}

pub(super) fn pane_span(cells: &Grid<Cell>, at: IVec2) -> PanelAxis {
    let [_, east, _, west] = neighbours(cells, at);
    let holds = |cell: Cell| matches!(cell, Cell::Wall | Cell::Pane);
    if holds(east) || holds(west) {
        PanelAxis::EastWest
    } else {
        PanelAxis::NorthSouth
    }
}
