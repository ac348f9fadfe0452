//! Groups spots into areas, within which a body moves freely without any key or switch.
//!
//! Most of a map falls into a few areas, so searching them is fast. Only cells are stored: a spot
//! between cells belongs to the area of the cell that supports the body.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::ground::{Ground, MoveMode, Stance};
use crate::grid::{Grid, positions};
use crate::spot::Spot;

/// An index into [`Areas::all`].
pub(super) type AreaId = u32;
const NO_AREA: AreaId = AreaId::MAX;

pub(super) struct WalkArea {
    /// The area's first cell, for a finding to point at.
    pub cell: IVec2,
    /// 0 for an area that is a spot between cells.
    pub cell_count: u32,
    /// The spots from which a body may leave the area.
    pub boundary: Vec<Spot>,
}

pub(super) struct Areas {
    pub all: Vec<WalkArea>,
    of_cells: Grid<AreaId>,
    /// The spots that belong to none of their cells' areas, such as the gap between two posts.
    of_lone_spots: FxHashMap<Spot, AreaId>,
}

impl Areas {
    pub fn new(ground: &Ground<'_>, move_mode: MoveMode) -> Self {
        let mut areas = Self::of_joined_cells(ground);
        for cell in positions(areas.of_cells.size()) {
            let is_solid_wall = ground.is_wall(cell) && ground.passage(cell).portal.is_none();
            if is_solid_wall || areas.is_inner(cell, ground, move_mode) {
                continue;
            }
            let spots = positions(IVec2::splat(2)).map(|offset| Spot(2 * cell + offset));
            for stance in spots.filter_map(|spot| ground.stance(spot)) {
                areas.add_to_boundary(stance.spot, ground);
            }
        }
        areas
    }

    /// Extends the boundaries of the wanted areas, built for stepping, with the spots that leaps
    /// need.
    pub fn widen_boundaries(&mut self, ground: &Ground<'_>, is_wanted: &[bool]) {
        for cell in positions(self.of_cells.size()) {
            let Some(area) = self.of_cell(cell).filter(|&area| is_wanted[area as usize]) else {
                continue;
            };
            if !self.is_inner(cell, ground, MoveMode::Leaping) {
                let stances = Spot::over(cell).filter_map(|spot| ground.stance(spot));
                let own = stances.filter(|&stance| self.of_stance(stance, ground) == Some(area));
                let spots = Vec::from_iter(own.map(|stance| stance.spot));
                self.all[area as usize].boundary.extend(spots);
            }
        }
    }

    /// Builds the areas by union-find. Each cell first holds the offset of an earlier cell in its
    /// area, or its own offset.
    fn of_joined_cells(ground: &Ground<'_>) -> Self {
        let size = ground.maze.cells.size();
        let mut parents = vec![NO_AREA; ground.maze.cells.cells().len()];
        let root = |parents: &mut [u32], mut at: usize| {
            while parents[at] as usize != at {
                parents[at] = parents[parents[at] as usize];
                at = parents[at] as usize;
            }
            at
        };
        for (at, cell) in positions(size).enumerate() {
            let room = ground.heights_at(cell).headroom();
            if ground.passage(cell).obstacle.is_some() || !room.admits(room.floor) {
                continue;
            }
            parents[at] = at as u32;
            for earlier in [cell - IVec2::X, cell - IVec2::Y] {
                if are_joined(cell, earlier, ground) {
                    let earlier = ground.maze.cells.offset(earlier);
                    let [one, other] = [at, earlier].map(|at| root(&mut parents, at));
                    parents[one.max(other)] = one.min(other) as u32;
                }
            }
        }
        let mut all: Vec<WalkArea> = Vec::new();
        for (at, cell) in positions(size).enumerate() {
            parents[at] = match parents[at] {
                NO_AREA => continue,
                parent if parent as usize == at => add_area(&mut all, cell),
                parent => parents[parent as usize],
            };
            all[parents[at] as usize].cell_count += 1;
        }
        Self {
            all,
            of_cells: Grid::from_cells(size, parents),
            of_lone_spots: FxHashMap::default(),
        }
    }

    /// Whether the cell is in its area's interior, so that no transition starts near it.
    fn is_inner(&self, cell: IVec2, ground: &Ground<'_>, move_mode: MoveMode) -> bool {
        let floor = |cell| ground.heights_at(cell).lowest;
        let is_alike = |other: IVec2| {
            if ground.is_wall(other) {
                return ground.passage(other).portal.is_none();
            }
            let is_level = || move_mode == MoveMode::Stepping || floor(other) == floor(cell);
            self.of_cells[other] == self.of_cells[cell] && is_level()
        };
        let mut around = positions(IVec2::splat(3)).map(|offset| cell + offset - 1);
        self.of_cells[cell] != NO_AREA && around.all(is_alike)
    }

    fn add_to_boundary(&mut self, spot: Spot, ground: &Ground<'_>) {
        let area = self.of_holding_cell(spot, ground).unwrap_or_else(|| {
            let area = self.of_like_neighbour(spot, ground);
            let area = area.unwrap_or_else(|| add_area(&mut self.all, spot.0 >> 1));
            self.of_lone_spots.insert(spot, area);
            area
        });
        self.all[area as usize].boundary.push(spot);
    }

    /// The area of a lone spot beside this one that is over the same zones, as along the edge of a
    /// floor that moves.
    fn of_like_neighbour(&self, spot: Spot, ground: &Ground<'_>) -> Option<AreaId> {
        let kind = |cell| {
            (
                ground.zone(cell),
                ground.passage(cell).needs,
                ground.passage(cell).key,
            )
        };
        let is_within = |one: Spot, other: Spot| {
            ground
                .under(one)
                .all(|cell| ground.under(other).any(|it| kind(it) == kind(cell)))
        };
        let neighbours = spot.neighbours(|cell| ground.passage(cell).obstacle);
        let mut lone = neighbours.filter_map(|it| Some((it, *self.of_lone_spots.get(&it)?)));
        let (_, area) = lone.find(|&(it, _)| is_within(it, spot) && is_within(spot, it))?;
        Some(area)
    }

    /// The area of a cell under the spot, if a body moves between the two as within that cell.
    fn of_holding_cell(&self, spot: Spot, ground: &Ground<'_>) -> Option<AreaId> {
        let marks = |cell| ground.passage(cell).needs | ground.passage(cell).key;
        let holds = |&cell: &IVec2| {
            let is_within = |other: IVec2| {
                let is_lower = ground.heights_at(other).highest <= ground.heights_at(cell).lowest;
                let is_same = ground.zone(other) == ground.zone(cell);
                (is_same || is_lower) && marks(other) & !marks(cell) == 0
            };
            self.of_cells[cell] != NO_AREA && ground.under(spot).all(is_within)
        };
        ground
            .under(spot)
            .find(holds)
            .map(|cell| self.of_cells[cell])
    }

    pub fn of_stance(&self, stance: Stance, ground: &Ground<'_>) -> Option<AreaId> {
        let lone = || self.of_lone_spots.get(&stance.spot).copied();
        self.of_holding_cell(stance.spot, ground).or_else(lone)
    }

    /// The area that the cell's middle is in.
    pub fn of_cell(&self, cell: IVec2) -> Option<AreaId> {
        self.of_cells.get(cell).filter(|&area| area != NO_AREA)
    }
}

fn add_area(all: &mut Vec<WalkArea>, cell: IVec2) -> AreaId {
    all.push(WalkArea {
        cell,
        cell_count: 0,
        boundary: Vec::new(),
    });
    all.len() as AreaId - 1
}

/// Whether a body can move both ways between two adjacent cells without any key or switch. A key
/// gets an area of its own, so that a search can avoid it.
fn are_joined(one: IVec2, other: IVec2, ground: &Ground<'_>) -> bool {
    let is_plain = |cell: IVec2| {
        let passage = ground.passage(cell);
        passage.obstacle.is_none() && passage.needs == 0 && passage.key == 0
    };
    if !is_plain(one) || !is_plain(other) {
        return false;
    }
    let [near, far] = [one, other].map(|cell| ground.heights_at(cell));
    let room = near.headroom().shared_with(far.headroom());
    let stays = !near.moves() && !far.moves();
    ground.zone(one) == ground.zone(other)
        || (stays && room.admits_from(near.lowest.min(far.lowest)))
}
