//! The shell in a web page. The scripts in `web/` own the document: they pass its events to a
//! [`Page`], ask it for a frame at each refresh, and are its [`Host`].

mod display;
mod host;
mod input;
mod maps;
mod measure;
mod theme_stream;
mod workspace;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use wasm_bindgen::prelude::*;
use web_time::Instant;

use self::display::{Gpu, PageDisplay};
use self::host::Host;
use self::theme_stream::ThemeStream;
use super::{music, synth};
use crate::format::file::in_page;
use crate::format::{LoadOptions, Source};
use crate::game::{GameKind, Setup};
use crate::input::{PointerKind, System};
use crate::services::Services;
use crate::shell::music::Music;
use crate::shell::protocol::{EditorRequest, Reply, Request, ServiceRequest, WindowRequest};
use crate::shell::sound::Cue;
use crate::shell::{Opening, Place, PlayOptions, Shell, Start};
use crate::store::Folders;
use crate::view::View;
use crate::{Error, Game, Rules};

const NO_STORAGE: &str = "This browser refuses to store more, so settings, saves and your maps \
                          last only until you leave the page. Download what you want to keep.";

#[wasm_bindgen(start)]
fn report_panics() {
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
    /// The names of those that the host has the samples of.
    sounds: HashSet<&'static str>,
    /// What the host was last asked for.
    music: Music,
    /// The map that the editor was last opened on.
    edited: PathBuf,
    /// In the visitor's own map, since that was last shown from its start.
    has_walked: bool,
    has_warned_of_storage: bool,
    is_button_down: bool,
    /// The editor's check has no thread here, so it waits for the stroke's end.
    waiting_check: Option<ServiceRequest>,
}

#[wasm_bindgen]
impl Page {
    /// `level` is the name of a built-in one to start on. Without it, the title menu opens.
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, level: Option<String>, is_mac: bool) -> Result<Self, JsError> {
        let named = level.as_deref().and_then(Source::built_in_named);
        let load_options = LoadOptions {
            // The page shows findings by itself, and plays whatever can be played.
            rules: Rules::Lenient,
            game: None,
        };
        let load = |source: Source| source.load(&mut load_options.loader());
        let wanted = named.and_then(|source| load(source).ok());
        if let (Some(name), None) = (&level, &wanted) {
            host.say(&format!("There is no level called \"{name}\"."));
        }
        let opening = match wanted {
            Some(_) => Opening::OfferOrTitleCard,
            None => Opening::TitleMenu,
        };
        let level = wanted.map_or_else(|| load(Source::first_built_in()), Ok);
        let level = level.map_err(Error::Map)?;

        let mut services = Services::new(Folders::of_user(), load_options, Arc::new(|| ()));
        let settings = services.load_settings();
        let setup = Setup {
            difficulty: settings.difficulty,
            ..Setup::default()
        };
        let shell = Shell::new(Start {
            game: Game::starting(&level, setup),
            view: View::new(&level, true),
            opening,
            is_recorded: false,
            settings,
            options: PlayOptions {
                hud: true,
                first_person: false,
                pointer: PointerKind::Relative,
            },
            system: if is_mac { System::Mac } else { System::Other },
        });
        let mut page = Self {
            shell,
            services,
            display: PageDisplay::new(),
            host,
            began: Instant::now(),
            sounds: HashSet::new(),
            music: Music::default(),
            edited: PathBuf::new(),
            has_walked: false,
            has_warned_of_storage: false,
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

    /// In pixels, and pixels to a point.
    pub fn resize(&mut self, width: u32, height: u32, scale_factor: f32) {
        self.display.resize((width, height).into(), scale_factor);
    }

    /// Call it at each refresh. It draws only if the picture may have changed.
    pub fn frame(&mut self) {
        let now = Instant::now();
        let is_due = |time| time <= now - self.began;
        let has_changed = self.shell.is_moving() || self.shell.next_change().is_some_and(is_due);
        if !(has_changed || self.display.is_stale) {
            return;
        }
        self.shell.advance(now - self.began);
        self.serve();
        self.display.show(&mut self.shell, &self.host, now);
    }

    /// What kind of screen is on top.
    #[wasm_bindgen(
        getter,
        unchecked_return_type = "'play' | 'card' | 'menu' | 'editor' | 'question'"
    )]
    pub fn screen(&self) -> String {
        let kind = match self.shell.place() {
            Place::Playing => "play",
            Place::TitleCard | Place::ResultCard | Place::Waiting => "card",
            Place::TitleMenu | Place::PauseMenu | Place::InnerPage | Place::RebindingPrompt => {
                "menu"
            }
            Place::Editing | Place::HelpCard | Place::Typing => "editor",
            Place::QuestionCard => "question",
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
        self.shell.place() == Place::Typing
    }

    #[wasm_bindgen(getter, js_name = hasEditor)]
    pub fn has_editor(&self) -> bool {
        self.shell.has_editor()
    }

    /// Call it when the page is hidden, since it may never be shown again.
    #[wasm_bindgen(js_name = keepPlace)]
    pub fn keep_place(&mut self) {
        self.shell.keep_place();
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
    /// Carries out requests and passes on replies, until neither has more to say.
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
                if let Reply::Notice(warning) = &reply {
                    self.host.say(warning);
                }
                self.shell.answer(reply);
            }
        }
        self.follow(self.shell.music());
        self.display.is_stale = true;
        if !self.has_warned_of_storage && in_page::is_storage_refused() {
            self.has_warned_of_storage = true;
            self.host.say(NO_STORAGE);
        }
    }

    fn carry_out(&mut self, request: Request) {
        match request {
            // A page pastes by itself.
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
            Request::Sound(cue) => self.play(cue),
            Request::Service(ServiceRequest::OpenEditor(source)) => self.open_editor(&source),
            Request::Service(check @ ServiceRequest::Editor(EditorRequest::Check(_)))
                if self.is_button_down =>
            {
                self.waiting_check = Some(check);
            }
            Request::Service(request) => self.ask_services(request),
        }
    }

    fn ask_services(&mut self, request: ServiceRequest) {
        // In the order in which they were made.
        for request in self.waiting_check.take().into_iter().chain([request]) {
            if let Err(error) = self.services.carry_out(request) {
                self.host.say(&error.to_string());
            }
        }
    }

    fn open_editor(&mut self, source: &Source) {
        self.edited = workspace::kept_copy(source);
        self.host.editor_opened(&self.edited.to_string_lossy());
        self.ask_services(ServiceRequest::OpenEditor(Source::File(
            self.edited.clone(),
        )));
    }

    fn play(&mut self, cue: Cue) {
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
