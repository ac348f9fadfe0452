//! Guests and bots as they come and go: the secret, names and the roster.

use cub3d_format::text::quoted;
use cub3d_game::MAX_PLAYERS;

use super::visitor::Visitor;
use super::{Host, HostOutput};
use crate::limits::{MAX_MEMBERS, MAX_NAME_LENGTH, MAX_WATCHERS};
use crate::message::{GuestId, Hello, Member, ToGuest, Version, decode, encode};
use crate::text::clean_name;

const BOT_NAMES: [&str; MAX_PLAYERS] = [
    "Flint", "Ember", "Rook", "Moss", "Cinder", "Wren", "Slate", "Briar",
];

impl Host {
    /// Takes a connection's first message. The error is the message to answer it with.
    pub fn admit(&mut self, hello: &[u8]) -> Result<GuestId, Vec<u8>> {
        self.try_admit(hello)
            .map_err(|reason| encode(&ToGuest::End(reason)))
    }

    fn try_admit(&mut self, hello: &[u8]) -> Result<GuestId, &'static str> {
        const UNREADABLE: &str = "the host could not read the request to join";
        let (version, _) = postcard::take_from_bytes::<Version>(hello).map_err(|_| UNREADABLE)?;
        version.objection().map_or(Ok(()), Err)?;
        let (_, secret, introduction): Hello = decode(hello).ok_or(UNREADABLE)?;
        let is_owner = secret == self.secrets.owner;
        if !is_owner && secret != self.secrets.link {
            return Err("the link is not this game's; ask the host for the one that it has now");
        }
        let spare_bot = self.seats.bots().next();
        let plays = !introduction.only_watches && (self.seats.has_room() || spare_bot.is_some());
        let watchers = self.roster.iter().filter(|it| it.seat.is_none()).count();
        if !plays && watchers == MAX_WATCHERS {
            return Err("the game is full");
        }
        if let Some(bot) = spare_bot.filter(|_| plays && !self.seats.has_room()) {
            self.forget(bot, None);
        }

        let id = self.new_id();
        let name = self.free_name(&introduction.name, id);
        let seat = plays.then(|| self.seats.seat_guest(id, &name)).flatten();
        let news = match seat {
            Some(_) => format!("{name} joined"),
            None if introduction.only_watches => format!("{name} is watching"),
            None => format!("{name} is watching, since every seat is taken"),
        };
        self.roster.push(Member {
            id,
            name,
            seat,
            is_bot: introduction.is_bot,
        });
        self.visitors.insert(id, Visitor::new(is_owner));
        self.send_roster();
        self.send_level(id);
        self.announce(&news);
        Ok(id)
    }

    fn new_id(&mut self) -> GuestId {
        self.last_id += 1;
        GuestId(self.last_id)
    }

    /// The wanted name, with a number after it if another has it. One that is made up is not that
    /// of a player who may come back.
    fn free_name(&self, wanted: &str, id: GuestId) -> String {
        let wanted = clean_name(wanted);
        let is_free = |name: &String| {
            let is_awaited = self
                .seats
                .0
                .iter()
                .any(|seat| seat.left_by.as_ref() == Some(name));
            let is_taken = self.roster.iter().any(|it| it.name == *name && it.id != id);
            !is_taken && (!is_awaited || *name == wanted)
        };
        let (stem, first) = match wanted.as_str() {
            "" => ("Player".into(), 1),
            name => (String::from_iter(name.chars().take(MAX_NAME_LENGTH - 3)), 2),
        };
        let numbered =
            (first..=2 * MAX_MEMBERS).map(|number| format!("{} {number}", stem.trim_end()));
        let mut names = (!wanted.is_empty())
            .then(|| wanted.clone())
            .into_iter()
            .chain(numbered);
        names.find(is_free).unwrap_or_default()
    }

    pub(super) fn name_of(&self, id: GuestId) -> String {
        let member = self.roster.iter().find(|member| member.id == id);
        member.map(|member| member.name.clone()).unwrap_or_default()
    }

    pub(super) fn rename(&mut self, id: GuestId, wanted: &str) {
        let (old, new) = (self.name_of(id), self.free_name(wanted, id));
        if let Some(member) = self.roster.iter_mut().find(|it| it.id == id && old != new) {
            member.name.clone_from(&new);
            self.send_roster();
            self.announce(&format!("{old} is now {new}"));
        }
    }

    /// Gives free seats to bots, until there are as many as were asked for.
    pub(super) fn fill_with_bots(&mut self) {
        while self.seats.has_room() && self.seats.bots().count() < self.wanted_bots {
            let id = self.new_id();
            let is_unused = |name: &&str| self.roster.iter().all(|it| it.name != *name);
            let name = self.free_name(BOT_NAMES.into_iter().find(is_unused).unwrap_or("Bot"), id);
            self.seats.seat_bot(id, &self.game);
            self.roster.push(Member {
                id,
                name,
                seat: self.seats.of(id),
                is_bot: true,
            });
            self.send_roster();
        }
    }

    fn forget(&mut self, id: GuestId, awaited_name: Option<String>) {
        self.seats.vacate(id, awaited_name);
        self.roster.retain(|member| member.id != id);
        self.visitors.remove(&id);
    }

    /// Call when a guest's connection has ended.
    pub fn disconnect(&mut self, id: GuestId) {
        self.part_with(id, None, "left");
    }

    /// Drops a guest that has passed a limit. `offence` is what it did, such as "sent noise".
    pub fn drop_guest(&mut self, id: GuestId, offence: &str) {
        let reason = format!("the host dropped you, since your game {offence}");
        self.part_with(
            id,
            Some(&reason),
            &format!("was dropped: their game {offence}"),
        );
    }

    fn part_with(&mut self, id: GuestId, reason: Option<&str>, news: &str) {
        if !self.visitors.contains_key(&id) {
            return;
        }
        if let Some(reason) = reason {
            self.send(id, &ToGuest::End(reason));
        }
        self.output.push(HostOutput::Close(id));
        let name = self.name_of(id);
        self.forget(id, Some(name.clone()));
        self.send_roster();
        self.announce(&format!("{name} {news}"));
    }

    /// Removes the player or the watcher of this name. The error says that there is none.
    pub fn remove_named(&mut self, name: &str) -> Result<(), String> {
        let member = self.roster.iter().find(|member| member.name == name);
        let id = member
            .ok_or_else(|| format!("nobody here is named {}", quoted(name)))?
            .id;
        self.remove(id);
        Ok(())
    }

    /// The link changes when a guest is removed, or they could come straight back.
    pub(super) fn remove(&mut self, id: GuestId) {
        if self.seats.bots().any(|bot| bot == id) {
            self.wanted_bots = self.seats.bots().count() - 1;
            self.forget(id, None);
            self.send_roster();
        } else if self.visitors.get(&id).is_some_and(|it| !it.is_owner) {
            let reason = "the host has removed you from the game";
            self.part_with(id, Some(reason), "was removed, and the link has changed");
            self.secrets.link = (self.secrets.new_secret)();
            self.send_to_all(&ToGuest::NewSecret(self.secrets.link));
            self.output.push(HostOutput::NewSecret(self.secrets.link));
        }
    }

    fn send_roster(&mut self) {
        for id in self.guest_ids() {
            self.send(id, &ToGuest::Roster(self.roster.clone().into(), id));
        }
    }
}
