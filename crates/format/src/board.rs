//! A level of one of the tile games, independent of its file format.

use glam::IVec2;

use super::names::name_in;
use crate::grid::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileGame {
    Classic,
    Pacman,
    Celeste,
}

impl TileGame {
    pub const NAMED: [(&str, Self); 3] = [
        ("classic", Self::Classic),
        ("pacman", Self::Pacman),
        ("celeste", Self::Celeste),
    ];

    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }
}

/// What a cell is made of, as a hex map's id. The `1` of a one-character map is [`Terrain::WALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terrain(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Empty,
    Rock,
    Ice,
    /// Background rock. Like scenery, it is drawn behind the player.
    BackRock,
    /// Spikes, with the direction that they point in.
    Spikes(IVec2),
    /// Scenery, with its index from 0.
    Scenery(u8),
}

impl Terrain {
    pub const EMPTY: Self = Self(0);
    pub const WALL: Self = Self(1);

    pub fn material(self) -> Material {
        match self.0 {
            0x01..=0x15 => Material::Rock,
            0x16..=0x25 => Material::Ice,
            0x26..=0x2f => Material::BackRock,
            0x30 => Material::Spikes(IVec2::NEG_Y),
            0x31 => Material::Spikes(IVec2::X),
            0x32 => Material::Spikes(IVec2::NEG_X),
            0x33 => Material::Spikes(IVec2::Y),
            id @ 0x34..=0x3c => Material::Scenery(id - 0x34),
            _ => Material::Empty,
        }
    }

    pub fn is_solid(self) -> bool {
        matches!(self.material(), Material::Rock | Material::Ice)
    }
}

/// What starts in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    None,
    Start,
    Exit,
    Collectible,
    Enemy,
    /// Marks the top left cell of a 2x2 secret wall.
    SecretWall,
    Spring,
    Refill,
    PlatformLeft,
    PlatformRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    pub terrain: Terrain,
    pub marker: Marker,
}

impl Square {
    pub const FLOOR: Self = Self {
        terrain: Terrain::EMPTY,
        marker: Marker::None,
    };
    pub const WALL: Self = Self {
        terrain: Terrain::WALL,
        marker: Marker::None,
    };
}

#[derive(Debug)]
pub struct Board {
    pub game: TileGame,
    /// A hex map has two characters per cell, and open air outside it. A one-character map has wall
    /// outside it.
    pub hex: bool,
    pub squares: Grid<Square>,
    /// The collectibles that are power pellets, in reading order. If there are any, pacman uses the
    /// arcade rules.
    pub pellets: Vec<IVec2>,
    /// Some collectible can be reached only by crossing an exit.
    pub has_exit_in_the_way: bool,
}

impl Board {
    pub fn at(&self, cell: IVec2) -> Square {
        let outside = if self.hex {
            Square::FLOOR
        } else {
            Square::WALL
        };
        self.squares.get(cell).unwrap_or(outside)
    }

    pub fn is_solid(&self, cell: IVec2) -> bool {
        self.at(cell).terrain.is_solid()
    }

    /// The cells that have this marker, in reading order.
    pub fn find(&self, marker: Marker) -> impl Iterator<Item = IVec2> {
        self.squares
            .iter()
            .filter(move |(_, square)| square.marker == marker)
            .map(|(cell, _)| cell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spikes_point_up_right_left_and_down_in_the_order_of_their_ids() {
        let ways = [IVec2::NEG_Y, IVec2::X, IVec2::NEG_X, IVec2::Y];
        for (id, way) in (0x30..).zip(ways) {
            assert_eq!(Terrain(id).material(), Material::Spikes(way));
        }
    }
}
