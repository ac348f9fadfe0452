//! Paints everything under `textures/`.
//!
//! `cargo xtask` paints it all; `cargo xtask stone weapons classic/exit` only the named assets or
//! groups. With `--check` it writes nothing, and fails if the files differ from what it paints.
//! With `--draft` it writes the same pixels sooner, in larger files that are not for committing.

mod catalog;
mod celeste;
mod check;
mod classic;
mod effects;
mod enemies;
mod floors;
mod hangings;
mod icons;
mod keys;
mod kit;
mod logo;
mod pacman;
mod panes;
mod pickups;
mod png;
mod skies;
mod things;
mod walls;
mod weapons;

use std::{env, error::Error, path::Path, process::ExitCode};

use catalog::Asset;
use png::Compression;

const USAGE: &str = "usage: cargo xtask [--check | --draft] [NAME...]";

enum Mode {
    Write(Compression),
    Check,
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut mode = Mode::Write(Compression::Best);
    let mut names = Vec::new();
    for argument in env::args().skip(1) {
        if argument == "--check" {
            mode = Mode::Check;
        } else if argument == "--draft" {
            mode = Mode::Write(Compression::Draft);
        } else if argument.starts_with('-') {
            return Err(format!("unknown option `{argument}`; {USAGE}").into());
        } else {
            names.push(argument);
        }
    }

    let assets = select(&names)?;
    let textures = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("textures");
    match mode {
        Mode::Write(compression) => write(&textures, &assets, compression),
        Mode::Check => {
            let mut problems = check::stale_files(&textures, &assets);
            if names.is_empty() {
                problems.extend(check::stray_files(&textures)?);
            }
            if !problems.is_empty() {
                let list = problems.join("\n  ");
                return Err(format!("textures/ differs from what is painted:\n  {list}").into());
            }
            println!("textures checked: {}, all up to date", assets.len());
            Ok(())
        }
    }
}

/// The assets that answer to any of `names`, or all of them if there are no names.
fn select(names: &[String]) -> Result<Vec<&'static Asset>, String> {
    for name in names {
        if !catalog::assets().any(|asset| asset.answers_to(name)) {
            let known: Vec<_> = catalog::assets().map(|asset| asset.name).collect();
            let known = known.join(", ");
            return Err(format!(
                "no asset or group is called `{name}`; the assets are {known}"
            ));
        }
    }
    let is_named = |asset: &Asset| names.iter().any(|name| asset.answers_to(name));
    Ok(catalog::assets()
        .filter(|asset| names.is_empty() || is_named(asset))
        .collect())
}

fn write(
    textures: &Path,
    assets: &[&Asset],
    compression: Compression,
) -> Result<(), Box<dyn Error>> {
    for asset in assets {
        let file = asset.file();
        png::save(asset.image(), &textures.join(&file), compression)
            .map_err(|error| format!("cannot write {file}: {error}"))?;
        println!("textures/{file}");
    }
    Ok(())
}
