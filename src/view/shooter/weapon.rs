//! The weapon in the player's hands.

use std::f64::consts::TAU;

use glam::{Vec2, vec2};

use crate::format::image::builtin;
use crate::game::shooter::weapons::{SWITCH_TIME, Weapon};
use crate::game::shooter::{STEP_LENGTH, Shooter, WALK_SPEED};
use crate::render::scene::WHITE;
use crate::view::pen::{Pen, Rect};
use crate::view::sheets::{Sheets, Trimmed};

/// In texels. A frame stands at the bottom of a screen `SCREEN_HEIGHT` high, and aims at that screen's centre.
const FRAME: Vec2 = vec2(320.0, 240.0);
const SCREEN_HEIGHT: f32 = 360.0;
const BOB: Vec2 = vec2(7.0, 5.0);
const KICK: f32 = 7.0;
const LOWERED_BY: f32 = 170.0;
/// In cells: two steps, and one swing from side to side.
const STRIDE: f64 = 2.0 * STEP_LENGTH;

/// Each weapon's frames: at rest, and then its attack.
pub(super) struct WeaponArt([Vec<Trimmed>; 3]);

impl WeaponArt {
    pub fn new(sheets: &mut Sheets) -> Self {
        let strip = |weapon: Weapon| builtin::file(&format!("weapons/{}.png", weapon.stats().name));
        Self(Weapon::ALL.map(|weapon| sheets.add_trimmed(&strip(weapon), FRAME.x as u32)))
    }

    pub fn draw(&self, game: &Shooter, blend: f32, pen: &mut Pen<'_>) {
        let (hands, motion) = (game.hands, game.motion);
        let (frames, stats) = (&self.0[hands.held as usize], hands.held.stats());
        let attack_frame =
            |ticks: u32| 1 + ticks as usize * (frames.len() - 1) / stats.attack_time as usize;
        let frame = frames[hands.attack.map_or(0, attack_frame)];

        // All three only move it down or sideways, so the arm never leaves the edge of the screen.
        let phase = ((motion.walked - motion.step.length() * f64::from(1.0 - blend)) / STRIDE * TAU
            % TAU) as f32;
        let bob = BOB
            * vec2(phase.sin(), phase.cos().powi(2))
            * (motion.pace / WALK_SPEED).min(1.4) as f32;
        let since_strike = hands
            .attack
            .and_then(|ticks| ticks.checked_sub(stats.strikes_at));
        let kick = since_strike.map_or(0.0, |ticks| KICK * (-(ticks as f32 + blend) / 4.0).exp());
        let lowered = LOWERED_BY * (hands.lowered as f32 / SWITCH_TIME as f32).powi(2);

        let scale = (pen.screen.size() / vec2(FRAME.x, SCREEN_HEIGHT)).min_element();
        let offset = frame.offset - FRAME * vec2(0.5, 1.0) + bob + vec2(0.0, kick + lowered);
        let corner = (vec2(pen.screen.center().x, pen.screen.max.y) + offset * scale).ceil();
        pen.image(
            frame.patch,
            Rect::at(corner, frame.patch.size.as_vec2() * scale),
            WHITE,
        );
        pen.light_last();
    }
}
