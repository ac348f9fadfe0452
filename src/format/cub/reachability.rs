//! Whether a level's keys and exits can be reached, given its locks.

use glam::IVec2;

use super::cells::Rows;
use crate::format::finding::{Code, Note};
use crate::format::maze::{Item, KeyColor, Maze, Role, Tile};
use crate::format::report::Findings;
use crate::grid;

pub(super) fn check(maze: &Maze, rows: &Rows<'_>, findings: &mut Findings) {
    let is_goal = |role: Option<Role>| matches!(role, Some(Role::Exit | Role::Item(Item::Key(_))));
    if !maze
        .properties
        .iter()
        .any(|properties| is_goal(properties.role))
    {
        return;
    }
    let goals: Vec<(IVec2, Role)> = maze
        .roles()
        .filter(|&(_, role)| is_goal(Some(role)))
        .collect();
    let mut held = [false; KeyColor::NAMED.len()];
    // Each key that is found may open the way to another.
    let reached = loop {
        let passable = |cell: IVec2| match (maze.tile(cell), maze.properties(cell)) {
            (Tile::Wall(_), _) => false,
            (_, properties) => {
                !properties.solid
                    && !matches!(properties.role, Some(Role::Lock(key)) if !held[key as usize])
            }
        };
        let may_step = |from: IVec2, to: IVec2| {
            passable(from) && (passable(to) || maze.properties(to).role == Some(Role::Exit))
        };
        let reached = grid::flood(maze.cells.size(), [maze.start.cell()], may_step);
        let found = KeyColor::NAMED.map(|(_, key)| {
            goals
                .iter()
                .any(|&(cell, role)| role == Role::Item(Item::Key(key)) && reached[cell])
        });
        if std::mem::replace(&mut held, found) == found {
            break reached;
        }
    };
    for &(cell, role) in goals.iter().filter(|&&(cell, _)| !reached[cell]) {
        let name = if let Role::Item(Item::Key(key)) = role {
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
