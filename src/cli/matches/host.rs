use std::io::{self, BufRead};
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::thread;

use clap::Args;
use cub3d_format::output::refuse_overwriting_input;
use cub3d_format::text::first_word;
use cub3d_format::{Error, LoadOptions, Rules, Source};
use cub3d_game::{Difficulty, MAX_PLAYERS, MatchOptions, Mode, Setup};

use super::{Client, PlayerOptions};
use crate::built::FEATURES;
use crate::cli::options::{not_a_map, one_of};
use crate::net::{Listen, Order, Report, Server, ServerOptions};
use crate::{console, interrupt};

const ORDERS: &str = "type `players` to list them, or `remove NAME`";

/// Host a match, and print the link that others join it by
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d host maps/01.cub --mode coop --lan
  cub3d host maps/arenas/2-bailey.cub --mode deathmatch --bots 3
  cub3d host --mode deathmatch --headless --listen 0.0.0.0:4242 --record match.replay")]
pub(in crate::cli) struct HostCommand {
    /// The map, or a zip of maps [default: the first built-in level or arena]
    map: Option<PathBuf>,
    /// Together to the exit and on through the next maps, or each against the rest
    #[arg(long, value_parser = one_of(&Mode::NAMED), default_value = "coop")]
    mode: Mode,
    /// Listen here, as ADDRESS, PORT or ADDRESS:PORT [default: 127.0.0.1, on 4242 if that is free]
    #[arg(long, value_name = "ADDRESS", value_parser = Listen::parse)]
    listen: Option<Listen>,
    /// Listen on every interface, so that other computers can join
    #[arg(long, conflicts_with = "listen")]
    lan: bool,
    /// Fill so many seats with bots. They give way to people
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=MAX_PLAYERS as i64))]
    bots: u8,
    /// Open no window, and take no seat
    #[arg(long)]
    headless: bool,
    /// Print the link, and at the end the scores, as JSON objects
    #[arg(long)]
    json: bool,
    /// Write the match as a replay script. Further levels go to FILE-2, FILE-3 and so on
    #[arg(long, value_name = "FILE", value_parser = not_a_map())]
    record: Option<PathBuf>,
    /// The frags that win a round of deathmatch, or 0 for no limit
    #[arg(long, value_name = "N", help_heading = "Match")]
    #[arg(default_value_t = MatchOptions::default().frags)]
    frags: u16,
    /// The minutes after which a round of deathmatch ends, or 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Match")]
    minutes: u16,
    /// Let the players of co-op hurt each other
    #[arg(long, help_heading = "Match")]
    friendly_fire: bool,
    /// How hard the enemies of co-op are [default: normal]
    #[arg(long, value_parser = one_of(&Difficulty::NAMED), help_heading = "Match")]
    difficulty: Option<Difficulty>,
    /// The random seed [default: a new one]
    #[arg(long, value_name = "N", help_heading = "Match")]
    seed: Option<u64>,
    /// How hard the map is judged [default: normal]
    #[arg(long, value_parser = one_of(&Rules::NAMED), help_heading = "Match")]
    rules: Option<Rules>,
    #[command(flatten)]
    player: PlayerOptions,
}

impl HostCommand {
    pub fn run(self) -> Result<(), Error> {
        let options = self.server_options()?;
        let findings = options.level.warnings().clone();
        let mut server = Server::start(options)?;
        if !self.headless {
            let hosting = server.hosting();
            let client = Client::join(&hosting.own_link, self.player.introduction())?;
            return self.player.play(client, hosting.link, Some(server));
        }
        let orders = server.orders.clone();
        interrupt::close_with(move || _ = orders.send(Order::Stop));
        server.announce()?;
        console::report(&findings);
        let orders = server.orders.clone();
        thread::spawn(move || read_orders(&orders));
        server.wait()
    }

    fn server_options(&self) -> Result<ServerOptions, Error> {
        let source = match (&self.map, self.mode) {
            (Some(map), _) => Source::File(map.clone()),
            (None, Mode::Deathmatch) => Source::arenas().swap_remove(0).1,
            (None, _) => Source::first_built_in(),
        };
        let load_options = LoadOptions::new(self.rules.unwrap_or_default(), FEATURES, None);
        let level = source
            .load(&mut load_options.loader())
            .map_err(Error::Map)?;
        if let Some(path) = &self.record {
            refuse_overwriting_input(path, level.files())?;
        }
        let mut match_options = MatchOptions::default();
        match_options.frags = self.frags;
        match_options.minutes = self.minutes;
        match_options.friendly_fire = self.friendly_fire;
        let unless_given = if self.lan {
            Listen::Lan
        } else {
            Listen::Loopback
        };
        Ok(ServerOptions {
            level,
            load_options,
            setup: Setup {
                mode: Some(self.mode),
                match_options,
                difficulty: self.difficulty.unwrap_or_default(),
                ..Setup::default()
            },
            seed: self.seed,
            bots: self.bots.into(),
            listen: self.listen.unwrap_or(unless_given),
            record: self.record.clone(),
            report: if self.json {
                Report::Json
            } else {
                Report::Text
            },
        })
    }
}

/// Passes on what the host types, until standard input ends.
fn read_orders(orders: &Sender<Order>) {
    interrupt::keep_running_in_background();
    for line in io::stdin().lock().lines().map_while(Result::ok) {
        match first_word(line.trim()) {
            ("players", "") => _ = orders.send(Order::ListPlayers),
            ("remove", name) => _ = orders.send(Order::Remove(name.into())),
            ("", _) => {}
            _ => console::note(ORDERS),
        }
    }
}
