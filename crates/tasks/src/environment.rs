//! Episodes one after another, with seeds from one stream.

use std::mem;

use cub3d_engine::Error;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::{Action, Ending, Episode, Info, Task};

/// When an episode that is over gives way to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Autoreset {
    /// In the next step, whose action is ignored.
    NextStep,
    /// In the step that ends it, once the caller has seen its end.
    SameStep,
    /// When the caller resets it.
    Disabled,
}

/// What a step has brought.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transition {
    pub reward: f64,
    pub is_terminated: bool,
    pub is_truncated: bool,
    pub info: Info,
}

impl Transition {
    /// Whether the step ended its episode.
    pub fn is_last(&self) -> bool {
        self.is_terminated || self.is_truncated
    }
}

/// All that an episode can be played again from.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Run {
    seed: u64,
    actions: Vec<Action>,
}

impl Run {
    /// `go_on` is asked before each step, and may stop the work with its error.
    fn play<E>(
        &self,
        task: &Task,
        go_on: &mut impl FnMut() -> Result<(), E>,
    ) -> Result<Episode, E> {
        let mut episode = Episode::new(task, self.seed);
        for &action in &self.actions {
            go_on()?;
            episode.step(task, action);
        }
        Ok(episode)
    }
}

#[derive(Clone)]
pub struct Environment {
    pub episode: Episode,
    /// The episode before this one. Only its actions are kept, since thousands of environments
    /// would otherwise hold twice the levels.
    previous: Option<Run>,
    seeds: Pcg64Mcg,
}

fn next_seed(seeds: &mut Pcg64Mcg, task: &Task) -> u64 {
    task.seeds.start + seeds.next_u64() % (task.seeds.end - task.seeds.start)
}

impl Environment {
    /// `stream` decides the seeds of this episode and the later ones.
    pub fn new(task: &Task, stream: u64) -> Self {
        let mut seeds = Pcg64Mcg::seed_from_u64(stream);
        Self {
            episode: Episode::new(task, next_seed(&mut seeds, task)),
            previous: None,
            seeds,
        }
    }

    /// Starts the next episode: of this stream, or else of the one so far.
    pub fn reset(&mut self, task: &Task, stream: Option<u64>) {
        if let Some(stream) = stream {
            self.seeds = Pcg64Mcg::seed_from_u64(stream);
        }
        let next = Episode::new(task, next_seed(&mut self.seeds, task));
        let last = mem::replace(&mut self.episode, next);
        self.previous = Some(Run {
            seed: last.seed(),
            actions: last.actions,
        });
    }

    /// Plays a step. If the episode is over, it starts the next instead.
    pub fn step(&mut self, task: &Task, action: Action) -> Transition {
        if self.episode.ending.is_some() {
            self.reset(task, None);
            return Transition {
                info: self.episode.info(task),
                ..Transition::default()
            };
        }
        let reward = self.episode.step(task, action);
        let ending = self.episode.ending;
        Transition {
            reward,
            info: self.episode.info(task),
            is_terminated: matches!(ending, Some(Ending::Success | Ending::Failure)),
            // As under Gymnasium's `TimeLimit`, the last step is truncated even if it terminates.
            is_truncated: ending == Some(Ending::Truncated) || self.episode.is_out_of_steps(task),
        }
    }

    /// The episode before this one, played again. `go_on` may stop that with its error.
    pub fn previous<E>(
        &self,
        task: &Task,
        mut go_on: impl FnMut() -> Result<(), E>,
    ) -> Result<Option<Episode>, E> {
        self.previous
            .as_ref()
            .map(|run| run.play(task, &mut go_on))
            .transpose()
    }

    pub fn history(&self) -> History {
        History {
            current: Run {
                seed: self.episode.seed(),
                actions: self.episode.actions.clone(),
            },
            previous: self.previous.clone(),
            seeds: self.seeds.clone(),
        }
    }
}

/// All that an environment can be made again from, given its task. It holds no state of the game,
/// so it lasts as a recording does.
#[derive(Debug, Serialize, Deserialize)]
pub struct History {
    current: Run,
    previous: Option<Run>,
    seeds: Pcg64Mcg,
}

impl History {
    /// The first byte of the stored form.
    const VERSION: u8 = 1;

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(&(Self::VERSION, self)).expect("a history can be written")
    }

    pub fn from_bytes(bytes: &[u8], task: &Task) -> Result<Self, Error> {
        let refusal =
            |cause: &str| Error::Input(format!("cannot restore the environment: {cause}"));
        if bytes
            .first()
            .is_some_and(|&version| version > Self::VERSION)
        {
            return Err(refusal(
                "it is from a later version of cub3d; update this one",
            ));
        }
        let is_known = |&action: &Action| usize::from(action) < task.commands.len();
        let fits = |run: &Run| run.actions.iter().all(is_known);
        match postcard::from_bytes::<(u8, Self)>(bytes) {
            Ok((Self::VERSION, it)) if fits(&it.current) && it.previous.iter().all(fits) => Ok(it),
            _ => Err(refusal("it is damaged, or is of another task")),
        }
    }

    /// Plays the current episode again. `go_on` may stop that with its error.
    pub fn resume<E>(
        self,
        task: &Task,
        mut go_on: impl FnMut() -> Result<(), E>,
    ) -> Result<Environment, E> {
        Ok(Environment {
            episode: self.current.play(task, &mut go_on)?,
            previous: self.previous,
            seeds: self.seeds,
        })
    }
}
