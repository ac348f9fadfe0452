//! The built-in campaign as a menu shows it: its episodes, and a picture of each level.

use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use crate::image::{Image, decode};
use crate::source::{MAPS, value_of};
use crate::{Level, Source, identity};

/// A level with an `ENDING` is the last of its episode.
const EPISODES: [&str; 2] = ["The Keep", "The Deep Works"];

pub struct CampaignLevel {
    pub source: Source,
    /// The level's number and its title.
    pub label: String,
    pub briefing: &'static str,
    /// Counted from 1, as is `episode`.
    pub number: usize,
    pub episode: usize,
    /// See [`Level::hash_without_comments`].
    pub hash: u64,
    picture: OnceLock<Option<Image>>,
}

impl CampaignLevel {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<CampaignLevel>> = LazyLock::new(|| {
            let mut levels = Vec::new();
            let mut episode = 1;
            for (label, source) in Source::built_in(None) {
                let text = MAPS
                    .get_file(source.path())
                    .and_then(|file| file.contents_utf8());
                let text = text.unwrap_or_default();
                levels.push(CampaignLevel {
                    source,
                    label,
                    briefing: value_of(text, "BRIEFING").unwrap_or_default(),
                    number: levels.len() + 1,
                    episode,
                    hash: identity::hash_without_comments(text),
                    picture: OnceLock::new(),
                });
                episode += usize::from(value_of(text, "ENDING").is_some());
            }
            levels
        });
        &ALL
    }

    /// The level of the campaign that `level` is, or is a copy of.
    pub fn of(level: &Level) -> Option<&'static Self> {
        let hash = level.hash_without_comments();
        Self::all().iter().find(|ours| ours.hash == hash)
    }

    pub fn episode_title(&self) -> &'static str {
        EPISODES[self.episode - 1]
    }

    /// `scripts/level-pictures` draws these.
    pub fn picture(&self) -> Option<Image> {
        let read = || {
            let path = Path::new("pictures")
                .join(self.source.path())
                .with_extension("jpg");
            Some(decode(MAPS.get_file(path)?.contents()).ok()?.image)
        };
        self.picture.get_or_init(read).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_has_an_episode_a_briefing_and_a_picture() {
        let episodes = Vec::from_iter(CampaignLevel::all().iter().map(|level| level.episode));
        assert_eq!(episodes, [1, 1, 1, 1, 1, 2, 2, 2, 2, 2]);
        for level in CampaignLevel::all() {
            assert!(!level.briefing.is_empty(), "{}", level.label);
            assert!(level.picture().is_some(), "{}", level.label);
        }
    }
}
