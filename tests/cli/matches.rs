//! `host` and `join`, over real sockets on loopback.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStderr, ChildStdout, Stdio};

use serde_json::Value;
use tungstenite::{Message, WebSocket};

use crate::support::{Folder, PROGRAM, Ran};
use crate::xvfb::signal;

struct Host {
    folder: Folder,
    child: Child,
    out: Lines<BufReader<ChildStdout>>,
    log: Lines<BufReader<ChildStderr>>,
    link: String,
}

fn ended(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

impl Host {
    fn start(arguments: &str) -> Self {
        Self::start_in(Folder::new(), PROGRAM, arguments)
    }

    fn start_in(folder: Folder, program: &str, arguments: &str) -> Self {
        let mut command = folder.command(
            program,
            &format!("host {arguments} --headless --json --listen 0"),
        );
        let piped = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let out = BufReader::new(child.stdout.take().unwrap()).lines();
        let log = BufReader::new(child.stderr.take().unwrap()).lines();
        let mut host = Self {
            folder,
            child,
            out,
            log,
            link: String::new(),
        };
        host.read_link();
        host
    }

    fn next_json(&mut self) -> Value {
        serde_json::from_str(&self.out.next().unwrap().unwrap()).unwrap()
    }

    fn read_link(&mut self) {
        self.link = self.next_json()["link"].as_str().unwrap().into();
    }

    #[track_caller]
    fn logs(&mut self, text: &str) {
        assert!(self.log.any(|line| line.unwrap().contains(text)), "{text}");
    }

    /// From another folder, which has none of the host's images.
    fn join(&mut self, name: &str, arguments: &str) -> Child {
        let arguments = format!("join {} --bot --json --name {name} {arguments}", self.link);
        let mut command = self.folder.command(PROGRAM, &arguments);
        let piped = command
            .current_dir("/")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let child = piped.spawn().unwrap();
        self.logs(&format!("{name} joined"));
        child
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(self.link.split('/').nth(2).unwrap()).unwrap()
    }

    /// A guest that has been admitted, and says only what it is told to.
    fn puppet(&mut self, name: &str) -> WebSocket<TcpStream> {
        let link: cub3d_net::Link = self.link.parse().unwrap();
        let (mut socket, _) = tungstenite::client(link.socket_url(), self.connect()).unwrap();
        let introduction = cub3d_net::Introduction {
            name: name.into(),
            ..Default::default()
        };
        let hello = cub3d_net::Guest::new(link.secret, introduction)
            .take_outgoing()
            .remove(0);
        socket.send(Message::binary(hello)).unwrap();
        self.logs(&format!("{name} joined"));
        socket
    }

    fn get(&self, path: &str) -> String {
        let mut stream = self.connect();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: here\r\n\r\n").unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    fn stop(&mut self) -> Value {
        signal(&self.child, "TERM");
        let summary = self.next_json();
        assert!(self.child.wait().unwrap().success() && self.out.next().is_none());
        summary
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn two_guests_play_a_map_with_its_own_images_and_the_recording_ends_on_the_hosts_hash() {
    let mut host = Host::start("room.cub --mode deathmatch --bots 2 --record match.replay");
    assert!(host.link.starts_with("http://127.0.0.1:"));
    let guests = [
        host.join("Ana", "--seconds 3"),
        host.join("Bo", "--seconds 3"),
    ];
    for guest in guests {
        let end = &ended(guest).succeeded().json()[0];
        assert!(
            end["ticks"].as_u64() > Some(0) && end["rollbacks"].is_u64(),
            "{end}"
        );
        assert_eq!(end["desyncs"], 0);
    }
    let summary = host.stop();
    let replayed = host
        .folder
        .run("replay room.cub match.replay --json")
        .succeeded();
    assert_eq!(replayed.json()[0]["hash"], summary["hash"]);
    assert!(!host.folder.path("home").exists());
}

#[test]
fn co_op_goes_on_to_the_next_map_of_the_folder_and_records_it_in_a_new_file() {
    let folder = Folder::new();
    let keys = format!("{}TILE X exit\n", crate::support::KEYS);
    folder.write("a1.cub", format!("{keys}1111\n1E0X\n1111\n"));
    folder.write("a2.cub", format!("{keys}11111\n1E01X\n11111\n"));
    folder.write("run-2.replay", "precious");
    let mut host = Host::start_in(folder, PROGRAM, "a1.cub --mode coop --record run.replay");
    let guest = host.join("Ana", "");
    host.logs("recorded in run-3.replay");
    host.join("Bo", "--seconds 1").wait().unwrap();
    let summary = host.stop();
    assert!(
        ended(guest)
            .succeeded()
            .err
            .contains("the host has ended the game")
    );
    assert_eq!(
        host.folder.run("replay a1.cub run.replay --json").json()[0]["outcome"],
        "won"
    );
    assert_eq!(
        host.folder.run("replay a2.cub run-3.replay --json").json()[0]["hash"],
        summary["hash"]
    );
    assert_eq!(
        fs::read_to_string(host.folder.path("run-2.replay")).unwrap(),
        "precious"
    );
}

#[test]
fn the_rest_play_on_when_a_guest_is_killed_stops_reading_or_sends_noise() {
    let mut host = Host::start("room.cub --mode deathmatch");
    let bystander = host.join("Ana", "");
    let stopped = host.join("Stopped", "");
    // A guest has longer while it loads, so this one must first play for a while.
    host.join("Timer", "--seconds 3").wait().unwrap();
    signal(&stopped, "STOP");

    let mut killed = host.join("Killed", "");
    killed.kill().unwrap();
    killed.wait().unwrap();
    host.logs("Killed left");
    for (noise, offence) in [
        (Message::binary(vec![0xff; 9]), "sent noise"),
        (Message::text("hello"), "sent noise"),
        (Message::binary(vec![0; 5000]), "sent too large a message"),
    ] {
        let mut eve = host.puppet("Eve");
        eve.send(noise).unwrap();
        host.logs(&format!("Eve was dropped: their game {offence}"));
    }
    let mut flooder = host.puppet("Eve");
    (0..9000).for_each(|_| _ = flooder.write(Message::Pong(Default::default())));
    _ = flooder.flush();
    host.logs("Eve was dropped: their game sent too much");
    let idle = Vec::from_iter((0..200).map(|_| host.connect()));
    _ = host.connect().write_all(&[0xa5; 99_999]);
    host.join("Late", "--seconds 0").wait().unwrap();
    drop(idle);

    host.logs("Stopped was dropped: their game stopped answering");
    signal(&stopped, "CONT");
    ended(stopped).failed_with("stopped answering");
    assert_eq!(host.stop()["players"][0]["name"], "Ana");
    assert_eq!(ended(bystander).succeeded().json()[0]["desyncs"], 0);
}

#[test]
fn a_guest_is_told_plainly_that_it_was_removed_or_that_the_host_has_gone() {
    let mut host = Host::start("room.cub --mode deathmatch");
    let [eve, ana] = ["Eve", "Ana"].map(|name| host.join(name, ""));
    writeln!(host.child.stdin.as_ref().unwrap(), "remove Eve").unwrap();
    ended(eve).failed_with("the host has removed you");
    host.folder
        .run(&format!("join {} --bot", host.link))
        .failed_with("not this game's");
    host.read_link();
    host.join("Bo", "--seconds 0").wait().unwrap();

    host.child.kill().unwrap();
    ended(ana).failed_with("the connection to the host was lost");
    host.child.wait().unwrap();
    host.folder
        .run(&format!("join {}", host.link))
        .failed_with("cannot reach 127.0.0.1");
}

#[test]
fn only_the_files_of_the_site_beside_the_program_are_served() {
    let folder = Folder::new();
    for name in [
        "web/index.html",
        "web/cub3d_bg.wasm",
        "web/notes.md",
        "web/more/a.js",
        "private.js",
    ] {
        folder.write(name, format!("<{name}>"));
    }
    std::os::unix::fs::symlink("../private.js", folder.path("web/link.js")).unwrap();
    // Another process makes the copy: a file that this one had open for writing could not be run.
    assert!(
        folder
            .command("cp", &format!("{PROGRAM} cub3d"))
            .status()
            .unwrap()
            .success()
    );
    let program = folder.path("cub3d");
    let host = Host::start_in(
        folder,
        program.to_str().unwrap(),
        "room.cub --mode deathmatch",
    );
    assert!(host.get("/?from=chat").ends_with("<web/index.html>"));
    assert!(host.get("/cub3d_bg.wasm").contains("application/wasm"));
    for path in [
        "/notes.md",
        "/link.js",
        "/more/a.js",
        "/../private.js",
        "/%2e%2e/private.js",
        "/room.cub",
        "/0.png",
        "/socket",
    ] {
        assert!(host.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn what_cannot_be_hosted_or_joined_is_refused_with_its_cause() {
    let folder = Folder::new();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let on_taken_port = format!("host --headless --listen {}", taken.local_addr().unwrap());
    let secure = format!("join https://127.0.0.1:1/#join={:032} --bot", 0);
    for (arguments, cause) in [
        (
            "host room.cub --mode coop --headless",
            "needs a level with an exit",
        ),
        (
            "host @/maps/pacman/1-warm-up.ber --headless",
            "a tile game has one player",
        ),
        (
            "host --headless --record no/such/folder.replay",
            "folder.replay",
        ),
        ("host", "display"),
        (&on_taken_port, "cannot listen on"),
        (&secure, "only a browser"),
    ] {
        folder.run(arguments).failed_with(cause);
    }
    let cut_off = folder.run("join http://127.0.0.1:1/#join=12");
    assert!(cut_off.status == Some(2) && cut_off.err.contains("cut off"));
}
