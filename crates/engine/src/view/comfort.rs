//! Visual effects that a player may turn down or off. None of them affects the rules.

use serde::{Deserialize, Serialize};

/// What sways with the player's steps. Settings files store these variants' names, and those of
/// [`Crosshair`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bob {
    Off,
    Weapon,
    /// Both the head and the weapon.
    Head,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Crosshair {
    Off,
    Dot,
    Cross,
}

impl Bob {
    pub const ALL: [Self; 3] = [Self::Off, Self::Weapon, Self::Head];
}

impl Crosshair {
    pub const ALL: [Self; 3] = [Self::Off, Self::Dot, Self::Cross];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Comfort {
    pub bob: Bob,
    /// When off, shots and blasts throw no light, lamps burn steadily, and the screen turns neither
    /// red with a wound nor white with a win.
    pub flashes: bool,
    pub crosshair: Crosshair,
}

impl Default for Comfort {
    fn default() -> Self {
        Self {
            bob: Bob::Weapon,
            flashes: true,
            crosshair: Crosshair::Cross,
        }
    }
}
