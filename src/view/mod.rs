//! A game's state to a scene. Drawing never changes the game.

mod card;
mod font;
mod minimap;
mod pen;
mod sheets;
mod shooter;
mod things;
mod weapon;

use std::sync::Arc;

use glam::UVec2;

pub(crate) use self::card::{Card, Chrome};
use self::pen::Pen;
use self::sheets::{Kit, Sheets};
use self::shooter::ShooterView;
use crate::render::scene::{Scene, Stage};
use crate::render::world::World;
use crate::{Game, Level};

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
    pub whole_map: bool,
}

impl Framing {
    /// The game exactly as its last tick left it.
    pub fn still(size: UVec2, fov: Option<f64>) -> Self {
        Self { size, fov, scale: 1.0, blend: 1.0, unconsumed_turn: 0.0, whole_map: false }
    }

    fn focal(&self) -> f32 {
        let from_fov = |fov: f64| (f64::from(self.size.x) / 2.0 / (fov.to_radians() / 2.0).tan()) as f32;
        self.fov.map_or(self.size.y as f32, from_fov)
    }
}

/// The pictures of one level, and the scene that is reused from frame to frame.
pub(crate) struct View {
    scene: Scene,
    kit: Kit,
    shooter: ShooterView,
}

impl View {
    pub fn new(level: &Level, hud: bool) -> Self {
        let mut sheets = Sheets::default();
        let mut world = World::new(&level.maze);
        let kit = Kit::new(&mut sheets);
        let shooter = ShooterView::new(level, hud, &mut world, &mut sheets);
        Self { scene: Scene::new(Arc::new(Stage { world, sheets: sheets.into_images() })), kit, shooter }
    }

    /// `game` must be of the level that the view was made for.
    pub fn compose(&mut self, game: &Game, framing: &Framing, chrome: &Chrome) -> &Scene {
        (self.scene.size, self.scene.scale) = (framing.size, framing.scale);
        self.scene.overlay.clear();
        self.shooter.compose_world(&game.shooter, framing, &mut self.scene);
        let camera = self.scene.camera;
        let mut pen = Pen::new(&mut self.scene.overlay, &self.kit, framing.size);
        if chrome.card.is_none() {
            self.shooter.draw_hud(&game.shooter, framing, &camera, &mut pen);
        }
        chrome.draw(&mut pen);
        &self.scene
    }
}
