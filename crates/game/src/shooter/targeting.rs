//! Whom an enemy is after.
//!
//! An enemy keeps its target while it can see it. Otherwise it takes the nearest player in sight,
//! and a hit turns it on the attacker. When its target dies, it goes for the nearest who lives.

use std::mem;

use cub3d_format::body::Obstacle;
use cub3d_format::place::Place;
use glam::DVec2;

use super::bestiary::Phase;
use super::trace::TraceMask;
use super::waypoints::Way;
use super::{Actor, LineOfSight, Player, PlayerId, Shooter, portals};
use crate::events::{EventKind, Events};
use crate::{Ticks, millis};

/// How far an enemy sees, in cells.
const SIGHT: f64 = 20.0;
/// Nearer than this, an enemy notices what is beside it too, though still not what is behind it.
const CLOSE_RANGE: f64 = 2.0;
/// In cells: within `CLOSE_RANGE`, a player this far behind an enemy still counts as beside it.
const CLOSE_BEHIND_MARGIN: f64 = 0.3;
/// How far a shot is heard, in steps on foot. A shut door stops sound.
const EARSHOT: u16 = 14;
/// The time from an enemy waking to the wind-up of its first attack.
const REACTION_TIME: Ticks = millis(450);
/// In cells on foot: an awake enemy this near counts as a fight, even out of sight.
const THREAT_RANGE: f64 = 6.0;

/// Whether an idle enemy would notice a player that it has a clear line to, at this offset.
pub(super) fn is_noticeable(actor: &Actor, offset: DVec2) -> bool {
    let least_ahead = if offset.length() < CLOSE_RANGE {
        -CLOSE_BEHIND_MARGIN
    } else {
        0.0
    };
    actor.facing.dot(offset) >= least_ahead
}

impl Shooter {
    pub(super) fn target_of(&self, actor: &Actor) -> &Player {
        &self.players[actor.target]
    }

    /// The target's apparent position to `actor`, which differs through a portal.
    pub(super) fn target_seen_by(&self, actor: &Actor) -> DVec2 {
        portals::image(actor.via, self.target_of(actor).pose.position)
    }

    /// Chooses an enemy's target, and checks whether it can see it and attack it.
    pub(super) fn look(&mut self, index: usize) {
        let actor = &self.actors.list[index];
        if !actor.is_alive() {
            return;
        }
        let in_sight = self.players.living().filter_map(|player| {
            let line = self.line_to(actor, player)?;
            let offset = line.image.truncate() - actor.position;
            let is_preferred = if actor.is_awake() {
                player.id == actor.target
            } else {
                is_noticeable(actor, offset)
            };
            Some((player.id, line, (!is_preferred, offset.length_squared())))
        });
        let best = in_sight.min_by(|(.., a), (.., b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        match best {
            Some((id, line, _)) => self.set_target(index, id, Some(line)),
            None if self.target_of(actor).is_alive => self.set_target(index, actor.target, None),
            None => {
                let nearest = self.nearest_living(actor.position);
                self.set_target(index, nearest.unwrap_or(actor.target), None);
            }
        }
    }

    fn line_to(&self, actor: &Actor, player: &Player) -> Option<LineOfSight> {
        self.line_of_sight(actor.eye(), player.eye_position(), SIGHT, TraceMask::Sight)
    }

    fn nearest_living(&self, point: DVec2) -> Option<PlayerId> {
        let distance = |player: &Player| player.pose.position.distance_squared(point);
        let living = self.players.living();
        living
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(Player::id)
    }

    fn set_target(&mut self, index: usize, target: PlayerId, line: Option<LineOfSight>) {
        self.actors.list[index].target = target;
        let actor = &self.actors.list[index];
        let has_shot = line.is_some_and(|LineOfSight { image, via }| {
            let is_clear = |mask| self.field().is_clear(actor.eye(), image, via, mask);
            if actor.species.bites() {
                self.is_at_biting_height(actor) && (!self.has_panes || is_clear(TraceMask::Touch))
            } else {
                !self.has_panes || is_clear(TraceMask::Volley)
            }
        });
        let actor = &mut self.actors.list[index];
        actor.sees_target = line.is_some();
        actor.has_shot = has_shot;
        actor.via = line.and_then(|line| line.via);
    }

    /// Wakes an actor, and turns it on a player.
    pub(super) fn provoke(&mut self, index: usize, id: PlayerId, events: &mut Events) {
        let actor = &self.actors.list[index];
        if actor.target != id && self.players[id].is_alive {
            self.set_target(index, id, self.line_to(actor, &self.players[id]));
        }
        self.wake(index, events);
    }

    pub(super) fn wake(&mut self, index: usize, events: &mut Events) {
        let actor = &mut self.actors.list[index];
        if actor.phase == Phase::Idle && !actor.species.is_barrel() && !actor.is_absent {
            actor.phase = Phase::Chase;
            actor.ticks = 0;
            actor.rest = REACTION_TIME;
            events.report(EventKind::Alert, actor.position);
            if actor.species.is_boss {
                events.report_at(EventKind::Entrance, actor.position, actor.footing.feet);
            }
        }
    }

    /// Wakes the enemies that can hear a shot from a player's position.
    pub(super) fn make_noise(&mut self, id: PlayerId, events: &mut Events) {
        if self.actors.list.is_empty() {
            return;
        }
        let mut memory = mem::take(&mut self.search_memory.0);
        let field = self.field();
        let link = |from: Place, way: Way| {
            let crossing = field.crossing(from, way)?;
            let opening = crossing.opening();
            (opening.floor < opening.roof).then(|| crossing.to())
        };
        let carries = |Place { cell, .. }| {
            if field.pane(cell).is_some() {
                return !self.maze.properties(cell).solid;
            }
            field.obstacle(cell) != Some(Obstacle::Block) || self.doors.openness(cell) > 0.0
        };
        let goal = self.goal_of_paths(&self.players[id]);
        memory.noise.search(
            goal,
            EARSHOT,
            &mut memory.queue,
            field.ways(),
            link,
            carries,
        );
        for index in 0..self.actors.list.len() {
            let actor = &self.actors.list[index];
            let is_heard = || {
                let place = self.field().waypoint_of(actor.body());
                memory.noise.steps_from(place).is_some()
            };
            if actor.phase == Phase::Idle && !actor.is_absent && is_heard() {
                self.provoke(index, id, events);
            }
        }
        self.search_memory.0 = memory;
    }

    /// Whether one player has a straight, clear view of another.
    pub fn is_in_sight(&self, viewer: &Player, other: &Player) -> bool {
        let [from, to] = [viewer, other].map(Player::eye_position);
        self.field().is_clear(from, to, None, TraceMask::Sight)
    }

    /// Whether an enemy is after this player, and either sees them or is near.
    pub fn is_in_fight(&self, id: PlayerId) -> bool {
        let is_near = |actor: &Actor| {
            let steps = self.routes[id.index()]
                .on_foot
                .steps_from(self.field().waypoint_of(actor.body()));
            steps.is_some_and(|steps| f64::from(steps) < THREAT_RANGE)
        };
        let mut hunters = self.actors.hunting(id);
        hunters.any(|actor| actor.sees_target || is_near(actor))
    }

    /// For the benchmark: every enemy hunts players who cannot die.
    pub fn provoke_everyone(&mut self) {
        for player in self.players.iter_mut() {
            player.loadout.health = i32::MAX;
        }
        for index in 0..self.actors.list.len() {
            self.wake(index, &mut Events::default());
        }
    }
}
