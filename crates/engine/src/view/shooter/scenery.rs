//! A level's static billboards, found without scanning the whole map.

use std::collections::BTreeSet;

use cub3d_format::grid::{Grid, center};
use cub3d_format::maze::{Maze, Tile};
use cub3d_game::shooter::portals;
use cub3d_render::packed_maze::PackedMaze;
use cub3d_render::scene::{Billboard, Scene};
use cub3d_render::texture::{Animation, TextureKind};
use glam::{DVec2, IVec2, Vec2, ivec2};

use super::snapshot::Snapshot;

/// A block of 8x8 cells is one `u64`, with a bit for each cell that has a billboard.
const BLOCK: i32 = 8;
/// In blocks. At 256 cells a billboard is four pixels high.
const FARTHEST_RING: i32 = 32;
/// In blocks: how far around a portal's mouth billboards are kept, wherever the camera is.
const PORTAL_RINGS: i32 = 5;
/// Past this many billboards, farther rings are left out: they are behind the others.
const BILLBOARD_BUDGET: usize = 4096;
/// Animation offset in ticks per cell, so that a row of torches does not flicker in unison.
const STAGGER: IVec2 = ivec2(7, 13);

pub(super) struct Scenery {
    /// Empty if the level has no sprites.
    blocks: Grid<u64>,
    /// Indexed by tile.
    sprites: Vec<Option<(Animation, Vec2)>>,
    /// The blocks that a portal may show, those nearest to a mouth first. None is empty.
    near_portals: Vec<IVec2>,
}

impl Scenery {
    pub fn new(maze: &Maze, packed: &mut PackedMaze) -> Self {
        let sprite_of = |tile: &Tile| match tile {
            Tile::Sprite { clip, size } => {
                Some((packed.add_clip(clip, TextureKind::Cutout), *size))
            }
            _ => None,
        };
        let sprites: Vec<_> = maze.tiles.iter().map(sprite_of).collect();
        let mut blocks = Grid::new(IVec2::ZERO, 0);
        if sprites.iter().any(Option::is_some) {
            blocks = Grid::new((maze.cells.size() + BLOCK - 1) / BLOCK, 0);
            for (cell, tile) in maze.cells.iter() {
                if sprites[usize::from(tile)].is_some() {
                    let within = cell % BLOCK;
                    blocks[cell / BLOCK] |= 1 << (within.y * BLOCK + within.x);
                }
            }
        }
        Self {
            near_portals: blocks_near_portals(maze, &blocks),
            blocks,
            sprites,
        }
    }

    /// Adds the billboards around the camera, ring by ring outwards, and then those beyond portals.
    pub fn gather(&self, now: Snapshot<'_>, scene: &mut Scene) {
        let may_show = scene.may_show();
        let own_block = scene.camera.cell() / BLOCK;
        let most_rings = FARTHEST_RING.min(self.blocks.size().max_element());
        let mut rings = 0;
        while rings < most_rings && scene.billboards.len() <= BILLBOARD_BUDGET {
            for offset in ring(rings) {
                self.gather_block(own_block + offset, may_show, now, scene);
            }
            rings += 1;
        }
        let enough = scene.billboards.len() + BILLBOARD_BUDGET;
        for &block in &self.near_portals {
            let is_gathered = (block - own_block).abs().max_element() < rings;
            if !is_gathered && scene.billboards.len() <= enough {
                self.gather_block(block, may_show, now, scene);
            }
        }
    }

    fn gather_block(
        &self,
        block: IVec2,
        may_show: impl Fn(DVec2, f32) -> bool,
        now: Snapshot<'_>,
        scene: &mut Scene,
    ) {
        let mut bits = self.blocks.get(block).unwrap_or(0);
        while bits != 0 {
            let bit = bits.trailing_zeros() as i32;
            bits &= bits - 1;
            let cell = block * BLOCK + ivec2(bit % BLOCK, bit / BLOCK);
            let position = center(cell);
            let tile = usize::from(now.shooter.maze.cells[cell]);
            if let Some((animation, size)) = self.sprites[tile]
                && may_show(position, size.x)
            {
                let texture = animation.at(scene.time + cell.dot(STAGGER) as u32);
                scene.billboards.push(Billboard {
                    size,
                    ..Billboard::standing(
                        position,
                        now.floor(now.shooter.maze.home(cell), position),
                        texture,
                    )
                });
            }
        }
    }
}

fn blocks_near_portals(maze: &Maze, blocks: &Grid<u64>) -> Vec<IVec2> {
    let mut seen = BTreeSet::new();
    let mut near = Vec::new();
    for offset in (0..PORTAL_RINGS).flat_map(ring) {
        for portal in portals::all(maze) {
            let block = portal.exit.front() / BLOCK + offset;
            let is_new = seen.insert(block.to_array());
            if is_new && blocks.get(block).unwrap_or(0) != 0 {
                near.push(block);
            }
        }
    }
    near
}

/// The outline of a square round the origin.
fn ring(radius: i32) -> impl Iterator<Item = IVec2> {
    let side = (-radius..radius).map(move |along| ivec2(along, -radius));
    let lone_center = if radius == 0 { Some(IVec2::ZERO) } else { None };
    side.flat_map(|at| [at, at.perp(), -at, -at.perp()])
        .chain(lone_center)
}
