//! Which cells of the light map have to be worked out again, and with which lights.
//!
//! The light map covers a window of [`WINDOW`] cells round the camera, and wraps, so that moving
//! keeps what is still inside. A cell is *baked* from the level's own lights when it first comes
//! into view, and again only when a door has moved between it and a light. Flashes are added on top
//! for the frames that they last. So a still level costs nothing, however many lights it has.

use glam::{DVec2, IVec2, Vec2};

use super::packed_maze::{FIRST_WALL, PackedMaze};
use super::scene::{AjarDoor, Scene};
use crate::format::maze::Lamp;
use crate::grid::{Grid, center, positions};

/// In cells.
pub(super) const WINDOW: i32 = 128;
/// Along each side of a cell.
pub(super) const TEXELS_A_CELL: u32 = 8;
/// In cells: how far outside a cell its texels may stand for.
const TEXEL_OVERHANG: f32 = 0.1;
/// In cells: how far outside the view light is baked all the same.
const VIEW_MARGIN: f32 = 2.0;
/// The nearest so many are used. More would not show, and would run a software driver out of loop
/// turns.
const MOST_LIGHTS_A_CELL: usize = 24;
const STALE: IVec2 = IVec2::MIN;

/// A light as one cell sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct CellLight {
    /// From the cell's top left corner.
    pub offset: Vec2,
    pub lamp: Lamp,
    /// Lights flicker in two groups, against each other, so that a room does not pulse as one.
    pub flickers_late: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CellJob {
    pub cell: IVec2,
    /// Its part of [`Lighting::sources`].
    pub first: u32,
    pub count: u32,
}

pub(super) struct Lighting {
    /// Which cell each place of the window holds.
    baked: Grid<IVec2>,
    doors: Vec<AjarDoor>,
    /// The cells that a flash lit in the last frame.
    flashed: Vec<IVec2>,
    pub bakes: Vec<CellJob>,
    /// Copies from the baked map to the one that is drawn with, adding flashes.
    pub relights: Vec<CellJob>,
    pub sources: Vec<CellLight>,
}

fn place(cell: IVec2) -> IVec2 {
    cell & (WINDOW - 1)
}

fn square(middle: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
    positions(IVec2::splat(2 * reach + 1)).map(move |offset| middle - reach + offset)
}

impl CellLight {
    fn new(cell: IVec2, position: DVec2, lamp: Lamp) -> Self {
        // The groups alternate in patches of 2 by 3 cells.
        let patch = position.x as i32 / 2 + position.y as i32 / 3;
        Self {
            offset: (position - cell.as_dvec2()).as_vec2(),
            lamp,
            flickers_late: patch % 2 == 0,
        }
    }

    /// Whether any of the cell, or of the texels just outside it, is within reach.
    fn reaches(&self) -> bool {
        let nearest = self.offset.clamp(Vec2::ZERO, Vec2::ONE);
        self.offset.distance(nearest) < self.lamp.radius + TEXEL_OVERHANG
    }
}

impl Lighting {
    pub fn new() -> Self {
        Self {
            baked: Grid::new(IVec2::splat(WINDOW), STALE),
            doors: Vec::new(),
            flashed: Vec::new(),
            bakes: Vec::new(),
            relights: Vec::new(),
            sources: Vec::new(),
        }
    }

    pub fn plan(&mut self, scene: &Scene) {
        self.bakes.clear();
        self.relights.clear();
        self.sources.clear();
        if scene.backdrop.is_some() {
            return;
        }
        self.follow_doors(scene);
        self.plan_bakes(scene);
        self.plan_relights(scene);
    }

    /// The cells in view that the map does not hold yet.
    fn plan_bakes(&mut self, scene: &Scene) {
        let maze = &scene.assets.maze;
        let camera = &scene.camera;
        let min = (camera.cell() - WINDOW / 2 + 1).max(-PackedMaze::BORDER);
        let max = (camera.cell() + WINDOW / 2).min(maze.cells.size() - PackedMaze::BORDER);
        let spread = scene.size.x as f32 / 2.0 / camera.focal;
        let margin = VIEW_MARGIN * spread.hypot(1.0);
        let is_in_view = |cell: IVec2| {
            let offset = (center(cell) - camera.position).as_vec2();
            let aside = offset.perp_dot(camera.forward).abs();
            aside < offset.dot(camera.forward) * spread + margin
        };
        for offset in positions((max - min).max(IVec2::ZERO)) {
            let cell = min + offset;
            if self.baked[place(cell)] != cell && is_in_view(cell) {
                self.baked[place(cell)] = cell;
                let lamps = maze
                    .lamps_near(cell)
                    .map(|(at, lamp)| CellLight::new(cell, center(at), lamp));
                let job = self.job(cell, lamps);
                self.bakes.push(job);
            }
        }
    }

    /// The cells that are newly baked, and those that a flash lights now or lit in the last frame.
    fn plan_relights(&mut self, scene: &Scene) {
        let mut changed = std::mem::take(&mut self.flashed);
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
        for cell in changed {
            let lights = scene
                .flashes
                .iter()
                .map(|flash| CellLight::new(cell, flash.position, flash.lamp));
            let job = self.job(cell, lights);
            self.relights.push(job);
        }
    }

    fn job(&mut self, cell: IVec2, lights: impl Iterator<Item = CellLight>) -> CellJob {
        let first = self.sources.len();
        self.sources.extend(lights.filter(CellLight::reaches));
        if self.sources.len() > first + MOST_LIGHTS_A_CELL {
            let distance = |light: &CellLight| (light.offset - 0.5).length_squared();
            let nearer = |a: &CellLight, b: &CellLight| distance(a).total_cmp(&distance(b));
            self.sources[first..].select_nth_unstable_by(MOST_LIGHTS_A_CELL, nearer);
            self.sources.truncate(first + MOST_LIGHTS_A_CELL);
        }
        CellJob {
            cell,
            first: first as u32,
            count: (self.sources.len() - first) as u32,
        }
    }

    fn follow_doors(&mut self, scene: &Scene) {
        let maze = &scene.assets.maze;
        for door in &scene.doors {
            let has_moved = !self.doors.contains(door);
            if has_moved {
                forget_behind(door.cell, maze, &mut self.baked);
            }
        }
        for door in &self.doors {
            let has_shut = scene.doors.iter().all(|ajar| ajar.cell != door.cell);
            if has_shut {
                forget_behind(door.cell, maze, &mut self.baked);
            }
        }
        self.doors.clone_from(&scene.doors);
    }
}

/// Marks as stale what lies behind a door, as seen from each light that reaches the door.
fn forget_behind(door: IVec2, maze: &PackedMaze, baked: &mut Grid<IVec2>) {
    let is_open = |cell: IVec2| {
        let byte = maze.cells.get(cell + PackedMaze::BORDER);
        byte.is_some_and(|byte| byte < FIRST_WALL)
    };
    for (light, lamp) in maze.lamps_near(door) {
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
