//! Bare-knuckle boxing: the left fist guards while the right one punches.

use glam::vec3;

use super::hand::{self, Pose};
use super::view::{frame, seen_at};
use crate::kit::canvas::Canvas;
use crate::kit::model::place;

const CLENCHED: Pose = Pose {
    curls: [[80.0, 102.0, 62.0], [84.0, 100.0, 62.0], [86.0, 100.0, 62.0], [88.0, 98.0, 62.0]],
    thumb: [vec3(-4.7, -2.5, 4.9), vec3(-4.4, -5.2, 7.5), vec3(-2.0, -6.2, 8.4)],
    nail: vec3(-0.5, -1.0, 0.0),
};

/// Positions are given as for [`seen_at`], and the turn as for [`place`].
struct Arm {
    wrist: [f32; 3],
    turn: [f32; 3],
    elbow: [f32; 3],
}

const fn arm(wrist: [f32; 3], turn: [f32; 3], elbow: [f32; 3]) -> Arm {
    Arm { wrist, turn, elbow }
}

/// The left and the right arm in each frame.
#[rustfmt::skip]
const FRAMES: [[Arm; 2]; 6] = [
    [arm([72.0, 200.0, 38.0], [22.0, 48.0, -58.0], [25.0, 400.0, 27.0]), arm([246.0, 208.0, 33.0], [-22.0, 46.0, 52.0], [290.0, 420.0, 23.0])],
    [arm([80.0, 192.0, 40.0], [24.0, 48.0, -58.0], [30.0, 400.0, 28.0]), arm([262.0, 246.0, 29.0], [-16.0, 52.0, 66.0], [290.0, 480.0, 21.0])],
    [arm([66.0, 228.0, 36.0], [20.0, 50.0, -60.0], [25.0, 440.0, 26.0]), arm([218.0, 166.0, 36.0], [-24.0, 36.0, 32.0], [290.0, 380.0, 22.0])],
    [arm([60.0, 258.0, 34.0], [18.0, 52.0, -62.0], [25.0, 470.0, 25.0]), arm([186.0, 116.0, 44.0], [-22.0, 32.0, 10.0], [270.0, 310.0, 25.0])],
    [arm([64.0, 238.0, 35.0], [20.0, 50.0, -60.0], [25.0, 450.0, 26.0]), arm([206.0, 148.0, 40.0], [-24.0, 36.0, 26.0], [280.0, 350.0, 24.0])],
    [arm([69.0, 214.0, 37.0], [21.0, 49.0, -59.0], [25.0, 420.0, 27.0]), arm([232.0, 186.0, 35.0], [-23.0, 42.0, 42.0], [288.0, 400.0, 23.0])],
];

pub fn strip() -> Canvas {
    Canvas::strip(&FRAMES.map(|[left, right]| {
        let left = hand::left(CLENCHED, place(seen_at(left.wrist), left.turn), seen_at(left.elbow));
        let right = hand::right(CLENCHED, place(seen_at(right.wrist), right.turn), seen_at(right.elbow));
        frame(left.into_iter().chain(right).collect())
    }))
}
