//! The map's cells.

use std::collections::{HashMap, HashSet};

use cub3d_edit::cells::Block;
use cub3d_edit::{CellKind, Dialect, Layer, NO_ZONE, Token, brush_token, heading_index};
use cub3d_engine::view::pen::{ACCENT, Align, Rect, TEXT};
use cub3d_engine::view::relief::MOVER;
use cub3d_format::grid::SIDES;
use cub3d_format::text::first_word;
use cub3d_format::zones::MAX_STEP_HEIGHT;
use cub3d_render::scene::{Color, Patch, WHITE};
use glam::{IVec2, Vec2, ivec2, vec2};

use super::art::BrushArt;
use super::state::EditorUi;
use super::widgets::{DARK_BACKGROUND, ERROR_COLOR, Widgets};
use super::zone_looks::{ZoneLook, ZoneLooks};

/// In units. Smaller cells are drawn as colours, and sampled once they are smaller still.
const SMALLEST_PICTURE: f64 = 9.0;
const SMALLEST_SAMPLE: f64 = 5.0;
/// In units: the smallest cells that show their zone's name, and their floor's height.
const SMALLEST_NAMED: f32 = 15.0;
const SMALLEST_NUMBERED: f32 = 30.0;
/// In units. In a smaller cell, a thing is drawn at this size.
const SMALLEST_THING: f32 = 14.0;

/// The floor brush's index in every palette.
const FLOOR_BRUSH: usize = 1;
const FLOOR_SHEEN: Color = [255, 255, 255, 12];
/// The tint of tiles while the zone layer is edited.
const FADED: Color = [255, 255, 255, 120];
const LEDGE: Color = [226, 234, 255, 255];
const SLOPE: Color = [255, 255, 255, 110];
const DECK: Color = [196, 150, 90, 150];
/// How many planks stand for a deck in one cell.
const DECK_PLANKS: u32 = 3;
const BORDER: Color = [0, 0, 0, 170];
/// The margin around the frame that marks a moving floor, as a fraction of a cell's side.
const MOVER_MARGIN: f32 = 0.15;

/// In the order of [`SIDES`].
const EDGE_CUTS: [fn(&mut Rect, f32) -> Rect; 4] = [
    Rect::cut_top,
    Rect::cut_right,
    Rect::cut_bottom,
    Rect::cut_left,
];

/// The lookup tables for drawing cells.
struct CellLooks<'a> {
    editor: &'a EditorUi<'a>,
    zones: &'a ZoneLooks,
    pictures: HashMap<Token, BrushArt>,
    floor: Token,
}

pub(super) fn draw(widgets: &mut Widgets<'_, '_>, zones: &ZoneLooks) {
    let editor = widgets.editor;
    let grid = editor.panes.grid;
    widgets.pen.fill(grid, DARK_BACKGROUND);
    let corners = [grid.min, grid.max].map(|pixel| editor.zoom.point_at(pixel, grid).floor());
    let in_view = Block::between(corners[0].as_ivec2(), corners[1].as_ivec2());
    let Some(in_view) = in_view.within(editor.document.size()) else {
        return;
    };
    // Of two brushes with one token, the first counts.
    let drawn = editor.tiles.iter().rev();
    let looks = CellLooks {
        editor,
        zones,
        pictures: drawn
            .filter_map(|brush| brush.token.zip(widgets.art.of(brush)))
            .collect(),
        floor: editor.tiles[FLOOR_BRUSH].token.unwrap_or_default(),
    };
    if editor.zoom.pixels_per_cell < SMALLEST_PICTURE * f64::from(editor.panes.unit) {
        looks.draw_colors(in_view, widgets);
    } else {
        in_view
            .cells()
            .for_each(|cell| looks.draw_cell(cell, widgets));
        for cell in in_view.cells().filter(|_| editor.document.has_zones()) {
            looks.draw_zone_marks(cell, widgets);
        }
    }
    if editor.zoom.pixels_per_cell < f64::from(SMALLEST_THING * editor.panes.unit) {
        looks.draw_landmarks(widgets);
    }
}

impl CellLooks<'_> {
    fn rect(&self, block: Block) -> Rect {
        self.editor.zoom.rect(block, self.editor.panes.grid)
    }

    fn has_relief(&self, cell: IVec2) -> bool {
        let document = self.editor.document;
        let is_shown = document.has_zones() || self.editor.layer() == Layer::Zones;
        is_shown && document.kind_at(cell).is_open()
    }

    fn color(&self, cell: IVec2) -> Color {
        let document = self.editor.document;
        let token = brush_token(document.at(cell));
        let shows_zone = token == self.floor || self.editor.layer() == Layer::Zones;
        if shows_zone && self.has_relief(cell) {
            return self.zones.named(document.zone_at(cell)).color;
        }
        match self.pictures.get(&token) {
            Some(art) => art.color.unwrap_or(DARK_BACKGROUND),
            None if token == self.floor || document.kind_at(cell) == CellKind::Nothing => {
                DARK_BACKGROUND
            }
            None => ACCENT,
        }
    }

    /// Draws cells as plain colours, with one rectangle for each run of equal samples.
    fn draw_colors(&self, in_view: Block, widgets: &mut Widgets<'_, '_>) {
        let editor = self.editor;
        let grid = editor.panes.grid;
        let sample = SMALLEST_SAMPLE * f64::from(editor.panes.unit);
        // An odd stride samples both a maze's walls and its corridors.
        let stride = (sample / editor.zoom.pixels_per_cell).ceil() as i32 | 1;
        // Align to the stride, so that panning does not change which cells are sampled.
        let first = in_view.min / stride * stride;
        for y in (first.y..=in_view.max.y).step_by(stride as usize) {
            let columns = (first.x..=in_view.max.x).step_by(stride as usize);
            let samples: Vec<(i32, Color)> =
                columns.map(|x| (x, self.color(ivec2(x, y)))).collect();
            for run in samples.chunk_by(|(_, one), (_, other)| one == other) {
                let (first, color) = run[0];
                let (last, _) = run[run.len() - 1];
                let end = (ivec2(last, y) + stride).min(editor.document.size());
                let rect = self.rect(Block::between(ivec2(first, y), end - 1));
                widgets.pen.fill(rect.clipped(grid), color);
            }
        }
        // Draw the last stroke in full, since the samples may all miss it.
        for run in editor.last_stroke.iter().filter(|_| stride > 1) {
            let [first, last] = [run.columns.start, run.columns.end - 1].map(|x| ivec2(x, run.y));
            let rect = self.rect(Block::between(first, last));
            let rect = Rect::at(rect.min, rect.size().max(vec2(1.0, 1.0)));
            widgets.pen.fill(rect.clipped(grid), self.color(first));
        }
    }

    /// Draws things larger than their cells. Of those that would hide each other, the first shows.
    fn draw_landmarks(&self, widgets: &mut Widgets<'_, '_>) {
        let editor = self.editor;
        let size = Vec2::splat((SMALLEST_THING * editor.panes.unit).round());
        let mut taken = HashSet::new();
        let placed = editor.landmarks.iter().filter_map(|&cell| {
            let middle = self.rect(Block::between(cell, cell)).center();
            let is_shown = editor.panes.grid.grown(-size.x / 2.0).contains(middle);
            (is_shown && taken.insert((2.0 * middle / size).as_ivec2()))
                .then(|| (cell, Rect::around(middle, size)))
        });
        for (cell, rect) in Vec::from_iter(placed).into_iter().rev() {
            let token = editor.document.at(cell);
            let heading = heading_index(&token[0].to_string());
            match (self.pictures.get(&token), heading) {
                (_, Some(index)) => {
                    widgets.pen.fill(rect, BORDER);
                    widgets.arrow(rect, SIDES[index].as_vec2(), ACCENT);
                }
                (Some(art), _) if token != self.floor => {
                    widgets.pen.fill(rect, BORDER);
                    widgets.pen.image(art.patch, rect, WHITE);
                }
                _ => {}
            }
        }
    }

    /// Draws an image, clipped at the grid's right edge to keep it off the live view. Panels cover
    /// the other edges.
    fn image(&self, mut patch: Patch, mut rect: Rect, tint: Color, widgets: &mut Widgets<'_, '_>) {
        let edge = self.editor.panes.grid.max.x;
        if rect.max.x > edge {
            let share = (edge - rect.min.x).max(0.0) / rect.size().x;
            patch.size.x = ((patch.size.x as f32 * share).ceil() as u32).max(1);
            rect.max.x = edge.max(rect.min.x);
        }
        widgets.pen.image(patch, rect, tint);
    }

    fn fill(&self, rect: Rect, color: Color, widgets: &mut Widgets<'_, '_>) {
        widgets
            .pen
            .fill(rect.clipped(self.editor.panes.grid), color);
    }

    fn draw_cell(&self, cell: IVec2, widgets: &mut Widgets<'_, '_>) {
        let document = self.editor.document;
        if document.kind_at(cell) == CellKind::Nothing {
            return;
        }
        let rect = self.rect(Block::between(cell, cell));
        let inside_lines = Rect {
            max: rect.max - 1.0,
            ..rect
        };
        if self.has_relief(cell) {
            self.fill(
                inside_lines,
                self.zones.named(document.zone_at(cell)).color,
                widgets,
            );
        } else if document.kind_at(cell).is_open() {
            if let Some(floor) = self.pictures.get(&self.floor) {
                self.image(floor.patch, inside_lines, WHITE, widgets);
            }
            self.fill(inside_lines, FLOOR_SHEEN, widgets);
        }
        if self.has_relief(cell) {
            self.draw_slope_or_deck(self.zones.named(document.zone_at(cell)), rect, widgets);
        }
        let token = document.at(cell);
        if let Some((shape, Some(zone))) = document.piece_at(cell) {
            return widgets.fill_piece(cell, Some(shape), self.zones.named(zone).color);
        } else if token == self.floor {
            return;
        }
        let picture = self.pictures.get(&brush_token(token));
        if let Some(art) = picture {
            let tint = if self.editor.layer() == Layer::Zones {
                FADED
            } else {
                WHITE
            };
            self.image(art.patch, rect, tint, widgets);
        }
        if rect.max.x > self.editor.panes.grid.max.x {
            return;
        }
        let side_of = |heading: &str| {
            let index = heading_index(heading)?;
            (document.dialect() == Dialect::Cub).then(|| SIDES[index].as_vec2())
        };
        let written = String::from_iter(token);
        let clauses = document.definitions().get(Layer::Tiles, token[0]);
        let enemy = clauses.and_then(|clauses| clauses.get("enemy"));
        if let Some(side) = side_of(&written) {
            widgets.arrow(rect, side, ACCENT);
        } else if let Some(side) = enemy.and_then(|enemy| side_of(first_word(enemy).1)) {
            let middle = rect.center() + side * rect.size() * 0.32;
            widgets.arrow(Rect::around(middle, rect.size() * 0.45), side, ERROR_COLOR);
        } else if picture.is_none() {
            widgets
                .pen
                .text(written.trim(), rect.center(), Align::Center, TEXT);
        }
    }

    fn draw_slope_or_deck(&self, look: ZoneLook, rect: Rect, widgets: &mut Widgets<'_, '_>) {
        if let Some(uphill) = look
            .uphill
            .filter(|_| rect.max.x <= self.editor.panes.grid.max.x)
        {
            widgets.arrow(rect.grown(-rect.size().x / 5.0), uphill.as_vec2(), SLOPE);
        }
        let pitch = rect.size().y / DECK_PLANKS as f32;
        for plank in (0..DECK_PLANKS).filter(|_| look.has_deck) {
            let corner = rect.min + vec2(0.0, (plank as f32 * pitch).round());
            self.fill(
                Rect::at(corner, rect.size().with_y((0.6 * pitch).round())),
                DECK,
                widgets,
            );
        }
    }

    /// The colour of an open cell's edge towards its neighbour, if that edge is marked.
    fn edge_color(&self, cell: IVec2, neighbour: IVec2) -> Option<Color> {
        let editor = self.editor;
        let side = neighbour - cell;
        let own = editor.document.zone_beside(cell, side)?;
        let beyond = editor.document.zone_beside(neighbour, -side);
        let (is_open, other) = (beyond.is_some(), beyond.unwrap_or(NO_ZONE));
        if is_open && own == other {
            return None;
        }
        let is_zoning = editor.layer() == Layer::Zones;
        let is_in_hand = editor.brushes[editor.brush].character() == Some(own);
        let [here, there] = [own, other].map(|name| self.zones.named(name));
        // A ramp's ends are meant to meet the floors there.
        let is_ramp_end = [here, there]
            .iter()
            .any(|look| look.uphill.is_some_and(|way| way.dot(side) != 0));
        let drop = if is_ramp_end {
            0.0
        } else {
            here.floor - there.floor
        };
        if is_zoning && is_in_hand && own != NO_ZONE {
            Some(ACCENT)
        } else if !is_open {
            None
        } else if drop > MAX_STEP_HEIGHT {
            Some(LEDGE)
        } else {
            (is_zoning || drop != 0.0).then_some(BORDER)
        }
    }

    fn draw_zone_marks(&self, cell: IVec2, widgets: &mut Widgets<'_, '_>) {
        let editor = self.editor;
        let document = editor.document;
        if !document.kind_at(cell).is_open() {
            return;
        }
        let unit = widgets.pen.unit;
        let rect = self.rect(Block::between(cell, cell));
        let name = document.zone_at(cell);
        let look = self.zones.named(name);
        let is_zoning = editor.layer() == Layer::Zones;
        for (side, cut) in SIDES.into_iter().zip(EDGE_CUTS) {
            if let Some(color) = self.edge_color(cell, cell + side) {
                let mut whole = rect;
                self.fill(cut(&mut whole, unit), color, widgets);
            }
        }
        if rect.max.x > editor.panes.grid.max.x {
            return;
        }
        if look.moves {
            widgets
                .pen
                .outline(rect.grown(-MOVER_MARGIN * rect.size().x), MOVER);
        }
        if look.is_cramped {
            widgets
                .pen
                .line([rect.min, rect.max], unit, rect, ERROR_COLOR);
        }
        // Label each patch of a zone only in its top left corners.
        let is_alike = |other| document.kind_at(other).is_open() && document.zone_at(other) == name;
        let is_corner = !is_alike(cell - IVec2::X) && !is_alike(cell - IVec2::Y);
        if is_zoning && is_corner && name != NO_ZONE && rect.size().x >= SMALLEST_NAMED * unit {
            self.write_zone(name, look.floor, rect, widgets);
        }
    }

    fn write_zone(&self, name: char, floor: f64, rect: Rect, widgets: &mut Widgets<'_, '_>) {
        let unit = widgets.pen.unit;
        let mut middle = rect.center();
        if rect.size().x >= SMALLEST_NUMBERED * unit {
            let down = vec2(0.0, widgets.pen.style.size / 2.0);
            let height = short_height(floor);
            widgets
                .pen
                .outlined_text(&height, middle + down, Align::Center, TEXT);
            middle -= down;
        }
        widgets
            .pen
            .outlined_text(&name.to_string(), middle, Align::Center, TEXT);
    }
}

/// Formats a height with few enough digits to fit in a cell.
pub(super) fn short_height(height: f64) -> String {
    let text = ((height * 100.0).round() / 100.0).to_string();
    if height.abs() < 1.0 {
        text.replace("0.", ".")
    } else {
        text
    }
}
