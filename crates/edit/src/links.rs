//! The links in a map: between the two ends of a portal, and from a switch or a trigger to
//! its targets. Also its landmarks.

use std::collections::BTreeMap;

use cub3d_format::grid::positions;
use cub3d_format::maze::{Item, Maze, Role, Tile, TileProperties};
use cub3d_format::zones::Circuit;
use glam::IVec2;

/// More lines than this would hide the map.
const MAX_LINKS: usize = 256;
const MAX_LANDMARKS: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    Portal,
    Switch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub kind: LinkKind,
    pub ends: [IVec2; 2],
}

#[derive(Default)]
struct Terminals {
    sources: Vec<IVec2>,
    worked: Vec<IVec2>,
}

pub fn links(maze: &Maze) -> Vec<Link> {
    let portal = |tile: &Tile| match tile {
        Tile::Portal { portal, .. } => Some([portal.entrance.cell, portal.exit.cell]),
        _ => None,
    };
    let one_way = |[from, to]: &[IVec2; 2]| from.to_array() < to.to_array();
    let portals = maze.tiles.iter().filter_map(portal).filter(one_way);
    let portals = portals.map(|ends| (LinkKind::Portal, ends));

    let circuits = circuits(maze);
    let wires = circuits.values().flat_map(|Terminals { sources, worked }| {
        let from = |&switch| {
            worked
                .iter()
                .map(move |&to| (LinkKind::Switch, [switch, to]))
        };
        sources.iter().flat_map(from)
    });
    let all = portals.chain(wires).take(MAX_LINKS);
    all.map(|(kind, ends)| Link { kind, ends }).collect()
}

fn circuits(maze: &Maze) -> BTreeMap<Circuit, Terminals> {
    let mut circuits: BTreeMap<Circuit, Terminals> = BTreeMap::new();
    if maze.circuit_count == 0 {
        return circuits;
    }
    // A link to a zone points only at its top left corners.
    let zone_of = |cell: IVec2| (!maze.tile(cell).is_wall()).then(|| maze.zones.id_at(cell));
    for cell in positions(maze.cells.size()) {
        let is_first = |back: &IVec2| zone_of(cell - back) != zone_of(cell);
        let zone = Some(maze.zones.at(cell))
            .filter(|zone| zone.trigger.is_some() || zone.mover.is_some())
            .filter(|_| zone_of(cell).is_some() && [IVec2::X, IVec2::Y].iter().all(is_first));
        let tile = maze.properties(cell);
        let (switch, door) = match maze.tile(cell) {
            Tile::Switch { .. } => (tile.circuit, None),
            _ => (None, tile.circuit),
        };
        for circuit in [switch, tile.trigger, zone.and_then(|zone| zone.trigger)]
            .into_iter()
            .flatten()
        {
            circuits.entry(circuit).or_default().sources.push(cell);
        }
        for phase in maze.phases_at(cell) {
            if let Some(circuit) = phase.sets_off {
                circuits.entry(circuit).or_default().sources.push(cell);
            }
            if let Some(circuit) = phase.ward {
                circuits.entry(circuit).or_default().worked.push(cell);
            }
        }
        let mover = zone.and_then(|zone| zone.mover?.circuit);
        for circuit in [door, tile.shut_by, tile.awaits, mover]
            .into_iter()
            .flatten()
        {
            circuits.entry(circuit).or_default().worked.push(cell);
        }
    }
    circuits
}

/// The cells of the things that a map maker looks for, the most important first.
pub fn landmarks(maze: &Maze) -> Vec<IVec2> {
    let rank = |tile: &TileProperties| match tile.role {
        Some(Role::Exit | Role::Lock(_) | Role::Item(Item::Key(_))) => Some(0),
        _ if tile.is_wired() || tile.trigger.is_some() => Some(1),
        Some(_) => Some(2),
        None => tile.lamp.map(|_| 3),
    };
    let of_rank = |wanted| maze.find(move |tile| rank(tile).filter(|&rank| rank == wanted));
    let things = (0..4).flat_map(of_rank).map(|(cell, _)| cell);
    [maze.start.cell()]
        .into_iter()
        .chain(things)
        .take(MAX_LANDMARKS)
        .collect()
}
