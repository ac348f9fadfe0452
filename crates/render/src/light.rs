//! The light map's layout, and the sun. The lighting model is in `shaders/lighting.wgsl`.

use cub3d_format::grid::Grid;
use cub3d_format::maze::Sun;
use glam::{IVec2, Vec2, Vec3};

use super::packed_maze::PackedMaze;
use super::rays::GRID_BORDER;
use super::srgb;

/// In cells: the side of the largest window.
pub(super) const WINDOW: i32 = 128;
/// Light map texels along each side of a cell.
pub(super) const TEXELS_PER_CELL: u32 = 8;
/// In cells: the distance from the window's centre within which the light map applies at full
/// strength.
pub(super) const FULLY_COVERED: i32 = WINDOW / 2 - 10;
pub(super) const LIGHT_COVERED: f32 = FULLY_COVERED as f32;

/// With heights, each cell is lit at four layers, from its floor to its ceiling height. They are
/// the first pages of the light map; `shaders/terrain/light.wgsl` describes the others.
pub(super) const TOP_LAYER: f32 = CEILING_PAGE as f32;
pub(super) const CEILING_PAGE: u32 = 3;
pub(super) const FLOOR_PAGE: u32 = 4;
pub(super) const SUN_PAGE: u32 = 5;
/// The pages of one *set*. A second set lights upper storeys and pieces.
pub(super) const PAGES: u32 = 6;
/// The layers of one set.
#[cfg(feature = "gpu")]
pub(super) const SET_LAYERS: f32 = TOP_LAYER + 1.0;
/// In cells: the length of shadow rays to the sun. Anything farther casts no shadow.
pub(super) const SUN_REACH: f32 = 40.0;
/// The brightness of a white sun on a face turned to it, relative to white ambient light.
const SUN_STRENGTH: f32 = 1.8;

/// The square of cells that a light map has room for. A small map has a small one, in which no
/// place wraps round.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// A power of two.
    pub side: i32,
}

impl Window {
    pub fn of(maze: &PackedMaze) -> Self {
        let longest = maze.cells.size().max_element().min(WINDOW) as u32;
        Self {
            side: longest.next_power_of_two() as i32,
        }
    }

    #[inline(always)]
    pub fn place(self, cell: IVec2) -> IVec2 {
        (cell + GRID_BORDER) & (self.side - 1)
    }

    pub fn grid<T: Copy>(self, value: T) -> Grid<T> {
        Grid::new(IVec2::splat(self.side), value)
    }
}

/// How many pages a terrain's light map has.
pub(super) fn pages(is_shaped: bool) -> u32 {
    if is_shaped { 2 * PAGES } else { PAGES }
}

/// The unit vector towards the sun, with z up.
pub(super) fn towards(sun: Sun) -> Vec3 {
    let level = Vec2::from_angle(sun.bearing.to_radians()).rotate(Vec2::NEG_Y);
    let (rise, run) = sun.elevation.to_radians().sin_cos();
    (level * run).extend(rise)
}

/// The sun's linear colour, or black if there is no sun.
pub(super) fn sunlight(sun: Option<Sun>) -> Vec3 {
    sun.map_or(Vec3::ZERO, |sun| {
        Vec3::from(sun.color.map(srgb::linear)) * SUN_STRENGTH
    })
}
