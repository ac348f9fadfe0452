//! An 8x8 font for Latin-1, with a drop shadow and proportional spacing.

use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};
use glam::{UVec2, uvec2};
use image::{Rgba, RgbaImage};

use super::sheets::Sheets;
use crate::render::scene::{Patch, WHITE};

/// In texels, with the shadow.
pub(super) const GLYPH_HEIGHT: u32 = 9;
const SPACE_WIDTH: u32 = 4;
const SHADOW: [u8; 4] = [0, 0, 0, 190];
/// The sheet is a square of so many glyphs a side.
const GLYPHS_A_ROW: u32 = 16;
/// Digits count as inked in these columns, so that a changing number does not jitter.
const DIGIT_COLUMNS: u8 = 0b0111_1111;

pub(super) struct Font {
    /// A patch's width is also the distance to the next glyph.
    glyphs: [Patch; 256],
}

impl Font {
    pub fn new(sheets: &mut Sheets) -> Self {
        let side = GLYPHS_A_ROW * GLYPH_HEIGHT;
        let mut image = RgbaImage::new(side, side);
        let mut widths = [0; 256];
        for (code, width) in widths.iter_mut().enumerate() {
            *width = paint_glyph(&mut image, char::from(code as u8), corner(code));
        }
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

fn corner(code: usize) -> UVec2 {
    let code = code as u32;
    uvec2(code % GLYPHS_A_ROW, code / GLYPHS_A_ROW) * GLYPH_HEIGHT
}

/// Paints it without its empty columns, and returns its width.
fn paint_glyph(image: &mut RgbaImage, character: char, corner: UVec2) -> u32 {
    // A byte a row, with the leftmost texel in the lowest bit.
    let rows = BASIC_FONTS
        .get(character)
        .or_else(|| LATIN_FONTS.get(character))
        .unwrap_or_default();
    let inked_columns = if character.is_ascii_digit() {
        DIGIT_COLUMNS
    } else {
        rows.iter().fold(0, |inked, row| inked | row)
    };
    if inked_columns == 0 {
        return SPACE_WIDTH;
    }
    let left_margin = inked_columns.trailing_zeros();
    let right_margin = inked_columns.leading_zeros();
    for (color, shift) in [(SHADOW, 1), (WHITE, 0)] {
        for (row, y) in rows.into_iter().zip(0..) {
            for x in (0..u8::BITS).filter(|x| row >> x & 1 != 0) {
                let at = corner + uvec2(x - left_margin, y) + shift;
                image.put_pixel(at.x, at.y, Rgba(color));
            }
        }
    }
    GLYPH_HEIGHT - left_margin - right_margin
}
