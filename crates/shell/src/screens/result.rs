//! The card after a level.

use cub3d_engine::view::stopwatch;
use cub3d_format::Level;
use cub3d_game::shooter::{Cause, Count};
use cub3d_game::{Game, Outcome, State, minutes_and_seconds, ticks_in};
use cub3d_store::saves::SaveSlot;
use cub3d_ui::{Card, CardRow, CardStyle};

use super::ending::EndingCard;
use super::title::place_in_campaign;
use crate::protocol::Reply;
use crate::screen::{Effect, Message, MessageResult, Screen, ScreenContext};
use crate::shortcuts::{Intent, ScreenKind};

pub(super) struct ResultCard {
    level: Level,
    outcome: Outcome,
    ticks: u64,
    kicker: String,
    epitaph: Option<String>,
    counts: Vec<CardRow>,
    /// The best time before this run.
    best: Option<u64>,
    next: Option<Box<Level>>,
    /// After a death: the level's last save, and its time.
    fallback: Option<(SaveSlot, u64)>,
}

impl ResultCard {
    pub fn new(game: &Game, context: &ScreenContext) -> Self {
        let may_load = game.outcome() == Outcome::Lost && !context.scope.is_playtest;
        let last_save = context.saves.of_level(&game.level).next();
        let last_save = last_save.map(|(slot, label)| (slot, label.ticks));
        Self {
            level: game.level.clone(),
            outcome: game.outcome(),
            ticks: game.ticks(),
            kicker: place_in_campaign(&game.level),
            epitaph: epitaph(game),
            counts: counts(game),
            best: None,
            next: None,
            // A save of the start is no better than starting again.
            fallback: last_save.filter(|&(_, ticks)| may_load && ticks > 0),
        }
    }

    fn ending(&self, context: &ScreenContext) -> Option<&str> {
        let is_earned = self.outcome == Outcome::Won && !context.scope.is_playtest;
        self.level.mission().ending.as_deref().filter(|_| is_earned)
    }

    fn accept(&self, context: &ScreenContext) -> Effect {
        let next = self.next.clone();
        if let Some(text) = self.ending(context) {
            let text = text.into();
            return Effect::push(EndingCard { text, next });
        }
        match (next, self.fallback) {
            (Some(next), _) => Effect::Send(Message::NextLevel(next)),
            (None, Some((slot, _))) => Effect::Send(Message::Load(slot)),
            (None, None) => Effect::intend(Intent::Restart),
        }
    }

    fn times(&self) -> Vec<(&'static str, String)> {
        let mut rows = vec![("Time", stopwatch(self.ticks).to_string())];
        if let Some(par) = self.level.mission().par.map(ticks_in)
            && self.outcome == Outcome::Won
        {
            let praise = if self.ticks <= par { ", beaten" } else { "" };
            rows.push(("Par", minutes_and_seconds(par) + praise));
        }
        if let Some(best) = self.best {
            let name = if self.ticks < best {
                "Old best"
            } else {
                "Best"
            };
            rows.push((name, stopwatch(best).to_string()));
        }
        rows
    }

    fn prompt(&self, context: &ScreenContext) -> String {
        let keys = context.keys_at(self.place());
        let enter = keys.label(Intent::Accept);
        if self.ending(context).is_some() {
            return format!("Press {enter} to go on");
        }
        if let Some(next) = &self.next {
            return format!("Press {enter} for {}", next.title());
        }
        if let Some((_, ticks)) = self.fallback {
            let loads = format!("loads your save at {}", minutes_and_seconds(ticks));
            return keys.prompt(&[(Intent::Accept, &loads), (Intent::Restart, "starts again")]);
        }
        let (other, does) = if context.scope.is_playtest {
            (Intent::LeavePlaytest, "goes back to the editor")
        } else {
            (Intent::OpenMenu, "opens the menu")
        };
        keys.prompt(&[(Intent::Accept, "plays it again"), (other, does)])
    }
}

/// A row with a meter, which is empty where there was nothing to find.
fn count_row(name: &str, Count { done, total }: Count) -> CardRow {
    CardRow {
        meter: (total > 0).then(|| done as f32 / total as f32),
        ..CardRow::new(name, format!("{done} of {total}"))
    }
}

fn counts(game: &Game) -> Vec<CardRow> {
    let score = game.state.score();
    let moves = score.as_ref().map_or(0, |score| score.moves).to_string();
    let collected = score.map_or(Count::default(), |score| Count {
        done: score.collected,
        total: score.total,
    });
    match &game.state {
        State::Shooter(shooter) => {
            let treasure = shooter.supplies.treasure;
            let mut rows = vec![
                count_row("Kills", shooter.kills),
                count_row("Secrets", shooter.secrets),
            ];
            rows.extend((treasure.total > 0).then(|| count_row("Treasure", treasure)));
            rows
        }
        State::Classic(_) => vec![
            CardRow::new("Moves", moves),
            count_row("Collected", collected),
        ],
        State::Pacman(pacman) => {
            let mut rows = vec![
                CardRow::new("Score", moves),
                count_row("Collected", collected),
            ];
            let lives = pacman.arcade.iter().map(|arcade| arcade.lives.to_string());
            rows.extend(lives.map(|lives| CardRow::new("Lives", lives)));
            rows
        }
        State::Celeste(celeste) => vec![
            CardRow::new("Deaths", celeste.deaths.to_string()),
            count_row("Strawberries", collected),
        ],
    }
}

/// What killed the player of a first-person game.
fn epitaph(game: &Game) -> Option<String> {
    let shooter = game.state.shooter().filter(|_| game.has_ended_in_death())?;
    Some(match shooter.player().standing.cause {
        Cause::Enemy(index) => format!(
            "{} killed you.",
            shooter.title_of(&shooter.actors.list[index])
        ),
        Cause::Floor => "You stood in the wrong place.".into(),
        Cause::Weapon(..) | Cause::Barrel(_) => "You stood too near the blast.".into(),
    })
}

impl Screen for ResultCard {
    fn place(&self) -> ScreenKind {
        ScreenKind::ResultCard
    }

    fn receive(&mut self, message: Message, context: &ScreenContext) -> MessageResult {
        match message {
            Message::Intent(Intent::Accept) => Ok(vec![self.accept(context)]),
            Message::Reply(Reply::NextLevel(next)) => {
                self.next = Some(next);
                Ok(Vec::new())
            }
            Message::Reply(Reply::BestTime(best)) => {
                self.best = Some(best);
                Ok(Vec::new())
            }
            // Close the card: play continues in the reloaded map.
            Message::Reply(Reply::Reloaded(_)) => Ok(vec![
                Effect::CloseAbove,
                Effect::Close,
                Effect::Send(message),
            ]),
            other => Err(other),
        }
    }

    fn card(&self, context: &ScreenContext) -> Option<Card> {
        let heading = match (self.outcome, &self.next) {
            (Outcome::Lost, _) => "You lose",
            (_, Some(_)) => "Level complete",
            (_, None) => "You win",
        };
        let times = self
            .times()
            .into_iter()
            .map(|(name, value)| CardRow::new(name, value));
        Some(Card {
            style: CardStyle::Tally,
            kicker: self.kicker.clone(),
            prose: self.epitaph.clone().unwrap_or_default(),
            heading: Some(heading.into()),
            subtitle: self.level.title(),
            rows: times.chain(self.counts.iter().cloned()).collect(),
            prompt: self.prompt(context),
            ..Card::default()
        })
    }

    fn buttons(&self, context: &ScreenContext) -> Vec<(Intent, &'static str)> {
        let onward = match (self.ending(context), &self.next, self.fallback) {
            (Some(_), ..) => Some("Go on"),
            (_, Some(_), _) => Some("Next level"),
            (_, _, Some(_)) => Some("Load save"),
            _ => None,
        };
        let mut buttons = Vec::from_iter(onward.map(|label| (Intent::Accept, label)));
        buttons.extend([(Intent::Restart, "Again"), (Intent::OpenMenu, "Menu")]);
        buttons
    }
}
