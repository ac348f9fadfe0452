//! A level as rays see it: one byte a cell, and a table of what the bytes look like.
//!
//! | Byte | Cell |
//! | --- | --- |
//! | below [`FIRST_DOOR`] | open, as is every cell within that many steps, so a ray may leap that far |
//! | below [`FIRST_WALL`] | a door; odd if its panel runs north to south |
//! | the rest | a wall |
//!
//! A border of wall surrounds the map, so a ray needs no bounds check.

use std::sync::Arc;

use glam::{IVec2, ivec2};

use super::scene::{Color, TextureId};
use crate::format::image::Image;
use crate::format::maze::{Maze, Span, Surface, Tile};
use crate::grid::Grid;

pub(crate) const FIRST_DOOR: u8 = 64;
pub(crate) const FIRST_WALL: u8 = 128;
const SOLID_KINDS: usize = 256 - FIRST_DOOR as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Repeats, and ignores alpha.
    Surface,
    /// Ends at its edges, and uses alpha.
    Cutout,
}

pub(crate) struct Texture {
    pub image: Image,
    pub role: Role,
}

/// A floor or a ceiling.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Plane {
    Color(Color),
    Texture(TextureId),
}

pub(crate) struct World {
    /// Cell (x, y) of the map is at (x + 1, y + 1).
    pub cells: Grid<u8>,
    /// By byte, from `FIRST_DOOR`. For a wall, what one sees looking north, east, south and west. For a door, its
    /// panel and then its jamb.
    pub faces: [[TextureId; 4]; SOLID_KINDS],
    pub floor: Plane,
    pub ceiling: Plane,
    pub textures: Vec<Texture>,
}

impl World {
    pub const BORDER: IVec2 = IVec2::ONE;

    /// For a stage that is only ever an overlay.
    pub fn empty() -> Self {
        let (cells, faces) = (Grid::new(IVec2::ONE, FIRST_WALL), [[TextureId::default(); 4]; SOLID_KINDS]);
        let textures = vec![Texture { image: Arc::new(image::RgbaImage::new(1, 1)), role: Role::Surface }];
        Self { cells, faces, floor: Plane::Color([0; 4]), ceiling: Plane::Color([0; 4]), textures }
    }

    pub fn new(maze: &Maze) -> Self {
        let mut world = Self::empty();
        let bytes = world.add_tiles(&maze.tiles);
        let tile = |at: IVec2| usize::from(maze.cells.get(at - Self::BORDER).unwrap_or(Maze::OUTSIDE));
        world.cells = Grid::from_fn(maze.cells.size() + 2 * Self::BORDER, |at| bytes[tile(at)]);
        measure_clearance(&mut world.cells);
        [world.floor, world.ceiling] = [&maze.floor, &maze.ceiling].map(|surface| match surface {
            &Surface::Color([red, green, blue]) => Plane::Color([red, green, blue, 255]),
            Surface::Image(image) => Plane::Texture(world.texture(image, Role::Surface)),
        });
        world
    }

    /// The id of an image, which is added if it is new.
    pub fn texture(&mut self, image: &Image, role: Role) -> TextureId {
        let known = self.textures.iter().position(|known| known.role == role && Arc::ptr_eq(&known.image, image));
        TextureId(known.unwrap_or_else(|| {
            self.textures.push(Texture { image: image.clone(), role });
            self.textures.len() - 1
        }) as u32)
    }

    /// Returns each tile's byte.
    fn add_tiles(&mut self, tiles: &[Tile]) -> Vec<u8> {
        let (mut doors, mut walls) = (0, 0);
        let add = |tile: &Tile| {
            let (byte, faces) = match tile {
                Tile::Floor | Tile::Sprite(_) => return FIRST_DOOR - 1,
                Tile::Wall(faces) => {
                    walls += 1;
                    (FIRST_WALL + (walls - 1), faces.each_ref())
                }
                Tile::Door { span, panel, jamb } => {
                    doors += 1;
                    (FIRST_DOOR + 2 * (doors - 1) + u8::from(*span == Span::NorthSouth), [panel, jamb, jamb, jamb])
                }
            };
            self.faces[usize::from(byte - FIRST_DOOR)] = faces.map(|image| self.texture(image, Role::Surface));
            byte
        };
        tiles.iter().map(add).collect()
    }
}

/// Lowers each open cell to its distance from the nearest solid one, less one, by the two-pass chamfer transform.
fn measure_clearance(cells: &mut Grid<u8>) {
    let inner = cells.size() - 2 * World::BORDER;
    let mut relax = |at: IVec2, towards: i32| {
        let at = at + World::BORDER;
        if cells[at] < FIRST_DOOR {
            let through = |offset: IVec2| match cells[at + offset * towards] {
                FIRST_DOOR.. => 0,
                clearance => clearance + 1,
            };
            cells[at] =
                [ivec2(1, 0), ivec2(-1, 1), ivec2(0, 1), ivec2(1, 1)].map(through).into_iter().fold(cells[at], u8::min);
        }
    };
    crate::grid::positions(inner).for_each(|at| relax(at, -1));
    crate::grid::positions(inner).rev().for_each(|at| relax(at, 1));
}
