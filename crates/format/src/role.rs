//! What a map can put in the campaign: keys, weapons, items and enemies.

use super::names::name_in;

/// A key, and the locks that it opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// Its word in a map.
    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }
}

/// What the player attacks with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Weapon {
    /// It needs no ammunition.
    Fist,
    /// Exact at any range.
    Pistol,
    /// Seven pellets.
    Shotgun,
    /// Its bolts go through shields and bodies.
    Crossbow,
    /// Its rockets burst.
    Launcher,
}

impl Weapon {
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 5] = [
        ("fist", Self::Fist),
        ("pistol", Self::Pistol),
        ("shotgun", Self::Shotgun),
        ("crossbow", Self::Crossbow),
        ("launcher", Self::Launcher),
    ];

    /// Its word in a map.
    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }
}

/// A set of weapons. The fist is always in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arsenal(u8);

impl Arsenal {
    pub const BARE_HANDS: Self = Self(1 << Weapon::Fist as u8);
    /// Of a map that does not say.
    pub const USUAL: Self = Self::BARE_HANDS.with(Weapon::Pistol).with(Weapon::Shotgun);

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ammunition {
    /// For the pistol.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Item {
    /// It gives health.
    Medkit,
    /// It takes half of each wound.
    Armour,
    /// It is only counted.
    Treasure,
    /// A box of it.
    Ammunition(Ammunition),
    /// It comes loaded.
    Weapon(Weapon),
    /// It opens the locks of its colour.
    Key(KeyColor),
}

impl Item {
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 14] = [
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
        ("key-gold", Self::Key(KeyColor::Gold)),
        ("key-silver", Self::Key(KeyColor::Silver)),
        ("key-red", Self::Key(KeyColor::Red)),
    ];

    /// Its word in a map.
    pub fn name(self) -> &'static str {
        match self {
            // A program can make `Item::Weapon(Weapon::Fist)`, though no map can.
            Self::Weapon(weapon) => weapon.name(),
            _ => name_in(&Self::NAMED, self),
        }
    }

    /// Its place in [`Self::NAMED`].
    #[doc(hidden)]
    pub fn index(self) -> usize {
        Self::NAMED
            .iter()
            .position(|&(_, item)| item == self)
            .unwrap_or(0)
    }
}

/// A kind of enemy. One of a map's own has the kind that it was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EnemyKind {
    /// He shoots.
    Guard,
    /// It bites.
    Hound,
    /// He hurls fireballs.
    Cultist,
    /// A boss on foot.
    Warden,
    /// He has a shield.
    Knight,
    /// It flies.
    Gargoyle,
    /// A boss that flies.
    Lich,
}

impl EnemyKind {
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 7] = [
        ("guard", Self::Guard),
        ("hound", Self::Hound),
        ("cultist", Self::Cultist),
        ("warden", Self::Warden),
        ("knight", Self::Knight),
        ("gargoyle", Self::Gargoyle),
        ("lich", Self::Lich),
    ];

    /// Its word in a map.
    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }
}

/// A tile's part in the campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// With the side that it faces, clockwise from 0 for north. Without one, it watches every way.
    Enemy(EnemyKind, Option<u8>),
    Item(Item),
    Barrel,
    Lock(KeyColor),
    Secret,
    Exit,
}

impl Role {
    /// Whether it puts something on the floor that costs time every tick.
    pub fn is_actor(self) -> bool {
        matches!(self, Self::Enemy(..) | Self::Item(_) | Self::Barrel)
    }
}
