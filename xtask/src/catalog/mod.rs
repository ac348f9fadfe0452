//! The list of every picture and the function that paints it.

mod scenery;
mod shooter;
mod tile_games;

use image::RgbaImage;

use crate::kit::canvas::Canvas;
use crate::kit::indexed;

pub struct Asset {
    group: &'static str,
    pub name: &'static str,
    paint: fn() -> Canvas,
    /// The size of its palette, if it is reduced to one.
    colors: Option<usize>,
}

impl Asset {
    const fn new(group: &'static str, name: &'static str, paint: fn() -> Canvas) -> Self {
        Self {
            group,
            name,
            paint,
            colors: None,
        }
    }

    const fn indexed(self, colors: usize) -> Self {
        Self {
            colors: Some(colors),
            ..self
        }
    }

    /// Paints the pixels that its file should hold.
    pub fn image(&self) -> RgbaImage {
        let mut image = (self.paint)().to_image();
        if let Some(colors) = self.colors {
            indexed::reduce(&mut image, colors);
        }
        image
    }

    pub fn answers_to(&self, name: &str) -> bool {
        name == self.name
            || name == self.group
            || name.split_once('/') == Some((self.group, self.name))
    }

    /// The path below `textures/`.
    pub fn file(&self) -> String {
        format!("{}/{}.png", self.group, self.name)
    }
}

pub fn assets() -> impl Iterator<Item = &'static Asset> {
    [scenery::ASSETS, shooter::ASSETS, tile_games::ASSETS]
        .into_iter()
        .flatten()
}
