//! The pieces of music that a map can ask for.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Theme {
    Title,
    Keep,
    Works,
}

impl Theme {
    pub const NAMED: [(&str, Self); 3] = [
        ("title", Self::Title),
        ("keep", Self::Keep),
        ("works", Self::Works),
    ];
}

/// What music should be playing. A platform asks after it has fed the shell, and acts on a change.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Music {
    pub theme: Option<Theme>,
    pub is_fight: bool,
    /// A gain, from 0 to 1.
    pub loudness: f32,
}

impl Music {
    /// The theme outside a fight, at full loudness.
    pub fn of(theme: Option<Theme>) -> Self {
        Self {
            theme,
            is_fight: false,
            loudness: 1.0,
        }
    }
}
