//! Playing a cub3D.
//!
//! The program is given a hall whose outlines reveal its camera, and textures whose colours
//! identify each pixel. Its window size, field of view, speed and frame rate are measured, not
//! assumed.

mod calibration;
mod camera;
mod collisions;
mod keys;
mod pattern;
mod reading;
mod rooms;
mod starts;
mod surfaces;
#[cfg(test)]
mod tests;
mod watching;

use cub3d_format::Error;

use self::calibration::{Calibration, calibrate};
use self::collisions::{Walker, check_squashing, check_walls};
use self::keys::{Pace, TURNING_KEYS, sum_up, try_keys, walking_keys};
use self::starts::StartView;
use super::basics::{self, ESCAPE, WINDOW};
use super::checks::Section::{Moving, Picture};
use super::checks::{Check, Judgement, Scorecard};
use super::session::Harness;
use super::window::Keysym;
use crate::wall_images::WallImages;

const FACING: Check = Check::new(
    "start-facing",
    Moving,
    "each of N S E W starts facing that way",
);
const WALKING: Check = Check::new("move", Moving, "W A S D move the right way");
const TURNING: Check = Check::new("turn", Moving, "the arrows turn the right way");
const WALLS: Check = Check::new("walls", Moving, "walls and corners do not crash it");
const HANDEDNESS: Check = Check::new("left-and-right", Picture, "the map's left is on the left");
const DISTANCES: Check = Check::new("fish-eye", Picture, "there is no fish-eye");
const SIDES: Check = Check::new("texture-sides", Picture, "each texture is on its side");
const AXIS: Check = Check::new("texture-axis", Picture, "textures run along their walls");
const TRANSPOSITION: Check =
    Check::new("texture-transposed", Picture, "textures are not transposed");
const MIRRORING: Check = Check::new("texture-mirrored", Picture, "textures are not mirrored");
const UPRIGHTNESS: Check = Check::new(
    "texture-upside-down",
    Picture,
    "textures are not upside down",
);
const SQUASHING: Check = Check::new(
    "texture-squashed",
    Picture,
    "textures are not squashed up close",
);
const COLORS: Check = Check::new(
    "colors",
    Picture,
    "the floor and the ceiling have their colours",
);
pub(super) const CHECKS: [Check; 13] = [
    FACING,
    WALKING,
    TURNING,
    WALLS,
    HANDEDNESS,
    DISTANCES,
    SIDES,
    AXIS,
    TRANSPOSITION,
    MIRRORING,
    UPRIGHTNESS,
    SQUASHING,
    COLORS,
];

pub(super) fn play(
    mut harness: Harness<'_>,
    images: &WallImages,
    uses_valgrind: bool,
    card: &mut Scorecard,
) -> Result<(), Error> {
    let Calibration {
        rooms,
        opening,
        title_inputs,
    } = calibrate(&mut harness, images)?;
    card.add(WINDOW, opening);
    if !card.has_passed(WINDOW) {
        card.give_up("it shows no picture");
        return Ok(());
    }
    harness.title_inputs = title_inputs.unwrap_or(0);
    basics::check_rest(harness, &rooms.halls[0], uses_valgrind, card)?;
    if title_inputs.is_none() {
        card.give_up("its window never showed our room, also not after Enter, Space or a click");
        return Ok(());
    }

    let mut views = Vec::new();
    for (start, map) in rooms.halls.iter().enumerate() {
        let mut view = StartView::take(harness, start, map)?;
        if view.needs_retry() {
            view = StartView::take(harness.with_doubled_timeouts(), start, map)?;
        }
        views.push(view);
    }
    starts::forget_lone_cameras(&mut views);
    judge_pictures(&views, card);

    card.give_up(starts::why_lost(&views));
    let located: Vec<&StartView> = views.iter().filter(|it| it.located.is_some()).collect();
    let Some(optics) = located
        .iter()
        .find_map(|it| Some((it.camera()?, it.reading()?.channels)))
    else {
        return Ok(());
    };
    let walker = check_keys(harness, &located, card)?;
    let squashing = |harness| check_squashing(harness, &rooms.nook, optics, walker.keys[0]);
    card.add(SQUASHING, Judgement::confirmed(harness, squashing)?);
    card.give_up("it was not seen to walk");
    if walker.pace.speed > 0.0 {
        let walls = |harness| check_walls(harness, &rooms.nook, walker);
        card.add(WALLS, Judgement::confirmed(harness, walls)?);
    }
    Ok(())
}

fn judge_pictures(views: &[StartView], card: &mut Scorecard) {
    let (facing, handedness) = (starts::judge_facing(views), starts::judge_handedness(views));
    let is_oriented = !facing.has_failed() && !handedness.has_failed();
    card.add(FACING, facing);
    card.add(HANDEDNESS, handedness);
    card.add(DISTANCES, starts::judge_distances(views));
    card.add(SIDES, surfaces::judge_sides(views, is_oriented));
    card.add(AXIS, surfaces::judge_axis(views));
    card.add(TRANSPOSITION, surfaces::judge_transposition(views));
    card.add(MIRRORING, surfaces::judge_mirroring(views));
    card.add(UPRIGHTNESS, surfaces::judge_uprightness(views));
    card.add(COLORS, surfaces::judge_colors(views));
}

/// Walking is tried along both axes, since a wrong sign shows on only one.
fn check_keys(
    harness: Harness<'_>,
    starts: &[&StartView],
    card: &mut Scorecard,
) -> Result<Walker, Error> {
    const FRENCH: [Keysym; 2] = [Keysym::Z, Keysym::Q];
    let first = starts[0];
    let mut pace = Pace::default();
    let mut keys = [Keysym::W, Keysym::A];
    let key_tests = [&walking_keys(keys)[..], &TURNING_KEYS].concat();
    let mut trials = try_keys(harness, first, &key_tests, &mut pace)?;
    card.add(TURNING, sum_up(&trials.split_off(4), first.start));

    let lacks_only_w_and_a = trials
        .iter()
        .map(|it| it.did_nothing)
        .eq([true, false, true, false]);
    if lacks_only_w_and_a {
        let french = try_keys(harness, first, &walking_keys(FRENCH)[..1], &mut pace)?;
        if french[0].judgement.has_passed() {
            keys = FRENCH;
            trials = try_keys(harness, first, &walking_keys(keys), &mut pace)?;
        }
    }
    let mut walking = sum_up(&trials, first.start);
    let across = starts.iter().find(|it| it.start % 2 != first.start % 2);
    if let Some(second) = across.filter(|_| walking.has_passed()) {
        walking = sum_up(
            &try_keys(harness, second, &walking_keys(keys), &mut pace)?,
            second.start,
        );
    }
    if walking.has_passed() && keys == FRENCH {
        walking.seen = "with Z Q S D, as on a French keyboard".into();
    }
    card.add(WALKING, walking);
    Ok(Walker {
        keys,
        pace,
        ends_on_escape: card.has_passed(ESCAPE),
    })
}
