//! Puffs, blood, fireballs, blasts, wards, arrivals, shards and bullet holes, and the light that
//! some of them throw.

use cub3d_format::maze::{Lamp, Maze, Rgb};
use cub3d_format::zones::EYE_HEIGHT;
use cub3d_game::Ticks;
use cub3d_game::events::{Event, EventKind, Events};
use cub3d_game::shooter::bestiary::Phase;
use cub3d_game::shooter::weapons::Weapon;
use cub3d_game::shooter::{Actor, DECAL_SIZE, MissileKind, SHARDS_SIZE, Shooter, portals};
use cub3d_render::packed_maze::PackedMaze;
use cub3d_render::scene::{Billboard, Flash, Scene, TextureId};
use glam::DVec2;

use super::snapshot::Snapshot;
use crate::view::Cast;
use crate::view::sheets::{Brightness, load_sprite_frames};

/// In cells: an effect this near the eye is on the viewer's own body.
const OWN_BODY_REACH: f64 = 0.6;
const PUFF_TIME: Ticks = 20;
const BLAST_TIME: Ticks = 36;
const ARRIVAL_TIME: Ticks = 28;
const SHARDS_TIME: Ticks = 32;
/// In cells.
const PUFF_SIZE: f32 = 0.2;
const BLOOD_SIZE: f32 = 0.5;
const SPARKS_SIZE: f32 = 0.36;
/// In cells: how far a puff floats before the wall, which would otherwise cut it in half.
const PUFF_LIFT: f64 = 0.15;
/// However near the wall is, a puff floats no more than this share of the way to the eye.
const PUFF_MAX_LIFT: f64 = 0.25;
/// In cells: how far smoke rises, and blood sinks.
const PUFF_DRIFT: f32 = 0.06;
/// In cells. Farther away than this a puff grows, so that a long shot still shows where it landed.
const PUFF_PLAIN_DISTANCE: f32 = 3.0;
const PUFF_MIN_GROWTH: f32 = 0.4;
const PUFF_MAX_GROWTH: f32 = 3.0;

/// As shares of the size of the enemy.
const GORE_SIZE: f32 = 1.0;
const WARD_SIZE: f32 = 1.25;
const WARD_TICKS_PER_FRAME: usize = 6;
const WARD_LAMP: Lamp = Lamp {
    color: [150, 90, 255],
    radius: 4.0,
    flickers: false,
};

/// In cells.
const BLAST_HEIGHT: f32 = 0.65;
const ARRIVAL_SIZE: f32 = 1.1;
const BLAST_SIZE: f32 = 1.3;
const FIREBALL_SIZE: f32 = 0.36;
const FIREBALL_TICKS_PER_FRAME: usize = 4;
const FIREBALL_LAMP: Lamp = Lamp {
    color: [200, 110, 50],
    radius: 2.5,
    flickers: false,
};

/// A light that fades out.
struct Flare {
    color: Rgb,
    /// In cells.
    radius: f32,
    life: Ticks,
}

const PISTOL_FLARE: Flare = Flare {
    color: [255, 214, 150],
    radius: 5.0,
    life: 6,
};
const SHOTGUN_FLARE: Flare = Flare {
    radius: 7.0,
    life: 9,
    ..PISTOL_FLARE
};
const BLAST_FLARE: Flare = Flare {
    color: [255, 140, 60],
    radius: 7.0,
    life: 24,
};
const ARRIVAL_FLARE: Flare = Flare {
    color: [150, 200, 255],
    radius: 4.0,
    life: ARRIVAL_TIME,
};
const RAGE_FLARE: Flare = Flare {
    color: [255, 70, 40],
    radius: 10.0,
    life: 60,
};
/// Each flash is traced again in every frame, so only the nearest few are kept.
const MAX_FLASHES: usize = 6;

pub(super) struct Effects {
    puff: Vec<TextureId>,
    mark: TextureId,
    /// This and the next five are empty if no tile has a role and the maze cannot give a launcher.
    blood: Vec<TextureId>,
    gore: Vec<TextureId>,
    sparks: Vec<TextureId>,
    fireball: Vec<TextureId>,
    rocket: Vec<TextureId>,
    explosion: Vec<TextureId>,
    /// Empty unless a pane can break.
    shards: Vec<TextureId>,
    /// Empty unless something waits for a circuit.
    arrival: Vec<TextureId>,
    /// Empty unless an enemy has phases.
    ward: Vec<TextureId>,
}

/// The light that an event still throws.
fn flash(event: Event) -> Option<Flash> {
    let flare = match event.kind {
        EventKind::Attack(Weapon::Pistol | Weapon::Repeater) | EventKind::EnemyShot => PISTOL_FLARE,
        EventKind::Attack(Weapon::Shotgun | Weapon::Launcher) => SHOTGUN_FLARE,
        EventKind::Blast => BLAST_FLARE,
        EventKind::Arrival | EventKind::WardFalls => ARRIVAL_FLARE,
        EventKind::Entrance | EventKind::Rage => RAGE_FLARE,
        _ => return None,
    };
    if event.age >= flare.life {
        return None;
    }
    let faded = |channel: u8| (u32::from(channel) * (flare.life - event.age) / flare.life) as u8;
    Some(Flash {
        position: event.position,
        height: (event.feet + EYE_HEIGHT) as f32,
        lamp: Lamp {
            color: flare.color.map(faded),
            radius: flare.radius,
            flickers: false,
        },
    })
}

/// The frame at `age`, if `frames` play once over `life`. `None` after that.
fn played_once(frames: &[TextureId], age: Ticks, life: Ticks) -> Option<TextureId> {
    let index = age as usize * frames.len() / life as usize;
    frames.get(index).copied()
}

/// A place a little nearer to the eye, so that what is drawn there is in front.
fn lifted(place: DVec2, eye: DVec2) -> DVec2 {
    place + ((eye - place) * PUFF_MAX_LIFT).clamp_length_max(PUFF_LIFT)
}

fn puff(
    frames: &[TextureId],
    size: f32,
    event: Event,
    height: f32,
    eye: DVec2,
) -> Option<Billboard> {
    let texture = played_once(frames, event.age, PUFF_TIME)?;
    let growth = (eye.distance(event.position) as f32 / PUFF_PLAIN_DISTANCE).sqrt();
    let size = size * growth.clamp(PUFF_MIN_GROWTH, PUFF_MAX_GROWTH);
    Some(Billboard::floating(
        lifted(event.position, eye),
        height,
        size,
        texture,
    ))
}

impl Effects {
    pub fn new(maze: &Maze, cast: Cast, packed: &mut PackedMaze) -> Self {
        let mut load = |name: &str, brightness: Brightness| {
            load_sprite_frames(packed, &format!("effects/{name}.png"), brightness)
        };
        let mut effects = Self {
            puff: load("puff", Brightness::Glowing),
            mark: load("mark", Brightness::Lit)[0],
            blood: Vec::new(),
            gore: Vec::new(),
            sparks: Vec::new(),
            fireball: Vec::new(),
            rocket: Vec::new(),
            explosion: Vec::new(),
            shards: Vec::new(),
            arrival: Vec::new(),
            ward: Vec::new(),
        };
        if maze.breeds.values().any(|breed| !breed.phases.is_empty()) {
            effects.ward = load("ward", Brightness::Glowing);
        }
        if maze.properties.iter().any(|tile| tile.breaks) {
            effects.shards = load("shards", Brightness::Lit);
        }
        if cast == Cast::Party || maze.properties.iter().any(|tile| tile.awaits.is_some()) {
            effects.arrival = load("arrival", Brightness::Glowing);
        }
        let is_quiet = maze.properties.iter().all(|tile| tile.role.is_none());
        if !is_quiet || cast == Cast::Party || maze.may_give(Weapon::Launcher) {
            effects.blood = load("blood", Brightness::Lit);
            effects.gore = load("gore", Brightness::Lit);
            effects.sparks = load("sparks", Brightness::Glowing);
            effects.fireball = load("fireball", Brightness::Glowing);
            effects.rocket = load("rocket", Brightness::Glowing);
            effects.explosion = load("explosion", Brightness::Glowing);
        }
        effects
    }

    pub fn add(&self, now: Snapshot<'_>, events: &Events, scene: &mut Scene) {
        self.add_bullet_holes(now.shooter, scene);
        self.add_missiles(now, scene);
        let eye = scene.camera.position;
        let eye_from = |place: DVec2| portals::apparent(&now.shooter.portals, place, eye);
        for actor in &now.shooter.actors.list {
            self.add_over(actor, now, eye_from(actor.position), scene);
        }
        for event in events.iter() {
            // A player's own arrival, or their own blood, would cover the picture.
            let is_at_eye =
                event.position.distance(eye) < OWN_BODY_REACH && now.shooter.mode().is_some();
            let is_on_body = matches!(event.kind, EventKind::Arrival | EventKind::Wound { .. });
            let billboard = self.billboard(event, eye_from(event.position));
            scene
                .billboards
                .extend(billboard.filter(|_| !(is_at_eye && is_on_body)));
            scene.flashes.extend(flash(event));
        }
        let distance = |flash: &Flash| flash.position.distance_squared(eye_from(flash.position));
        scene
            .flashes
            .sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)));
        scene.flashes.truncate(MAX_FLASHES);
    }

    /// Adds the gore of a dying enemy, or the ward of a living one. A dying boss is covered in blasts.
    fn add_over(&self, actor: &Actor, now: Snapshot<'_>, eye: DVec2, scene: &mut Scene) {
        let is_dying = actor.phase == Phase::Dying;
        let once = |frames| played_once(frames, actor.ticks, actor.row().ticks?);
        let (texture, share) = if actor.is_warded() {
            let frame = scene.time as usize / WARD_TICKS_PER_FRAME;
            (Some(self.ward[frame % self.ward.len()]), WARD_SIZE)
        } else if is_dying && actor.species.is_boss {
            (once(&self.explosion), GORE_SIZE)
        } else if is_dying && actor.species.bleeds {
            (once(&self.gore), GORE_SIZE)
        } else {
            return;
        };
        let (position, _) = now.place(actor.position, actor.step, actor.facing);
        let size = actor.species.size;
        let height = actor.footing.shown(now.blend) as f32 + size.y / 2.0;
        let in_front = lifted(position, eye);
        let billboard =
            |texture| Billboard::floating(in_front, height, size.max_element() * share, texture);
        scene.billboards.extend(texture.map(billboard));
        if actor.is_warded() {
            let lamp = WARD_LAMP;
            scene.flashes.push(Flash {
                position,
                height,
                lamp,
            });
        }
    }

    fn add_bullet_holes(&self, game: &Shooter, scene: &mut Scene) {
        for decal in &game.decals {
            let height = decal.height as f32;
            let mut hole =
                Billboard::floating(decal.position, height, DECAL_SIZE as f32, self.mark);
            hole.on_wall = Some(decal.normal.as_vec2());
            scene.billboards.push(hole);
        }
    }

    fn add_missiles(&self, now: Snapshot<'_>, scene: &mut Scene) {
        let frame = scene.time as usize / FIREBALL_TICKS_PER_FRAME;
        for missile in &now.shooter.missiles {
            let step = missile.velocity.truncate();
            let (position, _) = now.place(missile.position.truncate(), step, step);
            let height = (missile.position.z - missile.velocity.z * now.behind()) as f32;
            let frames = match missile.kind {
                MissileKind::Fireball => &self.fireball,
                MissileKind::Rocket => &self.rocket,
            };
            let texture = frames[frame % frames.len()];
            let billboard = Billboard::floating(position, height, FIREBALL_SIZE, texture);
            scene.billboards.push(billboard);
            scene.flashes.push(Flash {
                position,
                height,
                lamp: FIREBALL_LAMP,
            });
        }
    }

    /// The billboard of an event, while it is still visible.
    fn billboard(&self, event: Event, eye: DVec2) -> Option<Billboard> {
        let drift = PUFF_DRIFT * event.age as f32 / PUFF_TIME as f32;
        match event.kind {
            EventKind::Impact { height } => {
                puff(&self.puff, PUFF_SIZE, event, height as f32 + drift, eye)
            }
            EventKind::Wound { height } => {
                puff(&self.blood, BLOOD_SIZE, event, height as f32 - drift, eye)
            }
            EventKind::Sparks { height } => {
                puff(&self.sparks, SPARKS_SIZE, event, height as f32, eye)
            }
            EventKind::Blast => {
                let texture = played_once(&self.explosion, event.age, BLAST_TIME)?;
                Some(Billboard::floating(
                    event.position,
                    event.feet as f32 + BLAST_HEIGHT,
                    BLAST_SIZE,
                    texture,
                ))
            }
            EventKind::Arrival => {
                let texture = played_once(&self.arrival, event.age, ARRIVAL_TIME)?;
                let height = event.feet as f32 + ARRIVAL_SIZE / 2.0;
                Some(Billboard::floating(
                    lifted(event.position, eye),
                    height,
                    ARRIVAL_SIZE,
                    texture,
                ))
            }
            EventKind::Shards { height } => {
                let texture = played_once(&self.shards, event.age, SHARDS_TIME)?;
                Some(Billboard::floating(
                    event.position,
                    height as f32,
                    SHARDS_SIZE as f32,
                    texture,
                ))
            }
            _ => None,
        }
    }
}
