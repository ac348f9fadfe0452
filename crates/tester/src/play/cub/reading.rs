//! What a picture of [our textures](super::pattern) shows, column by column.
//!
//! A minimap, a weapon or a crosshair may hide any part. What is hidden is left out, not guessed.

use std::ops::Range;

use glam::IVec2;
use image::RgbaImage;

use super::pattern::{Channels, Ink};
use crate::play::session::Capture;

/// The number of columns that are sampled.
pub(super) const STRIPS: usize = 128;
/// The largest gap allowed within a wall, for a crosshair or blended colours, as a fraction of the
/// picture's height.
const MAX_GAP: f32 = 0.03;

/// Pixels of one ink in a row or a column.
#[derive(Clone)]
pub(super) struct InkRun {
    pub ink: Ink,
    pub pixels: Range<u32>,
}

/// What one sampled column of pixels shows.
#[derive(Default)]
pub(super) struct Strip {
    /// As a fraction of the picture's width.
    pub x: f32,
    /// The wall's height, in pixels.
    pub height: Option<f32>,
    /// The wall's top and bottom, where visible.
    edges: [Option<f32>; 2],
    /// The texture whose frame the wall has.
    pub texture: Option<usize>,
    /// The pattern's squares, from the top down.
    pub squares: Vec<IVec2>,
    is_on_floor: bool,
}

pub(super) struct Reading {
    pub picture: Capture,
    pub strips: Vec<Strip>,
    /// The channel order of the wall textures.
    pub channels: Channels,
    /// The walls show none of our textures, and are known only by the floor and the ceiling.
    pub is_bare: bool,
    pub horizon: f32,
}

impl Reading {
    /// `None` if the picture does not show our room, as on a title screen.
    pub fn of(picture: Capture) -> Option<Self> {
        let channels = likelier_channels(&picture);
        let read = |is_bare: bool| {
            let strip = |index: usize| {
                let x = (index as u32 * picture.width() + picture.width() / 2) / STRIPS as u32;
                let strip = if is_bare {
                    bare_strip(&picture, x)
                } else {
                    textured_strip(&picture, x, channels)
                };
                Strip {
                    x: (x as f32 + 0.5) / picture.width() as f32,
                    ..strip.unwrap_or_default()
                }
            };
            let mut reading = Self {
                picture: picture.clone(),
                strips: (0..STRIPS).map(strip).collect(),
                channels,
                is_bare,
                horizon: picture.height() as f32 / 2.0,
            };
            reading.measure();
            reading.is_of_our_room().then_some(reading)
        };
        read(false).or_else(|| read(true))
    }

    /// Finds the horizon and the wall heights. An overlay can only shorten a wall, so its longer
    /// half is used.
    fn measure(&mut self) {
        let middle = |strip: &Strip| Some(strip.edges[0]?.midpoint(strip.edges[1]?));
        let mut middles: Vec<f32> = self.strips.iter().filter_map(middle).collect();
        if middles.len() >= STRIPS / 4 {
            self.horizon = median(&mut middles);
        }
        for strip in &mut self.strips {
            let halves = strip
                .edges
                .iter()
                .flatten()
                .map(|edge| (edge - self.horizon).abs());
            strip.height = halves.reduce(f32::max).map(|half| 2.0 * half);
        }
    }

    /// A tenth of the strips is enough, since fog may hide most of the room.
    fn is_of_our_room(&self) -> bool {
        let is_ours = |strip: &&Strip| strip.is_on_floor || strip.squares.len() == 3;
        let has_ours = self.strips.iter().filter(is_ours).count() >= STRIPS / 10;
        has_ours && (self.is_mostly_clear() || !self.is_bare)
    }

    /// Whether the walls' heights can be read in most columns.
    pub fn is_mostly_clear(&self) -> bool {
        self.heights().count() >= STRIPS / 2
    }

    /// The wall heights, as `(x, height)` for each strip that has one.
    pub fn heights(&self) -> impl Iterator<Item = (f32, f32)> {
        (self.strips.iter()).filter_map(|strip| Some((strip.x, strip.height?)))
    }

    /// Whether each wall shows exactly one whole texture. It does not if the program assumes
    /// another texture size.
    pub fn has_whole_textures(&self) -> bool {
        let is_whole = |strip: &&Strip| {
            let [Some(top), Some(bottom)] = strip.edges else {
                return false;
            };
            let off_center = (top + bottom - self.picture.height() as f32).abs() / (bottom - top);
            strip.squares.len() == 3 && (strip.is_on_floor || off_center < 0.2)
        };
        self.strips.iter().filter(is_whole).count() > self.heights().count() / 3
    }

    /// Whether the view differs by more than flicker or an animated weapon would explain.
    pub fn differs_from(&self, earlier: &Self) -> bool {
        const NOISY_STRIPS: usize = 1;
        let has_moved = |(now, then): &(&Strip, &Strip)| match (now.height, then.height) {
            (Some(now), Some(then)) => (now - then).abs() > 1.5,
            _ => false,
        };
        let moved = self.strips.iter().zip(&earlier.strips).filter(has_moved);
        let has_filled_in = self.heights().count() > earlier.heights().count() + STRIPS / 8;
        moved.count() > NOISY_STRIPS || has_filled_in
    }

    /// The runs of ink along the horizon.
    pub fn runs_across(&self) -> Vec<InkRun> {
        row_runs(&self.picture, self.horizon as u32, self.channels)
    }
}

/// `values` must not be empty.
pub(super) fn median(values: &mut [f32]) -> f32 {
    *values
        .select_nth_unstable_by(values.len() / 2, f32::total_cmp)
        .1
}

pub(super) fn color_at(picture: &RgbaImage, x: u32, y: u32) -> [u8; 3] {
    let [red, green, blue, _] = picture[(x, y.min(picture.height() - 1))].0;
    [red, green, blue]
}

pub(super) fn row_runs(picture: &RgbaImage, y: u32, channels: Channels) -> Vec<InkRun> {
    runs(
        (0..picture.width()).map(|x| color_at(picture, x, y)),
        channels,
    )
}

fn column_runs(picture: &RgbaImage, x: u32, channels: Channels) -> Vec<InkRun> {
    runs(
        (0..picture.height()).map(|y| color_at(picture, x, y)),
        channels,
    )
}

/// The runs of our inks that are longer than a pixel.
fn runs(colors: impl Iterator<Item = [u8; 3]>, channels: Channels) -> Vec<InkRun> {
    let mut runs: Vec<InkRun> = Vec::new();
    let mut known = ([0; 3], Ink::Other);
    for (at, color) in (0..).zip(colors) {
        if color != known.0 {
            known = (color, Ink::of(color, channels));
        }
        match runs.last_mut() {
            Some(run) if run.ink == known.1 => run.pixels.end += 1,
            _ => runs.push(InkRun {
                ink: known.1,
                pixels: at..at + 1,
            }),
        }
    }
    runs.retain(|run| run.ink != Ink::Other && run.pixels.len() > 1);
    runs
}

fn likelier_channels(picture: &RgbaImage) -> Channels {
    let wall_pixels = |&channels: &Channels| -> usize {
        let runs = row_runs(picture, picture.height() / 2, channels);
        runs.iter()
            .filter(|run| run.ink.is_wall())
            .map(|run| run.pixels.len())
            .sum()
    };
    let both = [Channels::Swapped, Channels::AsGiven].into_iter();
    both.max_by_key(wall_pixels).unwrap_or(Channels::AsGiven)
}

/// The wall is the chain of runs that crosses the picture's middle.
fn textured_strip(picture: &RgbaImage, x: u32, channels: Channels) -> Option<Strip> {
    let height = picture.height();
    let max_gap = (MAX_GAP * height as f32) as u32 + 1;
    let runs = column_runs(picture, x, channels);
    let is_joined = |a: &InkRun, b: &InkRun| {
        a.ink.is_wall() && b.ink.is_wall() && b.pixels.start - a.pixels.end <= max_gap
    };
    let mut walls = runs
        .chunk_by(is_joined)
        .filter(|chain| chain[0].ink.is_wall());
    let chain = walls.find(|chain| chain[chain.len() - 1].pixels.end >= height / 2)?;
    let wall = within_frame(chain, height / 2);
    let (first, last) = (&wall[0], &wall[wall.len() - 1]);
    if first.pixels.start > height / 2 {
        return None;
    }

    let frame_of = |run: &InkRun| match run.ink {
        Ink::Frame(texture) => Some(texture),
        _ => None,
    };
    let edge = |run: &InkRun, y: u32| {
        (frame_of(run).is_some() && (2..height - 1).contains(&y)).then_some(y as f32)
    };
    let shortest_square = (last.pixels.end - first.pixels.start) as usize / 16;
    let square_of = |run: &InkRun| match run.ink {
        Ink::Square(square) if run.pixels.len() > shortest_square => Some(square),
        _ => None,
    };
    let mut squares: Vec<IVec2> = wall.iter().filter_map(square_of).collect();
    squares.dedup();
    let below = color_at(picture, x, last.pixels.end + max_gap);
    let above = color_at(picture, x, first.pixels.start.saturating_sub(max_gap));
    Some(Strip {
        edges: [edge(first, first.pixels.start), edge(last, last.pixels.end)],
        texture: frame_of(first).or(frame_of(last)),
        squares,
        is_on_floor: [below, above]
            .iter()
            .all(|&it| Ink::of(it, Channels::AsGiven).is_plane()),
        ..Strip::default()
    })
}

/// Trims a chain to the frames above and below the row `middle`. Beyond those, a floor of the wrong
/// colour may look like more wall.
fn within_frame(chain: &[InkRun], middle: u32) -> &[InkRun] {
    let center = chain.partition_point(|run| run.pixels.end < middle);
    let reach =
        |outwards: Vec<Ink>| match outwards.iter().position(|it| matches!(it, Ink::Frame(_))) {
            Some(at) => {
                at + outwards[at..]
                    .iter()
                    .take_while(|&&it| it == outwards[at])
                    .count()
            }
            None => outwards.len(),
        };
    let above = reach(chain[..=center].iter().rev().map(|run| run.ink).collect());
    let below = reach(chain[center..].iter().map(|run| run.ink).collect());
    &chain[center + 1 - above..center + below]
}

/// Reads an untextured wall as the gap between the ceiling and the floor. Those must be unshaded up
/// to its edges, or fog would pass for a wall.
fn bare_strip(picture: &RgbaImage, x: u32) -> Option<Strip> {
    let (middle, shortest) = (picture.height() / 2, MAX_GAP * picture.height() as f32);
    let mut planes = column_runs(picture, x, Channels::AsGiven);
    planes.retain(|run| run.ink.is_plane() && run.pixels.len() as f32 > shortest);
    let above = planes.iter().rfind(|run| run.pixels.start < middle)?;
    let below = planes.iter().find(|run| run.pixels.end > middle)?;
    let is_exact = |run: &InkRun, y: u32| color_at(picture, x, y) == run.ink.color();
    let is_sharp = is_exact(above, above.pixels.end - 2) && is_exact(below, below.pixels.start + 1);
    (is_sharp && above.pixels.end < below.pixels.start && above.ink != below.ink).then(|| Strip {
        edges: [above.pixels.end, below.pixels.start].map(|y| Some(y as f32)),
        is_on_floor: true,
        ..Strip::default()
    })
}
