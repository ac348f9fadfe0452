//! The climber, in a yellow parka. Her hair is a layer of its own, for the engine to tint.

use glam::{Vec2, uvec2, vec2};

use super::SNOW;
use crate::kit::canvas::Canvas;
use crate::kit::cel::{Cel, FRAME, GOLD, INK, LEATHER, SKIN, Tones, WHITE, picture, sprites};
use crate::kit::color::{Color, palette, rgb};
use crate::kit::sdf2::{ellipse, polygon, polyline, rect};

const TROUSERS: Tones = palette([0x30285c, 0x484488, 0x6468b4, 0x8c94d8]);
const PACK: Tones = palette([0x14484c, 0x1c7470, 0x30a490, 0x70d4b0]);
const HAIR: Tones = palette([0x888888, 0xb0b0b0, 0xdcdcdc, 0xffffff]);
const HAIR_OUTLINE: Color = rgb(0x505050);

/// The pointed ends of her hair, from the nape round to the fringe.
#[rustfmt::skip]
const LOCKS: &[[f32; 2]] = &[
    [9.0, 7.0], [7.8, 12.0], [8.5, 17.5], [10.5, 15.0], [12.5, 18.0], [13.2, 11.0], [15.5, 8.8],
    [16.5, 10.8], [20.0, 8.2], [21.0, 10.6], [23.5, 8.5], [26.5, 12.0], [25.5, 7.5], [22.0, 5.5],
];
const BLUSH: Color = rgb(0xf89484);
const LIPS: Color = rgb(0xb85850);

struct ClimberPose {
    /// From where the head is when she stands.
    head: Vec2,
    /// From where the features are when she looks ahead.
    gaze: Vec2,
    /// The far one, then the near one.
    hands: [[f32; 2]; 2],
    feet: [[f32; 2]; 2],
}

const fn pose([x, y]: [f32; 2], hands: [[f32; 2]; 2], feet: [[f32; 2]; 2]) -> ClimberPose {
    ClimberPose {
        head: vec2(x, y),
        gaze: Vec2::ZERO,
        hands,
        feet,
    }
}

const STANDING: [[f32; 2]; 2] = [[20.5, 30.2], [13.5, 30.2]];

/// Idle, four of running, jump, fall, wall slide, look up and crouch.
const POSES: [ClimberPose; 10] = [
    pose([0.0, 0.0], [[23.5, 24.5], [13.0, 25.0]], STANDING),
    pose(
        [1.0, 0.0],
        [[25.0, 22.0], [10.0, 24.0]],
        [[9.5, 28.5], [23.0, 30.2]],
    ),
    pose(
        [1.0, -1.0],
        [[23.0, 23.5], [14.5, 24.5]],
        [[13.5, 27.5], [17.5, 30.2]],
    ),
    pose(
        [1.0, 0.0],
        [[12.0, 24.0], [22.0, 23.0]],
        [[23.5, 30.2], [10.0, 28.5]],
    ),
    pose(
        [1.0, -1.0],
        [[22.0, 24.0], [17.5, 24.5]],
        [[17.5, 30.2], [13.5, 27.5]],
    ),
    pose(
        [0.0, -1.0],
        [[26.0, 17.5], [10.0, 24.0]],
        [[22.5, 26.5], [12.5, 30.2]],
    ),
    ClimberPose {
        gaze: Vec2::Y,
        ..pose(
            [0.0, 0.0],
            [[26.5, 19.0], [7.5, 19.5]],
            [[22.5, 30.2], [12.0, 28.5]],
        )
    },
    ClimberPose {
        gaze: Vec2::NEG_X,
        ..pose(
            [-1.0, 0.0],
            [[26.0, 15.0], [26.0, 21.5]],
            [[25.0, 26.5], [24.0, 30.2]],
        )
    },
    ClimberPose {
        gaze: vec2(0.0, -2.0),
        ..pose([-1.0, -1.0], [[23.5, 24.5], [13.0, 25.0]], STANDING)
    },
    ClimberPose {
        gaze: Vec2::Y,
        ..pose(
            [1.0, 5.0],
            [[25.5, 28.0], [15.0, 28.0]],
            [[22.5, 30.2], [11.5, 30.2]],
        )
    },
];

pub fn body() -> Canvas {
    sprites(POSES.len(), |cel, frame| {
        let pose = &POSES[frame];
        let chest = vec2(16.5, 22.5) + pose.head * vec2(0.5, 0.7);
        let [far_hand, near_hand] = pose.hands;
        let [far_foot, near_foot] = pose.feet;
        arm(cel, chest + vec2(3.0, -1.2), far_hand);
        leg(cel, chest + vec2(2.0, 2.5), far_foot);
        leg(cel, chest + vec2(-2.0, 2.5), near_foot);
        torso(cel, chest);
        arm(cel, chest + vec2(-2.0, -1.2), near_hand);
        cel.at(cel.p - pose.head, |cel| face(cel, pose.gaze));
    })
}

fn arm(cel: &mut Cel, shoulder: Vec2, hand: [f32; 2]) {
    cel.tube(&[shoulder.into(), hand], 1.9, GOLD);
    cel.ball(hand, [2.0; 2], PACK);
}

fn leg(cel: &mut Cel, hip: Vec2, foot: [f32; 2]) {
    let ankle = [foot[0] - 0.7, foot[1] - 1.0];
    cel.tube(&[hip.into(), ankle], 2.1, TROUSERS);
    cel.ball(foot, [3.0, 1.8], LEATHER);
}

fn torso(cel: &mut Cel, chest: Vec2) {
    cel.form(3.0, PACK, |p| {
        rect(p - chest, [-8.5, -2.0], [-5.0, 1.5]) - 2.0
    });
    cel.form(3.5, GOLD, |p| {
        rect(p - chest, [-3.0, -2.0], [3.5, 1.5]) - 2.4
    });
    let zip = (chest + vec2(2.0, -2.0)).round();
    cel.stamp(zip.into(), &["0"; 5], &GOLD);
}

fn face(cel: &mut Cel, gaze: Vec2) {
    cel.tube(&[[12.0, 18.3], [21.5, 18.8]], 1.7, SNOW);
    cel.form(2.2, SKIN, |p| ellipse(p, [17.5, 12.3], [7.8, 6.4]));
    let corner = vec2(15.0, 12.0) + gaze;
    let features = [".10...10", ".00...00", ".00...00", "22......", "....33.."];
    cel.stamp(corner.into(), &features, &[INK, WHITE, BLUSH, LIPS]);
}

pub fn hair() -> Canvas {
    Canvas::animation(POSES.len(), |frame| {
        picture(FRAME, |cel| hairdo(cel, &POSES[frame])).outlined(HAIR_OUTLINE)
    })
}

fn hairdo(cel: &mut Cel, pose: &ClimberPose) {
    cel.p -= pose.head;
    cel.ball([7.0, 11.0], [3.0, 3.6], HAIR);
    cel.form(4.0, HAIR, |p| {
        let sweep = pose.gaze.min(Vec2::ZERO) * 0.5;
        let locks = polygon(p - sweep, LOCKS) - 0.3;
        let crown = ellipse(p, [16.5, 10.5], [9.0, 6.6]).max(p.y - 8.0);
        crown.min(locks)
    });
    let side_strand = polyline(cel.p, &[[14.5, 8.0], [12.0, 10.0], [11.0, 13.0]]);
    let fringe_strand = polyline(cel.p, &[[20.5, 6.5], [18.5, 8.5]]);
    cel.fill(side_strand.min(fringe_strand) - 0.5, HAIR[1]);
    let shine = ["...333.3", ".33.....", "3......."];
    cel.stamp([11.0, 5.0], &shine, &HAIR);
}

/// It has no outline, so that a chain of them reads as one lock.
pub fn tuft() -> Canvas {
    picture(uvec2(16, 16), |cel| cel.ball([8.0; 2], [7.6; 2], HAIR))
}
