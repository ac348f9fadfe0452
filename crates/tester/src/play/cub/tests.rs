use std::sync::Arc;

use cub3d_format::testing::seeded;
use glam::Vec2;
use image::{Rgba, RgbaImage};
use proptest::collection::vec;
use proptest::prelude::*;

use super::camera::Camera;
use super::collisions::is_squashed;
use super::pattern::{Channels, INKS};
use super::reading::Reading;
use crate::compare::{Distance, Spacing};

/// Rectangles of our own colours, as a title screen or a broken raycaster might have them.
fn collage() -> impl Strategy<Value = RgbaImage> {
    let rectangle = (0..INKS.len(), [0..90u32, 0..90u32], [1..90u32, 1..40u32]);
    (1..90u32, 1..90u32, vec(rectangle, 0..40)).prop_map(|(width, height, rectangles)| {
        RgbaImage::from_fn(width, height, |x, y| {
            let covers = |(_, [left, top], [across, down]): &&(usize, [u32; 2], [u32; 2])| {
                x.abs_diff(*left) < *across && y.abs_diff(*top) < *down
            };
            let ink = rectangles.iter().find(covers).map(|it| INKS[it.0]);
            let [red, green, blue] = ink.map_or([0; 3], |ink| ink.color());
            Rgba([red, green, blue, u8::MAX])
        })
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_picture_is_read_within_its_bounds(picture in collage()) {
        let camera = Camera {
            position: Vec2::splat(6.5),
            heading: 0.0,
            plane: 0.66,
            focal: 80.0,
            spacing: Spacing::AlongPlane,
            distance: Distance::Perpendicular,
            is_mirrored: false,
        };
        is_squashed(&picture, camera, Channels::AsGiven);
        let tallest = 2.0 * picture.height() as f32;
        if let Some(reading) = Reading::of(Arc::new(picture)) {
            prop_assert!(reading.heights().all(|(_, height)| (0.0..=tallest).contains(&height)));
            prop_assert!(!reading.differs_from(&reading));
            prop_assert!(camera.follow(&reading).is_none_or(|it| it.position.is_finite()));
            reading.has_whole_textures();
            reading.runs_across();
        }
    }
}
