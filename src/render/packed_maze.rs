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
use crate::format::image::{Clip, Image};
use crate::format::maze::{Lamp, Maze, Rgb, Role, Span, Surface, Tile, TileProperties};
use crate::grid::Grid;

pub(crate) const FIRST_DOOR: u8 = 64;
pub(crate) const FIRST_WALL: u8 = 128;
const SOLID_KINDS: usize = 256 - FIRST_DOOR as usize;

/// Between the lamps of a map that has some and names no `AMBIENT`. One that has none is fully lit.
const DUSK: Rgb = [104, 104, 122];
/// Just enough to tell far from near.
const THIN_AIR: (Rgb, f32) = ([0; 3], 0.012);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextureKind {
    /// Repeats, and ignores alpha.
    Surface,
    /// Ends at its edges, and uses alpha.
    Cutout,
}

#[derive(PartialEq)]
pub(crate) struct Texture {
    pub image: Image,
    pub role: TextureKind,
    /// It is as bright in the dark.
    pub glows: bool,
}

/// The textures of a clip, which follow one another.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Animation {
    first: u16,
    frames: u8,
    ticks_a_frame: u8,
}

impl Animation {
    pub fn at(self, time: u32) -> TextureId {
        TextureId(
            u32::from(self.first)
                + time / u32::from(self.ticks_a_frame.max(1)) % u32::from(self.frames.max(1)),
        )
    }

    /// As shaders take it.
    pub fn packed(self) -> u32 {
        u32::from(self.first) | u32::from(self.frames) << 16 | u32::from(self.ticks_a_frame) << 24
    }

    /// In a door's table, the third entry is set only for a secret wall.
    pub fn is_set(self) -> bool {
        self.frames > 0
    }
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
    /// By byte, from `FIRST_DOOR`. For a wall, what one sees looking north, east, south and west. For a door, its
    /// panel and then its jamb.
    pub faces: [[Animation; 4]; SOLID_KINDS],
    pub floor: Plane,
    pub ceiling: Plane,
    pub textures: Vec<Texture>,
    pub ambient: Rgb,
    /// With the share of the view that it hides in each cell.
    pub fog: (Rgb, f32),
    /// In reading order.
    lamps: Vec<(IVec2, Lamp)>,
    /// The largest radius among them.
    lamp_reach: i32,
}

impl PackedMaze {
    pub const BORDER: IVec2 = IVec2::ONE;

    /// For a assets that is only ever an overlay.
    pub fn empty() -> Self {
        let (cells, faces) = (
            Grid::new(IVec2::ONE, FIRST_WALL),
            [[Animation::default(); 4]; SOLID_KINDS],
        );
        let textures = vec![Texture {
            image: Arc::new(image::RgbaImage::new(1, 1)),
            role: TextureKind::Surface,
            glows: false,
        }];
        Self {
            cells,
            faces,
            floor: Plane::Color([0; 4]),
            ceiling: Plane::Color([0; 4]),
            textures,
            ambient: [255; 3],
            fog: THIN_AIR,
            lamps: Vec::new(),
            lamp_reach: 0,
        }
    }

    pub fn new(maze: &Maze) -> Self {
        let mut world = Self::empty();
        let bytes = world.add_tiles(maze);
        let tile =
            |at: IVec2| usize::from(maze.cells.get(at - Self::BORDER).unwrap_or(Maze::OUTSIDE));
        world.cells = Grid::from_fn(maze.cells.size() + 2 * Self::BORDER, |at| bytes[tile(at)]);
        measure_clearance(&mut world.cells);
        [world.floor, world.ceiling] = [&maze.floor, &maze.ceiling].map(|surface| match surface {
            &Surface::Color([red, green, blue]) => Plane::Color([red, green, blue, 255]),
            Surface::Image(image) => Plane::Texture(
                world
                    .add_clip(&Clip::still(image.clone()), TextureKind::Surface)
                    .at(0),
            ),
            Surface::Sky(image) => Plane::Sky(
                world
                    .add_clip(&Clip::still(image.clone()), TextureKind::Surface)
                    .at(0),
            ),
        });
        world.lamps = maze.find(|properties| properties.lamp).collect();
        world.lamp_reach = maze
            .properties
            .iter()
            .filter_map(|properties| properties.lamp)
            .map(|lamp| lamp.radius as i32 + 1)
            .max()
            .unwrap_or(0);
        world.ambient = maze
            .atmosphere
            .ambient
            .unwrap_or(if world.lamps.is_empty() {
                [255; 3]
            } else {
                DUSK
            });
        world.fog = maze.atmosphere.fog.unwrap_or(THIN_AIR);
        world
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
    pub fn add_clip(&mut self, clip: &Clip, role: TextureKind) -> Animation {
        let is_first = |known: &Texture| {
            (known.role, known.glows) == (role, clip.glows)
                && Arc::ptr_eq(&known.image, &clip.frames[0])
        };
        let first = self.textures.iter().position(is_first).unwrap_or_else(|| {
            self.textures
                .extend(clip.frames.iter().map(|image| Texture {
                    image: image.clone(),
                    role,
                    glows: clip.glows,
                }));
            self.textures.len() - clip.frames.len()
        });
        Animation {
            first: first as u16,
            frames: clip.frames.len() as u8,
            ticks_a_frame: (60.0 / clip.fps).round() as u8,
        }
    }

    /// Returns each tile's byte.
    fn add_tiles(&mut self, maze: &Maze) -> Vec<u8> {
        let (mut next_door, mut next_wall) = ([FIRST_DOOR, FIRST_DOOR + 1], FIRST_WALL);
        let take = |next: &mut u8, step: u8| std::mem::replace(next, *next + step);
        let add = |(tile, properties): (&Tile, &TileProperties)| {
            let (byte, faces) = match tile {
                Tile::Floor | Tile::Sprite(_) => return FIRST_DOOR - 1,
                Tile::Wall(faces) => (take(&mut next_wall, 1), faces.each_ref().map(Some)),
                Tile::Door { span, panel, jamb } => {
                    let secret = Some(panel).filter(|_| properties.role == Some(Role::Secret));
                    (
                        take(&mut next_door[usize::from(*span == Span::NorthSouth)], 2),
                        [Some(panel), Some(jamb), secret, None],
                    )
                }
            };
            self.faces[usize::from(byte - FIRST_DOOR)] = faces.map(|clip| {
                clip.map(|clip| self.add_clip(clip, TextureKind::Surface))
                    .unwrap_or_default()
            });
            byte
        };
        maze.tiles.iter().zip(&maze.properties).map(add).collect()
    }
}

/// Lowers each open cell to its distance from the nearest solid one, less one, by the two-pass chamfer transform.
fn measure_clearance(cells: &mut Grid<u8>) {
    let inner = cells.size() - 2 * PackedMaze::BORDER;
    let mut relax = |at: IVec2, towards: i32| {
        let at = at + PackedMaze::BORDER;
        if cells[at] < FIRST_DOOR {
            let through = |offset: IVec2| match cells[at + offset * towards] {
                FIRST_DOOR.. => 0,
                clearance => clearance + 1,
            };
            cells[at] = [ivec2(1, 0), ivec2(-1, 1), ivec2(0, 1), ivec2(1, 1)]
                .map(through)
                .into_iter()
                .fold(cells[at], u8::min);
        }
    };
    crate::grid::positions(inner).for_each(|at| relax(at, -1));
    crate::grid::positions(inner)
        .rev()
        .for_each(|at| relax(at, 1));
}
