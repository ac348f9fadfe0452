//! Whether a level's keys and exits can be reached, given its locks.

use glam::IVec2;

use super::rows::CubRows;
use crate::format::finding::{Code, Note};
use crate::format::maze::{Item, KeyColor, Maze, Role, Tile};
use crate::format::report::Findings;
use crate::grid::{self, Grid};

pub(super) fn check(maze: &Maze, rows: &CubRows<'_>, findings: &mut Findings) {
    let is_goal = |role: Role| matches!(role, Role::Exit | Role::Item(Item::Key(_)));
    if !maze.has_role(is_goal) {
        return;
    }
    let goals: Vec<(IVec2, Role)> = maze.roles().filter(|&(_, role)| is_goal(role)).collect();
    let reached = reach_finding_keys(maze, &goals);
    for (cell, role) in goals {
        if reached[cell] {
            continue;
        }
        let name = match role {
            Role::Item(Item::Key(key)) => format!("{} key", key.name()),
            _ => "exit".into(),
        };
        let message = format!("this {name} cannot be reached from the start");
        let hint = "open a way to it, and put each key on this side of its door";
        findings.add(Code::Obstructed, || {
            rows.point_at(cell, Note::new(message, hint))
        });
    }
}

/// Each key that is found may open the way to another.
fn reach_finding_keys(maze: &Maze, goals: &[(IVec2, Role)]) -> Grid<bool> {
    let mut held = Vec::new();
    loop {
        let reached = reach(maze, &held);
        let held_before = held.len();
        for &(cell, role) in goals {
            if let Role::Item(Item::Key(key)) = role
                && reached[cell]
                && !held.contains(&key)
            {
                held.push(key);
            }
        }
        if held.len() == held_before {
            return reached;
        }
    }
}

fn reach(maze: &Maze, held: &[KeyColor]) -> Grid<bool> {
    let passable = |cell: IVec2| {
        let properties = maze.properties(cell);
        let is_wall = matches!(maze.tile(cell), Tile::Wall(_));
        let is_locked = matches!(properties.role, Some(Role::Lock(key)) if !held.contains(&key));
        !is_wall && !is_locked && !properties.solid
    };
    let may_step = |from: IVec2, to: IVec2| {
        passable(from) && (passable(to) || maze.properties(to).role == Some(Role::Exit))
    };
    grid::flood(maze.cells.size(), [maze.start.cell()], may_step)
}
