//! Drawing without a window.

use glam::UVec2;
use image::RgbaImage;

use super::gpu::{Context, Offscreen};
use super::scene::Scene;
use super::{Look, PassTimes};
use crate::Error;

pub(crate) struct Canvas(Offscreen);

impl Canvas {
    pub fn new(look: Look) -> Result<Self, Error> {
        Ok(Self(Offscreen::new(Context::headless()?, look)))
    }

    /// `gpu` or `cpu`.
    pub fn renderer(&self) -> &'static str {
        "gpu"
    }

    pub fn adapter(&self) -> &str {
        self.0.adapter()
    }

    /// Draws a frame, and returns when it is finished.
    pub fn draw(&mut self, scene: &Scene) -> Result<(), Error> {
        self.0.draw(scene)
    }

    /// Like [`Self::draw`], with each pass timed where the adapter can do that.
    pub fn draw_timed(&mut self, scene: &Scene) -> Result<Option<PassTimes>, Error> {
        self.0.draw_timed(scene)
    }

    /// Like [`Self::draw`], for one flat colour: the least that a frame can cost.
    pub fn draw_flat(&mut self, size: UVec2) -> Result<(), Error> {
        self.0.draw_flat(size)
    }

    pub fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error> {
        self.0.picture(scene)
    }

    /// What the user should be told, once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.0.take_warnings()
    }
}
