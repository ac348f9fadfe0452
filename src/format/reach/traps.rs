//! Places that a player can get into, but neither leave nor die in.

use std::collections::BTreeSet;

use glam::IVec2;

use super::areas::AreaId;
use super::explorer::Explorer;
use super::flight::Way;
use super::goals;
use super::ground::{ALL_CIRCUITS, Finds, Gait};
use crate::format::maze::Role;
use crate::grid::positions;

pub(in crate::format) struct Trap {
    pub cell: IVec2,
    /// What it is a trap without, if it is none to a player who has everything.
    pub lack: Option<&'static str>,
}

impl Explorer<'_> {
    pub fn traps(mut self) -> Vec<Trap> {
        let ends = self.ends();
        let is_seen =
            |missed| Vec::from_iter(self.visit_without(missed).iter().map(Option::is_some));
        let oversights = Vec::from_iter(self.oversights().map(|missed| (missed, is_seen(missed))));
        let is_doomed = self.doomed(&ends, &oversights);
        if !is_doomed.contains(&true) {
            return Vec::new();
        }
        if self.gait == Gait::Stepping {
            self.let_leap(&is_doomed);
        }
        let ways_into = self.ways_into();
        let mut is_reported = vec![false; self.areas.all.len()];
        let mut traps = Vec::new();
        for (missed, is_seen) in oversights {
            let lack = match missed {
                0 => None,
                _ if missed & ALL_CIRCUITS == 0 => Some("a key"),
                _ => Some("a switch"),
            };
            let visits = self.visit_without(missed);
            // A leap that lands where steps did not lead is taken to lead out.
            let unseen = (0..).zip(is_seen).filter(|(_, is_seen)| !is_seen);
            let ends = Vec::from_iter(unseen.map(|(area, _)| area).chain(ends.iter().copied()));
            let is_safe = self.safe_without(missed, &ends, &ways_into);
            for (area, finds) in (0..).zip(visits) {
                if let Some(finds) = finds.filter(|_| !is_safe[area as usize]) {
                    let cell = self.bottom_of(area, finds, &mut is_reported);
                    traps.extend(cell.map(|cell| Trap { cell, lack }));
                }
            }
        }
        traps
    }

    /// Nothing, and then each key and switch that a player may leave behind.
    fn oversights(&self) -> impl Iterator<Item = Finds> + use<> {
        let optional = self.all_finds() & !self.granted;
        let bits = (0..Finds::BITS).map(|bit| 1 << bit);
        [0].into_iter()
            .chain(bits.filter(move |bit| optional & bit != 0))
    }

    /// For each area, whether it leads to no end after some oversight. Each of those comes with
    /// whether each area is reached after it.
    fn doomed(&self, ends: &[AreaId], oversights: &[(Finds, Vec<bool>)]) -> Vec<bool> {
        let ways_into = self.ways_into();
        let mut is_doomed = vec![false; self.areas.all.len()];
        for (missed, is_seen) in oversights {
            let is_safe = self.safe_without(*missed, ends, &ways_into);
            for (area, is_doomed) in is_doomed.iter_mut().enumerate() {
                *is_doomed |= is_seen[area] && !is_safe[area];
            }
        }
        is_doomed
    }

    /// The areas in which a run ends. In a map with no exit, the start and the largest area count
    /// as its ends.
    fn ends(&self) -> Vec<AreaId> {
        let maze = self.ground.maze;
        let exits = maze.roles().filter(|&(_, role)| role == Role::Exit);
        let stands = exits.flat_map(|(exit, _)| goals::stands_at_exit(exit, &self.ground));
        let mut ends: Vec<AreaId> = self.areas_of(stands.collect()).collect();
        if ends.is_empty() {
            let visited = (0..self.areas.all.len() as AreaId).filter(|&it| self.is_visited(it));
            ends.extend(visited.max_by_key(|&area| self.areas.all[area as usize].cell_count));
            ends.extend(self.start());
        }
        if maze.zones.all.iter().any(|zone| zone.harm > 0) {
            let hurts = |&cell: &IVec2| maze.zones.at(cell).harm > 0 && !self.ground.is_wall(cell);
            for cell in positions(maze.cells.size()).filter(hurts) {
                match self.areas.of_cell(cell) {
                    Some(area) if ends.last() == Some(&area) => {}
                    Some(area) => ends.push(area),
                    None => ends.extend(self.areas_of(goals::stands_on(cell, 0.0, &self.ground))),
                }
            }
        }
        ends
    }

    /// For each area, the ways into it, each with where it comes from.
    fn ways_into(&self) -> Vec<Vec<(AreaId, Way)>> {
        let mut ways_into = vec![Vec::new(); self.areas.all.len()];
        for (from, finds) in (0..).zip(&self.visits) {
            let Some(finds) = finds else {
                continue;
            };
            for &way in self
                .ways_from(from)
                .iter()
                .filter(|way| way.needs & !finds == 0)
            {
                ways_into[way.to as usize].push((from, way));
            }
        }
        ways_into
    }

    /// For each area, whether it leads to an end, or to what is missed, without that.
    fn safe_without(
        &self,
        missed: Finds,
        ends: &[AreaId],
        ways_into: &[Vec<(AreaId, Way)>],
    ) -> Vec<bool> {
        let is_open = |(_, way): &&(AreaId, Way)| way.needs & missed == 0;
        let mut edge = ends.to_vec();
        let givers = (0..)
            .zip(&self.gives)
            .filter(|(_, gives)| *gives & missed != 0);
        edge.extend(givers.map(|(area, _): (AreaId, _)| area));
        let open = ways_into.iter().flatten().filter(is_open);
        edge.extend(
            open.filter(|(_, way)| way.gives & missed != 0)
                .map(|(from, _)| from),
        );
        let mut is_safe = vec![false; self.areas.all.len()];
        while let Some(area) = edge.pop() {
            if !is_safe[area as usize] {
                is_safe[area as usize] = true;
                edge.extend(
                    ways_into[area as usize]
                        .iter()
                        .filter(is_open)
                        .map(|(from, _)| from),
                );
            }
        }
        is_safe
    }

    /// The lowest cell that a doomed area leads to. `None` if it leads into a trap that is known.
    fn bottom_of(&self, first: AreaId, finds: Finds, is_reported: &mut [bool]) -> Option<IVec2> {
        let mut trap = BTreeSet::new();
        let mut is_new = true;
        let mut edge = vec![first];
        while let Some(area) = edge.pop() {
            if is_reported[area as usize] {
                is_new &= trap.contains(&area);
                continue;
            }
            is_reported[area as usize] = true;
            trap.insert(area);
            let open = self
                .ways_from(area)
                .iter()
                .filter(|way| way.needs & !finds == 0);
            edge.extend(open.map(|way| way.to));
        }
        let areas = trap.into_iter().map(|area| &self.areas.all[area as usize]);
        let depth = |cell: IVec2| self.ground.storey(cell).lowest;
        let lowest = areas.min_by(|one, other| {
            let by_cells = (one.cell_count == 0).cmp(&(other.cell_count == 0));
            by_cells.then(depth(one.cell).total_cmp(&depth(other.cell)))
        });
        lowest.filter(|_| is_new).map(|area| area.cell)
    }
}
