//! Hit detection and vertical autoaim for pellets.
//!
//! The player aims horizontally. Vertically, a pellet follows the player's pitch if that hits an
//! actor, and otherwise goes to the nearest reachable actor in line, so the keyboard alone is
//! enough.

use smallvec::SmallVec;

use super::trace::{Ray, TraceMask};
use super::{Actor, Shooter};

/// In cells: a target counts as this much wider than it is.
const AUTOAIM_MARGIN: f64 = 0.06;
/// The largest slope, from level or from the player's pitch, at which autoaim finds a target.
const MAX_AUTOAIM_SLOPE: f64 = 1.0;
/// Autoaim points, in cells above a target's feet: the chest, then the head for a target behind a
/// parapet.
const AIM_HEIGHTS: [f64; 2] = [0.38, 0.7];
/// In cells. A target any nearer is aimed at as if it were this far.
const POINT_BLANK: f64 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Target {
    pub index: usize,
    /// The distance to the target's surface.
    pub distance: f64,
    /// The pellet's ray to the target.
    pub line: Ray,
}

/// The actors in one line of fire. Only an unusually long row of them needs the heap.
pub(super) type Targets = SmallVec<[Target; 32]>;

impl Shooter {
    pub(super) fn target(&self, line: Ray, reach: f64, mask: TraceMask) -> Option<Target> {
        if !self.maze.zones.has_grid() {
            let level = Ray { slope: 0.0, ..line };
            return self.in_line(level, reach, mask).into_iter().next();
        }
        let in_line = self.in_line(line, reach, TraceMask::WallsOnly);
        let is_reached = |target: &Target| {
            let segments = self.field().segments(target.line, target.distance, mask);
            segments.last().is_some_and(|last| last.end.is_none())
        };
        let is_helped = |target: &Target| {
            let slope = target.line.slope;
            slope.abs().min((slope - line.slope).abs()) <= MAX_AUTOAIM_SLOPE
        };
        let looked_at = in_line
            .iter()
            .copied()
            .filter(|target| self.is_struck(target));
        let helped = in_line
            .iter()
            .flat_map(|&target| AIM_HEIGHTS.map(|height| self.aimed_at(target, height)));
        looked_at.chain(helped.filter(is_helped)).find(is_reached)
    }

    /// The actors behind `first` on the same ray, for shots that pierce bodies.
    pub(super) fn behind(&self, first: Target, reach: f64, mask: TraceMask) -> Targets {
        let mut behind = self.in_line(first.line, reach, mask);
        behind.retain(|other| {
            other.index != first.index && other.distance >= first.distance && self.is_struck(other)
        });
        // Between two portals, a ray meets the same body again and again.
        behind.sort_by_key(|other| other.index);
        behind.dedup_by_key(|other| other.index);
        behind
    }

    /// Whether the ray passes between the target's feet and the top of its body.
    fn is_struck(&self, target: &Target) -> bool {
        let actor = &self.actors.list[target.index];
        let feet = actor.footing.feet;
        (feet..=feet + actor.species.height()).contains(&target.line.height_at(target.distance))
    }

    fn aimed_at(&self, mut target: Target, above_feet: f64) -> Target {
        let actor = &self.actors.list[target.index];
        let height = actor.footing.feet + above_feet * f64::from(actor.species.size.y);
        target.line.slope = (height - target.line.height) / target.distance.max(POINT_BLANK);
        target
    }

    /// The living actors that a ray crosses in 2D, ignoring height, nearest first.
    fn in_line(&self, line: Ray, reach: f64, mask: TraceMask) -> Targets {
        let mut found = Targets::new();
        for segment in self.field().segments(line, reach, mask) {
            let distance_to = |actor: &Actor| {
                let offset = actor.position - segment.line.from;
                let radius = actor.species.radius;
                let along = segment.line.ahead.dot(offset);
                let aside = segment.line.ahead.perp_dot(offset).abs();
                let is_in_way = aside < radius + AUTOAIM_MARGIN
                    && (0.0..segment.length + radius).contains(&along);
                (actor.is_alive() && is_in_way).then_some(segment.start + along - radius)
            };
            for (index, actor) in self.actors.list.iter().enumerate() {
                found.extend(distance_to(actor).map(|distance| Target {
                    index,
                    distance,
                    line,
                }));
            }
        }
        found.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        found
    }
}
