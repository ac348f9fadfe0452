//! What the use key operates: doors, switches, lifts and signs, and glass in a game without
//! weapons.

use cub3d_format::body::{Obstacle, USE_REACH};
use cub3d_format::grid::center;
use cub3d_format::maze::{MessageId, Role, Tile};
use cub3d_format::place::Place;
use cub3d_format::zones::{Circuit, MAX_LEDGE_HEIGHT, MAX_STEP_HEIGHT, MoverKind, ZoneId};
use glam::IVec2;

use super::trace::Ray;
use super::{Player, PlayerId, Shooter, is_occupied, portals};
use crate::events::{EventKind, Events};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Usable {
    Door(IVec2),
    Switch(IVec2, Circuit),
    Glass(IVec2),
    /// A lift that is not at the player's height.
    Lift(ZoneId),
    /// A wall or a sprite that has only a message.
    Sign,
}

impl Shooter {
    /// What the use key would operate.
    pub fn usable(&self, player: &Player) -> Option<Usable> {
        let line = player.eye_line(0.0, 0.0);
        let own = Some(player.pose.cell());
        let worked = self.usable_along(line, player.footing.feet, USE_REACH, own);
        worked.or_else(|| self.readable(player).map(|_| Usable::Sign))
    }

    /// The message of the first wall, door or sprite in reach that has one.
    fn readable(&self, player: &Player) -> Option<MessageId> {
        let (maze, field) = (&self.maze, self.field());
        let line = player.eye_line(0.0, 0.0);
        for hit in field.parts_along(line, USE_REACH) {
            let message = maze.message_at(hit.cell);
            if maze.is_wall(hit.part()) {
                return message;
            }
            let room = field.room_on(line, hit);
            let role = maze.properties(hit.cell).role;
            let is_in_reach = match maze.tile(hit.cell) {
                // A lock's message is for those who lack its key.
                _ if matches!(role, Some(Role::Lock(key)) if player.has_key(key)) => false,
                Tile::Sprite { .. } => {
                    let place = maze.storey_at(maze.home(hit.cell), line.height);
                    place == maze.home(hit.cell) && room.floor < line.height + MAX_LEDGE_HEIGHT
                }
                tile => matches!(tile, Tile::Door { .. } | Tile::Pane { .. }),
            };
            if is_in_reach && message.is_some() {
                return message;
            }
            let is_shut = field.obstacle(hit.cell) == Some(Obstacle::Block);
            if is_shut || !(room.floor..=room.roof).contains(&line.height) {
                return None;
            }
        }
        None
    }

    /// Facing a door's jamb is good enough. The `own` cell counts only for its pane.
    fn usable_along(&self, line: Ray, feet: f64, reach: f64, own: Option<IVec2>) -> Option<Usable> {
        let field = self.field();
        for hit in field.parts_along(line, reach) {
            let cell = hit.cell;
            let tile = self.maze.tile(cell);
            let properties = self.maze.properties(cell);
            if let Some(portal) = portals::at(&self.maze, cell) {
                let beyond = line.through(portal, hit.distance);
                // Each portal uses up at least half a cell, so that two portals cannot recurse for
                // ever.
                return self.usable_along(beyond, feet, reach - hit.distance.max(0.5), None);
            }
            if self.maze.is_wall(hit.part()) {
                let front = self.maze.storey_at(hit.part_before(), line.height);
                let is_on_storey = self.is_switch_for(cell, front);
                return Some(Usable::Switch(
                    cell,
                    properties.circuit.filter(|_| is_on_storey)?,
                ));
            }
            let room = field.room_on(line, hit);
            let rise = (room.floor - feet).abs();
            let zone = self.maze.zone_id(hit.part());
            if own != Some(cell) || hit.part() != hit.part_before() {
                if matches!(tile, Tile::Door { .. }) && rise <= MAX_LEDGE_HEIGHT {
                    return Some(Usable::Door(cell));
                }
                if self.is_free_lift(zone) && rise > MAX_STEP_HEIGHT {
                    return Some(Usable::Lift(zone));
                }
            }
            if !(room.floor..=room.roof).contains(&line.height) {
                // Glass on a sill is in reach, though the sill is above the eye.
                let is_glass = field.pane(cell).is_some() && rise <= MAX_LEDGE_HEIGHT;
                return self.usable_glass(cell).filter(|_| is_glass);
            }
            if let Some(span) = field.pane(cell)
                && line.cross_panel(cell, span).is_some()
            {
                return self.usable_glass(cell);
            }
        }
        None
    }

    /// Whether a wall's switch is on the storey of the place in front of it.
    pub(super) fn is_switch_for(&self, wall: IVec2, front: Place) -> bool {
        self.maze.zone(front).deck.is_none()
            || front.is_upper == self.maze.properties(wall).is_upper
    }

    fn usable_glass(&self, cell: IVec2) -> Option<Usable> {
        let is_usable = self.maze.properties(cell).breaks && !self.features.weapons;
        is_usable.then_some(Usable::Glass(cell))
    }

    /// Whether the zone is a lift that needs no switch.
    fn is_free_lift(&self, zone: ZoneId) -> bool {
        let mover = self.maze.zones.get(zone).mover;
        mover.is_some_and(|mover| mover.kind == MoverKind::Lift && mover.circuit.is_none())
    }

    pub(super) fn press_use(&mut self, id: PlayerId, events: &mut Events) {
        let player = &self.players[id];
        let underfoot = self.maze.zone_id(self.maze.part_at(player.pose.position));
        let message = self.readable(player);
        match self.usable(player) {
            Some(Usable::Door(cell)) => self.work_door(id, cell, events),
            Some(Usable::Switch(cell, circuit)) => {
                events.report(EventKind::Switch, center(cell));
                self.toggle_circuit(circuit, id, events);
            }
            Some(Usable::Glass(cell)) => self.shatter(cell, player.eye_position().z, events),
            Some(Usable::Lift(zone)) => self.floors.call(zone, player.footing.feet),
            None if self.is_free_lift(underfoot) => self.floors.send(underfoot),
            Some(Usable::Sign) | None => {}
        }
        self.show(id, message, events);
    }

    pub(super) fn work_door(&mut self, id: PlayerId, cell: IVec2, events: &mut Events) {
        let properties = self.maze.properties(cell);
        match properties.role {
            // A secret that a switch opens does not give itself away.
            Some(Role::Secret) if properties.circuit.is_some() => {}
            _ if properties.shut_by.is_some() && self.switches.hold_open(&properties) => {}
            _ if properties.is_wired() => {
                events.report(EventKind::NeedsSwitch, center(cell));
            }
            Some(Role::Lock(key)) if !self.players[id].has_key(key) => {
                events.report(EventKind::Locked(key), center(cell))
            }
            Some(Role::Secret) => self.push_secret(cell, events),
            _ => {
                let is_occupied = |cell| is_occupied(&self.maze, cell, &self.players, &self.actors);
                self.doors.toggle(cell, is_occupied, events);
            }
        }
    }

    pub(super) fn push_secret(&mut self, cell: IVec2, events: &mut Events) {
        let is_new = self.doors.push_secret(cell);
        if is_new {
            self.secrets.done += 1;
            events.report(EventKind::Secret, center(cell));
        }
    }
}
