//! The view from each of the four starts, and what it says of the camera.

use std::path::Path;
use std::time::Duration;

use cub3d_format::{Error, grid};

use super::camera::{Camera, StartCamera, turn};
use super::reading::Reading;
use super::rooms::{COMPASS, HALL_START, STARTS};
use crate::compare::PictureFault;
use crate::play::checks::{Judgement, OurView};
use crate::play::session::{Evidence, Harness, Stop};

const QUIET_TIME: Duration = Duration::from_millis(120);
/// How far a heading may be from a compass point, in degrees.
const HEADING_TOLERANCE: f32 = 10.0;
pub(super) const NO_CAMERA: &str = "no usual camera draws the walls as it does";

pub(super) struct StartView {
    /// An index into [`STARTS`].
    pub start: usize,
    /// `None` if no view of the room stood still.
    pub reading: Result<Option<Reading>, Stop>,
    pub located: Option<StartCamera>,
    pub evidence: Evidence,
}

impl StartView {
    pub fn take(harness: Harness<'_>, start: usize, map: &Path) -> Result<Self, Error> {
        let (reading, evidence) = harness.attempt(map, |session| session.still_view(QUIET_TIME))?;
        let mut view = Self {
            start,
            reading,
            located: None,
            evidence,
        };
        view.located = view.reading().and_then(Camera::locate);
        Ok(view)
    }

    pub fn reading(&self) -> Option<&Reading> {
        self.reading.as_ref().ok()?.as_ref()
    }

    pub fn camera(&self) -> Option<Camera> {
        self.located.map(|it| it.camera)
    }

    /// Adds this view to a judgement, beside ours from the same place.
    pub fn illustrate(&self, judgement: Judgement) -> Judgement {
        let ours = self.camera().map(|it| it.our_view()).unwrap_or_default();
        let judgement = judgement.showing(&self.evidence).beside(ours);
        match self.reading() {
            Some(reading) => judgement.with_picture(&reading.picture),
            None => judgement,
        }
    }

    /// A judgement that says why this view's camera is unknown.
    fn why_not_located(&self) -> Judgement {
        let start = STARTS[self.start];
        self.illustrate(match self.reading {
            Err(stop) => {
                Judgement::of_stop(stop, &self.evidence, &format!("with the start {start}"))
            }
            Ok(None) => {
                Judgement::cannot_tell(format!("with the start {start} no view stands still"))
            }
            Ok(Some(ref reading)) if !reading.is_mostly_clear() => {
                Judgement::cannot_tell("most of its walls are dark or hidden")
            }
            Ok(Some(_)) => Judgement::cannot_tell(format!("with the start {start} {NO_CAMERA}")),
        })
    }

    /// The camera's direction as an index into [`COMPASS`], if it looks along an axis.
    fn facing(&self) -> Option<usize> {
        let heading = self.camera()?.heading;
        (0..4).find(|&way| turn(90.0 * way as f32, heading).abs() <= HEADING_TOLERANCE)
    }

    fn faces_wrongly(&self) -> bool {
        self.facing().is_some_and(|way| way != self.start)
    }

    /// Whether the view would fail a check that a late mouse movement could explain.
    pub fn needs_retry(&self) -> bool {
        self.faces_wrongly() || matches!(self.reading, Ok(None))
    }
}

/// Discards each camera whose lens no other view shares. One view may fit by chance, but not two
/// alike.
pub(super) fn forget_lone_cameras(views: &mut [StartView]) {
    let cameras: Vec<Camera> = views.iter().filter_map(StartView::camera).collect();
    let has_twin = |it: &StartCamera| {
        cameras
            .iter()
            .filter(|other| it.camera.has_lens_of(other))
            .count()
            > 1
    };
    for view in views {
        view.located = view.located.filter(has_twin);
    }
}

pub(super) fn judge_facing(views: &[StartView]) -> Judgement {
    let wrong: Vec<&StartView> = views.iter().filter(|it| it.faces_wrongly()).collect();
    if let Some(first) = wrong.first() {
        let faces = |view: &&StartView| {
            let way = view.facing().unwrap_or_default();
            format!("{} faces {}", STARTS[view.start], COMPASS[way])
        };
        let seen = wrong.iter().map(faces).collect::<Vec<String>>().join(", ");
        let help = PictureFault::Turned { degrees: 0 }.hint();
        let judgement = first.illustrate(Judgement::failed(seen, help));
        let ours = OurView {
            position: Some(grid::center(HALL_START)),
            angle: None,
            ..judgement.ours
        };
        return judgement.beside(ours);
    }
    let judge = |view: &StartView| match (view.camera(), view.facing()) {
        (None, _) => view.why_not_located(),
        (Some(camera), None) => view.illustrate(Judgement::cannot_tell(format!(
            "{} starts {:.0} degrees off, which mouse-look may have done",
            STARTS[view.start],
            turn(90.0 * view.start as f32, camera.heading)
        ))),
        (Some(camera), Some(_)) => view.illustrate(Judgement::passed(format!(
            "its view is {:.0} degrees wide",
            2.0 * camera.plane.atan().to_degrees()
        ))),
    };
    Judgement::worst(views.iter().map(judge)).expect("there are four starts")
}

pub(super) fn judge_handedness(views: &[StartView]) -> Judgement {
    let is_mirrored = |view: &&StartView| view.camera().is_some_and(|it| it.is_mirrored);
    let mirrored: Vec<&StartView> = views.iter().filter(is_mirrored).collect();
    if let Some(first) = mirrored.first() {
        let starts: Vec<&str> = mirrored.iter().map(|view| STARTS[view.start]).collect();
        let mut judgement = Judgement::of_fault(&PictureFault::MirroredView);
        judgement.seen += &format!(", with the start {}", starts.join(", "));
        return first.illustrate(judgement);
    }
    match views.iter().find(|view| view.located.is_none()) {
        Some(view) => Judgement::cannot_tell(view.why_not_located().seen),
        None => Judgement::passed(""),
    }
}

/// Why no camera is known.
pub(super) fn why_lost(views: &[StartView]) -> String {
    let lost = views.iter().find(|view| view.located.is_none());
    lost.map_or(NO_CAMERA.into(), |view| view.why_not_located().seen)
}

pub(super) fn judge_distances(views: &[StartView]) -> Judgement {
    let known = |view: &StartView| {
        view.located
            .filter(|it| it.knows_distance)
            .map(|it| it.camera.distance)
    };
    let Some((view, distance)) = views.iter().find_map(|view| Some((view, known(view)?))) else {
        return Judgement::cannot_tell(why_lost(views));
    };
    if views
        .iter()
        .filter_map(known)
        .any(|other| other != distance)
    {
        return Judgement::cannot_tell("its views disagree");
    }
    match distance.fault() {
        Some(fault) => view.illustrate(Judgement::of_fault(&fault)),
        None => Judgement::passed(""),
    }
}
