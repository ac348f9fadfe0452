//! Printing. Unlike `println!`, none of this panics when the reader has gone away, and no control
//! character but the line end gets through.

#[cfg(not(target_family = "wasm"))]
mod native;

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use cub3d_format::{Error, Report, printable};

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::native::{
    end_with_reader, has_reader_gone, json, report_out, start_log, warn,
};

/// Lines on standard output.
pub(crate) fn out(text: impl Display) -> Result<(), Error> {
    checked(io::stdout().write_all(printable_lines(text).as_bytes()))
}

/// Lines on standard error.
pub(crate) fn note(text: impl Display) {
    _ = io::stderr().write_all(printable_lines(text).as_bytes());
}

fn printable_lines(text: impl Display) -> String {
    text.to_string()
        .split('\n')
        .map(|line| printable(line) + "\n")
        .collect()
}

static HAS_READER_GONE: AtomicBool = AtomicBool::new(false);

/// A closed pipe is not an error: `| head` has all that it wants.
fn checked(written: io::Result<()>) -> Result<(), Error> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            HAS_READER_GONE.store(true, Ordering::Relaxed);
            Ok(())
        }
        Err(error) => Err(Error::System(format!(
            "cannot write to standard output: {error}"
        ))),
        Ok(()) => Ok(()),
    }
}

/// Findings on standard error, if there are any. A report's text is printable already, and anstream
/// passes its colours on as the terminal wants them, or not at all.
pub(crate) fn report(report: &Report) {
    if !report.findings().is_empty() {
        _ = anstream::stderr().write_all(format!("{report:#}\n").as_bytes());
    }
}
