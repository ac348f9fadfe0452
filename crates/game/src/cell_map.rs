//! A value for each of a few cells, in reading order.
//!
//! It is a sorted array. Unlike a B-tree, that keeps its memory as entries come and go, so a tick
//! need not allocate.

use glam::IVec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CellMap<T>(Vec<(IVec2, T)>);

pub(crate) fn reading_order(cell: IVec2) -> (i32, i32) {
    (cell.y, cell.x)
}

impl<T> Default for CellMap<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> CellMap<T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    fn search(entries: &[(IVec2, T)], cell: IVec2) -> Result<usize, usize> {
        entries.binary_search_by_key(&reading_order(cell), |&(cell, _)| reading_order(cell))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, cell: IVec2) -> Option<T> {
        Some(self.0[Self::search(&self.0, cell).ok()?].1)
    }

    pub fn get_mut(&mut self, cell: IVec2) -> Option<&mut T> {
        let index = Self::search(&self.0, cell).ok()?;
        Some(&mut self.0[index].1)
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        self.get(cell).is_some()
    }

    pub fn get_or_insert(&mut self, cell: IVec2, value: T) -> &mut T {
        let index = Self::search(&self.0, cell).unwrap_or_else(|index| {
            self.0.insert(index, (cell, value));
            index
        });
        &mut self.0[index].1
    }

    pub fn insert(&mut self, cell: IVec2, value: T) {
        *self.get_or_insert(cell, value) = value;
    }

    /// Gives `value` to each of these distinct cells that has none. Inserting many one at a time
    /// would take quadratic time.
    pub fn insert_missing(&mut self, cells: &[IVec2], value: T) {
        let sorted = self.0.len();
        for &cell in cells {
            if Self::search(&self.0[..sorted], cell).is_err() {
                self.0.push((cell, value));
            }
        }
        self.0
            .sort_unstable_by_key(|&(cell, _)| reading_order(cell));
    }

    pub fn remove(&mut self, cell: IVec2) {
        if let Ok(index) = Self::search(&self.0, cell) {
            self.0.remove(index);
        }
    }

    pub fn retain(&mut self, keeps: impl Fn(&T) -> bool) {
        self.0.retain(|(_, value)| keeps(value));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.iter().map(|(cell, _)| cell)
    }

    pub fn iter(&self) -> impl Iterator<Item = (IVec2, T)> {
        self.0.iter().copied()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (IVec2, &mut T)> {
        self.0.iter_mut().map(|(cell, value)| (*cell, value))
    }
}
