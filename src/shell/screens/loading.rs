//! The wait for a save, which is played again from its start. The game below stands still.

use super::play::Play;
use super::title::TitleCard;
use crate::shell::protocol::{Reply, ServiceRequest};
use crate::shell::saves::SaveSlot;
use crate::shell::screen::{Effect, Message, Screen, Surroundings, Taken};
use crate::shell::shortcuts::Place;

pub(in crate::shell) struct Loading;

impl Loading {
    pub fn start(slot: SaveSlot) -> Vec<Effect> {
        vec![
            Effect::push(Self),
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
            Message::Reply(Reply::Loaded(Some(saved))) => {
                let is_at_start = saved.game.ticks() == 0;
                let briefing = TitleCard::briefing(&saved.game.level).filter(|_| is_at_start);
                let mut effects = Play::resume(*saved, around).instead_of_all();
                effects.extend(briefing.map(Effect::push));
                effects.push(Effect::say("Loaded"));
                Ok(effects)
            }
            other => Err(other),
        }
    }
}
