//! Whole matches, over lines that are simulated frame by frame.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use cub3d_format::{Level, Rules};
use cub3d_game::events::EventKind;
use cub3d_game::shooter::Cause;
use cub3d_game::shooter::bot::{Bot, Familiarity};
use cub3d_game::testing::{seeded, world};
use cub3d_game::{Button, Command, Game, Mode, Outcome, PlayerId, Recording, Setup};
use proptest::prelude::*;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::limits::{LOADING_PATIENCE, PATIENCE, SECOND};
use crate::message::{Hello, ToHost, Version, encode};
use crate::{Guest, GuestId, Host, HostOutput, Introduction, News, Secret, Secrets};

/// One way of a connection, which keeps its messages in order.
#[derive(Default)]
struct Line(VecDeque<(u64, Vec<u8>)>);

impl Line {
    fn pop(&mut self, now: u64) -> Option<Vec<u8>> {
        self.0
            .pop_front_if(|(due, _)| *due <= now)
            .map(|(_, bytes)| bytes)
    }
}

struct Client {
    id: GuestId,
    guest: Guest,
    up: Line,
    down: Line,
    is_stalled: bool,
    ending: Option<String>,
    bytes: usize,
}

struct Party {
    host: Host,
    clients: Vec<Client>,
    now: u64,
    /// In frames, each way.
    delay: u64,
    jitter: u64,
    random: Pcg32,
    recording: Recording,
}

fn next_secret() -> Secret {
    static COUNT: AtomicU64 = AtomicU64::new(1);
    Secret(COUNT.fetch_add(1, Ordering::Relaxed).into())
}

fn named(name: &str) -> Introduction {
    Introduction {
        name: name.into(),
        ..Introduction::default()
    }
}

fn hall() -> Level {
    world("", &["E0000000000x", "000000000000", "000000000000"], &[]).level
}

impl Party {
    fn new(level: &Level, mode: Mode, bots: usize) -> Self {
        let setup = Setup {
            mode: Some(mode),
            ..Setup::default()
        };
        let host = Host::new(level, setup, bots, Secrets::from_source(next_secret)).unwrap();
        Self {
            recording: Recording::new(host.game()),
            host,
            clients: Vec::new(),
            now: 0,
            delay: 5,
            jitter: 0,
            random: Pcg32::seed_from_u64(1),
        }
    }

    fn join_with(&mut self, secret: Secret, introduction: Introduction) -> Result<usize, String> {
        let mut guest = Guest::new(secret, introduction);
        let admitted = self.host.admit(&guest.take_outgoing()[0]);
        let id = admitted.map_err(|answer| guest.receive(&answer).unwrap_err())?;
        let (up, down) = Default::default();
        self.clients.push(Client {
            id,
            guest,
            up,
            down,
            is_stalled: false,
            ending: None,
            bytes: 0,
        });
        Ok(self.clients.len() - 1)
    }

    fn join(&mut self, name: &str) -> usize {
        self.join_with(self.host.secrets().link, named(name))
            .unwrap()
    }

    /// `command` is given each client's index and guest.
    fn run(&mut self, frames: u64, mut command: impl FnMut(usize, &mut Guest) -> Command) {
        for _ in 0..frames {
            self.now += 1;
            let mut due = || self.now + self.delay + self.random.next_u64() % (self.jitter + 1);
            for (index, client) in self.clients.iter_mut().enumerate() {
                if client.is_stalled || client.ending.is_some() {
                    continue;
                }
                while let Some(bytes) = client.down.pop(self.now) {
                    client.ending = client.ending.take().or(client.guest.receive(&bytes).err());
                }
                if client.guest.can_step() {
                    let command = command(index, &mut client.guest);
                    client.guest.step(command);
                }
                let outgoing = client.guest.take_outgoing().into_iter();
                client.up.0.extend(outgoing.map(|bytes| (due(), bytes)));
                while let Some(bytes) = client.up.pop(self.now) {
                    client.bytes += bytes.len();
                    self.host.receive(client.id, &bytes);
                }
            }
            self.host.tick();
            for output in self.host.take_output() {
                match output {
                    HostOutput::Send(id, bytes) => {
                        let client = self.clients.iter_mut().find(|it| it.id == id).unwrap();
                        client.bytes += bytes.len();
                        client.down.0.push_back((due(), bytes));
                    }
                    HostOutput::Played(commands) => self.recording.push_all(&*commands),
                    _ => {}
                }
            }
        }
    }

    fn idle(&mut self, frames: u64) {
        self.run(frames, |_, _| Command::default());
    }

    fn names(&self) -> Vec<&str> {
        self.host.members().iter().map(|it| &it.name[..]).collect()
    }

    fn ending(&self, index: usize) -> &str {
        self.clients[index].ending.as_deref().unwrap_or_default()
    }

    fn is_in_step(&mut self, index: usize) -> bool {
        let client = &mut self.clients[index];
        while let Some(bytes) = client.down.pop(u64::MAX) {
            client.guest.receive(&bytes).unwrap();
        }
        client.guest.confirmed().unwrap().checksum() == self.host.game().checksum()
    }
}

fn own(guest: &mut Guest) -> cub3d_game::Player {
    let seat = guest.seat().unwrap();
    guest.shown().unwrap().players()[seat.index()]
}

#[test]
fn bots_that_come_and_go_on_an_unsteady_line_never_differ_and_the_log_replays() {
    for (name, mode) in [("02", Mode::Coop), ("01", Mode::Deathmatch)] {
        let level = Level::built_in(name).unwrap();
        let mut party = Party::new(&level, mode, 2);
        party.jitter = 3;
        let mut bots: [Option<Bot>; 8] = Default::default();
        for round in 0..5 {
            party.join(&format!("guest {}", round % 3));
            if round >= 2 {
                party.host.disconnect(party.clients[round - 2].id);
                party.clients[round - 2].is_stalled = true;
            }
            party.run(4 * SECOND, |index, guest| {
                let seat = guest.seat().unwrap();
                let game = guest.predicted().unwrap();
                let new = || Bot::new(game.shooter(), seat, Familiarity::KnowsTheWay, index as u64);
                bots[index]
                    .get_or_insert_with(new)
                    .command(game.shooter(), &game.events)
            });
        }
        assert!(party.is_in_step(3) && party.is_in_step(4) && party.host.desyncs() == 0);
        assert!(party.clients[4].guest.stats().rollbacks > 0);
        let read: Recording = party.recording.to_string().parse().unwrap();
        assert_eq!(
            read.play(&level).unwrap().checksum(),
            party.host.game().checksum()
        );
    }
}

#[test]
fn a_guests_own_moves_show_at_once_and_no_turn_is_lost_in_a_stall() {
    let mut party = Party::new(&hall(), Mode::Coop, 0);
    party.join("Ana");
    party.idle(SECOND);
    let guest = &mut party.clients[0].guest;
    let before = own(guest).pose;
    guest.step(Command::default().hold(Button::Forward).turn(10.0));
    let after = own(guest).pose;
    assert!(after.angle == before.angle + 10.0 && after.position.x > before.position.x);

    party.delay = 40;
    party.run(30, |_, _| Command::default().turn(0.004));
    party.delay = 5;
    party.idle(3 * SECOND);
    assert!((party.host.game().angle() - 100.12).abs() < 0.011);
    assert!(party.clients[0].guest.lead() <= 12);
}

#[test]
fn a_steady_line_needs_no_rollback_and_an_unsteady_one_plays_each_shot_once() {
    let mut party = Party::new(&hall(), Mode::Deathmatch, 0);
    party.join("Ana");
    party.idle(5 * SECOND);
    let rollbacks = party.clients[0].guest.stats().rollbacks;
    party.run(3 * SECOND, |_, _| Command::default().turn(1.0));
    assert_eq!(party.clients[0].guest.stats().rollbacks, rollbacks);

    party.jitter = 6;
    let (mut tick, mut heard) = (0, 0);
    party.run(20 * SECOND, |_, guest| {
        let is_shot = |event: &&cub3d_game::Event| matches!(event.kind, EventKind::Attack(_));
        heard += guest.take_sounds().iter().filter(is_shot).count();
        tick += 1;
        match tick % 60 {
            1 => Command::default().hold(Button::Attack),
            _ => Command::default(),
        }
    });
    assert_eq!(heard, 20);
}

#[test]
fn a_guest_that_differs_is_put_right_once_and_that_is_counted() {
    let mut party = Party::new(&hall(), Mode::Coop, 1);
    party.join("Ana");
    party.idle(SECOND + 20);
    party.clients[0]
        .guest
        .confirmed_mut()
        .shooter_mut()
        .secrets
        .total += 1;
    assert!(!party.is_in_step(0));
    party.idle(4 * SECOND);
    assert!(party.is_in_step(0));
    assert_eq!(
        (party.host.desyncs(), party.clients[0].guest.stats().desyncs),
        (1, 1)
    );
}

#[test]
fn without_the_secret_or_with_another_version_nothing_is_sent_but_the_reason() {
    let mut party = Party::new(&hall(), Mode::Coop, 0);
    let refusal = party.join_with(Secret(0), named("Eve")).unwrap_err();
    assert!(refusal.contains("not this game's"));
    for (step, advice) in [(-1, "update yours"), (1, "ask them to update")] {
        let mut version = Version::OWN;
        version.0[0] = version.0[0].saturating_add_signed(step);
        let answer = party
            .host
            .admit(&encode(&(version, "any later layout")))
            .unwrap_err();
        let reason = Guest::new(Secret(0), named(""))
            .receive(&answer)
            .unwrap_err();
        assert!(reason.contains(advice), "{reason}");
    }
    assert!(party.host.take_output().is_empty() && party.names().is_empty());
}

#[test]
fn a_guest_that_passes_a_limit_is_dropped_alone_and_told_why() {
    let command = encode(&ToHost::Command(Default::default()));
    for (message, count, reason) in [
        (vec![0xff; 9], 1, "sent noise"),
        (command, 99, "commands too fast"),
        (encode(&ToHost::Chat("hi")), 11, "chatted too fast"),
        (encode(&ToHost::Report(9999, 0)), 1, "yet to come"),
        (encode(&ToHost::Remove(GuestId(1))), 1, "remove a player"),
    ] {
        let mut party = Party::new(&hall(), Mode::Coop, 0);
        party.join("Ana");
        party.join("Eve");
        party.idle(20);
        (0..count).for_each(|_| party.host.receive(party.clients[1].id, &message));
        party.idle(20);
        assert!(party.ending(1).contains(reason), "{}", party.ending(1));
        assert!(party.names() == ["Ana"] && party.is_in_step(0));
        assert!(!party.host.game().players()[1].is_present());
    }
}

#[test]
fn a_stalled_guest_holds_nobody_up_and_gets_its_seat_back_after_being_dropped() {
    let mut party = Party::new(&hall(), Mode::Deathmatch, 0);
    party.join("Ana");
    party.join("Bo");
    party.idle(2 * SECOND);
    party.clients[0].is_stalled = true;
    party.idle(PATIENCE - 2 * SECOND);
    assert!(party.names() == ["Ana", "Bo"] && party.clients[1].guest.lead() <= 12);
    party.idle(2 * SECOND);
    assert_eq!(party.names(), ["Bo"]);
    let [newcomer, back] = ["", "Ana"].map(|name| party.join(name));
    party.idle(20);
    let seats = [newcomer, back].map(|index| party.clients[index].guest.seat());
    assert_eq!(seats, [Some(PlayerId(2)), Some(PlayerId(0))]);
    assert!(party.recording.to_string().contains("rejoin"));
}

#[test]
fn a_guest_has_longer_for_loading_and_gives_up_on_a_silent_host() {
    let mut party = Party::new(&hall(), Mode::Coop, 0);
    party.join("Ana");
    party.clients[0].is_stalled = true;
    party.idle(LOADING_PATIENCE - SECOND);
    party.clients[0].is_stalled = false;
    party.idle(2 * PATIENCE);
    assert!(party.is_in_step(0));
    let guest = &mut party.clients[0].guest;
    assert_eq!((1..).find(|_| guest.wait().is_err()), Some(PATIENCE + 1));
}

#[test]
fn bots_give_way_to_people_and_the_ninth_person_watches() {
    let mut party = Party::new(&hall(), Mode::Deathmatch, 7);
    party.idle(1);
    for _ in 0..16 {
        party.join("Ana");
    }
    party.idle(30);
    assert!(party.host.members().iter().all(|it| !it.is_bot));
    assert!(party.clients[7].guest.seat().is_some() && party.clients[8].guest.seat().is_none());
    assert!(party.is_in_step(8) && party.names()[..3] == ["Ana", "Ana 2", "Ana 3"]);
    let full = party.join_with(party.host.secrets().link, named("late"));
    assert_eq!(full.unwrap_err(), "the game is full");
    party.host.disconnect(party.clients[0].id);
    party.idle(1);
    assert!(party.names().contains(&"Flint"));
}

#[test]
fn the_owner_removes_a_player_who_cannot_come_back_by_the_old_link() {
    let mut party = Party::new(&hall(), Mode::Coop, 0);
    let old = party.host.secrets().link;
    party
        .join_with(party.host.secrets().owner, named("Ana"))
        .unwrap();
    party.join("Eve");
    party.idle(20);
    let eve = party.clients[1].id;
    party.clients[0].guest.remove(eve);
    party.idle(20);
    assert!(party.ending(1).contains("removed you"));
    assert!(party.join_with(old, named("Eve")).is_err());
    assert_eq!(party.clients[1].guest.take_new_secret(), None);
    let new = party.clients[0].guest.take_new_secret().unwrap();
    assert!(party.join_with(new, named("Bo")).is_ok());
}

#[test]
fn chat_and_deaths_reach_everyone_as_clean_news() {
    let mut party = Party::new(
        &world("WEAPONS launcher", &["E"], &[]).level,
        Mode::Deathmatch,
        0,
    );
    party.join("Ana");
    party.idle(20);
    party
        .host
        .receive(party.clients[0].id, &encode(&ToHost::Chat("a\u{1b}[2J\nb")));
    party.run(3 * SECOND, |_, _| Command::default().hold(Button::Attack));
    let own_rocket = Cause::Weapon(PlayerId::FIRST, cub3d_format::Weapon::Launcher);
    let expected = [
        News::Notice("Ana joined".into()),
        News::Chat(party.clients[0].id, "a[2J b".into()),
        News::Death(PlayerId::FIRST, own_rocket),
    ];
    assert_eq!(party.clients[0].guest.take_news(), expected);
}

#[test]
fn co_op_goes_on_to_the_next_level_whose_images_come_from_the_host() {
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("Red Wall.xpm");
    let red = "/* XPM */ static char *red[] = {\"1 1 1 1\", \". c #ff0000\", \".\"};";
    std::fs::write(&image, red).unwrap();
    // One path is absolute, and the other is found only by ignoring its case.
    let text = format!(
        "TILE w wall {}\nTILE v wall red wall.xpm\n{}",
        image.display(),
        hall().text
    );
    let next = Level::from_bytes(
        text.replace("1E", "wE").as_bytes(),
        folder.path().join("2.cub"),
        Rules::Normal,
    )
    .unwrap();

    let mut party = Party::new(&hall(), Mode::Coop, 0);
    party.join("Ana");
    party.run(11 * SECOND, |_, _| Command::default().hold(Button::Forward));
    assert!(party.host.game().outcome() == Outcome::Won && party.host.wants_next_level());
    party.host.change_level(&next).unwrap();
    folder.close().unwrap();
    party.idle(2 * SECOND);
    assert!(party.is_in_step(0) && party.host.game().players()[0].is_alive());
    let guest = &party.clients[0].guest;
    assert_eq!((guest.levels(), guest.stats().desyncs), (2, 0));
    assert_eq!(guest.confirmed().unwrap().level.name(), "2.cub");
}

#[test]
fn eight_players_cost_each_guest_under_eight_kilobytes_a_second() {
    let mut party = Party::new(&hall(), Mode::Deathmatch, 0);
    (0..8).for_each(|_| _ = party.join(""));
    let busiest = Button::NAMED
        .iter()
        .fold(Command::default(), |all, &(_, it)| all.hold(it));
    party.run(10 * SECOND, |_, _| {
        busiest.turn(170.0).pitch(20.0).walk(1.0, 1.0)
    });
    assert!(
        party.clients[0].bytes < 80_000,
        "{}",
        party.clients[0].bytes
    );
}

/// All that a host says to a guest in a short match.
fn transcript() -> Vec<Vec<u8>> {
    let mut party = Party::new(&hall(), Mode::Deathmatch, 2);
    party.join("Ana");
    party.clients[0].is_stalled = true;
    party.idle(3);
    party.clients[0]
        .down
        .0
        .drain(..)
        .map(|(_, bytes)| bytes)
        .collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_message_is_refused_or_taken_without_a_panic(
        which: prop::sample::Index,
        place: prop::sample::Index,
        byte: u8,
    ) {
        let mut messages = transcript();
        let damaged = which.get_mut(&mut messages);
        *place.get_mut(damaged) = byte;
        let mut guest = Guest::new(Secret(0), named(""));
        for message in &messages {
            if guest.receive(message).is_err() {
                break;
            }
            guest.step(Command::default());
            prop_assert!(guest.shown().as_ref().is_none_or(|game: &Game| game.players().len() == 8));
        }

        let mut party = Party::new(&hall(), Mode::Coop, 0);
        let hello: Hello = (Version::OWN, party.host.secrets().link, named("Ana"));
        let mut hello = encode(&hello);
        *place.get_mut(&mut hello) = byte;
        let members = usize::from(party.host.admit(&hello).is_ok());
        prop_assert_eq!(party.host.members().len(), members);
    }
}
