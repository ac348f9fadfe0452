//! Replay scripts, described in `docs/commands.md`: a header, then a tick count and the actions
//! held on each line. With several players, `|` parts their actions.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::{fmt, iter};

use cub3d_format::Error;
use cub3d_format::names::{name_in, value_in};
use cub3d_format::text::{self, Fault, quoted};
use smallvec::SmallVec;

use super::header::{Header, SIGNATURE, parse_number, parse_point};
use super::{
    Button, Command, Game, GameKind, Outcome, Revision, SeatChange, TICKS_PER_SECOND, Ticks,
};

const DAY: Ticks = 24 * 60 * 60 * TICKS_PER_SECOND;

/// One line of a script: each player's command, and for how long they are held.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct CommandRun {
    pub ticks: Ticks,
    /// Players who do nothing are left out at the end.
    pub commands: SmallVec<[Command; 1]>,
}

impl CommandRun {
    pub fn new(commands: &[Command], ticks: Ticks) -> Self {
        let last = commands.iter().rposition(|&it| it != Command::default());
        let commands = commands[..last.map_or(0, |last| last + 1)].into();
        Self { ticks, commands }
    }

    fn first(&self) -> Command {
        self.commands.first().copied().unwrap_or_default()
    }
}

impl fmt::Display for CommandRun {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.ticks)?;
        for (index, &command) in self.commands.iter().enumerate() {
            if index > 0 {
                out.write_str(" |")?;
            }
            write_actions(command, out)?;
        }
        Ok(())
    }
}

/// Writes a space before each action.
fn write_actions(command: Command, out: &mut impl fmt::Write) -> fmt::Result {
    if let Some(change) = command.seat_change {
        write!(out, " {}", name_in(&SeatChange::NAMED, change))?;
    }
    for (name, button) in Button::NAMED {
        if command.holds(button) {
            write!(out, " {name}")?;
        }
    }
    if command.turn != 0.0 {
        write!(out, " turn={}", command.turn)?;
    }
    if command.pitch != 0.0 {
        write!(out, " pitch={}", command.pitch)?;
    }
    if command.stick != [0.0; 2] {
        let [right, ahead] = command.stick;
        write!(out, " move={right},{ahead}")?;
    }
    Ok(())
}

impl Command {
    /// Parses the actions of a script's line, such as `forward turn=3`. If a game is given, an
    /// action that it lacks is a fault.
    #[doc(hidden)]
    pub fn from_actions(actions: &str, game: Option<GameKind>) -> Result<Self, Fault<'_>> {
        let mut command = Self::default();
        for action in actions.split_whitespace() {
            command = with_action(command, action).map_err(|cause| Fault::new(cause, action))?;
            if let Some(cause) = game.and_then(|game| game.unsupported_action(command)) {
                return Err(Fault::new(cause, action));
            }
        }
        Ok(command)
    }

    /// The inverse of [`Self::from_actions`].
    #[doc(hidden)]
    pub fn actions(self) -> String {
        let mut actions = String::new();
        write_actions(self, &mut actions).expect("a string can be written to");
        actions.trim_start().into()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub header: Header,
    runs: Vec<CommandRun>,
    pub ticks: Ticks,
    reading: ScriptReading,
}

impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        self.header == other.header && self.runs == other.runs
    }
}

/// The parser's state while a script is read.
#[derive(Clone, Debug, Default)]
struct ScriptReading {
    header_keys: BTreeSet<String>,
    /// If set, only this game's actions are accepted.
    game: Option<GameKind>,
}

impl ScriptReading {
    /// Recordings of the first revision do not name it. They are recognised by these header lines,
    /// which a hand-written script does not need.
    fn is_of_first_revision(&self) -> bool {
        let has = |key: &str| self.header_keys.contains(key);
        let recorded = [SIGNATURE, "game", "seed", "features", "rules"];
        recorded.into_iter().all(has) && !has("revision")
    }
}

impl Script {
    /// The longest replay that a save may hold, or that the library reads.
    pub const MAX_DAYS: u32 = 30;

    pub fn new(header: Header) -> Self {
        Self {
            header,
            ..Self::default()
        }
    }

    /// Adds one tick.
    pub fn push(&mut self, command: Command) {
        self.extend(&[command], 1);
    }

    /// Adds some ticks, unless the script would then be too long to read. Returns whether it did.
    pub fn push_run(&mut self, commands: &[Command], ticks: Ticks) -> bool {
        let fits = self.ticks.saturating_add(ticks) <= Self::MAX_DAYS * DAY;
        if fits && ticks > 0 {
            self.extend(commands, ticks);
        }
        fits
    }

    /// Adds ticks with a command for each player. Commands without a player are ignored.
    pub(crate) fn extend(&mut self, commands: &[Command], ticks: Ticks) {
        let count = commands.len().min(self.header.setup.players.into());
        let run = CommandRun::new(&commands[..count], ticks);
        match self.runs.last_mut() {
            Some(last) if last.commands == run.commands => last.ticks += ticks,
            _ => self.runs.push(run),
        }
        self.ticks += ticks;
    }

    /// Each line's commands and ticks.
    pub fn runs(&self) -> impl Iterator<Item = (&[Command], Ticks)> {
        self.runs.iter().map(|run| (&run.commands[..], run.ticks))
    }

    /// Parses a script of at most a day: a typo such as a doubled number would otherwise look like
    /// a hang. The error starts with the line and column, to follow the file's name.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        Self::parse_within(bytes, 1)
    }

    pub fn parse_within(bytes: &[u8], days: u32) -> Result<Self, String> {
        Self::read(bytes, days).map_err(|error| error.to_string())
    }

    pub fn read(bytes: &[u8], days: u32) -> Result<Self, Error> {
        let mut script = Self::default();
        script.read_text(&decoded(bytes)?, days)?;
        Ok(script)
    }

    /// Parses the next line of a streamed script. The result has the header so far, and only this
    /// line's commands. An action that `game` lacks is an error.
    pub fn continued(&self, line: &[u8], game: GameKind) -> Result<Self, Error> {
        let mut next = Self::new(self.header);
        next.reading = ScriptReading {
            game: Some(game),
            ..self.reading.clone()
        };
        // A zero-length run makes later header lines an error, as they are after any line of ticks.
        next.runs
            .extend(self.runs.first().map(|_| CommandRun::default()));
        next.read_text(&decoded(line)?, 1)?;
        Ok(next)
    }

    fn read_text(&mut self, text: &str, days: u32) -> Result<(), Error> {
        for line in text::lines(text) {
            let content = line.text.split('#').next().unwrap_or_default().trim();
            self.read_line(content, days).map_err(|fault| {
                Error::in_script(line.number, line.column_of(fault.part), fault.message)
            })?;
        }
        Ok(())
    }

    fn read_line<'a>(&mut self, line: &'a str, days: u32) -> Result<(), Fault<'a>> {
        if line.is_empty() {
            return Ok(());
        }
        let (first, rest) = text::first_word(line);
        if !first.bytes().all(|byte| byte.is_ascii_digit()) {
            return self
                .read_header_line(first, rest)
                .map_err(|cause| Fault::new(cause, first));
        }
        let ticks = self.read_ticks(first, days)?;
        let players = self.header.setup.players;
        let mut commands = SmallVec::<[Command; 1]>::new();
        for actions in rest.split('|') {
            if commands.len() == usize::from(players) {
                let message = format!(
                    "these actions are for player {}, and the script has `players {players}`",
                    players + 1
                );
                return Err(Fault::new(message, actions));
            }
            commands.push(Command::from_actions(actions, self.reading.game)?);
        }
        self.runs.push(CommandRun::new(&commands, ticks));
        self.ticks += ticks;
        Ok(())
    }

    fn read_header_line(&mut self, key: &str, value: &str) -> Result<(), String> {
        self.header.read_line(key, value)?;
        if !self.runs.is_empty() {
            return Err(format!("`{key}` belongs above the first line of ticks"));
        }
        self.reading.header_keys.insert(key.into());
        if self.reading.is_of_first_revision() {
            self.header.setup.revision = Revision::FIRST;
        }
        Ok(())
    }

    /// Parses a tick count, which must keep the script within `days`.
    fn read_ticks<'a>(&self, digits: &'a str, days: u32) -> Result<Ticks, Fault<'a>> {
        let most = days * DAY;
        if let Ok(ticks) = digits.parse::<Ticks>()
            && ticks <= most - self.ticks
        {
            return Ok(ticks);
        }
        let span = if days == 1 {
            "a day".into()
        } else {
            format!("{days} days")
        };
        let message = format!("a script may last {most} ticks ({span}) at most");
        Err(Fault::new(message, digits))
    }

    /// A message about the first action in the script that `game` lacks.
    pub fn first_unsupported_action(&self, game: GameKind) -> Option<String> {
        let mut commands = self.runs.iter().flat_map(|run| &run.commands);
        commands.find_map(|&command| game.unsupported_action(command))
    }

    pub fn is_within(&self, days: u32) -> bool {
        self.ticks <= days * DAY
    }

    /// Plays the script on `game`, until the script or the level ends.
    pub fn play(&self, mut game: Game) -> Game {
        for commands in self.all_commands() {
            game.step_all(commands);
            if game.outcome() != Outcome::Playing {
                break;
            }
        }
        game
    }

    /// The first player's command for each tick.
    pub fn commands(&self) -> impl Iterator<Item = Command> {
        self.runs
            .iter()
            .flat_map(|run| iter::repeat_n(run.first(), run.ticks as usize))
    }

    /// The players' commands for each tick, as [`Game::step_all`] takes them.
    pub fn all_commands(&self) -> impl Iterator<Item = &[Command]> {
        self.runs
            .iter()
            .flat_map(|run| iter::repeat_n(&run.commands[..], run.ticks as usize))
    }
}

impl fmt::Display for Script {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.header)?;
        for run in &self.runs {
            writeln!(out, "{run}")?;
        }
        Ok(())
    }
}

fn decoded(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    text::decode(bytes).map_err(|cause| Error::in_script(1, 1, format!("the file {cause}")))
}

fn with_action(command: Command, action: &str) -> Result<Command, String> {
    match action.split_once('=') {
        Some(("turn", degrees)) => Ok(command.turn(parse_number(degrees)?)),
        Some(("pitch", degrees)) => Ok(command.pitch(parse_number(degrees)?)),
        Some(("move", stick)) => {
            let stick = parse_point(stick)?;
            Ok(command.walk(stick.x, stick.y))
        }
        _ if let Some(change) = value_in(&SeatChange::NAMED, action) => {
            Ok(command.with_seat_change(Some(change)))
        }
        _ => match value_in(&Button::NAMED, action) {
            Some(button) => Ok(command.hold(button)),
            None => Err(unknown_action(action)),
        },
    }
}

fn unknown_action(action: &str) -> String {
    let names = Button::NAMED.map(|(name, _)| name);
    let help = match text::nearest(action, names) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!(
            "the actions are {}, turn=DEG, pitch=DEG and move=X,Y",
            names.join(", ")
        ),
    };
    format!("{} is not an action; {help}", quoted(action))
}

#[cfg(test)]
mod tests {
    use cub3d_format::testing::seeded;
    use proptest::prelude::*;

    use super::*;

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
    fn only_a_recording_or_a_revision_line_selects_old_rules() {
        let revision = |text: &str| {
            let whole = Script::parse(text.as_bytes()).unwrap();
            let by_lines = text.lines().fold(Script::default(), |script, line| {
                script
                    .continued(line.as_bytes(), GameKind::Shooter)
                    .unwrap()
            });
            assert_eq!(by_lines.header, whole.header);
            whole.header.setup.revision
        };
        let recorded = "cub3d-replay 1\ngame shooter\nseed 0\nfeatures doors\nrules normal";
        assert_eq!(revision(recorded), Revision::FIRST);
        assert_eq!(
            revision(&format!("{recorded}\nrevision 2")).to_string(),
            "2"
        );
        assert_eq!(revision("revision 1\n1 use"), Revision::FIRST);
        for typed in [
            "1 use",
            "cub3d-replay 1\n1 use",
            "cub3d-replay 1\nseed 4\nrules lenient",
        ] {
            assert_eq!(revision(typed), Revision::LATEST);
        }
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
        assert!(error("cub3d-replay 3").contains("version 3"));
        assert!(error("players 2\n1 use | | use").contains("for player 3"));
        assert!(error("revision 99").contains("revision 99 of the rules"));
        assert!(error("revision 0").contains("a number such as 1"));
        assert!(error("1\nseed 4").contains("belongs above"));
        assert!(error("99999999999999999999").contains("a day"));
        assert!(error("5000000\n5000000").starts_with("2:1"));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_text_parses_or_names_a_line(
            text in "([0-9]{1,3}|seed|pos|turn=|use|#|é|[ \n,.|-]){0,30}",
        ) {
            if let Err(message) = Script::parse(text.as_bytes()) {
                prop_assert!(message.starts_with(|c: char| c.is_ascii_digit()));
            }
        }

        #[test]
        fn a_written_command_reads_back_the_same(
            held in 0u32..1 << Button::NAMED.len(),
            turn in -400.0..400.0f64,
        ) {
            let command = Command { held, ..Command::default() }
                .turn(turn)
                .pitch(turn / 7.0)
                .walk(turn / 300.0, 0.5);
            let joining = command.with_seat_change(Some(SeatChange::Join));
            let run = CommandRun::new(&[command, Command::default(), joining], 3);
            let script = Script::parse(format!("players 3\n{run}").as_bytes()).unwrap();
            prop_assert_eq!(script.runs, [run]);
        }
    }
}
