//! What stands at each border of a world with heights. `sweep.rs` finds the borders; together they
//! mirror `shaders/terrain/walk.wgsl`.

use glam::{IVec2, Vec2};

use super::border::{Border, TranslucentSpan};
use super::orientation::{FLIP_X, FLIP_Y, Orientation};
use super::packing::{PackedCell, PackedTerrain, PackedTile, TileKind};
use super::zone::PackedZone;
use crate::rays::{self, Crossing, DOOR_JAMB, DOOR_PANEL, PanelPose};
use crate::texture::Animation;

// Limits per ray. A ray that would exceed one ends in a plain wall.
pub const MAX_PANES: u32 = 16;
pub const MAX_BOUNCES: u32 = 8;
/// Passing over a door under the sky, or into or out of a piece, counts as a zone change.
pub(crate) const MAX_ZONE_CHANGES: u32 = 100;
/// Mesa's software driver silently ends an invocation's loops after 65,535 iterations in total. One
/// invocation casts up to 10 rays, and a step can cost several iterations.
pub const MAX_STEPS: u32 = 1024;
/// In one column, counting ornaments, and once for each gap. Those farther away are left out.
pub(crate) const MAX_TRANSLUCENT_SPANS: u32 = 64;
/// A height that is off the top of the screen at any depth.
pub(crate) const FAR_ABOVE: f32 = 1e9;
/// How many low bits of each coordinate of a leg's origin go into its key.
pub(crate) const KEY_BITS: u32 = 14;

/// A terrain with its floors and doors as they are in one frame.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub terrain: &'a PackedTerrain,
    /// The zones, with their current floor heights.
    pub zones: &'a [PackedZone],
    pub doors: &'a [rays::AjarDoor],
    /// The maximum ray depth.
    pub far: f32,
}

/// The part of a ray's path between two bounces. It starts at the eye's apparent position, so that
/// depth is continuous across bounces.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    /// That position's map cell, and its place within it.
    pub origin: IVec2,
    pub eye: Vec2,
    /// Maps the first leg's directions to this leg's.
    pub orientation: Orientation,
    pub bounces: u32,
}

impl Leg {
    #[inline(always)]
    pub fn first(origin: IVec2, eye: Vec2) -> Self {
        Self {
            origin,
            eye,
            orientation: Orientation::default(),
            bounces: 0,
        }
    }

    /// Equal for the legs of all columns that see the world from the same place.
    pub fn key(&self) -> u32 {
        let origin = (self.origin & ((1 << KEY_BITS) - 1)).as_uvec2();
        origin.x | origin.y << KEY_BITS | self.orientation.0 << (2 * KEY_BITS)
    }
}

/// A group of rays at a border that they share.
pub(super) struct Meeting<'a> {
    pub world: World<'a>,
    pub leg: Leg,
    /// The cell that they have reached, relative to the leg's origin.
    pub cell: IVec2,
    /// The part of a cell that they are in, or are leaving.
    pub here: PackedCell,
    /// Which of a wall's four faces they see.
    pub facing: usize,
    pub crossing: Crossing,
    /// Whether they have passed as many as they may.
    pub has_all_panes: bool,
    pub has_all_zone_changes: bool,
}

/// Where rays go on from a border.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Onwards {
    Nowhere,
    IntoZone,
    OverDoor,
    ThroughPane,
    Bounce,
}

/// The start of the leg after a bounce.
pub(super) struct Bounce {
    pub leg: Leg,
    pub turn: Orientation,
    /// The first cell, relative to the leg's origin, and the step into it.
    pub cell: IVec2,
    pub step: IVec2,
}

impl<'a> World<'a> {
    /// How a door or a pane stands, in a map cell.
    #[inline]
    pub fn panel_pose(&self, tile: &PackedTile, cell: IVec2) -> PanelPose {
        PanelPose::new(
            rays::openness(self.doors, cell),
            tile.kind == TileKind::Secret,
        )
    }

    #[inline(always)]
    pub fn tile(&self, cell: PackedCell) -> &'a PackedTile {
        &self.terrain.tiles[cell.tile()]
    }
}

impl<'a> Meeting<'a> {
    /// A border with nothing on it yet.
    #[inline(always)]
    fn bare(&self) -> Border<'a> {
        let zone = &self.world.zones[self.here.zone()];
        Border {
            storeys: zone.deck.map(|deck| &self.world.zones[deck.storeys..]),
            ..Border::bare(self.leg, zone, self.crossing)
        }
    }

    #[inline(always)]
    fn plain_wall(&self) -> Animation {
        self.world.terrain.tiles[0].faces[self.facing]
    }

    #[inline(always)]
    pub fn dead_end(&self) -> (Border<'a>, Onwards) {
        let mut border = self.bare();
        border.overhead = border.zone.ceiling_height;
        border.step = FAR_ABOVE;
        border.face = self.plain_wall();
        (border, Onwards::Nowhere)
    }

    /// The border before a wall, or before a part of a cell in another zone. `step` leads into it.
    #[inline(always)]
    pub fn before(&self, entered: PackedCell, step: IVec2) -> (Border<'a>, Onwards) {
        if entered.is_wall() {
            self.meet_wall(self.world.tile(entered), step)
        } else {
            self.change_zone(&self.world.zones[entered.zone()])
        }
    }

    #[inline(always)]
    fn change_zone(&self, next: &'a PackedZone) -> (Border<'a>, Onwards) {
        if self.has_all_zone_changes {
            return self.dead_end();
        }
        let mut border = self.bare();
        border.step = next.floor_height;
        border.next_ramp = next.is_ramp().then_some(next);
        border.risen = next.risen;
        border.face = if next.side.is_set() {
            next.side
        } else {
            self.plain_wall()
        };
        border.next_deck = next.deck;
        border.ornaments = next.ornaments.used();
        if !next.is_under_sky {
            border.lintel = next.ceiling_height;
            if border.zone.is_under_sky {
                border.overhead = border.zone.ceiling_height.max(next.ceiling_height);
            }
        }
        (border, Onwards::IntoZone)
    }

    #[inline(always)]
    fn meet_wall(&self, tile: &'a PackedTile, step: IVec2) -> (Border<'a>, Onwards) {
        if matches!(tile.kind, TileKind::Mirror | TileKind::Portal) {
            if self.leg.bounces == MAX_BOUNCES {
                return self.dead_end();
            }
            let mut border = self.bare();
            border.overhead = border.zone.ceiling_height;
            border.translucent = TranslucentSpan::whole(tile.translucent, border.zone);
            return (border, Onwards::Bounce);
        }
        let (mut border, _) = self.dead_end();
        let own = self.world.tile(self.here);
        if matches!(own.kind, TileKind::Door | TileKind::Secret) {
            border.face = own.faces[DOOR_JAMB];
        } else {
            border.face = tile.faces[self.facing];
            border.ornaments = tile.ornaments.used();
        }
        if tile.kind == TileKind::Switch {
            border.translucent = Some(self.plate(tile, border.zone, step));
        }
        (border, Onwards::Nowhere)
    }

    /// On a ramp, a switch's plate stands at the floor's height in the middle of its face.
    fn plate(&self, switch: &PackedTile, zone: &PackedZone, step: IVec2) -> TranslucentSpan {
        let cell = self.leg.origin + self.cell;
        let rise = zone.rise_at(cell, 0.5 - step.as_vec2() / 2.0);
        let deck = zone.deck.filter(|_| switch.is_upper);
        let floor = deck.map_or(zone.floor_height + rise, |deck| deck.top);
        let is_on = rays::openness(self.world.doors, cell) > 0.0;
        TranslucentSpan {
            image: if is_on {
                switch.plate_when_on
            } else {
                switch.translucent
            },
            top: zone.ceiling_height.min(floor + 1.0),
            foot: Some(floor),
            risen: floor,
        }
    }

    /// The border at the door or the pane in the rays' cell.
    pub fn at_panel(&self) -> (Border<'a>, Onwards) {
        let tile = self.world.tile(self.here);
        let (mut border, mut onwards) = (self.bare(), Onwards::OverDoor);
        if tile.kind == TileKind::Pane {
            if self.has_all_panes {
                return self.dead_end();
            }
            border.translucent = TranslucentSpan::whole(tile.translucent, border.zone);
            return (border, Onwards::ThroughPane);
        }
        if !border.zone.is_under_sky || self.has_all_zone_changes {
            (border, onwards) = self.dead_end();
        } else {
            border.step = border.zone.ceiling_height;
        }
        border.face = tile.faces[DOOR_PANEL];
        border.ornaments = tile.ornaments.used();
        border.is_door = tile.kind == TileKind::Door;
        // A door's image stands on its floor. A secret's must match the walls beside it.
        if border.is_door {
            border.risen = border.zone.floor_height;
        }
        (border, onwards)
    }

    /// The next leg, at a mirror or a portal that `step` leads into. Its cell is mapped onto the
    /// cell where the rays continue.
    pub fn bounce(&self, tile: &PackedTile, step: IVec2) -> Bounce {
        let back = self.leg.origin + self.cell - step;
        let (turn, next) = match (tile.kind, self.crossing) {
            (TileKind::Portal, _) => (tile.turn, tile.exit),
            (_, Crossing::X) => (Orientation(FLIP_X), back),
            (_, Crossing::Y) => (Orientation(FLIP_Y), back),
        };
        let cell: IVec2 = turn.apply(self.cell.to_array()).into();
        Bounce {
            leg: Leg {
                origin: next - cell,
                eye: turn.turn_within_cell(self.leg.eye),
                orientation: self.leg.orientation.then(turn),
                bounces: self.leg.bounces + 1,
            },
            turn,
            cell,
            step: turn.apply(step.to_array()).into(),
        }
    }
}
