//! The editor's buttons. Each sends the same intent as its key.

use cub3d_edit::heights::ZoneSurface;
use cub3d_edit::tools::Tool;
use cub3d_edit::walkways::WalkwayKind;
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
        use ButtonGroup::*;
        use Tool::{Fill, Line, Pencil, Picker, Rectangle, Select};
        match self.intent {
            ChooseTool(tool) => !matches!(tool, Pencil | Line | Rectangle | Fill | Picker | Select),
            ChoosePortal | ToggleFlight => true,
            _ => matches!(self.group, Floor | Ceiling | Layers | Tabs | Lines),
        }
    }

    pub fn is_shown(&self, is_in_flight: bool) -> bool {
        match self.group {
            ButtonGroup::FlightTools | ButtonGroup::FlightFile => is_in_flight,
            ButtonGroup::Tabs | ButtonGroup::Lines => true,
            _ => !is_in_flight,
        }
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

const fn flight_tool(tool: Tool, label: &'static str, hint: &'static str) -> EditorButton {
    button(ButtonGroup::FlightTools, ChooseTool(tool), label, hint)
}

const RAISED: &str = "of the selection, or of the patch pointed at, or of the zone in hand";

#[rustfmt::skip]
pub(super) const BUTTONS: &[EditorButton] = &[
    button(ButtonGroup::File, SaveMap, "save", "writes the map's file"),
    button(ButtonGroup::File, UndoEdit, "undo", "takes the last change back"),
    button(ButtonGroup::File, RedoEdit, "redo", "makes it again"),
    button(ButtonGroup::File, StartPlaytest, "play", "from the cell pointed at, or from the start"),
    button(ButtonGroup::File, LookFromCursor, "look", "puts the live view at the cell pointed at, or at the start"),
    button(ButtonGroup::File, ToggleFlight, "3D", "fly about, and paint, raise and adorn what you point at"),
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
    tool(Tool::Diagonal, "diagonal", "Drag a wall, a corridor of floor or a band of a zone at 45 degrees"),
    tool(Tool::Round, "round", "Drag from corner to corner. Wall is a tower on floor, and a room elsewhere"),
    tool(Tool::Corner, "corner", "Click a corner to round it, again to bevel it, and again to square it"),
    tool(Tool::Picker, "picker", "Click a cell to take its tile or zone in hand, and inspect it"),
    tool(Tool::Select, "select", "Drag to select, and drag the selection to move it"),
    tool(Tool::Walkway(WalkwayKind::Stairs), "stairs", "Drag from the first step to the last. They meet the floor beyond, or else climb"),
    tool(Tool::Walkway(WalkwayKind::Ramp), "ramp", "Drag from its foot to its head. It meets the floor beyond, or else climbs"),
    tool(Tool::Walkway(WalkwayKind::Bridge), "bridge", "Drag across the gap. It is level with the floor that it starts from"),
    tool(Tool::Join, "join", "Click an item, an enemy, some floor or a wall, and then all that it sets off"),
    button(ButtonGroup::Tools, ChoosePortal, "portal", "Click a wall, and then the wall that it leads to"),
    button(ButtonGroup::Layers, ChooseLayer(Layer::Tiles), "tiles", "draw walls, doors and things"),
    button(ButtonGroup::Layers, ChooseLayer(Layer::Zones), "zones", "draw heights, floors and ceilings"),
    button(ButtonGroup::Tabs, InspectBrush, "brush", "inspect the tile or zone in hand"),
    button(ButtonGroup::Tabs, InspectMap, "map", "inspect the map's walls, floor, sky and light"),
    button(ButtonGroup::Lines, AddBrush, "add", "a new tile or zone"),
    button(ButtonGroup::Lines, CopyBrush, "copy", "a new one like the one in hand"),
    button(ButtonGroup::Lines, RemoveBrush, "remove", "the one in hand, from the whole map"),
    flight_tool(Tool::Pencil, "paint", "Click to paint one cell, and turn the wheel to raise it. Drag to look; W, A, S, D and Space fly"),
    flight_tool(Tool::Fill, "fill", "Click to paint a whole patch, and turn the wheel to raise it"),
    flight_tool(Tool::Hang, "hang", "Click to hang the ornament or take it down, and turn the wheel to move it"),
    flight_tool(Tool::Picker, "pick", "Click a surface to take its image in hand, and inspect its tile or zone"),
    button(ButtonGroup::FlightTools, WalkCamera(1), "ahead", "flies while it is held"),
    button(ButtonGroup::FlightFile, ToggleFlight, "grid", "leaves the 3D mode"),
    button(ButtonGroup::FlightFile, SaveMap, "save", "writes the map's file"),
    button(ButtonGroup::FlightFile, UndoEdit, "undo", "takes the last change back"),
    button(ButtonGroup::FlightFile, RedoEdit, "redo", "makes it again"),
    button(ButtonGroup::FlightFile, StartPlaytest, "play", "from here"),
];
