//! Enemies, barrels and items as billboards. Only the kinds that a level has are loaded.

use std::f64::consts::TAU;

use glam::{DVec2, Vec2};

use crate::format::maze::{Item, Maze, Role};
use crate::game::shooter::bestiary::{BARREL, Phase, Species};
use crate::game::shooter::{Actor, Shooter};
use crate::grid::center;
use crate::render::packed_maze::PackedMaze;
use crate::render::scene::{Billboard, Scene, TextureId};
use crate::view::sheets::cutouts;

const DIRECTIONS: u32 = 8;
const WALK_FRAMES: u32 = 4;
const TICKS_A_STEP: u32 = 9;

pub(super) struct ActorArt {
    strips: Vec<(&'static Species, Vec<TextureId>)>,
    /// In the order of [`Item::NAMED`]. Empty in a quiet maze.
    items: Vec<TextureId>,
}

impl ActorArt {
    pub fn new(maze: &Maze, world: &mut PackedMaze) -> Self {
        let roles = || {
            maze.properties
                .iter()
                .filter_map(|properties| properties.role)
        };
        let mut strips: Vec<(&'static Species, Vec<TextureId>)> = Vec::new();
        for role in roles() {
            let species = match role {
                Role::Enemy(kind, _) => Species::of(kind),
                Role::Barrel => &BARREL,
                _ => continue,
            };
            if strips.iter().all(|(known, _)| known.art != species.art) {
                strips.push((species, cutouts(world, species.art, false)));
            }
        }
        // They glow, so that a dark corner does not hide one.
        let items = Item::NAMED
            .iter()
            .filter(|_| roles().next().is_some())
            .map(|(name, _)| cutouts(world, &format!("pickups/{name}.png"), true)[0]);
        Self {
            items: items.collect(),
            strips,
        }
    }

    pub fn add(&self, game: &Shooter, blend: f32, scene: &mut Scene) {
        let standing = |position: DVec2, texture: TextureId| Billboard {
            position,
            base: 0.0,
            size: Vec2::ONE,
            texture,
            on_wall: None,
        };
        scene.billboards.extend(
            game.supplies
                .items()
                .map(|(cell, item)| standing(center(cell), self.items[item.index()])),
        );
        for actor in game
            .horde
            .actors
            .iter()
            .filter(|actor| !(actor.species.is_barrel() && actor.phase == Phase::Dead))
        {
            let position = actor.position - actor.step * f64::from(1.0 - blend);
            if let Some((_, strip)) = self
                .strips
                .iter()
                .find(|(species, _)| species.art == actor.species.art)
            {
                let frame = frame(actor, scene.camera.position - position) as usize;
                scene
                    .billboards
                    .push(standing(position, strip[frame % strip.len()]));
            }
        }
    }
}

fn frame(actor: &Actor, to_viewer: DVec2) -> u32 {
    let (first, count) = (
        *actor.row().frames.start(),
        actor.row().frames.clone().count() as u32,
    );
    match actor.row().ticks {
        Some(ticks) => first + (actor.ticks * count / ticks).min(count - 1),
        None if actor.phase == Phase::Dead => first,
        None => {
            // Direction 0 faces the viewer, and 2 the viewer's right.
            let turn = actor
                .facing
                .perp_dot(to_viewer)
                .atan2(actor.facing.dot(to_viewer) + 1e-9)
                / TAU;
            let direction = (turn * f64::from(DIRECTIONS))
                .round()
                .rem_euclid(DIRECTIONS.into()) as u32;
            direction * WALK_FRAMES + actor.ticks / TICKS_A_STEP % count
        }
    }
}
