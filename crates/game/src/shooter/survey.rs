//! Which cells the player has seen.
//!
//! This is game state, not render state, so a save restores it. No rule reads it.

use std::sync::Arc;

use cub3d_format::body::Headroom;
use cub3d_format::grid::{Grid, positions};
use cub3d_format::maze::Tile;
use glam::IVec2;

use super::trace::Ray;
use super::{Player, Shooter, portals};

/// In degrees.
const FIELD_OF_VIEW: f64 = 100.0;
/// The view is swept with `RAYS_PER_TICK` rays in each of `SWEEP_TIME` ticks.
const RAYS_PER_TICK: u32 = 8;
const SWEEP_TIME: u32 = 12;
/// In cells.
const REACH: f64 = 30.0;
/// The steepest slope, up or down, at which cells are seen.
const STEEPEST_LOOK: f64 = 2.0;
/// A cell is revealed when the point this far above its floor, in cells, is visible.
const REVEAL_HEIGHT: f64 = 0.75;
/// The minimum distance, in cells, which keeps slopes finite.
const NEAREST: f64 = 0.25;

/// The slopes between which a ray can still see.
#[derive(Clone, Copy)]
struct SlopeRange {
    low: f64,
    high: f64,
}

impl Shooter {
    /// Everything counts as seen in a map that hides nothing.
    pub fn has_seen(&self, cell: IVec2) -> bool {
        let seen = self.seen.as_ref();
        seen.is_none_or(|seen| seen.get(cell) == Some(true))
    }

    pub(super) fn survey(&mut self) {
        if let Some(mut seen) = self.seen.take() {
            for player in self.players.living() {
                self.sweep(player, self.time, &mut |cell| {
                    if seen.get(cell) == Some(false) {
                        Arc::make_mut(&mut seen)[cell] = true;
                    }
                });
            }
            self.seen = Some(seen);
        }
    }

    /// Every cell in view, from one complete sweep.
    pub(super) fn first_survey(&self, players: &[Player]) -> Grid<bool> {
        let mut seen = Grid::new(self.maze.cells.size(), false);
        for player in players {
            for tick in 0..SWEEP_TIME {
                self.sweep(player, tick, &mut |cell| seen[cell] = true);
            }
        }
        seen
    }

    /// Visits the cells seen by one tick's part of the sweep.
    pub(super) fn sweep(&self, player: &Player, tick: u32, visit: &mut impl FnMut(IVec2)) {
        let see = &mut |cell| {
            if self.maze.cells.contains(cell) {
                visit(cell);
            }
        };
        for offset in positions(IVec2::splat(3)) {
            see(player.pose.cell() + offset - 1);
        }
        let open = SlopeRange {
            low: -STEEPEST_LOOK,
            high: STEEPEST_LOOK,
        };
        for ray in 0..RAYS_PER_TICK {
            let place = ray * SWEEP_TIME + tick % SWEEP_TIME;
            let share = f64::from(place) / f64::from(RAYS_PER_TICK * SWEEP_TIME);
            let line = player.eye_line(FIELD_OF_VIEW * (share - 0.5), 0.0);
            self.look_along(line, 0.0, open, see);
        }
    }

    /// `line` is level, and starts at distance `start` from the eye.
    fn look_along(
        &self,
        line: Ray,
        start: f64,
        mut slopes: SlopeRange,
        see: &mut impl FnMut(IVec2),
    ) {
        let field = self.field();
        let mut is_last_seen = true;
        for hit in field.parts_along(line, REACH - start) {
            let distance = (start + hit.distance).max(NEAREST);
            let slope_to = |height: f64| (height - line.height) / distance;
            let tile = self.maze.tile(hit.cell);
            if self.maze.is_wall(hit.part()) {
                if is_last_seen {
                    see(hit.cell);
                }
                if let Some(portal) = portals::at(&self.maze, hit.cell) {
                    let beyond = line.through(portal, hit.distance);
                    // Each portal uses up some reach, so two portals cannot recurse for ever.
                    self.look_along(beyond, distance.max(start + 1.0), slopes, see);
                }
                return;
            }
            // A deck hides nothing, since the map shows a cell and not a storey.
            let room = Headroom {
                floor: field.room(hit.part(), line.at(hit.distance)).floor,
                roof: self.maze.zone(hit.part()).roof(),
            };
            is_last_seen = slope_to(room.floor + REVEAL_HEIGHT) >= slopes.low;
            if is_last_seen {
                see(hit.cell);
            }
            // Clip at both edges of the cell: a floor above the eye hides most at the near edge,
            // and one below it at the far edge.
            let far = (start + hit.exit_distance()).max(NEAREST);
            for distance in [distance, far] {
                slopes.low = slopes.low.max((room.floor - line.height) / distance);
                slopes.high = slopes.high.min((room.roof - line.height) / distance);
            }
            let is_shut = matches!(tile, Tile::Door { .. }) && self.doors.openness(hit.cell) == 0.0;
            if is_shut || slopes.low >= slopes.high {
                return;
            }
        }
    }
}
