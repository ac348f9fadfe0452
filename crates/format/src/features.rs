//! The optional parts of the game, as a value.
//!
//! Both sides of every feature always compile, so one test run covers them and a replay can be
//! played with the set it was recorded with.

/// The parts of the game that go beyond the mandatory cub3D. All are on by default.
///
/// A level is loaded with a set of them, in [`LoadOptions`](crate::LoadOptions), and its games
/// keep that set. The `cub3d` program uses its Cargo features of the same names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Features {
    /// Sliding doors.
    pub doors: bool,
    /// The map in a corner of the picture.
    pub minimap: bool,
    /// The weapon in the player's hands.
    pub weapons: bool,
    /// Running.
    pub sprint: bool,
    /// Turning, and looking up and down, with the mouse.
    pub mouse_look: bool,
    /// `.ber` maps and their three games.
    pub so_long: bool,
    /// Enemies, items, locks and exits.
    pub campaign: bool,
}

impl Default for Features {
    fn default() -> Self {
        Self::ALL
    }
}

impl Features {
    /// The mandatory cub3D.
    pub const NONE: Self = Self {
        doors: false,
        minimap: false,
        weapons: false,
        sprint: false,
        mouse_look: false,
        so_long: false,
        campaign: false,
    };
    /// The whole game.
    pub const ALL: Self = Self {
        doors: true,
        minimap: true,
        weapons: true,
        sprint: true,
        mouse_look: true,
        so_long: true,
        campaign: true,
    };

    pub(crate) fn hint_to_turn_on(name: &str) -> String {
        format!("build cub3d with `--features {name}`; in a library, turn it on in `LoadOptions`")
    }

    /// Each feature, by its name in Cargo and in a recording.
    fn switches(&mut self) -> [(&'static str, &mut bool); 7] {
        [
            ("doors", &mut self.doors),
            ("minimap", &mut self.minimap),
            ("weapons", &mut self.weapons),
            ("sprint", &mut self.sprint),
            ("mouse-look", &mut self.mouse_look),
            ("so-long", &mut self.so_long),
            ("campaign", &mut self.campaign),
        ]
    }

    /// The Cargo names of the features that are on.
    #[doc(hidden)]
    pub fn names(mut self) -> Vec<&'static str> {
        self.switches()
            .into_iter()
            .filter(|(_, on)| **on)
            .map(|(name, _)| name)
            .collect()
    }

    /// The set with exactly these features, or the first name that is not one.
    #[doc(hidden)]
    pub fn from_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Self, &'a str> {
        let mut features = Self::NONE;
        for name in names {
            let mut switches = features.switches().into_iter();
            let (_, switch) = switches.find(|(known, _)| *known == name).ok_or(name)?;
            *switch = true;
        }
        Ok(features)
    }
}
