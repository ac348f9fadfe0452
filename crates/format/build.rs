//! Tells the source where `maps/` and `textures/` are.
//!
//! A package cannot reach outside its folder, so `cargo package` copies them in through the links
//! beside this file. A checkout does not use those, since Git for Windows makes no links by default.

use std::path::Path;

fn main() {
    let is_packaged = Path::new("Cargo.toml.orig").exists();
    let root = if is_packaged { "." } else { "../.." };
    println!("cargo::rustc-env=ASSET_ROOT={root}");
    println!("cargo::rerun-if-changed=build.rs");
}
