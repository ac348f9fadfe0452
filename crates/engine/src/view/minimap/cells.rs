//! What each cell looks like from above: a colour that fills it, and marks on that.

use std::ops::Range;

use cub3d_format::grid::{SIDES, center};
use cub3d_format::maze::{KeyColor, Maze, PanelAxis, Role, Tile};
use cub3d_format::place::Place;
use cub3d_format::portal::Portal;
use cub3d_format::zones::MAX_LEDGE_HEIGHT;
use cub3d_render::scene::Color;
use glam::{DVec2, IVec2, Vec3, dvec2, ivec2, vec3};

use super::map_view::MapView;
use crate::view::pen::Pen;
use crate::view::relief::{MOVER, Relief};

const WALL: Color = [150, 146, 138, 255];
const FLOOR: Color = [58, 62, 72, 200];
pub(super) const SHUT_DOOR: Color = [240, 132, 48, 255];
const OPEN_DOOR: Color = [96, 208, 120, 255];
pub(in crate::view) const EXIT: Color = OPEN_DOOR;
pub(super) const PANE: Color = [150, 240, 250, 255];
pub(super) const MIRROR: Color = [232, 246, 255, 255];
pub(super) const SWITCH_OFF: Color = [226, 44, 40, 255];
pub(super) const SWITCH_ON: Color = [60, 250, 100, 255];
const SWITCH_PLATE: Color = [24, 24, 28, 255];
pub(super) const DECK_MARK: Color = [214, 190, 140, 170];
const LEDGE: Color = [6, 8, 14, 220];
/// In turns. The golden angle keeps each pair's hue far from those before it.
const FIRST_PORTAL_HUE: f32 = 0.82;
const PORTAL_HUE_STEP: f32 = 0.382;

/// In units. Cells that are smaller are sampled.
const SMALLEST_CELL_SIDE: f64 = 1.5;
/// In units. Marks on the floor would hide the colour of a smaller cell.
const SMALLEST_MARKED_SIDE: f64 = 3.0;
/// The most strips that a piece is drawn with.
const MAX_STRIPS: u32 = 14;
/// Ranges across a door's cell: for the part that has slid open, and for the panel.
const DOOR_GAP: Range<f64> = 0.4..0.6;
const DOOR_PANEL: Range<f64> = 0.25..0.75;
/// In cells.
const PANE_THICKNESS: f64 = 0.2;
const MIRROR_THICKNESS: f64 = 0.35;
const PORTAL_THICKNESS: f64 = 0.6;
const LEDGE_THICKNESS: f64 = 0.12;
const PLATE_SIDE: f64 = 0.9;
const SWITCH_SIDE: f64 = 0.6;
const DECK_MARK_SIDE: f64 = 0.3;
const MOVER_SIDE: f64 = 0.8;
const MOVER_HOLLOW_SIDE: f64 = 0.6;

pub(in crate::view) fn key_color(key: KeyColor) -> Color {
    /// Gold, silver and red.
    const COLORS: [Color; KeyColor::NAMED.len()] = [
        [255, 226, 60, 255],
        [226, 240, 255, 255],
        [255, 40, 70, 255],
    ];
    COLORS[key as usize]
}

/// A maze's current state, and which of its cells the player knows.
pub(in crate::view) struct MapState<'a> {
    pub maze: &'a Maze,
    pub relief: Option<Relief<'a>>,
    /// How far a door is open; 1 for a broken pane, and for a switch that is on.
    pub openness: &'a dyn Fn(IVec2) -> f64,
    pub is_known: &'a dyn Fn(IVec2) -> bool,
}

pub(in crate::view) struct CellPainter<'a> {
    map_state: MapState<'a>,
    map_view: &'a MapView,
}

impl<'a> CellPainter<'a> {
    pub fn new(map_state: MapState<'a>, map_view: &'a MapView) -> Self {
        Self {
            map_state,
            map_view,
        }
    }

    pub fn draw(&self, pen: &mut Pen<'_>) {
        let map_view = self.map_view;
        let reach = map_view.panel.size().as_dvec2() / 2.0 / map_view.pixels_per_cell;
        let min = (map_view.center - reach)
            .floor()
            .as_ivec2()
            .max(IVec2::ZERO);
        let max = (map_view.center + reach).ceil().as_ivec2();
        let max = max.min(self.map_state.maze.cells.size());
        let smallest = SMALLEST_CELL_SIDE * f64::from(pen.unit);
        // An odd stride cannot land on a regular maze's walls alone.
        let stride = (smallest / map_view.pixels_per_cell).ceil() as usize | 1;
        let marks_floors = map_view.pixels_per_cell >= SMALLEST_MARKED_SIDE * f64::from(pen.unit);
        for y in (min.y..max.y).step_by(stride) {
            let row = (min.x..max.x).step_by(stride).map(|x| ivec2(x, y));
            let colored = row.clone().map(|cell| (cell, self.color(cell)));
            self.draw_runs(colored, ivec2(max.x, y + stride as i32), pen);
            for cell in row.filter(|&cell| (self.map_state.is_known)(cell)) {
                self.draw_piece(cell, pen);
                if marks_floors {
                    self.mark_floor(cell, pen);
                }
                self.mark_tile(cell, pen);
            }
        }
    }

    /// `None` outside the map, and for cells that the player does not know.
    fn color(&self, cell: IVec2) -> Option<Color> {
        if self.map_state.maze.cells[cell] == Maze::OUTSIDE || !(self.map_state.is_known)(cell) {
            return None;
        }
        let floor = |relief: &Relief<'_>| relief.color(cell.into());
        Some(match self.map_state.maze.properties(cell).role {
            Some(Role::Exit) => EXIT,
            _ if self.looks_like_wall(cell) => WALL,
            _ => self.map_state.relief.as_ref().map_or(FLOOR, floor),
        })
    }

    fn looks_like_wall(&self, cell: IVec2) -> bool {
        let is_secret = self.map_state.maze.properties(cell).role == Some(Role::Secret);
        self.map_state.maze.tile(cell).is_wall()
            || (is_secret && (self.map_state.openness)(cell) == 0.0)
    }

    /// Draws a row of cells, as one rectangle for each run of a colour. `end` is the row's far
    /// corner.
    fn draw_runs(
        &self,
        mut row: impl Iterator<Item = (IVec2, Option<Color>)>,
        end: IVec2,
        pen: &mut Pen<'_>,
    ) {
        let mut run = row.next();
        while let Some((start, color)) = run {
            run = row.find(|&(_, next)| next != color);
            let right = run.map_or(end.x, |(cell, _)| cell.x);
            if let Some(color) = color {
                self.map_view
                    .fill(start.as_dvec2(), end.with_x(right).as_dvec2(), color, pen);
            }
        }
    }

    fn draw_piece(&self, cell: IVec2, pen: &mut Pen<'_>) {
        let maze = self.map_state.maze;
        let Some(piece) = maze.piece(cell) else {
            return;
        };
        let part = Place {
            is_piece: true,
            ..cell.into()
        };
        let color = match &self.map_state.relief {
            Some(relief) if piece.zone.is_some() => relief.color(part),
            _ => WALL,
        };
        let count = (self.map_view.pixels_per_cell as u32).clamp(1, MAX_STRIPS);
        for [from, to] in piece.shape.strips(count) {
            self.map_view
                .fill(cell.as_dvec2() + from, cell.as_dvec2() + to, color, pen);
        }
    }

    /// Draws a frame on a moving floor, a dot under a deck, and a shadow below each ledge that is
    /// too high to jump onto.
    fn mark_floor(&self, cell: IVec2, pen: &mut Pen<'_>) {
        let Some(relief) = &self.map_state.relief else {
            return;
        };
        if self.looks_like_wall(cell) {
            return;
        }
        let maze = self.map_state.maze;
        let middle = maze.part_at(center(cell));
        if relief.is_under_deck(middle) && !maze.is_wall(middle) {
            self.fill_square(cell, DECK_MARK_SIDE, DECK_MARK, pen);
        }
        if relief.moves(middle) {
            self.fill_square(cell, MOVER_SIDE, MOVER, pen);
            // Hollow, so that it is not taken for a key.
            self.fill_square(cell, MOVER_HOLLOW_SIDE, relief.color(middle), pen);
        }
        for side in SIDES {
            let border = center(cell) + side.as_dvec2() / 2.0;
            let (_, highest) = relief.floor_range(maze.part_beside(cell, side), border);
            let (next, _) = relief.floor_range(maze.part_beside(cell + side, -side), border);
            if next - highest > MAX_LEDGE_HEIGHT && !self.looks_like_wall(cell + side) {
                self.fill_edge(cell, side, LEDGE_THICKNESS, LEDGE, pen);
            }
        }
    }

    fn mark_tile(&self, cell: IVec2, pen: &mut Pen<'_>) {
        match *self.map_state.maze.tile(cell) {
            Tile::Floor | Tile::Sprite { .. } | Tile::Wall(_) | Tile::Piece(_) => {}
            Tile::Door { span, .. } => self.draw_door(cell, span, pen),
            Tile::Pane { span, .. } => self.draw_pane(cell, span, pen),
            Tile::Mirror(_) => self.draw_mirror(cell, pen),
            Tile::Portal { portal, .. } => {
                let color = portal_color(self.map_state.maze, portal);
                self.fill_edge(cell, portal.entrance.side, PORTAL_THICKNESS, color, pen);
            }
            Tile::Switch { .. } => self.draw_switch(cell, pen),
        }
    }

    fn draw_door(&self, cell: IVec2, span: PanelAxis, pen: &mut Pen<'_>) {
        let color = match self.map_state.maze.properties(cell).role {
            Some(Role::Secret) => return,
            Some(Role::Lock(key)) => key_color(key),
            _ => SHUT_DOOR,
        };
        let open = (self.map_state.openness)(cell);
        self.fill_panel(cell, span, [0.0..open, DOOR_GAP], OPEN_DOOR, pen);
        self.fill_panel(cell, span, [open..1.0, DOOR_PANEL], color, pen);
    }

    fn draw_pane(&self, cell: IVec2, span: PanelAxis, pen: &mut Pen<'_>) {
        if (self.map_state.openness)(cell) < 1.0 {
            let through = self.across_middle(PANE_THICKNESS);
            self.fill_panel(cell, span, [0.0..1.0, through], PANE, pen);
        }
    }

    fn draw_mirror(&self, cell: IVec2, pen: &mut Pen<'_>) {
        for side in SIDES {
            if !self.looks_like_wall(cell + side) {
                self.fill_edge(cell, side, MIRROR_THICKNESS, MIRROR, pen);
            }
        }
    }

    fn draw_switch(&self, cell: IVec2, pen: &mut Pen<'_>) {
        let is_on = (self.map_state.openness)(cell) > 0.0;
        let color = if is_on { SWITCH_ON } else { SWITCH_OFF };
        self.fill_square(cell, PLATE_SIDE, SWITCH_PLATE, pen);
        self.fill_square(cell, SWITCH_SIDE, color, pen);
    }

    /// Rounds a thickness to whole pixels, at least one, so that a line neither vanishes nor swells
    /// as the map scrolls. The result is never more than a cell.
    fn snapped(&self, thickness: f64) -> f64 {
        let pixels = (thickness * self.map_view.pixels_per_cell).round().max(1.0);
        (pixels / self.map_view.pixels_per_cell).min(1.0)
    }

    fn across_middle(&self, thickness: f64) -> Range<f64> {
        let half = self.snapped(thickness) / 2.0;
        0.5 - half..0.5 + half
    }

    fn fill_square(&self, cell: IVec2, side: f64, color: Color, pen: &mut Pen<'_>) {
        let Range { start, end } = self.across_middle(side);
        let corner = cell.as_dvec2();
        self.map_view.fill(corner + start, corner + end, color, pen);
    }

    /// Fills a strip just inside one side of a cell.
    fn fill_edge(&self, cell: IVec2, side: IVec2, thickness: f64, color: Color, pen: &mut Pen<'_>) {
        let inset = side.as_dvec2() * (1.0 - self.snapped(thickness));
        let from = cell.as_dvec2() + inset.max(DVec2::ZERO);
        let to = cell.as_dvec2() + 1.0 + inset.min(DVec2::ZERO);
        self.map_view.fill(from, to, color, pen);
    }

    fn fill_panel(
        &self,
        cell: IVec2,
        span: PanelAxis,
        [along, through]: [Range<f64>; 2],
        color: Color,
        pen: &mut Pen<'_>,
    ) {
        let point = |along: f64, through: f64| {
            cell.as_dvec2() + DVec2::from(span.along_and_through(dvec2(along, through)))
        };
        let from = point(along.start, through.start);
        let to = point(along.end, through.end);
        self.map_view.fill(from, to, color, pen);
    }
}

pub(super) fn first_portal_color() -> Color {
    bright_color(FIRST_PORTAL_HUE)
}

/// Both portals of a pair get the same colour.
fn portal_color(maze: &Maze, portal: Portal) -> Color {
    let place = |cell: IVec2| maze.cells.offset(cell);
    let first = place(portal.entrance.cell).min(place(portal.exit.cell));
    let starts_earlier_pair = |tile: &&Tile| match tile {
        Tile::Portal { portal, .. } => {
            place(portal.entrance.cell) < first.min(place(portal.exit.cell))
        }
        _ => false,
    };
    let earlier_pairs = maze.tiles.iter().filter(starts_earlier_pair).count();
    bright_color(FIRST_PORTAL_HUE + PORTAL_HUE_STEP * earlier_pairs as f32)
}

/// `hue` is in turns, from red through green and blue.
fn bright_color(hue: f32) -> Color {
    let sixths = (hue + vec3(0.0, 2.0, 1.0) / 3.0).fract() * 6.0;
    let shares = ((sixths - 3.0).abs() - 1.0).clamp(Vec3::ZERO, Vec3::ONE);
    (shares.extend(1.0) * 255.0).as_u8vec4().into()
}
