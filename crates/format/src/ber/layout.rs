//! Rules about the whole board: its border, what it must hold, and what can be reached.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use glam::IVec2;

use super::rows::BerRows;
use crate::board::{Board, Marker, Material, Square, TileGame};
use crate::finding::{Code, Note};
use crate::grid::{self, Grid};
use crate::report::Findings;

/// `walls` are the unknown characters that have been taken for wall.
pub(super) fn check(
    board: &Board,
    rows: &BerRows<'_>,
    walls: &BTreeSet<char>,
    findings: &mut Findings,
) {
    if !board.hex {
        check_border(board, rows, walls, findings);
    }
    check_required(board, findings);
    if board.game != TileGame::Pacman {
        check_duplicates(board, rows, findings);
    }
    if has(board, Marker::Start) {
        check_paths(board, rows, findings);
    }
}

fn has(board: &Board, marker: Marker) -> bool {
    board.find(marker).next().is_some()
}

fn check_required(board: &Board, findings: &mut Findings) {
    let prefix = if board.hex { "x" } else { "" };
    let mut report = |code: Code, name: &str, letter: char| {
        let hint = format!("change a floor cell to `{prefix}{letter}`");
        findings.add(code, || Note::new(format!("the map has no {name}"), hint));
    };
    if !has(board, Marker::Start) {
        report(Code::NoPlayer, "start", 'P');
    }
    if !has(board, Marker::Exit) {
        report(Code::NoExit, "exit", 'E');
    }
    if !has(board, Marker::Collectible) && !has(board, Marker::SecretWall) {
        report(Code::NoCollectible, "collectible", 'C');
    }
}

/// Reports every start and exit but the first.
fn check_duplicates(board: &Board, rows: &BerRows<'_>, findings: &mut Findings) {
    let mut report = |marker: Marker, code: Code, name: &str| {
        for cell in board.find(marker).skip(1) {
            findings.add(code, || {
                let hint = format!("{} has only one", board.game.name());
                rows.point_at(cell, Note::new(format!("a second {name}"), hint))
            });
        }
    };
    if board.hex {
        report(Marker::Start, Code::ManyPlayers, "start");
        report(Marker::Exit, Code::ManyExits, "exit");
    } else {
        report(Marker::Start, Code::SpareStart, "start");
        report(Marker::Exit, Code::SpareExit, "exit");
    }
}

fn check_border(
    board: &Board,
    rows: &BerRows<'_>,
    walls: &BTreeSet<char>,
    findings: &mut Findings,
) {
    let last = board.squares.size() - 1;
    let is_gap = |cell: IVec2| {
        let is_on_border = (cell.cmpeq(IVec2::ZERO) | cell.cmpeq(last)).any();
        is_on_border && board.squares.contains(cell) && rows.is_written_open(cell, walls)
    };
    for cell in grid::positions(board.squares.size()) {
        // The cells along one gap are one fault.
        if is_gap(cell) && !is_gap(cell - IVec2::X) && !is_gap(cell - IVec2::Y) {
            findings.add(Code::OpenMap, || {
                let note = Note::new("the border has a gap here", "close it with `1`");
                rows.point_at(cell, note)
            });
        }
    }
}

/// The cells that a player can step on. A path may end on a square that `ends_path`, but not go on
/// from it.
fn reach(board: &Board, ends_path: impl Fn(Square) -> bool) -> Grid<bool> {
    let players = match board.game {
        TileGame::Pacman => usize::MAX,
        TileGame::Classic | TileGame::Celeste => 1,
    };
    let starts = board.find(Marker::Start).take(players);
    let is_open = |square: Square| {
        !square.terrain.is_solid() && !matches!(square.terrain.material(), Material::Spikes(_))
    };
    grid::flood(board.squares.size(), starts, |from, to| {
        !ends_path(board.at(from)) && is_open(board.at(to))
    })
}

pub(super) fn has_exit_in_the_way(board: &Board) -> bool {
    if board.game == TileGame::Celeste {
        return false;
    }
    let short_of_exits = reach(board, |square| square.marker == Marker::Exit);
    // Lazy, since nearly every map can skip this second flood fill.
    let by_walls = LazyCell::new(|| reach(board, |_| false));
    let mut collectibles = board.find(Marker::Collectible);
    collectibles.any(|cell| !short_of_exits[cell] && by_walls[cell])
}

fn check_paths(board: &Board, rows: &BerRows<'_>, findings: &mut Findings) {
    let by_walls = reach(board, |_| false);
    let past_obstacles = match board.game {
        TileGame::Classic => reach(board, |square| {
            matches!(square.marker, Marker::Exit | Marker::Enemy)
        }),
        TileGame::Pacman => reach(board, |square| square.marker == Marker::Exit),
        TileGame::Celeste => by_walls.clone(),
    };
    let (sealed, obstructed) = match board.game {
        TileGame::Pacman => (Code::UnreachableDot, Code::ObstructedDot),
        _ => (Code::Unreachable, Code::Obstructed),
    };
    // One exit within reach is enough.
    let best_exit = board
        .find(Marker::Exit)
        .min_by_key(|&cell| (!past_obstacles[cell], !by_walls[cell]));
    let prizes = board
        .find(Marker::Collectible)
        .chain(board.find(Marker::SecretWall));
    let mut explained = Grid::new(board.squares.size(), false);
    let exit = best_exit.map(|cell| (cell, "exit"));
    let prizes = prizes.map(|cell| (cell, "collectible"));
    for (cell, name) in exit.into_iter().chain(prizes) {
        if past_obstacles[cell] {
            continue;
        }
        // A row of dots in one sealed room is one fault.
        explained[cell] = true;
        let is_explained = |cell: IVec2| explained.get(cell) == Some(true);
        if is_explained(cell - IVec2::X) || is_explained(cell - IVec2::Y) {
            continue;
        }
        let mut report = |code: Code, cause: &str, hint: &str| {
            findings.add(code, || {
                rows.point_at(cell, Note::new(format!("this {name} {cause}"), hint))
            });
        };
        if by_walls[cell] {
            let cause = "lies behind the exit or an enemy";
            report(obstructed, cause, "open a way round");
        } else {
            report(sealed, "is sealed off from the start", "open a way to it");
        }
    }
}
