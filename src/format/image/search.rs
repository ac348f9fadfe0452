//! From the path that a map writes to a file on this machine.
//!
//! Most maps assume one working directory, usually their repository's root, so a path is tried from several roots.
//! Only when it exists under none is it bent: case ignored, an extension appended, leading folders dropped.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::Located;
use crate::format::text;

const PARENT_LEVELS: usize = 4;
const EXTENSIONS: [&str; 8] = [
    "", ".png", ".xpm", ".xpm42", ".bmp", ".gif", ".jpg", ".jpeg",
];
/// No system opens a longer path, and bending one would take long.
const LONGEST_PATH: usize = 4096;
const MOST_PARTS_KEPT: usize = 16;

/// The sorted names in each folder looked into.
#[derive(Default)]
pub(super) struct Folders(HashMap<PathBuf, Vec<String>>);

impl Folders {
    fn names(&mut self, folder: &Path) -> &[String] {
        self.0.entry(folder.to_owned()).or_insert_with(|| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let mut names: Vec<String> = entries
                .filter_map(|entry| entry.file_name().into_string().ok())
                .collect();
            names.sort();
            names
        })
    }

    /// The name as the folder spells it.
    fn spelling(&mut self, folder: &Path, name: &str) -> Option<String> {
        if name == ".." || folder.join(name).exists() {
            return Some(name.to_owned());
        }
        self.names(folder)
            .iter()
            .find(|known| known.eq_ignore_ascii_case(name))
            .cloned()
    }

    /// Follows folder names from `root`, ignoring case. The path returned is relative to `root`.
    fn descend(&mut self, root: &Path, names: &[&str]) -> Option<PathBuf> {
        names.iter().try_fold(PathBuf::new(), |path, name| {
            Some(path.join(self.spelling(&root.join(&path), name)?))
        })
    }
}

/// The folders that a relative path may start from, nearest first.
pub(crate) struct Search {
    roots: Vec<PathBuf>,
}

impl Search {
    pub fn around(map: &Path) -> Self {
        let folder = map
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        let near = folder
            .ancestors()
            .take(1 + PARENT_LEVELS)
            .map(Path::to_owned);
        Self {
            roots: near.chain([PathBuf::from(".")]).collect(),
        }
    }

    pub fn beside_map(&self, written: &str) -> PathBuf {
        self.roots[0].join(written)
    }

    /// The error is a similar path that exists, if there is one.
    pub(super) fn find(
        &self,
        written: &str,
        folders: &mut Folders,
    ) -> Result<Located, Option<String>> {
        if written.len() > LONGEST_PATH {
            return Err(None);
        }
        let written = written.replace('\\', "/");
        let located = |path: PathBuf, guess: Option<String>| Located::File {
            path: fs::canonicalize(&path).unwrap_or(path),
            guess,
        };
        let exact = || self.roots.iter().map(|root| root.join(&written));
        // A folder or a pipe of that name is returned too, for the reader to refuse by its kind.
        if let Some(path) = exact()
            .find(|path| path.is_file())
            .or_else(|| exact().find(|path| path.exists()))
        {
            return Ok(located(path, None));
        }

        let parts: Vec<&str> = written
            .split('/')
            .filter(|part| !matches!(*part, "" | "."))
            .collect();
        let (name, parents) = parts.split_last().ok_or(None)?;
        let from_top = Path::new(&written)
            .has_root()
            .then_some((Path::new("/"), parents));
        let first_kept = parents.len().saturating_sub(MOST_PARTS_KEPT);
        let from_roots = (first_kept..=parents.len()).flat_map(|dropped| {
            self.roots
                .iter()
                .map(move |root| (root.as_path(), &parents[dropped..]))
        });
        let mut similar = None;
        for (root, parents) in from_top.into_iter().chain(from_roots) {
            let Some(relative) = folders.descend(root, parents) else {
                continue;
            };
            let folder = root.join(&relative);
            let shown = if root == Path::new("/") {
                &folder
            } else {
                &relative
            };
            let shown = |name: &str| shown.join(name).to_string_lossy().into_owned();
            let mut spellings = EXTENSIONS
                .iter()
                .filter_map(|end| folders.spelling(&folder, &format!("{name}{end}")));
            if let Some(name) = spellings.find(|name| folder.join(name).is_file()) {
                return Ok(located(folder.join(&name), Some(shown(&name))));
            }
            similar = similar.or_else(|| similar_image(name, folders.names(&folder)).map(shown));
        }
        Err(similar)
    }
}

pub(crate) fn is_image_name(name: &str) -> bool {
    EXTENSIONS[1..]
        .iter()
        .any(|end| name.to_ascii_lowercase().ends_with(end))
}

/// An image with the same stem, or else one a slip of the finger away.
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
