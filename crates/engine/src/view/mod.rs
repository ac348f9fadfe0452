//! Builds a scene from a game's state. Drawing never changes the game.

mod caption;
mod comfort;
pub mod font;
pub mod legibility;
mod minimap;
mod noise;
pub mod pen;
mod ray_view;
pub mod relief;
pub mod sheets;
mod shooter;
mod tiles;
pub mod ui_art;

use std::mem;
use std::sync::Arc;

use cub3d_format::maze::Pose;
use cub3d_format::zones::EYE_HEIGHT;
use cub3d_format::{Error, Layout, Level};
use cub3d_game::Game;
use cub3d_render::packed_maze::PackedMaze;
use cub3d_render::probe::RayProbe;
use cub3d_render::scene::{Assets, Camera, Scene};
use cub3d_render::{Look, cpu_canvas};
use glam::UVec2;
use image::{RgbaImage, imageops};

pub use self::caption::stopwatch;
pub use self::comfort::{Bob, Comfort, Crosshair};
use self::pen::Pen;
pub use self::pen::Rect;
pub use self::pen::hud_unit;
pub use self::ray_view::ChosenColumn;
use self::ui_art::UiArt;

use self::ray_view::RayView;
use self::sheets::Sheets;
use self::shooter::ShooterView;
use self::tiles::TileView;

/// Of the picture in a save, in pixels.
pub const THUMBNAIL_SIZE: UVec2 = UVec2::new(160, 90);

/// Everything that decides a picture, besides the game.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    /// In pixels.
    pub size: UVec2,
    /// The horizontal field of view, in degrees. With `None`, the focal length is the picture's
    /// height.
    pub fov: Option<f64>,
    /// Half the length of the camera plane. As in tutorials, it leaves the height of walls alone.
    pub plane: Option<f64>,
    /// See [`Scene::scale`].
    pub scale: f32,
    /// How far the picture is from the tick before (0) to the last tick (1).
    pub blend: f32,
    /// Degrees of mouse movement that no tick has consumed yet, so that looking around has no lag.
    pub unconsumed_turn: f64,
    pub unconsumed_pitch: f64,
    /// Physical pixels per point. A HUD unit is at least a point.
    pub scale_factor: f32,
    pub comfort: Comfort,
    /// False while a card lies over the game.
    pub shows_hud: bool,
    pub whole_map: bool,
    /// Whether to use first person, in the tile games that have it.
    pub first_person: bool,
    /// A tile game's first-person heading. `None` faces the way that the player last moved.
    pub heading: Option<f64>,
    /// Overrides the player's eye. Unless it is at the player's height above the floor and does not
    /// see the player, the view must be made by [`View::for_any_eye`].
    pub eye: Option<Eye>,
}

/// Where the world is seen from.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub pose: Pose,
    pub height: f64,
    /// In degrees upwards.
    pub pitch: f64,
    pub sees_player: bool,
}

/// Whether a view can show its level only through the player's eye, or through any.
#[derive(Clone, Copy, PartialEq)]
enum EyeMode {
    PlayerOnly,
    Any,
}

impl Viewport {
    /// The game exactly as its last tick left it.
    pub fn still(size: UVec2, fov: Option<f64>) -> Self {
        Self {
            size,
            fov,
            plane: None,
            scale: 1.0,
            blend: 1.0,
            unconsumed_turn: 0.0,
            unconsumed_pitch: 0.0,
            scale_factor: 1.0,
            comfort: Comfort::default(),
            shows_hud: true,
            whole_map: false,
            first_person: false,
            heading: None,
            eye: None,
        }
    }

    fn camera(&self, pose: Pose) -> Camera {
        self.refocus(Camera {
            position: pose.position,
            height: EYE_HEIGHT as f32,
            forward: pose.forward().as_vec2(),
            focal: 1.0,
            stretch: 1.0,
            tilt: 0.0,
        })
    }

    /// Gives a camera the focal length and stretch for this size and field of view.
    fn refocus(&self, camera: Camera) -> Camera {
        let focal_of = |plane: f64| (f64::from(self.size.x) / 2.0 / plane) as f32;
        let from_fov = |fov: f64| focal_of((fov.to_radians() / 2.0).tan());
        let focal = self.fov.map_or(self.size.y as f32, from_fov);
        Camera {
            focal,
            stretch: self.plane.map_or(1.0, |plane| focal_of(plane) / focal),
            ..camera
        }
    }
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
pub struct View {
    scene: Scene,
    ui_art: UiArt,
    game: GameView,
    probe: RayProbe,
    brightness: f64,
}

impl View {
    pub fn new(level: &Level, hud: bool) -> Self {
        Self::with_brightness(level, hud, 1.0)
    }

    /// `brightness` multiplies the light where no lamp shines.
    pub fn with_brightness(level: &Level, hud: bool, brightness: f64) -> Self {
        Self::with_sheets(
            level,
            hud,
            brightness,
            EyeMode::PlayerOnly,
            Sheets::default(),
        )
    }

    pub fn for_any_eye(level: &Level, hud: bool) -> Self {
        Self::with_sheets(level, hud, 1.0, EyeMode::Any, Sheets::default())
    }

    pub fn brightness(&self) -> f64 {
        self.brightness
    }

    /// With more images, which the caller draws through [`Self::pen`].
    pub fn with_images(level: &Level, sheets: Sheets) -> Self {
        Self::with_sheets(level, false, 1.0, EyeMode::PlayerOnly, sheets)
    }

    /// Draws over the scene that was composed last.
    pub fn pen(&mut self, scale_factor: f32) -> Pen<'_> {
        let screen = self.scene.screen;
        Pen::new(&mut self.scene.overlay, &self.ui_art, screen, scale_factor)
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    fn with_sheets(
        level: &Level,
        hud: bool,
        brightness: f64,
        eyes: EyeMode,
        mut sheets: Sheets,
    ) -> Self {
        let ui_art = UiArt::new(&mut sheets);
        let hud = if hud { HudMode::Shown } else { HudMode::Hidden };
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
        packed.brighten(brightness);
        let assets = Assets {
            maze: packed,
            sheets: sheets.into_images(),
        };
        Self {
            scene: Scene::new(Arc::new(assets)),
            ui_art,
            game,
            probe: RayProbe::default(),
            brightness,
        }
    }

    /// `game` must be of the level that the view was made for.
    pub fn compose(&mut self, game: &Game, viewport: &Viewport) -> &Scene {
        let Self { scene, ui_art, .. } = self;
        scene.start(viewport.size, viewport.scale);
        match &self.game {
            GameView::Shooter(view) => {
                view.compose_world(game, viewport, scene);
                if viewport.shows_hud && viewport.eye.is_none() {
                    view.compose_hud(game, viewport, ui_art, scene);
                }
            }
            GameView::Tiles(view) => view.compose(game, viewport, ui_art, scene),
        }
        scene
    }

    /// A small picture of the game with nothing over it, drawn on the CPU.
    pub fn snapshot(&mut self, game: &Game, look: Look) -> Result<RgbaImage, Error> {
        let UVec2 { x, y } = THUMBNAIL_SIZE;
        // Render at twice the size and scale down, to smooth any aliasing that the look leaves.
        let viewport = Viewport::still(2 * THUMBNAIL_SIZE, None);
        self.scene.start(viewport.size, viewport.scale);
        match &self.game {
            GameView::Shooter(view) => view.compose_world(game, &viewport, &mut self.scene),
            GameView::Tiles(view) => view.compose(game, &viewport, &self.ui_art, &mut self.scene),
        }
        let picture = cpu_canvas(look).picture(&self.scene)?;
        Ok(imageops::thumbnail(&picture, x, y))
    }

    /// Like [`Self::compose`], in a quarter of the picture, with the rays from above beside it. A
    /// tile game has no rays, and is composed as usual. The numbers are computed for a picture of
    /// the size `measured`.
    pub fn compose_rays(
        &mut self,
        game: &Game,
        viewport: &Viewport,
        column: ChosenColumn,
        measured: UVec2,
    ) -> &Scene {
        let (GameView::Shooter(view), Layout::Maze(maze)) = (&self.game, &game.level.layout) else {
            return self.compose(game, viewport);
        };
        let Self {
            scene,
            ui_art,
            probe,
            ..
        } = self;
        let small = Viewport {
            size: (viewport.size / 2).max(UVec2::ONE),
            ..*viewport
        };
        scene.start(small.size, 1.0);
        view.compose_world(game, &small, scene);
        view.compose_hud(game, &small, ui_art, scene);
        scene.inset((viewport.size - small.size).with_y(0), viewport.size);
        probe.prepare(scene);

        // Take the overlay out: the pen borrows it while the rays borrow the rest of the scene.
        let mut overlay = mem::take(&mut scene.overlay);
        let pen = &mut Pen::new(&mut overlay, ui_art, viewport.size, viewport.scale_factor);
        let rays = RayView {
            maze,
            relief: view.relief(maze),
            scene,
            probe,
        };
        let measured = Viewport {
            size: measured,
            ..*viewport
        };
        rays.draw(column, &measured, pen);
        scene.overlay = overlay;
        scene
    }
}
