use std::path::{Path, PathBuf};

use clap::Args;
use cub3d_format::maze::Role;
use cub3d_format::output::{self, Output};
use cub3d_format::{Error, Layout, Level, LoadOptions, Rules, printable};
use cub3d_game::attempt::{Attempt, Timings};
use cub3d_game::shooter::bot::Familiarity;
use cub3d_game::{Difficulty, Game, MAX_PLAYERS, Mode, Outcome, Setup, State, minutes_and_seconds};
use rayon::prelude::*;

use super::bot_progress::BotProgress;
use super::options::{bad_usage, ending_in, one_of};
use crate::built::FEATURES;
use crate::console;

/// The bot searches the whole map about once a second, which limits the map's size.
const MAX_CELLS: usize = 1 << 16;

/// How an attempt has ended.
type End = (Game, Timings);

/// Let a bot play .cub levels, to learn how hard and how long they are
#[derive(Args)]
#[command(after_help = "\
The bot takes a quarter of a second to react, aims imperfectly, and knows only what it has seen.
Of its wins, `boss` is the median time from a boss's first wound to its death, and `short` the time with little ammunition.

Examples:
  cub3d bot my.cub
  cub3d bot maps/0[1-5].cub --in-order --seeds 100
  cub3d bot my.cub --knows-the-way --difficulty normal --record win.replay")]
pub(super) struct BotCommand {
    /// The levels to play
    #[arg(required = true)]
    maps: Vec<PathBuf>,
    /// How many times to play each, with the seeds from 0
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=10_000))]
    seeds: u64,
    /// How hard the enemies are [default: each in turn]
    #[arg(long, value_parser = one_of(&Difficulty::NAMED))]
    difficulty: Option<Difficulty>,
    /// How hard the maps are judged [default: normal]
    #[arg(long, value_parser = one_of(&Rules::NAMED))]
    rules: Option<Rules>,
    /// Go straight for the keys, the switches and the exit
    #[arg(long)]
    knows_the_way: bool,
    /// Carry health, weapons and ammunition from each win into the next map
    #[arg(long)]
    in_order: bool,
    /// Play in co-op, with so many bots
    #[arg(long, value_name = "N", conflicts_with = "record")]
    #[arg(value_parser = clap::value_parser!(u8).range(2..=MAX_PLAYERS as i64))]
    players: Option<u8>,
    /// Print how and where each attempt ends
    #[arg(long)]
    each: bool,
    /// Write the quickest win as a script. It takes one map and one difficulty
    #[arg(long, value_name = "FILE", requires = "difficulty")]
    #[arg(value_parser = ending_in(&["replay"]))]
    record: Option<PathBuf>,
}

impl BotCommand {
    pub fn run(self) -> Result<(), Error> {
        let levels: Vec<Level> = self.load()?;
        if let Some(path) = &self.record {
            if levels.len() > 1 {
                bad_usage("`--record` takes one map");
            }
            output::refuse_overwriting_input(path, levels[0].files())?;
        }
        for level in &levels {
            console::report(level.warnings());
        }
        let width = levels
            .iter()
            .map(|level| level.name().chars().count())
            .max();
        let width = width.unwrap_or_default().max("map".len());
        console::out(format_args!(
            "{:width$}  difficulty   won  died  lost  median win   boss  short",
            "map"
        ))?;
        let all = Difficulty::NAMED.map(|(_, difficulty)| difficulty);
        for difficulty in all {
            if self.difficulty.is_none_or(|wanted| wanted == difficulty) {
                self.play(&levels, difficulty, width)?;
            }
        }
        Ok(())
    }

    fn load(&self) -> Result<Vec<Level>, Error> {
        let options = LoadOptions::new(self.rules.unwrap_or_default(), FEATURES, None);
        let load = |map: &PathBuf| {
            let level = options.loader().load(map).map_err(Error::Map)?;
            match refusal(&level) {
                Some(cause) => Err(Error::Input(format!("{}: {cause}", level.name()))),
                None => Ok(level),
            }
        };
        self.maps.iter().map(load).collect()
    }

    fn play(&self, levels: &[Level], difficulty: Difficulty, width: usize) -> Result<(), Error> {
        let mut ends: Vec<End> = Vec::new();
        for level in levels {
            let name = printable(&level.name());
            let progress = BotProgress::new(format!("{name}, {}", difficulty.name()), self.seeds);
            let attempt = |seed| {
                let setup = Setup {
                    seed,
                    difficulty,
                    players: self.players.unwrap_or(1),
                    mode: self.players.map(|_| Mode::Coop),
                    ..Setup::default()
                };
                let start = match ends.get(seed as usize) {
                    Some((before, _)) if self.in_order && before.outcome() == Outcome::Won => {
                        before.followed_by(level, setup)
                    }
                    _ => Game::starting(level, setup),
                };
                let attempt = Attempt::watched(start, self.familiarity(), || progress.add_second());
                progress.add_attempt();
                (attempt.end, attempt.timings)
            };
            ends = (0..self.seeds).into_par_iter().map(attempt).collect();
            drop(progress);
            console::out(format_args!("{name:width$}  {}", row(&ends, difficulty)))?;
            if self.each {
                ends.iter()
                    .try_for_each(|end| console::out(describe_attempt(end)))?;
            }
        }
        match &self.record {
            Some(path) => self.record_quickest(&ends, path),
            None => Ok(()),
        }
    }

    fn familiarity(&self) -> Familiarity {
        if self.knows_the_way {
            Familiarity::KnowsTheWay
        } else {
            Familiarity::FirstVisit
        }
    }

    /// Plays the quickest win again to get its script, so that attempts need not keep theirs.
    fn record_quickest(&self, ends: &[End], path: &Path) -> Result<(), Error> {
        let wins = ends
            .iter()
            .map(|(end, _)| end)
            .filter(|end| end.outcome() == Outcome::Won);
        let Some(quickest) = wins.min_by_key(|win| win.ticks()) else {
            return Err(Error::Input(
                "the bot never won, so nothing is recorded".into(),
            ));
        };
        let script = Attempt::at(quickest.restarted(), self.familiarity()).script;
        Output::create(path)?.write_bytes(script.to_string().as_bytes())
    }
}

fn refusal(level: &Level) -> Option<String> {
    let Layout::Maze(maze) = &level.layout else {
        return Some("the bot plays only .cub maps".into());
    };
    if maze.cells.cells().len() > MAX_CELLS {
        return Some(format!("the bot plays maps of at most {MAX_CELLS} cells"));
    }
    let has_exit = maze.has_role(|role| role == Role::Exit);
    (!has_exit).then(|| "the map has no exit, so it cannot be won".into())
}

/// A party that has had a death counts as having died, though it plays on.
fn verdict(end: &Game) -> Outcome {
    if end.players().iter().any(|player| player.deaths() > 0) && end.outcome() == Outcome::Won {
        Outcome::Lost
    } else {
        end.outcome()
    }
}

fn median(ticks: impl Iterator<Item = u64>) -> String {
    let mut ticks = Vec::from_iter(ticks);
    ticks.sort_unstable();
    let median = ticks.get(ticks.len() / 2).filter(|&&it| it > 0);
    median.map_or("-".into(), |&it| minutes_and_seconds(it))
}

fn row(ends: &[End], difficulty: Difficulty) -> String {
    let ended = |outcome| ends.iter().filter(move |(end, _)| verdict(end) == outcome);
    let [won, died, lost] =
        [Outcome::Won, Outcome::Lost, Outcome::Playing].map(|outcome| ended(outcome).count());
    let time = median(ended(Outcome::Won).map(|(end, _)| end.ticks()));
    let boss = median(ended(Outcome::Won).map(|(_, timings)| timings.boss_fight));
    let short = median(ended(Outcome::Won).map(|(_, timings)| timings.shortage));
    let difficulty = difficulty.name();
    format!("{difficulty:10}  {won:4}  {died:4}  {lost:4}  {time:>10}  {boss:>5}  {short:>5}")
}

fn describe_attempt((end, timings): &End) -> String {
    let State::Shooter(shooter) = &end.state else {
        return String::new();
    };
    let verb = match (end.outcome(), verdict(end)) {
        (Outcome::Won, Outcome::Won) => "won",
        (Outcome::Won, _) => "died, and won",
        (Outcome::Lost, _) => "died",
        _ => "was lost",
    };
    let boss = match timings.boss_fight {
        0 => String::new(),
        ticks => format!("; the boss took {}", minutes_and_seconds(ticks)),
    };
    let [x, y] = end.position();
    format!(
        "  seed {} {verb} after {} at {x:.1},{y:.1}, with {} of {} kills and {}{boss}",
        end.setup.seed,
        minutes_and_seconds(end.ticks()),
        shooter.kills.done,
        shooter.kills.total,
        shooter.player().loadout,
    )
}
