//! All that a level is drawn with, packed once.
//!
//! The art belongs to the level: every view, renderer and thread shares it, and it is freed with
//! the level's last clone. There is a variant for each kind of camera, with and without the HUD.
//! Built-in images are decoded once, for all levels.
//!
//! Two threads that want a new variant at once both load it, and one result is dropped. Waiting for
//! the other could deadlock, since loading runs on the pool that the callers may be part of.

use std::sync::{Arc, OnceLock};

use cub3d_format::{Layout, Level};
use cub3d_game::Game;
use cub3d_render::packed_maze::PackedMaze;
use cub3d_render::scene::Assets;

use super::sheets::Sheets;
use super::shooter::ShooterView;
use super::tiles::TileView;
use super::ui_art::UiArt;

/// The cameras that some art can serve. Each needs more than the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum EyeMode {
    /// The eye of a game's only player.
    PlayerOnly,
    /// The eye of one of several players, who see each other.
    Players,
    /// An eye at any height.
    Any,
}

impl EyeMode {
    /// The least that shows a game through a player's eye.
    pub fn for_players_of(game: &Game) -> Self {
        if game.players().len() > 1 {
            Self::Players
        } else {
            Self::PlayerOnly
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum HudMode {
    Shown,
    Hidden,
}

impl From<bool> for HudMode {
    fn from(is_shown: bool) -> Self {
        if is_shown { Self::Shown } else { Self::Hidden }
    }
}

pub(super) enum GameView {
    Shooter(Box<ShooterView>),
    Tiles(Box<TileView>),
}

pub(crate) struct LevelArt {
    pub(super) hud: HudMode,
    pub(super) eyes: EyeMode,
    pub(super) ui_art: UiArt,
    pub(super) game: GameView,
    assets: Arc<Assets>,
}

/// What the engine keeps in a level.
#[derive(Default)]
struct LevelCache {
    /// Each variant of the art, indexed by [`HudMode`] and then by [`EyeMode`].
    art: [[OnceLock<Arc<LevelArt>>; 3]; 2],
    start: OnceLock<Game>,
}

impl LevelArt {
    pub fn shared(level: &Level, hud: HudMode, eyes: EyeMode) -> Arc<Self> {
        let cache: &LevelCache = level.cache();
        let slot = &cache.art[hud as usize][eyes as usize];
        if let Some(art) = slot.get() {
            return art.clone();
        }
        let art = Self::load(level, hud, eyes, Sheets::default());
        slot.get_or_init(|| art.into()).clone()
    }

    /// The level at its start, for pictures that have no game.
    pub fn start_of(level: &Level) -> &Game {
        let cache: &LevelCache = level.cache();
        // A game of the level itself would keep its own cache alive for ever.
        cache
            .start
            .get_or_init(|| Game::new(&level.without_cache()))
    }

    pub(super) fn load(level: &Level, hud: HudMode, eyes: EyeMode, mut sheets: Sheets) -> Self {
        let ui_art = UiArt::new(&mut sheets);
        let mut packed = PackedMaze::empty();
        let game = match &level.layout {
            Layout::Maze(maze) => {
                packed = PackedMaze::new(maze);
                if eyes == EyeMode::Any {
                    packed.allow_any_eye_height(maze);
                }
                let view =
                    ShooterView::new(maze, level.features, hud, eyes, &mut packed, &mut sheets);
                GameView::Shooter(Box::new(view))
            }
            Layout::Board(board) => {
                let view = TileView::new(board, hud, &mut packed, &mut sheets);
                GameView::Tiles(Box::new(view))
            }
        };
        let assets = Assets {
            maze: packed,
            sheets: sheets.into_images(),
        };
        Self {
            hud,
            eyes,
            ui_art,
            game,
            assets: assets.into(),
        }
    }

    /// Another brightness than 1 needs a copy of the maze, which still shares every image.
    pub(super) fn assets_at(&self, brightness: f64) -> Arc<Assets> {
        if brightness == 1.0 {
            return self.assets.clone();
        }
        let mut assets = Assets::clone(&self.assets);
        assets.maze.brighten(brightness);
        assets.into()
    }
}
