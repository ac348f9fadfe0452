//! The sockets and threads of a match. What is said over them is in `cub3d-net`.

mod connection;
mod network;
mod pacer;
mod server;

pub(crate) use self::connection::Connection;
pub(crate) use self::network::Network;
pub(crate) use self::pacer::Pacer;
pub(crate) use self::server::{Listen, Order, Report, Server, ServerOptions};

/// Why guests are sent away when the host stops on purpose.
pub(crate) const HOST_HAS_ENDED: &str = "the host has ended the game";

/// A read or a write that can be tried again later.
fn is_pending(error: &tungstenite::Error) -> bool {
    use std::io::ErrorKind::{TimedOut, WouldBlock};
    matches!(error, tungstenite::Error::Io(error) if matches!(error.kind(), WouldBlock | TimedOut))
}
