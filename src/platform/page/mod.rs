//! The shell in a web page. The scripts in `web/` own the document: they pass its events to a
//! [`Page`], ask it for a frame at each refresh, and are its [`Host`].

mod canvas;
mod display;
mod files;
mod host;
mod input;
mod intake;
mod maps;
mod matches;
mod measure;
mod modes;
mod theme_stream;

use std::collections::HashSet;
use std::sync::Arc;

use cub3d_audio::{music, synth};
use cub3d_engine::view::View;
use cub3d_format::theme::Music;
use cub3d_format::{Error, LoadOptions, Rules, Source, storage};
use cub3d_game::{Game, GameKind, Setup};
use cub3d_input::{Device, PointerKind, System};
use cub3d_shell::protocol::{EditorRequest, Reply, Request, ServiceRequest, WindowRequest};
use cub3d_shell::sound::Cue;
use cub3d_shell::{Opening, Parked, PlayOptions, ScreenKind, Shell, Start};
use cub3d_store::Folders;
use cub3d_store::saves::SaveSlot;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use self::display::{Gpu, PageDisplay};
use self::files::{DATA_FOLDER, FILES, to_text, without_projects};
use self::host::Host;
use self::theme_stream::ThemeStream;
use crate::built::{BUILD, FEATURES};
use crate::services::Services;

#[wasm_bindgen(start)]
fn start() {
    storage::supply(&FILES);
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
    }));
}

#[wasm_bindgen]
pub struct Page {
    shell: Shell,
    services: Services,
    display: PageDisplay,
    host: Host,
    began: Instant,
    /// The sounds whose samples the host already has.
    sounds: HashSet<&'static str>,
    /// What the host was last asked for.
    music: Music,
    /// The level in play, set aside while a map is checked or edited.
    parked: Option<Parked>,
    /// The level has been started, and is not just the title menu's backdrop.
    has_played: bool,
    /// The player has moved in the preview since it last restarted.
    has_walked: bool,
    /// The save that is loaded once its project's files have been fetched.
    waiting_load: Option<SaveSlot>,
    /// Input comes from touch.
    #[wasm_bindgen(js_name = byFinger)]
    pub by_finger: bool,
    is_button_down: bool,
    /// The editor's check has no thread here, so it is deferred until the stroke ends.
    waiting_check: Option<ServiceRequest>,
}

#[wasm_bindgen]
impl Page {
    /// Creates the page's game, showing the title menu.
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, is_mac: bool) -> Result<Self, JsError> {
        // The page shows findings by itself, and plays whatever can be played.
        let load_options = LoadOptions::new(Rules::Lenient, FEATURES, None);
        let level = Source::first_built_in().load(&mut load_options.loader());
        let level = level.map_err(Error::Map)?;
        let folders = Folders {
            config: Some(DATA_FOLDER.into()),
            data: Some(DATA_FOLDER.into()),
        };
        let mut services = Services::new(folders, load_options, Arc::new(|| ()));
        let settings = services.load_settings();
        let setup = Setup {
            difficulty: settings.difficulty,
            ..Setup::default()
        };
        let mut shell = Shell::new(Start {
            game: Game::starting(&level, setup),
            view: View::new(&level, true),
            opening: Opening::TitleMenu,
            is_recorded: false,
            settings,
            options: PlayOptions {
                hud: true,
                first_person: false,
                plane: None,
                size: None,
                pointer: PointerKind::Relative,
            },
            system: if is_mac { System::Mac } else { System::Other },
            build: BUILD,
        });
        // Discard the first requests: the visitor has not started a level.
        shell.take_requests();
        let mut page = Self {
            shell,
            services,
            display: PageDisplay::new(),
            host,
            began: Instant::now(),
            sounds: HashSet::new(),
            music: Music::default(),
            parked: None,
            has_played: false,
            has_walked: false,
            waiting_load: None,
            by_finger: false,
            is_button_down: false,
            waiting_check: None,
        };
        page.serve();
        Ok(page)
    }

    #[wasm_bindgen(js_name = useGpu)]
    pub fn use_gpu(&mut self, gpu: Gpu) {
        self.display.use_gpu(gpu);
    }

    /// `width` and `height` are in pixels, and `scale_factor` is pixels per point.
    pub fn resize(&mut self, width: u32, height: u32, scale_factor: f32) {
        self.display.resize((width, height).into(), scale_factor);
    }

    /// Call it at each refresh. It draws only if the picture may have changed.
    pub fn frame(&mut self) {
        let now = Instant::now();
        let is_due = |time| time <= now - self.began;
        let has_changed = self.shell.is_moving() || self.shell.next_change().is_some_and(is_due);
        if !(has_changed || self.display.is_stale) {
            return self.display.skip_frame(now);
        }
        self.shell.advance(now - self.began);
        self.serve();
        self.display.show(&mut self.shell, &self.host, now);
    }

    /// What kind of screen is on top.
    #[wasm_bindgen(getter, unchecked_return_type = "'play' | 'card' | 'menu' | 'editor'")]
    pub fn screen(&self) -> String {
        let kind = match self.shell.place() {
            ScreenKind::Playing => "play",
            ScreenKind::TitleCard
            | ScreenKind::ResultCard
            | ScreenKind::Waiting
            | ScreenKind::HelpCard
            | ScreenKind::QuestionCard => "card",
            ScreenKind::TitleMenu
            | ScreenKind::PauseMenu
            | ScreenKind::InnerPage
            | ScreenKind::RebindingPrompt => "menu",
            ScreenKind::Editing | ScreenKind::Typing => "editor",
        };
        kind.into()
    }

    /// `shooter`, `classic`, `pacman` or `celeste`.
    #[wasm_bindgen(getter)]
    pub fn game(&mut self) -> String {
        GameKind::of(&self.shell.game().level).name().into()
    }

    #[wasm_bindgen(getter, js_name = wantsPointer)]
    pub fn wants_pointer(&self) -> bool {
        self.shell.captures_cursor()
    }

    #[wasm_bindgen(getter, js_name = isTyping)]
    pub fn is_typing(&self) -> bool {
        self.shell.place() == ScreenKind::Typing
    }

    /// Whether the last input was a touch.
    #[wasm_bindgen(getter, js_name = isTouched)]
    pub fn is_touched(&self) -> bool {
        self.shell.device() == Device::Touch
    }

    /// Points per unit of the HUD's layout, for the controls that must keep clear of the HUD.
    #[wasm_bindgen(getter, js_name = hudUnit)]
    pub fn hud_unit(&self) -> f32 {
        self.display.hud_unit()
    }

    /// Shows `text` as a toast in the picture.
    pub fn say(&mut self, text: String) {
        self.shell.answer(Reply::Done(text));
        self.serve();
    }

    /// Call it when another tab has changed the saves.
    #[wasm_bindgen(js_name = listSaves)]
    pub fn list_saves(&mut self) {
        self.ask_services(ServiceRequest::ListSaves);
        self.serve();
    }

    /// Call it when the files that the host was asked to fetch are there.
    #[wasm_bindgen(js_name = goOnLoading)]
    pub fn go_on_loading(&mut self) {
        if let Some(slot) = self.waiting_load.take() {
            self.ask_services(ServiceRequest::Load(slot));
            self.serve();
        }
    }

    /// Call it when the page is hidden, since it may never be shown again.
    #[wasm_bindgen(js_name = keepPlace)]
    pub fn keep_place(&mut self) {
        self.is_button_down = false;
        self.shell.keep_place();
        self.shell.store_settings();
        self.serve();
    }

    /// Call it whenever the picture loses the focus.
    #[wasm_bindgen(js_name = storeSettings)]
    pub fn store_settings(&mut self) {
        self.shell.store_settings();
        self.serve();
    }
}

impl Page {
    /// Carries out the shell's requests and passes on the replies, until there are none left.
    fn serve(&mut self) {
        if let Some(check) = self.waiting_check.take_if(|_| !self.is_button_down) {
            self.ask_services(check);
        }
        loop {
            let requests = self.shell.take_requests();
            let had_requests = !requests.is_empty();
            for request in requests {
                self.carry_out(request);
            }
            let replies = self.services.take_replies();
            if !had_requests && replies.is_empty() {
                break;
            }
            for reply in replies {
                match reply {
                    Reply::Notice(text) => {
                        self.shell.answer(Reply::Notice(without_projects(&text)))
                    }
                    // The save is only in memory so far, so the host confirms it once it is stored.
                    Reply::Saved => self.host.confirm_save(),
                    reply => self.shell.answer(reply),
                }
            }
        }
        self.follow(self.shell.music());
        self.display.is_stale = true;
        if FILES.has_changes() {
            self.host.files_changed();
        }
    }

    fn carry_out(&mut self, request: Request) {
        match request {
            // The browser handles pasting itself.
            Request::Window(WindowRequest::Quit | WindowRequest::Paste) => {}
            Request::Window(WindowRequest::Copy(text)) => self.host.copy_text(&text),
            Request::Window(WindowRequest::ToggleFullScreen) => self.host.toggle_full_screen(),
            Request::Window(WindowRequest::ToggleFrameTimes) => self.display.toggle_readout(),
            Request::Window(WindowRequest::Screenshot) => {
                match self.display.screenshot(&mut self.shell) {
                    Ok(png) => self.host.download("cub3d.png", png),
                    Err(error) => self.host.say(&error.to_string()),
                }
            }
            Request::Sound(cue) => self.play_sound(cue),
            Request::Window(WindowRequest::StepHistory(steps)) => self.host.step_history(steps),
            Request::Service(ServiceRequest::Net(request)) => self.ask_socket(request),
            Request::Service(ServiceRequest::OpenEditor(_)) => self.host.editor_wanted(),
            Request::Service(ServiceRequest::Load(slot)) => {
                self.waiting_load = Some(slot);
                self.host
                    .fetch_project_of(self.shell.home_of(slot).unwrap_or_default());
            }
            Request::Service(ServiceRequest::LevelStarted(level)) => {
                self.parked = None;
                self.has_played = true;
                let is_built_in = matches!(level.source, Source::BuiltIn(_));
                self.host
                    .level_started(&to_text(level.source.path()), is_built_in);
                self.ask_services(ServiceRequest::LevelStarted(level));
            }
            Request::Service(check @ ServiceRequest::Editor(EditorRequest::Check(_)))
                if self.is_button_down =>
            {
                self.waiting_check = Some(check);
            }
            Request::Service(request) => self.ask_services(request),
        }
    }

    fn ask_services(&mut self, request: ServiceRequest) {
        // A deferred check goes first, to keep the requests in order.
        for request in self.waiting_check.take().into_iter().chain([request]) {
            if let Err(error) = self.services.carry_out(request) {
                self.host.say(&error.to_string());
            }
        }
    }

    fn play_sound(&mut self, cue: Cue) {
        let (name, voices) = synth::recipe(cue.kind);
        if self.sounds.insert(name) {
            let samples = synth::render(voices);
            self.host.learn_sound(name, samples, synth::SAMPLE_RATE);
        }
        self.host.play_sound(name, cue.loudness, cue.pan);
    }

    fn follow(&mut self, wanted: Music) {
        if wanted.loudness != self.music.loudness {
            self.host.fade_music(wanted.loudness, music::LOUDNESS_FADE);
        }
        if wanted.is_fight != self.music.is_fight {
            let (gain, seconds) = music::fight_fade(wanted);
            self.host.fade_fight(gain, seconds);
        }
        if wanted.theme != self.music.theme {
            let stream = wanted.theme.map(ThemeStream::new);
            self.host.change_theme(stream, music::THEME_FADE);
        }
        self.music = wanted;
    }
}
