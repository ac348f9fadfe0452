//! The left fist guards while the right one punches.

use glam::{Affine3A, vec3};

use super::hand::{self, HandPose};
use super::view::{frame, seen_at};
use crate::kit::canvas::Canvas;
use crate::kit::model::place;

const CLENCHED: HandPose = HandPose {
    curls: [
        [80.0, 102.0, 62.0],
        [84.0, 100.0, 62.0],
        [86.0, 100.0, 62.0],
        [88.0, 98.0, 62.0],
    ],
    thumb: [
        vec3(-4.7, -1.8, 4.4),
        vec3(-5.0, -3.8, 7.0),
        vec3(-3.5, -5.6, 8.5),
    ],
    nail: vec3(-0.5, -1.0, 0.0),
    heel: vec3(1.5, -0.8, 2.2),
};

/// Positions are given as for [`seen_at`], and the turn as for [`place`].
struct Arm {
    wrist: [f32; 3],
    turn: [f32; 3],
    elbow: [f32; 3],
}

impl Arm {
    fn placement(&self) -> Affine3A {
        place(seen_at(self.wrist), self.turn)
    }
}

const fn arm(wrist: [f32; 3], turn: [f32; 3], elbow: [f32; 3]) -> Arm {
    Arm { wrist, turn, elbow }
}

/// The left and the right arm in each frame.
#[rustfmt::skip]
const FRAMES: [[Arm; 2]; 6] = [
    [arm([64.0, 196.0, 38.0], [14.0, 56.0, -34.0], [25.0, 400.0, 29.0]),
     arm([254.0, 198.0, 35.0], [-14.0, 56.0, 30.0], [285.0, 420.0, 25.0])],
    [arm([72.0, 182.0, 41.0], [16.0, 52.0, -32.0], [28.0, 390.0, 30.0]),
     arm([262.0, 238.0, 31.0], [-8.0, 58.0, 36.0], [285.0, 480.0, 22.0])],
    [arm([58.0, 228.0, 39.0], [12.0, 54.0, -32.0], [25.0, 440.0, 28.0]),
     arm([222.0, 172.0, 35.0], [-20.0, 44.0, 20.0], [285.0, 380.0, 22.0])],
    [arm([54.0, 262.0, 37.0], [10.0, 56.0, -34.0], [25.0, 470.0, 27.0]),
     arm([188.0, 124.0, 39.0], [-22.0, 38.0, 8.0], [270.0, 320.0, 23.0])],
    [arm([56.0, 240.0, 38.0], [12.0, 54.0, -32.0], [25.0, 450.0, 28.0]),
     arm([208.0, 152.0, 38.0], [-20.0, 42.0, 16.0], [278.0, 350.0, 24.0])],
    [arm([61.0, 208.0, 39.0], [13.0, 53.0, -31.0], [25.0, 420.0, 29.0]),
     arm([236.0, 178.0, 36.0], [-17.0, 48.0, 22.0], [284.0, 400.0, 24.0])],
];

pub fn strip() -> Canvas {
    Canvas::strip(&FRAMES.map(|[left, right]| {
        let left = hand::left(CLENCHED, left.placement(), seen_at(left.elbow));
        let right = hand::right(CLENCHED, right.placement(), seen_at(right.elbow));
        frame(left.into_iter().chain(right).collect())
    }))
}
