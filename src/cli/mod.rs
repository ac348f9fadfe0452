//! The command line, described in `docs/commands.md`. One file a command.
//!
//! A failure prints `Error` as the first line of standard error, as 42 wants. So that nothing comes
//! before it, warnings are held back until a command has started well.

mod animation;
mod bench;
mod check;
mod edit;
mod new;
mod options;
mod play;
mod render;
mod replay;

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{Parser, Subcommand};

use crate::format::printable;
use crate::{Error, console, interrupt};

/// Plays, checks and draws the maps of 42's cub3D (.cub) and so_long (.ber).
#[derive(Parser)]
#[command(
    version,
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  cub3d                                     choose among the built-in levels
  cub3d maps/01.cub                         play a map
  cub3d maps/01.cub --record run.replay     play, and write what you do as a script
  cub3d maps/pacman/1-warm-up.ber           play a so_long map
  cub3d check maps --rules strict           judge every map in a folder as an evaluator would
  cub3d render maps/01.cub -o view.png      draw the first frame
  cub3d replay maps/01.cub run.replay       run a script, and print where it ends
  cub3d edit my.cub                         make or change a map

Exit status: 0 success; 1 a bad map, script or environment; 2 bad usage."
)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Task>,
    #[command(flatten)]
    play: play::PlayCommand,
}

#[derive(Subcommand)]
enum Task {
    Check(check::Check),
    Render(render::Render),
    Replay(replay::Replay),
    Bench(bench::Bench),
    Edit(edit::Edit),
    New(new::New),
}

/// The whole of the `cub3d` program. Not part of the library's API.
pub fn run_command_line() -> ExitCode {
    let line =
        CommandLine::try_parse().unwrap_or_else(|error| with_printable_arguments(error).exit());
    console::start_log();
    interrupt::listen();
    let done = |()| ExitCode::SUCCESS;
    let result = match line.command {
        None => line.play.run().map(done),
        Some(Task::Check(check)) => check.run(),
        Some(Task::Render(render)) => render.run().map(done),
        Some(Task::Replay(replay)) => replay.run().map(done),
        Some(Task::Bench(bench)) => bench.run().map(done),
        Some(Task::Edit(edit)) => edit.run().map(done),
        Some(Task::New(new)) => new.run().map(done),
    };
    result.unwrap_or_else(|error| {
        console::note("Error");
        match error {
            Error::Map(report) => console::report(&report),
            error => console::note(error),
        }
        ExitCode::FAILURE
    })
}

/// clap repeats a bad argument as it was given, and that may be a file's name.
fn with_printable_arguments(mut error: clap::Error) -> clap::Error {
    for kind in [
        ContextKind::InvalidArg,
        ContextKind::InvalidValue,
        ContextKind::InvalidSubcommand,
    ] {
        if let Some(ContextValue::String(given)) = error.get(kind)
            && printable(given) != *given
        {
            error.insert(kind, ContextValue::String(printable(given)));
            // Its tips repeat the argument too.
            error.remove(ContextKind::Suggested);
        }
    }
    error
}

#[test]
fn the_command_line_is_consistent() {
    <CommandLine as clap::CommandFactory>::command().debug_assert();
}
