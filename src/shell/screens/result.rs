//! The card after a level.

use crate::game::State;
use crate::shell::protocol::Reply;
use crate::shell::screen::{Effect, Message, Screen, Surroundings, Taken};
use crate::shell::shortcuts::{Intent, Place};
use crate::view::{Card, stopwatch};
use crate::{Game, Level, Outcome};

pub(super) struct ResultCard {
    name: String,
    outcome: Outcome,
    ticks: u64,
    counts: Vec<(&'static str, String)>,
    /// The best time before this run.
    best: Option<u64>,
    next: Option<Box<Level>>,
}

impl ResultCard {
    pub fn new(game: &Game) -> Self {
        Self {
            name: game.level.name(),
            outcome: game.outcome(),
            ticks: game.ticks(),
            counts: counts(game),
            best: None,
            next: None,
        }
    }
}

fn counts(game: &Game) -> Vec<(&'static str, String)> {
    let share = |done: u32, total: u32| format!("{done} of {total}");
    let score = game.state.score();
    let moves = score.as_ref().map_or(0, |score| score.moves).to_string();
    let collected = score.map_or(String::new(), |score| share(score.collected, score.total));
    match &game.state {
        State::Shooter(shooter) => vec![
            ("Kills", share(shooter.kills.done, shooter.kills.total)),
            (
                "Secrets",
                share(shooter.secrets.done, shooter.secrets.total),
            ),
        ],
        State::Classic(_) => vec![("Moves", moves), ("Collected", collected)],
        State::Pacman(pacman) => {
            let lives = pacman
                .arcade
                .iter()
                .map(|arcade| ("Lives", arcade.lives.to_string()));
            [("Score", moves), ("Collected", collected)]
                .into_iter()
                .chain(lives)
                .collect()
        }
        State::Celeste(celeste) => vec![
            ("Deaths", celeste.deaths.to_string()),
            ("Strawberries", collected),
        ],
    }
}

impl Screen for ResultCard {
    fn place(&self) -> Place {
        Place::ResultCard
    }

    fn receive(&mut self, message: Message, _: &Surroundings) -> Taken {
        match message {
            Message::Intent(Intent::Accept) => Ok(vec![match self.next.take() {
                Some(next) => Effect::Send(Message::NextLevel(next)),
                None => Effect::intend(Intent::Restart),
            }]),
            Message::Reply(Reply::WinEntered { best, next }) => {
                self.best = best;
                self.next = next;
                Ok(Vec::new())
            }
            // The level goes on in the new map.
            Message::Reply(Reply::Reloaded(_)) => Ok(vec![Effect::Close, Effect::Send(message)]),
            other => Err(other),
        }
    }

    fn card(&self, around: &Surroundings) -> Option<Card> {
        let mut rows = vec![("Time", stopwatch(self.ticks).to_string())];
        if let Some(best) = self.best {
            let name = if self.ticks < best {
                "Old best"
            } else {
                "Best"
            };
            rows.push((name, stopwatch(best).to_string()));
        }
        rows.extend(self.counts.iter().cloned());
        let heading = match (self.outcome, &self.next) {
            (Outcome::Lost, _) => "You lose",
            (_, Some(_)) => "Level complete",
            (_, None) => "You win",
        };
        let keys = around.keys_at(self.place());
        let enter = keys.label(Intent::Accept);
        let prompt = match &self.next {
            Some(next) => format!("Press {enter} for {}", next.name()),
            None if around.scope.is_playtest => {
                format!(
                    "{enter} plays it again, {} goes back to the editor",
                    keys.label(Intent::LeavePlaytest)
                )
            }
            None => format!(
                "{enter} plays it again, {} opens the menu",
                keys.label(Intent::OpenMenu)
            ),
        };
        Some(Card {
            heading: Some(heading.into()),
            subtitle: self.name.clone(),
            rows: rows
                .into_iter()
                .map(|(name, value)| (name.into(), value))
                .collect(),
            prompt,
            chosen: None,
        })
    }
}
