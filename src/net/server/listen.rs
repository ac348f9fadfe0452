//! Where a host listens, and the addresses at which it can be reached. Nothing is sent to find them.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use cub3d_format::Error;

/// If it is taken, and no port was asked for, any free one will do.
const USUAL_PORT: u16 = 4242;

#[derive(Clone, Copy)]
pub(crate) enum Listen {
    Loopback,
    /// On every interface.
    Lan,
    At(IpAddr, Option<u16>),
}

impl Listen {
    /// Reads `ADDRESS`, `ADDRESS:PORT` or `PORT`. A port alone is on loopback.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let text = text.replacen("localhost", "127.0.0.1", 1);
        let with_port = |address: SocketAddr| Self::At(address.ip(), Some(address.port()));
        let on_loopback = |port: u16| Self::At(Ipv4Addr::LOCALHOST.into(), Some(port));
        (text.parse().ok().map(with_port))
            .or_else(|| Some(Self::At(text.trim_matches(['[', ']']).parse().ok()?, None)))
            .or_else(|| text.trim_start_matches(':').parse().ok().map(on_loopback))
            .ok_or("write an address of this computer, a port, or both, such as 192.168.1.5:4242")
    }

    pub(super) fn bind(self) -> Result<TcpListener, Error> {
        let (address, port) = match self {
            Self::Loopback => (Ipv4Addr::LOCALHOST.into(), None),
            Self::Lan => (Ipv4Addr::UNSPECIFIED.into(), None),
            Self::At(address, port) => (address, port),
        };
        let wanted = SocketAddr::new(address, port.unwrap_or(USUAL_PORT));
        let listener = match TcpListener::bind(wanted) {
            Err(_) if port.is_none() => TcpListener::bind((address, 0)),
            result => result,
        };
        let prepared = listener.and_then(|it| it.set_nonblocking(true).map(|()| it));
        prepared.map_err(|error: io::Error| {
            Error::System(format!("cannot listen on {wanted}: {error}"))
        })
    }
}

/// Where this computer's own window connects.
pub(super) fn own_address(bound: SocketAddr) -> SocketAddr {
    match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, bound.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, bound.port()).into(),
        _ => bound,
    }
}

/// Where others may connect, the likeliest first. There is at least one.
pub(super) fn public_addresses(bound: SocketAddr) -> Vec<SocketAddr> {
    let mut interfaces = Vec::new();
    if bound.ip().is_unspecified() {
        interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    }
    interfaces.retain(|it| {
        let is_usable = it.is_oper_up() && !it.is_loopback() && !it.is_link_local();
        is_usable && it.ip().is_ipv4() == bound.is_ipv4()
    });
    // Containers and virtual machines have networks of their own, which no friend is on.
    let is_virtual = |name: &str| {
        let prefixes = [
            "docker",
            "br-",
            "virbr",
            "vmnet",
            "vboxnet",
            "vEthernet",
            "bridge",
        ];
        prefixes.iter().any(|prefix| name.starts_with(prefix))
    };
    interfaces.sort_by_key(|it| (is_virtual(&it.name), it.is_p2p()));
    let addresses = interfaces
        .iter()
        .map(|it| SocketAddr::new(it.ip(), bound.port()));
    let fallback = interfaces.is_empty().then(|| own_address(bound));
    addresses.chain(fallback).collect()
}
