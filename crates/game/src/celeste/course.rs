//! The board, and the state on it that a death resets. Things are looked up by cell, so a tick
//! costs the same on any map.

use std::sync::Arc;

use arrayvec::ArrayVec;
use cub3d_format::board::{Board, Marker, Material};
use cub3d_format::digest::Digest;
use cub3d_format::grid::positions;
use glam::{DVec2, IVec2, dvec2, ivec2};
use serde::{Deserialize, Serialize};

use super::hitbox::{Area, BODY, OUTER, TILE};
use crate::cell_map::CellMap;
use crate::skipped_fields::Constant;
use crate::{Ticks, millis};

// In pixels.
const SECRET_WALL_SIDE: i32 = 63;
const PLATFORM_WIDTH: i32 = 64;
/// How far above its cell a strawberry starts to swing.
const BERRY_LIFT: f64 = 5.0;
/// In radians a tick.
const SWING_RATE: f64 = 0.1;
/// In cells: how far from the climber's cell a marker can be and still touch her.
const TOUCH_RANGE: i32 = 2;
const NEAR_CELLS: usize = (2 * TOUCH_RANGE as usize + 1).pow(2);
/// In tenths of a pixel a tick.
const PLATFORM_SPEED: i64 = 13;
pub(super) const SPRING_RESET_TIME: Ticks = millis(334);
pub(super) const REFILL_RETURN_TIME: Ticks = millis(2000);

/// A strawberry's swing: 10 pixels, about once a second.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Swing {
    phase: f64,
    drop: f64,
}

impl Swing {
    fn tick(&mut self) {
        self.drop += libm::sin(self.phase) / 2.0;
        self.phase += SWING_RATE;
    }
}

/// A strawberry released by breaking a secret wall.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct FreedBerry {
    /// The top left corner, without the swing.
    origin: IVec2,
    swing: Swing,
}

impl FreedBerry {
    fn corner(&self) -> DVec2 {
        self.origin.as_dvec2() + dvec2(0.0, self.swing.drop)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct MovingPlatform {
    /// The starting cell.
    cell: IVec2,
    /// -1 or 1.
    way: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Course {
    #[serde(skip)]
    pub board: Constant<Board>,
    pub berry_count: u32,
    pub collected: u32,
    /// Ticks since the last death.
    time: Ticks,
    swing: Swing,
    /// The markers that are gone, each with the time when it returns.
    gone: CellMap<Ticks>,
    freed: Vec<FreedBerry>,
    platforms: Vec<MovingPlatform>,
}

impl Course {
    pub(super) fn new(board: Arc<Board>) -> Self {
        let berry_count = board
            .find(Marker::Collectible)
            .chain(board.find(Marker::SecretWall))
            .count() as u32;
        let going = |marker: Marker, way: i32| {
            board
                .find(marker)
                .map(move |cell| MovingPlatform { cell, way })
        };
        let platforms = going(Marker::PlatformLeft, -1)
            .chain(going(Marker::PlatformRight, 1))
            .collect();
        let count = |marker: Marker| board.find(marker).count();
        let gadgets = count(Marker::Spring) + count(Marker::Refill);
        let gone = CellMap::with_capacity(berry_count as usize + gadgets);
        let freed = Vec::with_capacity(count(Marker::SecretWall));
        Self {
            board: board.into(),
            berry_count,
            collected: 0,
            time: 0,
            swing: Swing::default(),
            gone,
            freed,
            platforms,
        }
    }

    pub(super) fn reset(&mut self) {
        self.collected = 0;
        self.time = 0;
        self.swing = Swing::default();
        self.gone.clear();
        self.freed.clear();
    }

    pub(super) fn tick(&mut self) {
        self.time += 1;
        self.swing.tick();
        for berry in &mut self.freed {
            berry.swing.tick();
        }
    }

    /// In pixels.
    pub fn size(&self) -> IVec2 {
        self.board.squares.size() * TILE
    }

    /// Whether the cell's marker is there, and not taken, broken or resetting.
    pub fn is_present(&self, cell: IVec2) -> bool {
        self.gone.get(cell).is_none_or(|back| self.time >= back)
    }

    pub(super) fn spend(&mut self, cell: IVec2, time: Ticks) {
        self.gone.insert(cell, self.time.saturating_add(time));
    }

    /// The markers of one kind that a climber at `at` could be touching.
    pub(super) fn near(&self, at: IVec2, marker: Marker) -> impl Iterator<Item = IVec2> {
        let first = cell_of(at) - TOUCH_RANGE;
        let size = IVec2::splat(2 * TOUCH_RANGE + 1);
        let cells = positions(size).map(move |offset| first + offset);
        cells.filter(move |&cell| self.board.at(cell).marker == marker && self.is_present(cell))
    }

    pub(super) fn secret_wall_at(&self, at: IVec2) -> Option<IVec2> {
        let outer = Area::between(at + OUTER.first, at + OUTER.last);
        self.near(at, Marker::SecretWall).find(|&cell| {
            Area::between(cell * TILE, cell * TILE + SECRET_WALL_SIDE).overlaps(outer)
        })
    }

    pub(super) fn shatter(&mut self, cell: IVec2) {
        self.spend(cell, Ticks::MAX);
        self.freed.push(FreedBerry {
            origin: cell * TILE + TILE / 2,
            swing: Swing::default(),
        });
    }

    /// The direction in which the spikes in a pixel's cell point.
    pub(super) fn spikes_at(&self, pixel: IVec2) -> Option<IVec2> {
        match self.board.at(cell_of(pixel)).terrain.material() {
            Material::Spikes(pointing) => Some(pointing),
            _ => None,
        }
    }

    /// Whether a climber cannot be at `at`.
    pub(super) fn blocks(&self, at: IVec2) -> bool {
        let in_rock = |corner: IVec2| self.board.is_solid(cell_of(at + corner));
        BODY.corners().into_iter().any(in_rock) || self.secret_wall_at(at).is_some()
    }

    /// Whether a climber at `at` stands on something. A platform does not hold a rising climber.
    pub(super) fn supports(&self, at: IVec2, speed_down: f32) -> bool {
        self.blocks(at + IVec2::Y) || (speed_down >= 0.0 && self.platform_under(at).is_some())
    }

    /// How far the platform under a climber at `at` will move in the next tick.
    pub(super) fn platform_under(&self, at: IVec2) -> Option<i32> {
        let holds = |corner: IVec2| {
            at.y + TILE == corner.y
                && at.x + BODY.last.x >= corner.x
                && at.x + BODY.first.x < corner.x + PLATFORM_WIDTH
        };
        let platform = &self.platforms[self.platforms().position(holds)?];
        let distance = travelled(self.time + 1) - travelled(self.time);
        Some(platform.way * distance as i32)
    }

    /// The platforms' top left corners. A platform that leaves the map comes back on the far side.
    pub fn platforms(&self) -> impl Iterator<Item = IVec2> {
        self.platforms.iter().map(|platform| {
            let start = platform.cell * TILE;
            let lap = i64::from(self.size().x + PLATFORM_WIDTH);
            let moved = i64::from(platform.way) * travelled(self.time);
            let right_edge = (i64::from(start.x + PLATFORM_WIDTH) + moved).rem_euclid(lap);
            ivec2(right_edge as i32 - PLATFORM_WIDTH, start.y)
        })
    }

    /// The top left corner of the strawberry of a cell.
    pub fn berry(&self, cell: IVec2) -> DVec2 {
        (cell * TILE).as_dvec2() + dvec2(0.0, self.swing.drop - BERRY_LIFT)
    }

    pub fn freed_berries(&self) -> impl Iterator<Item = DVec2> {
        self.freed.iter().map(FreedBerry::corner)
    }

    /// Collects the strawberries that overlap `reach`, for a climber at `at`. Returns how many.
    pub(super) fn take_berries(&mut self, at: IVec2, reach: Area) -> u32 {
        let touched = |corner: DVec2| Area::of_berry(corner).overlaps(reach);
        let freed_before = self.freed.len();
        self.freed.retain(|berry| !touched(berry.corner()));
        let mut taken = (freed_before - self.freed.len()) as u32;
        let picked: ArrayVec<IVec2, NEAR_CELLS> = self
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
        for (IVec2 { x, y }, back) in self.gone.iter() {
            digest.ints([x.into(), y.into(), back.into()]);
        }
        for corner in self.freed_berries() {
            digest.floats(corner.to_array());
        }
    }
}

fn cell_of(pixel: IVec2) -> IVec2 {
    pixel.div_euclid(IVec2::splat(TILE))
}

/// The pixels that a platform has moved by this time.
fn travelled(time: Ticks) -> i64 {
    i64::from(time) * PLATFORM_SPEED / 10
}
