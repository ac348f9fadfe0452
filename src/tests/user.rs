//! A user at a window that is not there.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use cub3d_engine::view::{Rect, View};
use cub3d_format::testing::KEYS;
use cub3d_format::{LoadOptions, Loader, Source};
use cub3d_game::Game;
use cub3d_input::{Control, InputEvent, Key, Modifiers, MouseButton, PointerKind, Press, System};
use cub3d_shell::protocol::{EditorRequest, Reply, Request, ServiceRequest, WindowRequest};
use cub3d_shell::shortcuts::ScreenKind;
use cub3d_shell::{Opening, PlayOptions, Shell, Start, WindowSize};
use cub3d_store::Folders;
use cub3d_ui::CardSpot;
use cub3d_ui::editor::{Panes, Zoom};
use glam::{IVec2, UVec2, Vec2};

use crate::built::{BUILD, FEATURES};
use crate::services::Services;

const VIEWPORT: WindowSize = WindowSize {
    size: UVec2::new(1280, 720),
    scale_factor: 1.0,
    render_scale: 1.0,
};
/// The exit is two cells ahead.
pub const ROWS: &str = "TILE X exit\n\n11111\n10001\n1E00X\n10001\n11111\n";

/// A home folder with `a.cub` and `a.ber`.
pub struct Home(tempfile::TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("a.cub", &format!("{KEYS}{ROWS}"));
        home.write("a.ber", "1111111\n1C0P0E1\n1111111\n1G00001\n1111111\n");
        home
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn drafts(&self) -> usize {
        self.path()
            .join("drafts")
            .read_dir()
            .map_or(0, Iterator::count)
    }

    pub fn play(&self, map: &str, opening: Opening) -> User {
        self.play_on(System::Other, map, opening)
    }

    pub fn play_on(&self, system: System, map: &str, opening: Opening) -> User {
        let (wake, wakes) = mpsc::channel();
        let folder = Some(self.path().to_owned());
        let folders = Folders {
            config: folder.clone(),
            data: folder,
        };
        let mut services = Services::new(
            folders,
            LoadOptions::new(cub3d_format::Rules::Normal, FEATURES, None),
            Arc::new(move || _ = wake.send(())),
        );
        let mut loader = Loader::new(cub3d_format::Rules::Lenient, FEATURES);
        let level = Source::File(self.path().join(map))
            .load(&mut loader)
            .unwrap();
        let shell = Shell::new(Start {
            game: Game::new(&level),
            view: View::new(&level, true),
            opening,
            is_recorded: false,
            settings: services.load_settings(),
            options: PlayOptions {
                hud: true,
                first_person: false,
                plane: None,
                size: None,
                pointer: PointerKind::Auto,
            },
            system,
            build: BUILD,
        });
        let mut user = User {
            shell,
            services,
            wakes,
            awaited: 0,
            now: Duration::ZERO,
            asked: Vec::new(),
            window_size: VIEWPORT,
        };
        user.settle();
        user
    }

    pub fn edit(&self) -> User {
        let mut user = self.play("a.cub", Opening::Nothing);
        user.press("F2");
        user
    }
}

pub struct User {
    pub shell: Shell,
    services: Services,
    wakes: Receiver<()>,
    /// The replies that other threads still owe.
    awaited: usize,
    now: Duration,
    /// Of the window.
    pub asked: Vec<WindowRequest>,
    pub window_size: WindowSize,
}

fn key(name: &str) -> Key {
    let with_prefix = || Key::named(&format!("Key{name}"));
    Key::named(name)
        .or_else(with_prefix)
        .unwrap_or_else(|| panic!("no key {name}"))
}

impl User {
    fn carry_out(&mut self, requests: Vec<Request>) {
        for request in requests {
            match request {
                Request::Window(request) => self.asked.push(request),
                Request::Sound(_) => {}
                Request::Service(request) => {
                    if matches!(
                        request,
                        ServiceRequest::Load(_) | ServiceRequest::Editor(EditorRequest::Check(_))
                    ) {
                        self.awaited += 1;
                    }
                    self.services.carry_out(request).unwrap();
                }
            }
        }
    }

    /// Until nothing more happens, and then draws a frame.
    fn settle(&mut self) {
        self.services.receive();
        loop {
            let requests = self.shell.take_requests();
            let had_requests = !requests.is_empty();
            self.carry_out(requests);
            self.services.finish_saving();
            let replies = self.services.take_replies();
            if !had_requests && replies.is_empty() {
                if self.awaited == 0 {
                    break;
                }
                self.wakes.recv_timeout(Duration::from_secs(60)).unwrap();
            }
            for reply in replies {
                if matches!(reply, Reply::Loaded(_) | Reply::Checked(_)) {
                    self.awaited -= 1;
                }
                self.shell.answer(reply);
            }
        }
        self.shell.compose(self.window_size, Vec::new());
    }

    pub fn send(&mut self, event: InputEvent) -> &mut Self {
        self.shell.handle(event);
        self.settle();
        self
    }

    /// Keys by their place, such as `Escape W Ctrl+S`.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for name in keys.split(' ') {
            let (command, name) = name
                .strip_prefix("Ctrl+")
                .map_or((false, name), |name| (true, name));
            let (shift, name) = name
                .strip_prefix("Shift+")
                .map_or((false, name), |name| (true, name));
            let control = Control::Key(key(name));
            let modifiers = Modifiers { command, shift };
            self.send(InputEvent::Press(Press {
                modifiers,
                ..Press::of(control)
            }));
            self.send(InputEvent::Release(control));
        }
        self
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.send(InputEvent::Press(Press {
            text: text.into(),
            ..Press::of(Control::Key(Key::KeyQ))
        }))
    }

    pub fn hold(&mut self, name: &str, ticks: u32) -> &mut Self {
        let control = Control::Key(key(name));
        self.send(InputEvent::Press(Press::of(control)));
        self.wait(ticks).send(InputEvent::Release(control))
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.now += Duration::from_micros(16_667);
            self.shell.advance(self.now);
        }
        self.settle();
        self
    }

    /// Moves through a menu to the entry, and presses Enter.
    #[track_caller]
    pub fn choose(&mut self, label: &str) -> &mut Self {
        let card = self.shell.ui().card.unwrap();
        let index = card.rows.iter().position(|row| row.label == label);
        let index = index.unwrap_or_else(|| panic!("no {label} in {card:?}"));
        while self.shell.ui().card.unwrap().chosen != Some(index) {
            self.press("ArrowDown");
        }
        self.press("Enter")
    }

    /// In the editor, on the map of [`ROWS`].
    pub fn point_at(&mut self, cell: IVec2) -> &mut Self {
        let panes = Panes::new(self.window_size.size, 1.0, false, Default::default());
        let zoom = Zoom::fitting(IVec2::splat(5), &panes);
        let offset = (cell.as_dvec2() + 0.5 - zoom.middle) * zoom.pixels_per_cell;
        self.point(panes.grid.center() + offset.as_vec2())
    }

    pub fn point(&mut self, pixel: Vec2) -> &mut Self {
        self.send(InputEvent::Cursor(pixel))
    }

    pub fn click(&mut self) -> &mut Self {
        let button = Control::Mouse(MouseButton::Left);
        self.send(InputEvent::Press(Press::of(button)))
            .send(InputEvent::Release(button))
    }

    /// From where the cursor is.
    pub fn drag(&mut self, to: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let button = Control::Mouse(MouseButton::Left);
        to(self.send(InputEvent::Press(Press::of(button)))).send(InputEvent::Release(button))
    }

    /// The editor's topmost widget whose hint starts so.
    #[track_caller]
    pub fn widget(&mut self, hint: &str) -> Rect {
        let spots = self.shell.hotspots();
        let found = spots.iter().rfind(|spot| spot.hint.starts_with(hint));
        found
            .unwrap_or_else(|| panic!("no {hint} among {spots:#?}"))
            .rect
    }

    #[track_caller]
    pub fn click_on(&mut self, hint: &str) -> &mut Self {
        let middle = self.widget(hint).center();
        self.point(middle).click()
    }

    /// Until a change to a file has been noticed.
    pub fn wait_until(&mut self, is_so: impl Fn(&mut Self) -> bool) -> &mut Self {
        while !is_so(self) {
            self.wakes.recv_timeout(Duration::from_secs(60)).unwrap();
            self.settle();
        }
        self
    }

    pub fn watch(&mut self) -> &mut Self {
        self.services.watch();
        let level = self.shell.game().level.clone();
        self.carry_out(vec![Request::Service(ServiceRequest::LevelStarted(level))]);
        self
    }

    /// Of the card.
    pub fn middle_of_row(&mut self, label: &str) -> Vec2 {
        let rows = self.shell.ui().card.unwrap().rows;
        let row = rows.iter().position(|row| row.label == label).unwrap();
        self.spot(CardSpot::Row(row)).center()
    }

    /// As much of it as can be seen.
    pub fn spot(&mut self, wanted: CardSpot) -> Rect {
        let mut spots = self.shell.card_view().spots().iter();
        spots.find(|(spot, _)| *spot == wanted).unwrap().1
    }

    pub fn touch(&mut self, event: InputEvent) -> &mut Self {
        self.shell.handle_touch(event);
        self.settle();
        self
    }

    pub fn tap(&mut self, pixel: Vec2) -> &mut Self {
        let finger = Control::Mouse(MouseButton::Left);
        self.touch(InputEvent::Cursor(pixel))
            .touch(InputEvent::Press(Press::of(finger)))
            .touch(InputEvent::Release(finger))
    }

    pub fn scroll_card(&mut self, pixels: f32) -> &mut Self {
        self.shell.card_view().scroll_by(pixels);
        self.settle();
        self
    }

    pub fn drop_file(&mut self, path: &Path) -> &mut Self {
        let request = ServiceRequest::LoadLevel(Source::File(path.into()));
        self.services.carry_out(request).unwrap();
        self.settle();
        self
    }

    pub fn azerty(&mut self) -> &mut Self {
        let legends = [
            ("Q", 'a'),
            ("W", 'z'),
            ("A", 'q'),
            ("Z", 'w'),
            ("Semicolon", 'm'),
            ("M", ','),
        ];
        for (place, legend) in legends {
            self.send(InputEvent::Legend(key(place), legend));
        }
        self
    }

    pub fn place(&self) -> ScreenKind {
        self.shell.place()
    }

    /// The card and the passing message, a line for each part and row.
    pub fn sees(&self) -> String {
        let ui = self.shell.ui();
        let card = ui.card.unwrap_or_default();
        let mut lines = vec![card.heading.unwrap_or_default(), card.subtitle];
        lines.extend((!card.prose.is_empty()).then_some(card.prose));
        lines.extend(
            card.rows
                .iter()
                .map(|row| format!("{}: {}", row.label, row.value)),
        );
        lines.extend(card.buttons);
        lines.extend([card.prompt, ui.toast.unwrap_or_default()]);
        lines.join("\n")
    }

    #[track_caller]
    pub fn must_see(&mut self, text: &str) -> &mut Self {
        assert!(
            self.sees().contains(text),
            "no {text:?} in:\n{}",
            self.sees()
        );
        self
    }

    #[track_caller]
    pub fn must_be(&mut self, place: ScreenKind) -> &mut Self {
        assert_eq!(self.place(), place);
        assert!(!self.has_quit());
        self
    }

    /// The view has made room for them.
    pub fn sees_rays(&mut self) -> bool {
        let window_size = WindowSize {
            size: (640, 360).into(),
            scale_factor: 1.0,
            render_scale: 1.0,
        };
        self.shell.compose(window_size, Vec::new()).size != window_size.size
    }

    pub fn has_quit(&self) -> bool {
        self.asked.contains(&WindowRequest::Quit)
    }

    /// Closes the window.
    pub fn leave(mut self) {
        for request in self.shell.close() {
            if let Request::Service(request) = request {
                self.services.carry_out(request).unwrap();
            }
        }
        self.services.close().unwrap();
    }
}
