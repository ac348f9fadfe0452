//! What to draw, independent of any game.
//!
//! [`Assets`] hold what stays the same for a whole level and are uploaded once. A [`Scene`] holds
//! one frame.

use std::f64::consts::TAU;
use std::sync::Arc;

use cub3d_format::Label;
use glam::{DVec2, Mat2, UVec2, Vec2};
use image::RgbaImage;

pub use super::added_images::{AddedImages, ImageKey};
pub use super::camera::Camera;
pub use super::color::{BLACK, Color, WHITE};

use cub3d_format::image::Image;
use cub3d_format::maze::Lamp;
use cub3d_format::zones::{Circuit, EYE_HEIGHT, ZoneId};

use super::packed_maze::PackedMaze;
pub use super::patch::{Patch, SheetId};
pub use super::rays::{AjarDoor, openness};
use super::terrain::columns_with_bounces;
pub use super::texture::TextureId;

#[derive(Clone)]
pub struct Assets {
    pub maze: PackedMaze,
    /// The images of the overlay, with premultiplied alpha.
    pub sheets: Vec<Image>,
}

impl Assets {
    /// Those of no level.
    pub fn empty() -> Self {
        Self {
            maze: PackedMaze::empty(),
            sheets: Vec::new(),
        }
    }
}

pub struct Scene {
    pub assets: Arc<Assets>,
    /// The size of the whole picture, in pixels.
    pub screen: UVec2,
    /// The size of the world's part of the picture, which is usually all of it.
    pub size: UVec2,
    /// The top left corner of the world's part.
    pub corner: UVec2,
    /// The render scale: the world is drawn at this fraction of `size` and then stretched. The
    /// overlay is not scaled.
    pub scale: f32,
    /// If set, the world is not drawn, and the overlay is drawn on this colour.
    pub backdrop: Option<Color>,
    /// Bake light only where view rays go. The editor sets this, since its assets last only until
    /// the next stroke. A game also bakes behind doors, so that opening one causes no stall.
    pub bakes_only_what_shows: bool,
    pub camera: Camera,
    /// The doors that are not shut, in reading order. Broken panes and switches that are on are
    /// listed as fully open.
    pub doors: Vec<AjarDoor>,
    /// The floors that are not where the map has them.
    pub floors: Vec<MovedFloor>,
    /// The circuits that are on, in order. A lamp that waits for any other is dark.
    pub circuits: Vec<Circuit>,
    pub billboards: Vec<Billboard>,
    pub flashes: Vec<Flash>,
    /// In ticks, for animated textures.
    pub time: u32,
    /// How bright flickering lights are just now, from -1 to 1.
    pub flicker: f32,
    pub overlay: Overlay,
}

impl Scene {
    pub fn new(assets: Arc<Assets>) -> Self {
        let camera = Camera {
            position: DVec2::ZERO,
            height: EYE_HEIGHT as f32,
            forward: Vec2::NEG_Y,
            focal: 1.0,
            stretch: 1.0,
            tilt: 0.0,
        };
        Self {
            assets,
            screen: UVec2::ONE,
            size: UVec2::ONE,
            corner: UVec2::ZERO,
            scale: 1.0,
            backdrop: None,
            bakes_only_what_shows: false,
            camera,
            doors: Vec::new(),
            floors: Vec::new(),
            circuits: Vec::new(),
            billboards: Vec::new(),
            flashes: Vec::new(),
            time: 0,
            flicker: 0.0,
            overlay: Overlay::default(),
        }
    }

    /// Becomes a copy of `other` that can be drawn, and keeps its own memory. The copy shares the
    /// sheet of added images, and cannot add to it.
    pub fn copy_from(&mut self, other: &Self) {
        fn refilled<T: Clone>(own: &mut Vec<T>, items: &[T]) -> Vec<T> {
            items.clone_into(own);
            std::mem::take(own)
        }
        *self = Self {
            assets: other.assets.clone(),
            doors: refilled(&mut self.doors, &other.doors),
            floors: refilled(&mut self.floors, &other.floors),
            circuits: refilled(&mut self.circuits, &other.circuits),
            billboards: refilled(&mut self.billboards, &other.billboards),
            flashes: refilled(&mut self.flashes, &other.flashes),
            overlay: Overlay {
                quads: refilled(&mut self.overlay.quads, &other.overlay.quads),
                images: other.overlay.images.sheet_only(),
            },
            ..*other
        };
    }

    /// Makes what has been composed so far one part of a larger picture. The overlay has to cover
    /// the rest.
    pub fn inset(&mut self, corner: UVec2, screen: UVec2) {
        self.corner = corner;
        self.screen = screen;
        for quad in &mut self.overlay.quads {
            quad.origin += corner.as_vec2();
        }
    }

    pub fn sheet(&self, id: SheetId) -> &RgbaImage {
        match id {
            SheetId::ADDED => self.overlay.images.sheet(),
            SheetId(index) => &self.assets.sheets[index as usize],
        }
    }

    /// Whether a mirror or a portal is ahead, through which any part of the map may show.
    pub(crate) fn may_show_anywhere(&self) -> bool {
        let terrain = self.assets.maze.terrain.as_ref();
        terrain.is_some_and(|it| !columns_with_bounces(it, &self.camera, self.size).is_empty())
    }

    /// Returns a test of whether a billboard of some width can be seen at some position, so that
    /// the others need not be made. The camera must be set.
    pub fn may_show(&self) -> impl Fn(DVec2, f32) -> bool + Copy + use<> {
        let (camera, size) = (self.camera, self.size);
        let shows_anywhere = self.may_show_anywhere();
        move |position, width| {
            shows_anywhere || camera.may_show((position - camera.position).as_vec2(), width, size)
        }
    }

    /// The size at which the world is drawn.
    pub fn scaled_size(&self) -> UVec2 {
        let scale = if self.backdrop.is_none() {
            self.scale
        } else {
            1.0
        };
        let size = (self.size.as_vec2() * scale).round().as_uvec2();
        size.max(UVec2::ONE)
    }

    /// The camera that gives the same view in a picture of `size`.
    pub fn camera_for(&self, size: UVec2) -> Camera {
        Camera {
            focal: self.camera.focal * (size.y as f32 / self.size.y as f32),
            ..self.camera
        }
    }

    /// Empties the scene for a new frame, and keeps its memory.
    pub fn start(&mut self, size: UVec2, scale: f32) {
        self.screen = size;
        self.size = size;
        self.corner = UVec2::ZERO;
        self.scale = scale;
        self.backdrop = None;
        self.doors.clear();
        self.floors.clear();
        self.circuits.clear();
        self.billboards.clear();
        self.flashes.clear();
        self.overlay.quads.clear();
        self.overlay.images.make_room();
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MovedFloor {
    pub zone: ZoneId,
    pub height: f32,
}

/// How a directional billboard picks its picture. The renderer picks it, since a mirror shows a
/// different side than the eye sees.
#[derive(Clone, Copy, Debug)]
pub struct Sides {
    /// The billboard's direction: a unit vector, or zero to face every viewer.
    pub facing: DVec2,
    /// The picture for the nth eighth of a turn is `n * stride` textures after the first.
    pub stride: u32,
}

/// An upright picture that always faces the camera.
#[derive(Clone, Copy, Debug)]
pub struct Billboard {
    pub position: DVec2,
    /// The height of its lower edge.
    pub base: f32,
    /// In cells.
    pub size: Vec2,
    pub texture: TextureId,
    /// For a decal that lies flat on a wall: the wall's normal.
    pub on_wall: Option<Vec2>,
    pub sides: Option<Sides>,
    /// Whether this is the player, who is seen only in mirrors and through portals.
    pub is_viewer: bool,
    pub label: Label,
}

impl Billboard {
    /// A cell-sized billboard, standing on a floor at the height `base`.
    pub fn standing(position: DVec2, base: f32, texture: TextureId) -> Self {
        Self {
            position,
            base,
            size: Vec2::ONE,
            texture,
            on_wall: None,
            sides: None,
            is_viewer: false,
            label: Label::Scenery,
        }
    }

    /// A square billboard, centred at `height`.
    pub fn floating(position: DVec2, height: f32, side: f32, texture: TextureId) -> Self {
        Self {
            size: Vec2::splat(side),
            label: Label::Effect,
            ..Self::standing(position, height - side / 2.0, texture)
        }
    }

    /// The texture that is seen from the position `viewer`.
    pub fn texture_from(&self, viewer: DVec2) -> TextureId {
        const DIRECTIONS: f64 = 8.0;
        /// Keeps the angle from depending on the sign of a zero.
        const FACING_BIAS: f64 = 1e-9;
        let Some(Sides { facing, stride }) = self.sides else {
            return self.texture;
        };
        // Direction 0 faces the viewer, and 2 the viewer's right.
        let to_viewer = viewer - self.position;
        let angle = facing
            .perp_dot(to_viewer)
            .atan2(facing.dot(to_viewer) + FACING_BIAS);
        let direction = (angle / TAU * DIRECTIONS).round().rem_euclid(DIRECTIONS);
        TextureId(self.texture.0 + direction as u32 * stride)
    }
}

/// A light that lasts a moment or moves, unlike those of the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flash {
    pub position: DVec2,
    pub height: f32,
    pub lamp: Lamp,
}

/// What lies over the world.
#[derive(Default)]
pub struct Overlay {
    /// Drawn in order.
    pub quads: Vec<Quad>,
    /// Images added at run time, which are kept between frames.
    pub images: AddedImages,
}

/// A patch stretched over a parallelogram of the screen, with nearest texels.
#[derive(Clone, Copy, Debug)]
pub struct Quad {
    pub patch: Patch,
    /// Where the patch's top left corner goes, in pixels.
    pub origin: Vec2,
    /// The screen vectors of the patch's top edge and left edge.
    pub axes: Mat2,
    pub tint: Color,
    /// Whether the quad is lit by the light at the camera, in the modern look.
    pub lit: bool,
}
