//! The maze chase. Nothing in it is random.
//!
//! Actors slide from cell to cell and decide only on whole cells. An actor owns the cell that it is
//! heading for from the moment it sets off, and eating, leaving and catching are all settled at
//! that moment. One requested direction steers every pacman, and is remembered until it can be
//! taken.
//!
//! The rules of the arcade are laid over these; see `arcade`.

mod arcade;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::Arc;

use cub3d_format::board::{Board, Marker};
use cub3d_format::digest::Digest;
use cub3d_format::grid::{Grid, center};
use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use crate::skipped_fields::{Constant, Scratch};
use crate::snapshot::is_step;

pub use self::arcade::{Arcade, GhostMode};

use super::collectibles::{Collectibles, ShutExit};
use super::events::{EventKind, Events};
use super::nearest::{Nearest, distance};
use super::{Input, Outcome, Ticks};

/// Time is counted in beats, so that speeds keep their exact ratios: 7.5 and 6.98 cells a second,
/// or 11.1 and 10.3.
const BEATS_PER_TICK: i32 = 10;
// The beats that a cell takes.
const PACMAN_BEATS: i32 = 80;
const GHOST_BEATS: i32 = 86;
const PANIC_PACMAN_BEATS: i32 = 54;
const PANIC_GHOST_BEATS: i32 = 58;
const FRIGHTENED_GHOST_BEATS: i32 = 140;
/// As long as five cells of travel.
pub const DEATH_TIME: Ticks = 40;
const HIGHEST_SCORE: u32 = 9999;
/// The order in which a ghost breaks ties: north, south, east, west.
const GHOST_CHOICES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::Y, IVec2::X, IVec2::NEG_X];

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Runner {
    pub cell: IVec2,
    /// Zero while the runner has no heading.
    pub heading: IVec2,
    /// The beats until it reaches `cell`, and how many the whole slide takes.
    beats_left: i32,
    beats: i32,
    /// There was a dot on `cell`. It counts as eaten, but is drawn until the mouth gets there.
    pub eating: bool,
}

impl Runner {
    fn new(cell: IVec2) -> Self {
        Self {
            cell,
            heading: IVec2::ZERO,
            beats_left: 0,
            beats: 1,
            eating: false,
        }
    }

    /// The fraction of a cell that is still to go, `blend` of the way through the next tick.
    pub fn remaining(&self, blend: f32) -> f64 {
        let beats_passed = f64::from(blend) * f64::from(BEATS_PER_TICK);
        let beats_left = (f64::from(self.beats_left) - beats_passed).max(0.0);
        beats_left / f64::from(self.beats)
    }

    pub fn position(&self, blend: f32) -> DVec2 {
        center(self.cell) - self.heading.as_dvec2() * self.remaining(blend)
    }

    /// Moves on by a tick. On arriving, returns the beats that are left over.
    fn slide(&mut self) -> Option<i32> {
        if self.beats_left > BEATS_PER_TICK {
            self.beats_left -= BEATS_PER_TICK;
            return None;
        }
        let spare_beats = if self.beats_left > 0 {
            BEATS_PER_TICK - self.beats_left
        } else {
            0
        };
        self.beats_left = 0;
        Some(spare_beats)
    }

    fn set_off(&mut self, beats: i32, spare_beats: i32) {
        self.cell += self.heading;
        self.beats = beats;
        self.beats_left = beats - spare_beats;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Owner {
    Nobody,
    Pacman,
    Ghost,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pacman {
    #[serde(skip)]
    pub board: Constant<Board>,
    /// The pacmen still in the maze. They and the ghosts are in the reading order of their starts.
    pub pacmen: Vec<Runner>,
    /// The last pacman to have reached the exit.
    departed: Runner,
    pub ghosts: Vec<Runner>,
    pub collectibles: Collectibles,
    /// The number of direction changes, so lower is better. Under arcade rules, points.
    pub score: u32,
    pub arcade: Option<Arcade>,
    /// How long the pacmen have been dying.
    pub dying: Option<Ticks>,
    pub outcome: Outcome,
    shut_exit: ShutExit,
    request: IVec2,
    chase_is_on: bool,
    owners: Grid<Owner>,
    /// The pacmen's start cells, in the same order as `pacmen`.
    starts: Vec<IVec2>,
    /// The pacmen's cells, for the ghosts to find the nearest in.
    #[serde(skip)]
    prey: Scratch<Nearest>,
}

impl Pacman {
    /// The first pacman starts at `start`.
    pub(super) fn new(
        board: Arc<Board>,
        start: IVec2,
        shut_exit: ShutExit,
        is_arcade: bool,
    ) -> Self {
        let others = board
            .find(Marker::Start)
            .skip(1)
            .filter(|&cell| cell != start);
        let starts: Vec<IVec2> = [start].into_iter().chain(others).collect();
        let mut game = Self {
            collectibles: Collectibles::new(&board),
            arcade: is_arcade.then(|| Arcade::new(&board)),
            departed: Runner::new(start),
            pacmen: starts.iter().copied().map(Runner::new).collect(),
            ghosts: board.find(Marker::Enemy).map(Runner::new).collect(),
            score: 0,
            dying: None,
            outcome: Outcome::Playing,
            shut_exit,
            request: IVec2::ZERO,
            chase_is_on: false,
            owners: Grid::new(board.squares.size(), Owner::Nobody),
            prey: Scratch(Nearest::with_capacity(starts.len())),
            starts,
            board: board.into(),
        };
        game.claim_cells();
        game
    }

    fn claim_cells(&mut self) {
        for pacman in &self.pacmen {
            self.owners[pacman.cell] = Owner::Pacman;
        }
        for ghost in &self.ghosts {
            self.owners[ghost.cell] = Owner::Ghost;
        }
    }

    /// In the arcade, everyone goes back to their start and waits for a key. The dots stay eaten.
    fn end_life(&mut self) {
        let has_another = self.arcade.as_mut().is_some_and(Arcade::take_a_life);
        if !has_another {
            self.outcome = Outcome::Lost;
            return;
        }
        for runner in self.pacmen.iter().chain(&self.ghosts) {
            self.owners[runner.cell] = Owner::Nobody;
        }
        let homes = self.arcade.iter().flat_map(Arcade::homes);
        for (ghost, home) in self.ghosts.iter_mut().zip(homes) {
            *ghost = Runner::new(home);
        }
        for (pacman, &start) in self.pacmen.iter_mut().zip(&self.starts) {
            *pacman = Runner::new(start);
        }
        self.claim_cells();
        self.dying = None;
        self.request = IVec2::ZERO;
        self.chase_is_on = false;
    }

    pub fn mode(&self, ghost: usize) -> GhostMode {
        self.arcade
            .as_ref()
            .map_or(GhostMode::Hunting, |arcade| arcade.mode(ghost))
    }

    /// The pacman that the camera follows.
    pub fn leader(&self) -> Runner {
        self.pacmen.first().copied().unwrap_or(self.departed)
    }

    /// Whether everyone has sped up, which is permanent once about a quarter of the dots are left.
    pub fn is_panic(&self) -> bool {
        let Collectibles { left, total, .. } = self.collectibles;
        let is_nearly_done = total > 0 && left <= total / 4 + 1;
        is_nearly_done && !self.ghosts.is_empty() && self.arcade.is_none()
    }

    pub(super) fn tick(&mut self, input: Input, events: &mut Events) {
        if let Some(ticks) = &mut self.dying {
            *ticks += 1;
            if *ticks >= DEATH_TIME {
                self.end_life();
            }
            return;
        }
        if let Some(request) = input.pressed_direction()
            && request != self.request
        {
            self.request = request;
            if self.arcade.is_none() {
                self.score = (self.score + 1).min(HIGHEST_SCORE);
            }
        }
        let was_panic = self.is_panic();
        self.move_pacmen(events);
        if self.pacmen.is_empty() {
            self.outcome = Outcome::Won;
            return;
        }
        if self.is_panic() && !was_panic {
            events.report(EventKind::Panic, center(self.leader().cell));
        }
        self.chase_is_on |= self.leader().heading != IVec2::ZERO;
        if let Some(arcade) = self.arcade.as_mut().filter(|_| self.chase_is_on) {
            arcade.tick();
        }
        self.move_ghosts();
        if self.dying.is_some() {
            events.report(EventKind::Death, center(self.leader().cell));
        }
    }

    fn move_pacmen(&mut self, events: &mut Events) {
        let mut pacmen = std::mem::take(&mut self.pacmen);
        pacmen.retain_mut(|pacman| match pacman.slide() {
            Some(spare_beats) => self.steer(pacman, spare_beats, events),
            None => true,
        });
        self.pacmen = pacmen;
    }

    fn move_ghosts(&mut self) {
        // Built only on a tick when a ghost has to choose.
        let mut prey = std::mem::take(&mut self.prey.0);
        let mut is_built = false;
        for index in 0..self.ghosts.len() {
            if matches!(self.mode(index), GhostMode::Eaten(_)) {
                self.revive(index);
                continue;
            }
            let Some(spare_beats) = self.ghosts[index].slide() else {
                continue;
            };
            if self.chase_is_on && self.dying.is_none() {
                if !is_built {
                    prey.rebuild(self.pacmen.iter().map(|pacman| pacman.cell));
                    is_built = true;
                }
                self.chase(index, spare_beats, &prey);
            }
        }
        self.prey.0 = prey;
    }

    /// Respawns an eaten ghost at its home, once its time is up, the cell is free and no pacman is
    /// next to it.
    fn revive(&mut self, index: usize) {
        let Some(home) = self.arcade.as_ref().and_then(|arcade| arcade.due_at(index)) else {
            return;
        };
        let has_pacman = |side: &IVec2| self.owner(home + side) == Owner::Pacman;
        if self.owner(home) == Owner::Nobody && !GHOST_CHOICES.iter().any(has_pacman) {
            self.ghosts[index] = Runner::new(home);
            self.owners[home] = Owner::Ghost;
            if let Some(arcade) = &mut self.arcade {
                arcade.revive(index);
            }
        }
    }

    /// The frightened ghost that owns a cell.
    fn prey_at(&self, cell: IVec2) -> Option<usize> {
        let is_prey = |&index: &usize| {
            self.ghosts[index].cell == cell && self.mode(index) == GhostMode::Frightened
        };
        if self.arcade.is_none() || self.owner(cell) != Owner::Ghost {
            return None;
        }
        (0..self.ghosts.len()).find(is_prey)
    }

    fn earn(&mut self, earn: impl FnOnce(&mut Arcade) -> u32, at: IVec2, events: &mut Events) {
        if let Some(arcade) = &mut self.arcade {
            let before = self.score;
            self.score = before.saturating_add(earn(arcade));
            if arcade.reward(before, self.score) {
                events.report(EventKind::Refill, center(at));
            }
        }
    }

    fn owner(&self, cell: IVec2) -> Owner {
        self.owners.get(cell).unwrap_or(Owner::Nobody)
    }

    /// Returns whether the pacman is still in the maze.
    fn steer(&mut self, pacman: &mut Runner, spare_beats: i32, events: &mut Events) -> bool {
        pacman.eating = false;
        let wanted = pacman.cell + self.request;
        let is_haunted = self.owner(wanted) == Owner::Ghost && self.prey_at(wanted).is_none();
        if !self.board.is_solid(wanted) && !is_haunted {
            pacman.heading = self.request;
        }
        let ahead = pacman.cell + pacman.heading;
        if let Some(prey) = self.prey_at(ahead) {
            self.owners[ahead] = Owner::Nobody;
            events.report(EventKind::Kill, center(ahead));
            self.earn(|arcade| arcade.eat_ghost(prey), ahead, events);
        }
        let is_exit = self.board.at(ahead).marker == Marker::Exit;
        if self.owner(ahead) == Owner::Ghost {
            self.dying = Some(0);
        }
        let is_shut_exit = is_exit && self.collectibles.left > 0;
        let is_barred = is_shut_exit && self.shut_exit == ShutExit::Wall;
        if self.board.is_solid(ahead) || self.owner(ahead) != Owner::Nobody || is_barred {
            return true;
        }
        self.owners[pacman.cell] = Owner::Nobody;
        if is_exit && !is_shut_exit {
            self.departed = Runner {
                cell: ahead,
                ..*pacman
            };
            return false;
        }
        self.owners[ahead] = Owner::Pacman;
        pacman.eating = self.collectibles.take(ahead, events);
        if pacman.eating {
            if self
                .arcade
                .as_ref()
                .is_some_and(|arcade| arcade.is_pellet(ahead))
            {
                events.report(EventKind::Panic, center(ahead));
            }
            self.earn(|arcade| arcade.eat_dot(ahead), ahead, events);
        }
        let beats = if self.is_panic() {
            PANIC_PACMAN_BEATS
        } else {
            PACMAN_BEATS
        };
        pacman.set_off(beats, spare_beats);
        true
    }

    fn chase(&mut self, index: usize, spare_beats: i32, targets: &Nearest) {
        let mut ghost = self.ghosts[index];
        let is_frightened = self.mode(index) == GhostMode::Frightened;
        let mut target = targets.to(ghost.cell);
        if let Some((arcade, prey)) = self.arcade.as_mut().zip(target) {
            // With several pacmen, ghosts aim ahead of only the first.
            let leader = self.pacmen[0];
            let heading = if leader.cell == prey {
                leader.heading
            } else {
                IVec2::ZERO
            };
            target = Some(arcade.target(index, &self.ghosts, prey, heading));
            if arcade.take_reversal(index) {
                ghost.heading = -ghost.heading;
            }
        }
        let is_open = |&step: &IVec2| {
            let cell = ghost.cell + step;
            let is_shunned = is_frightened && self.owner(cell) == Owner::Pacman;
            !self.board.is_solid(cell) && self.owner(cell) != Owner::Ghost && !is_shunned
        };
        // Turning back comes last, whatever the distance.
        let rank = |&step: &IVec2| {
            let turns_back = step == -ghost.heading;
            let to_target = target.map(|target| distance(ghost.cell + step, target));
            (
                turns_back,
                Reverse(to_target.filter(|_| is_frightened)),
                to_target,
            )
        };
        let heading = GHOST_CHOICES
            .into_iter()
            .filter(is_open)
            .min_by_key(rank)
            .unwrap_or(IVec2::ZERO);
        self.ghosts[index].heading = heading;
        let ahead = ghost.cell + heading;
        if self.owner(ahead) == Owner::Pacman {
            self.dying = Some(0);
        } else if heading != IVec2::ZERO {
            self.owners[ghost.cell] = Owner::Nobody;
            self.owners[ahead] = Owner::Ghost;
            let beats = if is_frightened {
                FRIGHTENED_GHOST_BEATS
            } else if self.is_panic() {
                PANIC_GHOST_BEATS
            } else {
                GHOST_BEATS
            };
            self.ghosts[index].set_off(beats, spare_beats);
        }
    }

    /// Takes the board from `other`, a game of the same level. Returns whether the result is valid.
    pub(super) fn attach(&mut self, other: &Self) -> bool {
        self.board = other.board.clone();
        let is_on_board = |cell: IVec2| self.board.squares.contains(cell);
        let mut runners = self
            .pacmen
            .iter()
            .chain(&self.ghosts)
            .chain([&self.departed]);
        let ghosts = self.ghosts.len();
        runners.all(|runner| is_on_board(runner.cell) && is_step(runner.heading))
            && self.starts.iter().copied().all(is_on_board)
            && self.starts.len() >= self.pacmen.len()
            && is_step(self.request)
            && self.owners.has_shape_of(&other.owners)
            && self.collectibles.fits(&other.collectibles)
            && (self.arcade.as_ref()).is_none_or(|arcade| arcade.fits(&self.board, ghosts))
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.ints([
            self.score.into(),
            self.dying.map_or(-1, i64::from),
            self.chase_is_on.into(),
        ]);
        digest.cells([self.request]);
        for actor in self.pacmen.iter().chain(&self.ghosts) {
            digest.cells([actor.cell, actor.heading]);
            digest.ints([actor.beats_left.into()]);
        }
        self.collectibles.digest(digest);
        if let Some(arcade) = &self.arcade {
            arcade.digest(digest);
        }
    }
}
