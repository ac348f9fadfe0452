use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clap::Args;
use cub3d_edit::generate::{Design, MIN_MAP_SIDE};
use cub3d_format::{Error, is_ber_name, limits, output, printable_path};
use glam::IVec2;

use super::options::{MapOptions, bad_usage, ending_in, need_feature, parse_pair};
use crate::built::{BUILD, FEATURES};
use crate::console;

/// Generate a whole level, or a map that passes the rules given. An existing file is never replaced
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d new my.cub
  cub3d new test.cub --rules subject
  cub3d new maze.ber --game pacman --cells 28x19 --seed 7")]
pub(super) struct New {
    /// The .cub or .ber file to make
    #[arg(value_name = "OUT", value_parser = ending_in(&["cub", "ber"]))]
    output: PathBuf,
    /// The map's size
    #[arg(long, value_name = "WxH", default_value = "37x25", value_parser = parse_cells)]
    cells: IVec2,
    /// The same seed and size give the same map [default: from the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    map_options: MapOptions,
}

fn parse_cells(text: &str) -> Result<IVec2, String> {
    let size = parse_pair(text)?;
    if size.min_element() < MIN_MAP_SIDE as u32 {
        return Err(format!(
            "a map with a room is at least {MIN_MAP_SIDE}x{MIN_MAP_SIDE} cells"
        ));
    }
    limits::oversized_map(size.x as usize, size.y as usize).map_or(Ok(size.as_ivec2()), Err)
}

impl New {
    pub fn run(self) -> Result<(), Error> {
        need_feature(BUILD.has_editor, "editor")?;
        let seed = self.seed.unwrap_or_else(|| {
            SystemTime::UNIX_EPOCH
                .elapsed()
                .map_or(0, |time| time.subsec_nanos().into())
        });
        let design = design(&self.output, &self.map_options, Design::Level(FEATURES));
        let images = create(&self.output, design, self.cells, seed)?;
        let beside = if images > 0 {
            format!(", and {images} images beside it")
        } else {
            String::new()
        };
        console::out(format_args!(
            "made {} with --cells {}x{} --seed {seed}{beside}",
            printable_path(&self.output),
            self.cells.x,
            self.cells.y
        ))
    }
}

/// Chooses a design that passes the given rules. `usual` is used for a `.cub` map that may have our
/// extensions.
pub(super) fn design(path: &Path, options: &MapOptions, usual: Design) -> Design {
    Design::passing(options.load_options(), is_ber_name(path), usual)
        .unwrap_or_else(|cause| bad_usage(cause))
}

/// Writes a new map and its images. Returns the number of images.
pub(super) fn create(path: &Path, design: Design, cells: IVec2, seed: u64) -> Result<usize, Error> {
    if path
        .parent()
        .is_some_and(|folder| !Path::new(".").join(folder).is_dir())
    {
        return Err(Error::cannot_write(path, "its folder does not exist"));
    }
    let map = design.make(
        cells,
        seed,
        &path.file_stem().unwrap_or_default().to_string_lossy(),
    );
    if map.text.len() as u64 > limits::TEXT_FILE_BYTES {
        let limit = limits::TEXT_FILE_BYTES / limits::MIB;
        return Err(Error::cannot_write(
            path,
            format_args!("it would pass the limit of {limit} MiB"),
        ));
    }
    let mut files = vec![(path.to_owned(), map.text.as_bytes())];
    files.extend(
        map.images
            .iter()
            .map(|(name, bytes)| (path.with_file_name(name), &bytes[..])),
    );
    output::write_new(&files)?;
    Ok(map.images.len())
}
