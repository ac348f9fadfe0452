//! Everything that decides a picture, besides the game.

use cub3d_format::maze::Pose;
use cub3d_format::zones::EYE_HEIGHT;
use cub3d_game::PlayerId;
use cub3d_render::scene::Camera;
use glam::UVec2;

use super::Comfort;

#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    /// In pixels.
    pub size: UVec2,
    /// Whose view it is. The game must have that player.
    pub player: PlayerId,
    /// The horizontal field of view, in degrees. With `None`, the focal length is the picture's
    /// height.
    pub fov: Option<f64>,
    /// Half the length of the camera plane. As in tutorials, it leaves the height of walls alone.
    pub plane: Option<f64>,
    /// See `Scene::scale`.
    pub scale: f32,
    /// How far the picture is from the tick before (0) to the last tick (1).
    pub blend: f32,
    /// Degrees of mouse movement that no tick has consumed yet, so that looking around has no lag.
    pub unconsumed_turn: f64,
    pub unconsumed_pitch: f64,
    /// Physical pixels per point. A HUD unit is at least a point.
    pub scale_factor: f32,
    pub comfort: Comfort,
    /// False while a card lies over the game.
    pub shows_hud: bool,
    pub whole_map: bool,
    /// Whether to use first person, in the tile games that have it.
    pub first_person: bool,
    /// A tile game's first-person heading. `None` faces the way that the player last moved.
    pub heading: Option<f64>,
    /// Overrides the player's eye. Unless it is at the player's height above the floor and does not
    /// see the player, the view needs the art of `EyeMode::Any`.
    pub eye: Option<Eye>,
}

/// Where the world is seen from.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub pose: Pose,
    pub height: f64,
    /// In degrees upwards.
    pub pitch: f64,
    pub sees_player: bool,
}

impl Viewport {
    /// The game exactly as its last tick left it.
    pub fn still(size: UVec2, fov: Option<f64>) -> Self {
        Self {
            size,
            player: PlayerId::FIRST,
            fov,
            plane: None,
            scale: 1.0,
            blend: 1.0,
            unconsumed_turn: 0.0,
            unconsumed_pitch: 0.0,
            scale_factor: 1.0,
            comfort: Comfort::default(),
            shows_hud: true,
            whole_map: false,
            first_person: false,
            heading: None,
            eye: None,
        }
    }

    pub fn camera_at(&self, eye: Eye) -> Camera {
        Camera {
            height: eye.height as f32,
            tilt: eye.pitch.to_radians().tan() as f32,
            ..self.camera(eye.pose)
        }
    }

    pub(super) fn camera(&self, pose: Pose) -> Camera {
        self.refocus(Camera {
            position: pose.position,
            height: EYE_HEIGHT as f32,
            forward: pose.forward().as_vec2(),
            focal: 1.0,
            stretch: 1.0,
            tilt: 0.0,
        })
    }

    /// Gives a camera the focal length and stretch for this size and field of view.
    pub(super) fn refocus(&self, camera: Camera) -> Camera {
        let focal_of = |plane: f64| (f64::from(self.size.x) / 2.0 / plane) as f32;
        let from_fov = |fov: f64| focal_of((fov.to_radians() / 2.0).tan());
        let focal = self.fov.map_or(self.size.y as f32, from_fov);
        Camera {
            focal,
            stretch: self.plane.map_or(1.0, |plane| focal_of(plane) / focal),
            ..camera
        }
    }
}
