//! The list of every picture and the function that paints it.

mod scenery;
mod shooter;
mod tile_games;

use crate::kit::canvas::Canvas;

pub struct Asset {
    group: &'static str,
    pub name: &'static str,
    pub paint: fn() -> Canvas,
}

impl Asset {
    const fn new(group: &'static str, name: &'static str, paint: fn() -> Canvas) -> Self {
        Self { group, name, paint }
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
