//! How hard the campaign is. It changes no map, only numbers.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const NAMED: [(&str, Self); 3] = [
        ("easy", Self::Easy),
        ("normal", Self::Normal),
        ("hard", Self::Hard),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// On the damage that the player takes.
    pub(super) fn damage_factor(self) -> f64 {
        [0.5, 1.0, 1.5][self as usize]
    }

    /// On the time between an enemy's attacks.
    pub(super) fn rest_factor(self) -> f64 {
        [1.5, 1.0, 0.6][self as usize]
    }

    /// On what a box of ammunition holds.
    pub(super) fn supply_factor(self) -> f64 {
        [1.5, 1.0, 0.75][self as usize]
    }
}
