//! Measuring and rasterising text. The faces are Inter and JetBrains Mono, which have Latin, Greek
//! and Cyrillic. A glyph is rasterised at the size that it is shown at, so texels are pixels.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, VariableFont, point};
use cub3d_render::scene::{AddedImages, ImageKey, Patch};
use damascene_fonts_inter::INTER_VARIABLE;
use damascene_fonts_jetbrains_mono::JETBRAINS_MONO_VARIABLE;
use glam::{Vec2, vec2};
use image::{Rgba, RgbaImage};
use unicode_width::UnicodeWidthChar;

pub(super) const ASCII: RangeInclusive<char> = ' '..='~';

/// These three are fractions of the font size.
const LINE_HEIGHT: f32 = 1.35;
const CAPITAL_HEIGHT: f32 = 0.73;
const COLUMN_WIDTH: f32 = 0.6;
/// In pixels. Smaller text is positioned at thirds of a pixel, or its spacing would look uneven.
const MIN_WHOLE_PIXEL_SIZE: f32 = 22.0;
const PHASES: u8 = 3;
/// In pixels. Larger text is magnified, so that a frame's glyphs always fit their sheet.
const MAX_RASTER_SIZE: f32 = 128.0;
/// The overlay is blended as sRGB bytes, which thins light strokes. This makes up for it.
const COVERAGE_GAMMA: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typeface {
    Plain,
    Bold,
    /// Each character takes the columns that a terminal gives it.
    Fixed,
}

struct LoadedFace {
    font: FontRef<'static>,
    /// The advances of the ASCII characters, as fractions of the font size.
    advances: [f32; 128],
}

static FACES: LazyLock<[LoadedFace; 3]> = LazyLock::new(|| {
    [
        LoadedFace::new(INTER_VARIABLE, 480.0),
        LoadedFace::new(INTER_VARIABLE, 760.0),
        LoadedFace::new(JETBRAINS_MONO_VARIABLE, 450.0),
    ]
});

impl LoadedFace {
    fn new(bytes: &'static [u8], weight: f32) -> Self {
        let mut font = FontRef::try_from_slice(bytes).expect("the built-in fonts are whole");
        font.set_variation(b"wght", weight);
        let advance = |code: usize| advance(&font, font.glyph_id(char::from(code as u8)));
        Self {
            advances: std::array::from_fn(advance),
            font,
        }
    }

    fn own_advance(&self, character: char) -> f32 {
        let known = self.advances.get(character as usize).copied();
        known.unwrap_or_else(|| advance(&self.font, self.font.glyph_id(character)))
    }
}

fn advance(font: &FontRef<'_>, glyph: GlyphId) -> f32 {
    font.h_advance_unscaled(glyph) / font.units_per_em().unwrap_or(1.0)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub face: Typeface,
    /// The em size, in whole pixels.
    pub size: f32,
}

impl TextStyle {
    pub fn new(face: Typeface, size: f32) -> Self {
        let size = size.round().max(1.0);
        Self { face, size }
    }

    pub fn with_face(self, face: Typeface) -> Self {
        Self { face, ..self }
    }

    fn loaded(self) -> &'static LoadedFace {
        &FACES[self.face as usize]
    }

    pub fn line_height(self) -> f32 {
        (LINE_HEIGHT * self.size).round()
    }

    /// The distance from the middle of a line down to its baseline.
    pub(super) fn baseline(self) -> f32 {
        CAPITAL_HEIGHT / 2.0 * self.size
    }

    /// The distance from a character to the next. All digits have one width, so that a number does
    /// not jitter.
    pub fn advance(self, character: char) -> f32 {
        let share = match self.face {
            Typeface::Fixed => character.width().unwrap_or(0) as f32 * COLUMN_WIDTH,
            _ if character.is_ascii_digit() => self.loaded().own_advance('0'),
            _ => self.loaded().own_advance(character),
        };
        share * self.size
    }

    pub fn width(self, text: &str) -> f32 {
        let advances = text.chars().map(|character| self.advance(character));
        advances.sum::<f32>().ceil()
    }

    /// How many of a text's bytes fit.
    fn fitting(self, text: &str, mut room: f32) -> usize {
        let too_far = text.char_indices().find(|&(_, character)| {
            room -= self.advance(character);
            room < -0.5
        });
        too_far.map_or(text.len(), |(index, _)| index)
    }

    /// As much of a text as fits, with an ellipsis for the rest.
    pub fn shortened(self, text: &str, width: f32) -> String {
        const DOTS: char = '\u{2026}';
        if self.fitting(text, width) == text.len() {
            return text.into();
        }
        let end = self.fitting(text, width - self.advance(DOTS));
        format!("{}{DOTS}", &text[..end])
    }

    /// Breaks a text into lines of at most this width, between words where it can.
    pub fn wrap(self, mut text: &str, width: f32) -> impl Iterator<Item = &str> + Clone {
        std::iter::from_fn(move || {
            let first = text.chars().next()?;
            let most = self.fitting(text, width).max(first.len_utf8());
            let is_between_words = most == text.len() || text[most..].starts_with(' ');
            let gap = text[..most].rfind([' ', '/']).filter(|_| !is_between_words);
            let (line, rest) = text.split_at(gap.map_or(most, |gap| gap + 1));
            text = rest.trim_start_matches(' ');
            Some(line.trim_end())
        })
    }

    /// The patch of a character whose baseline starts at `at`, with its corner and size on screen.
    pub(super) fn glyph(
        self,
        character: char,
        at: Vec2,
        images: &mut AddedImages,
    ) -> Option<(Patch, Vec2, Vec2)> {
        let own_advance = self.loaded().own_advance(character) * self.size;
        let x = at.x + (self.advance(character) - own_advance) / 2.0;
        let phases = f32::from(self.phases());
        let steps = (x * phases).round();
        let phase = steps.rem_euclid(phases) as u8;
        let key = self.key(character, phase);
        let added = images.get_or_add(key, || self.rasterise(character, phase))?;
        let zoom = self.size / self.raster_size();
        let anchor = vec2((steps / phases).floor(), at.y.round());
        let size = added.patch.size.as_vec2() * zoom;
        Some((added.patch, anchor + added.offset * zoom, size))
    }

    /// Rasterises these now, so that no later frame has to allocate for them.
    pub(super) fn prepare(self, characters: RangeInclusive<char>, images: &mut AddedImages) {
        let is_done = |end: &char| images.has(self.key(*end, self.phases() - 1));
        if is_done(characters.start()) && is_done(characters.end()) {
            return;
        }
        for character in characters {
            for phase in 0..self.phases() {
                images.get_or_add(self.key(character, phase), || {
                    self.rasterise(character, phase)
                });
            }
        }
    }

    fn phases(self) -> u8 {
        if self.size < MIN_WHOLE_PIXEL_SIZE {
            PHASES
        } else {
            1
        }
    }

    fn raster_size(self) -> f32 {
        self.size.min(MAX_RASTER_SIZE)
    }

    fn key(self, character: char, phase: u8) -> ImageKey {
        ImageKey::Glyph {
            character,
            face: self.face as u8,
            size: self.raster_size() as u16,
            phase,
        }
    }

    fn rasterise(self, character: char, phase: u8) -> Option<(RgbaImage, Vec2)> {
        let font = &self.loaded().font;
        // ab_glyph's scale is the height of a line, not of an em.
        let scale = self.raster_size() * font.height_unscaled() / font.units_per_em()?;
        let at = point(f32::from(phase) / f32::from(PHASES), 0.0);
        let glyph = font.glyph_id(character).with_scale_and_position(scale, at);
        let outline = font.outline_glyph(glyph)?;
        let bounds = outline.px_bounds();
        let mut image = RgbaImage::new(bounds.width() as u32, bounds.height() as u32);
        outline.draw(|x, y, coverage| {
            let alpha = 255.0 * libm::powf(coverage.min(1.0), COVERAGE_GAMMA);
            image.put_pixel(x, y, Rgba([255, 255, 255, alpha.round() as u8]));
        });
        Some((image, vec2(bounds.min.x, bounds.min.y)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn each_face_has_three_alphabets_and_a_capital_is_as_high_as_its_size_says() {
        for face in [Typeface::Plain, Typeface::Bold, Typeface::Fixed] {
            let style = TextStyle::new(face, 100.0);
            for letter in "\u{e9}\u{142}\u{151}\u{11f}\u{219}\u{3bb}\u{436}\u{2026}".chars() {
                assert_ne!(style.loaded().font.glyph_id(letter), GlyphId(0), "{letter}");
            }
            let (capital, offset) = style.rasterise('H', 0).unwrap();
            assert!(
                (73..=74).contains(&capital.height()) && offset.y == -(capital.height() as f32)
            );
            assert_eq!(style.width("111"), style.width("808"));
        }
    }

    proptest! {
        #![proptest_config(cub3d_format::testing::seeded(64))]

        #[test]
        fn wrapped_lines_fit_and_lose_no_letter(text in "[aW\u{436}/ ]{0,80}", width in 20f32..300.0) {
            let style = TextStyle::new(Typeface::Plain, 16.0);
            let lines = style.wrap(&text, width);
            prop_assert!(lines.clone().all(|line| style.width(line) <= width + 1.5));
            prop_assert_eq!(String::from_iter(lines).replace(' ', ""), text.replace(' ', ""));
        }
    }
}
