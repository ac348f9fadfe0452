//! An 8x8 font for Latin, Greek and Cyrillic, with a drop shadow and proportional spacing.

use std::sync::LazyLock;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{
    MonoFont, iso_8859_2, iso_8859_4, iso_8859_5, iso_8859_7, iso_8859_9, iso_8859_16,
};
use embedded_graphics::prelude::{OriginDimensions, Point};
use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};
use glam::{UVec2, uvec2};
use image::{Rgba, RgbaImage};

use super::sheets::Sheets;
use crate::render::scene::{Patch, SheetId, WHITE};

/// In texels, with the shadow.
pub(super) const GLYPH_HEIGHT: u32 = 9;
/// In texels: that of a digit.
pub(super) const GLYPH_WIDTH: u32 = 8;
const SPACE_WIDTH: u32 = 4;
const SHADOW: [u8; 4] = [0, 0, 0, 190];
/// Up to the end of Cyrillic.
const CODES: u32 = 0x460;
const GLYPHS_A_ROW: u32 = 32;
/// Digits count as inked in these columns, so that a changing number does not jitter.
const DIGIT_COLUMNS: u8 = 0b0111_1111;
/// For what Latin-1 lacks. They have its baseline, and a thinner stroke.
const OTHER_ALPHABETS: [&MonoFont<'_>; 6] = [
    &iso_8859_2::FONT_6X9,
    &iso_8859_4::FONT_6X9,
    &iso_8859_5::FONT_6X9,
    &iso_8859_7::FONT_6X9,
    &iso_8859_9::FONT_6X9,
    &iso_8859_16::FONT_6X9,
];

/// A byte a row, with the leftmost texel in the lowest bit.
type GlyphRows = [u8; 8];

struct Glyphs {
    image: RgbaImage,
    /// By code. Each is also the distance to the next glyph.
    widths: Vec<Option<u32>>,
}

static GLYPHS: LazyLock<Glyphs> = LazyLock::new(|| {
    let size = uvec2(GLYPHS_A_ROW, CODES.div_ceil(GLYPHS_A_ROW)) * GLYPH_HEIGHT;
    let mut image = RgbaImage::new(size.x, size.y);
    let mut paint = |code| {
        let character = char::from_u32(code)?;
        Some(paint_glyph(&mut image, character, rows_of(character)?))
    };
    let widths = (0..CODES).map(&mut paint).collect();
    Glyphs { image, widths }
});

/// What stands for a character, and its width.
fn shown(character: char) -> (char, u32) {
    match GLYPHS.widths.get(character as usize) {
        Some(&Some(width)) => (character, width),
        _ => shown('?'),
    }
}

/// In texels.
pub(super) fn width(text: impl IntoIterator<Item = char>) -> u32 {
    text.into_iter().map(|character| shown(character).1).sum()
}

pub(super) struct Font(SheetId);

impl Font {
    pub fn new(sheets: &mut Sheets) -> Self {
        Self(sheets.add(GLYPHS.image.clone()).sheet)
    }

    pub fn glyph(&self, character: char) -> Patch {
        let (character, width) = shown(character);
        Patch {
            sheet: self.0,
            corner: corner(character),
            size: uvec2(width, GLYPH_HEIGHT),
        }
    }
}

fn corner(character: char) -> UVec2 {
    let code = u32::from(character);
    uvec2(code % GLYPHS_A_ROW, code / GLYPHS_A_ROW) * GLYPH_HEIGHT
}

fn rows_of(character: char) -> Option<GlyphRows> {
    if u8::try_from(character).is_ok() {
        let rows = BASIC_FONTS.get(character).or(LATIN_FONTS.get(character));
        return Some(rows.unwrap_or_default());
    }
    // No letter of theirs lies between Latin and Greek, and asking each of them is slow.
    if ('\u{220}'..'\u{380}').contains(&character) {
        return None;
    }
    OTHER_ALPHABETS.iter().find_map(|font| {
        let index = font.glyph_mapping.index(character);
        (index != font.glyph_mapping.index('?')).then(|| borrowed_rows(font, index as u32))
    })
}

fn borrowed_rows(font: &MonoFont<'_>, index: u32) -> GlyphRows {
    let size = font.character_size;
    let columns = font.image.size().width / size.width;
    let left = index % columns * size.width;
    let top = index / columns * size.height;
    std::array::from_fn(|y| {
        let texel = |x: u32| {
            font.image
                .pixel(Point::new((left + x) as i32, top as i32 + y as i32))
        };
        let inked = (0..size.width).filter(|&x| texel(x).is_some_and(|texel| texel.is_on()));
        inked.fold(0, |row, x| row | 1 << x)
    })
}

/// Paints it without its empty columns, and returns its width.
fn paint_glyph(image: &mut RgbaImage, character: char, rows: GlyphRows) -> u32 {
    let corner = corner(character);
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

#[test]
fn letters_of_three_alphabets_have_glyphs_and_others_a_question_mark() {
    for letter in "\u{e9}\u{142}\u{151}\u{11f}\u{219}\u{3bb}\u{436}".chars() {
        assert_eq!(shown(letter).0, letter);
        assert!(rows_of(letter).unwrap().iter().any(|&row| row != 0));
    }
    assert_eq!(shown('\u{4e2d}').0, '?');
}
