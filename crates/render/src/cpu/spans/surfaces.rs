//! One source of borders for flat mazes and terrains, and the parts of a border that become spans.

use std::ops::Range;

use crate::camera::Lens;
use crate::flat_world::FlatWorld;
use crate::placement::Sprite;
use crate::rays::Ray;
use crate::terrain::{Border, FAR_ABOVE, FloorLine, Gap, TakenRows, World};
use crate::texture::Animation;

pub(in crate::cpu) trait Tracer: Copy + Sync {
    /// Whether floors and ceilings hide the parts of a sprite that reach beyond them.
    const CLIPS_SPRITES: bool;

    /// Visits the borders along a ray, nearest first, with the rows that each takes from a column
    /// of this height.
    fn sweep(self, ray: Ray, lens: Lens, height: u32, visit: impl FnMut(&Border<'_>, &TakenRows));
}

impl Tracer for World<'_> {
    const CLIPS_SPRITES: bool = true;

    #[inline(always)]
    fn sweep(self, ray: Ray, lens: Lens, height: u32, visit: impl FnMut(&Border<'_>, &TakenRows)) {
        World::sweep(self, ray, lens, height, visit);
    }
}

impl Tracer for FlatWorld<'_> {
    const CLIPS_SPRITES: bool = false;

    #[inline(always)]
    fn sweep(self, ray: Ray, lens: Lens, height: u32, visit: impl FnMut(&Border<'_>, &TakenRows)) {
        FlatWorld::sweep(&self, ray, lens, height, visit);
    }
}

/// A vertical image at a border.
#[derive(Clone, Copy)]
pub(in crate::cpu) struct Face {
    pub image: Animation,
    /// How far the image has moved up: the height of its top edge, or of one of its repeats.
    pub risen: f32,
    /// The height of an image that is laid once. Any other repeats with each cell.
    pub tall: Option<f32>,
    pub is_translucent: bool,
}

#[derive(Clone, Copy)]
pub(in crate::cpu) enum PlaneSide {
    Floor,
    Ceiling,
}

/// A floor or a ceiling as one column shows it. At `drop` pixels below the horizon its depth is
/// `depth_scale / |drop + tilt|`.
#[derive(Clone, Copy)]
pub(in crate::cpu) struct PlaneView {
    pub image: Animation,
    pub depth_scale: f32,
    /// How many pixels above the horizon the plane vanishes. It is 0 but for a ramp.
    pub tilt: f32,
}

impl PlaneSide {
    #[inline(always)]
    pub fn of(self, border: &Border<'_>, lens: Lens) -> PlaneView {
        let zone = border.zone;
        let (image, line) = match self {
            Self::Floor => (zone.floor, border.floor),
            Self::Ceiling => (zone.ceiling, FloorLine::level(zone.ceiling_height)),
        };
        PlaneView {
            image,
            depth_scale: (lens.eye_height - line.at_eye).abs() * lens.focal,
            tilt: line.slope * lens.focal,
        }
    }
}

/// One gap of the part of a ray between two borders, with what is needed to clip a sprite that
/// stands there.
pub(in crate::cpu) struct SightlinePart {
    /// The depth at which the part ends.
    pub end: f32,
    pub free: Gap,
    /// Whether it is the last gap of its part.
    is_last: bool,
    pub floor: FloorLine,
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
        taken: &TakenRows,
        translucents_before: usize,
    ) -> Self {
        let zone = border.zone;
        let (floor, roof) = match (T::CLIPS_SPRITES, zone.is_under_sky) {
            (false, _) => (FloorLine::level(-FAR_ABOVE), FAR_ABOVE),
            (true, true) => (border.floor, FAR_ABOVE),
            (true, false) => (border.floor, zone.ceiling_height),
        };
        Self {
            end: border.depth,
            free: taken.gap,
            is_last: taken.is_last,
            floor,
            roof,
            bounces: border.leg.bounces,
            key: border.leg.key(),
            translucents_before,
        }
    }

    /// The gaps of the part that a sprite stands in, among a column's `parts` (nearest first).
    /// There are none if that part is not on the sprite's leg.
    #[inline(always)]
    pub fn containing<'a>(sprite: &Sprite, parts: &'a [Self]) -> &'a [Self] {
        let rest = &parts[parts.partition_point(|part| part.end < sprite.depth)..];
        let is_of_its_leg = |part: &Self| (part.bounces, part.key) == (sprite.bounces, sprite.key);
        match rest.iter().position(|part| part.is_last) {
            Some(last) if is_of_its_leg(&rest[last]) => &rest[..=last],
            _ => &[],
        }
    }

    /// The rows in which a sprite at this depth is visible.
    #[inline(always)]
    pub fn open_rows(&self, depth: f32, row_of_height: impl Fn(f32) -> f32) -> Range<f32> {
        let floor = row_of_height(self.floor.at(depth));
        self.free.top.max(row_of_height(self.roof))..self.free.bottom.min(floor)
    }
}
