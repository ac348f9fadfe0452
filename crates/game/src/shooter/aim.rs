//! Hit detection and vertical autoaim for pellets.
//!
//! The player aims horizontally. Vertically, a pellet follows the player's pitch if that hits an
//! actor, and otherwise goes to the nearest reachable actor in line, so the keyboard alone is
//! enough.

use super::trace::{Probe, Sightline};
use super::{Actor, Shooter};

/// In cells: a target counts as this much wider than it is.
const AIM_HELP: f64 = 0.06;
/// The largest slope, from level or from the player's pitch, at which autoaim finds a target.
const STEEPEST_HELP: f64 = 1.0;
/// Autoaim points, in cells above a target's feet: the chest, then the head for a target behind a
/// parapet.
const AIM_HEIGHTS: [f64; 2] = [0.38, 0.7];
/// In cells. A target any nearer is aimed at as if it were this far.
const POINT_BLANK: f64 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Quarry {
    pub index: usize,
    /// The distance to the target's surface.
    pub distance: f64,
    /// The pellet's ray to the target.
    pub line: Sightline,
}

impl Shooter {
    pub(super) fn quarry(&self, line: Sightline, reach: f64, probe: Probe) -> Option<Quarry> {
        if !self.maze.zones.has_grid() {
            let level = Sightline { slope: 0.0, ..line };
            return self.in_line(level, reach, probe).into_iter().next();
        }
        let in_line = self.in_line(line, reach, Probe::Plan);
        let is_reached = |quarry: &Quarry| {
            let stretches = self.field().stretches(quarry.line, quarry.distance, probe);
            stretches.last().is_some_and(|last| last.end.is_none())
        };
        let is_helped = |quarry: &Quarry| {
            let slope = quarry.line.slope;
            slope.abs().min((slope - line.slope).abs()) <= STEEPEST_HELP
        };
        let looked_at = in_line
            .iter()
            .copied()
            .filter(|quarry| self.is_struck(quarry));
        let helped = in_line
            .iter()
            .flat_map(|&quarry| AIM_HEIGHTS.map(|height| self.aimed_at(quarry, height)));
        looked_at.chain(helped.filter(is_helped)).find(is_reached)
    }

    /// The actors behind `first` on the same ray, for shots that pierce bodies.
    pub(super) fn behind(&self, first: Quarry, reach: f64, probe: Probe) -> Vec<Quarry> {
        let mut behind = self.in_line(first.line, reach, probe);
        behind.retain(|other| {
            other.index != first.index && other.distance >= first.distance && self.is_struck(other)
        });
        // Between two portals, a ray meets the same body again and again.
        behind.sort_by_key(|other| other.index);
        behind.dedup_by_key(|other| other.index);
        behind
    }

    /// Whether the ray passes between the target's feet and the top of its body.
    fn is_struck(&self, quarry: &Quarry) -> bool {
        let actor = &self.horde.actors[quarry.index];
        let feet = actor.footing.feet;
        (feet..=feet + actor.species.height()).contains(&quarry.line.height_at(quarry.distance))
    }

    fn aimed_at(&self, mut quarry: Quarry, above_feet: f64) -> Quarry {
        let actor = &self.horde.actors[quarry.index];
        let height = actor.footing.feet + above_feet * f64::from(actor.species.size.y);
        quarry.line.slope = (height - quarry.line.height) / quarry.distance.max(POINT_BLANK);
        quarry
    }

    /// The living actors that a ray crosses in 2D, ignoring height, nearest first.
    fn in_line(&self, line: Sightline, reach: f64, probe: Probe) -> Vec<Quarry> {
        let mut found = Vec::new();
        for stretch in self.field().stretches(line, reach, probe) {
            let distance_to = |actor: &Actor| {
                let offset = actor.position - stretch.line.from;
                let radius = actor.species.radius;
                let along = stretch.line.ahead.dot(offset);
                let aside = stretch.line.ahead.perp_dot(offset).abs();
                let is_in_way =
                    aside < radius + AIM_HELP && (0.0..stretch.length + radius).contains(&along);
                (actor.is_alive() && is_in_way).then_some(stretch.start + along - radius)
            };
            for (index, actor) in self.horde.actors.iter().enumerate() {
                found.extend(distance_to(actor).map(|distance| Quarry {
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
