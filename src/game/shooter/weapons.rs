//! The three weapons, and the hands that hold one at a time.
//!
//! An attack runs to its end, and repeats while the button is held. Choosing another weapon cuts it short: the old one
//! is lowered and the new one raised. A click that comes slightly too early is remembered.

use crate::digest::Digest;
use crate::game::{Button, Input, Ticks, millis};

/// Each of lowering and raising.
pub(crate) const SWITCH_TIME: Ticks = millis(170);
const CLICK_MEMORY: Ticks = millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weapon {
    Fist,
    Pistol,
    Shotgun,
}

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
    /// Each pellet's degrees to the right of the crosshair, and above it.
    pub pellets: &'static [[f64; 2]],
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
                pellets: &[[0.0, 0.0]],
            },
            Self::Pistol => &Stats {
                name: "pistol",
                button: Button::Weapon2,
                attack_time: 20,
                strikes_at: 0,
                reach: 100.0,
                door_reach: 50.0,
                damage: 14,
                pellets: &[[0.0, 0.0]],
            },
            Self::Shotgun => &Stats {
                name: "shotgun",
                button: Button::Weapon3,
                attack_time: 45,
                strikes_at: 0,
                reach: 30.0,
                door_reach: 5.0,
                damage: 9,
                pellets: &[
                    [0.0, 0.0],
                    [-4.5, 0.8],
                    [4.5, -0.8],
                    [-2.4, -2.0],
                    [2.4, 2.0],
                    [-1.3, 2.4],
                    [1.3, -2.4],
                ],
            },
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hands {
    pub held: Weapon,
    /// Differs from `held` while that is being put away.
    pub chosen: Weapon,
    /// From 0, ready, to `SWITCH_TIME`, out of sight.
    pub lowered: Ticks,
    /// How far into its attack the weapon is.
    pub attack: Option<Ticks>,
    click: Ticks,
}

impl Hands {
    pub(super) fn holding(weapon: Weapon) -> Self {
        Self {
            held: weapon,
            chosen: weapon,
            lowered: 0,
            attack: None,
            click: 0,
        }
    }

    /// Returns the weapon that strikes on this tick, if one does. Trying an empty one calls `on_empty`, and takes
    /// the best that is loaded.
    pub(super) fn tick(
        &mut self,
        input: Input,
        is_loaded: impl Fn(Weapon) -> bool,
        on_empty: impl FnOnce(),
    ) -> Option<Weapon> {
        self.chosen = Weapon::ALL
            .into_iter()
            .find(|weapon| input.pressed(weapon.stats().button))
            .unwrap_or(self.chosen);
        self.click = if input.pressed(Button::Attack) {
            CLICK_MEMORY
        } else {
            self.click.saturating_sub(1)
        };
        self.attack = self
            .attack
            .map(|ticks| ticks + 1)
            .filter(|&ticks| ticks < self.held.stats().attack_time);

        if self.chosen != self.held {
            self.attack = None;
            self.lowered += 1;
            if self.lowered >= SWITCH_TIME {
                (self.held, self.lowered) = (self.chosen, SWITCH_TIME);
            }
        } else if self.lowered > 0 {
            self.lowered -= 1;
        } else if self.attack.is_none() && (self.click > 0 || input.holds(Button::Attack)) {
            (self.attack, self.click) = (is_loaded(self.held).then_some(0), 0);
            if self.attack.is_none() {
                on_empty();
                self.chosen = Weapon::ALL
                    .into_iter()
                    .rfind(|&weapon| is_loaded(weapon))
                    .unwrap_or(Weapon::Fist);
            }
        }
        (self.attack == Some(self.held.stats().strikes_at)).then_some(self.held)
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        let attack = self.attack.map_or(-1, i64::from);
        digest.ints([
            self.held as i64,
            self.chosen as i64,
            self.lowered.into(),
            attack,
            self.click.into(),
        ]);
    }
}
