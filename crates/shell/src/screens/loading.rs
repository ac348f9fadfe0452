//! Shown while a save loads, which replays it from the start. The game below is paused.

use cub3d_store::saves::SaveSlot;

use crate::protocol::{Reply, ServiceRequest};
use crate::screen::{Effect, Message, MessageResult, Screen, ScreenContext};
use crate::shortcuts::ScreenKind;

pub(super) struct Loading;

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
    fn place(&self) -> ScreenKind {
        ScreenKind::Waiting
    }

    fn receive(&mut self, message: Message, _: &ScreenContext) -> MessageResult {
        match message {
            Message::Reply(Reply::Loaded(None)) => Ok(vec![Effect::Close]),
            Message::Reply(Reply::Loaded(Some(loaded))) => {
                Ok(vec![Effect::Send(Message::Resume(loaded))])
            }
            other => Err(other),
        }
    }
}
