//! What the bot sees and hears, and how late it acts on it.

use std::collections::{BTreeMap, VecDeque};

use cub3d_format::grid::Grid;
use cub3d_format::maze::Item;
use cub3d_format::place::Place;
use glam::{DVec2, DVec3, IVec2};

use super::BotView;
use crate::events::{EventKind, Events};
use crate::shooter::aim::Victim;
use crate::shooter::bestiary::Phase;
use crate::shooter::trace::TraceMask;
use crate::shooter::{Actor, LineOfSight, MissileKind, Player, portals};
use crate::{Ticks, millis};

pub(super) const REACTION_TIME: Ticks = millis(250);
/// Half the field of view, in degrees, as in the usual window.
const HALF_VIEW: f64 = 42.0;
/// In cells: the range at which the bot engages a sleeping enemy, an awake one, and a boss.
const AMBUSH_RANGE: f64 = 11.0;
const FIGHTING_RANGE: f64 = 15.0;
const BOSS_RANGE: f64 = 22.0;
/// In cells: the bot hears an awake enemy this near, even out of view.
const FOOTSTEP_RANGE: f64 = 2.0;
/// In cells: a fireball that is this near, and will pass this close, is one to dodge.
const FIREBALL_RANGE: f64 = 6.0;
const FIREBALL_MARGIN: f64 = 0.6;
/// Scales the distance to the current target, so that the bot switches only to a clearly nearer
/// one.
const HYSTERESIS: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Familiarity {
    /// The bot knows only the cells that it has seen.
    FirstVisit,
    /// The bot knows where the keys, the switches, the boss and the exit are.
    KnowsTheWay,
}

#[derive(Clone, Copy)]
pub(super) struct Foe {
    pub victim: Victim,
    /// The enemy's apparent position, which differs through a portal, and its last step.
    pub position: DVec2,
    pub step: DVec2,
    pub is_shielded: bool,
    pub is_attacking: bool,
}

/// What the bot perceives in one tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Perception {
    pub foe: Option<Foe>,
    /// Where damage has come from.
    pub alarm: Option<DVec2>,
    /// The direction out of a fireball's path.
    pub dodge: Option<DVec2>,
    pub has_hit: bool,
}

pub(super) struct Senses {
    familiarity: Familiarity,
    known: Grid<bool>,
    /// The last known waypoint of each boss and each enemy that has a key or a trigger, by actor
    /// index.
    priority_targets: BTreeMap<usize, Place>,
    /// Perceptions waiting out the reaction time, oldest first.
    delayed: VecDeque<Perception>,
}

/// The angle to `way`, in degrees to the right of ahead. 0 for a zero vector.
pub(super) fn angle_to(game: &BotView, way: DVec2) -> f64 {
    if way == DVec2::ZERO {
        return 0.0;
    }
    let ahead = game.player.pose.forward();
    libm::atan2(ahead.perp_dot(way), ahead.dot(way)).to_degrees()
}

fn is_in_view(game: &BotView, point: DVec2) -> bool {
    angle_to(game, point - game.player.pose.position).abs() < HALF_VIEW
}

/// Whether an actor can be hurt now, and its death may open the way on.
pub(super) fn is_priority_target(game: &BotView, actor: &Actor) -> bool {
    let is_in_the_way = actor.species.is_boss
        || game.trigger_of_actor(actor).is_some()
        || matches!(actor.species.drops, Some(Item::Key(_)));
    is_in_the_way && actor.is_alive() && !actor.is_warded()
}

impl Senses {
    pub fn new(game: &BotView, familiarity: Familiarity) -> Self {
        let known = match familiarity {
            Familiarity::FirstVisit => game.first_survey(&[*game.player]),
            Familiarity::KnowsTheWay => Grid::new(game.maze.cells.size(), true),
        };
        Self {
            familiarity,
            known,
            priority_targets: BTreeMap::new(),
            delayed: vec![Perception::default(); REACTION_TIME as usize].into(),
        }
    }

    /// Cells outside the map count as known.
    pub fn knows(&self, cell: IVec2) -> bool {
        self.known.get(cell) != Some(false)
    }

    pub fn priority_targets(&self) -> impl Iterator<Item = Place> {
        self.priority_targets.values().copied()
    }

    /// Records this tick's perception, and returns the one from `REACTION_TIME` ago.
    pub fn perceive(
        &mut self,
        game: &BotView,
        events: &Events,
        is_ignored: impl Fn(Victim) -> bool,
    ) -> Perception {
        game.sweep(game.player, game.time, &mut |cell| self.known[cell] = true);
        let just = |kind| {
            let mut own = events.about(game.player.id);
            own.rfind(|event| event.kind == kind && event.age == 0)
        };
        let foe = self.nearest_foe(game, is_ignored);
        self.track_priority_targets(game, foe);
        self.delayed.push_back(Perception {
            foe,
            alarm: just(EventKind::Hurt).map(|hurt| hurt.position),
            dodge: dodge(game),
            has_hit: just(EventKind::HitLands).is_some(),
        });
        self.delayed.pop_front().unwrap_or_default()
    }

    fn track_priority_targets(&mut self, game: &BotView, foe: Option<Foe>) {
        let is_in_boss_fight = game.actors.boss().is_some();
        for (index, actor) in game.actors.list.iter().enumerate() {
            let is_known = self.familiarity == Familiarity::KnowsTheWay
                || (is_in_boss_fight && actor.is_awake())
                || foe.is_some_and(|foe| foe.victim == Victim::Actor(index));
            if !is_priority_target(game, actor) {
                self.priority_targets.remove(&index);
            } else if is_known {
                self.priority_targets
                    .insert(index, game.field().waypoint_of(actor.body()));
            }
        }
    }

    fn nearest_foe(&self, game: &BotView, is_ignored: impl Fn(Victim) -> bool) -> Option<Foe> {
        let last = self.delayed.back().and_then(|perception| perception.foe);
        let remoteness = |foe: &Foe| {
            let is_target = last.is_some_and(|last| last.victim == foe.victim);
            foe.position.distance(game.player.pose.position)
                * if is_target { HYSTERESIS } else { 1.0 }
        };
        let victims = game
            .victims_of(game.player.id)
            .filter(|&it| !is_ignored(it));
        let foes = victims.filter_map(|victim| match victim {
            Victim::Actor(index) => sight_of_actor(game, index),
            Victim::Player(id) if game.is_deathmatch() => sight_of_rival(game, &game.players[id]),
            Victim::Player(_) => None,
        });
        foes.min_by(|one, other| remoteness(one).total_cmp(&remoteness(other)))
    }
}

fn sight_of_actor(game: &BotView, index: usize) -> Option<Foe> {
    let actor = &game.actors.list[index];
    let is_scenery = actor.species.is_barrel() && game.trigger_of_actor(actor).is_none();
    if is_scenery || actor.is_warded() {
        return None;
    }
    let range = if actor.species.is_boss {
        BOSS_RANGE
    } else if actor.is_awake() {
        FIGHTING_RANGE
    } else {
        AMBUSH_RANGE
    };
    let chest = actor.eye() + DVec3::Z * f64::from(actor.species.size.y - 1.0) / 2.0;
    let line_of_sight = notice(game, chest, range, actor.is_awake())?;
    let position = line_of_sight.image.truncate();
    let ahead = (position - game.player.pose.position).normalize_or_zero();
    Some(Foe {
        victim: Victim::Actor(index),
        position,
        step: portals::image(line_of_sight.via, actor.position + actor.step) - position,
        is_shielded: actor.parries(line_of_sight.via.map_or(ahead, |portal| portal.turn(ahead))),
        is_attacking: matches!(actor.phase, Phase::WindUp | Phase::Aim),
    })
}

fn sight_of_rival(game: &BotView, rival: &Player) -> Option<Foe> {
    let line_of_sight = notice(game, rival.eye_position(), BOSS_RANGE, true)?;
    let position = line_of_sight.image.truncate();
    let next = rival.pose.position + rival.motion.step;
    Some(Foe {
        victim: Victim::Player(rival.id),
        position,
        step: portals::image(line_of_sight.via, next) - position,
        is_shielded: false,
        is_attacking: rival.weapon_state.attack.is_some(),
    })
}

/// The line of fire to a body that the bot sees, or hears close by.
fn notice(game: &BotView, chest: DVec3, range: f64, is_noisy: bool) -> Option<LineOfSight> {
    let eye = game.player.eye_position();
    let line_of_sight = game.line_of_sight(eye, chest, range, TraceMask::Volley)?;
    let position = line_of_sight.image.truncate();
    let distance = position.distance(eye.truncate());
    let is_heard = is_noisy && distance < FOOTSTEP_RANGE;
    let is_too_steep = (line_of_sight.image.z - eye.z).abs() > distance.max(1.0);
    (!is_too_steep && (is_heard || is_in_view(game, position))).then_some(line_of_sight)
}

fn dodge(game: &BotView) -> Option<DVec2> {
    let mut fireballs = (game.missiles.iter()).filter(|it| it.kind == MissileKind::Fireball);
    fireballs.find_map(|fireball| {
        let way = fireball.velocity.truncate().normalize_or_zero();
        let offset = game.player.pose.position - fireball.position.truncate();
        let miss = way.perp_dot(offset);
        let is_threat = (0.0..FIREBALL_RANGE).contains(&way.dot(offset))
            && miss.abs() < FIREBALL_MARGIN
            && is_in_view(game, fireball.position.truncate());
        is_threat.then(|| way.perp() * miss.signum())
    })
}
