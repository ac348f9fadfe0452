//! Shadow rays in a world with heights. Mirrors `shaders/terrain/shadows.wgsl`.

use glam::{BVec4A, IVec2, Vec3, Vec4};

use super::lamps::PARTS;
use crate::cpu::modern::MAX_SHADOW_STEPS;
use crate::rays::{GRID_BORDER, Ray};
use crate::terrain::{PackedCell, PackedZone, TileKind, World};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LightKind {
    Lamp,
    Sun,
}

/// Four vertically stacked shadow rays, one per layer.
#[derive(Clone, Copy)]
pub(super) struct LayerRays {
    pub ray: Ray,
    /// The part of the cell that they start in, and whether that is its piece.
    pub start: (PackedCell, bool),
    pub heights: Vec4,
    /// How far each ray climbs over its length.
    pub rise: Vec4,
    pub towards: LightKind,
}

impl LayerRays {
    /// The visible fraction of a light, per layer. `side` is from the light's centre to its edge,
    /// with z up.
    pub fn visibility(self, side: Vec3, world: &World<'_>) -> Vec4 {
        let Ray {
            origin,
            eye,
            direction,
            ..
        } = self.ray;
        let mut seen = Vec4::ZERO;
        for part in PARTS {
            let rays = Self {
                ray: Ray::new(origin, eye, direction + side.truncate() * part),
                rise: self.rise + side.z * part,
                ..self
            };
            seen += Vec4::from(if world.terrain.is_shaped {
                rays.are_clear::<true>(world)
            } else {
                rays.are_clear::<false>(world)
            });
        }
        seen / PARTS.len() as f32
    }

    /// Which rays reach their ends. The sky is wherever the picture shows it: a ray that gets there
    /// has reached the sun, or missed its lamp.
    fn are_clear<const SHAPED: bool>(self, world: &World<'_>) -> BVec4A {
        let Self {
            ray, heights, rise, ..
        } = self;
        let terrain = world.terrain;
        let is_sun = BVec4A::splat(self.towards == LightKind::Sun);
        let floor_at = |zone: &PackedZone, depth: f32| {
            let point = ray.eye + ray.direction * depth;
            let rise = if SHAPED {
                zone.rise_at(ray.origin, point)
            } else {
                0.0
            };
            Vec4::splat(zone.lowest_floor + rise)
        };
        let mut is_going = BVec4A::TRUE;
        let mut has_escaped = BVec4A::FALSE;
        let mut cell = IVec2::ZERO;
        let (mut here, mut is_in_piece) = self.start;
        let mut near = 0.0;
        for _ in 0..MAX_SHADOW_STEPS {
            let zone = &world.zones[here.zone()];
            let ceiling = Vec4::splat(zone.ceiling_height);
            if here.has_panel()
                && matches!(
                    terrain.tiles[here.tile()].kind,
                    TileKind::Door | TileKind::Secret
                )
                && let Some(door) = world.meet_panel(here, &ray, cell)
            {
                is_going &= (heights + rise * door.depth).cmpgt(ceiling);
            }
            let exit = ray.leave(cell, here.clearance());
            let piece = if SHAPED { terrain.piece(here) } else { None };
            let cut =
                piece.and_then(|it| Some((it, it.next_cut(&ray, cell, is_in_piece, near, &exit)?)));
            let depth = cut.map_or(exit.depth, |(_, depth)| depth).min(1.0);
            let reached = heights + rise * depth;
            let is_above = reached.cmpgt(ceiling);
            is_going &= reached.cmpgt(floor_at(zone, depth));
            is_going &= BVec4A::splat(zone.is_under_sky) | !is_above;
            if SHAPED && let Some(deck) = zone.deck {
                let before = heights + rise * near;
                let is_over = before.min(reached).cmpge(Vec4::splat(deck.top));
                is_going &= is_over | before.max(reached).cmple(Vec4::splat(deck.bottom));
            }
            if depth >= 1.0 {
                break;
            }
            near = depth;
            if cut.is_none() {
                cell = exit.cell;
            }
            here = terrain.cells[ray.origin + cell + GRID_BORDER];
            if let Some((piece, _)) = cut {
                is_in_piece = !is_in_piece;
                here = here.part(piece, is_in_piece);
            } else if SHAPED {
                (here, is_in_piece) = terrain.part_entered(here, ray.step_across(exit.crossing));
            }
            if here.is_wall() {
                // A lamp inside a wall is not blocked by that wall.
                let from_end = cell.as_vec2() + 0.5 - ray.eye - ray.direction;
                is_going &= match self.towards {
                    LightKind::Lamp => BVec4A::splat(from_end.abs().max_element() < 0.5),
                    LightKind::Sun => is_above,
                };
                break;
            }
            let next = &world.zones[here.zone()];
            let is_over_lintel =
                BVec4A::splat(!next.is_under_sky) & reached.cmpgt(Vec4::splat(next.ceiling_height));
            has_escaped |= is_going & is_over_lintel & is_above & is_sun;
            is_going &= reached.cmpgt(floor_at(next, depth)) & !is_over_lintel;
            if !is_going.any() {
                break;
            }
        }
        is_going | has_escaped
    }
}
