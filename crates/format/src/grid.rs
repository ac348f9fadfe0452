//! A rectangle of cells, stored row by row.

use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use glam::{DVec2, IVec2, ivec2};

/// The steps to a cell's four neighbours: north, east, south, west.
pub const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid<T> {
    size: IVec2,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(size: IVec2, fill: T) -> Self {
        Self {
            size,
            cells: vec![fill; size.x as usize * size.y as usize],
        }
    }

    pub fn from_fn(size: IVec2, cell: impl FnMut(IVec2) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.x as usize * size.y as usize);
        cells.extend(positions(size).map(cell));
        Self { size, cells }
    }

    /// `cells` is in row-major order.
    pub fn from_cells(size: IVec2, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), size.x as usize * size.y as usize);
        Self { size, cells }
    }

    pub fn fill(&mut self, value: T) {
        self.cells.fill(value);
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// `None` outside the grid.
    pub fn get(&self, at: IVec2) -> Option<T> {
        self.contains(at).then(|| self[at])
    }

    pub fn contains(&self, at: IVec2) -> bool {
        (0..self.size.x).contains(&at.x) && (0..self.size.y).contains(&at.y)
    }

    /// Every cell with its position, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, T)> {
        positions(self.size).zip(self.cells.iter().copied())
    }
}

impl<T> Grid<T> {
    /// Whether a grid that was deserialised can stand in for `other`.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        self.size == other.size && self.cells.len() == other.cells.len()
    }

    /// Where a cell is in [`Self::cells`].
    pub fn offset(&self, at: IVec2) -> usize {
        at.y as usize * self.size.x as usize + at.x as usize
    }
}

impl<T> Index<IVec2> for Grid<T> {
    type Output = T;

    fn index(&self, at: IVec2) -> &T {
        &self.cells[self.offset(at)]
    }
}

impl<T> IndexMut<IVec2> for Grid<T> {
    fn index_mut(&mut self, at: IVec2) -> &mut T {
        let offset = self.offset(at);
        &mut self.cells[offset]
    }
}

/// Every position in a rectangle of this size, in reading order.
#[inline]
pub fn positions(size: IVec2) -> impl DoubleEndedIterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)))
}

#[inline]
pub fn center(cell: IVec2) -> DVec2 {
    cell.as_dvec2() + 0.5
}

/// The compass degrees of one of [`SIDES`].
pub fn compass(side: IVec2) -> f64 {
    90.0 * SIDES.iter().position(|&known| known == side).unwrap_or(0) as f64
}

/// The cells that can be reached from `starts` by the steps that `may_step` allows.
pub fn flood(
    size: IVec2,
    starts: impl IntoIterator<Item = IVec2>,
    may_step: impl Fn(IVec2, IVec2) -> bool,
) -> Grid<bool> {
    let mut reached = Grid::new(size, false);
    // Breadth first, which keeps the queue no longer than the frontier.
    let mut queue = VecDeque::from_iter(starts);
    for &start in &queue {
        reached[start] = true;
    }
    while let Some(from) = queue.pop_front() {
        for to in SIDES.map(|side| from + side) {
            if reached.get(to) == Some(false) && may_step(from, to) {
                reached[to] = true;
                queue.push_back(to);
            }
        }
    }
    reached
}
