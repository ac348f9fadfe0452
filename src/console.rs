//! Printing. Unlike `println!`, none of this panics when the reader has gone away.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use crate::{Error, Report};

/// A line on standard output. A closed pipe is not an error: `| head` has all that it wants.
pub(crate) fn out(line: impl Display) -> Result<(), Error> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::System(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// A line on standard error.
pub(crate) fn note(line: impl Display) {
    _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub(crate) fn warn(warnings: impl IntoIterator<Item = impl Display>) {
    warnings.into_iter().for_each(|warning| note(format_args!("warning: {warning}")));
}

/// A report for this stream: in colour only on a terminal that wants it.
pub(crate) fn styled(report: &Report, stream: &impl IsTerminal) -> String {
    let plain =
        env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) || env::var("TERM").as_deref() == Ok("dumb");
    if stream.is_terminal() && !plain { format!("{report:#}") } else { report.to_string() }
}

/// Findings on standard error, if there are any.
pub(crate) fn report(report: &Report) {
    if !report.findings().is_empty() {
        note(styled(report, &io::stderr()));
    }
}
