//! Drawing primitives for the overlay, in pixels.

use std::ops::RangeInclusive;

use cub3d_format::digest::Digest;
use cub3d_render::scene::{BLACK, Color, ImageKey, Overlay, Patch, Quad, WHITE};
use glam::{Mat2, UVec2, Vec2, vec2};
use image::RgbaImage;
use image::imageops::{FilterType, resize};

use super::font::{TextStyle, Typeface};
use super::ui_art::UiArt;

pub const TEXT: Color = [236, 230, 214, 255];
pub const MUTED: Color = [176, 172, 164, 255];
pub const ACCENT: Color = [255, 196, 72, 255];
pub(crate) const PANEL: Color = [12, 12, 16, 208];
/// The background of text that must be readable over anything.
pub const TEXT_BACKGROUND: Color = [14, 14, 19, 240];
pub const PANEL_BORDER: Color = [132, 116, 84, 255];

/// Layouts are made for a screen of at least this many units.
const MIN_UNITS: Vec2 = vec2(480.0, 360.0);
/// The usual size of text in units, and its minimum in points.
const TEXT_UNITS: f32 = 9.5;
pub const MIN_TEXT_POINTS: f32 = 13.0;
/// The minimum side of a touch target.
pub const MIN_TOUCH_POINTS: f32 = 44.0;
/// In texels. A larger picture would not fit the sheet of added images, so its texels are enlarged.
const MAX_PICTURE_SIDE: f32 = 1000.0;

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    /// Cuts a strip from the top, and keeps the rest. The next three cut the other sides.
    pub fn cut_top(&mut self, height: f32) -> Self {
        let edge = (self.min.y + height).round().min(self.max.y);
        let strip = Self {
            max: self.max.with_y(edge),
            ..*self
        };
        self.min.y = edge;
        strip
    }

    pub fn cut_bottom(&mut self, height: f32) -> Self {
        let edge = (self.max.y - height).round().max(self.min.y);
        let strip = Self {
            min: self.min.with_y(edge),
            ..*self
        };
        self.max.y = edge;
        strip
    }

    pub fn cut_left(&mut self, width: f32) -> Self {
        let edge = (self.min.x + width).round().min(self.max.x);
        let strip = Self {
            max: self.max.with_x(edge),
            ..*self
        };
        self.min.x = edge;
        strip
    }

    pub fn cut_right(&mut self, width: f32) -> Self {
        let edge = (self.max.x - width).round().max(self.min.x);
        let strip = Self {
            min: self.min.with_x(edge),
            ..*self
        };
        self.max.x = edge;
        strip
    }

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

    pub fn moved(self, by: Vec2) -> Self {
        Self::at(self.min + by, self.size())
    }

    pub fn clipped(self, to: Self) -> Self {
        Self {
            min: self.min.max(to.min).min(to.max),
            max: self.max.max(to.min).min(to.max),
        }
    }
}

/// Which part of a text is placed at the given x.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Center,
    Right,
}

pub struct Pen<'a> {
    overlay: &'a mut Overlay,
    pub ui_art: &'a UiArt,
    pub screen: Rect,
    /// Physical pixels per point. In a browser, a point is a CSS pixel.
    pub scale_factor: f32,
    /// Pixels per layout unit.
    pub unit: f32,
    pub style: TextStyle,
    /// Axis-aligned images and text are clipped to this rectangle.
    pub clip: Option<Rect>,
}

/// Pixels per HUD unit: a whole number, which suits pixel art, unless that would make a unit less
/// than a point.
pub fn hud_unit(size: UVec2, scale_factor: f32) -> f32 {
    let fitting = ((size.as_vec2() / MIN_UNITS).min_element() + 0.15).floor();
    fitting.max(scale_factor).max(1.0)
}

/// The usual style of text.
pub fn text_style(size: UVec2, scale_factor: f32) -> TextStyle {
    let least = MIN_TEXT_POINTS * scale_factor.max(1.0);
    let text_size = (TEXT_UNITS * hud_unit(size, scale_factor)).max(least);
    TextStyle::new(Typeface::Plain, text_size)
}

impl<'a> Pen<'a> {
    pub fn new(
        overlay: &'a mut Overlay,
        ui_art: &'a UiArt,
        size: UVec2,
        scale_factor: f32,
    ) -> Self {
        let scale_factor = scale_factor.max(1.0);
        let unit = hud_unit(size, scale_factor);
        Self {
            overlay,
            ui_art,
            screen: Rect::at(Vec2::ZERO, size.as_vec2()),
            scale_factor,
            unit,
            style: text_style(size, scale_factor),
            clip: None,
        }
    }

    pub fn image(&mut self, mut patch: Patch, mut rect: Rect, tint: Color) {
        if let Some(clip) = self.clip {
            let shown = rect.clipped(clip);
            if shown.size().min_element() <= 0.0 {
                return;
            }
            let texel = |at: Vec2| (at - rect.min) / rect.size() * patch.size.as_vec2();
            let first = texel(shown.min).round().as_uvec2().min(patch.size - 1);
            let end = texel(shown.max).round().as_uvec2().max(first + 1);
            patch.corner += first;
            patch.size = end - first;
            rect = shown;
        }
        self.overlay.quads.push(Quad {
            patch,
            origin: rect.min,
            axes: Mat2::from_diagonal(rect.size()),
            tint,
            lit: false,
        });
    }

    /// Draws an image that is not among the level's assets, smoothly scaled.
    pub fn picture(&mut self, picture: &RgbaImage, rect: Rect) {
        let shrink = (rect.size().max_element() / MAX_PICTURE_SIDE)
            .ceil()
            .max(1.0);
        let size = (rect.size() / shrink).as_uvec2().max(UVec2::ONE);
        let mut digest = Digest::default();
        digest.bytes(picture);
        digest.ints(size.to_array().map(i64::from));
        let key = ImageKey::Picture(digest.finish());
        let paint = || {
            Some((
                resize(picture, size.x, size.y, FilterType::CatmullRom),
                Vec2::ZERO,
            ))
        };
        if let Some(added) = self.overlay.images.get_or_add(key, paint) {
            self.image(added.patch, rect, WHITE);
        }
    }

    /// Draws a patch that points right so that it points `along`, from the middle of its left edge
    /// at `from`.
    pub fn directed_quad(
        &mut self,
        patch: Patch,
        from: Vec2,
        along: Vec2,
        width: f32,
        tint: Color,
    ) {
        self.oriented_quad(
            patch,
            from + along / 2.0,
            [along, along.normalize_or_zero().perp() * width],
            tint,
        );
    }

    /// Draws a patch round `middle`, with its top edge and its left edge along `axes`.
    pub fn oriented_quad(
        &mut self,
        patch: Patch,
        middle: Vec2,
        [across, down]: [Vec2; 2],
        tint: Color,
    ) {
        self.overlay.quads.push(Quad {
            patch,
            origin: middle - (across + down) / 2.0,
            axes: Mat2::from_cols(across, down),
            tint,
            lit: false,
        });
    }

    /// Lets the world's light fall on what was drawn last.
    pub fn light_last(&mut self) {
        if let Some(quad) = self.overlay.quads.last_mut() {
            quad.lit = true;
        }
    }

    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.image(self.ui_art.white, rect, color);
    }

    /// Draws the part of a straight line that lies within `bounds`.
    pub fn line(&mut self, [from, to]: [Vec2; 2], width: f32, bounds: Rect, color: Color) {
        let along = to - from;
        let [at_min, at_max] = [bounds.min, bounds.max].map(|corner| (corner - from) / along);
        let enters = at_min.min(at_max).max_element().max(0.0);
        let leaves = at_min.max(at_max).min_element().min(1.0);
        if enters < leaves {
            let start = from + along * enters;
            self.directed_quad(
                self.ui_art.white,
                start,
                along * (leaves - enters),
                width,
                color,
            );
        }
    }

    /// Draws a line one unit thick, just outside the rectangle.
    pub fn outline(&mut self, rect: Rect, color: Color) {
        let outer = rect.grown(self.unit.round());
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
        self.outline(rect, PANEL_BORDER);
    }

    /// Draws one line of text, centred vertically on `at.y`.
    pub fn text(&mut self, text: &str, at: Vec2, align: Align, color: Color) {
        self.styled_text(text, at, align, color, self.style);
    }

    pub fn styled_text(
        &mut self,
        text: &str,
        at: Vec2,
        align: Align,
        color: Color,
        style: TextStyle,
    ) {
        let share_before = match align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let mut at = (at + vec2(-style.width(text) * share_before, style.baseline())).round();
        for character in text.chars() {
            if let Some((patch, corner, size)) =
                style.glyph(character, at, &mut self.overlay.images)
            {
                self.image(patch, Rect::at(corner, size), color);
            }
            at.x += style.advance(character);
        }
    }

    /// Draws text with a dark outline, to be readable over a picture.
    pub fn outlined_text(&mut self, text: &str, at: Vec2, align: Align, color: Color) {
        let style = self.style.with_face(Typeface::Bold);
        for offset in [Vec2::NEG_ONE, vec2(1.0, -1.0), vec2(-1.0, 1.0), Vec2::ONE] {
            self.styled_text(text, at + offset * self.unit.round(), align, BLACK, style);
        }
        self.styled_text(text, at, align, color, style);
    }

    /// Draws a message on a dark background, wrapped to the screen, with the middle of its first
    /// line at `at`.
    pub fn banner(&mut self, text: &str, at: Vec2, color: Color) {
        let style = self.style;
        let padding = (style.size * vec2(0.7, 0.25)).round();
        let lines = style.wrap(text, self.screen.size().x - 4.0 * padding.x);
        let width = lines
            .clone()
            .map(|line| style.width(line))
            .fold(0.0, f32::max);
        let height = lines.clone().count() as f32 * style.line_height();
        let corner = (at - vec2(width, style.line_height()) / 2.0 - padding).round();
        self.fill(
            Rect::at(corner, vec2(width, height) + 2.0 * padding),
            TEXT_BACKGROUND,
        );
        for (index, line) in lines.enumerate() {
            let down = Vec2::Y * index as f32 * style.line_height();
            self.text(line, at + down, Align::Center, color);
        }
    }

    /// Rasterises glyphs in advance for text that changes in play, since a frame of play allocates
    /// nothing.
    pub fn prepare(&mut self, style: TextStyle, characters: RangeInclusive<char>) {
        style.prepare(characters, &mut self.overlay.images);
    }
}
