//! Which level follows another.

use super::file::{Files, order};
use super::level::Level;
use super::loader::Loader;
use super::source::Source;

/// The next map in the level's folder that loads as the same game, and can be won.
pub fn next_level(level: &Level, loader: &mut Loader) -> Option<Level> {
    later(&level.source, loader.files())
        .into_iter()
        .filter_map(|source| source.load(loader).ok())
        .find(|next| next.tile_game() == level.tile_game() && next.has_goal())
}

/// The files of the same kind that come after a map in its folder.
fn later(source: &Source, files: &Files) -> Vec<Source> {
    let own = source.path();
    let mut later = source.siblings(files);
    later.retain(|other| other.path().extension() == own.extension());
    later.retain(|other| order(other.path()) > order(own));
    later.sort_by_cached_key(|other| order(other.path()));
    later
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::Features;
    use crate::Rules;

    #[test]
    fn the_next_level_is_the_next_by_number_that_loads_as_the_same_game() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("m2", "xPxCxE"),
            ("m3", "broken"),
            ("m4", "11111\n1PCE1\n11111"),
            ("m9", "xPxCxE"),
            ("m10", "xPxCxE"),
        ] {
            fs::write(folder.path().join(format!("{name}.ber")), text).unwrap();
        }
        let mut loader = Loader::new(Rules::Normal, Features::ALL);
        let first = loader.load(&folder.path().join("m2.ber")).ok();
        let names: Vec<String> =
            std::iter::successors(first, |level| next_level(level, &mut loader))
                .map(|level| level.name())
                .collect();
        assert_eq!(names, ["m2.ber", "m9.ber", "m10.ber"]);
    }
}
