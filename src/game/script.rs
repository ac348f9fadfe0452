//! Replay scripts, described in `docs/commands.md`: a header, then a tick count and the actions held on each line.

use std::{fmt, iter};

use super::header::{Header, parse_number, parse_point};
use super::{Button, Command, Game, Outcome, TICKS_PER_SECOND, Ticks};
use crate::format::text::{self, quoted};

const DAY: Ticks = 24 * 60 * 60 * TICKS_PER_SECOND;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Script {
    pub header: Header,
    runs: Vec<(Ticks, Command)>,
    pub ticks: Ticks,
}

impl Script {
    pub fn new(header: Header) -> Self {
        Self {
            header,
            ..Self::default()
        }
    }

    /// Adds one tick.
    pub fn push(&mut self, command: Command) {
        match self.runs.last_mut() {
            Some((ticks, last)) if *last == command => *ticks += 1,
            _ => self.runs.push((1, command)),
        }
        self.ticks += 1;
    }

    /// A script of at most a day: a slip such as a doubled number would otherwise look like a hang.
    /// The error starts with the line and column, to follow the file's name.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        Self::parse_within(bytes, 1)
    }

    pub fn parse_within(bytes: &[u8], days: u32) -> Result<Self, String> {
        let text = text::decode(bytes).map_err(|cause| format!("1:1: the file {cause}"))?;
        let mut script = Self::default();
        for line in text::lines(&text) {
            let content = line.text.split('#').next().unwrap_or_default().trim();
            script.read_line(content, days).map_err(|(cause, part)| {
                format!("{}:{}: {cause}", line.number, line.column_of(part))
            })?;
        }
        Ok(script)
    }

    /// The error is a message and the word that it is about.
    fn read_line<'a>(&mut self, line: &'a str, days: u32) -> Result<(), (String, &'a str)> {
        let mut words = line.split_whitespace();
        let Some(first) = words.next() else {
            return Ok(());
        };
        if !first.bytes().all(|byte| byte.is_ascii_digit()) {
            self.header
                .read_line(first, line[first.len()..].trim())
                .map_err(|cause| (cause, first))?;
            if !self.runs.is_empty() {
                return Err((
                    format!("`{first}` belongs above the first line of ticks"),
                    first,
                ));
            }
            return Ok(());
        }
        let most = days * DAY;
        let Some(ticks) = first
            .parse::<Ticks>()
            .ok()
            .filter(|&ticks| ticks <= most - self.ticks)
        else {
            let span = if days == 1 {
                "a day".into()
            } else {
                format!("{days} days")
            };
            return Err((
                format!("a script may last {most} ticks ({span}) at most"),
                first,
            ));
        };
        let command = words.try_fold(Command::default(), |command, word| {
            add(command, word).map_err(|e| (e, word))
        })?;
        self.runs.push((ticks, command));
        self.ticks += ticks;
        Ok(())
    }

    pub fn is_within(&self, days: u32) -> bool {
        self.ticks <= days * DAY
    }

    /// Plays it on a game, until it ends or the level does.
    pub fn play(&self, mut game: Game) -> Game {
        for command in self.commands() {
            game.step(command);
            if game.outcome() != Outcome::Playing {
                break;
            }
        }
        game
    }

    /// One for each tick.
    pub fn commands(&self) -> impl Iterator<Item = Command> {
        self.runs
            .iter()
            .flat_map(|&(ticks, command)| iter::repeat_n(command, ticks as usize))
    }
}

impl fmt::Display for Script {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.header)?;
        self.runs
            .iter()
            .try_for_each(|&(ticks, command)| writeln!(out, "{}", line(ticks, command)))
    }
}

fn add(command: Command, action: &str) -> Result<Command, String> {
    match action.split_once('=') {
        Some(("turn", degrees)) => return Ok(command.turn(parse_number(degrees)?)),
        Some(("pitch", degrees)) => return Ok(command.pitch(parse_number(degrees)?)),
        Some(("move", stick)) => {
            return parse_point(stick).map(|stick| command.walk(stick.x, stick.y));
        }
        _ => {}
    }
    let names = || Button::NAMED.into_iter().map(|(name, _)| name);
    match (
        Button::NAMED.into_iter().find(|(name, _)| *name == action),
        text::nearest(action, names()),
    ) {
        (Some((_, button)), _) => Ok(command.hold(button)),
        (None, Some(name)) => Err(format!(
            "{} is not an action; did you mean `{name}`?",
            quoted(action)
        )),
        (None, None) => {
            let names = names().collect::<Vec<&str>>().join(", ");
            Err(format!(
                "{} is not an action; the actions are {names}, turn=DEG, pitch=DEG and move=X,Y",
                quoted(action)
            ))
        }
    }
}

/// The line that holds `command` for so long.
pub(super) fn line(ticks: Ticks, command: Command) -> String {
    let held = Button::NAMED
        .into_iter()
        .filter(|&(_, button)| command.holds(button))
        .map(|(name, _)| name.to_owned());
    let turn = (command.turn != 0.0).then(|| format!("turn={}", command.turn));
    let pitch = (command.pitch != 0.0).then(|| format!("pitch={}", command.pitch));
    let stick = (command.stick != [0.0; 2])
        .then(|| format!("move={},{}", command.stick[0], command.stick[1]));
    iter::once(ticks.to_string())
        .chain(held)
        .chain(turn)
        .chain(pitch)
        .chain(stick)
        .collect::<Vec<String>>()
        .join(" ")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn error(text: &str) -> String {
        Script::parse(text.as_bytes()).unwrap_err()
    }

    #[test]
    fn a_typed_script_needs_no_header_and_may_have_comments() {
        let script = Script::parse(b"2 forward sprint # run\r\n\r\n1\r\n1\tturn=-2.5").unwrap();
        let run = Command::default()
            .hold(Button::Forward)
            .hold(Button::Sprint);
        assert_eq!(
            script.commands().collect::<Vec<_>>(),
            [run, run, Command::default(), Command::default().turn(-2.5)]
        );
    }

    #[test]
    fn a_recording_names_its_revision_and_none_means_the_first() {
        assert!(Script::default().to_string().contains("\nrevision 1\n"));
        assert_eq!(
            Script::parse(b"1 use").unwrap(),
            Script::parse(b"revision 1\n1 use").unwrap()
        );
    }

    #[test]
    fn an_error_names_the_place_and_the_fix() {
        assert_eq!(
            error("1\n30 forwrd"),
            "2:4: `forwrd` is not an action; did you mean `forward`?"
        );
        assert!(error("forward").starts_with("1:1: a line starts with a number of ticks"));
        assert!(error("-3 use").starts_with("1:1: a line starts with a number of ticks"));
        assert!(error("1 turn=NaN").starts_with("1:3: `NaN` is not a number"));
        assert!(error("cub3d-replay 2").contains("version 2"));
        assert!(error("revision 99").contains("revision 99 of the rules"));
        assert!(error("revision 0").contains("a number such as 1"));
        assert!(error("1\nseed 4").contains("belongs above"));
        assert!(error("99999999999999999999").contains("a day"));
        assert!(error("5000000\n5000000").starts_with("2:1"));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_text_parses_or_names_a_line(text in "([0-9]{1,3}|seed|pos|turn=|use|#|é|[ \n,.-]){0,30}") {
            if let Err(message) = Script::parse(text.as_bytes()) {
                prop_assert!(message.starts_with(|c: char| c.is_ascii_digit()));
            }
        }

        #[test]
        fn a_written_command_reads_back_the_same(held in 0u32..1 << Button::NAMED.len(), turn in -400.0..400.0f64) {
            let command = Command { held, ..Command::default() }.turn(turn).pitch(turn / 7.0).walk(turn / 300.0, 0.5);
            prop_assert_eq!(Script::parse(line(3, command).as_bytes()).unwrap().runs, [(3, command)]);
        }
    }
}
