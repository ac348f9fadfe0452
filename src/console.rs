//! Printing. Unlike `println!`, none of this panics when the reader has gone away, and no control character but the
//! line end gets through.

use std::env;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use serde::Serialize;

use crate::format::printable;
use crate::format::text::is_printable;
use crate::{Error, Report};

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

/// A closed pipe is not an error: `| head` has all that it wants.
fn checked(written: io::Result<()>) -> Result<(), Error> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::System(format!(
            "cannot write to standard output: {error}"
        ))),
        _ => Ok(()),
    }
}

/// One line of JSON on standard output. It is written as it is made, so its length costs no memory.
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

/// JSON itself escapes only the controls of ASCII.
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
    warnings
        .into_iter()
        .for_each(|warning| note(format_args!("warning: {warning}")));
}

/// A report for this stream: in colour only on a terminal that wants it. A report's text is printable already.
fn styled(report: &Report, stream: &impl IsTerminal) -> String {
    let plain = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || env::var("TERM").as_deref() == Ok("dumb");
    if stream.is_terminal() && !plain {
        format!("{report:#}")
    } else {
        report.to_string()
    }
}

/// Findings on standard error, if there are any.
pub(crate) fn report(report: &Report) {
    if !report.findings().is_empty() {
        _ = writeln!(io::stderr(), "{}", styled(report, &io::stderr()));
    }
}

/// Findings on standard output.
pub(crate) fn report_out(report: &Report) -> Result<(), Error> {
    checked(writeln!(io::stdout(), "{}", styled(report, &io::stdout())))
}
