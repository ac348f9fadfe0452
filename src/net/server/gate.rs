//! Connections that are not yet guests. Each has a thread of its own, which either serves a file or
//! waits for a guest's first message, so that none of them can hold up the game.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use cub3d_net::Link;
use tungstenite::handshake::derive_accept_key;

use super::site::{Site, write_text};
use super::socket::GuestSocket;

/// Beyond this, the oldest is closed, so that idle connections cannot keep anyone out.
const MAX_CALLERS: usize = 128;
const MAX_ACCEPTED_PER_TICK: usize = 16;
const MAX_HEAD_BYTES: u64 = 8192;
const MAX_HEADERS: usize = 64;
/// How long a caller may be silent, and how long it may leave a file unread.
const READ_TIME: Duration = Duration::from_secs(5);
const WRITE_TIME: Duration = Duration::from_secs(30);

/// A socket, and its first message.
pub(super) type Greeting = (GuestSocket, Vec<u8>);

struct Caller {
    stream: TcpStream,
    thread: JoinHandle<Option<Greeting>>,
}

pub(super) struct Gate {
    listener: TcpListener,
    site: Arc<Site>,
    callers: VecDeque<Caller>,
}

impl Gate {
    pub fn new(listener: TcpListener, site: Site) -> Self {
        Self {
            listener,
            site: site.into(),
            callers: VecDeque::new(),
        }
    }

    /// Takes new connections. Returns one that has greeted the host, if there is any: one a tick
    /// is as many as the game has time for.
    pub fn poll(&mut self) -> Option<Greeting> {
        let mut greeting = None;
        while greeting.is_none()
            && let Some(index) = self.callers.iter().position(|it| it.thread.is_finished())
        {
            greeting = self.callers.remove(index)?.thread.join().ok().flatten();
        }
        for _ in 0..MAX_ACCEPTED_PER_TICK {
            let Ok((stream, _)) = self.listener.accept() else {
                break;
            };
            if self.callers.len() == MAX_CALLERS
                && let Some(oldest) = self.callers.pop_front()
            {
                _ = oldest.stream.shutdown(Shutdown::Both);
            }
            self.callers.extend(self.start_thread(stream).ok());
        }
        greeting
    }

    fn start_thread(&self, stream: TcpStream) -> io::Result<Caller> {
        let (site, own) = (self.site.clone(), stream.try_clone()?);
        let thread = thread::Builder::new().spawn(move || answer(own, &site).ok().flatten())?;
        Ok(Caller { stream, thread })
    }
}

fn answer(mut stream: TcpStream, site: &Site) -> io::Result<Option<Greeting>> {
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(READ_TIME))?;
    stream.set_write_timeout(Some(WRITE_TIME))?;
    let head = read_head(&stream)?;
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    if !request
        .parse(&head)
        .is_ok_and(|status| status.is_complete())
        || request.method != Some("GET")
    {
        return write_text(
            "400 Bad Request",
            "Only GET is answered here.\n",
            &mut stream,
        )
        .map(|()| None);
    }
    let header = |name: &str| {
        let found = request
            .headers
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(name));
        found.map(|header| header.value)
    };
    let path = request
        .path
        .and_then(|it| it.split('?').next())
        .unwrap_or_default();
    let Some(key) = header("Sec-WebSocket-Key").filter(|_| Link::is_socket_path(path)) else {
        return site
            .answer(path, header("If-None-Match"), &mut stream)
            .map(|()| None);
    };
    let response = format!(
        "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Accept: {}\r\n\r\n",
        derive_accept_key(key)
    );
    stream.write_all(response.as_bytes())?;
    GuestSocket::await_greeting(stream)
}

/// Reads up to the empty line. A client sends nothing more before it has been answered.
fn read_head(stream: &TcpStream) -> io::Result<Vec<u8>> {
    let mut reader = BufReader::new(stream.take(MAX_HEAD_BYTES));
    let mut head = Vec::new();
    while reader.read_until(b'\n', &mut head)? > "\r\n".len() {}
    Ok(head)
}
