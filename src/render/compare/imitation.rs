//! A raycaster that makes the usual mistakes on demand.

use glam::{UVec3, Vec2};

use super::blur::Blur;
use super::faults::PictureFault;
use crate::render::flat_world::FlatWorld;
use crate::render::rays::Ray;
use crate::render::scene::Scene;
use crate::render::texture::Animation;

/// Half the camera plane: the tutorials' own, and those of views of 60 and 90 degrees.
const USUAL_PLANES: [f32; 3] = [0.66, 0.577_35, 1.0];

/// How columns are given their rays and their heights.
#[derive(Clone, Copy)]
pub(super) struct Casting {
    optics: Optics,
    stance: Stance,
    spacing: Spacing,
    distance: Distance,
}

#[derive(Clone, Copy)]
enum Optics {
    Ours,
    /// Walls one cell ahead are as high as they are wide, or else as the picture.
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

#[derive(Clone, Copy)]
enum Spacing {
    AlongPlane,
    ByAngle,
}

#[derive(Clone, Copy)]
enum Distance {
    Perpendicular,
    AlongRay,
    CorrectedTwice,
}

/// What a column shows.
pub(super) struct WallColumn {
    /// Which way one looks to see it.
    pub facing: usize,
    pub image: Animation,
    pub across: f32,
    /// As a share of the picture's.
    pub height: f32,
    /// How much of the wall's width the picture's would show, at this depth and slant.
    pub spread: f32,
}

impl Casting {
    /// Ours comes first.
    pub fn all() -> Vec<Self> {
        let others = USUAL_PLANES.into_iter().flat_map(|plane| {
            [false, true].map(|has_square_pixels| Optics::Other {
                plane,
                has_square_pixels,
            })
        });
        let turns = (1..4).map(|quarters| Stance::Turned { quarters });
        let unturned = [Stance::Right, Stance::Mirrored, Stance::InCorner];
        let distances = [
            Distance::Perpendicular,
            Distance::AlongRay,
            Distance::CorrectedTwice,
        ];
        let mut all = Vec::new();
        for optics in [Optics::Ours].into_iter().chain(others) {
            for stance in unturned.into_iter().chain(turns.clone()) {
                for spacing in [Spacing::AlongPlane, Spacing::ByAngle] {
                    all.extend(distances.map(|distance| Self {
                        optics,
                        stance,
                        spacing,
                        distance,
                    }));
                }
            }
        }
        all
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
        let spacing = match self.spacing {
            Spacing::AlongPlane => None,
            Spacing::ByAngle => Some(PictureFault::EqualAngles),
        };
        let distance = match self.distance {
            Distance::Perpendicular => None,
            Distance::AlongRay => Some(PictureFault::FishEye),
            Distance::CorrectedTwice => Some(PictureFault::CorrectedTwice),
        };
        let all = [distance, spacing, stance, optics];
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
        let camera_x = 2.0 * x - 1.0;
        let aside = match self.spacing {
            Spacing::AlongPlane => plane * camera_x,
            Spacing::ByAngle => (plane.atan() * camera_x).tan(),
        };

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
        let ray = Ray::new(camera.cell(), eye, direction);
        let wall = FlatWorld::of(scene).wall(ray);
        let distance = match self.distance {
            Distance::Perpendicular => wall.depth,
            Distance::AlongRay => wall.depth * direction.length(),
            Distance::CorrectedTwice => wall.depth / direction.length(),
        };
        let slant = ray.step_across(wall.crossing).as_vec2().dot(direction);
        WallColumn {
            spread: 2.0 * plane * wall.depth / slant,
            facing: ray.facing(wall.crossing),
            image: wall.face,
            across: wall.across,
            height: focal / distance / size.y,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flip {
    None,
    Mirrored,
    UpsideDown,
}

/// How the walls that face one way are painted.
#[derive(Clone, Copy)]
pub(super) struct Texturing {
    /// The wall whose image they show.
    pub image_of: usize,
    pub flip: Flip,
    pub is_darkened: bool,
}

impl Texturing {
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for image_of in 0..4 {
            for flip in [Flip::None, Flip::Mirrored, Flip::UpsideDown] {
                all.extend([false, true].map(|is_darkened| Self {
                    image_of,
                    flip,
                    is_darkened,
                }));
            }
        }
        all
    }

    /// How many mistakes it is, on a wall.
    pub fn mistakes_on(self, wall: usize) -> usize {
        let mistakes = [
            self.image_of != wall,
            self.flip != Flip::None,
            self.is_darkened,
        ];
        mistakes.into_iter().filter(|&is_made| is_made).count()
    }

    /// `place` is from the wall's top left corner. It and `extent` are shares of the wall's size.
    pub fn color(self, image: &Blur, place: Vec2, extent: Vec2) -> UVec3 {
        let place = match self.flip {
            Flip::None => place,
            Flip::Mirrored => place.with_x(1.0 - place.x),
            Flip::UpsideDown => place.with_y(1.0 - place.y),
        };
        let color = image.mean(place, extent);
        if self.is_darkened { color / 2 } else { color }
    }
}

/// What may be wrong with every colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Coloring {
    pub swaps_planes: bool,
    pub swaps_channels: bool,
}

impl Coloring {
    pub fn all() -> impl Iterator<Item = Self> {
        [false, true].into_iter().flat_map(|swaps_planes| {
            [false, true].map(|swaps_channels| Self {
                swaps_planes,
                swaps_channels,
            })
        })
    }

    pub fn faults(self) -> impl Iterator<Item = PictureFault> {
        let planes = self.swaps_planes.then_some(PictureFault::SwappedPlanes);
        let channels = self.swaps_channels.then_some(PictureFault::SwappedChannels);
        planes.into_iter().chain(channels)
    }
}
