//! What the shell shows over any game: cards, passing messages and frame times.

use glam::{Vec2, vec2};

use super::pen::{ACCENT, Align, MUTED, PANEL, Pen, Rect, TEXT};
use crate::render::scene::WHITE;

/// A panel in the middle of the screen.
#[derive(Clone, Debug, Default)]
pub(crate) struct Card {
    /// Without one, the logo.
    pub heading: Option<String>,
    pub subtitle: String,
    /// Two columns, such as a key and what it does.
    pub rows: Vec<(String, String)>,
    /// In a menu, the row that is chosen.
    pub chosen: Option<usize>,
    pub prompt: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ShellUi {
    pub card: Option<Card>,
    pub toast: Option<String>,
    /// Lines for the top left corner.
    pub readout: Vec<String>,
}

impl ShellUi {
    /// Returns where the card's rows are.
    pub(super) fn draw(&self, pen: &mut Pen<'_>) -> Vec<Rect> {
        let rows = self
            .card
            .as_ref()
            .map(|card| card.draw(pen))
            .unwrap_or_default();
        if let Some(toast) = &self.toast {
            let lines = pen.wrap(toast, 0.9 * pen.screen.max.x);
            let width = lines
                .iter()
                .map(|line| pen.text_width(line))
                .fold(0.0, f32::max);
            let top = if self.card.is_some() {
                6.0 * pen.unit
            } else {
                0.32 * pen.screen.max.y
            };
            draw_lines(
                pen,
                &lines,
                vec2(pen.screen.center().x - width / 2.0, top)
                    .max(Vec2::ZERO)
                    .round(),
            );
        }
        if !self.readout.is_empty() {
            let lines: Vec<String> = self
                .readout
                .iter()
                .flat_map(|line| pen.wrap(line, 0.95 * pen.screen.max.x))
                .collect();
            draw_lines(pen, &lines, Vec2::splat(8.0 * pen.unit));
        }
        rows
    }
}

fn draw_lines(pen: &mut Pen<'_>, lines: &[String], at: Vec2) {
    let width = lines
        .iter()
        .map(|line| pen.text_width(line))
        .fold(0.0, f32::max);
    let height = lines.len() as f32 * pen.line_height() - 3.0 * pen.unit;
    pen.fill(
        Rect::at(at, vec2(width, height)).grown(4.0 * pen.unit),
        PANEL,
    );
    for (row, line) in lines.iter().enumerate() {
        pen.text(
            line,
            at + vec2(0.0, row as f32 * pen.line_height()),
            Align::Left,
            TEXT,
        );
    }
}

impl Card {
    fn draw(&self, pen: &mut Pen<'_>) -> Vec<Rect> {
        let (unit, line) = (pen.unit, pen.line_height());
        let (margin, gutter) = (14.0 * unit, 12.0 * unit);
        let heading = match &self.heading {
            Some(heading) => vec2(pen.text_width(heading), line) * 2.0,
            None => pen.kit.logo.size.as_vec2() * unit,
        };
        let widths = self
            .rows
            .iter()
            .map(|(left, right)| vec2(pen.text_width(left), pen.text_width(right)));
        let columns = widths.fold(Vec2::ZERO, Vec2::max);
        let table = columns.element_sum() + gutter;
        let width = [
            heading.x,
            table,
            pen.text_width(&self.subtitle),
            pen.text_width(&self.prompt),
        ]
        .into_iter()
        .fold(0.0, f32::max);
        let height = heading.y + (self.rows.len() as f32 + 3.25) * line;
        let panel = Rect::around(pen.screen.center(), vec2(width, height) + 2.0 * margin);
        pen.panel(panel);

        let mut at = vec2(panel.center().x, panel.min.y + margin);
        match &self.heading {
            Some(heading) => pen.large_text(heading, at, Align::Center, ACCENT, 2.0),
            None => pen.image(
                pen.kit.logo,
                Rect::around(at + vec2(0.0, heading.y / 2.0), heading),
                WHITE,
            ),
        }
        at.y += heading.y;
        pen.text(&self.subtitle, at, Align::Center, MUTED);
        at.y += 1.75 * line;
        let split = at.x - table / 2.0 + columns.x;
        let mut places = Vec::new();
        for (index, (left, right)) in self.rows.iter().enumerate() {
            let row = Rect::at(
                vec2(panel.min.x + margin, at.y - 2.0 * unit),
                vec2(width, line),
            );
            if self.chosen == Some(index) {
                pen.fill(
                    Rect {
                        min: row.min - vec2(5.0 * unit, 0.0),
                        max: row.max + vec2(5.0 * unit, 0.0),
                    },
                    [150, 104, 24, 220],
                );
            }
            if self.chosen.is_some() {
                pen.text(left, at.with_x(row.min.x), Align::Left, TEXT);
                pen.text(right, at.with_x(row.max.x), Align::Right, ACCENT);
            } else {
                pen.text(left, at.with_x(split), Align::Right, ACCENT);
                pen.text(right, at.with_x(split + gutter), Align::Left, TEXT);
            }
            places.push(row);
            at.y += line;
        }
        pen.text(
            &self.prompt,
            at + vec2(0.0, 0.75 * line),
            Align::Center,
            if self.chosen.is_some() { MUTED } else { WHITE },
        );
        places
    }
}
