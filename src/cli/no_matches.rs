//! `host` and `join` in a build without `multiplayer`, where they only say so.

use std::ffi::OsString;

use clap::Args;
use cub3d_format::Error;

use super::options::need_feature;

/// Needs the feature `multiplayer`
#[derive(Args)]
pub(super) struct HostCommand {
    #[arg(allow_hyphen_values = true, hide = true)]
    _arguments: Vec<OsString>,
}

pub(super) type JoinCommand = HostCommand;

impl HostCommand {
    pub fn run(self) -> Result<(), Error> {
        need_feature(false, "multiplayer")
    }
}
