//! What both subjects ask of the window: that it opens, is redrawn, and can be left.

use std::path::{Path, PathBuf};
use std::time::Duration;

use cub3d_format::Error;
use image::RgbaImage;

use super::checks::{Check, Judgement, Scorecard, Section};
use super::session::{Evidence, Harness, Session, Stop};
use super::window::{COVER_COLOR, Keysym};
use crate::process::Ending;
use crate::valgrind;

pub(super) const WINDOW: Check = Check::new("window", Section::Window, "a window opens");
const REDRAW: Check = Check::new(
    "redraw",
    Section::Window,
    "it is redrawn after being covered",
);
pub(super) const ESCAPE: Check = Check::new("escape", Section::Ending, "Esc ends it cleanly");
const CLOSE: Check = Check::new(
    "close-button",
    Section::Ending,
    "the close button ends it cleanly",
);
pub(super) const CHECKS: [Check; 4] = [WINDOW, REDRAW, ESCAPE, CLOSE];

/// The time allowed for the first picture to be completed.
const DRAWING_TIME: Duration = Duration::from_millis(200);
const REDRAW_TIME: Duration = Duration::from_millis(700);
const ENDING_TIME: Duration = Duration::from_millis(1500);
const VALGRIND_TIMEOUT_SCALE: u32 = 20;
/// Fractions of the drawn pixels that are lost after covering. Between the two there is no verdict,
/// since the picture may just be animated.
const MAX_LOST_SHARE: f32 = 0.1;
const MIN_FAILING_SHARE: f32 = 0.3;

fn judge_opening(stop: Option<Stop>, evidence: &Evidence) -> Judgement {
    let judgement = match (stop, &evidence.picture) {
        (Some(Stop::NoWindow), None) => Judgement::failed(
            "it runs, but has opened no window",
            "call mlx_new_window, or mlx_init of MLX42; if it only starts slowly, raise `--wait`",
        ),
        (Some(Stop::Blank), _) => Judgement::failed(
            "its window stays blank",
            "draw before the first key, and put the image into the window; if it only starts \
             slowly, raise `--wait`",
        ),
        (Some(Stop::Ended), _) if !evidence.seen.has_crashed() => Judgement::failed(
            format!("{}, before any key", evidence.seen.happened()),
            "it has to play this map, and stay in mlx_loop; run it from its own folder, and try `--keep cases`",
        ),
        (_, Some(picture)) if !evidence.seen.has_crashed() => {
            Judgement::passed(format!("{}x{}", picture.width(), picture.height()))
        }
        (stop, _) => Judgement::of_stop(stop.unwrap_or(Stop::Ended), evidence, "as it started"),
    };
    judgement.showing(evidence)
}

/// `write` writes the maps, and returns the first. If the program refuses that map, it is tried
/// without the final newline, and the harness keeps that ending if it works. The map cases report
/// that fault.
pub(super) fn open_first_map(
    harness: &mut Harness<'_>,
    write: impl Fn(Harness<'_>) -> Result<PathBuf, Error>,
) -> Result<Judgement, Error> {
    let opening = check_opening(*harness, &write(*harness)?)?;
    if opening
        .evidence
        .as_ref()
        .is_some_and(|it| !it.seen.has_accepted())
    {
        let unended = Harness {
            map_end: "",
            ..*harness
        };
        let mut second = check_opening(unended, &write(unended)?)?;
        if second.has_passed() {
            *harness = unended;
            second.seen += ", but only if no line end follows the map";
            return Ok(second);
        }
    }
    Ok(opening)
}

pub(super) fn check_opening(harness: Harness<'_>, map: &Path) -> Result<Judgement, Error> {
    Judgement::confirmed(harness, |harness| {
        let (result, evidence) = harness.attempt(map, |session| {
            session.with_window(|window| window.center_pointer())?;
            session.pause(DRAWING_TIME)?;
            session.picture()
        })?;
        Ok(judge_opening(result.err(), &evidence))
    })
}

/// Runs every check but the opening. `uses_valgrind` applies to the Esc and close-button checks.
pub(super) fn check_rest(
    harness: Harness<'_>,
    map: &Path,
    uses_valgrind: bool,
    card: &mut Scorecard,
) -> Result<(), Error> {
    card.add(
        REDRAW,
        Judgement::confirmed(harness, |harness| check_redraw(harness, map))?,
    );
    for (check, way) in [(ESCAPE, WayOut::Escape), (CLOSE, WayOut::CloseButton)] {
        let mut judgement =
            Judgement::confirmed(harness, |harness| check_ending(harness, map, way))?;
        if uses_valgrind && judgement.has_passed() {
            let mut slow = harness;
            (slow.launcher.uses_valgrind, slow.timeout_scale) = (true, VALGRIND_TIMEOUT_SCALE);
            judgement = check_ending(slow, map, way)?;
            if judgement.needs_retry() {
                judgement = Judgement::cannot_tell("it ends, but under valgrind not in time");
            }
        }
        card.add(check, judgement);
    }
    Ok(())
}

fn check_redraw(harness: Harness<'_>, map: &Path) -> Result<Judgement, Error> {
    let mut least_lost = f32::INFINITY;
    let (result, evidence) = harness.attempt(map, |session| {
        session.pause(DRAWING_TIME)?;
        let before = session.picture()?;
        session.with_window(|window| window.cover())?;
        session.until(REDRAW_TIME, |session| {
            least_lost = least_lost.min(lost_share(&before, &*session.picture()?));
            Ok((least_lost <= MAX_LOST_SHARE).then_some(()))
        })
    })?;
    let lost = format!("{:.0}% of its picture stays blank", 100.0 * least_lost);
    let judgement = match result {
        Err(stop) => Judgement::of_stop(stop, &evidence, "when its window was covered"),
        Ok(Some(())) => Judgement::passed(""),
        Ok(None) if least_lost < MIN_FAILING_SHARE => Judgement::cannot_tell(lost),
        Ok(None) => Judgement::failed(
            format!("after another window has covered it, {lost}"),
            "X11 forgets what is covered or minimised, unless the desktop keeps a copy: draw again \
             in mlx_expose_hook, or in mlx_loop_hook",
        ),
    };
    Ok(judgement.showing(&evidence))
}

/// The fraction of drawn pixels that now show the window's background or the cover's colour.
fn lost_share(before: &RgbaImage, after: &RgbaImage) -> f32 {
    let is_drawn = |pixel: &[u8]| {
        ![[0; 3], [u8::MAX; 3], COVER_COLOR]
            .iter()
            .any(|it| pixel[..3] == *it)
    };
    let pairs = before.chunks_exact(4).zip(after.chunks_exact(4));
    let (mut drawn, mut lost) = (0, 0);
    for (_, after) in pairs.filter(|(before, _)| is_drawn(before)) {
        drawn += 1;
        lost += u32::from(!is_drawn(after));
    }
    lost as f32 / drawn.max(1) as f32
}

#[derive(Clone, Copy)]
enum WayOut {
    Escape,
    CloseButton,
}

fn check_ending(harness: Harness<'_>, map: &Path, way: WayOut) -> Result<Judgement, Error> {
    let (when, help) = match way {
        WayOut::Escape => (
            "after Esc",
            "on Linux Esc is XK_Escape, 65307, where macOS has 53, and mlx_hook needs KeyPressMask; \
             then free everything and exit",
        ),
        WayOut::CloseButton => (
            "after the close button",
            "mlx_hook(win, DestroyNotify, 0, ...), which is event 17, has to free everything and exit",
        ),
    };
    let mut has_asked = false;
    let (result, evidence) = harness.attempt(map, |session| {
        session.pause(DRAWING_TIME)?;
        has_asked = true;
        match way {
            WayOut::Escape => session.tap(Keysym::ESCAPE)?,
            WayOut::CloseButton => has_asked = session.with_window(|it| it.ask_to_close())?,
        }
        await_end(session)
    })?;
    let seen = &evidence.seen;
    let judgement = match result {
        Err(stop) if !has_asked => {
            Judgement::of_stop(stop, &evidence, "before it was asked to end")
        }
        Ok(()) if !has_asked => Judgement::cannot_tell("its window takes no request to close"),
        Err(Stop::Ended) if !seen.has_crashed() => match seen.memory_errors.first() {
            Some(report) => Judgement::failed(
                format!("valgrind finds {}", valgrind::subject_of(report)),
                "before it exits, free the map and the images, then the window, the display and \
                 the mlx pointer",
            )
            .for_certain(),
            None => Judgement::passed(match seen.ending {
                Ending::Exited(status @ 1..) => format!("with status {status}"),
                _ => String::new(),
            }),
        },
        Ok(()) => Judgement::failed(format!("it still runs {when}"), help),
        Err(Stop::NoWindow) => {
            Judgement::failed(format!("its window closes {when}, but it still runs"), help)
        }
        Err(stop) => Judgement::of_stop(stop, &evidence, when),
    };
    Ok(judgement.showing(&evidence))
}

/// Waits for the program to end. `Ok` means that it is still running.
pub(super) fn await_end(session: &mut Session<'_>) -> Result<(), Stop> {
    session.pause(ENDING_TIME)
}
