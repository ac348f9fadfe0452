//! A map's campaign metadata.

use super::role::Arsenal;
use super::theme::Theme;

#[derive(Clone, Debug)]
pub struct Mission {
    pub title: Option<String>,
    pub briefing: Option<String>,
    /// In seconds.
    pub par: Option<u32>,
    /// A level with an ending is the last of its episode.
    pub ending: Option<String>,
    /// The weapons for a fresh start. A level that lists them also lets the player carry a loadout
    /// in.
    pub weapons: Option<Arsenal>,
    pub theme: Option<Theme>,
    /// The automap shows only what the player has seen.
    pub hides_unseen: bool,
}

impl Mission {
    pub const NONE: Self = Self {
        title: None,
        briefing: None,
        par: None,
        ending: None,
        weapons: None,
        theme: None,
        hides_unseen: false,
    };
}
