//! Shadow rays in a world with heights, sixteen at a time. Mirrors `shaders/terrain/shadows.wgsl`.
//!
//! A ray's height is linear in its depth, so it is tested only where it enters and leaves a zone.

use crate::simd::merge;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};
use glam::IVec2;

use super::lamps::PARTS;
use crate::cpu::modern::MAX_SHADOW_STEPS;
use crate::cpu::modern::light_map::LAYERS;
use crate::ray_lanes::Rays;
use crate::simd::{Bounded, Lanes, Pairs, apart, by_axis, by_four};
use crate::terrain::{PackedCell, PackedZone, Packet, TileKind, World};

/// One number for each layer of the light map, at sixteen points.
pub(super) type Layers<S> = [f32x16<S>; LAYERS];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LightKind {
    Lamp,
    Sun,
}

/// From each of sixteen points of a cell, four shadow rays that lie over one another.
pub(super) struct ShadowRays<'a, S: Simd> {
    pub cell: IVec2,
    pub points: Pairs<S>,
    /// The part of the cell that each starts in, and whether that is its piece.
    pub start: (u32x16<S>, Lanes),
    pub heights: &'a Layers<S>,
    /// To the middle of the light: across the map, and upwards.
    pub to: Pairs<S>,
    pub rise: Layers<S>,
    /// From the light's middle to its edge: across the map, and upwards.
    pub side: (Pairs<S>, f32),
    pub towards: LightKind,
}

/// Shadow rays on their way. The sky is wherever the picture shows it: a ray that gets there has
/// reached the sun, or missed its lamp.
struct Flight<'a, S: Simd> {
    world: &'a World<'a>,
    shadow: &'a ShadowRays<'a, S>,
    packet: Packet<'a, S>,
    rise: Layers<S>,
    /// The depth at which each entered its zone.
    near: f32x16<S>,
    is_going: [mask32x16<S>; LAYERS],
    has_escaped: [mask32x16<S>; LAYERS],
    /// The lanes that have a ray still to be decided.
    live: Lanes,
}

impl<S: Simd> ShadowRays<'_, S> {
    /// The visible fraction of the light.
    #[inline(never)]
    pub fn visibility(&self, world: &World<'_>) -> Layers<S> {
        let simd = self.to[0].simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let mut seen = [f32x16::splat(simd, 0.0); LAYERS];
                for part in PARTS {
                    let direction = by_axis!(|axis| self.to[axis] + self.side.0[axis] * part);
                    let rays = Rays::new(self.points, direction);
                    let mut flight = Flight {
                        world,
                        shadow: self,
                        packet: Packet::new(world.terrain, rays, self.cell, self.start, 0.0),
                        rise: by_four!(|layer| self.rise[layer] + self.side.1 * part),
                        near: f32x16::splat(simd, 0.0),
                        is_going: [mask32x16::splat(simd, true); LAYERS],
                        has_escaped: [mask32x16::splat(simd, false); LAYERS],
                        live: Lanes::ALL,
                    };
                    flight.run();
                    seen = by_four!(|layer| {
                        let is_clear = flight.is_going[layer] | flight.has_escaped[layer];
                        is_clear.select(seen[layer] + 1.0 / PARTS.len() as f32, seen[layer])
                    });
                }
                seen
            },
        )
    }
}

impl<S: Simd> Flight<'_, S> {
    #[inline(always)]
    fn run(&mut self) {
        let simd = self.near.simd;
        loop {
            while let Some(lead) = (self.live & self.packet.is_before_panel).first() {
                apart!(simd, self.look_within_cell(lead));
            }
            if self.live.is_empty() {
                return;
            }
            apart!(
                simd,
                self.packet
                    .advance(self.live, 1.0f32.next_down(), MAX_SHADOW_STEPS)
            );
            let mut stopped = self.live;
            while let Some(lead) = stopped.first() {
                let entry = self.packet.entry(lead, stopped);
                let next = self.world.terrain.part_entered(entry.whole, entry.step);
                apart!(
                    simd,
                    self.cross(entry.lanes, lead, Some(next).filter(|_| !entry.is_spent))
                );
                stopped -= entry.lanes;
            }
        }
    }

    /// Tests the group of `lead` against the door or the outline in its cell.
    #[inline(always)]
    fn look_within_cell(&mut self, lead: usize) {
        let (simd, packet) = (self.near.simd, &mut self.packet);
        let lanes = self.live & packet.is_before_panel & packet.beside(lead);
        let (here, cell) = (packet.part_of(lead), packet.cell_of(lead));
        packet.is_before_panel -= lanes;
        let tile = self.world.tile(here);
        if let Some(piece) = &tile.piece {
            let is_in_piece = packet.is_in_piece.has(lead);
            let (crosses, depth) = piece.next_cuts(&packet.rays, cell, is_in_piece, packet.depth);
            let lanes = lanes & crosses & Lanes::of(depth.simd_lt(1.0));
            if let Some(lead) = lanes.first() {
                merge(lanes.mask(simd), &mut packet.depth, depth);
                let next = (
                    packet.whole_of(lead).part(piece, !is_in_piece),
                    !is_in_piece,
                );
                apart!(simd, self.cross(lanes, lead, Some(next)));
            }
        } else if matches!(tile.kind, TileKind::Door | TileKind::Secret) {
            let pose = self
                .world
                .panel_pose(tile, self.shadow.cell + cell.as_ivec2());
            let door = packet.rays.meet_panel(cell, tile.crossing(), pose, 1.0);
            let top = self.world.zones[here.zone()].ceiling_height;
            let heights = self.heights_at(door.depth);
            self.block(
                lanes & Lanes::of(door.is_met),
                by_four!(|layer| heights[layer].simd_gt(top)),
            );
        }
    }

    #[inline(always)]
    fn heights_at(&self, depth: f32x16<S>) -> Layers<S> {
        by_four!(|layer| self.shadow.heights[layer] + self.rise[layer] * depth)
    }

    /// The height at which a zone's floor casts shadows, where the rays are.
    #[inline(always)]
    fn floor_of(&self, zone: &PackedZone) -> f32x16<S> {
        let floor = f32x16::splat(self.near.simd, zone.lowest_floor);
        if !zone.is_ramp() {
            return floor;
        }
        let rays = &self.packet.rays;
        let points = by_axis!(|axis| rays.eye[axis] + rays.direction[axis] * self.packet.depth);
        floor + zone.rises_at(self.shadow.cell, points)
    }

    /// Ends the rays of `lanes` that do not pass.
    #[inline(always)]
    fn block(&mut self, lanes: Lanes, passes: [mask32x16<S>; LAYERS]) {
        let others = !lanes.mask(self.near.simd);
        self.is_going = by_four!(|layer| self.is_going[layer] & (passes[layer] | others));
        let [a, b, c, d] = self.is_going;
        self.live &= Lanes::of(a | b | c | d);
    }

    /// Takes a group out of the part of a cell that it is in, and into `next` unless it has
    /// arrived.
    #[inline(always)]
    fn cross(&mut self, lanes: Lanes, lead: usize, next: Option<(PackedCell, bool)>) {
        let simd = self.near.simd;
        let everywhere = |is_so: bool| mask32x16::splat(simd, is_so);
        let zone = &self.world.zones[self.packet.part_of(lead).zone()];
        let heights = self.heights_at(self.packet.depth);
        let is_above = by_four!(|layer| heights[layer].simd_gt(zone.ceiling_height));
        let (floor, is_open) = (self.floor_of(zone), everywhere(zone.is_under_sky));
        let mut passes =
            by_four!(|layer| heights[layer].simd_gt(floor) & (is_open | !is_above[layer]));
        if let Some(deck) = zone.deck {
            let before = self.heights_at(self.near);
            passes = by_four!(|layer| {
                let is_over = before[layer].at_most(heights[layer]).simd_ge(deck.top);
                let is_under = before[layer].at_least(heights[layer]).simd_le(deck.bottom);
                passes[layer] & (is_over | is_under)
            });
        }
        let is_sun = self.shadow.towards == LightKind::Sun;
        match next {
            None => self.live -= lanes,
            Some((part, _)) if part.is_wall() => {
                // A lamp inside a wall is not blocked by that wall.
                let [x, y] = self
                    .packet
                    .rays
                    .within(self.packet.cell, f32x16::splat(simd, 1.0));
                let holds_lamp = (x - 0.5).abs().at_least((y - 0.5).abs()).simd_lt(0.5);
                passes = by_four!(
                    |layer| passes[layer] & if is_sun { is_above[layer] } else { holds_lamp }
                );
                self.live -= lanes;
            }
            Some((part, is_piece)) => {
                let next = &self.world.zones[part.zone()];
                let (floor, mask) = (self.floor_of(next), lanes.mask(simd));
                let lintel = if next.is_under_sky {
                    f32::MAX
                } else {
                    next.ceiling_height
                };
                for layer in 0..LAYERS {
                    let is_over_lintel = heights[layer].simd_gt(lintel);
                    let is_going = mask & self.is_going[layer] & passes[layer];
                    self.has_escaped[layer] |=
                        is_going & is_over_lintel & is_above[layer] & everywhere(is_sun);
                    passes[layer] &= heights[layer].simd_gt(floor) & !is_over_lintel;
                }
                merge(mask, &mut self.near, self.packet.depth);
                self.packet.enter(lanes, part, is_piece);
            }
        }
        self.block(lanes, passes);
    }
}
