//! What is kept between runs: settings, best times and the quick save, each in a versioned TOML file.
//!
//! A file that is damaged, or is from a newer cub3d, is reported and then never written, so nothing in it is lost.

mod records;
mod save;
mod settings;

use std::fs;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(super) use self::records::Records;
pub(super) use self::save::QuickSave;
pub(crate) use self::settings::Overrides;
pub(super) use self::settings::{Preferences, Setting, Settings};
use crate::Error;
use crate::format::{file, limits, printable, text};
use crate::output::Output;

/// The platform's folder for our settings, or for our other files.
pub(super) fn folder(for_settings: bool) -> Option<PathBuf> {
    let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(if for_settings { folders.config_dir() } else { folders.data_dir() }.join("cub3d"))
}

pub(super) trait Format: Serialize + DeserializeOwned + Default {
    const FILE: &str;
    const VERSION: u32;

    /// What is wrong beyond its syntax, if anything.
    fn fault(&self) -> Option<String> {
        None
    }
}

pub(super) struct Stored<T> {
    pub value: T,
    /// `None` without a home folder.
    path: Option<PathBuf>,
}

impl<T: Format> Stored<T> {
    /// The default if there is no such file. If the file cannot be used, `notices` is told why.
    pub fn load(folder: Option<&Path>, notices: &mut Vec<String>) -> Self {
        let mut stored = Self { value: T::default(), path: folder.map(|folder| folder.join(T::FILE)) };
        notices.extend(stored.refresh().err());
        stored
    }

    /// Changes the file as it is now, since another window or a text editor may have written it meanwhile.
    /// If that fails, the change still holds for this run.
    pub fn update(&mut self, change: impl FnOnce(&mut T)) -> Result<(), Error> {
        let refreshed = self.refresh();
        change(&mut self.value);
        refreshed.map_err(Error::System)?;
        let homeless = || Error::System(format!("there is no home folder to keep {} in", T::FILE));
        let path = self.path.as_ref().ok_or_else(homeless)?;
        let body = toml::to_string(&self.value).map_err(|error| Error::cannot_write(path, error))?;
        write_file(path, format!("version = {}\n{body}", T::VERSION).as_bytes())
    }

    fn refresh(&mut self) -> Result<(), String> {
        let Some(path) = self.path.as_ref().filter(|path| path.exists()) else { return Ok(()) };
        self.value = Self::read(path).map_err(|cause| {
            printable(&format!(
                "{} is left as it is, and not used: {cause}. Mend or remove {}",
                T::FILE,
                path.display()
            ))
        })?;
        Ok(())
    }

    fn read(path: &Path) -> Result<T, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let bytes = file::read(path, limits::TEXT_FILE_BYTES).map_err(|error| format!("it {error}"))?;
        let text = text::decode(&bytes).map_err(|cause| format!("it {cause}"))?;
        let damaged = |error: toml::de::Error| format!("it is damaged ({})", error.message().trim());
        let version = toml::from_str::<Versioned>(&text).map_err(damaged)?.version;
        if version != T::VERSION {
            return Err(format!("it is version {version}, and this cub3d reads version {}", T::VERSION));
        }
        let mut table: toml::Table = text.parse().map_err(damaged)?;
        table.remove("version");
        let value: T = table.try_into().map_err(damaged)?;
        value.fault().map_or(Ok(value), Err)
    }
}

/// All or nothing, with its folder made if need be.
pub(super) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    path.parent().map(fs::create_dir_all).transpose().map_err(|error| Error::cannot_write(path, error))?;
    Output::create(path)?.write_bytes(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Look;

    fn samples() -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1")
    }

    /// Never change these samples: they stand for the files that users keep.
    #[test]
    fn version_1_files_open_whole() {
        let mut notices = Vec::new();
        let settings = Stored::<Settings>::load(Some(&samples()), &mut notices).value;
        assert_eq!(
            (settings.sensitivity, settings.invert, settings.fov, settings.look),
            (1.5, true, Some(95.0), Look::Classic)
        );
        assert_eq!(
            (settings.render_scale, settings.vsync, settings.volume, settings.keys["celeste"]["dash"].len()),
            (Some(0.75), false, 0.5, 2)
        );
        assert_eq!(
            Stored::<Records>::load(Some(&samples()), &mut notices).value.best.values().collect::<Vec<_>>(),
            [&1234]
        );
        let save = Stored::<QuickSave>::load(Some(&samples()), &mut notices).value;
        assert_eq!(save.restore().unwrap().1.position(), [3.5, 1.5]);
        assert_eq!(notices, [""; 0]);
    }

    #[test]
    fn what_is_saved_loads_the_same() {
        let (folder, mut notices) = (tempfile::tempdir().unwrap(), Vec::new());
        let mut stored = Stored::<Settings>::load(Some(&folder.path().join("new")), &mut notices);
        stored.update(|settings| *settings = Stored::load(Some(&samples()), &mut notices).value).unwrap();
        assert_eq!(Stored::<Settings>::load(Some(&folder.path().join("new")), &mut notices).value, stored.value);
        assert_eq!(notices, [""; 0]);
    }

    #[test]
    fn two_windows_keep_each_others_changes() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Preferences::new(Stored::load(Some(folder.path()), &mut Vec::new()), Overrides::default());
        for (mut window, setting) in [(open(), Setting::Invert), (open(), Setting::Vsync)] {
            window.adjust(setting, 1);
            window.save().unwrap();
        }
        assert_eq!(open().live, Settings { invert: true, vsync: false, ..Settings::default() });
    }

    #[test]
    fn a_file_that_turns_newer_during_play_is_left_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let mut stored = Stored::<Records>::load(Some(folder.path()), &mut Vec::new());
        fs::write(folder.path().join(Records::FILE), "version = 2").unwrap();
        assert!(stored.update(|_| {}).unwrap_err().to_string().contains("version 2"));
        assert_eq!(fs::read_to_string(folder.path().join(Records::FILE)).unwrap(), "version = 2");
    }

    #[test]
    fn a_damaged_or_newer_file_is_reported_and_left_as_it_is() {
        let cases = [
            ("version = 2\nnovelty = 1", "version 2"),
            ("version = 1\nvolume = [", "damaged"),
            ("", "damaged"),
            ("version = 1\nfov = 900", "fov"),
            ("version = 1\nvolum = 1", "volum"),
        ];
        for (text, cause) in cases {
            let (folder, mut notices) = (tempfile::tempdir().unwrap(), Vec::new());
            fs::write(folder.path().join("settings.toml"), text).unwrap();
            let mut stored = Stored::<Settings>::load(Some(folder.path()), &mut notices);
            assert!(
                stored.value == Settings::default() && notices[0].contains(cause) && stored.update(|_| {}).is_err(),
                "{notices:?}"
            );
            assert_eq!(fs::read_to_string(folder.path().join("settings.toml")).unwrap(), text);
        }
    }
}
