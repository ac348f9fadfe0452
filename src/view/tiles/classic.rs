//! The classic game from above.

use glam::{DVec2, IVec2, Vec2, vec2};

use super::board_camera::BoardCamera;
use super::{clock, particles};
use crate::format::board::Marker;
use crate::game::classic::{Classic, FIRE_TIME, FUSE_TIME, Walker};
use crate::game::events::EventKind;
use crate::grid::center;
use crate::render::scene::{Color, WHITE};
use crate::view::Framing;
use crate::view::noise::random;
use crate::view::pen::{ACCENT, Align, Pen, Rect, TEXT};
use crate::view::sheets::{Sheets, Strip};
use crate::{Game, Outcome};

const BACKDROP: Color = [16, 22, 18, 255];
/// In ticks. The rules step at once, and the picture catches up.
const STEP_TIME: f32 = 7.0;
/// In units.
const BAR_HEIGHT: f32 = 22.0;

pub(super) struct ClassicArt {
    floor: Strip,
    wall: Strip,
    hero: Strip,
    enemy: Strip,
    gem: Strip,
    exit: Strip,
    bomb: Strip,
    fire: Strip,
}

/// Where a walker is drawn.
pub(super) fn glide(walker: &Walker, game: &Game, classic: &Classic, blend: f32) -> DVec2 {
    let since = (classic.time - walker.stepped_at).saturating_add(game.overtime) as f32 + blend;
    center(walker.cell)
        - walker.last_step.as_dvec2() * f64::from((1.0 - since / STEP_TIME).max(0.0))
}

/// Shut, two of opening, open.
pub(super) fn exit_frame(game: &Game, classic: &Classic) -> u32 {
    let opening = game
        .events
        .latest(EventKind::ExitOpens)
        .map_or(3, |event| (1 + event.age / 8).min(3));
    if classic.collectibles.left > 0 {
        0
    } else {
        opening
    }
}

impl ClassicArt {
    pub fn new(sheets: &mut Sheets) -> Self {
        let [floor, wall, hero, enemy, gem, exit, bomb, fire] = [
            "floor", "wall", "hero", "enemy", "gem", "exit", "bomb", "fire",
        ]
        .map(|name| sheets.strip(&format!("classic/{name}.png"), 32));
        Self {
            floor,
            wall,
            hero,
            enemy,
            gem,
            exit,
            bomb,
            fire,
        }
    }

    /// Returns the colour behind it all.
    pub fn draw(
        &self,
        game: &Game,
        classic: &Classic,
        framing: &Framing,
        hud: bool,
        pen: &mut Pen<'_>,
    ) -> Color {
        let (board, clock) = (&classic.board, clock(game, framing));
        let hero = glide(&classic.player, game, classic, framing.blend);
        let room = Rect {
            max: pen.screen.max - vec2(0.0, if hud { BAR_HEIGHT * pen.unit } else { 0.0 }),
            ..pen.screen
        };
        let board_camera = BoardCamera::new(board.squares.size(), room, hero);
        for cell in board_camera.visible() {
            let luck = random(cell.x as u32, cell.y as u32);
            board_camera.sprite(
                pen,
                self.floor.frame(
                    [0.46, 0.92, 0.97]
                        .into_iter()
                        .filter(|&limit| luck > limit)
                        .count() as u32,
                ),
                center(cell),
            );
            if board.is_solid(cell) {
                board_camera.autotile(pen, &self.wall, cell, |other| {
                    board.squares.contains(other) && board.is_solid(other)
                });
            } else if classic.collectibles.lies_at(cell) {
                board_camera.sprite(pen, self.gem.looped(clock / 7.0 + 6.0 * luck), center(cell));
            } else if board.at(cell).marker == Marker::Exit {
                board_camera.sprite(
                    pen,
                    self.exit.frame(exit_frame(game, classic)),
                    center(cell),
                );
            }
        }
        if let Some((cell, age)) = classic.bomb {
            board_camera.sprite(pen, self.bomb.during(age, FUSE_TIME), center(cell));
        }
        for (enemy, index) in classic.enemies.iter().zip(0u16..) {
            board_camera.sprite(
                pen,
                self.enemy.looped(clock / 9.0 + f32::from(index)),
                glide(enemy, game, classic, framing.blend),
            );
        }
        board_camera.sprite(pen, self.hero.frame(hero_frame(game, classic)), hero);
        let heart = game
            .events
            .latest(EventKind::Blast)
            .filter(|blast| blast.age < FIRE_TIME)
            .map(|blast| (blast.position, blast.age));
        for (middle, age) in classic
            .flames()
            .map(|(cell, age)| (center(cell), age))
            .chain(heart)
        {
            board_camera.sprite(pen, self.fire.during(age, FIRE_TIME), middle);
        }
        particles::draw(&game.events, framing.blend, &board_camera, pen);
        BACKDROP
    }

    pub fn draw_bar(&self, classic: &Classic, pen: &mut Pen<'_>) {
        let (unit, collectibles) = (pen.unit, &classic.collectibles);
        let bar = Rect {
            min: vec2(0.0, pen.screen.max.y - BAR_HEIGHT * unit),
            ..pen.screen
        };
        pen.fill(bar, BACKDROP);
        let line = bar.center() - vec2(0.0, 4.0 * unit);
        pen.text(
            &format!("Moves {}", classic.moves),
            line - vec2(16.0 * unit, 0.0),
            Align::Right,
            TEXT,
        );
        pen.image(
            self.gem.frame(0),
            Rect::around(
                bar.center() + vec2(16.0 * unit, 0.0),
                Vec2::splat(16.0 * unit),
            ),
            WHITE,
        );
        let (text, color) = match collectibles.left {
            0 => ("The exit is open".into(), ACCENT),
            left => (
                format!("{} of {}", collectibles.total - left, collectibles.total),
                TEXT,
            ),
        };
        pen.text(&text, line + vec2(28.0 * unit, 0.0), Align::Left, color);
    }
}

/// Four frames for each of down, up, left and right, and then four of being knocked out.
fn hero_frame(game: &Game, classic: &Classic) -> u32 {
    if classic.outcome == Outcome::Lost {
        return 16 + (game.overtime / 8).min(3);
    }
    let way = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::X]
        .iter()
        .position(|&way| way == classic.player.last_step);
    let is_walking =
        classic.moves > 0 && ((classic.time - classic.player.stepped_at) as f32) < STEP_TIME;
    way.map_or(0, |way| 4 * (way as u32 + 1))
        + if is_walking {
            1 + 2 * (classic.moves % 2)
        } else {
            0
        }
}
