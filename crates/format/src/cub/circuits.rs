//! The names that join switches and triggers to doors, floors, lights and things.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::Cell;
use super::keys::KeyLine;
use super::legend::Legend;
use super::outline::Outline;
use super::pieces::Pieces;
use super::rows::FloorPlan;
use super::zone_legend::ZoneLegend;
use super::zone_rows::ZonePlan;
use crate::Features;
use crate::finding::{Code, Note};
use crate::grid::Grid;
use crate::maze::Role;
use crate::report::Findings;
use crate::text::{self, quoted};
use crate::zones::Circuit;

/// The names that have both a source and an answer. Whatever has any other name behaves as if it
/// were unnamed.
pub(super) struct Circuits<'a>(BTreeMap<&'a str, Circuit>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SourceKind {
    Switch,
    Floor,
    /// An item or an enemy, which only a build with the campaign has.
    Thing,
}

/// The clauses that hold a name, of the tiles and zones that are in the map.
#[derive(Default)]
struct Names<'a> {
    sources: Vec<(SourceKind, KeyLine<'a>)>,
    answers: Vec<KeyLine<'a>>,
}

impl<'a> Circuits<'a> {
    pub fn connect(
        outline: &Outline<'a>,
        plan: &FloorPlan,
        zone_plan: &ZonePlan,
        pieces: &Pieces,
        features: Features,
        findings: &mut Findings,
    ) -> Self {
        let mut names = Names::default();
        names.add_tiles(plan, &outline.legend);
        names.add_zones(plan, zone_plan, pieces, &outline.zone_legend);
        names.sources.sort_by_key(|&(kind, _)| kind);
        let answered = BTreeSet::from_iter(names.answers.iter().map(|name| name.value));
        let mut circuits = Self(BTreeMap::new());
        for &(kind, source) in &names.sources {
            if answered.contains(source.value) && (features.campaign || kind != SourceKind::Thing) {
                let next = Circuit(circuits.count());
                circuits.0.entry(source.value).or_insert(next);
            }
        }
        // A name's missing source or answer may be in a clause that was dropped.
        if !outline.legend.has_faults && !zone_plan.is_repaired {
            names.report_unmatched(&answered, findings);
        }
        circuits
    }

    pub fn get(&self, name: Option<KeyLine<'_>>) -> Option<Circuit> {
        self.0.get(name?.value).copied()
    }

    pub fn count(&self) -> u16 {
        self.0.len() as u16
    }
}

impl<'a> Names<'a> {
    fn add_tiles(&mut self, plan: &FloorPlan, legend: &Legend<'a>) {
        for tile in &legend.definitions {
            let names = [tile.circuit, tile.shut_by, tile.awaits, tile.trigger];
            let has_names = names.iter().any(Option::is_some) || !tile.phases.is_empty();
            if !has_names || !plan.has(tile.character) {
                continue;
            }
            for phase in &tile.phases {
                self.add_source(SourceKind::Thing, phase.sets_off);
                self.answers.extend(phase.ward);
            }
            match tile.class {
                Cell::Wall => self.add_source(SourceKind::Switch, tile.circuit),
                _ => self.answers.extend(tile.circuit),
            }
            self.answers
                .extend(tile.shut_by.into_iter().chain(tile.awaits));
            match tile.properties.role {
                Some(role) if Role::is_actor(role) => {
                    self.add_source(SourceKind::Thing, tile.trigger)
                }
                _ => self.add_source(SourceKind::Floor, tile.trigger),
            }
        }
    }

    fn add_zones(
        &mut self,
        plan: &FloorPlan,
        zone_plan: &ZonePlan,
        pieces: &Pieces,
        legend: &ZoneLegend<'a>,
    ) {
        let mut is_used = vec![false; 1 + legend.definitions.len()];
        let ids = zone_plan
            .cells
            .as_ref()
            .map(Grid::cells)
            .unwrap_or_default();
        for (id, cell) in ids.iter().zip(plan.cells.cells()) {
            is_used[usize::from(id.0)] |= cell.is_open();
        }
        for id in pieces.all().filter_map(|piece| piece.zone) {
            is_used[usize::from(id.0)] = true;
        }
        for (zone, _) in legend
            .definitions
            .iter()
            .zip(&is_used[1..])
            .filter(|it| *it.1)
        {
            self.answers.extend(zone.circuit);
            self.add_source(SourceKind::Floor, zone.trigger);
        }
    }

    fn add_source(&mut self, kind: SourceKind, name: Option<KeyLine<'a>>) {
        self.sources.extend(name.map(|name| (kind, name)));
    }

    fn report_unmatched(&self, answered: &BTreeSet<&str>, findings: &mut Findings) {
        let mut reported = BTreeSet::new();
        for &(kind, source) in &self.sources {
            if !answered.contains(source.value) && reported.insert(source.value) {
                let code = match kind {
                    SourceKind::Switch => Code::Switch,
                    SourceKind::Floor | SourceKind::Thing => Code::Trigger,
                };
                findings.add(code, || idle_source(kind, source, answered));
            }
        }
        // A misspelt name is one fault, not two.
        if !reported.is_empty() {
            return;
        }
        let mut known = BTreeSet::from_iter(self.sources.iter().map(|(_, name)| name.value));
        for name in &self.answers {
            if known.insert(name.value) {
                findings.add(Code::Switch, || missing_source(name));
            }
        }
    }
}

fn idle_source(kind: SourceKind, source: KeyLine<'_>, answered: &BTreeSet<&str>) -> Note {
    let fault = match kind {
        SourceKind::Switch => "this switch works nothing",
        SourceKind::Floor | SourceKind::Thing => "nothing answers this trigger",
    };
    let message = format!(
        "{fault}: nothing in the map is named {}",
        quoted(source.value)
    );
    let hint = match text::nearest(source.value, answered.iter().copied()) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None => "give a door, an enemy, an item, a light or a zone that moves that `name`".into(),
    };
    source.note(message, hint)
}

fn missing_source(name: &KeyLine<'_>) -> Note {
    let message = format!(
        "no switch or trigger in the map works {}",
        quoted(name.value)
    );
    let hint = "add a `switch` or a `trigger` with that name, or remove the name";
    name.note(message, hint)
}
