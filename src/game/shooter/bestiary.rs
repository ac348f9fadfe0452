//! What each kind of enemy is and does, as data. A barrel is an enemy that never wakes.
//!
//! An actor is always in one row of its species' table: it shows the row's frames, and when the row's time is up it
//! does the next row's deed and goes on there. Every attack passes through two rows of warning first.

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
pub(super) enum Deed {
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
    pub(super) deed: Deed,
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

const fn row(frames: RangeInclusive<u32>, ticks: Option<Ticks>, deed: Deed, next: Phase) -> Row {
    Row {
        frames,
        ticks,
        deed,
        next,
    }
}

const fn fighter([wind_up, aim, recover]: [Ticks; 3], attack: Deed) -> [Row; 8] {
    [
        row(0..=0, None, Deed::Nothing, Phase::Idle),
        row(0..=3, None, Deed::Nothing, Phase::Chase),
        row(32..=32, Some(wind_up), Deed::Warn, Phase::Aim),
        row(33..=33, Some(aim), Deed::TakeAim, Phase::Strike),
        row(34..=34, Some(recover), attack, Phase::Chase),
        row(35..=35, Some(13), Deed::Nothing, Phase::Chase),
        row(36..=39, Some(28), Deed::Nothing, Phase::Dead),
        row(40..=40, None, Deed::Nothing, Phase::Dead),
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
    table: fighter([24, 18, 12], Deed::Shoot { damage: 9 }),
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
    table: fighter([13, 9, 14], Deed::Bite { damage: 11 }),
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
        [26, 12, 16],
        Deed::Hurl {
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
        [26, 16, 18],
        Deed::Hurl {
            damage: 16,
            count: 3,
        },
    ),
};

const STILL: Row = row(0..=0, None, Deed::Nothing, Phase::Idle);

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
        // The short fuse lets a row of barrels go off one after another.
        row(0..=0, Some(7), Deed::Nothing, Phase::Dead),
        row(
            0..=0,
            None,
            Deed::Explode {
                damage: 110,
                radius: 2.6,
            },
            Phase::Dead,
        ),
    ],
};

impl Species {
    pub fn of(kind: EnemyKind) -> &'static Self {
        [&GUARD, &HOUND, &CULTIST, &WARDEN][kind as usize]
    }

    pub fn is_barrel(&self) -> bool {
        std::ptr::eq(self, &BARREL)
    }
}
