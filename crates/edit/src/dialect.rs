//! What each dialect writes for a cell.

pub use cub3d_format::reading::Dialect;

/// What is written for one cell. Only a hex map uses the second character.
pub type Token = [char; 2];

/// Where a `.cub` map has no cell.
pub const NOTHING: Token = [' ', ' '];
pub const WALL: Token = ['1', ' '];
pub const FLOOR: Token = ['0', ' '];
/// Represents a `.cub` map's start, whichever way it faces.
pub const START: Token = ['N', ' '];
/// The headings of the start and of enemies, clockwise.
pub const HEADINGS: [char; 4] = ['N', 'E', 'S', 'W'];

/// The index in [`HEADINGS`] of the heading that `text` starts with, if any.
pub fn heading_index(text: &str) -> Option<usize> {
    HEADINGS.iter().position(|&known| text.starts_with(known))
}

/// The tokens that a dialect writes.
pub(crate) trait Tokens: Copy {
    /// Characters per cell.
    fn pitch(self) -> usize;

    /// What lies beyond the rows, and fills the new cells when the map grows.
    fn blank(self) -> Token;

    fn floor(self) -> Token;

    /// The token of a thing that a map has only one of. The four starts share one.
    fn unique(self, token: Token) -> Option<Token>;
}

impl Tokens for Dialect {
    fn pitch(self) -> usize {
        match self {
            Self::Cub | Self::Ber => 1,
            Self::Hex => 2,
        }
    }

    fn blank(self) -> Token {
        match self {
            Self::Cub => NOTHING,
            Self::Ber => WALL,
            Self::Hex => ['0', '0'],
        }
    }

    fn floor(self) -> Token {
        match self {
            Self::Cub | Self::Ber => FLOOR,
            Self::Hex => ['0', '0'],
        }
    }

    fn unique(self, token: Token) -> Option<Token> {
        match (self, token) {
            (Self::Cub, [start, _]) if HEADINGS.contains(&start) => Some(START),
            (Self::Ber, ['P', _]) | (Self::Hex, ['x', 'P' | 'E']) => Some(token),
            _ => None,
        }
    }
}
