//! A line of text that is being typed.

use cub3d_engine::view::font::TextStyle;
use cub3d_engine::view::pen::{ACCENT, Align, Pen, Rect, TEXT, hud_unit, text_style};
use cub3d_render::scene::{BLACK, Color};
use glam::{UVec2, vec2};

use crate::typing::LineEdit;

const SELECTED: Color = [52, 92, 160, 255];
/// In units, on each side of the text.
const INDENT: f32 = 3.0;
/// A prompt's width in units, and how far down the window it is.
const PROMPT_WIDTH: f32 = 420.0;
const PROMPT_HEIGHT_SHARE: f32 = 0.42;

#[derive(Clone, Debug)]
pub struct TextBox {
    pub rect: Rect,
    pub typed: LineEdit,
    /// A line above the box, which says what to type.
    label: Option<String>,
    /// Pixels per layout unit.
    unit: f32,
    style: TextStyle,
    /// The characters before this one have scrolled out on the left.
    first: usize,
}

impl TextBox {
    pub fn new(rect: Rect, unit: f32, style: TextStyle, text: &str) -> Self {
        let mut text_box = Self {
            rect,
            typed: LineEdit::new(text),
            label: None,
            unit,
            style,
            first: 0,
        };
        text_box.scroll_to_cursor();
        text_box
    }

    /// A box with a label, across the upper half of a window, where a phone's keyboard leaves it
    /// in view.
    pub fn prompt(label: &str, text: &str, size: UVec2, scale_factor: f32) -> Self {
        let (unit, style) = (hud_unit(size, scale_factor), text_style(size, scale_factor));
        let screen = size.as_vec2();
        let width = (PROMPT_WIDTH * unit).min(screen.x - 4.0 * INDENT * unit);
        let middle = screen * vec2(0.5, PROMPT_HEIGHT_SHARE);
        let rect = Rect::around(
            middle,
            vec2(width, style.line_height() + 2.0 * INDENT * unit),
        );
        Self {
            label: Some(label.into()),
            ..Self::new(rect, unit, style, text)
        }
    }

    fn room(&self) -> f32 {
        self.rect.size().x - 2.0 * INDENT * self.unit
    }

    /// Each character's end, measured from the start of the first.
    fn ends<'a>(&self, characters: impl Iterator<Item = &'a char>) -> impl Iterator<Item = f32> {
        characters.scan(0.0, |end, &character| {
            *end += self.style.advance(character);
            Some(*end)
        })
    }

    /// Call after each change.
    pub fn scroll_to_cursor(&mut self) {
        let first_to_show = |end: usize| {
            let backwards = self.typed.characters[..end].iter().rev();
            end - self
                .ends(backwards)
                .take_while(|&x| x <= self.room())
                .count()
        };
        let cursor = self.typed.cursor;
        let latest = cursor.min(first_to_show(self.typed.characters.len()));
        self.first = self.first.min(latest).max(first_to_show(cursor));
    }

    /// The place between two characters that is nearest to a pixel's column.
    pub fn place_at(&self, x: f32) -> usize {
        /// In units: about half a letter.
        const REACH: f32 = 3.0;
        if x < self.rect.min.x {
            return self.first.saturating_sub(1);
        }
        let x = x - self.rect.min.x + (REACH - INDENT) * self.unit;
        let ends = self.ends(self.typed.characters[self.first..].iter());
        self.first + ends.take_while(|&end| end <= x).count()
    }

    pub(super) fn draw(&self, pen: &mut Pen<'_>) {
        let usual_unit = std::mem::replace(&mut pen.unit, self.unit);
        if let Some(label) = &self.label {
            let lines = self
                .style
                .wrap(label, pen.screen.size().x - 3.0 * self.style.size)
                .count();
            let y = self.rect.min.y - lines as f32 * self.style.line_height();
            pen.banner(label, self.rect.center().with_y(y), TEXT);
        }
        pen.fill(self.rect, BLACK);
        pen.outline(self.rect, ACCENT);
        let rest = &self.typed.characters[self.first..];
        let count = self
            .ends(rest.iter())
            .take_while(|&x| x <= self.room())
            .count();
        let left = self.rect.min.x + INDENT * self.unit;
        let x_of = |place: usize| {
            let before = &rest[..place.saturating_sub(self.first).min(count)];
            left + self.ends(before.iter()).last().unwrap_or(0.0)
        };
        let inner = self.rect.grown(-self.unit);
        let columns = |from: f32, to: f32| Rect {
            min: inner.min.with_x(from),
            max: inner.max.with_x(to),
        };
        let selection = self.typed.selection();
        pen.fill(
            columns(x_of(selection.start), x_of(selection.end)),
            SELECTED,
        );
        let text = String::from_iter(&rest[..count]);
        pen.styled_text(
            &text,
            self.rect.center().with_x(left),
            Align::Left,
            TEXT,
            self.style,
        );
        let cursor = x_of(self.typed.cursor);
        pen.fill(columns(cursor - self.unit, cursor), ACCENT);
        pen.unit = usual_unit;
    }
}
