//! The toolbar, the findings and the status.

use super::panes::LINE_HEIGHT;
use super::state::{ButtonGroup, List, Widget};
use super::widgets::{CHOSEN, FAULT, Widgets};
use crate::Severity;
use crate::render::scene::Color;
use crate::view::pen::{ACCENT, MUTED, TEXT};

const ALL_IS_WELL: Color = [96, 208, 120, 255];
/// In units: what a finding's lines leave for their indents and the scrollbar.
const FINDING_MARGINS: f32 = 16.0;

pub(super) fn draw_toolbar(widgets: &mut Widgets<'_, '_>) {
    let mut room = widgets.panel(widgets.editor.panes.toolbar);
    for groups in [
        [ButtonGroup::File, ButtonGroup::Floor],
        [ButtonGroup::Selection, ButtonGroup::Ceiling],
    ] {
        let row = room.cut_top(widgets.row_height());
        widgets.groups(row, &groups);
    }
}

pub(super) fn draw_findings(widgets: &mut Widgets<'_, '_>) {
    let editor = widgets.editor;
    let mut room = widgets.panel(editor.panes.findings);
    let height = LINE_HEIGHT * widgets.pen.unit;
    if editor.findings.is_empty() {
        widgets.label("No findings", room.cut_top(height), ALL_IS_WELL);
    }
    let width = room.size().x - FINDING_MARGINS * widgets.pen.unit;
    let mut lines = Vec::new();
    for (index, finding) in editor.findings.iter().enumerate() {
        let wrapped = widgets.pen.wrap(finding.message, width);
        lines.extend(wrapped.into_iter().map(|line| (index, line)));
    }
    for (row, rect) in widgets.list(List::Findings, room, (lines.len(), height), None) {
        let (index, text) = &lines[row];
        let finding = &editor.findings[*index];
        let color = if finding.severity == Severity::Error {
            FAULT
        } else {
            ACCENT
        };
        widgets.label(text.trim_end(), rect, color);
        widgets.offer(rect, Widget::Finding(*index), finding.hint);
    }
}

/// Along the foot of the grid, where it hides the least.
pub(super) fn draw_message(text: &str, widgets: &mut Widgets<'_, '_>) {
    let mut room = widgets.editor.panes.grid;
    let lines = widgets
        .pen
        .wrap(text, room.size().x - FINDING_MARGINS * widgets.pen.unit);
    for line in lines.iter().rev() {
        let rect = room.cut_bottom(widgets.row_height());
        widgets.pen.fill(rect, CHOSEN);
        widgets.label(line.trim_end(), rect, TEXT);
    }
}

/// Draw it last, for the hint of whatever is under the cursor.
pub(super) fn draw_status(widgets: &mut Widgets<'_, '_>) {
    let editor = widgets.editor;
    let mut room = widgets.panel(editor.panes.status);
    let height = LINE_HEIGHT * widgets.pen.unit;
    widgets.label(&editor.status, room.cut_top(height), TEXT);
    let mut hotspots = widgets.hotspots.iter();
    let pointed = hotspots.rfind(|spot| spot.rect.contains(editor.cursor) && !spot.hint.is_empty());
    let hint = pointed.map_or(editor.hint, |spot| &spot.hint).to_owned();
    widgets.label(&hint, room.cut_top(height), MUTED);
}
