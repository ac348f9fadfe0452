//! The DDA for a world with heights: walks a ray from one border to the next. Mirrors
//! `shaders/terrain/walk.wgsl`, step for step.

use glam::{IVec2, Vec2};

use super::orientation::{FLIP_X, FLIP_Y, Orientation};
use super::packing::{PackedCell, PackedTerrain, PackedZone, TileKind};
use crate::rays::{
    self, Crossing, DOOR_JAMB, DOOR_PANEL, GRID_BORDER, NEAREST, PanelHit, PanelPose, Ray,
};
use crate::texture::Animation;

// Limits per ray. A ray that would exceed one ends in a plain wall.
pub const MAX_PANES: u32 = 16;
pub const MAX_BOUNCES: u32 = 8;
/// Passing over a door under the sky counts as a zone change.
pub(crate) const MAX_ZONE_CHANGES: u32 = 100;
/// Mesa's software driver silently ends an invocation's loops after 65,535 iterations in total. One
/// invocation casts up to 8 rays, and a step can cost several iterations.
pub const MAX_STEPS: u32 = 1024;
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

/// The part of a ray's path between two bounces. Its ray starts at the eye's apparent position, so
/// that depth is continuous across bounces.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub ray: Ray,
    /// Maps the first leg's directions to this leg's.
    pub orientation: Orientation,
    pub bounces: u32,
}

impl Leg {
    #[inline(always)]
    pub fn first(ray: Ray) -> Self {
        Self {
            ray,
            orientation: Orientation::default(),
            bounces: 0,
        }
    }

    /// Equal for the legs of all columns that see the world from the same place.
    pub fn key(&self) -> u32 {
        let origin = (self.ray.origin & ((1 << KEY_BITS) - 1)).as_uvec2();
        origin.x | origin.y << KEY_BITS | self.orientation.0 << (2 * KEY_BITS)
    }
}

/// Where a ray leaves a stretch of one zone, and what stands there.
#[derive(Clone, Copy)]
pub struct Border<'a> {
    pub depth: f32,
    pub leg: Leg,
    /// The zone that the ray leaves.
    pub zone: &'a PackedZone,
    /// The height above which that zone's ceiling shows, or the sky.
    pub overhead: f32,
    /// The face shows above the lintel's height, and below the step's.
    pub lintel: f32,
    pub step: f32,
    pub face: Animation,
    /// Whether the face is the panel of an ordinary door, not a secret wall.
    pub is_door: bool,
    /// How far from the face's left edge, from 0 to 1.
    pub across: f32,
    pub crossing: Crossing,
    /// How far the step's image has moved up.
    pub risen: f32,
    pub translucent: Option<TranslucentSpan>,
}

/// A see-through image at a border, from the floor up.
#[derive(Clone, Copy)]
pub struct TranslucentSpan {
    pub image: Animation,
    pub top: f32,
    /// How far the image has moved up.
    pub risen: f32,
}

pub struct Walk<'a> {
    world: World<'a>,
    leg: Leg,
    /// The current cell, relative to the leg's origin.
    cell: IVec2,
    here: PackedCell,
    depth: f32,
    /// Whether the cell has a panel that the ray has not been tested against yet.
    is_before_panel: bool,
    is_over: bool,
    steps: u32,
    panes: u32,
    zone_changes: u32,
}

impl<'a> World<'a> {
    /// Intersects a ray with a cell's panel. `cell` is relative to the ray's origin, and `here` is
    /// its contents.
    pub fn meet_panel(&self, here: PackedCell, ray: &Ray, cell: IVec2) -> Option<PanelHit> {
        let tile = &self.terrain.tiles[here.tile()];
        let openness = rays::openness(self.doors, ray.origin + cell);
        let pose = PanelPose::new(openness, tile.kind == TileKind::Secret);
        ray.meet_panel(cell, tile.crossing(), pose, self.far)
    }

    /// The borders along a ray, nearest first. The last is a wall.
    #[inline(always)]
    pub fn walk(self, ray: Ray) -> Walk<'a> {
        let here = self.terrain.cells[ray.origin + GRID_BORDER];
        Walk {
            world: self,
            leg: Leg::first(ray),
            cell: IVec2::ZERO,
            here,
            depth: NEAREST,
            is_before_panel: here.has_panel(),
            is_over: false,
            steps: 0,
            panes: 0,
            zone_changes: 0,
        }
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Border<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Border<'a>> {
        if self.is_over {
            return None;
        }
        loop {
            if self.is_before_panel {
                self.is_before_panel = false;
                if let Some(panel) = self.meet_panel() {
                    return Some(panel);
                }
            }
            let exit = self.leg.ray.leave(self.cell, self.here.clearance());
            self.cell = exit.cell;
            self.depth = exit.depth.max(self.depth).min(self.world.far);
            self.steps += 1;
            let entered = self.at(self.leg.ray.origin + self.cell);
            if exit.depth > self.world.far || self.steps > MAX_STEPS {
                return Some(self.dead_end(self.edge(exit.crossing), exit.crossing));
            }
            if entered.is_wall() {
                return Some(self.meet_wall(entered, exit.crossing));
            }
            if entered.zone() != self.here.zone() {
                return Some(self.change_zone(entered, exit.crossing));
            }
            self.enter(entered);
        }
    }
}

impl<'a> Walk<'a> {
    /// The cell that the walk continues from, relative to the origin of the next border's leg.
    pub fn cell(&self) -> IVec2 {
        self.cell
    }

    #[inline(always)]
    fn at(&self, cell: IVec2) -> PackedCell {
        self.world.terrain.cells[cell + GRID_BORDER]
    }

    #[inline(always)]
    fn enter(&mut self, cell: PackedCell) {
        self.here = cell;
        self.is_before_panel = cell.has_panel();
    }

    fn openness(&self) -> f32 {
        rays::openness(self.world.doors, self.leg.ray.origin + self.cell)
    }

    /// An empty border at the edge where the ray has just entered its cell.
    #[inline(always)]
    fn edge(&self, crossing: Crossing) -> Border<'a> {
        let along = self.leg.ray.along_at(self.depth, self.cell, crossing);
        self.bare_border(along, crossing)
    }

    /// A border with nothing on it yet.
    #[inline(always)]
    fn bare_border(&self, along: f32, crossing: Crossing) -> Border<'a> {
        let zone = &self.world.zones[self.here.zone()];
        Border {
            depth: self.depth,
            leg: self.leg,
            zone,
            overhead: if zone.is_under_sky {
                FAR_ABOVE
            } else {
                zone.ceiling_height
            },
            lintel: FAR_ABOVE,
            step: -FAR_ABOVE,
            face: Animation::default(),
            is_door: false,
            across: self.leg.ray.across(along, crossing),
            crossing,
            risen: 0.0,
            translucent: None,
        }
    }

    #[inline(always)]
    fn plain_wall(&self, crossing: Crossing) -> Animation {
        self.world.terrain.tiles[0].faces[self.leg.ray.facing(crossing)]
    }

    #[inline(always)]
    fn dead_end(&mut self, border: Border<'a>, crossing: Crossing) -> Border<'a> {
        self.is_over = true;
        Border {
            overhead: border.zone.ceiling_height,
            step: FAR_ABOVE,
            face: self.plain_wall(crossing),
            ..border
        }
    }

    #[inline(always)]
    fn change_zone(&mut self, entered: PackedCell, crossing: Crossing) -> Border<'a> {
        let mut border = self.edge(crossing);
        self.zone_changes += 1;
        if self.zone_changes > MAX_ZONE_CHANGES {
            return self.dead_end(border, crossing);
        }
        let next = &self.world.zones[entered.zone()];
        border.step = next.floor_height;
        border.risen = next.risen;
        border.face = if next.side.is_set() {
            next.side
        } else {
            self.plain_wall(crossing)
        };
        if !next.is_under_sky {
            border.lintel = next.ceiling_height;
            if border.zone.is_under_sky {
                border.overhead = border.zone.ceiling_height.max(next.ceiling_height);
            }
        }
        self.enter(entered);
        border
    }

    #[inline(always)]
    fn meet_wall(&mut self, entered: PackedCell, crossing: Crossing) -> Border<'a> {
        let tiles = &self.world.terrain.tiles;
        let tile = &tiles[entered.tile()];
        let mut border = self.edge(crossing);
        if matches!(tile.kind, TileKind::Mirror | TileKind::Portal) {
            if self.leg.bounces == MAX_BOUNCES {
                return self.dead_end(border, crossing);
            }
            border.overhead = border.zone.ceiling_height;
            border.translucent = TranslucentSpan::whole(tile.translucent, border.zone);
            self.bounce(entered, crossing);
            return border;
        }

        border = self.dead_end(border, crossing);
        let own = &tiles[self.here.tile()];
        border.face = match own.kind {
            TileKind::Door | TileKind::Secret => own.faces[DOOR_JAMB],
            _ => tile.faces[self.leg.ray.facing(crossing)],
        };
        if tile.kind == TileKind::Switch {
            let floor = border.zone.floor_height;
            border.translucent = Some(TranslucentSpan {
                image: if self.openness() > 0.0 {
                    tile.plate_when_on
                } else {
                    tile.translucent
                },
                top: border.zone.ceiling_height.min(floor + 1.0),
                risen: floor,
            });
        }
        border
    }

    /// Starts the next leg. The mirror's or portal's cell is mapped onto the cell where the ray
    /// continues.
    fn bounce(&mut self, entered: PackedCell, crossing: Crossing) {
        let tile = &self.world.terrain.tiles[entered.tile()];
        let ray = self.leg.ray;
        let back = ray.origin + self.cell - ray.step_across(crossing);
        let (turn, next) = match (tile.kind, crossing) {
            (TileKind::Portal, _) => (tile.turn, tile.exit),
            (_, Crossing::X) => (Orientation(FLIP_X), back),
            (_, Crossing::Y) => (Orientation(FLIP_Y), back),
        };
        self.cell = turn.apply(self.cell.to_array()).into();
        let eye: Vec2 = turn.turn_within_cell(ray.eye);
        self.leg = Leg {
            ray: Ray::new(next - self.cell, eye, turn.turn(ray.direction)),
            orientation: self.leg.orientation.then(turn),
            bounces: self.leg.bounces + 1,
        };
        self.enter(self.at(next));
    }

    /// The border at the door or pane in the current cell, or `None` if the ray misses it.
    fn meet_panel(&mut self) -> Option<Border<'a>> {
        let tile = &self.world.terrain.tiles[self.here.tile()];
        let crossing = tile.crossing();
        let hit = self.world.meet_panel(self.here, &self.leg.ray, self.cell)?;
        self.depth = hit.depth.max(self.depth);
        let mut border = self.bare_border(hit.along, crossing);
        if tile.kind == TileKind::Pane {
            self.panes += 1;
            if self.panes > MAX_PANES {
                return Some(self.dead_end(border, crossing));
            }
            border.translucent = TranslucentSpan::whole(tile.translucent, border.zone);
            return Some(border);
        }
        self.zone_changes += 1;
        if !border.zone.is_under_sky || self.zone_changes > MAX_ZONE_CHANGES {
            border = self.dead_end(border, crossing);
        } else {
            border.step = border.zone.ceiling_height;
        }
        border.face = tile.faces[DOOR_PANEL];
        border.is_door = tile.kind == TileKind::Door;
        Some(border)
    }
}

impl TranslucentSpan {
    /// A span from a zone's floor to its ceiling height, or `None` if `image` is unset.
    fn whole(image: Animation, zone: &PackedZone) -> Option<Self> {
        image.is_set().then_some(Self {
            image,
            top: zone.ceiling_height,
            risen: 0.0,
        })
    }
}
