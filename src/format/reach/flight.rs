//! The ways out of an area: by a step, a drop or a sprinting jump.
//!
//! A player steers freely in the air, so a jump is a search outwards from the area's rim, earliest
//! first. A step is a jump that ends at the next spot.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashSet};

use super::areas::{AreaId, Areas};
use super::goals::Goals;
use super::ground::{Finds, Ground, Stand};
use crate::format::body::{
    HEIGHT_SLACK, HIGHEST_STEP, JUMP_HEIGHT, RADIUS, SPRINT_FACTOR, WALK_SPEED, fall, rising_time,
};
use crate::format::spot::Spot;

/// In cells a tick.
const SPEED: f64 = WALK_SPEED * SPRINT_FACTOR;
/// A body cuts the corners of a path from spot to spot, and so needs only this share of its length.
const SHORTCUT: f64 = 0.7;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::format) enum Gait {
    /// From each spot to the next, up or down.
    Stepping,
    /// Over lower floors too, which costs many times as much to work out.
    Leaping,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Way {
    pub to: AreaId,
    pub needs: Finds,
    /// The switches that can be thrown in passing.
    pub gives: Finds,
}

/// A body in the air. Times are in ticks since it jumped.
#[derive(Clone, Copy)]
struct Flight {
    stand: Stand,
    /// When it came over this spot's cells.
    time: f64,
    take_off: f64,
    /// The highest that it gets, which a roof may have lowered, and when it falls from there.
    peak: f64,
    peak_time: f64,
    /// Where and when its straight line began, and the length of its path from there.
    origin: Spot,
    origin_time: f64,
    path: f64,
    needs: Finds,
    gives: Finds,
}

impl Flight {
    fn new(stand: Stand, take_off: f64, needs: Finds) -> Self {
        Self {
            stand,
            time: 0.0,
            take_off,
            peak: take_off + JUMP_HEIGHT,
            peak_time: rising_time(JUMP_HEIGHT),
            origin: stand.spot,
            // It leaves one floor, and meets the next, with the edge of its body.
            origin_time: -2.0 * RADIUS / SPEED,
            path: 0.0,
            needs,
            gives: 0,
        }
    }

    /// The highest that its feet can be, from this time on.
    fn feet_at(&self, time: f64) -> f64 {
        self.peak - fall(time - self.peak_time)
    }

    /// When its head meets the roof of its spot, if that is in its way.
    fn bump_time(&self) -> Option<f64> {
        let highest = self.stand.room.highest_feet();
        let is_in_way = self.feet_at(self.time) > highest + HEIGHT_SLACK;
        is_in_way.then(|| rising_time(highest - self.take_off).ceil())
    }

    fn bumped(self, bump_time: f64) -> Self {
        Self {
            peak: self.stand.room.highest_feet(),
            peak_time: bump_time.max(self.time),
            ..self
        }
    }

    fn on_to(self, stand: Stand, is_through_portal: bool) -> Self {
        if is_through_portal {
            let (origin, origin_time) = (stand.spot, self.time - 2.0 * RADIUS / SPEED);
            return Self {
                stand,
                origin,
                origin_time,
                path: 0.0,
                ..self
            };
        }
        let path = self.path + self.stand.spot.point().distance(stand.spot.point());
        let line = self.origin.point().distance(stand.spot.point());
        let time = self.origin_time + line.max(SHORTCUT * path) / SPEED;
        Self {
            stand,
            time: time.max(self.time),
            path,
            ..self
        }
    }

    /// Whether it gets anywhere that a new jump from its spot would not.
    fn is_worth_following(&self) -> bool {
        let floor = self.stand.room.floor;
        let feet = self.feet_at(self.time);
        floor < self.take_off && feet > floor && (feet > floor + JUMP_HEIGHT || self.gives != 0)
    }
}

/// The search from one area.
pub(super) struct Flights<'a> {
    pub ground: &'a Ground<'a>,
    pub areas: &'a Areas,
    pub goals: &'a Goals,
    pub gait: Gait,
}

#[derive(Default)]
struct FlightQueue {
    flights: Vec<Flight>,
    /// How long each has been falling, in thousandths of a tick, and its index.
    order: BinaryHeap<Reverse<(i64, usize)>>,
    followed: HashSet<(Spot, u64, Finds, Finds)>,
}

impl FlightQueue {
    fn key(flight: &Flight) -> (Spot, u64, Finds, Finds) {
        (
            flight.stand.spot,
            flight.peak.to_bits(),
            flight.needs,
            flight.gives,
        )
    }

    fn push(&mut self, flight: Flight) {
        if !self.followed.contains(&Self::key(&flight)) {
            let falling = ((flight.time - flight.peak_time) * 1000.0) as i64;
            self.order.push(Reverse((falling, self.flights.len())));
            self.flights.push(flight);
        }
    }

    /// Of those at one spot with one peak, only the earliest.
    fn pop(&mut self) -> Option<Flight> {
        loop {
            let Reverse((_, index)) = self.order.pop()?;
            let flight = self.flights[index];
            let is_first = self.followed.insert(Self::key(&flight));
            if is_first {
                return Some(flight);
            }
        }
    }
}

impl Flights<'_> {
    pub fn ways_from(&self, area: AreaId) -> Vec<Way> {
        let mut queue = FlightQueue::default();
        let mut ways = BTreeSet::new();
        let rim = self.areas.all[area as usize].rim.iter();
        for stand in rim.filter_map(|&spot| self.ground.stand(spot)) {
            for (take_off, needs) in self.ground.take_offs(stand) {
                let flight = Flight::new(stand, take_off, needs);
                self.follow(flight, area, &mut queue, &mut ways);
            }
        }
        while let Some(flight) = queue.pop() {
            self.follow(flight, area, &mut queue, &mut ways);
        }
        let leads_on = |way: &Way| way.to != area || way.gives != 0;
        ways.into_iter().filter(leads_on).collect()
    }

    /// Takes a flight to each next spot, where it may land.
    fn follow(
        &self,
        flight: Flight,
        home: AreaId,
        queue: &mut FlightQueue,
        ways: &mut BTreeSet<Way>,
    ) {
        let from = flight.stand;
        let bump_time = flight.bump_time();
        let neighbours = from
            .spot
            .neighbours(|cell| self.ground.passage(cell).obstacle);
        let twins = self.ground.twins(from.spot).map(|spot| (spot, true));
        for (spot, is_through_portal) in neighbours.map(|spot| (spot, false)).chain(twins) {
            let Some(to) = self.ground.stand(spot) else {
                continue;
            };
            let mut next = flight.on_to(to, is_through_portal);
            // One that is out from under the roof in time rises on.
            if let Some(bump_time) = bump_time.filter(|&time| time < next.time) {
                next = flight.bumped(bump_time).on_to(to, is_through_portal);
            }
            let feet = next.feet_at(next.time);
            let Some(needs) = self.ground.cross(from, to, feet) else {
                continue;
            };
            next.needs |= needs;
            let Flight { needs, gives, .. } = next;
            let landing = self.areas.of_stand(to, self.ground);
            ways.extend(landing.map(|to| Way { to, needs, gives }));
            if self.gait == Gait::Stepping || to.room.floor >= next.take_off {
                continue;
            }
            let gives = gives | self.goals.switches_from(spot, feet);
            let can_turn_back = next.feet_at(2.0 * next.time) + HIGHEST_STEP >= next.take_off;
            if gives != 0 && can_turn_back {
                ways.insert(Way {
                    to: home,
                    needs,
                    gives,
                });
            }
            next.gives = gives;
            if next.is_worth_following() {
                queue.push(next);
            }
        }
    }
}
