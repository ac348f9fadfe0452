//! Follows transitions from the start.
//!
//! A fall cannot be reversed, so it matters where a key or a switch is found. Each area records
//! every unlock that a player there may have, and propagates them to the areas that it leads to. An
//! area is revisited only when it gains an unlock, so at most once for each bit of [`Unlocks`].

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::mem;

use glam::IVec2;

use super::areas::{AreaId, Areas};
use super::goals::{self, SwitchReach};
use super::ground::{ALL_CIRCUITS, Finds, Gait, Ground, Stand, Waiver, key_bit};
use super::keepers::LineOfFire;
use super::leaps::{LeapQueue, LeapSearch, Way};
use super::spot_graph::SpotGraph;
use crate::body::JUMP_HEIGHT;
use crate::maze::{Item, Maze, Role};

/// For each reached area, the unlocks that a player may have there.
pub(super) type Visits = Vec<Option<Finds>>;

pub struct Explorer<'a> {
    pub(super) ground: Ground<'a>,
    pub(super) areas: Areas,
    goals: SwitchReach,
    pub(super) gait: Gait,
    /// For each area: the unlocks found in it, and the transitions out of it.
    pub(super) gives: Vec<Finds>,
    ways: Vec<OnceCell<Vec<Way>>>,
    /// For each area, the other areas that share its leap search.
    followers: Vec<Vec<AreaId>>,
    scratch: RefCell<(SpotGraph, LeapQueue)>,
    /// The waived unlocks, and the keys dropped by enemies that can be shot. They count everywhere.
    pub(super) granted: Finds,
    pub(super) visits: Visits,
    /// `None` in a map with no enemy that has to die.
    exposure: Option<LineOfFire>,
}

impl<'a> Explorer<'a> {
    pub fn through(maze: &'a Maze, waiver: Waiver, gait: Gait) -> Self {
        let ground = Ground::new(maze, waiver);
        let areas = Areas::new(&ground, gait);
        let count = areas.all.len();
        let mut explorer = Self {
            goals: SwitchReach::new(&ground),
            ground,
            areas,
            gait,
            gives: vec![0; count],
            ways: vec![OnceCell::new(); count],
            followers: vec![Vec::new(); count],
            scratch: RefCell::default(),
            granted: match waiver {
                Waiver::Nothing => 0,
                Waiver::Switches => ALL_CIRCUITS,
                Waiver::Keys | Waiver::Ledges | Waiver::LowGaps => Finds::MAX,
            },
            visits: Visits::new(),
            exposure: None,
        };
        explorer.place_finds();
        if gait == Gait::Leaping {
            explorer.share_leaps();
        }
        explorer.explore();
        explorer
    }

    fn place_finds(&mut self) {
        let ground = &self.ground;
        let mut finds: Vec<(Stand, Finds)> = Vec::new();
        for (cell, _) in ground.maze.roles() {
            let key = ground.passage(cell).key;
            if key != 0 {
                finds.extend(
                    goals::stands_at_item(cell, ground)
                        .into_iter()
                        .map(|it| (it, key)),
                );
            }
        }
        for stand in self
            .goals
            .spots_with_switches()
            .filter_map(|spot| ground.stand(spot))
        {
            for (floor, _) in ground.take_offs(stand) {
                finds.push((
                    stand,
                    self.goals.switches_from(stand.spot, floor + JUMP_HEIGHT),
                ));
            }
        }
        for (stand, found) in finds {
            if let Some(area) = self.areas.of_stand(stand, ground) {
                self.gives[area as usize] |= found;
            }
        }
    }

    /// Searches from the start, and repeats the search whenever an enemy yields a new key.
    fn explore(&mut self) {
        let maze = self.ground.maze;
        let keepers: Vec<IVec2> = maze.keepers().collect();
        loop {
            self.visits = self.visit_without(0);
            if keepers.is_empty() {
                return;
            }
            let is_reached = |cell| {
                self.areas
                    .of_cell(cell)
                    .is_some_and(|it| self.is_visited(it))
            };
            let exposure = LineOfFire::new(&self.ground, self.all_finds(), is_reached);
            let shot = keepers
                .iter()
                .filter(|&&cell| exposure.has_enemy_at(cell, &self.ground));
            let keys = shot.filter_map(|&cell| maze.dropped_key(cell)).map(key_bit);
            let granted = keys.fold(self.granted, |all, key| all | key);
            self.exposure = Some(exposure);
            if granted == self.granted {
                return;
            }
            self.granted = granted;
        }
    }

    pub(super) fn all_finds(&self) -> Finds {
        self.visits
            .iter()
            .flatten()
            .fold(0, |all, finds| all | finds)
    }

    /// The transitions out of an area that are open to a player with these unlocks.
    pub(super) fn open_ways_from(&self, area: AreaId, finds: Finds) -> impl Iterator<Item = Way> {
        let search = || self.search_ways(area, self.gait, &self.followers[area as usize]);
        let ways = self.ways[area as usize].get_or_init(search).iter().copied();
        ways.filter(move |way| way.is_open_with(finds))
    }

    fn search_ways(&self, home: AreaId, gait: Gait, joined: &[AreaId]) -> Vec<Way> {
        let (graph, queue) = &mut *self.scratch.borrow_mut();
        let search = LeapSearch {
            ground: &self.ground,
            areas: &self.areas,
            goals: &self.goals,
            gait,
            graph,
            queue,
            home,
        };
        search.ways(joined)
    }

    /// Adds leaps to the transitions out of the wanted areas, in a stepping search.
    pub(super) fn let_leap(&mut self, is_wanted: &[bool]) {
        self.areas.widen_rims(&self.ground, is_wanted);
        for (area, _) in (0..).zip(is_wanted).filter(|(_, is_wanted)| **is_wanted) {
            self.ways[area as usize] = self.search_ways(area, Gait::Leaping, &[]).into();
        }
    }

    /// Areas that reach each other by a step need only one leap search between them. The first area
    /// runs it, and the others keep only their steps.
    fn share_leaps(&mut self) {
        let all = 0..self.areas.all.len() as AreaId;
        let steps = Vec::from_iter(
            all.clone()
                .map(|it| self.search_ways(it, Gait::Stepping, &[])),
        );
        let is_free = |from: AreaId, to: AreaId| {
            let has_key = self.gives[to as usize] & !ALL_CIRCUITS != 0;
            let way = Way {
                to,
                needs: 0,
                gives: 0,
            };
            !has_key && steps[from as usize].binary_search(&way).is_ok()
        };
        let mut is_taken = vec![false; steps.len()];
        for leader in all {
            if mem::replace(&mut is_taken[leader as usize], true) {
                continue;
            }
            let mut edge = vec![leader];
            while let Some(from) = edge.pop() {
                for &Way { to, .. } in &steps[from as usize] {
                    if !is_taken[to as usize] && is_free(from, to) && is_free(to, from) {
                        is_taken[to as usize] = true;
                        self.ways[to as usize] = steps[to as usize].clone().into();
                        self.followers[leader as usize].push(to);
                        edge.push(to);
                    }
                }
            }
        }
    }

    pub(super) fn start(&self) -> Option<AreaId> {
        self.areas.of_cell(self.ground.maze.start.cell())
    }

    /// The areas reached by a player who skips the `missed` keys and switches.
    pub(super) fn visit_without(&self, missed: Finds) -> Visits {
        let mut visits = vec![None; self.areas.all.len()];
        let mut arrivals = VecDeque::from_iter(self.start().map(|area| (area, self.granted)));
        while let Some((area, brought)) = arrivals.pop_front() {
            let gives = self.gives[area as usize];
            let known = visits[area as usize];
            let finds = (known.unwrap_or(0) | brought | gives) & !missed;
            let steps_on_missed_key = gives & missed & !ALL_CIRCUITS != 0;
            if known == Some(finds) || steps_on_missed_key {
                continue;
            }
            visits[area as usize] = Some(finds);
            let open = self.open_ways_from(area, finds);
            arrivals.extend(open.map(|way| (way.to, finds | way.gives)));
        }
        visits
    }

    pub(super) fn is_visited(&self, area: AreaId) -> bool {
        self.visits[area as usize].is_some()
    }

    pub(super) fn areas_of(&self, stands: Vec<Stand>) -> impl Iterator<Item = AreaId> {
        let area = |stand| self.areas.of_stand(stand, &self.ground);
        stands.into_iter().filter_map(area)
    }

    /// Whether the goal in this cell is reachable: an exit touched, a key picked up, or an enemy
    /// shot.
    pub fn reaches(&self, cell: IVec2) -> bool {
        let stands = match self.ground.maze.properties(cell).role {
            Some(Role::Exit) => goals::stands_at_exit(cell, &self.ground),
            Some(Role::Item(Item::Key(_))) => goals::stands_at_item(cell, &self.ground),
            _ => {
                let exposure = self.exposure.as_ref();
                return exposure.is_some_and(|it| it.has_enemy_at(cell, &self.ground));
            }
        };
        self.areas_of(stands).any(|area| self.is_visited(area))
    }
}
