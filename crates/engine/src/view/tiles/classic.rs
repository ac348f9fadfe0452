//! The classic game from above.

use cub3d_format::board::Marker;
use cub3d_format::grid::center;
use cub3d_game::classic::{Classic, FIRE_TIME, FUSE_TIME, Walker};
use cub3d_game::events::EventKind;
use cub3d_game::{Game, Outcome};
use cub3d_render::scene::{Color, WHITE};
use glam::{DVec2, IVec2, Vec2, vec2};

use super::board_camera::BoardCamera;
use super::{FRAME_SIDE, TileFrame, particles};
use crate::view::caption::caption;
use crate::view::noise::random;
use crate::view::pen::{ACCENT, Align, Pen, Rect, TEXT};
use crate::view::sheets::{Sheets, Strip};

const BACKDROP: Color = [16, 22, 18, 255];
/// The duration of a step's animation, in ticks. The rules move a whole cell at once.
const STEP_TIME: f32 = 7.0;

/// In ticks per frame.
pub(super) const GEM_PACE: f32 = 7.0;
pub(super) const ENEMY_PACE: f32 = 9.0;
const EXIT_PACE: u32 = 8;
const KNOCKOUT_PACE: u32 = 8;
/// In frames: the most that gems are out of step.
const GEM_STAGGER: f32 = 6.0;
/// A cell's floor frame is the number of these that its random roll exceeds, so the last two frames
/// are rare.
const FLOOR_ODDS: [f32; 3] = [0.46, 0.92, 0.97];

/// The exit's frames are shut, two of opening, and open.
const EXIT_SHUT: u32 = 0;
const EXIT_OPEN: u32 = 3;
/// The hero has a row of frames for each of down, up, left and right, and one of being knocked out.
const HERO_ROW: u32 = 4;
const KNOCKED_OUT: u32 = 4 * HERO_ROW;

// All of these are in units.
const BAR_HEIGHT: f32 = 22.0;
const ICON_SIDE: f32 = 16.0;
/// From the middle of the bar.
const MOVES_AT: Vec2 = vec2(-16.0, 0.0);
const ICON_AT: Vec2 = vec2(16.0, 0.0);
const GEMS_AT: Vec2 = vec2(28.0, 0.0);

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
pub(super) fn drawn_position(walker: &Walker, classic: &Classic, moment: &TileFrame<'_>) -> DVec2 {
    let ticks = (classic.time - walker.stepped_at).saturating_add(moment.game.ticks_since_end);
    let since_step = ticks as f32 + moment.viewport.blend;
    let to_go = (1.0 - since_step / STEP_TIME).max(0.0);
    center(walker.cell) - walker.last_step.as_dvec2() * f64::from(to_go)
}

pub(super) fn exit_frame(game: &Game, classic: &Classic) -> u32 {
    if classic.collectibles.left > 0 {
        return EXIT_SHUT;
    }
    match game.events.latest(EventKind::ExitOpens) {
        Some(opening) => (1 + opening.age / EXIT_PACE).min(EXIT_OPEN),
        None => EXIT_OPEN,
    }
}

impl ClassicArt {
    pub fn new(sheets: &mut Sheets) -> Self {
        let mut strip = |name: &str| sheets.strip(&format!("classic/{name}.png"), FRAME_SIDE);
        Self {
            floor: strip("floor"),
            wall: strip("wall"),
            hero: strip("hero"),
            enemy: strip("enemy"),
            gem: strip("gem"),
            exit: strip("exit"),
            bomb: strip("bomb"),
            fire: strip("fire"),
        }
    }

    /// Returns the background colour.
    pub fn draw(&self, classic: &Classic, moment: &TileFrame<'_>, pen: &mut Pen<'_>) -> Color {
        let game = moment.game;
        let hero = drawn_position(&classic.player, classic, moment);
        let room = moment.room_above_bar(pen.screen, BAR_HEIGHT * pen.unit);
        let camera = BoardCamera::new(classic.board.squares.size(), room, hero);
        for cell in camera.visible() {
            self.draw_cell(cell, classic, moment, &camera, pen);
        }
        if let Some((cell, age)) = classic.bomb {
            camera.sprite(pen, self.bomb.during(age, FUSE_TIME), center(cell));
        }
        for (enemy, index) in classic.enemies.iter().zip(0u16..) {
            let patch = self
                .enemy
                .looped(moment.clock / ENEMY_PACE + f32::from(index));
            camera.sprite(pen, patch, drawn_position(enemy, classic, moment));
        }
        camera.sprite(pen, self.hero.frame(hero_frame(game, classic)), hero);
        for (cell, age) in classic.flames() {
            camera.sprite(pen, self.fire.during(age, FIRE_TIME), center(cell));
        }
        if let Some(blast) = game.events.latest(EventKind::Blast)
            && blast.age < FIRE_TIME
        {
            camera.sprite(pen, self.fire.during(blast.age, FIRE_TIME), blast.position);
        }
        particles::draw(&game.events, moment.viewport.blend, &camera, pen);
        BACKDROP
    }

    fn draw_cell(
        &self,
        cell: IVec2,
        classic: &Classic,
        moment: &TileFrame<'_>,
        camera: &BoardCamera,
        pen: &mut Pen<'_>,
    ) {
        let board = &classic.board;
        let roll = random(cell.x as u32, cell.y as u32);
        let floor = FLOOR_ODDS.iter().filter(|&&odds| roll > odds).count();
        camera.sprite(pen, self.floor.frame(floor as u32), center(cell));
        if board.is_solid(cell) {
            let is_wall = |other| board.squares.contains(other) && board.is_solid(other);
            camera.autotile(pen, &self.wall, cell, is_wall);
        } else if classic.collectibles.lies_at(cell) {
            let gem = self
                .gem
                .looped(moment.clock / GEM_PACE + GEM_STAGGER * roll);
            camera.sprite(pen, gem, center(cell));
        } else if board.at(cell).marker == Marker::Exit {
            let exit = self.exit.frame(exit_frame(moment.game, classic));
            camera.sprite(pen, exit, center(cell));
        }
    }

    pub fn draw_bar(&self, classic: &Classic, pen: &mut Pen<'_>) {
        let unit = pen.unit;
        let bar = Rect {
            min: vec2(0.0, pen.screen.max.y - BAR_HEIGHT * unit),
            ..pen.screen
        };
        let at = |offset: Vec2| bar.center() + offset * unit;
        pen.fill(bar, BACKDROP);

        let moves = caption(format_args!("Moves {}", classic.moves));
        pen.text(&moves, at(MOVES_AT), Align::Right, TEXT);
        let icon = Rect::around(at(ICON_AT), Vec2::splat(ICON_SIDE * unit));
        pen.image(self.gem.frame(0), icon, WHITE);
        let gems = &classic.collectibles;
        if gems.left == 0 {
            pen.text("The exit is open", at(GEMS_AT), Align::Left, ACCENT);
        } else {
            let count = caption(format_args!("{} of {}", gems.total - gems.left, gems.total));
            pen.text(&count, at(GEMS_AT), Align::Left, TEXT);
        }
    }
}

fn hero_frame(game: &Game, classic: &Classic) -> u32 {
    if classic.outcome == Outcome::Lost {
        return KNOCKED_OUT + (game.ticks_since_end / KNOCKOUT_PACE).min(HERO_ROW - 1);
    }
    let row = match classic.player.last_step {
        IVec2::NEG_Y => 1,
        IVec2::NEG_X => 2,
        IVec2::X => 3,
        _ => 0,
    };
    let since_step = classic.time - classic.player.stepped_at;
    let is_walking = classic.moves > 0 && (since_step as f32) < STEP_TIME;
    // One foot, and then the other.
    let stride = if is_walking {
        1 + 2 * (classic.moves % 2)
    } else {
        0
    };
    row * HERO_ROW + stride
}
