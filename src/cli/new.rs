use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clap::Args;
use glam::IVec2;

use super::options::{MapOptions, ending_in, need_feature, parse_pair};
use crate::edit::generate::{self, SMALLEST_SIDE};
use crate::features::Features;
use crate::format::{is_ber_name, limits, printable_path};
use crate::output::Output;
use crate::{Error, console};

/// Generate a map of rooms and corridors. An existing file is never replaced
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d new my.cub
  cub3d new garden.ber --cells 31x17 --seed 7")]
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
    _accepted_by_every_command: MapOptions,
}

fn parse_cells(text: &str) -> Result<IVec2, String> {
    let size = parse_pair(text)?;
    if size.min_element() < SMALLEST_SIDE as u32 {
        return Err(format!(
            "a map with a room is at least {SMALLEST_SIDE}x{SMALLEST_SIDE} cells"
        ));
    }
    limits::oversized_map(size.x as usize, size.y as usize).map_or(Ok(size.as_ivec2()), Err)
}

impl New {
    pub fn run(self) -> Result<(), Error> {
        need_feature(Features::BUILT.editor, "editor")?;
        let seed = self.seed.unwrap_or_else(|| {
            SystemTime::UNIX_EPOCH
                .elapsed()
                .map_or(0, |time| time.subsec_nanos().into())
        });
        create(&self.output, self.cells, seed)?;
        console::out(format_args!(
            "made {} with --cells {}x{} --seed {seed}",
            printable_path(&self.output),
            self.cells.x,
            self.cells.y
        ))
    }
}

pub(super) fn create(path: &Path, cells: IVec2, seed: u64) -> Result<(), Error> {
    let text = generate::map(cells, seed, is_ber_name(path));
    Output::create_new(path)?.write_bytes(text.as_bytes())
}
