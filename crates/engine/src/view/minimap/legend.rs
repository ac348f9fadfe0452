//! What the marks of the whole map mean. It lists only those that the map can have.

use cub3d_format::maze::{Item, KeyColor, Maze, Role, Tile};
use cub3d_render::scene::Color;
use glam::{Vec2, vec2};

use super::cells::{
    DECK_MARK, EXIT, MIRROR, PANE, SHUT_DOOR, SWITCH_OFF, SWITCH_ON, first_portal_color, key_color,
};
use crate::view::pen::{ACCENT, Align, Pen, Rect, TEXT, TEXT_BACKGROUND};
use crate::view::relief::MOVER;

/// In units.
const MARK_SIDE: f32 = 7.0;
const MARK_GAP: f32 = 4.0;
const ENTRY_GAP: f32 = 12.0;
const PADDING: f32 = 4.0;

#[derive(Clone, Copy)]
enum Mark {
    Arrow,
    Square,
    Frame,
    Line,
    Dot,
}

#[derive(Clone, Copy)]
struct Entry(Mark, Color, &'static str);

fn entries(maze: &Maze) -> impl Iterator<Item = Entry> + Clone {
    use Mark::{Arrow, Dot, Frame, Line, Square};
    let has_tile = |is_it: fn(&Tile) -> bool| maze.tiles.iter().any(is_it);
    let has_key =
        |key| maze.has_role(|role| role == Role::Lock(key) || role == Role::Item(Item::Key(key)));
    let key = |key, name| (has_key(key), Entry(Square, key_color(key), name));
    let mut tiles = maze.tiles.iter().zip(&maze.properties);
    let has_door = tiles.any(|(tile, it)| matches!(tile, Tile::Door { .. }) && it.role.is_none());
    let has_switch = has_tile(|tile| matches!(tile, Tile::Switch { .. }));
    let zones = || maze.zones.all.iter();
    let all = [
        (true, Entry(Arrow, ACCENT, "You")),
        (
            maze.has_role(|role| role == Role::Exit),
            Entry(Square, EXIT, "Exit"),
        ),
        (has_door, Entry(Line, SHUT_DOOR, "Door")),
        key(KeyColor::Gold, "Gold key, lock"),
        key(KeyColor::Silver, "Silver key, lock"),
        key(KeyColor::Red, "Red key, lock"),
        (has_switch, Entry(Dot, SWITCH_OFF, "Switch off")),
        (has_switch, Entry(Dot, SWITCH_ON, "Switch on")),
        (
            zones().any(|zone| zone.mover.is_some()),
            Entry(Frame, MOVER, "Moving floor"),
        ),
        (
            zones().any(|zone| zone.deck.is_some()),
            Entry(Dot, DECK_MARK, "Deck overhead"),
        ),
        (
            has_tile(|tile| matches!(tile, Tile::Pane { .. })),
            Entry(Line, PANE, "Glass, bars"),
        ),
        (
            has_tile(|tile| matches!(tile, Tile::Mirror(_))),
            Entry(Line, MIRROR, "Mirror"),
        ),
        (
            has_tile(|tile| matches!(tile, Tile::Portal { .. })),
            Entry(Square, first_portal_color(), "Portal"),
        ),
    ];
    all.into_iter()
        .filter_map(|(is_there, entry)| is_there.then_some(entry))
}

/// Each entry with its offset, in lines as wide as the screen, and the size of them all.
fn laid_out<'a>(
    maze: &'a Maze,
    pen: &Pen<'_>,
) -> (impl Iterator<Item = (Entry, Vec2)> + use<'a>, Vec2) {
    let (style, unit) = (pen.style, pen.unit);
    let room = pen.screen.size().x - 2.0 * PADDING * unit;
    let width_of = move |Entry(.., name): Entry| (MARK_SIDE + MARK_GAP) * unit + style.width(name);
    let placed = entries(maze).scan(Vec2::ZERO, move |next, entry| {
        if next.x > 0.0 && next.x + width_of(entry) > room {
            *next = vec2(0.0, next.y + style.line_height());
        }
        let at = *next;
        next.x += width_of(entry) + ENTRY_GAP * unit;
        Some((entry, at))
    });
    let ends = placed
        .clone()
        .map(|(entry, at)| at + vec2(width_of(entry), style.line_height()));
    (placed, ends.fold(Vec2::ZERO, Vec2::max))
}

/// The height that the legend takes at the top of the screen.
pub(super) fn height(maze: &Maze, pen: &Pen<'_>) -> f32 {
    let (_, size) = laid_out(maze, pen);
    (size.y + 2.0 * PADDING * pen.unit).round()
}

pub(super) fn draw(maze: &Maze, pen: &mut Pen<'_>) {
    let (placed, size) = laid_out(maze, pen);
    let band = { pen.screen }.cut_top(height(maze, pen));
    pen.fill(band, TEXT_BACKGROUND);
    let corner = Rect::around(band.center(), size).min;
    let side = MARK_SIDE * pen.unit;
    for (Entry(mark, color, name), offset) in placed {
        let left = corner + offset + Vec2::Y * pen.style.line_height() / 2.0;
        let rect = |size: Vec2| Rect::around(left + Vec2::X * side / 2.0, (size * side).round());
        match mark {
            Mark::Arrow => pen.image(pen.ui_art.arrow, rect(Vec2::ONE), color),
            Mark::Square => pen.fill(rect(Vec2::ONE), color),
            Mark::Frame => pen.outline(rect(Vec2::splat(0.7)), color),
            Mark::Line => pen.fill(rect(vec2(1.0, 0.35)), color),
            Mark::Dot => pen.fill(rect(Vec2::splat(0.55)), color),
        }
        pen.text(
            name,
            left + Vec2::X * (side + MARK_GAP * pen.unit),
            Align::Left,
            TEXT,
        );
    }
}
