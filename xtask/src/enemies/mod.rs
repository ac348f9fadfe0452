//! The keep's garrison. Each enemy is a model that is posed for an [`Action`] and then rendered.
//!
//! Models face the eye, along -z. Of a pair of limbs, the first is the one on the eye's left.

pub mod automaton;
mod body;
pub mod cinder;
pub mod cultist;
mod figure;
pub mod gargoyle;
pub mod guard;
pub mod hound;
pub mod knight;
pub mod lich;
pub mod player;
pub mod player_weapons;
mod shading;
mod skeleton;
pub mod warden;

use std::array;

use glam::{Affine3A, Vec3};

use crate::kit::canvas::Canvas;
use crate::kit::model::place;
use crate::kit::stage::Stage;
use figure::Figure;

/// The side of a frame, in pixels, for all but the bosses.
const SIDE: u32 = 192;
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
    /// What follows the walk in an enemy's strip.
    const COMBAT: [Self; 4] = [Self::Threaten, Self::Aim, Self::Strike, Self::Flinch];
    /// What a strip ends with.
    const DEATH: [Self; 5] = [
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
    let actions = [Action::COMBAT.as_slice(), &Action::DEATH].concat();
    walk_then(&actions, &Stage::new(side), margin, figure)
}

/// Each step of the walk from each direction, then each of `actions` facing the eye.
fn walk_then(
    actions: &[Action],
    stage: &Stage,
    margin: f32,
    figure: fn(Action, Affine3A) -> Figure,
) -> Canvas {
    let mut frames = Vec::new();
    for floor in turned_floors(stage, margin) {
        for step in 0..STEPS {
            frames.push(figure(Action::Walk(step), floor).render(stage));
        }
    }
    for &action in actions {
        // Seen edge on, a body on the floor would be a mere line.
        let floor = if action.is_down() {
            stage.floor(margin + 2.3, 13.0)
        } else {
            stage.floor(margin, 0.0)
        };
        frames.push(figure(action, floor).render(stage));
    }
    Canvas::strip(&frames)
}

/// The floor, turned to each direction in the order of a strip.
fn turned_floors(stage: &Stage, margin: f32) -> [Affine3A; DIRECTIONS] {
    array::from_fn(|direction| {
        let yaw = -360.0 * direction as f32 / DIRECTIONS as f32;
        stage.floor(margin, 0.0) * place(Vec3::ZERO, [yaw, 0.0, 0.0])
    })
}
