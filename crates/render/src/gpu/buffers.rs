//! What a frame sends to the GPU: the lists of all its views, one after the other.

use wgpu::BufferUsages;

use super::Context;
use super::shot::Shot;
use super::stream::Stream;
use super::tables::gpu_zone;
use super::types::{Frame, GpuDoor, GpuZone, LightJob, LightSource, QuadInstance, SpriteInstance};
use crate::lighting::{CellJob, CellLight, LightJobs};
use crate::rays::GRID_BORDER;
use crate::scene::Scene;

pub(super) struct Buffers {
    pub frames: Stream<Frame>,
    pub doors: Stream<GpuDoor>,
    /// These are sent with the levels' tables.
    pub zones: Vec<GpuZone>,
    pub sprites: Stream<SpriteInstance>,
    pub quads: Stream<QuadInstance>,
    pub bakes: Stream<LightJob>,
    pub relights: Stream<LightJob>,
    pub light_sources: Stream<LightSource>,
}

fn light_source(light: &CellLight) -> LightSource {
    LightSource {
        color: light.color().into(),
        radius: light.lamp.radius,
        offset: light.offset.into(),
        flicker: light.flicker(),
        height: light.height,
    }
}

impl Buffers {
    pub fn new(context: &Context) -> Self {
        Self {
            frames: Stream::new(context, BufferUsages::UNIFORM | BufferUsages::STORAGE),
            doors: Stream::new(context, BufferUsages::STORAGE),
            zones: Vec::new(),
            sprites: Stream::new(context, BufferUsages::VERTEX),
            quads: Stream::new(context, BufferUsages::VERTEX),
            bakes: Stream::new(context, BufferUsages::STORAGE),
            relights: Stream::new(context, BufferUsages::STORAGE),
            light_sources: Stream::new(context, BufferUsages::STORAGE),
        }
    }

    pub fn clear(&mut self) {
        self.frames.clear();
        self.doors.clear();
        self.zones.clear();
        self.sprites.clear();
        self.quads.clear();
        self.bakes.clear();
        self.relights.clear();
        self.light_sources.clear();
    }

    /// Adds a view. `frame` is its shot's, with its places in the textures.
    pub fn add(&mut self, scene: &Scene, shot: &Shot, frame: Frame, jobs: &LightJobs) {
        let maze = &scene.assets.maze;
        let (view, first_source) = (self.frames.len(), self.light_sources.len());
        let first_zone = self.zones.len() as u32;
        self.frames.items.push(Frame {
            first_zone,
            first_door: self.doors.len(),
            ..frame
        });
        let zones = shot
            .frame_setup
            .world(scene)
            .into_iter()
            .flat_map(|world| world.zones);
        self.zones
            .extend(zones.map(|zone| gpu_zone(zone, maze.ambient, first_zone)));
        self.doors
            .items
            .extend(scene.doors.iter().map(|door| GpuDoor {
                cell: maze.cells.offset(door.cell + GRID_BORDER) as u32,
                open: door.open,
            }));
        self.sprites.items.extend(&shot.sprites);
        self.quads.items.extend(&shot.quads);
        let light_job = |job: &CellJob| LightJob {
            cell: (job.cell + GRID_BORDER).into(),
            first: first_source + job.first,
            count: job.count,
            view,
            padding: 0,
        };
        self.bakes.items.extend(jobs.bakes.iter().map(light_job));
        self.relights
            .items
            .extend(jobs.relights.iter().map(light_job));
        self.light_sources
            .items
            .extend(jobs.sources.iter().map(light_source));
    }

    /// The length of the longest list whose length per view has no small bound.
    pub fn longest_list(&self) -> u32 {
        let lengths = [
            self.sprites.len(),
            self.quads.len(),
            self.doors.len(),
            self.light_sources.len(),
        ];
        lengths.into_iter().fold(self.zones.len() as u32, u32::max)
    }

    /// Returns whether a buffer that is bound was replaced.
    pub fn send(&mut self, context: &Context) -> bool {
        self.sprites.send(context);
        self.quads.send(context);
        self.frames.send(context)
            | self.doors.send(context)
            | self.bakes.send(context)
            | self.relights.send(context)
            | self.light_sources.send(context)
    }
}
