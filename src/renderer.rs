//! The library's way to draw: a game in, a picture out.

use std::path::Path;

use glam::{UVec2, uvec2};
use image::RgbaImage;

use crate::output::Output;
use crate::render::{Canvas, Choice, open_canvas};
use crate::view::{Framing, ShellUi, View};
use crate::{Error, Game, Level, Look, RendererKind};

const LARGEST_SIDE: u32 = 16_384;

/// How a [`Renderer`] draws. Start from the default and set the fields that matter.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RenderOptions {
    /// In pixels, from 1 to 16,384. The default is 1280.
    pub width: u32,
    /// In pixels, from 1 to 16,384. The default is 720.
    pub height: u32,
    /// The default is [`Look::Modern`].
    pub look: Look,
    /// The default is [`RendererKind::Auto`].
    pub renderer: RendererKind,
    /// The horizontal field of view, from 1 to 179 degrees. By default the focal length is the
    /// picture's height.
    pub fov: Option<f64>,
    /// Whether the weapon, the crosshair and the minimap are drawn, as they are by default.
    pub hud: bool,
    /// Whether the classic and pacman tile games are seen in first person. By default they are seen
    /// from above.
    pub first_person: bool,
}

impl Default for RenderOptions {
    fn default() -> Self {
        Self {
            width: 1280,
            height: 720,
            look: Look::default(),
            renderer: RendererKind::default(),
            fov: None,
            hud: true,
            first_person: false,
        }
    }
}

impl RenderOptions {
    pub(crate) fn size(&self) -> UVec2 {
        uvec2(self.width, self.height)
    }

    pub(crate) fn framing(&self) -> Framing {
        Framing {
            first_person: self.first_person,
            ..Framing::still(self.size(), self.fov)
        }
    }

    pub(crate) fn choice(&self) -> Choice {
        Choice::new(self.renderer, self.look)
    }

    pub(crate) fn check_size(size: UVec2) -> Result<UVec2, String> {
        if size.min_element() < 1 || size.max_element() > LARGEST_SIDE {
            return Err(format!(
                "a picture's sides are from 1 to {LARGEST_SIDE} pixels"
            ));
        }
        Ok(size)
    }

    pub(crate) fn check_fov(fov: f64) -> Result<f64, String> {
        if !(1.0..=179.0).contains(&fov) {
            return Err("the field of view is from 1 to 179 degrees".into());
        }
        Ok(fov)
    }
}

/// Draws games without a window. Making one takes long, so keep it for many frames.
pub struct Renderer {
    pub(crate) canvas: Box<dyn Canvas>,
    options: RenderOptions,
    view: Option<(Level, View)>,
}

impl Renderer {
    /// Opens the renderer that the options ask for.
    ///
    /// # Errors
    /// [`Error::Input`] if an option is out of range, and [`Error::System`] if
    /// [`RendererKind::Gpu`] finds no driver.
    pub fn new(options: RenderOptions) -> Result<Self, Error> {
        RenderOptions::check_size(options.size()).map_err(Error::Input)?;
        if let Some(fov) = options.fov {
            RenderOptions::check_fov(fov).map_err(Error::Input)?;
        }
        Ok(Self {
            canvas: pollster::block_on(open_canvas(options.choice()))?,
            options,
            view: None,
        })
    }

    pub(crate) fn size(&self) -> UVec2 {
        self.options.size()
    }

    /// What the player sees. A level is uploaded when it differs from that of the last call.
    ///
    /// # Errors
    /// [`Error::System`] if the adapter fails or runs out of memory. Make a new renderer after
    /// that.
    pub fn draw(&mut self, game: &Game) -> Result<Picture, Error> {
        self.view.take_if(|(level, _)| !level.is(&game.level));
        let (_, view) = self
            .view
            .get_or_insert_with(|| (game.level.clone(), View::new(&game.level, self.options.hud)));
        let scene = view.compose(game, &self.options.framing(), &ShellUi::default());
        self.canvas.picture(scene).map(Picture)
    }
}

/// One frame.
#[derive(Clone, Debug)]
pub struct Picture(pub(crate) RgbaImage);

impl Picture {
    /// In pixels.
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// In pixels.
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
