//! What music should be playing. A platform asks after it has fed the shell, and acts on a change.

use crate::format::theme::Theme;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Music {
    pub theme: Option<Theme>,
    pub is_fight: bool,
    /// A gain, from 0 to 1.
    pub loudness: f32,
}

impl Music {
    /// Calm, and at full loudness.
    pub(super) fn of(theme: Option<Theme>) -> Self {
        Self {
            theme,
            is_fight: false,
            loudness: 1.0,
        }
    }
}
