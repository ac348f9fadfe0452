//! Which control does what in each game. Keys are named by their place on a US keyboard, so AZERTY works.

use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::Button;
use crate::format::board::TileGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Control {
    Key(KeyCode),
    Mouse(MouseButton),
}

type Table = &'static [(Button, &'static [KeyCode])];

const SHOOTER: Table = &[
    (Button::Forward, &[KeyCode::KeyW, KeyCode::ArrowUp]),
    (Button::Left, &[KeyCode::KeyA]),
    (Button::Back, &[KeyCode::KeyS, KeyCode::ArrowDown]),
    (Button::Right, &[KeyCode::KeyD]),
    (Button::TurnLeft, &[KeyCode::ArrowLeft]),
    (Button::TurnRight, &[KeyCode::ArrowRight]),
    (Button::Sprint, &[KeyCode::ShiftLeft, KeyCode::ShiftRight]),
    (Button::Use, &[KeyCode::KeyE, KeyCode::Space]),
    (Button::Weapon1, &[KeyCode::Digit1]),
    (Button::Weapon2, &[KeyCode::Digit2]),
    (Button::Weapon3, &[KeyCode::Digit3]),
];

const TILES: Table = &[
    (Button::Up, &[KeyCode::KeyW, KeyCode::ArrowUp]),
    (Button::Left, &[KeyCode::KeyA, KeyCode::ArrowLeft]),
    (Button::Down, &[KeyCode::KeyS, KeyCode::ArrowDown]),
    (Button::Right, &[KeyCode::KeyD, KeyCode::ArrowRight]),
    (Button::Restart, &[KeyCode::KeyR]),
];

/// `None` is the first-person game.
pub(super) fn defaults(game: Option<TileGame>) -> Vec<(Control, Button)> {
    let tables: [Table; 2] = match game {
        None => [SHOOTER, &[]],
        Some(TileGame::Classic) => [TILES, &[(Button::Bomb, &[KeyCode::Space])]],
        Some(TileGame::Pacman) => [TILES, &[]],
        Some(TileGame::Celeste) => {
            [TILES, &[(Button::Jump, &[KeyCode::KeyC, KeyCode::Space]), (Button::Dash, &[KeyCode::KeyX])]]
        }
    };
    let keys = tables
        .into_iter()
        .flatten()
        .flat_map(|&(button, keys)| keys.iter().map(move |&key| (Control::Key(key), button)));
    let clicks = [MouseButton::Left, MouseButton::Right].map(|click| (Control::Mouse(click), Button::Attack));
    keys.chain(clicks.into_iter().filter(|_| game.is_none())).collect()
}
