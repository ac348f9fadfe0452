//! `cub3d test` reports only what it has confirmed, and each cause once.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use image::RgbImage;
use serde_json::Value;

use crate::support::{PROGRAM, Ran};
use crate::tester::{PLAY, REFUSE, command, folder_with, test};
use crate::xvfb::Process;

/// Computes until it has had 0.3 s of the processor.
const COMPUTE: &str = "
while read -r stat </proc/$$/stat; set -- $stat; [ $((${14} + ${15})) -lt 30 ]; do :; done";

fn failed(cases: &[Value]) -> Vec<&str> {
    let failed = cases.iter().filter(|case| case["passed"] == false);
    failed.map(|case| case["case"].as_str().unwrap()).collect()
}

fn headings(ran: &Ran) -> Vec<&str> {
    let lines = ran.out.lines();
    lines.filter_map(|it| it.strip_prefix("FAILED ")).collect()
}

#[test]
fn every_map_that_is_called_accepted_has_had_its_second_look() {
    // The first maps are really played, and the last only on its first run.
    let script =
        format!("echo $1 >>runs; [ $1 = last.cub ] && ! mkdir once && {{ {REFUSE}; }}; {PLAY}");
    let folder = folder_with(&script);
    let played: Vec<String> = (0..9).map(|number| format!("{number}.cub")).collect();
    for map in played.iter().map(String::as_str).chain(["last.cub"]) {
        folder.write(map, "");
    }
    let arguments = format!("mock {} last.cub --wait 0.2 --json", played.join(" "));
    assert_eq!(failed(&test(&folder, &arguments).json()), played);
    let runs = fs::read_to_string(folder.path("runs")).unwrap();
    for map in played {
        assert!(runs.lines().filter(|run| *run == map).count() >= 2, "{map}");
    }
}

#[test]
fn waiting_for_a_busy_processor_does_not_count() {
    let folder = folder_with(&format!("{COMPUTE}\n{REFUSE}"));
    // All share one core, where the program has its 0.3 s only after 1.8 s on the wall.
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let (_, cores) = status.split_once("Cpus_allowed_list:").unwrap();
    let core = cores.trim_start().split(['-', ',', '\n']).next().unwrap();
    let pinned = |program: &str| folder.command("taskset", &format!("-c {core} {program}"));
    let spin = || Process::spawn(pinned("setsid sh -c").arg("while :; do :; done")).unwrap();
    let _others = [(); 5].map(|()| spin());
    let mut tester = pinned(&format!(
        "{PROGRAM} test mock room.cub open.cub --wait 0.6 --json"
    ));
    let cases = Ran::from(tester.output().unwrap()).json();
    assert_eq!(
        [&cases[0]["failure"], &cases[1]["verdict"]],
        ["refused", "passed"]
    );
}

#[test]
fn a_program_dumps_no_core_even_into_a_pipe() {
    let folder = folder_with("grep core /proc/$$/limits; exit 1");
    let cases = test(&folder, "mock room.cub --wait 600 --json").json();
    let limits: Vec<&str> = cases[0]["stdout"][0]
        .as_str()
        .unwrap()
        .split_whitespace()
        .collect();
    // A limit that is already 0 cannot be raised.
    let hard = Command::new("sh")
        .args(["-c", "ulimit -Hc"])
        .output()
        .unwrap();
    assert_eq!(limits[4], if hard.stdout == b"0\n" { "0" } else { "1" });
}

#[test]
fn failures_with_one_cause_are_one_paragraph() {
    let script = format!(
        "case $1 in */valid/*|*/invalid/gap_in_row*) exit 0;; */invalid/no_exit*) kill -SEGV $$;; esac
        {REFUSE}"
    );
    let ran = test(
        &folder_with(&script),
        "mock --format ber --wait 600 --only maps",
    );
    let expected = [
        "refusals that do not start with `Error` and a line end: ended without a line `Error` (20 cases)",
        "invalid/no_exit.ber: crashed",
    ];
    assert_eq!(headings(&ran), expected);
    assert!(ran.out.contains("also: 14 more"), "{}", ran.out);
}

#[test]
fn what_fails_on_the_plainest_map_is_named_first_and_once() {
    let script = "case $1 in */invalid/empty.*) exit 1;; esac; kill -BUS $$";
    let ran = test(&folder_with(script), "mock --wait 600 --only maps");
    let [first, second] = headings(&ran)[..] else {
        panic!("{}", ran.out);
    };
    assert!(
        first.starts_with("even the plainest map: crashed (2"),
        "{first}"
    );
    assert!(second.starts_with("invalid/empty.cub"));
}

#[test]
fn a_refusal_of_the_last_line_end_is_named_as_the_cause() {
    let script = format!("case $1 in */valid/no_final_newline.*) exit 0;; esac; {REFUSE}");
    let ran = test(
        &folder_with(&script),
        "mock --format ber --wait 600 --only maps",
    );
    let cause = "any map with a line end after its last row";
    assert_eq!(
        headings(&ran),
        [format!("{cause}: refused a valid map (18 cases)")]
    );
}

#[test]
fn a_program_that_needs_one_size_of_texture_is_given_it() {
    let folder = folder_with(&format!(
        r#"case $1 in */invalid/*|'') {REFUSE};; esac
        image=$(sed -n 's/^ *NO *//p' "$1" | sed 's/ *$//')
        grep -q '^"[0-9]* [0-9]* ' "$image" || exit 0
        grep -q '^"32 32 ' "$image" || kill -SEGV $$"#
    ));
    let ran = test(&folder, "mock --wait 600 --only maps").failed_with("3 failed");
    let cause = "any texture that is not 32x32, so the other cases ran with that size";
    assert_eq!(headings(&ran), [format!("{cause}: crashed (3 cases)")]);
    assert!(!ran.err.contains("32x32"));
}

#[test]
fn a_bare_error_is_one_failure_whatever_else_the_program_always_prints() {
    let script = "echo welcome; case $1 in */valid/*) exit 0;; esac; echo Error >&2; exit 1";
    let folder = folder_with(script);
    let cases = test(&folder, "mock --wait 600 --json --only maps").json();
    assert_eq!(failed(&cases), ["error message"]);
    assert_eq!(
        headings(&test(&folder, "mock --wait 600 --only maps")).len(),
        1
    );
}

#[test]
fn files_that_may_not_be_read_are_cases_for_all_but_root() {
    const NOBODY: u32 = 65_534;
    let folder = folder_with(&format!(
        r#"for file in "$1" $(sed -n 's/^EA //p' "$1"); do
            [ -f "$file" ] && [ ! -r "$file" ] && kill -SEGV $$
        done
        case $1 in */valid/*) exit 0;; esac; {REFUSE}"#
    ));
    let arguments = "mock --wait 600 --json --only maps";
    let mut as_user = command(&folder, arguments);
    if fs::metadata(folder.path("mock")).unwrap().uid() == 0 {
        assert!(
            test(&folder, arguments)
                .succeeded()
                .err
                .contains("as root may")
        );
        for name in [".", "tmp"] {
            fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o777)).unwrap();
        }
        // The build may lie where only root gets.
        fs::copy(PROGRAM, folder.path("cub3d")).unwrap();
        as_user = folder.command("./cub3d", &format!("test {arguments}"));
        as_user.env("TMPDIR", "tmp").uid(NOBODY).gid(NOBODY);
    }
    let cases = Ran::from(as_user.output().unwrap()).json();
    let expected = [
        "invalid/texture_may_not_be_read.cub",
        "invalid/may_not_be_read.cub",
    ];
    assert_eq!(failed(&cases), expected);
}

#[test]
fn the_students_own_images_are_named_in_the_cases() {
    let folder = folder_with(&format!("case $1 in */valid/*) exit 0;; esac; {REFUSE}"));
    folder.write("art/._NO.png", "not an image");
    for name in ["NO", "a_door", "wall east", "wall_south", "z"] {
        RgbImage::new(48, 40)
            .save(folder.path(&format!("art/{name}.png")))
            .unwrap();
    }
    test(
        &folder,
        "mock --textures art --keep cases --wait 600 --only maps",
    )
    .succeeded();
    let room = fs::read_to_string(folder.path("cases/valid/room.cub")).unwrap();
    let keys =
        "NO ./art/NO.png\nSO ./art/wall_south.png\nWE ./art/a_door.png\nEA ./cases/east.png\n";
    assert!(room.starts_with(keys), "{room}");
    assert_eq!(
        folder.image("cases/east.png"),
        folder.image("art/wall east.png")
    );

    test(&folder, "mock --textures art --images xpm").failed_with("there is no .xpm image");
    test(&folder, "mock --textures absent").failed_with("absent: cannot read this folder");
    folder.write("art/NO.png", "");
    test(&folder, "mock --textures art").failed_with("NO.png: the image is an empty file");
}
