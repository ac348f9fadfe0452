//! Stairs, ramps and bridges. Each is dragged out as a rectangle, runs along its longer side, and
//! finds its heights from the floors at its two ends.

use std::collections::HashMap;

use cub3d_format::zones::{MAX_STEP_HEIGHT, rounded_height};
use glam::IVec2;

use super::cells::{self, Block};
use super::clauses::Clauses;
use super::definitions::Layer;
use super::document::Document;
use super::heights::validated;
use super::naming;

/// In cells, as are the next two. There is at least this much room over a walkway.
const HEADROOM: f64 = 1.0;
/// The height of a bridge that has no bank to start from.
const FREE_BRIDGE_HEIGHT: f64 = 1.25;
const BRIDGE_THICKNESS: f64 = 0.25;
const BRIDGE_SIDE: &str = "builtin:wood";
const BRIDGE_IMAGE: &str = "builtin:planks";
/// The rise in a cell of the steepest ramp, and of one that has no floor to meet.
const STEEPEST_RAMP: f64 = 1.0;
const FREE_RAMP: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WalkwayKind {
    Stairs,
    Ramp,
    Bridge,
}

pub struct Walkway {
    kind: WalkwayKind,
    block: Block,
    from: IVec2,
    /// The step from one cell to the next.
    way: IVec2,
    /// The heights of the floors behind it and beyond it. `head` is `None` if it equals `foot`.
    foot: f64,
    head: Option<f64>,
    /// The lowest floor in the block.
    ground: f64,
}

/// The height of a cell's highest surface at one side, as a body would leave it there.
fn height_beside(document: &Document, cell: IVec2, side: IVec2) -> Option<f64> {
    let zone = document
        .definitions()
        .zone(document.zone_beside(cell, side)?);
    let of_ramp = zone.ramp().filter(|&(heading, _)| heading == side);
    let raised = of_ramp
        .map(|(_, end)| end)
        .or(zone.deck().map(|(_, top)| top));
    Some(raised.unwrap_or(zone.heights().0))
}

impl Walkway {
    /// `None` if the drag covers no floor.
    pub fn new(document: &Document, kind: WalkwayKind, from: IVec2, to: IVec2) -> Option<Self> {
        let dragged = Block::between(from, to).within(document.size())?;
        let drag = to.clamp(dragged.min, dragged.max) - from.clamp(dragged.min, dragged.max);
        let way = if drag.x.abs() >= drag.y.abs() {
            IVec2::X * if drag.x < 0 { -1 } else { 1 }
        } else {
            drag.signum().with_x(0)
        };
        let mut floors: HashMap<char, f64> = HashMap::new();
        let mut open: Option<Block> = None;
        for cell in dragged
            .cells()
            .filter(|&cell| document.kind_at(cell).is_open())
        {
            let Block { min, max } = open.unwrap_or(Block::between(cell, cell));
            open = Some(Block::between(min.min(cell), max.max(cell)));
            let name = document.zone_at(cell);
            floors
                .entry(name)
                .or_insert_with(|| document.definitions().zone(name).heights().0);
        }
        let block = open?;
        let [from, to] = [from, to].map(|end| end.clamp(block.min, block.max));
        let ground = floors.values().copied().fold(f64::MAX, f64::min);
        let own = floors.get(&document.zone_at(from)).copied();
        let foot = height_beside(document, from - way, way)
            .or(own)
            .unwrap_or(ground);
        Some(Self {
            kind,
            block,
            from,
            way,
            foot,
            head: height_beside(document, to + way, -way).filter(|&head| head != foot),
            ground,
        })
    }

    pub fn block(&self) -> Block {
        self.block
    }

    fn length(&self) -> f64 {
        self.block.size().dot(self.way.abs()).into()
    }

    /// The height gained in each cell. It is even from foot to head, if that can be walked.
    fn rise(&self) -> f64 {
        let (steps, free, steepest) = match self.kind {
            WalkwayKind::Stairs => (self.length() + 1.0, MAX_STEP_HEIGHT, MAX_STEP_HEIGHT),
            WalkwayKind::Ramp => (self.length(), FREE_RAMP, STEEPEST_RAMP),
            WalkwayKind::Bridge => return 0.0,
        };
        let even = |head: f64| (head - self.foot) / steps;
        self.head.map_or(free, even).clamp(-steepest, steepest)
    }

    /// A bridge is level with the first of its banks that is above the ground.
    fn start(&self) -> f64 {
        let mut banks = [self.foot].into_iter().chain(self.head);
        match self.kind {
            WalkwayKind::Bridge => banks
                .find(|&bank| bank >= self.ground + MAX_STEP_HEIGHT)
                .unwrap_or(self.ground + FREE_BRIDGE_HEIGHT),
            WalkwayKind::Stairs | WalkwayKind::Ramp => self.foot,
        }
    }

    /// The height at which a body leaves this cell.
    pub fn height_at(&self, cell: IVec2) -> f64 {
        let count = (cell - self.from).dot(self.way) + 1;
        rounded_height(self.start() + self.rise() * f64::from(count))
    }

    /// What to tell the user if the walkway does not meet the floor beyond it.
    pub fn shortfall(&self) -> Option<String> {
        let head = self.head?;
        let climb = (head - self.start()).abs();
        let (needed, what) = match self.kind {
            WalkwayKind::Stairs => ((climb / MAX_STEP_HEIGHT).ceil() - 1.0, "steps"),
            WalkwayKind::Ramp => ((climb / STEEPEST_RAMP).ceil(), "cells"),
            WalkwayKind::Bridge => {
                let news = format!(
                    "The bridge is at {}, and the floor beyond at {head}",
                    self.start()
                );
                return (climb > MAX_STEP_HEIGHT).then_some(news);
            }
        };
        (needed > self.length())
            .then(|| format!("It takes {needed} {what} to reach the floor beyond"))
    }

    /// Each cell looks like the floor that it replaces, except that a ramp is all one zone.
    pub fn build(&self, document: &mut Document) -> Result<(), String> {
        let mut built: HashMap<(char, i32), char> = HashMap::new();
        document.attempt(|document| {
            for (y, row) in cells::by_rows(&self.block.runs()) {
                let mut names = Vec::new();
                for cell in row {
                    if !document.kind_at(cell).is_open() {
                        continue;
                    }
                    let key = match self.kind {
                        WalkwayKind::Stairs => (document.zone_at(cell), cell.dot(self.way)),
                        WalkwayKind::Ramp => Default::default(),
                        WalkwayKind::Bridge => (document.zone_at(cell), 0),
                    };
                    let name = match built.get(&key) {
                        Some(&name) => name,
                        None => self.zone_for(document, cell)?,
                    };
                    built.insert(key, name);
                    names.push((cell.x, name));
                }
                document.set_zones_in_row(y, names)?;
            }
            Ok(())
        })
    }

    fn zone_for(&self, document: &mut Document, cell: IVec2) -> Result<char, String> {
        let old = document.zone_at(cell);
        let mut clauses: Clauses = document.definitions().zone(old);
        let (mut floor, ceiling) = clauses.heights();
        let mut top = self.height_at(cell);
        // A bridge leaves its banks as they are.
        if self.kind == WalkwayKind::Bridge
            && (floor + MAX_STEP_HEIGHT > top || clauses.is_one_whole())
        {
            return Ok(old);
        }
        for word in ["lift", "moves", "name", "ramp", "deck"] {
            clauses.remove(word);
        }
        match self.kind {
            WalkwayKind::Stairs => floor = top,
            WalkwayKind::Ramp => {
                let end = rounded_height(self.foot + self.rise() * self.length());
                clauses.set_ramp(self.way, end);
                validated((end, end + HEADROOM))?;
                (floor, top) = (self.foot, end.max(self.foot));
            }
            WalkwayKind::Bridge => {
                let thickness = rounded_height((top - floor) / 2.0).min(BRIDGE_THICKNESS);
                clauses.set_deck(top - thickness, top, Some(BRIDGE_IMAGE));
                if !clauses.has("side") {
                    clauses.set("side", BRIDGE_SIDE);
                }
            }
        }
        let (floor, ceiling) = validated((floor, ceiling.max(top + HEADROOM)))?;
        clauses.set_heights(floor, ceiling);
        if clauses.is_one_whole() {
            naming::find_unused_or_declare(document, Layer::Zones, &clauses)
        } else {
            naming::find_or_declare(document, Layer::Zones, &clauses)
        }
    }
}
