//! The map as it is during a game, a cell at a time.

use cub3d_format::grid::positions;
use cub3d_format::maze::Tile;
use cub3d_format::{MapCell, MapCellKind};

use crate::Game;

impl Game {
    /// A cell as it is now, with its current floor height and door openness.
    pub fn cell(&self, coordinates: [i32; 2]) -> MapCell {
        let mut cell = self.level.cell(coordinates);
        let Some(shooter) = self.state.shooter() else {
            return cell;
        };
        let zone = shooter.maze.zone_id(shooter.maze.home(cell.at));
        if shooter.maze.zones.get(zone).mover.is_some() {
            cell.floor = shooter.floors.height(zone);
            cell.floor_range = shooter.floor_range(zone);
        }
        cell.openness = shooter.doors.openness(cell.at);
        if cell.kind == MapCellKind::Switch && shooter.switches.thrown().any(|at| at == cell.at) {
            cell.openness = 1.0;
        }
        if shooter.broken.contains(cell.at) {
            cell.kind = MapCellKind::Floor;
        }
        cell
    }

    /// The doors of every kind, in reading order. This scans every cell of the map.
    pub fn doors(&self) -> impl Iterator<Item = MapCell> {
        let mazes = self
            .state
            .shooter()
            .into_iter()
            .map(|shooter| &shooter.maze);
        let doors = mazes.flat_map(|maze| {
            positions(maze.cells.size()).filter(|&at| matches!(maze.tile(at), Tile::Door { .. }))
        });
        doors.map(|at| self.cell(at.to_array()))
    }
}
