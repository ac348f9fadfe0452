//! Players as billboards: a body in its seat's colour, and over it the weapon in its hands.

use std::sync::{Arc, OnceLock};

use cub3d_format::Label;
use cub3d_format::image::{Trimmed, builtin};
use cub3d_format::maze::{Maze, Pose, Weapon};
use cub3d_game::shooter::{STEP_LENGTH, WALK_SPEED};
use cub3d_game::{MAX_PLAYERS, Mode, Player, PlayerId, Ticks, millis};
use cub3d_render::packed_maze::PackedMaze;
use cub3d_render::scene::{Billboard, Color, Scene, Sides, TextureId};
use image::Rgba;

use super::actors::WALK_FRAMES;
use super::snapshot::Snapshot;
use crate::view::sheets::{Brightness, load_sprite_frames};
use crate::view::{Cast, Eye, Viewport};

const BODY: &str = "enemies/player.png";
/// The body's strip has the walk from eight sides, and then the death, which ends on the corpse.
const FIRST_DEATH_FRAME: usize = 8 * WALK_FRAMES as usize;
const TICKS_PER_DEATH_FRAME: Ticks = millis(120);
/// A weapon's strip has, for each side, the walk and then the shot.
const WEAPON_FRAMES: u32 = WALK_FRAMES + 1;
const SHOT_TIME: Ticks = millis(100);
/// In cells: how far a player walks in each frame.
const DISTANCE_PER_FRAME: f64 = STEP_LENGTH / WALK_FRAMES as f64;
/// Any slower, a player is shown standing.
const SLOWEST_WALK: f64 = WALK_SPEED / 8.0;
/// In cells: a friend, whom the viewer can walk through, would fill the picture from any nearer.
const NEAREST_FRIEND: f64 = 0.7;

/// Each seat's coat, and a lighter colour for its name. The strip is painted in the first.
const COLORS: [([u8; 3], Color); MAX_PLAYERS] = [
    ([48, 96, 192], [120, 170, 255, 255]),
    ([200, 40, 36], [255, 110, 100, 255]),
    ([44, 160, 56], [110, 230, 110, 255]),
    ([226, 190, 30], [255, 226, 80, 255]),
    ([140, 60, 200], [200, 140, 255, 255]),
    ([232, 112, 20], [255, 165, 70, 255]),
    ([24, 176, 180], [90, 235, 235, 255]),
    ([236, 110, 176], [255, 170, 215, 255]),
];

/// The colour of a player's name, and of their dot on the map.
pub fn player_color(id: PlayerId) -> Color {
    COLORS[id.index()].1
}

/// The body's frames in one seat's colour. All levels share them.
fn dyed_frames(seat: usize) -> &'static [Trimmed] {
    static DYED: [OnceLock<Vec<Trimmed>>; MAX_PLAYERS] = [const { OnceLock::new() }; MAX_PLAYERS];
    let frames = builtin::frames(BODY);
    if seat == 0 {
        return frames;
    }
    let dye_frame = |mut frame: Trimmed| {
        for pixel in Arc::make_mut(&mut frame.image).pixels_mut() {
            dye(pixel, COLORS[seat].0);
        }
        frame
    };
    DYED[seat].get_or_init(|| frames.iter().cloned().map(dye_frame).collect())
}

/// Only the coat has more blue than red and green. Its blue says how brightly it is lit.
fn dye(Rgba([red, green, blue, _]): &mut Rgba<u8>, coat: [u8; 3]) {
    let ([.., painted_blue], _) = COLORS[0];
    if *blue > (*red).max(*green) {
        let light = f32::from(*blue) / f32::from(painted_blue);
        [*red, *green, *blue] = coat.map(|channel| (f32::from(channel) * light) as u8);
    }
}

pub(super) struct PlayerArt {
    /// By seat.
    bodies: Vec<Vec<TextureId>>,
    /// In the order of [`Weapon`]. Empty for a weapon that is not shown.
    weapons: [Vec<TextureId>; Weapon::NAMED.len()],
    cast: Cast,
}

impl PlayerArt {
    /// A game of one has only the first colour, and only the pistol.
    pub fn new(maze: &Maze, cast: Cast, packed: &mut PackedMaze) -> Self {
        let seats = if cast == Cast::Party { MAX_PLAYERS } else { 1 };
        let body = |seat| packed.add_billboard_frames(dyed_frames(seat), false);
        let bodies = (0..seats).map(body).collect();
        // The weapons are added after the bodies, so that they are drawn over them.
        let weapons = Weapon::NAMED.map(|(name, weapon)| {
            let is_shown = match cast {
                Cast::Solo => weapon == Weapon::Pistol,
                Cast::Party => weapon != Weapon::Fist && maze.may_give(weapon),
            };
            let path = format!("enemies/player-{name}.png");
            let frames = is_shown.then(|| load_sprite_frames(packed, &path, Brightness::Lit));
            frames.unwrap_or_default()
        });
        Self {
            bodies,
            weapons,
            cast,
        }
    }

    pub fn add(&self, now: Snapshot<'_>, eye: Eye, viewport: &Viewport, scene: &mut Scene) {
        for player in now.shooter.players.present() {
            let is_own = player.id == now.player.id;
            let turn = if is_own {
                viewport.unconsumed_turn
            } else {
                0.0
            };
            let pose = Snapshot { player, ..now }.pose(turn);
            let is_at_eye = now.shooter.mode() == Some(Mode::Coop)
                && pose.position.distance(eye.pose.position) < NEAREST_FRIEND;
            if is_own && !eye.sees_player {
                continue;
            }
            let is_viewer = viewport.eye.is_none() && (is_own || is_at_eye);
            let billboards = self
                .billboards(player, pose, now.blend)
                .into_iter()
                .flatten();
            scene
                .billboards
                .extend(billboards.map(|it| Billboard { is_viewer, ..it }));
        }
    }

    /// The body, and the weapon if one shows.
    fn billboards(&self, player: &Player, pose: Pose, blend: f32) -> [Option<Billboard>; 2] {
        let base = player.footing.shown(blend) as f32;
        let billboard = |texture: TextureId, stride: Option<u32>| Billboard {
            sides: stride.map(|stride| Sides {
                facing: pose.forward(),
                stride,
            }),
            label: Label::Player,
            ..Billboard::standing(pose.position, base, texture)
        };
        let body = &self.bodies[player.id.index() % self.bodies.len()];
        if !player.is_alive() && self.cast == Cast::Party {
            let frame = (player.standing.ticks_dead / TICKS_PER_DEATH_FRAME) as usize;
            let frame = (FIRST_DEATH_FRAME + frame).min(body.len() - 1);
            return [Some(billboard(body[frame], None)), None];
        }
        let state = player.weapon_state;
        let is_firing = state.attack.is_some_and(|ticks| ticks < SHOT_TIME);
        let step = if player.motion.pace < SLOWEST_WALK || is_firing {
            0
        } else {
            (player.motion.walked / DISTANCE_PER_FRAME) as usize % WALK_FRAMES as usize
        };
        let weapon = match self.cast {
            Cast::Solo if state.held != Weapon::Fist => Weapon::Pistol,
            _ => state.held,
        };
        let frame = if is_firing {
            WALK_FRAMES as usize
        } else {
            step
        };
        let weapon = self.weapons[weapon as usize].get(frame);
        [
            Some(billboard(body[step], Some(WALK_FRAMES))),
            weapon.map(|&texture| billboard(texture, Some(WEAPON_FRAMES))),
        ]
    }
}
