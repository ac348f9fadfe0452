//! What is drawn round a card's text: a panel's frame, a poster's shade and its large picture.

use cub3d_engine::view::pen::{ACCENT, Align, PANEL_BORDER, Pen, Rect, TEXT, TEXT_BACKGROUND};
use cub3d_render::scene::{BLACK, Color};
use glam::{Vec2, vec2};

use super::content::Illustration;
use super::metrics::Metrics;

const POSTER_SHADE: Color = [10, 8, 14, 226];
const INNER_BORDER: Color = [132, 116, 84, 90];
/// Over the world, behind a poster's picture.
const VEIL: Color = [10, 8, 14, 170];

/// All of these are in points.
const POSTER_MARGIN: f32 = 28.0;
const SHADE_FADE_WIDTH: f32 = 220.0;
/// The shade starts to fade this far inside the card, to leave the middle of the view clear.
const SHADE_OVERLAP: f32 = 60.0;
const BORDER_INSET: f32 = 4.0;
const STUD_SIDE: f32 = 7.0;
const PICTURE_MARGIN: f32 = 40.0;
const CAPTION_GAP: f32 = 16.0;
/// The lines that are kept free for a caption, so that the picture does not move with its length.
const CAPTION_LINES: f32 = 4.0;

/// Draws the background of a card of this size, and returns where the card goes.
pub(super) fn draw(
    size: Vec2,
    illustration: Option<&Illustration>,
    metrics: &Metrics,
    pen: &mut Pen<'_>,
) -> Rect {
    let centred = Rect::around(pen.screen.center(), size);
    if !metrics.is_poster {
        draw_panel(centred, metrics, pen);
        return centred;
    }
    let card = Rect::at(centred.min.with_x(metrics.pixels(POSTER_MARGIN)), size);
    if illustration.is_some() {
        pen.fill(pen.screen, VEIL);
    }
    let mut beside = pen.screen;
    pen.fill(
        beside.cut_left(card.max.x - metrics.pixels(SHADE_OVERLAP)),
        POSTER_SHADE,
    );
    let fade = { beside }.cut_left(metrics.pixels(SHADE_FADE_WIDTH));
    pen.image(pen.ui_art.fade, fade, POSTER_SHADE);
    if let Some(illustration) = illustration {
        beside.cut_left(metrics.pixels(SHADE_OVERLAP));
        draw_illustration(
            illustration,
            beside.grown(-metrics.pixels(PICTURE_MARGIN)),
            metrics,
            pen,
        );
    }
    card
}

fn draw_panel(panel: Rect, metrics: &Metrics, pen: &mut Pen<'_>) {
    pen.fill(panel, TEXT_BACKGROUND);
    pen.outline(panel, PANEL_BORDER);
    pen.outline(
        panel.grown(-metrics.pixels(BORDER_INSET) - pen.unit),
        INNER_BORDER,
    );
    let Rect { min, max } = panel;
    for corner in [min, max, min.with_x(max.x), min.with_y(max.y)] {
        draw_stud(corner, metrics, pen);
    }
}

fn draw_stud(middle: Vec2, metrics: &Metrics, pen: &mut Pen<'_>) {
    let side = Vec2::ONE.normalize() * metrics.pixels(STUD_SIDE);
    pen.oriented_quad(pen.ui_art.white, middle, [side, side.perp()], ACCENT);
}

/// A line across the middle of `rect`, with a stud where the text is aligned.
pub(super) fn draw_rule(rect: Rect, metrics: &Metrics, pen: &mut Pen<'_>) {
    let line = Rect::around(rect.center(), vec2(rect.size().x, metrics.pixels(1.5)));
    let stud = if metrics.is_poster {
        pen.image(pen.ui_art.fade, line, ACCENT);
        line.center().with_x(line.min.x)
    } else {
        pen.fill(line, INNER_BORDER);
        line.center()
    };
    // A quad at an angle is not clipped.
    if pen
        .clip
        .is_none_or(|clip| clip.grown(-metrics.pixels(STUD_SIDE)).contains(stud))
    {
        draw_stud(stud, metrics, pen);
    }
}

fn draw_illustration(
    illustration: &Illustration,
    area: Rect,
    metrics: &Metrics,
    pen: &mut Pen<'_>,
) {
    let style = metrics.body;
    let caption_height = metrics.pixels(CAPTION_GAP) + CAPTION_LINES * style.line_height();
    let shape = Illustration::SIZE.as_vec2();
    let zoom = ((area.size() - Vec2::Y * caption_height) / shape).min_element();
    let frame = Rect::around(
        area.center() - Vec2::Y * caption_height / 2.0,
        (shape * zoom).round(),
    );
    draw_panel(
        frame.grown(metrics.pixels(2.0 * BORDER_INSET)),
        metrics,
        pen,
    );
    match &illustration.picture {
        Some(picture) => pen.picture(picture, frame),
        None => pen.fill(frame, BLACK),
    }
    let mut at = vec2(frame.min.x, frame.max.y + metrics.pixels(CAPTION_GAP));
    for line in style.wrap(&illustration.caption, frame.size().x) {
        at.y += style.line_height();
        pen.styled_text(line, at, Align::Left, TEXT, style);
    }
}
