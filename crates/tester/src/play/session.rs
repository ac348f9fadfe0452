//! One run of the program, in which we send it input and watch its window.
//!
//! Every wait is timed by the program's process clock, and ends as soon as the program does.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use cub3d_format::Error;
use image::RgbaImage;

use super::output_tap::OutputTap;
use super::window::{KeyState, Keysym, Window};
use crate::display::X11Screen;
use crate::launcher::{Launcher, Run};
use crate::observation::Observation;
use crate::process::{self, Ending, OutputKind, ProcessInstant};
use crate::scratch_folder::CaseFile;

const POLL_INTERVAL: Duration = Duration::from_millis(12);
/// The time allowed for a window to open, and again for its first picture, as a multiple of
/// `--wait`.
const START_WAITS: u32 = 3;
/// The time allowed, after a window disappears, for another to open or for the program to end.
const VANISHING_TIME: Duration = Duration::from_secs(2);
/// Longer than a frame, for a program that asks once a frame which keys are down.
const TAP_TIME: Duration = Duration::from_millis(120);
/// What may get past a title screen, in the order in which it is tried. `None` is a click.
pub(super) const TITLE_INPUTS: [Option<Keysym>; 4] = [
    Some(Keysym::ENTER),
    Some(Keysym::SPACE),
    None,
    Some(Keysym::ENTER),
];

pub(super) type Capture = Arc<RgbaImage>;

/// Why a session could not go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stop {
    Ended,
    NoWindow,
    /// Nothing was drawn in the window.
    Blank,
    /// The machine was too busy to give the program its time.
    Starved,
}

/// The settings that all sessions share.
#[derive(Clone, Copy)]
pub(super) struct Harness<'a> {
    pub launcher: Launcher<'a>,
    pub screen: &'a X11Screen,
    pub wait: Duration,
    /// Every timeout is multiplied by this.
    pub timeout_scale: u32,
    /// How many of [`TITLE_INPUTS`] it takes to start the game.
    pub title_inputs: usize,
    /// What follows a map's last row. Some programs refuse a line end there.
    pub map_end: &'static str,
}

/// What a finished session leaves for the report.
#[derive(Clone)]
pub(super) struct Evidence {
    pub map: PathBuf,
    pub seen: Observation,
    pub picture: Option<Capture>,
}

impl<'a> Harness<'a> {
    /// The harness for a retry.
    pub fn with_doubled_timeouts(self) -> Self {
        Self {
            timeout_scale: 2 * self.timeout_scale,
            ..self
        }
    }

    pub fn write(self, name: &str, contents: impl Into<Vec<u8>>) -> Result<PathBuf, Error> {
        let file = CaseFile::Bytes(contents.into());
        self.launcher.scratch.write(&format!("play/{name}"), &file)
    }

    pub fn write_map(self, name: &str, text: &str) -> Result<PathBuf, Error> {
        self.write(name, format!("{}{}", text.trim_end(), self.map_end))
    }

    /// Starts the program, waits for its first picture, gets past its title, and hands it to `act`.
    pub fn attempt<T>(
        self,
        map: &Path,
        act: impl FnOnce(&mut Session<'a>) -> Result<T, Stop>,
    ) -> Result<(Result<T, Stop>, Evidence), Error> {
        let output_tap = OutputTap::default();
        let tap = |stream| output_tap.tap(stream);
        let mut session = Session {
            run: self
                .launcher
                .start(&[map.into()], OutputKind::Terminal, tap)?,
            harness: self,
            window: None,
            last: None,
            has_new_picture: false,
            output_tap,
        };
        let started = Instant::now();
        let opened = session.open();
        log::debug!("{} showed after {:.2?}", map.display(), started.elapsed());
        let result = opened.and_then(|()| act(&mut session));
        log::debug!("it was played until {:.2?}", started.elapsed());
        let evidence = Evidence {
            map: map.into(),
            seen: session.run.finish(),
            picture: session.last.take(),
        };
        drop(session);
        process::kill_orphans();
        self.await_empty_screen();
        // A crash may show only now, if its core was still being dumped.
        let result = if evidence.seen.has_crashed() {
            Err(Stop::Ended)
        } else {
            result
        };
        Ok((result, evidence))
    }

    /// Waits for the program's window to disappear. The server takes a moment to notice that a
    /// client is gone.
    fn await_empty_screen(self) {
        const POLLS: usize = 200;
        for _ in 0..POLLS {
            if !matches!(Window::find(self.screen, |_| false), Ok(Some(_))) {
                return;
            }
            thread::sleep(POLL_INTERVAL);
        }
    }
}

pub(super) struct Session<'a> {
    harness: Harness<'a>,
    run: Run,
    window: Option<Window<'a>>,
    last: Option<Capture>,
    /// A capture has differed from the one before, since this was last cleared.
    pub has_new_picture: bool,
    pub output_tap: OutputTap,
}

impl<'a> Session<'a> {
    fn open(&mut self) -> Result<(), Stop> {
        let time = START_WAITS * self.harness.wait;
        self.await_window(time)?;
        // An empty window is black, white or grey.
        let drawn = |session: &mut Self| {
            let picture = session.picture()?;
            let [grey, .., alpha] = picture[(0, 0)].0;
            Ok((picture.pixels().any(|it| it.0 != [grey, grey, grey, alpha])).then_some(()))
        };
        self.until(time, drawn)?.ok_or(Stop::Blank)?;
        (0..self.harness.title_inputs).try_for_each(|index| self.send_title_input(index))
    }

    fn await_window(&mut self, time: Duration) -> Result<(), Stop> {
        let find = |session: &mut Self| {
            let is_theirs = |process| session.run.group.has_member(process);
            Ok(Window::find(session.harness.screen, is_theirs)
                .ok()
                .flatten())
        };
        let window = self.until(time, find)?.ok_or(Stop::NoWindow)?;
        _ = window.raise_and_focus();
        self.window = Some(window);
        Ok(())
    }

    /// Runs `work` on the window, and on failure finds the window again: some programs replace
    /// their first one.
    pub fn with_window<T, E>(
        &mut self,
        work: impl Fn(&mut Window<'a>) -> Result<T, E>,
    ) -> Result<T, Stop> {
        const TRIES: usize = 3;
        for _ in 0..TRIES {
            match self.window.as_mut().map(&work) {
                Some(Ok(answer)) => return Ok(answer),
                _ => self.await_window(VANISHING_TIME)?,
            }
        }
        Err(Stop::NoWindow)
    }

    pub fn picture(&mut self) -> Result<Capture, Stop> {
        let picture = self.with_window(|window| window.capture())?;
        match &self.last {
            Some(last) if **last == picture => Ok(Arc::clone(last)),
            _ => {
                self.has_new_picture = true;
                Ok(Arc::clone(self.last.insert(Arc::new(picture))))
            }
        }
    }

    pub fn now(&mut self) -> ProcessInstant {
        self.run.clock.now()
    }

    pub fn since(&mut self, start: ProcessInstant) -> Duration {
        self.run.clock.since(start)
    }

    /// Whether `time`, multiplied by the timeout scale, has passed since `start`.
    pub fn has_passed(&mut self, time: Duration, start: ProcessInstant) -> bool {
        self.since(start) >= self.harness.timeout_scale * time
    }

    /// Polls `probe` until it returns a value. `None` if `time` runs out first.
    pub fn until<T>(
        &mut self,
        time: Duration,
        mut probe: impl FnMut(&mut Self) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let start = self.now();
        loop {
            let is_late = self.has_passed(time, start);
            if self.run.group.ending() != Ending::StillRunning {
                return Err(Stop::Ended);
            }
            let found = probe(self)?;
            if found.is_some() || is_late {
                return Ok(found);
            }
            if start.is_starved_of(self.harness.timeout_scale * time) {
                return Err(Stop::Starved);
            }
            thread::sleep(POLL_INTERVAL);
        }
    }

    pub fn pause(&mut self, time: Duration) -> Result<(), Stop> {
        self.until(time, |_| Ok(None::<()>)).map(drop)
    }

    pub fn send_keys(&mut self, keys: &[Keysym], state: KeyState) -> Result<(), Stop> {
        (keys.iter()).try_for_each(|&key| self.with_window(|window| window.send_key(key, state)))
    }

    pub fn tap(&mut self, key: Keysym) -> Result<(), Stop> {
        self.send_keys(&[key], KeyState::Down)?;
        self.pause(TAP_TIME)?;
        self.send_keys(&[key], KeyState::Up)
    }

    pub fn send_title_input(&mut self, index: usize) -> Result<(), Stop> {
        match TITLE_INPUTS[index] {
            Some(key) => self.tap(key)?,
            None => self.with_window(Window::click)?,
        }
        self.pause(TAP_TIME)
    }
}
