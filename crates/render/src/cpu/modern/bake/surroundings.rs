//! The effect of neighbouring cells on a terrain's texels: ambient light, and the shade of corners.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{BVec2, IVec2, Vec2, Vec3};

use super::lamps;
use super::spots::{LitCell, Spots};
use crate::cpu::modern::{MIN_CORNER, corner_light};
use crate::rays::GRID_BORDER;
use crate::simd::{Bounded, LANES, Lanes, by_axis, by_channel, each, load, pair_at};
use crate::srgb;
use crate::terrain::{PackedCell, PackedZone};

pub(super) struct Surroundings<S: Simd> {
    pub ambient: [f32x16<S>; 3],
    /// The corner shading factors for the floor and the ceiling.
    pub floor: f32x16<S>,
    pub ceiling: f32x16<S>,
}

impl<'a> LitCell<'a> {
    fn beside(&self, step: IVec2) -> PackedCell {
        self.world.terrain.cells[self.cell + step + GRID_BORDER]
    }

    /// `ambient` is the map's.
    #[inline(always)]
    pub fn surroundings<S: Simd>(&self, spots: &Spots<S>, ambient: Vec3) -> Surroundings<S> {
        let (simd, points) = (spots.floor.simd, spots.points);
        let mut all = Surroundings {
            ambient: [spots.floor; 3],
            floor: spots.floor,
            ceiling: spots.floor,
        };
        // Only a piece moves a point out of its quarter.
        let [east, south] = by_axis!(|axis| Lanes::of(points[axis].simd_gt(0.5)));
        let (mut left, in_piece) = (Lanes::ALL, spots.parts.1);
        while let Some(lead) = left.first() {
            let alike = left & east.side_of(lead) & south.side_of(lead) & in_piece.side_of(lead);
            let steps = lamps::nearer_neighbours(pair_at(&points, lead));
            let own = self.storey(in_piece.has(lead));
            let (some, mask) = (self.among(steps, own, spots, ambient), alike.mask(simd));
            all = Surroundings {
                ambient: by_channel!(
                    |channel| mask.select(some.ambient[channel], all.ambient[channel])
                ),
                floor: mask.select(some.floor, all.floor),
                ceiling: mask.select(some.ceiling, all.ceiling),
            };
            left -= alike;
        }
        all
    }

    /// For the spots that are in the storey `own`, and whose nearer neighbours are at `steps`.
    #[inline(always)]
    fn among<S: Simd>(
        &self,
        steps: [IVec2; 3],
        own: &PackedZone,
        spots: &Spots<S>,
        ambient: Vec3,
    ) -> Surroundings<S> {
        let simd = spots.floor.simd;
        let one = f32x16::splat(simd, 1.0);
        let [x, y] = by_axis!(|axis| (spots.points[axis] - 0.5).abs());
        let (gap_x, gap_y) = (-x + 0.5, -y + 0.5);
        let gaps = [gap_x, gap_y, (gap_x * gap_x + gap_y * gap_y).sqrt()];
        let shares = [x * (one - y), y * (one - x), x * y];
        let ambient_of = |zone: &PackedZone| {
            zone.ambient
                .map_or(ambient, |it| it.map(srgb::linear).into())
        };
        let neighbours = steps.map(|step| self.beside(step));
        let [wall_x, wall_y, wall_across] = neighbours.map(PackedCell::is_wall);
        let is_cut_off = [wall_x, wall_y, wall_x || wall_y || wall_across];
        let own_ambient = ambient_of(own);
        let mut light = by_channel!(|channel| one * own_ambient[channel]);
        let (mut to_step, mut to_lintel) = (one, one);
        for (index, neighbour) in neighbours.into_iter().enumerate() {
            let zone = &self.world.zones[neighbour.zone()];
            // Ambient light passes smoothly from zone to zone, but not through walls.
            if !is_cut_off[index] {
                let change = ambient_of(zone) - own_ambient;
                light = by_channel!(|channel| light[channel] + shares[index] * change[channel]);
            }
            if neighbour.is_wall() {
                to_step = to_step.at_most(gaps[index]);
            } else if self.world.terrain.piece(neighbour).is_none() {
                let floor = zone.rises_at(self.cell, spots.points) + zone.lowest_floor;
                let is_raised = floor.simd_gt(spots.floor + MIN_CORNER);
                to_step = is_raised.select(to_step.at_most(gaps[index]), to_step);
            }
            let is_lower =
                !zone.is_under_sky && zone.ceiling_height < own.ceiling_height - MIN_CORNER;
            if neighbour.is_wall() || is_lower {
                to_lintel = to_lintel.at_most(gaps[index]);
            }
        }
        let has_piece = |cell: &PackedCell| self.world.terrain.piece(*cell).is_some();
        if neighbours.iter().chain([&self.whole]).any(has_piece) {
            let [mut to_steps, mut to_lintels] = [[0.0; LANES]; 2];
            for lane in 0..LANES {
                let found = self.distances_to_pieces(
                    steps,
                    pair_at(&spots.points, lane),
                    spots.floor[lane],
                );
                [to_steps[lane], to_lintels[lane]] = found.into();
            }
            to_step = to_step.at_most(load(simd, &to_steps));
            to_lintel = to_lintel.at_most(load(simd, &to_lintels));
        }
        Surroundings {
            ambient: light,
            floor: each(to_step, corner_light),
            ceiling: if own.is_under_sky {
                one
            } else {
                each(to_lintel, corner_light)
            },
        }
    }

    /// The distances from a spot to the nearest part that rises above its `floor`, and to the
    /// nearest wall, of its own and the nearer cells that have a piece.
    fn distances_to_pieces(&self, steps: [IVec2; 3], spot: Vec2, floor: f32) -> Vec2 {
        let is_raised = |part: PackedCell| {
            let zone = &self.world.zones[part.zone()];
            part.is_wall() || zone.lowest_floor + zone.rise_at(self.cell, spot) > floor + MIN_CORNER
        };
        let mut nearest = Vec2::ONE;
        for step in steps.into_iter().chain([IVec2::ZERO]) {
            let whole = self.beside(step);
            let Some(piece) = self.world.terrain.piece(whole) else {
                continue;
            };
            let point = spot - step.as_vec2();
            let to_cell = point.distance(point.clamp(Vec2::ZERO, Vec2::ONE));
            let (outside, _) = piece.distance(point);
            for (part, distance) in [(whole.part(piece, true), outside), (whole, -outside)] {
                let counts = BVec2::new(is_raised(part), part.is_wall());
                nearest = Vec2::select(
                    counts,
                    nearest.min(Vec2::splat(distance.max(to_cell))),
                    nearest,
                );
            }
        }
        nearest
    }
}
