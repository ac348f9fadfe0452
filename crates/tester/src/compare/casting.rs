//! The rays of a raycaster that makes the usual mistakes on demand.

use cub3d_render::flat_world::FlatWorld;
use cub3d_render::rays::{NEAREST, Ray};
use cub3d_render::scene::Scene;
use cub3d_render::texture::Animation;
use glam::{IVec2, Vec2};

use super::faults::PictureFault;
use super::projection::{Distance, Spacing};

/// Common half-lengths of the camera plane: the tutorials' value, and those for 60 and 90 degree
/// views.
const USUAL_PLANES: [f32; 3] = [0.66, 0.577_35, 1.0];

/// One way of computing each column's ray and wall height.
#[derive(Clone, Copy)]
pub(super) struct Casting {
    optics: Optics,
    stance: Stance,
    spacing: Spacing,
    distance: Distance,
    overflow: Overflow,
}

#[derive(Clone, Copy)]
enum Optics {
    Ours,
    /// A wall one cell ahead is square with `has_square_pixels`, and otherwise as high as the
    /// picture.
    Other {
        plane: f32,
        has_square_pixels: bool,
    },
}

#[derive(Clone, Copy)]
enum Stance {
    Right,
    Mirrored,
    InCorner,
    Turned { quarters: u32 },
}

/// How a wall that is taller than the picture is drawn.
#[derive(Clone, Copy, PartialEq)]
enum Overflow {
    Cropped,
    /// The whole texture is squeezed into the picture.
    Squeezed,
    /// The texture has the right scale, but starts at the picture's top.
    FromTop,
}

/// What a column shows.
pub(super) struct WallColumn {
    /// The compass direction one looks in to see the wall.
    pub facing: usize,
    pub image: Animation,
    pub across: f32,
    /// `top` and `height` are fractions of the picture's height.
    pub top: f32,
    pub height: f32,
    /// Wall widths per picture width, at this depth and slant.
    pub spread: f32,
}

impl WallColumn {
    /// How far down the wall the row `y` is: 0 at its top and 1 at its bottom.
    pub fn down(&self, y: f32) -> f32 {
        (y - self.top) / self.height
    }
}

impl Casting {
    /// Every casting that can give a different picture of this scene. Ours comes first.
    pub fn all(scene: &Scene) -> Vec<Self> {
        let others = USUAL_PLANES.into_iter().flat_map(|plane| {
            [false, true].map(|has_square_pixels| Optics::Other {
                plane,
                has_square_pixels,
            })
        });
        let turns = (1..4).map(|quarters| Stance::Turned { quarters });
        let unturned = [Stance::Right, Stance::Mirrored, Stance::InCorner];
        let mut all = Vec::new();
        for optics in [Optics::Ours].into_iter().chain(others) {
            for stance in unturned.into_iter().chain(turns.clone()) {
                for spacing in Spacing::ALL {
                    all.extend(Distance::ALL.map(|distance| Self {
                        optics,
                        stance,
                        spacing,
                        distance,
                        overflow: Overflow::Cropped,
                    }));
                }
            }
        }
        let near = all.iter().filter(|casting| casting.overflows(scene));
        let squashed: Vec<Self> = near
            .flat_map(|&casting| {
                [Overflow::Squeezed, Overflow::FromTop].map(|overflow| Self {
                    overflow,
                    ..casting
                })
            })
            .collect();
        [all, squashed].concat()
    }

    fn overflows(self, scene: &Scene) -> bool {
        let places = [0.05, 0.25, 0.5, 0.75, 0.95];
        places.into_iter().any(|x| self.column(scene, x).top < 0.0)
    }

    pub fn faults(self) -> Vec<PictureFault> {
        let optics = match self.optics {
            Optics::Ours => None,
            Optics::Other {
                plane,
                has_square_pixels,
            } => Some(PictureFault::OtherCamera {
                plane,
                has_square_pixels,
            }),
        };
        let stance = match self.stance {
            Stance::Right => None,
            Stance::Mirrored => Some(PictureFault::MirroredView),
            Stance::InCorner => Some(PictureFault::CornerStart),
            Stance::Turned { quarters } => Some(PictureFault::Turned {
                degrees: 90 * quarters,
            }),
        };
        let overflow = (self.overflow != Overflow::Cropped).then_some(PictureFault::Squashed);
        let (distance, spacing) = (self.distance.fault(), self.spacing.fault());
        let all = [distance, spacing, stance, optics, overflow];
        all.into_iter().flatten().collect()
    }

    /// `x` is a share of the picture's width.
    pub fn column(self, scene: &Scene, x: f32) -> WallColumn {
        let camera = &scene.camera;
        let size = scene.size.as_vec2();
        let (plane, focal) = match self.optics {
            Optics::Ours => (size.x / 2.0 / camera.focal_across(), camera.focal),
            Optics::Other {
                plane,
                has_square_pixels: true,
            } => (plane, size.x / 2.0 / plane),
            Optics::Other { plane, .. } => (plane, size.y),
        };
        let ray = self.ray(scene, self.spacing.aside(plane, x));
        let wall = FlatWorld::of(scene).trace(&ray);
        let depth = wall.depth.max(NEAREST);
        let delta = wall.crossing.of(ray.delta_distances());
        let distance = self.distance.of(depth, ray.direction.length(), delta);
        let across = if self.distance == Distance::OneCellTooFar {
            let along = ray.along_at(distance, IVec2::ZERO, wall.crossing);
            ray.across(along.rem_euclid(1.0), wall.crossing)
        } else {
            wall.across
        };

        let height = focal / distance / size.y;
        let top = camera.horizon(scene.size) / size.y - height / 2.0;
        let (top, height) = match self.overflow {
            Overflow::Squeezed if height > 1.0 => (0.0, 1.0),
            Overflow::FromTop => (top.max(0.0), height),
            Overflow::Cropped | Overflow::Squeezed => (top, height),
        };
        WallColumn {
            spread: 2.0 * plane * depth * delta,
            facing: ray.facing(wall.crossing),
            image: wall.animation,
            across,
            top,
            height,
        }
    }

    fn ray(self, scene: &Scene, aside: f32) -> Ray {
        let camera = &scene.camera;
        let mut direction = camera.forward + camera.forward.perp() * aside;
        let mut eye = camera.eye();
        match self.stance {
            Stance::Right => {}
            Stance::Mirrored => direction = camera.forward - camera.forward.perp() * aside,
            Stance::InCorner => eye = Vec2::ZERO,
            Stance::Turned { quarters } => {
                direction = (0..quarters).fold(direction, |turned, _| turned.perp());
            }
        }
        Ray::new(camera.cell(), eye, direction)
    }
}
