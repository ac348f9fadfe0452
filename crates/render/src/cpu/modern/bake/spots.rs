//! The points of a terrain's cell that the texels of its pages light, sixteen at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};
use glam::{IVec2, Vec2};

use super::lamps::{self, SIDE};
use super::shadows::Layers;
use crate::cpu::modern::LIGHT_INSET;
use crate::light::TOP_LAYER;
use crate::simd::{Bounded, LANES, Lanes, Pairs, by_axis, by_four, load};
use crate::terrain::{PackedCell, PackedPiece, PackedZone, World};

/// Sixteen texels of a page.
pub(super) type Texels = [u8; LANES];

/// The page's four quarters. In each, all texels have the same nearer neighbours.
pub(super) const QUARTERS: [Texels; 4] =
    [quarter(0, 0), quarter(1, 0), quarter(0, 1), quarter(1, 1)];
/// The texels on the page's rim, some of them twice.
pub(super) const RIM: [Texels; 2] = [sides(1, SIDE), sides(SIDE, 1)];

const fn quarter(right: usize, down: usize) -> Texels {
    const HALF: usize = SIDE / 2;
    let mut texels = [0; LANES];
    let mut lane = 0;
    while lane < LANES {
        texels[lane] = ((down * HALF + lane / HALF) * SIDE + right * HALF + lane % HALF) as u8;
        lane += 1;
    }
    texels
}

/// Two opposite sides, given the steps along one and towards the other.
const fn sides(along: usize, across: usize) -> Texels {
    let mut texels = [0; LANES];
    let mut lane = 0;
    while lane < LANES {
        texels[lane] = (lane % SIDE * along + lane / SIDE * (SIDE - 1) * across) as u8;
        lane += 1;
    }
    texels
}

/// A map cell, as one set of its pages lights it.
#[derive(Clone, Copy)]
pub(super) struct LitCell<'a> {
    pub world: &'a World<'a>,
    pub cell: IVec2,
    pub whole: PackedCell,
    pub set: u32,
}

/// What sixteen texels light.
pub(super) struct Spots<S: Simd> {
    /// Within the cell.
    pub points: Pairs<S>,
    /// The part of the cell, and whether that is its piece.
    pub parts: (u32x16<S>, Lanes),
    pub floor: f32x16<S>,
    /// The floor's unit normal: its level part, and its upward one.
    pub normal: (Pairs<S>, f32x16<S>),
    pub heights: Layers<S>,
}

impl<'a> LitCell<'a> {
    pub fn piece(&self) -> Option<&'a PackedPiece> {
        self.world.terrain.piece(self.whole)
    }

    pub fn part(&self, is_piece: bool) -> PackedCell {
        self.piece()
            .map_or(self.whole, |piece| self.whole.part(piece, is_piece))
    }

    pub fn storey(&self, is_piece: bool) -> &'a PackedZone {
        let zone = &self.world.zones[self.part(is_piece).zone()];
        zone.deck.map_or(zone, |deck| {
            &self.world.zones[deck.storeys + self.set as usize]
        })
    }

    /// Whether a texel lights the piece, and its sample point. If only one part of the cell uses
    /// this set of pages, all texels light that part, each at its nearest point.
    fn choose_part(&self, piece: &PackedPiece, point: Vec2) -> (bool, Vec2) {
        let uses_set = |part: PackedCell| {
            let zone = &self.world.zones[part.zone()];
            !part.is_wall() && (zone.deck.is_some() || zone.light_set == self.set)
        };
        let (distance, outwards) = piece.distance(point);
        let is_piece = match (uses_set(self.part(true)), uses_set(self.whole)) {
            (by_piece, by_rest) if by_piece != by_rest => by_piece,
            _ => distance <= 0.0 && piece.zone.is_some(),
        };
        let wanted = if is_piece {
            distance.min(-LIGHT_INSET)
        } else {
            distance.max(LIGHT_INSET)
        };
        let moved = point + outwards * (wanted - distance);
        (
            is_piece,
            moved.clamp(Vec2::splat(LIGHT_INSET), Vec2::splat(1.0 - LIGHT_INSET)),
        )
    }

    #[inline(never)]
    pub fn spots<S: Simd>(&self, simd: S, texels: &Texels) -> Spots<S> {
        simd.vectorize(
            #[inline(always)]
            || self.work_out_spots(simd, texels),
        )
    }

    #[inline(always)]
    fn work_out_spots<S: Simd>(&self, simd: S, texels: &Texels) -> Spots<S> {
        let (mut points, mut in_piece) = ([[0.0; LANES]; 2], Lanes::NONE);
        for (lane, &texel) in texels.iter().enumerate() {
            [points[0][lane], points[1][lane]] = lamps::point_of(texel.into()).into();
        }
        if let Some(piece) = self.piece() {
            let [easts, souths] = &mut points;
            for (lane, (east, south)) in easts.iter_mut().zip(souths).enumerate() {
                let (is_piece, point) = self.choose_part(piece, Vec2::new(*east, *south));
                [*east, *south] = point.into();
                in_piece.set(Lanes::only(lane), is_piece);
            }
        }
        let points = by_axis!(|axis| load(simd, &points[axis]));
        let mask = in_piece.mask(simd);
        let storeys = [self.storey(true), self.storey(false)];
        let normals = storeys.map(|storey| (-storey.gradient).extend(1.0).normalize());
        let floors =
            by_axis!(|part| storeys[part].rises_at(self.cell, points) + storeys[part].floor_height);
        let floor = mask.select(floors[0], floors[1]);
        let lowest = floor + LIGHT_INSET;
        let ceiling = either(simd, mask, storeys.map(|storey| storey.ceiling_height));
        let room = (ceiling - LIGHT_INSET - lowest).at_least(0.0);
        let words = by_axis!(|part| u32x16::splat(simd, self.part(part == 0).word()));
        Spots {
            points,
            parts: (mask.select(words[0], words[1]), in_piece),
            floor,
            normal: (
                by_axis!(|axis| either(simd, mask, normals.map(|normal| normal[axis]))),
                either(simd, mask, normals.map(|normal| normal.z)),
            ),
            heights: by_four!(|layer| lowest + room * (layer as f32 / TOP_LAYER)),
        }
    }
}

/// The first number in the lanes of `mask`, and the second in the others.
#[inline(always)]
fn either<S: Simd>(simd: S, mask: mask32x16<S>, [first, second]: [f32; 2]) -> f32x16<S> {
    mask.select(f32x16::splat(simd, first), f32x16::splat(simd, second))
}
