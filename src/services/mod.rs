//! Carrying out the shell's requests that need files, the terminal or other threads, but no window.

mod checker;
mod map_file;
#[cfg(any(not(feature = "multiplayer"), target_family = "wasm"))]
mod no_network;
mod recording;
mod saver;
mod watch;

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use cub3d_format::file::is_image_name;
use cub3d_format::{Error, IS_IN_PAGE, Level, LoadOptions, Report, Rules, Source, next_level};
use cub3d_game::Header;
use cub3d_shell::protocol::{EditorRequest, Reply, ServiceRequest, Win};
use cub3d_store::settings::Settings;
use cub3d_store::{BestTimes, Folders, SaveReason, SaveStore, SettingsFile};

use self::map_file::MapFile;
#[cfg(any(not(feature = "multiplayer"), target_family = "wasm"))]
pub(crate) use self::no_network::Network;
pub(crate) use self::recording::RecordingFile;
use self::saver::Saver;
use self::watch::Watcher;
use crate::built::fixed_use;
use crate::console;
#[cfg(all(feature = "multiplayer", not(target_family = "wasm")))]
pub(crate) use crate::net::Network;

/// The most lines of a report shown on screen. The terminal gets all of it.
const MAX_PROBLEM_LINES: usize = 12;

/// Called from any thread when there is something for [`Services::take_replies`].
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// What another thread has finished.
enum Finished {
    Reply(Reply),
    FilesChanged,
    EditedFilesChanged,
}

fn notifier(sender: &Sender<Finished>, waker: &Waker) -> impl Fn(Finished) + Send + Sync + use<> {
    let (sender, waker) = (sender.clone(), waker.clone());
    move |finished| {
        // Nobody listens once the program is ending.
        _ = sender.send(finished);
        waker();
    }
}

pub(crate) struct Services {
    load_options: LoadOptions,
    data_folder: Option<PathBuf>,
    settings: SettingsFile,
    times: BestTimes,
    saver: Saver,
    recording: Option<RecordingFile>,
    network: Network,
    watcher: Option<Watcher>,
    watched: Option<Level>,
    /// The last map is open in the editor. Any before it hold unsaved work that could not be stored
    /// yet.
    maps: Vec<MapFile>,
    /// Watches the map that is open in the editor. `None` in a web page.
    editor_watcher: Option<Watcher>,
    waker: Waker,
    finished: (Sender<Finished>, Receiver<Finished>),
    replies: Vec<Reply>,
}

/// What a web page has no use for: it has no command line, and is never quit.
#[cfg_attr(target_family = "wasm", expect(dead_code))]
impl Services {
    pub fn record(&mut self, path: &Path, header: Header) -> Result<(), Error> {
        self.recording = Some(RecordingFile::new(path, header)?);
        Ok(())
    }

    /// Takes over the match that the command line has joined.
    pub fn use_network(&mut self, network: Network) -> Result<(), Error> {
        network.wake_with(&self.waker);
        self.network = network;
        self.network.announce()
    }

    /// Reads what a host has sent. It is no part of [`Self::take_replies`], which is called until
    /// there are none, so that a flood cannot hold up the window.
    pub fn receive(&mut self) {
        self.network.receive();
    }

    /// From now on, each level that starts is reloaded when one of its files is saved.
    pub fn watch(&mut self) {
        let finish = notifier(&self.finished.0, &self.waker);
        self.watcher = Some(Watcher::start(move || finish(Finished::FilesChanged)));
    }

    /// Waits until every save that has been asked for is written.
    pub fn finish_saving(&self) {
        self.saver.finish();
    }

    /// Makes a last attempt to store work that could not be stored when its editor closed.
    pub fn close(mut self) -> Result<(), Error> {
        self.finish_saving();
        self.maps
            .iter()
            .map(MapFile::keep_work)
            .fold(self.network.hang_up(), Result::and)
    }
}

impl Services {
    pub fn new(folders: Folders, load_options: LoadOptions, waker: Waker) -> Self {
        folders.sweep();
        let saves = SaveStore::new(folders.data.as_deref());
        let finished = mpsc::channel();
        let finish = notifier(&finished.0, &waker);
        Self {
            load_options,
            settings: SettingsFile::new(folders.config.as_deref(), fixed_use),
            times: BestTimes::new(folders.data.as_deref()),
            replies: vec![Reply::Saves(saves.list())],
            saver: Saver::new(saves, move |reply| finish(Finished::Reply(reply))),
            data_folder: folders.data,
            recording: None,
            network: Network::default(),
            watcher: None,
            watched: None,
            maps: Vec::new(),
            editor_watcher: None,
            waker,
            finished,
        }
    }

    pub fn load_settings(&mut self) -> Settings {
        let (settings, warnings) = self.settings.load();
        // The screen has room for only one warning.
        let summary = match &warnings[..] {
            [first, _, ..] => Some(format!(
                "{first} (and {} more, on the terminal)",
                warnings.len() - 1
            )),
            _ => None,
        };
        self.replies.extend(warnings.into_iter().map(Reply::Notice));
        self.replies.extend(summary.map(Reply::Done));
        settings
    }

    /// A returned error ends the program. A recoverable failure becomes a notice.
    pub fn carry_out(&mut self, request: ServiceRequest) -> Result<(), Error> {
        let result = match request {
            ServiceRequest::Print(line) => return console::out(line),
            ServiceRequest::Record(command) => {
                return self
                    .recording
                    .as_mut()
                    .map_or(Ok(()), |recording| recording.record(&[command]));
            }
            ServiceRequest::StopRecording => {
                return self.recording.take().map_or(Ok(()), RecordingFile::finish);
            }
            ServiceRequest::StoreSettings(changes) => self.settings.update(|settings| {
                for change in changes {
                    change(settings);
                }
            }),
            ServiceRequest::LoadLevel(source) => self.load_level(&source),
            ServiceRequest::LevelStarted(level) => self.level_started(level),
            ServiceRequest::RecordWin(win) => {
                self.enter_win(*win);
                Ok(())
            }
            ServiceRequest::Save(target, saved, style) => {
                let reason = match self.watcher {
                    Some(_) => SaveReason::Watched,
                    None => SaveReason::Played,
                };
                self.saver.save(target, reason, *saved, style);
                Ok(())
            }
            ServiceRequest::Load(slot) => {
                self.saver.load(slot);
                Ok(())
            }
            ServiceRequest::ListSaves => {
                self.saver.list();
                Ok(())
            }
            ServiceRequest::ListBestTimes => {
                (self.times.list()).map(|times| self.replies.push(Reply::BestTimes(times)))
            }
            ServiceRequest::OpenEditor(source) => self.open_editor(&source),
            ServiceRequest::Editor(request) => self.edit(request),
            ServiceRequest::Net(request) => {
                self.network
                    .carry_out(request, self.load_options, &self.waker)
            }
        };
        if let Err(error) = result {
            self.replies.push(Reply::Notice(error.to_string()));
        }
        Ok(())
    }

    pub fn take_replies(&mut self) -> Vec<Reply> {
        while let Ok(finished) = self.finished.1.try_recv() {
            match finished {
                Finished::Reply(reply) => self.replies.push(reply),
                Finished::FilesChanged => self.reload(),
                // `CheckDisk` cannot fail, so the result is ignored.
                Finished::EditedFilesChanged => _ = self.edit(EditorRequest::CheckDisk),
            }
        }
        if let Some(map) = self.maps.last() {
            self.replies.extend(map.take_replies());
        }
        self.replies
            .extend(self.network.take_replies().into_iter().map(Reply::Net));
        self.watch_edited_files();
        mem::take(&mut self.replies)
    }

    /// Updates the watch list from the latest check, which lists the images that the map names now.
    fn watch_edited_files(&self) {
        let report = self.replies.iter().rev().find_map(|reply| match reply {
            Reply::EditorOpened(opened) => Some(&opened.checked.report),
            Reply::Checked(checked) => Some(&checked.report),
            _ => None,
        });
        if let Some(report) = report
            && let Some(watcher) = &self.editor_watcher
            && let Some(map) = self.maps.last()
        {
            watcher.watch(map.watched_paths().iter().chain(&report.images).cloned());
        }
    }

    fn load_level(&mut self, source: &Source) -> Result<(), Error> {
        if let Source::File(path) = source
            && is_image_name(&source.name())
            && !self.maps.is_empty()
        {
            let news = format!("{} is now among the inspector's images", source.name());
            self.replies.push(Reply::Done(news));
            return self.edit(EditorRequest::OfferImage(path.clone()));
        }
        // `--game` was meant for the map on the command line, and for those that follow it.
        self.load_options.game = None;
        let level = source
            .load(&mut self.load_options.loader())
            .map_err(Error::Map)?;
        console::report(level.warnings());
        self.replies.push(Reply::Level(Box::new(level)));
        Ok(())
    }

    fn level_started(&mut self, level: Level) -> Result<(), Error> {
        let carried = self.times.carry_over(&level);
        self.watch_files(level);
        carried
    }

    fn enter_win(&mut self, win: Win) {
        let next = next_level(&win.game.level, &mut self.load_options.loader());
        let reply = next.clone().map(|next| Reply::NextLevel(Box::new(next)));
        self.replies.extend(reply);
        self.saver.enter_win(win, next, self.times.clone());
    }

    pub fn open_editor(&mut self, source: &Source) -> Result<(), Error> {
        self.open_editor_by(source, self.load_options.rules)
    }

    /// Opens the editor, which checks the map by `rules`.
    pub fn open_editor_by(&mut self, source: &Source, rules: Rules) -> Result<(), Error> {
        let (file, replies) = MapFile::open(
            source,
            self.load_options.with_rules(rules),
            self.data_folder.as_deref(),
            self.waker.clone(),
        )?;
        // The editor has a copy of its own, and asks before it saves over a change.
        self.watched = None;
        self.maps.push(file);
        if !IS_IN_PAGE {
            let finish = notifier(&self.finished.0, &self.waker);
            self.editor_watcher =
                Some(Watcher::start(move || finish(Finished::EditedFilesChanged)));
        }
        self.replies.extend(replies);
        Ok(())
    }

    fn edit(&mut self, request: EditorRequest) -> Result<(), Error> {
        let Some(map) = self.maps.last_mut() else {
            return Ok(());
        };
        let is_closing = matches!(request, EditorRequest::Close(_));
        self.replies.extend(map.carry_out(request)?);
        if is_closing {
            self.maps.pop();
            self.editor_watcher = None;
        }
        Ok(())
    }

    fn watch_files(&mut self, level: Level) {
        if let Some(watcher) = &self.watcher {
            watcher.watch(level.files().map(|(_, path)| path.to_owned()));
            self.watched = Some(level);
        }
    }

    fn reload(&mut self) {
        let Some(Source::File(map)) = self.watched.as_ref().map(|level| level.source.clone())
        else {
            return;
        };
        match self.load_options.loader().load(&map) {
            Ok(level) => {
                console::report(level.warnings());
                self.watch_files(level.clone());
                self.replies.push(Reply::Reloaded(Box::new(level)));
            }
            Err(report) => self.show_problem(&map, &report),
        }
    }

    fn show_problem(&mut self, map: &Path, report: &Report) {
        let Some((watcher, level)) = self.watcher.as_ref().zip(self.watched.as_ref()) else {
            return;
        };
        console::report(report);
        let text = report
            .to_string()
            .replace(&*map.to_string_lossy(), &level.name());
        self.replies.push(Reply::Broken(
            text.lines()
                .take(MAX_PROBLEM_LINES)
                .map(String::from)
                .collect(),
        ));

        let mut files: Vec<PathBuf> = level.files().map(|(_, path)| path.to_owned()).collect();
        files.extend_from_slice(&report.images);
        // The fix may be an image that does not exist yet, which shows as a change to its folder.
        let folders = files
            .iter()
            .filter_map(|file| Some(Path::new(".").join(file.parent()?)));
        watcher.watch(folders.chain(files.iter().cloned()));
    }
}
