//! What each kind of enemy is and does, as data. A barrel is an enemy that never wakes.
//!
//! An actor is always in one row of its species' table: it shows the row's frames, and when the
//! row's time is up it does the next row's action and goes on there. Every attack passes through
//! two rows of warning first.

use std::ops::RangeInclusive;

use crate::format::maze::{EnemyKind, Item};
use crate::game::{TICKS_PER_SECOND, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Idle,
    Chase,
    WindUp,
    Aim,
    Strike,
    Pain,
    Dying,
    Dead,
}

/// What is done on entering a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum EnemyAction {
    Nothing,
    Warn,
    /// Settles on where the player is now. Moving away from there dodges what follows.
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
    Explode {
        damage: i32,
        radius: f64,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// Of its strip. Walking frames are those that face the viewer.
    pub frames: RangeInclusive<u32>,
    /// `None` until something else ends it.
    pub ticks: Option<Ticks>,
    pub(super) action: EnemyAction,
    pub(super) next: Phase,
}

#[derive(Debug)]
pub(crate) struct Species {
    /// Its strip, under `textures/`.
    pub art: &'static str,
    pub health: i32,
    pub is_boss: bool,
    pub(super) radius: f64,
    /// In cells a tick.
    pub(super) speed: f64,
    /// In cells: from how far it attacks, and how near it wants to come.
    pub(super) range: f64,
    pub(super) closes_to: f64,
    /// The least time between attacks.
    pub(super) rest: Ticks,
    /// The chance that a hit interrupts it.
    pub(super) flinches: f64,
    pub(super) drops: Option<Item>,
    /// By phase.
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

const PAIN_TIME: Ticks = 13;
const DYING_TIME: Ticks = 28;
/// Short, so that a row of barrels goes off one after another.
const BARREL_FUSE_TIME: Ticks = 7;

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

const fn cells_a_second(speed: f64) -> f64 {
    speed / TICKS_PER_SECOND as f64
}

static GUARD: Species = Species {
    art: "enemies/guard.png",
    health: 36,
    is_boss: false,
    radius: 0.28,
    speed: cells_a_second(1.6),
    range: 12.0,
    closes_to: 3.5,
    rest: 70,
    flinches: 0.9,
    drops: Some(Item::Bullets),
    table: fighter(
        AttackTiming {
            wind_up: 24,
            aim: 18,
            recovery: 12,
        },
        EnemyAction::Shoot { damage: 9 },
    ),
};

static HOUND: Species = Species {
    art: "enemies/hound.png",
    health: 26,
    is_boss: false,
    radius: 0.28,
    speed: cells_a_second(3.6),
    range: 1.0,
    closes_to: 0.7,
    rest: 26,
    flinches: 0.6,
    drops: None,
    table: fighter(
        AttackTiming {
            wind_up: 13,
            aim: 9,
            recovery: 14,
        },
        EnemyAction::Bite { damage: 11 },
    ),
};

static CULTIST: Species = Species {
    art: "enemies/cultist.png",
    health: 56,
    is_boss: false,
    radius: 0.28,
    speed: cells_a_second(1.3),
    range: 14.0,
    closes_to: 5.0,
    rest: 85,
    flinches: 0.5,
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
};

static WARDEN: Species = Species {
    art: "enemies/warden.png",
    health: 900,
    is_boss: true,
    radius: 0.42,
    speed: cells_a_second(1.5),
    range: 18.0,
    closes_to: 3.0,
    rest: 55,
    flinches: 0.02,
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
};

const STILL: Row = row(0..=0, None, EnemyAction::Nothing, Phase::Idle);

pub(crate) static BARREL: Species = Species {
    art: "pickups/barrel.png",
    health: 10,
    is_boss: false,
    radius: 0.22,
    speed: 0.0,
    range: 0.0,
    closes_to: 0.0,
    rest: 0,
    flinches: 0.0,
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
};

impl Species {
    pub fn of(kind: EnemyKind) -> &'static Self {
        match kind {
            EnemyKind::Guard => &GUARD,
            EnemyKind::Hound => &HOUND,
            EnemyKind::Cultist => &CULTIST,
            EnemyKind::Warden => &WARDEN,
        }
    }

    pub(super) fn bites(&self) -> bool {
        let attack = self.table[Phase::Strike as usize].action;
        matches!(attack, EnemyAction::Bite { .. })
    }

    pub fn is_barrel(&self) -> bool {
        std::ptr::eq(self, &BARREL)
    }
}
