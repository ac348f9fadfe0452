//! Known frames on each renderer: held to the CPU's, and timed.

use std::time::{Duration, Instant};

use cub3d_engine::view::{View, Viewport};
use cub3d_format::output::Output;
use cub3d_format::{Error, Level, printable_path};
use cub3d_game::Game;
use cub3d_render::gpu::{Candidate, DRIVER_HINT};
use cub3d_render::scene::Scene;
use cub3d_render::trial::{self, Difference};
use cub3d_render::{Canvas, Look, RendererKind, cpu, cpu_canvas, gpu};
use glam::{UVec2, uvec2};
use image::RgbaImage;

use super::diagnosis::{Diagnosis, Drawing, Frame, Status};
use crate::cli::timing::{percentile, time};

pub(super) const AVOID_DRIVER: &str = "update the graphics driver. Until then, play with \
    `--renderer cpu`, or choose another backend with WGPU_BACKEND=vulkan, dx12, metal or gl";

/// The first level is drawn at the default window's size.
const LEVEL_SIZE: UVec2 = uvec2(1280, 720);
const TIMED_FRAMES: usize = 30;
/// A slow renderer is timed on fewer frames.
const TIMING_TIME: Duration = Duration::from_millis(300);
/// A frame that takes longer misses 60 a second.
const SLOW_MS: f64 = 1000.0 / 60.0;

type Open<'a> = &'a dyn Fn(Look) -> Box<dyn Canvas>;

/// The fastest instructions of this processor are held to the plainest.
pub(super) fn of_cpu(subject: Diagnosis) -> Diagnosis {
    let name = cpu_canvas(Look::default()).description();
    let plainest = |look| Box::new(cpu::Offscreen::plainest(look)) as Box<dyn Canvas>;
    let diagnosis = examine(Diagnosis { name, ..subject }, &cpu_canvas, &plainest, None);
    match diagnosis.status {
        Status::Wrong => diagnosis.help("this is a fault of cub3d's; please report it"),
        _ => diagnosis,
    }
}

pub(super) fn adapters(subject: Diagnosis) -> Vec<Diagnosis> {
    let candidates = pollster::block_on(Candidate::all());
    if candidates.is_empty() {
        let missing = subject.is(Status::Missing, "there are none, so the CPU draws");
        return vec![missing.help(DRIVER_HINT)];
    }
    candidates.iter().map(named).collect()
}

fn named(candidate: &Candidate) -> Diagnosis {
    let info = candidate.info();
    let driver = format!("{} {}", info.driver, info.driver_info);
    match driver.trim() {
        "" => Diagnosis::new("adapter", candidate.name()),
        driver => Diagnosis::new("adapter", format!("{} ({driver})", candidate.name())),
    }
}

pub(super) fn of_adapter(subject: Diagnosis, index: usize) -> Diagnosis {
    let candidates = pollster::block_on(Candidate::all());
    let Some(candidate) = candidates.get(index) else {
        return subject.is(Status::Broken, "an adapter was listed, and then was gone");
    };
    let subject = named(candidate);
    if let Some(objection) = candidate.objection(RendererKind::Gpu) {
        return subject.is(Status::Missing, objection).help(DRIVER_HINT);
    }
    let context = match pollster::block_on(candidate.open()) {
        Ok(context) => context,
        Err(error) => return subject.is(Status::Broken, error),
    };
    let open = |look| Box::new(gpu::Offscreen::new(context.clone(), look)) as Box<dyn Canvas>;
    let objection = candidate.objection(RendererKind::Auto);
    let diagnosis = examine(subject, &open, &cpu_canvas, objection);
    match diagnosis.status {
        Status::Wrong => diagnosis.help(AVOID_DRIVER),
        _ => diagnosis,
    }
}

/// `objection` is what `auto` has against the renderer before it has drawn anything.
fn examine(subject: Diagnosis, open: Open, reference: Open, objection: Option<&str>) -> Diagnosis {
    let mut examination = Examination::default();
    let median_ms = match examination.run(open, reference) {
        Ok(median_ms) => median_ms,
        Err(error) => return subject.is(Status::Broken, error),
    };
    let Examination {
        frames,
        fails_trial,
        first_wrong,
    } = examination;
    let passed_over = objection.or(fails_trial.then_some("it draws the trial frames wrongly"));

    let wrong = frames.iter().filter(|frame| !frame.is_right).count();
    let (status, verdict) = match wrong {
        0 => (Status::Ok, format!("all {} frames are right", frames.len())),
        _ => (
            Status::Wrong,
            format!("{wrong} of {} frames are wrong", frames.len()),
        ),
    };
    let UVec2 { x, y } = LEVEL_SIZE;
    let mut message = format!("{verdict}; level 1 takes {median_ms:.1} ms at {x}x{y}");
    if let Some(reason) = passed_over {
        message += &format!("\n`auto` passes it over: {reason}");
    }
    if let Some(pictures) = first_wrong {
        message += &format!("\n{}", keep(&pictures).unwrap_or_else(|it| it.to_string()));
    }
    let mut diagnosis = subject.is(status, message);
    if passed_over.is_none() && median_ms > SLOW_MS {
        diagnosis =
            diagnosis.help("for more frames a second, try `--look classic` or a smaller `--size`");
    }
    diagnosis.drawing = Some(Drawing {
        frames,
        median_ms,
        passed_over: passed_over.map(String::from),
    });
    diagnosis
}

#[derive(Default)]
struct Examination {
    frames: Vec<Frame>,
    /// In the default look.
    fails_trial: bool,
    /// As it was drawn, and as it should be.
    first_wrong: Option<[RgbaImage; 2]>,
}

impl Examination {
    /// Returns the median time of a frame of the first level, in ms.
    fn run(&mut self, open: Open, reference: Open) -> Result<f64, Error> {
        let look = Look::default();
        let [mut canvas, mut right] = [open(look), reference(look)];
        let level = Level::built_in("01")?;
        let mut view = View::new(&level, true);
        let scene = view.compose(&Game::new(&level), &Viewport::still(LEVEL_SIZE, None));
        self.compare("level 1".into(), scene, [&mut *canvas, &mut *right])?;
        let median_ms = median_frame(&mut *canvas, scene)?;

        for (name, scene) in trial::scenes() {
            let is_right = self.compare(name.into(), &scene, [&mut *canvas, &mut *right])?;
            self.fails_trial |= !is_right;
        }
        let [mut canvas, mut right] = [open(Look::Classic), reference(Look::Classic)];
        for (name, scene) in trial::scenes() {
            self.compare(
                format!("{name}, classic"),
                &scene,
                [&mut *canvas, &mut *right],
            )?;
        }
        Ok(median_ms)
    }

    /// Returns whether the first canvas draws the scene as the second does.
    fn compare(
        &mut self,
        name: String,
        scene: &Scene,
        [canvas, reference]: [&mut dyn Canvas; 2],
    ) -> Result<bool, Error> {
        let [drawn, expected] = [canvas.picture(scene)?, reference.picture(scene)?];
        let difference = Difference::between(&drawn, &expected);
        let is_right = !difference.is_wrong();
        self.frames.push(Frame {
            name,
            is_right,
            wrong_share: difference.wrong_share,
        });
        if !is_right {
            self.first_wrong.get_or_insert([drawn, expected]);
        }
        Ok(is_right)
    }
}

fn median_frame(canvas: &mut dyn Canvas, scene: &Scene) -> Result<f64, Error> {
    let start = Instant::now();
    let mut times = Vec::new();
    while times.is_empty() || (times.len() < TIMED_FRAMES && start.elapsed() < TIMING_TIME) {
        times.push(time(|| canvas.draw(scene, false).map(drop))?);
    }
    Ok(percentile(&mut times, 50))
}

/// Writes a wrong picture and the right one for a bug report, and says where.
fn keep(pictures: &[RgbaImage; 2]) -> Result<String, Error> {
    let folder = tempfile::Builder::new().prefix("cub3d-doctor-").tempdir();
    let folder = folder.map_err(|error| Error::cannot_write(&std::env::temp_dir(), error))?;
    for (name, picture) in ["drawn.png", "right.png"].into_iter().zip(pictures) {
        Output::create(&folder.path().join(name))?.write_png(picture)?;
    }
    let folder = printable_path(&folder.keep());
    Ok(format!(
        "the first wrong frame and the right one are in {folder}"
    ))
}
