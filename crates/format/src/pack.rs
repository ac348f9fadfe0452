//! Packs maps with every image that they use, so that they can be played anywhere.
//!
//! The maps are at the pack's root. An image keeps its path if that stays under the root, so a tidy
//! map is packed byte for byte and its recordings still match. Other images move to `textures`.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::file::archive::{self, ArchivedFile};
use super::file::{self, is_image_name};
use super::image::{self, GivenImages};
use super::level::Level;
use super::limits::{ARCHIVE_BYTES, ARCHIVE_ENTRIES, MIB};
use super::report::NamedImage;
use super::text::{self, Encoding, printable_path};

#[derive(Default)]
pub struct Pack {
    files: Vec<ArchivedFile>,
    /// The paths in use, in lower case, since many file systems ignore case.
    taken: HashSet<String>,
    /// Maps each image's source file to its paths in the pack.
    placed: HashMap<PathBuf, Vec<String>>,
    bytes: u64,
    /// Reads the images, which may be in a zip.
    source: file::Files,
    /// If set, images come from here instead.
    given: Option<GivenImages>,
}

impl Pack {
    pub fn reading_with(source: file::Files) -> Self {
        Self {
            source,
            ..Self::default()
        }
    }

    /// A pack of one level with the text that it was loaded from. The map is the last file.
    pub fn of(level: &Level) -> Result<Self, String> {
        let mut pack = Self {
            given: level.given_images.clone(),
            ..Self::default()
        };
        let images = &level.warnings().named_images;
        pack.add_map(level.source.path(), level.text.as_bytes(), images)?;
        Ok(pack)
    }

    /// `images` are from the map's report.
    pub fn add_map(
        &mut self,
        path: &Path,
        bytes: &[u8],
        images: &[NamedImage],
    ) -> Result<(), String> {
        let name = Path::new(path.file_name().unwrap_or_default());
        if self.taken.contains(&name.to_string_lossy().to_lowercase()) {
            return Err(format!(
                "two maps are named {}; rename one",
                printable_path(name)
            ));
        }
        let mut renamed = Vec::new();
        for image in images {
            let place = self.place(image)?;
            if plain_path(image).as_ref() != Some(&place) {
                renamed.push((image, format!("./{place}")));
            }
        }
        let bytes = with_paths(bytes, renamed)?;
        self.add(name, bytes)
    }

    fn add(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(), String> {
        self.bytes += bytes.len() as u64;
        if self.bytes > ARCHIVE_BYTES || self.files.len() == ARCHIVE_ENTRIES {
            let limit = ARCHIVE_BYTES / MIB;
            return Err(format!(
                "a pack holds at most {limit} MiB, in {ARCHIVE_ENTRIES} files"
            ));
        }
        self.taken.insert(path.to_string_lossy().to_lowercase());
        self.files.push(ArchivedFile {
            path: path.to_owned(),
            bytes,
        });
        Ok(())
    }

    /// Adds the image if necessary, and returns its path in the pack.
    fn place(&mut self, image: &NamedImage) -> Result<String, String> {
        let wanted = plain_path(image);
        let known = self.placed.get(&image.file).map_or(&[][..], Vec::as_slice);
        let is_free = |place: &String| !self.taken.contains(&place.to_lowercase());
        if let Some(place) = wanted.as_ref().filter(|place| known.contains(place)) {
            return Ok(place.clone());
        }
        let wanted = wanted.filter(is_free);
        if let (None, Some(place)) = (&wanted, known.first()) {
            return Ok(place.clone());
        }
        let bytes = image.bytes(self.given.as_ref(), &self.source)?;
        let place = wanted.or_else(|| names_for(&image.file, &bytes).find(is_free));
        let place = place.unwrap_or_default();
        self.add(Path::new(&place), bytes)?;
        self.placed
            .entry(image.file.clone())
            .or_default()
            .push(place.clone());
        Ok(place)
    }

    pub fn files(&self) -> &[ArchivedFile] {
        &self.files
    }

    pub fn zip(&self) -> Result<Vec<u8>, String> {
        archive::pack(&self.files).map_err(|error| error.to_string())
    }
}

impl NamedImage {
    /// The image's file, as it is now.
    pub fn bytes(
        &self,
        given: Option<&GivenImages>,
        files: &file::Files,
    ) -> Result<Vec<u8>, String> {
        let bytes = image::read_image(&self.file, given, files);
        let refusal = |cause| format!("the image {} {cause}", printable_path(&self.file));
        bytes.map(Cow::into_owned).map_err(refusal)
    }
}

/// Whether the character means the same in a key, in a clause, in a zip and on any system.
fn is_safe(character: char) -> bool {
    !character.is_control() && !r#"\/:*?"<>|;,"#.contains(character)
}

/// The image's path as written, without any `./`, if that path is usable in a pack.
fn plain_path(image: &NamedImage) -> Option<String> {
    let parts: Vec<&str> = image
        .written
        .split('/')
        .filter(|part| *part != ".")
        .collect();
    let is_plain =
        |part: &&str| !part.is_empty() && !part.starts_with('.') && part.chars().all(is_safe);
    (image.is_exact && is_image_name(&image.written) && parts.iter().all(is_plain))
        .then(|| parts.join("/"))
}

/// Candidate paths for an image: its own name first, then numbered variants.
fn names_for(file: &Path, bytes: &[u8]) -> impl Iterator<Item = String> + use<> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let name = name.replace(|character| !is_safe(character), "_");
    let name = name.trim_start_matches('.').trim();
    let (stem, extension) = match name.rsplit_once('.').filter(|_| is_image_name(name)) {
        Some((stem, extension)) => (stem.to_owned(), extension.to_owned()),
        // In a zip, only the name distinguishes an image from files that are not unpacked.
        None => {
            let format = image::decode(bytes).map_or(image::PNG, |decoded| decoded.format);
            (
                name.to_owned(),
                format.to_lowercase().replace("xpm2", "xpm"),
            )
        }
    };
    let numbers = (2u32..).map(|number| format!("-{number}"));
    let endings = [String::new()].into_iter().chain(numbers);
    endings.map(move |ending| format!("textures/{stem}{ending}.{extension}"))
}

/// Replaces image paths in a map. The rest of the text, and its encoding, are preserved.
fn with_paths(bytes: &[u8], mut renamed: Vec<(&NamedImage, String)>) -> Result<Vec<u8>, String> {
    if renamed.is_empty() {
        return Ok(bytes.into());
    }
    let old = text::decode(bytes).map_err(|cause| format!("the map {cause}"))?;
    renamed.sort_by_key(|(image, _)| (image.line, image.column));
    let mut renamed = renamed.into_iter().peekable();
    let mut new = String::new();
    for (line, number) in old.split_inclusive(text::line_end(&old)).zip(1..) {
        let mut done = 0;
        while let Some((image, path)) = renamed.next_if(|(image, _)| image.line == number) {
            let before = line.chars().take(image.column - 1);
            let start: usize = before.map(char::len_utf8).sum();
            new += &line[done..start];
            new += &path;
            done = start + image.written.len();
        }
        new += &line[done..];
    }
    Ok(Encoding::of(bytes).encode(&new))
}
