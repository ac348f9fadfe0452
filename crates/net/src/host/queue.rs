//! A guest's commands on their way into the game, one a tick.
//!
//! When none has come in time, the last is repeated. The late ones then wait their turn, so the
//! queue grows as long as the line is unsteady. Commands that it has held without need are merged.

use std::collections::VecDeque;

use crate::limits::{Frames, SECOND};
use crate::wire_command::WireCommand;

/// How long a missing command is filled in. After that the player stands still.
const LONGEST_FILL: Frames = SECOND / 4;
/// The queue is shortened by what it has had to spare for this long.
const REVIEW_PERIOD: Frames = 2 * SECOND;
/// A queue that is longer than the first is left from a stall, and is cut to the second at once.
const STALLED_LENGTH: usize = 20;
const USUAL_LENGTH: usize = 3;

#[derive(Default)]
pub(super) struct CommandQueue {
    waiting: VecDeque<WireCommand>,
    last: WireCommand,
    /// How many ticks in a row have been filled in.
    filled: Frames,
    ticks_since_review: Frames,
    /// The fewest commands that have waited at a tick since the last review.
    shortest: Option<usize>,
}

impl CommandQueue {
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    pub fn push(&mut self, command: WireCommand) {
        self.waiting.push_back(command);
    }

    /// The command for this tick, and how many of the guest's are in it.
    pub fn pop(&mut self) -> (WireCommand, u8) {
        let count = self.count_to_take();
        let Some(merged) = self.waiting.drain(..count).reduce(WireCommand::merged_with) else {
            self.filled += 1;
            let is_brief = self.filled <= LONGEST_FILL;
            let filler = is_brief.then(|| self.last.continued());
            return (filler.unwrap_or_default(), 0);
        };
        self.filled = 0;
        self.last = merged;
        (merged, count as u8)
    }

    fn count_to_take(&mut self) -> usize {
        let length = self.waiting.len();
        let shortest = self.shortest.map_or(length, |least| least.min(length));
        self.ticks_since_review += 1;
        if length <= STALLED_LENGTH && self.ticks_since_review < REVIEW_PERIOD {
            self.shortest = Some(shortest);
            return length.min(1);
        }
        self.shortest = None;
        self.ticks_since_review = 0;
        if length > STALLED_LENGTH {
            length - USUAL_LENGTH
        } else {
            shortest.max(1).min(length)
        }
    }
}
