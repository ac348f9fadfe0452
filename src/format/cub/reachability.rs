//! Whether a level's keys and exits can be reached, and if not, what is likely in the way.

use glam::IVec2;

use super::explorer::{Explorer, Waiver};
use super::rows::CubRows;
use crate::format::finding::{Code, Note};
use crate::format::maze::{Item, Maze, Role};
use crate::format::report::Findings;
use crate::format::zones::{BODY_HEIGHT, HIGHEST_JUMP};

const USUAL_HINT: &str = "open a way to it, and put each key on this side of its door";

/// A key or an exit that cannot be reached.
struct LostGoal {
    cell: IVec2,
    role: Role,
    /// The least that would let a player get there.
    waiver: Option<Waiver>,
}

pub(super) fn check(maze: &Maze, rows: &CubRows<'_>, findings: &mut Findings) {
    let mut lost = lost_goals(maze);
    // In one plain storey there are only walls and locks to blame.
    if !maze.is_flat() {
        find_causes(maze, &mut lost);
    }
    for LostGoal { cell, role, waiver } in lost {
        findings.add(Code::Obstructed, || {
            let name = match role {
                Role::Item(Item::Key(key)) => format!("{} key", key.name()),
                _ => "exit".into(),
            };
            let message = format!("this {name} cannot be reached from the start");
            rows.point_at(cell, Note::new(message, hint(waiver)))
        });
    }
}

fn lost_goals(maze: &Maze) -> Vec<LostGoal> {
    let is_goal = |role: Role| matches!(role, Role::Exit | Role::Item(Item::Key(_)));
    if !maze.has_role(is_goal) {
        return Vec::new();
    }
    let goals = maze.roles().filter(|&(_, role)| is_goal(role));
    let mut lost: Vec<LostGoal> = goals
        .map(|(cell, role)| LostGoal {
            cell,
            role,
            waiver: None,
        })
        .collect();
    let explorer = explore(&lost, maze, Waiver::Nothing);
    lost.retain(|goal| !explorer.reaches(goal.cell));
    lost
}

/// Gaps are jumped only if that may help, since it costs the most.
fn explore<'a>(goals: &[LostGoal], maze: &'a Maze, waiver: Waiver) -> Explorer<'a> {
    let mut explorer = Explorer::through(maze, waiver);
    let has_gaps = maze.zones.cells.is_some() && waiver < Waiver::Ledges;
    if has_gaps && !goals.iter().all(|goal| explorer.reaches(goal.cell)) {
        explorer.jump_gaps();
    }
    explorer
}

fn find_causes(maze: &Maze, lost: &mut [LostGoal]) {
    let has_switches = maze.properties.iter().any(|tile| tile.circuit.is_some());
    let has_locks = maze.has_role(|role| matches!(role, Role::Lock(_)));
    let has_heights = maze.zones.cells.is_some();
    for (waiver, applies) in [
        (Waiver::Switches, has_switches),
        (Waiver::Keys, has_locks),
        (Waiver::Ledges, has_heights),
        (Waiver::LowGaps, has_heights),
    ] {
        if !applies || lost.iter().all(|goal| goal.waiver.is_some()) {
            continue;
        }
        let explorer = explore(lost, maze, waiver);
        for goal in lost.iter_mut().filter(|goal| explorer.reaches(goal.cell)) {
            goal.waiver.get_or_insert(waiver);
        }
    }
}

fn hint(waiver: Option<Waiver>) -> String {
    match waiver {
        Some(Waiver::Switches) => {
            "a door or a lift on the way needs its switch; put that on this side, with a way back"
                .into()
        }
        Some(Waiver::Keys) => {
            "a door on the way needs its key; put that on this side, with a way back".into()
        }
        Some(Waiver::Ledges) => {
            format!("a ledge on the way is more than {HIGHEST_JUMP} high; add a step or a lift")
        }
        Some(Waiver::LowGaps) => format!(
            "an opening on the way is less than {BODY_HEIGHT} high; raise the ceiling there"
        ),
        Some(Waiver::Nothing) | None => USUAL_HINT.into(),
    }
}
