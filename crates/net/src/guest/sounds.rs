//! Chooses the events that a guest hears, so that a rollback plays none twice.
//!
//! What the guest does itself is heard when it is first predicted. All else is heard when it is
//! confirmed, which happens once.

use std::collections::VecDeque;
use std::mem::discriminant;

use cub3d_game::events::EventKind;
use cub3d_game::{Event, Game, PlayerId};

/// In ticks. No two sounds of a kind that a player makes are this close. One that seems to be is
/// the same sound, which the host has put later.
const SHORTEST_GAP: u64 = 15;
/// While nobody listens, only so many of the latest events are kept.
const MAX_WAITING: usize = 64;

#[derive(Default)]
pub(super) struct Sounds {
    waiting: VecDeque<Event>,
    /// How many ticks have been predicted.
    now: u64,
    /// The guest's own recent sounds, each with when it was heard.
    recent: Vec<(EventKind, u64)>,
}

fn is_own_doing(event: &Event, seat: Option<PlayerId>) -> bool {
    use EventKind::{Attack, Empty, Leap, Step, Thud, Warp};
    let is_immediate = matches!(event.kind, Attack(_) | Empty | Step | Leap | Thud | Warp);
    is_immediate && seat.is_some() && event.subject() == seat
}

impl Sounds {
    pub fn hear_confirmed(&mut self, game: &Game, seat: Option<PlayerId>) {
        self.waiting
            .extend(game.events().filter(|event| !is_own_doing(event, seat)));
        self.waiting
            .drain(..self.waiting.len().saturating_sub(MAX_WAITING));
    }

    /// Call once for each new tick of the prediction, and not for those that are played again.
    pub fn hear_predicted(&mut self, game: &Game, seat: Option<PlayerId>) {
        self.now += 1;
        self.recent
            .retain(|&(_, heard)| self.now - heard < SHORTEST_GAP);
        for event in game.events().filter(|event| is_own_doing(event, seat)) {
            let is_alike =
                |(kind, _): &(EventKind, u64)| discriminant(kind) == discriminant(&event.kind);
            if !self.recent.iter().any(is_alike) {
                self.recent.push((event.kind, self.now));
                self.waiting.push_back(event);
            }
        }
    }

    pub fn take(&mut self) -> Vec<Event> {
        self.waiting.drain(..).collect()
    }
}
