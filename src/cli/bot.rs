use std::path::{Path, PathBuf};

use clap::Args;
use cub3d_format::maze::Role;
use cub3d_format::output::{self, Output};
use cub3d_format::{Error, Layout, Level, LoadOptions, Rules, printable};
use cub3d_game::attempt::Attempt;
use cub3d_game::shooter::bot::Familiarity;
use cub3d_game::{Difficulty, Game, Outcome, Setup, State, minutes_and_seconds};
use rayon::prelude::*;

use super::bot_progress::BotProgress;
use super::options::{bad_usage, ending_in, one_of};
use crate::built::FEATURES;
use crate::console;

/// The bot searches the whole map about once a second, which limits the map's size.
const MAX_CELLS: usize = 1 << 16;

/// Let a bot play .cub levels, to learn how hard and how long they are
#[derive(Args)]
#[command(after_help = "\
The bot takes a quarter of a second to react, aims imperfectly, and knows only what it has seen.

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
            "{:width$}  difficulty   won  died  lost  median win",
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
        let mut ends: Vec<Game> = Vec::new();
        for level in levels {
            let carried = |seed: u64| {
                let before = ends.get(seed as usize).filter(|_| self.in_order)?;
                before
                    .carried_to(level)
                    .filter(|_| before.outcome() == Outcome::Won)
            };
            let name = printable(&level.name());
            let progress = BotProgress::new(format!("{name}, {}", difficulty.name()), self.seeds);
            let attempt = |seed| {
                let setup = Setup {
                    seed,
                    difficulty,
                    carried: carried(seed),
                    ..Setup::default()
                };
                let start = Game::starting(level, setup);
                let attempt = Attempt::watched(start, self.familiarity(), || progress.add_second());
                progress.add_attempt();
                attempt.end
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
    fn record_quickest(&self, ends: &[Game], path: &Path) -> Result<(), Error> {
        let wins = ends.iter().filter(|end| end.outcome() == Outcome::Won);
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

fn row(ends: &[Game], difficulty: Difficulty) -> String {
    let ended = |outcome| ends.iter().filter(move |end| end.outcome() == outcome);
    let [won, died, lost] =
        [Outcome::Won, Outcome::Lost, Outcome::Playing].map(|outcome| ended(outcome).count());
    let mut times: Vec<u64> = ended(Outcome::Won).map(Game::ticks).collect();
    times.sort_unstable();
    let median = times
        .get(won / 2)
        .map_or("-".into(), |&it| minutes_and_seconds(it));
    let difficulty = difficulty.name();
    format!("{difficulty:10}  {won:4}  {died:4}  {lost:4}  {median:>10}")
}

fn describe_attempt(end: &Game) -> String {
    let State::Shooter(shooter) = &end.state else {
        return String::new();
    };
    let verb = match end.outcome() {
        Outcome::Won => "won",
        Outcome::Lost => "died",
        _ => "was lost",
    };
    let [x, y] = end.position();
    format!(
        "  seed {} {verb} after {} at {x:.1},{y:.1}, with {} of {} kills and {}",
        end.setup.seed,
        minutes_and_seconds(end.ticks()),
        shooter.kills.done,
        shooter.kills.total,
        shooter.player().loadout,
    )
}
