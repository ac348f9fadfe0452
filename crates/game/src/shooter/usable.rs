//! What the use key operates: doors, switches and lifts, and glass in a game without weapons.

use cub3d_format::body::USE_REACH;
use cub3d_format::grid::center;
use cub3d_format::maze::{Role, Tile};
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
}

impl Shooter {
    /// What the use key would operate.
    pub fn usable(&self, player: &Player) -> Option<Usable> {
        self.usable_along(player.eye_line(0.0, 0.0), player.footing.feet, USE_REACH, 1)
    }

    /// Facing a door's jamb is good enough. The first `skipped` cells count only for their panes.
    fn usable_along(&self, line: Ray, feet: f64, reach: f64, skipped: usize) -> Option<Usable> {
        let field = self.field();
        for (index, hit) in line.cells(reach).enumerate() {
            let cell = hit.cell;
            let tile = self.maze.tile(cell);
            let properties = self.maze.properties(cell);
            if let Some(portal) = portals::at(&self.maze, cell) {
                let beyond = line.through(portal, hit.distance);
                // Each portal uses up at least half a cell, so that two portals cannot recurse for
                // ever.
                return self.usable_along(beyond, feet, reach - hit.distance.max(0.5), 0);
            }
            if tile.is_wall() {
                return Some(Usable::Switch(cell, properties.circuit?));
            }
            let room = field.headroom(cell);
            let rise = (room.floor - feet).abs();
            let zone = self.maze.zones.id_at(cell);
            if index >= skipped {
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
        let underfoot = self.maze.zones.id_at(player.pose.cell());
        match self.usable(player) {
            Some(Usable::Door(cell)) => self.work_door(id, cell, events),
            Some(Usable::Switch(cell, circuit)) => self.throw_switch(cell, circuit, events),
            Some(Usable::Glass(cell)) => self.shatter(cell, player.eye_position().z, events),
            Some(Usable::Lift(zone)) => self.floors.call(zone, player.footing.feet),
            None if self.is_free_lift(underfoot) => self.floors.send(underfoot),
            None => {}
        }
    }

    pub(super) fn work_door(&mut self, id: PlayerId, cell: IVec2, events: &mut Events) {
        let properties = self.maze.properties(cell);
        match properties.role {
            // A secret that a switch opens does not give itself away.
            Some(Role::Secret) if properties.circuit.is_some() => {}
            _ if properties.circuit.is_some() => {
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

    fn push_secret(&mut self, cell: IVec2, events: &mut Events) {
        let is_new = self.doors.push_secret(cell);
        if is_new {
            self.secrets.done += 1;
            events.report(EventKind::Secret, center(cell));
        }
    }

    /// Toggles a circuit and its doors. Moving floors poll the circuit themselves.
    fn throw_switch(&mut self, cell: IVec2, circuit: Circuit, events: &mut Events) {
        events.report(EventKind::Switch, center(cell));
        let is_on = self.switches.toggle(circuit);
        let wiring = self.switches.wiring.clone();
        let doors = &wiring[&circuit].doors;
        if is_on {
            self.doors.prepare_to_open(doors);
        }
        for &door in doors {
            if self.maze.properties(door).role == Some(Role::Secret) {
                self.push_secret(door, events);
            } else if is_on {
                self.doors.hold_open(door, events);
            } else {
                let is_occupied = |cell| is_occupied(&self.maze, cell, &self.players, &self.actors);
                self.doors.let_go(door, is_occupied, events);
            }
        }
    }
}
