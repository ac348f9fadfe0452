//! A yes-or-no question for the user. The answer goes to the screen below.

use cub3d_ui::{Card, CardRow};

use crate::screen::{Effect, Message, MessageResult, Screen, ScreenContext, Topic};
use crate::shortcuts::{Intent, ScreenKind};

pub(super) struct Question {
    pub topic: Topic,
    pub heading: &'static str,
    pub text: &'static str,
    /// What each answer does.
    pub yes: &'static str,
    pub no: &'static str,
}

impl Screen for Question {
    fn place(&self) -> ScreenKind {
        ScreenKind::QuestionCard
    }

    fn receive(&mut self, message: Message, _: &ScreenContext) -> MessageResult {
        match message {
            Message::Intent(intent @ (Intent::Yes | Intent::No)) => {
                let answer = Message::Answer(self.topic, intent == Intent::Yes);
                Ok(vec![Effect::Close, Effect::Send(answer)])
            }
            other => Err(other),
        }
    }

    fn card(&self, context: &ScreenContext) -> Option<Card> {
        let keys = context.keys_at(self.place());
        let answers = [(Intent::Yes, self.yes), (Intent::No, self.no)];
        Some(Card {
            heading: Some(self.heading.into()),
            subtitle: self.text.into(),
            rows: answers
                .map(|(intent, does)| CardRow::new(keys.label(intent), does))
                .into(),
            prompt: keys.prompt(&[(Intent::Quit, "quits, and keeps the work")]),
            ..Card::default()
        })
    }
}
