//! The platformer on screen.

use cub3d_format::board::{Board, Marker, Material, Square};
use cub3d_format::grid::{SIDES, center};
use cub3d_game::celeste::{Celeste, Course, TILE};
use cub3d_render::scene::{Color, WHITE};
use glam::{DVec2, IVec2, Vec2, dvec2, vec2};

use super::board_camera::BoardCamera;
use super::weather::Weather;
use super::{FRAME_SIDE, TileFrame, particles};
use crate::view::caption::{Caption, caption, stopwatch};
use crate::view::pen::{Align, MUTED, Pen, Rect, TEXT};
use crate::view::sheets::{Sheets, Strip};

const BACKDROP: Color = [10, 10, 22, 255];
/// The tint of an object that is inactive.
const INACTIVE: Color = [255, 255, 255, 70];

/// In ticks per frame.
const BERRY_PACE: f32 = 10.0;
const FLAG_PACE: f32 = 8.0;
const REFILL_PACE: f32 = 8.0;
const RUN_PACE: f32 = 5.0;
/// A refill's bob: ticks per radian, and the amplitude as the divisor of a cell.
const BOB_PACE: f32 = 32.0;
const BOB_PARTS: f64 = 12.0;
/// A platform's middle, in cells from its corner.
const PLATFORM_MIDDLE: DVec2 = dvec2(1.0, 0.25);
const SPIKE_FRAMES: u8 = 4;

// The frames of the climber, and of her hair.
const STANDING: u32 = 0;
const RUNNING: u32 = 1;
const RUNNING_FRAMES: u32 = 4;
const RISING: u32 = 5;
const FALLING: u32 = 6;
const SLIDING: u32 = 7;
const LOOKING_UP: u32 = 8;
const CROUCHING: u32 = 9;

/// For each afterimage of a dash: how many ticks it lags behind the climber, and its tint.
const AFTERIMAGES: [(usize, Color); 3] = [
    (5, [120, 190, 255, 30]),
    (3, [120, 190, 255, 70]),
    (1, [120, 190, 255, 110]),
];

const HAIR_LOCKS: u8 = 4;
/// In cells, behind the climber and down: where the hair starts, and how much farther each lock
/// hangs.
const HAIR_ROOT: DVec2 = dvec2(0.24, -0.16);
const LOCK_STEP: DVec2 = dvec2(0.04, 0.075);
/// In cells: how much farther each lock may trail than the lock before it.
const LOCK_SLACK: f64 = 0.13;
/// In texels: the hair's width at its root, and how much less at each lock.
const HAIR_WIDTH: u8 = 15;
const LOCK_TAPER: u8 = 2;

// All of these are in units, and the places are from the middle of the bar.
const BAR_HEIGHT: f32 = 20.0;
const ICON_SIDE: f32 = 16.0;
const ICON_AT: Vec2 = vec2(-108.0, 0.0);
const BERRIES_AT: Vec2 = vec2(-98.0, 0.0);
const TIME_AT: Vec2 = vec2(-40.0, 0.0);
const DEATHS_AT: Vec2 = vec2(44.0, 0.0);

pub(super) struct CelesteArt {
    weather: Weather,
    rock: Strip,
    ice: Strip,
    back_rock: Strip,
    spikes: Strip,
    scenery: Strip,
    climber: Strip,
    hair: Strip,
    tuft: Strip,
    berry: Strip,
    flag: Strip,
    secret: Strip,
    spring: Strip,
    refill: Strip,
    platform: Strip,
}

/// The middle, in cells, of a 32x32 picture whose top left corner is at a pixel.
fn middle_of(corner: DVec2) -> DVec2 {
    corner / f64::from(TILE) + 0.5
}

impl CelesteArt {
    pub fn new(sheets: &mut Sheets) -> Self {
        let weather = Weather::new(sheets);
        let mut strip =
            |name: &str, width: u32| sheets.strip(&format!("celeste/{name}.png"), width);
        Self {
            weather,
            rock: strip("rock", FRAME_SIDE),
            ice: strip("ice", FRAME_SIDE),
            back_rock: strip("backrock", FRAME_SIDE),
            spikes: strip("spikes", FRAME_SIDE),
            scenery: strip("scenery", FRAME_SIDE),
            climber: strip("climber", FRAME_SIDE),
            hair: strip("hair", FRAME_SIDE),
            berry: strip("berry", FRAME_SIDE),
            flag: strip("flag", FRAME_SIDE),
            spring: strip("spring", FRAME_SIDE),
            refill: strip("refill", FRAME_SIDE),
            tuft: strip("tuft", FRAME_SIDE / 2),
            secret: strip("secret", 2 * FRAME_SIDE),
            platform: strip("platform", 2 * FRAME_SIDE),
        }
    }

    /// Returns the background colour.
    pub fn draw(&self, celeste: &Celeste, moment: &TileFrame<'_>, pen: &mut Pen<'_>) -> Color {
        let course = &celeste.course;
        let clock = moment.clock;
        let climber = climber_middle(celeste, moment);
        let bar_height = BAR_HEIGHT * pen.unit;
        let room = moment.room_above_bar(pen.screen, bar_height);
        let camera = BoardCamera::new(course.board.squares.size(), room, climber);

        self.weather.draw_sky(clock, &camera, pen);
        for cell in camera.visible() {
            self.draw_terrain(&course.board, cell, &camera, pen);
        }
        for cell in camera.visible() {
            self.draw_marker(course, cell, clock, &camera, pen);
        }
        for corner in course.freed_berries() {
            self.draw_berry(corner, clock, &camera, pen);
        }
        for corner in course.platforms() {
            let middle = corner.as_dvec2() / f64::from(TILE) + PLATFORM_MIDDLE;
            camera.sprite(pen, self.platform.frame(0), middle);
        }
        self.draw_climber(celeste, climber, clock, &camera, pen);
        particles::draw(&moment.game.events, moment.viewport.blend, &camera, pen);
        Weather::draw_snow(clock, &camera, pen);
        camera.mask(pen, BACKDROP);
        if moment.shows_hud() {
            let y = camera.window.max.y + bar_height / 2.0;
            self.draw_bar(celeste, vec2(pen.screen.center().x, y), pen);
        }
        BACKDROP
    }

    /// Edges depend on the neighbours, not on which of its material's ids a cell has.
    fn draw_terrain(&self, board: &Board, cell: IVec2, camera: &BoardCamera, pen: &mut Pen<'_>) {
        let terrain = |cell: IVec2| nearest_square(board, cell).terrain;
        if is_cave(board, cell) {
            let hides_sky = |other| is_cave(board, other) || terrain(other).is_solid();
            camera.autotile(pen, &self.back_rock, cell, hides_sky);
        }
        let material = terrain(cell).material();
        let is_same = |other| terrain(other).material() == material;
        match material {
            Material::Rock => camera.autotile(pen, &self.rock, cell, is_same),
            Material::Ice => camera.autotile(pen, &self.ice, cell, is_same),
            Material::Spikes(_) => {
                let frame = terrain(cell).0 % SPIKE_FRAMES;
                camera.sprite(pen, self.spikes.frame(frame.into()), center(cell));
            }
            Material::Scenery(frame) => {
                camera.sprite(pen, self.scenery.frame(frame.into()), center(cell));
            }
            Material::Empty | Material::BackRock => {}
        }
    }

    fn draw_marker(
        &self,
        course: &Course,
        cell: IVec2,
        clock: f32,
        camera: &BoardCamera,
        pen: &mut Pen<'_>,
    ) {
        let middle = center(cell);
        let is_present = course.is_present(cell);
        match course.board.at(cell).marker {
            Marker::Exit => {
                let works = course.board.hex || course.collected == course.berry_count;
                let tint = if works { WHITE } else { INACTIVE };
                let flag = self.flag.looped(clock / FLAG_PACE);
                camera.turned(pen, flag, middle, IVec2::X, tint);
            }
            Marker::Collectible if is_present => {
                self.draw_berry(course.berry(cell), clock, camera, pen);
            }
            Marker::SecretWall if is_present => {
                camera.sprite(pen, self.secret.frame(0), middle + 0.5);
            }
            Marker::Spring => {
                let frame = if is_present { 0 } else { 1 };
                camera.sprite(pen, self.spring.frame(frame), middle);
            }
            Marker::Refill => {
                let bob = dvec2(0.0, f64::from((clock / BOB_PACE).sin()) / BOB_PARTS);
                let tint = if is_present { WHITE } else { INACTIVE };
                let refill = self.refill.looped(clock / REFILL_PACE);
                camera.turned(pen, refill, middle + bob, IVec2::X, tint);
            }
            _ => {}
        }
    }

    fn draw_berry(&self, corner: DVec2, clock: f32, camera: &BoardCamera, pen: &mut Pen<'_>) {
        let berry = self.berry.looped(clock / BERRY_PACE);
        camera.sprite(pen, berry, middle_of(corner));
    }

    fn draw_climber(
        &self,
        celeste: &Celeste,
        middle: DVec2,
        clock: f32,
        camera: &BoardCamera,
        pen: &mut Pen<'_>,
    ) {
        let frame = climber_frame(celeste, clock);
        let body = self.climber.frame(frame);
        let way = IVec2::X * celeste.climber.facing;
        if celeste.climber.dash_timer > 0 {
            for (ticks, tint) in AFTERIMAGES {
                camera.turned(pen, body, middle + lag(celeste, ticks), way, tint);
            }
        }
        self.draw_locks(celeste, middle, camera, pen);
        camera.turned(pen, body, middle, way, WHITE);
        camera.turned(
            pen,
            self.hair.frame(frame),
            middle,
            way,
            hair_color(celeste),
        );
    }

    /// Draws the hair that trails behind the climber, starting at its tip.
    fn draw_locks(
        &self,
        celeste: &Celeste,
        middle: DVec2,
        camera: &BoardCamera,
        pen: &mut Pen<'_>,
    ) {
        let backwards = dvec2(-f64::from(celeste.climber.facing), 1.0);
        for lock in (1..=HAIR_LOCKS).rev() {
            let hang = backwards * (HAIR_ROOT + LOCK_STEP * f64::from(lock));
            let trail = lag(celeste, lock.into()).clamp_length_max(LOCK_SLACK * f64::from(lock));
            let at = camera.to_screen(middle + hang + trail);
            let side = f32::from(HAIR_WIDTH - LOCK_TAPER * lock) * camera.zoom;
            let rect = Rect::around(at, Vec2::splat(side));
            pen.image(self.tuft.frame(0), rect, hair_color(celeste));
        }
    }

    fn draw_bar(&self, celeste: &Celeste, middle: Vec2, pen: &mut Pen<'_>) {
        let unit = pen.unit;
        let icon = Rect::around(middle + ICON_AT * unit, Vec2::splat(ICON_SIDE * unit));
        pen.image(self.berry.frame(0), icon, WHITE);

        let mut write = |text: Caption, at: Vec2, color: Color| {
            pen.text(&text, middle + at * unit, Align::Left, color);
        };
        let course = &celeste.course;
        let berries = caption(format_args!("{}/{}", course.collected, course.berry_count));
        write(berries, BERRIES_AT, TEXT);
        write(stopwatch(celeste.time.into()), TIME_AT, TEXT);
        write(
            caption(format_args!("Deaths {}", celeste.deaths)),
            DEATHS_AT,
            MUTED,
        );
    }
}

/// The square at a cell, clamped to the board's edges.
fn nearest_square(board: &Board, cell: IVec2) -> Square {
    board.at(cell.clamp(IVec2::ZERO, board.squares.size() - 1))
}

fn is_cave(board: &Board, cell: IVec2) -> bool {
    let material = |cell: IVec2| nearest_square(board, cell).terrain.material();
    let is_back = |cell: IVec2| material(cell) == Material::BackRock;
    if is_back(cell) {
        return true;
    }
    // Spikes and markers have no background of their own, so they take that of the cave that they
    // stand in.
    let has_marker = nearest_square(board, cell).marker != Marker::None;
    let is_occupied = has_marker || material(cell) != Material::Empty;
    is_occupied && SIDES.iter().filter(|&&side| is_back(cell + side)).count() >= 2
}

/// Where the climber is drawn, in cells.
fn climber_middle(celeste: &Celeste, moment: &TileFrame<'_>) -> DVec2 {
    let is_over = moment.game.ticks_since_end > 0;
    let blend = if is_over { 1.0 } else { moment.viewport.blend };
    let before = celeste.trail[0].as_dvec2();
    middle_of(before.lerp(celeste.climber.at.as_dvec2(), blend.into()))
}

/// The offset in cells from the climber's position to where she was `ticks` ago.
fn lag(celeste: &Celeste, ticks: usize) -> DVec2 {
    (celeste.trail[ticks] - celeste.trail[0]).as_dvec2() / f64::from(TILE)
}

fn climber_frame(celeste: &Celeste, clock: f32) -> u32 {
    let climber = &celeste.climber;
    if climber.grounded {
        return match climber.steering {
            IVec2::ZERO => STANDING,
            IVec2::NEG_Y => LOOKING_UP,
            IVec2::Y => CROUCHING,
            _ => RUNNING + (clock / RUN_PACE) as u32 % RUNNING_FRAMES,
        };
    }
    let is_falling = climber.speed.y > 0.0;
    if is_falling && climber.is_sliding(&celeste.course) {
        SLIDING
    } else if is_falling {
        FALLING
    } else {
        RISING
    }
}

/// The hair's colour shows how many dashes are left.
fn hair_color(celeste: &Celeste) -> Color {
    match celeste.climber.dashes {
        0 => [84, 170, 255, 255],
        1 => [240, 62, 72, 255],
        _ => [84, 226, 110, 255],
    }
}
