//! What lies over the view in the editor's 3D mode.

use cub3d_engine::view::pen::ACCENT;
use cub3d_render::scene::Camera;
use glam::{DVec3, Vec2, Vec3, vec2};

use super::picker;
use super::state::{ButtonGroup, FlightUi, List};
use super::widgets::Widgets;

/// In cells. Lines are cut off at this depth.
const NEAREST: f32 = 0.02;

pub(super) fn draw_outline(corners: &[DVec3], camera: Camera, widgets: &mut Widgets<'_, '_>) {
    let panes = widgets.editor.panes;
    // To the right, upwards and ahead.
    let seen = |point: &DVec3| {
        let offset = (point.truncate() - camera.position).as_vec2();
        let up = point.z as f32 - camera.height;
        Vec3::new(
            offset.dot(camera.forward.perp()),
            up,
            offset.dot(camera.forward),
        )
    };
    let middle = vec2(panes.screen.x as f32 / 2.0, camera.horizon(panes.screen));
    let pixel = |point: Vec3| -> Vec2 { middle + vec2(point.x, -point.y) * camera.focal / point.z };
    let points = Vec::from_iter(corners.iter().map(seen));
    for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
        if from.z.max(to.z) > NEAREST {
            let at_nearest = from.lerp(to, (NEAREST - from.z) / (to.z - from.z));
            let ends = [from, to].map(|end| pixel(if end.z < NEAREST { at_nearest } else { end }));
            widgets.pen.line(ends, 2.0 * panes.unit, panes.grid, ACCENT);
        }
    }
}

pub(super) fn draw_panels(flight: &FlightUi<'_>, widgets: &mut Widgets<'_, '_>) {
    let panes = widgets.editor.panes;
    if let Some(room) = widgets.panel(panes.palette) {
        picker::draw_images(List::Images, flight.folders, flight.image, room, widgets);
    }
    if let Some(mut room) = widgets.panel(panes.toolbar) {
        let groups = [ButtonGroup::FlightTools, ButtonGroup::FlightFile];
        for groups in groups.chunks(if panes.tab.is_some() { 1 } else { groups.len() }) {
            let row = room.cut_top(widgets.row_height());
            widgets.groups(row, groups);
        }
    }
}
