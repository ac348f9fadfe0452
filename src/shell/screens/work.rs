//! The editor's document, and all that keeps it safe: drafts, saving, and asking before anything
//! is thrown away.

use super::question::Question;
use crate::edit::{Dialect, Document, Draft, Fingerprint};
use crate::shell::protocol::{CheckJob, EditorRequest, Overwrite, ServiceRequest};
use crate::shell::screen::Effect;

/// Only one check is under way at a time, so a slow one piles up no copies of the map.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Checking {
    Idle,
    UnderWay,
    /// The document has changed since it began.
    Outdated,
}

pub(super) struct Work {
    pub document: Document,
    /// What the file held when it was opened or last saved.
    saved: Vec<u8>,
    /// What it held when the work began, which for restored work was in an earlier run.
    base: Option<Fingerprint>,
    is_unsaved: bool,
    checking: Checking,
    /// Drafts that have not been answered for. The last is being asked about.
    offers: Vec<Draft>,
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
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    fn draft(&self) -> Draft {
        Draft {
            base: self.base,
            map: self.document.bytes(),
        }
    }

    /// Call it after every change to the document.
    pub fn changed(&mut self) -> Vec<Effect> {
        let work = self.draft();
        self.is_unsaved = work.map != self.saved;
        if self.checking != Checking::Idle {
            self.checking = Checking::Outdated;
            return Vec::new();
        }
        self.checking = Checking::UnderWay;
        let job = CheckJob::new(&self.document, work, self.is_unsaved);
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

    pub fn is_saved_as(&mut self, bytes: Vec<u8>) -> Vec<Effect> {
        self.base = Some(Fingerprint::of(&bytes));
        self.saved = bytes;
        self.changed()
    }

    pub fn ask_to_overwrite(&self) -> Vec<Effect> {
        vec![Effect::push(Question {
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
            heading: "Unsaved work",
            text,
            yes: "bring the work back",
            no: "throw it away",
        }))
    }

    /// The question is about a draft while there are offers, and about overwriting after that.
    pub fn answer_yes(&mut self) -> Vec<Effect> {
        let Some(draft) = self.offers.pop() else {
            return self.save_over(Overwrite::Anything);
        };
        // Older drafts stay for the next time.
        self.offers.clear();
        let restored = match Document::open(&draft.map, self.document.dialect != Dialect::Cub) {
            Ok(restored) => restored,
            Err(cause) => return vec![Effect::Say(format!("The draft {cause}"))],
        };
        self.document.replace_with(&restored);
        self.base = draft.base;
        let mut effects = vec![request(EditorRequest::Adopt(draft))];
        effects.extend(self.changed());
        effects
    }

    pub fn answer_no(&mut self) -> Vec<Effect> {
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
