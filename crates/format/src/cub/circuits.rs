//! The names that join switches to doors and floors.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::Cell;
use super::keys::KeyLine;
use super::legend::Legend;
use super::outline::Outline;
use super::rows::FloorPlan;
use super::zone_legend::ZoneLegend;
use super::zone_rows::ZonePlan;
use crate::finding::{Code, Note};
use crate::grid::Grid;
use crate::report::Findings;
use crate::text::{self, quoted};
use crate::zones::Circuit;

/// The names that have both a switch and a target. A door or a floor with any other name behaves as
/// if it were unnamed.
pub(super) struct Circuits<'a>(BTreeMap<&'a str, Circuit>);

impl<'a> Circuits<'a> {
    /// Only the tiles and zones that are in the map count.
    pub fn connect(
        outline: &Outline<'a>,
        plan: &FloorPlan,
        zone_plan: &ZonePlan,
        findings: &mut Findings,
    ) -> Self {
        let (switches, mut worked) = names_of_tiles(plan, &outline.legend);
        worked.extend(names_of_floors(plan, zone_plan, &outline.zone_legend));
        let mut circuits = Self(BTreeMap::new());
        for switch in &switches {
            if worked.iter().any(|name| name.value == switch.value) {
                let next = Circuit(circuits.0.len() as u16);
                circuits.0.entry(switch.value).or_insert(next);
            }
        }
        // A name's missing switch or target may be in a clause that was dropped.
        if !outline.legend.has_faults && !zone_plan.is_repaired {
            circuits.report_unmatched(&switches, &worked, findings);
        }
        circuits
    }

    fn report_unmatched(
        &self,
        switches: &[KeyLine<'_>],
        worked: &[KeyLine<'_>],
        findings: &mut Findings,
    ) {
        let is_loose = |name: &&KeyLine<'_>| !self.0.contains_key(name.value);
        let mut reported = BTreeSet::new();
        for switch in switches.iter().filter(is_loose) {
            if reported.insert(switch.value) {
                findings.add(Code::Switch, || idle_switch(switch, worked));
            }
        }
        // A misspelt switch is one fault, not two.
        if !reported.is_empty() {
            return;
        }
        for name in worked.iter().filter(is_loose) {
            if reported.insert(name.value) {
                findings.add(Code::Switch, || missing_switch(name));
            }
        }
    }

    pub fn get(&self, name: Option<KeyLine<'_>>) -> Option<Circuit> {
        self.0.get(name?.value).copied()
    }
}

fn idle_switch(switch: &KeyLine<'_>, worked: &[KeyLine<'_>]) -> Note {
    let message = format!(
        "this switch works nothing: no door or floor in the map is named {}",
        quoted(switch.value)
    );
    let hint = match text::nearest(switch.value, worked.iter().map(|name| name.value)) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None => "give a door, or a zone that moves, that `name`".into(),
    };
    switch.note(message, hint)
}

fn missing_switch(name: &KeyLine<'_>) -> Note {
    let message = format!("no switch in the map works {}", quoted(name.value));
    let hint = "add a wall with `switch` and that name, or remove the name";
    name.note(message, hint)
}

/// Returns the circuit names of the switches, and those of the doors.
fn names_of_tiles<'a>(
    plan: &FloorPlan,
    legend: &Legend<'a>,
) -> (Vec<KeyLine<'a>>, Vec<KeyLine<'a>>) {
    let mut switches = Vec::new();
    let mut doors = Vec::new();
    for definition in &legend.definitions {
        let Some(name) = definition.circuit else {
            continue;
        };
        let characters = plan.characters.cells();
        if !characters.contains(&(definition.character as u8)) {
            continue;
        }
        match definition.class {
            Cell::Wall => switches.push(name),
            _ => doors.push(name),
        }
    }
    (switches, doors)
}

fn names_of_floors<'a>(
    plan: &FloorPlan,
    zone_plan: &ZonePlan,
    zone_legend: &ZoneLegend<'a>,
) -> Vec<KeyLine<'a>> {
    let definitions = &zone_legend.definitions;
    let mut is_used = vec![false; 1 + definitions.len()];
    let ids = zone_plan
        .cells
        .as_ref()
        .map(Grid::cells)
        .unwrap_or_default();
    for (id, cell) in ids.iter().zip(plan.cells.cells()) {
        is_used[usize::from(id.0)] |= cell.is_open();
    }
    let used = definitions
        .iter()
        .zip(&is_used[1..])
        .filter(|(_, is_used)| **is_used);
    used.filter_map(|(definition, _)| definition.circuit)
        .collect()
}
