//! The editor's screen. It is redrawn in each frame, which also records where its widgets are.

mod art;
mod bars;
mod flight;
mod grid;
mod inspector;
mod marks;
mod palette;
mod panes;
mod picker;
mod state;
mod widgets;
mod zone_looks;
mod zoom;

use cub3d_edit::{BrushId, Thumbnail};
use cub3d_engine::view::sheets::Sheets;
use cub3d_engine::view::{View, Viewport};
use cub3d_format::Level;
use cub3d_game::Game;
use cub3d_render::scene::Scene;
use glam::Vec2;
use image::RgbaImage;

use crate::ScreenView;

pub(super) use self::art::EditorArt;
pub use self::panes::{Panes, Tab};
pub use self::state::{
    ButtonGroup, ButtonUi, DragPreview, EditorUi, FindingUi, FlightUi, Hotspot, List, Picker,
    PickerPage, Widget,
};
use self::widgets::Widgets;
use self::zone_looks::ZoneLooks;
pub use self::zoom::Zoom;

use super::ShellUi;

impl ScreenView {
    pub fn for_editor(
        level: &Level,
        pictures: &[(BrushId, RgbaImage)],
        thumbnails: &[Thumbnail],
    ) -> Self {
        let mut sheets = Sheets::default();
        let art = EditorArt::new(pictures, thumbnails, &mut sheets);
        Self {
            editor_art: Some(art),
            ..View::with_images(level, sheets).into()
        }
    }

    /// Takes over the previous view's glyph cache, to avoid rasterising the glyphs again.
    pub fn take_glyphs_of(&mut self, before: &mut Self) {
        let images = std::mem::take(&mut before.world.scene_mut().overlay.images);
        self.world.scene_mut().overlay.images = images;
    }

    /// Needs a view that was made for the editor. `game` is what the live view shows.
    pub fn compose_editor(
        &mut self,
        editor: &EditorUi<'_>,
        game: &Game,
        mut shell_ui: ShellUi,
        hotspots: &mut Vec<Hotspot>,
    ) -> &Scene {
        let Panes {
            screen,
            preview,
            unit,
            scale_factor,
            style,
            ..
        } = editor.panes;
        let live_view = Viewport {
            first_person: true,
            ..Viewport::still(preview.size().as_uvec2(), None)
        };
        let viewport = editor
            .flight
            .as_ref()
            .map_or(live_view, |flight| flight.viewport);
        self.world.compose(game, &viewport);
        let scene = self.world.scene_mut();
        let camera = scene.camera;
        scene.bakes_only_what_shows = true;
        scene.inset(preview.min.as_uvec2(), screen);

        let pen = &mut self.world.pen(scale_factor);
        pen.unit = unit;
        pen.style = style;
        hotspots.clear();
        let widgets = &mut Widgets {
            editor,
            art: self.editor_art.as_ref().expect("the view is an editor's"),
            pen,
            hotspots,
        };
        if let Some(flight) = &editor.flight {
            flight::draw_outline(&flight.outline, camera, widgets);
            flight::draw_panels(flight, widgets);
        } else {
            let zones = ZoneLooks::of(editor.document);
            grid::draw(widgets, &zones);
            marks::draw(widgets, game);
            bars::draw_findings(widgets);
            palette::draw(widgets, &zones);
            bars::draw_toolbar(widgets);
            bars::draw_tabs(widgets);
            if preview.size() != Vec2::ONE {
                widgets.add_hotspot(preview, Widget::LiveView, "Drag to turn and walk");
            }
        }
        if let Some(message) = shell_ui.toast.take() {
            bars::draw_message(&message, widgets);
        }
        inspector::draw(widgets);
        bars::draw_status(widgets);
        shell_ui.draw(&mut self.card, pen);
        self.world.scene()
    }
}
