//! Which cells of the light map have to be worked out again, and with which lights.
//!
//! The light map covers a window of [`WINDOW`] cells round the camera, and wraps, so that moving keeps what is still
//! inside. A cell is *baked* from the level's own lights when it first comes into view, and again only when a door
//! has moved between it and a light. Flashes are added on top for the frames that they last. So a still level costs
//! nothing, however many lights it has.

use glam::{DVec2, IVec2, Vec2};

use super::packed_maze::{FIRST_WALL, PackedMaze};
use super::scene::{Flash, Scene};
use crate::format::maze::Lamp;
use crate::grid::{Grid, center, positions};

/// In cells. See `LIGHT_WINDOW` in `shaders/types.wgsl`.
pub(super) const WINDOW: i32 = 128;
/// The nearest so many are used. More would not show, and would run a software driver out of loop turns.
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
    doors: Vec<(IVec2, f32)>,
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

/// Whether any of the cell, or of the texels just outside it, is within a light's reach.
fn reaches(source: &CellLight) -> bool {
    source
        .offset
        .distance(source.offset.clamp(Vec2::ZERO, Vec2::ONE))
        < source.lamp.radius + 0.1
}

impl Lighting {
    pub fn new() -> Self {
        let (doors, flashed, bakes, relights, sources) = Default::default();
        Self {
            baked: Grid::new(IVec2::splat(WINDOW), STALE),
            doors,
            flashed,
            bakes,
            relights,
            sources,
        }
    }

    pub fn plan(&mut self, scene: &Scene) {
        let (world, camera) = (&scene.assets.maze, &scene.camera);
        self.bakes.clear();
        self.relights.clear();
        self.sources.clear();
        if scene.backdrop.is_some() {
            return;
        }
        self.follow_doors(scene);

        let own = camera.cell_and_eye().0;
        let (min, max) = (
            (own - WINDOW / 2 + 1).max(-PackedMaze::BORDER),
            (own + WINDOW / 2).min(world.cells.size() - PackedMaze::BORDER),
        );
        let spread = scene.size.x as f32 / 2.0 / camera.focal;
        let margin = 2.0 * spread.hypot(1.0);
        let mut changed = std::mem::take(&mut self.flashed);
        for cell in positions((max - min).max(IVec2::ZERO)).map(|offset| min + offset) {
            let offset = (center(cell) - camera.position).as_vec2();
            if self.baked[place(cell)] != cell
                && offset.perp_dot(camera.forward).abs()
                    < offset.dot(camera.forward) * spread + margin
            {
                self.baked[place(cell)] = cell;
                let job = self.job(
                    cell,
                    world.lamps_near(cell).map(|(at, lamp)| (center(at), lamp)),
                );
                self.bakes.push(job);
                changed.push(cell);
            }
        }

        let around = |flash: &Flash| {
            square(
                flash.position.floor().as_ivec2(),
                flash.lamp.radius as i32 + 1,
            )
        };
        self.flashed.extend(scene.flashes.iter().flat_map(around));
        changed.extend(&self.flashed);
        changed.retain(|&cell| self.baked[place(cell)] == cell);
        changed.sort_unstable_by_key(|cell| cell.to_array());
        changed.dedup();
        for cell in changed {
            let job = self.job(
                cell,
                scene
                    .flashes
                    .iter()
                    .map(|flash| (flash.position, flash.lamp)),
            );
            self.relights.push(job);
        }
    }

    fn job(&mut self, cell: IVec2, lights: impl Iterator<Item = (DVec2, Lamp)>) -> CellJob {
        let first = self.sources.len();
        let source = |(position, lamp): (DVec2, Lamp)| {
            let flickers_late = (position.x as i32 / 2 + position.y as i32 / 3) % 2 == 0;
            CellLight {
                offset: (position - cell.as_dvec2()).as_vec2(),
                lamp,
                flickers_late,
            }
        };
        self.sources.extend(lights.map(source).filter(reaches));
        if self.sources.len() > first + MOST_LIGHTS_A_CELL {
            let distance = |source: &CellLight| (source.offset - 0.5).length_squared();
            self.sources[first..].select_nth_unstable_by(MOST_LIGHTS_A_CELL, |a, b| {
                distance(a).total_cmp(&distance(b))
            });
            self.sources.truncate(first + MOST_LIGHTS_A_CELL);
        }
        CellJob {
            cell,
            first: first as u32,
            count: (self.sources.len() - first) as u32,
        }
    }

    /// Marks as stale what lies behind a door that has moved, as seen from each light that reaches the door.
    fn follow_doors(&mut self, scene: &Scene) {
        let world = &scene.assets.maze;
        let (now, before) = (&scene.doors, &self.doors);
        let moved = now.iter().filter(|door| !before.contains(door)).chain(
            before
                .iter()
                .filter(|(cell, _)| now.iter().all(|door| door.0 != *cell)),
        );
        for &(door, _) in moved {
            for (light, lamp) in world
                .lamps_near(door)
                .filter(|(light, lamp)| (door - *light).as_vec2().length() < lamp.radius + 1.0)
            {
                let is_open = |cell: IVec2| {
                    world
                        .cells
                        .get(cell + PackedMaze::BORDER)
                        .is_some_and(|byte| byte < FIRST_WALL)
                };
                let is_behind = |cell: IVec2| {
                    (cell - door).dot(door - light) >= 0
                        || (cell - door).abs().max_element() <= 1 && is_open(cell)
                };
                for cell in square(light, lamp.radius as i32 + 1).filter(|&cell| is_behind(cell)) {
                    self.baked[place(cell)] = STALE;
                }
            }
        }
        self.doors.clone_from(&scene.doors);
    }
}
