//! Raising and lowering floors and ceilings, and building stairs.
//!
//! A height belongs to a zone. If the chosen cells are the whole zone, its `ZONE` line is changed.
//! Otherwise they are split off into a new zone.

use std::collections::{BTreeMap, HashMap};

use cub3d_format::grid::positions;
use cub3d_format::limits::MAX_ZONE_HEIGHT;
use cub3d_format::zones::{MAX_STEP_HEIGHT, rounded_height};
use glam::IVec2;

use super::cells::{self, Block, Run};
use super::clauses::Clauses;
use super::definitions::{CellKind, Layer};
use super::document::{Document, NO_ZONE};
use super::naming;

/// The headroom over each step, in cells, so that a body can pass from one to the next.
const STAIR_HEADROOM: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZoneSurface {
    Floor,
    Ceiling,
}

/// The connected floor cells in the same zone as `start`, bounded by walls, doors and panes. If
/// `start` is a wall, a door or a pane, just that cell.
pub fn region_at(document: &Document, start: IVec2) -> Vec<Run> {
    let zone = document.zone_at(start);
    let is_floor = |cell| document.kind_at(cell) == CellKind::Floor;
    let is_alike = |cell| is_floor(start) && is_floor(cell) && document.zone_at(cell) == zone;
    cells::flood_fill(document.size(), start, is_alike)
}

/// Counts the open cells in each zone.
fn count_by_zone(document: &Document, cells: impl Iterator<Item = IVec2>) -> BTreeMap<char, usize> {
    let mut counts = BTreeMap::new();
    for cell in cells.filter(|&cell| document.kind_at(cell).is_open()) {
        *counts.entry(document.zone_at(cell)).or_default() += 1;
    }
    counts
}

/// Raises the cells' floor or ceiling by `steps` stair steps. A floor that reaches the ceiling
/// pushes it up.
pub fn raise(
    document: &mut Document,
    runs: &[Run],
    surface: ZoneSurface,
    steps: i32,
) -> Result<(), String> {
    let chosen = count_by_zone(document, cells::cells_of(runs));
    if chosen.is_empty() {
        return Err("A wall has no height of its own; raise the floor or ceiling beside it".into());
    }
    let all = count_by_zone(document, positions(document.size()));
    document.attempt(|document| {
        let mut renamed = HashMap::new();
        for (&name, count) in &chosen {
            if name != NO_ZONE && all.get(&name) == Some(count) {
                raise_zone(document, name, surface, steps)?;
            } else {
                let clauses = raised(document, name, surface, steps)?;
                let new = naming::find_unused_or_declare(document, Layer::Zones, &clauses)?;
                renamed.insert(name, new);
            }
        }
        for (y, row) in cells::by_rows(runs) {
            let open = row.filter(|&cell| document.kind_at(cell).is_open());
            let new_name = |cell: IVec2| Some((cell.x, *renamed.get(&document.zone_at(cell))?));
            let names: Vec<(i32, char)> = open.filter_map(new_name).collect();
            document.set_zones_in_row(y, names)?;
        }
        Ok(())
    })
}

/// Like [`raise`], for the whole of a declared zone.
pub fn raise_zone(
    document: &mut Document,
    name: char,
    surface: ZoneSurface,
    steps: i32,
) -> Result<(), String> {
    let clauses = raised(document, name, surface, steps)?;
    document.define(Layer::Zones, name, &clauses);
    Ok(())
}

fn raised(
    document: &Document,
    name: char,
    surface: ZoneSurface,
    steps: i32,
) -> Result<Clauses, String> {
    let mut clauses = document.definitions().zone(name);
    let (floor, ceiling) = clauses.heights();
    let by = f64::from(steps) * MAX_STEP_HEIGHT;
    let (floor, ceiling) = validated(match surface {
        ZoneSurface::Floor if floor + by >= ceiling => (floor + by, ceiling + by),
        ZoneSurface::Floor => (floor + by, ceiling),
        ZoneSurface::Ceiling => (floor, ceiling + by),
    })?;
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

/// A flight of stairs over a dragged rectangle, along its longer side.
pub struct Staircase {
    block: Block,
    from: IVec2,
    /// The step from one tread to the next.
    way: IVec2,
    /// The floor heights at the bottom and top ends of the stairs.
    foot: f64,
    head: Option<f64>,
}

impl Staircase {
    /// `None` if the drag misses the map.
    pub fn new(document: &Document, from: IVec2, to: IVec2) -> Option<Self> {
        let block = Block::between(from, to).within(document.size())?;
        let [from, to] = [from, to].map(|end| end.clamp(block.min, block.max));
        let drag = to - from;
        let way = if drag.x.abs() >= drag.y.abs() {
            IVec2::X * if drag.x < 0 { -1 } else { 1 }
        } else {
            drag.signum().with_x(0)
        };
        let height = |cell| {
            document
                .definitions()
                .zone(document.zone_at(cell))
                .heights()
                .0
        };
        let floor = |cell| document.kind_at(cell).is_open().then(|| height(cell));
        let foot = floor(from - way).unwrap_or(height(from));
        Some(Self {
            block,
            from,
            way,
            foot,
            head: floor(to + way).filter(|&head| head != foot),
        })
    }

    pub fn block(&self) -> Block {
        self.block
    }

    fn treads(&self) -> i32 {
        self.block.size().dot(self.way.abs())
    }

    /// The tread height at a cell, spaced evenly from foot to head. With no head, or one that is
    /// out of reach, the stairs are as steep as can be walked.
    pub fn height_at(&self, cell: IVec2) -> f64 {
        let even = |head: f64| (head - self.foot) / f64::from(self.treads() + 1);
        let rise = self.head.map_or(MAX_STEP_HEIGHT, even);
        let tread = (cell - self.from).dot(self.way) + 1;
        let height = self.foot + rise.clamp(-MAX_STEP_HEIGHT, MAX_STEP_HEIGHT) * f64::from(tread);
        rounded_height(height)
    }

    /// The number of treads needed to reach the head, if the stairs have fewer.
    pub fn needed_treads(&self) -> Option<i32> {
        let needed = ((self.head? - self.foot).abs() / MAX_STEP_HEIGHT).ceil() as i32 - 1;
        (needed > self.treads()).then_some(needed)
    }

    /// Builds the stairs. Each tread looks like the floor that it replaces.
    pub fn build(&self, document: &mut Document) -> Result<(), String> {
        let mut treads: HashMap<(char, i32), char> = HashMap::new();
        document.attempt(|document| {
            for (y, row) in cells::by_rows(&self.block.runs()) {
                let mut names = Vec::new();
                for cell in row {
                    if !document.kind_at(cell).is_open() {
                        continue;
                    }
                    let key = (document.zone_at(cell), cell.dot(self.way));
                    let name = match treads.get(&key) {
                        Some(&name) => name,
                        None => self.tread(document, cell)?,
                    };
                    treads.insert(key, name);
                    names.push((cell.x, name));
                }
                document.set_zones_in_row(y, names)?;
            }
            Ok(())
        })
    }

    fn tread(&self, document: &mut Document, cell: IVec2) -> Result<char, String> {
        let mut clauses = document.definitions().zone(document.zone_at(cell));
        for word in ["lift", "moves", "name"] {
            clauses.remove(word);
        }
        let floor = self.height_at(cell);
        let (_, ceiling) = clauses.heights();
        let (floor, ceiling) = validated((floor, ceiling.max(floor + STAIR_HEADROOM)))?;
        clauses.set_heights(floor, ceiling);
        naming::find_or_declare(document, Layer::Zones, &clauses)
    }
}
