//! The maze chase from above.

use cub3d_format::board::Marker;
use cub3d_format::grid::{SIDES, center};
use cub3d_game::pacman::{Arcade, DEATH_TIME, GhostMode, Pacman, Runner};
use cub3d_render::scene::{Color, WHITE};
use glam::{IVec2, Vec2, vec2};

use super::board_camera::BoardCamera;
use super::{FRAME_SIDE, TileFrame};
use crate::view::pen::{Pen, Rect};
use crate::view::sheets::{ONE_FRAME, Sheets, Strip};

const BACKDROP: Color = [0, 0, 0, 255];
const GHOST_COLORS: usize = 7;
/// A ghost of one colour has this many frames for each way that it can look.
const RIPPLE_FRAMES: usize = 2;
const SWIRL_FRAMES: u32 = 3;
const CHOMP_FRAMES: f32 = 4.0;
const RESTING_FRAME: u32 = 1;
/// In ticks per frame.
const RIPPLE_PACE: f32 = 8.0;
const SWIRL_PACE: f32 = 6.0;
/// In ticks. Twice a second: faster would be hard on some eyes.
const FLASH_PERIOD: f32 = 30.0;
const FLASH_TIME: f32 = 12.0;
/// In cells. A dot is drawn until its eater is this near.
const BITE_REACH: f64 = 0.3;
/// A power pellet is drawn as a dot scaled by this.
pub(super) const PELLET_SCALE: f32 = 2.5;

/// In texels. The two places are from the middle of the footer.
const DIGIT_WIDTH: u32 = 16;
const FOOTER_HEIGHT: f32 = 52.0;
const LOGO_AT: Vec2 = vec2(-48.0, 0.0);
const SCORE_AT: Vec2 = vec2(124.0, 0.0);
/// The spacing of the spare-life icons, and of the first one's middle from the score's right end.
const LIFE_PITCH: f32 = 22.0;
const LIFE_SIDE: f32 = 20.0;
const MAX_LIVES_SHOWN: u32 = 5;
const MIN_DIGITS: u32 = 4;
/// In units: how far above the screen's edge the score is, without a footer.
const LONE_SCORE_HEIGHT: f32 = 16.0;

pub(super) struct PacmanArt {
    wall: Strip,
    muncher: Strip,
    death: Strip,
    ghost: Strip,
    panic: Strip,
    dot: Strip,
    exit: Strip,
    digits: Strip,
    logo: Strip,
}

/// A ghost's picture: its frame in the strip of ghosts, or in that of panic while it flashes.
pub(super) enum GhostFrame {
    Calm(u32),
    Flashing(u32),
    /// The ghost has been eaten.
    Gone,
}

pub(super) fn ghost_frame(pacman: &Pacman, index: usize, looking: IVec2, clock: f32) -> GhostFrame {
    let ripple = (clock / RIPPLE_PACE) as u32 % RIPPLE_FRAMES as u32;
    let is_flash = clock % FLASH_PERIOD < FLASH_TIME;
    let is_pale = match pacman.mode(index) {
        GhostMode::Hunting => pacman.is_panic() && is_flash,
        GhostMode::Frightened => {
            !is_flash || !pacman.arcade.as_ref().is_some_and(Arcade::is_fright_ending)
        }
        GhostMode::Eaten(_) => return GhostFrame::Gone,
    };
    if is_pale {
        return GhostFrame::Flashing(ripple);
    }
    // A ghost that stands still looks down.
    let looking = if SIDES.contains(&looking) {
        looking
    } else {
        IVec2::Y
    };
    let way = SIDES.iter().take_while(|&&side| side != looking).count();
    let color = index % GHOST_COLORS;
    let first = (color * SIDES.len() + way) * RIPPLE_FRAMES;
    GhostFrame::Calm(first as u32 + ripple)
}

/// The exit has one shut frame, followed by its swirling frames.
pub(super) fn exit_frame(pacman: &Pacman, clock: f32) -> u32 {
    if pacman.collectibles.left > 0 {
        0
    } else {
        1 + (clock / SWIRL_PACE) as u32 % SWIRL_FRAMES
    }
}

/// Everything stands still once the chase is over.
pub(super) fn motion_blend(pacman: &Pacman, moment: &TileFrame<'_>) -> f32 {
    if pacman.dying.is_some() || moment.game.ticks_since_end > 0 {
        0.0
    } else {
        moment.viewport.blend
    }
}

impl PacmanArt {
    pub fn new(sheets: &mut Sheets) -> Self {
        let mut strip = |name: &str, width: u32| sheets.strip(&format!("pacman/{name}.png"), width);
        Self {
            wall: strip("wall", FRAME_SIDE),
            muncher: strip("muncher", FRAME_SIDE),
            death: strip("death", FRAME_SIDE),
            ghost: strip("ghost", FRAME_SIDE),
            panic: strip("panic", FRAME_SIDE),
            dot: strip("dot", FRAME_SIDE),
            exit: strip("exit", FRAME_SIDE),
            digits: strip("digits", DIGIT_WIDTH),
            logo: strip("logo", ONE_FRAME),
        }
    }

    /// Returns the background colour.
    pub fn draw(&self, pacman: &Pacman, moment: &TileFrame<'_>, pen: &mut Pen<'_>) -> Color {
        let blend = motion_blend(pacman, moment);
        let footer_scale = (pen.unit / 2.0).floor().max(1.0);
        let room = moment.room_above_bar(pen.screen, FOOTER_HEIGHT * footer_scale);
        let focus = pacman.leader().position(blend);
        let camera = BoardCamera::whole(pacman.board.squares.size(), room, focus);
        self.draw_cells(pacman, moment.clock, &camera, pen);
        for muncher in &pacman.pacmen {
            self.draw_muncher(pacman, muncher, blend, &camera, pen);
        }
        for (index, ghost) in pacman.ghosts.iter().enumerate() {
            let patch = match ghost_frame(pacman, index, ghost.heading, moment.clock) {
                GhostFrame::Calm(frame) => self.ghost.frame(frame),
                GhostFrame::Flashing(frame) => self.panic.frame(frame),
                GhostFrame::Gone => continue,
            };
            camera.sprite(pen, patch, ghost.position(blend));
        }
        if moment.shows_hud() {
            self.draw_footer(pacman, camera.window.max.y, footer_scale, pen);
        }
        BACKDROP
    }

    fn draw_cells(&self, pacman: &Pacman, clock: f32, camera: &BoardCamera, pen: &mut Pen<'_>) {
        let board = &pacman.board;
        let is_wall = |cell| board.squares.contains(cell) && board.is_solid(cell);
        let exit = self.exit.frame(exit_frame(pacman, clock));
        for cell in camera.visible() {
            if board.is_solid(cell) {
                camera.autotile(pen, &self.wall, cell, is_wall);
            } else if pacman.collectibles.lies_at(cell) {
                self.draw_dot(pacman, cell, camera, pen);
            } else if board.at(cell).marker == Marker::Exit {
                camera.sprite(pen, exit, center(cell));
            }
        }
    }

    fn draw_dot(&self, pacman: &Pacman, cell: IVec2, camera: &BoardCamera, pen: &mut Pen<'_>) {
        let patch = self.dot.frame(0);
        if pacman
            .arcade
            .as_ref()
            .is_some_and(|arcade| arcade.is_pellet(cell))
        {
            camera.enlarged(pen, patch, center(cell), PELLET_SCALE);
        } else {
            camera.sprite(pen, patch, center(cell));
        }
    }

    fn draw_muncher(
        &self,
        pacman: &Pacman,
        muncher: &Runner,
        blend: f32,
        camera: &BoardCamera,
        pen: &mut Pen<'_>,
    ) {
        let to_go = muncher.remaining(blend);
        if muncher.eating && to_go > BITE_REACH {
            self.draw_dot(pacman, muncher.cell, camera, pen);
        }
        let patch = match pacman.dying {
            Some(ticks) => self.death.during(ticks, DEATH_TIME),
            None if to_go > 0.0 => self.muncher.looped(CHOMP_FRAMES * (1.0 - to_go as f32)),
            None => self.muncher.frame(RESTING_FRAME),
        };
        let has_not_moved = to_go <= 0.0 && muncher.heading == IVec2::ZERO;
        let way = if pacman.dying.is_some() || has_not_moved {
            IVec2::X
        } else {
            muncher.heading
        };
        camera.turned(pen, patch, muncher.position(blend), way, WHITE);
    }

    fn draw_footer(&self, pacman: &Pacman, top: f32, scale: f32, pen: &mut Pen<'_>) {
        let size = vec2(pen.screen.max.x, FOOTER_HEIGHT * scale);
        let footer = Rect::at(vec2(0.0, top), size);
        pen.fill(footer, BACKDROP);
        let logo = self.logo.frame(0);
        let logo_size = logo.size.as_vec2() * scale;
        let logo_rect = Rect::around(footer.center() + LOGO_AT * scale, logo_size);
        pen.image(logo, logo_rect, WHITE);
        self.draw_score(pacman, footer.center() + SCORE_AT * scale, scale, pen);
    }

    /// For the first-person view, which has no footer.
    pub fn draw_lone_score(&self, pacman: &Pacman, pen: &mut Pen<'_>) {
        let y = pen.screen.max.y - LONE_SCORE_HEIGHT * pen.unit;
        self.draw_score(pacman, vec2(pen.screen.center().x, y), pen.unit, pen);
    }

    /// `middle` is the middle of the score's first four digits. The spare lives follow the last
    /// digit.
    fn draw_score(&self, pacman: &Pacman, middle: Vec2, scale: f32, pen: &mut Pen<'_>) {
        let size = self.digits.frame(0).size.as_vec2() * scale;
        let digits = (pacman.score.max(1).ilog10() + 1).max(MIN_DIGITS);
        let mut at = middle - vec2(size.x * (MIN_DIGITS - 1) as f32 / 2.0, 0.0);
        for place in (0..digits).rev() {
            let digit = self.digits.frame(pacman.score / 10u32.pow(place) % 10);
            pen.image(digit, Rect::around(at, size), WHITE);
            at.x += size.x;
        }
        let spare = pacman
            .arcade
            .as_ref()
            .map_or(0, |arcade| arcade.lives.saturating_sub(1));
        for _ in 0..spare.min(MAX_LIVES_SHOWN) {
            at.x += LIFE_PITCH * scale;
            let rect = Rect::around(at, Vec2::splat(LIFE_SIDE * scale));
            pen.image(self.muncher.frame(RESTING_FRAME), rect, WHITE);
        }
    }
}
