//! The billboards that stand in a level, found without looking at all of it.

use glam::{IVec2, ivec2};

use crate::format::maze::{Maze, Tile};
use crate::grid::{Grid, center};
use crate::render::packed_maze::PackedMaze;
use crate::render::scene::{Billboard, Scene};
use crate::render::texture::{Animation, TextureKind};

/// A block of 8x8 cells is one `u64`, with a bit for each cell that has a billboard.
const BLOCK: i32 = 8;
/// In blocks. At 256 cells a billboard is four pixels high.
const FARTHEST_RING: i32 = 32;
/// Past this many, farther rings are left out: they are behind the others.
const ENOUGH: usize = 4096;
/// In ticks a cell. Neighbours are out of step, so that a row of torches does not dance as one.
const STAGGER: IVec2 = ivec2(7, 13);

pub(super) struct Scenery {
    /// Empty if the level has none.
    blocks: Grid<u64>,
    /// By tile.
    animations: Vec<Option<Animation>>,
}

impl Scenery {
    pub fn new(maze: &Maze, packed: &mut PackedMaze) -> Self {
        let animation_of = |tile: &Tile| match tile {
            Tile::Sprite(clip) => Some(packed.add_clip(clip, TextureKind::Cutout)),
            _ => None,
        };
        let animations: Vec<Option<Animation>> = maze.tiles.iter().map(animation_of).collect();
        let mut blocks = Grid::new(IVec2::ZERO, 0);
        if animations.iter().any(Option::is_some) {
            blocks = Grid::new((maze.cells.size() + BLOCK - 1) / BLOCK, 0);
            for (cell, tile) in maze.cells.iter() {
                if animations[usize::from(tile)].is_some() {
                    let within = cell % BLOCK;
                    blocks[cell / BLOCK] |= 1 << (within.y * BLOCK + within.x);
                }
            }
        }
        Self { blocks, animations }
    }

    /// Adds those that are ahead of the camera, ring by ring outwards.
    pub fn gather(&self, maze: &Maze, scene: &mut Scene) {
        let own_block = scene.camera.cell() / BLOCK;
        for radius in 0..FARTHEST_RING.min(self.blocks.size().max_element()) {
            if scene.billboards.len() > ENOUGH {
                break;
            }
            for offset in ring(radius) {
                self.gather_block(own_block + offset, maze, scene);
            }
        }
    }

    fn gather_block(&self, block: IVec2, maze: &Maze, scene: &mut Scene) {
        let camera = scene.camera;
        let mut bits = self.blocks.get(block).unwrap_or(0);
        while bits != 0 {
            let bit = bits.trailing_zeros() as i32;
            bits &= bits - 1;
            let cell = block * BLOCK + ivec2(bit % BLOCK, bit / BLOCK);
            let position = center(cell);
            let is_ahead = (position - camera.position).as_vec2().dot(camera.forward) > 0.0;
            if is_ahead && let Some(animation) = self.animations[usize::from(maze.cells[cell])] {
                let texture = animation.at(scene.time + cell.dot(STAGGER) as u32);
                scene
                    .billboards
                    .push(Billboard::standing(position, texture));
            }
        }
    }
}

/// The outline of a square round the origin.
fn ring(radius: i32) -> impl Iterator<Item = IVec2> {
    let side = (-radius..radius).map(move |along| ivec2(along, -radius));
    let lone_center = if radius == 0 { Some(IVec2::ZERO) } else { None };
    side.flat_map(|at| [at, at.perp(), -at, -at.perp()])
        .chain(lone_center)
}
