//! The map from above, north up: a window round the player, or all of it.
//!
//! Either way only as many cells are looked at as fit the panel, so the cost does not grow with the map.

use glam::{DVec2, IVec2, Vec2, ivec2, vec2};

use super::pen::{ACCENT, Pen, Rect};
use crate::format::maze::{KeyColor, Maze, Role, Span, Tile};

use crate::render::scene::{Camera, Color};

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

/// Where the map's cells fall on the screen.
struct Chart {
    panel: Rect,
    /// The point of the map in the middle of the panel.
    center: DVec2,
    pixels_per_cell: f64,
}

pub(super) fn key_color(key: KeyColor) -> Color {
    [
        [255, 226, 60, 255],
        [226, 240, 255, 255],
        [255, 40, 70, 255],
    ][key as usize]
}

/// `marks` are dots to show, each with its place.
pub(super) fn draw(
    maze: &Maze,
    openness: impl Fn(IVec2) -> f64,
    marks: impl Iterator<Item = (DVec2, Color)>,
    camera: &Camera,
    whole: bool,
    pen: &mut Pen<'_>,
) {
    let chart = if whole {
        Chart::whole(maze, pen)
    } else {
        Chart::around(camera.position, pen)
    };
    pen.panel(
        chart
            .panel
            .grown(if whole { MARGIN * pen.unit } else { 0.0 }),
    );
    chart.draw_cells(maze, openness, pen);
    marks.for_each(|(place, color)| chart.fill(place - 0.25, place + 0.25, color, pen));

    let (at, ahead) = (chart.to_screen(camera.position), camera.forward);
    // As long as fits in the small panel, whatever the field of view.
    let spread = pen.screen.size().x / 2.0 / camera.focal;
    let length = 0.48 * PANEL_SIDE * pen.unit / spread.hypot(1.0);
    pen.pointing(
        pen.kit.beam,
        at,
        ahead * length,
        2.0 * length * spread,
        VIEW_CONE,
    );
    for (size, color) in [(10.0 * pen.unit, [0, 0, 0, 255]), (7.0 * pen.unit, ACCENT)] {
        pen.pointing(
            pen.kit.arrow,
            at - ahead * size * 0.45,
            ahead * size,
            size,
            color,
        );
    }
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
        let fit = (pen.screen.size() * 0.85 / cells)
            .min_element()
            .min(LARGEST_CELL_SIDE * pen.unit);
        let side = if fit > 2.0 { fit.floor() } else { fit };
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
        pen.fill(
            Rect {
                min: self.to_screen(from),
                max: self.to_screen(to),
            }
            .clipped(self.panel),
            color,
        );
    }

    fn draw_cells(&self, maze: &Maze, openness: impl Fn(IVec2) -> f64, pen: &mut Pen<'_>) {
        let reach = self.panel.size().as_dvec2() / 2.0 / self.pixels_per_cell;
        let min = (self.center - reach).floor().as_ivec2().max(IVec2::ZERO);
        let max = (self.center + reach)
            .ceil()
            .as_ivec2()
            .min(maze.cells.size());
        // Cells too small to see are sampled. An odd stride cannot land on a regular maze's walls alone.
        let stride = (1.5 * f64::from(pen.unit) / self.pixels_per_cell).ceil() as usize | 1;
        let color = |cell: IVec2| match maze.tile(cell) {
            _ if maze.cells[cell] == Maze::OUTSIDE => None,
            Tile::Wall(_) if maze.properties(cell).role == Some(Role::Exit) => Some(OPEN_DOOR),
            Tile::Wall(_) => Some(WALL),
            Tile::Door { .. }
                if maze.properties(cell).role == Some(Role::Secret) && openness(cell) == 0.0 =>
            {
                Some(WALL)
            }
            _ => Some(FLOOR),
        };
        for y in (min.y..max.y).step_by(stride) {
            let mut row = (min.x..max.x)
                .step_by(stride)
                .map(|x| (x, color(ivec2(x, y))))
                .peekable();
            while let Some((start, run)) = row.next() {
                while row.next_if(|&(_, next)| next == run).is_some() {}
                let end = ivec2(row.peek().map_or(max.x, |&(x, _)| x), y + stride as i32);
                if let Some(color) = run {
                    self.fill(ivec2(start, y).as_dvec2(), end.as_dvec2(), color, pen);
                }
            }
            for cell in (min.x..max.x).step_by(stride).map(|x| ivec2(x, y)) {
                if let Tile::Door { span, .. } = *maze.tile(cell) {
                    match maze.properties(cell).role {
                        Some(Role::Secret) => {}
                        Some(Role::Lock(key)) => {
                            self.draw_door(cell, span, openness(cell), key_color(key), pen)
                        }
                        _ => self.draw_door(cell, span, openness(cell), SHUT_DOOR, pen),
                    }
                }
            }
        }
    }

    fn draw_door(&self, cell: IVec2, span: Span, open: f64, color: Color, pen: &mut Pen<'_>) {
        let point = |along: f64, through: f64| {
            cell.as_dvec2() + DVec2::from(span.along_and_through(DVec2::new(along, through)))
        };
        self.fill(point(0.0, 0.4), point(open, 0.6), OPEN_DOOR, pen);
        self.fill(point(open, 0.25), point(1.0, 0.75), color, pen);
    }
}
