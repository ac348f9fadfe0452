use std::fmt::Display;
use std::path::Path;

use crate::{Report, printable};

/// Why something could not be done. Its `Display` names the cause and, where there is one, the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A map was refused; the report has at least one error.
    #[error("{0}")]
    Map(Report),
    /// A replay script or an option has a value that cannot be used.
    #[error("{0}")]
    Input(String),
    /// A display, driver or library is missing or has failed.
    #[error("{0}")]
    System(String),
    /// No built-in level has this name.
    #[error("{0}")]
    UnknownLevel(String),
    /// A recording cannot be read.
    #[error("{line}:{column}: {message}")]
    #[non_exhaustive]
    Script {
        /// The line, counted from 1.
        line: usize,
        /// The column, counted from 1.
        column: usize,
        /// What is wrong there.
        message: String,
    },
    /// A start or a viewpoint is in a wall, or outside the map.
    #[error("{0}")]
    Placement(String),
    /// A buffer is not as long as the picture needs.
    #[error("the buffer has {given} elements, and the picture needs {needed}")]
    #[non_exhaustive]
    BufferSize {
        /// The number of elements that the picture needs.
        needed: usize,
        /// The number of elements that the buffer has.
        given: usize,
    },
    /// The operation is not possible with this kind of level, device or texture.
    #[error("{0}")]
    Unsupported(String),
}

impl Error {
    #[doc(hidden)]
    pub fn in_script(line: usize, column: usize, message: String) -> Self {
        Self::Script {
            line,
            column,
            message,
        }
    }

    #[doc(hidden)]
    pub fn buffer_size(needed: usize, given: usize) -> Self {
        Self::BufferSize { needed, given }
    }

    /// Says what the error is about, if it is one with a plain message.
    #[doc(hidden)]
    pub fn about(mut self, subject: impl Display) -> Self {
        if let Self::Input(message) | Self::Placement(message) | Self::Unsupported(message) =
            &mut self
        {
            *message = format!("{subject}: {message}");
        }
        self
    }

    #[doc(hidden)]
    pub fn cannot_write(path: &Path, cause: impl Display) -> Self {
        Self::System(printable(&format!(
            "cannot write {}: {cause}",
            path.display()
        )))
    }
}
