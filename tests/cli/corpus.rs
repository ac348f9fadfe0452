//! Maps from public repositories, which are not ours to ship. `CUB3D_CORPUS` names a folder with
//! `cub/` and `ber/`, each with a `verdicts.tsv` of path, verdict, cause and dialect. Run with `cargo test
//! -- --ignored`.

use std::path::{Path, PathBuf};

use cub3d::{Error, Game, Level, Look, RenderOptions, Renderer, Rules};

struct Entry {
    path: PathBuf,
    verdict: String,
    cause: String,
    dialect: String,
}

fn entries(kind: &str) -> Vec<Entry> {
    let folder =
        Path::new(&std::env::var_os("CUB3D_CORPUS").expect("CUB3D_CORPUS is not set")).join(kind);
    let table = std::fs::read_to_string(folder.join("verdicts.tsv")).unwrap();
    let entry = |line: &str| {
        let fields: Vec<&str> = line.split('\t').collect();
        Entry {
            path: folder.join(fields[0]),
            verdict: fields[1].into(),
            cause: fields[2].into(),
            dialect: fields[3].into(),
        }
    };
    let entries: Vec<Entry> = table.lines().skip(1).map(entry).collect();
    assert!(!entries.is_empty());
    entries
}

/// The entries that do not behave as labelled.
fn misjudged(kind: &str) -> Vec<String> {
    let mut options = RenderOptions::default();
    (options.width, options.height, options.look, options.hud) = (160, 90, Look::Classic, false);
    let mut renderer = Renderer::new(options).unwrap();
    let judge = |entry: Entry| {
        let [_, normal, lenient] = [Rules::Strict, Rules::Normal, Rules::Lenient]
            .map(|rules| Level::load(&entry.path, rules));
        let outcome = match (entry.verdict.as_str(), normal) {
            ("invalid", Err(Error::Map(report))) => {
                let found = |cause: &str| {
                    report
                        .findings()
                        .iter()
                        .any(|finding| finding.code() == cause)
                };
                if entry.cause.split('+').any(found) {
                    Ok(())
                } else {
                    Err(Error::Map(report))
                }
            }
            ("invalid", _) => Err(Error::Input("it loads".into())),
            ("valid", normal) => {
                normal.and_then(|level| renderer.draw(&Game::new(&level)).map(drop))
            }
            _ if entry.cause.starts_with("author-valid") => {
                lenient.and_then(|level| renderer.draw(&Game::new(&level)).map(drop))
            }
            _ => Ok(()),
        };
        outcome.err().map(|error| {
            format!(
                "{} ({} {}): {error}",
                entry.path.display(),
                entry.verdict,
                entry.cause
            )
        })
    };
    entries(kind).into_iter().filter_map(judge).collect()
}

#[test]
#[ignore = "needs CUB3D_CORPUS"]
fn cub_files_behave_as_labelled() {
    assert_eq!(misjudged("cub"), [""; 0]);
}

#[cfg(feature = "so-long")]
#[test]
#[ignore = "needs CUB3D_CORPUS"]
fn ber_files_behave_as_labelled() {
    assert_eq!(misjudged("ber"), [""; 0]);
}

/// The entries that `subject` misjudges. A valid map of any other dialect has a bonus part.
fn misjudged_by_the_subject(kind: &str, plain_dialect: &str) -> Vec<String> {
    let judge = |entry: Entry| {
        let loaded = Level::load(&entry.path, Rules::Subject);
        let should_load = match entry.verdict.as_str() {
            "valid" => entry.dialect == plain_dialect,
            "invalid" => false,
            _ => return None,
        };
        let path = entry.path.display();
        match loaded {
            Ok(_) if !should_load => Some(format!(
                "{path} ({} {}) loads",
                entry.verdict, entry.dialect
            )),
            Err(error) if should_load => Some(error.to_string()),
            _ => None,
        }
    };
    entries(kind).into_iter().filter_map(judge).collect()
}

#[test]
#[ignore = "needs CUB3D_CORPUS"]
fn the_subject_takes_the_valid_cub_files_that_have_no_bonus() {
    assert_eq!(misjudged_by_the_subject("cub", "standard"), [""; 0]);
}

#[cfg(feature = "so-long")]
#[test]
#[ignore = "needs CUB3D_CORPUS"]
fn the_subject_takes_the_valid_ber_files_that_have_no_bonus() {
    assert_eq!(misjudged_by_the_subject("ber", "classic"), [""; 0]);
}

/// A key is held for three ticks: `L` and `R` run, `J` jumps, `l` and `r` do both, and a digit
/// dashes as on a keypad.
#[cfg(feature = "so-long")]
#[test]
#[ignore = "needs CUB3D_CORPUS"]
fn the_original_celeste_maps_are_won_on_the_known_ticks() {
    use cub3d::{Button, Command, Outcome};
    let wins = [
        (119, "..r.3.J..R.R8......L4.4.3.6.J...R6....r9"),
        (159, ".6..J.7.RJ..J..J..L.RR3..........RR.R9.......RJ...9.R"),
        (
            167,
            "..r.R.9...R.R.R6.3.....LLLLLL.LLJ..7..RJ..J.J...J...L.L4",
        ),
        (
            289,
            "L3.6.J...RR9..RRRRRRJ.....LL.L6.J..R3RR1..JL.1..4.4.J8.....R.RR1.J.9...R.R.R3...LJ..9...R.6.2....",
        ),
        (
            192,
            "3.J.R.LJ..J.9...L.RR6................9....RRR6.J..J..RJ..J...J4.",
        ),
        (114, "3.6.J..8.RRRR..RRr.R.RR8..LLL.L4..4.J7"),
        (147, "..6....R.8.RRRRRRRRJ..J.6.3...R.9..LJLL.LLLLRJ8.J"),
    ];
    let entries = entries("ber");
    for (number, (tick, keys)) in wins.into_iter().enumerate() {
        let entry = entries
            .iter()
            .find(|entry| entry.path.ends_with(format!("celeste{number}.ber")))
            .unwrap();
        let mut game = Game::new(&Level::load(&entry.path, Rules::Strict).unwrap());
        for key in keys.chars().flat_map(|key| [key; 3]) {
            let buttons = [
                ("Ll147", Button::Left),
                ("Rr369", Button::Right),
                ("789", Button::Up),
                ("123", Button::Down),
                ("Jlr", Button::Jump),
                ("12346789", Button::Dash),
            ];
            game.step(
                buttons
                    .into_iter()
                    .filter(|(keys, _)| keys.contains(key))
                    .fold(Command::default(), |command, (_, button)| {
                        command.hold(button)
                    }),
            );
        }
        assert_eq!(
            (game.outcome(), game.ticks()),
            (Outcome::Won, tick),
            "celeste{number}"
        );
    }
}
