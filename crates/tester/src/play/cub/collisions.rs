//! Walking into walls and corners, and what a wall looks like from there.

use std::path::Path;
use std::time::Duration;

use cub3d_format::Error;
use image::RgbaImage;

use super::camera::Camera;
use super::keys::Pace;
use super::pattern::{Channels, Ink, SQUARE_SHARE};
use super::reading::{Reading, color_at, row_runs};
use crate::compare::PictureFault;
use crate::play::basics::await_end;
use crate::play::checks::Judgement;
use crate::play::session::{Capture, Harness, Session, Stop};
use crate::play::window::Keysym;

/// Distances to walk, in cells: through the first wall, to any other wall of the nook, and off the
/// map.
const THROUGH_A_WALL: f32 = 2.0;
const TO_A_WALL: f32 = 1.0;
const OFF_THE_MAP: f32 = 3.0;
const MIN_PUSH_TIME: Duration = Duration::from_millis(250);
const MAX_TIME_A_CELL: Duration = Duration::from_millis(1000);
/// A wall this many times the picture's height should show none of its texture's frame.
const NEAR_HEIGHT: f32 = 1.5;

/// How far the walk into the walls has got.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    FirstWall,
    Corners,
    OffTheMap,
    Leaving,
}

impl Phase {
    fn clause(self) -> &'static str {
        match self {
            Self::FirstWall => "when it was walked into a wall",
            Self::Corners => "when it was pressed into walls and corners",
            Self::OffTheMap => "when it had passed through a wall and left the map",
            Self::Leaving => "when Esc was pressed at the walls",
        }
    }
}

/// What is known of the program before it is walked into walls.
#[derive(Clone, Copy)]
pub(super) struct Walker {
    /// The keys that walk ahead and strafe left.
    pub keys: [Keysym; 2],
    pub pace: Pace,
    pub ends_on_escape: bool,
}

impl Walker {
    fn time_for(&self, cells: f32) -> Duration {
        let a_cell = MAX_TIME_A_CELL.min(Duration::from_secs_f32(self.pace.speed.max(0.1).recip()));
        a_cell.mul_f32(cells).max(MIN_PUSH_TIME)
    }
}

/// Checks that a near wall's texture is not squashed. Walks towards the wall if the start is too
/// far to tell.
pub(super) fn check_squashing(
    harness: Harness<'_>,
    nook: &Path,
    (camera, channels): (Camera, Channels),
    ahead: Keysym,
) -> Result<Judgement, Error> {
    const LOOKING_TIME: Duration = Duration::from_millis(300);
    let look = |session: &mut Session<'_>| {
        let picture = session.picture()?;
        Ok(is_squashed(&picture, camera, channels).map(|verdict| (verdict, picture)))
    };
    let (result, evidence) =
        harness.attempt(nook, |session| match session.until(LOOKING_TIME, look)? {
            None => session.hold(&[ahead], MAX_TIME_A_CELL, look),
            found => Ok(found),
        })?;
    let mut ours = camera.our_view();
    (ours.position, ours.angle) = (None, None);
    let show = |judgement: Judgement, picture: &Capture| {
        judgement
            .showing(&evidence)
            .with_picture(picture)
            .beside(ours)
    };
    Ok(match result {
        Ok(Some((true, picture))) => show(Judgement::of_fault(&PictureFault::Squashed), &picture),
        Ok(Some((false, picture))) => show(Judgement::passed(""), &picture),
        Ok(None) | Err(_) => {
            Judgement::cannot_tell("no near wall showed our pattern").showing(&evidence)
        }
    })
}

/// A square's width tells how high its wall should be. `None` unless that is at least
/// [`NEAR_HEIGHT`].
pub(super) fn is_squashed(picture: &RgbaImage, camera: Camera, channels: Channels) -> Option<bool> {
    let (width, height) = picture.dimensions();
    let runs = row_runs(picture, height * 9 / 20, channels).into_iter();
    let squares = runs.filter(|run| matches!(run.ink, Ink::Square(_)));
    let columns = squares.max_by_key(|run| run.pixels.len())?.pixels;
    let wall_width = columns.len() as f32 / SQUARE_SHARE;
    if wall_width * camera.focal / camera.cell_width(width) < NEAR_HEIGHT * height as f32 {
        return None;
    }
    let mostly = |is_it: fn(Ink) -> bool| {
        let tops = [height / 100, height / 20];
        let shows_it = |&x: &u32| {
            tops.iter()
                .all(|&y| is_it(Ink::of(color_at(picture, x, y), channels)))
        };
        2 * columns.clone().filter(shows_it).count() > columns.len()
    };
    if mostly(|ink| matches!(ink, Ink::Frame(_))) {
        Some(true)
    } else {
        mostly(|ink| matches!(ink, Ink::Square(_))).then_some(false)
    }
}

pub(super) fn check_walls(
    harness: Harness<'_>,
    nook: &Path,
    walker: Walker,
) -> Result<Judgement, Error> {
    let [ahead, left] = walker.keys;
    let mut passes_through = false;
    // The player has reached the wall if its speed implies so, or if the picture changed and then
    // stood still.
    let reach = walker.pace.speed * walker.time_for(THROUGH_A_WALL).as_secs_f32();
    let mut has_arrived = reach >= TO_A_WALL;
    let mut phase = Phase::FirstWall;
    let (mut result, mut evidence) = harness.attempt(nook, |session| {
        // From the nook no floor can be seen, so a view of a room is one from beyond the wall.
        let mut was_near = false;
        let mut last_change = None;
        let mut last = session.picture()?;
        let beyond = session.hold(&[ahead], walker.time_for(THROUGH_A_WALL), |session| {
            let picture = session.picture()?;
            if picture != last {
                (last, last_change) = (picture.clone(), Some(session.now()));
            }
            let shows_room =
                Reading::of(picture).is_some_and(|it| !it.is_bare && it.is_mostly_clear());
            was_near |= !shows_room;
            Ok((shows_room && was_near).then_some(()))
        })?;
        has_arrived |=
            last_change.is_some_and(|it| session.has_passed(MIN_PUSH_TIME + walker.pace.lag, it));
        passes_through = beyond.is_some();
        if passes_through {
            return Ok(());
        }
        phase = Phase::Corners;
        let push_time = walker.time_for(TO_A_WALL);
        let eighth = Duration::from_secs_f32(45.0 / walker.pace.turning_speed.max(45.0));
        for (keys, time) in [
            (&[left][..], push_time),
            (&[ahead, left], MIN_PUSH_TIME),
            (&[Keysym::S], push_time),
            (&[Keysym::S, left], MIN_PUSH_TIME),
            (&[Keysym::LEFT], eighth),
            (&[ahead], push_time),
        ] {
            session.keep_holding(keys, time)?;
        }
        phase = Phase::Leaving;
        leave(session, walker)
    })?;
    if passes_through && result.is_ok() {
        (result, evidence) = harness.attempt(nook, |session| {
            phase = Phase::OffTheMap;
            session.keep_holding(&[Keysym::S], walker.time_for(OFF_THE_MAP))?;
            session.keep_holding(&[left], walker.time_for(OFF_THE_MAP))?;
            phase = Phase::Leaving;
            leave(session, walker)
        })?;
    }

    let help = "keep the player a little away from each wall, and end a ray at the map's edge; at a \
                distance of 0 a wall's height overflows, and texY with it";
    let when = phase.clause();
    let judgement = match result {
        Err(_) if evidence.seen.has_crashed() => {
            Judgement::failed(format!("{} {when}", evidence.seen.happened()), help).for_certain()
        }
        Ok(()) if walker.ends_on_escape => {
            Judgement::failed("at the walls it freezes, and Esc no longer ends it", help)
        }
        Err(stop) if stop != Stop::Ended || phase != Phase::Leaving => {
            Judgement::of_stop(stop, &evidence, when)
        }
        _ if passes_through => {
            Judgement::passed("it passes through walls, which only the bonus part forbids")
        }
        _ if !has_arrived => Judgement::cannot_tell("it walks too slowly to reach a wall"),
        _ => Judgement::passed(""),
    };
    Ok(judgement.showing(&evidence))
}

/// Presses Esc, to show that the program has not frozen. A slow program first gets time for its
/// queued keys.
fn leave(session: &mut Session<'_>, walker: Walker) -> Result<(), Stop> {
    const QUEUED_KEYS: u32 = 40;
    if !walker.ends_on_escape {
        return Ok(());
    }
    session.tap(Keysym::ESCAPE)?;
    session.pause(QUEUED_KEYS * walker.pace.lag.min(MIN_PUSH_TIME))?;
    await_end(session)
}
