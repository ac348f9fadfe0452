//! How enemies notice, chase and attack. What differs between them is in the bestiary.

use glam::{DVec2, IVec2};

use super::bestiary::{Deed, Phase};
use super::paths::Paths;
use super::{RADIUS, Shooter, movement, trace};
use crate::format::maze::{Role, Tile};
use crate::game::events::{EventKind, Events};
use crate::game::{Ticks, millis};
use crate::grid::center;

/// In cells.
const SIGHT: f64 = 20.0;
/// Nearer than this, an enemy notices what is beside it too, though still not what is behind it.
const PRESENCE: f64 = 2.0;
/// In steps on foot. A shut door stops sound.
const EARSHOT: u16 = 14;
/// Each enemy looks this often, and on a tick of its own, which spreads the cost.
const LOOK_PERIOD: Ticks = 8;
const SEARCH_PERIOD: Ticks = 30;
/// From being noticed to the first attack's warning.
const REACTION_TIME: Ticks = millis(450);
/// In cells, from the middle of the player.
const BULLET_WIDTH: f64 = RADIUS + 0.05;

impl Shooter {
    pub(super) fn move_enemies(&mut self, events: &mut Events) {
        let is_stale =
            self.paths.goal != self.pose.cell() || self.time.is_multiple_of(SEARCH_PERIOD);
        if is_stale && self.horde.actors.iter().any(|actor| actor.is_awake()) {
            // They open plain doors, but have no keys and know no secrets.
            let opens = |cell: IVec2| {
                matches!(self.maze.tile(cell), Tile::Door { .. })
                    && !matches!(
                        self.maze.properties(cell).role,
                        Some(Role::Lock(_) | Role::Secret)
                    )
            };
            self.paths = Paths::search(self.pose.cell(), u16::MAX, |cell| {
                self.doors.obstacle(&self.maze, cell).is_none() || opens(cell)
            });
        }
        (0..self.horde.actors.len()).for_each(|index| self.think(index, events));
        self.horde.sort();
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
            if heard
                .steps_from(self.horde.actors[index].position.as_ivec2())
                .is_some()
            {
                self.wake(index, events);
            }
        }
    }

    /// For the benchmark: every enemy hunts a player who cannot die.
    pub fn provoke_everyone(&mut self) {
        self.supplies.health = i32::MAX;
        (0..self.horde.actors.len()).for_each(|index| self.wake(index, &mut Events::default()));
    }

    pub(super) fn wake(&mut self, index: usize, events: &mut Events) {
        let actor = &mut self.horde.actors[index];
        if actor.phase == Phase::Idle && !actor.species.is_barrel() {
            (actor.phase, actor.ticks, actor.rest) = (Phase::Chase, 0, REACTION_TIME);
            events.report(EventKind::Alert, actor.position);
        }
    }

    fn think(&mut self, index: usize, events: &mut Events) {
        let actor = &mut self.horde.actors[index];
        (actor.ticks, actor.rest, actor.step) = (
            actor.ticks.saturating_add(1),
            actor.rest.saturating_sub(1),
            DVec2::ZERO,
        );
        let to_player = self.pose.position - actor.position;
        if actor.is_alive() && (self.time + index as Ticks).is_multiple_of(LOOK_PERIOD) {
            actor.sees_player = to_player.length() < SIGHT
                && trace::is_clear(&self.maze, &self.doors, actor.position, self.pose.position);
        }
        let is_in_view = actor.facing.dot(to_player)
            >= if to_player.length() < PRESENCE {
                -0.3
            } else {
                0.0
            };
        match actor.phase {
            Phase::Idle if actor.sees_player && is_in_view => self.wake(index, events),
            Phase::Chase
                if actor.sees_player
                    && actor.rest == 0
                    && to_player.length() <= actor.species.range =>
            {
                self.enter(index, Phase::WindUp, events);
            }
            Phase::Chase => self.chase(index, events),
            _ if actor.row().ticks.is_some_and(|ticks| actor.ticks >= ticks) => {
                let next = actor.row().next;
                self.enter(index, next, events);
            }
            _ => {}
        }
    }

    fn chase(&mut self, index: usize, events: &mut Events) {
        let actor = &self.horde.actors[index];
        let (species, to_player) = (actor.species, self.pose.position - actor.position);
        let next = self.paths.next_from(actor.position.as_ivec2());
        let way = match next {
            // Close enough: it circles, one way and then the other, which also makes it harder to hit.
            _ if actor.sees_player && to_player.length() < species.closes_to => {
                to_player.perp()
                    * if (self.time / 70 + index as Ticks).is_multiple_of(2) {
                        1.0
                    } else {
                        -1.0
                    }
            }
            _ if self
                .paths
                .steps_from(actor.position.as_ivec2())
                .is_some_and(|steps| steps <= 1) =>
            {
                to_player
            }
            Some(next) => center(next) - actor.position,
            None if actor.sees_player => to_player,
            None => return,
        };
        let (way, body) = (way.normalize_or(DVec2::X), actor.body());
        let others = self
            .horde
            .near(actor.position)
            .filter(|&(other, _)| other != index)
            .map(|(_, other)| other.body())
            .chain([self.body()]);
        let slide = |way: DVec2| {
            movement::slide(body, way * species.speed, others.clone(), |cell| {
                self.doors.obstacle(&self.maze, cell)
            })
        };
        // Head on against a barrel or a fellow, pushing gets nowhere, so it tries a slant.
        let slant = DVec2::new(0.6, if index.is_multiple_of(2) { 0.8 } else { -0.8 });
        let ahead = Some(slide(way)).filter(|to| to.distance(body.position) > 0.3 * species.speed);
        let to = ahead.unwrap_or_else(|| slide(way.rotate(slant)));
        drop(others);

        if let Some(door) = next.filter(|&next| {
            matches!(self.maze.tile(next), Tile::Door { .. })
                && self.maze.properties(next).role.is_none()
        }) {
            self.doors.open(door, events);
        }
        let actor = &mut self.horde.actors[index];
        (actor.step, actor.position) = (to - actor.position, to);
        actor.facing = actor.facing.lerp(way, 0.2).normalize_or(way);
    }

    pub(super) fn enter(&mut self, index: usize, phase: Phase, events: &mut Events) {
        let (player, pause) = (
            self.pose.position,
            self.difficulty.rest_factor() * (1.0 + self.roll()),
        );
        let actor = &mut self.horde.actors[index];
        (actor.phase, actor.ticks) = (phase, 0);
        if phase == Phase::Strike {
            actor.rest = (f64::from(actor.species.rest) * pause) as Ticks;
        }
        let (from, aimed) = (
            actor.position,
            (actor.aim - actor.position).normalize_or(DVec2::X),
        );
        let (to_player, is_clear) = (player - from, || {
            trace::is_clear(&self.maze, &self.doors, from, player)
        });
        match actor.row().deed {
            Deed::Nothing => {}
            Deed::Warn => events.report(EventKind::WindUp, from),
            Deed::TakeAim => (actor.aim, actor.facing) = (player, to_player.normalize_or(DVec2::X)),
            Deed::Shoot { damage } => {
                events.report(EventKind::EnemyShot, from);
                if aimed.perp_dot(to_player).abs() < BULLET_WIDTH
                    && aimed.dot(to_player) > 0.0
                    && is_clear()
                {
                    self.hurt_player(damage, from, events);
                }
            }
            Deed::Bite { damage } => {
                events.report(EventKind::Bite, from);
                if to_player.length() < actor.species.range + 0.15 && is_clear() {
                    self.hurt_player(damage, from, events);
                }
            }
            Deed::Hurl { damage, count } => self.hurl(from, aimed, damage, count, events),
            Deed::Explode { damage, radius } => self.explode(from, damage, radius, events),
        }
    }
}
