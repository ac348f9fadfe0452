//! The window's state, and drawing it. [`input`] turns events into actions, and [`actions`] carries them out.

mod actions;
mod input;
mod reload;

use std::time::{Duration, Instant};

use glam::{UVec2, Vec2};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};

use super::audio::Audio;
use super::controls::Controls;
use super::editor::Editor;
use super::frames::Frames;
use super::menu::{self, Menu, Page};
use super::session::Session;
use super::store::{self, BestTimes, Preferences, SaveSlot, SettingsFile};
use super::watch::Watcher;
use super::window::GameWindow;
use super::{Launch, Opening, Wake, cards, gamepad};
use crate::format::{LoadOptions, next_level};
use crate::game::{Setup, State};
use crate::render::scene::Scene;
use crate::render::{Choice, WindowRenderer};
use crate::view::{Card, Framing, ShellUi, View};
use crate::{Button, Error, Game, Level, Outcome, RenderOptions, console};

const TOAST_TIME: Duration = Duration::from_secs(2);
const NOTICE_TIME: Duration = Duration::from_secs(7);

enum Mode {
    /// The card that shows the keys.
    Title,
    Playing,
    Menu(Menu),
    /// With the level that comes next, if one does.
    Result(Card, Option<Box<Level>>),
    Editing,
}

pub(super) struct Shell {
    frames: Frames,
    window: GameWindow,
    session: Session,
    /// Kept while its map is being tried out.
    editor: Option<Editor>,
    controls: Controls,
    audio: Audio,
    load_options: LoadOptions,
    picture: RenderOptions,
    preferences: Preferences,
    settings_file: SettingsFile,
    records: BestTimes,
    save: SaveSlot,
    watcher: Option<Watcher>,
    waker: EventLoopProxy<Wake>,
    mode: Mode,
    cursor: Vec2,
    toast: Option<(String, Instant)>,
    /// What is wrong with the watched map, for as long as it is.
    problem: Vec<String>,
    /// Warnings wait for a frame, so that a failure to start still has `Error` on its first line.
    notices: Vec<String>,
    announced: bool,
    /// Whether the player has been told how doors open.
    knows_doors: bool,
    pub is_quitting: bool,
}

impl Shell {
    pub fn open(
        event_loop: &ActiveEventLoop,
        launch: Launch,
        view: View,
        waker: EventLoopProxy<Wake>,
    ) -> Result<Self, Error> {
        let data = store::data_dir();
        let settings_file = SettingsFile::new(store::config_dir().as_deref());
        let (settings, notices) = settings_file.load();
        let preferences = Preferences::new(settings, launch.overrides);
        let window = GameWindow::open(event_loop, &launch)?;
        let screen = WindowRenderer::new(
            window.handle.clone(),
            Choice {
                look: preferences.live.look,
                ..launch.picture.choice()
            },
        )?;
        let game = Game::starting(
            &launch.game.level,
            Setup {
                difficulty: preferences.live.difficulty,
                ..launch.game.setup
            },
        );
        let (pad_waker, file_waker) = (waker.clone(), waker.clone());
        gamepad::listen(move |event| _ = pad_waker.send_event(Wake::Pad(event)));
        let mut shell = Self {
            frames: Frames::new(screen),
            window,
            session: Session::new(game, view, launch.picture.first_person),
            editor: None,
            controls: Controls::new(launch.pointer),
            audio: Audio::start(),
            load_options: launch.load_options,
            picture: launch.picture,
            preferences,
            settings_file,
            records: BestTimes::new(data.as_deref()),
            save: SaveSlot::new(data.as_deref()),
            watcher: launch
                .watch
                .then(|| Watcher::start(move || _ = file_waker.send_event(Wake::FilesChanged))),
            waker,
            mode: Mode::Playing,
            cursor: Vec2::ZERO,
            toast: None,
            problem: Vec::new(),
            notices,
            announced: false,
            knows_doors: false,
            is_quitting: false,
        };
        launch
            .record
            .map(|path| shell.session.record(&path))
            .transpose()?;
        shell.apply_settings();
        shell.watch_level();
        let carried = shell.records.carry_over(&shell.session.game.level);
        shell.complain(carried);
        match launch.opening {
            Opening::Game => {}
            Opening::TitleCard => shell.mode = Mode::Title,
            Opening::TitleMenu => shell.mode = Mode::Menu(Menu::new(Page::Title)),
            Opening::Editor(source) => shell.open_editor(&source)?,
        }
        Ok(shell)
    }

    pub fn close(mut self) -> Result<(), Error> {
        console::warn(self.preferences.save(&self.settings_file).err());
        let kept = self.close_editor();
        self.session.stop_recording().and(kept)
    }

    fn is_running(&self) -> bool {
        matches!(self.mode, Mode::Playing) && self.window.focused && !self.window.occluded
    }

    fn uses_mouse(&self) -> bool {
        let level = &self.session.game.level;
        level.features.mouse_look && level.tile_game().is_none()
    }

    /// Holds the cursor, the keys and the clock exactly while the game runs.
    fn follow_mode(&mut self) {
        self.window
            .capture_cursor(self.is_running() && self.uses_mouse());
        if !self.is_running() {
            self.controls.release_all();
            self.session.clock.stop();
        }
    }

    fn say(&mut self, message: impl Into<String>) {
        self.toast = Some((message.into(), Instant::now() + TOAST_TIME));
    }

    /// For a failure that the game can go on after.
    fn complain(&mut self, result: Result<(), Error>) {
        self.notices
            .extend(result.err().map(|error| error.to_string()));
    }

    pub fn schedule(&self) -> ControlFlow {
        self.frames.schedule(&self.window)
    }

    fn frame(&mut self) -> Result<(), Error> {
        let now = Instant::now();
        if self.is_running() {
            self.session.catch_up(
                now,
                &mut self.controls,
                &self.audio,
                self.preferences.live.volume,
            )?;
            self.teach_doors();
            if self.session.is_over() {
                self.show_result();
            }
        }
        self.follow_mode();
        self.toast.take_if(|(_, until)| *until <= now);
        let Some(size) = self.window.size() else {
            self.session.clock.stop();
            self.frames.stand_still();
            return Ok(());
        };
        let (shell_ui, moving) = (self.shell_ui(), self.is_running());
        if self.with_scene(size, &shell_ui, |scene, frames, window| {
            frames.show(scene, window, now, moving)
        })? {
            self.announce();
        }
        self.toast
            .iter()
            .for_each(|(_, until)| self.frames.draw_by(*until));
        Ok(())
    }

    fn with_scene<T>(
        &mut self,
        size: UVec2,
        shell_ui: &ShellUi,
        draw: impl FnOnce(&Scene, &mut Frames, &GameWindow) -> T,
    ) -> T {
        let base = Framing {
            scale: self.frames.scale(),
            ..Framing::still(size, self.preferences.live.fov)
        };
        let framing = self.session.framing(base, &self.controls);
        let scene = match (&self.mode, &mut self.editor) {
            (Mode::Editing, Some(editor)) => editor.compose(size, shell_ui),
            _ => self
                .session
                .view
                .compose(&self.session.game, &framing, shell_ui),
        };
        draw(scene, &mut self.frames, &self.window)
    }

    fn teach_doors(&mut self) {
        let State::Shooter(shooter) = &self.session.game.state else {
            return;
        };
        if !self.knows_doors
            && shooter
                .door_in_reach()
                .is_some_and(|door| shooter.maze.properties(door).role.is_none())
        {
            self.knows_doors = true;
            self.say(format!(
                "{}: open the door",
                self.controls
                    .labels(&self.controls.bindings, &[Button::Use])
            ));
        }
    }

    fn show_result(&mut self) {
        let game = &self.session.game;
        // A map that is being tried out in the editor leads nowhere, and sets no record.
        let counts = game.outcome() == Outcome::Won && self.editor.is_none();
        let next = counts
            .then(|| next_level(&game.level, &mut self.load_options.loader()))
            .flatten();
        let stored = if counts {
            self.records.enter(game)
        } else {
            Ok(None)
        };
        let best = *stored.as_ref().unwrap_or(&None);
        self.mode = Mode::Result(cards::result(game, best, next.as_ref()), next.map(Box::new));
        self.complain(stored.map(drop));
    }

    fn announce(&mut self) {
        if !std::mem::replace(&mut self.announced, true) {
            // The editor shows its own findings.
            if self.editor.is_none() {
                console::report(self.session.game.level.warnings());
            }
            console::note(format_args!(
                "renderer: {}",
                self.frames.screen.description()
            ));
        }
        console::warn(
            self.frames
                .screen
                .take_warnings()
                .into_iter()
                .chain(self.audio.take_warning()),
        );
        if let Some(notice) = self.notices.last() {
            self.toast = Some((
                notice.lines().next().unwrap_or_default().to_owned(),
                Instant::now() + NOTICE_TIME,
            ));
            self.frames.draw_by(Instant::now());
        }
        console::warn(self.notices.drain(..));
    }

    fn menu_context(&self) -> menu::Context<'_> {
        menu::Context {
            settings: &self.preferences.live,
            controls: &self.controls,
            has_save: self.save.is_filled(),
        }
    }

    fn shell_ui(&self) -> ShellUi {
        ShellUi {
            card: match &self.mode {
                Mode::Title => Some(cards::title(&self.session.game.level, &self.controls)),
                Mode::Menu(menu) => Some(menu.card(&self.menu_context())),
                Mode::Result(card, _) => Some(card.clone()),
                Mode::Editing => self.editor.as_ref().and_then(Editor::question),
                Mode::Playing => None,
            },
            toast: self
                .toast
                .as_ref()
                .filter(|_| self.picture.hud)
                .map(|(message, _)| message.clone()),
            readout: self
                .frames
                .readout
                .iter()
                .flat_map(|readout| &readout.lines)
                .chain(&self.problem)
                .cloned()
                .collect(),
        }
    }
}
