//! The map editor. What it does to a map is in [`crate::edit`], and how it looks in
//! [`crate::view::editor`].

use glam::{DVec2, IVec2};

use super::drawing_board::DrawingBoard;
use super::help::HelpCard;
use super::play::Play;
use super::text_field::TextField;
use super::work::Work;
use crate::edit::tools::{self, Tool};
use crate::edit::{Dialect, Document, KEYS, values_for};
use crate::format::maze::Pose;
use crate::game::Setup;
use crate::grid::center;
use crate::input::{Control, MouseButton, Press, Wheel};
use crate::render::scene::Scene;
use crate::shell::protocol::{Checked, EditorRequest, OpenedMap, Reply, ServiceRequest};
use crate::shell::screen::{
    Backdrop, Effect, Interaction, Message, Screen, Surroundings, Taken, Viewport,
};
use crate::shell::shortcuts::{Intent, Place, Scope};
use crate::view::editor::{EditorUi, Panes, SidebarItem};
use crate::view::{ShellUi, View};
use crate::{Game, Level};

/// For each press or repeat of a key, in cells.
const CAMERA_STEP: f64 = 0.25;
/// In degrees.
const CAMERA_TURN: f64 = 7.5;

pub(in crate::shell) struct Editor {
    name: String,
    work: Work,
    checked: Checked,
    /// What the live view shows. It never ticks.
    camera: Game,
    board: DrawingBoard,
    wheel: Wheel,
    tool: Tool,
    brush: usize,
    /// The key whose value a text field is open for.
    typing: Option<&'static str>,
}

impl Editor {
    /// The live view starts where the player of `from` stands.
    pub fn open(map: OpenedMap, from: &Game, around: &Surroundings) -> Vec<Effect> {
        let was_played = from.level.hash() == map.checked.level.hash();
        let setup = Setup {
            position: was_played.then(|| from.position().into()),
            angle: was_played.then(|| from.angle()),
            ..around.setup
        };
        let work = Work::new(map.document, map.saved, map.drafts);
        let question = work.offer_draft();
        let editor = Self {
            name: map.name,
            work,
            camera: Game::at_or_near(&map.checked.level, setup),
            checked: map.checked,
            board: DrawingBoard::new(around.cursor),
            wheel: Wheel::default(),
            tool: Tool::Pencil,
            brush: 0,
            typing: None,
        };
        [Effect::Replace(Box::new(editor))]
            .into_iter()
            .chain(question)
            .collect()
    }

    fn edit(&mut self, change: impl FnOnce(&mut Document)) -> Vec<Effect> {
        let origin = self.work.document.origin();
        change(&mut self.work.document);
        self.work.document.commit();
        self.follow_shift(self.work.document.origin() - origin);
        self.work.changed()
    }

    fn follow(&mut self, intent: Intent, around: &Surroundings) -> Taken {
        let brushes = self.checked.brushes.len();
        match intent {
            Intent::SaveMap => return Ok(self.work.save()),
            Intent::Yes => return Ok(self.work.answer_yes()),
            Intent::No => return Ok(self.work.answer_no()),
            Intent::UndoEdit => return Ok(self.edit(Document::undo)),
            Intent::RedoEdit => return Ok(self.edit(Document::redo)),
            Intent::TurnStart => return Ok(self.edit(tools::turn_start)),
            Intent::TypeValue => return Ok(self.type_value(around)),
            Intent::ShowHelp => return Ok(vec![Effect::push(HelpCard)]),
            Intent::StartPlaytest => return Ok(vec![self.ask_for_playtest()]),
            Intent::LeavePlaytest => return Ok(vec![Effect::Uncover]),
            Intent::ChooseTool(tool) => self.tool = tool,
            Intent::ChooseBrush(index) if index < brushes => self.brush = index,
            Intent::StepBrush(steps) => {
                self.brush = (self.brush as i32 + steps).rem_euclid(brushes as i32) as usize
            }
            Intent::FitMap => self.board.fit(),
            Intent::LookFromCursor => {
                self.place_camera(self.board.hovered().map(center), Some(self.camera.angle()))
            }
            Intent::WalkCamera(steps) => self.move_camera(f64::from(steps) * CAMERA_STEP, 0.0),
            Intent::TurnCamera(steps) => self.move_camera(0.0, f64::from(steps) * CAMERA_TURN),
            other => return Err(Message::Intent(other)),
        }
        Ok(Vec::new())
    }

    fn place_camera(&mut self, position: Option<DVec2>, angle: Option<f64>) {
        self.camera = Game::at_or_near(
            &self.checked.level,
            Setup {
                position,
                angle,
                ..self.camera.setup
            },
        );
    }

    fn move_camera(&mut self, ahead: f64, turn: f64) {
        let setup = self.camera.setup;
        let pose = Pose {
            position: setup.position.unwrap_or(self.camera.position().into()),
            angle: setup.angle.unwrap_or(self.camera.angle()) + turn,
        };
        let to = pose.position + pose.forward() * ahead;
        let is_free = self.checked.level.obstacle(to.floor().as_ivec2()).is_none();
        let position = if is_free { to } else { pose.position };
        self.place_camera(Some(position), Some(pose.angle));
    }

    fn take_check(&mut self, checked: Checked) -> Vec<Effect> {
        let token = self.checked.brushes[self.brush].token;
        if checked
            .brushes
            .get(self.brush)
            .is_none_or(|brush| brush.token != token)
        {
            self.brush = checked
                .brushes
                .iter()
                .position(|brush| brush.token == token)
                .unwrap_or(0);
        }
        self.checked = checked;
        self.place_camera(self.camera.setup.position, self.camera.setup.angle);
        self.work.check_is_done()
    }

    /// Of the map as it is now, saved or not.
    fn ask_for_playtest(&self) -> Effect {
        let document = &self.work.document;
        let bytes = document
            .bytes_without_empty_rows()
            .unwrap_or_else(|| document.bytes());
        Effect::service(ServiceRequest::Editor(EditorRequest::LoadPlaytest(bytes)))
    }

    /// From the cursor, if that is on floor.
    fn start_playtest(&self, level: &Level, around: &Surroundings) -> Vec<Effect> {
        let setup = Setup {
            position: self.board.hovered().map(center),
            angle: Some(self.camera.angle()),
            ..around.setup
        };
        let play = Play::new(Game::at_or_near(level, setup), around);
        let key = around
            .keymap(Scope {
                place: Place::Playing,
                is_playtest: true,
                ..around.scope
            })
            .label(Intent::LeavePlaytest);
        vec![
            Effect::push(play),
            Effect::Say(format!("{key} goes back to the editor")),
        ]
    }

    fn pointed(&self, around: &Surroundings) -> Option<SidebarItem> {
        let item = self.board.panes.item_at(around.cursor)?;
        let has_keys = self.work.document.dialect == Dialect::Cub;
        (has_keys || !matches!(item, SidebarItem::Key(_))).then_some(item)
    }

    fn type_value(&mut self, around: &Surroundings) -> Vec<Effect> {
        let Some(SidebarItem::Key(index)) = self.pointed(around) else {
            return Vec::new();
        };
        let key = KEYS[index];
        self.typing = Some(key);
        vec![Effect::push(TextField {
            heading: key.into(),
            hint: "An empty value removes the key",
            text: self.work.document.value(key).unwrap_or_default().into(),
        })]
    }

    fn step_value(&mut self, key: &str, steps: isize) -> Vec<Effect> {
        let values = values_for(key, &self.checked.images);
        let current = self.work.document.value(key).unwrap_or_default();
        let index = match values.iter().position(|value| value == current) {
            Some(index) => (index as isize + steps).rem_euclid(values.len() as isize) as usize,
            None => 0,
        };
        self.edit(|document| document.set_value(key, &values[index]))
    }

    fn press(&mut self, button: MouseButton, around: &Surroundings) -> Vec<Effect> {
        match (button, self.pointed(around)) {
            (MouseButton::Left, Some(SidebarItem::Key(index))) => {
                return self.step_value(KEYS[index], 1);
            }
            (_, Some(SidebarItem::Key(index))) => return self.step_value(KEYS[index], -1),
            (MouseButton::Left, Some(SidebarItem::Tool(tool))) => self.tool = tool,
            (MouseButton::Left, Some(SidebarItem::Brush(index))) => {
                self.brush = index.min(self.checked.brushes.len() - 1)
            }
            (MouseButton::Left, None) => return self.begin_stroke(),
            _ => self.board.is_panning = true,
        }
        Vec::new()
    }

    fn begin_stroke(&mut self) -> Vec<Effect> {
        let Some(cell) = self.board.hovered() else {
            return Vec::new();
        };
        if self.tool == Tool::Picker {
            let token = tools::brush_token(self.work.document.at(cell));
            let found = self
                .checked
                .brushes
                .iter()
                .position(|brush| brush.token == token);
            self.brush = found.unwrap_or(self.brush);
            self.tool = Tool::Pencil;
            return Vec::new();
        }
        self.board.anchor = Some(cell);
        match self.tool {
            Tool::Pencil | Tool::Fill => self.draw(),
            _ => Vec::new(),
        }
    }

    fn end_stroke(&mut self) -> Vec<Effect> {
        let effects = match self.tool {
            Tool::Line | Tool::Rectangle => self.draw(),
            _ => Vec::new(),
        };
        self.board.anchor = None;
        self.work.document.commit();
        effects
    }

    /// From the anchor to the cursor.
    fn draw(&mut self) -> Vec<Effect> {
        let Some((from, to)) = self.board.anchor.zip(self.board.hovered()) else {
            return Vec::new();
        };
        let brush = &self.checked.brushes[self.brush];
        let shift = match tools::draw(&mut self.work.document, self.tool, brush, from, to) {
            Ok(shift) => shift,
            Err(cause) => {
                return vec![Effect::Say(format!(
                    "The map cannot grow that large: {cause}"
                ))];
            }
        };
        self.board.anchor = Some(to + shift);
        self.follow_shift(shift);
        self.work.changed()
    }

    /// Growing up or left renumbers the cells, and nothing on screen should move for that.
    fn follow_shift(&mut self, shift: IVec2) {
        self.board.follow_shift(shift);
        if let Some(position) = &mut self.camera.setup.position {
            *position += shift.as_dvec2();
        }
    }

    fn status(&self) -> String {
        let cells = self.work.document.size();
        let state = if self.work.is_unsaved() {
            "not saved"
        } else {
            "saved"
        };
        let mut status = format!("{}, {}x{} cells, {state}", self.name, cells.x, cells.y);
        if let Some(cell) = self.board.hovered() {
            status += &format!(", at {},{}", cell.x, cell.y);
        }
        status
    }
}

impl Screen for Editor {
    fn place(&self) -> Place {
        Place::Editing
    }

    fn interact(&mut self, interaction: Interaction, around: &Surroundings) -> Vec<Effect> {
        // It may have moved while another screen was on top.
        self.board.move_cursor(around.cursor);
        match interaction {
            Interaction::Press(Press {
                control: Control::Mouse(button),
                ..
            }) => return self.press(button, around),
            Interaction::Release(Control::Mouse(MouseButton::Left)) => return self.end_stroke(),
            Interaction::Release(Control::Mouse(_)) => self.board.is_panning = false,
            Interaction::CursorMoved
                if self.tool == Tool::Pencil && self.board.anchor != self.board.hovered() =>
            {
                return self.draw();
            }
            Interaction::Scroll(scroll) => self.board.zoom_in(self.wheel.notches(scroll)),
            _ => {}
        }
        Vec::new()
    }

    fn receive(&mut self, message: Message, around: &Surroundings) -> Taken {
        match message {
            Message::Intent(intent) => self.follow(intent, around),
            Message::Typed(value) => Ok(match self.typing.take() {
                Some(key) => self.edit(|document| document.set_value(key, &value)),
                None => Vec::new(),
            }),
            Message::Reply(Reply::Checked(checked)) => Ok(self.take_check(*checked)),
            Message::Reply(Reply::MapSaved(bytes)) => Ok(self.work.is_saved_as(bytes)),
            Message::Reply(Reply::ChangedOnDisk) => Ok(self.work.ask_to_overwrite()),
            Message::Reply(Reply::Playtest(level)) => Ok(self.start_playtest(&level, around)),
            other => Err(other),
        }
    }

    fn suspend(&mut self) {
        self.board.anchor = None;
        self.board.is_panning = false;
        self.work.document.commit();
    }

    fn close(&mut self) -> Vec<ServiceRequest> {
        vec![self.work.close()]
    }

    fn backdrop(&mut self) -> Option<&mut dyn Backdrop> {
        Some(self)
    }
}

impl Backdrop for Editor {
    fn game(&self) -> &Game {
        &self.camera
    }

    fn view(&self) -> &View {
        &self.checked.view
    }

    fn name(&self) -> String {
        self.name
            .rsplit(['/', '\\'])
            .next()
            .unwrap_or_default()
            .to_owned()
    }

    fn compose(&mut self, viewport: Viewport, ui: ShellUi, around: &Surroundings) -> &Scene {
        let document = &self.work.document;
        let panes = Panes::new(
            viewport.size,
            viewport.scale_factor,
            self.checked.brushes.len(),
        );
        self.board.lay_out(panes, document.size());
        let findings = self.checked.report.findings().iter().map(|finding| {
            let place = finding.line().zip(finding.column());
            let cell = place.and_then(|(line, column)| document.cell_of(line, column));
            (cell, finding.message())
        });
        let keys = around.keys_at(Place::Editing);
        let editor_ui = EditorUi {
            document,
            panes,
            brushes: &self.checked.brushes,
            brush: self.brush,
            tool: self.tool,
            tool_keys: Tool::ALL.map(|tool| keys.label(Intent::ChooseTool(tool))),
            zoom: self.board.zoom(),
            hovered: self.board.hovered(),
            anchor: self.board.anchor,
            findings: findings.collect(),
            status: self.status(),
            help: keys.help(),
        };
        self.checked
            .view
            .compose_editor(&editor_ui, &self.camera, &ui)
    }
}
