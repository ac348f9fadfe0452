//! Writing a file so that a failure leaves what was there before.
//!
//! The bytes go into a temporary file, which is then renamed. A rename would cut a file's hard
//! links, and may change its owner. For such a file the finished bytes are copied into it instead.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use image::RgbaImage;
use tempfile::{NamedTempFile, TempPath};

use crate::Error;
use crate::printable_path;

/// The most symbolic links that Linux follows.
const MAX_LINKS: usize = 40;

const TEMPORARY_PREFIX: &str = ".cub3d-";
const TEMPORARY_SUFFIX: &str = ".tmp";

const EXISTS: &str = "it already exists; choose another name";

/// The temporary files that exist. The lock is held while one is created or put in place, so that
/// neither step is interrupted.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every temporary file, and lets no other be made while `exit` ends the program.
pub fn abandon_all(exit: impl FnOnce()) {
    let unfinished = unfinished();
    for path in unfinished.iter() {
        _ = fs::remove_file(path);
    }
    exit();
}

/// Removes the temporary files that a killed program has left in a folder.
pub fn sweep(folder: &Path) {
    let _none_is_made = unfinished();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_temporary = name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX);
        let is_left = || File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok());
        if is_temporary && entry.path().is_file() && is_left() {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Refuses to overwrite one of the `inputs`, under any of its names. Each input comes with a
/// description, such as "the map".
pub fn refuse_overwriting_input<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = (&'static str, &'a Path)>,
) -> Result<(), Error> {
    // Comparing opens both, and opening a pipe would wait.
    let is_output = |input: &Path| {
        input.is_file()
            && output.is_file()
            && same_file::is_same_file(input, output).unwrap_or(false)
    };
    match inputs.into_iter().find(|(_, input)| is_output(input)) {
        None => Ok(()),
        Some((role, input)) => Err(Error::Input(format!(
            "cannot write {}: that would overwrite {role} {}\n help: choose another name",
            printable_path(output),
            printable_path(input)
        ))),
    }
}

/// Replaces or makes a file.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    Output::create(path)?.write_bytes(bytes)
}

/// Creates all of these files with their folders, or none of them. Never replaces a file.
pub fn write_new(files: &[(PathBuf, &[u8])]) -> Result<(), Error> {
    if let Some((path, _)) = files
        .iter()
        .find(|(path, _)| path.symlink_metadata().is_ok())
    {
        return Err(Error::cannot_write(path, EXISTS));
    }
    // The files and folders created so far.
    let mut made: Vec<&Path> = Vec::new();
    let written = files.iter().try_for_each(|(path, bytes)| {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<&Path> = path.ancestors().skip(1).take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder).map_err(|error| Error::cannot_write(folder, error))?;
            made.push(folder);
        }
        Output::create_new(path)?.write_bytes(bytes)?;
        made.push(path);
        Ok(())
    });
    if written.is_err() {
        for path in made.into_iter().rev() {
            _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
    written
}

/// How the finished bytes reach their file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Placement {
    Rename,
    RenameIfFree,
    CopyInto,
}

/// An entry of [`UNFINISHED`].
struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}

pub struct Output {
    file: BufWriter<File>,
    temporary: TempPath,
    _listed: Listed,
    placement: Placement,
    /// The path as the user wrote it.
    path: PathBuf,
    /// The path with its symbolic links followed.
    target: PathBuf,
}

impl Output {
    /// Fails at once if the file cannot be written, so call this before the slow work.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let target =
            follow_links(path).ok_or_else(|| Error::cannot_write(path, "its links form a loop"))?;
        let Ok(existing) = fs::metadata(&target) else {
            return Self::beside(path, target, Placement::Rename);
        };
        if !existing.is_file() {
            return Err(Error::cannot_write(path, "it is not a regular file"));
        }
        if existing.permissions().readonly() {
            return Err(Error::cannot_write(path, "it is read-only"));
        }
        let mut output = Self::beside(path, target, Placement::Rename)?;
        let is_writable = || File::options().write(true).open(&output.target).is_ok();
        if !can_replace(output.file.get_ref(), &existing) && is_writable() {
            log::info!(
                "{} will be written in place, to keep its links and owner",
                path.display()
            );
            output.placement = Placement::CopyInto;
        }
        // Some file systems have no permissions to keep.
        _ = output
            .file
            .get_ref()
            .set_permissions(existing.permissions());
        Ok(output)
    }

    /// Like [`Self::create`], for a file that must not exist, now or when it is committed.
    pub fn create_new(path: &Path) -> Result<Self, Error> {
        if path.symlink_metadata().is_ok() {
            return Err(Error::cannot_write(path, EXISTS));
        }
        Self::beside(path, path.to_owned(), Placement::RenameIfFree)
    }

    fn beside(path: &Path, target: PathBuf, placement: Placement) -> Result<Self, Error> {
        let folder = target.parent().unwrap_or(Path::new(""));
        let mut unfinished = unfinished();
        // Open the file ourselves, since tempfile's own files are private to their owner.
        let open = |path: &Path| {
            File::options()
                .read(true)
                .write(true)
                .create_new(true)
                .open(path)
        };
        let made = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .suffix(TEMPORARY_SUFFIX)
            .make_in(folder, open);
        let (file, temporary) = made
            .map(NamedTempFile::into_parts)
            .map_err(|error| match error.kind() {
                ErrorKind::NotFound => Error::cannot_write(path, "its folder does not exist"),
                _ => Error::cannot_write(path, error),
            })?;
        // The OS releases this lock however the program ends, which is how `sweep` recognises an
        // abandoned file.
        _ = file.try_lock();
        unfinished.push(temporary.to_path_buf());
        Ok(Self {
            file: BufWriter::new(file),
            _listed: Listed(temporary.to_path_buf()),
            temporary,
            placement,
            path: path.to_owned(),
            target,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn writer(&mut self) -> &mut impl Write {
        &mut self.file
    }

    pub fn write_bytes(mut self, bytes: &[u8]) -> Result<(), Error> {
        self.file
            .write_all(bytes)
            .map_err(|error| Error::cannot_write(&self.path, error))?;
        self.commit()
    }

    pub fn write_png(mut self, image: &RgbaImage) -> Result<(), Error> {
        encode_png(&mut self.file, image)
            .map_err(|error| Error::cannot_write(&self.path, error))?;
        self.commit()
    }

    pub fn commit(mut self) -> Result<(), Error> {
        let failure = |error: io::Error| Error::cannot_write(&self.path, error);
        self.file.flush().map_err(failure)?;
        sync(self.file.get_ref()).map_err(failure)?;
        log::debug!("writing {}", self.target.display());
        let _uninterrupted = unfinished();
        let mut temporary = match self.placement {
            Placement::Rename => match self.temporary.persist(&self.target) {
                // Windows refuses to replace a file that another program has open.
                Err(failed)
                    if cfg!(windows) && failed.error.kind() == ErrorKind::PermissionDenied =>
                {
                    failed.path
                }
                renamed => return renamed.map_err(|failed| failure(failed.error)),
            },
            Placement::RenameIfFree => {
                let renamed = self.temporary.persist_noclobber(&self.target);
                return renamed.map_err(|failed| failure(failed.error));
            }
            Placement::CopyInto => self.temporary,
        };
        copy_into(self.file.get_mut(), &self.target).map_err(|error| {
            temporary.disable_cleanup(true);
            let rescue = temporary.display();
            Error::cannot_write(
                &self.path,
                format_args!("{error}; the whole new file is {rescue}"),
            )
        })
    }
}

/// Encodes row by row, so that a large picture is never in memory twice.
pub fn encode_png(out: impl Write, image: &RgbaImage) -> Result<(), png::EncodingError> {
    const CHUNK_BYTES: usize = 1 << 20;
    let mut encoder = png::Encoder::new(out, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(CHUNK_BYTES)?;
    rows.write_all(image)?;
    rows.finish()?;
    writer.finish()
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = path.parent()?.join(target),
            Err(_) => return Some(path),
        }
    }
    None
}

/// Gives `new` the owner of `existing`. Returns whether a rename would then lose nothing.
#[cfg(unix)]
fn can_replace(new: &File, existing: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(new, Some(existing.uid()), Some(existing.gid()));
    let has_owner = |new: Metadata| new.uid() == existing.uid() && new.gid() == existing.gid();
    existing.nlink() <= 1 && new.metadata().is_ok_and(has_owner)
}

/// The standard library exposes neither link counts nor owners on this platform.
#[cfg(not(unix))]
fn can_replace(_new: &File, _existing: &Metadata) -> bool {
    true
}

fn copy_into(finished: &mut File, target: &Path) -> io::Result<()> {
    let mut target = File::options().write(true).open(target)?;
    finished.rewind()?;
    let length = io::copy(finished, &mut target)?;
    target.set_len(length)?;
    sync(&target)
}

fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if means_cannot_sync(&error) => {
            log::info!("the file system cannot sync: {error}");
            Ok(())
        }
        result => result,
    }
}

/// Whether the error means that syncing is unsupported, as on some network file systems, and not
/// that the disk is full or failing.
fn means_cannot_sync(error: &io::Error) -> bool {
    const CODES: &[i32] = if cfg!(windows) {
        &[1, 50] // ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED
    } else if cfg!(target_vendor = "apple") {
        &[25, 45] // ENOTTY, ENOTSUP
    } else {
        &[25, 95]
    };
    matches!(
        error.kind(),
        ErrorKind::Unsupported | ErrorKind::InvalidInput
    ) || error
        .raw_os_error()
        .is_some_and(|code| CODES.contains(&code))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;

    fn write(path: &Path, text: &str) {
        Output::create(path)
            .unwrap()
            .write_bytes(text.as_bytes())
            .unwrap();
    }

    #[test]
    fn links_of_both_kinds_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let [file, soft, hard] = ["file", "soft", "hard"].map(|name| folder.path().join(name));
        symlink("file", &soft).unwrap();
        write(&soft, "the first text");
        fs::hard_link(&file, &hard).unwrap();
        write(&soft, "second");
        assert!(soft.is_symlink());
        assert_eq!(fs::read_to_string(hard).unwrap(), "second");
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    }

    #[test]
    fn the_owner_and_the_mode_are_kept_and_a_new_file_gets_the_usual_mode() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new] =
            ["old".to_owned(), "\u{5730}".repeat(85)].map(|name| folder.path().join(name));
        let mode = |path: &Path| path.metadata().unwrap().mode() & 0o777;
        fs::write(&old, "old").unwrap();
        write(&new, "new");
        assert_eq!(mode(&new), mode(&old));

        // Only root may give a file away.
        _ = chown(&old, Some(4242), Some(4243));
        fs::set_permissions(&old, PermissionsExt::from_mode(0o640)).unwrap();
        let owner = || old.metadata().map(|file| [file.uid(), file.gid()]).unwrap();
        let before = owner();
        write(&old, "new");
        assert_eq!((owner(), mode(&old)), (before, 0o640));
    }

    #[test]
    fn a_new_file_never_replaces_one_that_appeared_meanwhile() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        let output = Output::create_new(&path).unwrap();
        fs::write(&path, "theirs").unwrap();
        assert!(output.write_bytes(b"ours").is_err());
        assert_eq!(fs::read_to_string(path).unwrap(), "theirs");
    }

    #[test]
    fn what_cannot_sync_is_no_failure_but_a_full_disk_is() {
        let device = File::options().write(true).open("/dev/null").unwrap();
        assert!(device.sync_all().is_err());
        assert!(sync(&device).is_ok());
        let [unsupported, full, failing] = [95, 28, 5].map(io::Error::from_raw_os_error);
        assert!(means_cannot_sync(&unsupported));
        assert!(!means_cannot_sync(&full) && !means_cannot_sync(&failing));
    }
}
