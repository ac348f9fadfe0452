//! The wait for a quick save, which is played again from its start. The game below stands still.

use super::play::Play;
use crate::shell::protocol::Reply;
use crate::shell::screen::{Effect, Message, Screen, Surroundings, Taken};
use crate::shell::shortcuts::Place;

pub(in crate::shell) struct Loading;

impl Screen for Loading {
    fn place(&self) -> Place {
        Place::Waiting
    }

    fn receive(&mut self, message: Message, around: &Surroundings) -> Taken {
        match message {
            Message::Reply(Reply::QuickLoaded(None)) => Ok(vec![Effect::Close]),
            Message::Reply(Reply::QuickLoaded(Some(saved))) => {
                let mut effects = Play::resume(*saved, around).instead_of_all();
                effects.push(Effect::say("Loaded"));
                Ok(effects)
            }
            other => Err(other),
        }
    }
}
