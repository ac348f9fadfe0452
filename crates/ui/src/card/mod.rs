//! A panel or a poster over the game: a briefing, a result, a question or a page of a menu.
//!
//! The text size depends on the screen, not on the content. Lines wrap, and what is still too long
//! scrolls above the prompt and the buttons.

mod content;
mod frame;
mod layout;
mod metrics;

use cub3d_engine::view::pen::{MUTED, PANEL_BORDER, Pen, Rect};
use cub3d_render::scene::WHITE;
use glam::{Vec2, vec2};

pub use self::content::{Card, CardRow, CardSpot, CardStyle, Illustration};

use self::layout::{CardLayout, Piece};
use self::metrics::Metrics;

/// In points.
const SCROLLBAR_WIDTH: f32 = 4.0;

/// The card as it was last drawn.
#[derive(Default)]
pub struct CardView {
    /// Each clickable spot with its visible rectangle. Where they overlap, the last is on top.
    spots: Vec<(CardSpot, Rect)>,
    /// In pixels.
    scroll: f32,
    page_height: f32,
    /// The card's serial number, its chosen row and the screen's size.
    shown: (u64, Option<usize>, Vec2),
}

impl CardView {
    pub fn spot_at(&self, pixel: Vec2) -> Option<CardSpot> {
        let (spot, _) = self.spots.iter().rfind(|(_, rect)| rect.contains(pixel))?;
        Some(*spot)
    }

    pub fn spots(&self) -> &[(CardSpot, Rect)] {
        &self.spots
    }

    /// Positive values scroll towards the card's end.
    pub fn scroll_by(&mut self, pixels: f32) {
        self.scroll += pixels;
    }

    /// Like [`Self::scroll_by`], in key presses or wheel notches.
    pub fn scroll_steps(&mut self, steps: i32) {
        const STEPS_PER_PAGE: f32 = 4.0;
        self.scroll_by(steps as f32 * self.page_height / STEPS_PER_PAGE);
    }

    pub(super) fn clear(&mut self) {
        self.spots.clear();
    }

    /// The scroll position is reset when `serial` changes.
    pub(super) fn draw(&mut self, card: &Card, serial: u64, is_for_touch: bool, pen: &mut Pen<'_>) {
        let metrics = Metrics::new(pen, card.style, is_for_touch);
        let CardLayout {
            width,
            body,
            footer,
        } = CardLayout::new(card, &metrics);
        let padding = metrics.padding;
        let height = (body.height + footer.height + 2.0 * padding).min(metrics.room.y);
        let size = vec2(width + 2.0 * padding, height);
        let panel = frame::draw(size, card.illustration.as_ref(), &metrics, pen);

        let footer_corner = vec2(panel.min.x + padding, panel.max.y - padding - footer.height);
        let has_footer = footer.height > 0.0;
        let page = Rect {
            max: panel.max.with_y(if has_footer {
                footer_corner.y
            } else {
                panel.max.y
            }),
            ..panel
        };
        self.page_height = page.size().y;
        let hidden = body.height + footer.height + 2.0 * padding - height;
        self.follow(
            (serial, card.chosen, pen.screen.size()),
            &body.pieces,
            &metrics,
        );
        self.scroll = self.scroll.clamp(0.0, hidden.max(0.0));

        let body_corner = panel.min + padding - Vec2::Y * self.scroll.round();
        self.draw_pieces(&body.pieces, body_corner, page, &metrics, pen);
        self.draw_pieces(&footer.pieces, footer_corner, panel, &metrics, pen);
        if hidden > 0.0 && self.page_height > 0.0 {
            self.draw_scrollbar(page, hidden, metrics.point, pen);
        }
    }

    /// Scrolls to a row that has just been chosen.
    fn follow(
        &mut self,
        shown: (u64, Option<usize>, Vec2),
        pieces: &[Piece<'_>],
        metrics: &Metrics,
    ) {
        let before = std::mem::replace(&mut self.shown, shown);
        let (serial, chosen, _) = shown;
        if serial != before.0 || (chosen == Some(0) && shown != before) {
            self.scroll = 0.0;
        }
        let row = pieces.iter().find_map(|piece| match *piece {
            Piece::Spot(CardSpot::Row(index), rect) if Some(index) == chosen => Some(rect),
            _ => None,
        });
        if let Some(row) = row.filter(|_| shown != before) {
            let least = row.max.y + 2.0 * metrics.padding - self.page_height;
            self.scroll = self.scroll.max(least).min(row.min.y);
        }
    }

    fn draw_pieces(
        &mut self,
        pieces: &[Piece<'_>],
        corner: Vec2,
        clip: Rect,
        metrics: &Metrics,
        pen: &mut Pen<'_>,
    ) {
        pen.clip = Some(clip);
        for piece in pieces {
            match *piece {
                Piece::Text(text, at, align, color, style) => {
                    pen.styled_text(text, corner + at, align, color, style);
                }
                Piece::Fill(rect, color) => pen.fill(rect.moved(corner), color),
                Piece::Glow(rect, color) => pen.image(pen.ui_art.fade, rect.moved(corner), color),
                Piece::Rule(rect) => frame::draw_rule(rect.moved(corner), metrics, pen),
                Piece::Logo(rect) => pen.image(pen.ui_art.logo, rect.moved(corner), WHITE),
                Piece::Picture(picture, rect) => pen.picture(picture, rect.moved(corner)),
                Piece::Spot(spot, rect) => {
                    self.spots.push((spot, rect.moved(corner).clipped(clip)))
                }
            }
        }
        pen.clip = None;
    }

    fn draw_scrollbar(&self, page: Rect, hidden: f32, point: f32, pen: &mut Pen<'_>) {
        let share = self.page_height / (self.page_height + hidden);
        let size = vec2(SCROLLBAR_WIDTH * point, self.page_height * share).round();
        let corner = vec2(page.max.x - size.x, page.min.y + self.scroll * share);
        pen.fill(Rect::at(corner.round(), size), MUTED);
        let edge = Rect {
            min: page.min.with_y(page.max.y - point.round()),
            ..page
        };
        pen.fill(edge, PANEL_BORDER);
    }
}
