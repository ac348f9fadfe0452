//! Puffs, fireballs, blasts and bullet holes, and the light that some of them throw.

use glam::{DVec2, Vec2};

use crate::format::maze::{Lamp, Maze, Rgb};
use crate::game::Ticks;
use crate::game::events::{Event, EventKind, Events};
use crate::game::shooter::weapons::Weapon;
use crate::game::shooter::{DECAL_SIZE, Shooter};
use crate::render::packed_maze::PackedMaze;
use crate::render::scene::{Billboard, Flash, Scene, TextureId};
use crate::view::sheets::cutouts;

const PUFF_TIME: Ticks = 20;
const BLAST_TIME: Ticks = 36;
/// In cells: a puff's size, and how far it floats before the wall, which would otherwise cut it in half.
const PUFF_SIZE: f32 = 0.2;
const PUFF_LIFT: f64 = 0.15;
const MUZZLE: Rgb = [255, 214, 150];
const FIRE: Rgb = [255, 140, 60];
/// Each is traced anew in every frame, so only the nearest few shine.
const MOST_FLASHES: usize = 6;

pub(super) struct Effects {
    puff: Vec<TextureId>,
    mark: TextureId,
    /// Empty in a quiet maze, as are the next two.
    blood: Vec<TextureId>,
    fireball: Vec<TextureId>,
    explosion: Vec<TextureId>,
}

fn floating(position: DVec2, height: f32, size: f32, texture: TextureId) -> Billboard {
    Billboard {
        position,
        base: height - size / 2.0,
        size: Vec2::splat(size),
        texture,
        on_wall: None,
    }
}

/// A light that fades out over `life`.
fn flash(event: Event, color: Rgb, radius: f32, life: Ticks) -> Option<Flash> {
    let color =
        color.map(|channel| (u32::from(channel) * life.saturating_sub(event.age) / life) as u8);
    (event.age < life).then_some(Flash {
        position: event.position,
        lamp: Lamp {
            color,
            radius,
            flickers: false,
        },
    })
}

impl Effects {
    pub fn new(maze: &Maze, world: &mut PackedMaze) -> Self {
        let is_quiet = maze
            .properties
            .iter()
            .all(|properties| properties.role.is_none());
        let mut load =
            |name: &str, glows: bool| cutouts(world, &format!("effects/{name}.png"), glows);
        let (puff, mark) = (load("puff", true), load("mark", false)[0]);
        let [blood, fireball, explosion] = ["blood", "fireball", "explosion"].map(|name| {
            if is_quiet {
                Vec::new()
            } else {
                load(name, true)
            }
        });
        Self {
            puff,
            mark,
            blood,
            fireball,
            explosion,
        }
    }

    pub fn add(&self, game: &Shooter, events: &Events, blend: f32, scene: &mut Scene) {
        let eye = scene.camera.position;
        for mark in &game.decals {
            let hole = floating(
                mark.position,
                mark.height as f32,
                DECAL_SIZE as f32,
                self.mark,
            );
            scene.billboards.push(Billboard {
                on_wall: Some(mark.normal.as_vec2()),
                ..hole
            });
        }
        for missile in &game.missiles {
            let position = missile.position - missile.velocity * f64::from(1.0 - blend);
            scene.billboards.push(floating(
                position,
                0.45,
                0.36,
                self.fireball[scene.time as usize / 4 % self.fireball.len()],
            ));
            scene.flashes.push(Flash {
                position,
                lamp: Lamp {
                    color: [200, 110, 50],
                    radius: 2.5,
                    flickers: false,
                },
            });
        }
        for event in events.iter() {
            let frame = |frames: &[TextureId], life: Ticks| {
                frames
                    .get(event.age as usize * frames.len() / life as usize)
                    .copied()
            };
            let (towards_eye, rise) = (
                eye - event.position,
                0.06 * event.age as f32 / PUFF_TIME as f32,
            );
            // Far away it grows, so that a long shot still shows where it landed.
            let size = PUFF_SIZE * (towards_eye.length() as f32 / 3.0).sqrt().clamp(0.4, 3.0);
            let puff = |height: f32, texture| {
                floating(
                    event.position + (towards_eye * 0.25).clamp_length_max(PUFF_LIFT),
                    height,
                    size,
                    texture,
                )
            };
            scene.billboards.extend(match event.kind {
                EventKind::Impact { height } => {
                    frame(&self.puff, PUFF_TIME).map(|texture| puff(height as f32 + rise, texture))
                }
                EventKind::Wound { height } => {
                    frame(&self.blood, PUFF_TIME).map(|texture| puff(height as f32 - rise, texture))
                }
                EventKind::Blast => frame(&self.explosion, BLAST_TIME)
                    .map(|texture| floating(event.position, 0.65, 1.3, texture)),
                _ => None,
            });
            scene.flashes.extend(match event.kind {
                EventKind::Attack(Weapon::Pistol) | EventKind::EnemyShot => {
                    flash(event, MUZZLE, 5.0, 6)
                }
                EventKind::Attack(Weapon::Shotgun) => flash(event, MUZZLE, 7.0, 9),
                EventKind::Blast => flash(event, FIRE, 7.0, 24),
                _ => None,
            });
        }
        scene.flashes.sort_unstable_by(|a, b| {
            a.position
                .distance_squared(eye)
                .total_cmp(&b.position.distance_squared(eye))
        });
        scene.flashes.truncate(MOST_FLASHES);
    }
}
