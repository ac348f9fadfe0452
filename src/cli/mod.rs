//! The command line, described in `docs/commands.md`. One file a command.
//!
//! A failure prints `Error` as the first line of standard error, as 42 wants. So that nothing comes
//! before it, warnings are held back until a command has started well.

mod animation;
mod batches;
mod bench;
mod bot;
mod bot_progress;
mod check;
mod compare;
mod doctor;
mod edit;
mod explain;
mod follow;
mod geometry;
mod manual;
#[cfg(feature = "multiplayer")]
mod matches;
#[cfg(not(feature = "multiplayer"))]
#[path = "no_matches.rs"]
mod matches;
mod new;
mod options;
mod pack;
mod play;
mod render;
mod replay;
mod replay_json;
mod scripted;
mod strokes;
mod test;
mod timing;
mod usage;

use std::env;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use cub3d_format::Error;

use crate::{console, interrupt};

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
  cub3d host --mode deathmatch --lan        play with friends, who join by a link
  cub3d check maps --rules subject          judge every map in a folder as an evaluator would
  cub3d test ./cub3D                        run your own program on maps, and play it
  cub3d render maps/01.cub -o view.png      draw the first frame
  cub3d explain my.cub --column 100         print one ray's numbers, step by step
  cub3d replay maps/01.cub run.replay       run a script, and print where it ends
  cub3d edit my.cub                         make or change a map
  cub3d pack my.cub -o my.zip               hand it on, with its images
  cub3d doctor                              find out why the picture is wrong or slow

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
    Play(play::PlayCommand),
    Host(matches::HostCommand),
    Join(matches::JoinCommand),
    Check(check::Check),
    Test(test::Test),
    Render(render::Render),
    Explain(explain::Explain),
    Replay(replay::Replay),
    Bot(bot::BotCommand),
    Bench(bench::Bench),
    Edit(edit::Edit),
    New(new::New),
    Pack(pack::PackCommand),
    Doctor(doctor::Doctor),
    Completions(manual::Completions),
    Man(manual::ManPage),
}

fn definition() -> clap::Command {
    usage::with_fitted_help(CommandLine::command())
}

fn parse() -> Result<CommandLine, clap::Error> {
    let mut command = definition();
    let first = env::args_os().nth(1).unwrap_or_default();
    if let Some(error) = usage::mistyped_command(&mut command, &first) {
        return Err(error);
    }
    CommandLine::from_arg_matches(&command.try_get_matches()?)
}

/// The whole of the `cub3d` program. Not part of the library's API.
pub fn run_command_line() -> ExitCode {
    let line = parse().unwrap_or_else(|error| usage::with_printable_arguments(error).exit());
    console::start_log();
    interrupt::listen();
    let done = |()| ExitCode::SUCCESS;
    let result = match line.command {
        None => line.play.run().map(done),
        Some(Task::Play(play)) => play.run().map(done),
        Some(Task::Host(host)) => host.run().map(done),
        Some(Task::Join(join)) => join.run().map(done),
        Some(Task::Check(check)) => check.run(),
        Some(Task::Test(test)) => test.run(),
        Some(Task::Render(render)) => render.run().map(done),
        Some(Task::Explain(explain)) => explain.run().map(done),
        Some(Task::Replay(replay)) => replay.run().map(done),
        Some(Task::Bot(bot)) => bot.run().map(done),
        Some(Task::Bench(bench)) => bench.run().map(done),
        Some(Task::Edit(edit)) => edit.run().map(done),
        Some(Task::New(new)) => new.run().map(done),
        Some(Task::Pack(pack)) => pack.run().map(done),
        Some(Task::Doctor(doctor)) => doctor.run(),
        Some(Task::Completions(completions)) => completions.run(definition()).map(done),
        Some(Task::Man(page)) => page.run(definition()).map(done),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_line_is_consistent() {
        definition().debug_assert();
    }
}
