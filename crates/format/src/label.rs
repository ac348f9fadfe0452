//! What a pixel shows.

/// The codes below this are kept for more kinds of surface.
const FIRST_THING_CODE: u16 = 16;

/// What a pixel shows, or a ray meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Label {
    /// Code 0. Its depth is infinite.
    #[default]
    Sky,
    /// Code 1.
    Ceiling,
    /// Code 2.
    Floor,
    /// Code 3. Also a step, a lintel, a switch, an exit or a secret wall.
    Wall,
    /// Code 4.
    Door,
    /// Code 5: a pane, or the image on a mirror or a portal, where that is at least half opaque.
    Pane,
    /// Code 6: a sprite of the map, such as a tree.
    Scenery,
    /// Code 7: a missile, a puff, a blast or a bullet hole.
    Effect,
    /// Code 8.
    Player,
    /// Code 16 and up: the enemy, barrel or item with this `id`. A corpse keeps
    /// its id.
    Thing(u16),
}

impl Label {
    /// The label's number in the file that `cub3d render --labels` writes.
    pub fn code(self) -> u16 {
        match self {
            Self::Sky => 0,
            Self::Ceiling => 1,
            Self::Floor => 2,
            Self::Wall => 3,
            Self::Door => 4,
            Self::Pane => 5,
            Self::Scenery => 6,
            Self::Effect => 7,
            Self::Player => 8,
            Self::Thing(id) => FIRST_THING_CODE.saturating_add(id),
        }
    }
}
