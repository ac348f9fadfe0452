//! What is free along the rays of a group of columns, which is where sprites can show.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use crate::camera::Lens;
use crate::placement::Sprite;
use crate::simd::{Floats, LANES, Lanes, load};
use crate::terrain::{Borders, FAR_ABOVE, FloorLines, Rows, TakenRows};
use crate::tracer::{AnyWorld, Tracer};

/// One gap of the part of some rays between two borders.
pub(in crate::cpu) struct Sightline {
    lanes: Lanes,
    /// The bounce count and key of the part's leg.
    leg: (u32, u32),
    /// The heights that clip a sprite: the roof's, and the floor's under the eye.
    roof: f32,
    floor: f32,
    slope: Floats,
    /// The depth at which the longest of the parts ends.
    longest: f32,
    /// The depths at which the part begins and ends.
    near: Floats,
    end: Floats,
    top: Floats,
    bottom: Floats,
    pub translucents_before: [u32; LANES],
}

impl Sightline {
    #[inline(always)]
    pub fn up_to<S: Simd>(
        tracer: &Tracer<'_>,
        borders: Borders<'_, S>,
        taken: &TakenRows<S>,
        translucents_before: u32x16<S>,
    ) -> Self {
        // In a flat maze, a sprite may reach beyond the floor and the ceiling.
        let clips = matches!(tracer.world, AnyWorld::Terrain(_));
        let has_roof = clips && !borders.zone.is_under_sky;
        let floor = borders.floor();
        Self {
            lanes: taken.lanes,
            leg: (borders.leg.bounces, borders.leg.key()),
            roof: if has_roof {
                borders.zone.ceiling_height
            } else {
                FAR_ABOVE
            },
            floor: if clips { floor.at_eye } else { -FAR_ABOVE },
            slope: floor.slope.into(),
            longest: taken.lanes.greatest(*borders.depth),
            near: taken.near.into(),
            end: (*borders.depth).into(),
            top: taken.gap.top.into(),
            bottom: taken.gap.bottom.into(),
            translucents_before: translucents_before.into(),
        }
    }

    /// Those of `lanes` in which a sprite stands in this part, and on its leg.
    #[inline(always)]
    pub fn holding<S: Simd>(&self, simd: S, sprite: &Sprite, lanes: Lanes) -> Lanes {
        if sprite.depth > self.longest
            || (self.lanes & lanes).is_empty()
            || self.leg != (sprite.bounces, sprite.key)
        {
            return Lanes::NONE;
        }
        // A decal is tested in front of its wall, which may be behind the eye.
        let depth = sprite.depth.max(f32::MIN_POSITIVE);
        let holds = load(simd, &self.near).simd_lt(depth) & load(simd, &self.end).simd_ge(depth);
        self.lanes & lanes & Lanes::of(holds)
    }

    /// The rows in which a sprite at this depth is visible.
    #[inline(always)]
    pub fn open_rows<S: Simd>(&self, simd: S, depth: f32, lens: Lens) -> Rows<S> {
        let floor = FloorLines {
            at_eye: self.floor,
            slope: load(simd, &self.slope),
        };
        let projection = lens.at_depths(f32x16::splat(simd, depth));
        let free = Rows::new(load(simd, &self.top), load(simd, &self.bottom));
        free.within(projection.rows(self.roof), projection.rows(floor.at(depth)))
    }
}
