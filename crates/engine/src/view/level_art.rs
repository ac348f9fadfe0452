//! All that a level is drawn with, packed once.
//!
//! The art belongs to the level: every view, renderer and thread shares it, and it is freed with
//! the level's last clone. There is a variant for each kind of camera, with and without the HUD,
//! and for one player or several.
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

/// The cameras that some art can serve.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum EyeMode {
    /// The eye of a player.
    PlayerOnly,
    /// An eye at any height.
    Any,
}

/// The players that some art can show.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cast {
    Solo,
    /// Several, in their colours and with all that they can do to each other.
    Party,
}

impl Cast {
    pub fn of(game: &Game) -> Self {
        if game.setup.is_for_several() {
            Self::Party
        } else {
            Self::Solo
        }
    }
}

/// What a variant of a level's art is for.
#[derive(Clone, Copy)]
pub(crate) struct ArtVariant {
    pub hud: HudMode,
    pub eyes: EyeMode,
    pub cast: Cast,
}

impl ArtVariant {
    /// For the eye of a game's only player.
    pub fn solo(hud: HudMode) -> Self {
        Self {
            hud,
            eyes: EyeMode::PlayerOnly,
            cast: Cast::Solo,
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
    pub(super) variant: ArtVariant,
    pub(super) ui_art: UiArt,
    pub(super) game: GameView,
    assets: Arc<Assets>,
}

/// What the engine keeps in a level.
#[derive(Default)]
struct LevelCache {
    /// Each variant of the art, indexed by the fields of [`ArtVariant`].
    art: [[[OnceLock<Arc<LevelArt>>; 2]; 2]; 2],
    start: OnceLock<Game>,
}

impl LevelArt {
    pub fn shared(level: &Level, variant: ArtVariant) -> Arc<Self> {
        let cache: &LevelCache = level.cache();
        let slot = &cache.art[variant.hud as usize][variant.eyes as usize][variant.cast as usize];
        if let Some(art) = slot.get() {
            return art.clone();
        }
        let art = Self::load(level, variant, Sheets::default());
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

    pub(super) fn load(level: &Level, variant: ArtVariant, mut sheets: Sheets) -> Self {
        let ui_art = UiArt::new(&mut sheets);
        let mut packed = PackedMaze::empty();
        let game = match &level.layout {
            Layout::Maze(maze) => {
                packed = PackedMaze::new(maze);
                if variant.eyes == EyeMode::Any {
                    packed.allow_any_eye_height(maze);
                }
                let view =
                    ShooterView::new(maze, level.features, variant, &mut packed, &mut sheets);
                GameView::Shooter(Box::new(view))
            }
            Layout::Board(board) => {
                let view = TileView::new(board, variant.hud, &mut packed, &mut sheets);
                GameView::Tiles(Box::new(view))
            }
        };
        let assets = Assets {
            maze: packed,
            sheets: sheets.into_images(),
        };
        Self {
            variant,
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
