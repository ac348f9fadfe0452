//! What each kind of enemy is and does, as data. A barrel is an enemy that never wakes.
//!
//! An actor is always in one row of its species' state table. It shows the row's frames, and when
//! the row's time is up it enters the next row and runs that row's action. Every attack passes
//! through two rows of warning first.

mod breeding;
mod tactics;

use std::ops::RangeInclusive;

use cub3d_format::body::RADIUS;
use cub3d_format::maze::{Ammunition, EnemyKind, Item};
use cub3d_format::zones::BODY_HEIGHT;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{TICKS_PER_SECOND, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Idle,
    Chase,
    WindUp,
    Aim,
    Strike,
    Pain,
    Dying,
    Dead,
}

/// The action that runs on entering a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum EnemyAction {
    Nothing,
    Warn,
    /// Locks the aim on the player's current position. Moving away from there dodges the attack.
    TakeAim,
    Shoot {
        damage: i32,
    },
    Bite {
        damage: i32,
    },
    /// A fan of fireballs.
    Hurl {
        damage: i32,
        count: i32,
    },
    /// A bullet every [`VOLLEY_PERIOD`], each aimed where the player was at the one before. Moving
    /// sideways without a pause dodges them.
    Volley {
        damage: i32,
    },
    /// Low fireballs in all directions.
    Ring {
        damage: i32,
    },
    /// The enemy kills itself. However it dies, its blast does a player up to this damage.
    Burst {
        damage: i32,
    },
    Explode {
        damage: i32,
        radius: f64,
    },
}

#[derive(Clone, Debug)]
pub struct Row {
    /// Frame numbers in the sprite strip. Walking frames are those that face the viewer.
    pub frames: RangeInclusive<u32>,
    /// How long the row lasts. `None` means until something else ends it.
    pub ticks: Option<Ticks>,
    pub(super) action: EnemyAction,
    pub(super) next: Phase,
}

impl Row {
    /// In a volley that has lasted `ticks`, the time since its latest shot.
    pub fn ticks_into_shot(&self, ticks: Ticks) -> Option<Ticks> {
        matches!(self.action, EnemyAction::Volley { .. }).then_some(ticks % VOLLEY_PERIOD)
    }
}

#[derive(Clone, Debug)]
pub struct Species {
    /// What it is called, unless the map gives it a title.
    pub(super) title: &'static str,
    /// The path of the sprite strip, under `textures/`.
    pub art: &'static str,
    /// The sprite's size, in cells.
    pub size: Vec2,
    pub health: i32,
    pub is_boss: bool,
    pub bleeds: bool,
    pub(super) flies: bool,
    pub(super) hovers: bool,
    /// A shield blocks shots from the front, except while the enemy attacks or is in pain.
    pub(super) has_shield: bool,
    /// The radius for being hit. For movement it is capped at [`WIDEST_BODY`].
    pub(super) radius: f64,
    /// In cells a tick.
    pub(super) speed: f64,
    /// In cells: the attack range, and the distance that the enemy closes to.
    pub(super) range: f64,
    pub(super) closes_to: f64,
    /// The minimum cooldown between attacks.
    pub(super) rest: Ticks,
    /// The chance that a hit interrupts the enemy.
    pub(super) pain_chance: f64,
    pub(super) drops: Option<Item>,
    /// The state table, indexed by phase.
    pub table: [Row; 8],
}

const fn row(
    frames: RangeInclusive<u32>,
    ticks: Option<Ticks>,
    action: EnemyAction,
    next: Phase,
) -> Row {
    Row {
        frames,
        ticks,
        action,
        next,
    }
}

/// How long each phase of an attack lasts.
struct AttackTiming {
    wind_up: Ticks,
    aim: Ticks,
    recovery: Ticks,
}

/// The largest collision radius, in cells. Such a body fits a doorway, and no two bodies that touch
/// are a whole cell apart.
pub(super) const WIDEST_BODY: f64 = 0.45;
const PAIN_TIME: Ticks = 13;
const DYING_TIME: Ticks = 28;
/// Short, so that a row of barrels goes off one after another.
const BARREL_FUSE_TIME: Ticks = 7;
/// A walking player gets clear of a bullet's width in this time.
pub const VOLLEY_PERIOD: Ticks = 8;
const VOLLEY_TIME: Ticks = 6 * VOLLEY_PERIOD;

const fn fighter(timing: AttackTiming, attack: EnemyAction) -> [Row; 8] {
    let AttackTiming {
        wind_up,
        aim,
        recovery,
    } = timing;
    [
        row(0..=0, None, EnemyAction::Nothing, Phase::Idle),
        row(0..=3, None, EnemyAction::Nothing, Phase::Chase),
        row(32..=32, Some(wind_up), EnemyAction::Warn, Phase::Aim),
        row(33..=33, Some(aim), EnemyAction::TakeAim, Phase::Strike),
        row(34..=34, Some(recovery), attack, Phase::Chase),
        row(35..=35, Some(PAIN_TIME), EnemyAction::Nothing, Phase::Chase),
        row(36..=39, Some(DYING_TIME), EnemyAction::Nothing, Phase::Dead),
        row(40..=40, None, EnemyAction::Nothing, Phase::Dead),
    ]
}

const fn cells_per_second(speed: f64) -> f64 {
    speed / TICKS_PER_SECOND as f64
}

const GUARD: Species = Species {
    title: "A guard",
    art: "enemies/guard.png",
    size: Vec2::ONE,
    health: 36,
    is_boss: false,
    bleeds: true,
    flies: false,
    hovers: false,
    has_shield: false,
    radius: 0.28,
    speed: cells_per_second(1.6),
    range: 12.0,
    closes_to: 3.5,
    rest: 70,
    pain_chance: 0.9,
    drops: Some(Item::Ammunition(Ammunition::Bullets)),
    table: fighter(
        AttackTiming {
            wind_up: 24,
            aim: 18,
            recovery: 12,
        },
        EnemyAction::Shoot { damage: 9 },
    ),
};

const HOUND: Species = Species {
    title: "A hound",
    art: "enemies/hound.png",
    health: 26,
    speed: cells_per_second(3.6),
    range: 1.0,
    closes_to: 0.7,
    rest: 26,
    pain_chance: 0.6,
    drops: None,
    table: fighter(
        AttackTiming {
            wind_up: 13,
            aim: 9,
            recovery: 14,
        },
        EnemyAction::Bite { damage: 11 },
    ),
    ..GUARD
};

const CULTIST: Species = Species {
    title: "A cultist",
    art: "enemies/cultist.png",
    health: 56,
    speed: cells_per_second(1.3),
    range: 14.0,
    closes_to: 5.0,
    rest: 85,
    pain_chance: 0.5,
    drops: None,
    table: fighter(
        AttackTiming {
            wind_up: 26,
            aim: 12,
            recovery: 16,
        },
        EnemyAction::Hurl {
            damage: 18,
            count: 1,
        },
    ),
    ..GUARD
};

const WARDEN: Species = Species {
    title: "The Warden",
    art: "enemies/warden.png",
    health: 900,
    radius: 0.42,
    speed: cells_per_second(1.5),
    range: 18.0,
    closes_to: 3.0,
    rest: 55,
    pain_chance: 0.02,
    drops: None,
    table: fighter(
        AttackTiming {
            wind_up: 26,
            aim: 16,
            recovery: 18,
        },
        EnemyAction::Hurl {
            damage: 16,
            count: 3,
        },
    ),
    ..GUARD
};

const KNIGHT: Species = Species {
    title: "A knight",
    art: "enemies/knight.png",
    health: 90,
    has_shield: true,
    radius: 0.3,
    speed: cells_per_second(1.9),
    range: 1.4,
    closes_to: 0.9,
    rest: 24,
    pain_chance: 0.04,
    drops: None,
    table: fighter(
        AttackTiming {
            wind_up: 24,
            aim: 12,
            recovery: 44,
        },
        EnemyAction::Bite { damage: 22 },
    ),
    ..GUARD
};

const GARGOYLE: Species = Species {
    title: "A gargoyle",
    art: "enemies/gargoyle.png",
    health: 45,
    flies: true,
    speed: cells_per_second(4.2),
    range: 1.1,
    closes_to: 0.7,
    rest: 80,
    pain_chance: 0.3,
    drops: None,
    table: fighter(
        AttackTiming {
            wind_up: 12,
            aim: 8,
            recovery: 12,
        },
        EnemyAction::Bite { damage: 14 },
    ),
    ..GUARD
};

const LICH: Species = Species {
    title: "The Lich",
    art: "enemies/lich.png",
    size: Vec2::splat(2.0),
    health: 1500,
    flies: true,
    radius: 0.55,
    speed: cells_per_second(2.0),
    range: 20.0,
    closes_to: 7.0,
    rest: 60,
    pain_chance: 0.0,
    table: fighter(
        AttackTiming {
            wind_up: 28,
            aim: 14,
            recovery: 18,
        },
        EnemyAction::Hurl {
            damage: 16,
            count: 5,
        },
    ),
    ..WARDEN
};

const CINDER: Species = Species {
    title: "A cinder",
    art: "enemies/cinder.png",
    health: 20,
    bleeds: false,
    speed: cells_per_second(3.3),
    range: 1.0,
    closes_to: 0.7,
    rest: 0,
    pain_chance: 0.0,
    drops: None,
    table: fighter(
        AttackTiming {
            wind_up: 13,
            aim: 9,
            recovery: 1,
        },
        EnemyAction::Burst { damage: 42 },
    ),
    ..GUARD
};

const AUTOMATON: Species = Species {
    title: "An automaton",
    art: "enemies/automaton.png",
    health: 110,
    bleeds: false,
    radius: 0.34,
    speed: cells_per_second(1.1),
    range: 13.0,
    closes_to: 5.0,
    rest: 120,
    pain_chance: 0.08,
    table: fighter(
        AttackTiming {
            wind_up: 30,
            aim: 14,
            recovery: VOLLEY_TIME,
        },
        EnemyAction::Volley { damage: 4 },
    ),
    ..GUARD
};

const STILL: Row = row(0..=0, None, EnemyAction::Nothing, Phase::Idle);

/// What the bot takes another player for: a shooter who is worth its best ammunition.
pub(super) const RIVAL: Species = Species {
    radius: RADIUS,
    is_boss: true,
    ..GUARD
};

pub const BARREL: Species = Species {
    title: "A barrel",
    art: "pickups/barrel.png",
    health: 10,
    bleeds: false,
    radius: 0.22,
    speed: 0.0,
    range: 0.0,
    closes_to: 0.0,
    rest: 0,
    pain_chance: 0.0,
    drops: None,
    table: [
        STILL,
        STILL,
        STILL,
        STILL,
        STILL,
        STILL,
        row(
            0..=0,
            Some(BARREL_FUSE_TIME),
            EnemyAction::Nothing,
            Phase::Dead,
        ),
        row(
            0..=0,
            None,
            EnemyAction::Explode {
                damage: 110,
                radius: 2.6,
            },
            Phase::Dead,
        ),
    ],
    ..GUARD
};

/// In the order of [`EnemyKind`].
static BESTIARY: [Species; EnemyKind::NAMED.len()] = [
    GUARD, HOUND, CULTIST, WARDEN, KNIGHT, GARGOYLE, LICH, CINDER, AUTOMATON,
];

impl Species {
    /// The height for being hit, in cells.
    pub(super) fn height(&self) -> f64 {
        BODY_HEIGHT * f64::from(self.size.y)
    }

    /// Whether the enemy attacks from close by.
    pub(super) fn bites(&self) -> bool {
        let attack = self.table[Phase::Strike as usize].action;
        matches!(attack, EnemyAction::Bite { .. } | EnemyAction::Burst { .. })
    }

    /// Whether the enemy's paths lead over ledges and walls. One that hovers goes round them.
    pub(super) fn soars(&self) -> bool {
        self.flies && !self.hovers
    }

    pub(super) fn keeps_its_distance(&self) -> bool {
        self.hovers && !self.bites()
    }

    pub fn is_barrel(&self) -> bool {
        self.art == BARREL.art
    }
}
