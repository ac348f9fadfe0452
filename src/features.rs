//! Cargo features as a value.
//!
//! Both sides of every feature always compile, so one test run covers them and a replay can be
//! played with the set it was recorded with.

/// Whether this is the build for a web page, which has no threads and cannot be quit.
pub(crate) const IS_IN_PAGE: bool = cfg!(target_family = "wasm");

/// The optional parts of the game that are switched on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Features {
    pub doors: bool,
    pub minimap: bool,
    pub weapons: bool,
    pub sprint: bool,
    pub mouse_look: bool,
    pub so_long: bool,
    pub campaign: bool,
    pub audio: bool,
    pub editor: bool,
}

impl Features {
    pub const BUILT: Self = Self {
        doors: cfg!(feature = "doors"),
        minimap: cfg!(feature = "minimap"),
        weapons: cfg!(feature = "weapons"),
        sprint: cfg!(feature = "sprint"),
        mouse_look: cfg!(feature = "mouse-look"),
        so_long: cfg!(feature = "so-long"),
        campaign: cfg!(feature = "campaign"),
        audio: cfg!(feature = "audio"),
        editor: cfg!(feature = "editor"),
    };
    pub const NONE: Self = Self {
        doors: false,
        minimap: false,
        weapons: false,
        sprint: false,
        mouse_look: false,
        so_long: false,
        campaign: false,
        audio: false,
        editor: false,
    };
    #[cfg(test)]
    pub const ALL: Self = Self {
        doors: true,
        minimap: true,
        weapons: true,
        sprint: true,
        mouse_look: true,
        so_long: true,
        campaign: true,
        ..Self::NONE
    };

    /// Those that a recording names: the rest cannot change a run.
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
    pub fn names(mut self) -> Vec<&'static str> {
        self.switches()
            .into_iter()
            .filter(|(_, on)| **on)
            .map(|(name, _)| name)
            .collect()
    }

    /// The set with exactly these features, or the first name that is not one.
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
