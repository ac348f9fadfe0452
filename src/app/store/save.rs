//! The quick save: the map's place, and a replay of the level so far.
//!
//! Loading plays the replay, so a loaded game is the saved one to the last bit, and no game state has a stored form
//! that could go out of date.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Format;
use crate::features::Features;
use crate::format::{Loader, Source};
use crate::game::Script;
use crate::{Error, Game};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::app) struct QuickSave {
    map: PathBuf,
    built_in: bool,
    replay: String,
}

impl Format for QuickSave {
    const FILE: &str = "quick-save.toml";
    const VERSION: u32 = 1;

    fn fault(&self) -> Option<String> {
        Script::parse(self.replay.as_bytes()).err().map(|cause| format!("its replay is damaged at {cause}"))
    }
}

impl QuickSave {
    pub fn new(source: &Source, history: &Script) -> Self {
        let built_in = matches!(source, Source::BuiltIn(_));
        let absolute = std::path::absolute(source.path()).ok().filter(|_| !built_in);
        Self { map: absolute.unwrap_or_else(|| source.path().to_owned()), built_in, replay: history.to_string() }
    }

    pub fn exists(&self) -> bool {
        !self.replay.is_empty()
    }

    /// The history, and the game at its end.
    pub fn restore(&self) -> Result<(Script, Game), Error> {
        if !self.exists() {
            return Err(Error::Input("there is no quick save yet; F5 makes one".into()));
        }
        let script = Script::parse(self.replay.as_bytes()).map_err(Error::Input)?;
        let header = script.header;
        let source = if self.built_in { Source::BuiltIn(self.map.clone()) } else { Source::File(self.map.clone()) };
        let mut loader = Loader::new(header.rules.unwrap_or_default(), header.features.unwrap_or(Features::BUILT))
            .playing(header.game);
        let level = source.load(&mut loader).map_err(Error::Map)?;
        if header.map.is_some_and(|hash| hash != level.hash()) {
            return Err(Error::Input(format!("{} has changed since the game was saved", level.name())));
        }
        let mut game = Game::with_setup(&level, header.setup)?;
        script.commands().for_each(|command| game.step(command));
        Ok((script, game))
    }
}

#[test]
fn a_loaded_save_goes_on_to_the_same_hash_as_the_unbroken_run() {
    let run = Script::parse(include_bytes!("../../../tests/replays/01.replay")).unwrap();
    let level = Source::first_built_in().load(&mut Loader::new(crate::Rules::Normal, Features::ALL)).unwrap();
    let (mut unbroken, mut commands) = (Game::new(&level), run.commands());
    let mut history = Script::new(unbroken.header());
    for command in commands.by_ref().take(900) {
        unbroken.step(command);
        history.push(command);
    }
    let text = toml::to_string(&QuickSave::new(&level.source, &history)).unwrap();
    let mut loaded = toml::from_str::<QuickSave>(&text).unwrap().restore().unwrap().1;
    commands.for_each(|command| [&mut unbroken, &mut loaded].into_iter().for_each(|game| game.step(command)));
    assert_eq!((loaded.outcome(), loaded.state_hash()), (crate::Outcome::Won, unbroken.state_hash()));
}
