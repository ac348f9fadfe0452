//! What has just happened, for others to show and play. The rules write events and never read them.

use glam::DVec2;

use super::Ticks;
use super::weapon::Weapon;
use crate::format::maze::{Item, KeyColor};

/// How long an event is remembered: as long as its effect can be on screen.
const MEMORY: Ticks = 90;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EventKind {
    Step,
    Collect,
    ExitOpens,
    BombPlaced,
    Blast,
    Kill,
    Panic,
    Jump,
    Land,
    Dash,
    Bounce,
    Refill,
    Shatter,
    Death,
    Win,
    Attack(Weapon),
    Empty,
    /// A shot on something hard, and in flesh; each with its height above the floor.
    Impact {
        height: f64,
    },
    Wound {
        height: f64,
    },
    Door,
    Locked(KeyColor),
    Secret,
    Sealed,
    Pickup(Item),
    /// The player's. Its position is where the harm came from.
    Hurt,
    Alert,
    WindUp,
    EnemyShot,
    Bite,
    Hurl,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub kind: EventKind,
    /// In cells.
    pub position: DVec2,
    /// 0 on the tick when it happens.
    pub age: Ticks,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Events(Vec<Event>);

impl Events {
    pub(super) fn report(&mut self, kind: EventKind, position: DVec2) {
        self.0.push(Event {
            kind,
            position,
            age: 0,
        });
    }

    pub(super) fn grow_older(&mut self) {
        for event in &mut self.0 {
            event.age += 1;
        }
        self.0.retain(|event| event.age < MEMORY);
    }

    /// Oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Event> {
        self.0.iter().copied()
    }

    pub fn latest(&self, kind: EventKind) -> Option<Event> {
        self.iter().rfind(|event| event.kind == kind)
    }
}
