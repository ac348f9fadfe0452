//! Light on the floor of a flat maze.

use glam::{BVec3, IVec2, Vec2, Vec3, Vec4};

use super::lamps::{self, PARTS, point_of};
use crate::cpu::modern::falloff;
use crate::cpu::modern::light_map::{LightBaker, LightPage, PAGE_TEXELS};
use crate::flat_world::FlatWorld;
use crate::lighting::CellLight;
use crate::rays::Ray;

pub(in crate::cpu::modern) struct FlatBaker<'a> {
    /// Its `far` is 1, the depth at which a shadow ray reaches its lamp.
    flat_world: FlatWorld<'a>,
    ambient: Vec3,
}

impl<'a> FlatBaker<'a> {
    pub fn new(flat_world: FlatWorld<'a>, ambient: Vec3) -> Self {
        Self {
            flat_world: FlatWorld {
                far: 1.0,
                ..flat_world
            },
            ambient,
        }
    }

    /// How many of the three shadow rays reach a lamp. A lamp inside a wall is not blocked by that
    /// wall.
    fn rays_seen(&self, cell: IVec2, point: Vec2, lamp: Vec2) -> u8 {
        let to = lamp - point;
        let side = lamps::lamp_side(to);
        let own_cell = lamp.floor().as_ivec2();
        let reaches = |part: f32| {
            let hit = self
                .flat_world
                .trace(&Ray::new(cell, point, to + side * part));
            hit.depth >= 1.0 || hit.cell == own_cell
        };
        PARTS.into_iter().filter(|&part| reaches(part)).count() as u8
    }

    /// Calls `shine` with each texel, the lamp light on it, and its corner shading factor.
    fn light(
        &self,
        cell: IVec2,
        lights: &[CellLight],
        page: &mut LightPage,
        shine: impl Fn(u32, Vec4, f32) -> u32,
    ) {
        // Texels inside a wall are read only through rounding errors.
        if self.flat_world.is_wall(cell) {
            let texel = shine(page[0], Vec4::ZERO, 1.0);
            return page.fill(texel);
        }
        let mut lamp_light = [Vec4::ZERO; PAGE_TEXELS];
        for light in lights {
            let seen = lamps::sample_visibility(|texel| {
                self.rays_seen(cell, point_of(texel), light.offset)
            });
            let color = lamps::flickering_color(light) / PARTS.len() as f32;
            for texel in (0..PAGE_TEXELS).filter(|&texel| seen[texel] > 0) {
                let dist_sq_ratio =
                    light.offset.distance_squared(point_of(texel)) / light.reach_squared();
                lamp_light[texel] += color * (falloff(dist_sq_ratio) * f32::from(seen[texel]));
            }
        }
        for (index, texel) in page.iter_mut().enumerate() {
            let point = point_of(index);
            let walls =
                lamps::nearer_neighbours(point).map(|step| self.flat_world.is_wall(cell + step));
            let corners = lamps::corner_light_within(point, BVec3::from(walls));
            *texel = shine(*texel, lamp_light[index] * corners, corners);
        }
    }
}

impl LightBaker for FlatBaker<'_> {
    fn bake(&self, cell: IVec2, lights: &[CellLight], pages: &mut [LightPage]) {
        self.light(cell, lights, &mut pages[0], |_, lamp_light, corners| {
            lamps::baked(lamp_light, self.ambient * corners)
        });
    }

    fn add(&self, cell: IVec2, lights: &[CellLight], pages: &mut [LightPage]) {
        self.light(cell, lights, &mut pages[0], |texel, lamp_light, _| {
            lamps::brightened(texel, lamp_light)
        });
    }
}
