//! Circuits: each is on or off, and any of its switches toggles it.

use std::collections::BTreeMap;

use cub3d_format::digest::Digest;
use cub3d_format::maze::Maze;
use cub3d_format::zones::Circuit;
use glam::IVec2;

#[derive(Clone, Debug, Default)]
struct Wiring {
    is_on: bool,
    switches: Vec<IVec2>,
    doors: Vec<IVec2>,
}

#[derive(Clone, Debug)]
pub struct Switches(BTreeMap<Circuit, Wiring>);

impl Switches {
    pub(super) fn new(maze: &Maze) -> Self {
        let mut circuits: BTreeMap<Circuit, Wiring> = BTreeMap::new();
        for (cell, circuit) in maze.find(|properties| properties.circuit) {
            let wiring = circuits.entry(circuit).or_default();
            if maze.tile(cell).is_wall() {
                wiring.switches.push(cell);
            } else {
                wiring.doors.push(cell);
            }
        }
        Self(circuits)
    }

    pub(super) fn is_on(&self, circuit: Circuit) -> bool {
        self.0.get(&circuit).is_some_and(|wiring| wiring.is_on)
    }

    /// The cells of the switches that are on.
    pub fn thrown(&self) -> impl Iterator<Item = IVec2> {
        let live = self.0.values().filter(|wiring| wiring.is_on);
        live.flat_map(|wiring| &wiring.switches).copied()
    }

    /// Returns the doors on the circuit.
    pub(super) fn toggle(&mut self, circuit: Circuit) -> Vec<IVec2> {
        let wiring = self.0.entry(circuit).or_default();
        wiring.is_on = !wiring.is_on;
        wiring.doors.clone()
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        for wiring in self.0.values() {
            digest.ints([wiring.is_on.into()]);
        }
    }
}
