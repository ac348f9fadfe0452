//! Printing. Unlike `println!`, none of this panics when the reader has gone away, and no control
//! character but the line end gets through.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use cub3d_format::text::is_printable;
use cub3d_format::{Error, Report, printable};
use serde::Serialize;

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

/// Whether a write to standard output has met a closed pipe.
pub(crate) fn has_reader_gone() -> bool {
    HAS_READER_GONE.load(Ordering::Relaxed)
}

/// Exits when the reader closes standard output, even while the program waits for input. Only Unix
/// can detect that before the next write.
pub(crate) fn end_with_reader() {
    #[cfg(unix)]
    std::thread::spawn(|| {
        let mut output = libc::pollfd {
            fd: libc::STDOUT_FILENO,
            events: 0,
            revents: 0,
        };
        // SAFETY: it is given one `pollfd`, which outlives the call.
        unsafe { libc::poll(&mut output, 1, -1) };
        if output.revents & (libc::POLLERR | libc::POLLHUP) != 0 {
            std::process::exit(0);
        }
    });
}

/// Writes one line of JSON to standard output. The line is streamed, so its length costs no memory.
pub(crate) fn json(value: &impl Serialize) -> Result<(), Error> {
    let write = || {
        let mut out = BufWriter::new(io::stdout().lock());
        value.serialize(&mut serde_json::Serializer::with_formatter(
            &mut out,
            PrintableJson,
        ))?;
        writeln!(out)?;
        out.flush()
    };
    checked(write())
}

/// A formatter that escapes every unprintable character. JSON itself escapes only ASCII controls.
struct PrintableJson;

impl serde_json::ser::Formatter for PrintableJson {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        for character in text.chars() {
            if is_printable(character) {
                out.write_all(character.encode_utf8(&mut [0; 4]).as_bytes())?;
                continue;
            }
            for unit in character.encode_utf16(&mut [0; 2]) {
                write!(out, "\\u{unit:04x}")?;
            }
        }
        Ok(())
    }
}

pub(crate) fn warn(warnings: impl IntoIterator<Item = impl Display>) {
    for warning in warnings {
        note(format_args!("warning: {warning}"));
    }
}

/// Findings on standard error, if there are any. A report's text is printable already, and anstream
/// passes its colours on as the terminal wants them, or not at all.
pub(crate) fn report(report: &Report) {
    if !report.findings().is_empty() {
        _ = anstream::stderr().write_all(format!("{report:#}\n").as_bytes());
    }
}

/// Findings on standard output.
pub(crate) fn report_out(report: &Report) -> Result<(), Error> {
    checked(anstream::stdout().write_all(format!("{report:#}\n").as_bytes()))
}

/// Sends `log`'s messages to standard error, as far as `RUST_LOG` asks for them.
pub(crate) fn start_log() {
    let filter = env_logger::Env::default().default_filter_or("off");
    let mut logger = env_logger::Builder::from_env(filter);
    logger.format(|out, record| {
        let line = format!("{} {}: {}", record.level(), record.target(), record.args());
        out.write_all(printable_lines(line).as_bytes())
    });
    // A program that embeds the command line may have a logger of its own.
    _ = logger.try_init();
}
