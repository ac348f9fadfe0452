//! `host` and `join`, and what they share: getting into a match, and opening its window.

mod bot;
mod host;
mod join;

use std::thread;

use clap::Args;
use cub3d_format::{Error, LoadOptions, Rules};
use cub3d_game::Game;
use cub3d_net::{Guest, Introduction, Link};
use cub3d_shell::settings::Overrides;
use cub3d_shell::{Admission, Opening};
use cub3d_store::{Folders, SettingsFile};

pub(super) use self::host::HostCommand;
pub(super) use self::join::JoinCommand;
use super::options::{PictureOptions, ScaleOption, WindowOptions};
use crate::built::{FEATURES, fixed_use};
use crate::net::{Connection, Network, Pacer, Server};
use crate::platform::{self, Launch};

#[derive(Args)]
struct PlayerOptions {
    /// Your name, in up to 16 characters [default: the setting `name`, or else a number]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    window: WindowOptions,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    scale: ScaleOption,
}

/// A guest and its connection.
struct Client {
    guest: Guest,
    connection: Connection,
}

impl Client {
    /// Returns once the level has arrived.
    fn join(link: &Link, introduction: Introduction) -> Result<Self, Error> {
        let mut client = Self {
            guest: Guest::new(link.secret, introduction),
            connection: Connection::open(link),
        };
        let mut pacer = Pacer::new();
        while client.guest.confirmed().is_none() {
            thread::sleep(pacer.time_to_next());
            client.exchange().map_err(Error::System)?;
            (0..pacer.due_ticks())
                .try_for_each(|_| client.guest.wait())
                .map_err(Error::System)?;
        }
        Ok(client)
    }

    /// Takes in what has arrived, and sends what there is to send. The error ends the match.
    fn exchange(&mut self) -> Result<(), String> {
        for message in self.connection.receive() {
            self.guest.receive(&message?)?;
        }
        for message in self.guest.take_outgoing() {
            self.connection.send(message);
        }
        Ok(())
    }
}

impl PlayerOptions {
    fn introduction(&self) -> Introduction {
        let stored = || {
            SettingsFile::new(Folders::of_user().config.as_deref(), fixed_use)
                .load()
                .0
                .name
        };
        Introduction {
            name: self.name.clone().or_else(stored).unwrap_or_default(),
            ..Introduction::default()
        }
    }

    /// `link` is the one to hand out, and `server` is for a match that is hosted here.
    fn play(&self, client: Client, link: Link, server: Option<Server>) -> Result<(), Error> {
        let Client { guest, connection } = client;
        let picture = self.picture.resolve_for_cub(None);
        let game = guest
            .confirmed()
            .map(Game::restarted)
            .expect("the level has arrived");
        let is_host = server.is_some();
        platform::run(Launch {
            game,
            load_options: LoadOptions::new(Rules::default(), FEATURES, None),
            opening: Opening::Nothing,
            edit: false,
            overrides: Overrides {
                render_scale: self.scale.resolve(&picture),
                no_vsync: self.window.no_vsync,
                ..self.picture.overrides()
            },
            watch: false,
            picture,
            exact_size: self.picture.size.is_some(),
            plane: None,
            fullscreen: self.window.fullscreen,
            record: None,
            pointer: self.window.pointer,
            joined: Some((
                Admission {
                    guest,
                    link,
                    is_host,
                },
                Network::with(connection, server),
            )),
        })
    }
}
