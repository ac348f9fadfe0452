//! Generates maps for the three so_long games. Each map has the features by which the loader
//! detects its game.

use cub3d_format::grid::{Grid, SIDES, positions};
use glam::{IVec2, ivec2};

use super::rng::SeededRng;
use super::rooms::{RoomLayout, rows};
use crate::cells::Block;
use crate::dialect::Token;
use crate::hex;

/// More would exceed the limit on moving things in the largest maps.
const MAX_ENEMIES: usize = 500;
/// In cells, from one crossing of a maze to the next.
const MAZE_PITCH: i32 = 3;
const CROSSINGS_PER_GHOST: i32 = 40;
const MAX_GHOSTS: i32 = 4;
/// In cells. A jump rises 2.5 cells, so these need no dash.
const HIGHEST_LEDGE: i32 = 2;
const WIDEST_PIT: i32 = 2;
/// Free cells above the highest ground.
const HEADROOM: i32 = 4;

/// A classic map. Under the subject's rules it has no enemies.
pub(super) fn classic(size: IVec2, seed: u64, has_enemies: bool) -> String {
    let mut layout = RoomLayout::new(size, &mut SeededRng::new(seed));
    let rooms = layout.rooms.cells();
    for room in rooms {
        layout.cells[room.block.min] = b'C';
    }
    let enemies = if has_enemies { MAX_ENEMIES } else { 0 };
    for room in rooms.iter().skip(1).step_by(2).take(enemies) {
        layout.cells[room.block.min.with_x(room.block.max.x)] = b'Z';
    }
    let (start, exit) = (layout.first().middle, layout.last().block.max);
    layout.cells[start] = b'P';
    layout.cells[exit] = b'E';
    rows(&layout.cells).collect()
}

/// A maze with no dead ends, since a ghost would trap the player in one.
pub(super) fn pacman(size: IVec2, seed: u64) -> String {
    let mut rng = SeededRng::new(seed);
    let gaps = ((size - 3) / MAZE_PITCH).max(IVec2::ONE);
    let cell_of = |crossing: IVec2| {
        1 + (crossing.as_i64vec2() * (size - 3).as_i64vec2() / gaps.as_i64vec2()).as_ivec2()
    };
    let mut cells = Grid::new(size, b'1');
    let crossings = Block::between(IVec2::ZERO, gaps);
    // First carve a corridor left or up from each crossing, which connects them all. Then add a
    // second one wherever a crossing has only one.
    for (sides, ways) in [(&[IVec2::NEG_X, IVec2::NEG_Y][..], 1), (&SIDES[..], 2)] {
        for crossing in crossings.cells() {
            let from = cell_of(crossing);
            let possible = sides
                .iter()
                .filter(|&&side| crossings.contains(crossing + side));
            let (open, shut): (Vec<IVec2>, Vec<IVec2>) =
                possible.partition(|&&side| cells[from + side] == b'C');
            if open.len() < ways && !shut.is_empty() {
                let to = cell_of(crossing + rng.choose(&shut));
                Block::between(from, to)
                    .cells()
                    .for_each(|cell| cells[cell] = b'C');
            }
        }
    }
    let ghosts = (crossings.size().element_product() / CROSSINGS_PER_GHOST).clamp(1, MAX_GHOSTS);
    for crossing in crossings.cells().take(ghosts as usize) {
        cells[cell_of(crossing)] = b'G';
    }
    cells[cell_of(gaps)] = b'P';
    // The exit goes in the wall beside the top corridor, where it blocks nothing while it is shut.
    cells[ivec2(2, 2)] = b'E';
    rows(&cells).collect()
}

/// A climb from left to right over ledges and pits of spikes, as a hex map.
pub(super) fn celeste(size: IVec2, seed: u64) -> String {
    const AIR: Token = ['0', '0'];
    const ROCK: Token = ['0', '1'];
    let mut rng = SeededRng::new(seed);
    let mut cells = Grid::new(size, AIR);
    let mut column = |x: i32, height: i32, on_top: Token| {
        (size.y - height..size.y).for_each(|y| cells[ivec2(x, y)] = ROCK);
        cells[ivec2(x, size.y - height - 1)] = on_top;
    };
    let summit = (size.y - HEADROOM).max(2);
    let mut berries = Vec::new();
    let mut height = 2;
    let mut x = 0;
    while x < size.x {
        // The last ledge absorbs a remainder that is too short for another ledge.
        let length = 3 + rng.below(3);
        let end = if x + length + WIDEST_PIT + 3 > size.x {
            size.x
        } else {
            x + length
        };
        for x in x..end {
            let scenery = [['3', '4'], ['3', '5'], AIR, AIR, AIR];
            column(x, height, *rng.choose(&scenery));
        }
        if x == 0 {
            column(1, height, ['x', 'P']);
        }
        if x == 0 || rng.one_in(3) {
            berries.push(ivec2(x + 2, size.y - height - 3));
        }
        if end == size.x {
            column(size.x - 1, height, ['x', 'E']);
            break;
        }
        let pit = rng.below(WIDEST_PIT + 1);
        (end..end + pit).for_each(|x| column(x, (height - 2).max(1), ['3', '0']));
        x = end + pit;
        let is_behind = i64::from(height) * i64::from(size.x) < i64::from(summit) * i64::from(x);
        let rise = if is_behind {
            1 + rng.below(HIGHEST_LEDGE)
        } else {
            rng.below(3) - 1
        };
        height = (height + rise.min(HIGHEST_LEDGE - pit / WIDEST_PIT)).clamp(2, summit);
    }
    for berry in berries {
        cells[berry] = ['x', 'C'];
    }
    let mut text = String::new();
    for cell in positions(size) {
        text.extend(hex::fitted(cell, size, |cell| cells[cell]).unwrap_or(cells[cell]));
        if cell.x == size.x - 1 {
            text.push('\n');
        }
    }
    text
}
