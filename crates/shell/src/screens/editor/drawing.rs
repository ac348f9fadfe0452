//! What the mouse and the keys do to the grid: strokes, heights and the selection.

use cub3d_edit::cells::Block;
use cub3d_edit::heights::{self, ZoneSurface};
use cub3d_edit::shaping::{self, Figure};
use cub3d_edit::tools::{self, Tool};
use cub3d_edit::walkways::{Walkway, WalkwayKind};
use cub3d_edit::wiring::Source;
use cub3d_edit::{
    Document, HEADINGS, Layer, NO_ZONE, START, Selection, Turn, brush_token, take_lost_things,
};
use cub3d_format::printable;
use cub3d_ui::editor::DragPreview;
use glam::IVec2;

use super::Editor;
use crate::screen::{Effect, Screen};

/// The most runs of a stroke that are kept for display when the map is zoomed too far out to show
/// each cell.
const MAX_SHOWN_RUNS: usize = 4096;

/// A drag on the grid.
#[derive(Clone, Copy)]
pub(super) struct Gesture {
    /// The cell where the drag began, or for the pencil, the last cell drawn.
    from: IVec2,
    moves_selection: bool,
}

impl Gesture {
    pub fn follow_shift(&mut self, shift: IVec2) {
        self.from += shift;
    }
}

fn select_first() -> Vec<Effect> {
    vec![Effect::say("Select some cells first")]
}

impl Editor {
    pub(super) fn choose_tool(&mut self, tool: Tool) {
        self.suspend();
        match tool {
            Tool::Pencil | Tool::Fill | Tool::Picker => {}
            Tool::Hang => self.take_off(),
            _ => self.land(),
        }
        self.tool = tool;
        self.wire = None;
        if tool != Tool::Select {
            self.selection = None;
        }
        if matches!(tool, Tool::Walkway(_)) && self.brush_set.layer != Layer::Zones {
            self.brush_set.layer = Layer::Zones;
            self.inspect_brush();
        }
    }

    /// Also switches to the pencil if the current tool does not draw with a brush.
    pub(super) fn choose_brush(&mut self, index: usize) {
        self.brush_set.choose(index);
        self.inspect_brush();
        if !self.tool.uses_brush() {
            self.choose_tool(Tool::Pencil);
        }
    }

    fn pick(&mut self, cell: IVec2) {
        let layer = self.brush_set.layer;
        let token = match (layer, brush_token(self.document().at(cell))) {
            (Layer::Zones, _) => [self.document().zone_at(cell), ' '],
            (_, [start, _]) if self.is_cub() && HEADINGS.contains(&start) => START,
            (_, token) => token,
        };
        self.brush_set.choose_token(layer, token);
        self.inspect_brush();
    }

    pub(super) fn begin_gesture(&mut self, cell: IVec2) -> Vec<Effect> {
        if self.tool == Tool::Picker {
            self.pick(cell);
            self.tool = Tool::Pencil;
            return Vec::new();
        }
        let is_in_selection = |selection: &Selection| selection.block.contains(cell);
        self.selection = self.selection.take().filter(is_in_selection);
        self.gesture = Some(Gesture {
            from: cell,
            moves_selection: self.selection.is_some(),
        });
        match self.tool {
            Tool::Pencil | Tool::Fill => self.draw(cell),
            Tool::Corner => {
                let point = self.board.point_at_cursor();
                self.edit(|document| shaping::round_corner(document, point))
            }
            Tool::Join => self.join(cell),
            _ => Vec::new(),
        }
    }

    pub(super) fn continue_gesture(&mut self) -> Vec<Effect> {
        match self.gesture {
            Some(Gesture { from, .. })
                if self.tool == Tool::Pencil
                    && from != self.board.cell_at_cursor()
                    && !self.brush_set.brush().has("portal") =>
            {
                self.draw(from)
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn end_gesture(&mut self) -> Vec<Effect> {
        let Some(Gesture {
            from,
            moves_selection,
        }) = self.gesture.take()
        else {
            return Vec::new();
        };
        let to = self.board.cell_at_cursor();
        let mut effects = match (self.tool, self.selection.clone()) {
            (Tool::Line | Tool::Rectangle | Tool::Diagonal | Tool::Round, _) => self.draw(from),
            (Tool::Walkway(kind), _) => self.build_walkway(kind, from, to),
            (Tool::Join, _)
                if from != to && self.wire.is_some_and(|source| source.cell == from) =>
            {
                self.join(to)
            }
            (Tool::Select, Some(selection)) if moves_selection && from != to => self.place_then(
                |document| selection.moved(document, to - from),
                Self::select,
            ),
            (Tool::Select, None) => {
                self.selection = Selection::new(self.document(), Block::between(from, to));
                if from == to {
                    self.pick(to);
                }
                Vec::new()
            }
            _ => Vec::new(),
        };
        self.work.document.commit();
        effects.extend(self.guide_portals());
        effects
    }

    /// Prompts for the second portal of a pair, and takes the prompt back once there are two.
    fn guide_portals(&self) -> Option<Effect> {
        if !(self.tool.uses_brush() && self.brush_set.brush().has("portal")) {
            return None;
        }
        let [name, _] = self.document().at(self.board.cell_at_cursor());
        match self.document().count(Layer::Tiles, name) {
            1 => Some(Effect::say("Now click the wall that it leads to")),
            2 => Some(Effect::say("The two portals are a pair")),
            _ => None,
        }
    }

    /// The first click takes a source, and each later one joins a target to it.
    fn join(&mut self, cell: IVec2) -> Vec<Effect> {
        let Some(source) = self.wire else {
            return vec![Effect::Say(
                match Source::at(self.document(), self.brush_set.layer, cell) {
                    Ok(source) => {
                        self.wire = Some(source);
                        let deed = printable(&source.deed(self.document())).to_string();
                        format!("When the player {deed}: now click what answers. Esc ends that")
                    }
                    Err(refusal) => refusal,
                },
            )];
        };
        if cell == source.cell {
            self.wire = None;
            return Vec::new();
        }
        let mut news = None;
        let mut effects = self.edit_then(
            |document| source.join(document, cell),
            |_, done| news = Some(done),
        );
        effects.extend(news.map(|done| Effect::Say(printable(&done).to_string())));
        effects
    }

    pub(super) fn drag_preview(&self) -> DragPreview {
        if let Some(source) = self.wire {
            return DragPreview::Wire(source.cell);
        }
        let Some(Gesture { from, .. }) = self.gesture else {
            return DragPreview::Nothing;
        };
        let to = self.board.cell_at_cursor();
        match (self.tool, &self.selection) {
            (Tool::Select, Some(selection)) => DragPreview::Block(selection.block.moved(to - from)),
            (Tool::Select, None) => DragPreview::Block(Block::between(from, to)),
            (Tool::Walkway(kind), _) => Walkway::new(self.document(), kind, from, to)
                .map_or(DragPreview::Nothing, DragPreview::Walkway),
            (Tool::Diagonal | Tool::Round, _) => {
                Figure::new(self.document(), self.tool, self.brush_set.brush(), from, to)
                    .map_or(DragPreview::Nothing, |figure| {
                        DragPreview::Figure(figure.stencil)
                    })
            }
            _ if tools::is_single(self.brush_set.brush()) => DragPreview::Nothing,
            (Tool::Line, _) => DragPreview::Line([from, to]),
            (Tool::Rectangle, _) => DragPreview::Block(Block::between(from, to)),
            _ => DragPreview::Nothing,
        }
    }

    /// Applies the tool from a cell to the cursor.
    fn draw(&mut self, from: IVec2) -> Vec<Effect> {
        let to = self.board.cell_at_cursor();
        if let Some(gesture) = &mut self.gesture {
            gesture.from = to;
        }
        let (tool, brush) = (self.tool, self.brush_set.brush().clone());
        // A pencil stroke is built up over many calls.
        let mut stroke = std::mem::take(&mut self.last_stroke);
        let origin = self.document().origin();
        let draw = |document: &mut _| tools::draw(document, tool, &brush, from, to);
        let is_moved = tools::moved_by(&brush, self.document()).is_some_and(|old| old != to);
        let news = is_moved.then(|| Effect::Say(format!("The {} has moved here", brush.name)));
        let effects = self.place_then(draw, |editor, runs| {
            if tool != Tool::Pencil || from == to || editor.document().origin() != origin {
                stroke.clear();
            }
            // Only thin strokes are kept: the zoomed-out view's samples cannot miss a filled area.
            if matches!(tool, Tool::Pencil | Tool::Line)
                && stroke.len() + runs.len() <= MAX_SHOWN_RUNS
            {
                stroke.extend(runs);
            }
            editor.last_stroke = stroke;
        });
        news.into_iter().chain(effects).collect()
    }

    /// Like [`Self::edit_then`], for a change that places cells. A toast lists what they replaced.
    fn place_then<T>(
        &mut self,
        change: impl FnOnce(&mut Document) -> Result<T, String>,
        then: impl FnOnce(&mut Self, T),
    ) -> Vec<Effect> {
        let mut lost = None;
        let counted = |document: &mut Document| {
            document.take_tally();
            let result = change(document)?;
            lost = take_lost_things(document);
            Ok(result)
        };
        let mut effects = self.edit_then(counted, then);
        let news = |things| format!("Replaced: {}. Undo takes that back", printable(things));
        effects.extend(lost.as_deref().map(news).map(Effect::Say));
        effects
    }

    fn build_walkway(&mut self, kind: WalkwayKind, from: IVec2, to: IVec2) -> Vec<Effect> {
        let Some(walkway) = Walkway::new(self.document(), kind, from, to) else {
            return Vec::new();
        };
        let mut effects = self.edit(|document| walkway.build(document));
        effects.extend(walkway.shortfall().map(Effect::Say));
        effects
    }

    pub(super) fn raise(&mut self, surface: ZoneSurface, steps: i32) -> Vec<Effect> {
        let document = self.document();
        let pointed = self.hovered().filter(|&cell| document.contains(cell));
        let brush = self.brush_set.brush().clone();
        let within = self.board.point_at_cursor().fract_gl();
        let piece = pointed.and_then(|cell| document.piece_at(cell));
        let piece_zone = piece.and_then(|(shape, zone)| zone.filter(|_| shape.holds(within)));
        if let Some(name) = piece_zone.filter(|_| self.selection.is_none()) {
            return self.edit(|document| heights::raise_zone(document, name, surface, steps));
        }
        let runs = match (&self.selection, pointed) {
            (Some(selection), _) => selection.block.runs(),
            (None, Some(cell)) => heights::region_at(document, cell),
            (None, None) if brush.layer == Layer::Zones && brush.character() != Some(NO_ZONE) => {
                let raise = |document: &mut _| {
                    let [name, _] = brush.declared(document)?;
                    heights::raise_zone(document, name, surface, steps).map(|()| name)
                };
                return self.edit_then(raise, |editor, name| {
                    editor.brush_set.choose_token(Layer::Zones, [name, ' ']);
                });
            }
            (None, None) => return vec![Effect::say("Select some floor, or point at it")],
        };
        self.edit(|document| heights::raise(document, &runs, surface, steps))
    }

    fn select(&mut self, selection: Selection) {
        self.land();
        self.wire = None;
        self.tool = Tool::Select;
        self.selection = Some(selection);
    }

    pub(super) fn select_all(&mut self) {
        self.choose_tool(Tool::Select);
        let all = Block::at(IVec2::ZERO, self.document().size());
        self.selection = Selection::new(self.document(), all);
    }

    pub(super) fn turn(&mut self, turn: Turn) -> Vec<Effect> {
        let pointed = self.hovered();
        match self.selection.clone() {
            Some(selection) => {
                self.place_then(|document| selection.turned(document, turn), Self::select)
            }
            None if turn == Turn::Clockwise => {
                self.edit(|document| tools::turn_heading(document, pointed))
            }
            None => select_first(),
        }
    }

    pub(super) fn copy(&mut self) -> Vec<Effect> {
        let Some(selection) = &self.selection else {
            return select_first();
        };
        self.clipboard = Some(selection.copy(self.document()));
        Vec::new()
    }

    pub(super) fn cut(&mut self) -> Vec<Effect> {
        self.copy();
        self.erase()
    }

    pub(super) fn erase(&mut self) -> Vec<Effect> {
        self.suspend();
        match self.selection.take() {
            Some(selection) => self.edit(|document| selection.erase(document)),
            None => select_first(),
        }
    }

    /// Pastes with the corner at the cursor, or else in the middle of the view.
    pub(super) fn paste(&mut self) -> Vec<Effect> {
        let Some(fragment) = self.clipboard.clone() else {
            return vec![Effect::say("Copy some cells first")];
        };
        self.suspend();
        let middle = self.board.zoom().middle.as_ivec2() - fragment.size() / 2;
        let corner = self.hovered().unwrap_or(middle);
        self.place_then(
            |document| Selection::paste(document, fragment, corner),
            Self::select,
        )
    }
}
