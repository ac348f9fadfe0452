//! A game's view, with the interface over it.

use cub3d_engine::view::{ChosenColumn, Framing, View};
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
    /// As [`View::compose`]. A card hides the HUD.
    pub fn compose(&mut self, game: &Game, framing: &Framing, ui: &ShellUi) -> &Scene {
        let framing = Framing {
            shows_hud: ui.card.is_none(),
            ..*framing
        };
        self.world.compose(game, &framing);
        self.draw_over(ui, framing.scale_factor)
    }

    /// As [`View::compose_rays`].
    pub fn compose_rays(
        &mut self,
        game: &Game,
        framing: &Framing,
        column: ChosenColumn,
        measured: UVec2,
        ui: &ShellUi,
    ) -> &Scene {
        self.world.compose_rays(game, framing, column, measured);
        self.draw_over(ui, framing.scale_factor)
    }

    fn draw_over(&mut self, ui: &ShellUi, scale_factor: f32) -> &Scene {
        ui.draw(&mut self.card, &mut self.world.pen(scale_factor));
        self.world.scene()
    }
}
