//! The player's weapon state: which weapon is held, switching, and attacking.
//!
//! An attack runs to its end, and repeats while the button is held. Choosing another weapon cuts it
//! short: the old one is lowered and the new one raised. A click that comes slightly too early is
//! remembered.

use cub3d_format::digest::Digest;
use cub3d_format::maze::Arsenal;
use serde::{Deserialize, Serialize};

use crate::weapon::Stats;
use crate::{Button, Input, Ticks, millis};
pub use cub3d_format::maze::Weapon;

/// The time to lower a weapon, and also to raise one.
pub const SWITCH_TIME: Ticks = millis(170);
const ATTACK_BUFFER_TIME: Ticks = millis(200);
/// The weapons to switch to, in order, when one runs out. Never the launcher, which is dangerous to
/// fire by surprise.
const FALLBACKS: [Weapon; 4] = [
    Weapon::Shotgun,
    Weapon::Pistol,
    Weapon::Repeater,
    Weapon::Crossbow,
];

/// The result of an attack.
pub(super) enum Trigger {
    Strike(Weapon),
    /// The weapon is empty, and the best one that is loaded has been chosen instead.
    DryFire,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct WeaponState {
    pub held: Weapon,
    /// Differs from `held` while that weapon is being lowered.
    pub chosen: Weapon,
    /// From 0 (ready) to `SWITCH_TIME` (out of sight).
    pub lowered: Ticks,
    /// How far into its attack the weapon is.
    pub attack: Option<Ticks>,
    click: Ticks,
}

impl WeaponState {
    pub(super) fn holding(weapon: Weapon) -> Self {
        Self {
            held: weapon,
            chosen: weapon,
            lowered: 0,
            attack: None,
            click: 0,
        }
    }

    pub(super) fn start_raising(&mut self) {
        self.lowered = SWITCH_TIME;
    }

    pub(super) fn tick(
        &mut self,
        input: Input,
        arsenal: Arsenal,
        is_loaded: impl Fn(Weapon) -> bool,
    ) -> Option<Trigger> {
        let is_ready = |&weapon: &Weapon| arsenal.has(weapon) && is_loaded(weapon);
        let is_pressed = |&weapon: &Weapon| input.pressed(Stats::of(weapon).button);
        if let Some(weapon) = arsenal.weapons().find(is_pressed) {
            self.chosen = weapon;
        } else if input.pressed(Button::NextWeapon) {
            self.chosen = self.others().find(is_ready).unwrap_or(self.chosen);
        } else if input.pressed(Button::PreviousWeapon) {
            self.chosen = self.others().rfind(is_ready).unwrap_or(self.chosen);
        }
        self.click = if input.pressed(Button::Attack) {
            ATTACK_BUFFER_TIME
        } else {
            self.click.saturating_sub(1)
        };
        self.attack = self
            .attack
            .map(|ticks| ticks + 1)
            .filter(|&ticks| ticks < Stats::of(self.held).attack_time);

        if self.chosen != self.held {
            self.attack = None;
            self.lowered += 1;
            if self.lowered >= SWITCH_TIME {
                self.held = self.chosen;
                self.lowered = SWITCH_TIME;
            }
        } else if self.lowered > 0 {
            self.lowered -= 1;
        } else if self.attack.is_none() && (self.click > 0 || input.holds(Button::Attack)) {
            self.click = 0;
            if !is_loaded(self.held) {
                let best = FALLBACKS.into_iter().find(is_ready);
                self.chosen = best.unwrap_or(Weapon::Fist);
                return Some(Trigger::DryFire);
            }
            self.attack = Some(0);
        }
        let strikes = self.attack == Some(Stats::of(self.held).strikes_at);
        strikes.then_some(Trigger::Strike(self.held))
    }

    /// Every weapon but the chosen one, starting with the next.
    fn others(&self) -> impl DoubleEndedIterator<Item = Weapon> + use<> {
        let (chosen, count) = (self.chosen as usize, Weapon::NAMED.len());
        (1..count).map(move |step| Weapon::NAMED[(chosen + step) % count].1)
    }

    pub(super) fn is_valid(&self) -> bool {
        let attack_time = Stats::of(self.held).attack_time;
        self.lowered <= SWITCH_TIME && self.attack.is_none_or(|ticks| ticks < attack_time)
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
