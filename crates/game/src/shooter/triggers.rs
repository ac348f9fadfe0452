//! What sets a circuit off, what answers it, and the messages that a map shows.

use cub3d_format::maze::{MessageId, Role, Tile};
use cub3d_format::place::Place;
use cub3d_format::zones::Circuit;
use serde::{Deserialize, Serialize};

use super::playfield::Playfield;
use super::{Actor, Player, PlayerId, Shooter, is_occupied};
use crate::events::{EventKind, Events};
use crate::{Ticks, millis};

/// How long a message stays up, and how much longer for each of its characters.
const MESSAGE_TIME: Ticks = millis(2500);
const TIME_PER_CHARACTER: Ticks = millis(50);

/// What a player has been told.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Reading {
    /// The latest message, and the tick at which it goes.
    latest: Option<(MessageId, Ticks)>,
    /// The messages of the zone and the tile that the player is in. Each shows only on entering.
    underfoot: [Option<MessageId>; 2],
}

impl Shooter {
    /// The message that a player is being shown.
    pub fn message(&self, player: &Player) -> Option<&str> {
        let (id, _) = player.reading.latest.filter(|&(_, end)| self.time < end)?;
        self.maze.message(id)
    }

    pub(super) fn show(&mut self, id: PlayerId, message: Option<MessageId>, events: &mut Events) {
        let Some((message, text)) = message.and_then(|it| Some((it, self.maze.message(it)?)))
        else {
            return;
        };
        let time = MESSAGE_TIME + TIME_PER_CHARACTER * text.chars().count() as Ticks;
        let player = &mut self.players[id];
        player.reading.latest = Some((message, self.time.saturating_add(time)));
        events.report(EventKind::Message, player.pose.position);
    }

    /// Whether a cell's tile answers to a body in this place, and not to being taken or killed.
    fn is_entered_at(&self, place: Place) -> bool {
        let is_actor = self
            .maze
            .properties(place.cell)
            .role
            .is_some_and(Role::is_actor);
        !is_actor && self.maze.is_on_storey_of_tile(place)
    }

    /// The circuits that entering a place sets off: its tile's, and its zone's.
    pub(super) fn triggers_at(&self, place: Place) -> [Option<Circuit>; 2] {
        let of_tile = self.maze.properties(place.cell).trigger;
        [
            of_tile.filter(|_| self.is_entered_at(place)),
            self.maze.zone(place).trigger,
        ]
    }

    /// Runs after the player has moved.
    pub(super) fn note_place(&mut self, id: PlayerId, events: &mut Events) {
        let place = self.field().place_of(self.players[id].body());
        let is_floor = matches!(
            self.maze.tile(place.cell),
            Tile::Floor | Tile::Sprite { .. }
        );
        let of_tile = self.maze.message_at(place.cell);
        let of_zone = self.maze.zone(place).message.as_ref();
        let messages = [
            of_zone.map(|_| MessageId::Zone(self.maze.zone_id(place))),
            of_tile.filter(|_| is_floor && self.is_entered_at(place)),
        ];
        let before = std::mem::replace(&mut self.players[id].reading.underfoot, messages);
        let [tiles_trigger, zones_trigger] = self.triggers_at(place);
        let changes = messages.into_iter().zip(before);
        for ((message, before), trigger) in changes.zip([zones_trigger, tiles_trigger]) {
            // A message beside a trigger tells of what that sets off, which happens only once.
            let is_stale = trigger.is_some_and(|circuit| self.switches.is_triggered(circuit));
            if message != before && !is_stale {
                self.show(id, message, events);
            }
        }
        self.set_off(tiles_trigger, id, events);
        self.set_off(zones_trigger, id, events);
    }

    pub(super) fn trigger_of_actor(&self, actor: &Actor) -> Option<Circuit> {
        self.maze.properties[usize::from(actor.tile)].trigger
    }

    /// Sets off the trigger of an actor that has just died, if it was the last to have it.
    pub(super) fn note_death(&mut self, index: usize, killer: PlayerId, events: &mut Events) {
        let trigger = self.trigger_of_actor(&self.actors.list[index]);
        let is_left = |actor: &Actor| actor.health > 0 && self.trigger_of_actor(actor) == trigger;
        if trigger.is_some() && !self.actors.list.iter().any(is_left) {
            self.set_off(trigger, killer, events);
        }
    }

    /// Turns a circuit on, unless a trigger has done so before.
    pub(super) fn set_off(&mut self, trigger: Option<Circuit>, id: PlayerId, events: &mut Events) {
        let Some(circuit) = trigger.filter(|&circuit| !self.switches.is_triggered(circuit)) else {
            return;
        };
        self.switches.mark_triggered(circuit);
        events.report_about(id, EventKind::Trigger, self.players[id].pose.position);
        if !self.switches.is_on(circuit) {
            self.toggle_circuit(circuit, id, events);
        }
    }

    /// Toggles a circuit, with its doors and the things that wait for it. Moving floors and lamps
    /// poll the circuit themselves.
    pub(super) fn toggle_circuit(&mut self, circuit: Circuit, id: PlayerId, events: &mut Events) {
        let is_on = self.switches.toggle(circuit);
        let wiring = self.switches.wiring.clone();
        let doors = &wiring[usize::from(circuit.0)].doors;
        if is_on {
            self.doors.prepare_to_open(doors);
        }
        let mut has_slammed = false;
        for &door in doors {
            let properties = self.maze.properties(door);
            if properties.role == Some(Role::Secret) {
                self.push_secret(door, events);
            } else if self.switches.hold_open(&properties) {
                self.doors.hold_open(door, events);
            } else if properties.shut_by.is_some() {
                // A deathmatch has no enemies whose death could open the door again.
                if !self.is_deathmatch() {
                    self.doors.slam(door);
                    has_slammed = true;
                }
            } else {
                let is_occupied = |cell| is_occupied(&self.maze, cell, &self.players, &self.actors);
                self.doors.let_go(door, is_occupied, events);
            }
        }
        if is_on {
            self.bring_things(circuit, id, events);
            self.lift_wards(circuit, events);
        }
        if has_slammed {
            self.gather_round(id, events);
        }
    }

    /// An enemy arrives awake, and after the player who brought it.
    fn bring_things(&mut self, circuit: Circuit, id: PlayerId, events: &mut Events) {
        for index in 0..self.actors.list.len() {
            let actor = &mut self.actors.list[index];
            if actor.is_absent
                && self.maze.properties[usize::from(actor.tile)].awaits == Some(circuit)
            {
                actor.is_absent = false;
                events.report_at(EventKind::Arrival, actor.position, actor.footing.feet);
                self.provoke(index, id, events);
            }
        }
        let field = Playfield {
            maze: &self.maze,
            doors: &self.doors,
            floors: &self.floors,
            broken: &self.broken,
        };
        self.supplies.bring(circuit, |lying| {
            let floor = field.room(lying.place, lying.position).floor;
            events.report_at(EventKind::Arrival, lying.position, floor);
        });
    }
}
