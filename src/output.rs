//! Writing a file so that a failure leaves what was there before: into a temporary file, which is then renamed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use image::codecs::png::PngEncoder;
use image::{ImageEncoder, RgbaImage};

use crate::Error;

pub(crate) struct Output {
    file: BufWriter<File>,
    temporary: PathBuf,
    /// As the user wrote it, and with its links followed.
    path: PathBuf,
    target: PathBuf,
}

impl Output {
    /// Fails at once if the file could not be written, so call it before the slow work.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Err(Error::cannot_write(path, "it is not a regular file"));
        }
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(Error::cannot_write(path, "it is read-only"));
        }
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        let temporary = target.with_file_name(format!(".{name:.100}.{}.tmp", std::process::id()));
        let file = File::create(&temporary).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Error::cannot_write(path, "its folder does not exist"),
            _ => Error::cannot_write(path, error),
        })?;
        if let Some(existing) = existing {
            // Some file systems have no permissions to keep.
            _ = file.set_permissions(existing.permissions());
        }
        Ok(Self { file: BufWriter::new(file), temporary, path: path.to_owned(), target })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn writer(&mut self) -> &mut impl Write {
        &mut self.file
    }

    pub fn write_bytes(mut self, bytes: &[u8]) -> Result<(), Error> {
        self.file.write_all(bytes).map_err(|error| Error::cannot_write(&self.path, error))?;
        self.commit()
    }

    pub fn write_png(mut self, image: &RgbaImage) -> Result<(), Error> {
        PngEncoder::new(&mut self.file)
            .write_image(image, image.width(), image.height(), image::ExtendedColorType::Rgba8)
            .map_err(|error| Error::cannot_write(&self.path, error))?;
        self.commit()
    }

    pub fn commit(mut self) -> Result<(), Error> {
        let written = self.file.flush().and_then(|()| self.file.get_ref().sync_all());
        written
            .and_then(|()| fs::rename(&self.temporary, &self.target))
            .map_err(|error| Error::cannot_write(&self.path, error))
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // Already gone after a commit.
        _ = fs::remove_file(&self.temporary);
    }
}
