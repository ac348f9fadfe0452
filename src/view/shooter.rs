//! The first-person game on screen.

use glam::{Vec2, vec2};

use super::pen::{Pen, Rect};
use super::sheets::{Kit, Sheets, cutouts};
use super::things::Things;
use super::weapon::WeaponArt;
use super::{Framing, minimap};
use crate::Game;
use crate::features::Features;
use crate::format::maze::{Maze, Pose};
use crate::game::State;
use crate::game::shooter::{IMPACT_TIME, Impact, Shooter};
use crate::render::scene::{Billboard, Camera, Scene, TextureId};
use crate::render::world::World;

/// In cells: a puff's size, and how far it floats before the wall, which would otherwise cut it in half.
const PUFF_SIZE: f32 = 0.2;
const PUFF_LIFT: f64 = 0.15;

pub(super) struct ShooterView {
    things: Things,
    puff: Vec<TextureId>,
    hud: bool,
    weapons: Option<WeaponArt>,
}

impl ShooterView {
    pub fn new(maze: &Maze, features: Features, hud: bool, world: &mut World, sheets: &mut Sheets) -> Self {
        let weapons = (hud && features.weapons).then(|| WeaponArt::new(sheets));
        Self { puff: cutouts(world, "effects/puff.png", false), things: Things::new(maze, world), hud, weapons }
    }

    /// Without a kit, the HUD is left out.
    pub fn compose(&self, game: &Game, framing: &Framing, kit: Option<&Kit>, scene: &mut Scene) {
        let State::Shooter(shooter) = &game.state else { return };
        self.compose_world(shooter, framing, scene);
        if let Some(kit) = kit {
            self.draw_hud(shooter, framing, &scene.camera, &mut Pen::new(&mut scene.overlay, kit, framing.size));
        }
    }

    fn compose_world(&self, game: &Shooter, framing: &Framing, scene: &mut Scene) {
        let behind = f64::from(1.0 - framing.blend);
        let pose = Pose {
            position: game.pose.position - game.motion.step * behind,
            angle: game.pose.angle - game.motion.key_turn * behind + framing.unconsumed_turn,
        };
        scene.camera = framing.camera(pose);
        scene.doors.extend(game.doors.ajar(framing.blend));

        self.things.gather(&game.maze, scene);
        scene.billboards.extend(game.impacts.iter().map(|impact| self.puff(impact, pose)));
    }

    fn puff(&self, impact: &Impact, eye: Pose) -> Billboard {
        let towards_eye = eye.position - impact.position;
        // Far away it grows, so that a long shot still shows where it landed.
        let size = PUFF_SIZE * (towards_eye.length() as f32 / 3.0).sqrt().clamp(0.4, 3.0);
        let rise = 0.06 * impact.age as f32 / IMPACT_TIME as f32;
        Billboard {
            position: impact.position + (towards_eye * 0.25).clamp_length_max(PUFF_LIFT),
            base: impact.height as f32 - size / 2.0 + rise,
            size: Vec2::splat(size), on_wall: None,
            texture: self.puff[impact.age as usize * self.puff.len() / IMPACT_TIME as usize],
        }
    }

    fn draw_hud(&self, game: &Shooter, framing: &Framing, camera: &Camera, pen: &mut Pen<'_>) {
        if let Some(weapons) = &self.weapons {
            weapons.draw(game, framing.blend, pen);
            draw_crosshair(pen);
        }
        if self.hud && game.features.minimap {
            minimap::draw(
                &game.maze,
                |cell| game.doors.openness(cell),
                std::iter::empty(),
                camera,
                framing.whole_map,
                pen,
            );
        }
    }
}

fn draw_crosshair(pen: &mut Pen<'_>) {
    let thickness = (pen.unit / 2.0).ceil() * 2.0;
    for (margin, color) in [(1.0, [0, 0, 0, 110]), (0.0, [255, 250, 235, 235])] {
        for direction in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let size =
                if direction.x == 0.0 { vec2(thickness, 3.0 * pen.unit) } else { vec2(3.0 * pen.unit, thickness) };
            pen.fill(Rect::around(pen.screen.center() + direction * 3.5 * pen.unit, size).grown(margin), color);
        }
    }
}
