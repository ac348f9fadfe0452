//! The maze chase. Nothing in it is random.
//!
//! Actors slide from cell to cell and decide only on whole cells. An actor owns the cell that it is
//! heading for from the moment it sets off, and eating, leaving and catching are all settled at
//! that moment. One requested direction steers every pacman, and is remembered until it can be
//! taken.

use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::collectibles::Collectibles;
use super::events::{EventKind, Events};
use super::nearest::{Nearest, distance};
use super::{Input, Outcome, Ticks};
use crate::digest::Digest;
use crate::format::board::{Board, Marker};
use crate::grid::{Grid, center};

/// Time is counted in beats, so that speeds keep their exact ratios: 7.5 and 6.98 cells a second,
/// or 11.1 and 10.3.
const BEATS_A_TICK: i32 = 10;
// The beats that a cell takes.
const PACMAN_BEATS: i32 = 80;
const GHOST_BEATS: i32 = 86;
const PANIC_PACMAN_BEATS: i32 = 54;
const PANIC_GHOST_BEATS: i32 = 58;
/// As long as five cells of travel.
pub(crate) const DEATH_TIME: Ticks = 40;
const HIGHEST_SCORE: u32 = 9999;
/// The order in which a ghost breaks ties: north, south, east, west.
const GHOST_CHOICES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::Y, IVec2::X, IVec2::NEG_X];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub cell: IVec2,
    /// Zero while it has none.
    pub heading: IVec2,
    /// The beats until it reaches `cell`, and how many the whole slide takes.
    beats_left: i32,
    beats: i32,
    /// There was a dot on `cell`. It counts as eaten, but is drawn until the mouth gets there.
    pub eating: bool,
}

impl Mover {
    fn new(cell: IVec2) -> Self {
        Self {
            cell,
            heading: IVec2::ZERO,
            beats_left: 0,
            beats: 1,
            eating: false,
        }
    }

    /// The share of a cell that is still to go, `blend` of the way through the next tick.
    pub fn remaining(&self, blend: f32) -> f64 {
        let beats_passed = f64::from(blend) * f64::from(BEATS_A_TICK);
        let beats_left = (f64::from(self.beats_left) - beats_passed).max(0.0);
        beats_left / f64::from(self.beats)
    }

    pub fn position(&self, blend: f32) -> DVec2 {
        center(self.cell) - self.heading.as_dvec2() * self.remaining(blend)
    }

    /// Moves on by a tick. On arriving, returns the beats that are left over.
    fn slide(&mut self) -> Option<i32> {
        if self.beats_left > BEATS_A_TICK {
            self.beats_left -= BEATS_A_TICK;
            return None;
        }
        let spare_beats = if self.beats_left > 0 {
            BEATS_A_TICK - self.beats_left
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Owner {
    Nobody,
    Pacman,
    Ghost,
}

#[derive(Clone, Debug)]
pub(crate) struct Pacman {
    pub board: Arc<Board>,
    /// Those that have not left, in the reading order of their starts, as are the ghosts.
    pub pacmen: Vec<Mover>,
    /// The last to have left.
    departed: Mover,
    pub ghosts: Vec<Mover>,
    pub collectibles: Collectibles,
    pub score: u32,
    /// How long the pacmen have been dying.
    pub dying: Option<Ticks>,
    pub outcome: Outcome,
    request: IVec2,
    chase_is_on: bool,
    owners: Grid<Owner>,
}

impl Pacman {
    /// The first pacman starts at `start`.
    pub(super) fn new(board: Arc<Board>, start: IVec2) -> Self {
        let others = board
            .find(Marker::Start)
            .skip(1)
            .filter(|&cell| cell != start);
        let pacmen: Vec<Mover> = [start].into_iter().chain(others).map(Mover::new).collect();
        let ghosts: Vec<Mover> = board.find(Marker::Enemy).map(Mover::new).collect();
        let mut owners = Grid::new(board.squares.size(), Owner::Nobody);
        for pacman in &pacmen {
            owners[pacman.cell] = Owner::Pacman;
        }
        for ghost in &ghosts {
            owners[ghost.cell] = Owner::Ghost;
        }
        Self {
            collectibles: Collectibles::new(&board),
            board,
            departed: pacmen[0],
            pacmen,
            ghosts,
            score: 0,
            dying: None,
            outcome: Outcome::Playing,
            request: IVec2::ZERO,
            chase_is_on: false,
            owners,
        }
    }

    /// The one that the camera follows.
    pub fn leader(&self) -> Mover {
        self.pacmen.first().copied().unwrap_or(self.departed)
    }

    /// Everyone is faster, for good, once about a quarter of the dots are left.
    pub fn is_panic(&self) -> bool {
        !self.ghosts.is_empty() && self.collectibles.left <= self.collectibles.total / 4 + 1
    }

    pub(super) fn tick(&mut self, input: Input, events: &mut Events) {
        if let Some(ticks) = &mut self.dying {
            *ticks += 1;
            if *ticks >= DEATH_TIME {
                self.outcome = Outcome::Lost;
            }
            return;
        }
        if let Some(request) = input.pressed_direction()
            && request != self.request
        {
            self.request = request;
            self.score = (self.score + 1).min(HIGHEST_SCORE);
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
        let mut targets = None;
        for index in 0..self.ghosts.len() {
            let Some(spare_beats) = self.ghosts[index].slide() else {
                continue;
            };
            if self.chase_is_on && self.dying.is_none() {
                let targets = targets.get_or_insert_with(|| {
                    Nearest::new(self.pacmen.iter().map(|pacman| pacman.cell))
                });
                self.chase(index, spare_beats, targets);
            }
        }
    }

    fn owner(&self, cell: IVec2) -> Owner {
        self.owners.get(cell).unwrap_or(Owner::Nobody)
    }

    /// Returns whether the pacman is still in the maze.
    fn steer(&mut self, pacman: &mut Mover, spare_beats: i32, events: &mut Events) -> bool {
        pacman.eating = false;
        let wanted = pacman.cell + self.request;
        if !self.board.is_solid(wanted) && self.owner(wanted) != Owner::Ghost {
            pacman.heading = self.request;
        }
        let ahead = pacman.cell + pacman.heading;
        let is_exit = self.board.at(ahead).marker == Marker::Exit;
        if self.owner(ahead) == Owner::Ghost {
            self.dying = Some(0);
        }
        let is_shut_exit = is_exit && self.collectibles.left > 0;
        if self.board.is_solid(ahead) || self.owner(ahead) != Owner::Nobody || is_shut_exit {
            return true;
        }
        self.owners[pacman.cell] = Owner::Nobody;
        if is_exit {
            self.departed = Mover {
                cell: ahead,
                ..*pacman
            };
            return false;
        }
        self.owners[ahead] = Owner::Pacman;
        pacman.eating = self.collectibles.take(ahead, events);
        let beats = if self.is_panic() {
            PANIC_PACMAN_BEATS
        } else {
            PACMAN_BEATS
        };
        pacman.set_off(beats, spare_beats);
        true
    }

    fn chase(&mut self, index: usize, spare_beats: i32, targets: &Nearest) {
        let ghost = self.ghosts[index];
        let target = targets.to(ghost.cell);
        let is_open = |&step: &IVec2| {
            let cell = ghost.cell + step;
            !self.board.is_solid(cell) && self.owner(cell) != Owner::Ghost
        };
        // Turning back comes last, whatever the distance.
        let rank = |&step: &IVec2| {
            let turns_back = step == -ghost.heading;
            let to_target = target.map(|target| distance(ghost.cell + step, target));
            (turns_back, to_target)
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
            let beats = if self.is_panic() {
                PANIC_GHOST_BEATS
            } else {
                GHOST_BEATS
            };
            self.ghosts[index].set_off(beats, spare_beats);
        }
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
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;
    use crate::Game;
    use crate::format::board::TileGame;
    use crate::game::State;
    use crate::testing::{board, play};

    fn after(rows: &[&str], script: &str) -> Pacman {
        let mut game = Game::new(&board(Some(TileGame::Pacman), rows));
        play(&mut game, script);
        let State::Pacman(pacman) = game.state else {
            panic!("not pacman")
        };
        pacman
    }

    #[test]
    fn the_smallest_map_is_won_in_two_steps_with_a_score_of_one() {
        let rows = ["11111", "1PCE1", "11111"];
        assert_eq!(after(&rows, "1 right; 7").outcome, Outcome::Playing);
        let won = after(&rows, "1 right; 8");
        assert_eq!((won.outcome, won.score), (Outcome::Won, 1));
    }

    #[test]
    fn speeds_are_as_stated_with_and_without_panic() {
        for (dots, speeds) in [("CCCCCCCC", [7.5, 6.98]), ("C", [11.11, 10.34])] {
            let rows = [
                format!("P{}", "0".repeat(200)),
                "1".into(),
                format!("G{}", "0".repeat(200)),
                "1".into(),
                format!("E{dots}"),
            ];
            let game = after(&rows.each_ref().map(String::as_str), "601 right");
            let measured = [game.pacmen[0], game.ghosts[0]]
                .map(|actor| ((actor.position(0.0).x - 0.5) * 10.0).round() / 100.0);
            assert_eq!(measured, speeds);
        }
    }

    #[test]
    fn a_turn_is_remembered_and_only_a_changed_request_scores() {
        let game = after(
            &["1111111", "1P000C1", "111011E", "1111111"],
            "1 right; 1; 1 right; 1 down; 60",
        );
        assert_eq!((game.pacmen[0].cell, game.score), (ivec2(3, 2), 2));
    }

    #[test]
    fn pacmen_share_the_steering_queue_up_and_all_have_to_leave() {
        let rows = ["11111111", "1CPP00E1", "11111111"];
        let queued = after(&rows, "60 right");
        assert_eq!([queued.pacmen[0].cell.x, queued.pacmen[1].cell.x], [4, 5]);
        assert_eq!(after(&rows, "20 left; 30 right").pacmen.len(), 1);
        assert_eq!(after(&rows, "20 left; 60 right").outcome, Outcome::Won);
    }

    #[test]
    fn ghosts_rest_until_the_start_break_ties_northwards_and_do_not_turn_back() {
        let rows = [
            "111111111",
            "100000001",
            "1P0110G11",
            "100000001",
            "1EC111111",
        ];
        assert_eq!(after(&rows, "60; 60 left").ghosts[0].cell, ivec2(6, 2));
        let open = ["1111111", "1100001", "P0111G1", "1100001", "1EC1111"];
        let ghost = after(&open, "1 right").ghosts[0];
        assert_eq!((ghost.cell, ghost.heading), (ivec2(5, 1), IVec2::NEG_Y));
        let away = after(&["P0EC", "1111", "G000000"], "30 right").ghosts[0];
        assert_eq!(away.heading, IVec2::X);
    }

    #[test]
    fn death_takes_40_ticks_and_ignores_restart_which_otherwise_restores_everything() {
        let rows = ["1111111111", "1EPC000GC1", "1111111111"];
        assert!(after(&rows, "1 right; 30").dying.is_some());
        assert_eq!(
            after(&rows, "1 right; 30; 1 restart; 40").outcome,
            Outcome::Lost
        );
        let fresh = after(&rows, "5 right; 1 restart");
        assert_eq!(fresh.score, 0);
        assert_eq!(fresh.collectibles.left, 2);
        assert_eq!(fresh.pacmen[0].cell, ivec2(2, 1));
        assert_eq!(fresh.ghosts[0].cell, ivec2(7, 1));
    }
}
