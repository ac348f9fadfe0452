//! An X server in memory, which only we and the program may use.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, absolute};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::NamedTempFile;
use x11rb::reexports::x11rb_protocol::parse_display::ConnectAddress;
use x11rb::rust_connection::{DefaultStream, RustConnection};

use super::within;
use crate::process;

/// Larger than the windows that students choose.
const SCREEN: &str = "2560x1600x24";
const START_TIME: Duration = Duration::from_secs(60);
const AUTHORITY_KIND: &[u8] = b"MIT-MAGIC-COOKIE-1";

pub(super) struct Xvfb {
    server: Child,
    name: String,
    /// The Xauthority file. Its cookie keeps out the machine's other users.
    authority: NamedTempFile,
}

impl Xvfb {
    pub fn start(folder: &Path) -> Result<(Self, RustConnection), String> {
        Self::try_to_start(folder).map_err(|error| match error.downcast_ref::<io::Error>() {
            Some(error) if error.kind() == io::ErrorKind::NotFound => {
                "Xvfb is not installed".into()
            }
            _ => format!("Xvfb did not start ({error})"),
        })
    }

    fn try_to_start(folder: &Path) -> Result<(Self, RustConnection), Box<dyn Error>> {
        let mut secret = [0; 16];
        File::open("/dev/urandom")?.read_exact(&mut secret)?;
        let mut authority = NamedTempFile::new_in(absolute(folder)?)?;
        authority.write_all(&authority_entry(&secret))?;

        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", SCREEN]);
        command.args(["-nolisten", "tcp", "-auth"]);
        command.arg(authority.path());
        command.stdin(Stdio::null()).stderr(Stdio::null());
        process::tie_to_parent(&mut command);
        let mut xvfb = Self {
            server: command.stdout(Stdio::piped()).spawn()?,
            name: String::new(),
            authority,
        };

        // Xvfb prints its display number once it is listening.
        let output = BufReader::new(xvfb.server.stdout.take().expect("it is piped"));
        let line = within(START_TIME, || output.lines().next()).flatten();
        let number: u32 = line.ok_or("it named no display")??.parse()?;
        xvfb.name = format!(":{number}");
        let socket = ConnectAddress::Socket(format!("/tmp/.X11-unix/X{number}"));
        let (stream, _) = DefaultStream::connect(&socket)?;
        let (kind, secret) = (AUTHORITY_KIND.into(), secret.into());
        let connection = RustConnection::connect_to_stream_with_auth_info(stream, 0, kind, secret)?;
        Ok((xvfb, connection))
    }

    /// Points `command` at this server, and returns the server's process id.
    pub fn attach(&self, command: &mut Command) -> u32 {
        command.env("DISPLAY", &self.name);
        command.env("XAUTHORITY", self.authority.path());
        self.server.id()
    }
}

impl Drop for Xvfb {
    /// Xvfb removes its socket only if it is ended gracefully.
    fn drop(&mut self) {
        process::terminate_gracefully(&mut self.server);
    }
}

/// An `.Xauthority` entry for any host and any display.
fn authority_entry(secret: &[u8]) -> Vec<u8> {
    let mut entry = vec![0xff, 0xff];
    for field in [b"", b"", AUTHORITY_KIND, secret] {
        entry.extend((field.len() as u16).to_be_bytes());
        entry.extend(field);
    }
    entry
}
