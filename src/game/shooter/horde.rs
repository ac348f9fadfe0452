//! The enemies and barrels of a level, and finding those near a point.

use glam::{DVec2, IVec2};

use super::bestiary::{BARREL, Phase, Row, Species};
use super::movement::Body;
use crate::digest::Digest;
use crate::format::maze::{Maze, Role};
use crate::game::Ticks;
use crate::grid::{SIDES, center};

#[derive(Clone, Debug)]
pub(crate) struct Actor {
    pub species: &'static Species,
    pub position: DVec2,
    /// What the last tick moved it by.
    pub step: DVec2,
    /// Of unit length, or zero for one that watches every way.
    pub facing: DVec2,
    pub health: i32,
    pub phase: Phase,
    /// How long it has been in that phase.
    pub ticks: Ticks,
    /// Until it may attack again.
    pub(super) rest: Ticks,
    pub(super) aim: DVec2,
    /// As of its last look.
    pub(super) sees_player: bool,
}

impl Actor {
    /// `side` is the one that it faces, if it does not watch every way.
    fn new(species: &'static Species, cell: IVec2, side: Option<u8>) -> Self {
        let position = center(cell);
        Self {
            species,
            position,
            step: DVec2::ZERO,
            facing: side.map_or(DVec2::ZERO, |side| SIDES[usize::from(side)].as_dvec2()),
            health: species.health,
            phase: Phase::Idle,
            ticks: 0,
            rest: 0,
            aim: position,
            sees_player: false,
        }
    }

    pub fn row(&self) -> &'static Row {
        &self.species.table[self.phase as usize]
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub(super) fn is_awake(&self) -> bool {
        self.is_alive() && self.phase != Phase::Idle
    }

    pub(super) fn body(&self) -> Body {
        Body {
            position: self.position,
            radius: self.species.radius,
        }
    }
}

/// The cell in which an actor began the tick. The order of the fields is the order of sorting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Occupant {
    y: i32,
    x: i32,
    index: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Horde {
    pub actors: Vec<Actor>,
    /// The living, sorted.
    by_cell: Vec<Occupant>,
}

impl Horde {
    pub(super) fn new(maze: &Maze) -> Self {
        let spawn = |(cell, role): (IVec2, Role)| match role {
            Role::Enemy(kind, side) => Some(Actor::new(Species::of(kind), cell, side)),
            Role::Barrel => Some(Actor::new(&BARREL, cell, None)),
            _ => None,
        };
        let mut horde = Self {
            actors: maze.roles().filter_map(spawn).collect(),
            by_cell: Vec::new(),
        };
        horde.sort();
        horde
    }

    pub(super) fn sort(&mut self) {
        self.by_cell.clear();
        for (actor, index) in self.actors.iter().zip(0..) {
            if actor.is_alive() {
                let IVec2 { x, y } = actor.position.as_ivec2();
                self.by_cell.push(Occupant { y, x, index });
            }
        }
        self.by_cell.sort_unstable();
    }

    /// The living in the nine cells round a point. No two bodies that touch are a whole cell apart.
    pub(super) fn near(&self, point: DVec2) -> impl Iterator<Item = (usize, &Actor)> + Clone {
        let IVec2 { x, y } = point.as_ivec2();
        let rows = [y - 1, y, y + 1].map(|y| self.occupants(y, x - 1, x + 1));
        rows.into_iter()
            .flatten()
            .map(|occupant| occupant.index as usize)
            .map(|index| (index, &self.actors[index]))
            .filter(|(_, actor)| actor.is_alive())
    }

    /// Those in row `y`, from column `first` to `last`.
    fn occupants(&self, y: i32, first: i32, last: i32) -> &[Occupant] {
        let start = self
            .by_cell
            .partition_point(|other| (other.y, other.x) < (y, first));
        let rest = &self.by_cell[start..];
        let is_within = |other: &&Occupant| (other.y, other.x) <= (y, last);
        &rest[..rest.iter().take_while(is_within).count()]
    }

    /// One that still lives.
    pub fn boss(&self) -> Option<&Actor> {
        self.actors
            .iter()
            .find(|actor| actor.species.is_boss && actor.is_alive())
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        for actor in &self.actors {
            digest.floats([actor.position.x, actor.position.y, actor.aim.x, actor.aim.y]);
            digest.ints([
                actor.health.into(),
                actor.phase as i64,
                actor.ticks.into(),
                actor.rest.into(),
            ]);
        }
    }
}
