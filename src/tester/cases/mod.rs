//! Our own test maps. Each says what it is meant to be, and a test holds that to the rules.

mod ber;
mod cub;
mod list;
#[cfg(test)]
mod tests;
mod textures;

use std::fs::{self, File};
use std::io::Write;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use self::list::{Case, CaseFile};
use super::formats::{MapFormat, TextureFormat};
use super::trial::{Examiner, Expected, Trial};
use crate::Error;

/// Writes them into `folder`, sorted into `valid`, `invalid` and `disputed`.
///
/// Their paths have no capital, hyphen or second dot, since some programs refuse those.
pub(super) fn write(folder: &Path, examiner: &mut Examiner) -> Result<Vec<Trial>, Error> {
    let mut trials = Vec::new();
    for (case, path) in write_files(folder, examiner)? {
        let mut trial = examiner.trial(&path);
        trial.name = case.name();
        if let Some(doubt) = case.doubt {
            trial.expect(Expected::Disputed, doubt);
        }
        trials.push(trial);
    }
    let valid = trials.iter().find(|it| it.expected == Expected::Valid);
    let map = valid.map_or(Vec::new(), |trial| trial.arguments.clone());
    trials.push(wrong_usage("no argument", Vec::new()));
    trials.push(wrong_usage("two arguments", [&map[..], &map[..]].concat()));
    Ok(trials)
}

fn wrong_usage(name: &str, arguments: Vec<PathBuf>) -> Trial {
    Trial {
        name: name.into(),
        arguments,
        expected: Expected::Disputed,
        reason: Some("the subject does not say how to answer wrong usage".into()),
        line: None,
    }
}

fn write_files(folder: &Path, examiner: &Examiner) -> Result<Vec<(Case, PathBuf)>, Error> {
    let cases = match examiner.format {
        MapFormat::Ber => ber::cases(),
        MapFormat::Cub => {
            let format = examiner.textures.unwrap_or(TextureFormat::Xpm);
            let cases = cub::cases(&as_written_in_a_map(folder)?, format);
            for (name, file) in textures::files(format) {
                create(&folder.join(name), &file)?;
            }
            cases
        }
    };
    let write_case = |case: Case| {
        let path = folder.join(case.name());
        create(&path, &case.file)?;
        Ok((case, path))
    };
    cases.into_iter().map(write_case).collect()
}

/// Most programs split a line at its blanks, and some want a relative path to start with `./`, as
/// in the subject's example.
fn as_written_in_a_map(folder: &Path) -> Result<String, Error> {
    let is_plain = |path: &&str| !path.contains(|c: char| c.is_whitespace() || c.is_control());
    let Some(path) = folder.to_str().filter(is_plain) else {
        let cause = "a map cannot name a path with blanks; choose another folder with `--keep`";
        return Err(Error::cannot_write(folder, cause));
    };
    let is_explicit = folder.is_absolute() || folder.starts_with(".");
    let start = if is_explicit { "" } else { "./" };
    let path = path.replace(MAIN_SEPARATOR, "/");
    Ok(format!("{start}{}", path.trim_end_matches('/')))
}

/// Never replaces a file.
fn create(path: &Path, file: &CaseFile) -> Result<(), Error> {
    let made = fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| match file {
        CaseFile::Bytes(bytes) => File::create_new(path)?.write_all(bytes),
        CaseFile::Folder => fs::create_dir(path),
        CaseFile::Missing => Ok(()),
    });
    made.map_err(|error| Error::cannot_write(path, error))
}
