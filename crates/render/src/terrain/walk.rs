//! The DDA for a world with heights: walks a ray from one border to the next. Mirrors
//! `shaders/terrain/walk.wgsl`, step for step.

use glam::{IVec2, Vec2};

use super::border::{Border, TranslucentSpan};
use super::orientation::{FLIP_X, FLIP_Y, Orientation};
use super::packing::{PackedCell, PackedTerrain, TileKind};
use super::piece::PackedPiece;
use super::rows::{FreeRows, MAX_GAPS, TakenRows};
use super::zone::PackedZone;
use crate::camera::Lens;
use crate::rays::{
    self, Crossing, DOOR_JAMB, DOOR_PANEL, GRID_BORDER, NEAREST, NORTH, PanelHit, PanelPose, Ray,
};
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

/// Without `SHAPED`, the walk knows no pieces, ramps, decks or ornaments, and is faster.
struct Walk<'a, const SHAPED: bool> {
    world: World<'a>,
    leg: Leg,
    /// The current cell, relative to the leg's origin.
    cell: IVec2,
    first_cell: IVec2,
    /// The part of the cell that the ray is in.
    here: PackedCell,
    is_in_piece: bool,
    depth: f32,
    /// Whether the cell has a panel or an outline that the ray has not been tested against yet.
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

    /// Visits the borders along a ray, nearest first, with the rows that each takes from a column
    /// of this height, until none is left.
    #[inline(always)]
    pub(crate) fn sweep(
        self,
        ray: Ray,
        lens: Lens,
        height: u32,
        mut visit: impl FnMut(&Border<'a>, &TakenRows),
    ) {
        if self.terrain.is_shaped {
            self.walk::<true>(ray)
                .sweep(FreeRows::<MAX_GAPS>::all(height), lens, &mut visit);
        } else {
            self.walk::<false>(ray)
                .sweep(FreeRows::<1>::all(height), lens, &mut visit);
        }
    }

    /// The borders along a ray, nearest first. The last is a wall.
    #[inline(always)]
    fn walk<const SHAPED: bool>(self, ray: Ray) -> Walk<'a, SHAPED> {
        let mut here = self.terrain.cells[ray.origin + GRID_BORDER];
        let mut is_in_piece = false;
        if SHAPED
            && let (part, true) = self.terrain.part_at(here, ray.eye)
            && !part.is_wall()
        {
            (here, is_in_piece) = (part, true);
        }
        Walk {
            world: self,
            leg: Leg::first(ray),
            cell: IVec2::ZERO,
            first_cell: IVec2::ZERO,
            here,
            is_in_piece,
            depth: NEAREST,
            is_before_panel: here.has_panel(),
            is_over: false,
            steps: 0,
            panes: 0,
            zone_changes: 0,
        }
    }
}

impl<'a, const SHAPED: bool> Iterator for Walk<'a, SHAPED> {
    type Item = Border<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Border<'a>> {
        if self.is_over {
            return None;
        }
        self.first_cell = self.cell;
        loop {
            if self.is_before_panel {
                self.is_before_panel = false;
                let border = match self.world.terrain.piece(self.here).filter(|_| SHAPED) {
                    Some(piece) => self.meet_outline(piece),
                    None => self.meet_panel(),
                };
                if border.is_some() {
                    return border;
                }
            }
            let exit = self.leg.ray.leave(self.cell, self.here.clearance());
            self.cell = exit.cell;
            self.depth = exit.depth.max(self.depth).min(self.world.far);
            self.steps += 1;
            let step = self.leg.ray.step_across(exit.crossing);
            let entered = self.part_entered(self.leg.ray.origin + self.cell, step);
            if exit.depth > self.world.far || self.steps > MAX_STEPS {
                return Some(self.dead_end(self.edge(exit.crossing)));
            }
            if entered.is_wall() {
                return Some(self.meet_wall(self.edge(exit.crossing), entered));
            }
            if entered.zone() != self.here.zone() {
                return Some(self.change_zone(self.edge(exit.crossing), entered));
            }
            self.enter(entered);
        }
    }
}

impl<'a, const SHAPED: bool> Walk<'a, SHAPED> {
    #[inline(always)]
    fn sweep<const CAPACITY: usize>(
        self,
        mut free: FreeRows<CAPACITY>,
        lens: Lens,
        visit: &mut impl FnMut(&Border<'a>, &TakenRows),
    ) {
        for border in self {
            free.clip_to(&border, lens, visit);
            if free.is_empty() {
                break;
            }
        }
    }

    #[inline(always)]
    fn at(&self, cell: IVec2) -> PackedCell {
        self.world.terrain.cells[cell + GRID_BORDER]
    }

    /// The part of a map cell that the ray enters by `step`.
    #[inline(always)]
    fn part_entered(&mut self, cell: IVec2, step: IVec2) -> PackedCell {
        let mut part = self.at(cell);
        if SHAPED {
            (part, self.is_in_piece) = self.world.terrain.part_entered(part, step);
        }
        part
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
        let mut border = Border::bare(self.depth, self.leg, zone, crossing);
        border.first_cell = self.first_cell;
        border.across = self.leg.ray.across(along, crossing);
        if SHAPED {
            border.floor = zone.floor_along(&self.leg.ray);
            border.storeys = zone.deck.map(|deck| &self.world.zones[deck.storeys..]);
        }
        border
    }

    /// Which of a wall's four faces shows at a border.
    #[inline(always)]
    fn facing(border: &Border<'_>) -> usize {
        match border.cut {
            Some(_) => NORTH,
            None => border.leg.ray.facing(border.crossing),
        }
    }

    #[inline(always)]
    fn plain_wall(&self, border: &Border<'_>) -> Animation {
        self.world.terrain.tiles[0].faces[Self::facing(border)]
    }

    #[inline(always)]
    fn dead_end(&mut self, border: Border<'a>) -> Border<'a> {
        self.is_over = true;
        Border {
            overhead: border.zone.ceiling_height,
            step: FAR_ABOVE,
            face: self.plain_wall(&border),
            ..border
        }
    }

    #[inline(always)]
    fn change_zone(&mut self, mut border: Border<'a>, entered: PackedCell) -> Border<'a> {
        self.zone_changes += 1;
        if self.zone_changes > MAX_ZONE_CHANGES {
            return self.dead_end(border);
        }
        let next = &self.world.zones[entered.zone()];
        border.step = next.floor_height;
        border.risen = next.risen;
        border.face = if next.side.is_set() {
            next.side
        } else {
            self.plain_wall(&border)
        };
        if SHAPED {
            border.step = next.floor_along(&self.leg.ray).at(self.depth);
            border.next_deck = next.deck;
            border.ornaments = next.ornaments.used();
        }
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
    fn meet_wall(&mut self, mut border: Border<'a>, entered: PackedCell) -> Border<'a> {
        let tiles = &self.world.terrain.tiles;
        let tile = &tiles[entered.tile()];
        if matches!(tile.kind, TileKind::Mirror | TileKind::Portal) {
            if self.leg.bounces == MAX_BOUNCES {
                return self.dead_end(border);
            }
            border.overhead = border.zone.ceiling_height;
            border.translucent = TranslucentSpan::whole(tile.translucent, border.zone);
            self.bounce(entered, border.crossing);
            return border;
        }
        border = self.dead_end(border);
        let own = &tiles[self.here.tile()];
        if matches!(own.kind, TileKind::Door | TileKind::Secret) {
            border.face = own.faces[DOOR_JAMB];
        } else {
            border.face = tile.faces[Self::facing(&border)];
            if SHAPED {
                border.ornaments = tile.ornaments.used();
            }
        }
        if tile.kind == TileKind::Switch {
            let deck = border.zone.deck.filter(|_| SHAPED && tile.is_upper);
            let mut floor = border.zone.floor_height;
            if SHAPED {
                // On a ramp, a plate stands at the floor's height in the middle of its face.
                let inwards = self.leg.ray.step_across(border.crossing).as_vec2();
                let rise = border
                    .zone
                    .rise_at(self.leg.ray.origin + self.cell, 0.5 - inwards / 2.0);
                floor = deck.map_or(floor + rise, |deck| deck.top);
            }
            border.translucent = Some(TranslucentSpan {
                image: if self.openness() > 0.0 {
                    tile.plate_when_on
                } else {
                    tile.translucent
                },
                top: border.zone.ceiling_height.min(floor + 1.0),
                foot: SHAPED.then_some(floor),
                risen: floor,
            });
        }
        border
    }

    /// The border at the outline of the current cell's piece, or `None` if the ray leaves the cell
    /// first.
    #[inline(always)]
    fn meet_outline(&mut self, piece: &PackedPiece) -> Option<Border<'a>> {
        let ray = self.leg.ray;
        let exit = ray.leave(self.cell, 0);
        self.depth = piece.next_cut(&ray, self.cell, self.is_in_piece, self.depth, &exit)?;
        self.is_in_piece = !self.is_in_piece;
        let point = ray.eye - self.cell.as_vec2() + ray.direction * self.depth;
        let (cut, across) = piece.cut_at(ray.origin + self.cell, point, self.is_in_piece);
        let crossing = if cut.normal.x.abs() > cut.normal.y.abs() {
            Crossing::X
        } else {
            Crossing::Y
        };
        let border = Border {
            across,
            cut: Some(cut),
            ..self.bare_border(0.0, crossing)
        };
        let entered = self
            .at(ray.origin + self.cell)
            .part(piece, self.is_in_piece);
        Some(if entered.is_wall() {
            self.meet_wall(border, entered)
        } else {
            self.change_zone(border, entered)
        })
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
        let step = turn.apply(ray.step_across(crossing).to_array());
        let entered = self.part_entered(next, step.into());
        self.enter(entered);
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
                return Some(self.dead_end(border));
            }
            border.translucent = TranslucentSpan::whole(tile.translucent, border.zone);
            return Some(border);
        }
        self.zone_changes += 1;
        if !border.zone.is_under_sky || self.zone_changes > MAX_ZONE_CHANGES {
            border = self.dead_end(border);
        } else {
            border.step = border.zone.ceiling_height;
        }
        border.face = tile.faces[DOOR_PANEL];
        if SHAPED {
            border.ornaments = tile.ornaments.used();
        }
        border.is_door = tile.kind == TileKind::Door;
        Some(border)
    }
}
