//! Cargo keeps each crate to those below it, but every crate has the standard library. This keeps
//! the clock, files and threads out of the crates that a recording or a web page depends on.

use std::fs;
use std::path::{Path, PathBuf};

const PORTABLE: [&str; 6] = ["game", "engine", "input", "net", "ui", "shell"];
const NATIVE: [&str; 5] = [
    "std::fs",
    "std::thread",
    "std::env",
    "Instant",
    "SystemTime",
];

/// Without the tests.
fn sources_under(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        _ if path.file_stem().is_some_and(|name| name == "tests") => Vec::new(),
        Ok(entries) => entries
            .flat_map(|entry| sources_under(entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn the_portable_crates_name_no_clock_file_or_thread() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates");
    for file in PORTABLE
        .iter()
        .flat_map(|name| sources_under(crates.join(name).join("src")))
    {
        let text = fs::read_to_string(&file).unwrap();
        let code = text.split("\nmod tests {").next().unwrap();
        for name in NATIVE {
            assert!(!code.contains(name), "{} names {name}", file.display());
        }
    }
}
