//! Gathers the editor's state for its view.

use std::mem;

use cub3d_edit::tools::Tool;
use cub3d_edit::{Layer, NO_ZONE, Turn};
use cub3d_format::IS_IN_PAGE;
use cub3d_game::Game;
use cub3d_render::scene::Scene;
use cub3d_ui::editor::{ButtonUi, EditorUi, FindingUi, Panes, Tab, Widget};
use cub3d_ui::{ScreenView, ShellUi};
use glam::Vec2;

use super::Editor;
use super::buttons::{BUTTONS, EditorButton};
use crate::screen::{Backdrop, ScreenContext, WindowSize};
use crate::shortcuts::{Intent, ScreenKind};

impl Editor {
    fn is_on(&self, intent: Intent) -> bool {
        let is_portal = self.flight.is_none()
            && self.tool == Tool::Pencil
            && self.brush_set.brush().has("portal");
        match intent {
            Intent::ChooseTool(tool) => tool == self.tool && !is_portal,
            Intent::ChoosePortal => is_portal,
            Intent::ChooseLayer(layer) => layer == self.brush_set.layer,
            Intent::InspectBrush => !self.inspects_map(),
            Intent::InspectMap => self.inspects_map(),
            _ => false,
        }
    }

    fn is_enabled(&self, intent: Intent) -> bool {
        match intent {
            Intent::SaveMap => self.work.is_unsaved(),
            Intent::TurnCells(Turn::Clockwise) => true,
            Intent::CutOut | Intent::CopyOut | Intent::EraseCells | Intent::TurnCells(_) => {
                self.selection.is_some()
            }
            Intent::PasteIn => self.clipboard.is_some(),
            Intent::InspectBrush => self.brush_set.brush().clauses.is_some(),
            Intent::RemoveBrush => self.removable_brush().is_some(),
            _ => true,
        }
    }

    fn buttons(&self, context: &ScreenContext) -> Vec<ButtonUi> {
        let keys = context.keys_at(ScreenKind::Editing).labels();
        let shown = BUTTONS.iter().enumerate();
        let shown = shown.filter(|(_, button)| self.is_cub() || !button.is_for_cub());
        let shown = shown.filter(|(_, button)| button.is_shown(self.flight.is_some()));
        let shown = shown.filter(|(_, button)| !IS_IN_PAGE || button.intent != Intent::SaveMap);
        let key_of = |intent| keys.iter().find(|(known, _)| *known == intent);
        let describe = |(id, button): (usize, &EditorButton)| ButtonUi {
            id,
            group: button.group,
            key: key_of(button.intent)
                .map(|(_, key)| key.clone())
                .unwrap_or_default(),
            label: button.label,
            hint: button.hint,
            is_on: self.is_on(button.intent),
            is_enabled: self.is_enabled(button.intent),
        };
        shown.map(describe).collect()
    }

    /// The status bar's default hint, usually that of the current tool.
    fn hint(&self, context: &ScreenContext) -> &'static str {
        if context.scope.place == ScreenKind::Typing {
            return "Enter sets the value, and Esc leaves it as it was";
        }
        let is_tool = |intent| matches!(intent, Intent::ChooseTool(_) | Intent::ChoosePortal);
        let mut shown = BUTTONS
            .iter()
            .filter(|button| button.is_shown(self.flight.is_some()));
        let tool = shown.find(|button| is_tool(button.intent) && self.is_on(button.intent));
        tool.map_or("", |button| button.hint)
    }

    fn status(&self) -> String {
        let document = self.document();
        let cells = document.size();
        let state = match self.work.is_unsaved() {
            // The web page shows the saved state itself.
            _ if IS_IN_PAGE => "",
            true => ", not saved",
            false => ", saved",
        };
        let mut status = format!("{}, {}x{} cells{state}", self.name, cells.x, cells.y);
        if let Some(selection) = &self.selection {
            let size = selection.block.size();
            status += &format!(", {}x{} selected", size.x, size.y);
        }
        let Some(cell) = self.hovered().or_else(|| self.cell_in_flight()) else {
            return status;
        };
        status += &format!("   at {},{}", cell.x, cell.y);
        let mut tiles = self.brush_set.of(Layer::Tiles).iter();
        if let Some(brush) = tiles.find(|brush| brush.token == Some(document.at(cell))) {
            status += &format!(": {}", brush.name);
        }
        if document.has_zones() && document.kind_at(cell).is_open() {
            let name = document.zone_at(cell);
            let zone = document.definitions().zone(name);
            let (floor, ceiling) = zone.heights();
            status += &format!(", height {floor} to {ceiling}");
            if let Some((_, end)) = zone.ramp() {
                status += &format!(", ramp to {end}");
            }
            if let Some((_, top)) = zone.deck() {
                status += &format!(", deck at {top}");
            }
            if name != NO_ZONE {
                status += &format!(", zone {name}");
            }
        }
        status
    }
}

impl Backdrop for Editor {
    fn game(&self) -> &Game {
        &self.live_view.game
    }

    fn view(&mut self) -> &mut ScreenView {
        &mut self.checked.view
    }

    fn hotspots(&self) -> &[cub3d_ui::editor::Hotspot] {
        &self.hotspots
    }

    fn name(&self) -> String {
        let name = self.name.rsplit(['/', '\\']).next();
        name.unwrap_or_default().to_owned()
    }

    fn compose(&mut self, window_size: WindowSize, ui: ShellUi, context: &ScreenContext) -> &Scene {
        let tab = self.inspector.picker.map_or(self.tab, |_| Tab::Picker);
        let mut panes = Panes::new(
            window_size.size,
            window_size.scale_factor,
            ui.is_for_touch,
            tab,
        );
        self.board.lay_out(panes, self.work.document.size());
        if let Some(flight) = &mut self.flight {
            panes = panes.in_flight(flight.has_inspector);
            flight.panes = panes;
        }
        let reveals_brush = mem::take(&mut self.brush_set.is_newly_chosen);
        let document = &self.work.document;
        let findings = self.checked.report.findings().iter().map(|finding| {
            let place = finding.line().zip(finding.column());
            FindingUi {
                cell: place.and_then(|(line, column)| document.cell_of(line, column)),
                severity: finding.severity(),
                message: finding.message(),
                hint: finding.hint(),
            }
        });
        let outline = self.flight_outline();
        let editor_ui = EditorUi {
            document,
            panes,
            cursor: if context.scope.place == ScreenKind::Editing {
                self.cursor
            } else {
                -Vec2::ONE
            },
            buttons: self.buttons(context),
            tiles: self.brush_set.of(Layer::Tiles),
            brushes: self.brush_set.all(),
            brush: self.brush_set.index(),
            reveals_brush,
            zoom: self.board.zoom(),
            hovered: self.hovered(),
            drag_preview: self.drag_preview(),
            selection: self.selection.as_ref().map(|selection| selection.block),
            last_stroke: &self.last_stroke,
            links: &self.checked.links,
            landmarks: &self.checked.landmarks,
            flight: self
                .flight
                .as_ref()
                .map(|flight| flight.ui(&self.easel, self.tool, outline)),
            findings: findings.collect(),
            form: self.form(),
            picker: self.inspector.picker,
            thumbnails: &self.checked.thumbnails,
            scrolls: self.scrolls,
            status: self.status(),
            hint: self.hint(context),
        };
        let view = &mut self.checked.view;
        let scene = view.compose_editor(&editor_ui, &self.live_view.game, ui, &mut self.hotspots);
        for spot in &self.hotspots {
            if let Widget::List { list, first, .. } = spot.widget {
                self.scrolls[list as usize] = first;
            }
        }
        scene
    }
}
