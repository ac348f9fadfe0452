//! The crosshair, and the hit marker around it.

use cub3d_format::grid::SIDES;
use cub3d_game::events::{EventKind, Events};
use cub3d_game::{PlayerId, Ticks};
use cub3d_render::scene::Color;
use glam::{Vec2, vec2};

use crate::view::comfort::Crosshair;
use crate::view::pen::{Pen, Rect};

const LIGHT: Color = [255, 250, 235, 235];
const OUTLINE: Color = [0, 0, 0, 110];
/// In units, as are the next three.
const ARM: f32 = 3.0;
/// The distance from the screen's centre to the middle of an arm, and to the start of a hit
/// marker's stroke.
const SPREAD: f32 = 3.5;
const MARK_SPREAD: f32 = 7.0;
const MARK_STROKE: f32 = 5.0;
const MARK_TIME: Ticks = 12;

pub(super) fn draw(crosshair: Crosshair, events: &Events, id: PlayerId, pen: &mut Pen<'_>) {
    let center = pen.screen.center();
    // An even number of pixels, so that it can be centred.
    let thickness = (pen.unit / 2.0).ceil() * 2.0;
    for (margin, color) in [(1.0, OUTLINE), (0.0, LIGHT)] {
        match crosshair {
            Crosshair::Off => {}
            Crosshair::Dot => pen.fill(
                Rect::around(center, Vec2::splat(thickness)).grown(margin),
                color,
            ),
            Crosshair::Cross => {
                for way in SIDES.map(|side| side.as_vec2()) {
                    let size = way.abs() * ARM * pen.unit + way.perp().abs() * thickness;
                    let middle = center + way * SPREAD * pen.unit;
                    pen.fill(Rect::around(middle, size).grown(margin), color);
                }
            }
        }
    }
    if let Some(hit) = events
        .about(id)
        .rfind(|event| event.kind == EventKind::HitLands)
        .filter(|hit| hit.age < MARK_TIME)
    {
        draw_mark(1.0 - hit.age as f32 / MARK_TIME as f32, pen);
    }
}

fn draw_mark(strength: f32, pen: &mut Pen<'_>) {
    for (width, mut color) in [(2.5, OUTLINE), (1.2, LIGHT)] {
        color[3] = (f32::from(color[3]) * strength) as u8;
        for side in SIDES {
            let way = side.as_vec2().rotate(vec2(1.0, 1.0).normalize()) * pen.unit;
            let from = pen.screen.center() + way * MARK_SPREAD;
            pen.directed_quad(
                pen.ui_art.white,
                from,
                way * MARK_STROKE,
                width * pen.unit,
                color,
            );
        }
    }
}
