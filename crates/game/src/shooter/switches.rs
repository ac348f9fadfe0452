//! Circuits: each is on or off. Any of its switches toggles it, and its triggers turn it on, once.

use cub3d_format::digest::Digest;
use cub3d_format::maze::{Maze, TileProperties};
use cub3d_format::zones::Circuit;
use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::skipped_fields::Constant;

/// The cells that a circuit joins.
#[derive(Clone, Default)]
pub(super) struct Wiring {
    switches: Vec<IVec2>,
    /// Those that it opens, and those that it shuts, in reading order.
    pub doors: Vec<IVec2>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct CircuitState {
    is_on: bool,
    is_triggered: bool,
}

/// Both lists are by circuit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Switches {
    #[serde(skip)]
    pub(super) wiring: Constant<Vec<Wiring>>,
    states: Vec<CircuitState>,
}

impl Switches {
    pub(super) fn new(maze: &Maze) -> Self {
        let count = usize::from(maze.circuit_count);
        let mut wiring = vec![Wiring::default(); count];
        let circuits = |tile: &TileProperties| {
            let shut_by = tile.shut_by.filter(|_| tile.shut_by != tile.circuit);
            tile.is_wired().then_some([tile.circuit, shut_by])
        };
        for (cell, circuits) in maze.find(circuits) {
            for Circuit(index) in circuits.into_iter().flatten() {
                let wiring = &mut wiring[usize::from(index)];
                if maze.tile(cell).is_wall() {
                    wiring.switches.push(cell);
                } else {
                    wiring.doors.push(cell);
                }
            }
        }
        Self {
            wiring: wiring.into(),
            states: vec![CircuitState::default(); count],
        }
    }

    pub(super) fn is_on(&self, circuit: Circuit) -> bool {
        self.states[usize::from(circuit.0)].is_on
    }

    pub(super) fn is_triggered(&self, circuit: Circuit) -> bool {
        self.states[usize::from(circuit.0)].is_triggered
    }

    /// Whether a wired door's circuits hold it open.
    pub(super) fn hold_open(&self, door: &TileProperties) -> bool {
        door.circuit.is_some_and(|circuit| self.is_on(circuit))
            || door.shut_by.is_some_and(|circuit| !self.is_on(circuit))
    }

    /// The circuits that are on, in order.
    pub fn live(&self) -> impl Iterator<Item = Circuit> {
        let circuits = (0..).map(Circuit).zip(&self.states);
        circuits.filter_map(|(circuit, state)| state.is_on.then_some(circuit))
    }

    /// The cells of the switches that are on.
    pub fn thrown(&self) -> impl Iterator<Item = IVec2> {
        let switches = |circuit: Circuit| &self.wiring[usize::from(circuit.0)].switches;
        self.live().flat_map(switches).copied()
    }

    /// Returns whether the circuit is now on.
    pub(super) fn toggle(&mut self, circuit: Circuit) -> bool {
        let state = &mut self.states[usize::from(circuit.0)];
        state.is_on = !state.is_on;
        state.is_on
    }

    pub(super) fn mark_triggered(&mut self, circuit: Circuit) {
        self.states[usize::from(circuit.0)].is_triggered = true;
    }

    /// Whether these, from a snapshot, are the circuits of the same level as `other`.
    pub(super) fn fits(&self, other: &Self) -> bool {
        self.states.len() == other.states.len()
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        for state in &self.states {
            digest.ints([i64::from(state.is_on) + 2 * i64::from(state.is_triggered)]);
        }
    }
}
