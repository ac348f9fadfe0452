//! Compares `textures/` with what is painted.
//!
//! Pixels are compared, not bytes, so that a new PNG encoder does not make every file stale.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::catalog::{self, Asset};

/// A line for each of `assets` whose file is missing, unreadable or different.
pub fn stale_files(textures: &Path, assets: &[&Asset]) -> Vec<String> {
    let mut problems = Vec::new();
    for asset in assets {
        if let Err(problem) = compare(textures, asset) {
            problems.push(format!("textures/{} {problem}", asset.file()));
        }
    }
    problems
}

fn compare(textures: &Path, asset: &Asset) -> Result<(), String> {
    let path = textures.join(asset.file());
    if !path.exists() {
        return Err("is missing".into());
    }
    let stored = image::open(path).map_err(|error| format!("cannot be read: {error}"))?;
    let stored = stored.into_rgba8();
    let painted = asset.image();
    if stored.dimensions() != painted.dimensions() {
        return Err(format!(
            "is {}x{} but is painted {}x{}",
            stored.width(),
            stored.height(),
            painted.width(),
            painted.height()
        ));
    }
    let pairs = stored.pixels().zip(painted.pixels());
    match pairs.filter(|(stored, painted)| stored != painted).count() {
        0 => Ok(()),
        1 => Err("differs in 1 pixel".into()),
        count => Err(format!("differs in {count} pixels")),
    }
}

/// A line for each file that no asset paints.
pub fn stray_files(textures: &Path) -> Result<Vec<String>, String> {
    let mut files = Vec::new();
    if textures.exists() {
        list_files(textures, &mut files)
            .map_err(|error| format!("cannot list textures/: {error}"))?;
    }
    files.sort();

    let mut problems = Vec::new();
    for path in &files {
        let file = path.strip_prefix(textures).unwrap_or(path);
        if !catalog::assets().any(|asset| file == Path::new(&asset.file())) {
            problems.push(format!("textures/{} is not an asset", file.display()));
        }
    }
    Ok(problems)
}

fn list_files(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            list_files(&entry.path(), files)?;
        } else {
            files.push(entry.path());
        }
    }
    Ok(())
}
