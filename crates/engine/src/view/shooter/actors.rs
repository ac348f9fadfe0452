//! Enemies, barrels and items as billboards. Only those that a level has are loaded.

use std::collections::BTreeMap;

use cub3d_format::Label;
use cub3d_format::image::{Clip, Trimmed};
use cub3d_format::maze::{Item, Maze};
use cub3d_game::TICKS_PER_SECOND;
use cub3d_game::shooter::bestiary::{Phase, VOLLEY_PERIOD};
use cub3d_game::shooter::{Actor, species_of};
use cub3d_render::packed_maze::PackedMaze;
use cub3d_render::scene::{Billboard, Scene, Sides, TextureId};

use super::snapshot::Snapshot;
use crate::view::sheets::{Brightness, load_sprite_frames};

/// A whole strip has the walk from eight sides, and then the frames of attack, pain and death. A
/// short one has the walk from the front alone.
const WHOLE_STRIP: usize = 41;
const SHORT_STRIP: usize = 13;
pub(super) const WALK_FRAMES: u32 = 4;
const TICKS_PER_STEP: u32 = 9;

/// An enemy's frames. If their count is not that of a whole or a short strip, they just loop.
#[derive(Clone)]
struct Skin {
    frames: Vec<TextureId>,
    fps: f32,
}

impl Skin {
    fn own(clip: &Clip, packed: &mut PackedMaze) -> Self {
        let frames = Vec::from_iter(clip.frames.iter().cloned().map(Trimmed::whole));
        Self {
            frames: packed.add_billboard_frames(&frames, clip.glows),
            fps: clip.fps,
        }
    }

    /// The frame as it is seen from the front, and whether there are others for other sides.
    fn frame(&self, actor: &Actor, time: u32) -> Option<(TextureId, bool)> {
        let (frame, is_walk) = frame_in_strip(actor);
        let frame = frame as usize;
        let index = match self.frames.len() {
            WHOLE_STRIP => return Some((self.frames[frame], is_walk)),
            SHORT_STRIP if is_walk => frame,
            SHORT_STRIP => frame - (WHOLE_STRIP - SHORT_STRIP),
            // A looping skin has no corpse frame.
            _ if actor.phase == Phase::Dead => return None,
            count => (time as f32 * self.fps / TICKS_PER_SECOND as f32) as usize % count,
        };
        Some((self.frames[index], false))
    }
}

pub(super) struct ActorArt {
    /// Keyed by tile.
    skins: BTreeMap<u8, Skin>,
    /// In the order of [`Item::NAMED`]. Empty if no tile of the maze has a role.
    items: Vec<TextureId>,
}

impl ActorArt {
    pub fn new(maze: &Maze, packed: &mut PackedMaze) -> Self {
        let mut art = Self {
            skins: BTreeMap::new(),
            items: Vec::new(),
        };
        let mut built_in: BTreeMap<&str, Skin> = BTreeMap::new();
        for tile in (0..maze.tiles.len()).map(|tile| tile as u8) {
            let Some(species) = species_of(maze, tile) else {
                continue;
            };
            let load = || Skin {
                frames: load_sprite_frames(packed, species.art, Brightness::Lit),
                fps: 0.0,
            };
            let skin = match maze.breeds.get(&tile).and_then(|breed| breed.skin.as_ref()) {
                Some(clip) => Skin::own(clip, packed),
                None => built_in.entry(species.art).or_insert_with(load).clone(),
            };
            art.skins.insert(tile, skin);
        }
        if maze.has_role(|_| true) {
            for (name, _) in Item::NAMED {
                // Items glow, so that a dark corner does not hide one.
                let frames =
                    load_sprite_frames(packed, &format!("pickups/{name}.png"), Brightness::Glowing);
                art.items.push(frames[0]);
            }
        }
        art
    }

    pub fn add(&self, now: Snapshot<'_>, scene: &mut Scene) {
        let game = now.shooter;
        let may_show = scene.may_show();
        for (_, lying) in game
            .supplies
            .lying_for(now.player.id)
            .filter(|(_, it)| may_show(it.position, 1.0))
        {
            let texture = self.items[lying.item.index()];
            scene.billboards.push(Billboard {
                label: Label::Thing(lying.id),
                ..Billboard::standing(
                    lying.position,
                    now.floor(lying.place, lying.position),
                    texture,
                )
            });
        }
        for (actor, id) in game.actors.list.iter().zip(0..) {
            let (position, facing) = now.place(actor.position, actor.step, actor.facing);
            if !may_show(position, actor.species.size.x) {
                continue;
            }
            let frame = self.skins[&actor.tile].frame(actor, scene.time);
            let Some((texture, has_sides)) = frame.filter(|_| !actor.is_absent) else {
                continue;
            };
            let base = actor.footing.shown(now.blend) as f32;
            let sides = Sides {
                facing,
                stride: WALK_FRAMES,
            };
            scene.billboards.push(Billboard {
                sides: has_sides.then_some(sides),
                size: actor.species.size,
                label: Label::Thing(id),
                ..Billboard::standing(position, base, texture)
            });
        }
    }
}

/// The index of an actor's frame in a whole strip, and whether it is a walk frame.
fn frame_in_strip(actor: &Actor) -> (u32, bool) {
    let row = actor.row();
    let first = *row.frames.start();
    let count = row.frames.clone().count() as u32;
    match row.ticks {
        // Between the shots of a volley, the frame before has no flash.
        _ if row.ticks_into_shot(actor.ticks) >= Some(VOLLEY_PERIOD / 2) => (first - 1, false),
        Some(ticks) => (first + (actor.ticks * count / ticks).min(count - 1), false),
        None if actor.phase == Phase::Dead => (first, false),
        None => (actor.ticks / TICKS_PER_STEP % count, true),
    }
}
