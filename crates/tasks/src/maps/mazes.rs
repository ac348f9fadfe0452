//! Perfect mazes: there is one way between any two rooms. A room is one cell, at odd coordinates.

use cub3d_format::grid::{Grid, SIDES, positions};
use glam::IVec2;

use super::{Dice, FLOOR, Layout, START, Sketch, WALL};

/// Walls that tell one place from another.
const LANDMARKS: [&str; 4] = ["brick", "hedge", "bookcase", "metal"];
/// One wall in so many is a landmark.
const WALLS_PER_LANDMARK: usize = 5;

struct Maze {
    sketch: Sketch,
    /// Each room, with its distance in rooms from the start. A room comes after its parent.
    rooms: Vec<(IVec2, usize)>,
    /// The room before each, on the way from the start.
    parents: Grid<IVec2>,
}

impl Maze {
    /// Digs from a random start, depth first.
    fn dig(size: i32, dice: &mut Dice) -> Self {
        let cells = IVec2::splat(2 * size + 1);
        let mut sketch = Sketch::new(cells, ["stone", "builtin:flagstone", "builtin:beams"]);
        let start = 2 * IVec2::new(dice.within(0..size), dice.within(0..size)) + 1;
        sketch.cells[start] = START;
        let mut rooms = vec![(start, 0)];
        let mut parents = Grid::new(cells, start);
        let mut way = vec![start];
        let mut sides = Vec::new();
        while let Some(&room) = way.last() {
            let is_undug = |side: &IVec2| sketch.cells.get(room + 2 * side) == Some(WALL);
            sides.clear();
            sides.extend(SIDES.into_iter().filter(is_undug));
            if sides.is_empty() {
                way.pop();
                continue;
            }
            let side = dice.choose(&sides);
            let next = room + 2 * side;
            sketch.cells[room + side] = FLOOR;
            sketch.cells[next] = FLOOR;
            parents[next] = room;
            rooms.push((next, way.len()));
            way.push(next);
        }
        Self {
            sketch,
            rooms,
            parents,
        }
    }

    /// Puts the exit in a wall of the farthest room, and returns that room.
    fn place_exit(&mut self) -> IVec2 {
        let is_outer = |cell: IVec2| {
            cell.min_element() == 0 || cell.max_element() == self.sketch.cells.size().x - 1
        };
        // An inner wall could be reached from its other side.
        let outer_wall = |room: IVec2| {
            SIDES
                .map(|side| room + side)
                .into_iter()
                .find(|&it| is_outer(it))
        };
        let exits = self
            .rooms
            .iter()
            .filter_map(|&(room, distance)| Some((distance, room, outer_wall(room)?)));
        let (_, room, wall) = exits
            .max_by_key(|&(distance, ..)| distance)
            .expect("a corner is a room");
        self.sketch.place(wall, "exit");
        room
    }

    fn finish(mut self, name: &str, dice: &mut Dice) -> Layout {
        let cells = &self.sketch.cells;
        let mut walls = Vec::from_iter(positions(cells.size()).filter(|&cell| cells[cell] == WALL));
        let tiles = LANDMARKS.map(|image| self.sketch.tile(format_args!("wall builtin:{image}")));
        let count = (walls.len() / WALLS_PER_LANDMARK).max(tiles.len());
        for &tile in tiles.iter().cycle().take(count) {
            self.sketch.cells[dice.draw(&mut walls)] = tile;
        }
        Layout::facing(self.sketch.load(name), dice.angle())
    }
}

pub fn maze(size: i32, seed: u64) -> Layout {
    let mut dice = Dice::new(seed);
    let mut maze = Maze::dig(size, &mut dice);
    maze.place_exit();
    maze.finish("maze.cub", &mut dice)
}

/// A maze with a locked door on the way to the exit. The key is in a room before the door: off that
/// way if there is such a room.
pub fn key_door(size: i32, seed: u64) -> Layout {
    let mut dice = Dice::new(seed);
    let mut maze = Maze::dig(size, &mut dice);
    let (start, _) = maze.rooms[0];
    let mut way = vec![maze.place_exit()];
    while let Some(&room) = way.last().filter(|&&room| room != start) {
        way.push(maze.parents[room]);
    }
    // The door is in the last third of the way.
    let behind_door = way[dice.within(0..way.len() as i32 / 3) as usize];
    maze.sketch
        .place((behind_door + maze.parents[behind_door]) / 2, "lock gold");

    let mut is_locked_in = Grid::new(maze.sketch.cells.size(), false);
    let mut is_on_way = is_locked_in.clone();
    for &room in &way {
        is_on_way[room] = true;
    }
    let mut open = Vec::new();
    for &(room, _) in &maze.rooms[1..] {
        is_locked_in[room] = room == behind_door || is_locked_in[maze.parents[room]];
        if !is_locked_in[room] {
            open.push(room);
        }
    }
    if open.iter().any(|&room| !is_on_way[room]) {
        open.retain(|&room| !is_on_way[room]);
    }
    maze.sketch.place(dice.choose(&open), "item key-gold");
    maze.finish("key-door.cub", &mut dice)
}
