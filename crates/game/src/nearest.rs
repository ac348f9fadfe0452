//! Finding the nearest of many cells without looking at them all: a k-d tree, searched by branch
//! and bound.
//!
//! Distances are rounded down to whole cells, and among equals the earliest cell of the list wins.
//! Replays depend on both.

use glam::IVec2;

/// Euclidean distance, rounded down.
pub(super) fn distance(from: IVec2, to: IVec2) -> i64 {
    (from - to).as_i64vec2().length_squared().isqrt()
}

#[derive(Clone, Copy, Debug)]
struct Node {
    cell: IVec2,
    index: usize,
    /// The bounding box of the node's whole subtree, and the lowest index in that subtree.
    min: IVec2,
    max: IVec2,
    earliest: usize,
}

/// A lower rank is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    distance: i64,
    index: usize,
}

impl Rank {
    const WORST: Self = Self {
        distance: i64::MAX,
        index: usize::MAX,
    };
}

/// The root of any subtree is the middle of its slice.
#[derive(Default)]
pub(super) struct Nearest(Vec<Node>);

impl Nearest {
    pub fn with_capacity(cells: usize) -> Self {
        Self(Vec::with_capacity(cells))
    }

    pub fn rebuild(&mut self, cells: impl Iterator<Item = IVec2>) {
        let leaf = |(index, cell)| Node {
            cell,
            index,
            min: cell,
            max: cell,
            earliest: index,
        };
        self.0.clear();
        self.0.extend(cells.enumerate().map(leaf));
        build(&mut self.0);
    }

    /// The cell nearest to `from`. `None` if there are no cells.
    pub fn to(&self, from: IVec2) -> Option<IVec2> {
        let mut query = NearestQuery::new(from);
        query.visit(&self.0);
        query.found
    }
}

fn build(nodes: &mut [Node]) {
    if nodes.len() < 2 {
        return;
    }
    let mut min = IVec2::MAX;
    let mut max = IVec2::MIN;
    let mut earliest = usize::MAX;
    for node in nodes.iter() {
        min = min.min(node.cell);
        max = max.max(node.cell);
        earliest = earliest.min(node.index);
    }
    let longer_axis = (max - min).max_position();
    let (before, root, after) =
        nodes.select_nth_unstable_by_key(nodes.len() / 2, |node| node.cell[longer_axis]);
    *root = Node {
        min,
        max,
        earliest,
        ..*root
    };
    build(before);
    build(after);
}

struct NearestQuery {
    from: IVec2,
    best: Rank,
    found: Option<IVec2>,
    visits: usize,
}

impl NearestQuery {
    fn new(from: IVec2) -> Self {
        Self {
            from,
            best: Rank::WORST,
            found: None,
            visits: 0,
        }
    }

    /// No cell of the subtree ranks better than this.
    fn bound(&self, subtree: &[Node]) -> Rank {
        let Some(root) = subtree.get(subtree.len() / 2) else {
            return Rank::WORST;
        };
        let nearest_in_box = self.from.clamp(root.min, root.max);
        Rank {
            distance: distance(self.from, nearest_in_box),
            index: root.earliest,
        }
    }

    fn visit(&mut self, subtree: &[Node]) {
        let middle = subtree.len() / 2;
        let Some(root) = subtree.get(middle) else {
            return;
        };
        self.visits += 1;
        let rank = Rank {
            distance: distance(self.from, root.cell),
            index: root.index,
        };
        if rank < self.best {
            self.best = rank;
            self.found = Some(root.cell);
        }
        let mut halves =
            [&subtree[..middle], &subtree[middle + 1..]].map(|half| (self.bound(half), half));
        halves.sort_by_key(|(bound, _)| *bound);
        for (bound, half) in halves {
            if bound < self.best {
                self.visit(half);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use cub3d_format::grid::positions;
    use glam::ivec2;
    use proptest::prelude::*;

    use super::*;

    fn tree_of(cells: impl Iterator<Item = IVec2>) -> Nearest {
        let mut tree = Nearest::default();
        tree.rebuild(cells);
        tree
    }

    #[test]
    fn a_search_looks_at_few_of_many_cells_even_when_they_tie() {
        for size in [ivec2(100, 100), ivec2(10_000, 1), ivec2(1, 10_000)] {
            let tree = tree_of(positions(size));
            for from in [
                ivec2(50, 60_000),
                ivec2(60_000, 50),
                ivec2(5000, 5000),
                ivec2(50, 50),
            ] {
                let mut query = NearestQuery::new(from);
                query.visit(&tree.0);
                let visits = query.visits;
                assert!(
                    visits < tree.0.len() / 25,
                    "{visits} visits from {from} in {size}"
                );
            }
        }
    }

    proptest! {
        #![proptest_config(cub3d_format::testing::seeded(300))]

        #[test]
        fn it_finds_what_looking_at_every_cell_finds(
            cells in prop::collection::vec([0..30, 0..30].prop_map(IVec2::from), 0..80),
            from in [-40..70, -40..70].prop_map(IVec2::from),
        ) {
            let expected = cells.iter().copied().min_by_key(|&cell| distance(from, cell));
            prop_assert_eq!(tree_of(cells.into_iter()).to(from), expected);
        }
    }
}
