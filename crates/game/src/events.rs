//! Recent events, for effects and sounds. The rules write events and never read them.

use std::cmp::Reverse;

use cub3d_format::maze::{Item, KeyColor, Weapon};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{PlayerId, Ticks};

/// How long an event is remembered: as long as its effect can be on screen.
const EVENT_LIFETIME: Ticks = 90;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EventKind {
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
    /// `Impact` is a shot that hits something hard, and `Wound` a shot that hits flesh.
    Impact {
        height: f64,
    },
    Wound {
        height: f64,
    },
    /// A shot has hit a shield, a ward, or an enemy that does not bleed.
    Sparks {
        height: f64,
    },
    /// The player's shot or fist has hurt an enemy. The event's position is the player's.
    HitLands,
    /// A shield has blocked the player's attack.
    Parry,
    Door,
    Locked(KeyColor),
    Secret,
    Sealed,
    Pickup(Item),
    /// The player has picked up a weapon for the first time.
    NewWeapon(Weapon),
    /// The player has taken damage. The event's position is the source of the damage.
    Hurt,
    Alert,
    WindUp,
    EnemyShot,
    Bite,
    Hurl,
    /// In the shooter, `Leap` is the player's jump and `Thud` the landing.
    Leap,
    Thud,
    /// The player has gone through a portal.
    Warp,
    /// A pane has broken, at this height.
    Shards {
        height: f64,
    },
    Switch,
    /// A door that only a switch or a trigger opens has been tried.
    NeedsSwitch,
    FloorStarts,
    FloorStops,
    /// The floor hurts the player.
    Scald,
    /// The player has set a circuit off.
    Trigger,
    /// An enemy, a barrel, an item or a player has arrived.
    Arrival,
    /// The player is shown a message of the map.
    Message,
    /// A boss has woken.
    Entrance,
    /// An enemy has begun its next phase.
    Rage,
    /// A ward has stopped the player's attack.
    Warded,
    WardFalls,
}

impl EventKind {
    /// An event of each name and detail that the first-person game reports.
    pub fn of_shooter() -> impl Iterator<Item = Self> {
        use EventKind::*;
        let height = 0.0;
        let plain = [
            Step,
            Blast,
            Kill,
            Death,
            Win,
            Empty,
            Impact { height },
            Wound { height },
            Sparks { height },
            HitLands,
            Parry,
            Door,
            Secret,
            Sealed,
            Hurt,
            Alert,
            WindUp,
            EnemyShot,
            Bite,
            Hurl,
            Leap,
            Thud,
            Warp,
            Shards { height },
            Switch,
            NeedsSwitch,
            FloorStarts,
            FloorStops,
            Scald,
            Trigger,
            Arrival,
            Message,
            Entrance,
            Rage,
            Warded,
            WardFalls,
        ];
        (plain.into_iter())
            .chain(Weapon::NAMED.map(|(_, weapon)| Attack(weapon)))
            .chain(Weapon::NAMED.map(|(_, weapon)| NewWeapon(weapon)))
            .chain(KeyColor::NAMED.map(|(_, key)| Locked(key)))
            .chain(Item::NAMED.map(|(_, item)| Pickup(item)))
    }

    /// The event's public name, and its detail: a weapon, a key or an item.
    pub fn words(self) -> (&'static str, Option<&'static str>) {
        let name = match self {
            Self::Attack(weapon) => return ("attack", Some(weapon.name())),
            Self::NewWeapon(weapon) => return ("new-weapon", Some(weapon.name())),
            Self::Locked(key) => return ("locked", Some(key.name())),
            Self::Pickup(item) => return ("pickup", Some(item.name())),
            Self::Step => "step",
            Self::Collect => "collect",
            Self::ExitOpens => "exit-opens",
            Self::BombPlaced => "bomb",
            Self::Blast => "blast",
            Self::Kill => "kill",
            Self::Panic => "panic",
            Self::Jump | Self::Leap => "jump",
            Self::Land | Self::Thud => "land",
            Self::Dash => "dash",
            Self::Bounce => "bounce",
            Self::Refill => "refill",
            Self::Shatter | Self::Shards { .. } => "shatter",
            Self::Death => "death",
            Self::Win => "win",
            Self::Empty => "empty",
            Self::Impact { .. } | Self::Sparks { .. } => "impact",
            Self::Wound { .. } => "wound",
            Self::HitLands => "hit",
            Self::Parry => "parry",
            Self::Door => "door",
            Self::Secret => "secret",
            Self::Sealed => "sealed",
            Self::Hurt => "hurt",
            Self::Alert => "alert",
            Self::WindUp => "wind-up",
            Self::EnemyShot => "enemy-shot",
            Self::Bite => "bite",
            Self::Hurl => "hurl",
            Self::Warp => "warp",
            Self::Switch => "switch",
            Self::NeedsSwitch => "needs-switch",
            Self::FloorStarts => "floor-starts",
            Self::FloorStops => "floor-stops",
            Self::Scald => "scald",
            Self::Trigger => "trigger",
            Self::Arrival => "arrival",
            Self::Message => "message",
            Self::Entrance => "boss",
            Self::Rage => "phase",
            Self::Warded => "warded",
            Self::WardFalls => "ward-falls",
        };
        (name, None)
    }
}

/// Something that has happened in a tick. See [`Game::events`](crate::Game::events).
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Event {
    #[doc(hidden)]
    pub kind: EventKind,
    /// In cells.
    #[doc(hidden)]
    pub position: DVec2,
    /// For an event that casts light, the height of the feet of whoever caused it.
    #[doc(hidden)]
    pub feet: f64,
    /// Ticks since the event: 0 on the tick when it happens.
    #[doc(hidden)]
    pub age: Ticks,
    subject: Option<PlayerId>,
}

impl Event {
    /// The player that the event is about: who acted, was hurt, or is the target of the enemy that
    /// acted. `None` for what the level does by itself, such as a lift's start or a door's closing.
    pub fn subject(&self) -> Option<PlayerId> {
        self.subject
    }

    /// The event's name, such as `kill`, `hurt` or `pickup`. `docs/library.md` lists them, and more
    /// may be added.
    pub fn name(&self) -> &'static str {
        self.kind.words().0
    }

    /// The weapon of `attack` and `new-weapon`, the item of `pickup`, and the key of `locked`.
    pub fn detail(&self) -> Option<&'static str> {
        self.kind.words().1
    }

    /// Where the event happened, in cells. For `hurt`, where the damage came from.
    pub fn position(&self) -> [f64; 2] {
        self.position.to_array()
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Events {
    list: Vec<Event>,
    /// The subject of the events that are reported next. The rules set it as each turn begins.
    pub(super) subject: Option<PlayerId>,
}

impl Events {
    /// An empty list with room for a hard fight, so that ticks need not allocate.
    pub(super) fn reserved() -> Self {
        const CAPACITY: usize = 256;
        Self {
            list: Vec::with_capacity(CAPACITY),
            subject: None,
        }
    }

    pub(super) fn report_about(&mut self, subject: PlayerId, kind: EventKind, position: DVec2) {
        let acting = self.subject.replace(subject);
        self.report(kind, position);
        self.subject = acting;
    }

    pub(super) fn report(&mut self, kind: EventKind, position: DVec2) {
        self.report_at(kind, position, 0.0);
    }

    pub(super) fn report_at(&mut self, kind: EventKind, position: DVec2, feet: f64) {
        self.list.push(Event {
            kind,
            position,
            feet,
            age: 0,
            subject: self.subject,
        });
    }

    pub(super) fn grow_older(&mut self) {
        for event in &mut self.list {
            event.age += 1;
        }
        self.list.retain(|event| event.age < EVENT_LIFETIME);
    }

    /// Replaces the events of some kinds with those that another game has.
    pub fn replace_from(&mut self, other: &Self, is_replaced: impl Fn(&Event) -> bool) {
        self.list.retain(|event| !is_replaced(event));
        self.list.extend(other.iter().filter(is_replaced));
        self.list.sort_by_key(|event| Reverse(event.age));
    }

    /// Oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Event> {
        self.list.iter().copied()
    }

    /// The events about one player, oldest first.
    pub fn about(&self, id: PlayerId) -> impl DoubleEndedIterator<Item = Event> {
        self.iter().filter(move |event| event.subject == Some(id))
    }

    pub fn latest(&self, kind: EventKind) -> Option<Event> {
        self.iter().rfind(|event| event.kind == kind)
    }
}
