//! The map from above, north up: a window round the player, or all of it.
//!
//! Either way only as many cells are looked at as fit the panel, so the cost does not grow with the
//! map.

mod cells;
mod legend;
mod map_view;
#[cfg(test)]
mod tests;

use cub3d_render::scene::{BLACK, Camera, Color};
use glam::{DVec2, Vec2};

pub(super) use self::cells::{CellPainter, EXIT, MapState, key_color};
pub(super) use self::map_view::MapView;

use self::map_view::{MARGIN, PANEL_SIDE};
use super::Viewport;
use super::pen::{ACCENT, Pen};

const VIEW_CONE: Color = [255, 232, 150, 170];

/// In units.
const ARROW_SIDE: f32 = 7.0;
const ARROW_OUTLINE_SIDE: f32 = 10.0;
/// The length of the view cone's edges, as a share of the small panel's side.
const CONE_SHARE: f32 = 0.48;
/// The share of the arrow that lies behind the player.
const ARROW_TAIL: f32 = 0.45;
/// In cells.
const DOT_REACH: f64 = 0.25;

/// Something to point out on the map.
#[derive(Clone, Copy)]
pub(super) struct MapDot {
    pub position: DVec2,
    pub color: Color,
}

/// Returns the mapping from cells to the screen that it used.
pub(super) fn draw(
    map_state: MapState<'_>,
    dots: impl Iterator<Item = MapDot>,
    camera: &Camera,
    viewport: &Viewport,
    pen: &mut Pen<'_>,
) -> MapView {
    let map_view = if viewport.whole_map {
        legend::draw(map_state.maze, pen);
        let mut below = pen.screen;
        below.cut_top(legend::height(map_state.maze, pen));
        MapView::whole(map_state.maze, below, pen)
    } else {
        MapView::around(camera.position, pen)
    };
    let margin = if viewport.whole_map { MARGIN } else { 0.0 };
    pen.panel(map_view.panel.grown(margin * pen.unit));
    CellPainter::new(map_state, &map_view).draw(pen);
    for MapDot { position, color } in dots {
        map_view.fill(position - DOT_REACH, position + DOT_REACH, color, pen);
    }
    draw_player(map_view.to_screen(camera.position), camera, pen);
    map_view
}

fn draw_player(at: Vec2, camera: &Camera, pen: &mut Pen<'_>) {
    let ahead = camera.forward;
    // Make the cone as long as fits in the small panel, whatever the field of view.
    let spread = pen.screen.size().x / 2.0 / camera.focal_across();
    let length = CONE_SHARE * PANEL_SIDE * pen.unit / spread.hypot(1.0);
    let width = 2.0 * length * spread;
    pen.directed_quad(pen.ui_art.beam, at, ahead * length, width, VIEW_CONE);
    for (side, color) in [(ARROW_OUTLINE_SIDE, BLACK), (ARROW_SIDE, ACCENT)] {
        let size = side * pen.unit;
        let tail = at - ahead * size * ARROW_TAIL;
        pen.directed_quad(pen.ui_art.arrow, tail, ahead * size, size, color);
    }
}
