//! What the views from the starts say of the textures, the floor and the ceiling.

use std::cmp::Reverse;

use glam::IVec2;

use super::pattern::{Channels, Ink};
use super::reading::{Reading, STRIPS, Strip, color_at};
use super::rooms::{COMPASS, written};
use super::starts::{StartView, why_lost};
use crate::compare::{PictureFault, WALL_KEYS};
use crate::play::checks::Judgement;

const NO_TEXTURES: &str = "its walls do not show our textures";
const NO_PATTERN: &str = "the pattern of our textures cannot be read on every wall";
/// The fewest strips of a texture, over all views, that cannot all be its frame.
const MIN_STRIPS: usize = 30;
const MIN_VOTES: usize = 3;
const MIN_MAJORITY: f32 = 0.75;

/// The most common vote, if it has a large enough majority.
fn majority<T: Copy + PartialEq>(votes: impl IntoIterator<Item = T>) -> Option<T> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for vote in votes {
        match counts.iter_mut().find(|(value, _)| *value == vote) {
            Some((_, count)) => *count += 1,
            None => counts.push((vote, 1)),
        }
    }
    let total: usize = counts.iter().map(|(_, count)| count).sum();
    let (value, count) = counts
        .into_iter()
        .min_by_key(|&(_, count)| Reverse(count))?;
    (count >= MIN_VOTES && count as f32 >= MIN_MAJORITY * total as f32).then_some(value)
}

fn strips_of(view: &StartView, texture: usize) -> impl Iterator<Item = &Strip> {
    let strips = view
        .reading()
        .into_iter()
        .flat_map(|reading| &reading.strips);
    strips.filter(move |strip| strip.texture == Some(texture))
}

/// The view that shows most of a texture.
fn best_view(views: &[StartView], texture: usize) -> &StartView {
    let best = views
        .iter()
        .max_by_key(|view| strips_of(view, texture).count());
    best.expect("there are four starts")
}

/// `is_oriented`: the starts face the right way, and no view is mirrored.
pub(super) fn judge_sides(views: &[StartView], is_oriented: bool) -> Judgement {
    let mut votes: [Vec<usize>; 4] = Default::default();
    for (view, camera) in views.iter().filter_map(|view| Some((view, view.camera()?))) {
        let walls = camera.walls();
        for strip in view
            .reading()
            .into_iter()
            .flat_map(|reading| &reading.strips)
        {
            votes[walls(strip.x).0.facing].extend(strip.texture);
        }
    }
    let shown: Option<Vec<usize>> = votes.into_iter().map(majority).collect();
    let Some(shown) = shown else {
        let has_textures = views
            .iter()
            .filter_map(StartView::reading)
            .any(|it| !it.is_bare);
        let has_cameras = views.iter().all(|view| view.located.is_some());
        let why_lost = why_lost(views);
        return Judgement::cannot_tell(match (has_textures, has_cameras) {
            (false, _) => NO_TEXTURES,
            (true, false) => &why_lost,
            (true, true) => "not every side of a wall came into view",
        });
    };
    let is_turned_by = |quarters: usize| (0..4).all(|way| shown[way] == (way + quarters) % 4);
    if is_turned_by(0) {
        return Judgement::passed("NO is what one sees looking north");
    }
    if is_turned_by(2) {
        return Judgement::passed("NO is the face that points north");
    }
    if !is_oriented {
        return Judgement::cannot_tell(
            "its view is turned or mirrored, which may be all that is wrong",
        );
    }
    let sight = |way: usize| format!("{} looking {}", WALL_KEYS[shown[way]], COMPASS[way]);
    let seen = format!(
        "one sees {}",
        (0..4).map(sight).collect::<Vec<String>>().join(", ")
    );
    let help = "take EA or WE by the sign of rayDirX if side == 0, and SO or NO by that of rayDirY if \
                side == 1. NO may be what one sees looking north, or the face that points north, but \
                both pairs have to be read the same way";
    let wrong = (0..4).find(|&way| shown[way] != way).unwrap_or_default();
    views[wrong].illustrate(Judgement::failed(seen, help))
}

pub(super) fn judge_axis(views: &[StartView]) -> Judgement {
    let is_plain = |texture: usize| {
        let strips: Vec<&Strip> = views
            .iter()
            .flat_map(|view| strips_of(view, texture))
            .collect();
        let patterned = strips
            .iter()
            .filter(|strip| !strip.squares.is_empty())
            .count();
        match patterned * 10 / strips.len().max(1) {
            _ if strips.len() < MIN_STRIPS => None,
            0 => Some(true),
            1..=3 => None,
            _ => Some(false),
        }
    };
    judge_each_texture(views, is_plain, PictureFault::WrongAxis)
}

/// The usual step between neighbouring squares, going down a wall.
fn step_down(views: &[StartView], texture: usize) -> Option<IVec2> {
    let strips = views.iter().flat_map(|view| strips_of(view, texture));
    majority(strips.flat_map(|strip| strip.squares.windows(2).map(|pair| pair[1] - pair[0])))
}

/// The steps between neighbouring squares, going right along a wall.
fn steps_across(reading: &Reading, texture: usize) -> Vec<IVec2> {
    const MAX_GAP: u32 = 2;
    let width = reading.picture.width() as usize;
    let texture_at = |x: u32| reading.strips[x as usize * STRIPS / width].texture;
    let runs = reading.runs_across();
    let steps = runs.windows(2).filter_map(|pair| {
        let (Ink::Square(left), Ink::Square(right)) = (pair[0].ink, pair[1].ink) else {
            return None;
        };
        let is_joined = pair[1].pixels.start - pair[0].pixels.end <= MAX_GAP;
        let ends = [pair[0].pixels.start, pair[1].pixels.end - 1];
        let is_on_it = ends.iter().all(|&x| texture_at(x) == Some(texture));
        (is_joined && is_on_it && left != right).then_some(right - left)
    });
    steps.collect()
}

pub(super) fn judge_transposition(views: &[StartView]) -> Judgement {
    let is_transposed = |texture| match step_down(views, texture)?.abs() {
        IVec2::X => Some(true),
        IVec2::Y => Some(false),
        _ => None,
    };
    judge_each_texture(views, is_transposed, PictureFault::Transposed)
}

pub(super) fn judge_uprightness(views: &[StartView]) -> Judgement {
    let is_upside_down = |texture| match step_down(views, texture)? {
        IVec2::NEG_Y => Some(true),
        IVec2::Y => Some(false),
        _ => None,
    };
    judge_each_texture(views, is_upside_down, PictureFault::UpsideDown)
}

/// Ignores views that are mirrored as a whole, which say nothing of the textures.
pub(super) fn judge_mirroring(views: &[StartView]) -> Judgement {
    let is_plain_view = |view: &&StartView| !view.camera().is_some_and(|it| it.is_mirrored);
    if !views.iter().any(|view| is_plain_view(&view)) {
        return Judgement::cannot_tell("the whole view is mirrored");
    }
    let is_mirrored = |texture| {
        let readings = views
            .iter()
            .filter(is_plain_view)
            .filter_map(StartView::reading);
        match majority(readings.flat_map(|reading| steps_across(reading, texture)))? {
            IVec2::NEG_X => Some(true),
            IVec2::X => Some(false),
            _ => None,
        }
    };
    judge_each_texture(views, is_mirrored, PictureFault::MirroredTextures)
}

/// One faulty texture fails the check. To pass, every visible texture must be readable.
fn judge_each_texture(
    views: &[StartView],
    is_faulty: impl Fn(usize) -> Option<bool>,
    fault: fn(Vec<usize>) -> PictureFault,
) -> Judgement {
    let is_shown = |&texture: &usize| {
        views
            .iter()
            .any(|view| strips_of(view, texture).count() > STRIPS / 16)
    };
    let shown: Vec<usize> = (0..4).filter(is_shown).collect();
    let faulty: Vec<usize> = shown
        .iter()
        .copied()
        .filter(|&it| is_faulty(it) == Some(true))
        .collect();
    if let Some(&first) = faulty.first() {
        best_view(views, first).illustrate(Judgement::of_fault(&fault(faulty)))
    } else if shown.is_empty() {
        Judgement::cannot_tell(NO_TEXTURES)
    } else if shown.iter().all(|&texture| is_faulty(texture).is_some()) {
        Judgement::passed("")
    } else {
        Judgement::cannot_tell(NO_PATTERN)
    }
}

/// What the floor or the ceiling shows.
enum PlaneLook {
    Ours(Ink),
    Plain([u8; 3]),
    Varied,
}

pub(super) fn judge_colors(views: &[StartView]) -> Judgement {
    let Some((view, reading)) = views.iter().find_map(|view| Some((view, view.reading()?))) else {
        return Judgement::cannot_tell("no view of the room stood still");
    };
    if reading.channels == Channels::Swapped && !reading.is_bare {
        let help =
            "MiniLibX has a pixel's bytes as blue, green, red; MLX42 as red, green, blue, alpha";
        let judgement = Judgement::failed("red and blue are exchanged in the textures", help);
        return view.illustrate(judgement);
    }
    let planes = [("floor", Ink::Floor), ("ceiling", Ink::Ceiling)];
    let looks = planes.map(|(_, ink)| plane_look(reading, ink));
    if let [PlaneLook::Ours(Ink::Ceiling), PlaneLook::Ours(Ink::Floor)] = looks {
        return view.illustrate(Judgement::of_fault(&PictureFault::SwappedPlanes));
    }
    let judge = |((name, ink), look): ((&str, Ink), PlaneLook)| {
        let seen = match look {
            PlaneLook::Ours(seen) if seen == ink => return Judgement::passed(""),
            PlaneLook::Varied => {
                return Judgement::cannot_tell(format!("the {name} has no one colour"));
            }
            PlaneLook::Ours(other) => other.color(),
            PlaneLook::Plain(color) => color,
        };
        Judgement::failed(
            format!(
                "the {name} is {}, where the map has {}",
                written(seen),
                written(ink.color())
            ),
            "a colour is red << 16 | green << 8 | blue in MiniLibX, and red << 24 | green << 16 | \
             blue << 8 | 255 in MLX42",
        )
    };
    let worst = Judgement::worst(planes.into_iter().zip(looks).map(judge));
    view.illustrate(worst.expect("there are two planes"))
}

/// Samples the area where `plane` should be. The right hue in a good part of it is enough: the rest
/// may be hidden, or lost in fog.
fn plane_look(reading: &Reading, plane: Ink) -> PlaneLook {
    const MIN_SHARE: f32 = 0.3;
    let picture = &reading.picture;
    let (width, bottom) = (picture.width() as f32, picture.height() as f32);
    let mut colors = Vec::new();
    for (x, height) in reading.heights().step_by(4) {
        let (near, far) = match plane {
            Ink::Floor => (bottom, reading.horizon + height / 2.0),
            _ => (0.0, reading.horizon - height / 2.0),
        };
        let rows = [0.1, 0.3, 0.5, 0.7, 0.9].map(|share| near + (far - near) * share);
        colors.extend(rows.map(|y| color_at(picture, (x * width) as u32, y as u32)));
    }
    let abounds = |&ink: &Ink| {
        let count = colors
            .iter()
            .filter(|&&it| Ink::of(it, Channels::AsGiven) == ink)
            .count();
        count as f32 >= MIN_SHARE * colors.len() as f32
    };
    match (
        [plane, Ink::Floor, Ink::Ceiling].into_iter().find(abounds),
        majority(colors.iter().copied()),
    ) {
        (Some(ink), _) => PlaneLook::Ours(ink),
        (None, Some(color)) => PlaneLook::Plain(color),
        (None, None) => PlaneLook::Varied,
    }
}
