//! A game's state to a scene. Drawing never changes the game.

mod card;
pub(crate) mod editor;
mod font;
mod kit;
mod minimap;
mod noise;
mod pen;
mod sheets;
mod shooter;
mod tiles;

use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::RgbaImage;

pub(crate) use self::card::{Card, ShellUi};
use self::kit::Kit;
use self::pen::{Pen, Rect};
use self::sheets::Sheets;
use self::shooter::ShooterView;
use self::tiles::TileView;
use crate::format::Layout;
use crate::format::maze::Pose;
use crate::render::packed_maze::PackedMaze;
use crate::render::scene::{Assets, Camera, Patch, Scene};
use crate::{Game, Level, TICKS_PER_SECOND};

/// What decides a picture besides the game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Framing {
    /// In pixels.
    pub size: UVec2,
    /// Horizontal, in degrees. Without it, the focal length is the picture's height.
    pub fov: Option<f64>,
    /// See [`Scene::scale`].
    pub scale: f32,
    /// How far the picture is from the tick before (0) to the last tick (1).
    pub blend: f32,
    /// Degrees of mouse movement that no tick has consumed yet, so that looking around has no lag.
    pub unconsumed_turn: f64,
    pub unconsumed_pitch: f64,
    pub whole_map: bool,
    /// For the tile games that can be seen so.
    pub first_person: bool,
    /// Where to look then, if not the way that the player last went.
    pub heading: Option<f64>,
}

impl Framing {
    /// The game exactly as its last tick left it.
    pub fn still(size: UVec2, fov: Option<f64>) -> Self {
        Self {
            size,
            fov,
            scale: 1.0,
            blend: 1.0,
            unconsumed_turn: 0.0,
            unconsumed_pitch: 0.0,
            whole_map: false,
            first_person: false,
            heading: None,
        }
    }

    fn camera(&self, pose: Pose) -> Camera {
        let from_fov =
            |fov: f64| (f64::from(self.size.x) / 2.0 / (fov.to_radians() / 2.0).tan()) as f32;
        Camera {
            position: pose.position,
            forward: pose.forward().as_vec2(),
            focal: self.fov.map_or(self.size.y as f32, from_fov),
            tilt: 0.0,
        }
    }
}

/// Minutes, seconds and hundredths.
pub(crate) fn stopwatch(ticks: u64) -> String {
    let hundredths = ticks * 100 / u64::from(TICKS_PER_SECOND);
    let seconds = hundredths / 100;
    format!(
        "{}:{:02}.{:02}",
        seconds / 60,
        seconds % 60,
        hundredths % 100
    )
}

#[derive(Clone, Copy, PartialEq)]
enum HudMode {
    Shown,
    Hidden,
}

enum GameView {
    Shooter(Box<ShooterView>),
    Tiles(Box<TileView>),
}

/// The pictures of one level, and the scene that is reused from frame to frame.
pub(crate) struct View {
    scene: Scene,
    kit: Kit,
    game: GameView,
    /// The editor's palette.
    pictures: Vec<Patch>,
    /// Where the rows of the last card were.
    rows: Vec<Rect>,
}

impl View {
    pub fn new(level: &Level, hud: bool) -> Self {
        Self::with_pictures(level, hud, [])
    }

    pub fn row_at(&self, pixel: Vec2) -> Option<usize> {
        self.rows.iter().position(|row| row.contains(pixel))
    }

    pub fn with_pictures(
        level: &Level,
        hud: bool,
        pictures: impl IntoIterator<Item = RgbaImage>,
    ) -> Self {
        let mut sheets = Sheets::default();
        let kit = Kit::new(&mut sheets);
        let pictures = pictures
            .into_iter()
            .map(|picture| sheets.add(picture))
            .collect();
        let hud = if hud { HudMode::Shown } else { HudMode::Hidden };
        let mut packed = PackedMaze::empty();
        let game = match &level.layout {
            Layout::Maze(maze) => {
                packed = PackedMaze::new(maze);
                let view = ShooterView::new(maze, level.features, hud, &mut packed, &mut sheets);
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
            scene: Scene::new(Arc::new(assets)),
            kit,
            game,
            pictures,
            rows: Vec::new(),
        }
    }

    /// `game` must be of the level that the view was made for.
    pub fn compose(&mut self, game: &Game, framing: &Framing, shell_ui: &ShellUi) -> &Scene {
        let Self { scene, kit, .. } = self;
        scene.start(framing.size, framing.scale);
        match &self.game {
            GameView::Shooter(view) => {
                view.compose_world(game, framing, scene);
                if shell_ui.card.is_none() {
                    view.compose_hud(game, framing, kit, scene);
                }
            }
            GameView::Tiles(view) => view.compose(game, framing, kit, scene),
        }
        self.rows = shell_ui.draw(&mut Pen::new(&mut scene.overlay, kit, framing.size));
        scene
    }
}
