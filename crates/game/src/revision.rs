//! Revisions of the rules, so that a recording always replays as it was played.
//!
//! Every difference between two revisions is a method of [`Revision`], named for the behaviour,
//! which the rules ask at the one place where it matters.
//!
//! Before adding a revision, see whether a map could ask for the new behaviour instead: that
//! changes no old run. A revision that changes how fast a valid map can be won needs best times of
//! its own.

use std::fmt::{self, Display, Formatter};

use cub3d_format::text::quoted;
use cub3d_format::{RepairVersion, Rules};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Revision(pub u32);

impl Revision {
    /// The revision of a recording that names none.
    pub const FIRST: Self = Self(1);
    const SECOND: Self = Self(2);
    /// The revision of every new game.
    pub const LATEST: Self = Self(3);

    /// Whether the shut exit is floor, in a map that has a collectible only beyond it.
    pub fn crosses_an_exit_in_the_way(self) -> bool {
        self > Self::FIRST
    }

    /// The guesses that the loader makes under this revision, for a map checked by `rules`.
    pub fn repair_version(self, rules: Rules) -> RepairVersion {
        match self {
            Self::FIRST if rules == Rules::Lenient => RepairVersion::First,
            // The library in commit db25075 recorded the first revision on maps that only that
            // version could read.
            Self::FIRST | Self::SECOND => RepairVersion::Second,
            _ => RepairVersion::Third,
        }
    }

    /// The latest revision under which the loader repairs maps with these guesses.
    pub fn latest_with(repair_version: RepairVersion) -> Self {
        match repair_version {
            RepairVersion::First => Self::FIRST,
            RepairVersion::Second => Self::SECOND,
            RepairVersion::Third => Self::LATEST,
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        match text.parse().map(Self) {
            Ok(revision) if revision > Self::LATEST => Err(format!(
                "this was played under revision {revision} of the rules, and this cub3d knows \
                 only up to {}; update it",
                Self::LATEST
            )),
            Ok(revision) if revision >= Self::FIRST => Ok(revision),
            _ => Err(format!(
                "`revision` takes a number such as 1, not {}",
                quoted(text)
            )),
        }
    }
}

impl Display for Revision {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use cub3d_format::testing::KEYS;

    use super::Revision;
    use crate::{Game, Outcome, Script};

    const RELEASED: &str = "revision 1\n";

    /// Lines end in `;`.
    fn end(name: &str, map: &str, script: &str) -> Game {
        let features = "features doors campaign so-long";
        let script = format!("rules lenient\n{features}\n{}", script.replace(';', "\n"));
        let script = Script::parse(script.as_bytes()).unwrap();
        let map = map.replace(';', "\n");
        let level = script
            .header
            .loader()
            .parse(map.as_bytes(), Path::new(name));
        script.play(Game::with_setup(&level.unwrap(), script.header.setup).unwrap())
    }

    #[test]
    fn the_shut_exit_can_be_crossed_to_a_collectible_that_lies_only_beyond_it() {
        let map = "111;1C1;1E1;1P1;111";
        let classic = "1 up; 1; 1 up; 1 down";
        let pacman = "game pacman; 30 up; 30 down";
        assert_eq!(end("a.ber", map, "1 up").outcome(), Outcome::Playing);
        for script in [classic, pacman] {
            assert_eq!(end("a.ber", map, script).outcome(), Outcome::Won);
            let released = end("a.ber", map, &format!("{RELEASED}{script}"));
            assert_eq!(released.position(), [1.5, 3.5]);
        }
    }

    #[test]
    fn the_shut_exit_is_a_wall_where_there_is_a_way_round() {
        for map in ["1111;1C01;1E01;1P01;1111", "1111;1C01;1EZ1;1P01;1111"] {
            assert_eq!(end("a.ber", map, "1 up").position(), [1.5, 3.5]);
        }
    }

    #[test]
    fn a_released_recording_finds_its_map_mended_as_it_was() {
        let positions = |map: &str, script: &str| {
            let map = format!("{KEYS}{map}");
            [script.into(), format!("{RELEASED}{script}")]
                .map(|script: String| end("a.cub", &map, &script).position().map(f64::floor))
        };
        assert_eq!(positions("xxxx;1N01;1111", "1"), [[1.0, 1.0], [1.0, 0.0]]);
        assert_eq!(
            positions("1,20,3 F;1111;1N01;1111", "1"),
            [[1.0, 1.0], [1.0, 2.0]]
        );
        assert_eq!(
            positions("1111;1E 1;1111", "99 forward"),
            [[2.0, 1.0], [1.0, 1.0]]
        );
        let typo = "TILE x wal;111;1Ex;111";
        assert_eq!(positions(typo, "99 forward"), [[1.0, 1.0], [2.0, 1.0]]);

        let outcome = |header: &str| {
            end(
                "a.ber",
                "11111;1KPM1;1CEM1;11111",
                &format!("{header}1 right"),
            )
            .outcome()
        };
        assert_eq!(
            [outcome(""), outcome(RELEASED)],
            [Outcome::Lost, Outcome::Playing]
        );
    }

    #[test]
    fn a_new_game_on_an_old_runs_level_has_the_latest_rules_unless_that_was_mended() {
        for (map, revision) in [
            ("11111;1PCE1;11111", Revision::LATEST),
            ("PCE", Revision::FIRST),
        ] {
            let old = end("a.ber", map, RELEASED);
            assert_eq!(old.setup.revision, Revision::FIRST);
            assert_eq!(Game::new(&old.level).setup.revision, revision);
            assert_eq!(old.restarted().setup.revision, revision);
        }
    }
}
