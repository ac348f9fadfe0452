//! Which cells of the light map have to be worked out again, and with which lights.
//!
//! The light map covers a window of cells round the camera, and wraps, so that moving keeps what is
//! still inside. A cell is *baked* from the level's own lights, and again only when a door has
//! moved between it and a light, its own floor has moved, or a lamp has been lit or put out.
//! Flashes are added on top for the frames that they last. So a still level costs nothing, however
//! many lights it has.
//!
//! A cell in view is always brought up to date, so a picture never depends on the frames before it.
//! A few others are baked ahead in each frame, so that turning round causes no stall.

mod changes;
mod jobs;
mod seen;

use cub3d_format::grid::{Grid, center, positions};
use glam::IVec2;

use self::changes::{BakedState, is_lit};
pub use self::jobs::{CellJob, CellLight, LightJobs};
use self::seen::Seen;
use crate::light::{FULLY_COVERED, WINDOW, Window};
use crate::packed_maze::PackedMaze;
use crate::rays::GRID_BORDER;
use crate::scene::{Flash, Scene};

/// In cells: the margin around the view that counts as in view.
const VIEW_MARGIN: f32 = 2.0;
/// One cell is baked ahead for so many pixels of a frame, which adds about a tenth to its cost.
const PIXELS_PER_CELL_AHEAD: u32 = 100_000;

/// What must be done before a cell is shown.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Need {
    Nothing,
    Relight,
    Bake,
}

/// One place in the window.
#[derive(Clone, Copy)]
struct Held {
    cell: IVec2,
    need: Need,
}

/// What the light map of one level holds.
pub struct Lighting {
    window: Window,
    held: Grid<Held>,
    /// The cells in the window: from the first (inclusive) to the second (exclusive).
    covered: (IVec2, IVec2),
    /// The covered cells that need something.
    pending: Vec<IVec2>,
    state: BakedState,
    flashes: Vec<Flash>,
    /// Only for scenes with `bakes_only_what_shows`.
    seen: Option<Box<Seen>>,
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

/// The cells of the map and its border that the window holds.
fn covered(scene: &Scene) -> (IVec2, IVec2) {
    let maze = &scene.assets.maze;
    let (min, max) = (-GRID_BORDER, maze.cells.size() - GRID_BORDER);
    if maze.cells.size().max_element() <= WINDOW {
        return (min, max);
    }
    let centre = centre(scene);
    (
        min.max(centre - WINDOW / 2 + 1),
        max.min(centre + WINDOW / 2),
    )
}

/// Whether one light map can serve both scenes at once.
#[cfg(feature = "gpu")]
pub(crate) fn are_lit_alike(a: &Scene, b: &Scene) -> bool {
    std::sync::Arc::ptr_eq(&a.assets, &b.assets)
        && (&a.doors, &a.floors, &a.circuits) == (&b.doors, &b.floors, &b.circuits)
        && a.flashes == b.flashes
        && covered(a) == covered(b)
}

/// Returns a test of whether a cell may show. With a mirror or a portal ahead any cell may, since
/// the search for their views misses the narrowest.
fn field_of(scene: &Scene) -> impl Fn(IVec2) -> bool {
    let camera = scene.camera;
    let spread = scene.size.x as f32 / 2.0 / camera.focal_across();
    let margin = VIEW_MARGIN * spread.hypot(1.0);
    let has_bounce = scene.may_show_anywhere();
    move |cell| {
        let offset = (center(cell) - camera.position).as_vec2();
        has_bounce
            || offset.perp_dot(camera.forward).abs() < offset.dot(camera.forward) * spread + margin
    }
}

impl Lighting {
    pub fn new(maze: &PackedMaze) -> Self {
        let window = Window::of(maze);
        let nothing = Held {
            cell: IVec2::MIN,
            need: Need::Bake,
        };
        Self {
            window,
            held: window.grid(nothing),
            covered: Default::default(),
            pending: Vec::new(),
            state: BakedState::default(),
            flashes: Vec::new(),
            seen: None,
        }
    }

    /// Adds to `jobs` what the light map needs for a scene of its level, and takes that as done.
    pub fn plan(&mut self, scene: &Scene, jobs: &mut LightJobs) {
        if scene.backdrop.is_some() {
            return;
        }
        self.follow(scene);
        self.cover(covered(scene));
        let mut ahead = scene.size.element_product() / PIXELS_PER_CELL_AHEAD;
        let mut seen = None;
        if scene.bakes_only_what_shows {
            let new = || Box::new(Seen::new(self.window));
            let found = self.seen.get_or_insert_with(new);
            found.find(scene);
            seen = Some(found);
            ahead = 0;
        }
        let is_in_field = field_of(scene);
        self.pending.retain(|&cell| {
            let held = &mut self.held[self.window.place(cell)];
            let shows = seen.as_ref().is_none_or(|seen| seen.has(cell)) && is_in_field(cell);
            if !shows {
                if held.need != Need::Bake || ahead == 0 {
                    return true;
                }
                ahead -= 1;
            }
            add_jobs(scene, *held, jobs);
            held.need = Need::Nothing;
            false
        });
    }

    /// Moves the window. The cells that leave it are forgotten.
    fn cover(&mut self, covered: (IVec2, IVec2)) {
        if self.covered == covered {
            return;
        }
        let (min, max) = std::mem::replace(&mut self.covered, covered);
        for cell in rectangle(min, max) {
            if cell.cmplt(covered.0).any() || cell.cmpge(covered.1).any() {
                self.held[self.window.place(cell)].need = Need::Bake;
            }
        }
        self.pending.clear();
        self.pending.reserve(self.held.cells().len());
        for cell in rectangle(covered.0, covered.1) {
            let held = &mut self.held[self.window.place(cell)];
            if held.cell != cell {
                *held = Held {
                    cell,
                    need: Need::Bake,
                };
            }
            if held.need != Need::Nothing {
                self.pending.push(cell);
            }
        }
    }

    /// Marks the cells whose light differs between the last scene and this one.
    fn follow(&mut self, scene: &Scene) {
        let mut raise = |cell: IVec2, need: Need| {
            let held = &mut self.held[self.window.place(cell)];
            if held.cell == cell && held.need < need {
                if held.need == Need::Nothing {
                    self.pending.push(cell);
                }
                held.need = need;
            }
        };
        let mut outdate = |cell| raise(cell, Need::Bake);
        let has_changed = self.state.follow(scene, self.covered, &mut outdate);
        if has_changed || self.flashes != scene.flashes {
            for flash in self.flashes.iter().chain(&scene.flashes) {
                let middle = flash.position.floor().as_ivec2();
                square(middle, flash.lamp.radius as i32 + 1)
                    .filter(|&cell| flash_on(cell, flash).reaches())
                    .for_each(|cell| raise(cell, Need::Relight));
            }
            self.flashes.clone_from(&scene.flashes);
        }
    }
}

fn flash_on(cell: IVec2, flash: &Flash) -> CellLight {
    CellLight::new(cell, flash.position, flash.height, flash.lamp)
}

fn add_jobs(scene: &Scene, Held { cell, need }: Held, jobs: &mut LightJobs) {
    let maze = &scene.assets.maze;
    if need == Need::Bake {
        let terrain = maze.terrain.as_ref();
        let height = |at| terrain.map_or(0.0, |terrain| terrain.lamp_height(at));
        let lamps = maze
            .lamps_near(cell)
            .filter(|it| is_lit(it, &scene.circuits))
            .map(|it| CellLight::new(cell, center(it.cell), height(it.cell), it.lamp));
        let job = jobs.job(cell, lamps);
        jobs.bakes.push(job);
    }
    let job = jobs.job(cell, scene.flashes.iter().map(|it| flash_on(cell, it)));
    jobs.relights.push(job);
}
