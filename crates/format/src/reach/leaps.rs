//! The transitions out of an area: by a step, a drop or a sprinting jump.
//!
//! A player steers freely in the air, so a jump is a search outwards from the area's boundary,
//! earliest first. A step is a jump that ends at the next spot.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::areas::{AreaId, Areas};
use super::goals::SwitchReach;
use super::ground::{Ground, MoveMode, Stance, StanceId, Unlocks};
use super::spot_graph::{NodeId, SpotGraph};
use crate::body::{
    HEIGHT_EPSILON, JUMP_HEIGHT, MAX_STEP_HEIGHT, RADIUS, SPRINT_FACTOR, WALK_SPEED, fall,
    rising_time,
};
use crate::spot::Spot;

/// In cells per tick.
const SPEED: f64 = WALK_SPEED * SPRINT_FACTOR;
/// A body cuts the corners of a spot-to-spot path, so it travels only this fraction of the path's
/// length.
const SHORTCUT: f64 = 0.7;
/// Each set of needed unlocks multiplies the search, so beyond this many, switched floors are
/// assumed to be out of the way.
const MAX_NEEDS: u32 = 3;

/// The spot graph is cleared once it has this many nodes per take-off in a batch.
const MAX_NODES_A_TAKE_OFF: usize = 4;

/// The size of a batch, which keeps a search's memory the same however large the map is. Steps
/// share little work, and are quickest in batches that fit the processor's cache.
fn max_take_offs(move_mode: MoveMode) -> usize {
    match move_mode {
        MoveMode::Stepping => 1 << 9,
        MoveMode::Leaping => 1 << 15,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Transition {
    pub to: AreaId,
    pub needs: Unlocks,
    /// The switches that can be thrown in passing.
    pub gives: Unlocks,
}

impl Transition {
    pub fn is_open_with(self, unlocks: Unlocks) -> bool {
        self.needs & !unlocks == 0
    }
}

/// A body in the air. Times are in ticks since it jumped.
#[derive(Clone, Copy)]
struct Leap {
    stance: Stance,
    /// When the body reached this spot's cells.
    time: f64,
    take_off: f64,
    /// The apex height, which a roof may have lowered, and the time at which the fall begins.
    peak: f64,
    peak_time: f64,
    /// Where and when the straight flight began, and the path length since then.
    origin: Spot,
    origin_time: f64,
    path: f64,
    needs: Unlocks,
    gives: Unlocks,
}

impl Leap {
    fn new(stance: Stance, take_off: f64, needs: Unlocks) -> Self {
        Self {
            stance,
            time: 0.0,
            take_off,
            peak: take_off + JUMP_HEIGHT,
            peak_time: rising_time(JUMP_HEIGHT),
            origin: stance.spot,
            // The body leaves one floor and meets the next with its edge, which saves two radii.
            origin_time: -2.0 * RADIUS / SPEED,
            path: 0.0,
            needs: needs | stance.needs,
            gives: 0,
        }
    }

    /// The greatest height that the feet can have from this time on.
    fn feet_at(&self, time: f64) -> f64 {
        self.peak - fall(time - self.peak_time)
    }

    /// When the head hits the roof at this spot, if it does.
    fn bump_time(&self) -> Option<f64> {
        let highest = self.stance.room.highest_feet();
        let is_in_way = self.feet_at(self.time) > highest + HEIGHT_EPSILON;
        is_in_way.then(|| rising_time(highest - self.take_off).ceil())
    }

    fn bumped(self, bump_time: f64) -> Self {
        Self {
            peak: self.stance.room.highest_feet(),
            peak_time: bump_time.max(self.time),
            ..self
        }
    }

    fn advanced_to(self, stance: Stance, is_through_portal: bool) -> Self {
        if is_through_portal {
            let (origin, origin_time) = (stance.spot, self.time - 2.0 * RADIUS / SPEED);
            return Self {
                stance,
                origin,
                origin_time,
                path: 0.0,
                ..self
            };
        }
        let path = self.path + self.stance.spot.point().distance(stance.spot.point());
        let line = self.origin.point().distance(stance.spot.point());
        let time = self.origin_time + line.max(SHORTCUT * path) / SPEED;
        Self {
            stance,
            time: time.max(self.time),
            path,
            ..self
        }
    }

    /// Whether the body is still high enough to fly back and land where it took off.
    fn can_turn_back(&self) -> bool {
        self.feet_at(2.0 * self.time) + MAX_STEP_HEIGHT >= self.take_off
    }

    /// Whether the leap can reach anything that a new jump from its spot cannot.
    fn is_worth_following(&self) -> bool {
        let floor = self.stance.room.floor;
        let feet = self.feet_at(self.time);
        floor < self.take_off && feet > floor && (feet > floor + JUMP_HEIGHT || self.gives != 0)
    }
}

/// The state of a leap when it passed a spot.
#[derive(Clone, Copy)]
struct LeapTrace {
    feet: f64,
    needs: Unlocks,
    gives: Unlocks,
}

/// The pending leaps from one area, slowest-falling first.
#[derive(Default)]
pub(super) struct LeapQueue {
    leaps: Vec<(NodeId, Leap)>,
    /// How long each leap has been falling, in thousandths of a tick, and its index.
    order: BinaryHeap<Reverse<(i32, u32)>>,
    /// For each node, the leaps that have been followed from it.
    followed: Vec<Vec<LeapTrace>>,
    /// New jumps from footholds, to be followed once all the others have been.
    rebounds: Vec<(NodeId, Leap)>,
}

impl LeapQueue {
    /// Whether another leap has passed the node falling no faster, at least as high, and needing no
    /// more unlocks.
    fn is_dominated(&self, node: NodeId, leap: &Leap) -> bool {
        let feet = leap.feet_at(leap.time);
        let dominates = |earlier: &LeapTrace| {
            let needs_no_more = earlier.needs & !leap.needs == 0;
            let gives_no_less = leap.gives & !earlier.gives == 0;
            needs_no_more && gives_no_less && earlier.feet >= feet
        };
        self.followed.get(node).into_iter().flatten().any(dominates)
    }

    fn push(&mut self, node: NodeId, leap: Leap) {
        if !self.is_dominated(node, &leap) {
            let falling = ((leap.time - leap.peak_time) * 1000.0) as i32;
            self.order.push(Reverse((falling, self.leaps.len() as u32)));
            self.leaps.push((node, leap));
        }
    }

    fn pop(&mut self) -> Option<(NodeId, Leap)> {
        loop {
            let Reverse((_, index)) = self.order.pop()?;
            let (node, leap) = self.leaps[index as usize];
            if self.is_dominated(node, &leap) {
                continue;
            }
            self.followed
                .resize(self.followed.len().max(node + 1), Vec::new());
            self.followed[node].push(LeapTrace {
                feet: leap.feet_at(leap.time),
                needs: leap.needs,
                gives: leap.gives,
            });
            return Some((node, leap));
        }
    }

    fn clear(&mut self) {
        for (node, _) in self.leaps.drain(..) {
            self.followed.get_mut(node).into_iter().for_each(Vec::clear);
        }
    }
}

/// The search from one area.
pub(super) struct LeapSearch<'a> {
    pub ground: &'a Ground<'a>,
    pub areas: &'a Areas,
    pub goals: &'a SwitchReach,
    pub move_mode: MoveMode,
    pub graph: &'a mut SpotGraph,
    pub queue: &'a mut LeapQueue,
    pub home: AreaId,
}

impl LeapSearch<'_> {
    /// The transitions from the boundary of the home area, and from those of the `joined` areas,
    /// which lead to it and back.
    pub fn transitions(mut self, joined: &[AreaId]) -> Vec<Transition> {
        let mut transitions = FxHashSet::default();
        let (areas, home) = (self.areas, [self.home]);
        let boundaries = home
            .iter()
            .chain(joined)
            .map(|&area| &areas.all[area as usize].boundary);
        for batch in
            Vec::from_iter(boundaries.flatten().copied()).chunks(max_take_offs(self.move_mode))
        {
            self.follow_all(batch, &mut transitions);
        }
        let mut transitions = Vec::from_iter(transitions);
        transitions.sort_unstable();
        transitions
    }

    fn follow_all(&mut self, boundary: &[StanceId], transitions: &mut FxHashSet<Transition>) {
        if self.graph.nodes.len() > MAX_NODES_A_TAKE_OFF * max_take_offs(self.move_mode) {
            *self.graph = SpotGraph::default();
        }
        for &id in boundary {
            let Some(node) = self.graph.node(id, self.ground, self.areas) else {
                continue;
            };
            let stance = self.graph.nodes[node].stance;
            for (take_off, needs) in self.ground.take_offs(stance) {
                self.follow(node, Leap::new(stance, take_off, needs), transitions);
            }
        }
        self.follow_queued(transitions);
        self.follow_rebounds(transitions);
    }

    /// Follows each jump from a foothold with an empty queue. Such a jump rises again, so a falling
    /// leap that has passed its spots must not dominate it.
    fn follow_rebounds(&mut self, transitions: &mut FxHashSet<Transition>) {
        let mut seen = FxHashSet::default();
        while let Some((node, leap)) = self.queue.rebounds.pop() {
            if seen.insert((node, leap.take_off.to_bits(), leap.needs, leap.gives)) {
                self.follow(node, leap, transitions);
                self.follow_queued(transitions);
            }
        }
    }

    fn follow_queued(&mut self, transitions: &mut FxHashSet<Transition>) {
        while let Some((node, leap)) = self.queue.pop() {
            self.follow(node, leap, transitions);
        }
        self.queue.clear();
    }

    /// Notes the new jumps from the footholds that a leap gets onto in passing.
    fn note_rebounds(&mut self, node: NodeId, leap: Leap) {
        let feet = leap.feet_at(leap.time);
        for (take_off, needs) in self.ground.take_offs_in_reach(leap.stance, feet) {
            if leap.stance.cannot_jump_onto(take_off) {
                let rebound = Leap {
                    gives: leap.gives,
                    ..Leap::new(leap.stance, take_off, leap.needs | needs)
                };
                self.queue.rebounds.push((node, rebound));
            }
        }
    }

    /// Advances a leap to each neighbouring spot, where it may land.
    fn follow(&mut self, node: NodeId, leap: Leap, transitions: &mut FxHashSet<Transition>) {
        let bump_time = leap.bump_time();
        let mut last_transition = None;
        for link in self.graph.links_from(node, self.ground, self.areas) {
            let link = self.graph.links[link];
            let to = self.graph.nodes[link.to].stance;
            let landing = self.graph.nodes[link.to].area;
            let may_fly_on = self.move_mode == MoveMode::Leaping && to.room.floor < leap.take_off;
            if !may_fly_on && landing == Some(self.home) && leap.gives == 0 {
                continue;
            }
            let mut next = leap.advanced_to(to, link.is_through_portal);
            // A body that clears the roof in time keeps rising.
            if let Some(bump_time) = bump_time.filter(|&time| time < next.time) {
                next = leap
                    .bumped(bump_time)
                    .advanced_to(to, link.is_through_portal);
            }
            let feet = next.feet_at(next.time);
            if !self.ground.can_cross(leap.stance, to, feet) {
                continue;
            }
            next.needs |= to.needs;
            if next.needs.count_ones() < MAX_NEEDS {
                next.needs |= self.ground.switches_needed(leap.stance, to, feet);
            }
            let Leap { needs, gives, .. } = next;
            let transition = landing.map(|to| Transition { to, needs, gives });
            if transition != last_transition {
                transitions.extend(transition);
                last_transition = transition;
            }
            if !may_fly_on {
                continue;
            }
            next.gives |= self.goals.switches_from(to.spot, feet);
            if next.gives != 0 && next.can_turn_back() {
                let (to, gives) = (self.home, next.gives);
                transitions.insert(Transition { to, needs, gives });
            }
            if self.graph.nodes[link.to].has_high_foothold {
                self.note_rebounds(link.to, next);
            }
            if next.is_worth_following() {
                self.queue.push(link.to, next);
            }
        }
    }
}
