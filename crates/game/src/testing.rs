//! What the unit tests of games share, with all that those of maps do.

use cub3d_format::Features;

pub use cub3d_format::testing::*;
use proptest::prelude::*;

use crate::shooter::Shooter;
use crate::{Button, Command, Game, Script, State};

/// Zones 1 to 8 are that many quarters high, and `_` is a tall room.
const WORLD_LEGEND: &str = "\
TILE = pane builtin:door
TILE | pane builtin:door; solid
TILE + pane builtin:door; breaks
TILE m mirror
TILE p portal
TILE q portal
TILE ! switch power
TILE g enemy guard
TILE a enemy guard E
TILE h enemy hound
TILE c enemy cultist
TILE o barrel
TILE k item key-red
TILE x exit
ZONE 0 height 0 4
ZONE 1 height 0.25 4
ZONE 2 height 0.5 4
ZONE 3 height 0.75 4
ZONE 4 height 1 4
ZONE 8 height 2 4";

/// A game in a map that is walled in on all sides, with more lines for its legend. It has `ZONES`
/// unless `zones` is empty.
pub(crate) fn world_with(features: Features, legend: &str, rows: &[&str], zones: &[&str]) -> Game {
    let wall = "1".repeat(rows[0].len() + 2);
    let mut text = format!("{KEYS}{WORLD_LEGEND}\n{legend}\n\n{wall}\n");
    for row in rows {
        text += &format!("1{row}1\n");
    }
    text += &wall;
    if !zones.is_empty() {
        text += &format!("\n\nZONES\n.\n.{}", zones.join("\n.").replace('_', "0"));
    }
    Game::new(&level_with(features, &text))
}

pub fn world(legend: &str, rows: &[&str], zones: &[&str]) -> Game {
    world_with(Features::ALL, legend, rows, zones)
}

impl Game {
    #[doc(hidden)]
    pub fn shooter_mut(&mut self) -> &mut Shooter {
        let State::Shooter(shooter) = &mut self.state else {
            panic!("not a .cub map")
        };
        shooter
    }

    #[doc(hidden)]
    pub fn shooter(&self) -> &Shooter {
        let State::Shooter(shooter) = &self.state else {
            panic!("not a .cub map")
        };
        shooter
    }
}

/// Plays a script whose lines are separated by `;`.
pub fn play<'a>(game: &'a mut Game, script: &str) -> &'a mut Game {
    Script::parse(script.replace(';', "\n").as_bytes())
        .unwrap()
        .commands()
        .for_each(|command| game.step(command));
    game
}

/// Runs of held buttons, each after a turn and a look up or down. Half of them walk ahead.
pub fn commands() -> impl Strategy<Value = Vec<Command>> {
    let buttons = prop::collection::vec(prop::sample::select(&Button::NAMED), 0..5);
    let run = (
        buttons,
        any::<bool>(),
        -180.0..180.0,
        -20.0..20.0,
        1..40usize,
    );
    prop::collection::vec(run, 1..40).prop_map(|runs| {
        let mut commands = Vec::new();
        for (buttons, walks, turn, pitch, ticks) in runs {
            let mut held = Command::default().walk(0.0, walks.into());
            for (_, button) in buttons {
                held = held.hold(button);
            }
            commands.push(held.turn(turn).pitch(pitch));
            commands.extend(std::iter::repeat_n(held, ticks));
        }
        commands
    })
}
