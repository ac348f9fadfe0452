//! The editor's 3D mode: what the mouse and the keys do there.

use std::time::Duration;

use cub3d_edit::form::ImageFolders;
use cub3d_edit::heights::ZoneSurface;
use cub3d_edit::surfaces::{Extent, Surface, SurfaceKind};
use cub3d_edit::tools::Tool;
use cub3d_format::color;
use cub3d_format::grid::center;
use cub3d_format::maze::Pose;
use cub3d_game::State;
use cub3d_game::shooter::Shooter;
use cub3d_input::{Control, MouseButton, Press};
use cub3d_ui::editor::{FlightUi, List, Panes};
use glam::{DVec3, IVec2, Vec2, dvec2};

use super::Editor;
use super::flying_eye::{FlyingEye, Pointed};
use crate::screen::{Effect, Interaction, ScreenContext};
use crate::shortcuts::Intent;

/// In layout units: the drag for one degree, and the least drag that is not a click.
const DRAG_PER_DEGREE: f32 = 5.0;
const LEAST_DRAG: f32 = 4.0;
/// A slow frame moves the eye no further than this would, so that it cannot pass through a wall.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
const PAINTS: ImageFolders = &["walls", "floors"];
const ORNAMENTS: ImageFolders = &["ornaments", "panes"];

/// The images in hand, which are kept between flights.
pub(super) struct Easel {
    paint: String,
    ornament: String,
}

impl Default for Easel {
    fn default() -> Self {
        Self {
            paint: "builtin:brick".into(),
            ornament: "builtin:pennant".into(),
        }
    }
}

pub(super) struct Flight {
    eye: FlyingEye,
    /// The panes of the last frame.
    pub panes: Panes,
    pub has_inspector: bool,
    /// The movements whose keys are down, and the time up to which they have been flown.
    held: Vec<Intent>,
    flown: Duration,
    /// Where a mouse button went down. `None` inside once the drag has turned the view.
    press: Option<Option<Vec2>>,
    /// The surface that the wheel is raising. It stays the same as it moves from under the cursor.
    grip: Option<Surface>,
}

impl Flight {
    pub fn pose(&self) -> (Pose, f64) {
        (self.eye.0.pose, self.eye.0.height)
    }

    pub fn is_moving(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn let_go(&mut self) {
        self.held.clear();
        self.press = None;
    }

    pub fn follow_shift(&mut self, shift: IVec2) {
        self.eye.0.pose.position += shift.as_dvec2();
    }

    pub fn ui<'a>(&self, easel: &'a Easel, tool: Tool, outline: Vec<DVec3>) -> FlightUi<'a> {
        let (image, folders) = match tool {
            Tool::Hang => (&easel.ornament, ORNAMENTS),
            _ => (&easel.paint, PAINTS),
        };
        FlightUi {
            viewport: self.eye.viewport(self.panes.screen),
            image,
            folders,
            outline,
        }
    }
}

impl Editor {
    fn shooter(&self) -> Option<&Shooter> {
        match &self.live_view.game.state {
            State::Shooter(shooter) => Some(shooter),
            _ => None,
        }
    }

    /// Starts the 3D mode at the floor that is pointed at, or else where the live view is.
    pub(super) fn take_off(&mut self) {
        if self.flight.is_some() || self.shooter().is_none() {
            return;
        }
        let angle = self.live_view.game.angle();
        let is_free = |position: &_| self.checked.level.obstacle(*position, None).is_none();
        if let Some(position) = self.hovered().map(center).filter(is_free) {
            self.live_view.place(Pose { position, angle }, None);
        }
        let Some(player) = self.live_view.game.player() else {
            return;
        };
        let [x, y, height] = player.eye().position();
        let position = dvec2(x, y);
        self.selection = None;
        self.wire = None;
        self.inspector.picker = None;
        self.tool = Tool::Pencil;
        self.flight = Some(Flight {
            eye: FlyingEye::new(Pose { position, angle }, height),
            panes: self.board.panes.in_flight(false),
            has_inspector: false,
            held: Vec::new(),
            flown: Duration::ZERO,
            press: None,
            grip: None,
        });
    }

    /// Leaves the 3D mode, with the live view under the eye.
    pub(super) fn land(&mut self) {
        if let Some((pose, height)) = self.flight.take().as_ref().map(Flight::pose) {
            self.live_view.place(pose, Some(height));
            self.tool = Tool::Pencil;
        }
    }

    pub(super) fn take_image(&mut self, image: &str) {
        if self.tool == Tool::Hang {
            self.easel.ornament = image.into();
        } else {
            self.easel.paint = image.into();
        }
        if self.tool == Tool::Picker {
            self.tool = Tool::Pencil;
        }
    }

    /// Handles an intent that means something else in the 3D mode.
    pub(super) fn follow_in_flight(
        &mut self,
        intent: Intent,
        now: Duration,
    ) -> Option<Vec<Effect>> {
        let flight = self.flight.as_mut()?;
        match intent {
            Intent::WalkCamera(_)
            | Intent::SlideCamera(_)
            | Intent::LiftCamera(_)
            | Intent::TurnCamera(_) => {
                if flight.held.is_empty() {
                    flight.flown = now;
                }
                flight
                    .held
                    .retain(|held| std::mem::discriminant(held) != std::mem::discriminant(&intent));
                flight.held.push(intent);
            }
            Intent::Raise(surface, steps) => return Some(self.raise_pointed(surface, steps)),
            Intent::InspectBrush | Intent::InspectMap => {
                flight.has_inspector = true;
                return None;
            }
            Intent::ChooseTool(_) => {
                flight.has_inspector = false;
                self.scrolls[List::Images as usize] = 0;
                return None;
            }
            Intent::ChoosePortal
            | Intent::ChooseBrush(_)
            | Intent::StepBrush(_)
            | Intent::ChooseLayer(_) => {
                self.land();
                return None;
            }
            _ => return None,
        }
        Some(Vec::new())
    }

    /// Ends the movement that a key, or the button on the screen, has started.
    pub(super) fn release_in_flight(&mut self, control: Control, context: &ScreenContext) {
        self.advance_flight(context.now);
        let Some(flight) = &mut self.flight else {
            return;
        };
        if control == Control::Mouse(MouseButton::Left) && flight.press.is_none() {
            flight.held.clear();
        }
        for shift in [false, true] {
            let mut press = Press::of(control);
            press.modifiers.shift = shift;
            let released = context
                .keymap(context.scope)
                .find(&press)
                .map(|(_, intent)| intent);
            flight.held.retain(|&held| Some(held) != released);
        }
    }

    pub(super) fn advance_flight(&mut self, now: Duration) {
        let (Some(flight), State::Shooter(shooter)) =
            (&mut self.flight, &self.live_view.game.state)
        else {
            return;
        };
        let (mut way, mut turn) = (DVec3::ZERO, 0.0);
        for &intent in &flight.held {
            match intent {
                Intent::SlideCamera(sign) => way.x = sign.into(),
                Intent::WalkCamera(sign) => way.y = sign.into(),
                Intent::LiftCamera(sign) => way.z = sign.into(),
                Intent::TurnCamera(sign) => turn = sign.into(),
                _ => {}
            }
            flight.grip = None;
        }
        let frame = now.saturating_sub(std::mem::replace(&mut flight.flown, now));
        flight.eye.fly(
            &shooter.maze,
            way,
            turn,
            frame.min(LONGEST_FRAME).as_secs_f64(),
        );
    }

    /// Handles the mouse on the view. `None` leaves the interaction to the panels.
    pub(super) fn point_in_flight(
        &mut self,
        interaction: &Interaction,
        delta: Vec2,
    ) -> Option<Vec<Effect>> {
        let cursor = self.cursor;
        let flight = self
            .flight
            .as_mut()
            .filter(|_| self.widget_drag.is_none())?;
        let is_on_view = flight.panes.grid.contains(cursor);
        let unit = flight.panes.unit;
        match (interaction, flight.press) {
            (
                Interaction::Press(Press {
                    control: Control::Mouse(button),
                    ..
                }),
                _,
            ) if is_on_view => {
                flight.press = Some((*button == MouseButton::Left).then_some(cursor));
            }
            (Interaction::Release(Control::Mouse(_)), Some(click)) => {
                flight.press = None;
                return Some(click.map(|_| self.use_tool()).unwrap_or_default());
            }
            (Interaction::CursorMoved, Some(Some(from)))
                if from.distance(cursor) < LEAST_DRAG * unit => {}
            (Interaction::CursorMoved, Some(_)) => {
                flight.press = Some(None);
                flight.grip = None;
                let degrees = (delta / (DRAG_PER_DEGREE * unit)).as_dvec2();
                flight.eye.look(degrees.with_y(-degrees.y));
            }
            (Interaction::CursorMoved, None) => flight.grip = None,
            (&Interaction::Scroll(scroll), _) if is_on_view => {
                let notches = self.wheel.notches(scroll);
                return Some(self.raise_pointed(ZoneSurface::Floor, notches));
            }
            _ => return None,
        }
        Some(Vec::new())
    }

    fn pointed_surface(&self) -> Option<Pointed> {
        let flight = self
            .flight
            .as_ref()
            .filter(|flight| flight.panes.grid.contains(self.cursor))?;
        flight
            .eye
            .point(self.shooter()?, self.cursor, flight.panes.screen)
    }

    /// The cell that the cursor is on in the 3D mode.
    pub(super) fn cell_in_flight(&self) -> Option<IVec2> {
        Some(self.pointed_surface()?.surface.cell)
    }

    fn extent(&self) -> Extent {
        match self.tool {
            Tool::Fill => Extent::Patch,
            _ => Extent::Cell,
        }
    }

    fn ornament_height(&self) -> f64 {
        let in_hand = self
            .checked
            .thumbnails
            .iter()
            .find(|image| image.name == self.easel.ornament);
        in_hand.map_or(1.0, |image| image.ornament_height())
    }

    fn use_tool(&mut self) -> Vec<Effect> {
        let Some(Pointed { surface, .. }) = self.pointed_surface() else {
            return Vec::new();
        };
        let (extent, tall) = (self.extent(), self.ornament_height());
        let (paint, ornament) = (self.easel.paint.clone(), self.easel.ornament.clone());
        match self.tool {
            Tool::Picker => self.pick_surface(surface),
            Tool::Hang => return self.edit(|document| surface.hang(document, &ornament, tall)),
            _ => return self.edit(|document| surface.paint(document, extent, &paint)),
        }
        Vec::new()
    }

    fn pick_surface(&mut self, surface: Surface) {
        let is_image = |value: &String| value != "sky" && color::names_an_image(value);
        if let Some(image) = surface.image(self.document()).filter(is_image) {
            self.easel.paint = image;
        }
        let (layer, name) = surface.owner(self.document());
        self.brush_set.choose_token(layer, [name, ' ']);
        self.inspect_brush();
        if let Some(flight) = &mut self.flight {
            flight.has_inspector = true;
        }
    }

    /// With `ZoneSurface::Ceiling`, this raises the ceiling over what is pointed at.
    fn raise_pointed(&mut self, which: ZoneSurface, steps: i32) -> Vec<Effect> {
        let gripped = self.flight.as_ref().and_then(|flight| flight.grip);
        let pointed = gripped.or_else(|| Some(self.pointed_surface()?.surface));
        let Some(surface) = pointed.filter(|_| steps != 0) else {
            return Vec::new();
        };
        let overhead = (which == ZoneSurface::Ceiling && surface.kind != SurfaceKind::Wall)
            .then_some(Surface {
                kind: SurfaceKind::Plane(which),
                ..surface
            });
        let extent = self.extent();
        let raise = |document: &mut _| overhead.unwrap_or(surface).raise(document, extent, steps);
        self.edit_then(raise, |editor, raised| {
            if let Some(flight) = &mut editor.flight {
                flight.grip = Some(overhead.map_or(raised, |_| surface));
            }
        })
    }

    pub(super) fn flight_outline(&self) -> Vec<DVec3> {
        let is_idle = |flight: &Flight| flight.grip.is_none() && flight.press != Some(None);
        let Some(pointed) = self
            .pointed_surface()
            .filter(|_| self.flight.as_ref().is_some_and(is_idle))
        else {
            return Vec::new();
        };
        pointed.outline(match self.tool {
            Tool::Hang => pointed.surface.ornament_heights(self.ornament_height()),
            _ => pointed.surface.span,
        })
    }
}
