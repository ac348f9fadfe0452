//! Enemies, barrels and items as billboards. Only the kinds that a level has are loaded.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::format::maze::{Item, Maze, Role};
use crate::game::shooter::bestiary::{BARREL, Phase, Species};
use crate::game::shooter::{Actor, Shooter};
use crate::grid::center;
use crate::render::packed_maze::PackedMaze;
use crate::render::scene::{Billboard, Scene, TextureId};
use crate::view::sheets::{Shading, cutouts};

const DIRECTIONS: u32 = 8;
const WALK_FRAMES: u32 = 4;
const TICKS_A_STEP: u32 = 9;

/// Keeps the angle to a viewer on the very same spot from depending on the sign of a zero.
const FACING_BIAS: f64 = 1e-9;

struct SpeciesArt {
    path: &'static str,
    frames: Vec<TextureId>,
}

pub(super) struct ActorArt {
    species: Vec<SpeciesArt>,
    /// In the order of [`Item::NAMED`]. Empty in a quiet maze.
    items: Vec<TextureId>,
}

impl ActorArt {
    pub fn new(maze: &Maze, packed: &mut PackedMaze) -> Self {
        let mut art = Self {
            species: Vec::new(),
            items: Vec::new(),
        };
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
                    frames: cutouts(packed, species.art, Shading::Lit),
                });
            }
        }
        if !roles.is_empty() {
            for (name, _) in Item::NAMED {
                // They glow, so that a dark corner does not hide one.
                let frames = cutouts(packed, &format!("pickups/{name}.png"), Shading::Glowing);
                art.items.push(frames[0]);
            }
        }
        art
    }

    fn frames_of(&self, species: &Species) -> Option<&[TextureId]> {
        let art = self.species.iter().find(|art| art.path == species.art)?;
        Some(&art.frames)
    }

    pub fn add(&self, game: &Shooter, blend: f32, scene: &mut Scene) {
        for (cell, item) in game.supplies.items() {
            let billboard = Billboard::standing(center(cell), self.items[item.index()]);
            scene.billboards.push(billboard);
        }
        for actor in &game.horde.actors {
            if actor.species.is_barrel() && actor.phase == Phase::Dead {
                continue;
            }
            let Some(frames) = self.frames_of(actor.species) else {
                continue;
            };
            let position = actor.position - actor.step * f64::from(1.0 - blend);
            let frame = frame(actor, scene.camera.position - position) as usize;
            let billboard = Billboard::standing(position, frames[frame % frames.len()]);
            scene.billboards.push(billboard);
        }
    }
}

fn frame(actor: &Actor, to_viewer: DVec2) -> u32 {
    let row = actor.row();
    let first = *row.frames.start();
    let count = row.frames.clone().count() as u32;
    match row.ticks {
        Some(ticks) => first + (actor.ticks * count / ticks).min(count - 1),
        None if actor.phase == Phase::Dead => first,
        None => direction(actor, to_viewer) * WALK_FRAMES + actor.ticks / TICKS_A_STEP % count,
    }
}

/// Direction 0 faces the viewer, and 2 the viewer's right.
fn direction(actor: &Actor, to_viewer: DVec2) -> u32 {
    let aside = actor.facing.perp_dot(to_viewer);
    let ahead = actor.facing.dot(to_viewer) + FACING_BIAS;
    let turn = aside.atan2(ahead) / TAU;
    let directions = f64::from(DIRECTIONS);
    (turn * directions).round().rem_euclid(directions) as u32
}
