use clap::Args;
use cub3d_format::Error;
use cub3d_net::{Introduction, Link};

use super::{Client, PlayerOptions, bot};

/// Join a match by its link
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d join 'http://192.168.1.5:4242/#join=SECRET' --name Ana
  cub3d join 'http://192.168.1.5:4242/#join=SECRET' --bot --seconds 60 --json")]
pub(in crate::cli) struct JoinCommand {
    /// The link that the host has printed
    link: Link,
    /// Take no seat, and see through the players' eyes
    #[arg(long, conflicts_with = "bot")]
    watch: bool,
    /// Let a bot play, without a window
    #[arg(long)]
    bot: bool,
    /// How long the bot plays [default: until the match ends]
    #[arg(long, value_name = "N", requires = "bot")]
    seconds: Option<u32>,
    /// Print how the bot's match went as one JSON object
    #[arg(long, requires = "bot")]
    json: bool,
    #[command(flatten)]
    player: PlayerOptions,
}

impl JoinCommand {
    pub fn run(self) -> Result<(), Error> {
        if self.bot {
            let name = self.player.name.unwrap_or("Bot".into());
            return bot::play(&self.link, name, self.seconds, self.json);
        }
        let introduction = Introduction {
            only_watches: self.watch,
            ..self.player.introduction()
        };
        let client = Client::join(&self.link, introduction)?;
        self.player.play(client, self.link, None)
    }
}
