//! An 8x8 font for Latin-1, with a drop shadow and proportional spacing.

use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};
use glam::uvec2;
use image::{Rgba, RgbaImage};

use super::sheets::Sheets;
use crate::render::scene::{Patch, WHITE};

/// In texels, with the shadow.
pub(super) const GLYPH_HEIGHT: u32 = 9;
const SPACE_WIDTH: u32 = 4;
const SHADOW: [u8; 4] = [0, 0, 0, 190];

pub(super) struct Font {
    /// A patch's width is also the distance to the next glyph.
    glyphs: [Patch; 256],
}

impl Font {
    pub fn new(sheets: &mut Sheets) -> Self {
        let mut image = RgbaImage::new(16 * GLYPH_HEIGHT, 16 * GLYPH_HEIGHT);
        let corner = |code: usize| uvec2(code as u32 % 16, code as u32 / 16) * GLYPH_HEIGHT;
        let widths: [u32; 256] = std::array::from_fn(|code| {
            let character = char::from(code as u8);
            let rows = BASIC_FONTS
                .get(character)
                .or_else(|| LATIN_FONTS.get(character))
                .unwrap_or_default();
            // Digits keep one width, so that a changing number does not jitter.
            let inked = if character.is_ascii_digit() {
                0x7f
            } else {
                rows.iter().fold(0, |inked, row| inked | row)
            };
            if inked == 0 {
                return SPACE_WIDTH;
            }
            for (color, shift) in [(SHADOW, 1), (WHITE, 0)] {
                for (x, y) in (0..64)
                    .map(|bit| (bit % 8, bit / 8))
                    .filter(|&(x, y)| rows[y as usize] >> x & 1 != 0)
                {
                    let at = corner(code) + uvec2(x - inked.trailing_zeros(), y) + shift;
                    image.put_pixel(at.x, at.y, Rgba(color));
                }
            }
            GLYPH_HEIGHT - inked.leading_zeros() - inked.trailing_zeros()
        });
        let sheet = sheets.add(image).sheet;
        Self {
            glyphs: std::array::from_fn(|code| Patch {
                sheet,
                corner: corner(code),
                size: uvec2(widths[code], GLYPH_HEIGHT),
            }),
        }
    }

    pub fn glyph(&self, character: char) -> Patch {
        self.glyphs[usize::from(u8::try_from(character).unwrap_or(b'?'))]
    }

    /// In texels.
    pub fn width(&self, text: &str) -> u32 {
        text.chars()
            .map(|character| self.glyph(character).size.x)
            .sum()
    }
}
