//! How enemies notice, chase and attack. What differs between them is in the bestiary.

use glam::{DVec2, IVec2};

use super::bestiary::{EnemyAction, Phase};
use super::paths::Paths;
use super::{RADIUS, Shooter, movement};
use crate::format::maze::Tile;
use crate::game::events::{EventKind, Events};
use crate::game::{Ticks, millis};
use crate::grid::center;

/// In cells.
const SIGHT: f64 = 20.0;
/// Nearer than this, an enemy notices what is beside it too, though still not what is behind it.
const PRESENCE: f64 = 2.0;
/// In cells: how far behind such an enemy still counts as beside it.
const PRESENCE_BEHIND: f64 = 0.3;
/// In steps on foot. A shut door stops sound.
const EARSHOT: u16 = 14;
/// Each enemy looks this often, and on a tick of its own, which spreads the cost.
const LOOK_PERIOD: Ticks = 8;
const SEARCH_PERIOD: Ticks = 30;
/// From being noticed to the first attack's warning.
const REACTION_TIME: Ticks = millis(450);
/// In cells, from the middle of the player.
const BULLET_WIDTH: f64 = RADIUS + 0.05;
/// In cells: a bite still lands on a player who has backed this far out of range.
const BITE_LUNGE: f64 = 0.15;
/// How long an enemy circles one way.
const CIRCLING_TIME: Ticks = 70;
/// An enemy that makes no more than this share of a step is stuck, and turns by `DETOUR`.
const STUCK_SHARE: f64 = 0.3;
/// The cosine and sine of the turn.
const DETOUR: DVec2 = DVec2::new(0.6, 0.8);
/// The share of the way to its new heading that an enemy turns each tick.
const TURN_RATE: f64 = 0.2;

impl Shooter {
    pub(super) fn move_enemies(&mut self, events: &mut Events) {
        let is_stale =
            self.paths.goal != self.pose.cell() || self.time.is_multiple_of(SEARCH_PERIOD);
        if is_stale && self.horde.actors.iter().any(|actor| actor.is_awake()) {
            self.paths = Paths::search(self.pose.cell(), u16::MAX, |cell| {
                self.enemies_can_pass(cell)
            });
        }
        for index in 0..self.horde.actors.len() {
            self.think(index, events);
        }
        self.horde.sort();
    }

    /// They open plain doors, but have no keys and know no secrets.
    fn enemies_can_pass(&self, cell: IVec2) -> bool {
        self.doors.obstacle(&self.maze, cell).is_none() || self.is_plain_door(cell)
    }

    fn is_plain_door(&self, cell: IVec2) -> bool {
        matches!(self.maze.tile(cell), Tile::Door { .. })
            && self.maze.properties(cell).role.is_none()
    }

    /// Wakes those who can hear a shot from where the player stands.
    pub(super) fn make_noise(&mut self, events: &mut Events) {
        if self.horde.actors.is_empty() {
            return;
        }
        let carries = |cell: IVec2| {
            self.doors.obstacle(&self.maze, cell) != Some(0.0) || self.doors.openness(cell) > 0.0
        };
        let heard = Paths::search(self.pose.cell(), EARSHOT, carries);
        for index in 0..self.horde.actors.len() {
            let cell = self.horde.actors[index].position.as_ivec2();
            if heard.steps_from(cell).is_some() {
                self.wake(index, events);
            }
        }
    }

    /// For the benchmark: every enemy hunts a player who cannot die.
    pub fn provoke_everyone(&mut self) {
        self.supplies.health = i32::MAX;
        for index in 0..self.horde.actors.len() {
            self.wake(index, &mut Events::default());
        }
    }

    pub(super) fn wake(&mut self, index: usize, events: &mut Events) {
        let actor = &mut self.horde.actors[index];
        if actor.phase == Phase::Idle && !actor.species.is_barrel() {
            actor.phase = Phase::Chase;
            actor.ticks = 0;
            actor.rest = REACTION_TIME;
            events.report(EventKind::Alert, actor.position);
        }
    }

    fn think(&mut self, index: usize, events: &mut Events) {
        let actor = &mut self.horde.actors[index];
        actor.ticks = actor.ticks.saturating_add(1);
        actor.rest = actor.rest.saturating_sub(1);
        actor.step = DVec2::ZERO;
        self.look(index);

        let actor = &self.horde.actors[index];
        let to_player = self.pose.position - actor.position;
        let distance = to_player.length();
        let least_ahead = if distance < PRESENCE {
            -PRESENCE_BEHIND
        } else {
            0.0
        };
        let notices = actor.sees_player && actor.facing.dot(to_player) >= least_ahead;
        let may_attack = actor.sees_player && actor.rest == 0 && distance <= actor.species.range;
        let row = actor.row();
        let is_over = row.ticks.is_some_and(|ticks| actor.ticks >= ticks);
        match actor.phase {
            Phase::Idle if notices => self.wake(index, events),
            Phase::Chase if may_attack => self.enter(index, Phase::WindUp, events),
            Phase::Chase => self.chase(index, events),
            _ if is_over => self.enter(index, row.next, events),
            _ => {}
        }
    }

    /// Looks for the player, if it is this enemy's turn to.
    fn look(&mut self, index: usize) {
        let actor = &self.horde.actors[index];
        if actor.is_alive() && (self.time + index as Ticks).is_multiple_of(LOOK_PERIOD) {
            let player = self.pose.position;
            let is_near = player.distance(actor.position) < SIGHT;
            self.horde.actors[index].sees_player = is_near && self.is_clear(actor.position, player);
        }
    }

    fn chase(&mut self, index: usize, events: &mut Events) {
        let next = self
            .paths
            .next_from(self.horde.actors[index].position.as_ivec2());
        let Some(way) = self.chase_direction(index, next) else {
            return;
        };
        let way = way.normalize_or(DVec2::X);
        let to = self.step_towards(index, way);
        if let Some(next) = next
            && self.is_plain_door(next)
        {
            self.doors.open(next, events);
        }
        let actor = &mut self.horde.actors[index];
        actor.step = to - actor.position;
        actor.position = to;
        actor.facing = actor.facing.lerp(way, TURN_RATE).normalize_or(way);
    }

    /// Of any length. `next` is the next cell on its path to the player, if it has one.
    fn chase_direction(&self, index: usize, next: Option<IVec2>) -> Option<DVec2> {
        let actor = &self.horde.actors[index];
        let to_player = self.pose.position - actor.position;
        if actor.sees_player && to_player.length() < actor.species.closes_to {
            // Close enough: it circles, one way and then the other, which also makes it harder to
            // hit.
            let lap = self.time / CIRCLING_TIME + index as Ticks;
            let sense = if lap.is_multiple_of(2) { 1.0 } else { -1.0 };
            return Some(to_player.perp() * sense);
        }
        let steps = self.paths.steps_from(actor.position.as_ivec2());
        if steps.is_some_and(|steps| steps <= 1) {
            return Some(to_player);
        }
        match next {
            Some(next) => Some(center(next) - actor.position),
            None if actor.sees_player => Some(to_player),
            None => None,
        }
    }

    /// Where one step that way takes an enemy.
    fn step_towards(&self, index: usize, way: DVec2) -> DVec2 {
        let actor = &self.horde.actors[index];
        let speed = actor.species.speed;
        let others = self
            .horde
            .near(actor.position)
            .filter(|&(other, _)| other != index)
            .map(|(_, other)| other.body())
            .chain([self.body()]);
        let obstacle = |cell: IVec2| self.doors.obstacle(&self.maze, cell);
        let slide =
            |way: DVec2| movement::slide(actor.body(), way * speed, others.clone(), obstacle);
        let ahead = slide(way);
        if ahead.distance(actor.position) > STUCK_SHARE * speed {
            return ahead;
        }
        // Head on against a barrel or a fellow, pushing gets nowhere, so it tries a slant.
        let slant = if index.is_multiple_of(2) {
            DETOUR
        } else {
            DETOUR.with_y(-DETOUR.y)
        };
        slide(way.rotate(slant))
    }

    pub(super) fn enter(&mut self, index: usize, phase: Phase, events: &mut Events) {
        // Rolled for every phase, though one alone uses it. Replays depend on that.
        let rest_factor = self.difficulty.rest_factor() * (1.0 + self.roll());
        let actor = &mut self.horde.actors[index];
        actor.phase = phase;
        actor.ticks = 0;
        if phase == Phase::Strike {
            actor.rest = (f64::from(actor.species.rest) * rest_factor) as Ticks;
        }
        self.act(index, events);
    }

    /// Does the action of the row that an actor has just entered.
    fn act(&mut self, index: usize, events: &mut Events) {
        let player = self.pose.position;
        let actor = &mut self.horde.actors[index];
        let from = actor.position;
        let aimed = (actor.aim - from).normalize_or(DVec2::X);
        let to_player = player - from;
        match actor.row().action {
            EnemyAction::Nothing => {}
            EnemyAction::Warn => events.report(EventKind::WindUp, from),
            EnemyAction::TakeAim => {
                actor.aim = player;
                actor.facing = to_player.normalize_or(DVec2::X);
            }
            EnemyAction::Shoot { damage } => {
                events.report(EventKind::EnemyShot, from);
                let is_in_line = aimed.perp_dot(to_player).abs() < BULLET_WIDTH;
                let is_ahead = aimed.dot(to_player) > 0.0;
                if is_in_line && is_ahead && self.is_clear(from, player) {
                    self.hurt_player(damage, from, events);
                }
            }
            EnemyAction::Bite { damage } => {
                events.report(EventKind::Bite, from);
                let is_in_reach = to_player.length() < actor.species.range + BITE_LUNGE;
                if is_in_reach && self.is_clear(from, player) {
                    self.hurt_player(damage, from, events);
                }
            }
            EnemyAction::Hurl { damage, count } => self.hurl(from, aimed, damage, count, events),
            EnemyAction::Explode { damage, radius } => self.explode(from, damage, radius, events),
        }
    }
}
