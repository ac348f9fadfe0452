//! What only the command line and the window print: JSON, warnings and the log.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::Ordering;

use cub3d_format::text::is_printable;
use cub3d_format::{Error, Report};
use serde::Serialize;

use super::{HAS_READER_GONE, checked, note, printable_lines};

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
