//! A report on screen. The lines that it quotes keep their columns, so that the caret stands under
//! the fault.

use cub3d_engine::view::font::Typeface;
use cub3d_engine::view::pen::{ACCENT, Align, Pen, Rect, TEXT, TEXT_BACKGROUND};
use glam::{Vec2, vec2};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// What follows a quoted line's number.
const GUTTER: &str = " | ";
/// The number of columns after the caret that stay in view.
const AFTER_CARET: usize = 8;
/// In units.
const PADDING: f32 = 4.0;

enum ReportLine {
    Prose(String),
    Quoted(String),
    Caret(String),
}

pub(super) fn draw(report: &[String], corner: Vec2, pen: &mut Pen<'_>) {
    let width = pen.screen.max.x - 2.0 * corner.x;
    let lines = lay_out(report, width, pen);
    let size = vec2(width, lines.len() as f32 * pen.style.line_height());
    pen.fill(
        Rect::at(corner, size).grown(PADDING * pen.unit),
        TEXT_BACKGROUND,
    );
    let fixed = pen.style.with_face(Typeface::Fixed);
    for (row, line) in lines.iter().enumerate() {
        let at = corner + vec2(0.0, (row as f32 + 0.5) * pen.style.line_height());
        match line {
            ReportLine::Prose(text) => pen.text(text, at, Align::Left, TEXT),
            ReportLine::Quoted(text) => pen.styled_text(text, at, Align::Left, TEXT, fixed),
            ReportLine::Caret(text) => pen.styled_text(text, at, Align::Left, ACCENT, fixed),
        }
    }
}

/// Prose is wrapped. Each finding's quoted lines are scrolled together until their caret shows.
fn lay_out(report: &[String], width: f32, pen: &Pen<'_>) -> Vec<ReportLine> {
    let columns = (width / pen.style.with_face(Typeface::Fixed).advance('0')) as usize;
    let mut lines = Vec::new();
    for block in report.chunk_by(|a, b| quoted(a).is_some() && quoted(b).is_some()) {
        let parts = || block.iter().filter_map(|line| quoted(line));
        if parts().next().is_none() {
            let wrapped = pen.style.wrap(&block[0], width);
            lines.extend(wrapped.map(|line| ReportLine::Prose(line.into())));
            continue;
        }
        let is_caret = |number: &str| number.trim().is_empty();
        let needed = (parts().find(|(number, _)| is_caret(number))).map_or(0, |(number, caret)| {
            number.len() + GUTTER.len() + caret.width()
        });
        let hidden = (needed + AFTER_CARET).saturating_sub(columns);
        for (number, text) in parts() {
            let line = format!("{number}{GUTTER}{}", without_columns(text, hidden));
            lines.push(if is_caret(number) {
                ReportLine::Caret(line)
            } else {
                ReportLine::Quoted(line)
            });
        }
    }
    lines
}

/// Splits a quoted line into its number, which is blank for the caret's line, and its text.
fn quoted(line: &str) -> Option<(&str, &str)> {
    let (number, text) = line.split_once(GUTTER)?;
    let is_number = number.trim().bytes().all(|byte| byte.is_ascii_digit());
    is_number.then_some((number, text))
}

fn without_columns(text: &str, columns: usize) -> String {
    let mut passed = 0;
    let mut rest = text.chars();
    while passed < columns
        && let Some(character) = rest.next()
    {
        passed += character.width().unwrap_or(0);
    }
    // Half of a wide character is left blank.
    " ".repeat(passed.saturating_sub(columns)) + rest.as_str()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caret_stands_under_the_fault_and_in_view() {
        use cub3d_engine::view::sheets::Sheets;
        use cub3d_engine::view::ui_art::UiArt;
        use cub3d_render::scene::{ImageKey, Overlay, Quad};

        let ui_art = UiArt::new(&mut Sheets::default());
        for before in ["1i 0W".to_owned(), "\u{5730}1".repeat(30)] {
            let report = [
                "a.cub:7:6: error[bad-char]".to_owned(),
                format!("    7 | {before}X1"),
                format!("      | {}^", " ".repeat(before.width())),
            ];
            let mut overlay = Overlay::default();
            draw(
                &report,
                Vec2::splat(8.0),
                &mut Pen::new(&mut overlay, &ui_art, (640, 360).into(), 1.0),
            );
            let [fault, caret] = ['X', '^'].map(|character| {
                let shows_it = |quad: &&Quad| {
                    let key = overlay.images.key_of(quad.patch);
                    matches!(key, Some(ImageKey::Glyph { character: it, .. }) if it == character)
                };
                let quad = overlay.quads.iter().find(shows_it).unwrap();
                quad.origin.x + quad.axes.x_axis.x / 2.0
            });
            assert!(
                (fault - caret).abs() <= 1.0 && caret < 640.0,
                "{fault} {caret}"
            );
        }
    }
}
