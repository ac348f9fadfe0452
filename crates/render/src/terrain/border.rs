//! What a ray finds at the end of each stretch of one zone.

use std::ops::Deref;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::packing::PackedOrnament;
use super::piece::Cut;
use super::walk::{FAR_ABOVE, Leg};
use super::zone::{FloorLines, PackedDeck, PackedZone};
use crate::ray_lanes::Rays;
use crate::rays::Crossing;
use crate::simd::Pairs;
use crate::texture::Animation;

/// A border, and where each ray of a group meets it. Lanes outside the group hold any numbers.
#[derive(Clone, Copy)]
pub(crate) struct Borders<'a, S: Simd> {
    pub border: &'a Border<'a>,
    pub rays: &'a Rays<S>,
    pub depth: &'a f32x16<S>,
    /// How far from the face's left edge, from 0 to 1.
    pub across: &'a f32x16<S>,
    /// The unit vector out of the face.
    pub normal: &'a Pairs<S>,
    /// The cell in which the stretch began, relative to the leg's origin.
    pub first_cell: &'a Pairs<S>,
}

/// What stands where rays leave a stretch of one zone.
#[derive(Clone, Copy)]
pub struct Border<'a> {
    pub leg: Leg,
    /// The zone that the rays leave.
    pub zone: &'a PackedZone,
    /// That zone's storeys, if it has a deck.
    pub storeys: Option<&'a [PackedZone]>,
    /// The height above which that zone's ceiling shows, or the sky.
    pub overhead: f32,
    /// The face shows above the lintel's height, below the step's, and on the next deck's edge.
    pub lintel: f32,
    pub step: f32,
    /// The next zone if it is a ramp, whose floor then gives the step's height.
    pub next_ramp: Option<&'a PackedZone>,
    pub next_deck: Option<PackedDeck>,
    pub face: Animation,
    /// Those on the face, the topmost first.
    pub ornaments: &'a [PackedOrnament],
    /// Whether the face is the panel of an ordinary door, not a secret wall.
    pub is_door: bool,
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
    /// A border with nothing on it yet, in a zone with no deck.
    #[inline(always)]
    pub fn bare(leg: Leg, zone: &'a PackedZone, crossing: Crossing) -> Self {
        Self {
            leg,
            zone,
            storeys: None,
            overhead: if zone.is_under_sky {
                FAR_ABOVE
            } else {
                zone.ceiling_height
            },
            lintel: FAR_ABOVE,
            step: -FAR_ABOVE,
            next_ramp: None,
            next_deck: None,
            face: Animation::default(),
            ornaments: &[],
            is_door: false,
            crossing,
            cut: None,
            risen: 0.0,
            translucent: None,
        }
    }

    /// The border as rays find it in one storey of its zone, which has `deck`. The lower is 0.
    #[inline(always)]
    pub(super) fn in_storey(&self, deck: PackedDeck, storey: usize) -> Self {
        Self {
            zone: self.storeys.map_or(self.zone, |storeys| &storeys[storey]),
            overhead: if storey == 0 {
                deck.bottom
            } else {
                self.overhead
            },
            ..*self
        }
    }
}

impl<'a, S: Simd> Deref for Borders<'a, S> {
    type Target = Border<'a>;

    #[inline(always)]
    fn deref(&self) -> &Border<'a> {
        self.border
    }
}

impl<S: Simd> Borders<'_, S> {
    /// The floor of the zone that the rays leave.
    #[inline(always)]
    pub fn floor(&self) -> FloorLines<S> {
        self.zone.floor_along(&self.leg, self.rays)
    }

    /// The height of that floor at the border.
    #[inline(always)]
    pub fn floor_height(&self) -> f32x16<S> {
        if self.zone.is_ramp() {
            self.floor().at(*self.depth)
        } else {
            f32x16::splat(self.depth.simd, self.zone.floor_height)
        }
    }

    #[inline(always)]
    pub fn step_height(&self) -> f32x16<S> {
        match self.next_ramp {
            Some(ramp) => ramp.floor_along(&self.leg, self.rays).at(*self.depth),
            None => f32x16::splat(self.depth.simd, self.step),
        }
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
