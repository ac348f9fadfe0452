//! Where the players start. The first has the map's start, and the others the nearest free
//! cells that are not in the first one's way.

use cub3d_format::maze::{Arsenal, Pose};
use cub3d_format::place::Place;

use super::{Player, PlayerId, Shooter};
use crate::{Loadout, Setup};

/// How many of the nearest cells are looked at, for some that are not ahead of the first player.
const CANDIDATES_PER_PLAYER: usize = 4;

impl Shooter {
    pub(super) fn place_players(&mut self, setup: Setup) {
        let weapons = self.maze.mission.weapons;
        let fresh = Loadout::fresh(weapons.unwrap_or(Arsenal::DEFAULT));
        let carried = setup.carried.filter(|_| weapons.is_some());
        let loadout = carried.map_or(fresh, |carried| carried.entering(fresh));
        let first = Pose {
            position: setup.position.unwrap_or(self.maze.start.position),
            angle: setup.angle.unwrap_or(self.maze.start.angle),
        };
        let field = self.field();
        let part = self.maze.part_at(first.position);
        let start = self.maze.storey_at(part, setup.height.unwrap_or(f64::MIN));
        let others = usize::from(setup.players) - 1;
        let mut places = self.free_places_from(start, 1 + others * CANDIDATES_PER_PLAYER);
        places
            .sort_by_key(|place| (place.cell - first.cell()).as_dvec2().dot(first.forward()) > 0.5);
        let player = |id: PlayerId| {
            // Players for whom there is no room share a cell, and can walk out of each other.
            let index = id.index() % places.len();
            let position = match index {
                0 => first.position,
                _ => field.anchor(places[index]),
            };
            let floor = field.room(places[index], position).floor;
            Player::new(
                id,
                Pose { position, ..first },
                floor,
                loadout,
                self.features,
            )
        };
        self.players.0 = (0..setup.players).map(PlayerId).map(player).collect();
    }

    /// `start`, and then the nearest waypoints that are safe to stand in and can be walked to from
    /// it. It stops once it has `count`.
    fn free_places_from(&self, start: Place, count: usize) -> Vec<Place> {
        let field = self.field();
        let is_free = |place: Place| {
            let zone = self.maze.zone(place);
            let tile = self.maze.properties(place.cell);
            let is_new_trigger =
                zone.trigger != self.maze.zone(start).trigger || tile.trigger.is_some();
            field.obstacle_at(place).is_none()
                && tile.role.is_none()
                && (zone.harm == 0 || place.is_upper)
                && zone.mover.is_none()
                && !is_new_trigger
        };
        let mut places = vec![start];
        let mut next = 0;
        while next < places.len() && places.len() < count {
            for &way in field.ways() {
                if let Some(place) = self.link_on_foot(places[next], way)
                    && is_free(place)
                    && !places.contains(&place)
                {
                    places.push(place);
                }
            }
            next += 1;
        }
        places
    }
}
