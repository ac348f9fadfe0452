//! Which of the four games a level is played as.

use cub3d_format::Level;
use cub3d_format::board::TileGame;

use crate::{Button, Command};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    Shooter,
    Tiles(TileGame),
}

impl GameKind {
    pub const ALL: [Self; 4] = [
        Self::Shooter,
        Self::Tiles(TileGame::Classic),
        Self::Tiles(TileGame::Pacman),
        Self::Tiles(TileGame::Celeste),
    ];

    pub fn of(level: &Level) -> Self {
        level.tile_game().map_or(Self::Shooter, Self::Tiles)
    }

    /// The name used in a recording's header and in the settings.
    pub fn name(self) -> &'static str {
        match self {
            Self::Shooter => "shooter",
            Self::Tiles(game) => game.name(),
        }
    }

    fn has_button(self, button: Button) -> bool {
        use Button::{Bomb, Dash, Down, Jump, Left, Restart, Right, Up};
        match button {
            Left | Right => true,
            Up | Down | Restart => self != Self::Shooter,
            Jump => matches!(self, Self::Shooter | Self::Tiles(TileGame::Celeste)),
            Dash => self == Self::Tiles(TileGame::Celeste),
            Bomb => self == Self::Tiles(TileGame::Classic),
            _ => self == Self::Shooter,
        }
    }

    /// If `command` has an action that this game lacks, a message that names it and lists the valid
    /// ones.
    pub(super) fn unsupported_action(self, command: Command) -> Option<String> {
        let analogue = [
            ("turn=DEG", command.turn != 0.0),
            ("pitch=DEG", command.pitch != 0.0),
            ("move=X,Y", command.stick != [0.0; 2]),
        ];
        let analogue = analogue.map(|(name, is_used)| (name, is_used, self == Self::Shooter));
        let buttons =
            Button::NAMED.map(|(name, it)| (name, command.holds(it), self.has_button(it)));
        let actions = || buttons.into_iter().chain(analogue);
        let (lacking, ..) = actions().find(|&(_, is_used, is_known)| is_used && !is_known)?;
        let known = actions().filter_map(|(name, _, is_known)| is_known.then_some(name));
        Some(format!(
            "{} has no action `{lacking}`; it has {}",
            self.name(),
            Vec::from_iter(known).join(", ")
        ))
    }

    pub fn tile_game(self) -> Option<TileGame> {
        match self {
            Self::Shooter => None,
            Self::Tiles(game) => Some(game),
        }
    }
}
