//! A boss's name and health, and the banner of its entrance.

use cub3d_game::events::{EventKind, Events};
use cub3d_game::shooter::{Actor, Shooter};
use cub3d_game::{Ticks, millis};
use cub3d_render::scene::{BLACK, Color};
use glam::{Vec2, vec2};

use super::hud::{DANGER, faded};
use crate::view::font::{ASCII, TextStyle, Typeface};
use crate::view::pen::{ACCENT, Align, Pen, Rect, TEXT};

const WARDED: Color = [176, 120, 255, 255];
const GLOSS: Color = [255, 255, 255, 60];
/// The bar fills in this time, as the boss enters.
const FILL_TIME: Ticks = millis(1000);
const BANNER_TIME: Ticks = millis(1500);
const BANNER_FADE_TIME: Ticks = millis(300);

// All of these are in units.
const NAME_Y: f32 = 13.0;
const BAR_Y: f32 = 26.0;
const BAR_SIZE: Vec2 = vec2(220.0, 7.0);
/// The width that the bar leaves free on each side, for the minimap.
const MARGIN: f32 = 108.0;
const BANNER_Y: f32 = 74.0;
const BANNER_TEXT_SIZE: f32 = 26.0;

fn banner_style(pen: &Pen<'_>) -> TextStyle {
    TextStyle::new(Typeface::Bold, BANNER_TEXT_SIZE * pen.unit)
}

pub(super) fn draw(shooter: &Shooter, events: &Events, pen: &mut Pen<'_>) {
    if !shooter.actors.has_boss_left() {
        return;
    }
    pen.prepare(pen.style.with_face(Typeface::Bold), ASCII);
    for boss in shooter.actors.list.iter().filter(|it| it.species.is_boss) {
        for letter in shooter.title_of(boss).chars() {
            pen.prepare(banner_style(pen), letter..=letter);
        }
    }
    let Some(boss) = shooter.actors.boss() else {
        return;
    };
    let title = shooter.title_of(boss);
    let since_entrance = events.latest(EventKind::Entrance).map(|event| event.age);
    let filled = since_entrance.map_or(1.0, |age| age as f32 / FILL_TIME as f32);
    pen.outlined_text(
        title,
        vec2(pen.screen.center().x, NAME_Y * pen.unit),
        Align::Center,
        TEXT,
    );
    draw_bar(shooter, boss, filled, pen);
    if let Some(age) = since_entrance {
        draw_banner(title, age, pen);
    }
}

/// The bar has a notch where each phase begins. It shows no more than `most` of its length.
fn draw_bar(shooter: &Shooter, boss: &Actor, most: f32, pen: &mut Pen<'_>) {
    let middle = vec2(pen.screen.center().x, BAR_Y * pen.unit);
    let room = (pen.screen.size().x / pen.unit - 2.0 * MARGIN).max(0.0);
    let bar = Rect::around(middle, BAR_SIZE.min(Vec2::splat(room)) * pen.unit);
    let share = |health: i32| health as f32 / boss.species.health as f32;
    let left = bar.size() * vec2(share(boss.health).min(most), 1.0);
    pen.panel(bar);
    pen.fill(
        Rect::at(bar.min, left),
        if boss.is_warded() { WARDED } else { DANGER },
    );
    pen.fill(Rect::at(bar.min, left * vec2(1.0, 0.3)), GLOSS);
    for mark in shooter.actors.phase_marks(boss) {
        let at = bar.min + Vec2::X * (bar.size().x * share(mark)).round();
        pen.fill(Rect::at(at, vec2(pen.unit, bar.size().y)), ACCENT);
    }
}

fn draw_banner(title: &str, age: Ticks, pen: &mut Pen<'_>) {
    let from_end = age.min(BANNER_TIME.saturating_sub(age));
    let opacity = (from_end as f32 / BANNER_FADE_TIME as f32).min(1.0);
    let at = vec2(pen.screen.center().x, BANNER_Y * pen.unit);
    let style = banner_style(pen);
    pen.styled_text(
        title,
        at + 2.0 * pen.unit,
        Align::Center,
        faded(BLACK, opacity),
        style,
    );
    pen.styled_text(title, at, Align::Center, faded(ACCENT, opacity), style);
}
