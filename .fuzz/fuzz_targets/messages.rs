//! Feeds a host and a guest what the other might send. Both are in a match, and play on afterwards.
//! The input is a row of messages, each after a byte with its length.

#![no_main]

use std::sync::LazyLock;

use cub3d_format::{Level, Rules};
use cub3d_game::{Button, Command, Mode, Setup};
use cub3d_net::{Guest, Host, HostOutput, Introduction, Link, Secret, Secrets};

static LEVEL: LazyLock<Level> = LazyLock::new(|| {
    let map = b"TILE x exit\nTILE g enemy guard\n11111\n1E0gx\n11111\n";
    Level::from_bytes(map, "a.cub", Rules::Lenient).unwrap()
});

fn messages(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = usize::from(*bytes.split_off_first()?);
        bytes.split_off(..length.min(bytes.len()))
    })
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (_, mode) = Mode::NAMED[bytes.len() % Mode::NAMED.len()];
    let setup = Setup {
        mode: Some(mode),
        ..Setup::default()
    };
    let mut host = Host::new(&LEVEL, setup, 1, Secrets::from_source(|| Secret(0))).unwrap();
    let mut guest = Guest::new(Secret(0), Introduction::default());
    let id = host.admit(&guest.take_outgoing()[0]).unwrap();
    for output in host.take_output() {
        if let HostOutput::Send(_, message) = output {
            guest.receive(&message).unwrap();
        }
    }
    for message in messages(bytes).take(32) {
        _ = host.admit(message);
        host.receive(id, message);
        host.tick();
        _ = guest.receive(message);
        guest.step(Command::default().hold(Button::Attack));
        guest.shown();
        if let Ok(link) = String::from_utf8_lossy(message).parse::<Link>() {
            assert_eq!(link.to_string().parse(), Ok(link));
        }
    }
});
