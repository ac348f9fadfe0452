//! The editor's buttons. Each sends the same intent as its key.

use cub3d_edit::heights::ZoneSurface;
use cub3d_edit::tools::Tool;
use cub3d_edit::{Layer, Turn};
use cub3d_ui::editor::ButtonGroup;

use crate::shortcuts::Intent;
use crate::shortcuts::Intent::*;

pub(super) struct EditorButton {
    pub group: ButtonGroup,
    pub intent: Intent,
    pub label: &'static str,
    pub hint: &'static str,
}

impl EditorButton {
    /// Whether the button applies only to `.cub` maps.
    pub fn is_for_cub(&self) -> bool {
        !matches!(
            self.group,
            ButtonGroup::File | ButtonGroup::Selection | ButtonGroup::Tools
        ) || matches!(self.intent, ChooseTool(Tool::Stairs) | ChoosePortal)
    }
}

const fn button(
    group: ButtonGroup,
    intent: Intent,
    label: &'static str,
    hint: &'static str,
) -> EditorButton {
    EditorButton {
        group,
        intent,
        label,
        hint,
    }
}

const fn tool(tool: Tool, label: &'static str, hint: &'static str) -> EditorButton {
    button(ButtonGroup::Tools, ChooseTool(tool), label, hint)
}

const RAISED: &str = "of the selection, or of the patch pointed at, or of the zone in hand";

#[rustfmt::skip]
pub(super) const BUTTONS: &[EditorButton] = &[
    button(ButtonGroup::File, SaveMap, "save", "writes the map's file"),
    button(ButtonGroup::File, UndoEdit, "undo", "takes the last change back"),
    button(ButtonGroup::File, RedoEdit, "redo", "makes it again"),
    button(ButtonGroup::File, StartPlaytest, "play", "from the cell pointed at, or from the start"),
    button(ButtonGroup::File, LookFromCursor, "look", "puts the live view at the cell pointed at, or at the start"),
    button(ButtonGroup::File, FitMap, "fit", "shows the whole map"),
    button(ButtonGroup::File, ShowHelp, "keys", "lists them all"),
    button(ButtonGroup::Floor, Raise(ZoneSurface::Floor, 1), "floor up", RAISED),
    button(ButtonGroup::Floor, Raise(ZoneSurface::Floor, -1), "down", RAISED),
    button(ButtonGroup::Selection, CutOut, "cut", "the selection"),
    button(ButtonGroup::Selection, CopyOut, "copy", "the selection, with its zones"),
    button(ButtonGroup::Selection, PasteIn, "paste", "at the cursor; then drag it into place"),
    button(ButtonGroup::Selection, EraseCells, "erase", "the selection"),
    button(ButtonGroup::Selection, TurnCells(Turn::LeftToRight), "mirror", "the selection, left to right"),
    button(ButtonGroup::Selection, TurnCells(Turn::TopToBottom), "flip", "the selection, top to bottom"),
    button(ButtonGroup::Selection, TurnCells(Turn::Clockwise), "turn", "the selection, or the enemy pointed at, or the start"),
    button(ButtonGroup::Ceiling, Raise(ZoneSurface::Ceiling, 1), "ceiling up", RAISED),
    button(ButtonGroup::Ceiling, Raise(ZoneSurface::Ceiling, -1), "down", RAISED),
    tool(Tool::Pencil, "pencil", "Drag to draw. The right button pans, and the wheel zooms"),
    tool(Tool::Line, "line", "Drag from one end to the other"),
    tool(Tool::Rectangle, "rect.", "Drag from corner to corner. A rectangle of wall is a room"),
    tool(Tool::Fill, "fill", "Click a patch of like cells"),
    tool(Tool::Picker, "picker", "Click a cell to take its tile or zone in hand, and inspect it"),
    tool(Tool::Select, "select", "Drag to select, and drag the selection to move it"),
    tool(Tool::Stairs, "stairs", "Drag from the first step to the last. They meet the floor beyond, or else climb"),
    button(ButtonGroup::Tools, ChoosePortal, "portal", "Click a wall, and then the wall that it leads to"),
    button(ButtonGroup::Layers, ChooseLayer(Layer::Tiles), "tiles", "draw walls, doors and things"),
    button(ButtonGroup::Layers, ChooseLayer(Layer::Zones), "zones", "draw heights, floors and ceilings"),
    button(ButtonGroup::Tabs, InspectBrush, "brush", "inspect the tile or zone in hand"),
    button(ButtonGroup::Tabs, InspectMap, "map", "inspect the map's walls, floor, sky and light"),
    button(ButtonGroup::Lines, AddBrush, "add", "a new tile or zone"),
    button(ButtonGroup::Lines, CopyBrush, "copy", "a new one like the one in hand"),
    button(ButtonGroup::Lines, RemoveBrush, "remove", "the one in hand, from the whole map"),
];
