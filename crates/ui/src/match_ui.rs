//! What lies over a match: names over heads, the feed of kills and chat, and the scoreboard.

use cub3d_engine::view::font::Typeface;
use cub3d_engine::view::pen::{
    ACCENT, Align, MUTED, PANEL_BORDER, Pen, Rect, TEXT, TEXT_BACKGROUND,
};
use cub3d_render::scene::{Camera, Color};
use glam::{DVec3, Vec2, vec2};

// These are in units.
const MARGIN: f32 = 8.0;
/// The width that the feed leaves free on the right, for the minimap.
const MINIMAP_ROOM: f32 = 112.0;
const STATUS_FROM_FOOT: f32 = 18.0;

// These are in heights of a line.
const BOARD_WIDTH: f32 = 20.0;
const BOARD_PADDING: f32 = 0.7;
const NUMBER_WIDTH: f32 = 3.4;

const FEED_BACKGROUND: Color = [14, 14, 19, 190];
const OWN_ROW: Color = [255, 255, 255, 28];

/// A line of text in several colours.
pub type ColoredLine = Vec<(String, Color)>;

#[derive(Clone, Debug, Default)]
pub struct MatchUi {
    pub name_tags: Vec<NameTag>,
    /// Oldest first.
    pub feed: Vec<ColoredLine>,
    /// A line at the foot of the picture, such as the score.
    pub status: String,
    pub scoreboard: Option<Scoreboard>,
}

#[derive(Clone, Debug)]
pub struct NameTag {
    /// In cells.
    pub position: DVec3,
    pub name: String,
    pub color: Color,
}

#[derive(Clone, Debug)]
pub struct Scoreboard {
    pub heading: String,
    pub prose: String,
    pub columns: [&'static str; 2],
    pub rows: Vec<ScoreRow>,
    pub footer: String,
}

#[derive(Clone, Debug)]
pub struct ScoreRow {
    pub name: String,
    pub color: Color,
    pub numbers: [i64; 2],
    pub is_own: bool,
}

impl MatchUi {
    pub(super) fn draw(&self, camera: &Camera, pen: &mut Pen<'_>) {
        let size = pen.screen.size().as_uvec2();
        for tag in &self.name_tags {
            if let Some(at) = camera.project(tag.position.truncate(), tag.position.z as f32, size) {
                let above = at - Vec2::Y * pen.style.line_height() / 2.0;
                pen.outlined_text(&tag.name, above, Align::Center, tag.color);
            }
        }
        let mut corner = Vec2::splat(MARGIN * pen.unit);
        for line in &self.feed {
            corner.y += draw_feed_line(line, corner, pen);
        }
        let foot = vec2(
            pen.screen.center().x,
            pen.screen.max.y - STATUS_FROM_FOOT * pen.unit,
        );
        pen.outlined_text(&self.status, foot, Align::Center, TEXT);
        if let Some(scoreboard) = &self.scoreboard {
            scoreboard.draw(pen);
        }
    }
}

/// Only the line's last part is wrapped. Returns the height that the line has taken.
fn draw_feed_line(line: &ColoredLine, corner: Vec2, pen: &mut Pen<'_>) -> f32 {
    let Some(((last, last_color), parts)) = line.split_last() else {
        return 0.0;
    };
    let style = pen.style;
    let padding = Vec2::X * style.size / 3.0;
    let indent: f32 = parts.iter().map(|(text, _)| style.width(text)).sum();
    let room = pen.screen.max.x - (MARGIN + MINIMAP_ROOM) * pen.unit - 2.0 * padding.x - indent;
    let rows = style.wrap(last, room.max(6.0 * style.size));
    let widest = rows.clone().map(|row| style.width(row)).fold(0.0, f32::max);
    let size = vec2(
        indent + widest,
        rows.clone().count().max(1) as f32 * style.line_height(),
    );
    pen.fill(Rect::at(corner, size + 2.0 * padding), FEED_BACKGROUND);
    let mut at = corner + padding + Vec2::Y * style.line_height() / 2.0;
    for (text, color) in parts {
        pen.text(text, at, Align::Left, *color);
        at.x += style.width(text);
    }
    for row in rows {
        pen.text(row, at, Align::Left, *last_color);
        at.y += style.line_height();
    }
    size.y + pen.unit.round()
}

impl Scoreboard {
    fn draw(&self, pen: &mut Pen<'_>) {
        let style = pen.style;
        let line = style.line_height();
        let padding = BOARD_PADDING * line;
        let width = (BOARD_WIDTH * line).min(pen.screen.size().x - 3.0 * padding);
        let bold = style.with_face(Typeface::Bold);
        let heading = bold.wrap(&self.heading, width);
        let [prose, footer] = [&self.prose, &self.footer].map(|text| style.wrap(text, width));
        let lines = heading.clone().count() + prose.clone().count() + footer.clone().count();
        let height = (lines + self.rows.len() + 2) as f32 * line;
        let mut rest = Rect::around(pen.screen.center(), vec2(width, height));
        pen.fill(rest.grown(padding), TEXT_BACKGROUND);
        pen.outline(rest.grown(padding), PANEL_BORDER);

        for text in heading {
            pen.styled_text(
                text,
                rest.cut_top(line).center(),
                Align::Center,
                ACCENT,
                bold,
            );
        }
        for text in prose {
            pen.text(text, rest.cut_top(line).center(), Align::Center, TEXT);
        }
        rest.cut_top(line / 2.0);
        draw_row(
            rest.cut_top(line),
            ("", MUTED),
            self.columns.map(String::from),
            MUTED,
            pen,
        );
        for row in &self.rows {
            let rect = rest.cut_top(line);
            if row.is_own {
                pen.fill(rect, OWN_ROW);
            }
            draw_row(
                rect,
                (&row.name, row.color),
                row.numbers.map(|it| it.to_string()),
                TEXT,
                pen,
            );
        }
        rest.cut_top(line / 2.0);
        for text in footer {
            pen.text(text, rest.cut_top(line).center(), Align::Center, MUTED);
        }
    }
}

fn draw_row(
    mut rect: Rect,
    name: (&str, Color),
    cells: [String; 2],
    color: Color,
    pen: &mut Pen<'_>,
) {
    let line = rect.size().y;
    rect.cut_left(line / 4.0);
    rect.cut_right(line / 4.0);
    for text in cells.iter().rev() {
        let cell = rect.cut_right(NUMBER_WIDTH * line);
        pen.text(text, cell.center().with_x(cell.max.x), Align::Right, color);
    }
    let shown = pen.style.shortened(name.0, rect.size().x);
    pen.text(
        &shown,
        rect.center().with_x(rect.min.x),
        Align::Left,
        name.1,
    );
}
