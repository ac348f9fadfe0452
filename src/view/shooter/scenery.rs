//! The billboards that stand in a level, found without looking at all of it.

use glam::{IVec2, Vec2, ivec2};

use crate::format::maze::{Maze, Tile};
use crate::grid::Grid;
use crate::render::packed_maze::{Animation, PackedMaze, TextureKind};
use crate::render::scene::{Billboard, Scene};

/// A block of 8x8 cells is one `u64`, with a bit for each cell that has a billboard.
const BLOCK: i32 = 8;
/// In blocks. At 256 cells a billboard is four pixels high.
const FARTHEST_RING: i32 = 32;
/// Past this many, farther rings are left out: they are behind the others.
const ENOUGH: usize = 4096;

pub(super) struct Scenery {
    /// Empty if the level has none.
    blocks: Grid<u64>,
    /// By tile.
    textures: Vec<Option<Animation>>,
}

impl Scenery {
    pub fn new(maze: &Maze, world: &mut PackedMaze) -> Self {
        let texture = |tile: &Tile| match tile {
            Tile::Sprite(clip) => Some(world.add_clip(clip, TextureKind::Cutout)),
            _ => None,
        };
        let textures: Vec<Option<Animation>> = maze.tiles.iter().map(texture).collect();
        let mut blocks = Grid::new(IVec2::ZERO, 0);
        if textures.iter().any(Option::is_some) {
            blocks = Grid::new((maze.cells.size() + BLOCK - 1) / BLOCK, 0);
            for (cell, _) in maze
                .cells
                .iter()
                .filter(|&(_, tile)| textures[usize::from(tile)].is_some())
            {
                blocks[cell / BLOCK] |= 1 << (cell.y % BLOCK * BLOCK + cell.x % BLOCK);
            }
        }
        Self { blocks, textures }
    }

    /// Adds those that are ahead of the camera, ring by ring outwards.
    pub fn gather(
        &self,
        maze: &Maze,
        Scene {
            camera,
            billboards,
            time,
            ..
        }: &mut Scene,
    ) {
        let center = camera.cell_and_eye().0 / BLOCK;
        for radius in 0..FARTHEST_RING.min(self.blocks.size().max_element()) {
            if billboards.len() > ENOUGH {
                break;
            }
            for block in ring(radius).map(|offset| center + offset) {
                let mut bits = self.blocks.get(block).unwrap_or(0);
                while bits != 0 {
                    let bit = bits.trailing_zeros() as i32;
                    bits &= bits - 1;
                    let cell = block * BLOCK + ivec2(bit % BLOCK, bit / BLOCK);
                    let position = cell.as_dvec2() + 0.5;
                    if let Some(animation) = self.textures[usize::from(maze.cells[cell])]
                        && (position - camera.position).as_vec2().dot(camera.forward) > 0.0
                    {
                        // Neighbours are out of step, so that a row of torches does not dance as one.
                        let texture = animation.at(*time + (7 * cell.x + 13 * cell.y) as u32);
                        billboards.push(Billboard {
                            position,
                            base: 0.0,
                            size: Vec2::ONE,
                            texture,
                            on_wall: None,
                        });
                    }
                }
            }
        }
    }
}

/// The outline of a square round the origin.
fn ring(radius: i32) -> impl Iterator<Item = IVec2> {
    let side = (-radius..radius).map(move |along| ivec2(along, -radius));
    side.flat_map(|at| [at, at.perp(), -at, -at.perp()])
        .chain((radius == 0).then_some(IVec2::ZERO))
}
