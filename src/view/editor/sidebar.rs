//! The panels round the grid.

use glam::{Vec2, vec2};

use super::{EditorUi, FAULT, PAPER, draw_arrow};
use crate::edit::tools::Tool;
use crate::edit::{Dialect, KEYS};
use crate::render::scene::{Color, Patch, WHITE};
use crate::view::pen::{ACCENT, Align, MUTED, Pen, Rect, TEXT};

const BACKGROUND: Color = [30, 31, 38, 255];
const CHOSEN_TOOL: Color = [120, 90, 30, 255];
const ALL_IS_WELL: Color = [96, 208, 120, 255];
/// In units, on each side of a text.
const INDENT: f32 = 2.0;
/// In units, between two keys of the help.
const HELP_GAP: f32 = 14.0;

pub(super) fn draw(editor: &EditorUi<'_>, pictures: &[Patch], pen: &mut Pen<'_>) {
    let panes = &editor.panes;
    let screen = pen.screen;
    pen.fill(
        Rect {
            min: vec2(panes.preview.min.x, panes.preview.max.y),
            ..screen
        },
        BACKGROUND,
    );
    pen.fill(
        Rect {
            min: vec2(0.0, panes.grid.max.y),
            ..screen
        },
        BACKGROUND,
    );
    draw_tools(editor, pen);
    draw_palette(editor, pictures, pen);
    draw_lines(editor, pen);
    write(&editor.status, panes.bar_line(0), ACCENT, pen);
    draw_help(editor, pen);
}

/// As much of a text as fits.
fn write(text: &str, rect: Rect, color: Color, pen: &mut Pen<'_>) {
    let lines = pen.wrap(text, rect.size().x - 2.0 * INDENT * pen.unit);
    let at = vec2(
        rect.min.x + INDENT * pen.unit,
        rect.center().y - 4.0 * pen.unit,
    );
    pen.text(&lines[0], at, Align::Left, color);
}

fn draw_tools(editor: &EditorUi<'_>, pen: &mut Pen<'_>) {
    for (index, (tool, key)) in Tool::ALL.into_iter().zip(&editor.tool_keys).enumerate() {
        let button = editor.panes.tool(index);
        let color = if tool == editor.tool {
            CHOSEN_TOOL
        } else {
            PAPER
        };
        pen.fill(button.grown(-pen.unit), color);
        write(&format!("{key} {}", tool.name()), button, TEXT, pen);
    }
}

fn draw_palette(editor: &EditorUi<'_>, pictures: &[Patch], pen: &mut Pen<'_>) {
    write(
        &editor.brushes[editor.brush].name,
        editor.panes.brush_name(),
        ACCENT,
        pen,
    );
    for (index, brush) in editor.brushes.iter().enumerate() {
        let rect = editor.panes.brush(index).grown(-2.0 * pen.unit);
        pen.fill(rect, PAPER);
        pen.image(pictures[index], rect, WHITE);
        if brush.token == ['N', ' '] {
            draw_arrow(rect, Vec2::NEG_Y, ACCENT, pen);
        }
        if index == editor.brush {
            pen.outline(rect, ACCENT);
        }
    }
}

/// The map's keys, and its findings.
fn draw_lines(editor: &EditorUi<'_>, pen: &mut Pen<'_>) {
    let panes = &editor.panes;
    let mut lines: Vec<(String, Color)> = Vec::new();
    if editor.document.dialect == Dialect::Cub {
        for key in KEYS {
            lines.push((
                format!("{key} {}", editor.document.value(key).unwrap_or("-")),
                TEXT,
            ));
        }
        lines.push(("Click a key, or point and press Enter".into(), MUTED));
    }
    if editor.findings.is_empty() {
        lines.push(("No findings".into(), ALL_IS_WELL));
    }
    let width = panes.line(0).size().x - 2.0 * INDENT * pen.unit;
    for (_, message) in &editor.findings {
        lines.extend(
            pen.wrap(message, width)
                .into_iter()
                .map(|line| (line, FAULT)),
        );
    }
    for (index, (text, color)) in lines.iter().enumerate() {
        if panes.line(index).max.y <= panes.grid.max.y {
            write(text, panes.line(index), *color, pen);
        }
    }
}

fn draw_help(editor: &EditorUi<'_>, pen: &mut Pen<'_>) {
    let mut entries = editor.help.iter().peekable();
    for index in 1..editor.panes.bar_lines {
        let mut room = editor.panes.bar_line(index);
        let width = |(keys, does): &(String, String)| {
            pen.text_width(&format!("{keys} {does}")) + HELP_GAP * pen.unit
        };
        let mut placed = Vec::new();
        while let Some(entry) = entries.next_if(|entry| width(entry) <= room.size().x) {
            placed.push((entry, room));
            room.min.x += width(entry);
        }
        for ((keys, does), mut rect) in placed {
            write(keys, rect, TEXT, pen);
            rect.min.x += pen.text_width(&format!("{keys} "));
            write(does, rect, MUTED, pen);
        }
    }
}
