//! The editor with no window, for `bench` to draw strokes in. It saves nothing, and keeps its draft
//! in a temporary folder.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use cub3d_engine::view::View;
use cub3d_format::{Error, Level, LoadOptions};
use cub3d_game::Game;
use cub3d_input::{Control, InputEvent, MouseButton, PointerKind, Press, System};
use cub3d_render::scene::Scene;
use cub3d_shell::protocol::{EditorRequest, Reply, Request, ServiceRequest};
use cub3d_shell::{Opening, PlayOptions, Shell, Start, WindowSize};
use cub3d_store::Folders;
use cub3d_store::settings::Settings;
use cub3d_ui::editor::{Panes, Tab};
use glam::Vec2;
use tempfile::TempDir;

use crate::built::BUILD;
use crate::services::Services;

pub(crate) struct HeadlessEditor {
    shell: Shell,
    services: Services,
    window_size: WindowSize,
    wakes: Receiver<()>,
    /// The number of checks still pending.
    checks: usize,
    _drafts: TempDir,
}

impl HeadlessEditor {
    pub fn open(
        level: &Level,
        load_options: LoadOptions,
        window_size: WindowSize,
    ) -> Result<Self, Error> {
        let drafts = tempfile::tempdir().map_err(|error| Error::System(error.to_string()))?;
        let folders = Folders {
            config: None,
            data: Some(drafts.path().into()),
        };
        let (wake, wakes) = mpsc::channel();
        let mut services =
            Services::new(folders, load_options, Arc::new(move || _ = wake.send(())));
        services.open_editor(&level.source)?;
        let shell = Shell::new(Start {
            game: Game::new(level),
            view: View::new(level, false),
            opening: Opening::Nothing,
            is_recorded: false,
            settings: Settings::default(),
            options: PlayOptions {
                hud: true,
                first_person: false,
                plane: None,
                size: None,
                pointer: PointerKind::Auto,
            },
            system: System::NATIVE,
            build: BUILD,
        });
        let mut headless_editor = Self {
            shell,
            services,
            window_size,
            wakes,
            checks: 0,
            _drafts: drafts,
        };
        headless_editor.take_replies()?;
        Ok(headless_editor)
    }

    /// Draws a pencil stroke. `ends` are fractions of the grid's pane.
    pub fn stroke(&mut self, ends: [Vec2; 2]) -> Result<(), Error> {
        let grid = Panes::new(
            self.window_size.size,
            self.window_size.scale_factor,
            false,
            Tab::default(),
        )
        .grid;
        let [from, to] = ends.map(|end| InputEvent::Cursor(grid.min + grid.size() * end));
        let button = Control::Mouse(MouseButton::Left);
        for event in [
            from,
            InputEvent::Press(Press::of(button)),
            to,
            InputEvent::Release(button),
        ] {
            self.shell.handle(event);
            self.pass_requests()?;
        }
        Ok(())
    }

    fn pass_requests(&mut self) -> Result<(), Error> {
        for request in self.shell.take_requests() {
            if let Request::Service(request) = request {
                let is_check = matches!(request, ServiceRequest::Editor(EditorRequest::Check(_)));
                self.checks += usize::from(is_check);
                self.services.carry_out(request)?;
            }
        }
        Ok(())
    }

    /// Waits for a worker thread to reply. Returns `false` at once if no check is pending.
    pub fn wait(&self) -> bool {
        self.checks > 0 && self.wakes.recv().is_ok()
    }

    pub fn take_replies(&mut self) -> Result<(), Error> {
        for reply in self.services.take_replies() {
            self.checks -= usize::from(matches!(reply, Reply::Checked(_)));
            self.shell.answer(reply);
        }
        self.pass_requests()
    }

    pub fn scene(&mut self) -> &Scene {
        self.shell.compose(self.window_size, Vec::new())
    }
}
