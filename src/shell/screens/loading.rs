//! The wait for a save, which is played again from its start. The game below stands still.

use super::play::Play;
use super::title::TitleCard;
use crate::shell::protocol::{Reply, ServiceRequest};
use crate::shell::saves::{Claim, SaveSlot};
use crate::shell::screen::{Effect, Message, Screen, Surroundings, Taken};
use crate::shell::shortcuts::Place;

pub(super) struct Loading {
    slot: SaveSlot,
    /// That of the game below.
    claim: Claim,
}

impl Loading {
    pub fn start(slot: SaveSlot, claim: Claim) -> Vec<Effect> {
        vec![
            Effect::push(Self { slot, claim }),
            Effect::say("Loading"),
            Effect::service(ServiceRequest::Load(slot)),
        ]
    }
}

impl Screen for Loading {
    fn place(&self) -> Place {
        Place::Waiting
    }

    fn receive(&mut self, message: Message, around: &Surroundings) -> Taken {
        match message {
            Message::Reply(Reply::Loaded(None)) => Ok(vec![Effect::Close]),
            Message::Reply(Reply::Loaded(Some((saved, stamp)))) => {
                let is_at_start = saved.game.ticks() == 0;
                let briefing = TitleCard::briefing(&saved.game.level).filter(|_| is_at_start);
                // A run that goes back to another save of its level keeps its autosave.
                let claim = self.claim.clone();
                if self.slot.is_automatic() {
                    claim.set(stamp);
                }
                let mut effects = vec![Effect::Send(Message::Abandon)];
                effects.extend(Play::resume(*saved, claim, around).instead_of_all());
                effects.extend(briefing.map(Effect::push));
                effects.push(Effect::say("Loaded"));
                Ok(effects)
            }
            other => Err(other),
        }
    }
}
