//! The file of the map that is open in the editor, and its drafts.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::{env, mem, process};

use cub3d_edit::{Document, Draft, Fingerprint, Gallery};
use cub3d_format::output::Output;
use cub3d_format::storage::storage;
use cub3d_format::{
    Error, IS_IN_PAGE, LoadOptions, Source, file, is_ber_name, limits, printable_path,
};
use cub3d_shell::protocol::{CheckJob, EditorRequest, OpenedMap, Overwrite, Reply};
use cub3d_store::{Drafts, EditorLock, OfferedDraft};

use super::Waker;
use super::checker::{Checker, CheckerQueue, CheckerTask, lenient};
use crate::console;

pub(super) struct MapFile {
    path: PathBuf,
    /// Until a built-in map has been saved, any file at `path` is a different map.
    is_built_in: bool,
    watched_paths: Vec<PathBuf>,
    load_options: LoadOptions,
    drafts: Drafts,
    _lock: Option<EditorLock>,
    offers: Vec<OfferedDraft>,
    /// `None` once the editor has closed.
    checker: Option<CheckerQueue>,
    /// The unsaved work that the editor closed with.
    unsaved: Option<Draft>,
}

impl MapFile {
    /// A built-in map is saved to the working directory.
    pub fn open(
        source: &Source,
        load_options: LoadOptions,
        data_folder: Option<&Path>,
        waker: Waker,
    ) -> Result<(Self, Vec<Reply>), Error> {
        let path = match source {
            Source::BuiltIn(_) => PathBuf::from(source.name()),
            Source::File(path) => path.clone(),
        };
        let refusal = |cause: &dyn Display| {
            Error::Input(format!("cannot edit {}: the file {cause}", source.name()))
        };
        if file::archive_of(&path).is_some() {
            return Err(refusal(&"is in a zip; unpack that first"));
        }
        let saved = source.bytes().map_err(|cause| refusal(&cause))?;
        let document =
            Document::open(&saved, is_ber_name(&path)).map_err(|cause| refusal(&cause))?;

        // A web page writes each change to the map itself, and so has no drafts.
        let drafts = Drafts::new(&path, data_folder.filter(|_| !IS_IN_PAGE));
        let (mut offers, mut warnings) = drafts.offers();
        // A draft that equals the saved map is obsolete.
        for spent in offers.extract_if(.., |offer| offer.draft.map == saved) {
            spent.remove();
        }
        if matches!(source, Source::BuiltIn(_)) && storage().exists(&path) {
            let name = source.name();
            warnings.push(format!(
                "this is the built-in {name}; `cub3d edit {name}` opens the one in this folder"
            ));
        }
        let mut checker = Checker::new(&path, load_options);
        let as_saved = Draft::new(None, saved.clone());
        let opened = OpenedMap {
            name: if IS_IN_PAGE {
                source.name()
            } else {
                printable_path(&path)
            },
            checked: checker.check(&CheckJob::new(&document, as_saved, false)),
            drafts: offers.iter().map(|offer| offer.draft.clone()).collect(),
            saved,
            document,
        };
        let mut replies = vec![Reply::EditorOpened(Box::new(opened))];
        replies.extend(warnings.into_iter().map(Reply::Notice));
        let checker = Some(checker.start(drafts.clone(), waker));
        Ok((
            Self {
                is_built_in: matches!(source, Source::BuiltIn(_)),
                watched_paths: [Gallery::new(&path).folders(), vec![path.clone()]].concat(),
                path,
                load_options,
                _lock: drafts.lock(),
                drafts,
                offers,
                checker,
                unsaved: None,
            },
            replies,
        ))
    }

    pub fn carry_out(&mut self, request: EditorRequest) -> Result<Option<Reply>, Error> {
        match request {
            EditorRequest::Check(mut job) => {
                if IS_IN_PAGE && mem::take(&mut job.is_unsaved) {
                    storage().write(&self.path, &job.work.map)?;
                }
                self.ask(CheckerTask::Check(job));
            }
            EditorRequest::CheckDisk => return Ok(Some(self.look_again(None))),
            EditorRequest::OfferImage(image) => return Ok(Some(self.look_again(Some(image)))),
            EditorRequest::Save { bytes, over } => return self.save(bytes, over).map(Some),
            EditorRequest::Adopt(draft) => {
                // Remove the other editor's draft only once the work is in this editor's own.
                self.drafts.keep(&draft)?;
                self.remove_offer(&draft);
            }
            EditorRequest::Decline(draft) => self.remove_offer(&draft),
            EditorRequest::LoadPlaytest(bytes) => {
                let level = lenient(self.load_options)
                    .parse(&bytes, &self.path)
                    .map_err(Error::Map)?;
                return Ok(Some(Reply::Playtest(Box::new(level))));
            }
            EditorRequest::Close(unsaved) => {
                if let Some(checker) = self.checker.take() {
                    checker.stop();
                }
                match unsaved {
                    Some(work) if IS_IN_PAGE => storage().write(&self.path, &work.map)?,
                    unsaved => self.unsaved = unsaved,
                }
                self.keep_work()?;
            }
        }
        Ok(None)
    }

    fn ask(&mut self, task: CheckerTask) {
        if let Some(checker) = &mut self.checker {
            checker.send(task);
        }
    }

    fn look_again(&mut self, dropped: Option<PathBuf>) -> Reply {
        self.ask(CheckerTask::ForgetImages(dropped));
        let bytes = file::read(&self.path, limits::TEXT_FILE_BYTES).ok();
        Reply::OnDisk(bytes.filter(|_| !self.is_built_in))
    }

    /// The files and folders that the editor watches, besides the map's images.
    pub fn watched_paths(&self) -> &[PathBuf] {
        &self.watched_paths
    }

    pub fn take_replies(&self) -> impl Iterator<Item = Reply> {
        self.checker
            .iter()
            .flat_map(|checker| checker.replies.try_iter())
    }

    fn remove_offer(&self, draft: &Draft) {
        for offer in self.offers.iter().filter(|offer| offer.draft == *draft) {
            offer.remove();
        }
    }

    fn save(&mut self, bytes: Vec<u8>, over: Overwrite) -> Result<Reply, Error> {
        if let Overwrite::Base(base) = over
            && storage().exists(&self.path)
        {
            let on_disk = file::read(&self.path, limits::TEXT_FILE_BYTES);
            if !on_disk.is_ok_and(|on_disk| Some(Fingerprint::of(&on_disk)) == base) {
                return Ok(Reply::ChangedOnDisk);
            }
        }
        storage().write(&self.path, &bytes)?;
        self.is_built_in = false;
        Ok(Reply::MapSaved(bytes))
    }

    /// Stores unsaved work as a draft, or failing that as a plain copy beside the map or in the
    /// temporary folder.
    pub fn keep_work(&self) -> Result<(), Error> {
        let kept = self.drafts.update(self.unsaved.as_ref());
        let Some(unsaved) = &self.unsaved else {
            return kept;
        };
        let Err(error) = kept else {
            let map = printable_path(&self.path);
            console::note(format_args!(
                "{map} is not saved; editing it again will offer the work back"
            ));
            return Ok(());
        };
        let extension = self.path.extension().unwrap_or_default();
        let name = Path::new(&format!("unsaved-{}", process::id())).with_added_extension(extension);
        for place in [self.path.with_file_name(&name), env::temp_dir().join(&name)] {
            if Output::create_new(&place)
                .and_then(|copy| copy.write_bytes(&unsaved.map))
                .is_ok()
            {
                console::note(format_args!(
                    "the unsaved work is in {}",
                    printable_path(&place)
                ));
                return Ok(());
            }
        }
        Err(error)
    }
}
