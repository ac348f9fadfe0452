//! Adjustments to clap's help and usage errors.

use std::ffi::OsStr;
use std::path::Path;

use clap::Command;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use cub3d_format::printable;
use cub3d_format::text::nearest;

/// Options that a command accepts but ignores, so that one set of flags works for every command.
const IGNORED_OPTIONS: [(&str, &[&str]); 6] = [
    ("check", &["difficulty", "dashes", "arcade", "view"]),
    ("render", &["difficulty", "dashes"]),
    (
        "explain",
        &["difficulty", "game", "dashes", "arcade", "view", "no_hud"],
    ),
    ("bench", &["no_hud"]),
    ("new", &["difficulty", "dashes", "arcade", "view"]),
    ("pack", &["difficulty", "dashes", "arcade", "view"]),
];

/// Hides each command's ignored options from its help.
pub(super) fn with_fitted_help(mut command: Command) -> Command {
    for (name, idle) in IGNORED_OPTIONS {
        let task = command.find_subcommand_mut(name).expect("it is a command");
        *task = task.clone().mut_args(|option| {
            let is_idle = idle.contains(&option.get_id().as_str());
            option.hide(is_idle)
        });
    }
    command
}

/// Returns a "did you mean" error if the first argument is no file and is close to a command's
/// name. It would otherwise be taken for a map.
pub(super) fn mistyped_command(command: &mut Command, first: &OsStr) -> Option<clap::Error> {
    let word = first.to_str()?;
    let is_word = word.chars().all(char::is_alphanumeric);
    if !is_word
        || word == "help"
        || command.find_subcommand(word).is_some()
        || Path::new(word).exists()
    {
        return None;
    }
    let names = command.get_subcommands().map(Command::get_name);
    let meant = nearest(&word.to_lowercase(), names.chain(["help"]))?.to_owned();
    let mut error = clap::Error::new(ErrorKind::InvalidSubcommand).with_cmd(command);
    error.insert(
        ContextKind::InvalidSubcommand,
        ContextValue::String(word.into()),
    );
    error.insert(
        ContextKind::SuggestedSubcommand,
        ContextValue::String(meant),
    );
    Some(error)
}

/// Escapes control characters in an error. clap echoes a bad argument verbatim, and that may be a
/// file name.
pub(super) fn with_printable_arguments(mut error: clap::Error) -> clap::Error {
    for kind in [
        ContextKind::InvalidArg,
        ContextKind::InvalidValue,
        ContextKind::InvalidSubcommand,
    ] {
        if let Some(ContextValue::String(given)) = error.get(kind)
            && printable(given) != *given
        {
            error.insert(kind, ContextValue::String(printable(given)));
            // clap's tips echo the argument too.
            error.remove(ContextKind::Suggested);
        }
    }
    error
}
