use std::fmt::Display;
use std::path::Path;

use crate::format::{Report, printable};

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
}

impl Error {
    pub(crate) fn cannot_write(path: &Path, cause: impl Display) -> Self {
        Self::System(printable(&format!(
            "cannot write {}: {cause}",
            path.display()
        )))
    }
}
