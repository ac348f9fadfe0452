//! What a host prints: its links, what happens, and how the match stood at the end.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use cub3d_format::Error;
use cub3d_net::{Host, Link, Secret};
use serde_json::{Value, json};

use crate::console;

/// Beyond so many lines that wait for the terminal, further ones are lost.
const MAX_WAITING_LINES: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Report {
    Text,
    Json,
}

/// How a match is reached.
#[derive(Clone)]
pub(super) struct Invitation {
    pub addresses: Vec<SocketAddr>,
    pub secret: Secret,
    pub has_page: bool,
}

impl Invitation {
    pub fn link(&self) -> Link {
        Link::new(self.addresses[0], self.secret)
    }

    pub fn print(&self, report: Report) -> Result<(), Error> {
        let links = Vec::from_iter(
            self.addresses
                .iter()
                .map(|&it| Link::new(it, self.secret).to_string()),
        );
        if report == Report::Json {
            return console::json(
                &json!({ "link": links[0], "links": links, "page": self.has_page }),
            );
        }
        console::out(links.join("\n"))?;
        console::note(match self.has_page {
            true => "Others open the link in a browser, or run `cub3d join LINK`.",
            false => {
                "Others run `cub3d join LINK`. For browsers, build the page with `./scripts/web` first."
            }
        });
        if self.addresses[0].ip().is_loopback() {
            console::note(
                "It works only on this computer; `--lan` opens a game to the local network.",
            );
        }
        Ok(())
    }
}

pub(super) enum Line {
    Note(String),
    Invitation(Invitation),
}

pub(super) fn lines() -> (SyncSender<Line>, Receiver<Line>) {
    mpsc::sync_channel(MAX_WAITING_LINES)
}

/// Prints on a thread of its own, so that a terminal which is not being read stalls no game.
pub(super) fn start_printer(lines: Receiver<Line>, report: Report) {
    thread::spawn(move || {
        for line in lines {
            match line {
                Line::Note(text) => console::note(text),
                Line::Invitation(invitation) => _ = invitation.print(report),
            }
        }
    });
}

pub(super) fn summary(host: &Host, recording: Option<&Path>) -> Value {
    let game = host.game();
    let players = host.members().iter().filter_map(|member| {
        let player = game.players()[member.seat?.index()];
        Some(json!({
            "name": member.name,
            "frags": player.frags(),
            "kills": player.kills(),
            "deaths": player.deaths(),
        }))
    });
    json!({
        "hash": format!("{:016x}", game.state_hash()),
        "ticks": game.ticks(),
        "level": game.level.name(),
        "outcome": game.outcome().name(),
        "desyncs": host.desyncs(),
        "players": Value::from_iter(players),
        "recording": recording.map(Path::to_string_lossy),
    })
}

pub(super) fn print_summary(summary: &Value, report: Report) -> Result<(), Error> {
    if report == Report::Json {
        return console::json(summary);
    }
    let text = |key: &str| summary[key].as_str().unwrap_or_default();
    let (level, ticks, hash) = (text("level"), &summary["ticks"], text("hash"));
    console::out(format_args!(
        "{level} ended after {ticks} ticks; hash {hash}"
    ))
}
