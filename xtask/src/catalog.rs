//! The list of every picture and the function that paints it.

use crate::kit::canvas::Canvas;
use crate::kit::relief::tile;
use crate::walls::{concrete, console, door, machinery, masonry, ornaments, steel, timber};
use crate::weapons::{fist, pistol, shotgun};
use crate::{barrel, logo, puff};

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
        name == self.name || name == self.group
    }

    /// The path below `textures/`.
    pub fn file(&self) -> String {
        format!("{}/{}.png", self.group, self.name)
    }
}

pub const ASSETS: &[Asset] = &[
    Asset::new("walls", "stone", || tile(masonry::stone)),
    Asset::new("walls", "stone-moss", || tile(masonry::mossy_stone)),
    Asset::new("walls", "stone-banner", || tile(ornaments::banner)),
    Asset::new("walls", "stone-arch", || tile(ornaments::arch)),
    Asset::new("walls", "brick", || tile(masonry::brick)),
    Asset::new("walls", "wood", || tile(timber::planks)),
    Asset::new("walls", "metal", || tile(steel::plates)),
    Asset::new("walls", "metal-vent", || tile(machinery::vent)),
    Asset::new("walls", "metal-pipes", || tile(machinery::pipes)),
    Asset::new("walls", "metal-console", || tile(console::console)),
    Asset::new("walls", "concrete", || tile(concrete::striped)),
    Asset::new("walls", "rust", || tile(steel::corrugated)),
    Asset::new("walls", "door", || tile(door::leaf)),
    Asset::new("walls", "jamb", || tile(door::jamb)),
    Asset::new("walls", "missing", || tile(concrete::panelled)),
    Asset::new("weapons", "fist", fist::strip),
    Asset::new("weapons", "pistol", pistol::strip),
    Asset::new("weapons", "shotgun", shotgun::strip),
    Asset::new("effects", "puff", puff::strip),
    Asset::new("things", "barrel", barrel::sprite),
    Asset::new("ui", "logo", logo::sprite),
];
