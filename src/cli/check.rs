use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use clap::Args;
use serde_json::{Value, json};

use super::options::MapOptions;
use crate::format::{is_map_name, printable_path};
use crate::{Error, Finding, Report, console};

/// Check maps, and say what is wrong with them
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d check my.cub
  cub3d check maps --rules strict
  cub3d check maps --json")]
pub(super) struct Check {
    /// Maps, or folders to search for maps
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    map_options: MapOptions,
    /// Print one JSON object for each map
    #[arg(long)]
    json: bool,
}

impl Check {
    /// Refusals go to standard error, under `Error`; warnings and the summary go to standard
    /// output.
    pub fn run(self) -> Result<ExitCode, Error> {
        let files = self.files()?;
        let mut loader = self.map_options.load_options().loader();
        let mut tally = Tally::default();
        for file in &files {
            let report = match loader.load(file) {
                Ok(level) => level.warnings().clone(),
                Err(report) => report,
            };
            if !report.is_valid() && tally.refused == 0 {
                console::note("Error");
            }
            tally.count(&report);
            self.show(file, &report)?;
        }
        if !self.json {
            console::out(tally.summary())?;
        } else if tally.refused > 0 {
            console::note(tally.summary());
        }
        Ok(if tally.refused > 0 {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        })
    }

    fn files(&self) -> Result<Vec<PathBuf>, Error> {
        let mut files = Vec::new();
        for path in &self.paths {
            if !path.is_dir() {
                files.push(path.clone());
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
        if self.json {
            console::json(&to_json(file, report))?;
        } else if !report.is_valid() {
            console::report(report);
            console::note("");
        } else if !report.findings().is_empty() {
            console::report_out(report)?;
            console::out("")?;
        }
        Ok(())
    }
}

#[derive(Default)]
struct Tally {
    valid: usize,
    /// Of the valid ones.
    warned: usize,
    refused: usize,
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

/// In the order of their names. Links to folders are not followed, since they may form a loop.
fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> Result<(), Error> {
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

fn to_json(file: &Path, report: &Report) -> Value {
    let finding = |finding: &Finding| {
        json!({
            "code": finding.code(),
            "severity": finding.severity().name(),
            "line": finding.line(),
            "column": finding.column(),
            "message": finding.message(),
            "hint": finding.hint(),
        })
    };
    let findings: Vec<Value> = report.findings().iter().map(finding).collect();
    json!({
        "path": file.to_string_lossy(),
        "valid": report.is_valid(),
        "findings": findings,
        "omitted": report.omitted(),
    })
}
