use std::path::PathBuf;

use clap::Args;
use serde::{Serialize, Serializer};

use super::animation;
use super::options::{MapOptions, PictureOptions, StartOptions, ending_in, has_extension};
use super::scripted::ScriptedRun;
use crate::format::maze::Tile;
use crate::game::State;
use crate::game::shooter::Shooter;
use crate::grid::positions;
use crate::output::Output;
use crate::{Error, Game, Renderer, console};

/// Run a replay script, without a window, and print where it ends
#[derive(Args)]
#[command(after_help = "\
A script has a number of ticks (60 a second) and the actions held on each line:
  40 forward sprint
  1 use
  30 turn=3

Examples:
  cub3d replay maps/01.cub run.replay --json
  cub3d replay maps/01.cub run.replay -o run.gif --size 480x270")]
pub(super) struct Replay {
    /// The map to play
    map: PathBuf,
    /// A typed script, or one written by --record
    script: PathBuf,
    #[command(flatten)]
    map_options: MapOptions,
    #[command(flatten)]
    start: StartOptions,
    /// The random seed [default: the script's, then 0]
    #[arg(long, value_name = "N", help_heading = "Start")]
    seed: Option<u64>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Draw the last frame (.png) or the whole run (.gif, .apng)
    #[arg(short, long, value_name = "FILE", value_parser = ending_in(&["png", "gif", "apng"]))]
    output: Option<PathBuf>,
    /// Frames a second in a .gif or .apng
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=60))]
    fps: u32,
    #[command(flatten)]
    picture: PictureOptions,
}

impl Replay {
    pub fn run(self) -> Result<(), Error> {
        let options = self.picture.resolve(&self.map_options, None);
        let run = ScriptedRun::load(
            &self.map,
            &self.script,
            &self.map_options,
            &self.start,
            self.seed,
        )?;
        if let Some(path) = &self.output {
            run.refuse_clash(path)?;
        }
        let ScriptedRun { script, start, .. } = &run;
        let end = script.play(start.clone());

        if let Some(path) = &self.output {
            let output = Output::create(path)?;
            let mut renderer = Renderer::new(options)?;
            if has_extension(path, "png") {
                output.write_png(&renderer.draw(&end)?.0)?;
            } else {
                animation::write(
                    output,
                    &mut renderer,
                    start.clone(),
                    script,
                    end.ticks(),
                    self.fps,
                )?;
            }
            super::render::announce(&mut *renderer.canvas);
        }
        run.report();
        if self.json {
            console::json(&End::of(&end))
        } else {
            console::out(summary(&end))
        }
    }
}

fn summary(game: &Game) -> String {
    let [x, y] = game.position();
    let outcome = game.outcome().name();
    let ticks = game.ticks();
    let detail = match game.state.score() {
        Some(score) => format!(
            "with {} of {} collected in {} moves",
            score.collected, score.total, score.moves
        ),
        None => format!("facing {:.1} degrees", game.angle()),
    };
    format!(
        "{outcome} after {ticks} ticks, at {x:.3},{y:.3} {detail}; hash {:016x}",
        game.state_hash()
    )
}

/// What `--json` prints.
#[derive(Serialize)]
struct End<'a> {
    ticks: u64,
    outcome: &'static str,
    x: f64,
    y: f64,
    hash: String,
    #[serde(flatten)]
    tiles: Option<TileEnd>,
    #[serde(flatten)]
    shooter: Option<ShooterEnd<'a>>,
}

#[derive(Serialize)]
struct TileEnd {
    game: &'static str,
    collected: u32,
    moves: u32,
}

#[derive(Serialize)]
struct ShooterEnd<'a> {
    /// The height of the feet.
    z: f64,
    angle: f64,
    pitch: f64,
    health: i32,
    armour: i32,
    kills: u32,
    secrets: u32,
    treasure: u32,
    weapon: &'static str,
    #[serde(serialize_with = "serialize_doors")]
    doors: &'a Shooter,
}

impl<'a> End<'a> {
    fn of(game: &'a Game) -> Self {
        let [x, y] = game.position();
        let tiles = game
            .level
            .tile_game()
            .zip(game.state.score())
            .map(|(kind, score)| TileEnd {
                game: kind.name(),
                collected: score.collected,
                moves: score.moves,
            });
        let shooter = match &game.state {
            State::Shooter(shooter) => Some(ShooterEnd {
                z: shooter.footing.feet,
                angle: game.angle(),
                pitch: shooter.pitch,
                health: shooter.supplies.loadout.health,
                armour: shooter.supplies.loadout.armour,
                kills: shooter.kills.done,
                treasure: shooter.supplies.treasure.done,
                secrets: shooter.secrets.done,
                weapon: shooter.hands.chosen.name(),
                doors: shooter,
            }),
            _ => None,
        };
        let hash = format!("{:016x}", game.state_hash());
        Self {
            ticks: game.ticks(),
            outcome: game.outcome().name(),
            x,
            y,
            hash,
            tiles,
            shooter,
        }
    }
}

/// One at a time, since a map may have millions.
fn serialize_doors<S: Serializer>(shooter: &Shooter, out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct DoorEnd {
        x: i32,
        y: i32,
        open: f64,
    }
    let cells = positions(shooter.maze.cells.size());
    let doors = cells.filter(|&cell| matches!(shooter.maze.tile(cell), Tile::Door { .. }));
    out.collect_seq(doors.map(|cell| DoorEnd {
        x: cell.x,
        y: cell.y,
        open: shooter.doors.openness(cell),
    }))
}
