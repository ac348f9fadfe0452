//! Follows transitions from the start.
//!
//! A fall cannot be reversed, so it matters where a key or a switch is found. Each area records
//! every unlock that a player there may have, and propagates them to the areas that it leads to. An
//! area is revisited only when it gains an unlock, so at most once for each bit of [`Unlocks`].

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::mem;

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::areas::{AreaId, Areas};
use super::goals::{self, Find, SwitchReach};
use super::ground::{
    ALL_CIRCUITS, Ground, MoveMode, Stance, Unlocks, Waiver, circuit_bit, key_bit,
};
use super::leaps::{LeapQueue, LeapSearch, Transition};
use super::required_enemies::LineOfFire;
use super::spot_graph::SpotGraph;
use crate::body::JUMP_HEIGHT;
use crate::maze::{Item, Maze, Role, TileProperties};
use crate::zones::Circuit;

/// For each reached area, the unlocks that a player may have there.
pub(super) type Visits = Vec<Option<Unlocks>>;

pub(crate) struct Explorer<'a> {
    pub(super) ground: Ground<'a>,
    pub(super) areas: Areas,
    goals: SwitchReach,
    pub(super) move_mode: MoveMode,
    /// For each area: the unlocks found in it, and the transitions out of it.
    gives: Vec<Unlocks>,
    transitions: Vec<OnceCell<Vec<Transition>>>,
    /// For an area with items that a circuit has to bring: what each needs, and what it gives.
    gives_later: FxHashMap<AreaId, Vec<(Unlocks, Unlocks)>>,
    /// The circuits that have a trigger. A player is not assumed to avoid one.
    pub(super) triggered: Unlocks,
    pub(super) starts: Vec<AreaId>,
    /// For each area, the other areas that share its leap search.
    followers: Vec<Vec<AreaId>>,
    scratch: RefCell<(SpotGraph, LeapQueue)>,
    /// The waived unlocks, and the keys dropped by enemies that can be shot. They count everywhere.
    pub(super) granted: Unlocks,
    pub(super) visits: Visits,
    /// `None` in a map with no enemy that has to die.
    line_of_fire: Option<LineOfFire>,
}

impl<'a> Explorer<'a> {
    pub fn through(maze: &'a Maze, waiver: Waiver, move_mode: MoveMode) -> Self {
        let mut explorer = Self::prepared(Ground::new(maze, waiver, None), move_mode);
        explorer
            .starts
            .extend(explorer.areas.of_place(maze.start.cell().into()));
        explorer.explore();
        explorer
    }

    /// Explores from wherever a player sets `circuit` off, once it has shut its doors. The player
    /// has `unlocks`, but for those that open these doors again. Returns the first such place too.
    pub(super) fn after_shutting(
        maze: &'a Maze,
        circuit: Circuit,
        unlocks: Unlocks,
        move_mode: MoveMode,
    ) -> Option<(Self, IVec2)> {
        let ground = Ground::new(maze, Waiver::Nothing, Some(circuit));
        let mut finds = goals::finds(&ground);
        finds.retain(|find| find.trigger == Some(circuit));
        let cell = finds.first()?.place.cell;
        let mut explorer = Self::prepared(ground, move_mode);
        explorer.starts = finds
            .iter()
            .flat_map(|find| explorer.areas_of_find(find))
            .collect();
        let doors = maze
            .properties
            .iter()
            .filter(|tile| tile.shut_by == Some(circuit));
        explorer.granted = doors.fold(unlocks, |rest, door| rest & !circuit_bit(door.circuit));
        explorer.explore();
        Some((explorer, cell))
    }

    fn prepared(ground: Ground<'a>, move_mode: MoveMode) -> Self {
        let waiver = ground.waiver;
        let areas = Areas::new(&ground, move_mode);
        let count = areas.all.len();
        let mut explorer = Self {
            goals: SwitchReach::new(&ground),
            ground,
            areas,
            move_mode,
            gives: vec![0; count],
            gives_later: FxHashMap::default(),
            triggered: 0,
            starts: Vec::new(),
            transitions: vec![OnceCell::new(); count],
            followers: vec![Vec::new(); count],
            scratch: RefCell::default(),
            granted: match waiver {
                Waiver::Nothing => 0,
                Waiver::Switches => ALL_CIRCUITS,
                Waiver::Keys | Waiver::Ledges | Waiver::LowGaps => Unlocks::MAX,
            },
            visits: Visits::new(),
            line_of_fire: None,
        };
        explorer.place_unlocks();
        if move_mode == MoveMode::Leaping {
            explorer.share_leaps();
        }
        explorer
    }

    fn areas_of_find(&self, find: &Find) -> Vec<AreaId> {
        let stances = match self.areas.of_place(find.place) {
            _ if find.is_item => goals::stances_at_item(find.place.cell, &self.ground),
            Some(area) => return vec![area],
            None => goals::stances_on(find.place, f64::INFINITY, &self.ground),
        };
        self.areas_of(stances).collect()
    }

    /// What a player who brings `unlocks` finds in an area.
    pub(super) fn gives_to(&self, area: AreaId, unlocks: Unlocks) -> Unlocks {
        let mut found = self.gives[area as usize];
        let later = self.gives_later.get(&area).map_or(&[][..], Vec::as_slice);
        while let Some((_, gives)) = (later.iter())
            .find(|(needs, gives)| needs & !(unlocks | found) == 0 && gives & !found != 0)
        {
            found |= gives;
        }
        found
    }

    fn place_unlocks(&mut self) {
        for find in goals::finds(&self.ground) {
            let gives = find.key | circuit_bit(find.trigger);
            self.triggered |= circuit_bit(find.trigger);
            for area in self.areas_of_find(&find) {
                match find.needs {
                    0 => self.gives[area as usize] |= gives,
                    needs => self
                        .gives_later
                        .entry(area)
                        .or_default()
                        .push((needs, gives)),
                }
            }
        }
        let ground = &self.ground;
        let mut unlocks: Vec<(Stance, Unlocks)> = Vec::new();
        for stance in self
            .goals
            .spots_with_switches()
            .flat_map(|spot| ground.stances(spot))
        {
            for (floor, _) in ground.take_offs(stance) {
                unlocks.push((
                    stance,
                    self.goals.switches_from(stance.spot, floor + JUMP_HEIGHT),
                ));
            }
        }
        for (stance, found) in unlocks {
            if let Some(area) = self.areas.of_stance(stance, ground) {
                self.gives[area as usize] |= found;
            }
        }
    }

    /// Searches from the starts, and repeats the search whenever enemies yield a new key or set a
    /// circuit off.
    fn explore(&mut self) {
        let maze = self.ground.maze;
        let required_enemies: Vec<IVec2> = maze.required_enemies().collect();
        let trigger_of_actor = |tile: &TileProperties| match tile.role? {
            Role::Enemy(..) | Role::Barrel => tile.trigger,
            _ => None,
        };
        let mut groups: BTreeMap<Circuit, Vec<IVec2>> = BTreeMap::new();
        for (cell, circuit) in maze.find(trigger_of_actor) {
            groups.entry(circuit).or_default().push(cell);
        }
        let has_phases = |cell: &IVec2| !maze.phases_at(*cell).is_empty();
        let phased = Vec::from_iter(maze.roles().map(|(cell, _)| cell).filter(has_phases));
        loop {
            self.visits = self.visit_without(0);
            if required_enemies.is_empty() && groups.is_empty() && phased.is_empty() {
                return;
            }
            let is_reached = |cell: IVec2| {
                let mut areas = maze
                    .storeys(cell.into())
                    .filter_map(|it| self.areas.of_place(it));
                areas.any(|area| self.is_visited(area))
            };
            self.line_of_fire = Some(LineOfFire::new(
                &self.ground,
                self.all_unlocks(),
                is_reached,
            ));
            let unlocks = self.all_unlocks();
            let is_shot = |cell: &IVec2| self.can_kill(*cell, unlocks);
            let shot = required_enemies.iter().copied().filter(is_shot);
            let keys = shot.filter_map(|cell| maze.dropped_key(cell)).map(key_bit);
            let beaten = groups.iter().filter(|(_, cells)| cells.iter().all(is_shot));
            let circuits = beaten.map(|(&circuit, _)| circuit_bit(Some(circuit)));
            let granted = keys
                .chain(circuits)
                .chain(
                    phased
                        .iter()
                        .map(|&cell| self.set_off_by_phases(cell, unlocks)),
                )
                .fold(self.granted, |all, bit| all | bit);
            if granted == self.granted {
                return;
            }
            self.granted = granted;
        }
    }

    /// Whether the enemy that starts in `cell` arrives, and can then be shot.
    fn can_shoot(&self, cell: IVec2, unlocks: Unlocks) -> bool {
        let awaited = circuit_bit(self.ground.maze.properties(cell).awaits);
        let line_of_fire = self.line_of_fire.as_ref();
        awaited & !unlocks == 0
            && line_of_fire.is_some_and(|it| it.has_enemy_at(cell, &self.ground))
    }

    /// Whether that enemy can be shot, and all its wards lifted.
    fn can_kill(&self, cell: IVec2, unlocks: Unlocks) -> bool {
        let mut phases = self.ground.maze.phases_at(cell).iter();
        self.can_shoot(cell, unlocks) && phases.all(|phase| circuit_bit(phase.ward) & !unlocks == 0)
    }

    /// The circuits that an enemy's phases set off, up to the first ward that cannot be lifted.
    fn set_off_by_phases(&self, cell: IVec2, unlocks: Unlocks) -> Unlocks {
        if !self.can_shoot(cell, unlocks) {
            return 0;
        }
        let mut circuits = 0;
        for phase in self.ground.maze.phases_at(cell) {
            circuits |= circuit_bit(phase.sets_off);
            if circuit_bit(phase.ward) & !unlocks != 0 {
                break;
            }
        }
        circuits
    }

    pub(super) fn all_unlocks(&self) -> Unlocks {
        self.visits
            .iter()
            .flatten()
            .fold(0, |all, unlocks| all | unlocks)
    }

    /// The transitions out of an area that are open to a player with these unlocks.
    pub(super) fn open_transitions_from(
        &self,
        area: AreaId,
        unlocks: Unlocks,
    ) -> impl Iterator<Item = Transition> {
        let search =
            || self.search_transitions(area, self.move_mode, &self.followers[area as usize]);
        let transitions = self.transitions[area as usize]
            .get_or_init(search)
            .iter()
            .copied();
        transitions.filter(move |transition| transition.is_open_with(unlocks))
    }

    fn search_transitions(
        &self,
        home: AreaId,
        move_mode: MoveMode,
        joined: &[AreaId],
    ) -> Vec<Transition> {
        let (graph, queue) = &mut *self.scratch.borrow_mut();
        let search = LeapSearch {
            ground: &self.ground,
            areas: &self.areas,
            goals: &self.goals,
            move_mode,
            graph,
            queue,
            home,
        };
        search.transitions(joined)
    }

    /// Adds leaps to the transitions out of the wanted areas, in a stepping search.
    pub(super) fn enable_leaps(&mut self, is_wanted: &[bool]) {
        self.areas.widen_boundaries(&self.ground, is_wanted);
        for (area, _) in (0..).zip(is_wanted).filter(|(_, is_wanted)| **is_wanted) {
            self.transitions[area as usize] =
                self.search_transitions(area, MoveMode::Leaping, &[]).into();
        }
    }

    /// Areas that reach each other by a step need only one leap search between them. The first area
    /// runs it, and the others keep only their steps.
    fn share_leaps(&mut self) {
        let all = 0..self.areas.all.len() as AreaId;
        let steps = Vec::from_iter(
            all.clone()
                .map(|it| self.search_transitions(it, MoveMode::Stepping, &[])),
        );
        let has_key = |area| self.gives_to(area, Unlocks::MAX) & !ALL_CIRCUITS != 0;
        let has_key = Vec::from_iter(all.clone().map(has_key));
        let is_free = |from: AreaId, to: AreaId| {
            let transition = Transition {
                to,
                needs: 0,
                gives: 0,
            };
            !has_key[to as usize] && steps[from as usize].binary_search(&transition).is_ok()
        };
        let mut is_taken = vec![false; steps.len()];
        for leader in all {
            if mem::replace(&mut is_taken[leader as usize], true) {
                continue;
            }
            let mut frontier = vec![leader];
            while let Some(from) = frontier.pop() {
                for &Transition { to, .. } in &steps[from as usize] {
                    if !is_taken[to as usize] && is_free(from, to) && is_free(to, from) {
                        is_taken[to as usize] = true;
                        self.transitions[to as usize] = steps[to as usize].clone().into();
                        self.followers[leader as usize].push(to);
                        frontier.push(to);
                    }
                }
            }
        }
    }

    /// The areas reached by a player who skips the `missed` keys and switches.
    pub(super) fn visit_without(&self, missed: Unlocks) -> Visits {
        let mut visits = vec![None; self.areas.all.len()];
        let mut arrivals =
            VecDeque::from_iter(self.starts.iter().map(|&area| (area, self.granted)));
        while let Some((area, brought)) = arrivals.pop_front() {
            let known = visits[area as usize];
            let gives = self.gives_to(area, (known.unwrap_or(0) | brought) & !missed);
            let unlocks = (known.unwrap_or(0) | brought | gives) & !missed;
            let steps_on_missed_key = gives & missed & !ALL_CIRCUITS != 0;
            if known == Some(unlocks) || steps_on_missed_key {
                continue;
            }
            visits[area as usize] = Some(unlocks);
            let open = self.open_transitions_from(area, unlocks);
            arrivals.extend(open.map(|transition| (transition.to, unlocks | transition.gives)));
        }
        visits
    }

    pub(super) fn is_visited(&self, area: AreaId) -> bool {
        self.visits[area as usize].is_some()
    }

    pub(super) fn areas_of(&self, stances: Vec<Stance>) -> impl Iterator<Item = AreaId> {
        let area = |stance| self.areas.of_stance(stance, &self.ground);
        stances.into_iter().filter_map(area)
    }

    /// Whether the goal in this cell is reachable: an exit touched, a key picked up, or an enemy
    /// shot.
    pub fn reaches(&self, cell: IVec2) -> bool {
        let stances = match self.ground.maze.properties(cell).role {
            Some(Role::Exit) => goals::stances_at_exit(cell, &self.ground),
            Some(Role::Item(Item::Key(_))) => goals::stances_at_item(cell, &self.ground),
            _ => return self.can_kill(cell, self.all_unlocks()),
        };
        let tile = self.ground.maze.properties(cell);
        let awaited = circuit_bit(tile.awaits.filter(|_| tile.role != Some(Role::Exit)));
        let is_reached = |area| self.visits[area as usize].is_some_and(|it| awaited & !it == 0);
        self.areas_of(stances).any(is_reached)
    }
}
