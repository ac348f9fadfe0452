//! The host of a match. Its caller owns the sockets, and calls [`Host::tick`] 60 times a second.

mod members;
mod queue;
mod seats;
mod visitor;

use std::collections::{BTreeMap, VecDeque};
use std::mem;

use cub3d_format::{Error, Level};
use cub3d_game::{Command, Game, MAX_PLAYERS, Mode, Outcome, PlayerId, Setup, Ticks, millis};

use self::seats::Seats;
use self::visitor::Visitor;
use crate::limits::{Frames, PATIENCE, REPORT_PERIOD};
use crate::message::{GuestId, Member, Roster, Tick, ToGuest, ToHost, decode, encode};
use crate::text::clean_chat;
use crate::{Secret, parcel, snapshot};

/// How long the scores stand after a level of co-op, and after one whose ending is to be read.
const TALLY_TIME: Ticks = millis(6000);
const ENDING_TIME: Ticks = millis(20_000);
const KEPT_CHECKSUMS: usize = (PATIENCE / REPORT_PERIOD) as usize + 1;

pub struct Secrets {
    /// The secret in the link.
    pub link: Secret,
    /// The secret of the host's own window.
    pub owner: Secret,
    new_secret: fn() -> Secret,
}

impl Secrets {
    pub fn from_source(new_secret: fn() -> Secret) -> Self {
        Self {
            link: new_secret(),
            owner: new_secret(),
            new_secret,
        }
    }
}

/// What the host wants its caller to do, in order.
pub enum HostOutput {
    Send(GuestId, Vec<u8>),
    Close(GuestId),
    /// A line for the terminal.
    Log(String),
    /// The game has played a tick with these commands.
    Played(Box<[Command; MAX_PLAYERS]>),
    NewSecret(Secret),
}

pub struct Host {
    game: Game,
    /// The messages that give a guest the level.
    parcel: Vec<Vec<u8>>,
    frame: Frames,
    secrets: Secrets,
    seats: Seats,
    wanted_bots: usize,
    roster: Roster,
    visitors: BTreeMap<GuestId, Visitor>,
    last_id: u32,
    /// The game's checksum after each recent frame that guests report.
    checksums: VecDeque<(Frames, u64)>,
    /// How often a guest has been put right.
    desyncs: u64,
    output: Vec<HostOutput>,
}

/// The person whom bots follow in co-op: one who lives, if any does.
pub fn leader_among(members: &[Member], game: &Game) -> Option<PlayerId> {
    let people = members.iter().filter(|member| !member.is_bot);
    let seats = people.filter_map(|member| member.seat);
    let leader = seats.min_by_key(|seat| !game.players()[seat.index()].is_alive());
    leader.filter(|_| game.setup.mode == Some(Mode::Coop))
}

impl Host {
    /// `setup` must have a mode.
    pub fn new(
        level: &Level,
        mut setup: Setup,
        bots: usize,
        secrets: Secrets,
    ) -> Result<Self, Error> {
        setup.players = MAX_PLAYERS as u8;
        setup.match_options.is_hosted = true;
        let game = Game::with_setup(level, setup)?;
        if setup.mode == Some(Mode::Coop) && !level.has_goal() {
            let name = level.name();
            return Err(Error::Input(format!(
                "co-op needs a level with an exit, and {name} has none; play a deathmatch in it"
            )));
        }
        Ok(Self {
            parcel: parcel::pack(level)?,
            game,
            frame: 0,
            secrets,
            seats: Seats::default(),
            wanted_bots: bots,
            roster: Roster::new(),
            visitors: BTreeMap::new(),
            last_id: 0,
            checksums: VecDeque::new(),
            desyncs: 0,
            output: Vec::new(),
        })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn secrets(&self) -> &Secrets {
        &self.secrets
    }

    pub fn members(&self) -> &[Member] {
        &self.roster
    }

    pub fn desyncs(&self) -> u64 {
        self.desyncs
    }

    pub fn take_output(&mut self) -> Vec<HostOutput> {
        mem::take(&mut self.output)
    }

    /// Takes a message from a guest that has been admitted.
    pub fn receive(&mut self, id: GuestId, bytes: &[u8]) {
        if let Err(offence) = self.try_receive(id, bytes) {
            self.drop_guest(id, offence);
        }
    }

    fn try_receive(&mut self, id: GuestId, bytes: &[u8]) -> Result<(), &'static str> {
        let Some(visitor) = self.visitors.get_mut(&id) else {
            return Ok(());
        };
        match decode(bytes).ok_or("sent noise")? {
            ToHost::Command(command) => visitor.take_command(command)?,
            ToHost::Report(frame, checksum) => {
                visitor.take_report(frame, self.frame)?;
                let differs = |&(at, own): &(Frames, u64)| at == frame && own != checksum;
                if frame > visitor.snapshot_frame && self.checksums.iter().any(differs) {
                    visitor.snapshot_frame = self.frame;
                    self.correct(id);
                }
            }
            ToHost::Chat(text) => {
                visitor.spend_chat(self.frame)?;
                let text = clean_chat(text);
                self.send_to_all(&ToGuest::Chat(id, &text));
                self.log(format!("{}: {text}", self.name_of(id)));
            }
            ToHost::Rename(name) => {
                visitor.spend_chat(self.frame)?;
                self.rename(id, name);
            }
            ToHost::Remove(other) if visitor.is_owner => self.remove(other),
            ToHost::Remove(_) => return Err("tried to remove a player"),
        }
        Ok(())
    }

    fn correct(&mut self, id: GuestId) {
        self.desyncs += 1;
        self.send_snapshot(id);
        let name = self.name_of(id);
        self.log(format!(
            "{name}'s game differed from the host's, and was put right"
        ));
    }

    /// Plays one frame.
    pub fn tick(&mut self) {
        self.drop_the_silent();
        self.fill_with_bots();
        let mut used = BTreeMap::new();
        let mut commands = [None; MAX_PLAYERS];
        for (&id, visitor) in &mut self.visitors {
            let (command, count) = visitor.queue.pop();
            used.insert(id, count);
            if let Some(seat) = self.seats.of(id).filter(|_| visitor.has_begun) {
                commands[seat.index()] = Some(command);
            }
        }
        let leader = leader_among(&self.roster, &self.game);
        let tick = Tick(std::array::from_fn(|index| {
            let seat = &mut self.seats.0[index];
            let command = commands[index].or_else(|| seat.bot_command(&self.game, leader));
            seat.input(command, self.game.players()[index].is_present())
        }));

        let commands = tick.commands();
        if self.game.outcome() == Outcome::Playing {
            self.output.push(HostOutput::Played(commands.into()));
        }
        self.game.step_all(&commands);
        self.frame += 1;
        for (id, count) in used {
            self.send(id, &ToGuest::Tick(tick, count));
        }
        if self.frame.is_multiple_of(REPORT_PERIOD) && !self.visitors.is_empty() {
            self.checksums.truncate(KEPT_CHECKSUMS - 1);
            self.checksums
                .push_front((self.frame, self.game.checksum()));
        }
    }

    fn drop_the_silent(&mut self) {
        for id in self.guest_ids() {
            if self
                .visitors
                .get(&id)
                .is_some_and(|it| self.frame > it.deadline)
            {
                self.drop_guest(id, "stopped answering");
            }
        }
    }

    /// Whether a level of co-op has been won, and its tally has stood for long enough.
    pub fn wants_next_level(&self) -> bool {
        let has_ending = self.game.level.mission().ending.is_some();
        self.game.ticks_since_end >= if has_ending { ENDING_TIME } else { TALLY_TIME }
    }

    /// Goes on to a level, with what each player carries into it.
    pub fn change_level(&mut self, level: &Level) -> Result<(), Error> {
        self.parcel = parcel::pack(level)?;
        self.start_level(level);
        Ok(())
    }

    /// Starts the same level afresh.
    pub fn play_again(&mut self) {
        self.start_level(&self.game.level.clone());
    }

    fn start_level(&mut self, level: &Level) {
        self.game = self.game.followed_by(level, self.game.setup);
        self.seats.start_level(&self.game);
        for id in self.guest_ids() {
            self.send_level(id);
        }
        self.log(format!("the level is now {}", level.title()));
    }

    /// Tells every guest why the match is over.
    pub fn end(&mut self, reason: &str) {
        self.send_to_all(&ToGuest::End(reason));
        for id in mem::take(&mut self.visitors).into_keys() {
            self.output.push(HostOutput::Close(id));
        }
    }

    fn send_level(&mut self, id: GuestId) {
        let send = |message: &Vec<u8>| HostOutput::Send(id, message.clone());
        self.output.extend(self.parcel.iter().map(send));
        self.send_snapshot(id);
        if let Some(visitor) = self.visitors.get_mut(&id) {
            visitor.start_loading(self.frame);
        }
    }

    fn send_snapshot(&mut self, id: GuestId) {
        self.send(
            id,
            &ToGuest::Snapshot(self.frame, &snapshot::pack(&self.game)),
        );
    }

    fn guest_ids(&self) -> Vec<GuestId> {
        self.visitors.keys().copied().collect()
    }

    fn send(&mut self, id: GuestId, message: &ToGuest<'_>) {
        self.output.push(HostOutput::Send(id, encode(message)));
    }

    fn send_to_all(&mut self, message: &ToGuest<'_>) {
        for id in self.guest_ids() {
            self.send(id, message);
        }
    }

    fn log(&mut self, line: String) {
        self.output.push(HostOutput::Log(line));
    }

    fn announce(&mut self, news: &str) {
        self.send_to_all(&ToGuest::Notice(news));
        self.log(news.into());
    }
}
