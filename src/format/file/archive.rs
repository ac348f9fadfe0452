//! Zip files of maps and their images, in memory.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::kinds::{is_image_name, is_map_name};
use super::{ReadError, read_stream};
use crate::format::limits::{ARCHIVE_BYTES, ARCHIVE_ENTRIES, MIB};
use crate::format::text::printable;

/// Its path has no root and leads nowhere above.
pub(crate) struct ArchivedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// Whether it is a map or an image, and not the shadow of one that macOS puts beside it.
pub(crate) fn is_wanted(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    (is_map_name(path) || is_image_name(&name)) && !name.starts_with("._")
}

/// Its maps and images. Nothing else in it is unpacked.
pub(crate) fn unpack(zip: &[u8]) -> Result<Vec<ArchivedFile>, ReadError> {
    let damaged = |cause: &dyn ToString| {
        let cause = printable(&cause.to_string());
        ReadError::Unusable(format!("cannot be read as a zip: {cause}"))
    };
    let mut archive = ZipArchive::new(Cursor::new(zip)).map_err(|error| damaged(&error))?;
    if archive.len() > ARCHIVE_ENTRIES {
        let message = format!("holds more than the limit of {ARCHIVE_ENTRIES} files");
        return Err(ReadError::TooLarge(message));
    }
    let mut wanted = Vec::new();
    let mut total = 0u64;
    for index in 0..archive.len() {
        let entry = archive
            .by_index_raw(index)
            .map_err(|error| damaged(&error))?;
        if let Some(path) = entry.enclosed_name().filter(|path| is_wanted(path))
            && entry.is_file()
        {
            total = total.saturating_add(entry.size());
            wanted.push((index, path, entry.size()));
        }
    }
    if total > ARCHIVE_BYTES {
        let limit = ARCHIVE_BYTES / MIB;
        let message = format!("unpacks to more than the limit of {limit} MiB");
        return Err(ReadError::TooLarge(message));
    }
    let unpack_one = |(index, path, size)| {
        let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        // An entry may lie about its size.
        let bytes = read_stream(entry, size).map_err(|_| damaged(&"it is damaged"))?;
        Ok(ArchivedFile { path, bytes })
    };
    wanted.into_iter().map(unpack_one).collect()
}

pub(crate) fn pack(files: &[ArchivedFile]) -> ZipResult<Vec<u8>> {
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

    /// In the list at the zip's end, which is what readers go by.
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
        for cut in [&zip[..zip.len() / 2], b"", b"%PDF-1.7"] {
            assert!(refusal(cut).contains("cannot be read as a zip"));
        }
    }
}
