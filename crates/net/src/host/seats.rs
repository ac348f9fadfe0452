//! Who has each of the game's seats, and the bots that fill some of them.

use cub3d_game::shooter::bot::{Bot, Familiarity};
use cub3d_game::{Game, MAX_PLAYERS, PlayerId, SeatChange};

use crate::message::{GuestId, SeatInput};
use crate::wire_command::WireCommand;

#[derive(Default)]
pub(super) struct Seat {
    pub holder: Option<GuestId>,
    /// The name of whoever left the seat. A guest of that name gets it back, with its score.
    pub left_by: Option<String>,
    /// How the holder enters the game. `None` once that has happened.
    entry: Option<SeatChange>,
    /// The holder's mind, if it is one of the host's bots.
    bot: Option<Box<Bot>>,
}

#[derive(Default)]
pub(super) struct Seats(pub [Seat; MAX_PLAYERS]);

fn new_bot(game: &Game, id: PlayerId) -> Option<Box<Bot>> {
    let seed = game.setup.seed ^ game.ticks() ^ u64::from(id.0) << 32;
    let bot = Bot::new(game.state.shooter()?, id, Familiarity::KnowsTheWay, seed);
    Some(bot.into())
}

impl Seats {
    fn find(&self, is_wanted: impl Fn(&Seat) -> bool) -> Option<PlayerId> {
        let index = self.0.iter().position(is_wanted)?;
        Some(PlayerId(index as u8))
    }

    pub fn of(&self, member: GuestId) -> Option<PlayerId> {
        self.find(|seat| seat.holder == Some(member))
    }

    /// The host's bots.
    pub fn bots(&self) -> impl Iterator<Item = GuestId> {
        self.0
            .iter()
            .filter_map(|seat| seat.holder.filter(|_| seat.bot.is_some()))
    }

    pub fn has_room(&self) -> bool {
        self.0.iter().any(|seat| seat.holder.is_none())
    }

    /// Gives a guest the seat that they have left, or else a free one.
    pub fn seat_guest(&mut self, guest: GuestId, name: &str) -> Option<PlayerId> {
        let own = self.find(|seat| seat.left_by.as_deref() == Some(name));
        let id = own
            .or_else(|| self.find(|seat| seat.holder.is_none() && seat.left_by.is_none()))
            .or_else(|| self.find(|seat| seat.holder.is_none()))?;
        self.0[id.index()] = Seat {
            holder: Some(guest),
            entry: Some(own.map_or(SeatChange::Join, |_| SeatChange::Rejoin)),
            ..Seat::default()
        };
        Some(id)
    }

    /// Bots take the last seats, so that the first person is the first player.
    pub fn seat_bot(&mut self, bot: GuestId, game: &Game) {
        if let Some(index) = self.0.iter().rposition(|seat| seat.holder.is_none()) {
            self.0[index] = Seat {
                holder: Some(bot),
                left_by: None,
                entry: Some(SeatChange::Join),
                bot: new_bot(game, PlayerId(index as u8)),
            };
        }
    }

    /// With a name, the seat waits for that player to come back.
    pub fn vacate(&mut self, member: GuestId, name: Option<String>) {
        if let Some(id) = self.of(member) {
            let seat = &mut self.0[id.index()];
            let has_played = seat.entry != Some(SeatChange::Join);
            *seat = Seat {
                left_by: name.filter(|_| has_played),
                ..Seat::default()
            };
        }
    }

    pub fn start_level(&mut self, game: &Game) {
        for (seat, id) in self.0.iter_mut().zip((0..).map(PlayerId)) {
            seat.entry = Some(SeatChange::Join);
            seat.bot = seat.bot.as_ref().and_then(|_| new_bot(game, id));
        }
    }
}

impl Seat {
    /// A bot's next command. It keeps near `leader`, if there is one.
    pub fn bot_command(&mut self, game: &Game, leader: Option<PlayerId>) -> Option<WireCommand> {
        let bot = self.bot.as_mut()?;
        bot.follow(leader);
        Some(WireCommand::of(
            bot.command(game.state.shooter()?, &game.events),
        ))
    }

    /// The seat's part of a tick. `command` is `None` while nobody plays in it.
    pub fn input(&mut self, command: Option<WireCommand>, is_present: bool) -> SeatInput {
        SeatInput {
            command: command.unwrap_or_default(),
            change: match command {
                Some(_) => self.entry.take(),
                None => is_present.then_some(SeatChange::Leave),
            },
        }
    }
}
