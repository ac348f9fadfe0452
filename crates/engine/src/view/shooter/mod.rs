//! The first-person game on screen.

mod actors;
mod boss_bar;
mod crosshair;
mod death;
mod effects;
mod hud;
mod players;
mod scenery;
mod snapshot;
#[cfg(test)]
mod tests;
mod weapon;
mod weapon_rack;

use std::sync::OnceLock;

use cub3d_format::Features;
use cub3d_format::maze::{Maze, Tile};
use cub3d_game::Game;
use cub3d_game::shooter::{STEEPEST_PITCH, Shooter};
use cub3d_render::packed_maze::PackedMaze;
use cub3d_render::scene::{AjarDoor, MovedFloor, Scene};

use self::actors::ActorArt;
use self::effects::Effects;
use self::hud::Hud;
use self::players::PlayerArt;
pub use self::players::player_color;
use self::scenery::Scenery;
use self::snapshot::Snapshot;
use super::noise::random;
use super::pen::Pen;
use super::relief::{Relief, ZoneColors};
use super::sheets::Sheets;
use super::ui_art::UiArt;
use super::{ArtVariant, Cast, Eye, EyeMode, HudMode, Viewport};

/// The two waves of a flickering light. Periods are in ticks.
const SWELL_PERIOD: u32 = 13;
const SWELL_SHARE: f32 = 0.6;
const FLUTTER_PERIOD: u32 = 4;
const FLUTTER_SHARE: f32 = 0.4;

pub(super) struct ShooterView {
    scenery: Scenery,
    actors: ActorArt,
    /// `None` where nothing could show a player.
    players: Option<PlayerArt>,
    effects: Effects,
    hud: Option<Hud>,
    /// Computed when the ray view is first shown.
    zone_colors: OnceLock<ZoneColors>,
}

impl ShooterView {
    pub fn new(
        maze: &Maze,
        features: Features,
        ArtVariant { hud, eyes, cast }: ArtVariant,
        packed: &mut PackedMaze,
        sheets: &mut Sheets,
    ) -> Self {
        let mut load_billboards = || {
            let scenery = Scenery::new(maze, packed);
            let actors = ActorArt::new(maze, packed);
            let shows_players = shows_behind(maze) || eyes == EyeMode::Any || cast == Cast::Party;
            let players = shows_players.then(|| PlayerArt::new(maze, cast, packed));
            let effects = Effects::new(maze, cast, packed);
            (scenery, actors, players, effects)
        };
        // Decoding these images is most of the time to the first frame.
        let ((scenery, actors, players, effects), hud) = match hud {
            HudMode::Shown => {
                rayon::join(load_billboards, || Some(Hud::new(maze, features, sheets)))
            }
            HudMode::Hidden => (load_billboards(), None),
        };
        Self {
            scenery,
            actors,
            players,
            effects,
            hud,
            zone_colors: OnceLock::new(),
        }
    }

    pub fn compose_world(&self, game: &Game, viewport: &Viewport, scene: &mut Scene) {
        let Some(now) = Snapshot::of(game, viewport) else {
            return;
        };
        let Snapshot { shooter, blend, .. } = now;
        let eye = viewport.eye.unwrap_or_else(|| {
            let alive = players_eye(now, viewport);
            death::ticks_dead(game, now.player).map_or(alive, |ticks| death::eye(alive, now, ticks))
        });
        scene.camera = viewport.camera_at(eye);
        scene.time = (game.ticks() as u32).wrapping_add(game.ticks_since_end);
        scene.flicker = flicker(scene.time);
        add_doors(shooter, blend, scene);
        for (zone, height) in shooter.floors.moved(blend) {
            let height = height as f32;
            scene.floors.push(MovedFloor { zone, height });
        }
        scene.circuits.extend(shooter.switches.live());
        self.scenery.gather(now, scene);
        self.actors.add(now, scene);
        if let Some(players) = &self.players {
            players.add(now, eye, viewport, scene);
        }
        self.effects.add(now, &game.events, scene);
        if !viewport.comfort.flashes {
            scene.flicker = 0.0;
            scene.flashes.clear();
        }
    }

    /// The colours of the floors from above, if they differ.
    pub fn relief<'a>(&'a self, maze: &'a Maze, eye_height: f32) -> Option<Relief<'a>> {
        let colors = self.zone_colors.get_or_init(|| ZoneColors::of(&maze.zones));
        colors.over(maze, eye_height.into())
    }

    /// Call after [`Self::compose_world`], which places the camera.
    pub fn compose_hud(&self, game: &Game, viewport: &Viewport, ui_art: &UiArt, scene: &mut Scene) {
        if let Some(hud) = &self.hud
            && let Some(now) = Snapshot::of(game, viewport)
        {
            let pen = &mut Pen::new(
                &mut scene.overlay,
                ui_art,
                viewport.size,
                viewport.scale_factor,
            );
            hud.draw(game, now, viewport, &scene.camera, &scene.doors, pen);
        }
    }
}

fn players_eye(now: Snapshot<'_>, viewport: &Viewport) -> Eye {
    let pose = now.pose(viewport.unconsumed_turn);
    let pitch = now.player.pitch + viewport.unconsumed_pitch;
    Eye {
        pose,
        height: now.eye_height(pose.position, viewport.comfort.bob).into(),
        pitch: pitch.clamp(-STEEPEST_PITCH, STEEPEST_PITCH),
        sees_player: true,
    }
}

/// Whether a picture can show what is behind the camera, and so the player too.
fn shows_behind(maze: &Maze) -> bool {
    let bends_rays = |tile: &Tile| matches!(tile, Tile::Mirror(_) | Tile::Portal { .. });
    maze.tiles.iter().any(bends_rays)
}

fn add_doors(shooter: &Shooter, blend: f32, scene: &mut Scene) {
    for (cell, open) in shooter.doors.ajar(blend) {
        scene.doors.push(AjarDoor { cell, open });
    }
    let broken = shooter.broken.cells();
    for cell in broken.chain(shooter.switches.thrown()) {
        scene.doors.push(AjarDoor { cell, open: 1.0 });
    }
    scene
        .doors
        .sort_unstable_by_key(|door| (door.cell.y, door.cell.x));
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
