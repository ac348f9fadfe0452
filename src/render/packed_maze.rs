//! A level as rays see it: one byte a cell, and a table of what the bytes look like.
//!
//! | Byte | Cell |
//! | --- | --- |
//! | below [`FIRST_DOOR`] | open, as is all within that many steps: a ray may leap so far |
//! | below [`FIRST_WALL`] | a door; odd if its panel runs north to south |
//! | the rest | a wall |
//!
//! A border of wall surrounds the map, so a ray needs no bounds check.

use std::sync::Arc;

use glam::{IVec2, ivec2};

use super::color::Color;
use super::texture::{Animation, Texture, TextureId, TextureKind};
use crate::format::image::{Clip, Image};
use crate::format::maze::{Lamp, Maze, Rgb, Role, Span, Surface, Tile};
use crate::grid::{Grid, positions};

pub(crate) const FIRST_DOOR: u8 = 64;
pub(crate) const FIRST_WALL: u8 = 128;
const MOST_CLEARANCE: u8 = FIRST_DOOR - 1;
const SOLID_KINDS: usize = 256 - FIRST_DOOR as usize;

/// A wall's entries in [`PackedMaze::faces`], by the way that one looks to see them.
pub(super) const NORTH: usize = 0;
pub(super) const EAST: usize = 1;
pub(super) const SOUTH: usize = 2;
pub(super) const WEST: usize = 3;
/// A door's entries. The last is set only for a secret wall.
pub(super) const DOOR_PANEL: usize = 0;
pub(super) const DOOR_JAMB: usize = 1;
pub(super) const DOOR_SECRET: usize = 2;

/// Between the lamps of a map that has some and names no `AMBIENT`. One that has none is fully lit.
const DUSK: Rgb = [104, 104, 122];
const FULLY_LIT: Rgb = [255; 3];
/// Just enough to tell far from near.
const THIN_AIR: Haze = Haze {
    color: [0; 3],
    density: 0.012,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Haze {
    pub color: Rgb,
    /// The share of the view that it hides in each cell.
    pub density: f32,
}

/// A floor or a ceiling.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Plane {
    Color(Color),
    Texture(TextureId),
    Sky(TextureId),
}

pub(crate) struct PackedMaze {
    /// Cell (x, y) of the map is at (x + 1, y + 1).
    pub cells: Grid<u8>,
    /// By byte, from `FIRST_DOOR`. See [`NORTH`] and [`DOOR_PANEL`].
    pub faces: [[Animation; 4]; SOLID_KINDS],
    pub floor: Plane,
    pub ceiling: Plane,
    pub textures: Vec<Texture>,
    pub ambient: Rgb,
    pub fog: Haze,
    /// In reading order.
    lamps: Vec<(IVec2, Lamp)>,
    /// The largest radius among them.
    lamp_reach: i32,
}

impl PackedMaze {
    pub const BORDER: IVec2 = IVec2::ONE;

    /// For a game that is only ever an overlay.
    pub fn empty() -> Self {
        let blank = Texture {
            image: Arc::new(image::RgbaImage::new(1, 1)),
            kind: TextureKind::Surface,
            glows: false,
        };
        Self {
            cells: Grid::new(IVec2::ONE, FIRST_WALL),
            faces: [[Animation::default(); 4]; SOLID_KINDS],
            floor: Plane::Color([0; 4]),
            ceiling: Plane::Color([0; 4]),
            textures: vec![blank],
            ambient: FULLY_LIT,
            fog: THIN_AIR,
            lamps: Vec::new(),
            lamp_reach: 0,
        }
    }

    pub fn new(maze: &Maze) -> Self {
        let mut packed = Self::empty();
        let bytes = packed.add_tiles(maze);
        packed.cells = Grid::from_fn(maze.cells.size() + 2 * Self::BORDER, |at| {
            let tile = maze.cells.get(at - Self::BORDER).unwrap_or(Maze::OUTSIDE);
            bytes[usize::from(tile)]
        });
        measure_clearance(&mut packed.cells);
        packed.floor = packed.add_plane(&maze.floor);
        packed.ceiling = packed.add_plane(&maze.ceiling);
        packed.add_atmosphere(maze);
        packed
    }

    /// Every lamp that could reach a cell, and some that cannot.
    pub fn lamps_near(&self, cell: IVec2) -> impl Iterator<Item = (IVec2, Lamp)> {
        let reach = self.lamp_reach;
        (cell.y - reach..=cell.y + reach).flat_map(move |y| {
            let from = |x: i32| self.lamps.partition_point(|(at, _)| (at.y, at.x) < (y, x));
            self.lamps[from(cell.x - reach)..from(cell.x + reach + 1)]
                .iter()
                .copied()
        })
    }

    /// The textures of a clip, which are added if they are new.
    pub fn add_clip(&mut self, clip: &Clip, kind: TextureKind) -> Animation {
        let is_first_frame = |known: &Texture| {
            known.kind == kind
                && known.glows == clip.glows
                && Arc::ptr_eq(&known.image, &clip.frames[0])
        };
        if let Some(first) = self.textures.iter().position(is_first_frame) {
            return Animation::new(first, clip);
        }
        let first = self.textures.len();
        for image in clip.frames.iter() {
            self.textures.push(Texture {
                image: image.clone(),
                kind,
                glows: clip.glows,
            });
        }
        Animation::new(first, clip)
    }

    fn add_surface(&mut self, clip: &Clip) -> Animation {
        self.add_clip(clip, TextureKind::Surface)
    }

    fn add_plane(&mut self, surface: &Surface) -> Plane {
        let mut add = |image: &Image| self.add_surface(&Clip::still(image.clone())).at(0);
        match surface {
            &Surface::Color([red, green, blue]) => Plane::Color([red, green, blue, 255]),
            Surface::Image(image) => Plane::Texture(add(image)),
            Surface::Sky(image) => Plane::Sky(add(image)),
        }
    }

    fn add_atmosphere(&mut self, maze: &Maze) {
        self.lamps = maze.find(|properties| properties.lamp).collect();
        let kinds_of_lamp = maze
            .properties
            .iter()
            .filter_map(|properties| properties.lamp);
        let reaches = kinds_of_lamp.map(|lamp| lamp.radius as i32 + 1);
        self.lamp_reach = reaches.max().unwrap_or(0);

        let usual = if self.lamps.is_empty() {
            FULLY_LIT
        } else {
            DUSK
        };
        self.ambient = maze.atmosphere.ambient.unwrap_or(usual);
        if let Some((color, density)) = maze.atmosphere.fog {
            self.fog = Haze { color, density };
        }
    }

    /// Returns each tile's byte.
    fn add_tiles(&mut self, maze: &Maze) -> Vec<u8> {
        let mut next_east_west_door = FIRST_DOOR;
        let mut next_north_south_door = FIRST_DOOR + 1;
        let mut next_wall = FIRST_WALL;
        let mut bytes = Vec::new();
        for (tile, properties) in maze.tiles.iter().zip(&maze.properties) {
            match tile {
                Tile::Floor | Tile::Sprite(_) => bytes.push(MOST_CLEARANCE),
                Tile::Wall(clips) => {
                    let faces = clips.each_ref().map(|clip| self.add_surface(clip));
                    self.faces[usize::from(next_wall - FIRST_DOOR)] = faces;
                    bytes.push(next_wall);
                    next_wall += 1;
                }
                Tile::Door { span, panel, jamb } => {
                    let mut faces = [Animation::default(); 4];
                    faces[DOOR_PANEL] = self.add_surface(panel);
                    faces[DOOR_JAMB] = self.add_surface(jamb);
                    if properties.role == Some(Role::Secret) {
                        faces[DOOR_SECRET] = faces[DOOR_PANEL];
                    }
                    let next_door = match span {
                        Span::EastWest => &mut next_east_west_door,
                        Span::NorthSouth => &mut next_north_south_door,
                    };
                    self.faces[usize::from(*next_door - FIRST_DOOR)] = faces;
                    bytes.push(*next_door);
                    *next_door += 2;
                }
            }
        }
        bytes
    }
}

/// Lowers each open cell to its distance from the nearest solid one, less one, by the two-pass
/// chamfer transform.
fn measure_clearance(cells: &mut Grid<u8>) {
    const LATER: [IVec2; 4] = [ivec2(1, 0), ivec2(-1, 1), ivec2(0, 1), ivec2(1, 1)];
    let earlier = LATER.map(|offset| -offset);
    let inner = cells.size() - 2 * PackedMaze::BORDER;
    for at in positions(inner) {
        relax(cells, at + PackedMaze::BORDER, earlier);
    }
    for at in positions(inner).rev() {
        relax(cells, at + PackedMaze::BORDER, LATER);
    }
}

/// Lowers an open cell to at most one more than any of these neighbours.
#[inline]
fn relax(cells: &mut Grid<u8>, at: IVec2, neighbours: [IVec2; 4]) {
    let mut clearance = cells[at];
    if clearance >= FIRST_DOOR {
        return;
    }
    for offset in neighbours {
        let through = match cells[at + offset] {
            FIRST_DOOR.. => 0,
            open => open + 1,
        };
        clearance = clearance.min(through);
    }
    cells[at] = clearance;
}
