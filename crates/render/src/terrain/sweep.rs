//! Walks sixteen view rays from border to border, near to far, until each column has no free rows.

use crate::simd::merge;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};
use glam::IVec2;

use super::border::{Border, Borders};
use super::packet::Packet;
use super::packing::{PackedCell, TileKind};
use super::piece::PackedPiece;
use super::rows::{FreeRows, Visit};
use super::walk::{Bounce, Leg, MAX_PANES, MAX_STEPS, MAX_ZONE_CHANGES, Meeting, Onwards, World};
use crate::ray_lanes::Rays;
use crate::rays::{Crossing, GRID_BORDER, NEAREST, NORTH, facing_of};
use crate::simd::{Bounded, LANES, Lanes, Pairs, apart, by_axis, load, pair_at, splat_pair};

struct Sweep<'a, 'v, S: Simd> {
    world: World<'a>,
    packet: Packet<'a, S>,
    /// The rays that are still going.
    live: Lanes,
    legs: [Leg; LANES],
    /// Equal for rays on one leg: the first lane that took it, and its bounces.
    leg_ids: u32x16<S>,
    /// The cell in which each ray passed its last border.
    first_cell: Pairs<S>,
    panes: u32x16<S>,
    zone_changes: u32x16<S>,
    free: &'v mut FreeRows<S>,
    visit: &'v mut Visit<'v, S>,
}

/// Where a group of rays meets a face.
struct Hits<S: Simd> {
    lanes: Lanes,
    across: f32x16<S>,
    normal: Pairs<S>,
}

impl World<'_> {
    /// Visits the borders along the rays of `lanes`, which start in the map cell `origin`, with the
    /// rows that each takes of `free`. Each ray's borders come nearest first.
    #[inline(never)]
    pub(crate) fn sweep<'v, S: Simd>(
        self,
        (rays, origin, lanes): (&Rays<S>, IVec2, Lanes),
        free: &'v mut FreeRows<S>,
        visit: &'v mut Visit<'v, S>,
    ) {
        let simd = rays.simd();
        let leg = Leg::first(origin, pair_at(&rays.eye, 0));
        let whole = self.terrain.cells[origin + GRID_BORDER];
        let (here, in_piece) = match self.terrain.part_at(whole, leg.eye) {
            (part, true) if !part.is_wall() => (part, Lanes::ALL),
            _ => (whole, Lanes::NONE),
        };
        simd.vectorize(
            #[inline(always)]
            || {
                let zero = u32x16::splat(simd, 0);
                let start = (u32x16::splat(simd, here.0), in_piece);
                let mut sweep = Sweep {
                    world: self,
                    packet: Packet::new(self.terrain, *rays, origin, start, NEAREST),
                    live: lanes,
                    legs: [leg; LANES],
                    leg_ids: zero,
                    first_cell: [f32x16::splat(simd, 0.0); 2],
                    panes: zero,
                    zone_changes: zero,
                    free,
                    visit,
                };
                sweep.run();
            },
        );
    }
}

impl<'a, S: Simd> Sweep<'a, '_, S> {
    #[inline(always)]
    fn simd(&self) -> S {
        self.packet.rays.simd()
    }

    #[inline(always)]
    fn run(&mut self) {
        let simd = self.simd();
        loop {
            while let Some(lead) = (self.live & self.packet.is_before_panel).first() {
                apart!(simd, self.look_within_cell(lead));
            }
            if self.live.is_empty() {
                return;
            }
            apart!(
                simd,
                self.packet.advance(self.live, self.world.far, MAX_STEPS)
            );
            let mut stopped = self.live;
            while let Some(lead) = stopped.first() {
                stopped -= apart!(simd, self.enter_cell(lead, stopped));
            }
        }
    }

    /// The rays that meet things as `lead` does, if they are where it is.
    #[inline(always)]
    fn peers(&self, lead: usize) -> Lanes {
        Lanes::like(lead, &self.leg_ids)
            & Lanes::of(self.panes.simd_eq(MAX_PANES)).side_of(lead)
            & Lanes::of(self.zone_changes.simd_eq(MAX_ZONE_CHANGES)).side_of(lead)
    }

    #[inline(always)]
    fn meeting(&self, lead: usize, crossing: Crossing, facing: usize) -> Meeting<'a> {
        Meeting {
            world: self.world,
            leg: self.legs[lead],
            cell: self.packet.cell_of(lead).as_ivec2(),
            here: self.packet.part_of(lead),
            facing,
            crossing,
            has_all_panes: self.panes[lead] == MAX_PANES,
            has_all_zone_changes: self.zone_changes[lead] == MAX_ZONE_CHANGES,
        }
    }

    /// Deals with the group of `lead` at the edge of the cell that it has stopped in. Returns the
    /// group.
    #[inline(always)]
    fn enter_cell(&mut self, lead: usize, stopped: Lanes) -> Lanes {
        let entry = self.packet.entry(lead, stopped & self.peers(lead));
        let (mut lanes, crossing) = (entry.lanes, entry.crossing);
        let (entered, is_piece) = self.world.terrain.part_entered(entry.whole, entry.step);
        let tile = self.world.tile(entered);
        if matches!(
            tile.kind,
            TileKind::Switch | TileKind::Mirror | TileKind::Portal
        ) {
            lanes &= self.packet.beside(lead);
        }
        let facing = facing_of(pair_at(&self.packet.rays.direction, lead), crossing);
        let meeting = self.meeting(lead, crossing, facing);
        let (border, onwards) = if entry.is_spent {
            meeting.dead_end()
        } else if entered.is_wall() || entered.zone() != meeting.here.zone() {
            meeting.before(entered, entry.step)
        } else {
            self.packet.enter(lanes, entered, is_piece);
            return lanes;
        };
        let rays = &self.packet.rays;
        let along = rays.along_at(self.packet.depth, self.packet.cell, crossing);
        let hits = Hits {
            lanes,
            across: rays.across(along, crossing),
            normal: rays.normal(crossing),
        };
        self.pass(&border, onwards, &hits);
        match onwards {
            Onwards::IntoZone => self.packet.enter(lanes, entered, is_piece),
            Onwards::Bounce => {
                let bounce = meeting.bounce(tile, entry.step);
                apart!(self.simd(), self.bounce(lanes, lead, &bounce));
            }
            _ => {}
        }
        lanes
    }

    /// Tests the group of `lead` against the door, the pane or the outline in its cell.
    #[inline(always)]
    fn look_within_cell(&mut self, lead: usize) {
        let simd = self.simd();
        let packet = &self.packet;
        let lanes = self.live & packet.is_before_panel & packet.beside(lead) & self.peers(lead);
        let (here, cell) = (packet.part_of(lead), packet.cell_of(lead));
        self.packet.is_before_panel -= lanes;
        if let Some(piece) = self.world.terrain.piece(here) {
            return apart!(simd, self.meet_outline(lanes, lead, piece));
        }
        let (tile, rays) = (self.world.tile(here), &self.packet.rays);
        let pose = self
            .world
            .panel_pose(tile, self.legs[lead].origin + cell.as_ivec2());
        let crossing = tile.crossing();
        let panel = rays.meet_panel(cell, crossing, pose, self.world.far);
        let lanes = lanes & Lanes::of(panel.is_met);
        let Some(lead) = lanes.first() else {
            return;
        };
        let facing = facing_of(pair_at(&rays.direction, lead), crossing);
        let hits = Hits {
            lanes,
            across: rays.across(panel.along, crossing),
            normal: rays.normal(crossing),
        };
        let depth = panel.depth.at_least(self.packet.depth);
        merge(lanes.mask(simd), &mut self.packet.depth, depth);
        let (border, onwards) = self.meeting(lead, crossing, facing).at_panel();
        self.pass(&border, onwards, &hits);
    }

    #[inline(always)]
    fn meet_outline(&mut self, lanes: Lanes, lead: usize, piece: &PackedPiece) {
        let (simd, packet) = (self.simd(), &mut self.packet);
        let (cell, enters_piece) = (packet.cell_of(lead), !packet.is_in_piece.has(lead));
        let (crosses, depth) = piece.next_cuts(&packet.rays, cell, !enters_piece, packet.depth);
        let lanes = lanes & crosses;
        let Some(lead) = lanes.first() else {
            return;
        };
        merge(lanes.mask(simd), &mut packet.depth, depth);
        let points = packet.rays.within(packet.cell, depth);
        let in_map = self.legs[lead].origin + cell.as_ivec2();
        let (mut across, mut normal) = ([0.0; LANES], [[0.0; LANES]; 2]);
        for lane in lanes.iter() {
            let (outwards, share) = piece.face_at(in_map, pair_at(&points, lane), enters_piece);
            (across[lane], normal[0][lane], normal[1][lane]) = (share, outwards.x, outwards.y);
        }
        let is_more_across_x = normal[0][lead].abs() > normal[1][lead].abs();
        let crossing = if is_more_across_x {
            Crossing::X
        } else {
            Crossing::Y
        };
        let entered: PackedCell = packet.whole_of(lead).part(piece, enters_piece);
        let (mut border, onwards) = self
            .meeting(lead, crossing, NORTH)
            .before(entered, IVec2::ZERO);
        border.cut = Some(piece.cut(in_map));
        let hits = Hits {
            lanes,
            across: load(simd, &across),
            normal: by_axis!(|axis| load(simd, &normal[axis])),
        };
        self.pass(&border, onwards, &hits);
        if onwards == Onwards::IntoZone {
            self.packet.enter(lanes, entered, enters_piece);
        }
    }

    /// Has a border take its rows, and counts it.
    #[inline(always)]
    fn pass(&mut self, border: &Border<'_>, onwards: Onwards, hits: &Hits<S>) {
        let borders = Borders {
            border,
            rays: &self.packet.rays,
            depth: &self.packet.depth,
            across: &hits.across,
            normal: &hits.normal,
            first_cell: &self.first_cell,
        };
        self.live -= hits.lanes - self.free.clip_to(borders, hits.lanes, self.visit);
        let mask = hits.lanes.mask(self.simd());
        let minus_one: u32x16<S> = mask.to_vector().bitcast();
        match onwards {
            Onwards::Nowhere => self.live -= hits.lanes,
            Onwards::IntoZone | Onwards::OverDoor => self.zone_changes -= minus_one,
            Onwards::ThroughPane => self.panes -= minus_one,
            Onwards::Bounce => {}
        }
        for (first, cell) in self.first_cell.iter_mut().zip(self.packet.cell) {
            merge(mask, first, cell);
        }
    }

    /// Starts a group on its next leg.
    #[inline(always)]
    fn bounce(&mut self, lanes: Lanes, lead: usize, bounce: &Bounce) {
        let (simd, packet) = (self.simd(), &mut self.packet);
        let (mask, leg) = (lanes.mask(simd), bounce.leg);
        let (eye, cell) = (
            splat_pair(simd, leg.eye),
            splat_pair(simd, bounce.cell.as_vec2()),
        );
        let turned = bounce.turn.apply_to_lanes(packet.rays.direction);
        packet.rays = Rays::new(
            by_axis!(|axis| mask.select(eye[axis], packet.rays.eye[axis])),
            by_axis!(|axis| mask.select(turned[axis], packet.rays.direction[axis])),
        );
        packet.cell = by_axis!(|axis| mask.select(cell[axis], packet.cell[axis]));
        self.first_cell = by_axis!(|axis| mask.select(cell[axis], self.first_cell[axis]));
        let origin = i32x16::splat(simd, Packet::<S>::index_of(packet.terrain, leg.origin));
        packet.origin = mask.select(origin, packet.origin);
        let (part, is_piece) = packet
            .terrain
            .part_entered(packet.whole_of(lead), bounce.step);
        packet.jump(lanes, part, is_piece);
        // The cells of one long mirror all start the same leg.
        let is_same = |it: &Leg| {
            (it.origin, it.orientation, it.bounces) == (leg.origin, leg.orientation, leg.bounces)
        };
        let known = self.legs.iter().position(is_same);
        let id = known.map_or(leg.bounces * LANES as u32 + lead as u32, |lane| {
            self.leg_ids[lane]
        });
        self.leg_ids = mask.select(u32x16::splat(simd, id), self.leg_ids);
        for lane in lanes.iter() {
            self.legs[lane] = leg;
        }
    }
}
