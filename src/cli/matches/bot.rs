//! `join --bot`: a guest without a window, which predicts and rolls back as any other does.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use cub3d_format::Error;
use cub3d_game::Command;
use cub3d_game::shooter::bot::{Bot, Familiarity};
use cub3d_net::{Guest, Introduction, Link, leader_among};
use serde_json::json;

use super::Client;
use crate::net::{HOST_HAS_ENDED, Pacer};
use crate::{console, interrupt};

struct BotGuest {
    client: Client,
    /// The bot, and the guest's count of levels when it was made.
    bot: Option<(Bot, u32)>,
    /// The time from the start until the host had the bot in the level.
    joined_in: Option<Duration>,
}

/// Plays for so many seconds, or until a signal or the match's end.
pub(super) fn play(
    link: &Link,
    name: String,
    seconds: Option<u32>,
    json: bool,
) -> Result<(), Error> {
    let began = Instant::now();
    let introduction = Introduction {
        name,
        only_watches: false,
        is_bot: true,
    };
    let mut own = BotGuest {
        client: Client::join(link, introduction)?,
        bot: None,
        joined_in: None,
    };
    let is_interrupted = Arc::new(AtomicBool::new(false));
    let flag = is_interrupted.clone();
    interrupt::close_with(move || flag.store(true, Ordering::Relaxed));
    let end = seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds.into()));
    let mut pacer = Pacer::new();
    let mut result = Ok(());
    while result.is_ok()
        && !is_interrupted.load(Ordering::Relaxed)
        && end.is_none_or(|end| Instant::now() < end)
    {
        thread::sleep(pacer.time_to_next());
        result = own.advance(pacer.due_ticks());
        if own.joined_in.is_none() && is_in_level(&own.client.guest) {
            own.joined_in = Some(began.elapsed());
        }
    }
    own.print(began.elapsed(), json)?;
    match result {
        Err(reason) if reason == HOST_HAS_ENDED => console::note(reason),
        Err(reason) => return Err(Error::System(reason)),
        Ok(()) => {}
    }
    Ok(())
}

fn is_in_level(guest: &Guest) -> bool {
    let seat_and_game = guest.seat().zip(guest.confirmed());
    seat_and_game.is_some_and(|(seat, game)| game.players()[seat.index()].is_present())
}

impl BotGuest {
    fn advance(&mut self, ticks: u32) -> Result<(), String> {
        self.client.exchange()?;
        for _ in 0..ticks {
            self.client.guest.wait()?;
            if self.client.guest.can_step() {
                let command = self.command().unwrap_or_default();
                self.client.guest.step(command);
            }
        }
        self.client.exchange()
    }

    /// `None` for a watcher.
    fn command(&mut self) -> Option<Command> {
        let guest = &mut self.client.guest;
        let (seat, level) = (guest.seat()?, guest.levels());
        let leader = leader_among(guest.members(), guest.confirmed()?);
        let game = guest.predicted()?;
        let shooter = game.state.shooter()?;
        self.bot.take_if(|(_, made_in)| *made_in != level);
        let seed = game.ticks() ^ u64::from(seat.0) << 32;
        let new = || {
            (
                Bot::new(shooter, seat, Familiarity::KnowsTheWay, seed),
                level,
            )
        };
        let (bot, _) = self.bot.get_or_insert_with(new);
        bot.follow(leader);
        Some(bot.command(shooter, &game.events))
    }

    fn print(&self, time: Duration, json: bool) -> Result<(), Error> {
        let Client { guest, connection } = &self.client;
        let (stats, traffic) = (guest.stats(), connection.traffic());
        if !json {
            return console::out(format_args!(
                "played {} ticks, with {} rollbacks and {} desyncs",
                stats.ticks, stats.rollbacks, stats.desyncs
            ));
        }
        let player = guest
            .seat()
            .zip(guest.confirmed())
            .map(|(seat, game)| game.players()[seat.index()]);
        console::json(&json!({
            "ticks": stats.ticks,
            "rollbacks": stats.rollbacks,
            "desyncs": stats.desyncs,
            "seconds": time.as_secs_f64(),
            "join_seconds": self.joined_in.map(|time| time.as_secs_f64()),
            "bytes_sent": traffic.sent,
            "bytes_received": traffic.received,
            "frags": player.map(|it| it.frags()),
            "kills": player.map(|it| it.kills()),
            "deaths": player.map(|it| it.deaths()),
        }))
    }
}
