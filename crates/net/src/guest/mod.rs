//! A guest of a match. Its caller owns the socket, and calls [`Guest::step`] 60 times a second.

mod prediction;
mod sounds;

use std::collections::VecDeque;
use std::mem;

use cub3d_format::Level;
use cub3d_game::events::EventKind;
use cub3d_game::shooter::Cause;
use cub3d_game::{Command, Event, Game, MAX_PLAYERS, PlayerId};

use self::prediction::Prediction;
use self::sounds::Sounds;
use crate::limits::{Frames, LOADING_PATIENCE, MAX_UNCONFIRMED, PATIENCE, REPORT_PERIOD};
use crate::message::{
    GuestId, Hello, Introduction, Member, Roster, Tick, ToGuest, ToHost, Version, decode, encode,
};
use crate::parcel::Parcel;
use crate::text::{clean_chat, clean_name, clean_notice};
use crate::wire_command::WireCommand;
use crate::{Secret, snapshot};

/// While nobody reads the news, only so much of the latest is kept.
const MAX_NEWS: usize = 32;
const NONSENSE: &str = "the host sent something that this cub3d cannot read";

/// Something for the guest to show or to act on.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Notice(String),
    Chat(GuestId, String),
    Death(PlayerId, Cause),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GuestStats {
    /// The ticks that the host has confirmed.
    pub ticks: u64,
    pub rollbacks: u64,
    /// How often the host has had to put this guest right.
    pub desyncs: u64,
}

/// How far a level has come on its way from the host.
enum Delivery {
    Images(Parcel),
    /// The level waits for its snapshot.
    Level(Level),
}

pub struct Guest {
    delivery: Option<Delivery>,
    /// `None` until the first level has arrived.
    prediction: Option<Prediction>,
    /// How many levels have arrived.
    levels: u32,
    frame: Frames,
    /// The commands that have been sent, and that the host has not played yet.
    unconfirmed: VecDeque<WireCommand>,
    /// In degrees: the turn and the pitch that were lost in rounding the last command.
    rounding: [f64; 2],
    /// How many ticks the guest has waited since the host last said anything.
    silence: Frames,
    roster: Roster,
    id: Option<GuestId>,
    /// The secret of the match's link, which changes when the host removes someone.
    new_secret: Option<Secret>,
    sounds: Sounds,
    news: VecDeque<News>,
    stats: GuestStats,
    outgoing: Vec<Vec<u8>>,
}

impl Guest {
    pub fn new(secret: Secret, mut introduction: Introduction) -> Self {
        introduction.name = clean_name(&introduction.name);
        let hello: Hello = (Version::OWN, secret, introduction);
        Self {
            delivery: None,
            prediction: None,
            levels: 0,
            frame: 0,
            unconfirmed: VecDeque::new(),
            rounding: [0.0; 2],
            silence: 0,
            roster: Roster::new(),
            id: None,
            new_secret: None,
            sounds: Sounds::default(),
            news: VecDeque::new(),
            stats: GuestStats::default(),
            outgoing: vec![encode(&hello)],
        }
    }

    /// The messages for the host, in order.
    pub fn take_outgoing(&mut self) -> Vec<Vec<u8>> {
        mem::take(&mut self.outgoing)
    }

    /// Takes a message from the host. An error ends the match, and says why.
    pub fn receive(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.silence = 0;
        match (decode(bytes).ok_or(NONSENSE)?, &mut self.delivery) {
            (ToGuest::End(reason), _) => return Err(clean_notice(reason)),
            (ToGuest::Loading, None) => self.delivery = Some(Delivery::Images(Parcel::default())),
            (ToGuest::Image(name, bytes), Some(Delivery::Images(parcel))) => {
                parcel.add_image(name, bytes)?
            }
            (ToGuest::Map(map), Some(Delivery::Images(parcel))) => {
                self.delivery = Some(Delivery::Level(parcel.open(map)?));
            }
            (ToGuest::Snapshot(frame, packed), _) => self.take_snapshot(frame, packed)?,
            (ToGuest::Tick(tick, used), None) => self.confirm(tick, used)?,
            (ToGuest::Roster(roster, id), _) => self.take_roster(*roster, id)?,
            (ToGuest::Chat(id, text), _) => self.tell(News::Chat(id, clean_chat(text))),
            (ToGuest::Notice(text), _) => self.tell(News::Notice(clean_notice(text))),
            (ToGuest::NewSecret(secret), _) => self.new_secret = Some(secret),
            _ => return Err(NONSENSE.into()),
        }
        Ok(())
    }

    fn take_snapshot(&mut self, frame: Frames, packed: &[u8]) -> Result<(), String> {
        let (mut game, count) = match (self.delivery.take(), &self.prediction) {
            (Some(Delivery::Level(level)), _) => {
                self.levels += 1;
                (Game::new(&level), 0)
            }
            (None, Some(prediction)) => (prediction.confirmed.clone(), 1),
            _ => return Err(NONSENSE.into()),
        };
        snapshot::restore(&mut game, packed)?;
        self.stats.desyncs += count;
        self.frame = frame;
        self.prediction = Some(Prediction::new(game));
        Ok(())
    }

    fn take_roster(&mut self, mut roster: Roster, id: GuestId) -> Result<(), String> {
        for member in &mut roster {
            if member.seat.is_some_and(|seat| seat.index() >= MAX_PLAYERS) {
                return Err(NONSENSE.into());
            }
            member.name = clean_name(&member.name);
        }
        self.roster = roster;
        self.id = Some(id);
        Ok(())
    }

    fn confirm(&mut self, tick: Tick, used: u8) -> Result<(), String> {
        let seat = self.seat();
        let has_sent_them = usize::from(used) <= self.unconfirmed.len();
        let prediction = self
            .prediction
            .as_mut()
            .filter(|_| has_sent_them)
            .ok_or(NONSENSE)?;
        self.unconfirmed.drain(..usize::from(used));
        prediction.confirm(tick, used);
        self.frame = self.frame.wrapping_add(1);
        self.stats.ticks += 1;

        let game = &prediction.confirmed;
        self.sounds.hear_confirmed(game, seat);
        if self.frame.is_multiple_of(REPORT_PERIOD) {
            self.outgoing
                .push(encode(&ToHost::Report(self.frame, game.checksum())));
        }
        let deaths = game.events().filter(|event| event.kind == EventKind::Death);
        let victims = deaths.filter_map(|death| game.players().get(death.subject()?.index()));
        for news in Vec::from_iter(victims.map(|it| News::Death(it.id, it.standing.cause))) {
            self.tell(news);
        }
        Ok(())
    }

    fn tell(&mut self, news: News) {
        if self.news.len() == MAX_NEWS {
            self.news.pop_front();
        }
        self.news.push_back(news);
    }

    /// Counts a tick of the guest's own clock. The error says that the host has gone silent.
    pub fn wait(&mut self) -> Result<(), String> {
        self.silence += 1;
        let is_loading = self.delivery.is_some();
        if self.silence
            > if is_loading {
                LOADING_PATIENCE
            } else {
                PATIENCE
            }
        {
            return Err("the host has stopped answering".into());
        }
        Ok(())
    }

    /// Whether [`Self::step`] takes a command now. It does not while the host is far behind.
    pub fn can_step(&self) -> bool {
        self.prediction.is_some() && self.unconfirmed.len() < MAX_UNCONFIRMED
    }

    /// Sends the player's next command, and plays it ahead of the host.
    pub fn step(&mut self, command: Command) {
        let seat = self.seat();
        self.catch_up();
        let can_step = self.can_step();
        let Some(prediction) = self.prediction.as_mut().filter(|_| can_step) else {
            return;
        };
        let [turn, pitch, ..] = command.analogue();
        let wanted = [turn + self.rounding[0], pitch + self.rounding[1]];
        let command = WireCommand::of(command.turn(wanted[0]).pitch(wanted[1]));
        self.rounding = wanted.map(WireCommand::rounding_error);
        prediction.predict(seat, command);
        self.sounds.hear_predicted(prediction.predicted(), seat);
        self.unconfirmed.push_back(command);
        self.outgoing.push(encode(&ToHost::Command(command)));
    }

    fn catch_up(&mut self) {
        let seat = self.seat();
        if let Some(prediction) = &mut self.prediction
            && prediction.catch_up(seat, &self.unconfirmed)
            && !self.unconfirmed.is_empty()
        {
            self.stats.rollbacks += 1;
        }
    }

    /// The game as the host had it after its last frame that has arrived.
    pub fn confirmed(&self) -> Option<&Game> {
        Some(&self.prediction.as_ref()?.confirmed)
    }

    /// The game as it will be when the host has played all that this guest has sent.
    pub fn predicted(&mut self) -> Option<&Game> {
        self.catch_up();
        Some(self.prediction.as_ref()?.predicted())
    }

    /// The game to draw. It is not one to play on.
    pub fn shown(&mut self) -> Option<Game> {
        self.catch_up();
        Some(self.prediction.as_ref()?.shown(self.seat()))
    }

    /// How many levels have arrived. It tells when the game is of a new one.
    pub fn levels(&self) -> u32 {
        self.levels
    }

    /// How many ticks the guest is ahead of the host's answers.
    pub fn lead(&self) -> usize {
        self.unconfirmed.len()
    }

    pub fn members(&self) -> &[Member] {
        &self.roster
    }

    /// This guest, as the host has it.
    pub fn own(&self) -> Option<&Member> {
        self.roster.iter().find(|member| Some(member.id) == self.id)
    }

    /// `None` for a watcher.
    pub fn seat(&self) -> Option<PlayerId> {
        self.own()?.seat
    }

    pub fn stats(&self) -> GuestStats {
        self.stats
    }

    pub fn take_new_secret(&mut self) -> Option<Secret> {
        self.new_secret.take()
    }

    pub fn take_news(&mut self) -> Vec<News> {
        self.news.drain(..).collect()
    }

    pub fn take_sounds(&mut self) -> Vec<Event> {
        self.sounds.take()
    }

    pub fn chat(&mut self, text: &str) {
        let text = clean_chat(text);
        if !text.is_empty() {
            self.outgoing.push(encode(&ToHost::Chat(&text)));
        }
    }

    pub fn rename(&mut self, name: &str) {
        self.outgoing
            .push(encode(&ToHost::Rename(&clean_name(name))));
    }

    /// Only the host's own window may do this.
    pub fn remove(&mut self, member: GuestId) {
        self.outgoing.push(encode(&ToHost::Remove(member)));
    }

    #[cfg(test)]
    pub(crate) fn confirmed_mut(&mut self) -> &mut Game {
        &mut self.prediction.as_mut().unwrap().confirmed
    }
}
