//! Finding what a cub3D needs to show the room: the inputs that pass its title screen, and the
//! texture size.

use std::path::Path;
use std::time::Duration;

use cub3d_format::Error;

use super::reading::Reading;
use super::rooms::Rooms;
use crate::play::basics::{check_opening, open_first_map};
use crate::play::checks::Judgement;
use crate::play::session::{Harness, Session, Stop, TITLE_INPUTS};
use crate::play::window::Keysym;
use crate::wall_images::WallImages;

/// The time allowed for a view to appear before the next input is tried, and for a key to change
/// it.
const ANSWER_TIME: Duration = Duration::from_millis(700);
/// Long enough for a slow program to finish the frame that it is drawing.
const QUIET_TIME: Duration = Duration::from_millis(60);

pub(super) struct Calibration {
    pub rooms: Rooms,
    pub opening: Judgement,
    /// `None` if the room never showed.
    pub title_inputs: Option<usize>,
}

/// The result of trying one texture size.
struct FirstView {
    title_inputs: usize,
    has_whole_textures: bool,
}

/// Tries other sizes of texture if the program ends, or shows only a part of ours.
pub(super) fn calibrate(
    harness: &mut Harness<'_>,
    images: &WallImages,
) -> Result<Calibration, Error> {
    let first_hall = |it: Harness<'_>| {
        Ok(Rooms::write(it, images.format, images.size)?
            .halls
            .remove(0))
    };
    let opening = open_first_map(harness, first_hall)?;
    let harness = *harness;
    let write = |size| Rooms::write(harness, images.format, size);
    let rooms = write(images.size)?;
    let first = if opening.has_passed() {
        first_view(harness, &rooms.halls[0])?
    } else {
        None
    };
    let has_ended = opening
        .evidence
        .as_ref()
        .is_some_and(|it| !it.seen.has_accepted());
    let is_partial = first.as_ref().is_some_and(|it| !it.has_whole_textures);
    let title_inputs = first.map(|it| it.title_inputs);

    if has_ended || is_partial {
        let known = Harness {
            title_inputs: title_inputs.unwrap_or(0),
            ..harness
        };
        for size in images.other_sizes() {
            let rooms = write(size)?;
            let map = &rooms.halls[0];
            let found = match title_inputs {
                Some(inputs) => shows_whole_textures(known, map)?.then_some(inputs),
                None => first_view(harness, map)?
                    .filter(|it| it.has_whole_textures)
                    .map(|it| it.title_inputs),
            };
            if found.is_some() {
                let mut opening = check_opening(harness, map)?;
                opening.seen +=
                    &format!(", with the textures of {}x{} that it needs", size.x, size.y);
                return Ok(Calibration {
                    rooms,
                    opening,
                    title_inputs: found,
                });
            }
        }
    }
    Ok(Calibration {
        rooms: write(images.size)?,
        opening,
        title_inputs,
    })
}

fn shows_whole_textures(harness: Harness<'_>, map: &Path) -> Result<bool, Error> {
    let (view, _) = harness.attempt(map, |session| session.until(ANSWER_TIME, Session::view))?;
    Ok(view
        .ok()
        .flatten()
        .is_some_and(|view| view.has_whole_textures()))
}

/// Sends title inputs until a key moves the view, since a title may be drawn over the room. If no
/// key ever does, the first view counts.
fn first_view(harness: Harness<'_>, map: &Path) -> Result<Option<FirstView>, Error> {
    let mut found = None;
    let (_result, _) = harness.attempt(map, |session| {
        for title_inputs in 0..=TITLE_INPUTS.len() {
            if title_inputs > 0 {
                session.send_title_input(title_inputs - 1)?;
            }
            let Some(first) = session.until(ANSWER_TIME, Session::view)? else {
                continue;
            };
            let view = session.still_view(QUIET_TIME)?.unwrap_or(first);
            let first_view = || FirstView {
                title_inputs,
                has_whole_textures: view.has_whole_textures(),
            };
            found.get_or_insert_with(first_view);
            if answers_keys(session, &view)? {
                found = Some(first_view());
                break;
            }
        }
        Ok(())
    })?;
    Ok(found)
}

fn answers_keys(session: &mut Session<'_>, before: &Reading) -> Result<bool, Stop> {
    let changed =
        |session: &mut Session<'_>| Ok(session.view()?.filter(|it| it.differs_from(before)));
    let keys = [Keysym::W, Keysym::RIGHT];
    Ok(session.hold(&keys, ANSWER_TIME, changed)?.is_some())
}
