//! The two pictures and the scene's images, ready to be sampled.

use std::sync::OnceLock;

use cub3d_render::packed_maze::{FIRST_DOOR, FIRST_WALL, Plane};
use cub3d_render::scene::Scene;
use cub3d_render::texture::Animation;
use glam::{U8Vec4, UVec3, Vec2, Vec3Swizzles, vec2};
use image::RgbaImage;

use super::casting::WallColumn;
use super::summed_area::SummedAreaTable;
use super::texturing::Coloring;

/// Pictures are compared by the mean colours of patches. This is a patch's size as a fraction of
/// the picture's.
pub(super) const PATCH: Vec2 = vec2(1.0 / 100.0, 1.0 / 60.0);

pub(super) struct Evidence<'a> {
    pub scene: &'a Scene,
    ours: SummedAreaTable,
    theirs: SummedAreaTable,
    /// One table per texture, built on first use.
    textures: Vec<OnceLock<SummedAreaTable>>,
}

impl<'a> Evidence<'a> {
    pub fn new(scene: &'a Scene, ours: &RgbaImage, theirs: &RgbaImage) -> Self {
        let textures = scene.assets.maze.textures.iter();
        Self {
            scene,
            ours: SummedAreaTable::of(ours),
            theirs: SummedAreaTable::of(theirs),
            textures: textures.map(|_| OnceLock::new()).collect(),
        }
    }

    /// The image that a column would show if its wall used the texture for the facing `image_of`.
    /// Doors and legend walls have one image whichever way they face.
    pub fn image_on(&self, column: &WallColumn, image_of: usize) -> &SummedAreaTable {
        let usual_walls = self.scene.assets.maze.faces[usize::from(FIRST_WALL - FIRST_DOOR)];
        if column.image == usual_walls[column.facing] {
            self.image(usual_walls[image_of])
        } else {
            self.image(column.image)
        }
    }

    fn image(&self, animation: Animation) -> &SummedAreaTable {
        let index = animation.at(self.scene.time).0 as usize;
        self.textures[index]
            .get_or_init(|| SummedAreaTable::of(&self.scene.assets.maze.textures[index].image))
    }

    /// The mean colour of a patch of their picture, with any channel swap undone.
    pub fn seen(&self, place: Vec2, extent: Vec2, coloring: Coloring) -> UVec3 {
        let color = self.theirs.mean(place, extent);
        if coloring.swaps_channels {
            color.zyx()
        } else {
            color
        }
    }

    /// The ceiling or floor colour above or below a column's wall. For a textured plane or a sky,
    /// it is sampled from our picture.
    pub fn plane_color(&self, place: Vec2, column: &WallColumn, coloring: Coloring) -> UVec3 {
        let maze = &self.scene.assets.maze;
        let is_floor = (place.y > column.top) != coloring.swaps_planes;
        match if is_floor { maze.floor } else { maze.ceiling } {
            Plane::Color(color) => U8Vec4::from(color).truncate().as_uvec3(),
            Plane::Texture(_) | Plane::Sky(_) => self.ours.mean(place, Vec2::ZERO),
        }
    }
}

/// `count` evenly spaced positions between 0 and 1.
pub(super) fn evenly(count: u32) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| (index as f32 + 0.5) / count as f32)
}
