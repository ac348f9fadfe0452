//! Hit detection and vertical autoaim for pellets.
//!
//! The player aims horizontally. Vertically, a pellet follows the player's pitch if that hits a
//! body, and otherwise goes to the nearest reachable body in line, so the keyboard alone is
//! enough.

use cub3d_format::body::RADIUS;
use cub3d_format::zones::BODY_HEIGHT;
use glam::DVec3;
use smallvec::SmallVec;

use super::trace::{Ray, TraceMask};
use super::{PlayerId, Shooter};

/// In cells: a target counts as this much wider than it is.
const AUTOAIM_MARGIN: f64 = 0.06;
/// The largest slope, from level or from the player's pitch, at which autoaim finds a target.
const MAX_AUTOAIM_SLOPE: f64 = 1.0;
/// Autoaim points, in cells above a target's feet: the chest, then the head for a target behind a
/// parapet.
const AIM_HEIGHTS: [f64; 2] = [0.38, 0.7];
/// In cells. A target any nearer is aimed at as if it were this far.
const POINT_BLANK: f64 = 0.25;

/// Whom an attack can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Victim {
    /// An enemy or a barrel, by its index.
    Actor(usize),
    Player(PlayerId),
}

/// The cylinder that attacks hit.
#[derive(Clone, Copy)]
pub(super) struct Hitbox {
    pub feet: DVec3,
    pub radius: f64,
    pub height: f64,
    /// The height of the victim's picture, in cells.
    pub scale: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Target {
    pub victim: Victim,
    /// The distance to the target's surface.
    pub distance: f64,
    /// The pellet's ray to the target.
    pub line: Ray,
}

/// The victims in one line of fire. Only an unusually long row of them needs the heap.
pub(super) type Targets = SmallVec<[Target; 32]>;

impl Shooter {
    pub(super) fn hitbox(&self, victim: Victim) -> Hitbox {
        match victim {
            Victim::Actor(index) => {
                let actor = &self.actors.list[index];
                Hitbox {
                    feet: actor.position.extend(actor.footing.feet),
                    radius: actor.species.radius,
                    height: actor.species.height(),
                    scale: actor.species.size.y.into(),
                }
            }
            Victim::Player(id) => Hitbox {
                feet: self.players[id].feet(),
                radius: RADIUS,
                height: BODY_HEIGHT,
                scale: 1.0,
            },
        }
    }

    /// The living whom a player's attacks can hit.
    pub(super) fn victims_of(&self, id: PlayerId) -> impl Iterator<Item = Victim> {
        let actors = self.actors.list.iter().enumerate();
        let actors = actors.filter_map(|(index, it)| it.is_alive().then_some(Victim::Actor(index)));
        let can_be_hit = move |&other: &PlayerId| other != id && self.players_can_be_hit();
        let players = self.players.living().map(|it| it.id).filter(can_be_hit);
        actors.chain(players.map(Victim::Player))
    }

    pub(super) fn target(
        &self,
        id: PlayerId,
        line: Ray,
        reach: f64,
        mask: TraceMask,
    ) -> Option<Target> {
        if !self.maze.zones.has_grid() {
            let level = Ray { slope: 0.0, ..line };
            return self.in_line(id, level, reach, mask).into_iter().next();
        }
        let in_line = self.in_line(id, line, reach, TraceMask::WallsOnly);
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

    /// The victims behind `first` on the same ray, for shots that pierce bodies.
    pub(super) fn behind(
        &self,
        id: PlayerId,
        first: Target,
        reach: f64,
        mask: TraceMask,
    ) -> Targets {
        let mut behind = self.in_line(id, first.line, reach, mask);
        behind.retain(|other| {
            other.victim != first.victim
                && other.distance >= first.distance
                && self.is_struck(other)
        });
        // Between two portals, a ray meets the same body again and again.
        behind.sort_by_key(|other| other.victim);
        behind.dedup_by_key(|other| other.victim);
        behind
    }

    /// Whether the ray passes between the target's feet and the top of its body.
    fn is_struck(&self, target: &Target) -> bool {
        let Hitbox { feet, height, .. } = self.hitbox(target.victim);
        (feet.z..=feet.z + height).contains(&target.line.height_at(target.distance))
    }

    fn aimed_at(&self, mut target: Target, above_feet: f64) -> Target {
        let hitbox = self.hitbox(target.victim);
        let height = hitbox.feet.z + above_feet * hitbox.scale;
        target.line.slope = (height - target.line.height) / target.distance.max(POINT_BLANK);
        target
    }

    /// The victims that a player's ray crosses in 2D, ignoring height, nearest first.
    fn in_line(&self, id: PlayerId, line: Ray, reach: f64, mask: TraceMask) -> Targets {
        let mut found = Targets::new();
        for segment in self.field().segments(line, reach, mask) {
            let distance_to = |Hitbox { feet, radius, .. }| {
                let offset = feet.truncate() - segment.line.from;
                let along = segment.line.ahead.dot(offset);
                let aside = segment.line.ahead.perp_dot(offset).abs();
                let is_in_way = aside < radius + AUTOAIM_MARGIN
                    && (0.0..segment.length + radius).contains(&along);
                is_in_way.then_some(segment.start + along - radius)
            };
            for victim in self.victims_of(id) {
                found.extend(distance_to(self.hitbox(victim)).map(|distance| Target {
                    victim,
                    distance,
                    line,
                }));
            }
        }
        found.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        found
    }
}
