//! What to draw, in terms that know no game.
//!
//! [`Assets`] hold what stays the same for a whole level and are uploaded once. A [`Scene`] holds
//! one frame.

use std::sync::Arc;

use glam::{DVec2, IVec2, Mat2, UVec2, Vec2};

pub(crate) use super::color::{BLACK, Color, WHITE};
use super::packed_maze::PackedMaze;
pub(crate) use super::texture::TextureId;
use crate::format::image::Image;
use crate::format::maze::Lamp;

/// In cells. However small the picture, a ray goes this far.
const LEAST_FAR: f32 = 4096.0;

/// An index into [`Assets::sheets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SheetId(pub u32);

pub(crate) struct Assets {
    pub maze: PackedMaze,
    /// The images of the overlay, with premultiplied alpha.
    pub sheets: Vec<Image>,
}

pub(crate) struct Scene {
    pub assets: Arc<Assets>,
    /// The size of the whole picture, in pixels.
    pub screen: UVec2,
    /// The size of the world's part of it, which is mostly all of it.
    pub size: UVec2,
    /// Where that part starts.
    pub corner: UVec2,
    /// The world is drawn at this share of the size and then stretched, but not the overlay. The
    /// CPU ignores it.
    pub scale: f32,
    /// With one, the world is not drawn: the overlay lies on this colour.
    pub backdrop: Option<Color>,
    pub camera: Camera,
    /// The doors that are not shut, in reading order.
    pub doors: Vec<AjarDoor>,
    pub billboards: Vec<Billboard>,
    pub flashes: Vec<Flash>,
    /// In ticks, for animated textures.
    pub time: u32,
    /// How bright flickering lights are just now, from -1 to 1.
    pub flicker: f32,
    /// Drawn in order, over the world.
    pub overlay: Vec<Quad>,
}

impl Scene {
    pub fn new(assets: Arc<Assets>) -> Self {
        let camera = Camera {
            position: DVec2::ZERO,
            forward: Vec2::NEG_Y,
            focal: 1.0,
            tilt: 0.0,
        };
        Self {
            assets,
            screen: UVec2::ONE,
            size: UVec2::ONE,
            corner: UVec2::ZERO,
            scale: 1.0,
            backdrop: None,
            camera,
            doors: Vec::new(),
            billboards: Vec::new(),
            flashes: Vec::new(),
            time: 0,
            flicker: 0.0,
            overlay: Vec::new(),
        }
    }

    /// Makes what has been composed so far one part of a larger picture. The overlay has to cover
    /// the rest.
    pub fn inset(&mut self, corner: UVec2, screen: UVec2) {
        self.corner = corner;
        self.screen = screen;
        for quad in &mut self.overlay {
            quad.origin += corner.as_vec2();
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
        self.billboards.clear();
        self.flashes.clear();
        self.overlay.clear();
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    /// x runs east and y south, in cells. The eye is half a wall above the floor.
    pub position: DVec2,
    /// Of unit length.
    pub forward: Vec2,
    /// The height in pixels of a wall one cell ahead.
    pub focal: f32,
    /// The tangent of the angle looked upwards. It shears the picture, so that walls stay upright.
    pub tilt: f32,
}

impl Camera {
    /// The cell that it is in.
    pub fn cell(&self) -> IVec2 {
        self.position.floor().as_ivec2()
    }

    /// Its place within that cell. An `f32` alone resolves only 1/256 of a cell at column 60,000.
    pub fn eye(&self) -> Vec2 {
        let within = (self.position - self.position.floor()).as_vec2();
        within.min(Vec2::splat(1.0f32.next_down()))
    }

    /// Its screen y.
    pub fn horizon(&self, size: UVec2) -> f32 {
        size.y as f32 / 2.0 + self.tilt * self.focal
    }

    /// The ray through a screen x. Its part along `forward` is 1, so distances along it are depths.
    pub fn ray_through(&self, x: f32, width: f32) -> Vec2 {
        self.forward + self.forward.perp() * ((x - 0.5 * width) / self.focal)
    }

    /// The depth at which a ray gives up: a wall there is less than half a pixel high.
    pub fn far(&self) -> f32 {
        (2.0 * self.focal).max(LEAST_FAR)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AjarDoor {
    pub cell: IVec2,
    /// How far it has slid, from 0 to 1.
    pub open: f32,
}

/// An upright picture that always faces the camera.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Billboard {
    pub position: DVec2,
    /// The height of its lower edge above the floor, in cells.
    pub base: f32,
    /// In cells.
    pub size: Vec2,
    pub texture: TextureId,
    /// For a small mark that lies flat on a wall: the way that the wall faces.
    pub on_wall: Option<Vec2>,
}

impl Billboard {
    /// One as large as a cell, on the floor.
    pub fn standing(position: DVec2, texture: TextureId) -> Self {
        Self {
            position,
            base: 0.0,
            size: Vec2::ONE,
            texture,
            on_wall: None,
        }
    }

    /// A square one, with its middle `height` above the floor.
    pub fn floating(position: DVec2, height: f32, side: f32, texture: TextureId) -> Self {
        Self {
            position,
            base: height - side / 2.0,
            size: Vec2::splat(side),
            texture,
            on_wall: None,
        }
    }
}

/// A light that lasts a moment or moves, unlike those of the level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flash {
    pub position: DVec2,
    pub lamp: Lamp,
}

/// A rectangle of a sheet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    pub sheet: SheetId,
    pub corner: UVec2,
    pub size: UVec2,
}

/// A patch stretched over a parallelogram of the screen, with nearest texels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad {
    pub patch: Patch,
    /// Where the patch's top left corner goes, in pixels.
    pub origin: Vec2,
    /// Where its top edge and its left edge point.
    pub axes: Mat2,
    pub tint: Color,
    /// It takes the light of the camera's place, in the modern look.
    pub lit: bool,
}
