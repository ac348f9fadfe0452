//! Drawing with pieces: stencils, rounded corners, and the walls round new floor.

use cub3d_format::grid::{SIDES, center};
use cub3d_format::shape::{Corner, Shape};
use glam::{DVec2, IVec2};

use super::cells::{self, Block, Run};
use super::clauses::Clauses;
use super::definitions::{CellKind, Layer};
use super::dialect::{FLOOR, NOTHING, Token, WALL};
use super::document::Document;
use super::naming::{self, clauses_at};
use super::palette::Brush;
use super::stencil::{self, Stencil};
use super::tools::Tool;

/// A tile with any of these clauses cannot be a piece of wall.
const UNSHAPED_WALLS: [&str; 7] = [
    "door", "exit", "lock", "mirror", "portal", "secret", "switch",
];

/// What a stencil is made of.
#[derive(Clone, Copy, PartialEq)]
enum Material {
    Wall,
    /// Floor, with walls round it where there was nothing.
    Room,
    Zone,
}

/// A drag of the diagonal or the round tool.
pub struct Figure {
    pub stencil: Stencil,
    material: Material,
}

impl Figure {
    /// The error says which brushes the tool needs.
    pub fn new(
        document: &Document,
        tool: Tool,
        brush: &Brush,
        from: IVec2,
        to: IVec2,
    ) -> Result<Self, String> {
        let block = Block::between(from, to);
        let is_on_floor = document.kind_at((from + to) / 2).is_open();
        let is_wall = brush.token == Some(WALL)
            || (brush.has("wall") || brush.has("ornament"))
                && brush.clauses.as_ref().is_some_and(takes_shape);
        let (material, block) = match brush.layer {
            Layer::Zones => (Material::Zone, block),
            Layer::Tiles if brush.token == Some(FLOOR) => (Material::Room, block),
            Layer::Tiles if !is_wall => {
                return Err("This tool draws with a wall, the floor or a zone".into());
            }
            // As with the rectangle, the drag includes the room's walls.
            Layer::Tiles
                if tool == Tool::Round && !is_on_floor && block.size().min_element() > 3 =>
            {
                (Material::Room, block.grown(-1))
            }
            Layer::Tiles => (Material::Wall, block),
        };
        let stencil = match tool {
            Tool::Round => stencil::round(block),
            _ => stencil::diagonal(from, to),
        };
        Ok(Self { stencil, material })
    }

    pub fn draw(mut self, document: &mut Document, brush: &Brush) -> Result<(), String> {
        if self.material == Material::Zone {
            return self.draw_zone(document, brush);
        }
        let cells = || self.stencil.iter().map(|&(cell, _)| cell);
        let (min, max) = (
            cells().fold(IVec2::MAX, IVec2::min),
            cells().fold(IVec2::MIN, IVec2::max),
        );
        let shift = document.grow(min, max)?;
        self.stencil.iter_mut().for_each(|(cell, _)| *cell += shift);
        let wall = brush.clauses.clone().unwrap_or_default();
        match self.material {
            Material::Wall => self.draw_wall(document, &wall),
            _ => self.draw_room(document, &wall),
        }
    }

    fn draw_zone(&self, document: &mut Document, brush: &Brush) -> Result<(), String> {
        let has_pieces = self.stencil.iter().any(|(_, piece)| piece.is_some());
        if has_pieces && (brush.clauses.is_none() || brush.has("ramp")) {
            return Err(
                "A piece cannot be a ramp, or of the default zone; take another zone".into(),
            );
        }
        for &(cell, piece) in &self.stencil {
            if !document.kind_at(cell).is_open() {
                continue;
            }
            let [name, _] = brush.declared(document)?;
            match piece {
                None => document.set_zones_in_row(cell.y, [(cell.x, name)])?,
                Some(shape) if is_bare_floor(document, cell) && document.zone_at(cell) != name => {
                    set_tile(document, cell, &zone_piece(shape, name))?;
                }
                Some(_) => {}
            }
            if piece.is_none() && is_bare_floor(document, cell) {
                document.set(cell, FLOOR);
            }
        }
        Ok(())
    }

    /// A piece that would lie open to the void is whole instead.
    fn draw_wall(&self, document: &mut Document, wall: &Clauses) -> Result<(), String> {
        for &(cell, piece) in &self.stencil {
            let old = document.piece_at(cell).filter(|(_, zone)| zone.is_none());
            let fits = |&shape: &Shape| {
                document.kind_at(cell).is_open() && old.is_none_or(|(old, _)| old == shape)
            };
            if piece.is_none() || document.kind_at(cell) != CellKind::Wall {
                set_tile(document, cell, &with_shape(wall, piece.filter(fits)))?;
            }
        }
        Ok(())
    }

    /// Floor that is there already stays. New floor takes the zone of the first that it joins.
    fn draw_room(&self, document: &mut Document, new_wall: &Clauses) -> Result<(), String> {
        let cells = || self.stencil.iter().map(|&(cell, _)| cell);
        let around = cells().flat_map(|cell| SIDES.map(|side| (cell + side, -side)));
        let zone = around
            .filter_map(|(cell, side)| document.zone_beside(cell, side))
            .find(|&name| is_plain_zone(&document.definitions().zone(name)));
        for &(cell, piece) in &self.stencil {
            let remains = piece.and_then(Shape::complement);
            let was_open = document.kind_at(cell).is_open();
            if let Some(name) = zone.filter(|_| !was_open) {
                document.set_zones_in_row(cell.y, [(cell.x, name)])?;
            }
            match (document.piece_at(cell), remains) {
                (Some((shape, None)), _) if remains != Some(shape) => document.set(cell, FLOOR),
                _ if was_open => {}
                (_, None) => document.set(cell, FLOOR),
                (_, Some(_)) => {
                    let wall = wall_at(document, cell).unwrap_or_else(|| new_wall.clone());
                    set_tile(document, cell, &with_shape(&wall, remains))?;
                }
            }
        }
        let wall = tile_for(document, &with_shape(new_wall, None))?;
        enclose(document, &cells::runs_of(cells()), wall).map(drop)
    }
}

/// Whether a zone can be carried on into new cells without doing anything there.
pub(super) fn is_plain_zone(zone: &Clauses) -> bool {
    !zone.is_one_whole()
        && !["hurts", "deck", "trigger", "message"]
            .iter()
            .any(|word| zone.has(word))
}

fn takes_shape(wall: &Clauses) -> bool {
    !UNSHAPED_WALLS.iter().any(|word| wall.has(word))
}

/// Whether a cell is floor with nothing on it but, perhaps, a piece of a zone.
fn is_bare_floor(document: &Document, cell: IVec2) -> bool {
    let is_only_piece = |(shape, zone): (Shape, Option<char>)| {
        zone.is_some_and(|name| clauses_at(document, cell) == Some(zone_piece(shape, name)))
    };
    document.at(cell) == FLOOR || document.piece_at(cell).is_some_and(is_only_piece)
}

/// The clauses of a wall that can have a shape.
fn wall_at(document: &Document, cell: IVec2) -> Option<Clauses> {
    clauses_at(document, cell)
        .filter(|it| document.kind_at(cell) == CellKind::Wall && takes_shape(it))
}

fn with_shape(clauses: &Clauses, shape: Option<Shape>) -> Clauses {
    let mut shaped = clauses.clone();
    match shape {
        Some(shape) => shaped.set("shape", &shape.to_string()),
        None => shaped.remove("shape"),
    }
    shaped
}

fn zone_piece(shape: Shape, zone: char) -> Clauses {
    Clauses::parse(&format!("shape {shape}; zone {zone}"))
}

/// With no clauses, it is the plain wall.
fn tile_for(document: &mut Document, clauses: &Clauses) -> Result<Token, String> {
    if clauses.is_empty() {
        return Ok(WALL);
    }
    Ok([
        naming::find_or_declare(document, Layer::Tiles, clauses)?,
        ' ',
    ])
}

fn set_tile(document: &mut Document, cell: IVec2, clauses: &Clauses) -> Result<(), String> {
    let token = tile_for(document, clauses)?;
    document.set(cell, token);
    Ok(())
}

/// Puts a wall wherever these cells touch the void, growing the map to fit. Returns how far the
/// cells have moved.
pub(super) fn enclose(document: &mut Document, runs: &[Run], wall: Token) -> Result<IVec2, String> {
    let around = |run: &Run| {
        let [first, last] = [run.columns.start, run.columns.end - 1].map(|x| IVec2::new(x, run.y));
        Block::between(first, last).grown(1).rim()
    };
    let mut gaps: Vec<IVec2> = runs.iter().flat_map(around).collect();
    gaps.retain(|&cell| document.at(cell) == NOTHING);
    gaps.sort_by_key(|cell| cell.y);
    let Some(min) = gaps.iter().copied().reduce(IVec2::min) else {
        return Ok(IVec2::ZERO);
    };
    let shift = document.grow(min, gaps.iter().copied().fold(min, IVec2::max))?;
    for row in gaps.chunk_by(|one, next| one.y == next.y) {
        document.set_in_row(
            row[0].y + shift.y,
            row.iter().map(|cell| (cell.x + shift.x, wall)),
        );
    }
    Ok(shift)
}

/// Rounds the corner of a wall or a zone that is nearest to a point. A round corner is bevelled
/// instead, and a bevelled one made square again.
pub fn round_corner(document: &mut Document, point: DVec2) -> Result<(), String> {
    let pointed = point.floor().as_ivec2();
    let mut corners = Corner::NAMED.map(|(_, corner)| corner);
    let distance =
        |corner: &Corner| point.distance(center(pointed) + corner.step().as_dvec2() / 2.0);
    corners.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
    // The four cells round each corner, each with its own name for that corner.
    let meeting = corners.into_iter().flat_map(|corner| {
        let step = corner.step();
        let flips = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
        flips.map(|flip| {
            (
                pointed + step * flip,
                Corner::towards(step * (1 - 2 * flip)),
            )
        })
    });
    let has_corner = |cell| {
        document
            .piece_at(cell)
            .is_some_and(|(shape, _)| shape.corner().is_some())
    };
    if has_corner(pointed) {
        return reshape(document, pointed);
    }
    for (cell, corner) in meeting {
        let was_rounded = document
            .piece_at(cell)
            .and_then(|(shape, _)| shape.corner());
        if was_rounded.is_some_and(|old| old == corner || old == corner.opposite()) {
            return reshape(document, cell);
        } else if let Some((clauses, zone)) = rounded(document, cell, corner) {
            document.set_zones_in_row(cell.y, [(cell.x, zone)])?;
            return set_tile(document, cell, &clauses);
        }
    }
    Err("Click a corner of a wall or a zone, where nothing stands".into())
}

/// The tile and the zone that round one corner of a cell, if the cell is the odd one there.
fn rounded(document: &Document, cell: IVec2, corner: Corner) -> Option<(Clauses, char)> {
    let step = corner.step();
    let sides = [step.with_y(0), step.with_x(0)];
    let [across, down] = sides.map(|side| document.zone_beside(cell + side, -side));
    let own = document.zone_at(cell);
    let convex = Shape::Round(corner.opposite());
    match (across, down, wall_at(document, cell)) {
        (Some(outer), Some(_), Some(wall)) => Some((with_shape(&wall, Some(convex)), outer)),
        _ if document.at(cell) != FLOOR => None,
        (None, None, _) => {
            let wall = sides
                .iter()
                .find_map(|&side| wall_at(document, cell + side));
            let image = wall.as_ref().and_then(|wall| wall.get("wall"));
            let wall = Clauses::from_iter(image.map(|image| ("wall", image)));
            Some((with_shape(&wall, Some(Shape::Hollow(corner))), own))
        }
        (Some(outer), Some(other), _) if outer == other && outer != own => {
            let can_be_piece = |name| {
                document
                    .definitions()
                    .get(Layer::Zones, name)
                    .is_some_and(|it| !it.has("ramp"))
            };
            if can_be_piece(own) {
                Some((zone_piece(convex, own), outer))
            } else {
                can_be_piece(outer).then(|| (zone_piece(Shape::Hollow(corner), outer), own))
            }
        }
        _ => None,
    }
}

fn reshape(document: &mut Document, cell: IVec2) -> Result<(), String> {
    let piece = document.piece_at(cell).zip(clauses_at(document, cell));
    let Some(((shape, zone), clauses)) = piece else {
        return Ok(());
    };
    let Shape::Diagonal(corner) = shape else {
        let bevel = shape.corner().map(Shape::Diagonal);
        return naming::restyle(document, cell, &with_shape(&clauses, bevel), WALL);
    };
    // In a hollow corner, what the piece is made of goes on past the ends of its outline, though a
    // doorway may be at one of them.
    let along = corner.step().perp();
    let goes_on = |end: IVec2| document.zone_beside(cell + end, -end.with_x(0)) == zone;
    match zone {
        _ if goes_on(along) || goes_on(-along) => {
            naming::restyle(document, cell, &Clauses::default(), FLOOR)
        }
        None => naming::restyle(document, cell, &with_shape(&clauses, None), WALL),
        Some(name) => {
            document.set_zones_in_row(cell.y, [(cell.x, name)])?;
            naming::restyle(document, cell, &Clauses::default(), FLOOR)
        }
    }
}
