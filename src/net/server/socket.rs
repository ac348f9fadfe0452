//! A guest's WebSocket, as the host sees it. It never blocks, and limits what goes each way.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};

use cub3d_game::TICKS_PER_SECOND;
use cub3d_net::limits::{GUEST_MESSAGE_BYTES, HOST_MESSAGE_BYTES};
use tungstenite::error::ProtocolError;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use crate::net::is_pending;

/// What a guest may send, in bytes: at once, and in each second after that.
const BURST_BYTES: usize = 32_000;
const BYTES_PER_SECOND: usize = 8000;
/// Room for a whole level, its snapshot and the ticks behind them.
const MAX_UNSENT_BYTES: usize = HOST_MESSAGE_BYTES * 3 / 2;

/// A stream that fails once its allowance is spent. It counts all bytes, since tungstenite reads
/// through empty fragments without returning.
struct Metered {
    stream: TcpStream,
    allowance: usize,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.allowance == 0 {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        let most = buffer.len().min(self.allowance);
        let count = self.stream.read(&mut buffer[..most])?;
        self.allowance -= count;
        Ok(count)
    }
}

impl Write for Metered {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Why a socket can be used no more.
pub(super) enum Failure {
    Closed,
    /// What the guest did, to follow "their game".
    Offence(&'static str),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) if error.kind() == io::ErrorKind::QuotaExceeded => {
                Self::Offence("sent too much")
            }
            Error::Capacity(_) => Self::Offence("sent too large a message"),
            Error::WriteBufferFull(_) => Self::Offence("stopped reading"),
            Error::Io(_)
            | Error::ConnectionClosed
            | Error::AlreadyClosed
            | Error::Protocol(
                ProtocolError::ResetWithoutClosingHandshake | ProtocolError::SendAfterClosing,
            ) => Self::Closed,
            _ => Self::Offence("sent noise"),
        }
    }
}

pub(super) struct GuestSocket(WebSocket<Metered>);

fn unless_pending(result: Result<(), Error>) -> Result<(), Failure> {
    result.or_else(|error| {
        if is_pending(&error) {
            Ok(())
        } else {
            Err(error.into())
        }
    })
}

impl GuestSocket {
    /// Waits for the first message, as long as the stream's timeout allows.
    pub fn await_greeting(stream: TcpStream) -> io::Result<Option<(Self, Vec<u8>)>> {
        let config = WebSocketConfig::default()
            .read_buffer_size(4 * GUEST_MESSAGE_BYTES)
            .max_message_size(Some(GUEST_MESSAGE_BYTES))
            .max_frame_size(Some(GUEST_MESSAGE_BYTES))
            .max_write_buffer_size(MAX_UNSENT_BYTES);
        let metered = Metered {
            stream,
            allowance: BURST_BYTES,
        };
        let mut socket = Self(WebSocket::from_raw_socket(
            metered,
            Role::Server,
            Some(config),
        ));
        let greeting = socket.read().ok().flatten();
        socket.0.get_ref().stream.set_nonblocking(true)?;
        Ok(greeting.map(|greeting| (socket, greeting)))
    }

    /// Call once a tick.
    pub fn renew_allowance(&mut self) {
        let allowance = &mut self.0.get_mut().allowance;
        *allowance = (*allowance + BYTES_PER_SECOND / TICKS_PER_SECOND as usize).min(BURST_BYTES);
    }

    /// The next message, if one has arrived.
    pub fn read(&mut self) -> Result<Option<Vec<u8>>, Failure> {
        loop {
            match self.0.read() {
                Ok(Message::Binary(bytes)) => return Ok(Some(bytes.into())),
                Ok(Message::Text(_)) => return Err(Failure::Offence("sent noise")),
                Ok(Message::Close(_)) => return Err(Failure::Closed),
                Ok(_) => {}
                Err(error) => return unless_pending(Err(error)).map(|()| None),
            }
        }
    }

    /// The message goes out with the next [`Self::flush`], or when the guest has room for it.
    pub fn queue(&mut self, message: Vec<u8>) -> Result<(), Failure> {
        unless_pending(self.0.write(Message::binary(message)))
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        unless_pending(self.0.flush())
    }

    /// Sends what is left, and discards what comes. Returns whether the guest has hung up. To
    /// close before that would reset the connection, and could cost the guest the last message.
    pub fn wind_down(&mut self) -> bool {
        if self.0.flush().is_ok() {
            _ = self.0.get_ref().stream.shutdown(Shutdown::Write);
        }
        let mut unwanted = (&self.0.get_ref().stream).take(BURST_BYTES as u64);
        let discarded = io::copy(&mut unwanted, &mut io::sink());
        !discarded.is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
    }
}
