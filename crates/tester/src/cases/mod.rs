//! Our own test maps. Each declares its verdict, and a test checks that against the rules.

mod ber;
mod cub;
mod list;
#[cfg(test)]
mod tests;
mod textures;

use std::fs::File;
use std::path::PathBuf;

use cub3d_format::Error;

use self::cub::PlainScene;
use self::list::Case;
use super::formats::MapFormat;
use super::scratch_folder::{CaseFile, ScratchFolder};
use super::trial::{Examiner, Expected, Role, Trial};
use super::wall_images::WallImages;

pub(super) struct OwnCases {
    pub trials: Vec<Trial>,
    /// We can read any file, as root can, so the cases of permissions were left out.
    pub lacks_permission_cases: bool,
}

/// Writes the cases into the folders `valid`, `invalid` and `disputed`.
///
/// Their paths have no capital, hyphen or second dot, since some programs refuse those.
pub(super) fn write(
    scratch: &ScratchFolder,
    examiner: &mut Examiner,
    images: &WallImages,
) -> Result<OwnCases, Error> {
    let mut files = write_files(scratch, examiner.format, images)?;
    let lacks_permission_cases = leave_out_permissions(&mut files);
    let mut trials = Vec::new();
    for (case, path) in files {
        let mut trial = examiner.trial(&path);
        // A flaw in the student's own images does not make a case disputed: the program is made for
        // them.
        if case.verdict == Expected::Valid {
            (trial.expected, trial.reason) = (Expected::Valid, None);
        }
        if let Some(doubt) = case.doubt {
            trial.expect(Expected::Disputed, doubt);
        }
        (trial.name, trial.role) = (case.name(), case.role);
        trials.push(trial);
    }
    let map = trials[0].arguments.clone();
    trials.push(wrong_usage("no argument", Vec::new()));
    trials.push(wrong_usage("two arguments", [&map[..], &map[..]].concat()));
    Ok(OwnCases {
        trials,
        lacks_permission_cases,
    })
}

/// Writes the baseline `.cub` map with textures of `images.size`, in a folder of its own.
pub(super) fn write_size_probe(
    scratch: &ScratchFolder,
    images: &WallImages,
) -> Result<Trial, Error> {
    let prefix = format!("size{}x{}/", images.size.x, images.size.y);
    let scene = PlainScene {
        walls: &textures::write_walls(scratch, images, &prefix)?,
        images: "",
        format: images.format,
    };
    let name = format!("{prefix}room.cub");
    let path = scratch.write(&name, &CaseFile::Bytes(scene.text().into()))?;
    Ok(Trial::new(name, vec![path]))
}

fn wrong_usage(name: &str, arguments: Vec<PathBuf>) -> Trial {
    let mut trial = Trial::new(name.into(), arguments);
    let reason = "the subject does not say how to answer wrong usage";
    trial.expect(Expected::Disputed, reason);
    trial
}

/// Writes every case's file. The baseline case comes first.
fn write_files(
    scratch: &ScratchFolder,
    format: MapFormat,
    images: &WallImages,
) -> Result<Vec<(Case, PathBuf)>, Error> {
    let cases = match format {
        MapFormat::Ber => ber::cases(),
        MapFormat::Cub => {
            let walls = textures::write_walls(scratch, images, "")?;
            textures::write_others(scratch, images)?;
            cub::cases(&PlainScene {
                walls: &walls,
                images: &scratch.name_in_a_map()?,
                format: images.format,
            })
        }
    };
    let write_case = |case: Case| {
        let path = scratch.write(&case.name(), &case.file)?;
        Ok((case, path))
    };
    cases.into_iter().map(write_case).collect()
}

/// Drops the permission cases if a forbidden file can be opened anyway. Returns whether it did.
fn leave_out_permissions(files: &mut Vec<(Case, PathBuf)>) -> bool {
    let is_readable = |(case, path): &(Case, PathBuf)| {
        matches!(case.file, CaseFile::Forbidden(_)) && File::open(path).is_ok()
    };
    let reads_anything = files.iter().any(is_readable);
    files.retain(|(case, _)| !(reads_anything && case.role == Role::Permission));
    reads_anything
}
