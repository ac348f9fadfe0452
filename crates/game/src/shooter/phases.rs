//! The phases of a boss.
//!
//! A phase begins when the enemy's health falls to its mark, and no blow takes it further, so none
//! is skipped. It brings another tactic, may set a circuit off, and may raise a ward that stops all
//! harm until another circuit is on.

use std::iter;
use std::sync::Arc;

use cub3d_format::breed::BossPhase;
use cub3d_format::zones::Circuit;

use super::bestiary::{Phase, Species};
use super::{PlayerId, Shooter};
use crate::events::{EventKind, Events};

/// An enemy as it is in one of its phases.
pub(super) struct Form {
    pub species: Arc<Species>,
    /// The health with which the form begins.
    pub health: i32,
    sets_off: Option<Circuit>,
    ward: Option<Circuit>,
}

impl Form {
    /// The form that an enemy starts in, and then one for each phase.
    pub fn all(species: Species, phases: &[BossPhase]) -> Vec<Self> {
        let later = phases.iter().map(|phase| Self {
            species: Arc::new(species.with_tactic(phase.tactic)),
            health: (species.health * phase.percent / 100).max(1),
            sets_off: phase.sets_off,
            ward: phase.ward,
        });
        let first = Self {
            health: species.health,
            species: Arc::new(species.clone()),
            sets_off: None,
            ward: None,
        };
        iter::once(first).chain(later).collect()
    }
}

impl Shooter {
    /// Call after an actor has lost health. Returns whether a phase has begun.
    pub(super) fn begin_due_phase(
        &mut self,
        index: usize,
        attacker: PlayerId,
        events: &mut Events,
    ) -> bool {
        let actor = &mut self.actors.list[index];
        let next = self.actors.forms[&actor.tile].get(actor.form + 1);
        let Some(form) = next.filter(|form| actor.health <= form.health) else {
            return false;
        };
        actor.form += 1;
        actor.health = form.health;
        actor.species = form.species.clone().into();
        actor.ward = form.ward.filter(|&ward| !self.switches.is_on(ward));
        events.report_at(EventKind::Rage, actor.position, actor.footing.feet);
        let sets_off = form.sets_off;
        self.enter(index, Phase::Pain, events);
        self.look(index);
        self.set_off(sets_off, attacker, events);
        true
    }

    pub(super) fn lift_wards(&mut self, circuit: Circuit, events: &mut Events) {
        for actor in &mut self.actors.list {
            if actor.ward.take_if(|ward| *ward == circuit).is_some() {
                events.report_at(EventKind::WardFalls, actor.position, actor.footing.feet);
            }
        }
    }
}
