//! What the host keeps about each guest, and the limits that it holds the guest to.

use super::queue::CommandQueue;
use crate::limits::{CHAT_BURST, Frames, LOADING_PATIENCE, MAX_UNCONFIRMED, PATIENCE, SECOND};
use crate::wire_command::WireCommand;

pub(super) struct Visitor {
    /// The guest is the host's own window, and may remove others.
    pub is_owner: bool,
    /// A guest enters the level with its first command, and so not before it can see.
    pub has_begun: bool,
    pub queue: CommandQueue,
    /// The frame of the last snapshot that the guest was sent. Earlier reports are out of date.
    pub snapshot_frame: Frames,
    /// The frame at which the guest is dropped, unless it reports a later one first.
    pub deadline: Frames,
    /// The frame at which the guest has all of its allowance for chat again.
    chat_rested_at: Frames,
}

impl Visitor {
    pub fn new(is_owner: bool) -> Self {
        Self {
            is_owner,
            has_begun: false,
            queue: CommandQueue::default(),
            snapshot_frame: 0,
            deadline: 0,
            chat_rested_at: 0,
        }
    }

    pub fn start_loading(&mut self, now: Frames) {
        self.snapshot_frame = now;
        self.deadline = now + LOADING_PATIENCE;
    }

    pub fn take_command(&mut self, command: WireCommand) -> Result<(), &'static str> {
        if self.queue.len() >= MAX_UNCONFIRMED {
            return Err("sent commands too fast");
        }
        self.has_begun = true;
        self.queue.push(command);
        Ok(())
    }

    /// A guest that has been loading keeps its long deadline until it has nearly caught up.
    pub fn take_report(&mut self, frame: Frames, now: Frames) -> Result<(), &'static str> {
        let lag = now
            .checked_sub(frame)
            .ok_or("reported a frame that is yet to come")?;
        let is_current = frame > self.snapshot_frame && lag < PATIENCE / 2;
        let least = if is_current { 0 } else { self.deadline };
        self.deadline = least.max(frame + PATIENCE);
        Ok(())
    }

    pub fn spend_chat(&mut self, now: Frames) -> Result<(), &'static str> {
        self.chat_rested_at = self.chat_rested_at.max(now) + SECOND;
        if self.chat_rested_at > now + CHAT_BURST * SECOND {
            return Err("chatted too fast");
        }
        Ok(())
    }
}
