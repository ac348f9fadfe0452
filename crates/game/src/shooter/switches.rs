//! Circuits: each is on or off, and any of its switches toggles it.

use std::collections::BTreeMap;

use cub3d_format::digest::Digest;
use cub3d_format::maze::Maze;
use cub3d_format::zones::Circuit;
use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::skipped_fields::Constant;

/// The cells that a circuit joins.
#[derive(Default)]
pub(super) struct Wiring {
    switches: Vec<IVec2>,
    pub doors: Vec<IVec2>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Switches {
    #[serde(skip)]
    pub(super) wiring: Constant<BTreeMap<Circuit, Wiring>>,
    /// Whether each circuit of the wiring is on.
    is_on: BTreeMap<Circuit, bool>,
}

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
        Self {
            is_on: circuits.keys().map(|&circuit| (circuit, false)).collect(),
            wiring: circuits.into(),
        }
    }

    pub(super) fn is_on(&self, circuit: Circuit) -> bool {
        self.is_on.get(&circuit) == Some(&true)
    }

    /// The cells of the switches that are on.
    pub fn thrown(&self) -> impl Iterator<Item = IVec2> {
        let live = self
            .wiring
            .iter()
            .filter(|&(&circuit, _)| self.is_on(circuit));
        live.flat_map(|(_, wiring)| &wiring.switches).copied()
    }

    /// Returns whether the circuit is now on.
    pub(super) fn toggle(&mut self, circuit: Circuit) -> bool {
        let is_on = self.is_on.entry(circuit).or_default();
        *is_on = !*is_on;
        *is_on
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        for &is_on in self.is_on.values() {
            digest.ints([is_on.into()]);
        }
    }
}
