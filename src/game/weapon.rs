//! The shooter's three weapons, as data. Events name them, so they stand outside its rules.

use super::{Button, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weapon {
    Fist,
    Pistol,
    Shotgun,
}

/// In degrees to the right of the crosshair, and above it.
#[derive(Clone, Copy)]
pub(crate) struct Pellet {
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

pub(crate) struct Stats {
    pub name: &'static str,
    pub button: Button,
    pub attack_time: Ticks,
    /// The tick of the attack on which it lands.
    pub strikes_at: Ticks,
    /// In cells: how far it carries, and from how far it works a door.
    pub reach: f64,
    pub door_reach: f64,
    /// For each pellet.
    pub damage: i32,
    pub pellets: &'static [Pellet],
}

impl Weapon {
    pub const ALL: [Self; 3] = [Self::Fist, Self::Pistol, Self::Shotgun];

    pub fn stats(self) -> &'static Stats {
        match self {
            Self::Fist => &Stats {
                name: "fist",
                button: Button::Weapon1,
                attack_time: 20,
                strikes_at: 8,
                reach: 1.5,
                door_reach: 1.5,
                damage: 15,
                pellets: ONE_PELLET,
            },
            Self::Pistol => &Stats {
                name: "pistol",
                button: Button::Weapon2,
                attack_time: 20,
                strikes_at: 0,
                reach: 100.0,
                door_reach: 50.0,
                damage: 14,
                pellets: ONE_PELLET,
            },
            Self::Shotgun => &Stats {
                name: "shotgun",
                button: Button::Weapon3,
                attack_time: 45,
                strikes_at: 0,
                reach: 30.0,
                door_reach: 5.0,
                damage: 9,
                pellets: BUCKSHOT,
            },
        }
    }
}
