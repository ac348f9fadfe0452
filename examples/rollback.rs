//! Times a guest's rollback: a copy of the game, and twelve ticks on it.
//!
//! `cargo run --release --example rollback -- maps/*.cub`. Eight bots play each map in co-op for two
//! minutes, or until they win, and a rollback is timed at every tick.

use std::time::Instant;

use cub3d::{
    Command, Error, Game, GameOptions, Level, MAX_PLAYERS, Mode, Outcome, Rules, TICKS_PER_SECOND,
};
use cub3d_game::shooter::bot::{Bot, Familiarity};

const ROLLED_BACK: usize = 12;
const TICKS: usize = 120 * TICKS_PER_SECOND as usize;

fn main() -> Result<(), Error> {
    println!("| ms | Enemies | Median | 99th percentile | A checksum |");
    for map in std::env::args().skip(1) {
        let mut options = GameOptions::default();
        options.players = MAX_PLAYERS;
        options.mode = Some(Mode::Coop);
        let mut game = Game::with_options(&Level::load(&map, Rules::Normal)?, options)?;
        let enemies = game.state.shooter().map_or(0, |it| it.kills.total);
        let ticks = play(game.clone());

        let (mut rollbacks, mut checksums) = (Vec::new(), Vec::new());
        for unconfirmed in ticks.windows(ROLLED_BACK) {
            rollbacks.push(milliseconds(|| {
                let mut predicted = game.clone();
                unconfirmed
                    .iter()
                    .for_each(|commands| predicted.step_all(commands));
                predicted
            }));
            game.step_all(&unconfirmed[0]);
            if game.ticks().is_multiple_of(TICKS_PER_SECOND.into()) {
                checksums.push(milliseconds(|| game.checksum()));
            }
        }
        let [median, slow] = [50, 99].map(|percent| percentile(&mut rollbacks, percent));
        let checksum = percentile(&mut checksums, 50);
        println!("| {map} | {enemies} | {median:.2} | {slow:.2} | {checksum:.2} |");
    }
    Ok(())
}

/// The bots' commands in each tick.
fn play(mut game: Game) -> Vec<Vec<Command>> {
    let mut bots = Vec::new();
    let mut ticks = Vec::new();
    while let Some(shooter) = game.state.shooter()
        && game.outcome() == Outcome::Playing
        && ticks.len() < TICKS
    {
        let new =
            |id: cub3d::PlayerId| Bot::new(shooter, id, Familiarity::KnowsTheWay, id.0.into());
        bots.extend(shooter.players.ids().skip(bots.len()).map(new));
        let commands = Vec::from_iter(
            bots.iter_mut()
                .map(|bot| bot.command(shooter, &game.events)),
        );
        game.step_all(&commands);
        ticks.push(commands);
    }
    ticks
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64() * 1000.0
}

fn percentile(times: &mut [f64], percent: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times
        .get(times.len() * percent / 100)
        .copied()
        .unwrap_or(f64::NAN)
}
