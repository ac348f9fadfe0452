//! All the world's textures in one array, laid out for drawing down the screen.
//!
//! An image is stored column by column, with one more texel above and below each column. For a wall between plain
//! planes those are the ceiling's and the floor's colours, so clamping an index draws all three with no branch.
//! Otherwise they are clear. A texel is `0xTTRRGGBB`: premultiplied, with transparency (255 less alpha) on top.

use std::ops::Range;

use crate::Error;
use crate::render::premultiplied_color;
use crate::render::scene::{Color, TextureId};
use crate::render::world::{Plane, Role, Texture, World};

pub(super) const CLEAR: u32 = 0xff00_0000;

pub(super) fn pack([red, green, blue, alpha]: Color) -> u32 {
    u32::from_be_bytes([!alpha, red, green, blue])
}

pub(super) struct Image {
    start: u32,
    pub width: u32,
    pub height: u32,
    /// For a cutout, the rows of each column that are not clear.
    pub inked: Vec<Range<u32>>,
}

impl Image {
    /// The index of the extra texel above column `x`.
    #[inline(always)]
    pub fn column(&self, x: u32) -> u32 {
        self.start + x * (self.height + 2)
    }
}

pub(super) struct Texels {
    /// The first is clear.
    pub all: Vec<u32>,
    images: Vec<Image>,
    /// The ceiling and the floor, if both are plain.
    pub plain_planes: Option<[u32; 2]>,
}

impl Texels {
    pub fn new(world: &World) -> Result<Self, Error> {
        let plain_planes = match (world.ceiling, world.floor) {
            (Plane::Color(ceiling), Plane::Color(floor)) => Some([ceiling, floor].map(pack)),
            _ => None,
        };
        let length = |Texture { image, .. }: &Texture| image.width() as usize * (image.height() as usize + 2);
        let mut all = Vec::new();
        all.try_reserve_exact(1 + world.textures.iter().map(length).sum::<usize>())
            .map_err(|_| Error::System("there is not enough memory for the map's images; use smaller ones".into()))?;
        all.push(CLEAR);
        let add = |Texture { image, role, .. }: &Texture| {
            let (width, height) = image.dimensions();
            let mut added = Image { start: all.len() as u32, width, height, inked: Vec::new() };
            let [above, below] = plain_planes.filter(|_| *role == Role::Surface).unwrap_or([CLEAR; 2]);
            for x in 0..width {
                let column = (0..height).map(|y| pack(premultiplied_color(image[(x, y)].0)));
                all.push(above);
                if *role == Role::Surface {
                    all.extend((0..height).map(|y| pack(image[(x, y)].0) & !CLEAR));
                } else {
                    all.extend(column.clone());
                    let blank = |&texel: &u32| texel == CLEAR;
                    added.inked.push(
                        column.clone().take_while(blank).count() as u32
                            ..height - column.rev().take_while(blank).count() as u32,
                    );
                }
                all.push(below);
            }
            added
        };
        let images = world.textures.iter().map(add).collect();
        Ok(Self { all, images, plain_planes })
    }

    #[inline(always)]
    pub fn image(&self, id: TextureId) -> &Image {
        &self.images[id.0 as usize]
    }
}
