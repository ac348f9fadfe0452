//! Rules about the whole board: its border, what it must hold, and what can be reached.

use glam::{IVec2, ivec2};

use super::rows::Rows;
use crate::format::board::{Board, Marker, Material, Square, TileGame};
use crate::format::finding::{Code, Note};
use crate::format::report::Findings;
use crate::grid::{self, Grid};

pub(super) fn check(board: &Board, rows: &Rows<'_>, findings: &mut Findings) {
    if !board.hex {
        check_border(board, rows, findings);
    }
    let prefix = if board.hex { "x" } else { "" };
    let has = |marker: Marker| board.find(marker).next().is_some();
    let needed = [
        (has(Marker::Start), Code::NoPlayer, "start", 'P'),
        (has(Marker::Exit), Code::NoExit, "exit", 'E'),
        (
            has(Marker::Collectible) || has(Marker::SecretWall),
            Code::NoCollectible,
            "collectible",
            'C',
        ),
    ];
    for (_, code, name, letter) in needed.into_iter().filter(|(present, ..)| !present) {
        findings.add(code, || {
            Note::new(
                format!("the map has no {name}"),
                format!("change a floor cell to `{prefix}{letter}`"),
            )
        });
    }

    let single = match board.hex {
        true => [
            (Marker::Start, Code::ManyPlayers, "start"),
            (Marker::Exit, Code::ManyExits, "exit"),
        ],
        false => [
            (Marker::Start, Code::SpareStart, "start"),
            (Marker::Exit, Code::SpareExit, "exit"),
        ],
    };
    for (marker, code, name) in single
        .into_iter()
        .filter(|_| board.game != TileGame::Pacman)
    {
        for cell in board.find(marker).skip(1) {
            findings.add(code, || {
                rows.point_at(
                    cell,
                    Note::new(
                        format!("a second {name}"),
                        format!("{} has only one", board.game.name()),
                    ),
                )
            });
        }
    }
    if has(Marker::Start) {
        check_paths(board, rows, findings);
    }
}

fn check_border(board: &Board, rows: &Rows<'_>, findings: &mut Findings) {
    let last = board.squares.size() - 1;
    let is_gap = |cell: IVec2| {
        board.squares.contains(cell)
            && (cell.cmpeq(IVec2::ZERO) | cell.cmpeq(last)).any()
            && rows.is_written_open(cell)
    };
    // The cells along one gap are one fault.
    for cell in grid::positions(last + 1)
        .filter(|&cell| is_gap(cell) && !is_gap(cell - IVec2::X) && !is_gap(cell - IVec2::Y))
    {
        findings.add(Code::OpenMap, || {
            rows.point_at(
                cell,
                Note::new("the border has a gap here", "close it with `1`"),
            )
        });
    }
}

/// The cells that a player can step on. A path may end on a square that `ends_path`, but not go on from it.
fn reach(board: &Board, ends_path: impl Fn(Square) -> bool) -> Grid<bool> {
    let starts = board
        .find(Marker::Start)
        .take(if board.game == TileGame::Pacman {
            usize::MAX
        } else {
            1
        });
    let is_open = |square: Square| {
        !square.terrain.is_solid() && !matches!(square.terrain.material(), Material::Spikes(_))
    };
    grid::flood(board.squares.size(), starts, |from, to| {
        !ends_path(board.at(from)) && is_open(board.at(to))
    })
}

fn check_paths(board: &Board, rows: &Rows<'_>, findings: &mut Findings) {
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
    for (cell, name) in best_exit
        .map(|cell| (cell, "exit"))
        .into_iter()
        .chain(prizes.map(|cell| (cell, "collectible")))
    {
        if past_obstacles[cell] {
            continue;
        }
        // A row of dots in one sealed room is one fault.
        explained[cell] = true;
        if [ivec2(-1, 0), ivec2(0, -1)]
            .iter()
            .any(|&step| explained.get(cell + step) == Some(true))
        {
            continue;
        }
        let (code, cause, hint) = match by_walls[cell] {
            false => (sealed, "is sealed off from the start", "open a way to it"),
            true => (
                obstructed,
                "lies behind the exit or an enemy",
                "open a way round",
            ),
        };
        findings.add(code, || {
            rows.point_at(cell, Note::new(format!("this {name} {cause}"), hint))
        });
    }
}
