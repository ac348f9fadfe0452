//! What earlier releases promised, held to the frozen files under `samples/`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

#[rustfmt::skip]
#[path = "samples/8ef5457/interface.rs"]
mod interface;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn samples() -> PathBuf {
    Path::new(ROOT).join("tests/samples/8ef5457")
}

/// One row of `runs.tsv`.
struct Run {
    map: String,
    script: String,
    /// The outcome, the ticks and the hash.
    end: String,
}

fn runs() -> Vec<Run> {
    let table = fs::read_to_string(samples().join("runs.tsv")).unwrap();
    let run = |row: &str| {
        let fields: Vec<&str> = row.split('\t').collect();
        Run {
            map: fields[0].into(),
            script: fields[1].into(),
            end: fields[2..].join(" "),
        }
    };
    table.lines().skip(1).map(run).collect()
}

/// Under `scripts/test-arm` it is for another processor, and has to be started through an emulator.
fn program() -> Command {
    let program = env!("CARGO_BIN_EXE_cub3d");
    let Some(emulator) = std::env::var_os("CUB3D_TEST_EMULATOR") else {
        return Command::new(program);
    };
    let mut command = Command::new(emulator);
    command.arg(program);
    command
}

/// Plays a run on the map of that name under `folder`. Returns its end, and standard error.
fn replay(run: &Run, folder: &Path) -> (String, String) {
    let output = program()
        .args(["replay", "--json"])
        .args([folder.join(&run.map), samples().join(&run.script)])
        .output()
        .unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{}: {notes}", run.script);
    let end: Value = serde_json::from_slice(&output.stdout).unwrap();
    let [outcome, hash] = ["outcome", "hash"].map(|field| end[field].as_str().unwrap());
    (format!("{outcome} {} {hash}", end["ticks"]), notes)
}

#[test]
fn every_run_ends_as_it_did() {
    let runs = runs();
    assert_eq!(runs.len(), 93);
    for run in runs {
        assert_eq!(replay(&run, &samples()).0, run.end, "{}", run.script);
    }
}

#[test]
fn a_recording_of_the_episode_ends_as_it_did_when_given_the_level_of_today() {
    // Only these wins name their map's hash.
    let wins: Vec<Run> = runs()
        .into_iter()
        .filter(|run| run.script.starts_with("wins/0"))
        .collect();
    assert_eq!(wins.len(), 5);
    for run in wins {
        let (end, notes) = replay(&run, Path::new(ROOT));
        assert_eq!(end, run.end, "{}", run.script);
        assert!(notes.lines().count() <= 1, "{notes}");
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

#[test]
fn the_samples_have_not_been_edited() {
    let checksum = |path: &PathBuf| {
        let bytes = fs::read(path).unwrap().into_iter();
        bytes.fold(0u64, |sum, byte| {
            sum.wrapping_mul(257).wrapping_add(byte.into())
        })
    };
    let sum = files_under(&samples())
        .iter()
        .map(checksum)
        .fold(0, u64::wrapping_add);
    assert_eq!(sum, 0x298c_b252_35ab_129e, "see tests/samples/README.md");
}
