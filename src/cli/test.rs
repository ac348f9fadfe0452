use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use cub3d_format::output::{Output, refuse_overwriting_input};
use cub3d_format::{Error, printable_path};
use cub3d_tester::{
    Display, Examiner, Launcher, MapFormat, MapResults, PlayResults, Program, Schedule,
    ScratchFolder, Summary, TextureFormat, WallImages, valgrind_version,
};
use indicatif::{ProgressBar, ProgressFinish};

use super::check;
use super::options::{bad_usage, ending_in, one_of};
use crate::console;

const LONGEST_WAIT_SECONDS: f64 = 3600.0;
const MAX_JOBS: i64 = 256;

const NO_DISPLAY: &str = "\
warning: there is no display, so a program that opens a window will fail on the valid maps
 help: install Xvfb (`apt install xvfb`), which is then used in the place of a screen";

/// The two halves of a test, for `--only`.
#[derive(Clone, Copy, PartialEq)]
enum Half {
    Maps,
    Play,
}

const HALVES: [(&str, Half); 2] = [("maps", Half::Maps), ("play", Half::Play)];

/// Run your own cub3D or so_long on maps, play it, and say where it is wrong
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d test ./cub3D                     over 200 maps of our own, then the window
  cub3d test ./cub3D --only play         the window alone
  cub3d test ./cub3D --report test.html  a page with the pictures
  cub3d test ./so_long maps              only your maps
  cub3d test ./cub3D --valgrind          leaks and bad reads too")]
pub(super) struct Test {
    /// Your program. It is started in the working directory, with a map as its argument
    program: PathBuf,
    /// Maps, or folders to search for maps [default: cases of our own]
    maps: Vec<PathBuf>,
    /// Only run it on maps, or only play it [default: both, unless you name maps]
    #[arg(long, value_parser = one_of(&HALVES))]
    only: Option<Half>,
    /// Write the results as one page, with the pictures
    #[arg(long, value_name = "FILE", value_parser = ending_in(&["html", "htm"]))]
    report: Option<PathBuf>,
    /// The maps that the program plays [default: by its name, or else by the maps]
    #[arg(long, value_parser = one_of(&MapFormat::NAMED))]
    format: Option<MapFormat>,
    /// The images that a cub3D reads [default: by the loader that it links, or else xpm]
    #[arg(long, value_parser = one_of(&TextureFormat::NAMED))]
    images: Option<TextureFormat>,
    /// A folder with your own wall images, for a cub3D that takes no others
    #[arg(long, value_name = "DIR", conflicts_with = "maps")]
    textures: Option<PathBuf>,
    /// How long a valid map must keep it running [default: 1, or 6 with --valgrind]
    #[arg(long, value_name = "SECONDS", value_parser = parse_wait)]
    wait: Option<Duration>,
    /// How many cases run at once [default: several for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS))]
    jobs: Option<u16>,
    /// Write our cases into this new or empty folder, and leave them there
    #[arg(long, value_name = "DIR", conflicts_with = "maps")]
    keep: Option<PathBuf>,
    /// Also fail on leaks and bad reads; this takes minutes
    #[arg(long)]
    valgrind: bool,
    /// List the maps that evaluators disagree on, and what the program made of each
    #[arg(long)]
    disputed: bool,
    /// Print one JSON object for each case
    #[arg(long)]
    json: bool,
}

impl Test {
    pub fn run(self) -> Result<ExitCode, Error> {
        if self.only == Some(Half::Play) && !self.maps.is_empty() {
            bad_usage("`--only play` plays maps of our own; leave yours out");
        }
        let program = Program::open(&self.program)?;
        if self.valgrind {
            valgrind_version()?;
        }
        let maps = self.map_files()?;
        let format = self.format.or(program.map_format());
        let format = format.unwrap_or(MapFormat::of_most(&maps));
        let image_format = self.images.or(program.textures);
        let mut images = self.wall_images(format, image_format)?;
        let own_format = self.textures.as_ref().map(|_| images.format);
        let mut examiner = Examiner::new(format, image_format.or(own_format));

        let scratch = ScratchFolder::new(self.keep.as_deref())?;
        let report = self.report.as_deref().map(|path| {
            refuse_overwriting_input(path, [("your program", self.program.as_path())])?;
            Output::create(path)
        });
        let report = report.transpose()?;
        let display = Display::open(scratch.path());
        if display.is_absent() && !self.json {
            console::out(format_args!("{NO_DISPLAY}\n"))?;
        }
        let launcher = Launcher {
            program: &program,
            display: &display,
            scratch: &scratch,
            uses_valgrind: self.valgrind,
        };
        let schedule = Schedule::new(launcher, self.wait, self.jobs.map(usize::from));
        let maps = if self.only == Some(Half::Play) {
            MapResults::default()
        } else if maps.is_empty() {
            MapResults::of_own_cases(&schedule, &mut examiner, &mut images)?
        } else {
            MapResults::of_maps(&schedule, &mut examiner, &maps)?
        };
        drop(schedule);

        let play = if self.only == Some(Half::Maps) {
            PlayResults::default()
        } else if !self.maps.is_empty() {
            PlayResults::left_out("you named maps; `--only play` plays it")
        } else if maps.plays_none() {
            PlayResults::left_out("it plays none of the valid maps")
        } else {
            let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
            spinner.set_message("playing");
            spinner.enable_steady_tick(Duration::from_millis(100));
            PlayResults::of(launcher, format, &images, self.wait)?
        };

        let summary = Summary { maps, play };
        self.show(&summary, &scratch)?;
        if let Some(report) = report {
            report.write_bytes(summary.html(&self.program.to_string_lossy()).as_bytes())?;
        }
        // Held back, so that `Error` comes first on standard error.
        if display.is_absent() && self.json {
            console::note(NO_DISPLAY);
        }
        Ok(if summary.has_failures() {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        })
    }

    fn wall_images(
        &self,
        maps: MapFormat,
        format: Option<TextureFormat>,
    ) -> Result<WallImages, Error> {
        match &self.textures {
            None => Ok(WallImages::ours(format)),
            Some(_) if maps == MapFormat::Ber => {
                bad_usage("`--textures` is for a cub3D: a `.ber` map names no images")
            }
            Some(folder) => WallImages::in_folder(folder, format),
        }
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
            // A mistyped name would otherwise count as an invalid map that the program rightly
            // refuses.
            if files.len() == before {
                let path = printable_path(path);
                return Err(Error::Input(format!("there is no map at {path}")));
            }
        }
        Ok(files)
    }

    /// The cases go to standard output. If any has failed, the tally goes under `Error`.
    fn show(&self, summary: &Summary, scratch: &ScratchFolder) -> Result<(), Error> {
        if self.json {
            summary.json().try_for_each(|case| console::json(&case))?;
        } else {
            let disputed = summary.disputed().filter(|_| self.disputed);
            let mut paragraphs = disputed.into_iter().chain(summary.paragraphs());
            paragraphs.try_for_each(console::out)?;
        }
        if summary.has_failures() {
            console::note("Error");
            console::note(summary.tally());
        } else if !self.json {
            console::out(summary.tally())?;
        }
        summary.notes().into_iter().for_each(console::note);
        if summary.has_failures() && self.maps.is_empty() && self.keep.is_none() {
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
