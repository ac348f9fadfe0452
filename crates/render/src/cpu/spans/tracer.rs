//! One source of borders for flat mazes and terrains, and the parts of a border that become spans.

use std::ops::Range;

use crate::flat_world::FlatWorld;
use crate::placement::Sprite;
use crate::rays::Ray;
use crate::terrain::{Border, FAR_ABOVE, FreeRows, PackedZone, World};
use crate::texture::Animation;

pub(in crate::cpu) trait Tracer: Copy + Sync {
    /// Whether floors and ceilings hide the parts of a sprite that reach beyond them.
    const CLIPS_SPRITES: bool;

    /// The borders along a ray, nearest first.
    fn borders(&self, ray: Ray) -> impl Iterator<Item = Border<'_>>;
}

impl Tracer for World<'_> {
    const CLIPS_SPRITES: bool = true;

    #[inline(always)]
    fn borders(&self, ray: Ray) -> impl Iterator<Item = Border<'_>> {
        self.walk(ray)
    }
}

impl Tracer for FlatWorld<'_> {
    const CLIPS_SPRITES: bool = false;

    #[inline(always)]
    fn borders(&self, ray: Ray) -> impl Iterator<Item = Border<'_>> {
        std::iter::once(self.wall(ray))
    }
}

/// A vertical image at a border.
#[derive(Clone, Copy)]
pub(in crate::cpu) struct Face {
    pub image: Animation,
    /// How far the image has moved up.
    pub risen: f32,
    pub is_translucent: bool,
}

#[derive(Clone, Copy)]
pub(in crate::cpu) enum PlaneSide {
    Floor,
    Ceiling,
}

impl PlaneSide {
    /// The plane's image and height in `zone`.
    #[inline(always)]
    pub fn of(self, zone: &PackedZone) -> (Animation, f32) {
        match self {
            Self::Floor => (zone.floor, zone.floor_height),
            Self::Ceiling => (zone.ceiling, zone.ceiling_height),
        }
    }
}

/// The part of a ray between two borders, with what is needed to clip a sprite that stands there.
pub(in crate::cpu) struct SightlinePart {
    /// The depth at which the part ends.
    pub end: f32,
    pub free: FreeRows,
    pub floor: f32,
    pub roof: f32,
    /// The bounce count and key of the part's leg.
    pub bounces: u32,
    pub key: u32,
    pub translucents_before: usize,
}

impl SightlinePart {
    #[inline(always)]
    pub fn up_to<T: Tracer>(
        border: &Border<'_>,
        free: FreeRows,
        translucents_before: usize,
    ) -> Self {
        let zone = border.zone;
        let (floor, roof) = match (T::CLIPS_SPRITES, zone.is_under_sky) {
            (false, _) => (-FAR_ABOVE, FAR_ABOVE),
            (true, true) => (zone.floor_height, FAR_ABOVE),
            (true, false) => (zone.floor_height, zone.ceiling_height),
        };
        Self {
            end: border.depth,
            free,
            floor,
            roof,
            bounces: border.leg.bounces,
            key: border.leg.key(),
            translucents_before,
        }
    }

    /// Finds the part that a sprite stands in, among a column's `parts` (nearest first). `None` if
    /// that part is not on the sprite's leg.
    #[inline(always)]
    pub fn containing<'a>(sprite: &Sprite, parts: &'a [Self]) -> Option<&'a Self> {
        let reached = parts.partition_point(|part| part.end < sprite.depth);
        let is_of_its_leg = |part: &&Self| (part.bounces, part.key) == (sprite.bounces, sprite.key);
        parts.get(reached).filter(is_of_its_leg)
    }

    /// The rows in which a sprite in this part is visible.
    #[inline(always)]
    pub fn open_rows(&self, row_of_height: impl Fn(f32) -> f32) -> Range<f32> {
        self.free.top.max(row_of_height(self.roof))..self.free.bottom.min(row_of_height(self.floor))
    }
}
