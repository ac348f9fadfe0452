//! Maps from public repositories, which are not ours to ship. `CUB3D_CORPUS` names a folder with `cub/` and `ber/`,
//! each with a `verdicts.tsv` of path, verdict and cause. Run with `cargo test -- --ignored`.

use std::path::{Path, PathBuf};

use cub3d::{Error, Game, Level, Look, RenderOptions, Renderer, Rules};

struct Entry {
    path: PathBuf,
    verdict: String,
    cause: String,
}

fn entries(kind: &str) -> Vec<Entry> {
    let folder = Path::new(&std::env::var_os("CUB3D_CORPUS").expect("CUB3D_CORPUS is not set")).join(kind);
    let table = std::fs::read_to_string(folder.join("verdicts.tsv")).unwrap();
    let entry = |line: &str| {
        let fields: Vec<&str> = line.split('\t').collect();
        Entry { path: folder.join(fields[0]), verdict: fields[1].into(), cause: fields[2].into() }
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
        let [_, normal, lenient] =
            [Rules::Strict, Rules::Normal, Rules::Lenient].map(|rules| Level::load(&entry.path, rules));
        let outcome = match (entry.verdict.as_str(), normal) {
            ("invalid", Err(Error::Map(report))) => {
                let found = |cause: &str| report.findings().iter().any(|finding| finding.code() == cause);
                if entry.cause.split('+').any(found) { Ok(()) } else { Err(Error::Map(report)) }
            }
            ("invalid", _) => Err(Error::Input("it loads".into())),
            ("valid", normal) => normal.and_then(|level| renderer.draw(&Game::new(&level)).map(drop)),
            _ if entry.cause.starts_with("author-valid") => {
                lenient.and_then(|level| renderer.draw(&Game::new(&level)).map(drop))
            }
            _ => Ok(()),
        };
        outcome.err().map(|error| format!("{} ({} {}): {error}", entry.path.display(), entry.verdict, entry.cause))
    };
    entries(kind).into_iter().filter_map(judge).collect()
}

#[test]
#[ignore = "needs CUB3D_CORPUS"]
fn cub_files_behave_as_labelled() {
    assert_eq!(misjudged("cub"), [""; 0]);
}
