//! Checks that a level's keys, bosses and exits can be reached, and suggests a cause if not. Also
//! looks for traps.

use glam::IVec2;

use super::rows::CubRows;
use crate::body::{BODY_HEIGHT, MAX_LEDGE_HEIGHT};
use crate::finding::{Code, Note};
use crate::maze::{Item, Maze, Role};
use crate::reach::{Explorer, MoveMode, Trap, Waiver};
use crate::report::Findings;

const DEFAULT_HINT: &str = "open a way to it, and put each key on this side of its door";
/// In a larger map, jumps over gaps are searched only to confirm a finding, so a trap that only
/// such a jump leads into may be missed.
const MAX_CELLS_TO_LEAP: usize = 1 << 16;

/// A key, an exit or an enemy that cannot be reached.
struct LostGoal {
    cell: IVec2,
    /// The smallest waiver that makes the goal reachable.
    waiver: Option<Waiver>,
}

#[derive(Default)]
struct Search {
    lost: Vec<LostGoal>,
    traps: Vec<Trap>,
    /// The triggers that shut the player in.
    shut_ins: Vec<IVec2>,
}

pub(super) fn check(maze: &Maze, rows: &CubRows<'_>, findings: &mut Findings) {
    let is_small = maze.cells.cells().len() <= MAX_CELLS_TO_LEAP;
    let leaps = findings.is_thorough && is_small && maze.zones.has_grid();
    let first_move_mode = if leaps {
        MoveMode::Leaping
    } else {
        MoveMode::Stepping
    };
    let Search {
        mut lost,
        traps,
        shut_ins,
    } = search(maze, first_move_mode);
    // In a flat map, only walls and locks can be the cause.
    if !maze.is_flat() || maze.circuit_count > 0 {
        find_causes(maze, &mut lost);
    }
    for LostGoal { cell, waiver } in lost {
        findings.add(Code::Obstructed, || {
            let message = format!(
                "{} cannot be reached from the start",
                name_of_goal(maze, cell)
            );
            rows.point_at(cell, Note::new(message, hint(waiver)))
        });
    }
    for Trap { cell, lack } in traps {
        findings.add(Code::Trap, || {
            let lack = lack.map_or(String::new(), |lack| format!(" before finding {lack}"));
            let message = format!("a player can get here{lack}, and then neither leave nor die");
            let hint = "add steps or a lift, keep the player out, or make the floor hurt";
            rows.point_at(cell, Note::new(message, hint))
        });
    }
    for cell in shut_ins {
        findings.add(Code::Trap, || {
            let message = "this trigger shuts a door, and then no exit can be reached";
            let hint = "give the door a `name` that a switch or a trigger on this side sets off";
            rows.point_at(cell, Note::new(message, hint))
        });
    }
}

fn name_of_goal(maze: &Maze, cell: IVec2) -> String {
    match (maze.properties(cell).role, maze.dropped_key(cell)) {
        (Some(Role::Exit), _) => "this exit".into(),
        (Some(Role::Item(Item::Key(key))), _) => format!("this {} key", key.name()),
        (_, Some(key)) => format!("this enemy, which has the {} key,", key.name()),
        (_, None) => "this boss, which seals the exit,".into(),
    }
}

/// Looks for traps only if every goal is reachable, since an unwinnable map is one big trap.
fn search(maze: &Maze, first_move_mode: MoveMode) -> Search {
    let is_goal = |role: Role| matches!(role, Role::Exit | Role::Item(Item::Key(_)));
    let goals = maze.roles().filter(|&(_, role)| is_goal(role));
    let has_exit = maze.has_role(|role| role == Role::Exit);
    let required_enemies = maze
        .required_enemies()
        .filter(|&cell| has_exit || maze.dropped_key(cell).is_some());
    let goals: Vec<IVec2> = goals
        .map(|(cell, _)| cell)
        .chain(required_enemies)
        .collect();
    let has_heights = maze.zones.has_grid();
    if goals.is_empty() && !has_heights {
        return Search::default();
    }
    let lost_to = |explorer: &Explorer<'_>| {
        let lost = goals.iter().filter(|&&cell| !explorer.reaches(cell));
        Vec::from_iter(lost.map(|&cell| LostGoal { cell, waiver: None }))
    };
    let mut explorer = Explorer::through(maze, Waiver::Nothing, first_move_mode);
    if has_heights && first_move_mode == MoveMode::Stepping && !lost_to(&explorer).is_empty() {
        drop(explorer);
        explorer = Explorer::through(maze, Waiver::Nothing, MoveMode::Leaping);
    }
    let mut search = Search {
        lost: lost_to(&explorer),
        ..Search::default()
    };
    if search.lost.is_empty() {
        search.shut_ins = explorer.shut_ins();
        if has_heights {
            search.traps = explorer.traps();
        }
    }
    search
}

fn find_causes(maze: &Maze, lost: &mut [LostGoal]) {
    let has_switches = maze.circuit_count > 0;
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
        let has_gaps = has_heights && waiver < Waiver::Ledges;
        let move_mode = if has_gaps {
            MoveMode::Leaping
        } else {
            MoveMode::Stepping
        };
        let explorer = Explorer::through(maze, waiver, move_mode);
        for goal in lost.iter_mut().filter(|goal| explorer.reaches(goal.cell)) {
            goal.waiver.get_or_insert(waiver);
        }
    }
}

fn hint(waiver: Option<Waiver>) -> String {
    match waiver {
        Some(Waiver::Switches) => {
            "it, or a door or a lift on the way, needs its switch or trigger; put that on this side, with a way back"
                .into()
        }
        Some(Waiver::Keys) => {
            "a door on the way needs its key; put that on this side, with a way back".into()
        }
        Some(Waiver::Ledges) => {
            format!("a ledge on the way is more than {MAX_LEDGE_HEIGHT} high; add a step or a lift")
        }
        Some(Waiver::LowGaps) => format!(
            "an opening on the way is less than {BODY_HEIGHT} high; raise the ceiling there"
        ),
        Some(Waiver::Nothing) | None => DEFAULT_HINT.into(),
    }
}
