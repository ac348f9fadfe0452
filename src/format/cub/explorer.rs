//! Where a player can get to, by the rules of play.
//!
//! A fall is one way, so it matters where a key or a switch is found. Each place knows all that a
//! player who stands there may have found, and hands that on to the places that it leads to. A
//! place is looked at again only when it gains something, which is at most once for each bit of
//! [`Finds`].
//!
//! Where this is not exact it is generous, so that a map that can be won is never blamed: what is
//! found on two ways to one place counts as found together, and a floor that can move is always
//! where it is needed.

use std::collections::VecDeque;

use glam::IVec2;

use crate::format::maze::{Item, KeyColor, Maze, Role, Span, Tile, TileProperties};
use crate::format::portal::Portal;
use crate::format::zones::{BODY_HEIGHT, Circuit, EYE_HEIGHT, HIGHEST_JUMP, Zone};
use crate::grid::{Grid, SIDES, positions};

/// For a gap of each width, how far above its take-off a sprinting jump can land. These follow the
/// game's speed and gravity, rounded up.
const HIGHEST_LANDINGS: [f64; 9] = [
    HIGHEST_JUMP,
    HIGHEST_JUMP,
    HIGHEST_JUMP,
    HIGHEST_JUMP,
    0.5,
    0.0,
    -0.875,
    -2.0,
    -3.5,
];
/// In cells: how far ahead, and how far to one side, a jump at a slant may land.
const LONGEST_SLANT: u8 = 4;
const WIDEST_SWERVE: u8 = 2;

/// A set of keys and of circuits that have been switched.
type Finds = u32;
/// In every set but that of a place that has not been reached.
const REACHED: Finds = 1;
const FIRST_KEY_BIT: u32 = 1;
const FIRST_CIRCUIT_BIT: u32 = FIRST_KEY_BIT + KeyColor::NAMED.len() as u32;
const ALL_CIRCUITS: Finds = Finds::MAX << FIRST_CIRCUIT_BIT;

fn key_bit(key: KeyColor) -> Finds {
    1 << (FIRST_KEY_BIT + key as u32)
}

/// An enemy can be shot from afar, and its key is handed over, so it counts as had from the start.
fn dropped_keys(maze: &Maze) -> Finds {
    let bits = maze.breeds.values().map(|breed| match breed.drops {
        Some(Item::Key(key)) => key_bit(key),
        _ => 0,
    });
    bits.fold(0, |all, bit| all | bit)
}

/// Beyond the bits that there are, circuits share them.
fn circuit_bit(circuit: Option<Circuit>) -> Finds {
    let bits = Finds::BITS - FIRST_CIRCUIT_BIT;
    circuit.map_or(0, |Circuit(index)| {
        1 << (FIRST_CIRCUIT_BIT + u32::from(index) % bits)
    })
}

/// Which rules are waived, to learn what is in the way. Each waives those before it too.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Waiver {
    Nothing,
    Switches,
    Keys,
    Ledges,
    LowGaps,
}

#[derive(Clone, Copy, PartialEq)]
enum Gait {
    /// From each cell to the next, up or down.
    Stepping,
    /// Over lower cells too, which costs many times as much to work out.
    Leaping,
}

#[derive(Clone, Copy)]
enum Shape {
    Open,
    /// With the unit vector through it, east or south.
    Pane(IVec2),
    Portal(Portal),
    Exit,
    Blocked,
}

/// What a tile means to a walker.
struct Passage {
    shape: Shape,
    /// To enter it.
    needs: Finds,
    /// To one who stands in it.
    key: Finds,
    /// To one who stands in front of it.
    switch: Finds,
}

impl Passage {
    fn of(tile: &Tile, properties: &TileProperties) -> Self {
        let shape = match *tile {
            _ if properties.role == Some(Role::Exit) => Shape::Exit,
            Tile::Portal { portal, .. } => Shape::Portal(portal),
            Tile::Pane { .. } if properties.breaks => Shape::Open,
            Tile::Pane { span, .. } => Shape::Pane(match span {
                Span::EastWest => IVec2::Y,
                Span::NorthSouth => IVec2::X,
            }),
            _ if tile.is_wall() || properties.solid => Shape::Blocked,
            _ => Shape::Open,
        };
        let circuit = circuit_bit(properties.circuit);
        let mut passage = Self {
            shape,
            needs: 0,
            key: 0,
            switch: 0,
        };
        match (tile, properties.role) {
            (_, Some(Role::Lock(key))) => passage.needs = key_bit(key),
            (_, Some(Role::Item(Item::Key(key)))) => passage.key = key_bit(key),
            (Tile::Switch { .. }, _) => passage.switch = circuit,
            _ => passage.needs = circuit,
        }
        passage
    }
}

/// The heights of a cell.
#[derive(Clone, Copy)]
struct Storey {
    lowest_floor: f64,
    highest_floor: f64,
    roof: f64,
}

impl Storey {
    fn of(zone: &Zone, finds: Finds) -> Self {
        let needs = circuit_bit(zone.mover.and_then(|mover| mover.circuit));
        let (lowest_floor, highest_floor) = if finds & needs == needs {
            zone.floor_range()
        } else {
            (zone.floor_height, zone.floor_height)
        };
        Self {
            lowest_floor,
            highest_floor,
            roof: zone.roof(),
        }
    }

    fn opening_to(self, other: Self) -> f64 {
        self.roof.min(other.roof) - self.lowest_floor.max(other.lowest_floor)
    }
}

/// A cell, or the part of one on one side of its pane.
#[derive(Clone, Copy)]
struct Spot {
    cell: IVec2,
    /// Points to that side. It is zero where there is no pane, or either side is to be had.
    half: IVec2,
}

impl Spot {
    fn whole(cell: IVec2) -> Self {
        let half = IVec2::ZERO;
        Self { cell, half }
    }

    fn layer(self) -> usize {
        usize::from(self.half.max_element() > 0)
    }

    fn touches(self, side: IVec2) -> bool {
        self.half != -side
    }
}

/// A step, or a jump that is under way.
#[derive(Clone, Copy)]
struct Leap {
    spot: Spot,
    finds: Finds,
    /// The height of the floor that it left.
    take_off: f64,
    ahead: IVec2,
    /// The side that it has swerved to, or zero.
    aside: IVec2,
    cells_ahead: u8,
    cells_aside: u8,
}

impl Leap {
    fn highest_landing(&self) -> f64 {
        let gap = usize::from(self.cells_ahead - 1);
        self.take_off + HIGHEST_LANDINGS[gap]
    }
}

pub(super) struct Explorer<'a> {
    maze: &'a Maze,
    gait: Gait,
    waiver: Waiver,
    has_switches: bool,
    /// One for each tile.
    passages: Vec<Passage>,
    /// What is known at each spot. Only a map with panes has a second layer.
    layers: Vec<Grid<Finds>>,
    queue: VecDeque<Spot>,
}

impl<'a> Explorer<'a> {
    /// Goes everywhere that it can without jumping a gap.
    pub fn through(maze: &'a Maze, waiver: Waiver) -> Self {
        let tiles = maze.tiles.iter().zip(&maze.properties);
        let passages: Vec<Passage> = tiles
            .map(|(tile, properties)| Passage::of(tile, properties))
            .collect();
        let is_pane = |passage: &Passage| matches!(passage.shape, Shape::Pane(_));
        let layer_count = if passages.iter().any(is_pane) { 2 } else { 1 };
        let layers = (0..layer_count).map(|_| Grid::new(maze.cells.size(), 0));
        let mut explorer = Self {
            maze,
            gait: Gait::Stepping,
            waiver,
            has_switches: passages.iter().any(|passage| passage.switch != 0),
            passages,
            layers: layers.collect(),
            queue: VecDeque::new(),
        };
        let finds = match waiver {
            Waiver::Nothing => REACHED,
            Waiver::Switches => REACHED | ALL_CIRCUITS,
            Waiver::Keys | Waiver::Ledges | Waiver::LowGaps => Finds::MAX,
        };
        explorer.arrive(Spot::whole(maze.start.cell()), finds | dropped_keys(maze));
        explorer.spread();
        explorer
    }

    /// Goes on to wherever a jump over a gap leads.
    pub fn jump_gaps(&mut self) {
        self.gait = Gait::Leaping;
        for cell in positions(self.maze.cells.size()) {
            let halves = match self.passage(cell).shape {
                Shape::Open => &[IVec2::ZERO][..],
                Shape::Pane(through) => &[through, -through],
                Shape::Portal(_) | Shape::Exit | Shape::Blocked => &[],
            };
            for &half in halves {
                let spot = Spot { cell, half };
                if self.layers[spot.layer()][cell] != 0 {
                    self.leave(spot);
                }
            }
        }
        self.spread();
    }

    fn spread(&mut self) {
        while let Some(spot) = self.queue.pop_front() {
            self.leave(spot);
        }
    }

    /// For an exit, whether it can be touched.
    pub fn reaches(&self, cell: IVec2) -> bool {
        self.layers.iter().any(|layer| layer[cell] != 0)
    }

    fn passage(&self, cell: IVec2) -> &Passage {
        let tile = self.maze.cells.get(cell).unwrap_or(Maze::OUTSIDE);
        &self.passages[usize::from(tile)]
    }

    fn storey(&self, cell: IVec2, finds: Finds) -> Storey {
        Storey::of(self.maze.zones.at(cell), finds)
    }

    fn arrive(&mut self, spot: Spot, finds: Finds) {
        if let Shape::Pane(through) = self.passage(spot.cell).shape
            && spot.half == IVec2::ZERO
        {
            for half in [through, -through] {
                self.arrive(Spot { half, ..spot }, finds);
            }
            return;
        }
        let known = &mut self.layers[spot.layer()][spot.cell];
        if finds & !*known != 0 {
            *known |= finds;
            self.queue.push_back(spot);
        }
    }

    fn leave(&mut self, spot: Spot) {
        let sides = || SIDES.into_iter().filter(|&side| spot.touches(side));
        let mut finds = self.layers[spot.layer()][spot.cell] | self.passage(spot.cell).key;
        if self.has_switches {
            for side in sides() {
                finds |= self.switch_beside(spot.cell, side, finds);
            }
        }
        self.layers[spot.layer()][spot.cell] = finds;

        let take_off = self.storey(spot.cell, finds).highest_floor;
        for ahead in sides() {
            let leap = Leap {
                spot,
                finds,
                take_off,
                ahead,
                aside: IVec2::ZERO,
                cells_ahead: 1,
                cells_aside: 0,
            };
            self.advance(leap, ahead);
        }
    }

    /// A hand reaches across one cell, such as a pit, if nothing there is in the way.
    fn switch_beside(&self, cell: IVec2, side: IVec2, finds: Finds) -> Finds {
        let next = cell + side;
        let across = self.passage(next + side).switch;
        if across != 0 && self.sees_across(cell, next, finds) {
            across
        } else {
            self.passage(next).switch
        }
    }

    fn sees_across(&self, cell: IVec2, next: IVec2, finds: Finds) -> bool {
        let is_bare = matches!(self.maze.tile(next), Tile::Floor | Tile::Sprite { .. });
        let near = self.storey(cell, finds);
        let far = self.storey(next, finds);
        let highest_eye = near.highest_floor + HIGHEST_JUMP + EYE_HEIGHT;
        is_bare && far.lowest_floor < highest_eye && near.opening_to(far) > 0.0
    }

    /// Takes a leap one cell to `side`, where it may land, and on from there if that is lower.
    fn advance(&mut self, leap: Leap, side: IVec2) {
        let Some(leap) = self.cross(leap, side) else {
            return;
        };
        self.arrive(leap.spot, leap.finds);
        if self.gait == Gait::Leaping
            && self.storey(leap.spot.cell, leap.finds).lowest_floor < leap.take_off
        {
            self.fly_on(leap);
        }
    }

    fn fly_on(&mut self, leap: Leap) {
        let is_straight = leap.aside == IVec2::ZERO;
        let longest = if is_straight {
            HIGHEST_LANDINGS.len() as u8
        } else {
            LONGEST_SLANT
        };
        if leap.cells_ahead < longest {
            let cells_ahead = leap.cells_ahead + 1;
            self.advance(
                Leap {
                    cells_ahead,
                    ..leap
                },
                leap.ahead,
            );
        }
        if leap.cells_ahead > LONGEST_SLANT || leap.cells_aside == WIDEST_SWERVE {
            return;
        }
        for aside in [leap.ahead.perp(), -leap.ahead.perp()] {
            if aside != -leap.aside {
                let swerved = Leap {
                    aside,
                    cells_aside: leap.cells_aside + 1,
                    ..leap
                };
                self.advance(swerved, aside);
            }
        }
    }

    /// The leap on the far side of one border, if a body gets across. It notes an exit there.
    fn cross(&mut self, mut leap: Leap, mut side: IVec2) -> Option<Leap> {
        let from = leap.spot;
        if !from.touches(side) {
            return None;
        }
        let mut cell = from.cell + side;
        let mut half = from.half;
        if let Shape::Portal(portal) = self.passage(cell).shape {
            let rotation = portal.rotation();
            cell = portal.exit.front();
            side = portal.exit.side;
            half = rotation.rotate(half);
            leap.ahead = rotation.rotate(leap.ahead);
            leap.aside = rotation.rotate(leap.aside);
        }
        let Passage { shape, needs, .. } = *self.passage(cell);
        let half = match shape {
            Shape::Open => IVec2::ZERO,
            Shape::Pane(through) if through.dot(side) != 0 => -side,
            // Along a row of panes, one keeps to one side.
            Shape::Pane(through) => half * through,
            Shape::Exit => {
                self.layers[0][cell] = REACHED;
                return None;
            }
            Shape::Portal(_) | Shape::Blocked => return None,
        };
        leap.spot = Spot { cell, half };
        let is_open = leap.finds & needs == needs;
        (is_open && self.fits(from.cell, &leap)).then_some(leap)
    }

    /// Whether the heights let a body from `from` into the leap's cell.
    fn fits(&self, from: IVec2, leap: &Leap) -> bool {
        if self.maze.zones.cells.is_none() {
            return true;
        }
        // Every step is lower than a jump, and only a map in which one can jump has steps.
        let near = self.storey(from, leap.finds);
        let far = self.storey(leap.spot.cell, leap.finds);
        let is_low_enough = far.lowest_floor <= leap.highest_landing();
        let has_headroom = near.opening_to(far) >= BODY_HEIGHT;
        (is_low_enough || self.waiver >= Waiver::Ledges)
            && (has_headroom || self.waiver >= Waiver::LowGaps)
    }
}
