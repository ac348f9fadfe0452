//! The obstacles, heights and required unlocks at each spot of a maze.

use glam::{DVec2, IVec2};

use crate::body::{Headroom, JUMP_HEIGHT, MAX_LEDGE_HEIGHT, Obstacle, RADIUS};
use crate::grid::center;
use crate::maze::{Item, KeyColor, Maze, Role, Tile, TileProperties};
use crate::place::Place;
use crate::portal::Portal;
use crate::shape::Shape;
use crate::spot::Spot;
use crate::zones::{Circuit, Zone};

/// A bit set of keys, and of circuits whose switches or triggers have been reached.
pub(super) type Unlocks = u32;
const FIRST_CIRCUIT_BIT: u32 = KeyColor::NAMED.len() as u32;
pub(super) const ALL_CIRCUITS: Unlocks = Unlocks::MAX << FIRST_CIRCUIT_BIT;

pub(super) fn key_bit(key: KeyColor) -> Unlocks {
    1 << key as u32
}

/// If there are more circuits than this, they share bits.
pub(super) const CIRCUIT_BITS: u32 = Unlocks::BITS - FIRST_CIRCUIT_BIT;

pub(super) fn circuit_bit(circuit: Option<Circuit>) -> Unlocks {
    circuit.map_or(0, |Circuit(index)| {
        1 << (FIRST_CIRCUIT_BIT + u32::from(index) % CIRCUIT_BITS)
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
    /// `shut` is the circuit that has shut its doors. Other such doors stand open.
    fn of(tile: &Tile, properties: &TileProperties, shut: Option<Circuit>) -> Self {
        let is_shut = properties.shut_by.is_some() && properties.shut_by == shut;
        let is_shut_for_good = is_shut && properties.circuit.is_none();
        let gives_way =
            (matches!(tile, Tile::Door { .. }) && !is_shut_for_good) || properties.breaks;
        let (needs, key) = match properties.role {
            Some(Role::Lock(key)) => (key_bit(key), 0),
            Some(Role::Item(Item::Key(key))) => (0, key_bit(key)),
            _ if tile.is_wall() || (properties.shut_by.is_some() && !is_shut) => (0, 0),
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

/// Tells apart the stances at one spot: a body is on every deck whose top is no higher than this.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Tier(i16);

impl Tier {
    const LOWEST: Self = Self(i16::MIN);
    /// Heights are whole sixteenths.
    const STEPS_PER_CELL: f64 = 16.0;

    fn at(height: f64) -> Self {
        Self((height * Self::STEPS_PER_CELL) as i16)
    }

    fn height(self) -> f64 {
        f64::from(self.0) / Self::STEPS_PER_CELL
    }
}

/// A spot and a tier, which identify a stance.
pub(super) type StanceId = (Spot, Tier);

/// The situation of a body standing at a free spot.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub spot: Spot,
    tier: Tier,
    /// The headroom with each floor at its lowest.
    pub room: Headroom,
    /// The unlocks for the doors that the body overlaps.
    pub needs: Unlocks,
    /// Of the switch-operated floors under the body, the one with the highest home position: that
    /// height, and its switch.
    pub switched: Option<(f64, Unlocks)>,
}

impl Stance {
    pub fn id(self) -> StanceId {
        (self.spot, self.tier)
    }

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
    pub fn new(maze: &'a Maze, waiver: Waiver, shut: Option<Circuit>) -> Self {
        let tiles = maze.tiles.iter().zip(&maze.properties);
        let zones = maze.zones.all.iter();
        Self {
            maze,
            waiver,
            passages: tiles
                .map(|(tile, it)| Passage::of(tile, it, shut))
                .collect(),
            zone_heights: zones.map(|zone| ZoneHeights::of(zone, waiver)).collect(),
        }
    }

    pub fn passage(&self, cell: IVec2) -> &Passage {
        let tile = self.maze.cells.get(cell).unwrap_or(Maze::OUTSIDE);
        &self.passages[usize::from(tile)]
    }

    /// The heights of a place at a point. A ramp counts as a floor that moves up to its height half
    /// a cell on, since a body can also jump from between two spots.
    #[inline]
    pub fn heights(&self, place: Place, point: DVec2) -> ZoneHeights {
        let id = self.maze.zone_id(place);
        let plain = self.zone_heights[usize::from(id.0)];
        let zone = self.maze.zones.get(id);
        if zone.ramp.is_none() && zone.deck.is_none() {
            return plain;
        }
        let room = zone.first_headroom(place.is_upper, point);
        let uphill = zone
            .ramp
            .map_or(DVec2::ZERO, |ramp| ramp.gradient().normalize());
        ZoneHeights {
            lowest: room.floor,
            highest: zone
                .first_headroom(place.is_upper, point + uphill / 2.0)
                .floor,
            roof: if self.waiver >= Waiver::LowGaps {
                plain.roof
            } else {
                room.roof
            },
            home: room.floor,
            ..plain
        }
    }

    pub fn heights_in_middle(&self, place: Place) -> ZoneHeights {
        self.heights(place, center(place.cell))
    }

    /// The heights at one side of a cell, from its floor to its ceiling. `None` for a piece of
    /// wall.
    pub fn opening(&self, cell: IVec2, side: IVec2) -> Option<Headroom> {
        let part = self.maze.part_beside(cell, side);
        let floor = self
            .heights(part, center(cell) + side.as_dvec2() / 2.0)
            .lowest;
        let roof = self.zone_heights[usize::from(self.maze.zone_id(part).0)].roof;
        (!part.is_piece || !self.maze.is_wall(part)).then_some(Headroom { floor, roof })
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

    /// The obstacle of a cell, if it is on the storey that a body of this tier has there.
    fn on_tier(&self, obstacle: Option<Obstacle>, cell: IVec2, tier: Tier) -> Option<Obstacle> {
        obstacle.filter(|&obstacle| {
            let place = || self.maze.storey_at(self.maze.home(cell), tier.height());
            obstacle != Obstacle::Post || self.maze.blocks_storey(obstacle, place())
        })
    }

    /// The spots that a body can go on to, if they are free.
    pub fn neighbours(&self, stance: Stance) -> impl Iterator<Item = Spot> {
        let obstacle = move |cell| self.on_tier(self.passage(cell).obstacle, cell, stance.tier);
        stance.spot.neighbours(obstacle)
    }

    fn is_over(&self, spot: Spot, part: Place) -> bool {
        let Some(piece) = self.maze.piece(part.cell) else {
            return true;
        };
        // The gap between two unequal pillars is not on their border, but counts as if it were.
        let radius = |cell| match self.maze.piece(cell)?.shape {
            Shape::Pillar(radius) => Some(radius),
            _ => None,
        };
        if part.is_piece
            && matches!(piece.shape, Shape::Pillar(_))
            && spot.along_border().is_some()
            && let Some(radii) = spot.cells().map(radius).sum::<Option<f64>>()
        {
            return 1.0 - radii < 2.0 * RADIUS;
        }
        self.maze.nearest(part, spot.point()).distance(spot.point()) < RADIUS
    }

    /// The parts that a body overlaps, but for whole walls.
    fn parts_under(&self, spot: Spot) -> impl Iterator<Item = Place> + Clone {
        // Collected, since nested iterators took a third of a search.
        let (mut parts, mut count) = ([Place::default(); 8], 0);
        for cell in spot.cells().filter(|&cell| !self.is_wall(cell)) {
            let is_whole = self.maze.piece(cell).is_none();
            for part in self.maze.parts(cell) {
                parts[count] = part;
                count += usize::from(is_whole || self.is_over(spot, part));
            }
        }
        (0..count).map(move |index| parts[index])
    }

    /// The places that have a floor under a body.
    pub fn under(&self, (spot, tier): StanceId) -> impl Iterator<Item = Place> + Clone {
        let parts = self.parts_under(spot);
        parts.map(move |part| self.maze.storey_at(part, tier.height()))
    }

    fn heights_under(&self, id: StanceId) -> impl Iterator<Item = ZoneHeights> + Clone {
        self.under(id)
            .map(move |place| self.heights(place, id.0.point()))
    }

    /// Each way that a body fits at a spot, from the lowest up.
    pub fn stances(&self, spot: Spot) -> impl Iterator<Item = Stance> {
        let next_tier = move |&tier: &Tier| {
            let parts = self.maze.has_shapes.then(|| self.parts_under(spot))?;
            let decks = parts.filter_map(|part| self.maze.zone(part).deck.as_ref());
            decks
                .map(|deck| Tier::at(deck.top))
                .filter(|&next| next > tier)
                .min()
        };
        let tiers = std::iter::successors(Some(Tier::LOWEST), next_tier);
        tiers.filter_map(move |tier| self.stance((spot, tier)))
    }

    /// `None` if no body ever fits there.
    pub fn stance(&self, id: StanceId) -> Option<Stance> {
        let (spot, tier) = id;
        let is_wall_piece = |part: Place| part.is_piece && self.maze.is_wall(part);
        if !spot.is_free(|cell| self.on_tier(self.obstacle_for(spot, cell), cell, tier))
            || (self.maze.has_shapes && self.parts_under(spot).any(is_wall_piece))
        {
            return None;
        }
        let stances = self.under(id).map(|place| {
            let heights = self.heights(place, spot.point());
            Stance {
                spot,
                tier,
                room: heights.headroom(),
                needs: self.passage(place.cell).needs,
                switched: Some((heights.home, heights.needs)).filter(|it| it.1 != 0),
            }
        });
        let stance = stances.reduce(|one, other| Stance {
            room: one.room.shared_with(other.room),
            needs: one.needs | other.needs,
            switched: if one.switched > other.switched {
                one.switched
            } else {
                other.switched
            },
            ..one
        })?;
        stance.room.fits_body().then_some(stance)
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
        self.under(stance.id())
            .map(|place| place.cell)
            .filter(|&cell| self.passage(cell).obstacle.is_some())
            .filter_map(move |cell| step.map(|step| [cell - step, cell + step]))
            .flatten()
            .filter(|&cell| !self.is_wall(cell))
            .flat_map(|cell| self.maze.parts(cell))
            .filter(|&part| !self.maze.is_wall(part))
            .flat_map(|part| self.maze.storeys(part))
            .map(move |place| self.heights(place, stance.spot.point()))
    }

    /// The heights that a standing body can jump from, each with the unlocks that it needs.
    pub fn take_offs(&self, stance: Stance) -> Vec<(f64, Unlocks)> {
        let floors = self.heights_under(stance.id()).map(|it| it.highest);
        let highest_floor = floors.fold(f64::MIN, f64::max);
        self.take_offs_in_reach(stance, highest_floor + JUMP_HEIGHT)
    }

    /// The take-off heights of the floors under a body, and of the footholds reachable with the
    /// feet at `feet`.
    pub fn take_offs_in_reach(&self, stance: Stance, feet: f64) -> Vec<(f64, Unlocks)> {
        let is_in_reach =
            |it: &ZoneHeights| it.headroom().shared_with(stance.room).admits_up_to(feet);
        let under = self.heights_under(stance.id());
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
