//! What each dialect writes for a cell.

pub(crate) use crate::format::reading::Dialect;

/// What is written for one cell. Only a hex map uses the second character.
pub(crate) type Token = [char; 2];

/// Where a `.cub` map has no cell.
pub(crate) const NOTHING: Token = [' ', ' '];
pub(crate) const WALL: Token = ['1', ' '];
/// It stands for a `.cub` map's start, whichever way that faces.
pub(crate) const START: Token = ['N', ' '];
/// Of the start and of enemies, clockwise.
pub(crate) const HEADINGS: [char; 4] = ['N', 'E', 'S', 'W'];

/// Its place among [`HEADINGS`], if a text starts with one.
pub(crate) fn heading_index(text: &str) -> Option<usize> {
    HEADINGS.iter().position(|&known| text.starts_with(known))
}

impl Dialect {
    /// Characters a cell.
    pub(super) fn pitch(self) -> usize {
        match self {
            Self::Cub | Self::Ber => 1,
            Self::Hex => 2,
        }
    }

    /// What lies beyond the rows, and fills the new cells when the map grows.
    pub fn blank(self) -> Token {
        match self {
            Self::Cub => NOTHING,
            Self::Ber => WALL,
            Self::Hex => ['0', '0'],
        }
    }

    pub(super) fn floor(self) -> Token {
        match self {
            Self::Cub | Self::Ber => ['0', ' '],
            Self::Hex => ['0', '0'],
        }
    }

    /// Of a thing that a map has only one of: its token, which for the four starts is the same.
    pub(super) fn unique(self, token: Token) -> Option<Token> {
        match (self, token) {
            (Self::Cub, [start, _]) if HEADINGS.contains(&start) => Some(START),
            (Self::Ber, ['P', _]) | (Self::Hex, ['x', 'P' | 'E']) => Some(token),
            _ => None,
        }
    }
}
