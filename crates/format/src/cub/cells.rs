//! What a cell counts as for the rules of layout.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Void,
    Wall,
    Floor,
    Door,
    Sprite,
    Pane,
    /// A character that means nothing here. It is reported once, and no other rule blames it or its
    /// neighbours.
    Unknown,
    /// The same for a `2`, which is guessed differently.
    UnknownTwo,
}

impl Cell {
    /// Whether it has a floor.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Floor | Self::Door | Self::Sprite | Self::Pane)
    }

    pub fn is_unknown(self) -> bool {
        matches!(self, Self::Unknown | Self::UnknownTwo)
    }
}
