//! The links in a map: between the two ends of a portal, and from a switch to its targets.

use std::collections::BTreeMap;

use cub3d_format::grid::positions;
use cub3d_format::maze::{Maze, Tile};
use cub3d_format::zones::Circuit;
use glam::IVec2;

/// More lines than this would hide the map.
const MAX_LINKS: usize = 256;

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
    switches: Vec<IVec2>,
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
    let wires = circuits
        .values()
        .flat_map(|Terminals { switches, worked }| {
            let from = |&switch| {
                worked
                    .iter()
                    .map(move |&to| (LinkKind::Switch, [switch, to]))
            };
            switches.iter().flat_map(from)
        });
    let all = portals.chain(wires).take(MAX_LINKS);
    all.map(|(kind, ends)| Link { kind, ends }).collect()
}

fn circuits(maze: &Maze) -> BTreeMap<Circuit, Terminals> {
    let mut circuits: BTreeMap<Circuit, Terminals> = BTreeMap::new();
    for (cell, circuit) in maze.find(|properties| properties.circuit) {
        let terminals = circuits.entry(circuit).or_default();
        match maze.tile(cell) {
            Tile::Switch { .. } => terminals.switches.push(cell),
            _ => terminals.worked.push(cell),
        }
    }
    if circuits.is_empty() {
        return circuits;
    }
    // A link to a moving floor points only at the floor's top left corners.
    let zone_of = |cell: IVec2| (!maze.tile(cell).is_wall()).then(|| maze.zones.id_at(cell));
    for cell in positions(maze.cells.size()) {
        if let Some(circuit) = maze.zones.at(cell).mover.and_then(|mover| mover.circuit)
            && zone_of(cell).is_some()
            && [IVec2::X, IVec2::Y]
                .iter()
                .all(|back| zone_of(cell - back) != zone_of(cell))
        {
            circuits.entry(circuit).or_default().worked.push(cell);
        }
    }
    circuits
}
