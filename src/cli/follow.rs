//! `replay --follow`: one JSON line out for each script line in, so that a program in any language
//! can play.

use std::io::{self, BufRead, Read};

use serde::Serialize;

use super::replay_json::End;
use super::scripted::ScriptedRun;
use crate::game::Script;
use crate::{Error, Game, Outcome, console};

/// In bytes.
const LONGEST_LINE: u64 = 4096;

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    end: End<'a>,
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

/// `start` sets a run up, afresh for each line that changes its header.
pub(super) fn answer_lines<'a>(
    start: impl Fn(Script) -> Result<ScriptedRun<'a>, Error>,
) -> Result<(), Error> {
    let mut script = Script::typed();
    let run = start(script.clone())?;
    run.report();
    let mut game = run.start;
    let mut input = io::stdin().lock();
    for number in 1.. {
        let Some(line) = read_line(&mut input)? else {
            break;
        };
        let next = line
            .and_then(|line| script.continued(&line))
            .and_then(|next| {
                if next.header != script.header {
                    game = start(next.clone())?.start;
                }
                Ok(next)
            });
        match next {
            Ok(next) => {
                script = next;
                let events = play(&script, &mut game);
                let end = End::of(&game);
                console::json(&Answer { end, events })?;
            }
            Err(error) => console::json(&refusal(error, number))?,
        }
    }
    Ok(())
}

/// `None` at the end of the input. The inner error is for a line that is too long.
fn read_line(input: &mut impl BufRead) -> Result<Option<Result<Vec<u8>, Error>>, Error> {
    let failure = |error| Error::System(format!("cannot read standard input: {error}"));
    let mut line = Vec::new();
    let length = (input.take(LONGEST_LINE + 1))
        .read_until(b'\n', &mut line)
        .map_err(failure)?;
    if length as u64 > LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n').map_err(failure)?;
        let message = format!("a line has at most {LONGEST_LINE} bytes");
        return Ok(Some(Err(Error::Input(message))));
    }
    Ok((length > 0).then_some(Ok(line)))
}

fn play(script: &Script, game: &mut Game) -> Vec<TickEvent> {
    let mut events = Vec::new();
    for command in script.commands() {
        if game.outcome() != Outcome::Playing {
            break;
        }
        game.step(command);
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
