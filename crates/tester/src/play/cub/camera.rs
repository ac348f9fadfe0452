//! Working out a program's camera from the heights of the hall's walls in its picture.

use std::iter;
use std::ops::Range;

use cub3d_render::{WallAhead, first_wall};
use glam::{Vec2, vec2};

use super::reading::{Reading, median};
use super::rooms::{HALL_START, is_wall_of_hall};
use crate::compare::{Distance, Spacing};
use crate::play::checks::OurView;

/// Half the camera plane, for views of 30 to 127 degrees.
const PLANES: Range<f32> = 0.27..2.0;
/// Most programs start in the middle of the cell, and some on its edge.
const START_PLACES: [Vec2; 4] = [vec2(0.5, 0.5), Vec2::ZERO, vec2(0.5, 0.0), vec2(0.0, 0.5)];
/// A wall's height may be off by this many pixels, for rounding.
const HEIGHT_SLACK: f32 = 2.0;
/// A height that is off by this fraction counts as fully wrong.
const WRONG_HEIGHT: f32 = 0.03;
/// A fit error runs from 0 to 1, and is roughly the fraction of columns that are wrong.
const MAX_FIT_ERROR: f32 = 0.15;
/// The next best camera's fit error must be larger by at least this.
const MIN_LEAD: f32 = 0.1;

/// Pairs of a column's x, as a fraction of the picture's width, and its wall height in pixels.
type Heights = [(f32, f32)];

#[derive(Clone, Copy, Debug)]
pub(super) struct Camera {
    pub position: Vec2,
    /// In degrees clockwise from north.
    pub heading: f32,
    pub plane: f32,
    /// The height in pixels of a wall one cell ahead.
    pub focal: f32,
    pub spacing: Spacing,
    pub distance: Distance,
    pub is_mirrored: bool,
}

/// A camera at the hall's start.
#[derive(Clone, Copy)]
pub(super) struct StartCamera {
    pub camera: Camera,
    /// No other distance formula fits as well.
    pub knows_distance: bool,
}

type Fit = (Camera, f32);

impl Camera {
    /// Fits a camera at the start. `None` unless one heading and handedness fit clearly better than
    /// any other.
    pub fn locate(reading: &Reading) -> Option<StartCamera> {
        let heights = clear_heights(reading)?;
        // Mouse-look may have turned the view at once.
        locate_among(&heights, 90, &START_PLACES)
            .or_else(|| locate_among(&heights, 3, &START_PLACES[..1]))
    }

    /// The same camera after it has moved or turned. `None` if no place fits.
    pub fn follow(self, reading: &Reading) -> Option<Self> {
        const MAX_STEPS: u16 = 56;
        const STEP: f32 = 0.08;
        let heights = clear_heights(reading)?;
        let turns = (-90..90i16).map(|half| self.changed(Vec2::ZERO, 2.0 * f32::from(half)));
        let mut starts = vec![best(turns.map(|it| it.fit(&heights)))];
        for eighth in 0..8u8 {
            let way = Vec2::from_angle((self.heading + 45.0 * f32::from(eighth)).to_radians());
            let places =
                (1..MAX_STEPS).map(|steps| self.changed(way * STEP * f32::from(steps), 0.0));
            starts.push(best(places.map(|it| it.fit(&heights))));
        }
        starts.sort_by(|a, b| a.1.total_cmp(&b.1));
        let refined = starts
            .iter()
            .take(3)
            .map(|&fit| refine(fit, |it| it.fit(&heights), ON_THE_MOVE));
        let (camera, fit_error) = best(refined);
        (fit_error <= MAX_FIT_ERROR).then_some(camera)
    }

    pub fn has_lens_of(&self, other: &Self) -> bool {
        const TOLERANCE: f32 = 0.08;
        let ratios = vec2(
            self.cell_width(1) / other.cell_width(1),
            self.focal / other.focal,
        );
        ratios.abs_diff_eq(Vec2::ONE, TOLERANCE)
    }

    pub fn forward(&self) -> Vec2 {
        -Vec2::from_angle(self.heading.to_radians()).perp()
    }

    /// The direction on the map of the picture's right.
    pub fn right(&self) -> Vec2 {
        self.forward().perp() * self.handedness()
    }

    /// 1 if the picture's right is clockwise on the map, and -1 if the view is mirrored.
    pub fn handedness(&self) -> f32 {
        if self.is_mirrored { -1.0 } else { 1.0 }
    }

    pub fn changed(self, step: Vec2, degrees: f32) -> Self {
        Self {
            position: self.position + step,
            heading: self.heading + degrees,
            ..self
        }
    }

    /// The width in pixels of a wall one cell ahead, at the middle of the picture.
    pub fn cell_width(&self, picture_width: u32) -> f32 {
        const NUDGE: f32 = 0.01;
        NUDGE * picture_width as f32 / self.spacing.aside(self.plane, 0.5 + NUDGE)
    }

    pub fn our_view(&self) -> OurView {
        OurView {
            position: Some(self.position.as_dvec2()),
            angle: Some(self.heading.into()),
            lens: Some((self.plane.into(), self.focal.into())),
        }
    }

    /// Returns a function from x, as a fraction of the picture's width, to the wall there and the
    /// ray's length.
    pub fn walls(self) -> impl Fn(f32) -> (WallAhead, f32) {
        let (forward, right) = (self.forward(), self.right());
        move |x| {
            let ray = forward + right * self.spacing.aside(self.plane, x);
            (
                first_wall(self.position, ray, is_wall_of_hall),
                ray.length(),
            )
        }
    }

    fn cast(self, heights: &Heights) -> Vec<(WallAhead, f32)> {
        let walls = self.walls();
        heights.iter().map(|&(x, _)| walls(x)).collect()
    }

    fn divisors(self, walls: &[(WallAhead, f32)]) -> impl Iterator<Item = f32> {
        (walls.iter()).map(move |(wall, length)| self.distance.of(wall.depth, *length, wall.delta))
    }

    fn fit(self, heights: &Heights) -> Fit {
        (self, self.fit_error(heights, &self.cast(heights)))
    }

    /// Fits with the median of the focal lengths that the columns imply.
    fn focused_fit(mut self, heights: &Heights, walls: &[(WallAhead, f32)]) -> Fit {
        let focals = self
            .divisors(walls)
            .zip(heights)
            .map(|(by, (_, height))| by * height);
        self.focal = median(&mut focals.collect::<Vec<f32>>());
        (self, self.fit_error(heights, walls))
    }

    fn fit_error(self, heights: &Heights, walls: &[(WallAhead, f32)]) -> f32 {
        let error = |(divisor, &(_, height)): (f32, &(f32, f32))| {
            let pixels = (self.focal / divisor - height).abs();
            // A slight slope within the slack steers the search to the exact height.
            let pixels = (pixels - HEIGHT_SLACK).max(pixels / 20.0);
            (pixels / height / WRONG_HEIGHT).min(1.0)
        };
        self.divisors(walls).zip(heights).map(error).sum::<f32>() / heights.len() as f32
    }
}

fn clear_heights(reading: &Reading) -> Option<Vec<(f32, f32)>> {
    reading
        .is_mostly_clear()
        .then(|| reading.heights().collect())
}

/// Tries headings `degrees` apart, at each of `places` in the start's cell.
fn locate_among(heights: &Heights, degrees: usize, places: &[Vec2]) -> Option<StartCamera> {
    let mut fits: Vec<Fit> = Vec::new();
    for heading in (0..360u16).step_by(degrees) {
        for is_mirrored in [false, true] {
            fits.extend(best_lenses(heights, heading.into(), is_mirrored, places));
        }
    }
    // Refining fixes only small errors, so only the best fits are refined.
    const REFINED: usize = 32;
    fits.sort_by(|a, b| a.1.total_cmp(&b.1));
    fits.truncate(REFINED);
    let focused = |it: Camera| it.focused_fit(heights, &it.cast(heights));
    let fits: Vec<Fit> = fits
        .into_iter()
        .map(|fit| refine(fit, focused, AT_THE_START))
        .collect();

    let (camera, fit_error) = best(fits.iter().copied());
    let leads = |is_rival: &dyn Fn(&Camera) -> bool| {
        (fits.iter())
            .all(|(other, other_error)| !is_rival(other) || *other_error >= fit_error + MIN_LEAD)
    };
    let knows_stance = leads(&|other| {
        other.is_mirrored != camera.is_mirrored || turn(camera.heading, other.heading).abs() > 30.0
    });
    log::debug!("{camera:?} misfits by {fit_error}; its stance is known: {knows_stance}");
    (fit_error <= MAX_FIT_ERROR && knows_stance).then(|| StartCamera {
        camera,
        knows_distance: leads(&|other| other.distance != camera.distance),
    })
}

/// The best fit for each combination of ray spacing and distance formula.
fn best_lenses(heights: &Heights, heading: f32, is_mirrored: bool, places: &[Vec2]) -> Vec<Fit> {
    const PLANE_RATIO: f32 = 1.05;
    let longer = |plane: &f32| Some(plane * PLANE_RATIO).filter(|it| PLANES.contains(it));
    let with_spacing = |spacing: Spacing| {
        let mut fits: [Vec<Fit>; Distance::ALL.len()] = Default::default();
        for place in places {
            for plane in iter::successors(Some(PLANES.start), longer) {
                let camera = Camera {
                    position: HALL_START.as_vec2() + place,
                    heading,
                    plane,
                    focal: 1.0,
                    spacing,
                    distance: Distance::Perpendicular,
                    is_mirrored,
                };
                let walls = camera.cast(heights);
                for (fits, distance) in fits.iter_mut().zip(Distance::ALL) {
                    fits.push(Camera { distance, ..camera }.focused_fit(heights, &walls));
                }
            }
        }
        fits.map(best)
    };
    Spacing::ALL.into_iter().flat_map(with_spacing).collect()
}

/// The initial step sizes of a refinement.
#[derive(Clone, Copy)]
struct StepSizes {
    cells: f32,
    degrees: f32,
    /// As a fraction of the plane's length.
    zoom: f32,
}

/// At the start, large steps would let a wrong pose fit too.
const AT_THE_START: StepSizes = StepSizes {
    cells: 0.01,
    degrees: 0.4,
    zoom: 0.02,
};
const ON_THE_MOVE: StepSizes = StepSizes {
    cells: 0.04,
    degrees: 1.0,
    zoom: 0.0,
};

/// Hill-climbs to a better fit, with shrinking steps.
fn refine(mut fit: Fit, measure: impl Fn(Camera) -> Fit, step_sizes: StepSizes) -> Fit {
    const STEPS_OF_A_SIZE: usize = 4;
    for size in [1.0, 0.5, 0.25, 0.1] {
        for _ in 0..STEPS_OF_A_SIZE {
            let (camera, fit_error) = fit;
            let neighbours = [size, -size].into_iter().flat_map(|by: f32| {
                let zoomed = Camera {
                    plane: camera.plane * (1.0 + step_sizes.zoom * by),
                    ..camera
                };
                let [east, south] =
                    Vec2::AXES.map(|axis| camera.changed(step_sizes.cells * by * axis, 0.0));
                [
                    zoomed,
                    camera.changed(Vec2::ZERO, step_sizes.degrees * by),
                    east,
                    south,
                ]
            });
            let nearest = best(neighbours.map(&measure));
            if nearest.1 >= fit_error {
                break;
            }
            fit = nearest;
        }
    }
    fit
}

fn best(fits: impl IntoIterator<Item = Fit>) -> Fit {
    let best = fits.into_iter().min_by(|a, b| a.1.total_cmp(&b.1));
    best.expect("some camera is always tried")
}

/// The turn from one heading to another, in degrees clockwise from -180 to 180.
pub(super) fn turn(from: f32, to: f32) -> f32 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_halls_outlines_tell_every_stance_and_distance() {
        for (index, plane) in [0.41, 0.577, 0.66, 1.0, 1.43].into_iter().enumerate() {
            for stance in 0..8 {
                let camera = Camera {
                    position: HALL_START.as_vec2() + 0.5,
                    heading: 90.0 * (stance / 2) as f32,
                    plane,
                    focal: 400.0,
                    spacing: Spacing::ALL[(index + stance / 2) % 2],
                    distance: Distance::ALL[(index + stance) % 4],
                    is_mirrored: stance % 2 == 1,
                };
                let mut heights: Vec<(f32, f32)> =
                    (0..128).map(|x| (x as f32 / 128.0, 0.0)).collect();
                let walls = camera.cast(&heights);
                for (height, divisor) in heights.iter_mut().zip(camera.divisors(&walls)) {
                    height.1 = (camera.focal / divisor).floor();
                }
                let found = locate_among(&heights, 90, &START_PLACES);
                let found = found.unwrap_or_else(|| panic!("{camera:?}"));
                let kind = |it: Camera| (it.is_mirrored, it.distance);
                assert_eq!(kind(found.camera), kind(camera), "{camera:?}");
                assert!(
                    turn(camera.heading, found.camera.heading).abs() < 3.0,
                    "{camera:?}"
                );
                // In a narrow view, a fish-eye is too slight to tell.
                assert!(found.knows_distance || plane < 0.5, "{camera:?}");
            }
        }
    }
}
