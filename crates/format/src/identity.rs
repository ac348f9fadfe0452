//! Telling maps apart, and finding the text that a built-in level had in an earlier release.
//!
//! Recordings, saves and best times hold these hashes, so neither may ever change. Both ignore the
//! encoding, line ends, empty lines and trailing blanks.

use std::path::Path;

use super::source::{MAPS, Source};
use super::{cub, file, printable_path, text};
use crate::digest::Digest;
use crate::storage::storage;

/// Every text that a built-in level has been released with, each in a file named `HASH-NAME`.
const RELEASED: &str = "released";

fn hash_lines<'a>(lines: impl Iterator<Item = &'a str>) -> u64 {
    let mut digest = Digest::default();
    for line in lines.filter(|line| !line.is_empty()) {
        digest.bytes(line.as_bytes());
        digest.bytes(b"\n");
    }
    digest.finish()
}

pub fn hash(map: &str) -> u64 {
    hash_lines(text::lines(map).map(|line| line.text))
}

/// The [`hash`] of a `.cub` map with its comments removed.
pub fn hash_without_comments(map: &str) -> u64 {
    let lines = text::lines(map).map(|line| line.text);
    hash_lines(lines.filter(|line| !cub::is_comment(line)))
}

/// A Windows-1252 map decoded as Latin-1, which is how db25075 read it. That version's recordings
/// and best times hold hashes of this text, which differs in characters such as curly quotes.
pub(super) fn as_latin1(map: &str) -> String {
    let (bytes, ..) = encoding_rs::WINDOWS_1252.encode(map);
    encoding_rs::mem::decode_latin1(&bytes).into_owned()
}

/// The released text of the built-in level that has `map`'s file name and this [`hash`], if any.
pub fn released(map: &Path, hash: u64) -> Option<&'static str> {
    let name = map.file_name()?.to_str()?;
    MAPS.get_file(format!("{RELEASED}/{hash:016x}-{name}"))?
        .contents_utf8()
}

pub fn all_released() -> impl Iterator<Item = &'static str> {
    let files = MAPS
        .get_dir(RELEASED)
        .into_iter()
        .flat_map(|folder| folder.files());
    files.filter_map(|file| file.contents_utf8())
}

impl Source {
    /// Whether the map at this source, with this [`hash`], is a current or released version of one
    /// of our levels. A copy inside a project does not count.
    pub fn is_ours(&self, map_hash: u64) -> bool {
        let name = self.path().file_name().unwrap_or_default();
        let today = MAPS.get_file(name).and_then(|file| file.contents_utf8());
        let has_our_text = today.is_some_and(|text| hash(text) == map_hash)
            || released(self.path(), map_hash).is_some();
        matches!(self, Self::BuiltIn(_))
            || (has_our_text && storage().project_of(self.path()).is_none())
    }

    /// Identifies the map regardless of its text: by name for one of our levels, otherwise by full
    /// path.
    pub fn home(&self, map_hash: u64) -> String {
        if self.is_ours(map_hash) {
            return self.name();
        }
        printable_path(&file::resolved(self.path()).unwrap_or_else(|| self.path().into()))
    }

    /// The text that a run was recorded on, if the map is a built-in level that has been replaced
    /// since.
    pub fn replaced_text(&self, recorded: u64) -> Option<&'static str> {
        let old = released(self.path(), recorded)?;
        let bytes = self.bytes().unwrap_or_default();
        let is_same = text::decode(&bytes).is_ok_and(|text| hash(&text) == recorded);
        if is_same { None } else { Some(old) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_of_the_first_release_is_kept_by_its_hash() {
        let maps = crate::testing::samples().join("8ef5457/maps");
        let mut count = 0;
        for (folder, extension) in [
            ("", "cub"),
            ("classic", "ber"),
            ("pacman", "ber"),
            ("celeste", "ber"),
        ] {
            let paths = maps
                .join(folder)
                .read_dir()
                .unwrap()
                .map(|entry| entry.unwrap().path());
            for path in paths.filter(|path| path.extension() == Some(extension.as_ref())) {
                let text = std::fs::read_to_string(&path).unwrap();
                assert_eq!(released(&path, hash(&text)), Some(text.as_str()));
                count += 1;
            }
        }
        assert_eq!(count, 18);
    }

    #[test]
    fn each_released_text_is_named_by_its_hash() {
        let files = MAPS.get_dir(RELEASED).unwrap().files();
        let mut count = 0;
        for file in files {
            let hash = hash(file.contents_utf8().unwrap());
            let name = file.path().file_name().unwrap().to_string_lossy();
            assert!(name.starts_with(&format!("{hash:016x}-")), "{name}");
            count += 1;
        }
        assert_eq!(count, 28);
    }

    #[test]
    fn a_windows_map_keeps_the_hash_that_it_had_as_latin1() {
        let bytes = [crate::testing::KEYS.as_bytes(), b"# Bob\x92s\x85\n1N1"].concat();
        let level = crate::Level::from_bytes(&bytes, "a.cub", crate::Rules::Lenient).unwrap();
        let latin1: String = bytes.iter().copied().map(char::from).collect();
        assert!(level.text.contains("Bob\u{2019}s") && level.hash() != hash(&latin1));
        assert!(level.has_hash(hash(&latin1)));
    }
}
