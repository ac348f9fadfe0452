//! A real X server with a window manager, and the game in a window on it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard};
use std::thread::sleep;
use std::time::{Duration, Instant};

use cub3d_format::testing::is_driver_complaint;
use image::{Rgb, RgbImage};

use crate::support::{Folder, PROGRAM, Ran, has_gpu};

/// The game's standard error, in which it names each menu row that the choice moves to.
const ERROR_LOG: &str = "stderr.log";
const ROW_MARK: &str = "menu row: ";

/// Several games at once on a small machine would starve each other.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// Ended when the test ends, however it ends.
pub struct Process(Option<Child>);

impl Process {
    pub fn spawn(command: &mut Command) -> Option<Self> {
        command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok()
            .map(|child| Self(Some(child)))
    }

    fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            _ = child.kill();
            _ = child.wait();
        }
    }
}

pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
}

#[track_caller]
pub fn wait_for(what: &str, mut done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !done() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        sleep(Duration::from_millis(30));
    }
}

pub struct Desktop {
    game: Process,
    window: String,
    _window_manager: Process,
    _server: Process,
    display: String,
    pub folder: Folder,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    /// `None`, with a notice, if something that it needs is missing.
    pub fn start() -> Option<Self> {
        let runs = |program: &str| Command::new(program).arg("--help").output().is_ok();
        if !["Xvfb", "xdotool", "xwininfo", "openbox"]
            .into_iter()
            .all(runs)
        {
            cub3d_format::testing::left_out("Xvfb, xdotool, xwininfo and openbox");
            return None;
        }
        has_gpu().then_some(())?;
        let turn = ONE_AT_A_TIME
            .lock()
            .unwrap_or_else(|poisoned| poisoned.into_inner());
        let folder = Folder::new();
        let mut server = folder.command(
            "Xvfb",
            "-displayfd 1 -screen 0 1024x768x24 -fbdir . -nolisten tcp -noreset",
        );
        let mut server = Process(Some(
            server
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        ));
        let display = format!(
            ":{}",
            BufReader::new(server.child().stdout.take().unwrap())
                .lines()
                .next()
                .unwrap()
                .unwrap()
        );
        // With no mouse bindings: focusing on a click holds the pointer's events back, and keys
        // overtake them.
        folder.write("openbox.xml", r#"<openbox_config><keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard></openbox_config>"#);
        let mut manager = folder.command("openbox", "--config-file openbox.xml --startup");
        let manager =
            Process::spawn(manager.arg("touch managed").env("DISPLAY", &display)).unwrap();
        wait_for("the window manager", || folder.path("managed").exists());
        let (game, window) = (Process(None), String::new());
        Some(Self {
            game,
            window,
            _window_manager: manager,
            _server: server,
            display,
            folder,
            _turn: turn,
        })
    }

    pub fn launch(&mut self, arguments: &str, environment: &[(&str, &str)]) {
        self.game = Process(None);
        wait_for("the last window to go", || {
            self.xdotool("search --name ^cub3d").is_empty()
        });
        let mut command = self.folder.command(PROGRAM, arguments);
        // Not the sound server of whoever runs the tests.
        command
            .env("PULSE_SERVER", "unix:/nonexistent")
            .env_remove("XDG_RUNTIME_DIR");
        command
            .env("DISPLAY", &self.display)
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env(
                "RUST_LOG",
                "cub3d_shell::screens::menu=trace,wgpu_hal::vulkan::instance=error",
            )
            .envs(environment.iter().copied());
        self.game = Process(Some(
            command
                .stdout(Stdio::piped())
                .stderr(File::create(self.folder.path(ERROR_LOG)).unwrap())
                .spawn()
                .unwrap(),
        ));
        wait_for("the window", || {
            self.expect_running();
            self.window = self
                .xdotool("search --onlyvisible --name ^cub3d")
                .trim()
                .to_owned();
            !self.window.is_empty() && self.xdotool("getwindowfocus").trim() == self.window
        });
    }

    /// For this desktop.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.folder.command(program, arguments);
        command.env("DISPLAY", &self.display);
        command
    }

    /// What it prints.
    pub fn tool(&self, program: &str, arguments: &str) -> String {
        String::from_utf8(self.command(program, arguments).output().unwrap().stdout).unwrap()
    }

    /// `WINDOW` stands for the game's window.
    pub fn xdotool(&self, arguments: &str) -> String {
        self.tool("xdotool", &arguments.replace("WINDOW", &self.window))
    }

    fn error_log(&self) -> String {
        std::fs::read_to_string(self.folder.path(ERROR_LOG)).unwrap()
    }

    fn rows_passed(&self) -> Vec<String> {
        let log = self.error_log();
        let rows = log.lines().filter_map(|line| line.split_once(ROW_MARK));
        rows.map(|(_, label)| label.to_owned()).collect()
    }

    /// Goes through menus: for each label, down to the row that starts with it, and into that.
    #[track_caller]
    pub fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            let before = self.rows_passed().len();
            for presses in 1.. {
                self.xdotool("key Down");
                wait_for("the next row", || {
                    self.rows_passed().len() >= before + presses
                });
                let rows = self.rows_passed().split_off(before);
                let (row, earlier) = rows.split_last().unwrap();
                if row.starts_with(label) {
                    break;
                }
                assert!(!earlier.contains(row), "no `{label}` among {earlier:?}");
            }
            self.xdotool("key Return");
        }
    }

    pub fn set_layout(&self, layout: &str) {
        // The server gives xdotool's keyboard its layout at that keyboard's first key.
        self.xdotool("key Shift_L");
        assert!(
            self.command("setxkbmap", layout)
                .status()
                .unwrap()
                .success()
        );
    }

    /// Takes up a window that the game has opened in the place of its first.
    pub fn follow_new_window(&mut self) {
        let old = self.window.clone();
        wait_for("a new window", || {
            self.expect_running();
            self.window = self
                .xdotool("search --onlyvisible --name ^cub3d")
                .trim()
                .to_owned();
            self.window != old && self.xdotool("getwindowfocus").trim() == self.window
        });
    }

    /// Left, top, width and height, without the frame.
    fn geometry(&self) -> [u32; 4] {
        let mut command = self
            .folder
            .command("xwininfo", &format!("-id {}", self.window));
        let text = String::from_utf8(
            command
                .env("DISPLAY", &self.display)
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap();
        [
            "Absolute upper-left X:",
            "Absolute upper-left Y:",
            "Width:",
            "Height:",
        ]
        .map(|label| {
            text.lines()
                .find_map(|line| line.trim().strip_prefix(label)?.trim().parse().ok())
                .unwrap_or(0)
        })
    }

    /// The window's part of the server's frame buffer, which is an XWD file.
    pub fn screenshot(&self) -> RgbImage {
        let [left, top, width, height] = self.geometry();
        let dump = std::fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap());
        let (pixels, stride) = (field(0) + 12 * field(19), field(12));
        RgbImage::from_fn(width.max(1), height.max(1), |x, y| {
            let at = (pixels + (top + y).min(767) * stride + (left + x).min(1023) * 4) as usize;
            Rgb([dump[at + 2], dump[at + 1], dump[at]])
        })
    }

    #[track_caller]
    pub fn wait_to_see(&mut self, what: &str, seen: impl Fn(&RgbImage) -> bool) {
        wait_for(what, || {
            let picture = self.screenshot();
            self.expect_running();
            seen(&picture)
        });
    }

    fn expect_running(&mut self) {
        assert!(
            self.game.child().try_wait().unwrap().is_none(),
            "{:#?}",
            self.exit()
        );
    }

    pub fn exit(&mut self) -> Ran {
        wait_for("the game to exit", || {
            self.game.child().try_wait().unwrap().is_some()
        });
        let output = self.game.0.take().unwrap().wait_with_output().unwrap();
        let log = self.error_log();
        // A debug build runs under Vulkan's validation layers, where they are installed.
        let mut records = log.split("ERROR wgpu_hal");
        assert_eq!(records.find(|it| is_driver_complaint(it)), None);
        let is_ours = |line: &&str| {
            let marks = [ROW_MARK, "ERROR wgpu_hal", "Validation Error"];
            !marks.iter().any(|mark| line.contains(mark))
        };
        Ran {
            err: log.split_inclusive('\n').filter(is_ours).collect(),
            ..output.into()
        }
    }

    pub fn signal(&mut self, name: &str) -> Ran {
        signal(self.game.child(), name);
        self.exit()
    }

    pub fn quit(&mut self) -> Ran {
        self.xdotool("key Escape");
        self.exit().succeeded()
    }
}
