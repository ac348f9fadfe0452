//! `settings.toml`, which people edit. Each key is read on its own, so a mistake loses only one
//! setting.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

use cub3d_format::limits::MIB;
use cub3d_format::text::{nearest, quoted};
use cub3d_format::{Error, printable};
use cub3d_game::{Button, Difficulty, GameKind};
use cub3d_input::{Bindings, Control, System};
use cub3d_render::Look;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::toml_file::{TomlFile, line_at};
use crate::settings::{
    BRIGHTNESSES, FIELDS_OF_VIEW, RENDER_SCALES, SENSITIVITIES, Settings, VOLUMES,
};

const NAME: &str = "settings.toml";
const VERSION: u32 = 1;
const KEYS: [&str; 16] = [
    "version",
    "difficulty",
    "sensitivity",
    "invert",
    "fov",
    "look",
    "render_scale",
    "vsync",
    "volume",
    "music",
    "brightness",
    "name",
    "bob",
    "flashes",
    "crosshair",
    "keys",
];
/// Keeps a file full of mistakes from flooding the user with warnings.
const MAX_WARNINGS: usize = 20;

/// What a control always does in a game, if it cannot be bound to anything else.
pub(crate) type FixedUse = fn(Control, GameKind) -> Option<&'static str>;

pub struct SettingsFile {
    file: TomlFile,
    fixed_use: FixedUse,
}

impl SettingsFile {
    pub fn new(folder: Option<&Path>, fixed_use: FixedUse) -> Self {
        Self {
            file: TomlFile::new(folder, NAME, VERSION, 64 * MIB),
            fixed_use,
        }
    }

    /// The usable settings, and a warning for each entry that cannot be used.
    pub fn load(&self) -> (Settings, Vec<String>) {
        let load = || {
            let Some(contents) = self.file.unchecked()? else {
                return Ok(Default::default());
            };
            let reader = read(&contents.text, self.fixed_use);
            self.file.check_version(reader.version)?;
            Ok(reader.finish())
        };
        load().unwrap_or_else(|error: Error| (Settings::default(), vec![error.to_string()]))
    }

    pub fn update(&self, change: impl FnOnce(&mut Settings)) -> Result<(), Error> {
        self.file
            .update(|text| Ok(read(text, self.fixed_use).settings), change)
    }
}

type TomlKey<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

struct Reader<'a> {
    text: &'a str,
    fixed_use: FixedUse,
    version: Option<u32>,
    settings: Settings,
    /// At most one warning for each line, by line number.
    warnings: BTreeMap<usize, String>,
}

fn read(text: &str, fixed_use: FixedUse) -> Reader<'_> {
    let mut reader = Reader {
        text,
        fixed_use,
        version: None,
        settings: Settings::default(),
        warnings: BTreeMap::new(),
    };
    let (table, errors) = DeTable::parse_recoverable(text);
    for error in errors {
        reader.warn_of_syntax(&error);
    }
    for (key, value) in table.get_ref() {
        if let Err(fault) = reader.setting(key, value) {
            reader.warn(key, &fault);
        }
    }
    reader
}

impl Reader<'_> {
    fn finish(self) -> (Settings, Vec<String>) {
        let warnings = self
            .warnings
            .iter()
            .map(|(line, warning)| printable(&format!("{NAME}:{line}: {warning}")));
        (self.settings, warnings.collect())
    }

    /// `words` makes the warning from the text of the line.
    fn warn_at(&mut self, offset: usize, words: impl FnOnce(&str) -> String) {
        if self.warnings.len() < MAX_WARNINGS {
            let number = line_at(self.text, offset);
            let line = self.text.lines().nth(number - 1).unwrap_or_default();
            self.warnings.entry(number).or_insert_with(|| words(line));
        }
    }

    /// `fault` completes a sentence that starts with the key.
    fn warn(&mut self, key: &TomlKey<'_>, fault: &str) {
        self.warn_at(key.span().start, |_| {
            format!("{} {fault}", quoted(key.get_ref()))
        });
    }

    fn warn_of_syntax(&mut self, error: &toml::de::Error) {
        self.warn_at(error.span().unwrap_or_default().start, |line| {
            let key = quoted(line.split('=').next().unwrap_or_default().trim());
            let cause = error.message().trim();
            format!("{key} is not TOML ({cause}); no change is stored until it is mended")
        });
    }

    fn setting(&mut self, key: &TomlKey<'_>, value: &Value<'_>) -> Result<(), String> {
        let settings = &mut self.settings;
        match key.get_ref().as_ref() {
            "version" => self.version = Some(typed(value, "a whole number")?),
            "difficulty" => {
                let difficulty = Difficulty::deserialize(value.clone().into_deserializer());
                settings.difficulty =
                    difficulty.map_err(|_| bad_value(r#""easy", "normal" or "hard""#))?;
            }
            "sensitivity" => settings.sensitivity = number(value, SENSITIVITIES)?,
            "invert" => settings.invert = typed(value, "true or false")?,
            "fov" => settings.fov = Some(number(value, FIELDS_OF_VIEW)?),
            "look" => {
                let look = Look::deserialize(value.clone().into_deserializer());
                settings.look = look.map_err(|_| bad_value(r#""modern" or "classic""#))?;
            }
            "render_scale" => settings.render_scale = Some(number(value, RENDER_SCALES)?),
            "vsync" => settings.vsync = typed(value, "true or false")?,
            "volume" => settings.volume = number(value, VOLUMES)?,
            "music" => settings.music = number(value, VOLUMES)?,
            "brightness" => settings.brightness = number(value, BRIGHTNESSES)?,
            "name" => settings.name = Some(typed(value, "a text in quotation marks")?),
            "bob" => settings.comfort.bob = typed(value, r#""off", "weapon" or "head""#)?,
            "flashes" => settings.comfort.flashes = typed(value, "true or false")?,
            "crosshair" => settings.comfort.crosshair = typed(value, r#""off", "dot" or "cross""#)?,
            "keys" => {
                for (game, actions) in table(value)? {
                    if let Err(fault) = self.keys_of_game(game, actions) {
                        self.warn(game, &fault);
                    }
                }
            }
            other => return Err(unknown("a setting", other, &KEYS)),
        }
        Ok(())
    }

    fn keys_of_game(&mut self, name: &TomlKey<'_>, actions: &Value<'_>) -> Result<(), String> {
        let Some(game) = GameKind::ALL
            .into_iter()
            .find(|&game| game.name() == name.get_ref())
        else {
            return Err(unknown(
                "a game",
                name.get_ref(),
                &GameKind::ALL.map(GameKind::name),
            ));
        };
        let defaults = Bindings::defaults(game, System::NATIVE);
        let known: Vec<&str> = defaults.buttons().map(Button::name).collect();
        for (action, controls) in table(actions)? {
            if !known.contains(&action.get_ref().as_ref()) {
                self.warn(
                    action,
                    &unknown("an action of this game", action.get_ref(), &known),
                );
                continue;
            }
            match typed::<Vec<Control>>(
                controls,
                r#"a list of keys and mouse buttons, such as ["KeyW", "Middle"]"#,
            ) {
                Ok(controls)
                    if let Some(does) = controls
                        .iter()
                        .find_map(|&control| (self.fixed_use)(control, game)) =>
                {
                    self.warn(
                        action,
                        &format!("has a key that is kept for: {does}; its default is used"),
                    );
                }
                Ok(controls) => {
                    let keys = self.settings.keys.entry(game.name().into()).or_default();
                    keys.insert(action.get_ref().to_string(), controls);
                }
                Err(fault) => self.warn(action, &fault),
            }
        }
        Ok(())
    }
}

fn unknown(what: &str, key: &str, known: &[&str]) -> String {
    match nearest(key, known.iter().copied()) {
        Some(meant) => format!("is not {what}, and is ignored; did you mean `{meant}`?"),
        None => format!(
            "is not {what}, and is ignored; there are {}",
            known.join(", ")
        ),
    }
}

fn bad_value(expected: &str) -> String {
    format!("takes {expected}; its default is used")
}

fn typed<T: DeserializeOwned>(value: &Value<'_>, expected: &str) -> Result<T, String> {
    T::deserialize(value.clone().into_deserializer()).map_err(|_| bad_value(expected))
}

fn number(value: &Value<'_>, range: RangeInclusive<f64>) -> Result<f64, String> {
    let expected = format!("a number from {} to {}", range.start(), range.end());
    let number = typed(value, &expected)?;
    if range.contains(&number) {
        Ok(number)
    } else {
        Err(bad_value(&expected))
    }
}

fn table<'a, 'text>(value: &'a Value<'text>) -> Result<&'a DeTable<'text>, String> {
    value
        .get_ref()
        .as_table()
        .ok_or_else(|| bad_value("a table"))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use cub3d_format::testing::samples;
    use cub3d_format::text::Encoding;
    use cub3d_game::Difficulty;
    use cub3d_render::Look;

    use super::*;

    fn escape_quits(control: Control, _: GameKind) -> Option<&'static str> {
        (control == Control::Key(cub3d_input::Key::Escape)).then_some("quit")
    }

    fn file_with(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, SettingsFile) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(NAME), bytes).unwrap();
        let file = SettingsFile::new(Some(folder.path()), escape_quits);
        (folder, file)
    }

    #[test]
    fn the_version_1_sample_opens_whole_and_is_stored_again_the_same() {
        let (settings, warnings) =
            SettingsFile::new(Some(&samples().join("v1")), escape_quits).load();
        let expected = Settings {
            difficulty: Difficulty::Hard,
            sensitivity: 1.5,
            invert: true,
            fov: Some(95.0),
            look: Look::Classic,
            render_scale: Some(0.75),
            vsync: false,
            volume: 0.5,
            music: Settings::default().music,
            name: Settings::default().name,
            brightness: 1.0,
            comfort: Default::default(),
            keys: settings.keys.clone(),
        };
        assert_eq!((&settings, warnings), (&expected, Vec::new()));
        assert_eq!(settings.keys["celeste"]["dash"].len(), 2);

        let folder = tempfile::tempdir().unwrap();
        let file = SettingsFile::new(Some(&folder.path().join("new")), escape_quits);
        file.update(|stored| *stored = settings).unwrap();
        assert_eq!(file.load(), (expected, Vec::new()));
    }

    #[test]
    fn a_slip_is_named_with_its_line_and_the_rest_applies() {
        let slips = [
            (
                "volum = 1",
                "3: `volum` is not a setting, and is ignored; did you mean `volume`?",
            ),
            ("vsync = yes", "3: `vsync` is not TOML"),
            ("difficulty = normal", "3: `difficulty` is not TOML"),
            (
                "[keys.shooter]\nback = ['Escape']",
                "4: `back` has a key that is kept for: quit",
            ),
            ("fov = 900", "3: `fov` takes a number from 1 to 179"),
            ("look = 'old'", "3: `look` takes \"modern\" or \"classic\""),
            (
                "[keys.shoter]",
                "3: `shoter` is not a game, and is ignored; did you mean `shooter`?",
            ),
            (
                "[keys.shooter]\nforwrd = []",
                "4: `forwrd` is not an action of this game",
            ),
            (
                "[keys.shooter]\nforward = ['W']",
                "4: `forward` takes a list of keys",
            ),
        ];
        for (slip, warning) in slips {
            let (settings, warnings) = file_with(format!("version = 1\nsensitivity = 2\n{slip}"))
                .1
                .load();
            assert_eq!(
                settings,
                Settings {
                    sensitivity: 2.0,
                    ..Settings::default()
                }
            );
            assert!(
                warnings.len() == 1 && warnings[0].starts_with(&format!("{NAME}:{warning}")),
                "{warnings:?}"
            );
        }
    }

    #[test]
    fn a_change_keeps_comments_slips_and_the_encoding() {
        let text = "# caf\u{e9}\r\nversion = 1\r\nsensitivity = 2 # fast\r\nvolum = 1\r\n";
        for encoding in Encoding::all() {
            let (folder, file) = file_with(encoding.encode(text));
            file.update(|settings| settings.sensitivity = 2.5).unwrap();
            assert_eq!(
                fs::read(folder.path().join(NAME)).unwrap(),
                encoding.encode(&text.replace("= 2", "= 2.5"))
            );
        }
    }

    #[test]
    fn a_damaged_or_newer_file_is_reported_and_left_as_it_is() {
        for (text, cause) in [
            ("version = 2\nnovelty = 1", "version 2"),
            ("version = 1\nvolume = [", ":2: `volume`"),
        ] {
            let (folder, file) = file_with(text);
            let (settings, warnings) = file.load();
            assert_eq!(settings, Settings::default());
            assert!(warnings[0].contains(cause), "{warnings:?}");
            assert!(file.update(|settings| settings.invert = true).is_err());
            assert_eq!(fs::read_to_string(folder.path().join(NAME)).unwrap(), text);
        }
    }
}
