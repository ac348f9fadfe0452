//! What a ray finds at the end of each stretch of one zone.

use glam::{IVec2, Vec2};

use super::packing::PackedOrnament;
use super::piece::Cut;
use super::walk::{FAR_ABOVE, Leg};
use super::zone::{FloorLine, PackedDeck, PackedZone};
use crate::rays::Crossing;
use crate::texture::Animation;

/// Where a ray leaves a stretch of one zone, and what stands there.
#[derive(Clone, Copy)]
pub struct Border<'a> {
    pub depth: f32,
    pub leg: Leg,
    /// The cell in which the stretch began, relative to the leg's origin.
    pub first_cell: IVec2,
    /// The zone that the ray leaves, and its floor.
    pub zone: &'a PackedZone,
    pub floor: FloorLine,
    /// That zone's storeys, if it has a deck.
    pub storeys: Option<&'a [PackedZone]>,
    /// The height above which that zone's ceiling shows, or the sky.
    pub overhead: f32,
    /// The face shows above the lintel's height, below the step's, and on the next deck's edge.
    pub lintel: f32,
    pub step: f32,
    pub next_deck: Option<PackedDeck>,
    pub face: Animation,
    /// Those on the face, the topmost first.
    pub ornaments: &'a [PackedOrnament],
    /// Whether the face is the panel of an ordinary door, not a secret wall.
    pub is_door: bool,
    /// How far from the face's left edge, from 0 to 1.
    pub across: f32,
    /// For a face on an outline, the grid lines that it is more nearly parallel to.
    pub crossing: Crossing,
    pub cut: Option<Cut>,
    /// How far the step's image has moved up.
    pub risen: f32,
    pub translucent: Option<TranslucentSpan>,
}

/// A see-through image at a border.
#[derive(Clone, Copy)]
pub struct TranslucentSpan {
    pub image: Animation,
    pub top: f32,
    /// `None` if the span starts at the floor.
    pub foot: Option<f32>,
    /// How far the image has moved up.
    pub risen: f32,
}

impl<'a> Border<'a> {
    /// A border with nothing on it yet, in a level zone with no deck.
    #[inline(always)]
    pub fn bare(depth: f32, leg: Leg, zone: &'a PackedZone, crossing: Crossing) -> Self {
        Self {
            depth,
            leg,
            first_cell: IVec2::ZERO,
            zone,
            floor: FloorLine::level(zone.floor_height),
            storeys: None,
            overhead: if zone.is_under_sky {
                FAR_ABOVE
            } else {
                zone.ceiling_height
            },
            lintel: FAR_ABOVE,
            step: -FAR_ABOVE,
            next_deck: None,
            face: Animation::default(),
            ornaments: &[],
            is_door: false,
            across: 0.0,
            crossing,
            cut: None,
            risen: 0.0,
            translucent: None,
        }
    }

    /// The height of the floor at the border.
    #[inline(always)]
    pub fn floor_height(&self) -> f32 {
        self.floor.at(self.depth)
    }

    /// The unit vector out of the face.
    #[inline(always)]
    pub fn normal(&self) -> Vec2 {
        match self.cut {
            Some(cut) => cut.normal,
            None => -self.leg.ray.step_across(self.crossing).as_vec2(),
        }
    }

    /// The border as a ray finds it that began the stretch at this height.
    #[inline(always)]
    pub fn in_storey_at(&self, height: f32) -> Self {
        let mut border = *self;
        if let Some((deck, storeys)) = self.zone.deck.zip(self.storeys) {
            let storey = deck.storey_at(height) - deck.storeys;
            border.zone = &storeys[storey];
            border.floor = FloorLine::level(border.zone.floor_height);
            if storey == 0 {
                border.overhead = deck.bottom;
            }
        }
        border
    }
}

impl TranslucentSpan {
    /// A span from a zone's floor to its ceiling height, or `None` if `image` is unset.
    pub(super) fn whole(image: Animation, zone: &PackedZone) -> Option<Self> {
        image.is_set().then_some(Self {
            image,
            top: zone.ceiling_height,
            foot: None,
            risen: 0.0,
        })
    }
}
