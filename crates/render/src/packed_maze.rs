//! A level as rays see it: one byte a cell, and a table of what the bytes look like.
//!
//! | Byte | Cell |
//! | --- | --- |
//! | below [`FIRST_DOOR`] | open, as is all within that many steps: a ray may leap so far |
//! | below [`FIRST_WALL`] | a door; odd if its panel runs north to south |
//! | the rest | a wall |
//!
//! A world that is more than one flat storey is drawn from its `PackedTerrain` instead.

use cub3d_format::grid::Grid;
use cub3d_format::image::{Clip, Trimmed};
use cub3d_format::maze::{Lamp, Maze, PanelAxis, Rgb, Role, Sun, Surface, Tile};
use cub3d_format::zones::Circuit;
use glam::IVec2;

use super::clearance::measure_clearance;
use super::color::Color;
use super::cpu::IdleLightMaps;
use super::rays::{DOOR_JAMB, DOOR_PANEL, GRID_BORDER};
use super::terrain::{PackedTerrain, PackedZone};
use super::texture::{Animation, TextureId, TextureKind, Textures};

pub const FIRST_DOOR: u8 = 64;
pub const FIRST_WALL: u8 = 128;
const MAX_CLEARANCE: u8 = FIRST_DOOR - 1;
const SOLID_KINDS: usize = 256 - FIRST_DOOR as usize;

/// The entry of a door in [`PackedMaze::faces`] that is set only for a secret wall.
pub(super) const DOOR_SECRET: usize = 2;

/// The ambient light of a map with lamps or a sun but no `AMBIENT`. A map with neither is fully
/// lit.
const DEFAULT_AMBIENT: Rgb = [104, 104, 122];
const FULLY_LIT: Rgb = [255; 3];
/// The fog of a map that sets none: just enough to tell far from near.
const DEFAULT_FOG: Fog = Fog {
    color: [0; 3],
    density: 0.012,
};

#[derive(Clone, Copy, Debug)]
pub struct Fog {
    pub color: Rgb,
    /// The fraction of the view that each cell of fog hides.
    pub density: f32,
}

impl Fog {
    /// How many times each cell of fog halves visibility.
    pub(super) fn halvings(self) -> f32 {
        /// The minimum visibility through one cell of fog, which keeps the logarithm finite.
        const MIN_VISIBILITY: f32 = 1e-6;
        -(1.0 - self.density).max(MIN_VISIBILITY).log2()
    }
}

/// A floor or a ceiling.
#[derive(Clone, Copy, Debug)]
pub enum Plane {
    Color(Color),
    Texture(Animation),
    Sky(TextureId),
}

#[derive(Clone, Copy)]
pub struct PlacedLamp {
    pub cell: IVec2,
    pub lamp: Lamp,
    /// The lamp is dark unless this circuit is on.
    pub awaits: Option<Circuit>,
}

#[derive(Clone)]
pub struct PackedMaze {
    /// Cell (x, y) of the map is at (x + 1, y + 1).
    pub cells: Grid<u8>,
    /// Indexed by cell byte minus `FIRST_DOOR`: a wall's four faces, or a door's panel and jamb.
    pub faces: [[Animation; 4]; SOLID_KINDS],
    pub floor: Plane,
    pub ceiling: Plane,
    /// The floor and ceiling as a zone, for drawing a flat maze as spans.
    pub(super) default_zone: PackedZone,
    pub terrain: Option<PackedTerrain>,
    pub textures: Textures,
    /// How far down the sky's image the horizon is, as a share of its height.
    pub(super) sky_horizon: f32,
    pub sun: Option<Sun>,
    pub ambient: Rgb,
    pub fog: Fog,
    /// In reading order.
    pub(super) lamps: Vec<PlacedLamp>,
    /// A bound on the radius of every lamp, in whole cells.
    lamp_reach: i32,
    pub(super) light_maps: IdleLightMaps,
}

impl PackedMaze {
    /// An empty maze, for a game that draws only an overlay.
    pub fn empty() -> Self {
        Self {
            cells: Grid::new(IVec2::ONE, FIRST_WALL),
            faces: [[Animation::default(); 4]; SOLID_KINDS],
            floor: Plane::Color([0; 4]),
            ceiling: Plane::Color([0; 4]),
            default_zone: PackedZone::default(),
            terrain: None,
            textures: Textures::new(),
            sky_horizon: 1.0,
            sun: None,
            ambient: FULLY_LIT,
            fog: DEFAULT_FOG,
            lamps: Vec::new(),
            lamp_reach: 0,
            light_maps: IdleLightMaps::default(),
        }
    }

    pub fn new(maze: &Maze) -> Self {
        let mut packed = Self::empty();
        let bytes = packed.add_tiles(maze);
        packed.cells = Grid::from_fn(maze.cells.size() + 2 * GRID_BORDER, |at| {
            let tile = maze.cells.get(at - GRID_BORDER).unwrap_or(Maze::OUTSIDE);
            bytes[usize::from(tile)]
        });
        measure_clearance(&mut packed.cells, relax);
        packed.floor = packed.add_plane(&maze.zones.usual().floor);
        packed.ceiling = packed.add_plane(&maze.zones.usual().ceiling);
        packed.default_zone = PackedZone::new(maze.zones.usual(), &mut packed.textures);
        packed.terrain = (!maze.is_flat()).then(|| PackedTerrain::new(maze, &mut packed.textures));
        packed.add_atmosphere(maze);
        packed
    }

    /// Switches a flat maze to the terrain renderer, since the faster flat one supports only an eye
    /// at half the walls' height.
    pub fn allow_any_eye_height(&mut self, maze: &Maze) {
        if self.terrain.is_none() {
            self.terrain = Some(PackedTerrain::new(maze, &mut self.textures));
        }
    }

    /// Multiplies the ambient light of the map and of each zone by `factor`, clamped to white.
    pub fn brighten(&mut self, factor: f64) {
        let zones = self
            .terrain
            .iter_mut()
            .flat_map(|terrain| &mut terrain.zones);
        let of_zones = zones.filter_map(|zone| zone.ambient.as_mut());
        for channel in of_zones.chain([&mut self.ambient]).flatten() {
            *channel = (f64::from(*channel) * factor).round() as u8;
        }
    }

    /// Every lamp that could reach a cell, and some that cannot.
    pub fn lamps_near(&self, cell: IVec2) -> impl Iterator<Item = PlacedLamp> {
        let reach = self.lamp_reach;
        (cell.y - reach..=cell.y + reach).flat_map(move |y| {
            let from = |x: i32| {
                self.lamps
                    .partition_point(|it| (it.cell.y, it.cell.x) < (y, x))
            };
            self.lamps[from(cell.x - reach)..from(cell.x + reach + 1)]
                .iter()
                .copied()
        })
    }

    /// The textures of a clip, which are added if they are new.
    pub fn add_clip(&mut self, clip: &Clip, kind: TextureKind) -> Animation {
        self.textures.add(clip, kind)
    }

    /// The textures of a billboard's frames, which are added if they are new.
    pub fn add_billboard_frames(&mut self, frames: &[Trimmed], glows: bool) -> Vec<TextureId> {
        let first = self.textures.add_frames(frames, TextureKind::Cutout, glows);
        let indices = first..first + frames.len();
        indices.map(|index| TextureId(index as u32)).collect()
    }

    fn add_surface(&mut self, clip: &Clip) -> Animation {
        self.add_clip(clip, TextureKind::Surface)
    }

    fn add_plane(&mut self, surface: &Surface) -> Plane {
        match surface {
            &Surface::Color([red, green, blue]) => Plane::Color([red, green, blue, 255]),
            Surface::Image(clip) => Plane::Texture(self.add_surface(clip)),
            Surface::Sky(image) => Plane::Sky(self.add_surface(&Clip::still(image.clone())).at(0)),
        }
    }

    fn add_atmosphere(&mut self, maze: &Maze) {
        self.sky_horizon = 1.0 - maze.atmosphere.land_share;
        let lamps = maze.find(|properties| Some((properties.lamp?, properties.awaits)));
        self.lamps = lamps
            .map(|(cell, (lamp, awaits))| PlacedLamp { cell, lamp, awaits })
            .collect();
        let kinds_of_lamp = maze
            .properties
            .iter()
            .filter_map(|properties| properties.lamp);
        let reaches = kinds_of_lamp.map(|lamp| lamp.radius as i32 + 1);
        self.lamp_reach = reaches.max().unwrap_or(0);

        self.sun = maze.atmosphere.sun;
        let usual = if self.lamps.is_empty() && self.sun.is_none() {
            FULLY_LIT
        } else {
            DEFAULT_AMBIENT
        };
        self.ambient = maze.atmosphere.ambient.unwrap_or(usual);
        if let Some((color, density)) = maze.atmosphere.fog {
            self.fog = Fog { color, density };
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
                Tile::Floor | Tile::Sprite { .. } | Tile::Pane { .. } | Tile::Piece(_) => {
                    bytes.push(MAX_CLEARANCE)
                }
                Tile::Mirror(_) | Tile::Portal { .. } | Tile::Switch { .. } => {
                    bytes.push(FIRST_WALL)
                }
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
                        PanelAxis::EastWest => &mut next_east_west_door,
                        PanelAxis::NorthSouth => &mut next_north_south_door,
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

/// Lowers an open cell's clearance to at most one more than that of any of these neighbours.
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
