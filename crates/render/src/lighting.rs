//! Which cells of the light map have to be worked out again, and with which lights.
//!
//! The light map covers a window of `WINDOW` cells round the camera, and wraps, so that moving
//! keeps what is still inside. A cell is *baked* from the level's own lights when it first comes
//! into view, and again only when a door has moved between it and a light, its own floor has moved,
//! or a lamp has been lit or put out. Flashes are added on top for the frames that they last. So a
//! still level costs nothing, however many lights it has.

use cub3d_format::grid::{Grid, center, positions};
use cub3d_format::maze::Lamp;
use cub3d_format::zones::Circuit;
use glam::{DVec2, IVec2, Vec2, Vec3};

use super::frame_setup::FrameSetup;
use super::light::{FULLY_COVERED, SUN_REACH, WINDOW, towards};
use super::packed_maze::{FIRST_WALL, PackedMaze, PlacedLamp};
use super::probe::RayProbe;
use super::rays::GRID_BORDER;
use super::scene::{AjarDoor, Scene};
use super::srgb;
use super::terrain::{PackedCell, PortalView, World};

/// In cells: how far outside its cell a texel's sample point may lie.
const TEXEL_OVERHANG: f32 = 0.1;
/// In cells: the margin around the view that is also baked.
const VIEW_MARGIN: f32 = 2.0;
/// Only the nearest lights are used, up to this many. More would not be visible, and would exceed a
/// software driver's loop limit.
const MAX_LIGHTS_PER_CELL: usize = 24;
const STALE: IVec2 = IVec2::MIN;

/// A light as one cell sees it.
#[derive(Clone, Copy, Debug)]
pub struct CellLight {
    /// The light's position, relative to the cell's top left corner.
    pub offset: Vec2,
    pub height: f32,
    pub lamp: Lamp,
    /// Lights flicker in two groups, against each other, so that a room does not pulse as one.
    flickers_late: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct CellJob {
    pub cell: IVec2,
    /// The job's range in [`Lighting::sources`].
    pub first: u32,
    pub count: u32,
}

pub struct Lighting {
    /// The map cell that each slot of the window holds.
    baked: Grid<IVec2>,
    doors: Vec<AjarDoor>,
    /// Each zone's floor height when it was baked.
    floors: Vec<f32>,
    /// The circuits that were on.
    circuits: Vec<Circuit>,
    /// The cells that a flash lit in the last frame.
    flashed: Vec<IVec2>,
    /// Scratch space.
    changed: Vec<IVec2>,
    probe: RayProbe,
    /// With `bakes_only_what_shows`: the window's slots that a view ray crosses, and those near
    /// one.
    is_crossed: Grid<bool>,
    is_seen: Grid<bool>,
    pub bakes: Vec<CellJob>,
    /// Jobs that copy cells from the baked map to the displayed map, adding flashes.
    pub relights: Vec<CellJob>,
    pub sources: Vec<CellLight>,
}

fn place(cell: IVec2) -> IVec2 {
    cell & (WINDOW - 1)
}

fn square(middle: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
    positions(IVec2::splat(2 * reach + 1)).map(move |offset| middle - reach + offset)
}

/// The cells from `min` (inclusive) to `max` (exclusive).
fn rectangle(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    positions((max - min).max(IVec2::ZERO)).map(move |offset| min + offset)
}

/// The cell at the centre of the window. In a terrain a portal may show any part of the map, so the
/// window is clamped to waste no room beyond the map's edges.
pub(super) fn centre(scene: &Scene) -> IVec2 {
    let maze = &scene.assets.maze;
    if maze.terrain.is_none() {
        return scene.camera.cell();
    }
    let size = maze.cells.size() - 2 * GRID_BORDER;
    let margin = (size / 2).min(IVec2::splat(FULLY_COVERED));
    scene
        .camera
        .cell()
        .clamp(margin, (size - 1 - margin).max(margin))
}

impl CellLight {
    fn new(cell: IVec2, position: DVec2, height: f32, lamp: Lamp) -> Self {
        // The groups alternate in patches of 2 by 3 cells.
        let patch = position.x as i32 / 2 + position.y as i32 / 3;
        Self {
            offset: (position - cell.as_dvec2()).as_vec2(),
            height,
            lamp,
            flickers_late: patch % 2 == 0,
        }
    }

    /// The light's linear colour.
    pub fn color(&self) -> Vec3 {
        self.lamp.color.map(srgb::linear).into()
    }

    /// 0 for a steady light, and otherwise -1 or 1 by flicker group.
    pub fn flicker(&self) -> f32 {
        let group = if self.flickers_late { -1.0 } else { 1.0 };
        group * f32::from(self.lamp.flickers)
    }

    pub fn reach_squared(&self) -> f32 {
        self.lamp.radius * self.lamp.radius
    }

    /// Whether any of the cell, or of the texels just outside it, is within reach.
    fn reaches(&self) -> bool {
        let nearest = self.offset.clamp(Vec2::ZERO, Vec2::ONE);
        self.offset.distance(nearest) < self.lamp.radius + TEXEL_OVERHANG
    }
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            baked: Grid::new(IVec2::splat(WINDOW), STALE),
            doors: Vec::new(),
            floors: Vec::new(),
            circuits: Vec::new(),
            flashed: Vec::new(),
            changed: Vec::new(),
            probe: RayProbe::default(),
            is_crossed: Grid::new(IVec2::splat(WINDOW), false),
            is_seen: Grid::new(IVec2::splat(WINDOW), false),
            bakes: Vec::new(),
            relights: Vec::new(),
            sources: Vec::new(),
        }
    }
}

impl Lighting {
    pub fn plan(&mut self, scene: &Scene, frame_setup: &FrameSetup) {
        self.bakes.clear();
        self.relights.clear();
        self.sources.clear();
        if scene.backdrop.is_some() {
            return;
        }
        self.follow_doors(scene);
        self.follow_circuits(scene);
        if let Some(world) = frame_setup.world(scene) {
            self.follow_floors(world, centre(scene));
        }
        if scene.bakes_only_what_shows {
            self.find_seen(scene);
        }
        for portal_view in frame_setup.portal_views.all() {
            self.plan_bakes(scene, portal_view);
        }
        self.plan_relights(scene);
    }

    pub fn lights_of(&self, job: &CellJob) -> &[CellLight] {
        &self.sources[job.first as usize..][..job.count as usize]
    }

    fn find_seen(&mut self, scene: &Scene) {
        self.is_crossed.fill(false);
        self.is_seen.fill(false);
        self.probe.prepare(scene);
        let mut cross = |cell: IVec2| {
            if self.is_crossed[place(cell)] {
                return;
            }
            self.is_crossed[place(cell)] = true;
            for near in square(cell, VIEW_MARGIN as i32) {
                self.is_seen[place(near)] = true;
            }
        };
        cross(scene.camera.cell());
        for column in 0..scene.size.x {
            self.probe.follow(scene, column, |segment| {
                for step in segment.steps().take(WINDOW as usize) {
                    cross(step.cell);
                }
            });
        }
    }

    /// Queues a bake for each cell in view that the light map does not hold yet.
    fn plan_bakes(&mut self, scene: &Scene, portal_view: &PortalView) {
        let maze = &scene.assets.maze;
        let camera = &scene.camera;
        let spread = scene.size.x as f32 / 2.0 / camera.focal_across();
        let margin = VIEW_MARGIN * spread.hypot(1.0);
        let is_in_view = |cell: IVec2| {
            let offset = portal_view.offset_of(center(cell));
            let aside = offset.perp_dot(camera.forward).abs();
            aside < offset.dot(camera.forward) * spread + margin
        };
        let reach = f64::from(portal_view.depths.end * spread.hypot(1.0) + margin);
        let min = (centre(scene) - WINDOW / 2 + 1).max(-GRID_BORDER);
        let max = (centre(scene) + WINDOW / 2).min(maze.cells.size() - GRID_BORDER);
        let min = min
            .max((portal_view.position - reach).floor().as_ivec2())
            .min(max);
        let max = max.min((portal_view.position + reach).as_ivec2()).max(min);
        let height = |at| {
            maze.terrain
                .as_ref()
                .map_or(0.0, |terrain| terrain.lamp_height(at))
        };
        for cell in rectangle(min, max) {
            let is_wanted = !scene.bakes_only_what_shows || self.is_seen[place(cell)];
            if is_wanted && self.baked[place(cell)] != cell && is_in_view(cell) {
                self.baked[place(cell)] = cell;
                let lamps = maze
                    .lamps_near(cell)
                    .filter(|it| is_lit(it, &scene.circuits))
                    .map(|it| CellLight::new(cell, center(it.cell), height(it.cell), it.lamp));
                let job = self.job(cell, lamps);
                self.bakes.push(job);
            }
        }
    }

    /// Queues a relight for each cell that is newly baked, or lit by a flash in this frame or the
    /// last.
    fn plan_relights(&mut self, scene: &Scene) {
        let mut changed = std::mem::take(&mut self.changed);
        changed.append(&mut self.flashed);
        changed.extend(self.bakes.iter().map(|job| job.cell));
        for flash in &scene.flashes {
            let middle = flash.position.floor().as_ivec2();
            self.flashed
                .extend(square(middle, flash.lamp.radius as i32 + 1));
        }
        changed.extend(&self.flashed);
        changed.retain(|&cell| self.baked[place(cell)] == cell);
        changed.sort_unstable_by_key(|cell| cell.to_array());
        changed.dedup();
        for cell in changed.drain(..) {
            let lights = scene
                .flashes
                .iter()
                .map(|flash| CellLight::new(cell, flash.position, flash.height, flash.lamp));
            let job = self.job(cell, lights);
            self.relights.push(job);
        }
        self.changed = changed;
    }

    fn job(&mut self, cell: IVec2, lights: impl Iterator<Item = CellLight>) -> CellJob {
        let first = self.sources.len();
        self.sources.extend(lights.filter(CellLight::reaches));
        if self.sources.len() > first + MAX_LIGHTS_PER_CELL {
            let distance = |light: &CellLight| (light.offset - 0.5).length_squared();
            let nearer = |a: &CellLight, b: &CellLight| distance(a).total_cmp(&distance(b));
            self.sources[first..].select_nth_unstable_by(MAX_LIGHTS_PER_CELL, nearer);
            self.sources.truncate(first + MAX_LIGHTS_PER_CELL);
        }
        CellJob {
            cell,
            first: first as u32,
            count: (self.sources.len() - first) as u32,
        }
    }

    fn follow_floors(&mut self, world: World<'_>, centre: IVec2) {
        self.floors.resize(world.zones.len(), f32::NAN);
        let movers = world.terrain.mover_bounds.iter().enumerate();
        for (index, (first, last)) in movers.filter_map(|(index, reach)| Some((index, (*reach)?))) {
            let height = world.zones[index].floor_height;
            if self.floors[index] == height {
                continue;
            }
            self.floors[index] = height;
            let min = first.max(centre - WINDOW / 2);
            let max = (last + 1).min(centre + WINDOW / 2);
            for cell in rectangle(min, max) {
                let has_zone = |cell: PackedCell| {
                    let of_piece = world.terrain.piece(cell).and_then(|piece| piece.zone);
                    cell.zone() == index || of_piece.map(usize::from) == Some(index)
                };
                if world.terrain.cell(cell).is_some_and(has_zone) {
                    self.baked[place(cell)] = STALE;
                }
            }
        }
    }

    fn follow_circuits(&mut self, scene: &Scene) {
        if self.circuits == scene.circuits {
            return;
        }
        for placed in &scene.assets.maze.lamps {
            if is_lit(placed, &self.circuits) != is_lit(placed, &scene.circuits) {
                for cell in square(placed.cell, placed.lamp.radius as i32 + 1) {
                    if self.baked[place(cell)] == cell {
                        self.baked[place(cell)] = STALE;
                    }
                }
            }
        }
        self.circuits.clone_from(&scene.circuits);
    }

    fn follow_doors(&mut self, scene: &Scene) {
        let maze = &scene.assets.maze;
        for door in &scene.doors {
            let has_moved = !self.doors.contains(door);
            if has_moved {
                invalidate_behind(door.cell, maze, &mut self.baked);
            }
        }
        for door in &self.doors {
            let has_shut = scene.doors.iter().all(|ajar| ajar.cell != door.cell);
            if has_shut {
                invalidate_behind(door.cell, maze, &mut self.baked);
            }
        }
        self.doors.clone_from(&scene.doors);
    }
}

/// `circuits` are those that are on, in order.
fn is_lit(lamp: &PlacedLamp, circuits: &[Circuit]) -> bool {
    lamp.awaits
        .is_none_or(|circuit| circuits.binary_search(&circuit).is_ok())
}

/// Marks as stale what lies behind a door, as seen from each light that reaches the door.
fn invalidate_behind(door: IVec2, maze: &PackedMaze, baked: &mut Grid<IVec2>) {
    let is_open = |cell: IVec2| {
        let byte = maze.cells.get(cell + GRID_BORDER);
        byte.is_some_and(|byte| byte < FIRST_WALL)
    };
    if let Some(sun) = maze.sun.filter(|_| maze.terrain.is_some()) {
        let shadow = -towards(sun).truncate() * SUN_REACH;
        for step in 0..=shadow.length() as u32 {
            let along = shadow.normalize_or_zero() * step as f32;
            for cell in square(door + along.round().as_ivec2(), 1) {
                baked[place(cell)] = STALE;
            }
        }
    }
    for PlacedLamp {
        cell: light, lamp, ..
    } in maze.lamps_near(door)
    {
        if (door - light).as_vec2().length() >= lamp.radius + 1.0 {
            continue;
        }
        for cell in square(light, lamp.radius as i32 + 1) {
            let is_behind = (cell - door).dot(door - light) >= 0;
            let is_beside = (cell - door).abs().max_element() <= 1;
            if is_behind || (is_beside && is_open(cell)) {
                baked[place(cell)] = STALE;
            }
        }
    }
}
