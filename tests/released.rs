//! What earlier releases stored still ends as it did. The files are under `samples/`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn samples(release: &str) -> PathBuf {
    Path::new(ROOT).join("tests/samples").join(release)
}

/// One row of a release's `runs.tsv`.
struct Run {
    map: String,
    script: PathBuf,
    /// The outcome, the ticks and the hash.
    end: String,
}

fn runs(release: &str) -> Vec<Run> {
    let table = fs::read_to_string(samples(release).join("runs.tsv")).unwrap();
    let run = |row: &str| {
        let fields: Vec<&str> = row.split('\t').collect();
        Run {
            map: fields[0].into(),
            script: samples(release).join(fields[1]),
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

/// Plays a run on the map of that name under `folder`. Returns standard error.
#[track_caller]
fn assert_ends_as_it_did(run: &Run, folder: &Path) -> String {
    let output = program()
        .args(["replay", "--json"])
        .args([&folder.join(&run.map), &run.script])
        .output()
        .unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{:?}: {notes}", run.script);
    let end: Value = serde_json::from_slice(&output.stdout).unwrap();
    let [outcome, hash] = ["outcome", "hash"].map(|field| end[field].as_str().unwrap());
    let end = format!("{outcome} {} {hash}", end["ticks"]);
    assert_eq!(end, run.end, "{:?}", run.script);
    notes
}

#[test]
fn every_run_of_8ef5457_ends_as_it_did() {
    let runs = runs("8ef5457");
    assert_eq!(runs.len(), 93);
    for run in runs {
        assert_ends_as_it_did(&run, &samples("8ef5457"));
    }
}

#[test]
fn a_recording_of_the_episode_ends_as_it_did_when_given_the_level_of_today() {
    let mut wins = runs("8ef5457");
    // Only these wins name their map's hash.
    wins.retain(|run| run.script.parent().unwrap().ends_with("wins"));
    assert_eq!(wins.len(), 5);
    for run in wins {
        let notes = assert_ends_as_it_did(&run, Path::new(ROOT));
        assert!(notes.lines().count() <= 1, "{notes}");
    }
}

#[test]
fn every_run_of_db25075_ends_as_it_did() {
    let runs = runs("db25075");
    assert_eq!(runs.len(), 55);
    for run in runs {
        // A recording of the campaign finds its own text in `maps/released/`.
        if run.map.starts_with("maps/") {
            assert_ends_as_it_did(&run, Path::new(ROOT));
        } else {
            assert_ends_as_it_did(&run, &samples("db25075"));
        }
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
    let sums = [
        ("8ef5457", 0xc281_cbd0_f836_b654),
        ("db25075", 0x91d5_4b39_b812_94a4),
    ];
    for (release, expected) in sums {
        let files = files_under(&samples(release));
        let sum = files.iter().map(checksum).fold(0, u64::wrapping_add);
        assert_eq!(sum, expected, "{release}: see tests/samples/README.md");
    }
}

#[test]
fn a_recorded_match_of_each_mode_ends_as_it_did() {
    for (mode, map, end) in [
        (
            "coop",
            "maps/released/8020897600ac721a-01.cub",
            "playing 2109 807e06a0b8698558",
        ),
        (
            "deathmatch",
            "tests/samples/8ef5457/maps/01.cub",
            "playing 1926 f2c54d96b92d8d9c",
        ),
    ] {
        let run = Run {
            map: map.into(),
            script: samples("v2").join(format!("{mode}.replay")),
            end: end.into(),
        };
        assert_ends_as_it_did(&run, Path::new(ROOT));
    }
}
