//! What the shell shows over any game: cards, toasts and frame times.

use cub3d_engine::view::pen::{Align, Pen, Rect, TEXT, TEXT_BACKGROUND};
use glam::{Vec2, vec2};

use super::card::{Card, CardView};
use super::match_ui::MatchUi;
use super::problem;
use super::text_box::TextBox;

/// A toast's position in play, as a fraction of the screen's height. Over a card it is at the top.
const TOAST_SHARE: f32 = 0.7;

#[derive(Clone, Debug, Default)]
pub struct ShellUi {
    pub card: Option<Card>,
    /// Changes whenever another screen comes to the top.
    pub card_serial: u64,
    /// A card hides it.
    pub match_ui: Option<MatchUi>,
    pub text_box: Option<TextBox>,
    pub toast: Option<String>,
    /// Lines for the top left corner.
    pub readout: Vec<String>,
    /// A report on the watched map, as a terminal would show it. Drawn below the readout.
    pub problem: Vec<String>,
    /// Whether clickable targets must be large enough for a finger.
    pub is_for_touch: bool,
}

impl ShellUi {
    pub(super) fn draw(&self, card_view: &mut CardView, pen: &mut Pen<'_>) {
        card_view.clear();
        if let Some(card) = &self.card {
            card_view.draw(card, self.card_serial, self.is_for_touch, pen);
        }
        if let Some(text_box) = &self.text_box {
            text_box.draw(pen);
        }
        if let Some(toast) = &self.toast {
            let y = match self.card {
                Some(_) => pen.style.line_height(),
                None => TOAST_SHARE * pen.screen.max.y,
            };
            pen.banner(toast, pen.screen.center().with_y(y), TEXT);
        }
        let mut corner = Vec2::splat(8.0 * pen.unit);
        if !self.readout.is_empty() {
            corner.y += draw_readout(&self.readout, corner, pen) + pen.style.line_height();
        }
        if !self.problem.is_empty() {
            problem::draw(&self.problem, corner, pen);
        }
    }
}

/// Returns the readout's height.
fn draw_readout(readout: &[String], corner: Vec2, pen: &mut Pen<'_>) -> f32 {
    let style = pen.style;
    let room = pen.screen.max.x - 2.0 * corner.x;
    let lines = Vec::from_iter(readout.iter().flat_map(|line| style.wrap(line, room)));
    let width = lines
        .iter()
        .map(|line| style.width(line))
        .fold(0.0, f32::max);
    let size = vec2(width, lines.len() as f32 * style.line_height());
    pen.fill(
        Rect::at(corner, size).grown(4.0 * pen.unit),
        TEXT_BACKGROUND,
    );
    for (row, line) in lines.into_iter().enumerate() {
        let down = Vec2::Y * (row as f32 + 0.5) * style.line_height();
        pen.text(line, corner + down, Align::Left, TEXT);
    }
    size.y
}
