//! Running a program under valgrind, and reading what that found.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use cub3d_format::Error;

/// The command as a user would type it.
pub(super) const COMMAND: [&str; 2] = ["valgrind", "--leak-check=full"];

const BEGIN: &str = "cub3d-error-begin";
const END: &str = "cub3d-error-end";
const LOG_BYTES_READ: u64 = 1 << 20;
const MAX_ERRORS: usize = 3;
const LINES_OF_AN_ERROR: usize = 8;
/// Stack frames to skip when naming a cause: valgrind's allocator, the graphics library and libft,
/// which many causes share.
const LIBRARY_FRAMES: [&str; 4] = ["vgpreload", "vg_replace", "mlx_", "(ft_"];

/// What no student can mend: MiniLibX sends the X server uninitialised padding, and the loader and
/// the graphics drivers leak.
const SUPPRESSIONS: &str = "\
{\n padding\n Memcheck:Param\n writev(vector[...])\n ...\n obj:*/libxcb.so*\n}
{\n padding\n Memcheck:Param\n writev(vector[0])\n ...\n obj:*/libxcb.so*\n}
{\n loader\n Memcheck:Addr8\n ...\n fun:_dl_open\n}
{\n loader\n Memcheck:Leak\n ...\n fun:_dl_open\n}
{\n driver\n Memcheck:Leak\n ...\n obj:*/libGLX*\n}
{\n driver\n Memcheck:Leak\n ...\n obj:*_dri.so\n}
{\n driver\n Memcheck:Leak\n ...\n obj:*/libgallium*\n}
";

/// Fails if valgrind is not installed.
pub fn version() -> Result<String, Error> {
    match Command::new(COMMAND[0]).arg("--version").output() {
        Ok(output) => Ok(String::from_utf8_lossy(&output.stdout).trim().into()),
        Err(error) => Err(Error::System(format!(
            "cannot start valgrind: {error}\n help: install it, or leave out `--valgrind`"
        ))),
    }
}

/// The files of one run.
pub(super) struct ValgrindLog {
    log: PathBuf,
    suppressions: PathBuf,
}

impl ValgrindLog {
    pub fn create(folder: &Path, number: usize) -> io::Result<Self> {
        let suppressions = folder.join(format!("{number}.supp"));
        fs::write(&suppressions, SUPPRESSIONS)?;
        Ok(Self {
            log: folder.join(format!("{number}.log")),
            suppressions,
        })
    }

    /// The valgrind command. The caller adds the program and its arguments.
    pub fn command(&self) -> Command {
        let mut command = Command::new(COMMAND[0]);
        command.args(&COMMAND[1..]);
        // The debugger's pipes would outlive a run that is killed.
        command.args(["--quiet", "--vgdb=no", "--child-silent-after-fork=yes"]);
        command.args(["--show-leak-kinds=definite", "--num-callers=40"]);
        // The drivers are unloaded before the search for leaks, and are suppressed by name.
        command.arg("--keep-debuginfo=yes");
        command.arg(format!("--error-markers={BEGIN},{END}"));
        let log = self.log.to_string_lossy().replace('%', "%%");
        command.arg(format!("--log-file={log}"));
        let mut suppressions = OsString::from("--suppressions=");
        suppressions.push(&self.suppressions);
        command.arg(suppressions);
        command
    }

    /// The opening lines of each of the first few error reports.
    pub fn errors(&self) -> Vec<String> {
        let mut log = Vec::new();
        // A run that is killed at once has no log yet.
        _ = File::open(&self.log).and_then(|file| file.take(LOG_BYTES_READ).read_to_end(&mut log));
        let log = String::from_utf8_lossy(&log);
        let reports = log.split(BEGIN).skip(1);
        reports.take(MAX_ERRORS).map(start_of).collect()
    }
}

fn start_of(report: &str) -> String {
    let lines = report.lines().skip(1);
    let lines = lines.take_while(|line| !line.contains(END));
    // Each line begins with the process id, as `==123== `.
    let texts = lines.filter_map(|line| Some(line.split_once("== ")?.1));
    let texts: Vec<&str> = texts.take(LINES_OF_AN_ERROR).collect();
    texts.join("\n").trim_end().into()
}

/// What a report is about, without the sizes and addresses that differ from run to run.
pub(super) fn subject_of(report: &str) -> String {
    let mut lines = report.lines();
    let kind = match lines.next().unwrap_or_default() {
        leak if leak.contains("definitely lost") => "memory that is lost after it is allocated",
        other => other,
    };
    // A frame reads `by 0x10A: parse (map.c:12)`.
    let frames = lines.filter_map(|line| Some(line.split_once(": ")?.1));
    let is_own = |frame: &&str| !LIBRARY_FRAMES.iter().any(|it| frame.contains(it));
    match frames.filter(is_own).take(2).collect::<Vec<&str>>() {
        own if own.is_empty() => kind.into(),
        own => format!("{kind}, in {}", own.join(", from ")),
    }
}
