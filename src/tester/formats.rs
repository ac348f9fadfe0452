//! The kinds of file that a student's program reads.

use std::path::Path;

use crate::format::is_ber_name;
use crate::format::names::name_in;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MapFormat {
    Cub,
    Ber,
}

impl MapFormat {
    pub const NAMED: [(&str, Self); 2] = [("cub", Self::Cub), ("ber", Self::Ber)];

    pub fn extension(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }

    /// A folder of test maps may have a few with the other project's extension, to be refused.
    pub fn of_most(maps: &[impl AsRef<Path>]) -> Self {
        let ber_count = maps.iter().filter(|map| is_ber_name(map.as_ref())).count();
        if 2 * ber_count > maps.len() {
            Self::Ber
        } else {
            Self::Cub
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextureFormat {
    Xpm,
    Xpm42,
    Png,
}

impl TextureFormat {
    pub const NAMED: [(&str, Self); 3] = [
        ("xpm", Self::Xpm),
        ("xpm42", Self::Xpm42),
        ("png", Self::Png),
    ];

    pub fn extension(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }
}
