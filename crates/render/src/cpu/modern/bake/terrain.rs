//! Light in a world with heights: at four layers, on the floor, and from the sun.

use glam::{BVec2, BVec3, IVec2, Vec2, Vec3, Vec4, vec3};

use super::lamps::{self, point_of};
use super::shadows::{LayerRays, LightKind};
use crate::cpu::modern::light_map::{LAYERS, LightBaker, LightPage, PAGE_TEXELS};
use crate::cpu::modern::{
    LAMP_WIDTH, LIGHT_INSET, MIN_CORNER, SUN_WIDTH, corner_light, falloff, ramp_light,
};
use crate::light::{self, CEILING_PAGE, FLOOR_PAGE, PAGES, SUN_PAGE, SUN_REACH, TOP_LAYER};
use crate::lighting::CellLight;
use crate::packed_maze::PackedMaze;
use crate::rays::{GRID_BORDER, Ray};
use crate::srgb;
use crate::terrain::{PackedCell, PackedPiece, PackedZone, World};

/// What one texel lights.
#[derive(Clone, Copy)]
struct LitSpot<'a> {
    /// Within the cell.
    point: Vec2,
    /// The part of the cell, and whether that is its piece.
    part: (PackedCell, bool),
    storey: &'a PackedZone,
    floor: f32,
}

/// The spots of one set of a cell's pages.
struct LitCell<'a> {
    cell: IVec2,
    spots: [LitSpot<'a>; PAGE_TEXELS],
    has_piece: bool,
}

impl LitSpot<'_> {
    fn layer_heights(&self) -> Vec4 {
        let lowest = self.floor + LIGHT_INSET;
        let layers = Vec4::new(0.0, 1.0, 2.0, 3.0) / TOP_LAYER;
        lowest + (self.storey.ceiling_height - LIGHT_INSET - lowest).max(0.0) * layers
    }

    /// The floor's unit normal.
    fn normal(&self) -> Vec3 {
        (-self.storey.gradient).extend(1.0).normalize()
    }
}

impl LitCell<'_> {
    /// How much of a light each texel sees.
    fn sample(&self, seen_from: impl Fn(&LitSpot<'_>) -> Vec4) -> [Vec4; PAGE_TEXELS] {
        if self.has_piece {
            self.spots.each_ref().map(seen_from)
        } else {
            lamps::sample_visibility(|texel| seen_from(&self.spots[texel]))
        }
    }
}

/// The effect of neighbouring cells on a texel.
struct Neighbourhood {
    ambient: Vec3,
    /// The corner shading factors for the floor and the ceiling.
    floor: f32,
    ceiling: f32,
}

pub(in crate::cpu::modern) struct TerrainBaker<'a> {
    world: World<'a>,
    ambient: Vec3,
    /// The unit vector towards the sun.
    sun: Option<Vec3>,
    sunlight: Vec3,
}

impl<'a> TerrainBaker<'a> {
    pub fn new(world: World<'a>, maze: &PackedMaze) -> Self {
        Self {
            world: World { far: 1.0, ..world },
            ambient: maze.ambient.map(srgb::linear).into(),
            sun: maze.sun.map(light::towards),
            sunlight: light::sunlight(maze.sun),
        }
    }

    fn at(&self, cell: IVec2) -> PackedCell {
        self.world.terrain.cells[cell + GRID_BORDER]
    }

    fn zone(&self, cell: PackedCell) -> &'a PackedZone {
        &self.world.zones[cell.zone()]
    }

    /// Whether a texel lights the piece, and its sample point. If only one part of the cell uses
    /// this set of pages, all texels light that part, each at its nearest point.
    fn choose_part(
        &self,
        whole: PackedCell,
        piece: &PackedPiece,
        set: u32,
        point: Vec2,
    ) -> (bool, Vec2) {
        let uses_set = |part: PackedCell| {
            let zone = self.zone(part);
            !part.is_wall() && (zone.deck.is_some() || zone.light_set == set)
        };
        let (distance, outwards) = piece.distance(point);
        let is_piece = match (uses_set(whole.part(piece, true)), uses_set(whole)) {
            (by_piece, by_rest) if by_piece != by_rest => by_piece,
            _ => distance <= 0.0 && piece.zone.is_some(),
        };
        let wanted = if is_piece {
            distance.min(-LIGHT_INSET)
        } else {
            distance.max(LIGHT_INSET)
        };
        let moved = point + outwards * (wanted - distance);
        (
            is_piece,
            moved.clamp(Vec2::splat(LIGHT_INSET), Vec2::splat(1.0 - LIGHT_INSET)),
        )
    }

    fn lit_cell(&self, cell: IVec2, set: u32) -> LitCell<'a> {
        let whole = self.at(cell);
        let piece = self.world.terrain.piece(whole);
        let spot = |texel: usize| {
            let (mut point, mut part) = (point_of(texel), (whole, false));
            if let Some(piece) = piece {
                (part.1, point) = self.choose_part(whole, piece, set, point);
                part.0 = whole.part(piece, part.1);
            }
            let zone = self.zone(part.0);
            let storey = zone
                .deck
                .map_or(zone, |deck| &self.world.zones[deck.storeys + set as usize]);
            LitSpot {
                point,
                part,
                storey,
                floor: storey.floor_height + storey.rise_at(cell, point),
            }
        };
        LitCell {
            cell,
            spots: std::array::from_fn(spot),
            has_piece: piece.is_some(),
        }
    }

    fn sunshine(&self, lit: &LitCell<'_>) -> [Vec4; PAGE_TEXELS] {
        let Some(sun) = self.sun else {
            return [Vec4::ZERO; PAGE_TEXELS];
        };
        let to = sun * SUN_REACH;
        let side = vec3(-to.y, to.x, SUN_REACH) * (0.5 * SUN_WIDTH);
        lit.sample(|spot| {
            let middle = LayerRays {
                ray: Ray::new(lit.cell, spot.point, to.truncate()),
                start: spot.part,
                heights: spot.layer_heights(),
                rise: Vec4::splat(to.z),
                towards: LightKind::Sun,
            };
            middle.visibility(side, &self.world)
        })
    }

    /// The lamps' colour by texel and layer, with the flickering amount in `w`.
    fn lamplight(&self, lit: &LitCell<'_>, lights: &[CellLight]) -> [[Vec4; LAYERS]; PAGE_TEXELS] {
        let mut lamp_light = [[Vec4::ZERO; LAYERS]; PAGE_TEXELS];
        for light in lights {
            let seen = lit.sample(|spot| {
                let (to, heights) = (light.offset - spot.point, spot.layer_heights());
                let middle = LayerRays {
                    ray: Ray::new(lit.cell, spot.point, to),
                    start: spot.part,
                    heights,
                    rise: light.height - heights,
                    towards: LightKind::Lamp,
                };
                middle.visibility(lamps::lamp_side(to).extend(0.5 * LAMP_WIDTH), &self.world)
            });
            let color = lamps::flickering_color(light);
            for texel in (0..PAGE_TEXELS).filter(|&texel| seen[texel] != Vec4::ZERO) {
                let spot = &lit.spots[texel];
                let (to, rise) = (
                    light.offset - spot.point,
                    light.height - spot.layer_heights(),
                );
                let mut strength =
                    ((to.length_squared() + rise * rise) / light.reach_squared()).map(falloff);
                if spot.storey.gradient != Vec2::ZERO {
                    let towards = to.extend(rise.x).normalize_or_zero();
                    strength.x *= ramp_light(spot.normal().truncate().dot(towards.truncate()));
                }
                let shares = (strength * seen[texel]).to_array();
                for (layer, share) in lamp_light[texel].iter_mut().zip(shares) {
                    *layer += color * share;
                }
            }
        }
        lamp_light
    }

    /// Whether a part of a cell rises above a spot's floor, and so makes a corner with it.
    fn is_raised(&self, part: PackedCell, cell: IVec2, spot: &LitSpot<'_>) -> bool {
        let zone = self.zone(part);
        part.is_wall()
            || zone.lowest_floor + zone.rise_at(cell, spot.point) > spot.floor + MIN_CORNER
    }

    /// The distances from a spot to the nearest raised part, and to the nearest wall, of its own
    /// and the nearer cells that have a piece.
    fn distances_to_pieces(&self, cell: IVec2, spot: &LitSpot<'_>) -> Vec2 {
        let mut nearest = Vec2::ONE;
        for step in lamps::nearer_neighbours(spot.point)
            .into_iter()
            .chain([IVec2::ZERO])
        {
            let whole = self.at(cell + step);
            let Some(piece) = self.world.terrain.piece(whole) else {
                continue;
            };
            let point = spot.point - step.as_vec2();
            let to_cell = point.distance(point.clamp(Vec2::ZERO, Vec2::ONE));
            let (outside, _) = piece.distance(point);
            for (part, distance) in [(whole.part(piece, true), outside), (whole, -outside)] {
                let counts = BVec2::new(self.is_raised(part, cell, spot), part.is_wall());
                nearest = Vec2::select(
                    counts,
                    nearest.min(Vec2::splat(distance.max(to_cell))),
                    nearest,
                );
            }
        }
        nearest
    }

    fn neighbourhood(&self, cell: IVec2, spot: &LitSpot<'_>) -> Neighbourhood {
        let (own, point) = (spot.storey, spot.point);
        let neighbours = lamps::nearer_neighbours(point).map(|step| self.at(cell + step));
        let zones = neighbours.map(|neighbour| self.zone(neighbour));
        let walls = BVec3::from(neighbours.map(PackedCell::is_wall));
        let steps = neighbours
            .map(|it| self.world.terrain.piece(it).is_none() && self.is_raised(it, cell, spot));
        let lintels = zones.map(|zone| {
            !zone.is_under_sky && zone.ceiling_height < own.ceiling_height - MIN_CORNER
        });
        let overhead = (walls | BVec3::from(lintels)) & BVec3::splat(!own.is_under_sky);

        // Ambient light passes smoothly from zone to zone, but not through walls.
        let ambient_of = |zone: &PackedZone| match zone.ambient {
            Some(color) => color.map(srgb::linear).into(),
            None => self.ambient,
        };
        let Vec2 { x, y } = (point - 0.5).abs();
        let shares = vec3(x * (1.0 - y), y * (1.0 - x), x * y);
        let is_cut_off = BVec3::new(walls.x, walls.y, walls.any());
        let weights = Vec3::select(is_cut_off, Vec3::ZERO, shares).to_array();
        let own_ambient = ambient_of(own);
        let changes = zones.into_iter().zip(weights);
        let change: Vec3 = changes
            .map(|(zone, weight)| (ambient_of(zone) - own_ambient) * weight)
            .sum();
        let mut around = Neighbourhood {
            ambient: own_ambient + change,
            floor: lamps::corner_light_within(point, BVec3::from(steps)),
            ceiling: lamps::corner_light_within(point, overhead),
        };
        if self.world.terrain.is_shaped {
            let distances = self.distances_to_pieces(cell, spot);
            around.floor = around.floor.min(corner_light(distances.x));
            if !own.is_under_sky {
                around.ceiling = around.ceiling.min(corner_light(distances.y));
            }
        }
        around
    }

    /// Calls `shine` for each texel of every page except the sun's, with its lamp light and its
    /// base light without lamps.
    fn light(
        &self,
        lit: &LitCell<'_>,
        lights: &[CellLight],
        sunshine: &[Vec4; PAGE_TEXELS],
        pages: &mut [LightPage],
        shine: impl Fn(u32, Vec4, Vec3) -> u32,
    ) {
        for (index, lamp_light) in self.lamplight(lit, lights).into_iter().enumerate() {
            let spot = &lit.spots[index];
            let Neighbourhood {
                ambient,
                floor,
                ceiling,
            } = self.neighbourhood(lit.cell, spot);
            let mut set = |page: u32, lamp_light: Vec4, base: Vec3| {
                let texel = &mut pages[page as usize][index];
                *texel = shine(*texel, lamp_light, base);
            };
            for page in 0..CEILING_PAGE {
                set(page, lamp_light[page as usize], ambient);
            }
            set(
                CEILING_PAGE,
                lamp_light[LAYERS - 1] * ceiling,
                ambient * ceiling,
            );
            let normal = spot.normal();
            let sunlight = self.sunlight * self.sun.map_or(0.0, |sun| sun.dot(normal).max(0.0));
            let daylight = ambient * (floor * normal.z) + sunlight * sunshine[index].x;
            set(FLOOR_PAGE, lamp_light[0] * floor, daylight);
        }
    }

    /// Calls `work` for each set of a cell's pages. A cell with no piece or deck has the same in
    /// both.
    fn for_each_set(
        &self,
        cell: IVec2,
        pages: &mut [LightPage],
        work: impl Fn(&LitCell<'_>, &mut [LightPage]),
    ) {
        let (first, second) = pages.split_at_mut(PAGES as usize);
        work(&self.lit_cell(cell, 0), first);
        let whole = self.at(cell);
        if self.world.terrain.piece(whole).is_some() || self.zone(whole).deck.is_some() {
            work(&self.lit_cell(cell, 1), second);
        } else if !second.is_empty() {
            second.copy_from_slice(first);
        }
    }
}

impl LightBaker for TerrainBaker<'_> {
    fn bake(&self, cell: IVec2, lights: &[CellLight], pages: &mut [LightPage]) {
        // Texels inside a wall are read only through rounding errors.
        if self.at(cell).is_wall() {
            for set in pages.chunks_mut(PAGES as usize) {
                set.fill([lamps::baked(Vec4::ZERO, self.ambient); PAGE_TEXELS]);
                set[SUN_PAGE as usize].fill(0);
            }
            return;
        }
        self.for_each_set(cell, pages, |lit, pages| {
            let sunshine = self.sunshine(lit);
            pages[SUN_PAGE as usize] = sunshine.map(lamps::texel_of);
            self.light(lit, lights, &sunshine, pages, |_, lamp_light, base| {
                lamps::baked(lamp_light, base)
            });
        });
    }

    fn add(&self, cell: IVec2, lights: &[CellLight], pages: &mut [LightPage]) {
        if self.at(cell).is_wall() {
            return;
        }
        let no_sun = [Vec4::ZERO; PAGE_TEXELS];
        self.for_each_set(cell, pages, |lit, pages| {
            self.light(lit, lights, &no_sun, pages, |texel, lamp_light, _| {
                lamps::brightened(texel, lamp_light)
            });
        });
    }
}
