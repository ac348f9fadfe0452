//! Checking, showing, editing and handing on the visitor's maps.

use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

use super::Page;
use crate::features::Features;
use crate::format::link::LinkedMap;
use crate::format::{Loader, NamedImage, Pack, Source};
use crate::shell::protocol::{EditorRequest, Reply, ServiceRequest};
use crate::shell::{Intent, Place};
use crate::{Level, Report, Rules};

/// It keeps the images that it has decoded, so that typing stays quick. Make a new one when files
/// have been added.
#[wasm_bindgen]
pub struct MapChecker {
    judging: Loader,
    lenient: Loader,
}

#[wasm_bindgen]
impl MapChecker {
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &str) -> Self {
        let named = Rules::NAMED.iter().find(|(name, _)| *name == rules);
        let rules = named.map(|&(_, rules)| rules).unwrap_or_default();
        Self {
            judging: Loader::new(rules, Features::BUILT).thorough(),
            lenient: Loader::new(Rules::Lenient, Features::BUILT),
        }
    }

    /// The JSON of `cub3d check`.
    pub fn check(&mut self, path: &str) -> String {
        let path = Path::new(path);
        report_of(self.judging.load(path)).to_json(path).to_string()
    }
}

fn report_of(loaded: Result<Level, Report>) -> Report {
    loaded.map_or_else(|report| report, |level| level.warnings().clone())
}

#[wasm_bindgen]
impl Page {
    /// Returns whether it can be played at all. Whoever has walked about in it stays in place.
    #[wasm_bindgen(js_name = showMap)]
    pub fn show_map(&mut self, checker: &mut MapChecker, path: &str) -> bool {
        let Ok(level) = checker.lenient.load(Path::new(path)) else {
            if self.shell.has_editor() {
                self.shell.show(&Level::bare_cell());
                self.serve();
            }
            return false;
        };
        let is_in_play = self.shell.place() == Place::Playing && !self.shell.has_editor();
        let is_paused = self.shell.place() == Place::PauseMenu && !self.shell.has_editor();
        let shown = self.shell.game();
        let is_same = (is_in_play || is_paused) && shown.level.source == level.source;
        let has_moved = shown.position() != shown.restarted().position();
        self.has_walked = is_same && (self.has_walked || has_moved);
        if is_paused {
            self.shell.ask(Intent::Back);
        }
        if self.has_walked {
            self.shell.answer(Reply::Reloaded(Box::new(level)));
        } else {
            self.shell.show(&level);
        }
        self.serve();
        true
    }

    /// With its title card. Returns whether it can be played at all.
    #[wasm_bindgen(js_name = playMap)]
    pub fn play_map(&mut self, path: &str) -> bool {
        let Ok(level) = Level::load(path, Rules::Lenient) else {
            return false;
        };
        self.shell.answer(Reply::Level(Box::new(level)));
        self.serve();
        true
    }

    #[wasm_bindgen(js_name = showTitleMenu)]
    pub fn show_title_menu(&mut self) {
        if self.shell.has_editor() {
            self.ask_services(ServiceRequest::LoadLevel(Source::first_built_in()));
            self.serve();
        }
        self.shell.open_title_menu();
        self.serve();
    }

    /// Without a path, the map that is shown.
    pub fn edit(&mut self, path: Option<String>) {
        let source = match path {
            Some(path) => Source::File(path.into()),
            None => self.shell.game().level.source.clone(),
        };
        // An editor that is open has to close first, and keep its draft.
        if self.shell.has_editor() {
            self.shell.show(&Level::bare_cell());
            self.serve();
        }
        self.open_editor(&source);
        self.serve();
    }

    /// Tells the editor that images have been added, or that another tab has stored its map.
    #[wasm_bindgen(js_name = lookAgain)]
    pub fn look_again(&mut self) {
        self.ask_services(ServiceRequest::Editor(EditorRequest::LookAgain));
        self.serve();
    }

    /// The fragment of a link to the map, or else the reason that it has none. Without a path,
    /// the map is that of the editor or the game.
    pub fn link(&mut self, path: Option<String>) -> Result<String, JsError> {
        let parcel = self.parcel(path)?;
        if !parcel.images.is_empty() {
            return Err(JsError::new("A link cannot hold the map's own images."));
        }
        let map = LinkedMap {
            name: parcel.name(),
            bytes: parcel.bytes,
        };
        (map.fragment()).ok_or_else(|| JsError::new("The map is too long for a link."))
    }

    /// The same map as a file, or with its images as a zip.
    pub fn download(&mut self, path: Option<String>) -> Result<(), JsError> {
        let parcel = self.parcel(path)?;
        let name = parcel.name();
        if parcel.images.is_empty() {
            self.host.download(&name, parcel.bytes);
        } else {
            self.host
                .download(&format!("{name}.zip"), parcel.into_zip()?);
        }
        Ok(())
    }
}

impl Page {
    fn parcel(&mut self, path: Option<String>) -> Result<Parcel, JsError> {
        let (path, bytes) = match path {
            Some(path) => (path.clone().into(), Source::File(path.into()).bytes()?),
            None if self.shell.has_editor() => (self.edited.clone(), self.shell.map_bytes()),
            None => {
                let path = self.shell.game().level.source.path().to_owned();
                (path, self.shell.map_bytes())
            }
        };
        let loaded = Loader::new(Rules::Lenient, Features::BUILT).parse(&bytes, &path);
        Ok(Parcel {
            path,
            bytes,
            images: report_of(loaded).named_images,
        })
    }
}

/// A map and the images of its own.
struct Parcel {
    path: PathBuf,
    bytes: Vec<u8>,
    images: Vec<NamedImage>,
}

impl Parcel {
    fn name(&self) -> String {
        Source::File(self.path.clone()).name()
    }

    fn into_zip(self) -> Result<Vec<u8>, JsError> {
        let mut pack = Pack::default();
        let added = pack.add_map(&self.path, &self.bytes, &self.images);
        added
            .and_then(|()| pack.zip())
            .map_err(|cause| JsError::new(&cause))
    }
}
