//! Which control does what in each game. Keys are named by their place on a US keyboard, so AZERTY works.

use serde::{Deserialize, Serialize};
use winit::event::MouseButton;
use winit::keyboard::KeyCode::{self, *};

use self::Control::{Key, Mouse, Pad};
use super::gamepad::PadButton::{self, *};
use super::store::Settings;
use crate::Button;
use crate::format::board::TileGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Control {
    Key(KeyCode),
    Mouse(MouseButton),
    /// The pad's layout is fixed.
    #[serde(skip)]
    Pad(PadButton),
}

type Table = &'static [(Button, &'static [Control])];

const SHOOTER: Table = &[
    (Button::Forward, &[Key(KeyW), Key(ArrowUp)]),
    (Button::Left, &[Key(KeyA)]),
    (Button::Back, &[Key(KeyS), Key(ArrowDown)]),
    (Button::Right, &[Key(KeyD)]),
    (Button::TurnLeft, &[Key(ArrowLeft)]),
    (Button::TurnRight, &[Key(ArrowRight)]),
    (
        Button::Sprint,
        &[
            Key(ShiftLeft),
            Key(ShiftRight),
            Pad(LeftTrigger),
            Pad(LeftBumper),
        ],
    ),
    (Button::Use, &[Key(KeyE), Key(Space), Pad(South), Pad(West)]),
    (
        Button::Attack,
        &[
            Mouse(MouseButton::Left),
            Mouse(MouseButton::Right),
            Key(ControlLeft),
            Pad(RightTrigger),
            Pad(RightBumper),
        ],
    ),
    (Button::Weapon1, &[Key(Digit1), Pad(Cross(3))]),
    (Button::Weapon2, &[Key(Digit2), Pad(Cross(0))]),
    (Button::Weapon3, &[Key(Digit3), Pad(Cross(1))]),
];

const TILES: Table = &[
    (
        Button::Up,
        &[Key(KeyW), Key(ArrowUp), Pad(Cross(0)), Pad(Stick(0))],
    ),
    (
        Button::Left,
        &[Key(KeyA), Key(ArrowLeft), Pad(Cross(3)), Pad(Stick(3))],
    ),
    (
        Button::Down,
        &[Key(KeyS), Key(ArrowDown), Pad(Cross(2)), Pad(Stick(2))],
    ),
    (
        Button::Right,
        &[Key(KeyD), Key(ArrowRight), Pad(Cross(1)), Pad(Stick(1))],
    ),
    (Button::Restart, &[Key(KeyR)]),
];

const CLASSIC: Table = &[(Button::Bomb, &[Key(Space), Pad(South)])];
const CELESTE: Table = &[
    (Button::Jump, &[Key(KeyC), Key(Space), Pad(South)]),
    (
        Button::Dash,
        &[Key(KeyX), Pad(West), Pad(East), Pad(RightTrigger)],
    ),
];

/// The controls of one game. `None` is the first-person game.
#[derive(Clone)]
pub(super) struct Bindings {
    pub game: Option<TileGame>,
    pub table: Vec<(Button, Vec<Control>)>,
}

pub(super) const GAMES: [Option<TileGame>; 4] = [
    None,
    Some(TileGame::Classic),
    Some(TileGame::Pacman),
    Some(TileGame::Celeste),
];

pub(super) fn game_name(game: Option<TileGame>) -> &'static str {
    game.map_or("shooter", TileGame::name)
}

impl Bindings {
    pub fn new(game: Option<TileGame>, settings: &Settings) -> Self {
        let defaults: [Table; 2] = match game {
            None => [SHOOTER, &[]],
            Some(TileGame::Classic) => [TILES, CLASSIC],
            Some(TileGame::Pacman) => [TILES, &[]],
            Some(TileGame::Celeste) => [TILES, CELESTE],
        };
        let bind = |&(button, defaults): &(Button, &[Control])| match settings
            .keys
            .get(game_name(game))
            .and_then(|keys| keys.get(button.name()))
        {
            Some(own) => (
                button,
                own.iter()
                    .chain(defaults.iter().filter(|control| matches!(control, Pad(_))))
                    .copied()
                    .collect(),
            ),
            None => (button, defaults.to_vec()),
        };
        Self {
            game,
            table: defaults.into_iter().flatten().map(bind).collect(),
        }
    }

    /// The keys and mouse buttons of an action.
    pub fn of(&self, button: Button) -> impl Iterator<Item = Control> {
        let bound = self
            .table
            .iter()
            .filter(move |(bound, _)| *bound == button)
            .flat_map(|(_, controls)| controls);
        bound.copied().filter(|control| !matches!(control, Pad(_)))
    }

    /// Whether the shell keeps a key for itself in this game.
    pub fn is_reserved(&self, control: Control) -> bool {
        let in_tile_games = self.game.is_some() && matches!(control, Key(KeyQ | KeyV));
        in_tile_games
            || matches!(
                control,
                Key(Escape
                    | Enter
                    | NumpadEnter
                    | Backspace
                    | KeyP
                    | KeyM
                    | F2
                    | F3
                    | F5
                    | F9
                    | F11
                    | F12)
                    | Pad(_)
            )
    }

    /// Puts `control` in the place of the action's first one, and takes it from any other action.
    pub fn rebind(&self, button: Button, control: Control, settings: &mut Settings) {
        let keys = settings
            .keys
            .entry(game_name(self.game).into())
            .or_default();
        for &(other, _) in self
            .table
            .iter()
            .filter(|(other, controls)| *other == button || controls.contains(&control))
        {
            let kept = self
                .of(other)
                .skip(usize::from(other == button))
                .filter(|&kept| kept != control);
            keys.insert(
                other.name().into(),
                (other == button)
                    .then_some(control)
                    .into_iter()
                    .chain(kept)
                    .collect(),
            );
        }
    }
}

#[test]
fn rebinding_moves_a_key_in_one_game_and_keeps_the_pad() {
    let (mut settings, game) = (Settings::default(), Some(TileGame::Celeste));
    Bindings::new(game, &Settings::default()).rebind(Button::Dash, Key(Space), &mut settings);
    let rebound = Bindings::new(game, &settings);
    assert_eq!(
        [Button::Jump, Button::Dash].map(|button| rebound.of(button).collect::<Vec<_>>()),
        [[Key(KeyC)], [Key(Space)]]
    );
    assert!(
        rebound.table.last().unwrap().1.contains(&Pad(West))
            && Bindings::new(None, &settings)
                .of(Button::Use)
                .any(|key| key == Key(Space))
    );
}
