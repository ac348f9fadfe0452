//! The editor's screen: the grid, and beside it the live view, the tools, the palette, the keys and
//! the findings.

mod grid;
mod panes;
mod sidebar;

use glam::{IVec2, Vec2};

pub(crate) use self::panes::{Panes, SidebarItem, Zoom};
use super::pen::{Pen, Rect};
use super::{Framing, ShellUi, View};
use crate::Game;
use crate::edit::tools::Tool;
use crate::edit::{Brush, Document};
use crate::render::scene::{Color, Scene};

const PAPER: Color = [18, 19, 24, 255];
const FAULT: Color = [255, 80, 70, 255];

/// All that the screen shows of the editor.
pub(crate) struct EditorUi<'a> {
    pub document: &'a Document,
    pub panes: Panes,
    pub brushes: &'a [Brush],
    pub brush: usize,
    pub tool: Tool,
    pub tool_keys: [String; Tool::ALL.len()],
    pub zoom: Zoom,
    pub hovered: Option<IVec2>,
    /// Where the line or rectangle that is being dragged began.
    pub anchor: Option<IVec2>,
    /// Each with its cell, if it has one.
    pub findings: Vec<(Option<IVec2>, &'a str)>,
    pub status: String,
    /// Keys and what they do. As many are shown as fit.
    pub help: Vec<(String, String)>,
}

impl View {
    /// Needs a view that was made with the brushes' pictures. `game` is what the live view shows.
    pub fn compose_editor(
        &mut self,
        editor: &EditorUi<'_>,
        game: &Game,
        shell_ui: &ShellUi,
    ) -> &Scene {
        let Panes {
            screen,
            preview,
            unit,
            ..
        } = editor.panes;
        let framing = Framing {
            first_person: true,
            ..Framing::still(preview.size().as_uvec2(), None)
        };
        self.compose(game, &framing, &ShellUi::default());
        self.scene.inset(preview.min.as_uvec2(), screen);

        let pen = &mut Pen::new(&mut self.scene.overlay, &self.kit, screen);
        let card_unit = pen.unit;
        pen.unit = unit;
        grid::draw(editor, &self.pictures, game, pen);
        sidebar::draw(editor, &self.pictures, pen);
        pen.unit = card_unit;
        shell_ui.draw(pen);
        &self.scene
    }
}

fn draw_arrow(rect: Rect, way: Vec2, color: Color, pen: &mut Pen<'_>) {
    let size = rect.size().x * 0.8;
    pen.pointing(
        pen.kit.arrow,
        rect.center() - way * size / 2.0,
        way * size,
        size,
        color,
    );
}
