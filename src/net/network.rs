//! Carries out the shell's requests about a match.

use std::mem;

use cub3d_format::{Error, LoadOptions};
use cub3d_shell::protocol::{HostRequest, Hosting, NetReply, NetRequest};

use super::{Connection, Listen, Report, Server, ServerOptions};
use crate::services::Waker;

#[derive(Default)]
pub(crate) struct Network {
    connection: Option<Connection>,
    server: Option<Server>,
    replies: Vec<NetReply>,
}

impl Network {
    /// With a connection, and perhaps a server, that the command line has started.
    pub fn with(connection: Connection, server: Option<Server>) -> Self {
        Self {
            connection: Some(connection),
            server,
            replies: Vec::new(),
        }
    }

    /// Prints the links of a match that the command line hosts.
    pub fn announce(&mut self) -> Result<(), Error> {
        self.server.as_mut().map_or(Ok(()), Server::announce)
    }

    pub fn wake_with(&self, waker: &Waker) {
        if let Some(connection) = &self.connection {
            connection.wake_with(waker.clone());
        }
    }

    pub fn carry_out(
        &mut self,
        request: NetRequest,
        options: LoadOptions,
        waker: &Waker,
    ) -> Result<(), Error> {
        match request {
            NetRequest::Host(request) => {
                let reply = match self.host(*request, options) {
                    Ok(hosting) => NetReply::Hosting(hosting.into()),
                    Err(error) => NetReply::Closed(error.to_string()),
                };
                self.replies.push(reply);
            }
            NetRequest::Connect(link) => {
                self.connection = Some(Connection::open(&link));
                self.wake_with(waker);
            }
            NetRequest::Send(message) => {
                if let Some(connection) = &mut self.connection {
                    connection.send(message);
                }
            }
            NetRequest::HangUp => return self.hang_up(),
        }
        Ok(())
    }

    fn host(&mut self, request: HostRequest, load_options: LoadOptions) -> Result<Hosting, Error> {
        let level = request.source.load(&mut load_options.loader());
        let mut server = Server::start(ServerOptions {
            level: level.map_err(Error::Map)?,
            load_options,
            setup: request.setup,
            seed: None,
            bots: request.bots,
            listen: if request.is_on_lan {
                Listen::Lan
            } else {
                Listen::Loopback
            },
            record: None,
            report: Report::Text,
        })?;
        server.announce()?;
        Ok(self.server.insert(server).hosting())
    }

    pub fn hang_up(&mut self) -> Result<(), Error> {
        self.replies.clear();
        self.connection = None;
        self.server.take().map_or(Ok(()), Server::stop)
    }

    /// Turns what has arrived into replies.
    pub fn receive(&mut self) {
        let messages = self.connection.as_mut().map(Connection::receive);
        for message in messages.unwrap_or_default() {
            if message.is_err() {
                self.connection = None;
            }
            self.replies
                .push(message.map_or_else(NetReply::Closed, NetReply::Received));
        }
    }

    pub fn take_replies(&mut self) -> Vec<NetReply> {
        mem::take(&mut self.replies)
    }
}
