//! The edited map's file, and the draft that keeps unsaved work safe.

use std::fs;
use std::path::{Path, PathBuf};

use crate::app::store::write_file;
use crate::digest::Digest;
use crate::edit::Document;
use crate::format::{Source, file, is_ber_name, limits, printable_path};
use crate::output::Output;
use crate::{Error, console};

/// A draft is this line, and then the map's bytes.
const SIGNATURE: &[u8] = b"cub3d-draft 1\n";

/// Where a map's draft is kept, or why it cannot be.
#[derive(Clone)]
pub(super) struct Drafts(Result<PathBuf, String>);

impl Drafts {
    /// Without bytes, there is nothing to keep.
    pub fn keep(&self, bytes: Option<&[u8]>) -> Result<(), Error> {
        match (&self.0, bytes) {
            (Ok(path), Some(bytes)) => write_file(path, &[SIGNATURE, bytes].concat()),
            (Err(cause), Some(_)) => Err(Error::System(format!("unsaved work cannot be kept safe: {cause}"))),
            (path, None) => {
                // Usually there is none.
                _ = path.as_ref().map(fs::remove_file);
                Ok(())
            }
        }
    }
}

pub(super) struct MapFile {
    pub path: PathBuf,
    pub drafts: Drafts,
    /// What it held when it was opened or last saved.
    saved: Vec<u8>,
}

impl MapFile {
    /// Also returns the draft of an earlier run, if there is one. A built-in map is saved to the working directory.
    pub fn open(source: &Source, data_folder: Option<PathBuf>) -> Result<(Self, Document, Option<Document>), Error> {
        let path =
            if matches!(source, Source::BuiltIn(_)) { PathBuf::from(source.name()) } else { source.path().to_owned() };
        let refusal =
            |cause: &dyn std::fmt::Display| Error::Input(format!("cannot edit {}: the file {cause}", source.name()));
        let saved = source.bytes().map_err(|error| refusal(&error))?;
        let document = Document::open(&saved, is_ber_name(&path)).map_err(|cause| refusal(&cause))?;

        let mut name = Digest::new();
        name.bytes(
            fs::canonicalize(&path)
                .or_else(|_| std::path::absolute(&path))
                .unwrap_or_default()
                .as_os_str()
                .as_encoded_bytes(),
        );
        let place = data_folder.map(|folder| folder.join("drafts").join(format!("{:016x}", name.finish())));
        let kept = place.as_ref().and_then(|place| file::read(place, 2 * limits::TEXT_FILE_BYTES).ok());
        let draft = kept.as_deref().map(|kept| Document::open(kept.strip_prefix(SIGNATURE)?, is_ber_name(&path)).ok());
        let drafts = Drafts(match (place, &draft) {
            (None, _) => Err("there is no home folder".into()),
            (Some(place), Some(None)) => {
                Err(format!("{} is damaged or from a newer cub3d, and is left as it is", place.display()))
            }
            (Some(place), _) => Ok(place),
        });
        let draft = draft.flatten().filter(|draft| draft.bytes() != saved);
        Ok((Self { path, drafts, saved }, document, draft))
    }

    pub fn name(&self) -> String {
        printable_path(&self.path)
    }

    pub fn holds(&self, bytes: &[u8]) -> bool {
        self.saved == bytes
    }

    pub fn has_changed_on_disk(&self) -> bool {
        self.path.exists() && !file::read(&self.path, limits::TEXT_FILE_BYTES).is_ok_and(|bytes| self.holds(&bytes))
    }

    pub fn save(&mut self, bytes: Vec<u8>) -> Result<(), Error> {
        Output::create(&self.path)?.write_bytes(&bytes)?;
        self.saved = bytes;
        Ok(())
    }

    /// As a draft, or failing that as a plain copy beside the map or in the temporary folder.
    pub fn keep_draft_anyhow(&self, bytes: &[u8]) -> Result<(), Error> {
        let Err(error) = self.drafts.keep(Some(bytes)) else {
            console::note(format_args!("{} is not saved; editing it again will offer the work back", self.name()));
            return Ok(());
        };
        let name = Path::new(&format!("unsaved-{}", std::process::id()))
            .with_added_extension(self.path.extension().unwrap_or_default());
        let mut places = [self.path.with_file_name(&name), std::env::temp_dir().join(&name)].into_iter();
        let copy = places.find(|place| Output::create_new(place).and_then(|output| output.write_bytes(bytes)).is_ok());
        console::note(format_args!("the unsaved work is in {}", copy.ok_or(error)?.display()));
        Ok(())
    }
}

#[test]
fn a_version_1_draft_is_offered_and_a_failed_save_keeps_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let (map, data) = (folder.path().join("a.cub"), Some(folder.path().join("data")));
    fs::write(&map, "1N1").unwrap();
    let (mut file, ..) = MapFile::open(&Source::File(map.clone()), data.clone()).unwrap();
    write_file(file.drafts.0.as_ref().unwrap(), include_bytes!("../../../tests/samples/v1/draft")).unwrap();
    assert_eq!(MapFile::open(&Source::File(map.clone()), data).unwrap().2.unwrap().bytes(), b"1111\n1N01\n1111\n");

    let mut permissions = fs::metadata(&map).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&map, permissions).unwrap();
    assert!(
        file.save(b"1S1".into()).unwrap_err().to_string().contains("read-only")
            && file.holds(b"1N1")
            && !file.has_changed_on_disk()
    );
}
