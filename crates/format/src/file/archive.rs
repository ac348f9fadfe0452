//! Zip files of maps and their images, in memory.

use std::collections::HashSet;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, SUPPORTED_COMPRESSION_METHODS, ZipArchive, ZipWriter};

use super::kinds::{is_image_name, is_map_name};
use super::{ReadError, read_stream};
use crate::limits::{ARCHIVE_BYTES, ARCHIVE_ENTRIES, MIB};
use crate::text::{self, printable};

/// A file in a zip. Its path is relative, and never leaves the zip's root.
pub struct ArchivedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// Whether the path is a map or an image, and not a `._` metadata file from macOS.
pub fn is_wanted(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    (is_map_name(path) || is_image_name(&name)) && !name.starts_with("._")
}

/// A file in a zip.
struct ZipEntry {
    index: usize,
    path: PathBuf,
    size: u64,
    method: CompressionMethod,
}

fn unreadable(cause: impl ToString) -> ReadError {
    let cause = printable(&cause.to_string());
    ReadError::Unusable(format!("cannot be read as a zip: {cause}"))
}

/// Unpacks the zip's maps, its images, and any other file that one of the maps names. Nothing else
/// is unpacked.
pub fn unpack(zip: &[u8]) -> Result<Vec<ArchivedFile>, ReadError> {
    let mut archive = ZipArchive::new(Cursor::new(zip)).map_err(|error| match error {
        ZipError::InvalidArchive(_) | ZipError::Io(_) => {
            unreadable("it is cut short, damaged, or no zip")
        }
        other => unreadable(other),
    })?;
    if archive.len() > ARCHIVE_ENTRIES {
        let message = format!("holds more than the limit of {ARCHIVE_ENTRIES} files");
        return Err(ReadError::TooLarge(message));
    }
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(unreadable)?;
        let path = entry.enclosed_name().filter(|_| entry.is_file());
        entries.extend(path.map(|path| ZipEntry {
            index,
            path,
            size: entry.size(),
            method: entry.compression(),
        }));
    }
    let (wanted, others): (Vec<_>, _) = entries.into_iter().partition(|it| is_wanted(&it.path));
    let mut room = ARCHIVE_BYTES;
    let mut files = unpack_entries(&mut archive, wanted, &mut room)?;
    let named = named_by_maps(others, |entry| &entry.path, &files);
    files.extend(unpack_entries(&mut archive, named, &mut room)?);
    Ok(files)
}

/// `room` is how many more bytes may be unpacked.
fn unpack_entries(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    entries: Vec<ZipEntry>,
    room: &mut u64,
) -> Result<Vec<ArchivedFile>, ReadError> {
    for entry in &entries {
        *room = room.checked_sub(entry.size).ok_or_else(|| {
            let limit = ARCHIVE_BYTES / MIB;
            ReadError::TooLarge(format!("unpacks to more than the limit of {limit} MiB"))
        })?;
    }
    let unpack_one = |ZipEntry {
                          index,
                          path,
                          size,
                          method,
                      }| {
        let entry = archive.by_index(index).map_err(unreadable)?;
        if !SUPPORTED_COMPRESSION_METHODS.contains(&method) {
            let cause = format!("it is compressed with {method}; zip it again with Deflate");
            return Err(unreadable(cause));
        }
        // An entry may lie about its size.
        let bytes = read_stream(entry, size).map_err(|_| unreadable("it is damaged"))?;
        Ok(ArchivedFile { path, bytes })
    };
    entries.into_iter().map(unpack_one).collect()
}

/// The entries that a map names: the last word of the file name is also the last word of a key's
/// value or a clause. Images are recognised by content, so they may have any name.
pub fn named_by_maps<T>(
    mut entries: Vec<T>,
    path_of: impl Fn(&T) -> &Path,
    files: &[ArchivedFile],
) -> Vec<T> {
    let last_word = |path: &str| -> String {
        let word = path.trim_end().rsplit([' ', '\t', '/', '\\']).next();
        word.unwrap_or_default().to_lowercase().nfc().collect()
    };
    let word_of = |entry: &T| last_word(&path_of(entry).to_string_lossy());
    let mut unnamed: HashSet<String> = entries.iter().map(word_of).collect();
    let maps = files.iter().filter(|file| is_map_name(&file.path));
    for map in maps.filter_map(|map| text::decode(&map.bytes).ok()) {
        let values = map
            .split(['\n', '\r', ';'])
            .filter(|it| it.contains([' ', '\t']));
        for value in values {
            unnamed.remove(&last_word(value));
        }
    }
    entries.retain(|entry| !unnamed.contains(&word_of(entry)));
    entries
}

/// Whether any name in the zip is not UTF-8. Such a name is read as code page 437, which may be
/// wrong.
pub(super) fn has_legacy_names(zip: &[u8]) -> bool {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(zip)) else {
        return false;
    };
    (0..archive.len()).any(|index| {
        let entry = archive.by_index_raw(index);
        entry.is_ok_and(|entry| str::from_utf8(entry.name_raw()).is_err())
    })
}

pub fn pack(files: &[ArchivedFile]) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for ArchivedFile { path, bytes } in files {
        zip.start_file_from_path(path, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn zip_of(paths: &[&str]) -> Vec<u8> {
        let file = |path: &&str| ArchivedFile {
            path: path.into(),
            bytes: path.repeat(100).into_bytes(),
        };
        pack(&paths.iter().map(file).collect::<Vec<_>>()).unwrap()
    }

    /// A zip that claims this size in its central directory, which is what readers use.
    fn claiming(size: u32) -> Vec<u8> {
        let mut zip = zip_of(&["a.cub"]);
        let entry = zip
            .windows(4)
            .position(|start| start == b"PK\x01\x02")
            .unwrap();
        zip[entry + 24..][..4].copy_from_slice(&size.to_le_bytes());
        zip
    }

    fn refusal(zip: &[u8]) -> String {
        unpack(zip).err().unwrap().to_string()
    }

    #[test]
    fn only_maps_and_images_within_the_zip_are_unpacked() {
        let mut zip = zip_of(&["r/a.cub", "r/main.c", "r/._a.cub", "r/t/N.XPM", "xx/b.cub"]);
        while let Some(at) = zip.windows(8).position(|name| name == b"xx/b.cub") {
            zip[at..at + 2].copy_from_slice(b"..");
        }
        let files = unpack(&zip).unwrap();
        let paths: Vec<&Path> = files.iter().map(|file| file.path.as_path()).collect();
        assert_eq!(paths, ["r/a.cub", "r/t/N.XPM"].map(Path::new));
        assert_eq!(files[0].bytes, "r/a.cub".repeat(100).as_bytes());
    }

    #[test]
    fn a_zip_that_is_too_large_or_lies_or_is_cut_is_refused() {
        assert!(refusal(&claiming(1 << 30)).contains("limit of 256 MiB"));
        assert!(refusal(&claiming(9)).contains("damaged"));
        let zip = zip_of(&["a.cub"]);
        let mut bzip2 = zip.clone();
        let entry = zip.windows(4).position(|start| start == b"PK\x01\x02");
        bzip2[entry.unwrap() + 10] = 12;
        assert!(refusal(&bzip2).contains("compressed with Bzip2"));
        for cut in [&zip[..zip.len() / 2], b"", b"%PDF-1.7"] {
            assert!(refusal(cut).contains("cannot be read as a zip"));
        }
    }
}
