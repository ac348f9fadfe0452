//! The grid from above, with a fan of the picture's rays and each step of the chosen one.

use cub3d_format::maze::Maze;
use cub3d_render::probe::Segment;
use cub3d_render::scene::{BLACK, Color, WHITE, openness};
use glam::{DVec2, Vec2, dvec2};

use super::chosen::{ChosenRay, SIDE_COLORS};
use crate::view::minimap::{CellPainter, Chart, Survey};
use crate::view::pen::{ACCENT, Pen, Rect};
use crate::view::relief::Relief;

const GRID_LINE: Color = [0, 0, 0, 110];
const FAN: Color = [255, 240, 190, 70];
const VISITED_CELL: Color = [255, 196, 72, 56];
const CAMERA: Color = [120, 240, 150, 255];

const FAN_RAYS: u32 = 64;
/// The most cells across the plan's shorter side. A larger map scrolls.
const MOST_CELLS: f64 = 20.0;
/// In units.
const MARGIN: f32 = 4.0;
const DOT_SIDE: f32 = 3.0;

pub(super) fn draw(
    maze: &Maze,
    relief: Option<Relief<'_>>,
    ray: ChosenRay<'_>,
    room: Rect,
    pen: &mut Pen<'_>,
) {
    let scene = ray.scene;
    let panel = room.grown(-MARGIN * pen.unit);
    if panel.size().min_element() < 1.0 {
        return;
    }
    let chart = chart(maze, scene.camera.position, panel);
    let openness_of = |cell| f64::from(openness(&scene.doors, cell));
    let survey = Survey {
        maze,
        relief,
        openness: &openness_of,
        is_known: &|_| true,
    };
    CellPainter::new(survey, &chart).draw(pen);
    draw_grid(&chart, pen);

    ray.follow(|segment| {
        for step in segment.steps() {
            let corner = step.cell.as_dvec2();
            chart.fill(corner, corner + 1.0, VISITED_CELL, pen);
        }
    });
    for index in 0..FAN_RAYS {
        let column = index * (scene.size.x - 1) / (FAN_RAYS - 1);
        let draw = |segment| draw_segment(&segment, 1.0, FAN, &chart, pen);
        ray.probe.follow(scene, column, draw);
    }
    ray.follow(|segment| draw_segment(&segment, pen.unit, ACCENT, &chart, pen));
    draw_camera(ray, &chart, pen);
    ray.follow(|segment| {
        for step in segment.steps() {
            let crossing = segment.point_at(step.depth);
            draw_dot(crossing, SIDE_COLORS[step.side], &chart, pen);
        }
    });
}

/// The plan follows the player, but stops at the map's edges.
fn chart(maze: &Maze, player: DVec2, panel: Rect) -> Chart {
    let cells = maze.cells.size().as_dvec2();
    let room = panel.size().as_dvec2();
    let fitting = (room / cells).min_element();
    let pixels_per_cell = fitting
        .max(room.min_element() / MOST_CELLS)
        .floor()
        .max(1.0);
    let reach = (room / 2.0 / pixels_per_cell).min(cells / 2.0);
    Chart {
        panel,
        center: player.clamp(reach, cells - reach),
        pixels_per_cell,
    }
}

fn draw_line(ends: [DVec2; 2], width: f32, color: Color, chart: &Chart, pen: &mut Pen<'_>) {
    let ends = ends.map(|end| chart.to_screen(end));
    pen.line(ends, width, chart.panel, color);
}

fn draw_segment(segment: &Segment, width: f32, color: Color, chart: &Chart, pen: &mut Pen<'_>) {
    let ends = [segment.depths.start, segment.depths.end].map(|depth| segment.point_at(depth));
    draw_line(ends, width, color, chart, pen);
}

fn draw_grid(chart: &Chart, pen: &mut Pen<'_>) {
    let reach = chart.panel.size().as_dvec2() / 2.0 / chart.pixels_per_cell;
    let min = (chart.center - reach).floor();
    let max = (chart.center + reach).ceil();
    let pixel = chart.pixels_per_cell.recip();
    for x in min.x as i32..=max.x as i32 {
        let x = f64::from(x);
        chart.fill(dvec2(x, min.y), dvec2(x + pixel, max.y), GRID_LINE, pen);
    }
    for y in min.y as i32..=max.y as i32 {
        let y = f64::from(y);
        chart.fill(dvec2(min.x, y), dvec2(max.x, y + pixel), GRID_LINE, pen);
    }
}

/// Draws the camera's direction vector, and the camera plane across its tip.
fn draw_camera(ray: ChosenRay<'_>, chart: &Chart, pen: &mut Pen<'_>) {
    let camera = &ray.scene.camera;
    let width = ray.scene.size.x as f32;
    let tip = |direction: Vec2| camera.position + direction.as_dvec2();
    let direction = [camera.position, tip(camera.forward)];
    let plane = [0.0, width].map(|x| tip(camera.ray_through(x, width)));
    for line in [direction, plane] {
        draw_line(line, pen.unit, CAMERA, chart, pen);
    }
    draw_dot(camera.position, WHITE, chart, pen);
}

fn draw_dot(point: DVec2, color: Color, chart: &Chart, pen: &mut Pen<'_>) {
    let dot = Rect::around(chart.to_screen(point), Vec2::splat(DOT_SIDE * pen.unit));
    pen.fill(dot.grown(1.0).clipped(chart.panel), BLACK);
    pen.fill(dot.clipped(chart.panel), color);
}
