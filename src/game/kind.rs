//! Which of the four games a level is played as.

use crate::Level;
use crate::format::Layout;
use crate::format::board::TileGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameKind {
    Shooter,
    Tiles(TileGame),
}

impl Level {
    /// Whether the jump button does anything in it.
    pub(crate) fn has_jumping(&self) -> bool {
        match &self.layout {
            Layout::Maze(maze) => maze.zones.has_grid(),
            Layout::Board(board) => board.game == TileGame::Celeste,
        }
    }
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

    /// As in a recording's header and in the settings.
    pub fn name(self) -> &'static str {
        match self {
            Self::Shooter => "shooter",
            Self::Tiles(game) => game.name(),
        }
    }

    pub fn tile_game(self) -> Option<TileGame> {
        match self {
            Self::Shooter => None,
            Self::Tiles(game) => Some(game),
        }
    }
}
