//! What the drawing tools do to a document.

use cub3d_format::grid::{self, SIDES};
use cub3d_format::text::first_word;
use glam::IVec2;

use super::cells::{self, Block, Run};
use super::clauses::Clauses;
use super::definitions::{CellKind, Layer};
use super::dialect::{Dialect, HEADINGS, NOTHING, START, Token, WALL, heading_index};
use super::document::{Document, NO_ZONE};
use super::hex::{self, brush_token};
use super::palette::Brush;
use super::shaping::{self, Figure};
use super::walkways::WalkwayKind;
use super::{heights, naming};
use crate::Tokens;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Pencil,
    Line,
    /// With a wall brush, this draws a room: walls around floor.
    Rectangle,
    Fill,
    Picker,
    Select,
    Walkway(WalkwayKind),
    Diagonal,
    Round,
    Corner,
    Join,
    /// Hangs an ornament, in the 3D mode.
    Hang,
}

impl Tool {
    pub fn uses_brush(self) -> bool {
        matches!(
            self,
            Self::Pencil | Self::Line | Self::Rectangle | Self::Fill | Self::Diagonal | Self::Round
        )
    }
}

/// The cells that a stroke covers.
fn runs(document: &Document, tool: Tool, layer: Layer, from: IVec2, to: IVec2) -> Vec<Run> {
    match (tool, layer) {
        (Tool::Fill, Layer::Tiles) => {
            let filled = brush_token(document.at(to));
            let is_alike = |_, cell| brush_token(document.at(cell)) == filled;
            cells::flood_fill(document.size(), to, is_alike)
        }
        (Tool::Fill, Layer::Zones) => heights::region_at(document, to),
        (Tool::Rectangle, _) => {
            let block = Block::between(from, to).within(document.size());
            block.map_or(Vec::new(), Block::runs)
        }
        _ => cells::runs_of(cells::line(from, to)),
    }
}

/// Whether the brush always draws a single cell, whatever the tool.
pub fn is_single(brush: &Brush) -> bool {
    brush.is_unique || brush.has("portal")
}

/// Draws from one cell to another, growing the map to fit. Returns the cells that it has covered.
pub fn draw(
    document: &mut Document,
    tool: Tool,
    brush: &Brush,
    from: IVec2,
    to: IVec2,
) -> Result<Vec<Run>, String> {
    document.attempt(|document| match brush.layer {
        _ if matches!(tool, Tool::Diagonal | Tool::Round) => {
            Figure::new(document, tool, brush, from, to)?.draw(document, brush)?;
            document.drop_empty_outer_rows();
            Ok(Vec::new())
        }
        Layer::Tiles if is_single(brush) => draw_tiles(document, Tool::Pencil, brush, to, to),
        Layer::Tiles => draw_tiles(document, tool, brush, from, to),
        Layer::Zones => {
            let runs = runs(document, tool, Layer::Zones, from, to);
            draw_zones(document, brush, &runs)?;
            Ok(runs)
        }
    })
}

fn draw_zones(document: &mut Document, brush: &Brush, runs: &[Run]) -> Result<(), String> {
    for (y, row) in cells::by_rows(runs) {
        let drawn = row.filter(|&cell| document.at(cell) != NOTHING);
        let columns: Vec<i32> = drawn.map(|cell| cell.x).collect();
        // A stroke that misses the map declares nothing.
        if !columns.is_empty() {
            let [name, _] = brush.declared(document)?;
            document.set_zones_in_row(y, columns.into_iter().map(|x| (x, name)))?;
        }
    }
    Ok(())
}

fn draw_tiles(
    document: &mut Document,
    tool: Tool,
    brush: &Brush,
    from: IVec2,
    to: IVec2,
) -> Result<Vec<Run>, String> {
    let is_eraser = brush.token == Some(NOTHING);
    let shift = if tool == Tool::Fill || is_eraser {
        IVec2::ZERO
    } else {
        document.grow(from.min(to), from.max(to))?
    };
    let from = from + shift;
    let to = to + shift;
    let mut runs = runs(document, tool, Layer::Tiles, from, to);
    let token = token_for(document, brush, to)?;

    let is_room = tool == Tool::Rectangle && brush.makes_rooms();
    let inside = Block::between(from, to).grown(-1);
    // A room drawn round the start keeps it.
    let start = if is_room { find_start(document) } else { None };
    let floor = document.dialect().floor();
    let token_at = |cell: IVec2| match is_room && inside.contains(cell) {
        true if Some(cell) == start => None,
        true => Some((cell.x, floor)),
        false => Some((cell.x, token)),
    };
    let cell_kind = document.definitions().cell_kind(document.dialect(), token);
    if cell_kind.is_open() && matches!(tool, Tool::Pencil | Tool::Line) {
        continue_zones(document, &runs)?;
    }
    for (y, row) in cells::by_rows(&runs) {
        document.set_in_row(y, row.filter_map(token_at));
    }
    if is_eraser {
        for (y, row) in cells::by_rows(&runs) {
            document.set_zones_in_row(y, row.map(|cell| (cell.x, NO_ZONE)))?;
        }
    }
    if document.dialect() == Dialect::Hex {
        hex::fit_edges(document, &runs);
    } else if document.dialect() == Dialect::Cub && token == floor {
        let shift = shaping::enclose(document, &runs, WALL)?;
        for run in &mut runs {
            run.y += shift.y;
            run.columns = run.columns.start + shift.x..run.columns.end + shift.x;
        }
    }
    document.drop_empty_outer_rows();
    Ok(runs)
}

/// The token to write at `to`. A unique thing is removed from its old position.
fn token_for(document: &mut Document, brush: &Brush, to: IVec2) -> Result<Token, String> {
    if let Some(clauses) = brush.clauses.as_ref().filter(|_| brush.has("portal")) {
        return Ok([next_portal(document, clauses, to)?, ' ']);
    }
    let token = brush.declared(document)?;
    let Some(old) = moved_by(brush, document) else {
        return Ok(token);
    };
    // The start keeps its heading.
    let token = document.at(old);
    if old != to {
        document.set(old, document.dialect().floor());
    }
    Ok(token)
}

/// The position of the unique thing that this brush would move. `None` if there are several pacmen.
pub fn moved_by(brush: &Brush, document: &Document) -> Option<IVec2> {
    let token = brush.token.filter(|_| brush.is_unique)?;
    let has_several =
        document.dialect() == Dialect::Ber && document.count(Layer::Tiles, token[0]) > 1;
    find_unique(document, token).filter(|_| !has_several)
}

/// The character for a new portal: that of an unpaired portal, or else the first of a new pair.
fn next_portal(document: &mut Document, clauses: &Clauses, to: IVec2) -> Result<char, String> {
    let alike = || document.definitions().named_like(Layer::Tiles, clauses);
    let already_there = alike().find(|&name| document.at(to)[0] == name);
    let alone = alike().find(|&name| document.count(Layer::Tiles, name) == 1);
    match already_there.or(alone) {
        Some(name) => Ok(name),
        None => naming::find_unused_or_declare(document, Layer::Tiles, clauses),
    }
}

/// A wall cell that is about to be opened inherits the zone beside it. Otherwise a doorway between
/// two raised rooms would be a pit.
fn continue_zones(document: &mut Document, runs: &[Run]) -> Result<(), String> {
    if !document.has_zones() {
        return Ok(());
    }
    let mut last: Option<(IVec2, char)> = None;
    for cell in cells::cells_of(runs) {
        if document.kind_at(cell).is_open() || document.zone_at(cell) != NO_ZONE {
            continue;
        }
        let beside = SIDES.map(|side| cell + side);
        let open = beside
            .iter()
            .filter(|&&next| document.kind_at(next) == CellKind::Floor);
        let zones = open.map(|&next| document.zone_at(next));
        let carried = last.filter(|(before, _)| beside.contains(before));
        let mut candidates = zones.chain(carried.map(|(_, name)| name));
        let Some(name) = candidates.find_map(|name| zone_for_doorway(document, name)) else {
            continue;
        };
        document.set_zones_in_row(cell.y, [(cell.x, name)])?;
        last = Some((cell, name));
    }
    Ok(())
}

/// The zone for a doorway next to the zone `beside`. `None` if that zone does something.
fn zone_for_doorway(document: &Document, beside: char) -> Option<char> {
    let zone = document.definitions().zone(beside);
    let (floor, _) = zone.heights();
    if !shaping::is_plain_zone(&zone) {
        None
    } else if floor == 0.0 && document.value("SKY").is_none() {
        // The default zone keeps the doorway one cell high. Under a sky it would have no roof.
        Some(NO_ZONE)
    } else {
        Some(beside)
    }
}

/// The position of this token, if it is a unique thing.
pub(super) fn find_unique(document: &Document, token: Token) -> Option<IVec2> {
    let wanted = document.dialect().unique(token)?;
    let is_wanted = |&cell: &IVec2| document.dialect().unique(document.at(cell)) == Some(wanted);
    grid::positions(document.size()).find(is_wanted)
}

fn find_start(document: &Document) -> Option<IVec2> {
    let start = match document.dialect() {
        Dialect::Cub => START,
        Dialect::Ber => ['P', ' '],
        Dialect::Hex => ['x', 'P'],
    };
    find_unique(document, start)
}

/// Rotates the enemy under the pointer by a quarter turn, or else the start of a `.cub` map.
pub fn turn_heading(document: &mut Document, pointed: Option<IVec2>) -> Result<(), String> {
    let next = |heading: &str| {
        HEADINGS[heading_index(heading).map_or(0, |index| (index + 1) % HEADINGS.len())]
    };
    if document.dialect() != Dialect::Cub {
        return Ok(());
    }
    if let Some(cell) = pointed
        && let Some(clauses) = document
            .definitions()
            .get(Layer::Tiles, document.at(cell)[0])
        && let Some((kind, heading)) = clauses.get("enemy").map(first_word)
    {
        let mut turned = clauses.clone();
        turned.set("enemy", &format!("{kind} {}", next(heading)));
        let [old, _] = document.at(cell);
        // Turning one enemy repeatedly should leave no unused `TILE` lines behind.
        let is_its_own = !heading.is_empty() && document.count(Layer::Tiles, old) == 1;
        if is_its_own {
            document.define(Layer::Tiles, old, &turned);
        } else {
            let name = naming::find_or_declare(document, Layer::Tiles, &turned)?;
            document.set(cell, [name, ' ']);
        }
    } else if let Some(cell) = find_start(document) {
        let heading = document.at(cell)[0].to_string();
        document.set(cell, [next(&heading), ' ']);
    }
    Ok(())
}
