//! From the path that a map writes to a file on this machine.
//!
//! Most maps assume one working directory, usually their repository's root, so a path is tried from
//! several roots. Only if it exists under none is it matched fuzzily: case ignored, an extension
//! appended, leading folders dropped.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::Image;
use crate::file::{self, Files, IMAGE_EXTENSIONS, is_image_name};
use crate::storage::storage;
use crate::text;

const PARENT_LEVELS: usize = 4;
/// No system opens a longer path, and fuzzy matching of one would be slow.
const MAX_PATH_LENGTH: usize = 4096;
const MAX_PARTS_KEPT: usize = 16;

/// What an image's name resolved to.
pub(crate) enum Located {
    Builtin(Image),
    File {
        path: PathBuf,
        /// The name that the map should have used, if it is not the one it did.
        guess: Option<String>,
    },
}

impl Located {
    fn file(path: PathBuf, guess: Option<String>) -> Self {
        let path = file::resolved(&path).unwrap_or(path);
        Self::File { path, guess }
    }
}

/// The sorted names in each folder looked into.
#[derive(Default)]
pub(super) struct FolderCache {
    pub files: Files,
    names: HashMap<PathBuf, Vec<String>>,
}

impl FolderCache {
    fn names(&mut self, folder: &Path) -> &[String] {
        self.names.entry(folder.to_owned()).or_insert_with(|| {
            let names = self.files.names_in(folder).into_iter();
            let mut names: Vec<String> = names.filter_map(|name| name.into_string().ok()).collect();
            names.sort();
            names
        })
    }

    /// The name as the folder spells it.
    fn spelling(&mut self, folder: &Path, name: &str) -> Option<String> {
        if name == ".." || self.files.exists(&folder.join(name)) {
            return Some(name.to_owned());
        }
        self.names(folder)
            .iter()
            .find(|known| known.eq_ignore_ascii_case(name))
            .cloned()
    }

    /// Follows folder names from `root`, ignoring case. The path returned is relative to `root`.
    fn descend(&mut self, root: &Path, names: &[&str]) -> Option<PathBuf> {
        let mut path = PathBuf::new();
        for name in names {
            let spelling = self.spelling(&root.join(&path), name)?;
            path.push(spelling);
        }
        Some(path)
    }
}

/// The folders that a relative path may start from, nearest first.
pub(crate) struct SearchPath {
    roots: Vec<PathBuf>,
    /// The zip or project that contains the map, if any. No image outside it is looked up.
    sandbox_root: Option<PathBuf>,
}

impl SearchPath {
    pub fn around(map: &Path) -> Self {
        let folder = map
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let folder = file::resolved(folder).unwrap_or_else(|| folder.to_owned());
        let near = folder
            .ancestors()
            .take(1 + PARENT_LEVELS)
            .map(Path::to_owned);
        let zip = file::archive_of(map).and_then(file::resolved);
        let project = storage().project_of(map);
        let mut roots: Vec<PathBuf> = match (&zip, &project) {
            (Some(zip), _) => near.filter(|root| root.starts_with(zip)).collect(),
            (_, Some(project)) => {
                let within = near.filter(|root| root.starts_with(project));
                within.chain([project.clone()]).collect()
            }
            _ => near.chain([PathBuf::from(".")]).collect(),
        };
        roots.dedup();
        let sandbox_root = zip.or(project);
        Self {
            roots,
            sandbox_root,
        }
    }

    /// Whether the map is in a zip whose names may have been misread.
    pub fn is_among_legacy_names(&self) -> bool {
        self.sandbox_root
            .as_deref()
            .is_some_and(file::has_legacy_names)
    }

    pub fn beside_map(&self, written: &str) -> PathBuf {
        let root = self.roots.first();
        root.map_or(written.into(), |root| root.join(written))
    }

    /// The error is a similar path that exists, if there is one.
    pub(super) fn find(
        &self,
        written: &str,
        folders: &mut FolderCache,
    ) -> Result<Located, Option<String>> {
        if written.len() > MAX_PATH_LENGTH {
            return Err(None);
        }
        let written = written.replace('\\', "/");
        // A drive or a root would lead out of the zip on some system, so it is treated as a plain
        // name inside it.
        let written = match self.sandbox_root {
            Some(_) => written.replace(':', "_").trim_start_matches('/').to_owned(),
            None => written,
        };
        match self.find_exact(&written, &folders.files) {
            Some(path) => Ok(Located::file(path, None)),
            None => self.find_fuzzy(&written, folders),
        }
    }

    fn find_exact(&self, written: &str, files: &Files) -> Option<PathBuf> {
        // macOS stores accents decomposed, and treats both forms as the same name.
        let mut forms: Vec<String> = vec![
            written.into(),
            written.nfc().collect(),
            written.nfd().collect(),
        ];
        forms.dedup();
        let paths = || {
            let roots = self.roots.iter();
            roots.flat_map(|root| forms.iter().map(|form| root.join(form)))
        };
        let regular = paths().find(|path| files.is_file(path));
        // A folder or a pipe of that name is returned too, so that the reader can say why it is
        // refused.
        regular.or_else(|| paths().find(|path| files.exists(path)))
    }

    /// The error is a similar path that exists, if there is one.
    fn find_fuzzy(
        &self,
        written: &str,
        folders: &mut FolderCache,
    ) -> Result<Located, Option<String>> {
        let parts: Vec<&str> = written
            .split('/')
            .filter(|part| !matches!(*part, "" | "."))
            .collect();
        let (name, parents) = parts.split_last().ok_or(None)?;
        let mut routes = Vec::new();
        if Path::new(written).has_root() {
            routes.push((Path::new("/"), parents));
        }
        let first_kept = parents.len().saturating_sub(MAX_PARTS_KEPT);
        for dropped in first_kept..=parents.len() {
            for root in &self.roots {
                routes.push((root, &parents[dropped..]));
            }
        }

        let files = folders.files.clone();
        let mut similar = None;
        for (root, parents) in routes {
            let Some(relative) = folders.descend(root, parents) else {
                continue;
            };
            let folder = root.join(&relative);
            let shown_folder = if root == Path::new("/") {
                &folder
            } else {
                &relative
            };
            let shown = |name: &str| shown_folder.join(name).to_string_lossy().into_owned();
            let mut spellings = [""]
                .iter()
                .chain(&IMAGE_EXTENSIONS)
                .filter_map(|end| folders.spelling(&folder, &format!("{name}{end}")));
            if let Some(name) = spellings.find(|name| files.is_file(&folder.join(name))) {
                return Ok(Located::file(folder.join(&name), Some(shown(&name))));
            }
            if similar.is_none() {
                similar = similar_image(name, folders.names(&folder)).map(shown);
            }
        }
        Err(similar)
    }
}

/// An image with the same stem, or else one whose name differs by a typo.
fn similar_image<'a>(name: &str, names: &'a [String]) -> Option<&'a str> {
    let images = || {
        names
            .iter()
            .map(String::as_str)
            .filter(|name| is_image_name(name))
    };
    let same_stem =
        images().find(|image| Path::new(image).file_stem() == Path::new(name).file_stem());
    same_stem.or_else(|| text::nearest(name, images()))
}
