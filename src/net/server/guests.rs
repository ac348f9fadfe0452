//! Carries messages between the host and its guests' sockets.

use std::collections::{BTreeMap, VecDeque};

use cub3d_game::{TICKS_PER_SECOND, Ticks};
use cub3d_net::{GuestId, Host};

use super::gate::Greeting;
use super::socket::{Failure, GuestSocket};

/// How long a socket that is closing may take to deliver its last message, and how many may.
const CLOSING_TIME: Ticks = TICKS_PER_SECOND;
const MAX_CLOSING: usize = 32;

#[derive(Default)]
pub(super) struct GuestSockets {
    open: BTreeMap<GuestId, GuestSocket>,
    /// Each with the ticks that it has left.
    closing: VecDeque<(GuestSocket, Ticks)>,
}

fn tell_host(result: Result<(), Failure>, id: GuestId, host: &mut Host) {
    match result {
        Ok(()) => {}
        Err(Failure::Closed) => host.disconnect(id),
        Err(Failure::Offence(offence)) => host.drop_guest(id, offence),
    }
}

impl GuestSockets {
    pub fn admit(&mut self, (mut socket, greeting): Greeting, host: &mut Host) {
        match host.admit(&greeting) {
            Ok(id) => _ = self.open.insert(id, socket),
            Err(refusal) => {
                _ = socket.queue(refusal);
                self.start_closing(socket);
            }
        }
    }

    pub fn read_all(&mut self, host: &mut Host) {
        for (&id, socket) in &mut self.open {
            socket.renew_allowance();
            let mut read = || {
                while let Some(message) = socket.read()? {
                    host.receive(id, &message);
                }
                Ok(())
            };
            let result = read();
            tell_host(result, id, host);
        }
    }

    pub fn queue(&mut self, id: GuestId, message: Vec<u8>, host: &mut Host) {
        if let Some(socket) = self.open.get_mut(&id) {
            tell_host(socket.queue(message), id, host);
        }
    }

    pub fn close(&mut self, id: GuestId) {
        if let Some(socket) = self.open.remove(&id) {
            self.start_closing(socket);
        }
    }

    fn start_closing(&mut self, socket: GuestSocket) {
        self.closing.truncate(MAX_CLOSING - 1);
        self.closing.push_front((socket, CLOSING_TIME));
    }

    /// Call once a tick.
    pub fn flush_all(&mut self, host: &mut Host) {
        for (&id, socket) in &mut self.open {
            tell_host(socket.flush(), id, host);
        }
        self.closing.retain_mut(|(socket, ticks_left)| {
            *ticks_left -= 1;
            !socket.wind_down() && *ticks_left > 0
        });
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty() && self.closing.is_empty()
    }
}
