//! The map editor. What it does to a map is in [`cub3d_edit`], and how it looks in
//! [`cub3d_ui::editor`].

mod brush_set;
mod buttons;
mod drawing;
mod drawing_board;
mod flight;
mod flying_eye;
mod inspecting;
mod live_view;
mod mouse;
mod ui_state;
mod work;

use cub3d_edit::cells::Run;
use cub3d_edit::tools::Tool;
use cub3d_edit::wiring::Source;
use cub3d_edit::{Dialect, Document, Fragment, Layer, Selection};
use cub3d_format::grid::center;
use cub3d_format::maze::Pose;
use cub3d_format::{IS_IN_PAGE, Level};
use cub3d_game::{Game, Setup};
use cub3d_input::Wheel;
use cub3d_ui::editor::{Hotspot, List, Tab};
use glam::{IVec2, Vec2};

use self::brush_set::BrushSet;
use self::drawing::Gesture;
use self::drawing_board::DrawingBoard;
use self::flight::{Easel, Flight};
use self::inspecting::Inspector;
use self::live_view::LiveView;
use self::mouse::WidgetDrag;
use self::work::Work;
use super::help::HelpCard;
use super::play::Play;
use crate::protocol::{
    Checked, EditorRequest, OpenedMap, Reply, Request, ServiceRequest, WindowRequest,
};
use crate::screen::{
    Backdrop, Effect, Interaction, Message, MessageResult, Screen, ScreenContext, Topic,
};
use crate::shortcuts::{Intent, Scope, ScreenKind};

/// Cells moved for each press or repeat of a key.
const CAMERA_STEP: f64 = 0.25;
/// Degrees turned for each press or repeat of a key.
const CAMERA_TURN: f64 = 7.5;

pub struct Editor {
    name: String,
    work: Work,
    checked: Checked,
    live_view: LiveView,
    /// Set in the 3D mode.
    flight: Option<Flight>,
    easel: Easel,
    board: DrawingBoard,
    tool: Tool,
    brush_set: BrushSet,
    inspector: Inspector,
    selection: Option<Selection>,
    clipboard: Option<Fragment>,
    last_stroke: Vec<Run>,
    /// What the join tool has been given first.
    wire: Option<Source>,
    /// The left button's drag on the grid. `widget_drag` is its drag on a panel.
    gesture: Option<Gesture>,
    widget_drag: Option<WidgetDrag>,
    cursor: Vec2,
    wheel: Wheel,
    hotspots: Vec<Hotspot>,
    scrolls: [usize; List::COUNT],
    tab: Tab,
}

impl Editor {
    /// The live view starts where the player of `from` stands.
    pub fn open(map: OpenedMap, from: &Game, context: &ScreenContext) -> Vec<Effect> {
        let was_played = from.level.hash() == map.checked.level.hash();
        let setup = Setup {
            position: was_played.then(|| from.position().into()),
            height: from.deck_underfoot().filter(|_| was_played),
            angle: was_played.then(|| from.angle()),
            ..context.setup
        };
        let work = Work::new(map.document, map.saved, map.drafts);
        let question = work.offer_draft();
        let editor = Self {
            name: map.name,
            brush_set: BrushSet::new(&work.document),
            work,
            live_view: LiveView::new(&map.checked.level, setup),
            checked: map.checked,
            board: DrawingBoard::new(context.cursor),
            flight: None,
            easel: Easel::default(),
            wire: None,
            tool: Tool::Pencil,
            inspector: Inspector::default(),
            selection: None,
            clipboard: None,
            last_stroke: Vec::new(),
            gesture: None,
            widget_drag: None,
            cursor: context.cursor,
            wheel: Wheel::default(),
            hotspots: Vec::new(),
            scrolls: [0; List::COUNT],
            tab: Tab::default(),
        };
        [Effect::Replace(Box::new(editor))]
            .into_iter()
            .chain(question)
            .collect()
    }

    fn document(&self) -> &Document {
        &self.work.document
    }

    fn is_cub(&self) -> bool {
        self.document().dialect() == Dialect::Cub
    }

    /// The cell of the grid that the cursor is on.
    fn hovered(&self) -> Option<IVec2> {
        self.board.hovered().filter(|_| self.flight.is_none())
    }

    fn is_dragging(&self) -> bool {
        self.gesture.is_some() || self.widget_drag.is_some()
    }

    /// Every change to the document goes through here. A whole drag is one undo step.
    fn change_work<T>(&mut self, change: impl FnOnce(&mut Work) -> T) -> T {
        let origin = self.document().origin();
        let result = change(&mut self.work);
        if !self.is_dragging() {
            self.work.document.commit();
        }
        // A change at the top or the left renumbers the cells, and nothing on screen should move.
        let document = &self.work.document;
        let shift = document.origin() - origin;
        self.board.follow_shift(shift);
        self.live_view.follow_shift(shift);
        if let Some(flight) = &mut self.flight {
            flight.follow_shift(shift);
        }
        if let Some(source) = &mut self.wire {
            source.cell += shift;
        }
        if let Some(gesture) = &mut self.gesture {
            gesture.follow_shift(shift);
        }
        self.selection = (self.selection.take()).and_then(|old| old.settled(document, shift));
        self.last_stroke.clear();
        self.brush_set.follow(document);
        result
    }

    /// Attempts a change, and passes its result to `then`. If the change is refused, its error is
    /// shown to the user.
    fn edit_then<T>(
        &mut self,
        change: impl FnOnce(&mut Document) -> Result<T, String>,
        then: impl FnOnce(&mut Self, T),
    ) -> Vec<Effect> {
        match self.change_work(|work| work.document.attempt(change)) {
            Ok(result) => {
                then(self, result);
                self.work.changed()
            }
            Err(refusal) => vec![Effect::Say(refusal)],
        }
    }

    fn edit(&mut self, change: impl FnOnce(&mut Document) -> Result<(), String>) -> Vec<Effect> {
        self.edit_then(change, |_, ()| {})
    }

    fn undo_or_redo(&mut self, step: fn(&mut Document)) -> Vec<Effect> {
        self.suspend();
        self.selection = None;
        self.wire = None;
        self.change_work(|work| step(&mut work.document));
        self.close_stale_picker();
        self.work.changed()
    }

    /// The web page keeps one undo history for both this editor and its own text box.
    fn ask_page_to_step(&mut self, steps: i32) -> Vec<Effect> {
        self.suspend();
        vec![Effect::Request(Request::Window(
            WindowRequest::StepHistory(steps),
        ))]
    }

    fn follow(&mut self, intent: Intent) -> MessageResult {
        let is_for_cub =
            |button: &buttons::EditorButton| button.intent == intent && button.is_for_cub();
        if !self.is_cub() && buttons::BUTTONS.iter().any(is_for_cub) {
            return Ok(Vec::new());
        }
        Ok(match intent {
            Intent::SaveMap if IS_IN_PAGE => {
                vec![Effect::say(
                    "There is no need: the page stores each change by itself",
                )]
            }
            Intent::UndoEdit if IS_IN_PAGE => self.ask_page_to_step(-1),
            Intent::RedoEdit if IS_IN_PAGE => self.ask_page_to_step(1),
            Intent::SaveMap => self.work.save(),
            Intent::UndoEdit => self.undo_or_redo(Document::undo),
            Intent::RedoEdit => self.undo_or_redo(Document::redo),
            Intent::Raise(surface, steps) => self.raise(surface, steps),
            Intent::TurnCells(turn) => self.turn(turn),
            Intent::CopyOut => self.copy(),
            Intent::CutOut => self.cut(),
            Intent::PasteIn => self.paste(),
            Intent::EraseCells => self.erase(),
            Intent::AddBrush => self.add_brush(),
            Intent::CopyBrush => self.copy_brush(),
            Intent::RemoveBrush => self.remove_brush(),
            Intent::TypeValue => self.type_pointed_value(),
            Intent::Dismiss => self.dismiss(),
            Intent::ShowHelp => vec![Effect::push(HelpCard::OfEditor)],
            Intent::StartPlaytest => vec![self.ask_for_playtest()],
            // Replaces the toast that says Esc goes back, since Esc quits in the editor.
            Intent::LeavePlaytest => vec![Effect::CloseAbove, Effect::say("Back in the editor")],
            other => return self.adjust(other).map(|()| Vec::new()),
        })
    }

    /// Handles the intents that do not change the map.
    fn adjust(&mut self, intent: Intent) -> Result<(), Message> {
        match intent {
            Intent::ChooseTool(tool) => self.choose_tool(tool),
            Intent::ChooseBrush(index) => self.choose_brush(index),
            Intent::StepBrush(steps) => {
                let count = self.brush_set.all().len() as i32;
                let index = (self.brush_set.index() as i32 + steps).rem_euclid(count);
                self.choose_brush(index as usize);
            }
            Intent::ChoosePortal => {
                self.brush_set
                    .choose_first(Layer::Tiles, |brush| brush.has("portal"));
                self.choose_tool(Tool::Pencil);
                self.inspect_brush();
            }
            Intent::ChooseLayer(layer) => {
                self.suspend();
                self.brush_set.layer = layer;
                self.brush_set.is_newly_chosen = true;
                if matches!(self.tool, Tool::Walkway(_)) {
                    self.tool = Tool::Pencil;
                }
                self.inspect_brush();
            }
            Intent::InspectBrush => self.inspect_brush(),
            Intent::InspectMap => self.inspect_map(),
            Intent::SelectAll => self.select_all(),
            Intent::FitMap => self.board.fit(),
            Intent::LookFromCursor => match self.hovered().map(center) {
                Some(position) => {
                    let angle = self.live_view.game.angle();
                    self.live_view.place(Pose { position, angle }, None);
                }
                None => self.live_view.go_to_start(),
            },
            Intent::WalkCamera(steps) => self.live_view.walk(f64::from(steps) * CAMERA_STEP, 0.0),
            Intent::ToggleFlight if self.flight.is_some() => self.land(),
            Intent::ToggleFlight => {
                self.suspend();
                self.take_off();
            }
            Intent::LiftCamera(_) => {}
            Intent::TurnCamera(steps) | Intent::SlideCamera(steps) => {
                self.live_view.walk(0.0, f64::from(steps) * CAMERA_TURN)
            }
            other => return Err(Message::Intent(other)),
        }
        Ok(())
    }

    /// Cancels the innermost of all that is under way, or else quits.
    fn dismiss(&mut self) -> Vec<Effect> {
        if self.is_dragging() {
            self.suspend();
        } else if self.inspector.picker.is_some() {
            self.inspector.picker = None;
        } else if self.selection.is_some() {
            self.selection = None;
        } else if self.wire.is_some() {
            self.wire = None;
        } else if let Some(flight) = self.flight.as_mut().filter(|flight| flight.has_inspector) {
            flight.has_inspector = false;
        } else if self.flight.is_some() {
            self.land();
        } else {
            return vec![Effect::intend(Intent::Quit)];
        }
        Vec::new()
    }

    fn take_check(&mut self, mut checked: Checked) -> Vec<Effect> {
        checked.view.take_glyphs_of(&mut self.checked.view);
        self.live_view.show(&checked.level);
        self.checked = checked;
        self.work.check_is_done()
    }

    /// A change on disk is deferred until any playtest, question or stroke has ended.
    fn handle_change_on_disk(&mut self, context: &ScreenContext) -> Vec<Effect> {
        if !self.work.has_incoming()
            || context.scope.place != ScreenKind::Editing
            || self.is_dragging()
        {
            return Vec::new();
        }
        self.inspector.picker = None;
        self.selection = None;
        self.wire = None;
        self.change_work(Work::handle_incoming)
    }

    /// Requests a playtest of the map as it is now, saved or not.
    fn ask_for_playtest(&self) -> Effect {
        let bytes = self.document().bytes();
        Effect::service(ServiceRequest::Editor(EditorRequest::LoadPlaytest(bytes)))
    }

    /// Starts under the eye of the 3D mode, or else at the cursor, if that is on floor.
    fn start_playtest(&self, level: &Level, context: &ScreenContext) -> Vec<Effect> {
        let angle = self.live_view.game.angle();
        let flown = self.flight.as_ref().map(Flight::pose);
        let pointed = self
            .hovered()
            .map(center)
            .map(|position| Pose { position, angle });
        let pose = flown.map(|(pose, _)| pose).or(pointed);
        let setup = Setup {
            position: pose.map(|pose| pose.position),
            height: flown.map(|(_, height)| height),
            angle: pose.map(|pose| pose.angle),
            ..context.setup
        };
        let play = Play::new(Game::at_or_near(level, setup), context);
        let hint = context
            .keymap(Scope {
                place: ScreenKind::Playing,
                is_playtest: true,
                ..context.scope
            })
            .prompt(&[(Intent::LeavePlaytest, "goes back to the editor")]);
        vec![Effect::push(play), Effect::Say(hint)]
    }
}

impl Screen for Editor {
    fn place(&self) -> ScreenKind {
        ScreenKind::Editing
    }

    fn interact(&mut self, interaction: Interaction, context: &ScreenContext) -> Vec<Effect> {
        if let Interaction::Release(control) = interaction {
            self.release_in_flight(control, context);
        }
        self.point(interaction, context.cursor)
    }

    fn receive(&mut self, message: Message, context: &ScreenContext) -> MessageResult {
        match message {
            Message::Intent(intent) => {
                // The cursor may have moved while another screen was on top.
                self.move_cursor(context.cursor);
                match self.follow_in_flight(intent, context.now) {
                    Some(effects) => Ok(effects),
                    None => self.follow(intent),
                }
            }
            Message::Typed(value) => Ok(self.take_typed(&value)),
            Message::Answer(topic, is_yes) => {
                if topic == Topic::RestoreDraft && is_yes {
                    self.board.fit();
                }
                Ok(self.change_work(|work| work.answer(topic, is_yes)))
            }
            Message::Reply(Reply::Checked(checked)) => Ok(self.take_check(*checked)),
            Message::Reply(Reply::MapSaved(bytes)) => Ok(self.work.mark_saved(bytes)),
            Message::Reply(Reply::ChangedOnDisk) => Ok(self.work.ask_to_overwrite()),
            Message::Reply(Reply::OnDisk(bytes)) => {
                let mut effects = self.work.note_disk_contents(bytes);
                effects.extend(self.handle_change_on_disk(context));
                Ok(effects)
            }
            Message::Reply(Reply::Playtest(level)) => Ok(self.start_playtest(&level, context)),
            other => Err(other),
        }
    }

    fn advance(&mut self, context: &ScreenContext) -> Vec<Effect> {
        self.advance_flight(context.now);
        self.handle_change_on_disk(context)
    }

    fn is_animating(&self) -> bool {
        self.flight.as_ref().is_some_and(Flight::is_moving)
    }

    fn suspend(&mut self) {
        self.gesture = None;
        self.widget_drag = None;
        self.board.is_panning = false;
        self.flight.iter_mut().for_each(Flight::let_go);
        self.work.document.commit();
    }

    fn close(&mut self, _: &ScreenContext) -> Vec<ServiceRequest> {
        vec![self.work.close()]
    }

    fn backdrop(&mut self) -> Option<&mut dyn Backdrop> {
        Some(self)
    }
}
