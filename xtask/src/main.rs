//! Paints everything under `textures/`.
//!
//! `cargo xtask` paints it all; `cargo xtask stone weapons classic/exit` only the named assets or groups.

mod catalog;
mod celeste;
mod classic;
mod effects;
mod enemies;
mod floors;
mod icons;
mod keys;
mod kit;
mod logo;
mod pacman;
mod pickups;
mod skies;
mod things;
mod walls;
mod weapons;

use std::{env, error::Error, path::Path, process::ExitCode};

use catalog::ASSETS;

fn main() -> ExitCode {
    let names: Vec<String> = env::args().skip(1).collect();
    match paint(&names) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn paint(names: &[String]) -> Result<(), Box<dyn Error>> {
    let is_known = |name: &str| ASSETS.iter().any(|asset| asset.answers_to(name));
    if let Some(unknown) = names.iter().find(|name| !is_known(name)) {
        let known: Vec<_> = ASSETS.iter().map(|asset| asset.name).collect();
        let known = known.join(", ");
        return Err(
            format!("no asset or group is called `{unknown}`; the assets are {known}").into(),
        );
    }

    let textures = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("textures");
    for asset in ASSETS {
        if names.is_empty() || names.iter().any(|name| asset.answers_to(name)) {
            let file = asset.file();
            (asset.paint)()
                .save(&textures.join(&file))
                .map_err(|error| format!("cannot write {file}: {error}"))?;
            println!("textures/{file}");
        }
    }
    Ok(())
}
