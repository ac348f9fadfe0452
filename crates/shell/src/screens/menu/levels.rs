//! The pages that list the built-in levels and games.

use cub3d_engine::view::stopwatch;
use cub3d_format::Source;
use cub3d_format::board::TileGame;
use cub3d_format::campaign::CampaignLevel;
use cub3d_game::GameKind;
use cub3d_ui::Illustration;

use super::{Entries, MenuPage, Target};

/// Each page of tile levels, with the name and the line that the menu gives its game.
const TILE_GAMES: [(MenuPage, &str, &str); 4] = [
    (
        levels_of(TileGame::Classic),
        "Gem Garden",
        "Classic so_long: take every gem, and leave in few moves",
    ),
    (
        levels_of(TileGame::Pacman),
        "Ghost Maze",
        "Pacman: eat every dot before the ghosts catch you",
    ),
    (
        MenuPage::ArcadeLevels,
        "Ghost Maze Arcade",
        "The same mazes, with lives and a score",
    ),
    (
        levels_of(TileGame::Celeste),
        "Berry Peak",
        "Celeste: jump, dash and climb to the flag",
    ),
];

const fn levels_of(game: TileGame) -> MenuPage {
    MenuPage::Levels(GameKind::Tiles(game))
}

/// The name of the tile game whose levels a page lists.
pub(super) fn tile_game_name(page: MenuPage) -> Option<&'static str> {
    let (_, name, _) = TILE_GAMES.into_iter().find(|&(own, ..)| own == page)?;
    Some(name)
}

/// The picture and the briefing of the campaign's level in this row.
pub(super) fn illustration(row: usize) -> Illustration {
    let level = CampaignLevel::all().get(row);
    Illustration {
        picture: level.and_then(CampaignLevel::picture),
        caption: level.map_or("", |level| level.briefing).into(),
    }
}

impl Entries<'_> {
    pub(super) fn campaign(&mut self) {
        let difficulty = self.context.setup.difficulty;
        let mut episode = 0;
        for level in CampaignLevel::all() {
            let best = self.context.best_times.of_maze(level.hash, difficulty);
            let row = self.add(&level.label, Target::Level(level.source.clone()));
            row.value = best
                .map(|ticks| stopwatch(ticks).to_string())
                .unwrap_or_default();
            if level.episode != episode {
                episode = level.episode;
                row.section = format!("Episode {episode}: {}", level.episode_title());
            }
        }
    }

    pub(super) fn tile_games(&mut self) {
        for (page, name, line) in TILE_GAMES {
            self.add(name, Target::Page(page)).note = line.into();
        }
    }

    pub(super) fn tile_levels(&mut self, game: TileGame) {
        for (name, source) in Source::built_in(Some(game)) {
            self.add(&name, Target::Level(source));
        }
    }
}
