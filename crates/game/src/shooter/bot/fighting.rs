//! How the bot fights: its choice of weapon, its aim and its footwork.

use std::collections::BTreeMap;

use cub3d_format::maze::Weapon;
use glam::DVec2;
use rand_pcg::Pcg32;

use super::BotView;
use super::senses::{Foe, Perception, REACTION_TIME, angle_to};
use super::steering::{BotIntent, is_clear_walk};
use crate::shooter::aim::Victim;
use crate::shooter::bestiary::{RIVAL, Species};
use crate::shooter::missiles::ROCKET_BLAST_RADIUS;
use crate::shooter::{WALK_SPEED, roll};
use crate::weapon::Stats;
use crate::{Button, Ticks, millis};

/// In degrees: the bot's aim is off by up to this much. The error is rolled again every
/// `AIM_ERROR_PERIOD`.
const MAX_AIM_ERROR: f64 = 2.5;
const AIM_ERROR_PERIOD: Ticks = millis(300);
/// In degrees: the bot fires when it believes that its aim is this near the target's edge.
const FIRE_TOLERANCE: f64 = 1.0;
/// How often the bot decides again whether to sidestep, and to which side.
const SIDESTEP_PERIOD: Ticks = millis(700);
const SIDESTEP_CHANCE: f64 = 0.55;
const DODGE_CHANCE: f64 = 0.7;
/// How long the bot looks towards a source of damage.
const ALARM_TIME: Ticks = millis(600);
/// The bot gives up on an enemy that it has not hurt for this long, and then ignores it for as
/// long.
const PATIENCE: Ticks = millis(5000);
/// In cells: the bot backs away from a melee enemy that is this near.
const BITING_DISTANCE: f64 = 3.0;
/// In cells: with only the fist, the bot fights only enemies this near.
const BRAWLING_DISTANCE: f64 = 3.5;
/// The distance at which a shotgun does half its damage, in cells.
const SHOTGUN_RANGE: f64 = 6.5;
/// The same for the repeater.
const REPEATER_RANGE: f64 = 13.0;
/// With fewer, the bot prefers the pistol to the repeater.
const FEW_BULLETS: i32 = 16;
/// How much better another weapon must be for the bot to switch to it.
const CHANGE_MARGIN: f64 = 1.25;
/// Lowers the score of bolts and rockets, to save them for bosses and shields.
const SCARCE_AMMO_FACTOR: f64 = 0.45;
/// In ticks of walking: how far ahead the bot checks that the ground is safe.
const FOOTING_TIME: f64 = 10.0;

pub(super) struct Fighter {
    random: Pcg32,
    /// In degrees.
    aim_error: f64,
    /// 1 is right, -1 is left, and 0 is standing still.
    sidestep: f64,
    dodges: bool,
    /// Where damage last came from, and when.
    alarm: Option<(DVec2, Ticks)>,
    ticks_without_hit: Ticks,
    /// The tick until which each enemy is ignored.
    given_up: BTreeMap<Victim, Ticks>,
}

impl Fighter {
    pub fn new(random: Pcg32) -> Self {
        Self {
            random,
            aim_error: 0.0,
            sidestep: 0.0,
            dodges: false,
            alarm: None,
            ticks_without_hit: 0,
            given_up: BTreeMap::new(),
        }
    }

    pub fn has_given_up_on(&self, victim: Victim, now: Ticks) -> bool {
        self.given_up.get(&victim).is_some_and(|&until| now < until)
    }

    /// `None` if there is no fight.
    pub fn intent(&mut self, game: &BotView, perception: Perception) -> Option<BotIntent> {
        self.change_mind(game.time);
        if let Some(source) = perception.alarm {
            self.alarm = Some((source, game.time));
        }
        let engagement = perception
            .foe
            .and_then(|foe| self.engage(game, foe, perception));
        let mut intent = engagement.or_else(|| self.look_round(game))?;
        if let Some(way) = perception.dodge.filter(|_| self.dodges) {
            intent.walk = way;
        }
        intent.walk = safe_direction(game, intent.walk);
        Some(intent)
    }

    fn change_mind(&mut self, now: Ticks) {
        if now.is_multiple_of(AIM_ERROR_PERIOD) {
            self.aim_error = MAX_AIM_ERROR * (2.0 * roll(&mut self.random) - 1.0);
        }
        if now.is_multiple_of(SIDESTEP_PERIOD) {
            let side = (roll(&mut self.random) - 0.5).signum();
            let sidesteps = roll(&mut self.random) < SIDESTEP_CHANCE;
            self.sidestep = if sidesteps { side } else { 0.0 };
            self.dodges = roll(&mut self.random) < DODGE_CHANCE;
        }
    }

    fn look_round(&self, game: &BotView) -> Option<BotIntent> {
        let (source, since) = self.alarm?;
        let look = source - game.player.pose.position;
        (game.time.saturating_sub(since) < ALARM_TIME).then_some(BotIntent {
            walk: look.perp() * self.sidestep,
            look,
            ..BotIntent::default()
        })
    }

    fn engage(&mut self, game: &BotView, foe: Foe, perception: Perception) -> Option<BotIntent> {
        let species = match foe.victim {
            Victim::Actor(index) => &game.actors.list[index].species,
            Victim::Player(_) => &RIVAL,
        };
        // Lead the target: assume that it kept moving during the reaction time.
        let offset = foe.position + foe.step * f64::from(REACTION_TIME) - game.player.pose.position;
        let distance = offset.length();
        let weapon = best_weapon(game, species, distance);
        if !game.features.weapons || (weapon == Weapon::Fist && distance > BRAWLING_DISTANCE) {
            return None;
        }
        self.alarm = self.alarm.filter(|_| perception.alarm.is_some());
        self.ticks_without_hit = if perception.has_hit {
            0
        } else {
            self.ticks_without_hit + 1
        };
        if self.ticks_without_hit > PATIENCE {
            self.ticks_without_hit = 0;
            self.given_up.insert(foe.victim, game.time + PATIENCE);
        }

        let (sin, cos) = libm::sincos(self.aim_error.to_radians());
        let look = offset.rotate(DVec2::new(cos, sin));
        let half_width = libm::atan2(species.radius, distance).to_degrees();
        let pierces = matches!(weapon, Weapon::Crossbow | Weapon::Launcher);
        let waits_for_opening = foe.is_shielded && !pierces;
        let fires = angle_to(game, look).abs() < half_width + FIRE_TOLERANCE
            && distance < Stats::of(weapon).reach + species.radius
            && !waits_for_opening;
        let backs_off = species.bites() && distance < BITING_DISTANCE && weapon != Weapon::Fist;
        let walk = if waits_for_opening {
            // The enemy lowers its shield only to attack, so the bot must come within its range.
            if distance > species.range {
                offset
            } else {
                DVec2::ZERO
            }
        } else if backs_off || (foe.is_attacking && species.bites()) {
            -offset
        } else if weapon == Weapon::Fist {
            offset
        } else {
            offset.perp() * self.sidestep
        };
        let press = if game.player.weapon_state.chosen == weapon {
            fires.then_some(Button::Attack)
        } else {
            Some(Stats::of(weapon).button)
        };
        Some(BotIntent {
            walk,
            look,
            sprints: false,
            press,
        })
    }
}

fn best_weapon(game: &BotView, species: &Species, distance: f64) -> Weapon {
    let loadout = &game.player.loadout;
    let merit = |&weapon: &Weapon| {
        let habit = if weapon == game.player.weapon_state.chosen {
            CHANGE_MARGIN
        } else {
            1.0
        };
        let is_short = weapon == Weapon::Repeater && loadout.ammunition(weapon) < Some(FEW_BULLETS);
        let thrift = if is_short { SCARCE_AMMO_FACTOR } else { 1.0 };
        habit * thrift * merit(weapon, species, distance)
    };
    let loaded = (loadout.arsenal.weapons()).filter(|&it| loadout.ammunition(it) != Some(0));
    let best = loaded.max_by(|one, other| merit(one).total_cmp(&merit(other)));
    best.unwrap_or(Weapon::Fist)
}

/// A rough score for a weapon, where the pistol is 1.
fn merit(weapon: Weapon, species: &Species, distance: f64) -> f64 {
    let cube = |value: f64| value * value * value;
    let is_hard = species.is_boss || species.has_shield;
    let ammo_factor = if is_hard { 1.0 } else { SCARCE_AMMO_FACTOR };
    match weapon {
        Weapon::Fist => 0.01,
        Weapon::Shotgun => 2.0 / (1.0 + cube(distance / SHOTGUN_RANGE)),
        Weapon::Repeater => 2.1 / (1.0 + cube(distance / REPEATER_RANGE)),
        Weapon::Crossbow if species.has_shield => 3.0,
        Weapon::Crossbow => 1.5 * ammo_factor,
        Weapon::Launcher if distance < ROCKET_BLAST_RADIUS + 1.0 => 0.0,
        Weapon::Launcher => 2.0 * ammo_factor,
        _ => 1.0,
    }
}

/// Returns `way`, or else a direction at right angles that leads into no wall, pit or lava, or else
/// zero.
fn safe_direction(game: &BotView, way: DVec2) -> DVec2 {
    let way = way.normalize_or_zero();
    let is_safe = |way: &DVec2| {
        let reach = *way * WALK_SPEED * FOOTING_TIME;
        is_clear_walk(game, game.player.pose.position + reach)
    };
    let mut ways = [way, way.perp(), -way.perp()].into_iter();
    ways.find(is_safe).unwrap_or(DVec2::ZERO)
}
