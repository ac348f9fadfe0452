//! The library's way to draw into memory.

use std::fmt;
use std::path::Path;

use cub3d_format::output::Output;
use cub3d_format::{Error, Label};
use cub3d_game::{Game, Sight};
use cub3d_render::{Canvas, Geometry, open_canvas};
use glam::UVec2;
use image::RgbaImage;

use super::composer::Composer;
use super::render_options::RenderOptions;

const PIXEL_BYTES: usize = 4;

/// Draws without a window. A renderer is slow to create, so keep it for many frames.
///
/// ```
/// # use cub3d_engine as cub3d;
/// use cub3d::{Game, Label, Level, RenderOptions, Renderer, RendererKind};
///
/// let mut options = RenderOptions::default();
/// (options.width, options.height) = (160, 120);
/// options.renderer = RendererKind::Cpu;
/// let mut renderer = Renderer::new(options)?;
///
/// let game = Game::new(&Level::built_in("01")?);
/// let mut rgba = vec![0; 4 * 160 * 120];
/// renderer.draw_into(&game, &mut rgba)?;
///
/// let mut depths = vec![0.0; 160 * 120];
/// let mut labels = vec![Label::Sky; 160 * 120];
/// let camera = game.player().unwrap().eye().with_pitch(-20.0);
/// renderer.trace(camera.in_level(game.level()), &mut depths, &mut labels)?;
/// assert_eq!(labels[119 * 160 + 80], Label::Floor);
/// # Ok::<(), cub3d::Error>(())
/// ```
pub struct Renderer {
    #[doc(hidden)]
    pub canvas: Box<dyn Canvas>,
    composer: Composer,
    geometry: Geometry,
}

impl Renderer {
    /// Opens the renderer that the options ask for.
    ///
    /// # Errors
    /// [`Error::Input`] if an option is out of range, and [`Error::System`] if
    /// [`RendererKind::Gpu`](cub3d_render::RendererKind::Gpu) finds no driver.
    pub fn new(options: RenderOptions) -> Result<Self, Error> {
        Ok(Self {
            composer: Composer::new(options)?,
            canvas: pollster::block_on(open_canvas(options.choice()))?,
            geometry: Geometry::default(),
        })
    }

    #[doc(hidden)]
    pub fn size(&self) -> UVec2 {
        self.composer.options.size()
    }

    /// Draws what the player sees.
    ///
    /// # Errors
    /// [`Error::System`] if the adapter fails or runs out of memory. Make a new renderer after
    /// that.
    pub fn draw(&mut self, game: &Game) -> Result<Picture, Error> {
        self.picture(game)
    }

    /// Like [`Renderer::draw`], for any [`Sight`].
    ///
    /// # Errors
    /// As for [`Renderer::draw`]. For a viewpoint, [`Error::Placement`] if it is not in the open,
    /// [`Error::Input`] if one of its numbers is out of range, and [`Error::Unsupported`] in a tile
    /// game.
    pub fn picture<'a>(&mut self, sight: impl Into<Sight<'a>>) -> Result<Picture, Error> {
        let scene = self.composer.compose(sight.into(), self.size())?;
        self.canvas.picture(scene).map(Picture)
    }

    /// Like [`Renderer::picture`], into the caller's buffer, which is laid out like
    /// [`Picture::rgba`].
    ///
    /// On the CPU it allocates nothing, once a frame with as much in it has been drawn. A picture
    /// of up to 32,768 pixels is then painted by the calling thread alone.
    ///
    /// # Errors
    /// As for [`Renderer::picture`], and [`Error::BufferSize`].
    pub fn draw_into<'a>(
        &mut self,
        sight: impl Into<Sight<'a>>,
        rgba: &mut [u8],
    ) -> Result<(), Error> {
        self.check_length(rgba.len(), PIXEL_BYTES)?;
        let scene = self.composer.compose(sight.into(), self.size())?;
        self.canvas.draw_into(scene, rgba)
    }

    /// Writes the depth and the label of each pixel of a sight, row by row from the top. They are
    /// the same from every renderer and in both looks, and leave out the weapon and the minimap.
    ///
    /// Depth is in cells along the camera's forward direction, not along the pixel's ray. It keeps
    /// accumulating through a mirror or a portal.
    ///
    /// # Errors
    /// As for [`Renderer::draw_into`], and [`Error::Unsupported`] for any tile game.
    pub fn trace<'a>(
        &mut self,
        sight: impl Into<Sight<'a>>,
        depths: &mut [f32],
        labels: &mut [Label],
    ) -> Result<(), Error> {
        let sight = sight.into();
        check_traceable(&sight)?;
        self.check_length(depths.len(), 1)?;
        self.check_length(labels.len(), 1)?;
        let scene = self.composer.compose(sight, self.size())?;
        self.geometry.trace(scene, depths, labels);
        Ok(())
    }

    fn check_length(&self, given: usize, a_pixel: usize) -> Result<(), Error> {
        let needed = self.size().element_product() as usize * a_pixel;
        if given != needed {
            return Err(Error::buffer_size(needed, given));
        }
        Ok(())
    }
}

pub(crate) fn check_traceable(sight: &Sight<'_>) -> Result<(), Error> {
    if sight.level.tile_game().is_some() {
        return Err(Error::Unsupported(
            "depth and labels need a `.cub` map".into(),
        ));
    }
    Ok(())
}

impl fmt::Debug for Renderer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Renderer")
            .field("on", &self.canvas.description())
            .field("options", &self.composer.options)
            .finish_non_exhaustive()
    }
}

/// One frame.
#[derive(Clone, Debug)]
pub struct Picture(#[doc(hidden)] pub RgbaImage);

impl Picture {
    /// The width, in pixels.
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// The height, in pixels.
    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// Four bytes a pixel (red, green and blue in sRGB, then 255), row by row from the top.
    pub fn rgba(&self) -> &[u8] {
        &self.0
    }

    /// Writes a PNG file. An existing file is replaced only once the new one is whole.
    ///
    /// # Errors
    /// [`Error::System`] if the file cannot be written.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Output::create(path.as_ref())?.write_png(&self.0)
    }
}
