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
use super::Framing;
use super::noise::random;
use super::pen::Pen;
use super::sheets::{Kit, Sheets};
use crate::features::Features;
use crate::format::maze::{Maze, Pose};
use crate::game::State;
use crate::game::shooter::STEEPEST_PITCH;
use crate::render::packed_maze::PackedMaze;
use crate::render::scene::Scene;
use crate::{Game, Outcome};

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
        hud: bool,
        world: &mut PackedMaze,
        sheets: &mut Sheets,
    ) -> Self {
        // Decoding these images is most of the time to the first frame.
        let in_world = || {
            (
                Scenery::new(maze, world),
                ActorArt::new(maze, world),
                Effects::new(maze, world),
            )
        };
        let ((scenery, actors, effects), hud) =
            rayon::join(in_world, || hud.then(|| Hud::new(features, sheets)));
        Self {
            scenery,
            actors,
            effects,
            hud,
        }
    }

    /// Without a kit, the HUD is left out.
    pub fn compose(&self, game: &Game, framing: &Framing, kit: Option<&Kit>, scene: &mut Scene) {
        let State::Shooter(shooter) = &game.state else {
            return;
        };
        let blend = if game.outcome() == Outcome::Playing {
            framing.blend
        } else {
            1.0
        };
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
        scene.doors.extend(shooter.doors.ajar(blend));
        self.scenery.gather(&shooter.maze, scene);
        self.actors.add(shooter, blend, scene);
        self.effects.add(shooter, &game.events, blend, scene);
        if let (Some(hud), Some(kit)) = (&self.hud, kit) {
            hud.draw(
                game,
                shooter,
                &Framing { blend, ..*framing },
                &scene.camera,
                &mut Pen::new(&mut scene.overlay, kit, framing.size),
            );
        }
    }
}

/// Smooth noise from -1 to 1: a slow swell with a quick flutter on it.
fn flicker(time: u32) -> f32 {
    let wave = |period: u32| {
        let [from, to] = [0, 1].map(|step| random(time / period + step, period));
        2.0 * (from + (to - from) * (time % period) as f32 / period as f32) - 1.0
    };
    0.6 * wave(13) + 0.4 * wave(4)
}
