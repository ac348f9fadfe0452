//! The colours of a raycaster that makes the usual mistakes on demand.

use glam::{UVec3, Vec2, Vec2Swizzles};

use super::faults::PictureFault;
use super::summed_area::SummedAreaTable;

/// How wall coordinates map to texture coordinates.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Mapping {
    is_mirrored: bool,
    is_upside_down: bool,
    is_transposed: bool,
    /// wallX is taken from the coordinate that is an integer on the wall, so it is 0 or nearly 1.
    has_wrong_axis: bool,
}

impl Mapping {
    fn all() -> impl Iterator<Item = Self> {
        let turned = (0..8).map(|bits| Self {
            is_mirrored: bits & 1 != 0,
            is_upside_down: bits & 2 != 0,
            is_transposed: bits & 4 != 0,
            has_wrong_axis: false,
        });
        turned.chain([false, true].map(|is_mirrored| Self {
            is_mirrored,
            has_wrong_axis: true,
            ..Self::default()
        }))
    }

    /// Under a wrong axis, mirroring only chooses which edge of the image shows.
    fn shows_mirrored(self) -> bool {
        self.is_mirrored && !self.has_wrong_axis
    }

    /// `place` is from the wall's top left corner. It and `extent` are shares of the wall's size.
    fn color(self, image: &SummedAreaTable, mut place: Vec2, mut extent: Vec2) -> UVec3 {
        if self.has_wrong_axis {
            (place.x, extent.x) = (0.0, 0.0);
        }
        if self.is_mirrored {
            place.x = 1.0 - place.x;
        }
        if self.is_upside_down {
            place.y = 1.0 - place.y;
        }
        if self.is_transposed {
            (place, extent) = (place.yx(), extent.yx());
        }
        image.mean(place, extent)
    }
}

/// How the walls that face one way are painted.
#[derive(Clone, Copy)]
pub(super) struct Texturing {
    /// The facing whose texture these walls show.
    pub image_of: usize,
    mapping: Mapping,
    is_darkened: bool,
}

impl Texturing {
    /// Every texturing, each paired with its darkened version.
    pub fn all() -> Vec<[Self; 2]> {
        let twins = |image_of: usize, mapping: Mapping| {
            [false, true].map(|is_darkened| Self {
                image_of,
                mapping,
                is_darkened,
            })
        };
        let of_image = |image_of| Mapping::all().map(move |mapping| twins(image_of, mapping));
        (0..4).flat_map(of_image).collect()
    }

    /// How many mistakes this texturing makes if used on `wall`.
    pub fn mistakes_on(self, wall: usize) -> usize {
        let mistakes = [
            self.image_of != wall,
            self.mapping.shows_mirrored(),
            self.mapping.is_upside_down,
            self.mapping.is_transposed,
            self.mapping.has_wrong_axis,
            self.is_darkened,
        ];
        mistakes.into_iter().filter(|&is_made| is_made).count()
    }

    /// See [`Mapping::color`].
    pub fn color(self, image: &SummedAreaTable, place: Vec2, extent: Vec2) -> UVec3 {
        self.shaded(self.mapping.color(image, place, extent))
    }

    /// Under a wrong axis, rounding decides in each column which edge of the image shows.
    pub fn with_other_edge(mut self) -> Option<Self> {
        self.mapping.is_mirrored ^= true;
        self.mapping.has_wrong_axis.then_some(self)
    }

    pub fn shaded(self, color: UVec3) -> UVec3 {
        if self.is_darkened { color / 2 } else { color }
    }

    /// The faults in `all`, which has one texturing per wall facing.
    pub fn faults(all: [Self; 4]) -> impl Iterator<Item = PictureFault> {
        let walls_where = |has_fault: fn(usize, Self) -> bool| {
            let walls: Vec<usize> = (0..4).filter(|&wall| has_fault(wall, all[wall])).collect();
            (!walls.is_empty()).then_some(walls)
        };
        let with_images = |walls: Vec<usize>| {
            let shown = |wall: usize| (wall, all[wall].image_of);
            PictureFault::SwappedWalls(walls.into_iter().map(shown).collect())
        };
        let faults = [
            walls_where(|wall, its| its.image_of != wall).map(with_images),
            walls_where(|_, its| its.mapping.has_wrong_axis).map(PictureFault::WrongAxis),
            walls_where(|_, its| its.mapping.is_transposed).map(PictureFault::Transposed),
            walls_where(|_, its| its.mapping.shows_mirrored()).map(PictureFault::MirroredTextures),
            walls_where(|_, its| its.mapping.is_upside_down).map(PictureFault::UpsideDown),
            walls_where(|_, its| its.is_darkened).map(PictureFault::Darkened),
        ];
        faults.into_iter().flatten()
    }
}

/// Mistakes that affect colours across the whole picture.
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
