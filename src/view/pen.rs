//! Drawing verbs for the overlay, in pixels.

use glam::{Mat2, UVec2, Vec2, vec2};
use unicode_width::UnicodeWidthChar;

use super::font::{self, GLYPH_HEIGHT, GLYPH_WIDTH};
use super::kit::Kit;
use crate::render::scene::{Color, Patch, Quad};

pub(super) const TEXT: Color = [236, 230, 214, 255];
pub(super) const MUTED: Color = [160, 156, 148, 255];
pub(super) const ACCENT: Color = [255, 196, 72, 255];
pub(super) const PANEL: Color = [12, 12, 16, 208];
const RIM: Color = [132, 116, 84, 255];

/// Layouts are made for a screen of at least this many units.
const LEAST_UNITS: Vec2 = vec2(480.0, 360.0);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn at(min: Vec2, size: Vec2) -> Self {
        Self {
            min,
            max: min + size,
        }
    }

    pub fn around(center: Vec2, size: Vec2) -> Self {
        Self::at((center - size / 2.0).round(), size)
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    pub fn clipped(self, to: Self) -> Self {
        Self {
            min: self.min.max(to.min).min(to.max),
            max: self.max.max(to.min).min(to.max),
        }
    }
}

/// Which part of a text stands at the x given.
#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Center,
    Right,
}

pub(super) struct Pen<'a> {
    quads: &'a mut Vec<Quad>,
    pub kit: &'a Kit,
    pub screen: Rect,
    /// The whole number of pixels in a unit of layout, which is also a texel of text.
    pub unit: f32,
}

impl<'a> Pen<'a> {
    pub fn new(quads: &'a mut Vec<Quad>, kit: &'a Kit, size: UVec2) -> Self {
        let unit = ((size.as_vec2() / LEAST_UNITS).min_element() + 0.15)
            .floor()
            .max(1.0);
        Self {
            quads,
            kit,
            screen: Rect::at(Vec2::ZERO, size.as_vec2()),
            unit,
        }
    }

    pub fn image(&mut self, patch: Patch, rect: Rect, tint: Color) {
        self.quads.push(Quad {
            patch,
            origin: rect.min,
            axes: Mat2::from_diagonal(rect.size()),
            tint,
            lit: false,
        });
    }

    /// Draws a patch that points right so that it points `along`, from the middle of its left edge
    /// at `from`.
    pub fn pointing(&mut self, patch: Patch, from: Vec2, along: Vec2, width: f32, tint: Color) {
        self.spanned(
            patch,
            from + along / 2.0,
            [along, along.normalize_or_zero().perp() * width],
            tint,
        );
    }

    /// Draws a patch round `middle`, with its top edge and its left edge along `axes`.
    pub fn spanned(&mut self, patch: Patch, middle: Vec2, [across, down]: [Vec2; 2], tint: Color) {
        self.quads.push(Quad {
            patch,
            origin: middle - (across + down) / 2.0,
            axes: Mat2::from_cols(across, down),
            tint,
            lit: false,
        });
    }

    /// Lets the world's light fall on what was drawn last.
    pub fn light_last(&mut self) {
        if let Some(quad) = self.quads.last_mut() {
            quad.lit = true;
        }
    }

    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.image(self.kit.white, rect, color);
    }

    /// The part of a straight line that lies within `bounds`.
    pub fn line(&mut self, [from, to]: [Vec2; 2], width: f32, bounds: Rect, color: Color) {
        let along = to - from;
        let [at_min, at_max] = [bounds.min, bounds.max].map(|corner| (corner - from) / along);
        let enters = at_min.min(at_max).max_element().max(0.0);
        let leaves = at_min.max(at_max).min_element().min(1.0);
        if enters < leaves {
            let start = from + along * enters;
            self.pointing(
                self.kit.white,
                start,
                along * (leaves - enters),
                width,
                color,
            );
        }
    }

    /// A line one unit thick, just outside the rectangle.
    pub fn outline(&mut self, rect: Rect, color: Color) {
        let outer = rect.grown(self.unit);
        self.fill(
            Rect {
                max: outer.max.with_y(rect.min.y),
                ..outer
            },
            color,
        );
        self.fill(
            Rect {
                min: outer.min.with_y(rect.max.y),
                ..outer
            },
            color,
        );
        self.fill(
            Rect {
                min: rect.min.with_x(outer.min.x),
                max: rect.max.with_x(rect.min.x),
            },
            color,
        );
        self.fill(
            Rect {
                min: rect.min.with_x(rect.max.x),
                max: rect.max.with_x(outer.max.x),
            },
            color,
        );
    }

    pub fn panel(&mut self, rect: Rect) {
        self.fill(rect, PANEL);
        self.outline(rect, RIM);
    }

    pub fn line_height(&self) -> f32 {
        (GLYPH_HEIGHT + 3) as f32 * self.unit
    }

    pub fn text_width(&self, text: &str) -> f32 {
        font::width(text.chars()) as f32 * self.unit
    }

    /// As much of a text as fits, with dots for the rest.
    pub fn shortened(&self, text: &str, width: f32) -> String {
        const DOTS: &str = "..";
        if self.text_width(text) <= width {
            return text.into();
        }
        let mut room = width - self.text_width(DOTS);
        let fits = |&character: &char| {
            room -= font::width([character]) as f32 * self.unit;
            room >= 0.0
        };
        text.chars().take_while(fits).chain(DOTS.chars()).collect()
    }

    /// Breaks a text into lines of at most this width, between words where it can.
    pub fn wrap(&self, text: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        let mut line = String::new();
        for word in text.split_inclusive([' ', '/']) {
            let fits = self.text_width(&line) + self.text_width(word.trim_end()) <= width;
            if !fits && !line.is_empty() {
                lines.push(std::mem::take(&mut line));
            }
            line += word;
        }
        lines.push(line);
        lines
    }

    /// One line, with its top at `at.y`.
    pub fn text(&mut self, text: &str, at: Vec2, align: Align, color: Color) {
        self.large_text(text, at, align, color, 1.0);
    }

    /// The same from its left end, with each character in the columns that a terminal gives it.
    pub fn fixed_text(&mut self, text: &str, mut at: Vec2, color: Color) {
        for character in text.chars() {
            let room = character.width().unwrap_or(0) as f32 * self.column_width();
            if room > 0.0 {
                let middle = at + vec2(room / 2.0, 0.0);
                self.text(
                    character.encode_utf8(&mut [0; 4]),
                    middle,
                    Align::Center,
                    color,
                );
            }
            at.x += room;
        }
    }

    pub fn column_width(&self) -> f32 {
        GLYPH_WIDTH as f32 * self.unit
    }

    pub fn large_text(&mut self, text: &str, at: Vec2, align: Align, color: Color, scale: f32) {
        let share_before = match align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let width = self.text_width(text) * scale;
        let mut corner = (at - vec2(width * share_before, 0.0)).round();
        for character in text.chars() {
            let glyph = self.kit.font.glyph(character);
            let size = glyph.size.as_vec2() * self.unit * scale;
            if character != ' ' {
                self.image(glyph, Rect::at(corner, size), color);
            }
            corner.x += size.x;
        }
    }
}
