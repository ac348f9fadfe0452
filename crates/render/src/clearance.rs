//! How far a ray may leap from each cell of a packed grid, by the two-pass chamfer transform.

use cub3d_format::grid::{Grid, positions};
use glam::{IVec2, ivec2};

use super::rays::GRID_BORDER;

/// `relax` lowers a cell's clearance to at most one more than that of any of these neighbours.
#[inline]
pub(super) fn measure_clearance<T: Copy>(
    cells: &mut Grid<T>,
    relax: impl Fn(&mut Grid<T>, IVec2, [IVec2; 4]),
) {
    const LATER: [IVec2; 4] = [ivec2(1, 0), ivec2(-1, 1), ivec2(0, 1), ivec2(1, 1)];
    let earlier = LATER.map(|offset| -offset);
    let inner = cells.size() - 2 * GRID_BORDER;
    for at in positions(inner) {
        relax(cells, at + GRID_BORDER, earlier);
    }
    for at in positions(inner).rev() {
        relax(cells, at + GRID_BORDER, LATER);
    }
}
