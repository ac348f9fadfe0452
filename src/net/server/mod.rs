//! Hosts a match on a thread of its own, which owns the clock and never waits for a guest.

mod gate;
mod guests;
mod listen;
mod recordings;
mod report;
mod site;
mod socket;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::{self, JoinHandle};

use cub3d_format::{Error, Level, LoadOptions, next_level, printable_path};
use cub3d_game::Setup;
use cub3d_net::{Host, HostOutput, Link, Secret, Secrets};
use cub3d_shell::protocol::Hosting;
use serde_json::Value;

use self::gate::Gate;
use self::guests::GuestSockets;
pub(crate) use self::listen::Listen;
use self::recordings::Recordings;
pub(crate) use self::report::Report;
use self::report::{Invitation, Line};
use self::site::Site;
use super::{HOST_HAS_ENDED, Pacer};

pub(crate) struct ServerOptions {
    pub level: Level,
    /// For the levels after the first.
    pub load_options: LoadOptions,
    pub setup: Setup,
    /// With `None`, each match has another.
    pub seed: Option<u64>,
    pub bots: usize,
    pub listen: Listen,
    pub record: Option<PathBuf>,
    pub report: Report,
}

/// What the person who hosts can tell the server.
pub(crate) enum Order {
    ListPlayers,
    Remove(String),
    Stop,
}

pub(crate) struct Server {
    /// It returns how the match stood at its end, and any failure to record it.
    thread: JoinHandle<(Value, Result<(), Error>)>,
    pub orders: Sender<Order>,
    invitation: Invitation,
    own_link: Link,
    /// What there is to print. It waits until the match has been announced.
    lines: Option<Receiver<Line>>,
    report: Report,
}

fn random_secret() -> Secret {
    let mut bytes = [0; size_of::<Secret>()];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    Secret(u128::from_le_bytes(bytes))
}

impl Server {
    pub fn start(options: ServerOptions) -> Result<Self, Error> {
        let seed = options.seed.unwrap_or_else(|| random_secret().0 as u64);
        let setup = Setup {
            seed,
            ..options.setup
        };
        let host = Host::new(
            &options.level,
            setup,
            options.bots,
            Secrets::from_source(random_secret),
        )?;
        let recordings = (options.record.as_deref()).map(|path| Recordings::new(path, host.game()));
        let recordings = recordings.transpose()?;
        let listener = options.listen.bind()?;
        let bound = listener
            .local_addr()
            .map_err(|error| Error::System(error.to_string()))?;
        let site = Site::beside_program();
        let invitation = Invitation {
            addresses: listen::public_addresses(bound),
            secret: host.secrets().link,
            has_page: site.exists(),
        };
        let own_link = Link::new(listen::own_address(bound), host.secrets().owner);
        let (orders, taken_orders) = mpsc::channel();
        let (printer, lines) = report::lines();
        let running = Running {
            host,
            gate: Gate::new(listener, site),
            sockets: GuestSockets::default(),
            first_level: options.level,
            load_options: options.load_options,
            recordings,
            recording_result: Ok(()),
            invitation: invitation.clone(),
            printer,
        };
        Ok(Self {
            thread: thread::spawn(move || running.run(&taken_orders)),
            orders,
            invitation,
            own_link,
            lines: Some(lines),
            report: options.report,
        })
    }

    /// Prints the links, and from then on what happens.
    pub fn announce(&mut self) -> Result<(), Error> {
        self.invitation.print(self.report)?;
        if let Some(lines) = self.lines.take() {
            report::start_printer(lines, self.report);
        }
        Ok(())
    }

    pub fn hosting(&self) -> Hosting {
        Hosting {
            link: self.invitation.link(),
            own_link: self.own_link.clone(),
        }
    }

    pub fn stop(self) -> Result<(), Error> {
        _ = self.orders.send(Order::Stop);
        self.wait()
    }

    /// Waits until the server has been told to stop, and prints how the match stood.
    pub fn wait(self) -> Result<(), Error> {
        let ended = self.thread.join();
        let (summary, recording_result) =
            ended.map_err(|_| Error::System("the host has crashed".into()))?;
        report::print_summary(&summary, self.report).and(recording_result)
    }
}

/// The server's thread.
struct Running {
    host: Host,
    gate: Gate,
    sockets: GuestSockets,
    /// Co-op comes back to it after the last level.
    first_level: Level,
    load_options: LoadOptions,
    recordings: Option<Recordings>,
    recording_result: Result<(), Error>,
    invitation: Invitation,
    printer: SyncSender<Line>,
}

impl Running {
    fn run(mut self, orders: &Receiver<Order>) -> (Value, Result<(), Error>) {
        let mut pacer = Pacer::new();
        loop {
            match orders.recv_timeout(pacer.time_to_next()) {
                Err(RecvTimeoutError::Timeout) => (0..pacer.due_ticks()).for_each(|_| self.tick()),
                Ok(Order::ListPlayers) => self.list_players(),
                Ok(Order::Remove(name)) => self
                    .host
                    .remove_named(&name)
                    .unwrap_or_else(|it| self.note(it)),
                Ok(Order::Stop) | Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let summary = report::summary(
            &self.host,
            self.recordings.as_ref().and_then(Recordings::path),
        );
        self.record_with(|recordings, _| recordings.finish());
        self.host.end(HOST_HAS_ENDED);
        self.carry_out();
        while !self.sockets.is_empty() {
            self.sockets.flush_all(&mut self.host);
            thread::sleep(pacer.time_to_next());
            pacer.due_ticks();
        }
        (summary, self.recording_result)
    }

    fn tick(&mut self) {
        self.sockets.read_all(&mut self.host);
        if let Some(greeting) = self.gate.poll() {
            self.sockets.admit(greeting, &mut self.host);
        }
        self.host.tick();
        self.carry_out();
        self.sockets.flush_all(&mut self.host);
        if self.host.wants_next_level() {
            self.change_level();
        }
    }

    fn carry_out(&mut self) {
        for output in self.host.take_output() {
            match output {
                HostOutput::Send(id, message) => self.sockets.queue(id, message, &mut self.host),
                HostOutput::Close(id) => self.sockets.close(id),
                HostOutput::Log(line) => self.note(line),
                HostOutput::Played(commands) => self.record_with(|recordings, host| {
                    recordings.record(&*commands, host.game(), host.members())
                }),
                HostOutput::NewSecret(secret) => {
                    self.invitation.secret = secret;
                    _ = self
                        .printer
                        .try_send(Line::Invitation(self.invitation.clone()));
                }
            }
        }
    }

    fn change_level(&mut self) {
        let next = next_level(&self.host.game().level, &mut self.load_options.loader());
        if let Err(error) = self
            .host
            .change_level(next.as_ref().unwrap_or(&self.first_level))
        {
            self.note(format!("warning: the next level cannot be hosted: {error}"));
            self.host.play_again();
        }
        self.record_with(|recordings, host| recordings.start_level(host.game()));
        if let Some(path) = self.recordings.as_ref().and_then(Recordings::path) {
            self.note(format!("it is recorded in {}", printable_path(path)));
        }
    }

    /// A recording that fails ends no match. The failure is told at once, and again at the end.
    fn record_with(&mut self, work: impl FnOnce(&mut Recordings, &Host) -> Result<(), Error>) {
        if let Some(Err(error)) = self.recordings.as_mut().map(|it| work(it, &self.host)) {
            self.note(format!("warning: the recording has stopped: {error}"));
            self.recording_result = Err(error);
        }
    }

    fn list_players(&self) {
        let names = Vec::from_iter(self.host.members().iter().map(|it| &it.name[..]));
        self.note(format!("{} here: {}", names.len(), names.join(", ")));
    }

    fn note(&self, text: String) {
        _ = self.printer.try_send(Line::Note(text));
    }
}
