//! What a map can put in the campaign: keys, weapons, items and enemies.

use super::names::name_in;
use serde::{Deserialize, Serialize};

/// A key, and the locks that it opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum KeyColor {
    /// `key-gold` in a map.
    Gold,
    /// `key-silver`.
    Silver,
    /// `key-red`.
    Red,
}

impl KeyColor {
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 3] = [
        ("gold", Self::Gold),
        ("silver", Self::Silver),
        ("red", Self::Red),
    ];

    /// The colour's name in a map.
    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }
}

/// What the player attacks with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Weapon {
    /// Needs no ammunition.
    Fist,
    /// Accurate at any range.
    Pistol,
    /// Fires seven pellets.
    Shotgun,
    /// Fires bolts that pierce shields and bodies.
    Crossbow,
    /// Fires explosive rockets.
    Launcher,
    /// Fires bullets for as long as the button is held, with some scatter.
    Repeater,
}

impl Weapon {
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 6] = [
        ("fist", Self::Fist),
        ("pistol", Self::Pistol),
        ("shotgun", Self::Shotgun),
        ("crossbow", Self::Crossbow),
        ("launcher", Self::Launcher),
        ("repeater", Self::Repeater),
    ];

    /// The weapon's name in a map.
    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }
}

/// A set of weapons. The fist is always in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arsenal(u8);

impl Arsenal {
    pub const BARE_HANDS: Self = Self(1 << Weapon::Fist as u8);
    /// The starting weapons of a map without `WEAPONS`.
    pub const DEFAULT: Self = Self::BARE_HANDS.with(Weapon::Pistol).with(Weapon::Shotgun);

    pub const fn with(self, weapon: Weapon) -> Self {
        Self(self.0 | 1 << weapon as u8)
    }

    pub fn has(self, weapon: Weapon) -> bool {
        self.with(weapon) == self
    }

    pub fn weapons(self) -> impl Iterator<Item = Weapon> {
        let all = Weapon::NAMED.into_iter().map(|(_, weapon)| weapon);
        all.filter(move |&weapon| self.has(weapon))
    }
}

/// What a weapon fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ammunition {
    /// For the pistol and the repeater.
    Bullets,
    /// For the shotgun.
    Shells,
    /// For the crossbow.
    Bolts,
    /// For the launcher.
    Rockets,
}

impl Ammunition {
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 4] = [
        ("bullets", Self::Bullets),
        ("shells", Self::Shells),
        ("bolts", Self::Bolts),
        ("rockets", Self::Rockets),
    ];
}

/// What can be picked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Item {
    /// Restores health.
    Medkit,
    /// Absorbs half of all damage.
    Armour,
    /// Only counted; it has no other effect.
    Treasure,
    /// A box of ammunition.
    Ammunition(Ammunition),
    /// A weapon, which comes loaded.
    Weapon(Weapon),
    /// A key, which opens the locks of its colour.
    Key(KeyColor),
    /// For a while, the player does double damage and spends no ammunition.
    Fury,
}

impl Item {
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 16] = [
        ("medkit", Self::Medkit),
        ("armour", Self::Armour),
        ("treasure", Self::Treasure),
        ("bullets", Self::Ammunition(Ammunition::Bullets)),
        ("shells", Self::Ammunition(Ammunition::Shells)),
        ("bolts", Self::Ammunition(Ammunition::Bolts)),
        ("rockets", Self::Ammunition(Ammunition::Rockets)),
        ("pistol", Self::Weapon(Weapon::Pistol)),
        ("shotgun", Self::Weapon(Weapon::Shotgun)),
        ("crossbow", Self::Weapon(Weapon::Crossbow)),
        ("launcher", Self::Weapon(Weapon::Launcher)),
        ("repeater", Self::Weapon(Weapon::Repeater)),
        ("fury", Self::Fury),
        ("key-gold", Self::Key(KeyColor::Gold)),
        ("key-silver", Self::Key(KeyColor::Silver)),
        ("key-red", Self::Key(KeyColor::Red)),
    ];

    /// The item's name in a map.
    pub fn name(self) -> &'static str {
        match self {
            // A program can make `Item::Weapon(Weapon::Fist)`, though no map can.
            Self::Weapon(weapon) => weapon.name(),
            _ => name_in(&Self::NAMED, self),
        }
    }

    /// The item's index in [`Self::NAMED`].
    #[doc(hidden)]
    pub fn index(self) -> usize {
        Self::NAMED
            .iter()
            .position(|&(_, item)| item == self)
            .unwrap_or(0)
    }
}

/// A kind of enemy. A map's custom enemy has the kind that it is based on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EnemyKind {
    /// An enemy that shoots.
    Guard,
    /// An enemy that bites.
    Hound,
    /// An enemy that throws fireballs.
    Cultist,
    /// A boss on foot.
    Warden,
    /// An enemy with a shield.
    Knight,
    /// A flying enemy.
    Gargoyle,
    /// A boss that flies.
    Lich,
    /// An enemy that runs up and explodes.
    Cinder,
    /// An enemy that shoots volleys.
    Automaton,
}

impl EnemyKind {
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 9] = [
        ("guard", Self::Guard),
        ("hound", Self::Hound),
        ("cultist", Self::Cultist),
        ("warden", Self::Warden),
        ("knight", Self::Knight),
        ("gargoyle", Self::Gargoyle),
        ("lich", Self::Lich),
        ("cinder", Self::Cinder),
        ("automaton", Self::Automaton),
    ];

    /// The kind's name in a map.
    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }
}

/// A tile's part in the campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An enemy and its facing, clockwise from 0 for north. With no facing, it watches in all
    /// directions.
    Enemy(EnemyKind, Option<u8>),
    Item(Item),
    Barrel,
    Lock(KeyColor),
    Secret,
    Exit,
    /// A further start for a match, and its heading as for an enemy.
    Start(Option<u8>),
}

impl Role {
    /// Whether the role spawns an object that costs time every tick.
    pub fn is_actor(self) -> bool {
        matches!(self, Self::Enemy(..) | Self::Item(_) | Self::Barrel)
    }
}
