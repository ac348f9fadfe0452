//! A guest's WebSocket, which never blocks its owner. A thread connects, and then waits for bytes.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use cub3d_net::Link;
use cub3d_net::limits::HOST_MESSAGE_BYTES;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use super::is_pending;
use crate::services::Waker;

const CONNECT_TIME: Duration = Duration::from_secs(5);
/// A write that would take longer is kept for later.
const WRITE_TIME: Duration = Duration::from_millis(5);
const CHUNK_BYTES: usize = 64 << 10;
/// So many chunks may wait to be read, and as many are read in one call.
const MAX_CHUNKS: usize = 32;
const MAX_UNSENT_BYTES: usize = 1 << 20;
const LOST: &str = "the connection to the host was lost";

/// Some bytes from the host, or why no more will come.
type Arrival = Result<Vec<u8>, String>;

/// The stream under the WebSocket.
struct Pipe {
    arrivals: Receiver<Arrival>,
    unread: VecDeque<u8>,
    /// How many more chunks may be taken for now, so that a flood cannot hold the owner up.
    allowance: usize,
    /// Set once the connection has been made.
    stream: Arc<OnceLock<TcpStream>>,
    failure: Option<String>,
    traffic: Traffic,
}

/// In bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traffic {
    pub sent: u64,
    pub received: u64,
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            match (self.allowance > 0).then(|| self.arrivals.try_recv()) {
                None | Some(Err(TryRecvError::Empty)) => {
                    return Err(io::ErrorKind::WouldBlock.into());
                }
                Some(Ok(Ok(bytes))) => self.unread = bytes.into(),
                Some(Ok(Err(reason))) => self.failure = Some(reason),
                Some(Err(TryRecvError::Disconnected)) => {}
            }
            self.allowance -= 1;
            self.traffic.received += self.unread.len() as u64;
        }
        self.unread.read(buffer)
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self
            .stream
            .get()
            .ok_or(io::ErrorKind::WouldBlock)?
            .write(bytes)?;
        self.traffic.sent += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) struct Connection {
    socket: WebSocket<Pipe>,
    /// Whom to tell when something has arrived.
    waker: Arc<OnceLock<Waker>>,
}

impl Connection {
    pub fn open(link: &Link) -> Self {
        let (sender, arrivals) = mpsc::sync_channel(MAX_CHUNKS);
        let pipe = Pipe {
            arrivals,
            unread: VecDeque::new(),
            allowance: 0,
            stream: Arc::default(),
            failure: None,
            traffic: Traffic::default(),
        };
        let waker = Arc::new(OnceLock::<Waker>::new());
        let (link, stream, owner) = (link.clone(), pipe.stream.clone(), waker.clone());
        std::thread::spawn(move || {
            let wake = || owner.get().into_iter().for_each(|wake| wake());
            let reason = match connect(&link) {
                Ok(connected) => pump(stream.get_or_init(|| connected), &sender, wake),
                Err(reason) => reason,
            };
            _ = sender.send(Err(reason));
            wake();
        });
        let config = WebSocketConfig::default()
            .max_message_size(Some(HOST_MESSAGE_BYTES))
            .max_frame_size(Some(HOST_MESSAGE_BYTES))
            .max_write_buffer_size(MAX_UNSENT_BYTES);
        let socket = WebSocket::from_raw_socket(pipe, Role::Client, Some(config));
        Self { socket, waker }
    }

    /// From now on, `waker` is called when there is something for [`Self::receive`].
    pub fn wake_with(&self, waker: Waker) {
        self.waker.get_or_init(|| waker)();
    }

    /// A failure shows in [`Self::receive`], after what the host has said before it.
    pub fn send(&mut self, message: Vec<u8>) {
        _ = self.socket.send(Message::binary(message));
    }

    /// The messages that have arrived. An error comes last, and says why the connection has ended.
    pub fn receive(&mut self) -> Vec<Result<Vec<u8>, String>> {
        // What was sent before the connection was made goes out now.
        _ = self.socket.flush();
        self.socket.get_mut().allowance = MAX_CHUNKS + 1;
        let mut messages = Vec::new();
        loop {
            match self.socket.read() {
                Ok(Message::Binary(bytes)) => messages.push(Ok(bytes.into())),
                Ok(_) => {}
                Err(error) if is_pending(&error) => return messages,
                Err(_) => {
                    let failure = self.socket.get_mut().failure.take();
                    messages.push(Err(failure.unwrap_or(LOST.into())));
                    return messages;
                }
            }
        }
    }

    pub fn traffic(&self) -> Traffic {
        self.socket.get_ref().traffic
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Some(stream) = self.socket.get_ref().stream.get() {
            _ = stream.shutdown(Shutdown::Both);
        }
    }
}

fn connect(link: &Link) -> Result<TcpStream, String> {
    let place = &link.authority;
    if link.is_secure {
        return Err("only a browser can join by an https link; open it in one".into());
    }
    let unreachable = |error: io::Error| {
        format!(
            "cannot reach {place}: {error}\n help: is the game still on, and was it hosted with `--lan`?"
        )
    };
    let has_port = place
        .rsplit(']')
        .next()
        .is_some_and(|end| end.contains(':'));
    let with_port = if has_port {
        place.clone()
    } else {
        format!("{place}:80")
    };
    let mut stream = Err(io::ErrorKind::NotFound.into());
    for address in with_port.to_socket_addrs().map_err(unreachable)? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIME));
    }
    let stream = stream.map_err(unreachable)?;
    let prepare = |read_time: Option<Duration>| {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(read_time)?;
        stream.set_write_timeout(Some(WRITE_TIME))
    };
    prepare(Some(CONNECT_TIME)).map_err(unreachable)?;
    // The host says nothing until it is greeted, so no byte is lost with this first WebSocket.
    tungstenite::client(link.socket_url(), &stream)
        .map_err(|_| format!("no cub3d game answers at {place}"))?;
    prepare(None).map_err(unreachable)?;
    Ok(stream)
}

/// Passes bytes on until the connection ends, and returns why.
fn pump(mut stream: &TcpStream, sender: &SyncSender<Arrival>, wake: impl Fn()) -> String {
    let mut buffer = vec![0; CHUNK_BYTES];
    loop {
        wake();
        match stream.read(&mut buffer) {
            Ok(count @ 1..) if sender.send(Ok(buffer[..count].into())).is_ok() => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return LOST.into(),
        }
    }
}
