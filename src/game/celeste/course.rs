//! The board, and all on it that a death puts back. Things are looked up by cell, so a tick costs the same on any map.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::climber::{BODY, OUTER, corners};
use crate::digest::Digest;
use crate::format::board::{Board, Marker};
use crate::game::{Ticks, millis};
use crate::grid::positions;

/// In pixels.
pub(crate) const TILE: i32 = 32;
const SECRET_WALL_SIDE: i32 = 63;
const PLATFORM_WIDTH: i32 = 64;
/// In tenths of a pixel a tick.
const PLATFORM_SPEED: i64 = 13;
pub(super) const SPRING_RESET_TIME: Ticks = millis(334);
pub(super) const REFILL_RETURN_TIME: Ticks = millis(2000);

/// A box in pixels. Two that merely touch do not overlap.
#[derive(Clone, Copy)]
pub(super) struct Area {
    min: DVec2,
    max: DVec2,
}

impl Area {
    pub fn between(min: IVec2, max: IVec2) -> Self {
        Self {
            min: min.as_dvec2(),
            max: max.as_dvec2(),
        }
    }

    pub fn of_cell(cell: IVec2) -> Self {
        Self::between(cell * TILE, (cell + 1) * TILE)
    }

    pub fn of_spring(cell: IVec2) -> Self {
        Self::between(cell * TILE + ivec2(2, 24), cell * TILE + ivec2(30, 32))
    }

    pub fn of_refill(cell: IVec2) -> Self {
        Self::between(cell * TILE - 4, (cell + 1) * TILE + 4)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }
}

/// A strawberry's swing: 10 pixels, about once a second.
#[derive(Clone, Copy, Debug, Default)]
struct Swing {
    phase: f64,
    drop: f64,
}

impl Swing {
    fn tick(&mut self) {
        self.drop += libm::sin(self.phase) / 2.0;
        self.phase += 0.1;
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Course {
    pub board: Arc<Board>,
    pub berry_count: u32,
    pub collected: u32,
    /// Since the last death.
    time: Ticks,
    swing: Swing,
    /// The markers that are gone, by row and column, each with the time when it is back.
    gone: BTreeMap<(i32, i32), Ticks>,
    /// The strawberries out of secret walls, each with its top left corner.
    freed: Vec<(IVec2, Swing)>,
    /// Each platform's cell, and -1 or 1 for its way.
    platforms: Vec<(IVec2, i32)>,
}

impl Course {
    pub(super) fn new(board: Arc<Board>) -> Self {
        let berry_count = board
            .find(Marker::Collectible)
            .chain(board.find(Marker::SecretWall))
            .count() as u32;
        let going = |marker: Marker, way: i32| board.find(marker).map(move |cell| (cell, way));
        let platforms = going(Marker::PlatformLeft, -1)
            .chain(going(Marker::PlatformRight, 1))
            .collect();
        Self {
            board,
            berry_count,
            collected: 0,
            time: 0,
            swing: Swing::default(),
            gone: BTreeMap::new(),
            freed: Vec::new(),
            platforms,
        }
    }

    pub(super) fn reset(&mut self) {
        (self.collected, self.time, self.swing, self.gone, self.freed) = Default::default();
    }

    pub(super) fn tick(&mut self) {
        self.time += 1;
        self.swing.tick();
        self.freed.iter_mut().for_each(|(_, swing)| swing.tick());
    }

    /// In pixels.
    pub fn size(&self) -> IVec2 {
        self.board.squares.size() * TILE
    }

    /// Whether the cell's marker is there, and not taken, broken or resetting.
    pub fn is_present(&self, cell: IVec2) -> bool {
        self.gone
            .get(&(cell.y, cell.x))
            .is_none_or(|&back| self.time >= back)
    }

    pub(super) fn spend(&mut self, cell: IVec2, time: Ticks) {
        self.gone
            .insert((cell.y, cell.x), self.time.saturating_add(time));
    }

    /// The markers of one kind that a climber at `at` could be touching.
    pub(super) fn near(&self, at: IVec2, marker: Marker) -> impl Iterator<Item = IVec2> {
        let first = at.div_euclid(IVec2::splat(TILE)) - 2;
        let cells = positions(IVec2::splat(5)).map(move |offset| first + offset);
        cells.filter(move |&cell| self.board.at(cell).marker == marker && self.is_present(cell))
    }

    pub(super) fn secret_wall_at(&self, at: IVec2) -> Option<IVec2> {
        let outer = Area::between(at + OUTER[0], at + OUTER[1]);
        self.near(at, Marker::SecretWall).find(|&cell| {
            Area::between(cell * TILE, cell * TILE + SECRET_WALL_SIDE).overlaps(outer)
        })
    }

    pub(super) fn shatter(&mut self, cell: IVec2) {
        self.spend(cell, Ticks::MAX);
        self.freed.push((cell * TILE + TILE / 2, Swing::default()));
    }

    /// Whether a climber cannot be at `at`.
    pub(super) fn blocks(&self, at: IVec2) -> bool {
        let in_rock = |corner: IVec2| {
            self.board
                .is_solid((at + corner).div_euclid(IVec2::splat(TILE)))
        };
        corners(BODY).into_iter().any(in_rock) || self.secret_wall_at(at).is_some()
    }

    /// Whether she stands on something. A platform holds only someone who is not rising.
    pub(super) fn supports(&self, at: IVec2, speed_down: f32) -> bool {
        self.blocks(at + IVec2::Y) || (speed_down >= 0.0 && self.platform_under(at).is_some())
    }

    /// How far the platform that she stands on will move in the next tick.
    pub(super) fn platform_under(&self, at: IVec2) -> Option<i32> {
        let holds = |corner: IVec2| {
            at.y + TILE == corner.y
                && at.x + BODY[1].x >= corner.x
                && at.x + BODY[0].x < corner.x + PLATFORM_WIDTH
        };
        let (_, &(_, way)) = self
            .platforms()
            .zip(&self.platforms)
            .find(|&(corner, _)| holds(corner))?;
        Some(way * (travelled(self.time + 1) - travelled(self.time)) as i32)
    }

    /// Their top left corners. One that leaves the map comes back on the far side.
    pub fn platforms(&self) -> impl Iterator<Item = IVec2> {
        self.platforms.iter().map(|&(cell, way)| {
            let x =
                i64::from(cell.x * TILE + PLATFORM_WIDTH) + i64::from(way) * travelled(self.time);
            ivec2(
                x.rem_euclid((self.size().x + PLATFORM_WIDTH).into()) as i32 - PLATFORM_WIDTH,
                cell.y * TILE,
            )
        })
    }

    /// The top left corner of the strawberry of a cell.
    pub fn berry(&self, cell: IVec2) -> DVec2 {
        (cell * TILE).as_dvec2() + dvec2(0.0, self.swing.drop - 5.0)
    }

    pub fn freed_berries(&self) -> impl Iterator<Item = DVec2> {
        self.freed.iter().map(freed_berry)
    }

    /// Returns how many were within `reach` of a climber at `at`.
    pub(super) fn take_berries(&mut self, at: IVec2, reach: Area) -> u32 {
        let touched = |corner: DVec2| {
            Area {
                min: corner,
                max: corner + f64::from(TILE),
            }
            .overlaps(reach)
        };
        let mut taken = self
            .freed
            .extract_if(.., |berry| touched(freed_berry(berry)))
            .count() as u32;
        let picked: Vec<IVec2> = self
            .near(at, Marker::Collectible)
            .filter(|&cell| touched(self.berry(cell)))
            .collect();
        for cell in picked {
            self.spend(cell, Ticks::MAX);
            taken += 1;
        }
        self.collected += taken;
        taken
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.ints([self.time.into(), self.collected.into()]);
        self.gone
            .iter()
            .for_each(|(&(y, x), &back)| digest.ints([x.into(), y.into(), back.into()]));
        self.freed_berries()
            .for_each(|corner| digest.floats(corner.to_array()));
    }
}

fn freed_berry(&(corner, swing): &(IVec2, Swing)) -> DVec2 {
    corner.as_dvec2() + dvec2(0.0, swing.drop)
}

fn travelled(time: Ticks) -> i64 {
    i64::from(time) * PLATFORM_SPEED / 10
}
