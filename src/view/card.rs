//! What the shell shows over any game: cards, passing messages and frame times.

use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2, vec2};
use image::RgbaImage;

use super::pen::{ACCENT, Align, MUTED, PANEL, Pen, Rect, TEXT};
use super::problem;
use super::text_box::TextBox;
use crate::render::scene::{BLACK, Color, WHITE};

const CHOSEN_ROW: Color = [150, 104, 24, 220];
/// In units.
const MARGIN: f32 = 14.0;
const GUTTER: f32 = 12.0;
/// In lines: from the subtitle to the first row, and from the last row's foot to the prompt.
const SUBTITLE_ROOM: f32 = 1.75;
const PROMPT_GAP: f32 = 0.75;
const HEADING_SCALE: f32 = 2.0;
/// In units: lines of prose are no wider, unless the rest of the card is.
const PROSE_WIDTH: f32 = 300.0;
/// In lines, below the prose and below an illustration's caption.
const BLOCK_GAP: f32 = 0.75;

/// A picture with a line below it.
#[derive(Clone, Debug)]
pub(crate) struct Illustration {
    pub picture: Option<Arc<RgbaImage>>,
    pub caption: String,
}

impl Illustration {
    /// In pixels of the picture, each of which is a unit.
    pub const SIZE: UVec2 = uvec2(160, 90);

    fn height(pen: &Pen<'_>) -> f32 {
        Self::SIZE.y as f32 * pen.unit + (1.0 + BLOCK_GAP) * pen.line_height()
    }

    /// A quad for each pixel, since a scene's images are fixed when its level is loaded.
    fn draw(&self, top: Vec2, pen: &mut Pen<'_>) {
        let size = Self::SIZE.as_vec2() * pen.unit;
        let frame = Rect::at((top - vec2(size.x / 2.0, 0.0)).round(), size);
        pen.fill(frame, BLACK);
        pen.outline(frame.grown(pen.unit), MUTED);
        for (x, y, pixel) in self
            .picture
            .iter()
            .flat_map(|picture| picture.enumerate_pixels())
        {
            let corner = frame.min + uvec2(x, y).as_vec2() * pen.unit;
            pen.fill(Rect::at(corner, Vec2::splat(pen.unit)), pixel.0);
        }
        let below = top + Vec2::Y * (size.y + 4.0 * pen.unit);
        pen.text(&self.caption, below, Align::Center, MUTED);
    }
}

/// A panel in the middle of the screen.
#[derive(Clone, Debug, Default)]
pub(crate) struct Card {
    /// Without one, the logo.
    pub heading: Option<String>,
    pub subtitle: String,
    /// It is wrapped.
    pub prose: String,
    pub illustration: Option<Illustration>,
    /// Two columns, such as a key and what it does.
    pub rows: Vec<(String, String)>,
    /// In a menu, the row that is chosen.
    pub chosen: Option<usize>,
    pub prompt: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ShellUi {
    pub card: Option<Card>,
    pub text_box: Option<TextBox>,
    pub toast: Option<String>,
    /// Lines for the top left corner.
    pub readout: Vec<String>,
    /// Below those: a report on the watched map, as a terminal would show it.
    pub problem: Vec<String>,
    /// The display's pixels to a point. Text is at least that large, where it fits.
    pub scale_factor: f32,
}

impl ShellUi {
    /// Returns where the card's rows are.
    pub(super) fn draw(&self, pen: &mut Pen<'_>) -> Vec<Rect> {
        pen.unit = pen.unit.max(self.scale_factor.round());
        let rows = self
            .card
            .as_ref()
            .map(|card| card.draw(pen))
            .unwrap_or_default();
        if let Some(text_box) = &self.text_box {
            text_box.draw(pen);
        }
        if let Some(toast) = &self.toast {
            let lines = pen.wrap(toast, 0.9 * pen.screen.max.x);
            let left = pen.screen.center().x - widest(pen, &lines) / 2.0;
            let top = if self.card.is_some() {
                6.0 * pen.unit
            } else {
                0.32 * pen.screen.max.y
            };
            draw_lines(pen, &lines, vec2(left, top).max(Vec2::ZERO).round());
        }
        let mut corner = Vec2::splat(8.0 * pen.unit);
        if !self.readout.is_empty() {
            let wrapped = self
                .readout
                .iter()
                .flat_map(|line| pen.wrap(line, 0.95 * pen.screen.max.x));
            let lines: Vec<String> = wrapped.collect();
            draw_lines(pen, &lines, corner);
            corner.y += (lines.len() + 1) as f32 * pen.line_height();
        }
        if !self.problem.is_empty() {
            problem::draw(&self.problem, corner, pen);
        }
        rows
    }
}

fn widest(pen: &Pen<'_>, lines: &[String]) -> f32 {
    lines
        .iter()
        .map(|line| pen.text_width(line))
        .fold(0.0, f32::max)
}

fn draw_lines(pen: &mut Pen<'_>, lines: &[String], at: Vec2) {
    let height = lines.len() as f32 * pen.line_height() - 3.0 * pen.unit;
    let size = vec2(widest(pen, lines), height);
    pen.fill(Rect::at(at, size).grown(4.0 * pen.unit), PANEL);
    for (row, line) in lines.iter().enumerate() {
        let down = vec2(0.0, row as f32 * pen.line_height());
        pen.text(line, at + down, Align::Left, TEXT);
    }
}

/// The sizes of a card's parts, in pixels.
struct Measures {
    heading: Vec2,
    left_column: f32,
    table: f32,
    prose: Vec<String>,
    panel: Vec2,
}

impl Card {
    fn measure(&self, pen: &Pen<'_>) -> Measures {
        let line = pen.line_height();
        let heading = match &self.heading {
            Some(heading) => vec2(pen.text_width(heading), line) * HEADING_SCALE,
            None => pen.kit.logo.size.as_vec2() * pen.unit,
        };
        let widths = self
            .rows
            .iter()
            .map(|(left, right)| vec2(pen.text_width(left), pen.text_width(right)));
        let columns = widths.fold(Vec2::ZERO, Vec2::max);
        let table = columns.element_sum() + GUTTER * pen.unit;
        let texts = pen
            .text_width(&self.subtitle)
            .max(pen.text_width(&self.prompt));
        let mut size = vec2(heading.x.max(table).max(texts), heading.y);
        size.y += (SUBTITLE_ROOM + self.rows.len() as f32 + 2.0 * PROMPT_GAP) * line;
        let mut prose = Vec::new();
        if !self.prose.is_empty() {
            prose = pen.wrap(&self.prose, size.x.max(PROSE_WIDTH * pen.unit));
            size.x = size.x.max(widest(pen, &prose));
            size.y += (prose.len() as f32 + BLOCK_GAP) * line;
        }
        if self.illustration.is_some() {
            size.x = size.x.max(PROSE_WIDTH * pen.unit);
            size.y += Illustration::height(pen);
        }
        let panel = size + 2.0 * MARGIN * pen.unit;
        Measures {
            heading,
            left_column: columns.x,
            table,
            prose,
            panel,
        }
    }

    /// Makes the pen's unit smaller if the card would not fit.
    fn draw(&self, pen: &mut Pen<'_>) -> Vec<Rect> {
        let room = (pen.screen.size() / self.measure(pen).panel).min_element();
        pen.unit = (pen.unit * room).floor().clamp(1.0, pen.unit);
        let measures = self.measure(pen);
        let panel = Rect::around(pen.screen.center(), measures.panel);
        pen.panel(panel);
        let inner = panel.grown(-MARGIN * pen.unit);

        let mut at = vec2(inner.center().x, inner.min.y);
        match &self.heading {
            Some(heading) => pen.large_text(heading, at, Align::Center, ACCENT, HEADING_SCALE),
            None => {
                let middle = at + vec2(0.0, measures.heading.y / 2.0);
                pen.image(pen.kit.logo, Rect::around(middle, measures.heading), WHITE);
            }
        }
        at.y += measures.heading.y;
        pen.text(&self.subtitle, at, Align::Center, MUTED);
        at.y += SUBTITLE_ROOM * pen.line_height();
        for line in &measures.prose {
            pen.text(line, at, Align::Center, TEXT);
            at.y += pen.line_height();
        }
        if !measures.prose.is_empty() {
            at.y += BLOCK_GAP * pen.line_height();
        }
        if let Some(illustration) = &self.illustration {
            illustration.draw(at, pen);
            at.y += Illustration::height(pen);
        }

        let split = at.x - measures.table / 2.0 + measures.left_column;
        let mut places = Vec::new();
        for (index, (left, right)) in self.rows.iter().enumerate() {
            let corner = vec2(inner.min.x, at.y - 2.0 * pen.unit);
            let row = Rect::at(corner, vec2(inner.size().x, pen.line_height()));
            if self.chosen == Some(index) {
                let overhang = vec2(5.0 * pen.unit, 0.0);
                pen.fill(
                    Rect {
                        min: row.min - overhang,
                        max: row.max + overhang,
                    },
                    CHOSEN_ROW,
                );
            }
            if self.chosen.is_some() {
                pen.text(left, at.with_x(row.min.x), Align::Left, TEXT);
                pen.text(right, at.with_x(row.max.x), Align::Right, ACCENT);
            } else {
                pen.text(left, at.with_x(split), Align::Right, ACCENT);
                pen.text(
                    right,
                    at.with_x(split + GUTTER * pen.unit),
                    Align::Left,
                    TEXT,
                );
            }
            places.push(row);
            at.y += pen.line_height();
        }
        at.y += PROMPT_GAP * pen.line_height();
        let color = if self.chosen.is_some() { MUTED } else { WHITE };
        pen.text(&self.prompt, at, Align::Center, color);
        places
    }
}
