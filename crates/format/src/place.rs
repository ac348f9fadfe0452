//! Where in a cell something is: in the piece or in the rest, and on the deck or under it.

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use crate::body::{HEIGHT_EPSILON, MAX_STEP_HEIGHT, Obstacle};
use crate::grid::center;
use crate::maze::{Maze, Tile};
use crate::shape::Piece;
use crate::zones::{Zone, ZoneId};

/// One storey of one part of a cell. A cell with no shape and no deck is a single place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub cell: IVec2,
    pub is_piece: bool,
    /// Set only in a zone that has a deck.
    pub is_upper: bool,
}

impl Place {
    /// The number of values that [`Self::layer`] takes.
    pub const LAYERS: usize = 4;

    /// Tells the places of one cell apart.
    #[inline]
    pub fn layer(self) -> usize {
        2 * usize::from(self.is_piece) + usize::from(self.is_upper)
    }

    pub fn in_layer(cell: IVec2, layer: usize) -> Self {
        Self {
            cell,
            is_piece: layer >= 2,
            is_upper: layer % 2 == 1,
        }
    }
}

/// The lower storey of the rest of a cell.
impl From<IVec2> for Place {
    #[inline]
    fn from(cell: IVec2) -> Self {
        Self {
            cell,
            ..Self::default()
        }
    }
}

/// A *part* is the lower storey of a piece, or of the rest.
impl Maze {
    #[inline]
    pub fn piece(&self, cell: IVec2) -> Option<Piece> {
        if self.has_shapes {
            self.properties(cell).piece
        } else {
            None
        }
    }

    /// The one or two parts of a cell.
    #[inline]
    pub fn parts(&self, cell: IVec2) -> impl Iterator<Item = Place> + Clone + use<> {
        let count = 1 + usize::from(self.piece(cell).is_some());
        (0..count).map(move |part| Place {
            is_piece: part == 1,
            ..cell.into()
        })
    }

    #[inline]
    pub fn part_at(&self, point: DVec2) -> Place {
        let cell = point.floor().as_ivec2();
        let holds = |piece: Piece| piece.shape.holds(point - cell.as_dvec2());
        Place {
            is_piece: self.piece(cell).is_some_and(holds),
            ..cell.into()
        }
    }

    /// The part that owns one side of a cell.
    #[inline]
    pub fn part_beside(&self, cell: IVec2, side: IVec2) -> Place {
        Place {
            is_piece: self
                .piece(cell)
                .is_some_and(|piece| piece.shape.covers(side)),
            ..cell.into()
        }
    }

    /// Where a tile's sprite, enemy, item or light is.
    pub fn home(&self, cell: IVec2) -> Place {
        let part = self.part_at(center(cell));
        Place {
            is_upper: self.properties(cell).is_upper && self.zone(part).deck.is_some(),
            ..part
        }
    }

    /// Whether a place is on the storey that its cell's tile is for.
    pub fn is_on_storey_of_tile(&self, place: Place) -> bool {
        self.zone(place).deck.is_none() || place.is_upper == self.properties(place.cell).is_upper
    }

    /// The storey of a part that a body has, or can step into, with its feet at this height.
    #[inline]
    pub fn storey_for(&self, part: Place, feet: f64) -> Place {
        self.storey_at(part, feet + MAX_STEP_HEIGHT + HEIGHT_EPSILON)
    }

    /// The upper storey of a part if its deck's top is no higher than `height`, or else the lower.
    #[inline]
    pub fn storey_at(&self, part: Place, height: f64) -> Place {
        let deck = || self.zone(part).deck.as_ref();
        Place {
            is_upper: self.has_shapes && deck().is_some_and(|deck| deck.top <= height),
            ..part
        }
    }

    /// The one or two storeys of a part.
    pub fn storeys(&self, part: Place) -> impl Iterator<Item = Place> + Clone + use<> {
        let count = 1 + usize::from(self.zone(part).deck.is_some());
        (0..count).map(move |storey| Place {
            is_upper: storey == 1,
            ..part
        })
    }

    #[inline]
    pub fn is_wall(&self, place: Place) -> bool {
        let tile = self.tile(place.cell);
        tile.is_wall() || (place.is_piece && matches!(tile, Tile::Piece(_)))
    }

    /// For a wall, the zone means nothing.
    #[inline]
    pub fn zone_id(&self, place: Place) -> ZoneId {
        if place.is_piece
            && let Some(Piece { zone: Some(id), .. }) = self.piece(place.cell)
        {
            return id;
        }
        self.zones.id_at(place.cell)
    }

    #[inline]
    pub fn zone(&self, place: Place) -> &Zone {
        self.zones.get(self.zone_id(place))
    }

    /// The nearest point of a place, seen from above.
    pub fn nearest(&self, place: Place, point: DVec2) -> DVec2 {
        let corner = place.cell.as_dvec2();
        match self.piece(place.cell) {
            Some(piece) => corner + piece.shape.nearest(place.is_piece, point - corner),
            None => point.clamp(corner, corner + 1.0),
        }
    }

    /// Whether a cell's obstacle is in the way on one storey. A solid sprite blocks only its own.
    #[inline]
    pub fn blocks_storey(&self, obstacle: Obstacle, place: Place) -> bool {
        obstacle != Obstacle::Post || self.home(place.cell).is_upper == place.is_upper
    }
}
