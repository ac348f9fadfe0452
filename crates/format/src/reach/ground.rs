//! The obstacles, heights and required unlocks at each spot of a maze.

use glam::IVec2;

use crate::body::{Headroom, JUMP_HEIGHT, MAX_LEDGE_HEIGHT, Obstacle};
use crate::maze::{Item, KeyColor, Maze, Role, Tile, TileProperties};
use crate::portal::Portal;
use crate::spot::Spot;
use crate::zones::{Circuit, Zone, ZoneId};

/// A bit set of keys, and of circuits whose switches have been reached.
pub(super) type Unlocks = u32;
const FIRST_CIRCUIT_BIT: u32 = KeyColor::NAMED.len() as u32;
pub(super) const ALL_CIRCUITS: Unlocks = Unlocks::MAX << FIRST_CIRCUIT_BIT;

pub(super) fn key_bit(key: KeyColor) -> Unlocks {
    1 << key as u32
}

/// If there are more circuits than bits, they share bits.
pub(super) fn circuit_bit(circuit: Option<Circuit>) -> Unlocks {
    let bits = Unlocks::BITS - FIRST_CIRCUIT_BIT;
    circuit.map_or(0, |Circuit(index)| {
        1 << (FIRST_CIRCUIT_BIT + u32::from(index) % bits)
    })
}

/// The rules that are ignored, to find out what blocks a goal. Each variant includes the earlier
/// ones.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Waiver {
    Nothing,
    Switches,
    Keys,
    Ledges,
    LowGaps,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MoveMode {
    /// Moves only between adjacent spots, up or down.
    Stepping,
    /// Also jumps across lower floors, which is many times slower to search.
    Leaping,
}

/// How a tile affects movement, assuming that the player opens doors and breaks glass.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub obstacle: Option<Obstacle>,
    pub portal: Option<Portal>,
    /// What a player must have to enter the tile.
    pub needs: Unlocks,
    /// The key that lies on the tile.
    pub key: Unlocks,
}

impl Passage {
    fn of(tile: &Tile, properties: &TileProperties) -> Self {
        let gives_way = matches!(tile, Tile::Door { .. }) || properties.breaks;
        let (needs, key) = match properties.role {
            Some(Role::Lock(key)) => (key_bit(key), 0),
            Some(Role::Item(Item::Key(key))) => (0, key_bit(key)),
            _ if tile.is_wall() => (0, 0),
            _ => (circuit_bit(properties.circuit), 0),
        };
        Self {
            obstacle: Obstacle::of(tile, properties).filter(|_| !gives_way),
            portal: match *tile {
                Tile::Portal { portal, .. } => Some(portal),
                _ => None,
            },
            needs,
            key,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct ZoneHeights {
    pub lowest: f64,
    pub highest: f64,
    pub roof: f64,
    /// Without these unlocks, the floor stays at `home`.
    pub needs: Unlocks,
    pub home: f64,
}

impl ZoneHeights {
    fn of(zone: &Zone, waiver: Waiver) -> Self {
        let (lowest, highest) = zone.floor_range();
        let is_roofless = waiver >= Waiver::LowGaps;
        Self {
            lowest,
            highest,
            roof: if is_roofless {
                f64::INFINITY
            } else {
                zone.roof()
            },
            needs: circuit_bit(zone.mover.and_then(|mover| mover.circuit)),
            home: zone.floor_height,
        }
    }

    /// The headroom with the floor at its lowest.
    pub fn headroom(self) -> Headroom {
        Headroom {
            floor: self.lowest,
            roof: self.roof,
        }
    }

    pub fn moves(self) -> bool {
        self.lowest < self.highest
    }
}

/// The situation of a body standing at a free spot.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub spot: Spot,
    /// The headroom with each floor at its lowest.
    pub room: Headroom,
    /// The unlocks for the doors that the body overlaps.
    pub needs: Unlocks,
    /// Of the switch-operated floors under the body, the one with the highest home position: that
    /// height, and its switch.
    pub switched: Option<(f64, Unlocks)>,
}

impl Stance {
    /// Whether `floor` is too high to jump onto from this stance.
    pub fn cannot_jump_onto(self, floor: f64) -> bool {
        floor > self.room.floor + MAX_LEDGE_HEIGHT
    }
}

pub(super) struct Ground<'a> {
    pub maze: &'a Maze,
    pub waiver: Waiver,
    /// `passages` has an entry for each tile, and `zone_heights` one for each zone.
    passages: Vec<Passage>,
    zone_heights: Vec<ZoneHeights>,
}

impl<'a> Ground<'a> {
    pub fn new(maze: &'a Maze, waiver: Waiver) -> Self {
        let tiles = maze.tiles.iter().zip(&maze.properties);
        let zones = maze.zones.all.iter();
        Self {
            maze,
            waiver,
            passages: tiles.map(|(tile, it)| Passage::of(tile, it)).collect(),
            zone_heights: zones.map(|zone| ZoneHeights::of(zone, waiver)).collect(),
        }
    }

    pub fn passage(&self, cell: IVec2) -> &Passage {
        let tile = self.maze.cells.get(cell).unwrap_or(Maze::OUTSIDE);
        &self.passages[usize::from(tile)]
    }

    pub fn zone(&self, cell: IVec2) -> ZoneId {
        self.maze.zones.id_at(cell)
    }

    pub fn heights_at(&self, cell: IVec2) -> ZoneHeights {
        self.zone_heights[usize::from(self.zone(cell).0)]
    }

    pub fn is_wall(&self, cell: IVec2) -> bool {
        self.passage(cell).obstacle == Some(Obstacle::Block)
    }

    /// The portal in `cell`, if the spot lies on its open face.
    fn portal_at(&self, spot: Spot, cell: IVec2) -> Option<Portal> {
        let portal = self.passage(cell).portal?;
        let offset = spot.0 - Spot::middle_of(cell).0;
        (offset.dot(portal.entrance.side) == 1).then_some(portal)
    }

    /// The cell's obstacle for a body at this spot. A portal's open face does not block.
    pub fn obstacle_for(&self, spot: Spot, cell: IVec2) -> Option<Obstacle> {
        let obstacle = self.passage(cell).obstacle;
        obstacle.filter(|_| self.portal_at(spot, cell).is_none())
    }

    /// The cells that have a floor under a free spot.
    pub fn under(&self, spot: Spot) -> impl Iterator<Item = IVec2> + Clone {
        spot.cells().filter(|&cell| !self.is_wall(cell))
    }

    /// `None` if no body ever fits there.
    pub fn stance(&self, spot: Spot) -> Option<Stance> {
        if !spot.is_free(|cell| self.obstacle_for(spot, cell)) {
            return None;
        }
        let stances = self.under(spot).map(|cell| Stance {
            spot,
            room: self.heights_at(cell).headroom(),
            needs: self.passage(cell).needs,
            switched: Some((self.heights_at(cell).home, self.heights_at(cell).needs))
                .filter(|it| it.1 != 0),
        });
        let stance = stances.reduce(|one, other| Stance {
            spot,
            room: one.room.shared_with(other.room),
            needs: one.needs | other.needs,
            switched: if one.switched > other.switched {
                one.switched
            } else {
                other.switched
            },
        })?;
        stance.room.admits(stance.room.floor).then_some(stance)
    }

    /// For a spot on a portal's face, the matching spot at the other end.
    pub fn portal_twins(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        let portals = spot
            .cells()
            .filter_map(move |cell| self.portal_at(spot, cell));
        portals.map(move |portal| Spot::nearest(portal.carry(spot.point())))
    }

    fn waived(&self, feet: f64) -> f64 {
        if self.waiver >= Waiver::Ledges {
            f64::MAX
        } else {
            feet
        }
    }

    /// Whether a body with its feet no higher than `feet` can move from one stance to the next,
    /// assuming that every moving floor is where it is needed.
    pub fn can_cross(&self, from: Stance, to: Stance, feet: f64) -> bool {
        from.room
            .shared_with(to.room)
            .admits_up_to(self.waived(feet))
    }

    /// The switches of the floors that block this move until they have been moved.
    pub fn switches_needed(&self, from: Stance, to: Stance, feet: f64) -> Unlocks {
        let room = from.room.shared_with(to.room);
        let is_in_way = |&(floor, _): &(f64, Unlocks)| {
            !Headroom { floor, ..room }.admits_up_to(self.waived(feet))
        };
        let floors = from.switched.iter().chain(&to.switched);
        floors
            .copied()
            .filter(is_in_way)
            .fold(0, |all, (_, needs)| all | needs)
    }

    /// The floors beside a pane or a post that a body on that cell's border can stand on. A body is
    /// round, so it overlaps them even where it cannot pass the corner.
    pub fn footholds(&self, stance: Stance) -> impl Iterator<Item = ZoneHeights> + Clone {
        let step = stance.spot.along_border();
        self.under(stance.spot)
            .filter(|&cell| self.passage(cell).obstacle.is_some())
            .filter_map(move |cell| step.map(|step| [cell - step, cell + step]))
            .flatten()
            .filter(|&cell| !self.is_wall(cell))
            .map(|cell| self.heights_at(cell))
    }

    /// The heights that a standing body can jump from, each with the unlocks that it needs.
    pub fn take_offs(&self, stance: Stance) -> Vec<(f64, Unlocks)> {
        let floors = self
            .under(stance.spot)
            .map(|cell| self.heights_at(cell).highest);
        let highest_floor = floors.fold(f64::MIN, f64::max);
        self.take_offs_in_reach(stance, highest_floor + JUMP_HEIGHT)
    }

    /// The take-off heights of the floors under a body, and of the footholds reachable with the
    /// feet at `feet`.
    pub fn take_offs_in_reach(&self, stance: Stance, feet: f64) -> Vec<(f64, Unlocks)> {
        let is_in_reach =
            |it: &ZoneHeights| it.headroom().shared_with(stance.room).admits_up_to(feet);
        let under = self.under(stance.spot).map(|cell| self.heights_at(cell));
        let zone_heights = under.chain(self.footholds(stance).filter(is_in_reach));
        let unswitched = |it: ZoneHeights| if it.needs == 0 { it.highest } else { it.home };
        let usual = zone_heights
            .clone()
            .map(unswitched)
            .fold(f64::MIN, f64::max);
        let higher = zone_heights.filter(|it| it.highest > usual);
        let all = [(usual, 0)]
            .into_iter()
            .chain(higher.map(|it| (it.highest, it.needs)));
        all.map(|(floor, needs)| (floor.min(stance.room.highest_feet()), needs))
            .collect()
    }
}
