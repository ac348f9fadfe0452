//! What is kept between runs, in files: settings, best times, saved games and the editor's
//! drafts. Each has a version.

mod autosaves;
mod drafts;
mod records;
mod save;
mod save_index;
mod save_store;
pub mod saves;
pub mod settings;
mod settings_file;
mod toml_file;
mod toml_merge;

use std::path::PathBuf;

pub use self::autosaves::SaveReason;
pub use self::drafts::{Drafts, EditorLock, OfferedDraft};
pub use self::records::{BestTimes, TimeList};
pub use self::save::Restored;
pub use self::save_store::SaveStore;
pub use self::settings_file::SettingsFile;

/// The folders of the stored files. Both are `None` without a home folder.
#[derive(Clone, Default)]
pub struct Folders {
    pub config: Option<PathBuf>,
    pub data: Option<PathBuf>,
}

impl Folders {
    /// Removes the temporary files left by a process that was killed while writing.
    pub fn sweep(&self) {
        let drafts = self.data.as_deref().map(drafts::folder_in);
        for folder in self.config.iter().chain(&self.data).chain(&drafts) {
            cub3d_format::output::sweep(folder);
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
