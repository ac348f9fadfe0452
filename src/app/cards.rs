//! The words on the title and result cards.

use winit::keyboard::KeyCode;

use super::bindings::Control;
use super::controls::Controls;
use crate::format::board::TileGame;
use crate::game::State;
use crate::view::{Card, stopwatch};
use crate::{Button, Game, Level, Outcome};

pub(super) fn title(level: &Level, controls: &Controls) -> Card {
    let subtitle = level.tile_game().map_or(
        if level.has_goal() {
            format!("{}: find the exit", level.name())
        } else {
            level.name()
        },
        |game| format!("{}, played as {}", level.name(), game.name()),
    );
    Card {
        heading: None,
        subtitle,
        rows: keys(level, controls),
        prompt: "Press Enter to play".into(),
        chosen: None,
    }
}

/// `best` is the best time before this run.
pub(super) fn result(game: &Game, best: Option<u64>, next: Option<&Level>) -> Card {
    let mut rows = vec![("Time", stopwatch(game.ticks()))];
    rows.extend(best.map(|best| {
        (
            if game.ticks() < best {
                "Old best"
            } else {
                "Best"
            },
            stopwatch(best),
        )
    }));
    if let State::Shooter(shooter) = &game.state {
        rows.extend(
            [("Kills", shooter.kills), ("Secrets", shooter.secrets)]
                .map(|(name, count)| (name, format!("{} of {}", count.done, count.total))),
        );
    }
    if let Some(score) = game.state.score() {
        rows.push((
            if matches!(game.state, State::Pacman(_)) {
                "Score"
            } else {
                "Moves"
            },
            score.moves.to_string(),
        ));
        rows.push((
            "Collected",
            format!("{} of {}", score.collected, score.total),
        ));
    }
    if let State::Celeste(celeste) = &game.state {
        rows.push(("Deaths", celeste.deaths.to_string()));
    }
    Card {
        heading: Some(
            if game.outcome() == Outcome::Lost {
                "You lose"
            } else if next.is_some() {
                "Level complete"
            } else {
                "You win"
            }
            .into(),
        ),
        subtitle: game.level.name(),
        chosen: None,
        rows: rows
            .into_iter()
            .map(|(name, value)| (name.into(), value))
            .collect(),
        prompt: next.map_or("Enter plays it again, P opens the menu".into(), |next| {
            format!("Press Enter for {}", next.name())
        }),
    }
}

/// Only those that do something in this game and this build.
fn keys(level: &Level, controls: &Controls) -> Vec<(String, String)> {
    let (features, game) = (level.features, level.tile_game());
    let (key, keys) = (
        |code: KeyCode| controls.label(Control::Key(code)),
        |buttons: &[Button]| controls.labels(&controls.bindings, buttons),
    );
    let own: Vec<(bool, String, &str)> = match game {
        None => vec![
            (
                true,
                keys(&[Button::Forward, Button::Left, Button::Back, Button::Right]),
                "walk",
            ),
            (true, keys(&[Button::TurnLeft, Button::TurnRight]), "turn"),
            (features.sprint, keys(&[Button::Sprint]), "sprint"),
            (
                features.mouse_look,
                "Mouse, wheel".into(),
                "look, sensitivity",
            ),
            (features.weapons, keys(&[Button::Attack]), "attack"),
            (
                features.weapons,
                keys(&[Button::Weapon1, Button::Weapon2, Button::Weapon3]),
                "fist, pistol, shotgun",
            ),
            (features.doors, keys(&[Button::Use]), "open a door"),
            (features.minimap, key(KeyCode::KeyM), "whole map"),
        ],
        Some(game) => vec![
            (
                true,
                keys(&[Button::Up, Button::Left, Button::Down, Button::Right]) + ", arrows",
                "move",
            ),
            (
                game == TileGame::Classic,
                keys(&[Button::Bomb]),
                "drop a bomb behind you",
            ),
            (
                game == TileGame::Celeste,
                keys(&[Button::Jump]),
                "jump, also off a wall",
            ),
            (
                game == TileGame::Celeste,
                keys(&[Button::Dash]),
                "dash the way you hold",
            ),
            (
                game != TileGame::Celeste,
                key(KeyCode::KeyV),
                "first person, or from above",
            ),
            (true, keys(&[Button::Restart]), "restart"),
        ],
    };
    let common = [
        (true, format!("{}, Esc", key(KeyCode::KeyP)), "menu, quit"),
        (true, "F5, F9".into(), "quick save, quick load"),
        (true, "F11, F12".into(), "full screen, screenshot"),
    ];
    own.into_iter()
        .chain(common)
        .filter(|(applies, ..)| *applies)
        .map(|(_, keys, action)| (keys, action.into()))
        .collect()
}
