//! Floors that move: lifts and shuttles.
//!
//! A lift rests at either end. It carries a player who steps on it to the other end, and comes to a
//! player who is near. A shuttle goes back and forth. With a circuit, a lift is at its far end
//! while the circuit is on, and a shuttle runs only while it is on. A floor that would crush a body
//! turns back instead.

use cub3d_format::digest::Digest;
use cub3d_format::grid::positions;
use cub3d_format::maze::Maze;
use cub3d_format::zones::{Circuit, Mover, MoverKind, ZoneId};
use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::restore::is_height;
use crate::events::{EventKind, Events};
use crate::{TICKS_PER_SECOND, Ticks, millis};

/// How long a lift waits after the player has stepped on it.
const BOARDING_TIME: Ticks = millis(300);
/// The pause at each end of a shuttle's travel, and before a blocked lift tries again.
const PAUSE_TIME: Ticks = millis(1000);

/// The player, as lifts see them.
pub(super) struct Passenger {
    pub position: DVec2,
    /// The height of the player's feet. `None` in the air.
    pub standing_at: Option<f64>,
    /// The zone of the player's own cell.
    pub zone: ZoneId,
    /// Whether another zone's floor would keep the player from going down with this one.
    pub is_held_up: bool,
    /// The zones of the nine cells around the player. `None` for a wall.
    pub near: [Option<ZoneId>; 9],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct MovingFloor {
    zone: ZoneId,
    mover: Mover,
    /// The starting height.
    home: f64,
    /// The bounding box of the zone's cells.
    bounds: [IVec2; 2],
    /// The time from end to end. `travelled` and `goal` run from 0, at home, to this.
    length: Ticks,
    travelled: Ticks,
    goal: Ticks,
    /// How long the floor has stood still.
    rested: Ticks,
    /// How long the player has been ready to ride.
    boarded: Ticks,
    /// The lift has set off with the player, who has not got off since.
    has_carried: bool,
    /// The floor was blocked by a body, and has not yet paused after going back.
    is_retreating: bool,
}

impl MovingFloor {
    fn new(zone: ZoneId, mover: Mover, home: f64, bounds: [IVec2; 2]) -> Self {
        let seconds = (mover.to - home).abs() / mover.speed;
        Self {
            zone,
            mover,
            home,
            bounds,
            length: (seconds * f64::from(TICKS_PER_SECOND)).ceil() as Ticks,
            travelled: 0,
            goal: 0,
            rested: 1,
            boarded: 0,
            has_carried: false,
            is_retreating: false,
        }
    }

    fn height_after(&self, travelled: Ticks) -> f64 {
        let share = f64::from(travelled) / f64::from(self.length);
        self.home + (self.mover.to - self.home) * share
    }

    /// The height of the end opposite `goal`.
    fn other_end(&self) -> f64 {
        self.height_after(self.length - self.goal)
    }

    fn is_at_goal(&self) -> bool {
        self.travelled == self.goal
    }

    fn turn_back(&mut self) {
        self.goal = self.length - self.goal;
    }

    /// Heads for the end whose height is nearer to `feet`.
    fn come_to(&mut self, feet: f64) {
        if (self.other_end() - feet).abs() < (self.height_after(self.goal) - feet).abs() {
            self.turn_back();
        }
    }

    fn serve(&mut self, passengers: &[Passenger]) {
        let zone = self.zone;
        let mut aboard = passengers.iter().filter(|passenger| passenger.zone == zone);
        let is_anyone_aboard = aboard.clone().next().is_some();
        self.has_carried &= is_anyone_aboard;
        let height = self.height_after(self.travelled);
        let is_ready = aboard.any(|passenger| {
            let would_leave_behind = passenger.is_held_up && self.other_end() < height;
            passenger.standing_at == Some(height) && !would_leave_behind
        });
        self.boarded = if is_ready && self.is_at_goal() && !self.has_carried {
            self.boarded + 1
        } else {
            0
        };
        // The lift serves the caller nearest in height, or it would shuttle between two.
        let callers = passengers
            .iter()
            .filter(|passenger| passenger.near.contains(&Some(zone)));
        let feet_of_callers = callers.filter_map(|passenger| passenger.standing_at);
        let nearest =
            feet_of_callers.min_by(|a, b| (a - height).abs().total_cmp(&(b - height).abs()));
        if self.boarded >= BOARDING_TIME {
            self.has_carried = true;
            self.turn_back();
        } else if let Some(feet) = nearest
            && !is_anyone_aboard
            && self.is_at_goal()
            && !self.is_retreating
        {
            self.come_to(feet);
        }
    }

    /// Updates the goal, and returns whether the floor may move. `is_on` is `None` without a
    /// circuit.
    fn steer(&mut self, is_on: Option<bool>, passengers: &[Passenger]) -> bool {
        let has_paused = self.rested >= PAUSE_TIME;
        self.is_retreating &= !has_paused;
        match (self.mover.kind, is_on) {
            (MoverKind::Shuttle, Some(false)) => return false,
            (MoverKind::Shuttle, _) if self.is_at_goal() && has_paused => self.turn_back(),
            (MoverKind::Shuttle, _) => {}
            (MoverKind::Lift, None) => self.serve(passengers),
            (MoverKind::Lift, Some(_)) if self.is_retreating => {}
            (MoverKind::Lift, Some(true)) => self.goal = self.length,
            (MoverKind::Lift, Some(false)) => self.goal = 0,
        }
        true
    }

    /// Moves one tick towards the goal, or turns back if that would raise the floor above
    /// `highest`.
    fn advance(&mut self, highest: f64) {
        let next = self
            .travelled
            .saturating_add_signed(self.goal.cmp(&self.travelled) as i32);
        let height = self.height_after(next);
        if height > highest && height > self.height_after(self.travelled) {
            self.turn_back();
            self.is_retreating = true;
        } else {
            self.travelled = next;
        }
    }

    /// Where the floor is heard from: its point that is nearest to any player.
    fn nearest_point(&self, passengers: &[Passenger]) -> DVec2 {
        let [min, max] = self.bounds.map(|corner| corner.as_dvec2());
        let heard_by = |passenger: &Passenger| {
            let point = passenger.position.clamp(min, max + 1.0);
            (point.distance_squared(passenger.position), point)
        };
        let nearest = passengers
            .iter()
            .map(heard_by)
            .min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map_or(min, |(_, point)| point)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Floors {
    /// Floor heights by zone: now, and when the last tick began.
    heights: Vec<f64>,
    heights_before: Vec<f64>,
    /// The moving floors that have cells in the map, in zone order.
    moving: Vec<MovingFloor>,
}

impl Floors {
    pub(super) fn new(maze: &Maze) -> Self {
        let zones = &maze.zones.all;
        let heights: Vec<f64> = zones.iter().map(|zone| zone.floor_height).collect();
        let mut moving = Vec::new();
        for ((zone, bounds), id) in zones.iter().zip(bounds_of_zones(maze)).zip(0..) {
            if let (Some(mover), Some(bounds)) = (zone.mover, bounds) {
                moving.push(MovingFloor::new(
                    ZoneId(id),
                    mover,
                    zone.floor_height,
                    bounds,
                ));
            }
        }
        Self {
            heights_before: heights.clone(),
            heights,
            moving,
        }
    }

    pub fn height(&self, zone: ZoneId) -> f64 {
        self.heights[usize::from(zone.0)]
    }

    /// A floor's height, interpolated `blend` of the way through the last tick.
    pub fn shown(&self, zone: ZoneId, blend: f32) -> f64 {
        let now = self.height(zone);
        now - (now - self.heights_before[usize::from(zone.0)]) * f64::from(1.0 - blend)
    }

    /// The floors whose interpolated height differs from their height in the map.
    pub fn moved(&self, blend: f32) -> impl Iterator<Item = (ZoneId, f64)> {
        self.moving.iter().filter_map(move |floor| {
            let height = self.shown(floor.zone, blend);
            (height != floor.home).then_some((floor.zone, height))
        })
    }

    pub(super) fn can_move(&self) -> bool {
        !self.moving.is_empty()
    }

    fn find(&mut self, zone: ZoneId) -> Option<&mut MovingFloor> {
        self.moving.iter_mut().find(|floor| floor.zone == zone)
    }

    /// Calls a lift without a circuit to a player beside it.
    pub(super) fn call(&mut self, zone: ZoneId, feet: f64) {
        if let Some(lift) = self.find(zone) {
            lift.come_to(feet);
        }
    }

    /// Sends a lift without a circuit to its other end, with the player on it.
    pub(super) fn send(&mut self, zone: ZoneId) {
        if let Some(lift) = self.find(zone) {
            lift.has_carried = true;
            lift.turn_back();
        }
    }

    /// `highest` gives the height to which a floor can rise before it crushes a body. Returns
    /// whether any floor has moved.
    pub(super) fn tick(
        &mut self,
        passengers: &[Passenger],
        is_on: impl Fn(Circuit) -> bool,
        highest: impl Fn(ZoneId) -> f64,
        events: &mut Events,
    ) -> bool {
        let mut has_any_moved = false;
        for floor in &mut self.moving {
            let travelled_before = floor.travelled;
            let may_move = floor.steer(floor.mover.circuit.map(&is_on), passengers);
            let is_moving = may_move && !floor.is_at_goal();
            if is_moving {
                floor.advance(highest(floor.zone));
            }
            let position = floor.nearest_point(passengers);
            match (floor.rested, is_moving) {
                (1.., true) => events.report(EventKind::FloorStarts, position),
                (0, false) => events.report(EventKind::FloorStops, position),
                _ => {}
            }
            floor.rested = if is_moving {
                0
            } else {
                floor.rested.saturating_add(1)
            };
            let index = usize::from(floor.zone.0);
            self.heights_before[index] = self.heights[index];
            self.heights[index] = floor.height_after(floor.travelled);
            has_any_moved |= floor.travelled != travelled_before;
        }
        has_any_moved
    }

    /// Whether these, from a snapshot, are the floors of the same level as `other`.
    pub(super) fn fits(&self, other: &Self) -> bool {
        let track = |floor: &MovingFloor| {
            (
                floor.zone,
                floor.mover,
                floor.home,
                floor.bounds,
                floor.length,
            )
        };
        let is_on_track = |floor: &MovingFloor| floor.travelled.max(floor.goal) <= floor.length;
        let are_heights = |heights: &[f64]| {
            heights.len() == other.heights.len() && heights.iter().all(|&height| is_height(height))
        };
        self.moving
            .iter()
            .map(track)
            .eq(other.moving.iter().map(track))
            && self.moving.iter().all(is_on_track)
            && are_heights(&self.heights)
            && are_heights(&self.heights_before)
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        for floor in &self.moving {
            digest.ints([floor.travelled, floor.goal, floor.rested, floor.boarded].map(i64::from));
            digest.ints([floor.has_carried, floor.is_retreating].map(i64::from));
        }
    }
}

/// The bounding box of each zone's open cells. The map is searched only if some floor moves.
fn bounds_of_zones(maze: &Maze) -> Vec<Option<[IVec2; 2]>> {
    let zones = &maze.zones;
    let mut bounds = vec![None; zones.all.len()];
    if let Some(cells) = &zones.cells
        && zones.all.iter().any(|zone| zone.mover.is_some())
    {
        for part in positions(cells.size()).flat_map(|cell| maze.parts(cell)) {
            if !maze.is_wall(part) {
                let (cell, id) = (part.cell, maze.zone_id(part));
                let [min, max] = bounds[usize::from(id.0)].unwrap_or([cell; 2]);
                bounds[usize::from(id.0)] = Some([min.min(cell), max.max(cell)]);
            }
        }
    }
    bounds
}
