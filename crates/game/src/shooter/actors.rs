//! The enemies and barrels of a level, and finding those near a point.

use std::collections::BTreeMap;
use std::sync::Arc;

use cub3d_format::digest::Digest;
use cub3d_format::grid::{SIDES, center};
use cub3d_format::maze::{Maze, Role};
use cub3d_format::portal::Portal;
use cub3d_format::zones::{Circuit, EYE_HEIGHT};
use glam::{DVec2, DVec3, IVec2};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::bestiary::{BARREL, Phase, Row, Species, WIDEST_BODY};
use super::footing::Footing;
use super::movement::Body;
use super::phases::Form;
use super::{PlayerId, portals};
use crate::skipped_fields::Constant;
use crate::{Mode, Ticks};

/// More bodies than this round one, which no usual fight has, need the heap.
const LARGE_CROWD: usize = 64;
/// The cosine of the angle that a shield covers on each side.
const SHIELD_ARC: f64 = 0.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Actor {
    #[serde(skip)]
    pub species: Constant<Species>,
    /// The tile that spawned the actor, which defines its appearance.
    pub tile: u8,
    pub position: DVec2,
    pub footing: Footing,
    /// The actor's movement in the last tick.
    pub step: DVec2,
    /// A unit vector, or zero for an actor that watches all directions.
    pub facing: DVec2,
    pub health: i32,
    /// How many of the actor's boss phases have begun.
    pub(super) form: usize,
    /// The actor cannot be hurt until this circuit is on.
    pub(super) ward: Option<Circuit>,
    /// The actor waits for its circuit, and takes no part in the game until then.
    pub is_absent: bool,
    pub phase: Phase,
    /// How long the actor has been in `phase`.
    pub ticks: Ticks,
    /// The attack cooldown: ticks until the actor may attack again.
    pub(super) rest: Ticks,
    /// The player that an enemy hunts or watches. A destroyed barrel has whoever destroyed it.
    pub(super) target: PlayerId,
    /// Where the player's feet appeared to be when the actor took aim.
    pub(super) aim: DVec3,
    /// `sees_target`, `has_shot` and `via` are from the last line-of-sight check.
    pub(super) sees_target: bool,
    /// Whether an attack would reach the player too.
    pub(super) has_shot: bool,
    /// The portal through which the actor sees the player.
    pub(super) via: Option<Portal>,
}

impl Actor {
    /// `side` is the direction that the actor faces. With `None` it watches all directions.
    fn new(species: Arc<Species>, maze: &Maze, cell: IVec2, side: Option<u8>) -> Self {
        let (home, position) = (maze.home(cell), center(cell));
        let floor = maze
            .zone(home)
            .first_headroom(home.is_upper, position)
            .floor;
        Self {
            health: species.health,
            form: 0,
            ward: None,
            is_absent: maze.properties(cell).awaits.is_some(),
            species: species.into(),
            tile: maze.cells[cell],
            position,
            footing: Footing::on(floor),
            step: DVec2::ZERO,
            facing: side.map_or(DVec2::ZERO, |side| SIDES[usize::from(side)].as_dvec2()),
            phase: Phase::Idle,
            ticks: 0,
            rest: 0,
            target: PlayerId::FIRST,
            aim: position.extend(floor),
            sees_target: false,
            has_shot: false,
            via: None,
        }
    }

    pub fn row(&self) -> &Row {
        &self.species.table[self.phase as usize]
    }

    /// An absent actor is not alive yet.
    pub fn is_alive(&self) -> bool {
        self.health > 0 && !self.is_absent
    }

    pub fn is_awake(&self) -> bool {
        self.is_alive() && self.phase != Phase::Idle
    }

    pub fn is_warded(&self) -> bool {
        self.ward.is_some()
    }

    /// A flyer perches until it wakes, and falls when it dies.
    pub(super) fn is_flying(&self) -> bool {
        self.species.flies && self.is_awake()
    }

    /// Whether the actor's shield is up, and faces a shot that travels along `ahead`.
    pub(super) fn parries(&self, ahead: DVec2) -> bool {
        let is_up = self.species.has_shield && matches!(self.phase, Phase::Idle | Phase::Chase);
        is_up && (self.facing == DVec2::ZERO || self.facing.dot(-ahead) > SHIELD_ARC)
    }

    pub(super) fn body(&self) -> Body {
        Body {
            position: self.position,
            radius: self.species.radius.min(WIDEST_BODY),
            feet: self.footing.feet,
        }
    }

    pub(super) fn eye(&self) -> DVec3 {
        self.position.extend(self.footing.feet + EYE_HEIGHT)
    }
}

/// The species that a tile spawns, if it is an enemy or a barrel.
pub fn species_of(maze: &Maze, tile: u8) -> Option<Species> {
    match maze.properties[usize::from(tile)].role? {
        Role::Enemy(kind, _) => Some(Species::from_breed(kind, &maze.breeds[&tile])),
        Role::Barrel => Some(BARREL),
        _ => None,
    }
}

/// The cell in which an actor began the tick. The order of the fields is the order of sorting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Occupant {
    y: i32,
    x: i32,
    index: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Actors {
    pub list: Vec<Actor>,
    /// The living actors, sorted by cell.
    by_cell: Vec<Occupant>,
    /// By tile.
    #[serde(skip)]
    pub(super) forms: Constant<BTreeMap<u8, Vec<Form>>>,
}

impl Actors {
    /// A deathmatch has only the barrels.
    pub(super) fn new(maze: &Maze, mode: Option<Mode>) -> Self {
        let forms_of = |tile: u8| {
            let phases = maze
                .breeds
                .get(&tile)
                .map_or(&[][..], |breed| &breed.phases);
            Some((tile, Form::all(species_of(maze, tile)?, phases)))
        };
        let tiles = (0..maze.tiles.len()).map(|tile| tile as u8);
        let forms: BTreeMap<u8, Vec<Form>> = tiles.filter_map(forms_of).collect();
        let spawn = |(cell, role): (IVec2, Role)| {
            let species = &forms.get(&maze.cells[cell])?[0].species;
            let side = match role {
                Role::Enemy(..) if mode == Some(Mode::Deathmatch) => return None,
                Role::Enemy(_, side) => side,
                _ => None,
            };
            Some(Actor::new(species.clone(), maze, cell, side))
        };
        let mut actors = Self {
            list: maze.roles().filter_map(spawn).collect(),
            by_cell: Vec::new(),
            forms: forms.into(),
        };
        actors.by_cell.reserve(actors.list.len());
        actors.sort();
        actors
    }

    pub(super) fn sort(&mut self) {
        self.by_cell.clear();
        for (actor, index) in self.list.iter().zip(0..) {
            if actor.is_alive() {
                let IVec2 { x, y } = actor.position.as_ivec2();
                self.by_cell.push(Occupant { y, x, index });
            }
        }
        self.by_cell.sort_unstable();
    }

    /// The living actors in the nine cells round a point. No two bodies that touch are a whole cell
    /// apart.
    pub(super) fn near(&self, point: DVec2) -> impl Iterator<Item = (usize, &Actor)> {
        let IVec2 { x, y } = point.as_ivec2();
        let rows = [y - 1, y, y + 1].map(|y| self.occupants(y, x - 1, x + 1));
        rows.into_iter()
            .flatten()
            .map(|occupant| occupant.index as usize)
            .map(|index| (index, &self.list[index]))
            .filter(|(_, actor)| actor.is_alive())
    }

    /// The bodies that a body at `point` could collide with. Those beyond a portal are at their
    /// apparent positions. `own` is the index to leave out, and `players` are included.
    pub(super) fn bodies_near(
        &self,
        portals: &[Portal],
        point: DVec2,
        own: Option<usize>,
        players: impl Iterator<Item = Body> + Clone,
    ) -> SmallVec<[Body; LARGE_CROWD]> {
        let near = |point: DVec2| {
            self.near(point)
                .filter(|&(index, _)| Some(index) != own)
                .map(|(_, actor)| actor.body())
                .chain(players.clone())
        };
        let mut bodies = SmallVec::new();
        near(point).for_each(|body| bodies.push(body));
        for &portal in portals {
            if portal.entrance.front() != point.as_ivec2() {
                continue;
            }
            let front = portal.exit.front();
            let in_front = near(center(front)).filter(|body| body.cell() == front);
            bodies.extend(in_front.map(|body| Body {
                position: portals::image(Some(portal), body.position),
                ..body
            }));
        }
        bodies
    }

    /// The occupants of row `y`, from column `first` to `last`.
    fn occupants(&self, y: i32, first: i32, last: i32) -> &[Occupant] {
        let start = self
            .by_cell
            .partition_point(|other| (other.y, other.x) < (y, first));
        let rest = &self.by_cell[start..];
        let is_within = |other: &&Occupant| (other.y, other.x) <= (y, last);
        &rest[..rest.iter().take_while(is_within).count()]
    }

    /// A boss that is alive and awake.
    pub fn boss(&self) -> Option<&Actor> {
        self.list
            .iter()
            .find(|actor| actor.species.is_boss && actor.is_awake())
    }

    /// The health at which each of an actor's boss phases begins.
    pub fn phase_marks(&self, actor: &Actor) -> impl Iterator<Item = i32> {
        self.forms[&actor.tile][1..].iter().map(|form| form.health)
    }

    /// Whether a boss is alive, or has yet to arrive.
    pub fn has_boss_left(&self) -> bool {
        let is_left = |actor: &Actor| actor.species.is_boss && actor.health > 0;
        self.list.iter().any(is_left)
    }

    /// The enemies that are awake and after this player.
    pub(super) fn hunting(&self, id: PlayerId) -> impl Iterator<Item = &Actor> {
        self.list
            .iter()
            .filter(move |actor| actor.is_awake() && actor.target == id)
    }

    /// Takes each actor's species from `other`, and returns whether the two are of one level.
    pub(super) fn attach(&mut self, other: &Self) -> bool {
        let count = other.list.len();
        self.forms = other.forms.clone();
        for actor in &mut self.list {
            let forms = self.forms.get(&actor.tile);
            let Some(form) = forms.and_then(|forms| forms.get(actor.form)) else {
                return false;
            };
            actor.species = form.species.clone().into();
        }
        let tile = |actor: &Actor| actor.tile;
        self.list.iter().map(tile).eq(other.list.iter().map(tile))
            && self
                .by_cell
                .iter()
                .all(|occupant| (occupant.index as usize) < count)
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        for actor in &self.list {
            digest.floats([actor.position.x, actor.position.y, actor.aim.x, actor.aim.y]);
            digest.ints([
                actor.health.into(),
                actor.phase as i64,
                actor.ticks.into(),
                actor.rest.into(),
            ]);
            if actor.is_absent {
                digest.ints([1]);
            }
            if actor.form > 0 {
                digest.ints([actor.form as i64, actor.is_warded().into()]);
            }
        }
    }
}
