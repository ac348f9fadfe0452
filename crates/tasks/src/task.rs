//! A scenario with all its options settled.

use std::ops::Range;

use cub3d_engine::{Command, Difficulty, Error, TICKS_PER_SECOND};
use cub3d_game::{GameKind, Header, Setup};

use crate::Scenario;
use crate::rewards::Rewards;

/// The index of one combination of a task's actions. The last group counts fastest.
pub type Action = u16;

const MAX_ACTIONS: usize = Action::MAX as usize + 1;
const MAX_FRAME_SKIP: u32 = 600;
/// A day, which is the longest script that `cub3d replay` plays.
const MAX_SECONDS: f64 = 86_400.0;

/// What is `None` is as the scenario has it.
#[derive(Clone, Debug)]
pub struct TaskOptions {
    pub actions: Option<Vec<Vec<String>>>,
    pub rewards: Option<Vec<(String, f64)>>,
    pub seconds: Option<f64>,
    /// A second limit on an episode's length.
    pub steps: Option<u64>,
    /// The ticks for which an action is held.
    pub frame_skip: u32,
    pub difficulty: Difficulty,
    /// The seeds that episodes have.
    pub seeds: Range<u64>,
}

impl Default for TaskOptions {
    fn default() -> Self {
        Self {
            actions: None,
            rewards: None,
            seconds: None,
            steps: None,
            frame_skip: 1,
            difficulty: Difficulty::default(),
            seeds: 0..i64::MAX as u64,
        }
    }
}

pub struct Task {
    pub(crate) scenario: Scenario,
    groups: Vec<Vec<String>>,
    /// Indexed by [`Action`].
    pub(crate) commands: Vec<Command>,
    pub(crate) rewards: Rewards,
    pub(crate) frame_skip: u32,
    pub(crate) last_tick: u64,
    pub(crate) last_step: u64,
    pub(crate) setup: Setup,
    pub(crate) seeds: Range<u64>,
}

fn require(holds: bool, message: impl FnOnce() -> String) -> Result<(), Error> {
    if holds {
        Ok(())
    } else {
        Err(Error::Input(message()))
    }
}

impl Task {
    pub fn new(scenario: Scenario, options: TaskOptions) -> Result<Self, Error> {
        if let Scenario::Map(level) = &scenario {
            require(level.tile_game().is_none(), || {
                "a task needs a `.cub` map".into()
            })?;
        }
        require((1..=MAX_FRAME_SKIP).contains(&options.frame_skip), || {
            format!("`frame_skip` is from 1 to {MAX_FRAME_SKIP}")
        })?;
        require(!options.seeds.is_empty(), || "`seeds` is empty".into())?;
        let owned = |group: &&[&str]| group.iter().map(|&action| action.into()).collect();
        let own_groups = || scenario.actions().iter().map(owned).collect();
        let groups = options.actions.clone().unwrap_or_else(own_groups);
        let rewards = match &options.rewards {
            Some(weights) => Rewards::new(weights.iter().map(|(key, weight)| (&key[..], *weight))),
            None => Rewards::new(scenario.rewards().iter().copied()),
        };
        Ok(Self {
            commands: combinations(&groups)?,
            groups,
            rewards: rewards?,
            frame_skip: options.frame_skip,
            last_tick: last_tick(&scenario, &options)?,
            last_step: options.steps.unwrap_or(u64::MAX),
            setup: setup(&scenario, options.difficulty),
            seeds: options.seeds,
            scenario,
        })
    }

    /// The groups of actions, from each of which an agent chooses one.
    pub fn actions(&self) -> &[Vec<String>] {
        &self.groups
    }

    /// The action that makes these choices, one for each group.
    pub fn action(&self, choices: &[i64]) -> Result<Action, Error> {
        require(choices.len() == self.groups.len(), || {
            format!("an action has {} numbers", self.groups.len())
        })?;
        let mut action = 0;
        for (&choice, group) in choices.iter().zip(&self.groups) {
            require((0..group.len() as i64).contains(&choice), || {
                format!("the action {choice} is not from 0 to {}", group.len() - 1)
            })?;
            action = action * group.len() + choice as usize;
        }
        Ok(action as Action)
    }
}

fn last_tick(scenario: &Scenario, options: &TaskOptions) -> Result<u64, Error> {
    let seconds = options.seconds.unwrap_or(scenario.seconds());
    require(seconds > 0.0 && seconds <= MAX_SECONDS, || {
        format!("`seconds` is above 0, and at most {MAX_SECONDS}")
    })?;
    require(options.steps != Some(0), || {
        "an episode needs at least one step".into()
    })?;
    let ticks = (seconds * f64::from(TICKS_PER_SECOND)).round().max(1.0) as u64;
    Ok(ticks)
}

fn setup(scenario: &Scenario, difficulty: Difficulty) -> Setup {
    let mut header = Header::default();
    for (key, value) in scenario.header() {
        header
            .read_line(key, value)
            .expect("the tests start every scenario");
    }
    Setup {
        difficulty,
        ..header.setup
    }
}

/// The command for each way to choose one action from every group.
fn combinations(groups: &[Vec<String>]) -> Result<Vec<Command>, Error> {
    let count = groups.iter().map(Vec::len).fold(1, usize::saturating_mul);
    require(
        !groups.is_empty() && (1..=MAX_ACTIONS).contains(&count),
        || format!("`actions` must allow from 1 to {MAX_ACTIONS} combinations"),
    )?;
    let mut lines = vec![String::new()];
    for group in groups {
        let pairs = lines
            .iter()
            .flat_map(|line| group.iter().map(move |action| (line, action)));
        lines = pairs
            .map(|(line, action)| format!("{line} {action}"))
            .collect();
    }
    let command = |line: &String| {
        let command = Command::from_actions(line, Some(GameKind::Shooter));
        command.map_err(|fault| Error::Input(fault.message))
    };
    lines.iter().map(command).collect()
}
