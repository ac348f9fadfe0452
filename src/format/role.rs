//! What a map can put in the campaign: keys, weapons, items and enemies.

use super::names::name_in;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyColor {
    Gold,
    Silver,
    Red,
}

impl KeyColor {
    pub const NAMED: [(&str, Self); 3] = [
        ("gold", Self::Gold),
        ("silver", Self::Silver),
        ("red", Self::Red),
    ];

    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weapon {
    Fist,
    Pistol,
    Shotgun,
    Crossbow,
    Launcher,
}

impl Weapon {
    pub const NAMED: [(&str, Self); 5] = [
        ("fist", Self::Fist),
        ("pistol", Self::Pistol),
        ("shotgun", Self::Shotgun),
        ("crossbow", Self::Crossbow),
        ("launcher", Self::Launcher),
    ];

    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }
}

/// A set of weapons. The fist is always in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arsenal(u8);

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ammunition {
    Bullets,
    Shells,
    Bolts,
    Rockets,
}

impl Ammunition {
    pub const NAMED: [(&str, Self); 4] = [
        ("bullets", Self::Bullets),
        ("shells", Self::Shells),
        ("bolts", Self::Bolts),
        ("rockets", Self::Rockets),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Medkit,
    Armour,
    Treasure,
    Ammunition(Ammunition),
    Weapon(Weapon),
    Key(KeyColor),
}

impl Item {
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

    /// Its place in [`Self::NAMED`].
    pub fn index(self) -> usize {
        Self::NAMED
            .iter()
            .position(|&(_, item)| item == self)
            .unwrap_or(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EnemyKind {
    Guard,
    Hound,
    Cultist,
    Warden,
    Knight,
    Gargoyle,
    Lich,
}

impl EnemyKind {
    pub const NAMED: [(&str, Self); 7] = [
        ("guard", Self::Guard),
        ("hound", Self::Hound),
        ("cultist", Self::Cultist),
        ("warden", Self::Warden),
        ("knight", Self::Knight),
        ("gargoyle", Self::Gargoyle),
        ("lich", Self::Lich),
    ];

    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }
}

/// A tile's part in the campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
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
