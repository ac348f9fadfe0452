//! The program's picture, beside what our engine makes of the same map.

use cub3d_engine::view::{View, Viewport};
use cub3d_format::{Loader, Rules};
use cub3d_game::{Game, Setup};
use cub3d_render::{Look, cpu_canvas};
use glam::UVec2;
use image::{Rgba, RgbaImage, imageops};

use super::checks::OurView;
use super::session::Evidence;
use crate::trial::FEATURES;

/// In pixels. A larger picture is shrunk.
const MAX_SIDE: f64 = 640.0;
const GAP: u32 = 8;

/// The program's picture is on the left. `None` if it showed none.
pub(super) fn side_by_side(evidence: &Evidence, view: OurView) -> Option<RgbaImage> {
    let theirs = evidence.picture.as_deref()?;
    let full = UVec2::from(theirs.dimensions()).as_dvec2();
    let scale = (MAX_SIDE / full.max_element()).min(1.0);
    let size = (full * scale).as_uvec2().max(UVec2::ONE);

    let level = Loader::new(Rules::Normal, FEATURES)
        .load(&evidence.map)
        .ok()?;
    let setup = Setup {
        position: view.position,
        angle: view.angle,
        ..Setup::default()
    };
    let game = Game::with_setup(&level, setup).unwrap_or_else(|_| Game::new(&level));
    // A field of view sets the height of walls, and a plane then their width.
    let fov_of = |focal: f64| 2.0 * (full.x / 2.0 / focal).atan().to_degrees();
    let viewport = Viewport {
        plane: view.lens.map(|(plane, _)| plane),
        ..Viewport::still(size, view.lens.map(|(_, focal)| fov_of(focal)))
    };
    let mut view = View::new(&level, false);
    let scene = view.compose(&game, &viewport);
    let ours = cpu_canvas(Look::Classic).picture(scene).ok()?;

    let mut both = RgbaImage::from_pixel(2 * size.x + GAP, size.y, Rgba([u8::MAX; 4]));
    imageops::replace(
        &mut both,
        &imageops::thumbnail(theirs, size.x, size.y),
        0,
        0,
    );
    imageops::replace(&mut both, &ours, (size.x + GAP).into(), 0);
    Some(both)
}
