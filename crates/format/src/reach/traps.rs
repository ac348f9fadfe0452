//! Places that a player can get into, but neither leave nor die in.

use std::collections::BTreeSet;
use std::iter;

use glam::IVec2;

use super::areas::AreaId;
use super::explorer::Explorer;
use super::goals;
use super::ground::{ALL_CIRCUITS, CIRCUIT_BITS, MoveMode, Unlocks, circuit_bit};
use super::leaps::Transition;
use crate::grid::positions;
use crate::maze::Role;
use crate::place::Place;
use crate::zones::Circuit;

pub(crate) struct Trap {
    pub cell: IVec2,
    /// What a player lacks to get out. `None` if nothing would help.
    pub lack: Option<&'static str>,
}

/// A playthrough in which the player skips one key or switch, or none.
struct Scenario {
    missed: Unlocks,
    /// For each area, whether the player reaches it, before any leaps are added to the search.
    is_reached: Vec<bool>,
}

impl Scenario {
    fn lack(&self) -> Option<&'static str> {
        match self.missed {
            0 => None,
            missed if missed & ALL_CIRCUITS == 0 => Some("a key"),
            _ => Some("a switch"),
        }
    }

    fn unreached(&self) -> impl Iterator<Item = AreaId> {
        let areas = (0..).zip(&self.is_reached);
        areas.filter_map(|(area, is_reached)| (!is_reached).then_some(area))
    }
}

/// For each area, the transitions into it, each with its source area.
type IncomingTransitions = Vec<Vec<(AreaId, Transition)>>;

impl Explorer<'_> {
    /// The triggers that shut a door, after which no exit can be reached.
    pub fn shut_ins(&self) -> Vec<IVec2> {
        let maze = self.ground.maze;
        // If circuits share bits, it cannot be told which of them a player has.
        if u32::from(maze.circuit_count) > CIRCUIT_BITS || !maze.has_role(|role| role == Role::Exit)
        {
            return Vec::new();
        }
        let shut_in = |circuit, move_mode| {
            let (after, cell) =
                Explorer::after_shutting(maze, circuit, self.all_unlocks(), move_mode)?;
            let has_end = after.ends().into_iter().any(|area| after.is_visited(area));
            (!has_end).then_some(cell)
        };
        let circuits = BTreeSet::from_iter(maze.properties.iter().filter_map(|tile| tile.shut_by));
        let is_suspect = |&circuit: &Circuit| {
            self.all_unlocks() & circuit_bit(Some(circuit)) != 0
                && shut_in(circuit, MoveMode::Stepping).is_some()
        };
        let suspects = circuits.into_iter().filter(is_suspect);
        suspects
            .filter_map(|circuit| shut_in(circuit, MoveMode::Leaping))
            .collect()
    }

    pub fn traps(mut self) -> Vec<Trap> {
        let ends = self.ends();
        let scenarios = self.scenarios();
        let is_doomed = self.doomed(&ends, &scenarios);
        if !is_doomed.contains(&true) {
            return Vec::new();
        }
        if self.move_mode == MoveMode::Stepping {
            self.enable_leaps(&is_doomed);
        }
        let incoming_transitions = self.incoming_transitions();
        let mut is_reported = vec![false; self.areas.all.len()];
        let mut traps = Vec::new();
        for scenario in scenarios {
            let lack = scenario.lack();
            // A leap that lands in an area which stepping did not reach is assumed to escape.
            let ends = Vec::from_iter(scenario.unreached().chain(ends.iter().copied()));
            let is_safe = self.safe_without(scenario.missed, &ends, &incoming_transitions);
            for (area, unlocks) in (0..).zip(self.visit_without(scenario.missed)) {
                if let Some(unlocks) = unlocks.filter(|_| !is_safe[area as usize]) {
                    let cell = self.bottom_of(area, unlocks, &mut is_reported);
                    traps.extend(cell.map(|cell| Trap { cell, lack }));
                }
            }
        }
        traps
    }

    /// A scenario that misses nothing, and then one for each key and switch that can be skipped.
    fn scenarios(&self) -> Vec<Scenario> {
        let optional = self.all_unlocks() & !self.granted & !self.triggered;
        let bits = (0..Unlocks::BITS).map(|bit| 1 << bit);
        let misses = iter::once(0).chain(bits.filter(|bit| optional & bit != 0));
        let scenario = |missed| {
            let visits = self.visit_without(missed);
            let is_reached = visits.iter().map(Option::is_some).collect();
            Scenario { missed, is_reached }
        };
        misses.map(scenario).collect()
    }

    /// For each area, whether some scenario leaves the player there with no route to an end.
    fn doomed(&self, ends: &[AreaId], scenarios: &[Scenario]) -> Vec<bool> {
        let incoming_transitions = self.incoming_transitions();
        let mut is_doomed = vec![false; self.areas.all.len()];
        for scenario in scenarios {
            let is_safe = self.safe_without(scenario.missed, ends, &incoming_transitions);
            for (area, is_doomed) in is_doomed.iter_mut().enumerate() {
                *is_doomed |= scenario.is_reached[area] && !is_safe[area];
            }
        }
        is_doomed
    }

    /// The areas in which a run ends. In a map with no exit, the start and the largest area count
    /// as its ends.
    fn ends(&self) -> Vec<AreaId> {
        let maze = self.ground.maze;
        let exits = maze.roles().filter(|&(_, role)| role == Role::Exit);
        let stances = exits.flat_map(|(exit, _)| goals::stances_at_exit(exit, &self.ground));
        let mut ends: Vec<AreaId> = self.areas_of(stances.collect()).collect();
        if ends.is_empty() {
            let visited = (0..self.areas.all.len() as AreaId).filter(|&it| self.is_visited(it));
            ends.extend(visited.max_by_key(|&area| self.areas.all[area as usize].cell_count));
            ends.extend(&self.starts);
        }
        if maze.zones.all.iter().any(|zone| zone.harm > 0) {
            let hurts = |&part: &Place| maze.zone(part).harm > 0 && !maze.is_wall(part);
            for part in positions(maze.cells.size())
                .flat_map(|cell| maze.parts(cell))
                .filter(hurts)
            {
                match self.areas.of_place(part) {
                    Some(area) if ends.last() == Some(&area) => {}
                    Some(area) => ends.push(area),
                    None => ends.extend(self.areas_of(goals::stances_on(part, 0.0, &self.ground))),
                }
            }
        }
        ends
    }

    fn incoming_transitions(&self) -> IncomingTransitions {
        let mut incoming_transitions = vec![Vec::new(); self.areas.all.len()];
        for (from, unlocks) in (0..).zip(&self.visits) {
            let Some(unlocks) = *unlocks else {
                continue;
            };
            for transition in self.open_transitions_from(from, unlocks) {
                incoming_transitions[transition.to as usize].push((from, transition));
            }
        }
        incoming_transitions
    }

    /// For each area, whether a player who lacks `missed` gets from there to an end, or to
    /// `missed`.
    fn safe_without(
        &self,
        missed: Unlocks,
        ends: &[AreaId],
        incoming_transitions: &IncomingTransitions,
    ) -> Vec<bool> {
        let is_open = |(_, transition): &&(AreaId, Transition)| transition.is_open_with(!missed);
        let mut frontier = ends.to_vec();
        for area in 0..self.areas.all.len() as AreaId {
            if self.gives_to(area, !missed) & missed != 0 {
                frontier.push(area);
            }
        }
        for &(from, transition) in incoming_transitions.iter().flatten().filter(is_open) {
            if transition.gives & missed != 0 {
                frontier.push(from);
            }
        }
        let mut is_safe = vec![false; self.areas.all.len()];
        while let Some(area) = frontier.pop() {
            if !is_safe[area as usize] {
                is_safe[area as usize] = true;
                let open = incoming_transitions[area as usize].iter().filter(is_open);
                frontier.extend(open.map(|(from, _)| from));
            }
        }
        is_safe
    }

    /// The lowest cell that a doomed area leads to. `None` if the area leads into a trap that is
    /// already reported.
    fn bottom_of(
        &self,
        first: AreaId,
        unlocks: Unlocks,
        is_reported: &mut [bool],
    ) -> Option<IVec2> {
        let mut trap = BTreeSet::new();
        let mut is_new = true;
        let mut frontier = vec![first];
        while let Some(area) = frontier.pop() {
            if is_reported[area as usize] {
                is_new &= trap.contains(&area);
                continue;
            }
            is_reported[area as usize] = true;
            trap.insert(area);
            frontier.extend(
                self.open_transitions_from(area, unlocks)
                    .map(|transition| transition.to),
            );
        }
        let areas = trap.into_iter().map(|area| &self.areas.all[area as usize]);
        let depth = |place: Place| self.ground.heights_in_middle(place).lowest;
        let lowest = areas.min_by(|one, other| {
            let by_cells = (one.cell_count == 0).cmp(&(other.cell_count == 0));
            by_cells.then(depth(one.place).total_cmp(&depth(other.place)))
        });
        lowest.filter(|_| is_new).map(|area| area.place.cell)
    }
}
