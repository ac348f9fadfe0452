//! The bot's choice of goal: the one with the highest worth, less the cost of walking there.

use std::collections::{BTreeMap, VecDeque};

use cub3d_format::grid::SIDES;
use cub3d_format::maze::{Item, Role, Tile, Weapon};
use cub3d_format::place::Place;
use cub3d_format::zones::{Circuit, MAX_LEDGE_HEIGHT};
use glam::IVec2;

use super::BotView;
use super::route::{Cost, Effort, RouteSearch, STEP_COST, standing_place};
use super::senses::{Senses, is_priority_target};
use crate::loadout::{FULL_ARMOUR, FULL_HEALTH, Loadout};
use crate::shooter::{LyingItem, Player, PlayerId};
use crate::weapon::Stats;
use crate::{Ticks, millis};

const REVIEW_PERIOD: Ticks = millis(750);
/// The worth of each kind of goal, as the cells that the bot will walk for it.
const EXIT_WORTH: i32 = 400;
const PROGRESS_WORTH: i32 = 150;
const UNSEEN_WORTH: i32 = 0;
/// A trigger may spring an ambush, so the bot seeks one only when it has seen all else.
const TRIGGER_WORTH: i32 = -1000;
/// After that, it searches for the enemies that it has overlooked.
const STRAGGLER_WORTH: i32 = 2 * TRIGGER_WORTH;
/// A switch that the bot has already thrown is tried again only when all else has failed.
const THROWN_SWITCH_WORTH: i32 = -10_000;
/// The worth of a switch that the bot has thrown twice.
const HOPELESS_WORTH: i32 = 3 * THROWN_SWITCH_WORTH;
/// In cells: how far the bot detours for each kind of supply, whatever else it is doing.
const WEAPON_DETOUR: i32 = 40;
const TREASURE_DETOUR: i32 = 3;
const FURY_DETOUR: i32 = 12;
const ARMOUR_DETOUR: i32 = 14;
const AMMUNITION_DETOUR: i32 = 6;
const LAST_ROUNDS_DETOUR: i32 = 30;
/// In cells: a bonus for the current goal, so that the bot does not oscillate between two similar
/// ones.
const HYSTERESIS: i32 = 3;
/// The bot detours one cell for a medkit for each this many points of missing health.
const HEALTH_A_CELL: i32 = 2;
const LONGEST_DETOUR: i32 = FULL_HEALTH / HEALTH_A_CELL;
/// With this much health, a medkit would be wasted.
const GOOD_HEALTH: i32 = 78;
/// Below this health, the bot leaves a fight for supplies.
const LOW_HEALTH: i32 = 45;
/// The threshold for low ammunition, as the total damage that all rounds can do.
const LOW_FIREPOWER: i32 = 250;
/// In cells: a bot that follows a leader stops this near, if the two are on one level. Each seat
/// stops a little farther away, so that the bots do not stand in one heap.
const FOLLOWING_DISTANCE: f64 = 2.0;
const FOLLOWER_SPACING: f64 = 0.4;
/// In cells: the longest detour of a bot that follows a leader.
const FOLLOWERS_DETOUR: i32 = 8;
/// Added to a cell's cost each time that the bot gets stuck there.
const STUCK_COST: Cost = 40 * STEP_COST;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Goal {
    /// Explore a cell that the bot has not seen.
    Look(IVec2),
    Fetch(Place),
    Hunt(Place),
    /// Enter a place, to set this circuit off.
    Trip(Place, Circuit),
    /// Throw a switch: its wall cell, and whether it was on before.
    Throw(IVec2, bool),
    Leave(IVec2),
}

#[derive(Default)]
pub(super) struct Goals {
    pub current: Option<Goal>,
    /// The player that the bot keeps near.
    pub leader: Option<PlayerId>,
    /// The route to the goal, starting with the bot's own waypoint.
    pub route: VecDeque<Place>,
    next_review: Ticks,
    /// The extra cost of cells where the bot got stuck, by row and column.
    stuck_costs: BTreeMap<(i32, i32), Cost>,
    /// How often the bot has thrown each switch, by row and column.
    throws: BTreeMap<(i32, i32), i32>,
}

fn is_on(game: &BotView, switch: IVec2) -> bool {
    let circuit = game.maze.properties(switch).circuit;
    circuit.is_some_and(|circuit| game.switches.is_on(circuit))
}

pub fn is_short_of_ammunition(loadout: &Loadout) -> bool {
    // The repeater's bullets are counted with the pistol.
    let weapons = loadout
        .arsenal
        .weapons()
        .filter(|&it| it != Weapon::Repeater);
    let of_each = weapons.filter_map(|weapon| {
        let stats = Stats::of(weapon);
        Some(loadout.ammunition(weapon)? * stats.damage * stats.pellets.len() as i32)
    });
    of_each.sum::<i32>() < LOW_FIREPOWER
}

fn detour_for(game: &BotView, item: Item) -> i32 {
    let loadout = &game.player.loadout;
    let ammunition = match item {
        Item::Medkit if loadout.health < GOOD_HEALTH => {
            return (FULL_HEALTH - loadout.health) / HEALTH_A_CELL;
        }
        Item::Armour if loadout.armour <= FULL_ARMOUR / 2 => return ARMOUR_DETOUR,
        Item::Fury => return FURY_DETOUR,
        Item::Treasure => return TREASURE_DETOUR,
        Item::Weapon(weapon) if !loadout.arsenal.has(weapon) => return WEAPON_DETOUR,
        Item::Weapon(weapon) => Stats::of(weapon).ammunition,
        Item::Ammunition(kind) => Some(kind),
        _ => None,
    };
    let is_of_use = |weapon: Weapon| Stats::of(weapon).ammunition == ammunition;
    match ammunition {
        Some(kind) if !loadout.has_room_for(kind) => 0,
        Some(_) if is_short_of_ammunition(loadout) && loadout.arsenal.weapons().any(is_of_use) => {
            LAST_ROUNDS_DETOUR
        }
        Some(_) => AMMUNITION_DETOUR,
        None => 0,
    }
}

impl Goals {
    /// Whether the goal is a supply that is worth running for during a fight.
    pub fn is_urgent(&self, game: &BotView) -> bool {
        let loadout = &game.player.loadout;
        let is_in_need = loadout.health < LOW_HEALTH || is_short_of_ammunition(loadout);
        is_in_need && matches!(self.current, Some(Goal::Fetch(_)))
    }

    /// Drops the goal when the bot cannot enter the next cell, or do what it came for.
    pub fn note_stuck(&mut self) {
        if let Some(Place { cell, .. }) = self.route.get(1).or(self.route.front()) {
            *self.stuck_costs.entry((cell.y, cell.x)).or_default() += STUCK_COST;
        }
        self.current = None;
        self.next_review = 0;
    }

    /// Drops the goal, and what the bot has learnt about where it gets stuck.
    pub fn forget(&mut self) {
        *self = Self {
            leader: self.leader,
            ..Self::default()
        };
    }

    /// Whether the bot wants to get to this player.
    fn is_after(&self, other: &Player, game: &BotView) -> bool {
        let offset = other.feet() - game.player.feet();
        let distance = FOLLOWING_DISTANCE + FOLLOWER_SPACING * f64::from(game.player.id.0);
        let is_near = offset.length() < distance && offset.z.abs() < MAX_LEDGE_HEIGHT;
        match self.leader {
            Some(leader) => other.id == leader && !is_near,
            None => game.is_deathmatch() && other.id != game.player.id,
        }
    }

    pub fn review(&mut self, game: &BotView, senses: &Senses) {
        let is_on_route = self.keep_up(standing_place(game));
        let is_done = self.current.is_some_and(|goal| is_done(goal, game, senses));
        if is_done && let Some(Goal::Throw(switch, _)) = self.current {
            *self.throws.entry((switch.y, switch.x)).or_default() += 1;
        }
        let is_due = is_done || !is_on_route || game.time >= self.next_review;
        // The bot cannot change its route in mid-air.
        if is_done || (is_due && game.player.footing.is_grounded) {
            self.choose(game, senses);
            self.next_review = game.time + REVIEW_PERIOD;
        }
    }

    /// Drops the waypoints already passed. Returns whether the route still starts at `here`.
    fn keep_up(&mut self, here: Place) -> bool {
        if let Some(passed) = self.route.iter().position(|&place| place == here) {
            self.route.drain(..passed);
        }
        self.route.front().is_none_or(|&first| first == here)
    }

    fn choose(&mut self, game: &BotView, senses: &Senses) {
        let last = self.current;
        let gain = self.choose_with(Effort::Usual, game, senses);
        if gain.is_none_or(|gain| gain < HOPELESS_WORTH * STEP_COST) && self.leader.is_none() {
            self.current = last;
            self.choose_with(Effort::LastResort, game, senses);
        }
    }

    /// Returns the chosen goal's worth, less the cost of its route.
    fn choose_with(&mut self, effort: Effort, game: &BotView, senses: &Senses) -> Option<Cost> {
        let mut search = RouteSearch::new(game, senses, &self.stuck_costs, effort);
        let items: BTreeMap<_, _> = (game.supplies.lying_for(game.player.id))
            .map(|(cell, lying)| (cell.to_array(), lying))
            .collect();
        let wanted = game.players.living().filter(|it| self.is_after(it, game));
        let wanted = Vec::from_iter(wanted.map(|it| game.field().waypoint_of(it.body())));
        let stragglers = game
            .actors
            .list
            .iter()
            .filter(|it| is_priority_target(game, it));
        let stragglers = Vec::from_iter(stragglers.map(|it| game.field().waypoint_of(it.body())));
        let mut best: Option<(Cost, Goal, Place)> = None;
        for (place, cost) in search.by_ref() {
            if best
                .is_some_and(|(gain, ..)| gain > (EXIT_WORTH + LONGEST_DETOUR) * STEP_COST - cost)
            {
                break;
            }
            let item = items
                .get(&place.cell.to_array())
                .filter(|it| it.place == place);
            let mut goals = match self.leader {
                Some(_) => followers_goals(place, cost, item, game),
                None => self.goals_at(place, cost, item, game, senses),
            };
            if wanted.contains(&place) && cost > 0 {
                goals.push((Goal::Hunt(place), PROGRESS_WORTH));
            }
            if self.leader.is_none() && stragglers.contains(&place) && cost > 0 {
                goals.push((Goal::Hunt(place), STRAGGLER_WORTH));
            }
            for (goal, worth) in goals {
                let hysteresis = if self.current == Some(goal) {
                    HYSTERESIS
                } else {
                    0
                };
                let gain = (worth + hysteresis) * STEP_COST - cost;
                if best.is_none_or(|(most, ..)| gain > most) {
                    best = Some((gain, goal, place));
                }
            }
        }
        self.route = best.map_or_else(VecDeque::new, |(.., place)| search.route_to(place));
        self.current = best.map(|(_, goal, _)| goal);
        best.map(|(gain, ..)| gain)
    }

    /// The goals available from a waypoint, each with its worth in cells.
    fn goals_at(
        &self,
        place: Place,
        cost: Cost,
        lying: Option<&LyingItem>,
        game: &BotView,
        senses: &Senses,
    ) -> Vec<(Goal, i32)> {
        let cell = place.cell;
        if !senses.knows(cell) {
            return vec![(Goal::Look(cell), UNSEEN_WORTH)];
        }
        let mut goals = Vec::new();
        let is_new = |circuit: &Circuit| !game.switches.is_triggered(*circuit);
        for circuit in game.triggers_at(place).into_iter().flatten().filter(is_new) {
            goals.push((Goal::Trip(place, circuit), TRIGGER_WORTH));
        }
        if lying
            .and_then(|it| game.trigger_of(it))
            .is_some_and(|it| is_new(&it))
        {
            goals.push((Goal::Fetch(place), TRIGGER_WORTH));
        }
        match lying.map(|lying| lying.item) {
            Some(Item::Key(_)) => goals.push((Goal::Fetch(place), PROGRESS_WORTH)),
            Some(item) if cost < detour_for(game, item) * STEP_COST => {
                goals.push((Goal::Fetch(place), EXIT_WORTH + detour_for(game, item)));
            }
            _ => {}
        }
        if senses.priority_targets().any(|target| target == place) && cost > 0 {
            goals.push((Goal::Hunt(place), PROGRESS_WORTH));
        }
        for side in SIDES {
            let wall = cell + side;
            if !senses.knows(wall) || !game.field().reaches_side(place, side) {
                continue;
            }
            let is_exit = game.maze.properties(wall).role == Some(Role::Exit);
            if is_exit && !game.actors.has_boss_left() && !game.is_deathmatch() {
                goals.push((Goal::Leave(wall), EXIT_WORTH));
            } else if matches!(game.maze.tile(wall), Tile::Switch { .. })
                && game.is_switch_for(wall, place)
            {
                let throws = self.throws.get(&(wall.y, wall.x)).unwrap_or(&0);
                let worth = match (throws, is_on(game, wall)) {
                    (0, false) => PROGRESS_WORTH,
                    _ => THROWN_SWITCH_WORTH * (throws + 1),
                };
                goals.push((Goal::Throw(wall, is_on(game, wall)), worth));
            }
        }
        goals
    }
}

/// A follower takes only supplies that are near, and that spring no ambush.
fn followers_goals(
    place: Place,
    cost: Cost,
    lying: Option<&LyingItem>,
    game: &BotView,
) -> Vec<(Goal, i32)> {
    let is_wanted = |lying: &&LyingItem| {
        let detour = detour_for(game, lying.item).min(FOLLOWERS_DETOUR);
        cost < detour * STEP_COST && game.trigger_of(lying).is_none()
    };
    Vec::from_iter(
        lying
            .filter(is_wanted)
            .map(|_| (Goal::Fetch(place), EXIT_WORTH)),
    )
}

fn is_done(goal: Goal, game: &BotView, senses: &Senses) -> bool {
    match goal {
        Goal::Look(cell) => senses.knows(cell),
        Goal::Fetch(place) => {
            (game.supplies.lying_for(game.player.id)).all(|(cell, _)| cell != place.cell)
        }
        Goal::Hunt(place) => game.field().waypoint_of(game.player.body()) == place,
        Goal::Trip(_, circuit) => game.switches.is_triggered(circuit),
        Goal::Throw(switch, was_on) => is_on(game, switch) != was_on,
        Goal::Leave(_) => false,
    }
}
