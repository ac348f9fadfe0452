//! The map editor. What it does to a map is in [`crate::edit`], and how it looks in [`crate::view::editor`].

mod checker;
mod drafts;
mod file;
mod input;

use glam::{DVec2, IVec2, UVec2, Vec2};

use self::checker::{Checked, Checker};
use self::drafts::{Draft, Offer};
use self::file::MapFile;
use crate::edit::Document;
use crate::edit::tools::Tool;
use crate::format::{LoadOptions, Source};
use crate::game::Setup;
use crate::render::scene::Scene;
use crate::view::editor::{EditorUi, Panes, Zoom};
use crate::view::{Card, ShellUi};
use crate::{Error, Game};

/// Something that only the user can decide.
enum Question {
    /// With the unsaved work of an earlier run.
    Restore(Offer),
    Overwrite,
}

pub(super) struct Editor {
    document: Document,
    file: MapFile,
    checker: Checker,
    checked: Checked,
    /// What the live view shows. It never ticks.
    camera: Game,
    question: Option<Question>,
    /// Drafts that have not been asked about yet, newest last.
    offers: Vec<Offer>,
    is_unsaved: bool,
    tool: Tool,
    brush: usize,
    size: UVec2,
    /// `None` until the map has been fitted to the window.
    zoom: Option<Zoom>,
    cursor: Vec2,
    /// Where the stroke began, or for the pencil, where it last was.
    anchor: Option<IVec2>,
    is_panning: bool,
    modifiers: winit::keyboard::ModifiersState,
    typing: Option<(usize, String)>,
}

impl Editor {
    /// `on_checked` is called, from another thread, when there is something to [`Self::receive`].
    pub fn open(
        source: &Source,
        load_options: LoadOptions,
        on_checked: impl Fn() + Send + 'static,
    ) -> Result<Self, Error> {
        let (file, document) = MapFile::open(source, super::store::data_dir().as_deref())?;
        let (mut offers, warnings) = file.drafts.offers();
        crate::console::warn(warnings);
        offers.retain(|offer| !file.holds(&offer.draft.map));
        let (checker, checked) = Checker::start(&document, &file, load_options, on_checked);
        Ok(Self {
            camera: Game::new(&checked.level),
            question: offers.pop().map(Question::Restore),
            offers,
            document,
            file,
            checker,
            checked,
            is_unsaved: false,
            tool: Tool::Pencil,
            brush: 0,
            size: UVec2::ONE,
            zoom: None,
            cursor: Vec2::NEG_ONE,
            anchor: None,
            is_panning: false,
            modifiers: Default::default(),
            typing: None,
        })
    }

    /// Call it after every change to the document.
    fn changed(&mut self) {
        let bytes = self.document.bytes();
        self.is_unsaved = !self.file.holds(&bytes);
        let draft = self.is_unsaved.then(|| Draft {
            base: self.file.base,
            map: bytes.clone(),
        });
        self.checker.check(&self.document, bytes, draft);
    }

    /// Takes in the latest check. The error is that the work could not be kept safe.
    pub fn receive(&mut self) -> Result<(), Error> {
        let Some(mut checked) = self.checker.latest() else {
            return Ok(());
        };
        let (token, failure) = (
            self.checked.brushes[self.brush].token,
            checked.draft_failure.take(),
        );
        if checked
            .brushes
            .get(self.brush)
            .is_none_or(|brush| brush.token != token)
        {
            self.brush = checked
                .brushes
                .iter()
                .position(|brush| brush.token == token)
                .unwrap_or(0);
        }
        self.checked = checked;
        self.place_camera(self.camera.setup.position, self.camera.setup.angle);
        failure.map_or(Ok(()), Err)
    }

    fn place_camera(&mut self, position: Option<DVec2>, angle: Option<f64>) {
        self.camera = Game::at_or_near(
            &self.checked.level,
            Setup {
                position,
                angle,
                ..Setup::default()
            },
        );
    }

    pub fn look_from(&mut self, game: &Game) {
        self.place_camera(Some(game.position().into()), Some(game.angle()));
    }

    /// The map as it is now, saved or not, played from the cursor if that is on floor.
    pub fn try_out(&self, setup: Setup) -> Result<Game, Error> {
        let level = self
            .checker
            .load(
                &self
                    .document
                    .bytes_without_empty_rows()
                    .unwrap_or_else(|| self.document.bytes()),
            )
            .map_err(Error::Map)?;
        Ok(Game::at_or_near(
            &level,
            Setup {
                position: self.hovered().map(crate::grid::center),
                angle: Some(self.camera.angle()),
                ..setup
            },
        ))
    }

    fn save(&mut self, even_over_changes: bool) -> Result<(), Error> {
        if self.file.has_changed_on_disk() && !even_over_changes {
            self.question = Some(Question::Overwrite);
            return Ok(());
        }
        self.document.commit();
        self.file.save(self.document.bytes())?;
        self.changed();
        Ok(())
    }

    /// Before it is closed: makes sure that unsaved work will be offered back.
    pub fn keep_work(&mut self) -> Result<(), Error> {
        self.checker.wait();
        if self.is_unsaved {
            return self.file.keep_draft_anyhow(&Draft {
                base: self.file.base,
                map: self.document.bytes(),
            });
        }
        self.file.drafts.remove_own();
        Ok(())
    }

    fn restore(&mut self, offer: &Offer) -> Result<(), Error> {
        let work = Document::open(
            &offer.draft.map,
            crate::format::is_ber_name(&self.file.path),
        );
        self.document
            .replace_with(&work.map_err(|cause| Error::Input(format!("the draft {cause}")))?);
        self.file.base = offer.draft.base;
        self.changed();
        // Only once the work is in this editor's own draft may the other go.
        self.checker.wait();
        self.file.drafts.keep(&offer.draft)?;
        offer.remove();
        Ok(())
    }

    pub fn question(&self) -> Option<Card> {
        let (heading, subtitle, yes, no) = match self.question.as_ref()? {
            Question::Restore(offer) if !self.file.is_base_of(&offer.draft) => (
                "Unsaved work",
                "It may lack changes that have been made to the file since.",
                "bring the work back",
                "throw it away",
            ),
            Question::Restore(_) => (
                "Unsaved work",
                "This map was being edited, and was not saved.",
                "bring the work back",
                "throw it away",
            ),
            Question::Overwrite => (
                "Changed on disk",
                "Something else has saved this map meanwhile.",
                "save over that",
                "do not save",
            ),
        };
        let rows = [("Y", yes), ("N", no)]
            .map(|(key, action)| (key.into(), action.into()))
            .into();
        Some(Card {
            heading: Some(heading.into()),
            subtitle: subtitle.into(),
            rows,
            ..Card::default()
        })
    }

    fn panes(&self) -> Panes {
        Panes::new(self.size, self.checked.brushes.len())
    }

    fn zoom(&self) -> Zoom {
        self.zoom
            .unwrap_or_else(|| Zoom::fitting(self.document.size(), self.panes().grid))
    }

    fn hovered(&self) -> Option<IVec2> {
        let grid = self.panes().grid;
        let cell = self
            .zoom()
            .point_at(self.cursor, grid)
            .floor()
            .clamp(DVec2::splat(-1e5), DVec2::splat(1e5))
            .as_ivec2();
        (grid.contains(self.cursor) || self.anchor.is_some()).then_some(cell)
    }

    pub fn compose(&mut self, size: UVec2, shell_ui: &ShellUi) -> &Scene {
        self.size = size;
        let (hovered, zoom, cells) = (
            self.hovered(),
            *self.zoom.insert(self.zoom()),
            self.document.size(),
        );
        let place = hovered
            .map(|cell| format!(", at {},{}", cell.x, cell.y))
            .unwrap_or_default();
        let findings = self.checked.report.findings().iter().map(|finding| {
            (
                finding
                    .line()
                    .zip(finding.column())
                    .and_then(|(line, column)| self.document.cell_of(line, column)),
                finding.message(),
            )
        });
        let editor_ui = EditorUi {
            document: &self.document,
            brushes: &self.checked.brushes,
            brush: self.brush,
            tool: self.tool,
            zoom,
            hovered,
            anchor: self.anchor,
            findings: findings.collect(),
            typing: self
                .typing
                .as_ref()
                .map(|(key, value)| (*key, value.as_str())),
            status: format!(
                "{}, {}x{} cells, {}{place}",
                self.file.name(),
                cells.x,
                cells.y,
                if self.is_unsaved {
                    "not saved"
                } else {
                    "saved"
                }
            ),
        };
        self.checked
            .view
            .compose_editor(&editor_ui, &self.camera, size, shell_ui)
    }
}
