//! What both renderers work out before they draw a frame: where the floors are, and from which
//! places the world is seen.

use glam::{DVec2, UVec2};

use super::flat_world::FlatWorld;
use super::light::TOP_LAYER;
use super::scene::{Camera, Scene};
use super::terrain::{PackedZone, PortalViews, World};
use super::tracer::{AnyWorld, Tracer};

#[derive(Default)]
pub struct FrameSetup {
    /// The zones of a scene in which a floor has moved.
    zones: Vec<PackedZone>,
    pub portal_views: PortalViews,
    size: UVec2,
}

/// A scene with its camera and size adjusted for the render scale.
pub struct FrameView<'a> {
    pub scene: &'a Scene,
    pub size: UVec2,
    pub camera: Camera,
    pub frame_setup: &'a FrameSetup,
}

/// A height in the light map.
#[derive(Clone, Copy, Default)]
pub struct LightLayer {
    /// Which set of pages.
    pub set: u32,
    /// The fractional layer within that set.
    pub layer: f32,
}

impl FrameView<'_> {
    pub(crate) fn tracer(&self) -> Tracer<'_> {
        self.frame_setup.tracer(self.scene, self.size)
    }

    /// The light map's layer for a height at `position`.
    pub fn layer(&self, position: DVec2, height: f32) -> LightLayer {
        let Some(world) = self.frame_setup.world(self.scene) else {
            return LightLayer::default();
        };
        let (cell, point) = (position.floor().as_ivec2(), position.fract_gl().as_vec2());
        let part = world
            .terrain
            .cell(cell)
            .map(|it| world.terrain.part_at(it, point).0);
        let mut zone = &world.zones[part.map_or(0, |part| part.zone())];
        if let Some(deck) = zone.deck {
            zone = &world.zones[deck.storey_at(height)];
        }
        let floor = zone.floor_height + zone.rise_at(cell, point);
        let room = (zone.ceiling_height - floor).max(f32::EPSILON);
        LightLayer {
            set: zone.light_set,
            layer: ((height - floor) / room).clamp(0.0, 1.0) * TOP_LAYER,
        }
    }
}

impl FrameSetup {
    /// `size` is the size at which the world is drawn.
    pub fn update(&mut self, scene: &Scene, size: UVec2) {
        self.size = size;
        self.move_floors(scene);
        let shown = world(scene, &self.zones).filter(|_| scene.backdrop.is_none());
        self.portal_views.find(shown, &scene.camera_for(size), size);
    }

    /// Applies the scene's floor heights: the only part of [`Self::update`] that [`Self::world`]
    /// needs.
    pub fn move_floors(&mut self, scene: &Scene) {
        self.zones.clear();
        if let Some(terrain) = &scene.assets.maze.terrain
            && !scene.floors.is_empty()
        {
            self.zones.extend(&terrain.zones);
            for moved in &scene.floors {
                let zone = &mut self.zones[usize::from(moved.zone.0)];
                zone.risen = moved.height - zone.floor_height;
                zone.floor_height = moved.height;
            }
        }
    }

    /// `scene` must be the one passed to the last [`Self::update`].
    pub fn view<'a>(&'a self, scene: &'a Scene) -> FrameView<'a> {
        FrameView {
            scene,
            size: self.size,
            camera: scene.camera_for(self.size),
            frame_setup: self,
        }
    }

    /// For a picture of `size`.
    pub(crate) fn tracer<'a>(&'a self, scene: &'a Scene, size: UVec2) -> Tracer<'a> {
        let flat = || AnyWorld::Flat(FlatWorld::of(scene));
        Tracer {
            world: self.world(scene).map_or_else(flat, AnyWorld::Terrain),
            camera: scene.camera_for(size),
            size,
        }
    }

    /// `None` for a flat maze.
    pub fn world<'a>(&'a self, scene: &'a Scene) -> Option<World<'a>> {
        world(scene, &self.zones)
    }
}

fn world<'a>(scene: &'a Scene, moved: &'a [PackedZone]) -> Option<World<'a>> {
    let terrain = scene.assets.maze.terrain.as_ref()?;
    Some(World {
        terrain,
        zones: if scene.floors.is_empty() {
            &terrain.zones
        } else {
            moved
        },
        doors: &scene.doors,
        far: scene.camera.far(),
    })
}
