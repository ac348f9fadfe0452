//! Sound: what a game's events sound like from where the player is.

#[cfg(feature = "audio")]
mod mixer;
#[cfg(all(feature = "audio", target_os = "linux"))]
mod pulse;
#[cfg(feature = "audio")]
mod synth;

use std::mem::discriminant;
use std::sync::mpsc::{self, Receiver, Sender};

use glam::DVec2;

use crate::Game;
use crate::format::maze::Pose;
use crate::game::events::{Event, EventKind};

/// In cells: where a sound is half as loud, in first person and seen from above.
const HALF_LOUD: [f64; 2] = [5.0, 24.0];

/// One sound to play.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(
    not(feature = "audio"),
    expect(dead_code, reason = "only the mixer reads it")
)]
struct Cue {
    kind: EventKind,
    /// From 0 to 1.
    loudness: f32,
    /// From -1, left, to 1.
    side: f32,
}

/// The mixer has a thread of its own, so a slow or missing sound server never holds up the game.
pub(super) struct Audio {
    cues: Sender<Cue>,
    failure: Receiver<String>,
}

impl Audio {
    pub fn start() -> Self {
        let ((cues, queue), (report, failure)) = (mpsc::channel(), mpsc::channel());
        #[cfg(feature = "audio")]
        std::thread::spawn(move || {
            mixer::run(&queue)
                .map_err(|cause| report.send(format!("playing without sound: {cause}")))
        });
        #[cfg(not(feature = "audio"))]
        drop((queue, report));
        Self { cues, failure }
    }

    /// Why there is no sound, once.
    pub fn take_warning(&self) -> Option<String> {
        self.failure.try_recv().ok()
    }

    /// Plays what happened in the game's last tick. `heading` is the way that the player looks, unless from above.
    pub fn play(&self, game: &Game, heading: Option<f64>, volume: f64) {
        // With nobody listening, sending fails, and that has been reported.
        cues(game, heading, volume).for_each(|cue| _ = self.cues.send(cue));
    }
}

fn cues(game: &Game, heading: Option<f64>, volume: f64) -> impl Iterator<Item = Cue> {
    let ear = Pose {
        position: DVec2::from(game.position()),
        angle: heading.unwrap_or(0.0),
    };
    let half_loud = HALF_LOUD[usize::from(heading.is_none())];
    let mut new: Vec<Event> = Vec::new();
    // Seven pellets on a wall are one sound, not one that is seven times as loud.
    for event in game.events.iter().filter(|event| event.age == 0) {
        if new
            .iter()
            .all(|other| discriminant(&other.kind) != discriminant(&event.kind))
        {
            new.push(event);
        }
    }
    new.into_iter().map(move |event| {
        let offset = event.position - ear.position;
        let distance = if event.kind == EventKind::Hurt {
            0.0
        } else {
            offset.length()
        };
        // What is right at the ear has no side.
        let side = 0.85 * offset.dot(ear.forward().perp()) / offset.length().max(half_loud / 3.0);
        Cue {
            kind: event.kind,
            loudness: (volume * volume / (1.0 + (distance / half_loud).powi(2))) as f32,
            side: side as f32,
        }
    })
}
