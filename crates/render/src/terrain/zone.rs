//! A zone as rays see it. Each storey of a zone with a deck is a zone too, in which the deck is an
//! ordinary floor or ceiling.

use cub3d_format::image::Clip;
use cub3d_format::maze::{Maze, Rgb, Surface};
use cub3d_format::zones::Zone;
use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{IVec2, Vec2};

use super::packing::Ornaments;
use super::walk::Leg;
use crate::ray_lanes::Rays;
use crate::simd::{Pairs, dot};
use crate::texture::{Animation, TextureKind, Textures};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PackedDeck {
    pub bottom: f32,
    pub top: f32,
    /// The index of the lower storey's zone. The upper one follows it.
    pub storeys: usize,
}

impl PackedDeck {
    /// The height above which the upper storey is the nearer one.
    #[inline]
    pub fn middle(&self) -> f32 {
        self.bottom.midpoint(self.top)
    }

    /// The index of the storey that a height is in, or nearer to.
    #[inline]
    pub fn storey_at(&self, height: f32) -> usize {
        self.storeys + usize::from(height > self.middle())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PackedZone {
    pub floor_height: f32,
    pub ceiling_height: f32,
    /// How far the floor has risen from its height in the map. The image on its steps moves with
    /// it.
    pub risen: f32,
    /// A moving floor casts shadows as if at this height, so that they need no rebaking as it
    /// moves.
    pub lowest_floor: f32,
    /// A ramp's rise in one cell east and south, and the corner of a cell at `floor_height`.
    pub gradient: Vec2,
    pub ramp_start: IVec2,
    pub deck: Option<PackedDeck>,
    pub floor: Animation,
    pub ceiling: Animation,
    /// The image on the zone's steps and lintels. If unset, the map's plain wall is used.
    pub side: Animation,
    pub ornaments: Ornaments,
    pub is_under_sky: bool,
    pub ambient: Option<Rgb>,
    /// Which set of the light map's pages lights the zone. The second is for upper storeys and for
    /// the zones of pieces, so that neither shares a texel with what else is in its cell.
    pub light_set: u32,
}

/// A floor's height along sixteen rays from one eye.
#[derive(Clone, Copy)]
pub(crate) struct FloorLines<S: Simd> {
    /// The height of the floor's plane under the eye.
    pub at_eye: f32,
    /// The rise in one unit of depth.
    pub slope: f32x16<S>,
}

impl<S: Simd> FloorLines<S> {
    #[inline(always)]
    pub fn at(self, depth: impl SimdInto<f32x16<S>, S>) -> f32x16<S> {
        self.slope * depth.simd_into(self.slope.simd) + self.at_eye
    }
}

fn add_surface(surface: &Surface, textures: &mut Textures) -> Animation {
    let mut add = |clip: &Clip| textures.add(clip, TextureKind::Surface);
    match surface {
        &Surface::Color(color) => add(&Clip::plain(color)),
        Surface::Image(clip) => add(clip),
        Surface::Sky(image) => add(&Clip::still(image.clone())),
    }
}

impl PackedZone {
    /// The zone without its deck.
    pub fn new(zone: &Zone, textures: &mut Textures) -> Self {
        let [floor, ceiling] = [&zone.floor, &zone.ceiling].map(|it| add_surface(it, textures));
        let (lowest_floor, _) = zone.floor_range();
        let side = zone.side.as_ref();
        Self {
            floor_height: zone.floor_height as f32,
            ceiling_height: zone.ceiling_height as f32,
            risen: 0.0,
            lowest_floor: lowest_floor as f32,
            gradient: zone
                .ramp
                .map_or(Vec2::ZERO, |ramp| ramp.gradient().as_vec2()),
            ramp_start: zone.ramp.map_or(IVec2::ZERO, |ramp| ramp.start),
            deck: None,
            floor,
            ceiling,
            side: side
                .map(|clip| textures.add(clip, TextureKind::Surface))
                .unwrap_or_default(),
            ornaments: Ornaments::new(&zone.ornaments, textures),
            is_under_sky: zone.is_under_sky(),
            ambient: zone.ambient,
            light_set: 0,
        }
    }

    /// How far a ramp is above `floor_height`, at a point that is measured from a cell's corner.
    #[inline(always)]
    pub fn rise_at(&self, cell: IVec2, point: Vec2) -> f32 {
        self.gradient
            .dot((cell - self.ramp_start).as_vec2() + point)
    }

    #[inline(always)]
    pub(crate) fn floor_along<S: Simd>(&self, leg: &Leg, rays: &Rays<S>) -> FloorLines<S> {
        FloorLines {
            at_eye: self.floor_height + self.rise_at(leg.origin, leg.eye),
            slope: dot(rays.direction, self.gradient),
        }
    }

    /// As [`Self::rise_at`], for sixteen points.
    #[inline(always)]
    pub(crate) fn rises_at<S: Simd>(&self, cell: IVec2, points: Pairs<S>) -> f32x16<S> {
        dot(points, self.gradient) + self.rise_at(cell, Vec2::ZERO)
    }

    #[inline(always)]
    pub fn is_ramp(&self) -> bool {
        self.gradient != Vec2::ZERO
    }
}

/// The map's zones, and then the two storeys of each that has a deck.
pub(super) fn pack_zones(maze: &Maze, textures: &mut Textures) -> Vec<PackedZone> {
    let mut packed = Vec::from_iter(
        maze.zones
            .all
            .iter()
            .map(|it| PackedZone::new(it, textures)),
    );
    for id in maze.properties.iter().filter_map(|tile| tile.piece?.zone) {
        packed[usize::from(id.0)].light_set = 1;
    }
    for (index, zone) in maze.zones.all.iter().enumerate() {
        let Some(deck) = &zone.deck else {
            continue;
        };
        let image = add_surface(&deck.surface, textures);
        let (bottom, top) = (deck.bottom as f32, deck.top as f32);
        let lower = PackedZone {
            ceiling_height: bottom,
            ceiling: image,
            is_under_sky: false,
            light_set: 0,
            ..packed[index]
        };
        let upper = PackedZone {
            floor_height: top,
            lowest_floor: top,
            floor: image,
            light_set: 1,
            ..packed[index]
        };
        let storeys = packed.len();
        packed[index].deck = Some(PackedDeck {
            bottom,
            top,
            storeys,
        });
        packed.extend([lower, upper]);
    }
    packed
}
