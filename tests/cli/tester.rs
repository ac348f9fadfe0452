//! `cub3d test`, with small scripts in the place of a student's program.
//!
//! A script that ends gets a wait that it never needs, and one that does not gets next to none.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Folder, KEYS, PROGRAM, ROOM, Ran};
use crate::xvfb::{signal, wait_for};

pub const REFUSE: &str = "printf 'Error\\nbad map\\n' >&2; exit 1";
pub const PLAY: &str = "exec sleep 600";
/// Writes its own id into `ids`, after those of a child and of a daemon. All ignore polite signals.
const BREED: &str = "
trap '' TERM INT HUP
sleep 600 &
echo $! >>ids
daemon=$(setsid sh -c 'echo $$; exec sleep 600 >/dev/null' &)
echo $daemon >>ids
echo $$ >>ids";

/// Has the script `mock`, the maps `room.cub`, `open.cub` and `disputed.cub`, and `tmp/`.
pub fn folder_with(script: &str) -> Folder {
    let folder = Folder::new();
    folder.write("mock", format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(folder.path("mock"), Permissions::from_mode(0o755)).unwrap();
    folder.write("open.cub", format!("{KEYS}111\n1N0\n111\n"));
    let same_colors = KEYS.replace("40,50,60", "10,20,30");
    folder.write("disputed.cub", same_colors + ROOM);
    fs::create_dir(folder.path("tmp")).unwrap();
    folder
}

pub fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = folder.command(PROGRAM, &format!("test {arguments}"));
    command.env("TMPDIR", folder.path("tmp"));
    command
}

pub fn test(folder: &Folder, arguments: &str) -> Ran {
    command(folder, arguments).output().unwrap().into()
}

/// On the valid, the invalid and the disputed map.
fn failures_of(script: &str, wait: &str) -> Value {
    let arguments = format!("mock room.cub open.cub disputed.cub --json --wait {wait}");
    let ran = test(&folder_with(script), &arguments);
    let cases = ran.json();
    let has_failed = cases.iter().any(|case| case["passed"] == false);
    assert_eq!(ran.status, Some(has_failed.into()), "{ran:#?}");
    cases.iter().map(|case| case["failure"].clone()).collect()
}

fn ids(folder: &Folder) -> Vec<String> {
    let ids = fs::read_to_string(folder.path("ids")).unwrap_or_default();
    ids.lines().map(String::from).collect()
}

#[track_caller]
fn assert_nothing_is_left(folder: &Folder) {
    for id in ids(folder) {
        assert!(!Path::new("/proc").join(&id).exists(), "{id} is alive");
    }
    assert_eq!(fs::read_dir(folder.path("tmp")).unwrap().count(), 0);
}

#[test]
fn each_way_to_end_is_held_to_the_map() {
    for (script, failures) in [
        (REFUSE, json!(["refused", null, null])),
        ("echo Error; echo why >&2", json!(["refused", null, null])),
        ("echo Error", json!(["refused", null, null, "no-message"])),
        ("exit 0", json!([null, "no-error-line", null])),
        (
            "echo Error: no; exit 1",
            json!(["refused", "no-error-line", null]),
        ),
        (
            "echo Error; kill -SEGV $$",
            json!(["crash", "crash", "crash"]),
        ),
        (
            "echo ==1==ERROR: AddressSanitizer: SEGV >&2; exit 1",
            json!(["crash", "crash", "crash"]),
        ),
    ] {
        assert_eq!(failures_of(script, "600"), failures, "{script}");
    }
}

#[test]
fn a_program_that_never_ends_has_accepted_the_map() {
    let flood = "yes >&2 & exec cat /dev/zero";
    let stubborn = "trap '' TERM; echo Error; exec sleep 600";
    for script in [PLAY, flood, stubborn, "kill -STOP $$"] {
        let failures = failures_of(script, "0.1");
        assert_eq!(failures, json!([null, "accepted", null]), "{script}");
    }
}

#[test]
fn a_program_that_was_only_slow_gets_a_second_look() {
    // Only its first run never ends.
    let folder = folder_with(&format!("mkdir once && {PLAY}\n{REFUSE}"));
    test(&folder, "mock open.cub --wait 2").succeeded();
    assert!(folder.path("once").exists());
}

#[test]
fn a_flood_is_cut_short_and_input_is_empty() {
    let folder = folder_with("read -r line; seq 500000; echo Error; seq 500000");
    let mut command = command(&folder, "mock open.cub --wait 600 --json");
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let _silent_keyboard = child.stdin.take();
    let ran = Ran::from(child.wait_with_output().unwrap()).succeeded();
    let lines = ran.json()[0]["stdout"].as_array().unwrap().clone();
    assert!(lines.len() < 20, "{lines:?}");
    assert_eq!(lines.last().unwrap(), "500000");
}

#[test]
fn a_failure_shows_the_map_the_expectation_the_event_and_the_command() {
    let folder = folder_with("echo loading; kill -SEGV $$");
    let ran = test(&folder, "mock open.cub --wait 600").failed_with("1 crashed");
    for part in [
        "FAILED open.cub: crashed\n",
        "  >     8 | 1N0\n",
        "expected: the map is invalid",
        "because: the map is open",
        "happened: it was killed by SIGSEGV\n",
        "stdout: loading\n",
        "repeat: ./mock open.cub\n",
    ] {
        assert!(ran.out.contains(part), "{part:?} is not in {}", ran.out);
    }
}

#[test]
fn disputed_maps_are_a_count_unless_asked_for() {
    let folder = folder_with(REFUSE);
    // Our engine finds its images beside it, where a student's program does not look.
    folder.write("maps/beside.cub", KEYS.replace("0.png", "own.png") + ROOM);
    fs::copy(folder.path("0.png"), folder.path("maps/own.png")).unwrap();
    let maps = "disputed.cub maps room.cub open.cub";
    let arguments = format!("mock {maps} --images xpm --wait 600");
    let tally = "4 cases: 1 passed, 3 disputed, 0 failed\n";
    assert_eq!(test(&folder, &arguments).succeeded().out, tally);
    let ran = test(&folder, &format!("{arguments} --disputed")).succeeded();
    for part in [
        "refused disputed.cub: the floor and the ceiling are the same colour\n",
        "refused maps/beside.cub: `own.png` is not found from the working directory\n",
        "refused room.cub: the program reads .xpm images, unlike `0.png`\n",
        tally,
    ] {
        assert!(ran.out.contains(part), "{part:?} is not in {}", ran.out);
    }
}

#[test]
fn output_and_names_stay_text_and_the_command_repeats_the_run() {
    let escapes = r"\033]0;title\007\033[2J\302\233\377\r\342\200\256";
    let script = format!("printf '{escapes}seen'; printf %s \"$1\" >argument; exit 1");
    let folder = folder_with(&script);
    for name in ["a b'$(touch pwned);.cub", "\x1b[2J\n'\u{9b}!.cub", "-x.cub"] {
        folder.write(name, "1");
        let mut command = command(&folder, "mock --wait 600 --");
        let ran = Ran::from(command.arg(name).output().unwrap());
        let is_text = |character: char| character == '\n' || !character.is_control();
        assert!(ran.out.chars().all(is_text), "{:?}", ran.out);
        assert!(ran.out.contains(r"\u{202e}seen"), "{}", ran.out);

        let argument = || fs::read_to_string(folder.path("argument")).unwrap();
        assert_eq!(argument().trim_start_matches("./"), name);
        fs::remove_file(folder.path("argument")).unwrap();
        let (_, repeat) = ran.out.split_once("repeat: ").unwrap();
        folder.command("bash", "-c").arg(repeat).output().unwrap();
        assert_eq!(argument().trim_start_matches("./"), name);
        assert!(!folder.path("pwned").exists());
    }
}

#[test]
fn children_and_daemons_end_with_the_test() {
    let folder = folder_with(&format!("{BREED}\n{REFUSE}"));
    test(&folder, "mock open.cub disputed.cub --wait 600").succeeded();
    assert_eq!(ids(&folder).len(), 6);
    assert_nothing_is_left(&folder);
}

#[test]
fn a_signal_leaves_no_process_and_no_file() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let folder = folder_with(&format!("{BREED}\n{PLAY}"));
        let mut command = command(&folder, "mock --wait 600 --jobs 3 --json --only maps");
        let child = command.stdout(Stdio::piped()).spawn().unwrap();
        wait_for("three programs", || ids(&folder).len() == 9);
        signal(&child, name);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(number));
        assert_eq!(output.stdout, b"");
        assert_nothing_is_left(&folder);
    }
}

#[test]
fn a_job_of_the_shell_that_became_the_tester_is_spared() {
    let folder = folder_with(REFUSE);
    let job = "sleep 600 >/dev/null 2>&1 & echo $! >ids";
    let script = format!("{job}; exec \"$0\" test mock open.cub --wait 600");
    let mut shell = folder.command("sh", "-c");
    Ran::from(shell.args([&script, PROGRAM]).output().unwrap()).succeeded();
    let kill = format!("kill {}", ids(&folder)[0]);
    let killed = folder.command("sh", "-c").arg(kill).status().unwrap();
    assert!(killed.success());
}

#[test]
fn the_program_inherits_no_open_file() {
    let folder = folder_with("test ! -e /proc/$$/fd/7");
    let script = "exec \"$0\" test mock room.cub --wait 600 7<room.cub";
    let mut shell = folder.command("sh", "-c");
    Ran::from(shell.args([script, PROGRAM]).output().unwrap()).succeeded();
}

#[test]
fn a_program_that_knows_the_answers_passes_all_our_cases() {
    let folder = folder_with(&format!("case $1 in */valid/*) exit 0;; esac; {REFUSE}"));
    for format in ["cub", "ber"] {
        let arguments = format!("mock --format {format} --wait 600 --json --only maps");
        let cases = test(&folder, &arguments).succeeded().json();
        assert!(cases.len() >= 200);
        for expected in ["valid", "invalid", "disputed"] {
            assert!(cases.iter().any(|case| case["expected"] == expected));
        }
        assert_nothing_is_left(&folder);
    }
}

#[test]
fn the_cases_outlive_a_failure() {
    let folder = folder_with(REFUSE);
    let ran =
        test(&folder, "mock --wait 600 --json").failed_with("most valid maps were not played");
    let room = &ran.json()[0];
    assert_eq!(room["failure"], "refused");
    let path = room["path"].as_str().unwrap();
    assert!(Path::new(path).is_file());
    // Some programs refuse any other.
    let (_, own_part) = path.rsplit_once("/tmp/").unwrap();
    let is_plain = |it: char| matches!(it, 'a'..='z' | '0'..='9' | '_' | '/');
    assert!(
        own_part.trim_end_matches(".cub").chars().all(is_plain),
        "{path}"
    );
}

#[test]
fn the_formats_are_told_from_the_program() {
    let folder = folder_with("# mlx_load_png");
    test(&folder, "mock --keep png --wait 600 --only maps");
    let room = fs::read_to_string(folder.path("png/valid/room.cub")).unwrap();
    assert!(room.starts_with("NO ./png/north.png\n"), "{room}");
    assert_eq!(folder.image("png/north.png").width(), 64);

    test(
        &folder,
        "mock --keep xpm42 --images xpm42 --wait 600 --only maps",
    );
    assert!(folder.path("xpm42/north.xpm42").is_file());

    fs::rename(folder.path("mock"), folder.path("so_long")).unwrap();
    test(&folder, "so_long --keep ber --wait 600 --only maps");
    assert!(folder.path("ber/valid/garden.ber").is_file());
    let cases = test(&folder, "so_long room.cub --wait 600 --json").json();
    assert_eq!(cases[0]["expected"], "invalid");
}

#[test]
fn with_no_display_it_says_how_to_get_one() {
    let folder = folder_with("exit 0");
    let without_xvfb = |arguments: &str| -> Ran {
        let mut command = command(&folder, arguments);
        command.env("PATH", "tmp").output().unwrap().into()
    };
    let ran = without_xvfb("mock room.cub --wait 600").succeeded();
    assert!(ran.out.starts_with("warning: there is no display"));
    assert!(ran.out.contains("install Xvfb") && ran.out.contains("1 passed"));
    without_xvfb("mock open.cub --wait 600 --json").failed_with("install Xvfb");
}

#[test]
fn bad_input_is_named_and_nothing_is_overwritten() {
    let folder = folder_with("touch ran");
    folder.write("mine/valid/room.cub", "mine");
    folder.write("bare", "touch ran");
    fs::set_permissions(folder.path("bare"), Permissions::from_mode(0o755)).unwrap();
    for (arguments, reason) in [
        ("absent", "the program absent does not exist"),
        ("tmp", "is a folder"),
        ("room.cub", "is not executable"),
        ("bare", "is not executable"),
        ("mock absent.cub", "there is no map at absent.cub"),
        ("mock tmp", "there is no map at tmp"),
        ("mock --keep mine", "it is not empty"),
        ("mock --keep room.cub", "cannot write"),
    ] {
        test(&folder, arguments).failed_with(reason);
    }
    let mut with_blank = command(&folder, "mock --keep");
    Ran::from(with_blank.arg("a b").output().unwrap()).failed_with("a path with blanks");
    for options in [
        "--wait 0",
        "--wait nan",
        "--wait 1e99",
        "--jobs 0",
        "room.cub --keep new",
    ] {
        assert_eq!(test(&folder, &format!("mock {options}")).status, Some(2));
    }
    assert_eq!(
        fs::read(folder.path("mine/valid/room.cub")).unwrap(),
        b"mine"
    );
    assert!(!folder.path("ran").exists());
    assert_nothing_is_left(&folder);
}

#[test]
fn a_map_named_test_is_still_played() {
    let folder = Folder::new();
    folder.write("test.cub", KEYS);
    folder.run("test.cub").failed_with("no-map");
}

#[test]
fn valgrind_adds_leaks_and_bad_reads() {
    const SOURCE: &str = r#"
        #include <stdlib.h>
        #include <unistd.h>
        int main(int count, char **arguments) {
            char *volatile block = malloc(8);
            volatile char byte = arguments[1][0] == 'r' ? block[8] : 0;
            if (arguments[1][0] != 'l') free(block);
            block = 0;
            return write(2, "Error\nno\n", 9);
        }"#;
    let folder = folder_with("");
    let succeeds = |program: &str, arguments: &str| {
        let output = folder.command(program, arguments).output();
        output.is_ok_and(|output| output.status.success())
    };
    folder.write("mock.c", SOURCE);
    if !succeeds("valgrind", "--version") || !succeeds("cc", "-g mock.c -o mock") {
        return cub3d_format::testing::left_out("valgrind and a C compiler");
    }
    for name in ["clean.cub", "leak.cub", "read.cub"] {
        folder.write(name, "");
    }
    let arguments = "mock clean.cub leak.cub read.cub --wait 600 --json";
    test(&folder, arguments).succeeded();
    let ran = test(&folder, &format!("{arguments} --valgrind"));
    let cases = ran.failed_with("2 leaked or misused memory").json();
    assert_eq!(cases[0]["passed"], true);
    let report = |case: &Value| case["valgrind"][0].as_str().unwrap().to_owned();
    assert!(report(&cases[1]).contains("definitely lost"));
    assert!(report(&cases[2]).starts_with("Invalid read of size 1"));
    assert_eq!(
        cases[2]["command"],
        "valgrind --leak-check=full ./mock read.cub"
    );
}
