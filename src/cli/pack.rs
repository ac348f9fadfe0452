use std::path::{Path, PathBuf};

use clap::Args;
use cub3d_format::{Error, Pack, file, is_map_name, output, printable_path};

use super::options::{MapOptions, need_feature};
use crate::built::BUILD;
use crate::console;

/// Gather maps and their images into a folder or a zip, which plays from anywhere
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d pack my.cub -o my.zip
  cub3d pack 1.cub 2.cub 3.cub -o episode.zip
  cub3d episode.zip")]
pub(super) struct PackCommand {
    /// Maps, or folders or zips that hold them
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// A name that ends in .zip, or else a folder. No file is ever replaced
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    map_options: MapOptions,
}

/// The maps in a folder or a zip, or else `path` itself.
fn maps_at(path: &Path, files: &file::Files) -> Vec<PathBuf> {
    if let Some(Ok(zipped)) = files.maps_in_zip(path) {
        return zipped;
    }
    let mut maps: Vec<PathBuf> = files
        .names_in(path)
        .iter()
        .map(|name| path.join(name))
        .collect();
    maps.retain(|map| is_map_name(map));
    maps.sort();
    if maps.is_empty() {
        vec![path.to_owned()]
    } else {
        maps
    }
}

impl PackCommand {
    pub fn run(self) -> Result<(), Error> {
        need_feature(BUILD.has_editor, "editor")?;
        if is_map_name(&self.output) {
            return Err(Error::cannot_write(
                &self.output,
                "that is a map's name; name a folder or a .zip",
            ));
        }
        let refusal = |cause: String| Error::Input(format!("cannot pack: {cause}"));
        let mut loader = self.map_options.load_options().loader();
        let files = loader.files().clone();
        let mut pack = Pack::reading_with(files.clone());
        let mut reports = Vec::new();
        for map in self.maps.iter().flat_map(|path| maps_at(path, &files)) {
            let level = loader.load(&map).map_err(Error::Map)?;
            let bytes = level
                .source
                .bytes_from(&files)
                .map_err(|cause| refusal(format!("{} {cause}", level.name())))?;
            let report = level.warnings().clone();
            pack.add_map(&map, &bytes, &report.named_images)
                .map_err(refusal)?;
            reports.push(report);
        }
        if file::is_zip_name(&self.output) {
            output::write_new(&[(self.output.clone(), &pack.zip().map_err(refusal)?)])?;
        } else {
            let files = pack.files().iter();
            let files = files.map(|file| (self.output.join(&file.path), &file.bytes[..]));
            output::write_new(&files.collect::<Vec<_>>())?;
        }
        reports.iter().for_each(console::report);
        let counted = |count: usize, noun: &str| {
            format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
        };
        console::out(format_args!(
            "packed {} and {} into {}",
            counted(reports.len(), "map"),
            counted(pack.files().len() - reports.len(), "image"),
            printable_path(&self.output)
        ))
    }
}
