//! A ray in the grid: one DDA step, and intersection with a face or a panel. Mirrors
//! `shaders/ray.wgsl` with the same arithmetic, so that both renderers hit the same faces.

use std::f32::consts::TAU;

use glam::{BVec2, IVec2, Vec2};

/// Mesa's software driver silently ends an invocation's loops after 65,535 iterations in total, and
/// one invocation casts up to 8 rays.
pub(super) const MAX_STEPS: u32 = 8000;
/// Stands for 1 / 0, since WGSL need not keep infinities.
pub(super) const NEVER: f32 = 1e30;
/// In cells. A wall that is nearer is drawn at this depth, so that its height stays finite.
pub const NEAREST: f32 = 1e-4;
/// In pixels. A row's distance from the horizon is clamped to at least this, so that the floor's
/// depth stays finite.
pub(super) const MIN_DROP: f32 = 0.25;
/// Binary search steps to find where, within a column, one face ends and the next begins.
pub(super) const EDGE_SEARCHES: u32 = 4;
/// In pixels. A face shorter than this has no edge worth smoothing.
pub(super) const MIN_EDGE: f32 = 1.0;
/// Face positions are rounded to this many steps per cell. Faces on the same step have no edge
/// between them.
pub(super) const PLANES_PER_CELL: f32 = 8.0;
/// The width in cells of the wall around a packed map, which spares rays a bounds check.
pub(super) const GRID_BORDER: IVec2 = IVec2::ONE;

/// Indices of a wall's four faces, by the direction one looks in to see them.
pub(super) const NORTH: usize = 0;
pub(super) const EAST: usize = 1;
pub(super) const SOUTH: usize = 2;
pub(super) const WEST: usize = 3;
/// Indices of a door's images, in the same array.
pub(super) const DOOR_PANEL: usize = 0;
pub(super) const DOOR_JAMB: usize = 1;

/// Which grid lines a ray crosses to meet a face: those of constant x, or those of constant y.
#[derive(Clone, Copy, PartialEq)]
pub enum Crossing {
    X,
    Y,
}

impl Crossing {
    #[inline(always)]
    pub fn of(self, vector: Vec2) -> f32 {
        match self {
            Self::X => vector.x,
            Self::Y => vector.y,
        }
    }

    /// 0 for x, and 1 for y.
    #[inline(always)]
    pub fn index(self) -> usize {
        self as usize
    }

    #[inline(always)]
    fn axis(self) -> BVec2 {
        BVec2::new(self == Self::X, self == Self::Y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AjarDoor {
    pub cell: IVec2,
    /// How far the door has slid, from 0 to 1.
    pub open: f32,
}

/// How far the door in `cell` is open. `doors` are those that are not shut, in reading order.
pub fn openness(doors: &[AjarDoor], cell: IVec2) -> f32 {
    let reading_order = |door: &AjarDoor| (door.cell.y, door.cell.x);
    let found = doors.binary_search_by_key(&(cell.y, cell.x), reading_order);
    found.map_or(0.0, |index| doors[index].open)
}

/// Where the panel of a door is, in cells.
#[derive(Clone, Copy)]
pub struct PanelPose {
    /// How far the panel stands in front of the cell's centre.
    pub(super) protrusion: f32,
    pub(super) slid: f32,
}

impl PanelPose {
    /// A secret wall starts flush with its neighbours, is pushed back to the middle, and only then
    /// slides.
    pub fn new(openness: f32, is_secret: bool) -> Self {
        if is_secret {
            Self {
                protrusion: (0.5 - openness).max(0.0),
                slid: (2.0 * openness - 1.0).max(0.0),
            }
        } else {
            Self {
                protrusion: 0.0,
                slid: openness,
            }
        }
    }
}

pub struct PanelHit {
    pub depth: f32,
    /// From the panel's west or north end.
    pub along: f32,
}

pub struct Exit {
    /// The cell entered.
    pub cell: IVec2,
    pub depth: f32,
    pub crossing: Crossing,
}

/// A ray. Cells are relative to `origin`, which keeps floats small and exact on a map of any size.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: IVec2,
    /// The start point within the origin cell.
    pub eye: Vec2,
    /// Depth is measured in multiples of this vector.
    pub direction: Vec2,
    pub step: IVec2,
    /// From the eye to the edges of its cell that lie ahead.
    pub(super) far_edge: Vec2,
    /// The signed depth needed to cross one cell in x and in y.
    pub(super) per_cell: Vec2,
}

impl Ray {
    #[inline(always)]
    pub fn new(origin: IVec2, eye: Vec2, direction: Vec2) -> Self {
        let ahead = direction.cmpge(Vec2::ZERO);
        let step = IVec2::select(ahead, IVec2::ONE, IVec2::NEG_ONE);
        Self {
            origin,
            eye,
            direction,
            step,
            far_edge: Vec2::from(ahead) - eye,
            per_cell: step.as_vec2() / direction.abs().max(Vec2::splat(1.0 / NEVER)),
        }
    }

    /// The depths at which the ray leaves a cell's column and its row.
    #[inline(always)]
    pub fn side_distances(&self, cell: IVec2) -> Vec2 {
        (cell.as_vec2() + self.far_edge) * self.per_cell
    }

    /// The depth needed to cross one cell in x and in y.
    pub fn delta_distances(&self) -> Vec2 {
        self.per_cell.abs()
    }

    /// Steps out of the square of cells within `clearance` of `cell`. A clearance of 0 gives the
    /// plain DDA step.
    #[inline(always)]
    pub fn leave(&self, cell: IVec2, clearance: u32) -> Exit {
        let last = cell + self.step * clearance as i32;
        let depths = self.side_distances(last);
        let crossing = if depths.x < depths.y {
            Crossing::X
        } else {
            Crossing::Y
        };
        let depth = crossing.of(depths);
        let beside = if clearance == 0 {
            cell
        } else {
            floor(self.eye + self.direction * depth).clamp(cell.min(last), cell.max(last))
        };
        Exit {
            cell: IVec2::select(crossing.axis(), last + self.step, beside),
            depth,
            crossing,
        }
    }

    /// The step from one cell to the next.
    pub fn step_across(&self, crossing: Crossing) -> IVec2 {
        IVec2::select(crossing.axis(), self.step, IVec2::ZERO)
    }

    /// Which way one looks to see a face.
    #[inline(always)]
    pub fn facing(&self, crossing: Crossing) -> usize {
        facing_of(self.direction, crossing)
    }

    /// How far east or south along a cell's edge, or along its panel, the ray is at some depth.
    #[inline(always)]
    pub fn along_at(&self, depth: f32, cell: IVec2, crossing: Crossing) -> f32 {
        let within = self.eye - cell.as_vec2() + self.direction * depth;
        match crossing {
            Crossing::X => within.y,
            Crossing::Y => within.x,
        }
    }

    /// Converts `along` to a distance from the face's left edge, so that no face is mirrored.
    #[inline(always)]
    pub fn across(&self, along: f32, crossing: Crossing) -> f32 {
        match self.facing(crossing) {
            SOUTH | WEST => 1.0 - along,
            _ => along,
        }
    }

    pub fn meet_panel(
        &self,
        cell: IVec2,
        crossing: Crossing,
        pose: PanelPose,
        far: f32,
    ) -> Option<PanelHit> {
        let to_panel = cell.as_vec2() + 0.5 - self.step.as_vec2() * pose.protrusion - self.eye;
        let depth = crossing.of(to_panel * self.per_cell);
        let along = self.along_at(depth, cell, crossing);
        let is_in_range = depth > 0.0 && depth < far;
        let is_on_panel = (pose.slid..=1.0).contains(&along) && pose.slid < 1.0;
        (is_in_range && is_on_panel).then_some(PanelHit {
            depth,
            along: along - pose.slid,
        })
    }
}

/// Which way a ray in this direction looks to see a face.
#[inline(always)]
pub(super) fn facing_of(direction: Vec2, crossing: Crossing) -> usize {
    match crossing {
        Crossing::X if direction.x > 0.0 => EAST,
        Crossing::X => WEST,
        Crossing::Y if direction.y < 0.0 => NORTH,
        Crossing::Y => SOUTH,
    }
}

/// How far round a sky's panorama a direction is, clockwise from the north, from 0 to 1.
#[inline]
pub(super) fn share_of_turn(direction: Vec2) -> f32 {
    let turn = direction.x.atan2(-direction.y) / TAU;
    if turn < 0.0 { turn + 1.0 } else { turn }
}

/// Where a ray meets a wall.
#[derive(Clone, Copy)]
pub struct WallAhead {
    pub depth: f32,
    /// The depth needed to cross the wall's cell, along the axis that was crossed.
    pub delta: f32,
    pub facing: usize,
}

/// The plain DDA on any grid, without a scene. Walls must enclose `eye`.
pub fn first_wall(eye: Vec2, direction: Vec2, is_wall: impl Fn(IVec2) -> bool) -> WallAhead {
    let origin = floor(eye);
    let ray = Ray::new(origin, eye - origin.as_vec2(), direction);
    let mut exit = ray.leave(IVec2::ZERO, 0);
    while !is_wall(origin + exit.cell) {
        exit = ray.leave(exit.cell, 0);
    }
    WallAhead {
        depth: exit.depth.max(NEAREST),
        delta: exit.crossing.of(ray.delta_distances()),
        facing: ray.facing(exit.crossing),
    }
}

/// `f32::floor` is a library call on x86's baseline.
#[inline(always)]
fn floor(point: Vec2) -> IVec2 {
    let truncated = point.as_ivec2();
    truncated - IVec2::from(truncated.as_vec2().cmpgt(point))
}
