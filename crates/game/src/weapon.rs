//! The shooter's weapons, as data.

use cub3d_format::maze::{Ammunition, Weapon};

use super::{Button, Ticks};

/// What an attack fires.
#[derive(Clone, Copy, PartialEq)]
pub enum Round {
    Melee,
    Bullet,
    /// A bolt goes through shields and bodies.
    Bolt,
    Rocket,
}

/// A pellet's offset, in degrees to the right of the crosshair and above it.
#[derive(Clone, Copy)]
pub struct Pellet {
    pub aside: f64,
    pub up: f64,
}

const fn pellet(aside: f64, up: f64) -> Pellet {
    Pellet { aside, up }
}

const ONE_PELLET: &[Pellet] = &[pellet(0.0, 0.0)];
const BUCKSHOT: &[Pellet] = &[
    pellet(0.0, 0.0),
    pellet(-4.5, 0.8),
    pellet(4.5, -0.8),
    pellet(-2.4, -2.0),
    pellet(2.4, 2.0),
    pellet(-1.3, 2.4),
    pellet(1.3, -2.4),
];

pub struct Stats {
    pub button: Button,
    pub round: Round,
    pub ammunition: Option<Ammunition>,
    pub attack_time: Ticks,
    /// The tick within the attack on which it hits or fires.
    pub strikes_at: Ticks,
    /// In cells: the weapon's range, and the range at which it operates a door.
    pub reach: f64,
    pub door_reach: f64,
    /// The damage of each pellet. For a rocket, the damage of a direct hit, on top of the blast.
    pub damage: i32,
    pub pellets: &'static [Pellet],
    /// In degrees: a shot strays at random by up to this much, aside and up or down.
    pub scatter: f64,
}

const FIST: Stats = Stats {
    button: Button::Weapon1,
    round: Round::Melee,
    ammunition: None,
    attack_time: 20,
    strikes_at: 8,
    reach: 1.5,
    door_reach: 1.5,
    damage: 15,
    pellets: ONE_PELLET,
    scatter: 0.0,
};

const PISTOL: Stats = Stats {
    button: Button::Weapon2,
    round: Round::Bullet,
    ammunition: Some(Ammunition::Bullets),
    attack_time: 20,
    strikes_at: 0,
    reach: 100.0,
    door_reach: 50.0,
    damage: 14,
    pellets: ONE_PELLET,
    scatter: 0.0,
};

const SHOTGUN: Stats = Stats {
    button: Button::Weapon3,
    round: Round::Bullet,
    ammunition: Some(Ammunition::Shells),
    attack_time: 45,
    strikes_at: 0,
    reach: 30.0,
    door_reach: 5.0,
    damage: 9,
    pellets: BUCKSHOT,
    scatter: 0.0,
};

const CROSSBOW: Stats = Stats {
    button: Button::Weapon4,
    round: Round::Bolt,
    ammunition: Some(Ammunition::Bolts),
    attack_time: 60,
    strikes_at: 0,
    reach: 100.0,
    door_reach: 0.0,
    damage: 60,
    pellets: ONE_PELLET,
    scatter: 0.0,
};

const LAUNCHER: Stats = Stats {
    button: Button::Weapon5,
    round: Round::Rocket,
    ammunition: Some(Ammunition::Rockets),
    attack_time: 65,
    strikes_at: 0,
    reach: 100.0,
    door_reach: 0.0,
    damage: 30,
    pellets: ONE_PELLET,
    scatter: 0.0,
};

/// It works no doors, since each round would reverse one.
const REPEATER: Stats = Stats {
    button: Button::Weapon6,
    attack_time: 7,
    door_reach: 0.0,
    damage: 12,
    scatter: 2.0,
    ..PISTOL
};

/// In the order of [`Weapon`].
static STATS: [Stats; Weapon::NAMED.len()] = [FIST, PISTOL, SHOTGUN, CROSSBOW, LAUNCHER, REPEATER];

impl Stats {
    pub fn of(weapon: Weapon) -> &'static Self {
        &STATS[weapon as usize]
    }
}
