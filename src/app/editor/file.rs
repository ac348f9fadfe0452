//! The edited map's file.

use std::path::{Path, PathBuf};

use super::drafts::{Draft, Drafts, Fingerprint};
use crate::edit::Document;
use crate::format::{Source, file, is_ber_name, limits, printable_path};
use crate::output::Output;
use crate::{Error, console};

pub(super) struct MapFile {
    pub path: PathBuf,
    pub drafts: Drafts,
    /// What it held when it was opened or last saved.
    saved: Vec<u8>,
    /// What it held when the work began, which for restored work was in an earlier run.
    pub base: Option<Fingerprint>,
}

impl MapFile {
    /// A built-in map is saved to the working directory.
    pub fn open(source: &Source, data_dir: Option<&Path>) -> Result<(Self, Document), Error> {
        let path = if matches!(source, Source::BuiltIn(_)) {
            PathBuf::from(source.name())
        } else {
            source.path().to_owned()
        };
        let refusal = |cause: &dyn std::fmt::Display| {
            Error::Input(format!("cannot edit {}: the file {cause}", source.name()))
        };
        let saved = source.bytes().map_err(|error| refusal(&error))?;
        let document =
            Document::open(&saved, is_ber_name(&path)).map_err(|cause| refusal(&cause))?;
        let drafts = Drafts::new(&path, data_dir);
        Ok((
            Self {
                path,
                drafts,
                base: Some(Fingerprint::of(&saved)),
                saved,
            },
            document,
        ))
    }

    pub fn name(&self) -> String {
        printable_path(&self.path)
    }

    pub fn holds(&self, bytes: &[u8]) -> bool {
        self.saved == bytes
    }

    pub fn is_base_of(&self, draft: &Draft) -> bool {
        draft.base == Some(Fingerprint::of(&self.saved))
    }

    pub fn has_changed_on_disk(&self) -> bool {
        let is_base = |bytes: Vec<u8>| Some(Fingerprint::of(&bytes)) == self.base;
        self.path.exists() && !file::read(&self.path, limits::TEXT_FILE_BYTES).is_ok_and(is_base)
    }

    pub fn save(&mut self, bytes: Vec<u8>) -> Result<(), Error> {
        Output::create(&self.path)?.write_bytes(&bytes)?;
        self.base = Some(Fingerprint::of(&bytes));
        self.saved = bytes;
        Ok(())
    }

    /// As a draft, or failing that as a plain copy beside the map or in the temporary folder.
    pub fn keep_draft_anyhow(&self, draft: &Draft) -> Result<(), Error> {
        let Err(error) = self.drafts.keep(draft) else {
            console::note(format_args!(
                "{} is not saved; editing it again will offer the work back",
                self.name()
            ));
            return Ok(());
        };
        let name = Path::new(&format!("unsaved-{}", std::process::id()))
            .with_added_extension(self.path.extension().unwrap_or_default());
        let mut places = [
            self.path.with_file_name(&name),
            std::env::temp_dir().join(&name),
        ]
        .into_iter();
        let copy = places.find(|place| {
            Output::create_new(place)
                .and_then(|output| output.write_bytes(&draft.map))
                .is_ok()
        });
        console::note(format_args!(
            "the unsaved work is in {}",
            printable_path(&copy.ok_or(error)?)
        ));
        Ok(())
    }
}

#[test]
fn a_failed_save_keeps_the_file() {
    use std::fs;
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("a.cub");
    fs::write(&map, "1N1").unwrap();
    let (mut file, _) = MapFile::open(&Source::File(map.clone()), None).unwrap();
    let mut permissions = fs::metadata(&map).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&map, permissions).unwrap();
    assert!(
        file.save(b"1S1".into())
            .unwrap_err()
            .to_string()
            .contains("read-only")
    );
    assert!(file.holds(b"1N1") && !file.has_changed_on_disk());
}
