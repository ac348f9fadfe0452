//! The first-person game on screen.

mod actors;
mod effects;
mod hud;
mod scenery;
mod weapon;

use self::actors::ActorArt;
use self::effects::Effects;
use self::hud::Hud;
use self::scenery::Scenery;
use super::kit::Kit;
use super::noise::random;
use super::pen::Pen;
use super::sheets::Sheets;
use super::{Framing, HudMode};
use crate::features::Features;
use crate::format::maze::{Maze, Pose};
use crate::game::State;
use crate::game::shooter::STEEPEST_PITCH;
use crate::render::packed_maze::PackedMaze;
use crate::render::scene::{AjarDoor, Scene};
use crate::{Game, Outcome};

/// The two waves of a flickering light. Periods are in ticks.
const SWELL_PERIOD: u32 = 13;
const SWELL_SHARE: f32 = 0.6;
const FLUTTER_PERIOD: u32 = 4;
const FLUTTER_SHARE: f32 = 0.4;

pub(super) struct ShooterView {
    scenery: Scenery,
    actors: ActorArt,
    effects: Effects,
    hud: Option<Hud>,
}

impl ShooterView {
    pub fn new(
        maze: &Maze,
        features: Features,
        hud: HudMode,
        packed: &mut PackedMaze,
        sheets: &mut Sheets,
    ) -> Self {
        let load_billboards = || {
            let scenery = Scenery::new(maze, packed);
            let actors = ActorArt::new(maze, packed);
            let effects = Effects::new(maze, packed);
            (scenery, actors, effects)
        };
        let load_hud = || match hud {
            HudMode::Shown => Some(Hud::new(features, sheets)),
            HudMode::Hidden => None,
        };
        // Decoding these images is most of the time to the first frame.
        let ((scenery, actors, effects), hud) = rayon::join(load_billboards, load_hud);
        Self {
            scenery,
            actors,
            effects,
            hud,
        }
    }

    pub fn compose_world(&self, game: &Game, framing: &Framing, scene: &mut Scene) {
        let State::Shooter(shooter) = &game.state else {
            return;
        };
        let blend = motion_blend(game, framing);
        let behind = f64::from(1.0 - blend);
        scene.camera = framing.camera(Pose {
            position: shooter.pose.position - shooter.motion.step * behind,
            angle: shooter.pose.angle - shooter.motion.key_turn * behind + framing.unconsumed_turn,
        });
        let pitch =
            (shooter.pitch + framing.unconsumed_pitch).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
        scene.camera.tilt = pitch.to_radians().tan() as f32;
        scene.time = (game.ticks() as u32).wrapping_add(game.overtime);
        scene.flicker = flicker(scene.time);
        for (cell, open) in shooter.doors.ajar(blend) {
            scene.doors.push(AjarDoor { cell, open });
        }
        self.scenery.gather(&shooter.maze, scene);
        self.actors.add(shooter, blend, scene);
        self.effects.add(shooter, &game.events, blend, scene);
    }

    /// After [`Self::compose_world`], which places the camera.
    pub fn compose_hud(&self, game: &Game, framing: &Framing, kit: &Kit, scene: &mut Scene) {
        if let Some(hud) = &self.hud
            && let State::Shooter(shooter) = &game.state
        {
            let pen = &mut Pen::new(&mut scene.overlay, kit, framing.size);
            hud.draw(game, shooter, framing, &scene.camera, pen);
        }
    }
}

/// Everything stands still once the level is over.
fn motion_blend(game: &Game, framing: &Framing) -> f32 {
    if game.outcome() == Outcome::Playing {
        framing.blend
    } else {
        1.0
    }
}

/// Smooth noise from -1 to 1: a slow swell with a quick flutter on it.
fn flicker(time: u32) -> f32 {
    let wave = |period: u32| {
        let from = random(time / period, period);
        let to = random(time / period + 1, period);
        2.0 * (from + (to - from) * (time % period) as f32 / period as f32) - 1.0
    };
    SWELL_SHARE * wave(SWELL_PERIOD) + FLUTTER_SHARE * wave(FLUTTER_PERIOD)
}
