//! The toolbar, the tabs, the findings and the status.

use cub3d_engine::view::pen::{ACCENT, MUTED, Rect, TEXT};
use cub3d_format::Severity;
use cub3d_render::scene::Color;

use super::panes::{Panes, Tab};
use super::state::{ButtonGroup, List, Widget};
use super::widgets::{CHOSEN, ERROR_COLOR, Widgets};

const OK_COLOR: Color = [96, 208, 120, 255];
/// In units: the width that a finding's lines leave for their indents and the scrollbar.
const FINDING_MARGINS: f32 = 18.0;
/// In units: the least width of a button in a small screen's list.
const BUTTON_WIDTH: f32 = 88.0;

pub(super) fn draw_toolbar(widgets: &mut Widgets<'_, '_>) {
    let Some(mut room) = widgets.panel(widgets.editor.panes.toolbar) else {
        return;
    };
    if widgets.editor.panes.tab.is_some() {
        return draw_button_list(room, widgets);
    }
    for groups in [
        [ButtonGroup::File, ButtonGroup::Floor],
        [ButtonGroup::Selection, ButtonGroup::Ceiling],
    ] {
        let row = room.cut_top(widgets.row_height());
        widgets.groups(row, &groups);
    }
}

/// Draws the palette's and the toolbar's buttons as one list. Each run of groups starts a row.
fn draw_button_list(room: Rect, widgets: &mut Widgets<'_, '_>) {
    use ButtonGroup::*;
    let columns = ((room.size().x / (BUTTON_WIDTH * widgets.pen.unit)) as usize).max(1);
    let buttons = &widgets.editor.buttons;
    let runs: [&[ButtonGroup]; 5] = [
        &[Tools],
        &[Layers],
        &[File, Selection],
        &[Floor],
        &[Ceiling],
    ];
    let runs =
        runs.map(|groups| Vec::from_iter(buttons.iter().filter(|it| groups.contains(&it.group))));
    let rows = Vec::from_iter(runs.iter().flat_map(|run| run.chunks(columns)));
    for (index, mut row) in
        widgets.list(List::Tools, room, (rows.len(), widgets.row_height()), None)
    {
        let width = (row.size().x / columns as f32).floor();
        for button in rows[index] {
            widgets.command(row.cut_left(width), button);
        }
    }
}

pub(super) fn draw_tabs(widgets: &mut Widgets<'_, '_>) {
    let Panes {
        mut tabs,
        tab: shown,
        ..
    } = widgets.editor.panes;
    if widgets.panel(tabs).is_none() {
        return;
    }
    let width = (tabs.size().x / Tab::NAMED.len() as f32).floor();
    for (name, tab) in Tab::NAMED {
        widgets.button(
            tabs.cut_left(width),
            name,
            Some(tab) == shown,
            Widget::Tab(tab),
        );
    }
}

pub(super) fn draw_findings(widgets: &mut Widgets<'_, '_>) {
    let editor = widgets.editor;
    let Some(mut room) = widgets.panel(editor.panes.findings) else {
        return;
    };
    let style = widgets.pen.style;
    if editor.findings.is_empty() {
        widgets.label("No findings", room.cut_top(style.line_height()), OK_COLOR);
    }
    let width = room.size().x - FINDING_MARGINS * widgets.pen.unit;
    let mut lines = Vec::new();
    for (index, finding) in editor.findings.iter().enumerate() {
        lines.extend(style.wrap(finding.message, width).map(|line| (index, line)));
    }
    // A finger needs more than one line to aim at.
    let per_row = if editor.panes.is_for_touch { 3 } else { 1 };
    let of_findings = lines.chunk_by(|a, b| a.0 == b.0);
    let rows = Vec::from_iter(of_findings.flat_map(|lines| lines.chunks(per_row)));
    let size = (rows.len(), per_row as f32 * style.line_height());
    for (row, whole) in widgets.list(List::Findings, room, size, None) {
        let (index, _) = rows[row][0];
        let finding = &editor.findings[index];
        let color = if finding.severity == Severity::Error {
            ERROR_COLOR
        } else {
            ACCENT
        };
        let mut rest = whole;
        for (_, text) in rows[row] {
            widgets.label(text, rest.cut_top(style.line_height()), color);
        }
        widgets.offer(whole, Widget::Finding(index), finding.hint);
    }
}

/// Draws a toast along the bottom of the grid, where it hides the least.
pub(super) fn draw_message(text: &str, widgets: &mut Widgets<'_, '_>) {
    let mut room = widgets.editor.panes.grid;
    let style = widgets.pen.style;
    let lines =
        Vec::from_iter(style.wrap(text, room.size().x - FINDING_MARGINS * widgets.pen.unit));
    for line in lines.into_iter().rev() {
        let rect = room.cut_bottom(style.line_height() + 4.0 * widgets.pen.unit);
        widgets.pen.fill(rect, CHOSEN);
        widgets.label(line, rect, TEXT);
    }
}

/// Call last, so that it can show the hint of the widget under the cursor. A small screen has no
/// room for the hint.
pub(super) fn draw_status(widgets: &mut Widgets<'_, '_>) {
    let editor = widgets.editor;
    let Some(mut room) = widgets.panel(editor.panes.status) else {
        return;
    };
    let height = widgets.pen.style.line_height();
    widgets.label(&editor.status, room.cut_top(height), TEXT);
    if editor.panes.tab.is_none() {
        let mut hotspots = widgets.hotspots.iter();
        let pointed =
            hotspots.rfind(|spot| spot.rect.contains(editor.cursor) && !spot.hint.is_empty());
        let hint = pointed.map_or(editor.hint, |spot| &spot.hint).to_owned();
        widgets.label(&hint, room.cut_top(height), MUTED);
    }
}
