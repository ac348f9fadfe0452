//! Moving and turning: each key is held until the camera has gone far enough to tell which way.

use std::path::Path;
use std::time::Duration;

use cub3d_format::Error;
use glam::{Vec2, vec2};

use super::camera::{Camera, turn};
use super::reading::Reading;
use super::rooms::COMPASS;
use super::starts::{NO_CAMERA, StartView};
use crate::play::checks::Judgement;
use crate::play::session::{Capture, Harness, Session, Stop};
use crate::play::window::Keysym;

/// The time allowed for a key to change the view at all, and to move it far enough.
const ANSWER_TIME: Duration = Duration::from_millis(800);
const MAX_HOLD_TIME: Duration = Duration::from_millis(1600);
/// After a key has been held this long, half the distance is enough.
const SLOW_TIME: Duration = Duration::from_millis(400);
const MIN_QUIET_TIME: Duration = Duration::from_millis(80);
/// In cells and degrees: the motion that is waited for, and the least that shows a direction.
const FAR_STEP: f32 = 0.3;
const FAR_TURN: f32 = 8.0;
const MIN_STEP: f32 = 0.1;
const MIN_TURN: f32 = 3.0;
/// In cells from the start. Further away, a wall may block the next key.
const MAX_STRAY: f32 = 1.5;
/// A larger turn is ambiguous: it may have gone the other way round.
const MAX_TURN: f32 = 120.0;
/// In degrees from the key's expected direction. Between the two there is no verdict.
const RIGHT_WAY: f32 = 30.0;
const WRONG_WAY: f32 = 50.0;

/// A change of the camera, relative to its own view.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    /// In cells to the picture's right, and ahead.
    step: Vec2,
    /// In degrees to the picture's right.
    turn: f32,
}

impl Motion {
    const fn step(right: f32, ahead: f32) -> Self {
        Self {
            step: vec2(right * FAR_STEP, ahead * FAR_STEP),
            turn: 0.0,
        }
    }

    const fn turn(right: f32) -> Self {
        Self {
            step: Vec2::ZERO,
            turn: right * FAR_TURN,
        }
    }

    fn between(from: Camera, to: Camera) -> Self {
        let step = to.position - from.position;
        Self {
            step: vec2(step.dot(from.right()), step.dot(from.forward())),
            turn: turn(from.heading, to.heading) * from.handedness(),
        }
    }

    fn mirrored(self) -> Self {
        Self {
            step: self.step * vec2(-1.0, 1.0),
            turn: -self.turn,
        }
    }

    /// The motion's size, where 1 is just far enough.
    fn extent(self) -> f32 {
        (self.step.length() / FAR_STEP).max(self.turn.abs() / FAR_TURN)
    }

    fn is_turn(self) -> bool {
        self.turn.abs() / FAR_TURN > self.step.length() / FAR_STEP
    }

    /// Whether the motion has the direction of `wanted`. `None` if that is unclear.
    fn agrees_with(self, wanted: Self) -> Option<bool> {
        if self.is_turn() {
            let is_clear = (MIN_TURN..MAX_TURN).contains(&self.turn.abs());
            return is_clear.then_some(self.turn * wanted.turn > 0.0);
        }
        if self.step.length() < MIN_STEP {
            return None;
        }
        if wanted.is_turn() {
            return Some(false);
        }
        let degrees = self.step.angle_to(wanted.step).to_degrees().abs();
        (!(RIGHT_WAY..WRONG_WAY).contains(&degrees)).then_some(degrees < RIGHT_WAY)
    }

    fn description(self) -> &'static str {
        const WAYS: [&str; 8] = [
            "goes forwards",
            "goes forwards and to the right",
            "goes to the right",
            "goes backwards and to the right",
            "goes backwards",
            "goes backwards and to the left",
            "goes to the left",
            "goes forwards and to the left",
        ];
        let eighths = (self.step.angle_to(Vec2::Y).to_degrees() / 45.0).round();
        match (self.is_turn(), self.turn > 0.0) {
            (true, true) => "turns to the right",
            (true, false) => "turns to the left",
            (false, _) => WAYS[eighths.rem_euclid(8.0) as usize % 8],
        }
    }
}

/// A key, and what it should do.
pub(super) type KeyTest = (Keysym, Motion);

/// Each pair of keys cancels out, so the camera stays in the open.
pub(super) fn walking_keys([ahead, left]: [Keysym; 2]) -> [KeyTest; 4] {
    [
        (ahead, Motion::step(0.0, 1.0)),
        (Keysym::S, Motion::step(0.0, -1.0)),
        (left, Motion::step(-1.0, 0.0)),
        (Keysym::D, Motion::step(1.0, 0.0)),
    ]
}

pub(super) const TURNING_KEYS: [KeyTest; 2] = [
    (Keysym::RIGHT, Motion::turn(1.0)),
    (Keysym::LEFT, Motion::turn(-1.0)),
];

/// How quickly a program responds to its keys.
#[derive(Clone, Copy, Default)]
pub(super) struct Pace {
    /// The longest delay from a key to the first new picture.
    pub lag: Duration,
    /// In cells and degrees a second. 0 until measured.
    pub speed: f32,
    pub turning_speed: f32,
}

enum KeyEffect {
    Nothing,
    /// The view changed, but no camera fits it.
    Lost,
    Moved(Motion),
}

/// One key that has been tried.
pub(super) struct KeyTrial {
    pub key_test: KeyTest,
    pub judgement: Judgement,
    pub did_nothing: bool,
}

/// Tries the keys in turn from a start, then retries those that did not pass in a new run.
pub(super) fn try_keys(
    harness: Harness<'_>,
    start: &StartView,
    key_tests: &[KeyTest],
    pace: &mut Pace,
) -> Result<Vec<KeyTrial>, Error> {
    let mut trials = run(harness, start, key_tests, pace)?;
    let is_doubted =
        |trial: &&mut KeyTrial| !trial.judgement.has_passed() && !trial.judgement.is_certain;
    let doubted: Vec<&mut KeyTrial> = trials.iter_mut().filter(is_doubted).collect();
    if !doubted.is_empty() {
        let key_tests: Vec<KeyTest> = doubted.iter().map(|trial| trial.key_test).collect();
        for (first, second) in doubted.into_iter().zip(run(
            harness.with_doubled_timeouts(),
            start,
            &key_tests,
            pace,
        )?) {
            if first.judgement.has_failed() || !second.judgement.needs_retry() {
                *first = second;
            }
        }
    }
    Ok(trials)
}

/// Tries every key, and restarts the program whenever the camera is lost.
fn run(
    harness: Harness<'_>,
    start: &StartView,
    key_tests: &[KeyTest],
    pace: &mut Pace,
) -> Result<Vec<KeyTrial>, Error> {
    let mut trials = Vec::new();
    while trials.len() < key_tests.len() {
        trials.extend(run_once(harness, start, &key_tests[trials.len()..], pace)?);
    }
    Ok(trials)
}

/// Tries keys in one run of the program. Returns a result for at least the first.
fn run_once(
    harness: Harness<'_>,
    start: &StartView,
    key_tests: &[KeyTest],
    pace: &mut Pace,
) -> Result<Vec<KeyTrial>, Error> {
    let map: &Path = &start.evidence.map;
    let mut effects: Vec<(KeyEffect, Camera, Capture)> = Vec::new();
    let (result, evidence) = harness.attempt(map, |session| {
        let (Some(camera), Some(view)) = (start.camera(), session.still_view(MIN_QUIET_TIME)?)
        else {
            return Ok(());
        };
        let mut known = camera.follow(&view).map(|camera| (camera, view));
        for &(key, _) in key_tests {
            let is_in_the_open =
                |(it, _): &KnownView| it.position.distance(camera.position) < MAX_STRAY;
            let Some((camera, view)) = known.take().filter(is_in_the_open) else {
                break;
            };
            let effect;
            (effect, known) = press(session, key, camera, view, pace)?;
            effects.push((effect, camera, session.picture()?));
        }
        Ok(())
    })?;

    let facing = format!("facing {}", COMPASS[start.start]);
    let trial = |(index, &key_test): (usize, &KeyTest)| {
        let judgement = match (effects.get(index), result) {
            (Some((effect, camera, picture)), _) => judge(key_test, effect, *camera)
                .showing(&evidence)
                .with_picture(picture),
            (None, Err(stop)) => Judgement::of_stop(
                stop,
                &evidence,
                &format!("when {} was pressed, {facing}", key_test.0.name),
            ),
            (None, Ok(())) => Judgement::cannot_tell(format!(
                "the view was lost before {} was tried",
                key_test.0.name
            )),
        };
        KeyTrial {
            key_test,
            judgement,
            did_nothing: matches!(effects.get(index), Some((KeyEffect::Nothing, ..))),
        }
    };
    let tried = (effects.len() + usize::from(result.is_err())).max(1);
    Ok(key_tests
        .iter()
        .enumerate()
        .take(tried)
        .map(trial)
        .collect())
}

type KnownView = (Camera, Reading);

fn press(
    session: &mut Session<'_>,
    key: Keysym,
    camera: Camera,
    before: Reading,
    pace: &mut Pace,
) -> Result<(KeyEffect, Option<KnownView>), Stop> {
    let start = session.now();
    let answer_time = ANSWER_TIME + 2 * pace.lag;
    let mut lag = None;
    session.hold(&[key], answer_time + MAX_HOLD_TIME, |session| {
        let is_late = session.has_passed(answer_time, start);
        let Some(view) = session.view()?.filter(|view| view.differs_from(&before)) else {
            return Ok(is_late.then_some(()));
        };
        lag.get_or_insert(session.since(start));
        let enough = if session.has_passed(SLOW_TIME, start) {
            0.5
        } else {
            1.0
        };
        let is_near = |now| Motion::between(camera, now).extent() < enough;
        Ok((!camera.follow(&view).is_some_and(is_near)).then_some(()))
    })?;
    let held = session.since(start).as_secs_f32();
    pace.lag = pace.lag.max(lag.unwrap_or_default());

    let Some(view) = session.still_view(MIN_QUIET_TIME.max(pace.lag))? else {
        return Ok((KeyEffect::Lost, None));
    };
    if lag.is_none() && !view.differs_from(&before) {
        return Ok((KeyEffect::Nothing, Some((camera, before))));
    }
    let Some(moved) = camera.follow(&view) else {
        return Ok((KeyEffect::Lost, None));
    };
    let motion = Motion::between(camera, moved);
    if motion.is_turn() {
        pace.turning_speed = motion.turn.abs() / held;
    } else {
        pace.speed = pace.speed.max(motion.step.length() / held);
    }
    Ok((KeyEffect::Moved(motion), Some((moved, view))))
}

fn judge((key, wanted): KeyTest, effect: &KeyEffect, from: Camera) -> Judgement {
    let help = match effect {
        KeyEffect::Nothing => {
            "on Linux keys are keysyms, such as XK_w = 119 and XK_Left = 65361, not the codes of \
             macOS; and the picture has to be drawn again after a move"
        }
        _ if wanted.is_turn() => {
            "y runs down the map, so a turn to the right adds to the angle; rotate dir and plane alike"
        }
        _ => "W adds dir to the position, and D adds (-dirY, dirX); S and A subtract the same",
    };
    let name = key.name;
    let (judgement, extent) = match effect {
        KeyEffect::Nothing => (Judgement::failed(format!("{name} does nothing"), help), 1.0),
        KeyEffect::Lost => (
            Judgement::cannot_tell(format!("after {name}, {NO_CAMERA}")),
            1.0,
        ),
        KeyEffect::Moved(motion) => {
            let judgement = match motion.agrees_with(wanted) {
                Some(true) => Judgement::passed(""),
                Some(false)
                    if from.is_mirrored && motion.mirrored().agrees_with(wanted) == Some(true) =>
                {
                    Judgement::cannot_tell(
                        "the whole view is mirrored, which reverses left and right",
                    )
                }
                Some(false) => Judgement::failed(format!("{name} {}", motion.description()), help),
                None => Judgement::cannot_tell(format!("it is not clear which way {name} goes")),
            };
            (judgement, motion.extent())
        }
    };
    let step = from.right() * wanted.step.x + from.forward() * wanted.step.y;
    let turn = wanted.turn * from.handedness();
    judgement.beside(from.changed(step * extent, turn * extent).our_view())
}

/// One judgement, which names every key that has failed.
pub(super) fn sum_up(trials: &[KeyTrial], start: usize) -> Judgement {
    let judgements = trials.iter().map(|trial| trial.judgement.clone());
    let mut worst = Judgement::worst(judgements).expect("some key was tried");
    if worst.needs_retry() {
        let failed = trials.iter().filter(|trial| trial.judgement.has_failed());
        let seen: Vec<&str> = failed.map(|trial| trial.judgement.seen.as_str()).collect();
        worst.seen = format!("facing {}, {}", COMPASS[start], seen.join(", and "));
    }
    worst
}
