//! The map from above, north up: a window round the player, or all of it.
//!
//! Either way only as many cells are looked at as fit the panel, so the cost does not grow with the
//! map.

use std::ops::Range;

use glam::{DVec2, IVec2, Vec2, ivec2, vec2};

use super::Framing;
use super::pen::{ACCENT, Pen, Rect};
use crate::format::maze::{KeyColor, Maze, Role, Span, Tile};
use crate::render::scene::{BLACK, Camera, Color};

const WALL: Color = [150, 146, 138, 255];
const FLOOR: Color = [58, 62, 72, 200];
const SHUT_DOOR: Color = [240, 132, 48, 255];
const OPEN_DOOR: Color = [96, 208, 120, 255];
const VIEW_CONE: Color = [255, 232, 150, 170];

/// In units.
const PANEL_SIDE: f32 = 85.0;
const CELL_SIDE: f32 = 5.0;
const LARGEST_CELL_SIDE: f32 = 14.0;
const MARGIN: f32 = 8.0;
const ARROW_SIDE: f32 = 7.0;
const ARROW_OUTLINE_SIDE: f32 = 10.0;
/// In units. Cells that are smaller are sampled.
const SMALLEST_CELL_SIDE: f64 = 1.5;
/// In pixels. Cells that are larger are a whole number, so that they all look alike.
const SNAPPED_CELL_SIDE: f32 = 2.0;
/// The most of the screen's width and height that the whole map takes.
const WHOLE_MAP_SHARE: f32 = 0.85;
/// The length of the view cone's edges, as a share of the small panel's side.
const CONE_SHARE: f32 = 0.48;
/// The share of the arrow that lies behind the player.
const ARROW_TAIL: f32 = 0.45;
/// In cells.
const DOT_REACH: f64 = 0.25;
/// Where a door is drawn, through its cell: the part that has slid away, and the panel.
const DOOR_GAP: Range<f64> = 0.4..0.6;
const DOOR_PANEL: Range<f64> = 0.25..0.75;

/// Something to point out on the map.
#[derive(Clone, Copy)]
pub(super) struct MapDot {
    pub position: DVec2,
    pub color: Color,
}

/// Where the map's cells fall on the screen.
struct Chart {
    panel: Rect,
    /// The point of the map in the middle of the panel.
    center: DVec2,
    pixels_per_cell: f64,
}

pub(super) fn key_color(key: KeyColor) -> Color {
    match key {
        KeyColor::Gold => [255, 226, 60, 255],
        KeyColor::Silver => [226, 240, 255, 255],
        KeyColor::Red => [255, 40, 70, 255],
    }
}

pub(super) fn draw(
    maze: &Maze,
    openness: impl Fn(IVec2) -> f64,
    dots: impl Iterator<Item = MapDot>,
    camera: &Camera,
    framing: &Framing,
    pen: &mut Pen<'_>,
) {
    let chart = if framing.whole_map {
        Chart::whole(maze, pen)
    } else {
        Chart::around(camera.position, pen)
    };
    let margin = if framing.whole_map { MARGIN } else { 0.0 };
    pen.panel(chart.panel.grown(margin * pen.unit));
    chart.draw_cells(maze, openness, pen);
    for MapDot { position, color } in dots {
        chart.fill(position - DOT_REACH, position + DOT_REACH, color, pen);
    }
    draw_player(chart.to_screen(camera.position), camera, pen);
}

fn draw_player(at: Vec2, camera: &Camera, pen: &mut Pen<'_>) {
    let ahead = camera.forward;
    // As long as fits in the small panel, whatever the field of view.
    let spread = pen.screen.size().x / 2.0 / camera.focal;
    let length = CONE_SHARE * PANEL_SIDE * pen.unit / spread.hypot(1.0);
    let width = 2.0 * length * spread;
    pen.pointing(pen.kit.beam, at, ahead * length, width, VIEW_CONE);
    for (side, color) in [(ARROW_OUTLINE_SIDE, BLACK), (ARROW_SIDE, ACCENT)] {
        let size = side * pen.unit;
        let tail = at - ahead * size * ARROW_TAIL;
        pen.pointing(pen.kit.arrow, tail, ahead * size, size, color);
    }
}

/// `None` outside the map.
fn cell_color(maze: &Maze, cell: IVec2, openness: impl Fn(IVec2) -> f64) -> Option<Color> {
    if maze.cells[cell] == Maze::OUTSIDE {
        return None;
    }
    Some(match (maze.tile(cell), maze.properties(cell).role) {
        (Tile::Wall(_), Some(Role::Exit)) => OPEN_DOOR,
        (Tile::Wall(_), _) => WALL,
        (Tile::Door { .. }, Some(Role::Secret)) if openness(cell) == 0.0 => WALL,
        _ => FLOOR,
    })
}

impl Chart {
    fn around(center: DVec2, pen: &Pen<'_>) -> Self {
        let corner = vec2(
            pen.screen.max.x - (PANEL_SIDE + MARGIN) * pen.unit,
            MARGIN * pen.unit,
        );
        let panel = Rect::at(corner, Vec2::splat(PANEL_SIDE * pen.unit));
        Self {
            panel,
            center,
            pixels_per_cell: f64::from(CELL_SIDE * pen.unit),
        }
    }

    fn whole(maze: &Maze, pen: &Pen<'_>) -> Self {
        let cells = maze.cells.size().as_vec2();
        let fit = (pen.screen.size() * WHOLE_MAP_SHARE / cells)
            .min_element()
            .min(LARGEST_CELL_SIDE * pen.unit);
        let side = if fit > SNAPPED_CELL_SIDE {
            fit.floor()
        } else {
            fit
        };
        let panel = Rect::around(pen.screen.center(), (cells * side).max(Vec2::ONE));
        Self {
            panel,
            center: cells.as_dvec2() / 2.0,
            pixels_per_cell: side.into(),
        }
    }

    fn to_screen(&self, point: DVec2) -> Vec2 {
        self.panel.center() + ((point - self.center) * self.pixels_per_cell).as_vec2()
    }

    fn fill(&self, from: DVec2, to: DVec2, color: Color, pen: &mut Pen<'_>) {
        let rect = Rect {
            min: self.to_screen(from),
            max: self.to_screen(to),
        };
        pen.fill(rect.clipped(self.panel), color);
    }

    fn draw_cells(&self, maze: &Maze, openness: impl Fn(IVec2) -> f64, pen: &mut Pen<'_>) {
        let reach = self.panel.size().as_dvec2() / 2.0 / self.pixels_per_cell;
        let min = (self.center - reach).floor().as_ivec2().max(IVec2::ZERO);
        let max = (self.center + reach)
            .ceil()
            .as_ivec2()
            .min(maze.cells.size());
        let smallest = SMALLEST_CELL_SIDE * f64::from(pen.unit);
        // An odd stride cannot land on a regular maze's walls alone.
        let stride = (smallest / self.pixels_per_cell).ceil() as usize | 1;
        for y in (min.y..max.y).step_by(stride) {
            let row = (min.x..max.x).step_by(stride).map(|x| ivec2(x, y));
            let colored = row
                .clone()
                .map(|cell| (cell, cell_color(maze, cell, &openness)));
            self.draw_runs(colored, ivec2(max.x, y + stride as i32), pen);
            for cell in row {
                let Tile::Door { span, .. } = *maze.tile(cell) else {
                    continue;
                };
                let color = match maze.properties(cell).role {
                    Some(Role::Secret) => continue,
                    Some(Role::Lock(key)) => key_color(key),
                    _ => SHUT_DOOR,
                };
                self.draw_door(cell, span, openness(cell), color, pen);
            }
        }
    }

    /// A row of cells, as one rectangle for each run of a colour. `end` is the row's far corner.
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
                self.fill(start.as_dvec2(), end.with_x(right).as_dvec2(), color, pen);
            }
        }
    }

    fn draw_door(&self, cell: IVec2, span: Span, open: f64, color: Color, pen: &mut Pen<'_>) {
        let point = |along: f64, through: f64| {
            cell.as_dvec2() + DVec2::from(span.along_and_through(DVec2::new(along, through)))
        };
        let mut fill = |along: Range<f64>, through: Range<f64>, color: Color| {
            let from = point(along.start, through.start);
            let to = point(along.end, through.end);
            self.fill(from, to, color, pen);
        };
        fill(0.0..open, DOOR_GAP, OPEN_DOOR);
        fill(open..1.0, DOOR_PANEL, color);
    }
}
