//! The checks of all that is not a renderer. None leaves anything behind.

use std::io::{self, Write};
use std::path::Path;

use cub3d_format::printable_path;
use cub3d_store::Folders;
use cub3d_tester::{Display, ScratchFolder, valgrind_version};

use super::diagnosis::{Diagnosis, Status};
use crate::platform;

/// More than a save takes, so that a full disk or quota shows.
const TEST_BYTES: usize = 64 << 10;

pub(super) fn display(subject: Diagnosis) -> Diagnosis {
    match platform::describe_display() {
        Ok(description) => subject.is(Status::Ok, description),
        Err(error) => subject.is(Status::Missing, error),
    }
}

pub(super) fn sound(subject: Diagnosis) -> Diagnosis {
    match platform::try_sound() {
        Ok(()) => subject.is(Status::Ok, "the output opens"),
        Err(cause) => subject.is(Status::Missing, cause),
    }
}

pub(super) fn gamepads(subject: Diagnosis) -> Diagnosis {
    match platform::gamepads() {
        Ok(names) if names.is_empty() => subject
            .is(Status::Missing, "none is plugged in")
            .help("none is needed; one can be plugged in at any time"),
        Ok(names) => subject.is(Status::Ok, names.join(", ")),
        Err(cause) => subject.is(Status::Missing, cause),
    }
}

pub(super) fn folders() -> Vec<Diagnosis> {
    let Folders { config, data } = Folders::of_user();
    let folders = [
        ("settings", config, "XDG_CONFIG_HOME"),
        ("saves and drafts", data, "XDG_DATA_HOME"),
    ];
    let diagnose = |(name, folder, variable): (&str, Option<_>, &str)| {
        let subject = Diagnosis::new("folder", name);
        let Some(folder): Option<std::path::PathBuf> = folder else {
            let missing = subject.is(Status::Missing, "there is no home folder to keep them in");
            return missing.help("set HOME");
        };
        let path = printable_path(&folder);
        let Err(error) = try_writing(&folder) else {
            return subject.is(Status::Ok, path);
        };
        let broken = subject.is(Status::Broken, format!("cannot write in {path}: {error}"));
        if cfg!(target_os = "linux") {
            broken.help(format!(
                "make room there, or let yourself write there, or set {variable} to another folder"
            ))
        } else {
            broken.help("make room there, or let yourself write there")
        }
    };
    folders.map(diagnose).into()
}

/// A folder is made when it is first needed, so this writes in the nearest one that exists.
fn try_writing(folder: &Path) -> io::Result<()> {
    let nearest = folder.ancestors().find(|it| it.symlink_metadata().is_ok());
    let mut file = tempfile::tempfile_in(nearest.unwrap_or(folder))?;
    file.write_all(&[0; TEST_BYTES])?;
    file.sync_all()
}

pub(super) fn tester(subject: Diagnosis) -> Vec<Diagnosis> {
    let playing = match ScratchFolder::new(None) {
        Err(error) => {
            (subject.is(Status::Broken, error)).help("set TMPDIR to a folder that you can write in")
        }
        Ok(scratch) => match Display::open(scratch.path()).description() {
            Ok(display) => subject.is(Status::Ok, format!("it plays programs on {display}")),
            Err(cause) => {
                let missing = subject.is(
                    Status::Missing,
                    format!("it cannot play a program: {cause}"),
                );
                missing.help(if cfg!(target_os = "linux") {
                    "run it on a desktop with X11 or XWayland, or install Xvfb: `sudo apt install xvfb`"
                } else {
                    "it still runs a program on maps; use Linux for the rest"
                })
            }
        },
    };
    if !cfg!(target_os = "linux") {
        return vec![playing];
    }
    let valgrind = Diagnosis::new("valgrind", "`cub3d test --valgrind`");
    let valgrind = match valgrind_version() {
        Ok(version) => valgrind.is(Status::Ok, version),
        Err(error) => valgrind.is(Status::Missing, error),
    };
    vec![playing, valgrind]
}
