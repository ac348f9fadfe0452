//! Enemies, barrels, items and the player as billboards. Only those that a level has are loaded.

use super::snapshot::Snapshot;
use crate::format::maze::{Item, Maze, Role};
use crate::game::shooter::bestiary::{BARREL, Phase, Species};
use crate::game::shooter::{Actor, STEP_LENGTH, WALK_SPEED};
use crate::grid::center;
use crate::render::packed_maze::PackedMaze;
use crate::render::scene::{Billboard, Scene, Sides, TextureId};
use crate::view::sheets::{Brightness, cutouts};

const WALK_FRAMES: u32 = 4;
const TICKS_A_STEP: u32 = 9;
/// In cells: how far the player walks in each frame.
const WALKED_A_FRAME: f64 = STEP_LENGTH / WALK_FRAMES as f64;
/// Any slower, the player is shown standing.
const SLOWEST_WALK: f64 = WALK_SPEED / 8.0;

struct SpeciesArt {
    path: &'static str,
    frames: Vec<TextureId>,
}

pub(super) struct ActorArt {
    species: Vec<SpeciesArt>,
    /// In the order of [`Item::NAMED`]. Empty in a quiet maze.
    items: Vec<TextureId>,
    /// Empty where nothing could show the player.
    player: Vec<TextureId>,
}

impl ActorArt {
    pub fn new(maze: &Maze, shows_player: bool, packed: &mut PackedMaze) -> Self {
        let mut art = Self {
            species: Vec::new(),
            items: Vec::new(),
            player: Vec::new(),
        };
        if shows_player {
            art.player = cutouts(packed, "enemies/player.png", Brightness::Lit);
        }
        let roles: Vec<Role> = maze
            .properties
            .iter()
            .filter_map(|properties| properties.role)
            .collect();
        for &role in &roles {
            let species = match role {
                Role::Enemy(kind, _) => Species::of(kind),
                Role::Barrel => &BARREL,
                _ => continue,
            };
            if art.frames_of(species).is_none() {
                art.species.push(SpeciesArt {
                    path: species.art,
                    frames: cutouts(packed, species.art, Brightness::Lit),
                });
            }
        }
        if !roles.is_empty() {
            for (name, _) in Item::NAMED {
                // They glow, so that a dark corner does not hide one.
                let frames = cutouts(packed, &format!("pickups/{name}.png"), Brightness::Glowing);
                art.items.push(frames[0]);
            }
        }
        art
    }

    fn frames_of(&self, species: &Species) -> Option<&[TextureId]> {
        let art = self.species.iter().find(|art| art.path == species.art)?;
        Some(&art.frames)
    }

    pub fn add(&self, now: Snapshot<'_>, scene: &mut Scene) {
        let game = now.shooter;
        for (cell, item) in game.supplies.items() {
            let texture = self.items[item.index()];
            let billboard = Billboard::standing(center(cell), now.floor(cell), texture);
            scene.billboards.push(billboard);
        }
        for actor in &game.horde.actors {
            if actor.species.is_barrel() && actor.phase == Phase::Dead {
                continue;
            }
            let Some(frames) = self.frames_of(actor.species) else {
                continue;
            };
            let (position, facing) = now.place(actor.position, actor.step, actor.facing);
            let base = actor.footing.shown(now.blend) as f32;
            let (frame, has_sides) = frame(actor);
            let sides = Sides {
                facing,
                stride: WALK_FRAMES,
            };
            scene.billboards.push(Billboard {
                sides: (has_sides && !actor.species.is_barrel()).then_some(sides),
                ..Billboard::standing(position, base, frames[frame as usize % frames.len()])
            });
        }
        self.add_player(now, scene);
    }

    fn add_player(&self, now: Snapshot<'_>, scene: &mut Scene) {
        let motion = now.shooter.motion;
        let frame = if motion.pace < SLOWEST_WALK {
            0
        } else {
            (motion.walked / WALKED_A_FRAME) as usize % WALK_FRAMES as usize
        };
        let Some(&texture) = self.player.get(frame) else {
            return;
        };
        let base = now.shooter.footing.shown(now.blend) as f32;
        scene.billboards.push(Billboard {
            sides: Some(Sides {
                facing: scene.camera.forward.as_dvec2(),
                stride: WALK_FRAMES,
            }),
            is_viewer: true,
            ..Billboard::standing(scene.camera.position, base, texture)
        });
    }
}

/// The frame as it is seen from the front, and whether there are others for other sides.
fn frame(actor: &Actor) -> (u32, bool) {
    let row = actor.row();
    let first = *row.frames.start();
    let count = row.frames.clone().count() as u32;
    match row.ticks {
        Some(ticks) => (first + (actor.ticks * count / ticks).min(count - 1), false),
        None if actor.phase == Phase::Dead => (first, false),
        None => (actor.ticks / TICKS_A_STEP % count, true),
    }
}
