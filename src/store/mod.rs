//! What is kept between runs, in files: settings, best times, saved games and the editor's
//! drafts. Each has a version.

mod drafts;
mod records;
mod save;
mod save_index;
mod settings_file;
mod toml_file;
mod toml_merge;

use std::path::PathBuf;

pub(crate) use self::drafts::{Drafts, EditorLock, Offer};
pub(crate) use self::records::BestTimes;
pub(crate) use self::save::Restored;
pub(crate) use self::save_index::SaveIndex;
pub(crate) use self::settings_file::SettingsFile;

/// Where the files are. Without a home folder there are none.
#[derive(Clone, Default)]
pub(crate) struct Folders {
    pub config: Option<PathBuf>,
    pub data: Option<PathBuf>,
}

impl Folders {
    #[cfg(target_family = "wasm")]
    pub fn of_user() -> Self {
        let folder = Some(PathBuf::from("/.cub3d"));
        Self {
            config: folder.clone(),
            data: folder,
        }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn of_user() -> Self {
        use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

        let Ok(native) = choose_native_strategy() else {
            return Self::default();
        };
        Self {
            config: Some(native.config_dir().join("cub3d")),
            data: Some(native.data_dir().join("cub3d")),
        }
    }
}
