//! What a map says of itself as a level of a campaign.

use super::role::Arsenal;
use super::theme::Theme;

#[derive(Clone, Debug)]
pub struct Mission {
    pub title: Option<String>,
    pub briefing: Option<String>,
    /// In seconds.
    pub par: Option<u32>,
    /// A level that has one is the last of its episode.
    pub ending: Option<String>,
    /// Those of a fresh start. A level that names them also takes what a player brings along.
    pub weapons: Option<Arsenal>,
    pub theme: Option<Theme>,
    /// The map from above shows only what the player has seen.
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
