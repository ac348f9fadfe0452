//! Groups stances into areas, within which a body moves freely without any key or switch.
//!
//! Most of a map falls into a few areas, so searching them is fast. Only the storeys of whole cells
//! are stored: a spot between cells belongs to the area of the cell that supports the body.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::ground::{Ground, MoveMode, Stance, StanceId};
use crate::grid::{center, positions};
use crate::place::Place;
use crate::spot::Spot;

/// An index into [`Areas::all`].
pub(super) type AreaId = u32;

const NO_AREA: AreaId = AreaId::MAX;

pub(super) struct WalkArea {
    /// The area's first place, for a finding to point at.
    pub place: Place,
    /// 0 for an area that is a spot between cells.
    pub cell_count: u32,
    /// The stances from which a body may leave the area.
    pub boundary: Vec<StanceId>,
}

pub(super) struct Areas {
    pub all: Vec<WalkArea>,
    /// By cell, and then by storey. A cell that has a piece is in no area.
    of_cells: Vec<AreaId>,
    size: IVec2,
    /// 2 in a map with a deck, and otherwise 1.
    storeys: usize,
    /// The stances that belong to none of their cells' areas, such as the gap between two posts.
    of_lone_stances: FxHashMap<StanceId, AreaId>,
}

impl Areas {
    pub fn new(ground: &Ground<'_>, move_mode: MoveMode) -> Self {
        let mut areas = Self::of_joined_cells(ground);
        for cell in positions(areas.size) {
            let is_solid_wall = ground.is_wall(cell) && ground.passage(cell).portal.is_none();
            let is_inner = |place| areas.is_inner(place, ground, move_mode);
            if is_solid_wall || ground.maze.storeys(cell.into()).all(is_inner) {
                continue;
            }
            let spots = positions(IVec2::splat(2)).map(|offset| Spot(2 * cell + offset));
            for stance in spots.flat_map(|spot| ground.stances(spot)) {
                areas.add_to_boundary(stance, ground);
            }
        }
        areas
    }

    /// Extends the boundaries of the wanted areas, built for stepping, with the spots that leaps
    /// need.
    pub fn widen_boundaries(&mut self, ground: &Ground<'_>, is_wanted: &[bool]) {
        for place in positions(self.size).flat_map(|cell| ground.maze.storeys(cell.into())) {
            let Some(area) = self
                .of_place(place)
                .filter(|&area| is_wanted[area as usize])
            else {
                continue;
            };
            if !self.is_inner(place, ground, MoveMode::Leaping) {
                let stances = Spot::over(place.cell).flat_map(|spot| ground.stances(spot));
                let own = stances.filter(|&stance| self.of_stance(stance, ground) == Some(area));
                let ids = Vec::from_iter(own.map(Stance::id));
                self.all[area as usize].boundary.extend(ids);
            }
        }
    }

    /// `None` outside the map.
    fn index(&self, place: Place) -> Option<usize> {
        let IVec2 { x, y } = place.cell;
        let storey = usize::from(place.is_upper);
        let is_stored = (0..self.size.x).contains(&x) && (0..self.size.y).contains(&y);
        is_stored.then(|| (y * self.size.x + x) as usize * self.storeys + storey)
    }

    /// Builds the areas by union-find. Each place first holds the index of an earlier place in its
    /// area, or its own index.
    fn of_joined_cells(ground: &Ground<'_>) -> Self {
        let maze = ground.maze;
        let has_decks = maze.zones.all.iter().any(|zone| zone.deck.is_some());
        let mut areas = Self {
            all: Vec::new(),
            of_cells: Vec::new(),
            size: maze.cells.size(),
            storeys: 1 + usize::from(has_decks),
            of_lone_stances: FxHashMap::default(),
        };
        let mut parents = vec![NO_AREA; maze.cells.cells().len() * areas.storeys];
        let root = |parents: &mut [u32], mut at: usize| {
            while parents[at] as usize != at {
                parents[at] = parents[parents[at] as usize];
                at = parents[at] as usize;
            }
            at
        };
        let storeys = |cell: IVec2| {
            let places = maze.storeys(cell.into());
            places.filter_map(|place| Some((areas.index(place)?, place)))
        };
        for (at, place) in positions(areas.size).flat_map(storeys) {
            if !is_open(place, ground) {
                continue;
            }
            parents[at] = at as u32;
            for side in [IVec2::NEG_X, IVec2::NEG_Y] {
                for (earlier, other) in storeys(place.cell + side) {
                    if parents[earlier] != NO_AREA && are_joined(place, other, ground) {
                        let [one, other] = [at, earlier].map(|at| root(&mut parents, at));
                        parents[one.max(other)] = one.min(other) as u32;
                    }
                }
            }
        }
        let mut all: Vec<WalkArea> = Vec::new();
        for (at, place) in positions(areas.size).flat_map(storeys) {
            parents[at] = match parents[at] {
                NO_AREA => continue,
                parent if parent as usize == at => add_area(&mut all, place),
                parent => parents[parent as usize],
            };
            all[parents[at] as usize].cell_count += 1;
        }
        (areas.all, areas.of_cells) = (all, parents);
        areas
    }

    /// Whether the place is in its area's interior, so that no transition starts near it.
    fn is_inner(&self, place: Place, ground: &Ground<'_>, move_mode: MoveMode) -> bool {
        let maze = ground.maze;
        let Some(area) = self.of_place(place) else {
            return false;
        };
        let floor = |place| ground.heights_in_middle(place).lowest;
        let has_deck = |place| self.storeys > 1 && maze.zone(place).deck.is_some();
        let is_alike = |cell: IVec2| {
            if ground.is_wall(cell) {
                return ground.passage(cell).portal.is_none();
            }
            let other = Place { cell, ..place };
            let has_same_storeys = || {
                !(has_deck(place) || has_deck(other)) || maze.zone_id(place) == maze.zone_id(other)
            };
            let is_level = || move_mode == MoveMode::Stepping || floor(other) == floor(place);
            self.of_place(other) == Some(area) && has_same_storeys() && is_level()
        };
        let mut around = positions(IVec2::splat(3)).map(|offset| place.cell + offset - 1);
        around.all(is_alike)
    }

    fn add_to_boundary(&mut self, stance: Stance, ground: &Ground<'_>) {
        let id = stance.id();
        let area = self.of_holding_cell(id, ground).unwrap_or_else(|| {
            let area = self.of_like_neighbour(stance, ground).unwrap_or_else(|| {
                let own = Place::from(stance.spot.0 >> 1);
                let place = ground.under(id).find(|place| place.cell == own.cell);
                add_area(&mut self.all, place.unwrap_or(own))
            });
            self.of_lone_stances.insert(id, area);
            area
        });
        self.all[area as usize].boundary.push(id);
    }

    /// The area of a lone stance beside this one that is over the same zones, as along the edge of
    /// a floor that moves.
    fn of_like_neighbour(&self, stance: Stance, ground: &Ground<'_>) -> Option<AreaId> {
        let kind = |place: Place| {
            let passage = ground.passage(place.cell);
            (
                ground.maze.zone_id(place),
                place.is_upper,
                passage.needs,
                passage.key,
            )
        };
        let is_within = |one: StanceId, other: StanceId| {
            ground
                .under(one)
                .all(|place| ground.under(other).any(|it| kind(it) == kind(place)))
        };
        let id = stance.id();
        let neighbours = ground.neighbours(stance).map(|spot| (spot, id.1));
        let mut lone = neighbours.filter_map(|it| Some((it, *self.of_lone_stances.get(&it)?)));
        let (_, area) = lone.find(|&(it, _)| is_within(it, id) && is_within(id, it))?;
        Some(area)
    }

    /// The area of a cell under a body, if it moves between the two as within that cell.
    fn of_holding_cell(&self, id: StanceId, ground: &Ground<'_>) -> Option<AreaId> {
        let marks =
            |place: Place| ground.passage(place.cell).needs | ground.passage(place.cell).key;
        let heights = |place| ground.heights(place, id.0.point());
        let holding_area = |place: Place| {
            let is_within = |other: Place| {
                let is_lower = heights(other).highest <= heights(place).lowest;
                let is_same = ground.maze.zone_id(other) == ground.maze.zone_id(place);
                (is_same || is_lower) && marks(other) & !marks(place) == 0
            };
            self.of_place(place)
                .filter(|_| ground.under(id).all(is_within))
        };
        ground.under(id).find_map(holding_area)
    }

    pub fn of_stance(&self, stance: Stance, ground: &Ground<'_>) -> Option<AreaId> {
        let lone = || self.of_lone_stances.get(&stance.id()).copied();
        self.of_holding_cell(stance.id(), ground).or_else(lone)
    }

    /// The area that the middle of a whole cell is in, on one storey.
    pub fn of_place(&self, place: Place) -> Option<AreaId> {
        Some(self.of_cells[self.index(place)?]).filter(|&area| area != NO_AREA)
    }
}

fn add_area(all: &mut Vec<WalkArea>, place: Place) -> AreaId {
    all.push(WalkArea {
        place,
        cell_count: 0,
        boundary: Vec::new(),
    });
    all.len() as AreaId - 1
}

/// Whether the place fills its cell, and a body fits in its middle.
fn is_open(place: Place, ground: &Ground<'_>) -> bool {
    let obstacle = ground.passage(place.cell).obstacle;
    !obstacle.is_some_and(|obstacle| ground.maze.blocks_storey(obstacle, place))
        && ground.maze.piece(place.cell).is_none()
        && ground.heights_in_middle(place).headroom().fits_body()
}

/// Whether a body can move both ways between two open places, side by side, without any key or
/// switch. A key gets an area of its own, so that a search can avoid it.
fn are_joined(one: Place, other: Place, ground: &Ground<'_>) -> bool {
    let is_plain = |place: Place| {
        let passage = ground.passage(place.cell);
        passage.needs == 0 && passage.key == 0
    };
    if !is_plain(one) || !is_plain(other) {
        return false;
    }
    if ground.maze.zone_id(one) == ground.maze.zone_id(other) {
        return one.is_upper == other.is_upper;
    }
    let border = center(one.cell).midpoint(center(other.cell));
    let [near, far] = [one, other].map(|place| ground.heights(place, border));
    let room = near.headroom().shared_with(far.headroom());
    !near.moves() && !far.moves() && room.admits_from(near.lowest.min(far.lowest))
}
