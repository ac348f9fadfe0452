//! A saved game: the map's text, a replay of the level so far, and the hash that the replay ends
//! on.
//!
//! Loading plays the replay, so a loaded game is the saved one to the last bit, and no game state
//! has a stored form that could go out of date. Version 1 has neither the text nor the hash.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cub3d_format::digest::Digest;
use cub3d_format::limits::MIB;
use cub3d_format::storage::storage;
use cub3d_format::{Error, Level, Rules, Source, printable_path, title_of};
use cub3d_game::{Game, Header, Script};
use serde::{Deserialize, Serialize};

use super::toml_file::TomlFile;
use crate::saves::{SaveSlot, Stamp};

const VERSION: u32 = 2;
/// Moving the mouse on every tick of a day takes about 200 MiB.
const MAX_BYTES: u64 = 1024 * MIB;

/// TOML has only Unicode, and a path may be any bytes.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredPath {
    Unicode(String),
    #[cfg(not(target_family = "wasm"))]
    Native(OsString),
}

impl StoredPath {
    fn new(path: PathBuf) -> Self {
        match path.into_os_string().into_string() {
            Ok(path) => Self::Unicode(path),
            #[cfg(not(target_family = "wasm"))]
            Err(path) => Self::Native(path),
            #[cfg(target_family = "wasm")]
            Err(path) => Self::Unicode(path.to_string_lossy().into()),
        }
    }

    fn to_path(&self) -> PathBuf {
        match self {
            Self::Unicode(path) => path.into(),
            #[cfg(not(target_family = "wasm"))]
            Self::Native(path) => path.into(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSave {
    version: u32,
    /// The map's path, which locates its images and the next level.
    map: StoredPath,
    built_in: bool,
    hash: Option<String>,
    text: Option<String>,
    replay: String,
}

/// A game that was saved, and the commands that led to it.
pub struct Restored {
    pub game: Game,
    pub history: Script,
    /// Why the game may differ from the one that was saved.
    pub warning: Option<String>,
}

/// A slot's file. It is read only when it is loaded or replaced, since it can be long.
#[derive(Clone)]
pub(crate) struct SaveFile {
    slot: SaveSlot,
    file: TomlFile,
}

fn file_name(slot: SaveSlot) -> String {
    match slot {
        SaveSlot::Automatic(number) => format!("autosave-{number}.toml"),
        SaveSlot::Numbered(number) => format!("save-{number}.toml"),
        SaveSlot::Quick => "quick-save.toml".into(),
    }
}

/// What is known about a save without replaying it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SaveSummary {
    pub title: String,
    /// The map's hash.
    pub map: String,
    pub ticks: u64,
    /// See [`Source::home`].
    pub home: String,
    pub is_ours: bool,
    /// The player carried a loadout over from the previous level.
    pub is_carried: bool,
    /// The run did not begin at the map's start.
    pub is_trial: bool,
}

impl SaveSummary {
    pub fn of(game: &Game, history: &Script) -> Self {
        Self::new(&game.level.source, game.level.title(), history)
    }

    fn new(source: &Source, title: String, history: &Script) -> Self {
        let Header { setup, map, .. } = history.header;
        let map = map.unwrap_or(0);
        Self {
            title,
            map: format!("{map:016x}"),
            ticks: history.ticks.into(),
            home: source.home(map),
            is_ours: source.is_ours(map),
            is_carried: setup.carried.is_some(),
            is_trial: setup.position.is_some(),
        }
    }

    pub fn is_progress(&self) -> bool {
        self.ticks > 0 || self.is_carried
    }
}

impl SaveFile {
    pub fn new(folder: Option<&Path>, slot: SaveSlot) -> Self {
        let file = TomlFile::new(folder, &file_name(slot), VERSION, MAX_BYTES);
        Self { slot, file }
    }

    pub fn name(&self) -> String {
        file_name(self.slot)
    }

    /// The slots that have a file in the folder, sorted.
    pub fn filled_slots(folder: &Path) -> Vec<SaveSlot> {
        let slot_of = |name: OsString| {
            let name = name.into_string().ok()?;
            let digits = name.trim_matches(|character: char| !character.is_ascii_digit());
            let automatic = digits.parse().ok().map(SaveSlot::Automatic);
            let mut slots = SaveSlot::numbered()
                .chain([SaveSlot::Quick])
                .chain(automatic);
            slots.find(|&slot| file_name(slot) == name)
        };
        let mut slots = Vec::from_iter(storage().names_in(folder).into_iter().filter_map(slot_of));
        slots.sort();
        slots
    }

    /// Hashes only the start of the file, which holds the map's path and the final state hash.
    pub fn stamp(&self) -> Stamp {
        const LENGTH: u64 = 8192;
        let start = self
            .file
            .path()
            .and_then(|path| storage().read_prefix(path, LENGTH));
        let mut digest = Digest::default();
        digest.bytes(&start.unwrap_or_default());
        Stamp(digest.finish())
    }

    pub fn modified(&self) -> Option<SystemTime> {
        storage().modified(self.file.path()?)
    }

    pub fn remove(&self) {
        if let Some(path) = self.file.path() {
            storage().remove(path);
        }
    }

    /// Reads the whole file.
    pub fn summary(&self) -> Result<SaveSummary, Error> {
        let (save, history) = self.read()?;
        let source = save.source();
        let title = save.text.as_deref().and_then(title_of);
        Ok(SaveSummary::new(
            &source,
            title.map_or(source.name(), String::from),
            &history,
        ))
    }

    pub fn save(&self, game: &Game, history: &Script) -> Result<(), Error> {
        // A save that is too long to load must not replace one that loads.
        if !history.is_within(Script::MAX_DAYS) {
            return Err(Error::Input(format!(
                "a save holds at most {} days of one level",
                Script::MAX_DAYS
            )));
        }
        let text = toml::to_string(&StoredSave::new(game, history));
        let text = text.map_err(|error| Error::cannot_write(Path::new(&self.name()), error))?;
        self.file.replace(&text)
    }

    fn read(&self) -> Result<(StoredSave, Script), Error> {
        let Some(save) = self.file.read::<StoredSave>()? else {
            return Err(Error::Input(match self.slot {
                SaveSlot::Quick => "there is no quick save yet; F5 makes one".into(),
                _ => format!("{} has been removed", self.name()),
            }));
        };
        let history = Script::parse_within(save.replay.as_bytes(), Script::MAX_DAYS);
        let history = history.map_err(|cause| {
            self.file
                .unusable(format_args!("its replay cannot be read at {cause}"))
        })?;
        Ok((save, history))
    }

    pub fn load(&self) -> Result<Restored, Error> {
        let (save, history) = self.read()?;
        let level = save.level(&history.header)?;
        let game = history.play(Game::with_setup(&level, history.header.setup)?);
        let warning = save.mismatch_warning(&game, &history.header);
        Ok(Restored {
            game,
            history,
            warning,
        })
    }
}

impl StoredSave {
    fn new(game: &Game, history: &Script) -> Self {
        let (map, built_in) = match &game.level.source {
            Source::BuiltIn(path) => (path.clone(), true),
            Source::File(path) => (
                std::path::absolute(path).unwrap_or_else(|_| path.clone()),
                false,
            ),
        };
        Self {
            version: VERSION,
            map: StoredPath::new(map),
            built_in,
            hash: Some(end_hash(game)),
            text: Some(game.level.text.to_string()),
            replay: history.to_string(),
        }
    }

    fn source(&self) -> Source {
        if self.built_in {
            Source::BuiltIn(self.map.to_path())
        } else {
            Source::File(self.map.to_path())
        }
    }

    fn level(&self, header: &Header) -> Result<Level, Error> {
        let source = self.source();
        // Every rule set reads a map alike, and `Lenient` also substitutes placeholders for missing
        // images.
        let mut loader = Header {
            rules: Some(Rules::Lenient),
            ..*header
        }
        .loader()
        .with_repair_version(header.repair_version());
        let level = match self
            .text
            .as_deref()
            .or_else(|| source.replaced_text(header.map?))
        {
            Some(text) => source.load_text(text, &mut loader),
            None => source.load(&mut loader),
        };
        let mut level = level.map_err(Error::Map)?;
        level.rules = header.rules.unwrap_or_default();
        Ok(level)
    }

    fn mismatch_warning(&self, game: &Game, header: &Header) -> Option<String> {
        let end = end_hash(game);
        if let Some(saved) = self.hash.as_ref().filter(|saved| **saved != end) {
            return Some(format!(
                "the loaded game differs from the saved one: its hash is {end}, not {saved}"
            ));
        }
        let has_changed = header.map.is_some_and(|hash| !game.level.has_hash(hash));
        let map = printable_path(&self.map.to_path());
        has_changed.then(|| {
            format!("{map} has changed since this save was made, so the game may have gone astray")
        })
    }
}

fn end_hash(game: &Game) -> String {
    format!("{:016x}", game.state_hash())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use cub3d_format::testing::worlds::{Population, any_random_world};
    use cub3d_format::testing::{KEYS, level_with, samples, seeded};
    use cub3d_format::{Features, Loader};
    use cub3d_game::Outcome;
    use cub3d_game::testing::commands;

    use super::*;

    const NAME: &str = "quick-save.toml";
    const ROOM: &str = "11111\n1E001\n11111\n";

    fn load_map(path: &Path) -> Level {
        Loader::new(Rules::Normal, Features::ALL)
            .load(path)
            .unwrap()
    }

    fn save_after(slot: &SaveFile, level: &Level, script: &str) -> Game {
        let start = Game::new(level);
        let script = format!("{}{script}", start.header());
        let history = Script::parse_within(script.as_bytes(), Script::MAX_DAYS).unwrap();
        let game = history.play(start);
        slot.save(&game, &history).unwrap();
        game
    }

    fn edit_save(folder: &Path, edit: impl Fn(String) -> String) {
        let text = fs::read_to_string(folder.join(NAME)).unwrap();
        fs::write(folder.join(NAME), edit(text)).unwrap();
    }

    #[test]
    fn the_sample_of_each_version_loads_as_it_was_saved() {
        let load = |folder: &str| {
            SaveFile::new(Some(&samples().join(folder)), SaveSlot::Quick)
                .load()
                .unwrap()
        };
        assert_eq!(load("v1").game.position(), [3.5, 1.5]);
        for folder in ["8ef5457/stored", "v2"] {
            let Restored { game, warning, .. } = load(folder);
            assert_eq!((game.state_hash(), warning), (0xacc9_d2b0_94b3_08d5, None));
        }
    }

    #[test]
    fn a_version_1_save_of_a_replaced_level_loads_its_old_text() {
        let folder = tempfile::tempdir().unwrap();
        let map = folder.path().join("01.cub");
        fs::write(&map, format!("{KEYS}{ROOM}")).unwrap();
        fs::copy(
            samples().join("8ef5457/stored").join(NAME),
            folder.path().join(NAME),
        )
        .unwrap();
        let place = format!("map = '{}'\nbuilt_in = false", map.display());
        edit_save(folder.path(), |text| {
            text.replace("map = \"01.cub\"\nbuilt_in = true", &place)
        });

        let Restored { game, warning, .. } = SaveFile::new(Some(folder.path()), SaveSlot::Quick)
            .load()
            .unwrap();
        assert_eq!(game.level.source, Source::File(map));
        assert_eq!((game.state_hash(), warning), (0xacc9_d2b0_94b3_08d5, None));
    }

    #[test]
    fn a_version_1_save_of_a_changed_map_loads_with_a_warning() {
        let folder = tempfile::tempdir().unwrap();
        let map = folder.path().join("a.cub");
        fs::write(&map, format!("# old\n{KEYS}{ROOM}")).unwrap();
        let header = Game::new(&load_map(&map)).header();
        let save = format!(
            "version = 1\nmap = '{}'\nbuilt_in = false\nreplay = '''{header}9'''",
            map.display()
        );
        fs::write(folder.path().join(NAME), save).unwrap();
        fs::write(&map, format!("# new\n{KEYS}{ROOM}")).unwrap();

        let restored = SaveFile::new(Some(folder.path()), SaveSlot::Quick)
            .load()
            .unwrap();
        assert_eq!(restored.game.ticks(), 9);
        assert!(restored.warning.unwrap().contains("has changed"));
    }

    #[test]
    fn a_loaded_save_goes_on_to_the_same_hash_as_the_unbroken_run() {
        let folder = tempfile::tempdir().unwrap();
        let slot = SaveFile::new(Some(folder.path()), SaveSlot::Quick);
        let win = Script::parse(include_bytes!("../../../tests/replays/01.replay")).unwrap();
        let level = Source::first_built_in()
            .load(&mut win.header.loader())
            .unwrap();
        let start = Game::starting(&level, win.header.setup);
        let mut history = Script::new(start.header());
        for command in win.commands().take(900) {
            history.push(command);
        }
        slot.save(&history.play(start.clone()), &history).unwrap();

        let mut loaded = slot.load().unwrap().game;
        for command in win.commands().skip(900) {
            loaded.step(command);
        }
        assert_eq!(loaded.outcome(), Outcome::Won);
        assert_eq!(loaded.state_hash(), win.play(start).state_hash());
    }

    proptest::proptest! {
        #![proptest_config(seeded(12))]

        #[test]
        fn a_save_in_a_random_world_goes_on_as_the_unbroken_run(seed: u64, commands in commands()) {
            let folder = tempfile::tempdir().unwrap();
            let slot = SaveFile::new(Some(folder.path()), SaveSlot::Quick);
            let level = level_with(Features::ALL, &any_random_world(seed, Population::Hostile));
            let (before, after) = commands.split_at(commands.len() / 2);
            let mut unbroken = Game::new(&level);
            let mut history = Script::new(unbroken.header());
            for &command in before {
                unbroken.step(command);
                history.push(command);
            }
            slot.save(&unbroken, &history).unwrap();

            let mut loaded = slot.load().unwrap().game;
            for &command in after {
                unbroken.step(command);
                loaded.step(command);
            }
            assert_eq!(loaded.state_hash(), unbroken.state_hash());
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_save_outlives_its_map_and_images_at_any_path() {
        use std::os::unix::ffi::OsStrExt;
        let folder = tempfile::tempdir().unwrap();
        let maps = folder
            .path()
            .join(std::ffi::OsStr::from_bytes(b"caf\xe9 \"'''\n"));
        fs::create_dir(&maps).unwrap();
        image::RgbImage::new(1, 1)
            .save(maps.join("own.png"))
            .unwrap();
        let text = format!(
            "# \"\"\" \x1b\n{}{ROOM}",
            KEYS.replace("builtin:stone", "own.png")
        );
        fs::write(maps.join("a.cub"), text.replace('\n', "\r\n")).unwrap();
        let slot = SaveFile::new(Some(folder.path()), SaveSlot::Quick);
        let saved = save_after(&slot, &load_map(&maps.join("a.cub")), "20 forward");

        fs::write(maps.join("a.cub"), "edited").unwrap();
        assert!(
            slot.load()
                .unwrap()
                .game
                .level
                .warnings()
                .findings()
                .is_empty()
        );
        fs::remove_dir_all(&maps).unwrap();
        let Restored { game, warning, .. } = slot.load().unwrap();
        assert_eq!((game.state_hash(), warning), (saved.state_hash(), None));
        assert_eq!(game.level.source, saved.level.source);
        assert_eq!(game.level.warnings().findings()[0].code(), "texture");
    }

    #[test]
    fn a_hash_that_differs_is_reported() {
        let folder = tempfile::tempdir().unwrap();
        let slot = SaveFile::new(Some(folder.path()), SaveSlot::Quick);
        save_after(
            &slot,
            &cub3d_format::testing::level(&["1E001"]),
            "20 forward",
        );
        edit_save(folder.path(), |text| {
            text.replace("20 forward", "21 forward")
        });
        assert!(slot.load().unwrap().warning.unwrap().contains("differs"));
    }

    #[test]
    fn a_save_may_be_longer_than_a_day() {
        let folder = tempfile::tempdir().unwrap();
        let slot = SaveFile::new(Some(folder.path()), SaveSlot::Quick);
        let saved = save_after(
            &slot,
            &cub3d_format::testing::board(None, &["PCE"]),
            "5200000\n1 right",
        );
        let loaded = slot.load().unwrap().game;
        assert_eq!(
            (loaded.ticks(), loaded.state_hash()),
            (5_200_001, saved.state_hash())
        );
    }

    #[test]
    fn a_newer_save_is_neither_loaded_nor_replaced() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(NAME), "version = 3").unwrap();
        let slot = SaveFile::new(Some(folder.path()), SaveSlot::Quick);
        let game = Game::new(&cub3d_format::testing::level(&["1E001"]));
        assert!(
            slot.load()
                .is_err_and(|error| error.to_string().contains("version 3"))
        );
        assert!(slot.save(&game, &Script::default()).is_err());
        assert_eq!(
            fs::read_to_string(folder.path().join(NAME)).unwrap(),
            "version = 3"
        );
    }
}
