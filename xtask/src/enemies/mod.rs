//! The keep's garrison. Each enemy is a model that is posed for an [`Action`] and then rendered.
//!
//! Models face the eye, along -z. Of a pair of limbs, the first is the one on the eye's left.

mod body;
pub mod cultist;
mod figure;
pub mod gargoyle;
pub mod guard;
pub mod hound;
pub mod knight;
pub mod lich;
pub mod player;
mod skeleton;
pub mod warden;

use glam::{Affine3A, Vec3};

use crate::kit::canvas::Canvas;
use crate::kit::model::place;
use crate::kit::stage::Stage;
use figure::Figure;

const DIRECTIONS: usize = 8;
const STEPS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    /// One of the steps of the walk, of which the first is also standing.
    Walk(usize),
    Threaten,
    Aim,
    Strike,
    Flinch,
    Stagger,
    Buckle,
    Fall,
    Land,
    Corpse,
}

impl Action {
    /// What follows the walk in a strip.
    const FACING_THE_EYE: [Self; 9] = [
        Self::Threaten,
        Self::Aim,
        Self::Strike,
        Self::Flinch,
        Self::Stagger,
        Self::Buckle,
        Self::Fall,
        Self::Land,
        Self::Corpse,
    ];

    fn is_attack(self) -> bool {
        matches!(self, Self::Threaten | Self::Aim | Self::Strike)
    }

    fn is_down(self) -> bool {
        matches!(self, Self::Land | Self::Corpse)
    }
}

/// Every frame of one enemy; `figure` is given the floor to put it on. The feet nearest the eye
/// need `margin` units below that floor's origin.
fn sprite_sheet(side: u32, margin: f32, figure: fn(Action, Affine3A) -> Figure) -> Canvas {
    let stage = Stage::new(side);
    let mut frames = walk(&stage, margin, |step, floor| {
        figure(Action::Walk(step), floor)
    });
    for action in Action::FACING_THE_EYE {
        // Seen edge on, a body on the floor would be a mere line.
        let floor = if action.is_down() {
            stage.floor(margin + 2.3, 13.0)
        } else {
            stage.floor(margin, 0.0)
        };
        frames.push(figure(action, floor).render(&stage));
    }
    Canvas::strip(&frames)
}

/// Each step of the walk, seen from each direction.
fn walk(stage: &Stage, margin: f32, figure: impl Fn(usize, Affine3A) -> Figure) -> Vec<Canvas> {
    let mut frames = Vec::new();
    for direction in 0..DIRECTIONS {
        let yaw = -360.0 * direction as f32 / DIRECTIONS as f32;
        let floor = stage.floor(margin, 0.0) * place(Vec3::ZERO, [yaw, 0.0, 0.0]);
        for step in 0..STEPS {
            frames.push(figure(step, floor).render(stage));
        }
    }
    frames
}
