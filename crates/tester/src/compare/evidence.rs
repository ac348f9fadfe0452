//! The two pictures and the scene's images, ready to be sampled.

use std::sync::OnceLock;

use cub3d_render::packed_maze::{FIRST_DOOR, FIRST_WALL, Plane};
use cub3d_render::scene::Scene;
use cub3d_render::texture::Animation;
use glam::{U8Vec4, UVec3, Vec2, Vec3Swizzles, vec2};
use image::RgbaImage;

use super::blur::Blur;
use super::casting::WallColumn;
use super::texturing::Coloring;

/// Pictures are compared by the means of patches, each of this share of their size.
pub(super) const PATCH: Vec2 = vec2(1.0 / 100.0, 1.0 / 60.0);

pub(super) struct Evidence<'a> {
    pub scene: &'a Scene,
    ours: Blur,
    theirs: Blur,
    /// Those that have been needed.
    textures: Vec<OnceLock<Blur>>,
}

impl<'a> Evidence<'a> {
    pub fn new(scene: &'a Scene, ours: &RgbaImage, theirs: &RgbaImage) -> Self {
        let textures = scene.assets.maze.textures.iter();
        Self {
            scene,
            ours: Blur::of(ours),
            theirs: Blur::of(theirs),
            textures: textures.map(|_| OnceLock::new()).collect(),
        }
    }

    /// The image that a column shows if its wall takes that of the walls that face another way.
    /// A door, or a wall of the legend's, has one image whichever way it faces.
    pub fn image_on(&self, column: &WallColumn, image_of: usize) -> &Blur {
        let usual_walls = self.scene.assets.maze.faces[usize::from(FIRST_WALL - FIRST_DOOR)];
        if column.image == usual_walls[column.facing] {
            self.image(usual_walls[image_of])
        } else {
            self.image(column.image)
        }
    }

    fn image(&self, animation: Animation) -> &Blur {
        let index = animation.at(self.scene.time).0 as usize;
        self.textures[index].get_or_init(|| Blur::of(&self.scene.assets.maze.textures[index].image))
    }

    /// Their patch, with its channels put right.
    pub fn seen(&self, place: Vec2, extent: Vec2, coloring: Coloring) -> UVec3 {
        let color = self.theirs.mean(place, extent);
        if coloring.swaps_channels {
            color.zyx()
        } else {
            color
        }
    }

    /// Above or below a column's wall. Where the plane has an image, our own picture stands in for it.
    pub fn plane_color(&self, place: Vec2, column: &WallColumn, coloring: Coloring) -> UVec3 {
        let maze = &self.scene.assets.maze;
        let is_floor = (place.y > column.top) != coloring.swaps_planes;
        match if is_floor { maze.floor } else { maze.ceiling } {
            Plane::Color(color) => U8Vec4::from(color).truncate().as_uvec3(),
            Plane::Texture(_) | Plane::Sky(_) => self.ours.mean(place, Vec2::ZERO),
        }
    }
}

/// So many places, from 0 to 1.
pub(super) fn evenly(count: u32) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| (index as f32 + 0.5) / count as f32)
}
