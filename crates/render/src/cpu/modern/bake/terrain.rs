//! Light in a world with heights: at four layers, on the floor, and from the sun. A page is worked
//! out a quarter at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, f32x16, u32x16};
use glam::{IVec2, Vec3, Vec4};

use super::lamps;
use super::shadows::{Layers, LightKind, ShadowRays};
use super::spots::{LitCell, QUARTERS, RIM, Spots, Texels};
use super::surroundings::Surroundings;
use crate::cpu::modern::light_map::{LAYERS, LightBaker, LightPage, PAGE_TEXELS};
use crate::cpu::modern::{BRIGHTEST, LAMP_WIDTH, SUN_WIDTH, falloff, flicker_alpha, ramp_light};
use crate::light::{self, CEILING_PAGE, FLOOR_PAGE, PAGES, SUN_PAGE, SUN_REACH};
use crate::lighting::CellLight;
use crate::packed_maze::PackedMaze;
use crate::rays::GRID_BORDER;
use crate::simd::{
    Bounded, LANES, apart, by_axis, by_channel, by_four, dot, dots, each, float, splat_pair,
};
use crate::srgb;
use crate::terrain::World;

/// The lamps' colour at sixteen points, and then the flickering amount.
type LampLight<S> = [f32x16<S>; 4];

pub(in crate::cpu::modern) struct TerrainBaker<'a> {
    simd_level: SimdLevel,
    world: World<'a>,
    ambient: Vec3,
    /// The unit vector towards the sun.
    sun: Option<Vec3>,
    sunlight: Vec3,
}

/// Where shadow rays go.
#[derive(Clone, Copy)]
enum Source<'a> {
    Lamp(&'a CellLight),
    /// The unit vector towards it.
    Sun(Vec3),
}

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Bake,
    /// Adds light to what was baked.
    Add,
}

/// The spots of one set of a cell's pages.
struct CellSpots<'a, S: Simd> {
    lit: LitCell<'a>,
    quarters: [Spots<S>; 4],
    rim: [Spots<S>; 2],
}

impl<S: Simd> CellSpots<'_, S> {
    /// How much of a light each quarter sees, or `None` if none sees any. A shadow's edge must
    /// cross the cell's rim, unless a piece casts it. So if the rim is all alike, the rest needs no
    /// rays.
    #[inline(always)]
    fn visibility(&self, source: Source<'_>) -> Option<[Layers<S>; 4]> {
        let simd = self.rim[0].floor.simd;
        if self.lit.piece().is_none() {
            let seen = apart!(simd, self.seen_from(&self.rim[0], source));
            let first = by_four!(|layer| f32x16::splat(simd, seen[layer][0]));
            if are_equal(&seen, &first)
                && are_equal(&apart!(simd, self.seen_from(&self.rim[1], source)), &first)
            {
                return first
                    .iter()
                    .any(|share| share[0] > 0.0)
                    .then_some([first; 4]);
            }
        }
        let mut seen = [self.rim[0].heights; 4];
        for (seen, spots) in seen.iter_mut().zip(&self.quarters) {
            *seen = apart!(simd, self.seen_from(spots, source));
        }
        Some(seen)
    }

    #[inline(always)]
    fn seen_from(&self, spots: &Spots<S>, source: Source<'_>) -> Layers<S> {
        let simd = spots.floor.simd;
        let (to, rise, side, towards) = match source {
            Source::Lamp(light) => {
                let to = by_axis!(|axis| -spots.points[axis] + light.offset[axis]);
                let half =
                    f32x16::splat(simd, 0.5 * LAMP_WIDTH) / dots(to, to).sqrt().at_least(1e-3);
                let side = ([-to[1] * half, to[0] * half], 0.5 * LAMP_WIDTH);
                (
                    to,
                    by_four!(|layer| -spots.heights[layer] + light.height),
                    side,
                    LightKind::Lamp,
                )
            }
            Source::Sun(sun) => {
                let (to, half) = (sun * SUN_REACH, 0.5 * SUN_WIDTH);
                let side = (
                    splat_pair(simd, to.truncate().perp() * half),
                    SUN_REACH * half,
                );
                (
                    splat_pair(simd, to.truncate()),
                    [f32x16::splat(simd, to.z); LAYERS],
                    side,
                    LightKind::Sun,
                )
            }
        };
        let rays = ShadowRays {
            cell: self.lit.cell,
            points: spots.points,
            start: spots.parts,
            heights: &spots.heights,
            to,
            rise,
            side,
            towards,
        };
        rays.visibility(self.lit.world)
    }
}

#[inline(always)]
fn are_equal<S: Simd>(first: &Layers<S>, second: &Layers<S>) -> bool {
    let [a, b, c, d] = by_four!(|layer| first[layer].simd_eq(second[layer]));
    (a & b & c & d).all_true()
}

/// Adds a lamp's light to each layer of some spots, which see this much of it.
#[inline(always)]
fn shine<S: Simd>(
    light: &CellLight,
    spots: &Spots<S>,
    seen: &Layers<S>,
    sums: &mut [LampLight<S>; LAYERS],
) {
    let color = lamps::flickering_color(light);
    let to = by_axis!(|axis| -spots.points[axis] + light.offset[axis]);
    for (layer, sum) in sums.iter_mut().enumerate() {
        let rise = -spots.heights[layer] + light.height;
        let squared = dots(to, to) + rise * rise;
        let mut strength = each(squared / light.reach_squared(), falloff) * seen[layer];
        if layer == 0 {
            strength *= each(
                dots(spots.normal.0, to) / squared.sqrt().at_least(1e-6),
                ramp_light,
            );
        }
        *sum = by_four!(|channel| sum[channel] + strength * color[channel]);
    }
}

/// As [`lamps::texel_of`].
#[inline(always)]
fn texels_of<S: Simd>(shares: [f32x16<S>; 4]) -> u32x16<S> {
    let [red, green, blue, alpha] =
        by_four!(|channel| (shares[channel].at_most(1.0) * 255.0 + 0.5).truncated());
    (alpha << 24 | red << 16 | green << 8 | blue).bitcast()
}

#[inline(always)]
fn store<S: Simd>(words: u32x16<S>, texels: &Texels, page: &mut LightPage) {
    for (&texel, word) in texels.iter().zip(<[u32; LANES]>::from(words)) {
        page[usize::from(texel) % PAGE_TEXELS] = word;
    }
}

impl Task {
    /// Writes some texels of a page, as [`lamps::baked`] or [`lamps::brightened`] would.
    #[inline(always)]
    fn write<S: Simd>(
        self,
        lamp_light: LampLight<S>,
        base: [f32x16<S>; 3],
        texels: &Texels,
        page: &mut LightPage,
    ) {
        let simd = base[0].simd;
        let (light, alpha) = match self {
            Self::Bake => {
                let light = by_channel!(|channel| lamp_light[channel] + base[channel]);
                let share = lamp_light[3] / (light[0] + light[1] + light[2]).at_least(1e-4);
                (
                    by_channel!(|channel| light[channel] * (1.0 / BRIGHTEST)),
                    each(share, flicker_alpha),
                )
            }
            Self::Add => {
                let words = u32x16::from_slice(
                    simd,
                    &texels.map(|texel| page[usize::from(texel) % PAGE_TEXELS]),
                );
                let before = by_four!(
                    |channel| float(words >> [16, 8, 0, 24][channel] & 0xff) * (1.0 / 255.0)
                );
                let light = by_channel!(|channel| before[channel] * before[channel]
                    + lamp_light[channel] * (1.0 / BRIGHTEST));
                (light, before[3])
            }
        };
        store(
            texels_of([light[0].sqrt(), light[1].sqrt(), light[2].sqrt(), alpha]),
            texels,
            page,
        );
    }
}

impl<'a> TerrainBaker<'a> {
    pub fn new(simd_level: SimdLevel, world: World<'a>, maze: &PackedMaze) -> Self {
        Self {
            simd_level,
            world,
            ambient: maze.ambient.map(srgb::linear).into(),
            sun: maze.sun.map(light::towards),
            sunlight: light::sunlight(maze.sun),
        }
    }

    /// Lights each set of a cell's pages. A cell with no piece or deck has the same in both.
    fn light(&self, task: Task, cell: IVec2, lights: &[CellLight], pages: &mut [LightPage]) {
        let whole = self.world.terrain.cells[cell + GRID_BORDER];
        let lit = |set| LitCell {
            world: &self.world,
            cell,
            whole,
            set,
        };
        let light = |set, pages: &mut [LightPage]| {
            dispatch!(self.simd_level, simd => self.light_set(simd, task, lit(set), lights, pages));
        };
        let (first, second) = pages.split_at_mut(PAGES as usize);
        if !whole.is_wall() {
            light(0, first);
        } else if task == Task::Bake {
            // Texels inside a wall are read only through rounding errors.
            first.fill([lamps::baked(Vec4::ZERO, self.ambient); PAGE_TEXELS]);
            first[SUN_PAGE as usize].fill(0);
        }
        let has_deck = !whole.is_wall() && self.world.zones[whole.zone()].deck.is_some();
        if has_deck || lit(0).piece().is_some() {
            light(1, second);
        } else if !second.is_empty() {
            second.copy_from_slice(first);
        }
    }

    #[inline(always)]
    fn light_set<S: Simd>(
        &self,
        simd: S,
        task: Task,
        lit: LitCell<'_>,
        lights: &[CellLight],
        pages: &mut [LightPage],
    ) {
        let spots = CellSpots {
            lit,
            quarters: by_four!(|quarter| lit.spots(simd, &QUARTERS[quarter])),
            rim: by_axis!(|axis| lit.spots(simd, &RIM[axis])),
        };
        let zero = f32x16::splat(simd, 0.0);
        let mut sunshine = [[zero; LAYERS]; 4];
        let mut lamp_light = [[[zero; 4]; LAYERS]; 4];
        let sun = self.sun.filter(|_| task == Task::Bake).map(Source::Sun);
        for source in lights.iter().map(Source::Lamp).chain(sun) {
            match (source, spots.visibility(source)) {
                (_, None) => {}
                (Source::Sun(_), Some(seen)) => sunshine = seen,
                (Source::Lamp(light), Some(seen)) => {
                    for (quarter, sums) in lamp_light.iter_mut().enumerate() {
                        apart!(
                            simd,
                            shine(light, &spots.quarters[quarter], &seen[quarter], sums)
                        );
                    }
                }
            }
        }
        for (quarter, texels) in QUARTERS.iter().enumerate() {
            let (spots, sunshine) = (&spots.quarters[quarter], sunshine[quarter]);
            if task == Task::Bake {
                store(texels_of(sunshine), texels, &mut pages[SUN_PAGE as usize]);
            }
            let Surroundings {
                ambient,
                floor,
                ceiling,
            } = apart!(simd, lit.surroundings(spots, self.ambient));
            let (sun, (leaning, upwards)) = (self.sun.unwrap_or_default(), spots.normal);
            let sunny =
                (dot(leaning, sun.truncate()) + upwards * sun.z).at_least(0.0) * sunshine[0];
            for page in 0..=FLOOR_PAGE {
                let (layer, shade) = match page {
                    FLOOR_PAGE => (0, floor),
                    CEILING_PAGE => (LAYERS - 1, ceiling),
                    _ => (page as usize, zero + 1.0),
                };
                let lamp_light = by_four!(|channel| lamp_light[quarter][layer][channel] * shade);
                let mut base = by_channel!(|channel| ambient[channel] * shade);
                if page == FLOOR_PAGE {
                    base = by_channel!(
                        |channel| base[channel] * upwards + sunny * self.sunlight[channel]
                    );
                }
                apart!(
                    simd,
                    task.write(lamp_light, base, texels, &mut pages[page as usize])
                );
            }
        }
    }
}

impl LightBaker for TerrainBaker<'_> {
    fn bake(&self, cell: IVec2, lights: &[CellLight], pages: &mut [LightPage]) {
        self.light(Task::Bake, cell, lights, pages);
    }

    fn add(&self, cell: IVec2, lights: &[CellLight], pages: &mut [LightPage]) {
        self.light(Task::Add, cell, lights, pages);
    }
}
