//! A frame in the modern look: the light map is brought up to date, and then rays are cast.

use std::sync::{Arc, Weak};

use cub3d_format::Error;
use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, f32x16, u32x16};
use glam::{Vec2, Vec3};

use super::bake::{FlatBaker, TerrainBaker};
use super::blending::{SeeThrough, Solid};
use super::brush::LitBrush;
use super::light_map::{LAYERS, LightMap, LightPlaces, Lights};
use super::planes::LitPlaneSpans;
use super::ripmaps::Ripmaps;
use super::shading::{self, Materials, Workspace};
use super::walls::LitWallSpans;
use super::{SUN_ON_SPRITES, weapon_tint};
use crate::cpu::band::Band;
use crate::cpu::spans::{Edges, Spans};
use crate::cpu::threads::Threads;
use crate::flat_world::FlatWorld;
use crate::frame_setup::{FrameView, LightLayer};
use crate::lighting::LightJobs;
use crate::scene::Assets;
use crate::{light, srgb};

pub(in crate::cpu) struct ModernPlan {
    level: Weak<Assets>,
    ripmaps: Arc<Ripmaps>,
    light_map: LightMap,
    light_jobs: LightJobs,
    spans: Spans<LitPlaneSpans, LitWallSpans>,
}

impl ModernPlan {
    /// Keeps the memory of the plan `before`.
    pub fn load(assets: &Arc<Assets>, before: Option<Self>) -> Result<Self, Error> {
        let (light_jobs, spans, last) = match before {
            Some(plan) if plan.level.as_ptr() == Arc::as_ptr(assets) => return Ok(plan),
            Some(plan) => {
                if let Some(level) = plan.level.upgrade() {
                    plan.light_map.give_back(&level.maze);
                }
                (plan.light_jobs, plan.spans, Some(plan.ripmaps))
            }
            None => Default::default(),
        };
        let maze = &assets.maze;
        Ok(Self {
            level: Arc::downgrade(assets),
            ripmaps: Ripmaps::of(&maze.textures, last)?,
            light_map: LightMap::take(maze),
            light_jobs,
            spans,
        })
    }

    pub fn update(&mut self, simd_level: SimdLevel, threads: Threads, view: &FrameView<'_>) {
        let maze = &view.scene.assets.maze;
        let world = view.frame_setup.world(view.scene);
        let flat_world = FlatWorld::of(view.scene);
        match world {
            Some(world) => self.light_map.update(
                view,
                &TerrainBaker::new(simd_level, world, maze),
                threads,
                &mut self.light_jobs,
            ),
            None => {
                let ambient = maze.ambient.map(srgb::linear).into();
                self.light_map.update(
                    view,
                    &FlatBaker::new(flat_world, ambient),
                    threads,
                    &mut self.light_jobs,
                );
            }
        }
        let brush = LitBrush {
            view,
            lens: view.camera.lens(view.size),
            ripmaps: &self.ripmaps,
            lights: self.light_map.lights(view),
            fog_halvings: maze.fog.halvings(),
            sun: maze
                .sun
                .map_or(Vec2::ZERO, |sun| light::towards(sun).truncate()),
            is_flat: world.is_none(),
        };
        self.spans.update(view, &brush, simd_level, threads);
    }

    /// What to multiply the colours of the weapon by.
    pub fn weapon_tint(&self, view: &FrameView<'_>) -> Vec3 {
        let lights = self.light_map.lights(view);
        let camera = &view.camera;
        let place = (camera.position - lights.centre.as_dvec2()).as_vec2();
        let LightLayer { set, layer } = view.layer(camera.position, camera.height);
        let layers = fearless_simd::dispatch!(SimdLevel::baseline(), simd => {
            layers_at(simd, &lights, place, set)
        });
        let lower = (layer as usize).min(LAYERS - 2);
        let light = layers[lower].lerp(layers[lower + 1], layer - lower as f32);
        light.map(weapon_tint)
    }

    #[inline(always)]
    fn materials(&self, view: &FrameView<'_>) -> Materials<'_> {
        let fog = view.scene.assets.maze.fog;
        Materials {
            texels: self.ripmaps.all(),
            lights: self.light_map.lights(view),
            fog: fog.color.map(srgb::linear).into(),
            fog_halvings: fog.halvings(),
            focal: view.camera.focal,
        }
    }

    #[inline(always)]
    pub fn shade<S: Simd>(&self, simd: S, view: &FrameView<'_>, band: &mut Band<'_>) {
        let materials = self.materials(view);
        let work = &mut Workspace::new(simd);
        let rows = band.rows.clone();
        band.pixels.fill(0);
        for group in &self.spans.groups {
            for planes in group.solids.planes.within(&rows) {
                shading::draw::<S, Solid<S>, _>(work, planes, &materials, group.x, band);
            }
            for walls in group.solids.walls.within(&rows) {
                shading::draw::<S, Solid<S>, _>(work, walls, &materials, group.x, band);
            }
        }
        Edges::smooth(self.edges(false), band);
    }

    /// The edges of the groups that have translucent spans, or of the others.
    #[inline(always)]
    fn edges(&self, of_translucents: bool) -> impl DoubleEndedIterator<Item = &Edges> + Clone {
        let groups = self.spans.groups.iter().zip(&self.spans.edges);
        groups.filter_map(move |(group, edges)| {
            (group.has_translucents() == of_translucents).then_some(edges)
        })
    }

    /// Draws sprites and translucent spans. Groups with translucent spans are edge-smoothed only
    /// here, so that those spans' edges are smoothed too.
    #[inline(always)]
    pub fn draw_see_through<S: Simd>(&self, simd: S, view: &FrameView<'_>, band: &mut Band<'_>) {
        let materials = self.materials(view);
        let work = &mut Workspace::new(simd);
        for group in &self.spans.groups {
            for walls in group.back_to_front() {
                shading::draw::<S, SeeThrough<S>, _>(work, walls, &materials, group.x, band);
            }
        }
        Edges::smooth(self.edges(true), band);
    }
}

/// The light on a sprite at `place`, by layer.
#[inline(always)]
fn layers_at<S: Simd>(simd: S, lights: &Lights<'_>, place: Vec2, set: u32) -> [Vec3; LAYERS] {
    let splat = |value: f32| f32x16::splat(simd, value);
    let places =
        LightPlaces::new(lights, splat(place.x), splat(place.y)).in_set(u32x16::splat(simd, set));
    let layers = places.layers(lights, splat(1.0), splat(SUN_ON_SPRITES));
    layers.map(|light| light.map(|channel| channel[0]).into())
}
