//! Whether a level's keys and exits can be reached, given its locks.

use glam::IVec2;

use super::cells::Rows;
use crate::format::finding::{Code, Note};
use crate::format::maze::{Duty, Item, Key, Maze, Tile};
use crate::format::report::Findings;
use crate::grid;

pub(super) fn check(maze: &Maze, rows: &Rows<'_>, findings: &mut Findings) {
    let is_goal = |duty: Option<Duty>| matches!(duty, Some(Duty::Exit | Duty::Item(Item::Key(_))));
    if !maze.traits.iter().any(|traits| is_goal(traits.duty)) {
        return;
    }
    let goals: Vec<(IVec2, Duty)> = maze
        .duties()
        .filter(|&(_, duty)| is_goal(Some(duty)))
        .collect();
    let mut held = [false; Key::NAMED.len()];
    // Each key that is found may open the way to another.
    let reached = loop {
        let passable = |cell: IVec2| match (maze.tile(cell), maze.traits(cell)) {
            (Tile::Wall(_), _) => false,
            (_, traits) => {
                !traits.solid
                    && !matches!(traits.duty, Some(Duty::Lock(key)) if !held[key as usize])
            }
        };
        let may_step = |from: IVec2, to: IVec2| {
            passable(from) && (passable(to) || maze.traits(to).duty == Some(Duty::Exit))
        };
        let reached = grid::flood(maze.cells.size(), [maze.start.cell()], may_step);
        let found = Key::NAMED.map(|(_, key)| {
            goals
                .iter()
                .any(|&(cell, duty)| duty == Duty::Item(Item::Key(key)) && reached[cell])
        });
        if std::mem::replace(&mut held, found) == found {
            break reached;
        }
    };
    for &(cell, duty) in goals.iter().filter(|&&(cell, _)| !reached[cell]) {
        let name = if let Duty::Item(Item::Key(key)) = duty {
            format!("{} key", key.name())
        } else {
            "exit".into()
        };
        let hint = "open a way to it, and put each key on this side of its door";
        findings.add(Code::Obstructed, || {
            rows.point_at(
                cell,
                Note::new(
                    format!("this {name} cannot be reached from the start"),
                    hint,
                ),
            )
        });
    }
}
