//! The heights and surfaces of a maze's floors and ceilings, and what fits between them.

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::image::{Clip, Image};
use crate::body::Headroom;
use crate::grid::Grid;

pub type Rgb = [u8; 3];

// In cells. The body's other properties are in `body.rs`.
pub const EYE_HEIGHT: f64 = 0.5;
pub const BODY_HEIGHT: f64 = 0.75;
pub const MAX_STEP_HEIGHT: f64 = 0.25;
/// The highest ledge that a jump gets onto.
pub const MAX_LEDGE_HEIGHT: f64 = 0.75;

/// The floor and ceiling heights, where no zone sets them.
pub(crate) const DEFAULT_HEIGHTS: (f64, f64) = (0.0, 1.0);

/// Rounds to a sixteenth of a cell, the resolution of a map's heights.
pub fn rounded_height(cells: f64) -> f64 {
    const HEIGHTS_PER_CELL: f64 = 16.0;
    // Adding 0 turns -0 into 0, which hashes would tell apart.
    (cells * HEIGHTS_PER_CELL).round() / HEIGHTS_PER_CELL + 0.0
}

/// A floor or a ceiling.
#[derive(Clone, Debug)]
pub enum Surface {
    Color(Rgb),
    Image(Clip),
    /// A panorama of the whole horizon.
    Sky(Image),
}

/// A name that connects switches and triggers to what answers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Circuit(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoverKind {
    /// Waits at either end until it is sent to the other.
    Lift,
    /// Moves back and forth continuously.
    Shuttle,
}

/// How a zone's floor travels. All the cells of a zone move as one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    pub kind: MoverKind,
    /// The floor height at the other end. It may equal the ceiling height, but not exceed it.
    pub to: f64,
    /// In cells per second.
    pub speed: f64,
    /// If set, only that circuit operates the mover.
    pub circuit: Option<Circuit>,
}

/// How a zone's floor slopes, across the smallest rectangle that holds the zone's cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp {
    /// The unit step from the start of the slope towards its end.
    pub heading: IVec2,
    /// A corner of the rectangle, on the side where the slope starts.
    pub start: IVec2,
    /// In cells.
    pub length: f64,
    /// The height at the end, less that at the start.
    pub rise: f64,
}

impl Ramp {
    /// How far the floor at a point is above the zone's floor height. It is level beyond both ends.
    #[inline]
    pub fn rise_at(self, point: DVec2) -> f64 {
        let along = (point - self.start.as_dvec2()).dot(self.heading.as_dvec2());
        self.rise * (along / self.length).clamp(0.0, 1.0)
    }

    /// The height gained in one cell to the east, and in one to the south.
    pub fn gradient(self) -> DVec2 {
        self.heading.as_dvec2() * (self.rise / self.length)
    }
}

/// A slab between a zone's floor and its ceiling, which divides it into two *storeys*.
#[derive(Clone, Debug)]
pub struct Deck {
    pub bottom: f64,
    pub top: f64,
    /// Its top and its underside.
    pub surface: Surface,
}

/// An image that is laid once over a face, between two heights.
#[derive(Clone, Debug)]
pub struct Ornament {
    pub clip: Clip,
    pub foot: f64,
    pub head: f64,
}

#[derive(Clone, Debug)]
pub struct Zone {
    /// In cells, rounded to a sixteenth. For a moving floor or a ramp, the starting height.
    pub floor_height: f64,
    /// Under the sky, this is the height of the surrounding walls.
    pub ceiling_height: f64,
    pub floor: Surface,
    pub ceiling: Surface,
    /// The texture of the zone's steps and lintels, instead of the map's walls.
    pub side: Option<Clip>,
    /// Those on `side`, the later over the earlier.
    pub ornaments: Vec<Ornament>,
    /// A zone has at most one of `mover`, `ramp` and `deck`.
    pub mover: Option<Mover>,
    pub ramp: Option<Ramp>,
    pub deck: Option<Deck>,
    /// The circuit that a player sets off by entering.
    pub trigger: Option<Circuit>,
    pub message: Option<String>,
    /// Damage per second to a player on this floor.
    pub harm: u32,
    /// Overrides the map's ambient light.
    pub ambient: Option<Rgb>,
}

impl Zone {
    /// One storey, as in a map with no zones.
    pub fn plain(floor: Surface, ceiling: Surface) -> Self {
        Self {
            floor_height: DEFAULT_HEIGHTS.0,
            ceiling_height: DEFAULT_HEIGHTS.1,
            floor,
            ceiling,
            side: None,
            ornaments: Vec::new(),
            mover: None,
            ramp: None,
            deck: None,
            trigger: None,
            message: None,
            harm: 0,
            ambient: None,
        }
    }

    #[inline]
    pub fn is_under_sky(&self) -> bool {
        matches!(self.ceiling, Surface::Sky(_))
    }

    /// The height that nothing gets above. The sky is no limit.
    #[inline]
    pub fn roof(&self) -> f64 {
        if self.is_under_sky() {
            f64::INFINITY
        } else {
            self.ceiling_height
        }
    }

    /// The space of one storey at a point, when the zone's floor height is `floor`.
    #[inline]
    pub fn headroom(&self, is_upper: bool, floor: f64, point: DVec2) -> Headroom {
        let (floor, roof) = match (&self.deck, self.ramp) {
            (Some(deck), _) if is_upper => (deck.top, self.roof()),
            (Some(deck), _) => (floor, deck.bottom),
            (None, Some(ramp)) => (floor + ramp.rise_at(point), self.roof()),
            (None, None) => (floor, self.roof()),
        };
        Headroom { floor, roof }
    }

    /// As [`Self::headroom`], with the floor at its starting height.
    pub fn first_headroom(&self, is_upper: bool, point: DVec2) -> Headroom {
        self.headroom(is_upper, self.floor_height, point)
    }

    /// The lowest and highest values of the floor height.
    pub fn floor_range(&self) -> (f64, f64) {
        let other = self.mover.map_or(self.floor_height, |mover| mover.to);
        (self.floor_height.min(other), self.floor_height.max(other))
    }
}

/// An index into [`Zones::all`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ZoneId(pub u16);

#[derive(Debug)]
pub struct Zones {
    /// The first is the default zone, for cells that name none.
    pub all: Vec<Zone>,
    /// `None` in a map without `ZONES`.
    pub cells: Option<Grid<ZoneId>>,
}

impl Zones {
    pub fn none(floor: Surface, ceiling: Surface) -> Self {
        Self {
            all: vec![Zone::plain(floor, ceiling)],
            cells: None,
        }
    }

    /// Whether the map has `ZONES`.
    #[inline]
    pub fn has_grid(&self) -> bool {
        self.cells.is_some()
    }

    #[inline]
    pub fn id_at(&self, cell: IVec2) -> ZoneId {
        let named = self.cells.as_ref().and_then(|cells| cells.get(cell));
        named.unwrap_or_default()
    }

    #[inline]
    pub fn get(&self, id: ZoneId) -> &Zone {
        &self.all[usize::from(id.0)]
    }

    #[inline]
    pub fn at(&self, cell: IVec2) -> &Zone {
        self.get(self.id_at(cell))
    }

    /// The default zone, for cells that name none.
    pub fn usual(&self) -> &Zone {
        self.get(ZoneId::default())
    }
}
