//! Whether the best guess really explains a picture.
//!
//! The guess is drawn in full. Its outlines must match theirs, and each wall's pattern must match
//! separately, relative to that wall's contrast: a mostly plain wall that has lost its detail is
//! still wrong. Both are judged in small parts, since a minimap or a weapon may hide some.

use std::cmp;
use std::collections::BTreeMap;

use glam::{IVec2, UVec2, UVec3, Vec2, uvec2, vec2};
use image::{Rgba, RgbaImage};

use super::casting::WallColumn;
use super::evidence::{Evidence, PATCH, evenly};
use super::faults::PictureFault;
use super::fit::Guess;
use super::summed_area::{LARGEST_SIDE, SummedAreaTable};
use super::texturing::Texturing;

const SAMPLES: UVec2 = uvec2(128, 80);
/// The picture is divided into this many parts, and a wall is judged part by part.
const PARTS: Vec2 = vec2(16.0, 10.0);
/// In pixels: the position error allowed for raycasters that round differently.
const SLACK: f32 = 1.5;
/// The colour error ignored as noise, about what JPEG adds. All errors here are summed over red,
/// green and blue.
const NOISE: u32 = 8;
/// The maximum error of a patch on a plane or an edge.
const MAX_OUTLINE_ERROR: u32 = 24;
/// The maximum error of a part of a wall, as a fraction of its contrast.
const MAX_PATTERN_ERROR: f32 = 0.25;
/// The fraction that must match, separately for the edges, the planes and each wall.
const MIN_AGREEING_SHARE: f32 = 0.66;
/// A sliver of wall with fewer patches has no pattern to judge.
const MIN_PATCHES: usize = 24;

pub(super) enum Proof {
    Holds,
    /// The outlines agree, but not the patterns on the walls that face these ways.
    OtherPatterns(Vec<usize>),
    OtherOutlines,
}

/// A patch that lies entirely on one wall.
struct WallPatch {
    part: IVec2,
    color: UVec3,
    error: u32,
}

pub(super) fn prove(evidence: &Evidence<'_>, guess: &Guess) -> Proof {
    let drawn = SummedAreaTable::of(&draw(evidence, guess));
    let size = evidence.scene.size.min(UVec2::splat(LARGEST_SIDE));
    let slack = SLACK / size.as_vec2();
    let error = |place| {
        error_near(
            &drawn,
            place,
            slack,
            evidence.seen(place, PATCH, guess.coloring),
        )
    };
    let reach = PATCH / 2.0 + slack;

    let mut walls: [Vec<WallPatch>; 4] = Default::default();
    let (mut edges, mut planes) = (Vec::new(), Vec::new());
    for x in evenly(SAMPLES.x) {
        let around =
            [-reach.x, 0.0, reach.x].map(|by| guess.casting.column(evidence.scene, x + by));
        let column = &around[1];
        let ends = [column.top, column.top + column.height].into_iter();
        let in_view = ends.filter(|y| (reach.y..1.0 - reach.y).contains(y));
        edges.extend(in_view.map(|y| error(vec2(x, y))));
        for y in evenly(SAMPLES.y) {
            let place = vec2(x, y);
            let covers = |other: &WallColumn| {
                let is_within = other.down(y - reach.y) > 0.0 && other.down(y + reach.y) < 1.0;
                is_within && other.facing == column.facing
            };
            if around.iter().all(covers) {
                walls[column.facing].push(WallPatch {
                    part: (place * PARTS).as_ivec2(),
                    color: drawn.mean(place, PATCH),
                    error: error(place),
                });
            } else if !(0.0..1.0).contains(&column.down(y)) {
                planes.push(error(place));
            }
        }
    }

    let unlike: Vec<usize> = (0..4).filter(|&wall| !agrees(&walls[wall])).collect();
    if !mostly_agree(&planes) || !mostly_agree(&edges) || is_far_fetched(guess, &walls) {
        Proof::OtherOutlines
    } else if unlike.is_empty() {
        Proof::Holds
    } else if edges.is_empty() {
        Proof::OtherOutlines
    } else {
        Proof::OtherPatterns(unlike)
    }
}

fn draw(evidence: &Evidence<'_>, guess: &Guess) -> RgbaImage {
    let size = evidence.scene.size.min(UVec2::splat(LARGEST_SIDE));
    let mut picture = RgbaImage::new(size.x, size.y);
    for (column_index, x) in (0..).zip(evenly(size.x)) {
        let column = guess.casting.column(evidence.scene, x);
        let painted = |texturing: Texturing| -> Vec<UVec3> {
            let image = evidence.image_on(&column, texturing.image_of);
            let color = |y: f32| match column.down(y) {
                down @ 0.0..1.0 => texturing.color(image, vec2(column.across, down), Vec2::ZERO),
                _ => evidence.plane_color(vec2(x, y), &column, guess.coloring),
            };
            evenly(size.y).map(color).collect()
        };
        let error = |colors: &Vec<UVec3>| -> u32 {
            let seen =
                evenly(size.y).map(|y| evidence.seen(vec2(x, y), Vec2::ZERO, guess.coloring));
            seen.zip(colors)
                .map(|(seen, &color)| seen.manhattan_distance(color))
                .sum()
        };
        let texturing = guess.texturings[column.facing];
        let mut colors = painted(texturing);
        if let Some(other) = texturing.with_other_edge() {
            colors = cmp::min_by_key(colors, painted(other), error);
        }
        for (row, color) in (0..).zip(colors) {
            picture[(column_index, row)] = Rgba(color.extend(255).as_u8vec4().into());
        }
    }
    picture
}

/// Any picture of a single flat wall can be reproduced from some other position. So in such a
/// picture, a mistake that amounts to moving the camera is rejected if it needs a second mistake to
/// fit.
fn is_far_fetched(guess: &Guess, walls: &[Vec<WallPatch>]) -> bool {
    use PictureFault::{CornerStart, OneCellTooFar, SwappedWalls};
    let faults = guess.faults();
    let moves = faults
        .iter()
        .any(|it| matches!(it, CornerStart | OneCellTooFar));
    let swaps = faults.iter().any(|it| matches!(it, SwappedWalls(_)));
    let in_view = walls.iter().filter(|wall| wall.len() >= MIN_PATCHES);
    in_view.count() < 2 && moves && (swaps || guess.casting.faults().len() > 1)
}

/// The distance from `seen` to the range of colours that the patch at `place` takes when moved by
/// up to `slack`.
fn error_near(drawn: &SummedAreaTable, place: Vec2, slack: Vec2, seen: UVec3) -> u32 {
    let (mut low, mut high) = (UVec3::MAX, UVec3::ZERO);
    for x in [-slack.x, 0.0, slack.x] {
        for y in [-slack.y, 0.0, slack.y] {
            let color = drawn.mean(place + vec2(x, y), PATCH);
            (low, high) = (low.min(color), high.max(color));
        }
    }
    (seen.manhattan_distance(seen.clamp(low, high))).saturating_sub(NOISE)
}

fn mostly_agree(errors: &[u32]) -> bool {
    let agreeing = errors.iter().filter(|&&error| error <= MAX_OUTLINE_ERROR);
    agreeing.count() as f32 >= MIN_AGREEING_SHARE * errors.len() as f32
}

/// Whether a wall's pattern matches. Parts are weighted equally by contrast and by size.
fn agrees(wall: &[WallPatch]) -> bool {
    if wall.len() < MIN_PATCHES {
        return true;
    }
    let count = wall.len() as u32;
    let mean = wall.iter().map(|patch| patch.color).sum::<UVec3>() / count;
    let contrast = |patch: &WallPatch| patch.color.manhattan_distance(mean) + 1;
    let mean_contrast = wall.iter().map(contrast).sum::<u32>() / count;

    let mut parts: BTreeMap<[i32; 2], Vec<&WallPatch>> = BTreeMap::new();
    for patch in wall {
        parts.entry(patch.part.into()).or_default().push(patch);
    }
    let (mut agreeing, mut total) = (0, 0);
    for part in parts.values() {
        let contrast: u32 = part.iter().copied().map(contrast).sum();
        let error: u32 = part.iter().map(|patch| patch.error).sum();
        let weight = contrast + mean_contrast * part.len() as u32;
        total += weight;
        if error as f32 <= MAX_PATTERN_ERROR * contrast as f32 {
            agreeing += weight;
        }
    }
    agreeing as f32 >= MIN_AGREEING_SHARE * total as f32
}
