//! What a game's events sound like from where the player is.

use std::mem::discriminant;

use glam::DVec2;

use crate::Game;
use crate::format::maze::Pose;
use crate::game::events::{Event, EventKind};

/// In cells: where a sound is half as loud.
const HALF_LOUD_IN_FIRST_PERSON: f64 = 5.0;
const HALF_LOUD_FROM_ABOVE: f64 = 24.0;
/// Nothing is heard by one ear alone.
const WIDEST_PAN: f64 = 0.85;

/// One sound to play.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(
    not(feature = "audio"),
    expect(dead_code, reason = "only the mixer reads it")
)]
pub(crate) struct Cue {
    pub kind: EventKind,
    /// From 0 to 1.
    pub loudness: f32,
    /// From -1, left, to 1.
    pub pan: f32,
}

/// For the game's last tick. `heading` is the way that the player looks, unless from above.
pub(crate) fn cues(game: &Game, heading: Option<f64>, volume: f64) -> Vec<Cue> {
    let ear = Pose {
        position: DVec2::from(game.position()),
        angle: heading.unwrap_or(0.0),
    };
    let half_loud = match heading {
        Some(_) => HALF_LOUD_IN_FIRST_PERSON,
        None => HALF_LOUD_FROM_ABOVE,
    };
    let cue_of = |event: Event| {
        let offset = event.position - ear.position;
        let distance = if event.kind == EventKind::Hurt {
            0.0
        } else {
            offset.length()
        };
        let loudness = volume * volume / (1.0 + (distance / half_loud).powi(2));
        // What is right at the ear has no side.
        let side = offset.dot(ear.forward().perp()) / offset.length().max(half_loud / 3.0);
        Cue {
            kind: event.kind,
            loudness: loudness as f32,
            pan: (WIDEST_PAN * side) as f32,
        }
    };
    let mut cues: Vec<Cue> = Vec::new();
    for event in game.events.iter().filter(|event| event.age == 0) {
        // Seven pellets on a wall are one sound, not one that is seven times as loud.
        if cues
            .iter()
            .all(|cue| discriminant(&cue.kind) != discriminant(&event.kind))
        {
            cues.push(cue_of(event));
        }
    }
    cues
}
