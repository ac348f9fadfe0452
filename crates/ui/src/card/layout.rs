//! Placing a card's parts one below another, in the width that the screen leaves them.

use cub3d_engine::view::font::{TextStyle, Typeface};
use cub3d_engine::view::pen::{ACCENT, Align, MUTED, Rect, TEXT};
use cub3d_render::scene::{BLACK, Color};
use glam::{Vec2, vec2};
use image::RgbaImage;

use super::content::{Card, CardRow, CardSpot, CardStyle, Illustration};
use super::metrics::Metrics;

const CHOSEN: Color = [122, 84, 20, 255];
const CHOSEN_GLOW: Color = [176, 116, 22, 235];
const BUTTON: Color = [255, 255, 255, 30];
const METER: Color = [196, 60, 44, 255];

/// All of these are in points.
const MIN_WIDTH: f32 = 340.0;
const PROSE_WIDTH: f32 = 480.0;
/// A longer heading, subtitle or row is wrapped.
const MAX_WIDTH: f32 = 620.0;
const POSTER_WIDTH: f32 = 370.0;
const RULE_HEIGHT: f32 = 12.0;
const MARKER_WIDTH: f32 = 3.0;
const METER_HEIGHT: f32 = 6.0;
const GAP: f32 = 12.0;
const INDENT: f32 = 8.0;
const GUTTER: f32 = 16.0;
/// The width between a setting's arrows.
const VALUE_WIDTH: f32 = 72.0;
const WIDE_VALUE_WIDTH: f32 = 200.0;
/// The largest fraction of a table's width that its left column takes.
const KEY_SHARE: f32 = 0.45;

/// One element of a laid-out card. Positions are from the top left corner of its column.
pub(super) enum Piece<'a> {
    Text(&'a str, Vec2, Align, Color, TextStyle),
    Fill(Rect, Color),
    /// A fill that fades towards the right.
    Glow(Rect, Color),
    /// The ornament below a heading.
    Rule(Rect),
    Logo(Rect),
    Picture(&'a RgbaImage, Rect),
    Spot(CardSpot, Rect),
}

pub(super) struct CardLayout<'a> {
    pub width: f32,
    /// The part that scrolls.
    pub body: Column<'a>,
    pub footer: Column<'a>,
}

pub(super) struct Column<'a> {
    pub pieces: Vec<Piece<'a>>,
    pub height: f32,
    width: f32,
    metrics: &'a Metrics,
}

impl<'a> CardLayout<'a> {
    pub fn new(card: &'a Card, metrics: &'a Metrics) -> Self {
        if metrics.is_poster {
            return Self::in_width(card, metrics.pixels(POSTER_WIDTH), 1, metrics);
        }
        let room = (metrics.room.x - 2.0 * metrics.padding).max(1.0);
        let table = table_widths(&card.rows, metrics).element_sum() + metrics.pixels(GUTTER);
        let single = Self::in_width(card, wanted_width(card, metrics).min(room), 1, metrics);
        let is_too_long =
            single.body.height + single.footer.height + 2.0 * metrics.padding > metrics.room.y;
        let double = 2.0 * (table + metrics.pixels(GUTTER));
        if is_too_long
            && card.chosen.is_none()
            && card.style != CardStyle::Tally
            && card.rows.len() > 1
            && double <= room
        {
            return Self::in_width(card, double.max(single.width), 2, metrics);
        }
        single
    }

    /// Lays the card out at `width`, with its rows split between `tables` tables side by side.
    fn in_width(card: &'a Card, width: f32, tables: usize, metrics: &'a Metrics) -> Self {
        let mut body = Column::new(width, metrics);
        if metrics.is_poster {
            body.paragraph(&card.kicker, TEXT, metrics.small.with_face(Typeface::Bold));
        }
        match &card.heading {
            Some(heading) => body.paragraph(heading, ACCENT, metrics.heading),
            None => body.logo(),
        }
        let rule = body.take(vec2(width, metrics.pixels(RULE_HEIGHT)));
        body.pieces.push(Piece::Rule(rule));
        body.paragraph(&card.subtitle, MUTED, metrics.small);
        if !card.prose.is_empty() {
            body.gap();
            body.paragraph(&card.prose, TEXT, metrics.body);
        }
        // A poster has its illustration beside it.
        if let Some(illustration) = card.illustration.as_ref().filter(|_| !metrics.is_poster) {
            body.gap();
            // A poster's caption is longer than the one line that a panel has for it.
            let caption = if card.style == CardStyle::Panel {
                &illustration.caption[..]
            } else {
                ""
            };
            body.illustration(illustration.picture.as_deref(), caption);
        }
        if !card.rows.is_empty() {
            body.gap();
        }
        match card.chosen {
            Some(chosen) => body.menu(&card.rows, chosen),
            None if card.style == CardStyle::Tally => body.tally(&card.rows),
            None => body.tables(&card.rows, tables),
        }

        let mut footer = Column::new(width, metrics);
        if !card.buttons.is_empty() {
            footer.gap();
            footer.buttons(&card.buttons);
        } else if !card.prompt.is_empty() {
            footer.gap();
            match card.chosen {
                Some(_) => footer.paragraph(&card.prompt, MUTED, metrics.small),
                None => {
                    footer.paragraph(&card.prompt, TEXT, metrics.body.with_face(Typeface::Bold))
                }
            }
        }
        Self {
            width,
            body,
            footer,
        }
    }
}

/// A menu's prompt and its settings' values are ignored, so that its width stays fixed as they
/// change.
fn wanted_width(card: &Card, metrics: &Metrics) -> f32 {
    let heading = card.heading.as_deref().unwrap_or_default();
    let row_width = |row: &CardRow| {
        let value = if row.is_setting {
            stepper_width(row, metrics)
        } else {
            metrics.body.width(&row.value)
        };
        let line = metrics.body.width(&row.label) + value + metrics.pixels(GUTTER);
        line.max(metrics.small.width(&row.note)) + metrics.pixels(2.0 * INDENT + MARKER_WIDTH)
    };
    let rows = match card.chosen {
        Some(_) => card.rows.iter().map(row_width).fold(0.0, f32::max),
        None => table_widths(&card.rows, metrics).element_sum() + metrics.pixels(GUTTER),
    };
    let least = if card.prose.is_empty() {
        MIN_WIDTH
    } else {
        PROSE_WIDTH
    };
    let texts = metrics
        .heading
        .width(heading)
        .max(metrics.small.width(&card.subtitle));
    texts
        .max(rows)
        .clamp(metrics.pixels(least), metrics.pixels(MAX_WIDTH))
}

fn stepper_width(row: &CardRow, metrics: &Metrics) -> f32 {
    let value = if row.is_wide {
        WIDE_VALUE_WIDTH
    } else {
        VALUE_WIDTH
    };
    2.0 * metrics.target + metrics.pixels(value)
}

/// The widths of a table's two columns, with no line wrapped.
fn table_widths(rows: &[CardRow], metrics: &Metrics) -> Vec2 {
    let widths = |row: &CardRow| {
        vec2(
            metrics.body.width(&row.label),
            metrics.body.width(&row.value),
        )
    };
    rows.iter().map(widths).fold(Vec2::ZERO, Vec2::max)
}

impl<'a> Column<'a> {
    fn new(width: f32, metrics: &'a Metrics) -> Self {
        Self {
            pieces: Vec::new(),
            height: 0.0,
            width,
            metrics,
        }
    }

    fn gap(&mut self) {
        self.height += self.metrics.pixels(GAP);
    }

    /// A poster is set flush left, and a panel centred. Returns the share of spare width that goes
    /// to the left, too.
    fn alignment(&self) -> (Align, f32) {
        if self.metrics.is_poster {
            (Align::Left, 0.0)
        } else {
            (Align::Center, 0.5)
        }
    }

    /// Reserves a rectangle of this size below what is already there.
    fn take(&mut self, size: Vec2) -> Rect {
        let (_, share) = self.alignment();
        let rect = Rect::at(
            vec2(((self.width - size.x) * share).round(), self.height),
            size,
        );
        self.height += size.y;
        rect
    }

    /// Wraps a text to `width`, from `top` down. Returns its height.
    fn lines(
        &mut self,
        text: &'a str,
        top: Vec2,
        width: f32,
        (align, color, style): (Align, Color, TextStyle),
    ) -> f32 {
        let mut height = 0.0;
        for line in style.wrap(text, width) {
            let at = top + Vec2::Y * (height + style.line_height() / 2.0);
            self.pieces.push(Piece::Text(line, at, align, color, style));
            height += style.line_height();
        }
        height
    }

    fn paragraph(&mut self, text: &'a str, color: Color, style: TextStyle) {
        let (align, share) = self.alignment();
        let top = vec2(self.width * share, self.height);
        self.height += self.lines(text, top, self.width, (align, color, style));
    }

    fn logo(&mut self) {
        let logo = self.metrics.logo;
        let rect = self.take((logo * (self.width / logo.x).min(1.0)).round());
        self.pieces.push(Piece::Logo(rect));
    }

    fn illustration(&mut self, picture: Option<&'a RgbaImage>, caption: &'a str) {
        let Metrics {
            point,
            picture_zoom,
            small,
            ..
        } = *self.metrics;
        if picture_zoom > 0.0 {
            let frame = self.take((Illustration::SIZE.as_vec2() * picture_zoom).round());
            self.pieces
                .push(Piece::Fill(frame.grown(point.round()), MUTED));
            self.pieces.push(match picture {
                Some(picture) => Piece::Picture(picture, frame),
                None => Piece::Fill(frame, BLACK),
            });
        }
        // Reserve the caption's line even if it is empty, so that the rows do not move.
        let line = self.take(vec2(self.width, small.line_height() + 4.0 * point.round()));
        let caption = small.wrap(caption, self.width).next();
        let piece = |text| Piece::Text(text, line.center(), Align::Center, MUTED, small);
        self.pieces.extend(caption.map(piece));
    }

    fn tables(&mut self, rows: &'a [CardRow], count: usize) {
        let style = self.metrics.body;
        let gutter = self.metrics.pixels(GUTTER);
        let width = self.width / count as f32;
        let top = self.height;
        for (index, rows) in rows.chunks(rows.len().div_ceil(count).max(1)).enumerate() {
            let wanted = table_widths(rows, self.metrics);
            let left = wanted
                .x
                .min((width - gutter - wanted.y).max(KEY_SHARE * width));
            let right = wanted.y.min(width - gutter - left);
            let (_, share) = self.alignment();
            let split = index as f32 * width + left + (width - gutter - right - left) * share;
            let mut y = top;
            for row in rows {
                let label = self.lines(
                    &row.label,
                    vec2(split, y),
                    left,
                    (Align::Right, ACCENT, style),
                );
                let value = self.lines(
                    &row.value,
                    vec2(split + gutter, y),
                    right,
                    (Align::Left, TEXT, style),
                );
                y += label.max(value) + self.metrics.pixels(2.0);
            }
            self.height = self.height.max(y);
        }
    }

    fn tally(&mut self, rows: &'a [CardRow]) {
        let Metrics { body, figure, .. } = *self.metrics;
        for row in rows {
            let line = self.take(vec2(self.width, figure.line_height().round()));
            let [left, right] = [line.min.x, line.max.x].map(|x| line.center().with_x(x));
            let (value, bar) = if row.meter == Some(1.0) {
                (ACCENT, ACCENT)
            } else {
                (TEXT, METER)
            };
            self.pieces.extend([
                Piece::Text(&row.label, left, Align::Left, MUTED, body),
                Piece::Text(&row.value, right, Align::Right, value, figure),
            ]);
            if let Some(share) = row.meter {
                let track = self.take(vec2(self.width, self.metrics.pixels(METER_HEIGHT)));
                let filled = Rect::at(track.min, track.size() * vec2(share, 1.0));
                self.pieces
                    .extend([Piece::Fill(track, BUTTON), Piece::Fill(filled, bar)]);
                self.height += self.metrics.pixels(METER_HEIGHT);
            }
        }
    }

    fn menu(&mut self, rows: &'a [CardRow], chosen: usize) {
        for (index, row) in rows.iter().enumerate() {
            if !row.section.is_empty() {
                self.height += self.metrics.pixels(if index > 0 { INDENT } else { 0.0 });
                self.paragraph(
                    &row.section,
                    ACCENT,
                    self.metrics.small.with_face(Typeface::Bold),
                );
            }
            self.entry(index, row, index == chosen);
        }
    }

    /// Lays out a menu entry. A value that has no room beside its label goes below it.
    fn entry(&mut self, index: usize, row: &'a CardRow, is_chosen: bool) {
        let Metrics {
            body,
            small,
            target,
            ..
        } = *self.metrics;
        let indent = self.metrics.pixels(INDENT);
        let inner = self.width - 2.0 * indent;
        let is_stacked =
            !row.is_setting && body.width(&row.label) + indent + body.width(&row.value) > inner;
        let label_width = if row.is_setting {
            inner - stepper_width(row, self.metrics)
        } else {
            inner
        };
        let (below, color_below) = if is_stacked {
            (&row.value, ACCENT)
        } else {
            (&row.note, MUTED)
        };
        let height_of = |text, width, style: TextStyle| {
            style.wrap(text, width).count() as f32 * style.line_height()
        };
        let text_height = height_of(&row.label, label_width, body) + height_of(below, inner, small);
        let rect = self.take(vec2(self.width, target.max(text_height + indent)));
        self.pieces.push(Piece::Spot(CardSpot::Row(index), rect));
        if is_chosen {
            let marker = Rect::at(
                rect.min,
                vec2(self.metrics.pixels(MARKER_WIDTH), rect.size().y),
            );
            self.pieces
                .extend([Piece::Glow(rect, CHOSEN_GLOW), Piece::Fill(marker, ACCENT)]);
        }
        let mut top = vec2(indent, rect.center().y - text_height / 2.0);
        top.y += self.lines(&row.label, top, label_width, (Align::Left, TEXT, body));
        self.lines(
            below,
            top,
            inner,
            (
                Align::Left,
                if is_chosen { TEXT } else { color_below },
                small,
            ),
        );
        if row.is_setting {
            self.stepper(index, row, rect);
        } else if !is_stacked {
            let at = rect.center().with_x(rect.max.x - indent);
            self.pieces
                .push(Piece::Text(&row.value, at, Align::Right, ACCENT, body));
        }
    }

    fn stepper(&mut self, index: usize, row: &'a CardRow, area: Rect) {
        let Metrics { body, target, .. } = *self.metrics;
        let width = stepper_width(row, self.metrics);
        let middle = area.center().with_x(area.max.x - width / 2.0);
        self.pieces
            .push(Piece::Text(&row.value, middle, Align::Center, ACCENT, body));
        for (steps, sign) in [(-1, "<"), (1, ">")] {
            let at = middle + Vec2::X * steps as f32 * (width - target) / 2.0;
            let rect = Rect::around(at, Vec2::splat(target));
            self.button(sign, CardSpot::Arrow(index, steps), rect, BUTTON);
        }
    }

    /// Lays buttons out side by side, sharing the spare width equally.
    fn buttons(&mut self, labels: &'a [String]) {
        let style = self.metrics.body.with_face(Typeface::Bold);
        let least = |label: &String| style.width(label).max(self.metrics.target);
        let spare = (self.width - labels.iter().map(least).sum::<f32>()) / labels.len() as f32;
        let widths = Vec::from_iter(labels.iter().map(|label| (least(label) + spare).floor()));
        let mut corner = self.take(vec2(self.width, self.metrics.target)).min;
        for (index, (label, width)) in labels.iter().zip(widths).enumerate() {
            let rect = Rect::at(corner, vec2(width, self.metrics.target));
            let color = if index == 0 { CHOSEN } else { BUTTON };
            self.button(label, CardSpot::Button(index), rect, color);
            corner.x += width;
        }
    }

    fn button(&mut self, label: &'a str, spot: CardSpot, rect: Rect, color: Color) {
        let style = self.metrics.body.with_face(Typeface::Bold);
        self.pieces.extend([
            Piece::Spot(spot, rect),
            Piece::Fill(rect.grown(-self.metrics.pixels(3.0)), color),
            Piece::Text(label, rect.center(), Align::Center, TEXT, style),
        ]);
    }
}
