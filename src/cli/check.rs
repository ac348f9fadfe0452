use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use clap::Args;
use cub3d_format::{Error, Loader, Report, file, is_map_name, printable_path};

use super::options::{MapOptions, one_of};
use crate::console;

/// The path that stands for standard input.
const PIPED: &str = "-";

/// Check maps, and say what is wrong with them
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d check my.cub
  cub3d check maps --rules subject --brief
  cub3d check maps/invalid --rules subject --expect invalid
  cub3d check - --json < my.cub")]
pub(super) struct Check {
    /// Maps, or folders and zips to search for maps; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one line for each map
    #[arg(long, conflicts_with = "json")]
    brief: bool,
    /// Print one JSON object for each map
    #[arg(long)]
    json: bool,
    /// For a folder of test maps: succeed only if every map is so, and show those that are not
    #[arg(long, value_parser = one_of(&Expectation::NAMED))]
    expect: Option<Expectation>,
    #[command(flatten)]
    map_options: MapOptions,
}

#[derive(Clone, Copy, PartialEq)]
enum Expectation {
    Valid,
    Invalid,
}

impl Expectation {
    const NAMED: [(&str, Self); 2] = [("valid", Self::Valid), ("invalid", Self::Invalid)];
}

impl Check {
    /// Failures go to standard error, under `Error`; warnings and the summary go to standard
    /// output.
    pub fn run(self) -> Result<ExitCode, Error> {
        let mut loader = self.map_options.load_options().loader().thorough();
        let files = self.files(loader.files())?;
        let mut tally = Tally::default();
        for file in &files {
            let report = judge(file, &mut loader);
            if !self.is_as_expected(&report) {
                if tally.unexpected == 0 {
                    console::note("Error");
                }
                tally.unexpected += 1;
            }
            tally.count(&report);
            self.show(file, &report)?;
        }
        let summary = match (self.expect, tally.unexpected) {
            (None, _) => tally.summary(),
            (Some(_), 0) => format!("{}; all as expected", tally.summary()),
            (Some(_), count) => format!("{}; {count} not as expected", tally.summary()),
        };
        if !self.json {
            console::out(summary)?;
        } else if tally.unexpected > 0 {
            console::note(summary);
        }
        Ok(if tally.unexpected > 0 {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        })
    }

    fn is_as_expected(&self, report: &Report) -> bool {
        report.is_valid() != (self.expect == Some(Expectation::Invalid))
    }

    fn files(&self, reader: &file::Files) -> Result<Vec<PathBuf>, Error> {
        let mut files = Vec::new();
        for path in &self.paths {
            let is_piped = path == Path::new(PIPED);
            // A mistyped folder name would otherwise count as an invalid map.
            if self.expect.is_some() && !is_piped && path.symlink_metadata().is_err() {
                let name = printable_path(path);
                return Err(Error::Input(format!("{name} does not exist")));
            }
            if is_piped || !path.is_dir() {
                // A zip that cannot be read is reported as a file.
                let zipped = reader.maps_in_zip(path).and_then(Result::ok);
                files.extend(zipped.unwrap_or_else(|| vec![path.clone()]));
                continue;
            }
            let before = files.len();
            collect(path, &mut files)?;
            if files.len() == before {
                return Err(Error::Input(format!(
                    "there are no maps under {}",
                    printable_path(path)
                )));
            }
        }
        Ok(files)
    }

    fn show(&self, file: &Path, report: &Report) -> Result<(), Error> {
        let is_as_expected = self.is_as_expected(report);
        if self.json {
            let mut object = report.to_json(file);
            if self.expect.is_some() {
                object["as_expected"] = is_as_expected.into();
            }
            return console::json(&object);
        }
        if self.brief {
            let is_marked = self.expect.is_some() && !is_as_expected;
            let mark = if is_marked { " (not as expected)" } else { "" };
            return console::out(format_args!("{}{mark}", one_line(file, report)));
        }
        match (report.is_valid(), is_as_expected) {
            (false, false) => {
                console::report(report);
                console::note("");
            }
            (true, false) => {
                console::note(format_args!("{}: the map is valid", printable_path(file)));
                console::report(report);
                console::note("");
            }
            (true, true) if !report.findings().is_empty() => {
                console::report_out(report)?;
                console::out("")?;
            }
            _ => {}
        }
        Ok(())
    }
}

fn judge(file: &Path, loader: &mut Loader) -> Report {
    let loaded = if file == Path::new(PIPED) {
        loader.load_stream(io::stdin())
    } else {
        loader.load(file)
    };
    loaded.map_or_else(|report| report, |level| level.warnings().clone())
}

/// The verdict, and the first finding.
fn one_line(file: &Path, report: &Report) -> String {
    let name = printable_path(file);
    let Some(first) = report.findings().first() else {
        return format!("valid    {name}");
    };
    let verdict = if report.is_valid() {
        "valid  "
    } else {
        "refused"
    };
    let place = match (first.line(), first.column()) {
        (Some(line), Some(column)) => format!(":{line}:{column}"),
        _ => String::new(),
    };
    let more = match report.findings().len() + report.omitted() - 1 {
        0 => String::new(),
        count => format!(" (and {count} more)"),
    };
    let severity = first.severity().name();
    let (code, message) = (first.code(), first.message());
    format!("{verdict}  {name}{place}: {severity}[{code}]: {message}{more}")
}

#[derive(Default)]
struct Tally {
    valid: usize,
    /// Valid maps that have warnings.
    warned: usize,
    refused: usize,
    unexpected: usize,
}

impl Tally {
    fn count(&mut self, report: &Report) {
        if !report.is_valid() {
            self.refused += 1;
            return;
        }
        self.valid += 1;
        if !report.findings().is_empty() {
            self.warned += 1;
        }
    }

    fn summary(&self) -> String {
        let Self {
            valid,
            warned,
            refused,
            ..
        } = *self;
        let total = valid + refused;
        let maps = if total == 1 { "map" } else { "maps" };
        let warned = if warned > 0 {
            format!(" ({warned} with warnings)")
        } else {
            String::new()
        };
        format!("{total} {maps} checked: {valid} valid{warned}, {refused} refused")
    }
}

/// Adds the maps under `folder`, sorted by name. Links to folders are not followed, since they may
/// form a loop.
pub(super) fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> Result<(), Error> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<fs::DirEntry>>>);
    let mut entries = entries.map_err(|error| {
        Error::System(format!("cannot list {}: {error}", printable_path(folder)))
    })?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            collect(&entry.path(), files)?;
        } else if is_map_name(&entry.path()) {
            files.push(entry.path());
        }
    }
    Ok(())
}
