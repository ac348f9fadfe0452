//! The class of a cell, as the layout checks see it.

use glam::IVec2;

use crate::shape::Corner;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Void,
    Wall,
    Floor,
    Door,
    Sprite,
    Pane,
    /// Floor with a piece of wall, which covers the two sides at this corner.
    Piece(Option<Corner>),
    /// An unrecognised character. It is reported once, and no other check reports it or its
    /// neighbours.
    Unknown,
    /// An unrecognised `2`: like `Unknown`, but repaired differently.
    UnknownTwo,
}

impl Cell {
    /// Whether the cell has a floor.
    pub fn is_open(self) -> bool {
        matches!(
            self,
            Self::Floor | Self::Door | Self::Sprite | Self::Pane | Self::Piece(_)
        )
    }

    /// The class that a cell has along one of its sides.
    pub fn along(self, side: IVec2) -> Self {
        match self {
            Self::Piece(Some(corner)) if corner.has_side(side) => Self::Wall,
            Self::Piece(_) => Self::Floor,
            other => other,
        }
    }

    pub fn is_unknown(self) -> bool {
        matches!(self, Self::Unknown | Self::UnknownTwo)
    }
}
