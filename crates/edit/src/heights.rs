//! Raising and lowering floors, ceilings and decks.
//!
//! A height belongs to a zone. If the chosen cells are the whole zone, its `ZONE` line is changed.
//! Otherwise they are split off into a new zone.

use std::collections::BTreeMap;

use cub3d_format::grid::{SIDES, positions};
use cub3d_format::limits::MAX_ZONE_HEIGHT;
use cub3d_format::zones::MAX_STEP_HEIGHT;
use glam::IVec2;

use super::cells::{self, Run};
use super::clauses::Clauses;
use super::definitions::{CellKind, Layer};
use super::dialect::FLOOR;
use super::document::{Document, NO_ZONE};
use super::naming;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZoneSurface {
    Floor,
    Ceiling,
    Deck,
}

/// The connected floor cells in the same zone as `start`, bounded by walls, doors and panes. If
/// `start` is a wall, a door or a pane, just that cell.
pub fn region_at(document: &Document, start: IVec2) -> Vec<Run> {
    let zone = document.zone_at(start);
    let is_floor = |cell| document.kind_at(cell) == CellKind::Floor;
    let is_alike = |cell, side| is_floor(cell) && document.zone_beside(cell, side) == Some(zone);
    let may_step = |from, to| {
        is_alike(from, to - from) && is_alike(to, from - to) && document.zone_at(to) == zone
    };
    cells::flood_fill(document.size(), start, may_step)
}

/// Counts the open cells in each zone.
fn count_by_zone(document: &Document, cells: impl Iterator<Item = IVec2>) -> BTreeMap<char, usize> {
    let mut counts = BTreeMap::new();
    for cell in cells.filter(|&cell| document.kind_at(cell).is_open()) {
        *counts.entry(document.zone_at(cell)).or_default() += 1;
    }
    counts
}

/// Raises one surface of the cells by `steps` stair steps. A floor or a deck that reaches the
/// ceiling pushes it up.
pub fn raise(
    document: &mut Document,
    runs: &[Run],
    surface: ZoneSurface,
    steps: i32,
) -> Result<(), String> {
    change_zones(document, runs, Sharing::Never, |clauses| {
        raised(clauses, surface, steps)
    })
}

/// Whether cells that are split off may join a zone that is in use and has the same clauses.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sharing {
    Never,
    IfAlike,
}

/// Changes the clauses of the zones of these cells. A ramp always changes as a whole.
pub(super) fn change_zones(
    document: &mut Document,
    runs: &[Run],
    sharing: Sharing,
    change: impl Fn(Clauses) -> Result<Clauses, String>,
) -> Result<(), String> {
    let chosen = count_by_zone(document, cells::cells_of(runs));
    if chosen.is_empty() {
        return Err("A wall has no height of its own; raise the floor or ceiling beside it".into());
    }
    let all = count_by_zone(document, positions(document.size()));
    document.attempt(|document| {
        let mut renamed = BTreeMap::new();
        for (&name, count) in &chosen {
            let clauses = change(document.definitions().zone(name))?;
            let may_share = sharing == Sharing::IfAlike;
            let is_whole = all.get(&name) == Some(count)
                || clauses.has("ramp")
                || (may_share && clauses.moves());
            if clauses.is_empty() {
                renamed.insert(name, NO_ZONE);
            } else if name != NO_ZONE && is_whole {
                document.define(Layer::Zones, name, &clauses);
            } else if may_share {
                renamed.insert(
                    name,
                    naming::find_or_declare(document, Layer::Zones, &clauses)?,
                );
            } else {
                renamed.insert(
                    name,
                    naming::find_unused_or_declare(document, Layer::Zones, &clauses)?,
                );
            }
        }
        for (y, row) in cells::by_rows(runs) {
            let open = row.filter(|&cell| document.kind_at(cell).is_open());
            let new_name = |cell: IVec2| Some((cell.x, *renamed.get(&document.zone_at(cell))?));
            let names: Vec<(i32, char)> = open.filter_map(new_name).collect();
            document.set_zones_in_row(y, names)?;
        }
        for (old, new) in renamed
            .into_iter()
            .filter(|&(old, new)| new != old && new != NO_ZONE)
        {
            take_pieces_along(document, runs, old, new)?;
        }
        Ok(())
    })
}

/// Moves the pieces round these cells from the zone `old` to `new`, unless they still touch a cell
/// of the old one.
fn take_pieces_along(
    document: &mut Document,
    runs: &[Run],
    old: char,
    new: char,
) -> Result<(), String> {
    if document.definitions().pieces_of(old).next().is_none() {
        return Ok(());
    }
    for cell in cells::cells_of(runs).flat_map(|cell| SIDES.map(|side| cell + side)) {
        let Some((shape, _)) = document
            .piece_at(cell)
            .filter(|&(_, zone)| zone == Some(old))
        else {
            continue;
        };
        let touches = |name| {
            SIDES
                .iter()
                .any(|&side| shape.covers(side) && document.zone_at(cell + side) == name)
        };
        if let Some(mut clauses) =
            naming::clauses_at(document, cell).filter(|_| touches(new) && !touches(old))
        {
            clauses.set("zone", &new.to_string());
            naming::restyle(document, cell, &clauses, FLOOR)?;
        }
    }
    Ok(())
}

/// Like [`raise`], for the whole of a declared zone.
pub fn raise_zone(
    document: &mut Document,
    name: char,
    surface: ZoneSurface,
    steps: i32,
) -> Result<(), String> {
    let clauses = raised(document.definitions().zone(name), surface, steps)?;
    document.define(Layer::Zones, name, &clauses);
    Ok(())
}

pub(super) fn raised(
    mut clauses: Clauses,
    surface: ZoneSurface,
    steps: i32,
) -> Result<Clauses, String> {
    let by = f64::from(steps) * MAX_STEP_HEIGHT;
    let (mut floor, mut ceiling) = clauses.heights();
    match (surface, clauses.ramp(), clauses.deck()) {
        (ZoneSurface::Ceiling, ..) => ceiling += by,
        (ZoneSurface::Deck, _, Some((bottom, top))) => {
            clauses.set_deck(bottom + by, top + by, None)
        }
        (ZoneSurface::Deck, ..) => {}
        (ZoneSurface::Floor, ramp, _) => {
            floor += by;
            if let Some((heading, end)) = ramp {
                clauses.set_ramp(heading, end + by);
            }
        }
    }
    let highest = clauses.ramp().map_or(floor, |(_, end)| end.max(floor));
    let (bottom, top) = clauses.deck().unwrap_or((f64::MAX, f64::MIN));
    if surface != ZoneSurface::Ceiling && (highest >= ceiling || top > ceiling) {
        ceiling += by;
    }
    validated((highest, ceiling))?;
    let (floor, ceiling) = validated((floor, ceiling))?;
    if bottom <= floor || top > ceiling {
        return Err("The deck has to stay between the floor and the ceiling".into());
    }
    clauses.set_heights(floor, ceiling);
    Ok(clauses)
}

pub(super) fn validated((floor, ceiling): (f64, f64)) -> Result<(f64, f64), String> {
    if ceiling <= floor {
        Err("The ceiling has to stay above the floor".into())
    } else if floor.abs().max(ceiling.abs()) > MAX_ZONE_HEIGHT.into() {
        Err(format!(
            "Heights are from -{MAX_ZONE_HEIGHT} to {MAX_ZONE_HEIGHT}"
        ))
    } else {
        Ok((floor, ceiling))
    }
}
