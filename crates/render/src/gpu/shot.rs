//! One view of a frame, as the shaders read it. The views of a batch are worked out in parallel.

use glam::{UVec2, Vec3};

use super::levels::Levels;
use super::sheets::Sheets;
use super::tables::{gpu_fog, gpu_plane};
use super::types::{Frame, QuadInstance, Slot, SpriteInstance};
use crate::color::premultiplied_color;
use crate::frame_setup::{FrameSetup, FrameView, LightLayer};
use crate::light::{self, SET_LAYERS};
use crate::placement::{PlacedQuad, Sprite};
use crate::rays::GRID_BORDER;
use crate::scene::{BLACK, Scene};
use crate::{Look, lighting, srgb};

#[derive(Default)]
pub(super) struct Shot {
    pub frame_setup: FrameSetup,
    /// Without the places that depend on the other views.
    pub frame: Frame,
    pub sprites: Vec<SpriteInstance>,
    pub quads: Vec<QuadInstance>,
    projected: Vec<Sprite>,
}

/// What the views of a frame share.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub look: Look,
    /// The size of a view's world.
    pub size: UVec2,
    pub levels: &'a Levels,
    pub sheets: &'a Sheets,
}

/// A part of an image as its corner and its size in the atlas.
fn rectangle(slot: Slot, corner: UVec2, size: UVec2) -> [f32; 4] {
    let corner = UVec2::from(slot.corner) + corner;
    [corner.x, corner.y, size.x, size.y].map(|texels| texels as f32)
}

/// Numbers the layers of both sets as one.
fn gpu_layer(LightLayer { set, layer }: LightLayer) -> f32 {
    set as f32 * SET_LAYERS + layer
}

impl Shot {
    /// `index` counts the views that are drawn together.
    pub fn take(&mut self, scene: &Scene, index: u32, setting: Setting<'_>) {
        self.frame_setup.update(scene, setting.size);
        let view = self.frame_setup.view(scene);
        let first_slot = setting.levels.of(&scene.assets).first_slot;
        let slots = &setting.levels.slots.items[first_slot as usize..];
        self.frame = frame(&view, slots, setting);
        Sprite::project_all(
            scene,
            view.frame_setup.portal_views.all(),
            &view.camera,
            view.size,
            |_| true,
            &mut self.projected,
        );
        let instance = |sprite| sprite_instance(sprite, &view, slots, index);
        self.sprites.clear();
        self.sprites.extend(self.projected.iter().map(instance));
        self.quads.clear();
        self.quads
            .extend(quad_instances(scene, setting.sheets, index));
    }
}

fn frame(view: &FrameView<'_>, slots: &[Slot], setting: Setting<'_>) -> Frame {
    let FrameView {
        scene,
        size,
        camera,
        ..
    } = *view;
    let maze = &scene.assets.maze;
    let level = setting.levels.of(&scene.assets);
    let [red, green, blue, _] = scene.backdrop.unwrap_or(BLACK);
    Frame {
        cell: (camera.cell() + GRID_BORDER).into(),
        eye: camera.eye().into(),
        forward: camera.forward.into(),
        size: size.as_vec2().into(),
        screen: scene.screen.as_vec2().into(),
        focal: camera.focal,
        focal_across: camera.focal_across(),
        horizon: camera.horizon(size),
        far: camera.far(),
        door_count: scene.doors.len() as u32,
        time: scene.time,
        flicker: scene.flicker,
        light_centre: (lighting::centre(scene) + GRID_BORDER).into(),
        eye_height: camera.height,
        eye_layer: gpu_layer(view.layer(camera.position, camera.height)),
        floor: gpu_plane(
            maze.floor,
            maze.sky_horizon,
            slots,
            setting.look,
            scene.time,
        ),
        ceiling: gpu_plane(
            maze.ceiling,
            maze.sky_horizon,
            slots,
            setting.look,
            scene.time,
        ),
        grid_width: maze.cells.size().x,
        fog: gpu_fog(maze.fog),
        ambient: maze.ambient.map(srgb::linear),
        sun: maze.sun.map_or(Vec3::Z, light::towards).extend(0.0).into(),
        sunlight: light::sunlight(maze.sun).into(),
        backdrop: [red, green, blue].map(|byte| f32::from(byte) / 255.0),
        first_cell: level.first_cell,
        first_tile: level.first_tile,
        first_slot: level.first_slot,
        ..Frame::default()
    }
}

fn sprite_instance(
    sprite: &Sprite,
    view: &FrameView<'_>,
    slots: &[Slot],
    index: u32,
) -> SpriteInstance {
    let slot = slots[sprite.texture.0 as usize];
    SpriteInstance {
        bounds: sprite.bounds.to_array(),
        frame: [
            sprite.corner.x,
            sprite.corner.y,
            sprite.size.x,
            sprite.size.y,
        ],
        image: rectangle(slot, UVec2::ZERO, slot.size.into()),
        offset: sprite.offset.into(),
        leg: [sprite.bounces, sprite.key],
        depth: sprite.depth,
        layer: gpu_layer(view.layer(
            view.camera.position + sprite.offset.as_dvec2(),
            sprite.height,
        )),
        page: slot.page as f32,
        glows: slot.glows as f32,
        view: index,
    }
}

fn quad_instances(
    scene: &Scene,
    sheets: &Sheets,
    index: u32,
) -> impl Iterator<Item = QuadInstance> {
    let slot_of = sheets.slots_of(scene);
    scene.overlay.quads.iter().filter_map(move |quad| {
        let placed = PlacedQuad::of(quad, scene.screen)?;
        let slot = slot_of(quad.patch.sheet);
        Some(QuadInstance {
            bounds: placed.bounds.to_array(),
            steps: placed.steps.to_cols_array(),
            image: rectangle(slot, quad.patch.corner, quad.patch.size),
            tint: premultiplied_color(quad.tint).map(|byte| f32::from(byte) / 255.0),
            first: placed.first.into(),
            page: slot.page as f32,
            lit: quad.lit.into(),
            view: index,
        })
    })
}
