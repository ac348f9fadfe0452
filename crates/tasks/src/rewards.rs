//! What an agent earns: a weight for each event, and for a few measures.

use cub3d_engine::Error;
use cub3d_format::names::value_in;
use cub3d_format::text::{nearest, quoted};
use cub3d_game::events::EventKind;

/// What is rewarded besides events.
#[derive(Clone, Copy)]
pub(crate) enum Measure {
    /// Time that is played.
    Second,
    /// Health that is lost.
    Damage,
    /// Cells that are gained in the direction of the map's start.
    Advance,
    /// Leaving by the exit that loses. It takes the place of the event `win`.
    WrongExit,
}

const MEASURES: [(&str, Measure); 4] = [
    ("second", Measure::Second),
    ("damage", Measure::Damage),
    ("advance", Measure::Advance),
    ("wrong-exit", Measure::WrongExit),
];

/// An event's name and detail. With no detail, it stands for all events of that name.
type Words = (&'static str, Option<&'static str>);

#[derive(Default)]
pub(crate) struct Rewards {
    events: Vec<(Words, f64)>,
    measures: [f64; MEASURES.len()],
}

/// Every key that names events, such as `pickup` and `pickup:medkit`.
fn event_keys() -> Vec<(String, Words)> {
    let mut keys = Vec::new();
    for (name, detail) in EventKind::of_shooter().map(EventKind::words) {
        keys.push((name.into(), (name, None)));
        keys.extend(detail.map(|word| (format!("{name}:{word}"), (name, detail))));
    }
    keys
}

impl Rewards {
    pub fn new<'a>(weights: impl Iterator<Item = (&'a str, f64)>) -> Result<Self, Error> {
        let events = event_keys();
        let mut rewards = Self::default();
        for (key, weight) in weights {
            if !weight.is_finite() {
                let message = format!("the reward for {} must be finite", quoted(key));
                return Err(Error::Input(message));
            }
            if let Some(measure) = value_in(&MEASURES, key) {
                rewards.measures[measure as usize] = weight;
            } else if let Some(&(_, words)) = events.iter().find(|(known, _)| known == key) {
                rewards.events.push((words, weight));
            } else {
                return Err(unknown_key(key, &events));
            }
        }
        Ok(rewards)
    }

    pub fn of_event(&self, event: EventKind) -> f64 {
        let words = event.words();
        let applies = |(known, _): &&(Words, f64)| *known == words || *known == (words.0, None);
        self.events
            .iter()
            .filter(applies)
            .map(|(_, weight)| weight)
            .sum()
    }

    pub fn of(&self, measure: Measure) -> f64 {
        self.measures[measure as usize]
    }
}

fn unknown_key(key: &str, events: &[(String, Words)]) -> Error {
    let measures = MEASURES.map(|(name, _)| name);
    let known = events.iter().map(|(key, _)| key.as_str()).chain(measures);
    let help = match nearest(key, known) {
        Some(known) => format!("did you mean `{known}`?"),
        None => format!(
            "name an event such as `kill` or `pickup:medkit`, or one of {}",
            measures.join(", ")
        ),
    };
    Error::Input(format!("{} cannot be rewarded; {help}", quoted(key)))
}
