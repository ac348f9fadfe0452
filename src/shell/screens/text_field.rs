//! One line of typing. What is accepted goes to the screen below as [`Message::Typed`].

use crate::shell::screen::{Effect, Interaction, Message, Screen, Surroundings, Taken};
use crate::shell::shortcuts::{Intent, Place};
use crate::view::Card;

/// In characters. Of a longer text the end is shown, where the typing is.
const MOST_SHOWN: usize = 48;

pub(super) struct TextField {
    pub heading: String,
    pub hint: &'static str,
    pub text: String,
}

impl Screen for TextField {
    fn place(&self) -> Place {
        Place::Typing
    }

    fn interact(&mut self, interaction: Interaction, _: &Surroundings) -> Vec<Effect> {
        if let Interaction::Press(press) = interaction
            && !press.modifiers.command
        {
            self.text.extend(
                press
                    .text
                    .chars()
                    .filter(|character| !character.is_control()),
            );
        }
        Vec::new()
    }

    fn receive(&mut self, message: Message, _: &Surroundings) -> Taken {
        match message {
            Message::Intent(Intent::Erase) => {
                self.text.pop();
                Ok(Vec::new())
            }
            Message::Intent(Intent::Accept) => {
                let typed = Message::Typed(self.text.trim().to_owned());
                Ok(vec![Effect::Close, Effect::Send(typed)])
            }
            other => Err(other),
        }
    }

    fn card(&self, around: &Surroundings) -> Option<Card> {
        let hidden = self.text.chars().count().saturating_sub(MOST_SHOWN);
        let cut = if hidden > 0 { "..." } else { "" };
        let end: String = self.text.chars().skip(hidden).collect();
        let keys = around.keys_at(self.place());
        Some(Card {
            heading: Some(self.heading.clone()),
            subtitle: self.hint.into(),
            rows: vec![(">".into(), format!("{cut}{end}_"))],
            prompt: format!(
                "{} sets it, {} cancels",
                keys.label(Intent::Accept),
                keys.label(Intent::Back)
            ),
            chosen: None,
        })
    }
}
