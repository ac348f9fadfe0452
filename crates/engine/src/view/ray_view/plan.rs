//! The grid from above, with a fan of the picture's rays and each step of the chosen one.

use cub3d_format::maze::Maze;
use cub3d_render::probe::Segment;
use cub3d_render::scene::{BLACK, Color, WHITE, openness};
use glam::{DVec2, Vec2, dvec2};

use super::chosen::{ChosenRay, SIDE_COLORS};
use crate::view::minimap::{CellPainter, MapState, MapView};
use crate::view::pen::{ACCENT, Pen, Rect};
use crate::view::relief::Relief;

const GRID_LINE: Color = [0, 0, 0, 110];
const FAN: Color = [255, 240, 190, 70];
const VISITED_CELL: Color = [255, 196, 72, 56];
const CAMERA: Color = [120, 240, 150, 255];

const FAN_RAYS: u32 = 64;
/// The most cells across the plan's shorter side. A larger map scrolls.
const MAX_CELLS: f64 = 20.0;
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
    let map_view = map_view(maze, scene.camera.position, panel);
    let openness_of = |cell| f64::from(openness(&scene.doors, cell));
    let map_state = MapState {
        maze,
        relief,
        openness: &openness_of,
        is_known: &|_| true,
    };
    CellPainter::new(map_state, &map_view).draw(pen);
    draw_grid(&map_view, pen);

    ray.follow(|segment| {
        for step in segment.steps() {
            let corner = step.cell.as_dvec2();
            map_view.fill(corner, corner + 1.0, VISITED_CELL, pen);
        }
    });
    for index in 0..FAN_RAYS {
        let column = index * (scene.size.x - 1) / (FAN_RAYS - 1);
        let draw = |segment| draw_segment(&segment, 1.0, FAN, &map_view, pen);
        ray.probe.follow(scene, column, draw);
    }
    ray.follow(|segment| draw_segment(&segment, pen.unit, ACCENT, &map_view, pen));
    draw_camera(ray, &map_view, pen);
    ray.follow(|segment| {
        for step in segment.steps() {
            let crossing = segment.point_at(step.depth);
            draw_dot(crossing, SIDE_COLORS[step.side], &map_view, pen);
        }
    });
}

/// The plan follows the player, but stops at the map's edges.
fn map_view(maze: &Maze, player: DVec2, panel: Rect) -> MapView {
    let cells = maze.cells.size().as_dvec2();
    let room = panel.size().as_dvec2();
    let fitting = (room / cells).min_element();
    let pixels_per_cell = fitting.max(room.min_element() / MAX_CELLS).floor().max(1.0);
    let reach = (room / 2.0 / pixels_per_cell).min(cells / 2.0);
    MapView {
        panel,
        center: player.clamp(reach, cells - reach),
        pixels_per_cell,
    }
}

fn draw_line(ends: [DVec2; 2], width: f32, color: Color, map_view: &MapView, pen: &mut Pen<'_>) {
    let ends = ends.map(|end| map_view.to_screen(end));
    pen.line(ends, width, map_view.panel, color);
}

fn draw_segment(
    segment: &Segment,
    width: f32,
    color: Color,
    map_view: &MapView,
    pen: &mut Pen<'_>,
) {
    let ends = [segment.depths.start, segment.depths.end].map(|depth| segment.point_at(depth));
    draw_line(ends, width, color, map_view, pen);
}

fn draw_grid(map_view: &MapView, pen: &mut Pen<'_>) {
    let reach = map_view.panel.size().as_dvec2() / 2.0 / map_view.pixels_per_cell;
    let min = (map_view.center - reach).floor();
    let max = (map_view.center + reach).ceil();
    let pixel = map_view.pixels_per_cell.recip();
    for x in min.x as i32..=max.x as i32 {
        let x = f64::from(x);
        map_view.fill(dvec2(x, min.y), dvec2(x + pixel, max.y), GRID_LINE, pen);
    }
    for y in min.y as i32..=max.y as i32 {
        let y = f64::from(y);
        map_view.fill(dvec2(min.x, y), dvec2(max.x, y + pixel), GRID_LINE, pen);
    }
}

/// Draws the camera's direction vector, and the camera plane across its tip.
fn draw_camera(ray: ChosenRay<'_>, map_view: &MapView, pen: &mut Pen<'_>) {
    let camera = &ray.scene.camera;
    let width = ray.scene.size.x as f32;
    let tip = |direction: Vec2| camera.position + direction.as_dvec2();
    let direction = [camera.position, tip(camera.forward)];
    let plane = [0.0, width].map(|x| tip(camera.ray_through(x, width)));
    for line in [direction, plane] {
        draw_line(line, pen.unit, CAMERA, map_view, pen);
    }
    draw_dot(camera.position, WHITE, map_view, pen);
}

fn draw_dot(point: DVec2, color: Color, map_view: &MapView, pen: &mut Pen<'_>) {
    let dot = Rect::around(map_view.to_screen(point), Vec2::splat(DOT_SIDE * pen.unit));
    pen.fill(dot.grown(1.0).clipped(map_view.panel), BLACK);
    pen.fill(dot.clipped(map_view.panel), color);
}
