//! The maze chase from above.

use glam::{IVec2, Vec2, vec2};

use super::board_camera::BoardCamera;
use super::clock;
use crate::Game;
use crate::format::board::Marker;
use crate::game::pacman::{DEATH_TIME, Mover, Pacman};
use crate::grid::{SIDES, center};
use crate::render::scene::{Color, WHITE};
use crate::view::Framing;
use crate::view::pen::{Pen, Rect};
use crate::view::sheets::{Sheets, Strip};

const BACKDROP: Color = [0, 0, 0, 255];
const GHOST_COLORS: usize = 7;
/// In texels.
const FOOTER_HEIGHT: f32 = 52.0;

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
}

pub(super) fn ghost_frame(pacman: &Pacman, index: usize, looking: IVec2, clock: f32) -> GhostFrame {
    let ripple = (clock / 8.0) as u32 % 2;
    // Twice a second: faster would be hard on some eyes.
    if pacman.is_panic() && clock % 30.0 < 12.0 {
        return GhostFrame::Flashing(ripple);
    }
    let way = SIDES.iter().position(|&side| side == looking).unwrap_or(2);
    GhostFrame::Calm((index % GHOST_COLORS * 8 + way * 2) as u32 + ripple)
}

/// One of shut, and then three of swirling.
pub(super) fn exit_frame(pacman: &Pacman, clock: f32) -> u32 {
    if pacman.collectibles.left > 0 {
        0
    } else {
        1 + (clock / 6.0) as u32 % 3
    }
}

/// Everything stands still once the chase is over.
pub(super) fn motion_blend(game: &Game, pacman: &Pacman, framing: &Framing) -> f32 {
    if pacman.dying.is_some() || game.overtime > 0 {
        0.0
    } else {
        framing.blend
    }
}

impl PacmanArt {
    pub fn new(sheets: &mut Sheets) -> Self {
        let [wall, muncher, death, ghost, panic, dot, exit] =
            ["wall", "muncher", "death", "ghost", "panic", "dot", "exit"]
                .map(|name| sheets.strip(&format!("pacman/{name}.png"), 32));
        let (digits, logo) = (
            sheets.strip("pacman/digits.png", 16),
            sheets.strip("pacman/logo.png", u32::MAX),
        );
        Self {
            wall,
            muncher,
            death,
            ghost,
            panic,
            dot,
            exit,
            digits,
            logo,
        }
    }

    /// Returns the colour behind it all.
    pub fn draw(
        &self,
        game: &Game,
        pacman: &Pacman,
        framing: &Framing,
        hud: bool,
        pen: &mut Pen<'_>,
    ) -> Color {
        let (board, clock, blend) = (
            &pacman.board,
            clock(game, framing),
            motion_blend(game, pacman, framing),
        );
        let scale = (pen.unit / 2.0).floor().max(1.0);
        let room = Rect {
            max: pen.screen.max - vec2(0.0, if hud { FOOTER_HEIGHT * scale } else { 0.0 }),
            ..pen.screen
        };
        let board_camera =
            BoardCamera::whole(board.squares.size(), room, pacman.leader().position(blend));
        for cell in board_camera.visible() {
            if board.is_solid(cell) {
                board_camera.autotile(pen, &self.wall, cell, |other| {
                    board.squares.contains(other) && board.is_solid(other)
                });
            } else if pacman.collectibles.lies_at(cell) {
                board_camera.sprite(pen, self.dot.frame(0), center(cell));
            } else if board.at(cell).marker == Marker::Exit {
                board_camera.sprite(
                    pen,
                    self.exit.frame(exit_frame(pacman, clock)),
                    center(cell),
                );
            }
        }
        pacman
            .pacmen
            .iter()
            .for_each(|actor| self.draw_muncher(pacman, actor, blend, &board_camera, pen));
        for (index, ghost) in pacman.ghosts.iter().enumerate() {
            let patch = match ghost_frame(pacman, index, ghost.heading, clock) {
                GhostFrame::Calm(frame) => self.ghost.frame(frame),
                GhostFrame::Flashing(frame) => self.panic.frame(frame),
            };
            board_camera.sprite(pen, patch, ghost.position(blend));
        }
        if hud {
            let footer = Rect::at(
                vec2(0.0, board_camera.window.max.y),
                vec2(pen.screen.max.x, FOOTER_HEIGHT * scale),
            );
            let logo = self.logo.frame(0);
            pen.fill(footer, BACKDROP);
            pen.image(
                logo,
                Rect::around(
                    footer.center() - vec2(48.0 * scale, 0.0),
                    logo.size.as_vec2() * scale,
                ),
                WHITE,
            );
            self.draw_score(
                pacman,
                footer.center() + vec2(124.0 * scale, 0.0),
                scale,
                pen,
            );
        }
        BACKDROP
    }

    fn draw_muncher(
        &self,
        pacman: &Pacman,
        actor: &Mover,
        blend: f32,
        board_camera: &BoardCamera,
        pen: &mut Pen<'_>,
    ) {
        let to_go = actor.remaining(blend);
        if actor.eating && to_go > 0.3 {
            board_camera.sprite(pen, self.dot.frame(0), center(actor.cell));
        }
        let (patch, way) = match pacman.dying {
            Some(ticks) => (self.death.during(ticks, DEATH_TIME), IVec2::X),
            None if to_go > 0.0 => (
                self.muncher.looped(4.0 * (1.0 - to_go as f32)),
                actor.heading,
            ),
            None => (
                self.muncher.frame(1),
                if actor.heading == IVec2::ZERO {
                    IVec2::X
                } else {
                    actor.heading
                },
            ),
        };
        board_camera.turned(pen, patch, actor.position(blend), way, WHITE);
    }

    pub fn draw_score(&self, pacman: &Pacman, middle: Vec2, scale: f32, pen: &mut Pen<'_>) {
        for (place, offset) in [1000, 100, 10, 1].into_iter().zip([-1.5, -0.5, 0.5, 1.5]) {
            let digit = self.digits.frame(pacman.score / place % 10);
            let size = digit.size.as_vec2() * scale;
            pen.image(
                digit,
                Rect::around(middle + vec2(offset * size.x, 0.0), size),
                WHITE,
            );
        }
    }
}
