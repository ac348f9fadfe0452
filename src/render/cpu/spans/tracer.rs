//! Where borders come from, and the parts of one that get a span.

use crate::render::flat_world::FlatWorld;
use crate::render::rays::Ray;
use crate::render::terrain::{Border, PackedZone, World};
use crate::render::texture::Animation;

pub(in crate::render::cpu) trait Tracer: Copy + Sync {
    /// Whether floors and ceilings hide the parts of a sprite that reach beyond them.
    const CLIPS_SPRITES: bool;

    /// Nearest first.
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

/// An upright image at a border.
#[derive(Clone, Copy)]
pub(in crate::render::cpu) struct Face {
    pub image: Animation,
    /// How far it has moved up.
    pub risen: f32,
    pub is_veil: bool,
}

#[derive(Clone, Copy)]
pub(in crate::render::cpu) enum GroundSide {
    Floor,
    Ceiling,
}

impl GroundSide {
    /// Its image and its height.
    #[inline(always)]
    pub fn of(self, zone: &PackedZone) -> (Animation, f32) {
        match self {
            Self::Floor => (zone.floor, zone.floor_height),
            Self::Ceiling => (zone.ceiling, zone.ceiling_height),
        }
    }
}
