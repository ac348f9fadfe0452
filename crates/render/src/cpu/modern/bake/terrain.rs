//! Light in a world with heights: at four layers, on the floor, and from the sun.

use glam::{BVec3, BVec4A, IVec2, Vec2, Vec3, Vec4, vec3};

use super::lamps::{self, PARTS, point_of};
use crate::cpu::modern::light_map::{LAYERS, LightBaker, LightPage, PAGE_TEXELS};
use crate::cpu::modern::{
    LAMP_WIDTH, LIGHT_INSET, MAX_SHADOW_STEPS, MIN_CORNER, SUN_WIDTH, falloff,
};
use crate::light::{self, CEILING_PAGE, FLOOR_PAGE, SUN_PAGE, SUN_REACH, TOP_LAYER};
use crate::lighting::CellLight;
use crate::packed_maze::PackedMaze;
use crate::rays::{GRID_BORDER, Ray};
use crate::srgb;
use crate::terrain::{PackedCell, PackedZone, TileKind, World};

#[derive(Clone, Copy, PartialEq)]
enum LightKind {
    Lamp,
    Sun,
}

/// Four vertically stacked shadow rays, one per layer.
#[derive(Clone, Copy)]
struct LayerRays {
    ray: Ray,
    heights: Vec4,
    /// How far each ray climbs over its length.
    rise: Vec4,
    towards: LightKind,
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

    fn zone(&self, cell: PackedCell) -> &PackedZone {
        &self.world.zones[cell.zone()]
    }

    /// Which rays reach their ends. The sky is wherever the picture shows it: a ray that gets there
    /// has reached the sun, or missed its lamp.
    fn is_clear(&self, layer_rays: LayerRays) -> BVec4A {
        let LayerRays {
            ray, heights, rise, ..
        } = layer_rays;
        let is_sun = BVec4A::splat(layer_rays.towards == LightKind::Sun);
        let mut is_going = BVec4A::TRUE;
        let mut has_escaped = BVec4A::FALSE;
        let mut cell = IVec2::ZERO;
        let mut here = self.at(ray.origin);
        for _ in 0..MAX_SHADOW_STEPS {
            let zone = self.zone(here);
            let ceiling = Vec4::splat(zone.ceiling_height);
            if here.has_panel()
                && self.world.terrain.tiles[here.tile()].kind != TileKind::Pane
                && let Some(door) = self.world.meet_panel(here, &ray, cell)
            {
                is_going &= (heights + rise * door.depth).cmpgt(ceiling);
            }
            let exit = ray.leave(cell, here.clearance());
            let reached = heights + rise * exit.depth.min(1.0);
            let is_above = reached.cmpgt(ceiling);
            is_going &= reached.cmpgt(Vec4::splat(zone.lowest_floor));
            is_going &= BVec4A::splat(zone.is_under_sky) | !is_above;
            if exit.depth >= 1.0 {
                break;
            }
            cell = exit.cell;
            here = self.at(ray.origin + cell);

            if here.is_wall() {
                // A lamp inside a wall is not blocked by that wall.
                let from_end = cell.as_vec2() + 0.5 - ray.eye - ray.direction;
                is_going &= match layer_rays.towards {
                    LightKind::Lamp => BVec4A::splat(from_end.abs().max_element() < 0.5),
                    LightKind::Sun => is_above,
                };
                break;
            }
            let next = self.zone(here);
            let is_over_lintel =
                BVec4A::splat(!next.is_under_sky) & reached.cmpgt(Vec4::splat(next.ceiling_height));
            has_escaped |= is_going & is_over_lintel & is_above & is_sun;
            is_going &= reached.cmpgt(Vec4::splat(next.lowest_floor)) & !is_over_lintel;
            if !is_going.any() {
                break;
            }
        }
        is_going | has_escaped
    }

    /// The visible fraction of a light, per layer. `side` is from the light's centre to its edge,
    /// with z up.
    fn visibility(&self, middle: LayerRays, side: Vec3) -> Vec4 {
        let Ray {
            origin,
            eye,
            direction,
            ..
        } = middle.ray;
        let mut seen = Vec4::ZERO;
        for part in PARTS {
            seen += Vec4::from(self.is_clear(LayerRays {
                ray: Ray::new(origin, eye, direction + side.truncate() * part),
                rise: middle.rise + side.z * part,
                ..middle
            }));
        }
        seen / PARTS.len() as f32
    }

    fn layer_heights(&self, cell: IVec2) -> Vec4 {
        let zone = self.zone(self.at(cell));
        let lowest = zone.floor_height + LIGHT_INSET;
        let layers = Vec4::new(0.0, 1.0, 2.0, 3.0) / TOP_LAYER;
        lowest + (zone.ceiling_height - LIGHT_INSET - lowest) * layers
    }

    fn sunshine(&self, cell: IVec2) -> [Vec4; PAGE_TEXELS] {
        let Some(sun) = self.sun else {
            return [Vec4::ZERO; PAGE_TEXELS];
        };
        let to = sun * SUN_REACH;
        let side = vec3(-to.y, to.x, SUN_REACH) * (0.5 * SUN_WIDTH);
        let heights = self.layer_heights(cell);
        lamps::sample_visibility(|point| {
            let middle = LayerRays {
                ray: Ray::new(cell, point, to.truncate()),
                heights,
                rise: Vec4::splat(to.z),
                towards: LightKind::Sun,
            };
            self.visibility(middle, side)
        })
    }

    /// The lamps' colour by texel and layer, with the flickering amount in `w`.
    fn lamplight(&self, cell: IVec2, lights: &[CellLight]) -> [[Vec4; LAYERS]; PAGE_TEXELS] {
        let heights = self.layer_heights(cell);
        let mut lamp_light = [[Vec4::ZERO; LAYERS]; PAGE_TEXELS];
        for light in lights {
            let rise = light.height - heights;
            let seen = lamps::sample_visibility(|point| {
                let to = light.offset - point;
                let middle = LayerRays {
                    ray: Ray::new(cell, point, to),
                    heights,
                    rise,
                    towards: LightKind::Lamp,
                };
                self.visibility(middle, lamps::lamp_side(to).extend(0.5 * LAMP_WIDTH))
            });
            let color = lamps::flickering_color(light);
            for texel in (0..PAGE_TEXELS).filter(|&texel| seen[texel] != Vec4::ZERO) {
                let level = light.offset.distance_squared(point_of(texel));
                let strength = ((level + rise * rise) / light.reach_squared()).map(falloff);
                let shares = (strength * seen[texel]).to_array();
                for (layer, share) in lamp_light[texel].iter_mut().zip(shares) {
                    *layer += color * share;
                }
            }
        }
        lamp_light
    }

    fn neighbourhood(&self, cell: IVec2, point: Vec2) -> Neighbourhood {
        let own = self.zone(self.at(cell));
        let neighbours = lamps::nearer_neighbours(point).map(|step| self.at(cell + step));
        let zones = neighbours.map(|neighbour| self.zone(neighbour));
        let walls = BVec3::from(neighbours.map(PackedCell::is_wall));
        let steps = zones.map(|zone| zone.lowest_floor > own.floor_height + MIN_CORNER);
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
        Neighbourhood {
            ambient: own_ambient + change,
            floor: lamps::corner_light_within(point, walls | BVec3::from(steps)),
            ceiling: lamps::corner_light_within(point, overhead),
        }
    }

    /// Calls `shine` for each texel of every page except the sun's, with its lamp light and its
    /// base light without lamps.
    fn light(
        &self,
        cell: IVec2,
        lights: &[CellLight],
        sunshine: &[Vec4; PAGE_TEXELS],
        pages: &mut [LightPage],
        shine: impl Fn(u32, Vec4, Vec3) -> u32,
    ) {
        let noon = self.sunlight * self.sun.map_or(0.0, |sun| sun.z);
        for (index, lamp_light) in self.lamplight(cell, lights).into_iter().enumerate() {
            let Neighbourhood {
                ambient,
                floor,
                ceiling,
            } = self.neighbourhood(cell, point_of(index));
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
            let daylight = ambient * floor + noon * sunshine[index].x;
            set(FLOOR_PAGE, lamp_light[0] * floor, daylight);
        }
    }
}

impl LightBaker for TerrainBaker<'_> {
    fn bake(&self, cell: IVec2, lights: &[CellLight], pages: &mut [LightPage]) {
        // Texels inside a wall are read only through rounding errors.
        if self.at(cell).is_wall() {
            pages.fill([lamps::baked(Vec4::ZERO, self.ambient); PAGE_TEXELS]);
            return pages[SUN_PAGE as usize].fill(0);
        }
        let sunshine = self.sunshine(cell);
        pages[SUN_PAGE as usize] = sunshine.map(lamps::texel_of);
        self.light(cell, lights, &sunshine, pages, |_, lamp_light, base| {
            lamps::baked(lamp_light, base)
        });
    }

    fn add(&self, cell: IVec2, lights: &[CellLight], pages: &mut [LightPage]) {
        if !self.at(cell).is_wall() {
            let no_sun = [Vec4::ZERO; PAGE_TEXELS];
            self.light(cell, lights, &no_sun, pages, |texel, lamp_light, _| {
                lamps::brightened(texel, lamp_light)
            });
        }
    }
}
