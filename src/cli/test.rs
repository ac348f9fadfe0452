use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;

use super::check;
use super::options::one_of;
use crate::format::printable_path;
use crate::tester::{
    Examiner, MapFormat, Program, Schedule, ScratchFolder, Summary, TextureFormat, hold_display,
};
use crate::{Error, console};

const LONGEST_WAIT_SECONDS: f64 = 3600.0;
const MOST_JOBS: i64 = 256;

const NO_DISPLAY: &str = "\
warning: there is no display, so a program that opens a window will fail on the valid maps
 help: install Xvfb (`apt install xvfb`), and run `xvfb-run -a cub3d test ...`";
const MOST_REFUSED: &str = "\
warning: most valid maps were not played, so the invalid ones may have been refused for the same
         cause, and their passing proves little
 help: mend the plainest valid map first. The program may also need a display, its own folder as the
       working directory, another `--format` or `--images`, or the short paths of `--keep cases`";

/// Run your own cub3D or so_long on maps, and say where it is wrong
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d test ./cub3D                     over 200 cases of our own
  cub3d test ./so_long maps              your maps instead
  cub3d test ./cub3D --valgrind          leaks and bad reads too
  xvfb-run -a cub3d test ./cub3D --json  with no window on your screen")]
pub(super) struct Test {
    /// Your program. It is started in the working directory, with a map as its argument
    program: PathBuf,
    /// Maps, or folders to search for maps [default: cases of our own]
    maps: Vec<PathBuf>,
    /// The maps that the program plays [default: by its name, or else by the maps]
    #[arg(long, value_parser = one_of(&MapFormat::NAMED))]
    format: Option<MapFormat>,
    /// The images that a cub3D reads [default: by the loader that it links, or else xpm]
    #[arg(long, value_parser = one_of(&TextureFormat::NAMED))]
    images: Option<TextureFormat>,
    /// How long a valid map must keep it running [default: 1, or 6 with --valgrind]
    #[arg(long, value_name = "SECONDS", value_parser = parse_wait)]
    wait: Option<Duration>,
    /// How many cases run at once [default: several for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_JOBS))]
    jobs: Option<u16>,
    /// Write our cases into this new or empty folder, and leave them there
    #[arg(long, value_name = "DIR", conflicts_with = "maps")]
    keep: Option<PathBuf>,
    /// Also fail on leaks and bad reads; this takes minutes
    #[arg(long)]
    valgrind: bool,
    /// Print one JSON object for each case
    #[arg(long)]
    json: bool,
}

impl Test {
    pub fn run(self) -> Result<ExitCode, Error> {
        let mut program = Program::open(&self.program)?;
        if self.valgrind {
            program.use_valgrind()?;
        }
        let maps = self.map_files()?;
        let format = self.format.or(program.map_format());
        let format = format.unwrap_or(MapFormat::of_most(&maps));
        let mut examiner = Examiner::new(format, self.images.or(program.textures));
        let scratch = ScratchFolder::new()?;
        let trials = if maps.is_empty() {
            scratch.write_cases(self.keep.as_deref(), &mut examiner)?
        } else {
            maps.iter().map(|map| examiner.trial(map)).collect()
        };

        let display = hold_display();
        if display.is_none() && !self.json {
            console::out(format_args!("{NO_DISPLAY}\n"))?;
        }
        let jobs = self.jobs.map(usize::from);
        let verdicts = Schedule::new(&program, &scratch, self.wait, jobs).run(trials)?;

        let summary = Summary {
            program: &program,
            verdicts: &verdicts,
        };
        self.show(&summary, &scratch)?;
        // Held back, so that `Error` comes first on standard error.
        if display.is_none() && self.json {
            console::note(NO_DISPLAY);
        }
        Ok(if summary.has_failures() {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        })
    }

    fn map_files(&self) -> Result<Vec<PathBuf>, Error> {
        let mut files = Vec::new();
        for path in &self.maps {
            let before = files.len();
            if path.is_dir() {
                check::collect(path, &mut files)?;
            } else if path.exists() {
                files.push(path.clone());
            }
            // A mistyped name would pass for an invalid map that the program rightly refuses.
            if files.len() == before {
                let path = printable_path(path);
                return Err(Error::Input(format!("there is no map at {path}")));
            }
        }
        Ok(files)
    }

    /// The cases go to standard output. If any has failed, the tally goes under `Error`.
    fn show(&self, summary: &Summary<'_>, scratch: &ScratchFolder) -> Result<(), Error> {
        if self.json {
            for case in summary.json() {
                console::json(&case)?;
            }
        } else {
            for paragraph in summary.paragraphs() {
                console::out(format_args!("{paragraph}\n"))?;
            }
        }
        if !summary.has_failures() {
            if !self.json {
                console::out(summary.tally())?;
            }
            return Ok(());
        }
        console::note("Error");
        console::note(summary.tally());
        if summary.has_refused_most() {
            console::note(MOST_REFUSED);
        }
        if self.maps.is_empty() && self.keep.is_none() {
            let folder = printable_path(scratch.preserve());
            console::note(format_args!("The cases stay in {folder}, to be repeated."));
        }
        Ok(())
    }
}

fn parse_wait(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds <= LONGEST_WAIT_SECONDS => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err(format!(
            "give a number of seconds above 0 and up to {LONGEST_WAIT_SECONDS}"
        )),
    }
}
