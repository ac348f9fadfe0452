//! The weapon in the player's hands.

use std::sync::{Arc, OnceLock};

use cub3d_format::image::{Trimmed, builtin};
use cub3d_format::maze::Maze;
use cub3d_game::Player;
use cub3d_game::shooter::weapons::{SWITCH_TIME, Weapon};
use cub3d_game::weapon::Stats;
use cub3d_render::scene::{Patch, WHITE};
use glam::{Vec2, vec2};

use crate::view::pen::{Pen, Rect};
use crate::view::sheets::{Sheet, Sheets};

/// In texels. A frame stands at the bottom of a screen `SCREEN_HEIGHT` high, and aims at that
/// screen's centre.
const FRAME: Vec2 = vec2(320.0, 240.0);
const SCREEN_HEIGHT: f32 = 360.0;
const BOB: Vec2 = vec2(7.0, 5.0);
const KICK: f32 = 7.0;
const LOWERED_BY: f32 = 170.0;
/// In ticks: the kick fades to about a third in this time.
const KICK_DECAY: f32 = 4.0;

/// Each weapon's frames with their offsets, which all levels share.
static FRAMES: [OnceLock<Vec<(Sheet, Vec2)>>; Weapon::NAMED.len()] = [const { OnceLock::new() }; _];

/// A frame without its clear margins.
#[derive(Clone, Copy)]
struct Frame {
    patch: Patch,
    /// Where the patch was in its frame.
    offset: Vec2,
}

/// Each weapon's frames: at rest, and then its attack. A weapon that cannot be had has none.
pub(super) struct WeaponArt([Vec<Frame>; Weapon::NAMED.len()]);

impl WeaponArt {
    pub fn new(maze: &Maze, sheets: &mut Sheets) -> Self {
        Self(Weapon::NAMED.map(|(name, weapon)| {
            if !maze.may_give(weapon) {
                return Vec::new();
            }
            let frames = FRAMES[weapon as usize].get_or_init(|| trimmed_frames(name));
            let add = |(sheet, offset): &(Sheet, Vec2)| Frame {
                patch: sheets.add_shared(sheet),
                offset: *offset,
            };
            frames.iter().map(add).collect()
        }))
    }

    /// `swing` is the sway from the player's steps.
    pub fn draw(&self, player: &Player, blend: f32, swing: Vec2, pen: &mut Pen<'_>) {
        let lowered = player.weapon_state.lowered as f32 / SWITCH_TIME as f32;
        let down = kick(player, blend) + LOWERED_BY * lowered.powi(2);
        Self::draw_frame(self.frame(player), BOB * swing + Vec2::Y * down, pen);
    }

    /// `fallen` goes from 0 to 1, as the weapon leaves a dead player's hands.
    pub fn draw_dropped(&self, player: &Player, fallen: f32, pen: &mut Pen<'_>) {
        let at_rest = self.0[player.weapon_state.held as usize][0];
        Self::draw_frame(at_rest, Vec2::Y * LOWERED_BY * fallen.powi(2), pen);
    }

    /// `shift` never points up, so that the arm does not leave the edge of the screen.
    fn draw_frame(frame: Frame, shift: Vec2, pen: &mut Pen<'_>) {
        let scale = (pen.screen.size() / vec2(FRAME.x, SCREEN_HEIGHT)).min_element();
        let offset = frame.offset - FRAME * vec2(0.5, 1.0) + shift;
        let bottom_middle = vec2(pen.screen.center().x, pen.screen.max.y);
        let corner = (bottom_middle + offset * scale).ceil();
        let size = frame.patch.size.as_vec2() * scale;
        pen.image(frame.patch, Rect::at(corner, size), WHITE);
        pen.light_last();
    }

    fn frame(&self, player: &Player) -> Frame {
        let held = player.weapon_state.held;
        let frames = &self.0[held as usize];
        let Some(ticks) = player.weapon_state.attack else {
            return frames[0];
        };
        let attack = &frames[1..];
        attack[ticks as usize * attack.len() / Stats::of(held).attack_time as usize]
    }
}

fn trimmed_frames(name: &str) -> Vec<(Sheet, Vec2)> {
    let strip = builtin::file(&format!("weapons/{name}.png"));
    let sheet = |frame: Trimmed| {
        let image = Arc::unwrap_or_clone(frame.image);
        (Sheet::new(image), frame.corner.as_vec2())
    };
    let frames = Trimmed::frames_of(&strip, FRAME.x as u32, 1);
    frames.into_iter().map(sheet).collect()
}

fn kick(player: &Player, blend: f32) -> f32 {
    let strikes_at = Stats::of(player.weapon_state.held).strikes_at;
    match player.weapon_state.attack {
        Some(ticks) if ticks >= strikes_at => {
            let since_strike = (ticks - strikes_at) as f32 + blend;
            KICK * (-since_strike / KICK_DECAY).exp()
        }
        _ => 0.0,
    }
}
