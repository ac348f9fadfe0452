//! The arcade rules for the maze chase: lives, power pellets, points, and ghost personalities.
//!
//! The ghosts alternate between scatter, where each heads for its own corner, and chase. A pellet
//! frightens them, and while that lasts they flee slowly and can be eaten.

use std::mem;

use cub3d_format::board::{Board, Marker};
use cub3d_format::digest::Digest;
use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::Runner;
use crate::cell_map::reading_order;
use crate::{TICKS_PER_SECOND as SECOND, Ticks};

const FIRST_LIVES: u32 = 3;
const POINTS_PER_LIFE: u32 = 10_000;
const DOT_POINTS: u32 = 10;
const PELLET_POINTS: u32 = 50;
/// Points for the first ghost eaten on one pellet, the second, and so on. Later ghosts score the
/// last value.
const GHOST_POINTS: [u32; 4] = [200, 400, 800, 1600];

const SCATTER_TIME: Ticks = 5 * SECOND;
const HUNT_TIME: Ticks = 20 * SECOND;
const FRIGHT_TIME: Ticks = 6 * SECOND;
/// The last part of a fright, in which the ghosts blink.
const WARNING_TIME: Ticks = 2 * SECOND;
const EATEN_TIME: Ticks = 4 * SECOND;

/// In cells.
const AMBUSH_LEAD: i32 = 4;
const FLANK_LEAD: i32 = 2;
const SHY_DISTANCE: i64 = 6;

/// How a ghost picks its target while it hunts. Ghosts get these in order, repeating.
#[derive(Clone, Copy)]
enum Personality {
    /// Targets the pacman.
    Chaser,
    /// Targets the cell `AMBUSH_LEAD` ahead of the pacman.
    Ambusher,
    /// Targets the far side of the pacman from the chaser.
    Flanker,
    /// Targets the pacman from far off, and otherwise its own corner.
    Shy,
}

const PERSONALITIES: [Personality; 4] = [
    Personality::Chaser,
    Personality::Ambusher,
    Personality::Flanker,
    Personality::Shy,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GhostMode {
    Hunting,
    Frightened,
    /// The ghost is out of the maze for at least this many more ticks.
    Eaten(Ticks),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Ghost {
    home: IVec2,
    mode: GhostMode,
    /// The ghost turns back at its next cell.
    must_reverse: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Arcade {
    /// Includes the life in play.
    pub lives: u32,
    /// The dots that are pellets, in reading order, eaten or not.
    pellets: Vec<IVec2>,
    corners: [IVec2; 4],
    ghosts: Vec<Ghost>,
    /// Ticks in this life, not counting time while the ghosts are frightened.
    time: Ticks,
    fright_left: Ticks,
    /// Ghosts eaten since the last pellet.
    ghosts_eaten: usize,
}

impl Arcade {
    /// In a map with no pellets of its own, the dot nearest each corner becomes a pellet.
    pub(super) fn new(board: &Board) -> Self {
        let last = board.squares.size() - 1;
        let corners = [ivec2(last.x, 0), IVec2::ZERO, last, ivec2(0, last.y)];
        let nearest_dot = |corner: IVec2| {
            let dots = board.find(Marker::Collectible);
            dots.min_by_key(|dot| dot.as_i64vec2().distance_squared(corner.as_i64vec2()))
        };
        let mut pellets = board.pellets.clone();
        if pellets.is_empty() {
            pellets.extend(corners.into_iter().filter_map(nearest_dot));
            pellets.sort_by_key(|&cell| reading_order(cell));
        }
        let ghost = |home| Ghost {
            home,
            mode: GhostMode::Hunting,
            must_reverse: false,
        };
        Self {
            lives: FIRST_LIVES,
            pellets,
            corners,
            ghosts: board.find(Marker::Enemy).map(ghost).collect(),
            time: 0,
            fright_left: 0,
            ghosts_eaten: 0,
        }
    }

    pub fn is_pellet(&self, cell: IVec2) -> bool {
        let found = self
            .pellets
            .binary_search_by_key(&reading_order(cell), |&pellet| reading_order(pellet));
        found.is_ok()
    }

    pub fn is_fright_ending(&self) -> bool {
        self.fright_left <= WARNING_TIME
    }

    pub(super) fn mode(&self, ghost: usize) -> GhostMode {
        self.ghosts[ghost].mode
    }

    pub(super) fn tick(&mut self) {
        self.time += u32::from(self.fright_left == 0);
        self.fright_left = self.fright_left.saturating_sub(1);
        for ghost in &mut self.ghosts {
            ghost.mode = match ghost.mode {
                GhostMode::Frightened if self.fright_left == 0 => GhostMode::Hunting,
                GhostMode::Eaten(left) => GhostMode::Eaten(left.saturating_sub(1)),
                mode => mode,
            };
        }
    }

    /// Returns the points scored.
    pub(super) fn eat_dot(&mut self, cell: IVec2) -> u32 {
        if !self.is_pellet(cell) {
            return DOT_POINTS;
        }
        self.fright_left = FRIGHT_TIME;
        self.ghosts_eaten = 0;
        for ghost in self
            .ghosts
            .iter_mut()
            .filter(|ghost| ghost.mode == GhostMode::Hunting)
        {
            ghost.mode = GhostMode::Frightened;
            ghost.must_reverse = true;
        }
        PELLET_POINTS
    }

    /// Returns the points scored.
    pub(super) fn eat_ghost(&mut self, ghost: usize) -> u32 {
        self.ghosts[ghost].mode = GhostMode::Eaten(EATEN_TIME);
        self.ghosts_eaten += 1;
        GHOST_POINTS[self.ghosts_eaten.min(GHOST_POINTS.len()) - 1]
    }

    /// Awards extra lives as the score rises from `before` to `now`. Returns whether any was
    /// earned.
    pub(super) fn reward(&mut self, before: u32, now: u32) -> bool {
        let earned = now / POINTS_PER_LIFE - before / POINTS_PER_LIFE;
        self.lives += earned;
        earned > 0
    }

    /// The home of an eaten ghost whose time is up.
    pub(super) fn due_at(&self, ghost: usize) -> Option<IVec2> {
        let Ghost { home, mode, .. } = self.ghosts[ghost];
        (mode == GhostMode::Eaten(0)).then_some(home)
    }

    pub(super) fn revive(&mut self, ghost: usize) {
        self.ghosts[ghost].mode = GhostMode::Hunting;
    }

    pub(super) fn take_reversal(&mut self, ghost: usize) -> bool {
        mem::take(&mut self.ghosts[ghost].must_reverse)
    }

    /// Returns whether a life is left. If so, the ghosts start afresh.
    pub(super) fn take_a_life(&mut self) -> bool {
        self.lives = self.lives.saturating_sub(1);
        if self.lives == 0 {
            return false;
        }
        self.time = 0;
        self.fright_left = 0;
        for ghost in &mut self.ghosts {
            ghost.mode = GhostMode::Hunting;
            ghost.must_reverse = false;
        }
        true
    }

    pub(super) fn homes(&self) -> impl Iterator<Item = IVec2> {
        self.ghosts.iter().map(|ghost| ghost.home)
    }

    /// Whether this, from a snapshot, suits a board with so many ghosts.
    pub(super) fn fits(&self, board: &Board, ghosts: usize) -> bool {
        let mut cells = self.homes().chain(self.corners);
        self.ghosts.len() == ghosts && cells.all(|cell| board.squares.contains(cell))
    }

    /// The cell that a ghost heads for, or flees from. `prey` is the nearest pacman's cell.
    pub(super) fn target(
        &self,
        index: usize,
        ghosts: &[Runner],
        prey: IVec2,
        heading: IVec2,
    ) -> IVec2 {
        let corner = self.corners[index % self.corners.len()];
        let is_scattering = self.time % (SCATTER_TIME + HUNT_TIME) < SCATTER_TIME;
        let way = (prey - ghosts[index].cell).as_i64vec2();
        match PERSONALITIES[index % PERSONALITIES.len()] {
            _ if self.mode(index) == GhostMode::Frightened => prey,
            _ if is_scattering => corner,
            Personality::Chaser => prey,
            Personality::Ambusher => prey + AMBUSH_LEAD * heading,
            Personality::Flanker => {
                let chaser = ghosts[index - index % PERSONALITIES.len()].cell;
                2 * (prey + FLANK_LEAD * heading) - chaser
            }
            Personality::Shy if way.length_squared() > SHY_DISTANCE.pow(2) => prey,
            Personality::Shy => corner,
        }
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.ints([self.lives, self.time, self.fright_left].map(i64::from));
        digest.ints([self.ghosts_eaten as i64]);
        for ghost in &self.ghosts {
            let mode = match ghost.mode {
                GhostMode::Hunting => -2,
                GhostMode::Frightened => -1,
                GhostMode::Eaten(left) => left.into(),
            };
            digest.ints([mode, ghost.must_reverse.into()]);
        }
    }
}
