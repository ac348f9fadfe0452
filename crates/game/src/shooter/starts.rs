//! Where players start, and where they arrive in a match.
//!
//! The first has the map's start, and the others the nearest free cells that are not in the first
//! one's way. In co-op the map's further starts come before those, and whoever arrives later does so
//! beside a friend. In a deathmatch a player arrives at a start that is far from the others.

use std::collections::BTreeSet;

use cub3d_format::body::RADIUS;
use cub3d_format::grid::center;
use cub3d_format::maze::{Arsenal, Pose, Role, Tile};
use cub3d_format::place::Place;
use cub3d_format::zones::EYE_HEIGHT;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::footing::Footing;
use super::movement::Body;
use super::trace::{Ray, TraceMask};
use super::{Player, PlayerId, Shooter};
use crate::events::{EventKind, Events};
use crate::{Loadout, MAX_PLAYERS, Mode, Setup};

/// How many of the nearest cells are looked at, for some that are not ahead of the first player.
const CANDIDATES_PER_PLAYER: usize = 4;
/// How many places a search of a whole level, or of an arena, looks at.
const LONGEST_SEARCH: usize = 4096;
/// A deathmatch gets at most so many starts of our choosing, at least so many cells apart.
const CHOSEN_STARTS: usize = 16;
const START_SPACING: f64 = 2.0;
/// An arrival is at one of so many starts that are farthest from the rivals, so that nobody can
/// wait at the right one.
const FARTHEST_STARTS: usize = 3;
/// In cells: beyond this, all views from a start are as good.
const LONGEST_VIEW: f64 = 24.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Start {
    pub pose: Pose,
    pub feet: f64,
}

impl Start {
    pub fn of(player: &Player) -> Self {
        Self {
            pose: player.pose,
            feet: player.footing.feet,
        }
    }

    fn position(self) -> DVec3 {
        self.pose.position.extend(self.feet)
    }

    fn body(self) -> Body {
        Body {
            position: self.pose.position,
            radius: RADIUS,
            feet: self.feet,
        }
    }
}

impl Shooter {
    pub(super) fn fresh_loadout(&self) -> Loadout {
        Loadout::fresh(self.maze.mission.weapons.unwrap_or(Arsenal::DEFAULT))
    }

    pub(super) fn place_players(&mut self, setup: Setup) {
        let first = Pose {
            position: setup.position.unwrap_or(self.maze.start.position),
            angle: setup.angle.unwrap_or(self.maze.start.angle),
        };
        let part = self.maze.part_at(first.position);
        let place = self.maze.storey_at(part, setup.height.unwrap_or(f64::MIN));
        let feet = self.field().room(place, first.position).floor;
        let mut starts = vec![Start { pose: first, feet }];
        if setup.mode == Some(Mode::Coop) {
            starts.extend(self.further_starts().take(MAX_PLAYERS));
        }
        let others = usize::from(setup.players) - 1;
        let mut places = self.free_places_from(place, 1 + others * CANDIDATES_PER_PLAYER);
        places
            .sort_by_key(|place| (place.cell - first.cell()).as_dvec2().dot(first.forward()) > 0.5);
        starts.extend(places[1..].iter().map(|&it| self.start_in(it, first.angle)));

        let fresh = self.fresh_loadout();
        let player = |id: PlayerId| {
            // Players for whom there is no room share a cell, and can walk out of each other.
            let Start { pose, feet } = starts[id.index() % starts.len()];
            let carried = setup.carried_by_seat[id.index()].or(setup.carried);
            let carried = carried.filter(|_| self.maze.mission.weapons.is_some());
            let loadout = carried.map_or(fresh, |carried| carried.entering(fresh));
            Player::new(id, pose, feet, loadout, self.features)
        };
        self.players.0 = (0..setup.players).map(PlayerId).map(player).collect();
    }

    fn start_in(&self, place: Place, angle: f64) -> Start {
        let position = self.field().anchor(place);
        Start {
            pose: Pose { position, angle },
            feet: self.field().room(place, position).floor,
        }
    }

    fn further_starts(&self) -> impl Iterator<Item = Start> {
        self.maze.further_starts().map(|(cell, heading)| {
            let place = self.maze.home(cell);
            match heading {
                Some(heading) => self.start_in(place, 90.0 * f64::from(heading)),
                None => self.start_facing_the_open(place),
            }
        })
    }

    fn start_facing_the_open(&self, place: Place) -> Start {
        let view = |start: &Start| {
            let line = Ray {
                from: start.pose.position,
                ahead: start.pose.forward(),
                height: start.feet + EYE_HEIGHT,
                slope: 0.0,
            };
            let mut segments = self.field().segments(line, LONGEST_VIEW, TraceMask::Touch);
            segments.next().map_or(0.0, |segment| segment.length)
        };
        let starts = [0.0, 90.0, 180.0, 270.0].map(|angle| self.start_in(place, angle));
        let best = starts.iter().max_by(|a, b| view(a).total_cmp(&view(b)));
        *best.unwrap_or(&starts[0])
    }

    /// The map's own starts. If it has only one, more are spread over what can be walked to.
    pub(super) fn deathmatch_starts(&self) -> Vec<Start> {
        let home = Place::from(self.maze.start.cell());
        let mut starts = vec![self.start_in(home, self.maze.start.angle)];
        starts.extend(self.further_starts());
        if starts.len() > 1 {
            return starts;
        }
        let is_open = |place: Place| {
            let tile = self.maze.properties(place.cell);
            let is_unlocked = matches!(tile.role, Some(Role::Lock(_)));
            (self.enemies_can_pass(place) || is_unlocked) && self.is_harmless(place)
        };
        let is_clear = |place: &Place| {
            let role = self.maze.properties(place.cell).role;
            let is_floor = matches!(self.maze.tile(place.cell), Tile::Floor);
            is_floor && self.is_firm(*place) && !matches!(role, Some(Role::Barrel | Role::Item(_)))
        };
        let places = self.places_from(home, LONGEST_SEARCH, is_open);
        // Each candidate has its distance from the nearest start so far.
        let mut candidates =
            Vec::from_iter(places.into_iter().filter(is_clear).map(|it| (it, f64::MAX)));
        while starts.len() < CHOSEN_STARTS {
            let latest = starts[starts.len() - 1].pose.position;
            for (place, distance) in &mut candidates {
                *distance = distance.min(center(place.cell).distance(latest));
            }
            match candidates.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
                Some(&(place, distance)) if distance >= START_SPACING => {
                    starts.push(self.start_facing_the_open(place));
                }
                _ => break,
            }
        }
        starts
    }

    /// Where a player who is not in the level now comes into it.
    pub(super) fn start_for_arrival(&mut self) -> Start {
        let luck = self.roll();
        let state = self
            .match_state
            .as_ref()
            .expect("only a match has arrivals");
        let start = match state.mode {
            Mode::Coop => self.start_beside_a_friend().unwrap_or(state.rally_point),
            Mode::Deathmatch => self.far_start(&state.starts, luck),
        };
        self.free_start_near(start)
    }

    fn start_beside_a_friend(&self) -> Option<Start> {
        let is_safe = |friend: &&Player| {
            let place = self.field().place_of(friend.body());
            friend.footing.is_grounded && self.is_harmless(place) && self.is_firm(place)
        };
        let friends = self.players.living();
        let friend = friends.clone().find(is_safe).or(friends.last())?;
        Some(Start::of(friend))
    }

    fn far_start(&self, starts: &[Start], luck: f64) -> Start {
        let room = |start: &Start| {
            let distance = |rival: &Player| rival.feet().distance(start.position());
            self.players.living().map(distance).fold(f64::MAX, f64::min)
        };
        let mut ranked = starts.to_vec();
        ranked.sort_by(|a, b| room(b).total_cmp(&room(a)));
        let choices = match self.players.living().next() {
            Some(_) => FARTHEST_STARTS.min(ranked.len().div_ceil(2)),
            None => ranked.len(),
        };
        ranked[(luck * choices as f64) as usize]
    }

    /// `start`, or if a body is there, the nearest place without one.
    fn free_start_near(&self, start: Start) -> Start {
        let is_free = |start: &Start| {
            let position = start.pose.position;
            let is_near = |other: DVec2| other.distance(position) < 3.0 * RADIUS;
            let actors = self.actors.near(position).map(|(_, actor)| actor.position);
            let players = self.players.living().map(|player| player.pose.position);
            !actors.chain(players).any(is_near)
        };
        if is_free(&start) {
            return start;
        }
        let place = self.field().waypoint_of(start.body());
        let places = self.free_places_from(place, MAX_PLAYERS * CANDIDATES_PER_PLAYER);
        let mut others = places[1..]
            .iter()
            .map(|&it| self.start_in(it, start.pose.angle));
        others.find(is_free).unwrap_or(start)
    }

    /// In co-op, brings along the friends whom a door is about to shut out from this player.
    pub(super) fn gather_round(&mut self, id: PlayerId, events: &mut Events) {
        let rally_point = Start::of(&self.players[id]);
        let Some(state) = self.match_state.as_mut().filter(|it| it.mode == Mode::Coop) else {
            return;
        };
        state.rally_point = rally_point;
        let is_open = |place: Place| {
            self.enemies_can_pass(place) && !self.maze.properties(place.cell).is_wired()
        };
        let own = self.field().waypoint_of(rally_point.body());
        let inside = self.places_from(own, LONGEST_SEARCH, is_open);
        for other in self.players.ids() {
            let friend = &self.players[other];
            if !friend.is_alive || inside.contains(&self.field().waypoint_of(friend.body())) {
                continue;
            }
            let Start { pose, feet } = self.free_start_near(rally_point);
            let friend = &mut self.players[other];
            friend.pose = pose;
            friend.footing = Footing::on(feet);
            friend.stand_still();
            let acting = events.subject.replace(other);
            events.report_at(EventKind::Arrival, pose.position, feet);
            events.subject = acting;
        }
    }

    fn is_harmless(&self, place: Place) -> bool {
        self.maze.zone(place).harm == 0 || place.is_upper
    }

    fn is_firm(&self, place: Place) -> bool {
        self.maze.zone(place).mover.is_none()
    }

    /// `start`, and then the nearest waypoints that are safe to stand in and can be walked to from
    /// it through no door. It stops once it has `count`.
    fn free_places_from(&self, start: Place, count: usize) -> Vec<Place> {
        let is_free = |place: Place| {
            let tile = self.maze.properties(place.cell);
            let is_new_trigger = self.maze.zone(place).trigger != self.maze.zone(start).trigger
                || tile.trigger.is_some();
            self.field().obstacle_at(place).is_none()
                && !matches!(self.maze.tile(place.cell), Tile::Door { .. })
                && tile.role.is_none()
                && self.is_harmless(place)
                && self.is_firm(place)
                && !is_new_trigger
        };
        self.places_from(start, count, is_free)
    }

    /// `start`, and then the open waypoints that can be walked to from it, nearest first. It stops
    /// once it has `count`.
    fn places_from(
        &self,
        start: Place,
        count: usize,
        is_open: impl Fn(Place) -> bool,
    ) -> Vec<Place> {
        let key = |place: Place| (place.cell.to_array(), place.layer());
        let mut known = BTreeSet::from([key(start)]);
        let mut places = vec![start];
        let mut next = 0;
        while next < places.len() && places.len() < count {
            for &way in self.field().ways() {
                if let Some(place) = self.link_on_foot(places[next], way)
                    && is_open(place)
                    && known.insert(key(place))
                {
                    places.push(place);
                }
            }
            next += 1;
        }
        places
    }
}
