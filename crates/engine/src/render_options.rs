//! The size and the look of the library's pictures.

use cub3d_format::Error;
use cub3d_render::{Choice, Look, RendererKind};
use glam::{UVec2, uvec2};

use crate::view::Viewport;

const LARGEST_SIDE: u32 = 16_384;

/// How a [`Renderer`](crate::Renderer) draws. Start from the default and set the fields that
/// matter.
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
    #[doc(hidden)]
    pub fn size(&self) -> UVec2 {
        uvec2(self.width, self.height)
    }

    #[doc(hidden)]
    pub fn viewport(&self) -> Viewport {
        Viewport {
            first_person: self.first_person,
            ..Viewport::still(self.size(), self.fov)
        }
    }

    #[doc(hidden)]
    pub fn choice(&self) -> Choice {
        Choice {
            kind: self.renderer,
            look: self.look,
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        Self::check_size(self.size()).map_err(Error::Input)?;
        if let Some(fov) = self.fov {
            Self::check_fov(fov).map_err(Error::Input)?;
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn check_size(size: UVec2) -> Result<UVec2, String> {
        if size.min_element() < 1 || size.max_element() > LARGEST_SIDE {
            return Err(format!(
                "a picture's sides are from 1 to {LARGEST_SIDE} pixels"
            ));
        }
        Ok(size)
    }

    #[doc(hidden)]
    pub fn check_fov(fov: f64) -> Result<f64, String> {
        if !(1.0..=179.0).contains(&fov) {
            return Err("the field of view is from 1 to 179 degrees".into());
        }
        Ok(fov)
    }
}
