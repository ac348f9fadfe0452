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

#[derive(Clone, Debug)]
pub(crate) struct Horde {
    pub actors: Vec<Actor>,
    /// The living, sorted by the row and column in which they began the tick.
    by_cell: Vec<((i32, i32), u32)>,
}

impl Horde {
    pub(super) fn new(maze: &Maze) -> Self {
        let spawn = |(cell, role): (IVec2, Role)| {
            let (species, side) = match role {
                Role::Enemy(kind, side) => (Species::of(kind), side),
                Role::Barrel => (&BARREL, None),
                _ => return None,
            };
            let (position, facing) = (
                center(cell),
                side.map_or(DVec2::ZERO, |side| SIDES[usize::from(side)].as_dvec2()),
            );
            let (health, phase) = (species.health, Phase::Idle);
            Some(Actor {
                species,
                position,
                step: DVec2::ZERO,
                facing,
                health,
                phase,
                ticks: 0,
                rest: 0,
                aim: position,
                sees_player: false,
            })
        };
        let mut horde = Self {
            actors: maze.roles().filter_map(spawn).collect(),
            by_cell: Vec::new(),
        };
        horde.sort();
        horde
    }

    pub(super) fn sort(&mut self) {
        let entry = |(actor, index): (&Actor, u32)| {
            ((actor.position.y as i32, actor.position.x as i32), index)
        };
        self.by_cell.clear();
        self.by_cell.extend(
            self.actors
                .iter()
                .zip(0..)
                .filter(|(actor, _)| actor.is_alive())
                .map(entry),
        );
        self.by_cell.sort_unstable();
    }

    /// The living in the nine cells round a point. No two bodies that touch are a whole cell apart.
    pub(super) fn near(&self, point: DVec2) -> impl Iterator<Item = (usize, &Actor)> + Clone {
        let IVec2 { x, y } = point.as_ivec2();
        let row = |y: i32| {
            let rest =
                &self.by_cell[self.by_cell.partition_point(|&(cell, _)| cell < (y, x - 1))..];
            &rest[..rest
                .iter()
                .take_while(|&&(cell, _)| cell <= (y, x + 1))
                .count()]
        };
        let indices = [y - 1, y, y + 1]
            .map(row)
            .into_iter()
            .flatten()
            .map(|&(_, index)| index as usize);
        indices
            .map(|index| (index, &self.actors[index]))
            .filter(|(_, actor)| actor.is_alive())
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
