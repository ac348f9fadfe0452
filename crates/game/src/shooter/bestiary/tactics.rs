//! How an enemy fights in each tactic of its phases. Each is written as a species, from which
//! `with_tactic` takes the way of attacking.

use cub3d_format::breed::Tactic;

use super::{
    AUTOMATON, AttackTiming, EnemyAction, KNIGHT, LICH, Species, VOLLEY_TIME, WARDEN,
    cells_per_second, fighter,
};

const FAN: Species = Species {
    closes_to: 5.0,
    ..LICH
};

const VOLLEY: Species = Species {
    range: 18.0,
    rest: 80,
    table: fighter(
        AttackTiming {
            wind_up: 28,
            aim: 14,
            recovery: VOLLEY_TIME,
        },
        EnemyAction::Volley { damage: 6 },
    ),
    ..AUTOMATON
};

/// Faster than a walking player, and open to attack for a long while after each blow.
const CHARGE: Species = Species {
    speed: cells_per_second(4.4),
    range: 1.8,
    closes_to: 1.2,
    table: fighter(
        AttackTiming {
            wind_up: 22,
            aim: 10,
            recovery: 80,
        },
        EnemyAction::Bite { damage: 28 },
    ),
    ..KNIGHT
};

const RING: Species = Species {
    range: 16.0,
    closes_to: 4.0,
    rest: 90,
    table: fighter(
        AttackTiming {
            wind_up: 30,
            aim: 14,
            recovery: 30,
        },
        EnemyAction::Ring { damage: 14 },
    ),
    ..WARDEN
};

impl Species {
    /// This species, with the attack of a phase. An enemy that cannot move stays so.
    pub(in crate::shooter) fn with_tactic(&self, tactic: Tactic) -> Self {
        let model = match tactic {
            Tactic::Fan => FAN,
            Tactic::Volley => VOLLEY,
            Tactic::Charge => CHARGE,
            Tactic::Ring => RING,
        };
        let runs = tactic == Tactic::Charge && self.speed > 0.0;
        Self {
            has_shield: model.has_shield,
            speed: if runs { model.speed } else { self.speed },
            range: model.range,
            closes_to: model.closes_to,
            rest: model.rest,
            table: model.table,
            ..self.clone()
        }
    }
}
