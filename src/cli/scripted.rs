//! A script with the game that it starts on, for the commands that play one.

use std::io;
use std::path::Path;

use cub3d_format::{Error, Source, file, limits, output, printable_path};
use cub3d_game::{Game, GameKind, Header, Script, Setup};

use super::options::{MapOptions, StartOptions};
use crate::built::FEATURES;
use crate::console;

/// The script path that means standard input.
pub(super) const STANDARD_INPUT: &str = "-";

pub(super) struct ScriptedRun<'a> {
    pub script: Script,
    pub start: Game,
    path: &'a Path,
    /// The script was recorded on an older version of a built-in level, and is played on that
    /// version.
    is_on_old_text: bool,
}

impl<'a> ScriptedRun<'a> {
    pub fn load(
        map: &Path,
        path: &'a Path,
        options: &MapOptions,
        start: &StartOptions,
        seed: Option<u64>,
    ) -> Result<Self, Error> {
        Self::of(read_script(path)?, map, path, options, start, seed)
    }

    pub fn of(
        script: Script,
        map: &Path,
        path: &'a Path,
        options: &MapOptions,
        start: &StartOptions,
        seed: Option<u64>,
    ) -> Result<Self, Error> {
        let header = overridden(script.header, options, start, seed);
        let source = Source::File(map.into());
        let old_text = header
            .map
            .filter(|_| map.is_file())
            .and_then(|hash| source.replaced_text(hash));
        let level = match old_text {
            Some(text) => source.load_text(text, &mut header.loader()),
            None => source.load(&mut header.loader()),
        };
        Ok(Self {
            script,
            start: Game::with_setup(&level.map_err(Error::Map)?, header.setup)?,
            path,
            is_on_old_text: old_text.is_some(),
        })
    }

    pub fn refuse_overwriting_input(&self, output: &Path) -> Result<(), Error> {
        let inputs = self.start.level.files().chain([("the script", self.path)]);
        output::refuse_overwriting_input(output, inputs)
    }

    /// Prints the map's warnings, and a warning if the script does not suit the map.
    pub fn report(&self) {
        let level = &self.start.level;
        if self.is_on_old_text {
            return console::note(format_args!(
                "the script was recorded on an earlier {}, so that one was played",
                level.name()
            ));
        }
        console::report(level.warnings());
        if (self.script.header.map).is_some_and(|hash| !level.has_hash(hash)) {
            console::warn(["the script was recorded on a different map, so it may go astray"]);
        }
        console::warn(self.script.first_unsupported_action(GameKind::of(level)));
    }
}

fn overridden(
    header: Header,
    options: &MapOptions,
    start: &StartOptions,
    seed: Option<u64>,
) -> Header {
    let setup = Setup {
        seed: seed.unwrap_or(header.setup.seed),
        position: start
            .pos
            .map(|start| start.position)
            .or(header.setup.position),
        height: start.pos.map_or(header.setup.height, |start| start.height),
        angle: start.angle.or(header.setup.angle),
        dashes: options.dashes.unwrap_or(header.setup.dashes),
        is_arcade: options.arcade || header.setup.is_arcade,
        difficulty: options.difficulty.unwrap_or(header.setup.difficulty),
        ..header.setup
    };
    Header {
        setup,
        game: options.game.or(header.game),
        rules: options.rules.or(header.rules),
        features: header.features.or(Some(FEATURES)),
        ..header
    }
}

fn read_script(path: &Path) -> Result<Script, Error> {
    let name = printable_path(path);
    let bytes = if path == Path::new(STANDARD_INPUT) {
        file::read_stream(io::stdin(), limits::TEXT_FILE_BYTES)
    } else {
        file::read(path, limits::TEXT_FILE_BYTES)
    };
    let bytes = bytes.map_err(|error| Error::Input(format!("{name}: the file {error}")))?;
    Script::parse(&bytes).map_err(|error| Error::Input(format!("{name}:{error}")))
}
