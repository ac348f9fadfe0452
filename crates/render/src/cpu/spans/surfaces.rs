//! The parts of a border that become spans.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use crate::camera::Lens;
use crate::rays::share_of_turn;
use crate::simd::{LANES, Lanes, by_axis, float, load, pair_at};
use crate::terrain::{Borders, Rows};
use crate::texture::Animation;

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

/// A floor or a ceiling as some columns show it. At `drop` pixels below the horizon its depth is
/// `depth_scale / |drop + tilt|`.
#[derive(Clone, Copy)]
pub(in crate::cpu) struct PlaneView<S: Simd> {
    pub image: Animation,
    pub depth_scale: f32,
    /// For a ramp, how many pixels above the horizon the plane vanishes.
    pub tilt: Option<f32x16<S>>,
}

/// See [`share_of_turn`]. Only `lanes` are worked out.
#[inline(always)]
pub(in crate::cpu) fn sky_shares<S: Simd>(borders: Borders<'_, S>, lanes: Lanes) -> f32x16<S> {
    let mut shares = [0.0; LANES];
    for lane in lanes.iter() {
        shares[lane] = share_of_turn(pair_at(&borders.rays.direction, lane));
    }
    load(borders.depth.simd, &shares)
}

/// The share of an image's height that each of its columns `x` shows anything in. `visible_rows`
/// has those rows for every column.
#[inline(always)]
pub(in crate::cpu) fn visible_shares<S: Simd>(
    visible_rows: &[Range<u32>],
    x: u32x16<S>,
    height: u32,
) -> Rows<S> {
    let (mut top, mut bottom) = ([0; LANES], [0; LANES]);
    for (lane, x) in <[u32; LANES]>::from(x).into_iter().enumerate() {
        Range {
            start: top[lane],
            end: bottom[lane],
        } = visible_rows[x as usize];
    }
    let [top, bottom] = by_axis!(|end| float(u32x16::from_slice(x.simd, &[top, bottom][end])));
    Rows::new(top / height as f32, bottom / height as f32)
}

impl PlaneSide {
    #[inline(always)]
    pub fn of<S: Simd>(self, borders: Borders<'_, S>, lens: Lens) -> PlaneView<S> {
        let zone = borders.zone;
        let (image, height, tilt) = match self {
            Self::Floor if zone.is_ramp() => {
                let floor = borders.floor();
                (zone.floor, floor.at_eye, Some(floor.slope * lens.focal))
            }
            Self::Floor => (zone.floor, zone.floor_height, None),
            Self::Ceiling => (zone.ceiling, zone.ceiling_height, None),
        };
        PlaneView {
            image,
            depth_scale: (lens.eye_height - height).abs() * lens.focal,
            tilt,
        }
    }
}
