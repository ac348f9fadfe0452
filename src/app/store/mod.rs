//! What is kept between runs: settings, best times and the quick save, each in a versioned TOML file.

mod records;
mod save;
mod settings;
mod settings_file;
mod toml_file;
mod toml_merge;

use std::path::PathBuf;

use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;

pub(super) use self::records::BestTimes;
pub(super) use self::save::SaveSlot;
pub(crate) use self::settings::Overrides;
pub(super) use self::settings::{Preferences, Setting, Settings};
pub(super) use self::settings_file::SettingsFile;
pub(super) use self::toml_file::write_file;

/// The platform's folder for our settings. `None` without a home folder.
pub(super) fn config_dir() -> Option<PathBuf> {
    Some(choose_native_strategy().ok()?.config_dir().join("cub3d"))
}

/// The same for our other files.
pub(super) fn data_dir() -> Option<PathBuf> {
    Some(choose_native_strategy().ok()?.data_dir().join("cub3d"))
}

#[cfg(test)]
pub(super) fn samples() -> PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples")
}
