//! One interface to the four games.

use cub3d_format::board::{Board, Marker, TileGame};
use cub3d_format::digest::Digest;
use cub3d_format::grid::{SIDES, center, compass};
use cub3d_format::{Layout, Level};
use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::celeste::{Celeste, TILE};
use super::classic::Classic;
use super::collectibles::ShutExit;
use super::events::Events;
use super::pacman::{Arcade, Pacman};
use super::shooter::Shooter;
use super::{Input, Outcome, PlayerId, Setup};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum State {
    Shooter(Box<Shooter>),
    Classic(Classic),
    Pacman(Pacman),
    Celeste(Celeste),
}

/// What every tile game counts.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub collected: u32,
    pub total: u32,
    pub moves: u32,
}

impl State {
    pub(super) fn new(level: &Level, setup: Setup) -> Self {
        let board = match &level.layout {
            Layout::Board(board) => board.clone(),
            Layout::Maze(maze) => {
                return Self::Shooter(Box::new(Shooter::new(maze.clone(), level.features, setup)));
            }
        };
        let start = match setup.position {
            Some(position) => position.floor().as_ivec2(),
            None => board.find(Marker::Start).next().unwrap_or_default(),
        };
        let shut_exit = if board.has_exit_in_the_way && setup.revision.crosses_an_exit_in_the_way()
        {
            ShutExit::Floor
        } else {
            ShutExit::Wall
        };
        match board.game {
            TileGame::Classic => Self::Classic(Classic::new(board, start, shut_exit, setup.seed)),
            TileGame::Pacman => {
                let is_arcade = setup.is_arcade || !board.pellets.is_empty();
                Self::Pacman(Pacman::new(board, start, shut_exit, is_arcade))
            }
            TileGame::Celeste => Self::Celeste(Celeste::new(board, start, setup.dashes)),
        }
    }

    /// `inputs` has one for each player.
    pub(super) fn tick(&mut self, inputs: &[Input], events: &mut Events) {
        let input = inputs[0];
        // All that happens in a tile game is about its only player.
        events.subject = self.shooter().is_none().then_some(PlayerId::FIRST);
        match self {
            Self::Shooter(game) => game.tick(inputs, events),
            Self::Classic(game) => game.tick(input, events),
            Self::Pacman(game) => game.tick(input, events),
            Self::Celeste(game) => game.tick(input, events),
        }
    }

    pub(super) fn outcome(&self) -> Outcome {
        match self {
            Self::Shooter(game) => game.outcome,
            Self::Classic(game) => game.outcome,
            Self::Pacman(game) => game.outcome,
            Self::Celeste(game) => game.outcome,
        }
    }

    /// Whether a pacman is dying. Keys are ignored meanwhile.
    pub fn is_dying(&self) -> bool {
        match self {
            Self::Pacman(game) => game.dying.is_some() && game.outcome == Outcome::Playing,
            _ => false,
        }
    }

    pub(super) fn may_restart(&self) -> bool {
        !matches!(self, Self::Shooter(_)) && !self.is_dying()
    }

    pub(super) fn position(&self) -> DVec2 {
        match self {
            Self::Shooter(game) => game.player().pose.position,
            Self::Classic(game) => center(game.player.cell),
            Self::Pacman(game) => game.leader().position(0.0),
            Self::Celeste(game) => game.climber.at.as_dvec2() / f64::from(TILE),
        }
    }

    /// The direction that the player faces. Before the first move, it is the first open side,
    /// clockwise from the east.
    pub fn heading(&self) -> IVec2 {
        let or_open = |board: &Board, cell: IVec2, heading: IVec2| {
            if heading != IVec2::ZERO {
                return heading;
            }
            let from_east = SIDES.map(IVec2::perp);
            from_east
                .into_iter()
                .find(|&side| !board.is_solid(cell + side))
                .unwrap_or(IVec2::X)
        };
        match self {
            Self::Shooter(game) => SIDES[(game.player().pose.angle / 90.0).round() as usize % 4],
            Self::Classic(game) => or_open(&game.board, game.player.cell, game.player.last_step),
            Self::Pacman(game) => or_open(&game.board, game.leader().cell, game.leader().heading),
            Self::Celeste(game) => IVec2::X * game.climber.facing,
        }
    }

    pub(super) fn angle(&self) -> f64 {
        if let Self::Shooter(game) = self {
            game.player().pose.angle
        } else {
            compass(self.heading())
        }
    }

    pub fn shooter(&self) -> Option<&Shooter> {
        match self {
            Self::Shooter(game) => Some(game),
            _ => None,
        }
    }

    pub fn arcade(&self) -> Option<&Arcade> {
        match self {
            Self::Pacman(game) => game.arcade.as_ref(),
            _ => None,
        }
    }

    pub fn score(&self) -> Option<Score> {
        match self {
            Self::Shooter(_) => None,
            Self::Classic(game) => Some(Score {
                collected: game.collectibles.taken(),
                total: game.collectibles.total,
                moves: game.moves,
            }),
            Self::Pacman(game) => Some(Score {
                collected: game.collectibles.taken(),
                total: game.collectibles.total,
                moves: game.score,
            }),
            Self::Celeste(game) => Some(Score {
                collected: game.course.collected,
                total: game.course.berry_count,
                moves: game.climber.distance,
            }),
        }
    }

    /// Takes what a snapshot leaves out from `other`, a game of the same level. Returns whether the
    /// result is valid.
    pub(super) fn attach(&mut self, other: &Self) -> bool {
        match (self, other) {
            (Self::Shooter(game), Self::Shooter(other)) => game.attach(other),
            (Self::Classic(game), Self::Classic(other)) => game.attach(other),
            (Self::Pacman(game), Self::Pacman(other)) => game.attach(other),
            (Self::Celeste(game), Self::Celeste(other)) => game.attach(other),
            _ => false,
        }
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        match self {
            Self::Shooter(game) => game.digest(digest),
            Self::Classic(game) => game.digest(digest),
            Self::Pacman(game) => game.digest(digest),
            Self::Celeste(game) => game.digest(digest),
        }
    }
}
