//! Tells the source where `maps/` and `textures/` are.
//!
//! A package cannot reach outside its folder, so it has links to the repository's, through which
//! `cargo package` copies the files in. Git for Windows makes no links by default, and there the
//! source looks in the repository itself.

use std::path::Path;

fn main() {
    let is_here = Path::new("maps").is_dir();
    let root = if is_here { "." } else { "../.." };
    println!("cargo::rustc-env=ASSET_ROOT={root}");
    println!("cargo::rerun-if-changed=build.rs");
}
