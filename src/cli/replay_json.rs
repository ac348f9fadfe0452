//! A game's status, as `replay --json` prints it.

use cub3d_game::{Game, Player, State};
use serde::{Serialize, Serializer};

#[derive(Serialize)]
pub(super) struct Status<'a> {
    ticks: u64,
    outcome: &'static str,
    x: f64,
    y: f64,
    hash: String,
    #[serde(flatten)]
    tiles: Option<TileStatus>,
    #[serde(flatten)]
    shooter: Option<ShooterStatus<'a>>,
}

#[derive(Serialize)]
struct TileStatus {
    game: &'static str,
    collected: u32,
    moves: u32,
}

#[derive(Serialize)]
struct ShooterStatus<'a> {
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
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<Vec<PlayerStatus>>,
    #[serde(serialize_with = "serialize_doors")]
    doors: &'a Game,
    #[serde(serialize_with = "serialize_things")]
    things: &'a Game,
}

#[derive(Serialize)]
struct PlayerStatus {
    present: bool,
    x: f64,
    y: f64,
    z: f64,
    health: u32,
    frags: i32,
    kills: u32,
    deaths: u32,
}

impl PlayerStatus {
    fn of(player: &Player) -> Self {
        let [x, y, z] = player.position();
        Self {
            present: player.is_present(),
            x,
            y,
            z,
            health: player.health(),
            frags: player.frags(),
            kills: player.kills(),
            deaths: player.deaths(),
        }
    }
}

impl<'a> Status<'a> {
    pub fn of(game: &'a Game) -> Self {
        let [x, y] = game.position();
        let tiles = game
            .level
            .tile_game()
            .zip(game.state.score())
            .map(|(kind, score)| TileStatus {
                game: kind.name(),
                collected: score.collected,
                moves: score.moves,
            });
        let shooter = match &game.state {
            State::Shooter(shooter) => Some(ShooterStatus {
                z: shooter.player().footing.feet,
                angle: game.angle(),
                pitch: shooter.player().pitch,
                health: shooter.player().loadout.health,
                armour: shooter.player().loadout.armour,
                kills: shooter.kills.done,
                treasure: shooter.supplies.treasure.done,
                secrets: shooter.secrets.done,
                weapon: shooter.player().weapon_state.chosen.name(),
                message: game.message(0),
                players: (game.setup.is_for_several())
                    .then(|| game.players().iter().map(PlayerStatus::of).collect()),
                doors: game,
                things: game,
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

/// Streams the doors one at a time, since a map may have millions.
fn serialize_doors<S: Serializer>(game: &Game, out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct DoorStatus {
        x: i32,
        y: i32,
        open: f64,
    }
    out.collect_seq(game.doors().map(|door| {
        let [x, y] = door.coordinates();
        let open = door.openness();
        DoorStatus { x, y, open }
    }))
}

fn serialize_things<S: Serializer>(game: &Game, out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct ThingStatus {
        id: u16,
        kind: &'static str,
        x: f64,
        y: f64,
        z: f64,
        health: u32,
    }
    out.collect_seq(game.things().map(|thing| {
        let [x, y, z] = thing.position();
        ThingStatus {
            id: thing.id(),
            kind: thing.kind().name(),
            x,
            y,
            z,
            health: thing.health(),
        }
    }))
}
