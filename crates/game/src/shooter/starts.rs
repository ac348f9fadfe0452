//! Where the players start. The first has the map's start, and the others the nearest free
//! cells that are not in the first one's way.

use cub3d_format::grid::{SIDES, center};
use cub3d_format::maze::{Arsenal, Pose};
use glam::IVec2;

use super::{Player, PlayerId, Shooter};
use crate::{Loadout, Setup};

/// How many of the nearest cells are looked at, for some that are not ahead of the first player.
const CANDIDATES_PER_PLAYER: usize = 4;

impl Shooter {
    pub(super) fn place_players(&mut self, setup: Setup) {
        let weapons = self.maze.mission.weapons;
        let fresh = Loadout::fresh(weapons.unwrap_or(Arsenal::DEFAULT));
        let carried = setup.carried.filter(|_| weapons.is_some());
        let loadout = carried.map_or(fresh, |carried| carried.entering(fresh));
        let first = Pose {
            position: setup.position.unwrap_or(self.maze.start.position),
            angle: setup.angle.unwrap_or(self.maze.start.angle),
        };
        let others = usize::from(setup.players) - 1;
        let mut cells = self.free_cells_from(first.cell(), 1 + others * CANDIDATES_PER_PLAYER);
        cells.sort_by_key(|&cell| (cell - first.cell()).as_dvec2().dot(first.forward()) > 0.5);
        for id in (0..setup.players).map(PlayerId) {
            // Players for whom there is no room share a cell, and can walk out of each other.
            let pose = match id.index() % cells.len() {
                0 => first,
                index => Pose {
                    position: center(cells[index]),
                    ..first
                },
            };
            let floor = self.field().floor(pose.cell());
            let player = Player::new(id, pose, floor, loadout, self.features);
            self.players.0.push(player);
        }
    }

    /// `start`, and then the nearest cells that are safe to stand in and can be walked to from it.
    /// It stops once it has `count`.
    fn free_cells_from(&self, start: IVec2, count: usize) -> Vec<IVec2> {
        let is_free = |cell: IVec2| {
            let zone = self.maze.zones.at(cell);
            self.field().obstacle(cell).is_none()
                && self.maze.properties(cell).role.is_none()
                && zone.harm == 0
                && zone.mover.is_none()
        };
        let mut cells = vec![start];
        let mut next = 0;
        while next < cells.len() && cells.len() < count {
            for side in SIDES {
                if let Some(cell) = self.link_on_foot(cells[next], side)
                    && is_free(cell)
                    && !cells.contains(&cell)
                {
                    cells.push(cell);
                }
            }
            next += 1;
        }
        cells
    }
}
