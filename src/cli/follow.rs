//! `replay --follow`: one JSON line out for each script line in, so that a program in any language
//! can play.

use std::io::{self, BufRead, Read};

use cub3d_format::Error;
use cub3d_game::{Game, GameKind, Outcome, Script};
use serde::Serialize;

use super::replay_json::Status;
use super::scripted::ScriptedRun;
use crate::console;

/// In bytes.
const LONGEST_LINE: u64 = 4096;

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    end: Status<'a>,
    events: Vec<TickEvent>,
}

#[derive(Serialize)]
struct TickEvent {
    tick: u64,
    name: &'static str,
    detail: Option<&'static str>,
    x: f64,
    y: f64,
}

#[derive(Serialize)]
struct Refusal {
    error: String,
    line: usize,
    column: usize,
}

/// `start` sets up a run. It is called again for each line that changes the script's header.
pub(super) fn answer_lines<'a>(
    start: impl Fn(Script) -> Result<ScriptedRun<'a>, Error>,
) -> Result<(), Error> {
    let mut script = Script::default();
    let run = start(script.clone())?;
    run.report();
    let mut game = run.start;
    let mut input = io::stdin().lock();
    console::end_with_reader();
    for number in 1.. {
        if console::has_reader_gone() {
            break;
        }
        let Some(line) = read_line(&mut input)? else {
            break;
        };
        match next_step(&script, &line, GameKind::of(&game.level), &start) {
            Ok((next, restarted)) => {
                script = next;
                game = restarted.unwrap_or(game);
                let events = play(&script, &mut game);
                let end = Status::of(&game);
                console::json(&Answer { end, events })?;
            }
            Err(error) => console::json(&refusal(error, number))?,
        }
    }
    Ok(())
}

/// Returns the script after `line`, and a new game if the line changed the header.
fn next_step<'a>(
    script: &Script,
    line: &[u8],
    game: GameKind,
    start: impl Fn(Script) -> Result<ScriptedRun<'a>, Error>,
) -> Result<(Script, Option<Game>), Error> {
    if is_cut_short(line) {
        return Err(Error::Input(format!(
            "a line has at most {LONGEST_LINE} bytes"
        )));
    }
    let next = script.continued(line, game)?;
    if next.header == script.header {
        return Ok((next, None));
    }
    let game = start(next.clone())?.start;
    Ok((next, Some(game)))
}

/// `None` at the end of the input. A line that is too long is truncated.
fn read_line(input: &mut impl BufRead) -> Result<Option<Vec<u8>>, Error> {
    let failure = |error| Error::System(format!("cannot read standard input: {error}"));
    let mut line = Vec::new();
    let mut limited = input.take(LONGEST_LINE + 1);
    limited.read_until(b'\n', &mut line).map_err(failure)?;
    if is_cut_short(&line) {
        input.skip_until(b'\n').map_err(failure)?;
    }
    Ok((!line.is_empty()).then_some(line))
}

fn is_cut_short(line: &[u8]) -> bool {
    line.len() as u64 > LONGEST_LINE && !line.ends_with(b"\n")
}

fn play(script: &Script, game: &mut Game) -> Vec<TickEvent> {
    let mut events = Vec::new();
    for commands in script.all_commands() {
        if game.outcome() != Outcome::Playing {
            break;
        }
        game.step_all(commands);
        events.extend(game.events().map(|event| {
            let [x, y] = event.position();
            TickEvent {
                tick: game.ticks(),
                name: event.name(),
                detail: event.detail(),
                x,
                y,
            }
        }));
    }
    events
}

fn refusal(error: Error, line: usize) -> Refusal {
    let (error, column) = match error {
        Error::Script {
            message, column, ..
        } => (message, column),
        other => (other.to_string(), 1),
    };
    Refusal {
        error,
        line,
        column,
    }
}
