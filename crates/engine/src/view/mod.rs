//! Builds a scene from a game's state. Drawing never changes the game.

mod caption;
mod comfort;
pub mod font;
pub mod legibility;
mod level_art;
mod minimap;
mod noise;
pub mod pen;
mod ray_view;
pub mod relief;
pub mod sheets;
mod shooter;
mod tiles;
pub mod ui_art;
mod viewport;

use std::mem;
use std::sync::Arc;

use cub3d_format::{Error, Layout, Level};
use cub3d_game::Game;
use cub3d_render::probe::RayProbe;
use cub3d_render::scene::Scene;
use cub3d_render::{Look, cpu_canvas};
use glam::UVec2;
use image::{RgbaImage, imageops};

pub use self::caption::stopwatch;
pub use self::comfort::{Bob, Comfort, Crosshair};
use self::level_art::GameView;
pub(crate) use self::level_art::{ArtVariant, Cast, EyeMode, HudMode, LevelArt};
use self::pen::Pen;
pub use self::pen::Rect;
pub use self::pen::hud_unit;
pub use self::ray_view::ChosenColumn;
use self::ray_view::RayView;
use self::sheets::Sheets;
pub use self::shooter::player_color;
pub use self::viewport::{Eye, Viewport};

/// The size of a save's picture, in pixels.
pub const THUMBNAIL_SIZE: UVec2 = UVec2::new(160, 90);

/// Composes the scenes of one level at a time. It owns only the scene, which is reused from frame
/// to frame; the level's art is shared.
pub struct View {
    scene: Scene,
    art: Arc<LevelArt>,
    probe: RayProbe,
    brightness: f64,
}

impl View {
    pub fn new(level: &Level, hud: bool) -> Self {
        Self::with_brightness(level, hud, 1.0)
    }

    /// `brightness` multiplies the light where no lamp shines.
    pub fn with_brightness(level: &Level, hud: bool, brightness: f64) -> Self {
        Self::of(
            LevelArt::shared(level, ArtVariant::solo(hud.into())),
            brightness,
        )
    }

    /// As [`Self::with_brightness`], with the art for all of a game's players.
    pub fn of_game(game: &Game, hud: bool, brightness: f64) -> Self {
        let variant = ArtVariant {
            cast: Cast::of(game),
            ..ArtVariant::solo(hud.into())
        };
        Self::of(LevelArt::shared(&game.level, variant), brightness)
    }

    /// A view with extra images, which the caller draws through [`Self::pen`]. It shares no art.
    pub fn with_images(level: &Level, sheets: Sheets) -> Self {
        let art = LevelArt::load(level, ArtVariant::solo(HudMode::Hidden), sheets);
        Self::of(art.into(), 1.0)
    }

    pub(crate) fn of(art: Arc<LevelArt>, brightness: f64) -> Self {
        Self {
            scene: Scene::new(art.assets_at(brightness)),
            art,
            probe: RayProbe::default(),
            brightness,
        }
    }

    /// Goes on with other art, of this level or another.
    pub(crate) fn show(&mut self, art: Arc<LevelArt>) {
        self.scene.assets = art.assets_at(self.brightness);
        self.art = art;
    }

    pub fn brightness(&self) -> f64 {
        self.brightness
    }

    /// Draws over the scene that was composed last.
    pub fn pen(&mut self, scale_factor: f32) -> Pen<'_> {
        let screen = self.scene.screen;
        Pen::new(
            &mut self.scene.overlay,
            &self.art.ui_art,
            screen,
            scale_factor,
        )
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    /// `game` must be of the level that the view was made for.
    pub fn compose(&mut self, game: &Game, viewport: &Viewport) -> &Scene {
        let cast = Cast::of(game);
        if self.art.variant.cast != cast {
            self.show(LevelArt::shared(
                &game.level,
                ArtVariant {
                    cast,
                    ..self.art.variant
                },
            ));
        }
        let (scene, ui_art) = (&mut self.scene, &self.art.ui_art);
        scene.start(viewport.size, viewport.scale);
        match &self.art.game {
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
    pub fn thumbnail(&mut self, game: &Game, look: Look) -> Result<RgbaImage, Error> {
        let UVec2 { x, y } = THUMBNAIL_SIZE;
        // Render at twice the size and scale down, to smooth any aliasing that the look leaves.
        let viewport = Viewport::still(2 * THUMBNAIL_SIZE, None);
        self.scene.start(viewport.size, viewport.scale);
        match &self.art.game {
            GameView::Shooter(view) => view.compose_world(game, &viewport, &mut self.scene),
            GameView::Tiles(view) => {
                view.compose(game, &viewport, &self.art.ui_art, &mut self.scene)
            }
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
        let (GameView::Shooter(view), Layout::Maze(maze)) = (&self.art.game, &game.level.layout)
        else {
            return self.compose(game, viewport);
        };
        let (scene, probe) = (&mut self.scene, &mut self.probe);
        let ui_art = &self.art.ui_art;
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
            relief: view.relief(maze, scene.camera.height),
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
