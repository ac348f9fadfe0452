//! One run of a task.

use std::iter;

use cub3d_engine::{Game, Outcome, Player, Recording, TICKS_PER_SECOND};
use cub3d_game::Setup;
use cub3d_game::events::EventKind;
use cub3d_game::shooter::Shooter;
use glam::DVec2;

use crate::rewards::Measure;
use crate::{Action, Task};

/// Why an episode is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Success,
    Failure,
    /// The limit on time or on steps.
    Truncated,
}

/// How an episode stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Info {
    pub seed: u64,
    pub ticks: u64,
    pub health: u32,
    /// For the weapon in hand.
    pub ammunition: u32,
    pub kills: u32,
    pub is_success: bool,
}

#[derive(Clone)]
pub struct Episode {
    pub game: Game,
    pub ending: Option<Ending>,
    pub(crate) actions: Vec<Action>,
    wrong_exit: Option<DVec2>,
}

impl Episode {
    pub fn new(task: &Task, seed: u64) -> Self {
        let layout = task.scenario.layout(seed);
        let setup = Setup {
            seed,
            position: layout.position,
            angle: layout.angle,
            ..task.setup
        };
        Self {
            game: Game::starting(&layout.level, setup),
            ending: None,
            actions: Vec::new(),
            wrong_exit: layout.wrong_exit,
        }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.game.setup.seed
    }

    pub(crate) fn shooter(&self) -> &Shooter {
        self.game.state.shooter().expect("a task has a `.cub` map")
    }

    pub(crate) fn player(&self) -> &Player {
        self.shooter().player()
    }

    /// The ammunition of the weapon in hand.
    pub(crate) fn rounds(&self) -> u32 {
        let player = self.player();
        player.ammunition(player.weapon()).unwrap_or(0)
    }

    pub fn info(&self, task: &Task) -> Info {
        Info {
            seed: self.seed(),
            ticks: self.game.ticks(),
            health: self.player().health(),
            ammunition: self.rounds(),
            kills: self.shooter().kills.done,
            is_success: self.is_success(task),
        }
    }

    fn is_success(&self, task: &Task) -> bool {
        match self.ending {
            Some(Ending::Success) => true,
            Some(Ending::Truncated) => {
                task.scenario.is_won_by_lasting() && self.game.ticks() >= task.last_tick
            }
            Some(Ending::Failure) | None => false,
        }
    }

    /// Holds an action for the task's ticks, or until the episode ends. Returns the reward.
    pub fn step(&mut self, task: &Task, action: Action) -> f64 {
        self.actions.push(action);
        let mut reward = 0.0;
        for _ in 0..task.frame_skip {
            if self.ending.is_some() {
                break;
            }
            let (health, position) = (self.player().health(), self.player().pose.position);
            self.game.step(task.commands[usize::from(action)]);
            self.ending = self.judge(task);
            reward += self.reward_of_tick(task, health, position);
        }
        if self.is_out_of_steps(task) {
            self.ending.get_or_insert(Ending::Truncated);
        }
        reward
    }

    pub(crate) fn is_out_of_steps(&self, task: &Task) -> bool {
        self.actions.len() as u64 >= task.last_step
    }

    fn judge(&self, task: &Task) -> Option<Ending> {
        let kills = self.shooter().kills;
        match self.game.outcome() {
            Outcome::Won if !self.has_left_wrongly() => Some(Ending::Success),
            Outcome::Playing if task.scenario.is_won_by_kills() && kills.done == kills.total => {
                Some(Ending::Success)
            }
            Outcome::Playing => (self.game.ticks() >= task.last_tick).then_some(Ending::Truncated),
            _ => Some(Ending::Failure),
        }
    }

    fn has_left_wrongly(&self) -> bool {
        /// In cells, from the exit's middle. A player who touches the exit is nearer.
        const NEAR: f64 = 1.5;
        let is_near = |exit: DVec2| exit.distance(self.player().pose.position) < NEAR;
        self.game.outcome() == Outcome::Won && self.wrong_exit.is_some_and(is_near)
    }

    /// `health` and `position` are the player's before the tick.
    fn reward_of_tick(&self, task: &Task, health: u32, position: DVec2) -> f64 {
        let rewards = &task.rewards;
        let mut reward = rewards.of(Measure::Second) / f64::from(TICKS_PER_SECOND);
        reward +=
            rewards.of(Measure::Damage) * f64::from(health.saturating_sub(self.player().health()));
        if rewards.of(Measure::Advance) != 0.0 {
            let moved = self.player().pose.position - position;
            reward += rewards.of(Measure::Advance) * moved.dot(self.shooter().maze.start.forward());
        }
        for event in self.game.events() {
            reward += match event.kind {
                EventKind::Win if self.has_left_wrongly() => rewards.of(Measure::WrongExit),
                kind => rewards.of_event(kind),
            };
        }
        reward
    }

    /// Every tick so far.
    pub fn recording(&self, task: &Task) -> Recording {
        let held = |&action: &Action| {
            iter::repeat_n(task.commands[usize::from(action)], task.frame_skip as usize)
        };
        let commands = self.actions.iter().flat_map(held);
        let mut recording = Recording::new(&self.game);
        for command in commands.take(self.game.ticks() as usize) {
            recording.push(command);
        }
        recording
    }
}
