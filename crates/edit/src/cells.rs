//! Sets of cells: rectangles, lines and flood-filled regions. They are stored as runs within rows,
//! so that a large set takes little memory.

use std::ops::Range;

use cub3d_format::grid;
use glam::{IVec2, ivec2};

/// A horizontal run of cells.
#[derive(Clone, Debug)]
pub struct Run {
    pub y: i32,
    pub columns: Range<i32>,
}

/// A rectangle of cells. Both corners are inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub min: IVec2,
    pub max: IVec2,
}

impl Block {
    pub fn between(one: IVec2, other: IVec2) -> Self {
        Self {
            min: one.min(other),
            max: one.max(other),
        }
    }

    pub fn at(min: IVec2, size: IVec2) -> Self {
        Self {
            min,
            max: min + size - 1,
        }
    }

    pub fn size(self) -> IVec2 {
        self.max - self.min + 1
    }

    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.min).all() && cell.cmple(self.max).all()
    }

    pub fn moved(self, by: IVec2) -> Self {
        Self::at(self.min + by, self.size())
    }

    pub fn grown(self, by: i32) -> Self {
        Self::at(self.min - by, self.size() + 2 * by)
    }

    /// The part that lies in a map of this size.
    pub fn within(self, size: IVec2) -> Option<Self> {
        let min = self.min.max(IVec2::ZERO);
        let max = self.max.min(size - 1);
        min.cmple(max).all().then_some(Self { min, max })
    }

    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        grid::positions(self.size()).map(move |offset| self.min + offset)
    }

    /// The cells on the rectangle's border.
    pub fn rim(self) -> impl Iterator<Item = IVec2> {
        let Self { min, max } = self;
        let rows = (min.x..=max.x).flat_map(move |x| [min.with_x(x), max.with_x(x)]);
        rows.chain((min.y + 1..max.y).flat_map(move |y| [min.with_y(y), max.with_y(y)]))
    }

    pub fn runs(self) -> Vec<Run> {
        let columns = self.min.x..self.max.x + 1;
        let run = |y| Run {
            y,
            columns: columns.clone(),
        };
        (self.min.y..=self.max.y).map(run).collect()
    }
}

/// The cells of a line, without diagonal steps, so that a line of floor can be walked.
pub fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let way = (to - from).as_i64vec2();
    let step = (to - from).signum();
    let off_line = move |cell: IVec2| (cell - from).as_i64vec2().perp_dot(way).abs();
    std::iter::successors(Some(from), move |&cell| {
        if cell == to {
            return None;
        }
        let options = [cell + step.with_y(0), cell + step.with_x(0)];
        options
            .into_iter()
            .filter(|&next| next != cell)
            .min_by_key(|&next| off_line(next))
    })
}

/// The cells of a map of this size that can be reached from `start`.
pub(super) fn flood_fill(
    size: IVec2,
    start: IVec2,
    may_step: impl Fn(IVec2, IVec2) -> bool,
) -> Vec<Run> {
    if !Block::at(IVec2::ZERO, size).contains(start) {
        return Vec::new();
    }
    let reached = grid::flood(size, [start], may_step);
    runs_of(grid::positions(size).filter(|&cell| reached[cell]))
}

pub(super) fn runs_of(cells: impl Iterator<Item = IVec2>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for cell in cells {
        match runs.last_mut() {
            Some(run) if run.y == cell.y && run.columns.end == cell.x => run.columns.end += 1,
            _ => runs.push(Run {
                y: cell.y,
                columns: cell.x..cell.x + 1,
            }),
        }
    }
    runs
}

/// Groups the runs' cells by row.
pub(super) fn by_rows(runs: &[Run]) -> impl Iterator<Item = (i32, impl Iterator<Item = IVec2>)> {
    let rows = runs.chunk_by(|one, other| one.y == other.y);
    rows.map(|row| (row[0].y, cells_of(row)))
}

pub(super) fn cells_of(runs: &[Run]) -> impl Iterator<Item = IVec2> {
    runs.iter()
        .flat_map(|run| run.columns.clone().map(|x| ivec2(x, run.y)))
}
