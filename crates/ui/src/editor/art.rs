//! The pictures that the editor's screen needs besides those of its level.

use std::collections::HashMap;

use cub3d_edit::{Brush, BrushId, Thumbnail};
use cub3d_engine::view::sheets::Sheets;
use cub3d_engine::view::ui_art::shape;
use cub3d_render::scene::{Color, Patch};
use image::RgbaImage;

/// In texels.
const RAMP_SIDE: u32 = 64;

#[derive(Clone, Copy)]
pub(super) struct BrushArt {
    pub patch: Patch,
    /// The picture's average colour, for cells that are too small to show the picture.
    pub color: Option<Color>,
}

pub(crate) struct EditorArt {
    brushes: HashMap<BrushId, BrushArt>,
    pub(super) thumbnails: Vec<Option<Patch>>,
    /// White, from clear on its left to opaque on its right.
    pub(super) ramp: Patch,
}

impl EditorArt {
    pub(super) fn new(
        pictures: &[(BrushId, RgbaImage)],
        thumbnails: &[Thumbnail],
        sheets: &mut Sheets,
    ) -> Self {
        let mut brush = |(id, picture): &(BrushId, RgbaImage)| {
            let patch = sheets.add(picture.clone());
            (
                *id,
                BrushArt {
                    patch,
                    color: average(picture),
                },
            )
        };
        let brushes = pictures.iter().map(&mut brush).collect();
        let mut thumbnail = |image: &Thumbnail| Some(sheets.add(image.picture.as_deref()?.clone()));
        Self {
            brushes,
            thumbnails: thumbnails.iter().map(&mut thumbnail).collect(),
            ramp: sheets.add(shape(RAMP_SIDE, |at| at.x)),
        }
    }

    /// `None` for a brush that has no picture, or none yet.
    pub(super) fn of(&self, brush: &Brush) -> Option<BrushArt> {
        let declared = brush.character().filter(|_| brush.clauses.is_some());
        let own = declared.and_then(|name| self.brushes.get(&BrushId::Own(name)));
        own.or(self.brushes.get(&brush.id)).copied()
    }
}

/// A picture's average colour, weighted by opacity.
fn average(picture: &RgbaImage) -> Option<Color> {
    let weighted = |channel: usize| -> u32 {
        let pixels = picture.pixels();
        pixels
            .map(|pixel| u32::from(pixel[channel]) * u32::from(pixel[3]))
            .sum()
    };
    let weight: u32 = picture.pixels().map(|pixel| u32::from(pixel[3])).sum();
    let [red, green, blue] = [0, 1, 2].map(|channel| weighted(channel).checked_div(weight));
    Some([red? as u8, green? as u8, blue? as u8, 255])
}
