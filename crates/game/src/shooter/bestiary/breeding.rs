//! How a map's clauses change a species of the bestiary.

use std::mem::discriminant;

use cub3d_format::breed::{Attack, Breed};
use cub3d_format::maze::EnemyKind;

use super::{
    AUTOMATON, BESTIARY, CULTIST, EnemyAction, GUARD, HOUND, Phase, Species, VOLLEY_TIME,
    cells_per_second,
};
use crate::Ticks;

/// The smallest radius, in cells. It is more than the longest step.
const NARROWEST_BODY: f64 = 0.15;
const BURST_FUSE_TIME: Ticks = 12;
/// In cells.
const BURST_RADIUS: f64 = 2.4;

impl EnemyAction {
    fn of(attack: Attack, damage: i32) -> Self {
        match attack {
            Attack::Shoot => Self::Shoot { damage },
            Attack::Bite => Self::Bite { damage },
            Attack::Hurl(count) => Self::Hurl { damage, count },
            Attack::Volley => Self::Volley { damage },
            Attack::Burst => Self::Burst { damage },
        }
    }
}

impl Species {
    /// The species of `kind`, with the map's overrides from `breed`.
    pub fn from_breed(kind: EnemyKind, breed: &Breed) -> Self {
        let mut species = BESTIARY[kind as usize].clone();
        species.arm(breed.attack, breed.damage);
        if let Some(size) = breed.size {
            let growth = f64::from(size.x / species.size.x);
            species.radius = (species.radius * growth).max(NARROWEST_BODY);
            species.size = size;
        }
        if let Some(range) = breed.range {
            species.range = range;
            species.closes_to = species.closes_to.min(range * HOUND.closes_to / HOUND.range);
        }
        species.health = breed.health.unwrap_or(species.health);
        species.speed = breed.speed.map_or(species.speed, cells_per_second);
        species.drops = breed.drops.or(species.drops);
        species.hovers = breed.hovers;
        species.flies |= breed.flies || breed.hovers;
        species.has_shield |= breed.has_shield;
        species.is_boss = breed.makes_boss(kind);
        species.bleeds &= !(species.is_boss || breed.is_bloodless);
        species
    }

    /// Overrides the attack and its damage. A different kind of attack also brings that kind's
    /// ranges.
    fn arm(&mut self, attack: Option<Attack>, damage: Option<i32>) {
        let strike = &mut self.table[Phase::Strike as usize].action;
        let (own_attack, own_damage) = match *strike {
            EnemyAction::Shoot { damage } => (Attack::Shoot, damage),
            EnemyAction::Bite { damage } => (Attack::Bite, damage),
            EnemyAction::Hurl { damage, count } => (Attack::Hurl(count), damage),
            EnemyAction::Volley { damage } => (Attack::Volley, damage),
            EnemyAction::Burst { damage } => (Attack::Burst, damage),
            _ => return,
        };
        let attack = attack.unwrap_or(own_attack);
        let damage = damage.unwrap_or(own_damage);
        *strike = EnemyAction::of(attack, damage);
        if attack == Attack::Volley {
            self.table[Phase::Strike as usize].ticks = Some(VOLLEY_TIME);
        } else if attack == Attack::Burst {
            self.table[Phase::Dying as usize].ticks = Some(BURST_FUSE_TIME);
            // A player takes half of any blast.
            self.table[Phase::Dead as usize].action = EnemyAction::Explode {
                damage: 2 * damage,
                radius: BURST_RADIUS,
            };
        }
        if discriminant(&attack) != discriminant(&own_attack) {
            let model = match attack {
                Attack::Shoot => GUARD,
                Attack::Bite | Attack::Burst => HOUND,
                Attack::Volley => AUTOMATON,
                Attack::Hurl(_) => CULTIST,
            };
            self.range = model.range;
            self.closes_to = model.closes_to;
        }
    }
}
