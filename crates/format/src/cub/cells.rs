//! The class of a cell, as the layout checks see it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Void,
    Wall,
    Floor,
    Door,
    Sprite,
    Pane,
    /// An unrecognised character. It is reported once, and no other check reports it or its
    /// neighbours.
    Unknown,
    /// An unrecognised `2`: like `Unknown`, but repaired differently.
    UnknownTwo,
}

impl Cell {
    /// Whether the cell has a floor.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Floor | Self::Door | Self::Sprite | Self::Pane)
    }

    pub fn is_unknown(self) -> bool {
        matches!(self, Self::Unknown | Self::UnknownTwo)
    }
}
