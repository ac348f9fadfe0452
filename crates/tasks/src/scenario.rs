//! The kinds of task, and what each is by default.
//!
//! People compare their results on `Maze-v0` across releases. So a change to a scenario's map,
//! actions or rewards needs a new version of it; a test holds each to a hash.

use std::ops::RangeInclusive;

use cub3d_engine::{Error, Level};
use cub3d_format::text::quoted;

use crate::maps::{self, Layout};

#[derive(Clone, Debug)]
pub enum Scenario {
    Target,
    Corridor,
    Defend,
    Gather,
    /// `size` is in rooms a side.
    Maze {
        size: i32,
    },
    KeyDoor {
        size: i32,
    },
    /// `size` is the corridor's length, in cells.
    Memory {
        size: i32,
    },
    Map(Level),
}

const MAZE_SIZES: RangeInclusive<i32> = 2..=100;
const MEMORY_SIZES: RangeInclusive<i32> = 2..=200;

const TURNS: [&str; 3] = ["", "turn-left", "turn-right"];

impl Scenario {
    /// One of those that make their own maps.
    pub fn named(name: &str, size: Option<i32>) -> Result<Self, Error> {
        let size_of = |default: i32, range: RangeInclusive<i32>| match size.unwrap_or(default) {
            size if range.contains(&size) => Ok(size),
            _ => Err(Error::Input(format!(
                "the size of {name} is from {} to {}",
                range.start(),
                range.end()
            ))),
        };
        let sizeless = |scenario| match size {
            None => Ok(scenario),
            Some(_) => Err(Error::Input(format!("{name} has no size to choose"))),
        };
        match name {
            "Target" => sizeless(Self::Target),
            "Corridor" => sizeless(Self::Corridor),
            "Defend" => sizeless(Self::Defend),
            "Gather" => sizeless(Self::Gather),
            "Maze" => size_of(5, MAZE_SIZES).map(|size| Self::Maze { size }),
            "KeyDoor" => size_of(4, MAZE_SIZES).map(|size| Self::KeyDoor { size }),
            "Memory" => size_of(6, MEMORY_SIZES).map(|size| Self::Memory { size }),
            _ => Err(Error::Input(format!("no task is named {}", quoted(name)))),
        }
    }

    pub(crate) fn layout(&self, seed: u64) -> Layout {
        match *self {
            Self::Target => maps::target(seed),
            Self::Corridor => maps::corridor(seed),
            Self::Defend => maps::defend(seed),
            Self::Gather => maps::gather(seed),
            Self::Maze { size } => maps::maze(size, seed),
            Self::KeyDoor { size } => maps::key_door(size, seed),
            Self::Memory { size } => maps::memory(size, seed),
            Self::Map(ref level) => Layout::of(level.clone()),
        }
    }

    /// Groups of actions, in the words of a replay script. An agent chooses one from each group.
    pub fn actions(&self) -> &'static [&'static [&'static str]] {
        match self {
            Self::Target => &[&["left", "right", "attack"]],
            Self::Corridor => &[
                &["", "forward", "back"],
                &["", "left", "right"],
                &TURNS,
                &["", "attack"],
            ],
            Self::Defend => &[&["", "turn-left", "turn-right", "attack"]],
            Self::Gather | Self::Maze { .. } | Self::Memory { .. } => {
                &[&["forward", "turn-left", "turn-right"]]
            }
            Self::KeyDoor { .. } => &[&["forward", "turn-left", "turn-right", "use"]],
            Self::Map(_) => &[
                &["", "forward", "back"],
                &["", "left", "right"],
                &[
                    "",
                    "turn=-0.5",
                    "turn=0.5",
                    "turn=-2",
                    "turn=2",
                    "turn=-6",
                    "turn=6",
                ],
                &["", "sprint"],
                &[
                    "", "attack", "use", "jump", "weapon1", "weapon2", "weapon3", "weapon4",
                    "weapon5",
                ],
            ],
        }
    }

    pub(crate) fn rewards(&self) -> &'static [(&'static str, f64)] {
        match self {
            Self::Target => &[("kill", 1.0), ("impact", -0.05), ("second", -0.1)],
            Self::Corridor => &[
                ("advance", 0.04),
                ("kill", 0.1),
                ("win", 1.0),
                ("death", -1.0),
            ],
            Self::Defend => &[("kill", 0.1), ("death", -1.0)],
            Self::Gather => &[("second", 0.05), ("death", -1.0)],
            Self::Maze { .. } => &[("win", 1.0), ("second", -0.005)],
            Self::KeyDoor { .. } => &[("pickup", 0.5), ("win", 1.0), ("second", -0.005)],
            Self::Memory { .. } => &[("win", 1.0), ("wrong-exit", -1.0), ("second", -0.005)],
            Self::Map(_) => &[("kill", 0.1), ("win", 1.0), ("death", -1.0)],
        }
    }

    /// The time limit.
    pub(crate) fn seconds(&self) -> f64 {
        match *self {
            Self::Target => 5.0,
            Self::Corridor => 30.0,
            Self::Defend | Self::Gather => 60.0,
            Self::Maze { size } => f64::from(10 + 2 * size * size),
            Self::KeyDoor { size } => f64::from(12 + 3 * size * size),
            Self::Memory { size } => f64::from(14 + size),
            Self::Map(_) => 600.0,
        }
    }

    /// Header lines of a recording: the rules that these tasks are defined by, and the player's
    /// supplies.
    pub(crate) fn header(&self) -> &'static [(&'static str, &'static str)] {
        const RULES: (&str, &str) = ("revision", "3");
        match self {
            Self::Defend => &[RULES, ("carry", "health=100 bullets=50 pistol")],
            Self::Map(_) => &[],
            _ => &[RULES],
        }
    }

    /// Whether the task is done once every enemy is dead.
    pub(crate) fn is_won_by_kills(&self) -> bool {
        matches!(self, Self::Target | Self::Defend)
    }

    /// Whether it is a success to be alive at the time limit.
    pub(crate) fn is_won_by_lasting(&self) -> bool {
        matches!(self, Self::Gather)
    }
}
