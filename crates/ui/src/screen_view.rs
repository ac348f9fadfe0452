//! A game's view, with the interface over it.

use cub3d_engine::view::{ChosenColumn, View, Viewport};
use cub3d_game::Game;
use cub3d_render::scene::Scene;
use glam::UVec2;

use crate::editor::EditorArt;
use crate::{CardView, ShellUi};

/// All that fills a window: a level's view, and the state of what is drawn over it.
pub struct ScreenView {
    pub world: View,
    pub card: CardView,
    pub(crate) editor_art: Option<EditorArt>,
}

impl From<View> for ScreenView {
    fn from(world: View) -> Self {
        Self {
            world,
            card: CardView::default(),
            editor_art: None,
        }
    }
}

impl ScreenView {
    /// As [`View::compose`]. A card hides the HUD, and so does a text box outside a match. The red of
    /// a death stays.
    pub fn compose(&mut self, game: &Game, viewport: &Viewport, ui: &ShellUi) -> &Scene {
        let is_covered = ui.card.is_some() || (ui.text_box.is_some() && ui.match_ui.is_none());
        let viewport = Viewport {
            shows_hud: !is_covered || game.has_ended_in_death(),
            ..*viewport
        };
        self.world.compose(game, &viewport);
        self.draw_over(ui, viewport.scale_factor)
    }

    /// As [`View::compose_rays`].
    pub fn compose_rays(
        &mut self,
        game: &Game,
        viewport: &Viewport,
        column: ChosenColumn,
        measured: UVec2,
        ui: &ShellUi,
    ) -> &Scene {
        self.world.compose_rays(game, viewport, column, measured);
        self.draw_over(ui, viewport.scale_factor)
    }

    fn draw_over(&mut self, ui: &ShellUi, scale_factor: f32) -> &Scene {
        if let Some(match_ui) = ui.match_ui.as_ref().filter(|_| ui.card.is_none()) {
            let camera = self.world.scene().camera;
            match_ui.draw(&camera, &mut self.world.pen(scale_factor));
        }
        ui.draw(&mut self.card, &mut self.world.pen(scale_factor));
        self.world.scene()
    }
}
