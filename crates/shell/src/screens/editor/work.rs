//! The editor's document, and all that keeps it safe: drafts, saving, and asking before anything
//! is thrown away.

use cub3d_edit::{Dialect, Document, Draft, Fingerprint};
use cub3d_format::IS_IN_PAGE;

use crate::protocol::{CheckJob, EditorRequest, Overwrite, ServiceRequest};
use crate::screen::{Effect, Topic};
use crate::screens::question::Question;

/// Only one check is under way at a time, so a slow one piles up no copies of the map.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Checking {
    Idle,
    UnderWay,
    /// The document has changed since the running check began.
    Outdated,
}

pub(super) struct Work {
    pub document: Document,
    /// What the file held when it was opened or last saved.
    saved: Vec<u8>,
    /// The fingerprint of the file when the work began. For a restored draft, that was in an
    /// earlier run.
    base: Option<Fingerprint>,
    is_unsaved: bool,
    checking: Checking,
    /// Drafts that the user has not yet accepted or declined. The last is being asked about.
    offers: Vec<Draft>,
    /// File contents that something else has saved, until they are accepted or declined.
    incoming: Option<Vec<u8>>,
    /// The last external change that was declined, so that it is not asked about again.
    declined: Option<Fingerprint>,
}

fn request(request: EditorRequest) -> Effect {
    Effect::service(ServiceRequest::Editor(request))
}

impl Work {
    pub fn new(document: Document, saved: Vec<u8>, offers: Vec<Draft>) -> Self {
        Self {
            document,
            base: Some(Fingerprint::of(&saved)),
            saved,
            is_unsaved: false,
            checking: Checking::Idle,
            offers,
            incoming: None,
            declined: None,
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    fn draft(&self) -> Draft {
        Draft::new(self.base, self.document.bytes())
    }

    /// Call after every change to the document.
    pub fn changed(&mut self) -> Vec<Effect> {
        let work = self.draft();
        self.is_unsaved = work.map != self.saved;
        if self.checking != Checking::Idle {
            self.checking = Checking::Outdated;
            return Vec::new();
        }
        self.checking = Checking::UnderWay;
        let job = CheckJob::new(&self.document, work, self.is_unsaved);
        // In a page, the check also writes the map.
        if IS_IN_PAGE && self.is_unsaved {
            self.saved.clone_from(&job.work.map);
            self.is_unsaved = false;
        }
        vec![request(EditorRequest::Check(Box::new(job)))]
    }

    pub fn check_is_done(&mut self) -> Vec<Effect> {
        let is_outdated = self.checking == Checking::Outdated;
        self.checking = Checking::Idle;
        if is_outdated {
            self.changed()
        } else {
            Vec::new()
        }
    }

    pub fn save(&mut self) -> Vec<Effect> {
        self.save_over(Overwrite::Base(self.base))
    }

    fn save_over(&mut self, over: Overwrite) -> Vec<Effect> {
        self.document.commit();
        vec![request(EditorRequest::Save {
            bytes: self.document.bytes(),
            over,
        })]
    }

    pub fn mark_saved(&mut self, bytes: Vec<u8>) -> Vec<Effect> {
        self.base = Some(Fingerprint::of(&bytes));
        self.saved = bytes;
        self.incoming = None;
        self.changed()
    }

    pub fn ask_to_overwrite(&self) -> Vec<Effect> {
        vec![Effect::push(Question {
            topic: Topic::SaveOverChange,
            heading: "Changed on disk",
            text: "The file is not the one that this work began from.",
            yes: "save over that",
            no: "do not save",
        })]
    }

    pub fn offer_draft(&self) -> Option<Effect> {
        let text = match self.offers.last()?.base {
            None => "This map was left unsaved, and may have changed since.",
            base if base == self.base => "This map was being edited, and was not saved.",
            Some(_) => "The map has changed since. The work lacks those changes.",
        };
        Some(Effect::push(Question {
            topic: Topic::RestoreDraft,
            heading: "Unsaved work",
            text,
            yes: "bring the work back",
            no: "throw it away",
        }))
    }

    /// `bytes` are the file's contents, if it can be read. The map's images may have changed too.
    pub fn note_disk_contents(&mut self, bytes: Option<Vec<u8>>) -> Vec<Effect> {
        let is_news =
            |bytes: &Vec<u8>| *bytes != self.saved && self.declined != Some(Fingerprint::of(bytes));
        self.incoming = bytes.filter(is_news);
        self.changed()
    }

    pub fn has_incoming(&self) -> bool {
        self.incoming.is_some()
    }

    /// Loads an external change if no work would be lost, and asks the user otherwise.
    pub fn handle_incoming(&mut self) -> Vec<Effect> {
        if !self.is_unsaved || self.incoming == Some(self.document.bytes()) {
            return self.reload_incoming();
        }
        vec![Effect::push(Question {
            topic: Topic::ReloadChangedFile,
            heading: "Changed on disk",
            text: "Something else has saved this map, and your work is not saved.",
            yes: "take that in; undo brings yours back",
            no: "keep yours",
        })]
    }

    fn reload_incoming(&mut self) -> Vec<Effect> {
        let Some(bytes) = self.incoming.take() else {
            return Vec::new();
        };
        let news = match self.open(&bytes) {
            Ok(other) => {
                self.document.replace_with(&other);
                (!IS_IN_PAGE).then(|| Effect::say("The map has changed on disk, and is taken in"))
            }
            Err(cause) => {
                self.declined = Some(Fingerprint::of(&bytes));
                return vec![Effect::Say(format!(
                    "The map has changed on disk, but {cause}"
                ))];
            }
        };
        self.mark_saved(bytes).into_iter().chain(news).collect()
    }

    /// The error completes "the file ...".
    fn open(&self, bytes: &[u8]) -> Result<Document, &'static str> {
        Document::open(bytes, self.document.dialect() != Dialect::Cub)
    }

    pub fn answer(&mut self, topic: Topic, is_yes: bool) -> Vec<Effect> {
        match (topic, is_yes) {
            (Topic::RestoreDraft, true) => self.restore_draft(),
            (Topic::RestoreDraft, false) => self.decline_draft(),
            (Topic::SaveOverChange, true) => self.save_over(Overwrite::Anything),
            (Topic::ReloadChangedFile, true) => self.reload_incoming(),
            (Topic::SaveOverChange | Topic::ReloadChangedFile, false) => {
                let incoming = self.incoming.take();
                self.declined = incoming.as_deref().map(Fingerprint::of).or(self.declined);
                Vec::new()
            }
        }
    }

    fn restore_draft(&mut self) -> Vec<Effect> {
        let Some(draft) = self.offers.pop() else {
            return Vec::new();
        };
        // Older drafts stay for the next time.
        self.offers.clear();
        let mut restored = match self.open(&draft.map) {
            Ok(restored) => restored,
            Err(cause) => return vec![Effect::Say(format!("The draft {cause}"))],
        };
        if draft.is_before_row_key {
            restored.mark_rows_of_old_draft();
        }
        self.document.replace_with(&restored);
        self.base = draft.base;
        let mut effects = vec![request(EditorRequest::Adopt(draft))];
        effects.extend(self.changed());
        effects
    }

    fn decline_draft(&mut self) -> Vec<Effect> {
        let declined = self
            .offers
            .pop()
            .map(|draft| request(EditorRequest::Decline(draft)));
        declined.into_iter().chain(self.offer_draft()).collect()
    }

    pub fn close(&self) -> ServiceRequest {
        ServiceRequest::Editor(EditorRequest::Close(self.is_unsaved.then(|| self.draft())))
    }
}
