//! One frame: it is planned once, and then drawn band by band.

use super::threads::Threads;
use cub3d_format::Error;
use fearless_simd::{Level as SimdLevel, Simd, dispatch};
use glam::Vec3;
use rayon::prelude::*;
use web_time::Instant;

use super::band::{self, Band};
use super::classic::ClassicPlan;
use super::modern::ModernPlan;
use super::pixels::pack;
use super::{overlay, stretch};
use crate::frame_setup::{FrameSetup, FrameView};
use crate::placement::PlacedQuad;
use crate::scene::Scene;
use crate::{Look, Pass, PassTimes};

/// The passes that write pixels.
const DRAWING_PASSES: [Pass; 3] = [Pass::Shade, Pass::Sprites, Pass::Overlay];

/// Up to this many pixels, waking workers costs more than drawing.
const MAX_SINGLE_THREAD_PIXELS: usize = 32_768;

#[allow(clippy::large_enum_variant, reason = "a painter has one")]
enum Plan {
    Classic(ClassicPlan),
    Modern(ModernPlan),
}

pub struct Painter {
    pub(super) simd_level: SimdLevel,
    pub look: Look,
    pub name: String,
    /// Who draws a frame that is large enough to share.
    pub threads: Threads,
    frame_setup: FrameSetup,
    /// `None` until a world has been drawn.
    plan: Option<Plan>,
    quads: Vec<PlacedQuad>,
    /// The world, when it is scaled or only a part of the picture.
    inset: Vec<u32>,
}

/// Everything needed to draw a band.
#[derive(Clone, Copy)]
struct BandContext<'a> {
    painter: &'a Painter,
    view: &'a FrameView<'a>,
    weapon_tint: Vec3,
    /// The separately drawn world, to copy in under the overlay.
    inset: Option<&'a [u32]>,
}

impl Painter {
    pub fn new(simd_level: SimdLevel, look: Look) -> Self {
        Self {
            simd_level,
            look,
            name: describe(simd_level, rayon::current_num_threads()),
            threads: Threads::All,
            frame_setup: FrameSetup::default(),
            plan: None,
            quads: Vec::new(),
            inset: Vec::new(),
        }
    }

    /// The instructions, and this many threads.
    pub fn describe(&self, threads: usize) -> String {
        describe(self.simd_level, threads)
    }

    /// Draws a frame. With `timed`, each pass runs over the whole picture separately so that it can
    /// be timed, which is a little slower.
    pub fn paint(
        &mut self,
        scene: &Scene,
        pixels: &mut [u32],
        timed: bool,
    ) -> Result<Option<PassTimes>, Error> {
        self.load(scene)?;
        let mut times = PassTimes::default();
        let start = Instant::now();
        self.plan(scene);
        times[Pass::Cast.index()] = milliseconds_since(start);

        let mut inset = std::mem::take(&mut self.inset);
        let view = self.frame_setup.view(scene);
        let context = BandContext {
            painter: self,
            view: &view,
            weapon_tint: self.weapon_tint(&view),
            inset: None,
        };
        let width = scene.screen.x as usize;
        let times = timed.then_some(&mut times);
        let times = if view.size == scene.screen {
            context.run(&DRAWING_PASSES, pixels, width, times)
        } else {
            inset.resize(view.size.element_product() as usize, 0);
            let (world, rest) = DRAWING_PASSES.split_at(2);
            let times = context.run(world, &mut inset, view.size.x as usize, times);
            let inset = Some(&inset[..]);
            BandContext { inset, ..context }.run(rest, pixels, width, times)
        };
        self.inset = inset;
        Ok(times.copied())
    }

    fn load(&mut self, scene: &Scene) -> Result<(), Error> {
        if scene.backdrop.is_some() {
            return Ok(());
        }
        let assets = &scene.assets;
        self.plan = Some(match (self.plan.take(), self.look) {
            (Some(Plan::Classic(plan)), _) => Plan::Classic(ClassicPlan::load(assets, Some(plan))?),
            (Some(Plan::Modern(plan)), _) => Plan::Modern(ModernPlan::load(assets, Some(plan))?),
            (None, Look::Classic) => Plan::Classic(ClassicPlan::load(assets, None)?),
            (None, Look::Modern) => Plan::Modern(ModernPlan::load(assets, None)?),
        });
        Ok(())
    }

    fn plan(&mut self, scene: &Scene) {
        let size = match self.look {
            Look::Classic => scene.size,
            Look::Modern => scene.scaled_size(),
        };
        self.frame_setup.update(scene, size);
        let view = self.frame_setup.view(scene);
        let threads = self.threads_for(size.element_product() as usize);
        match &mut self.plan {
            _ if scene.backdrop.is_some() => {}
            Some(Plan::Classic(plan)) => plan.update(self.simd_level, threads, &view),
            Some(Plan::Modern(plan)) => plan.update(self.simd_level, threads, &view),
            None => {}
        }
        self.quads.clear();
        for quad in &scene.overlay.quads {
            self.quads.extend(PlacedQuad::of(quad, scene.screen));
        }
    }

    fn threads_for(&self, pixels: usize) -> Threads {
        if pixels <= MAX_SINGLE_THREAD_PIXELS {
            Threads::One
        } else {
            self.threads
        }
    }

    fn weapon_tint(&self, view: &FrameView<'_>) -> Vec3 {
        match &self.plan {
            Some(Plan::Modern(plan)) if view.scene.backdrop.is_none() => plan.weapon_tint(view),
            _ => Vec3::ONE,
        }
    }
}

/// For example, `AVX2 on 8 threads`.
fn describe(simd_level: SimdLevel, threads: usize) -> String {
    let debug = format!("{simd_level:?}");
    let instructions = debug.split('(').next().unwrap_or_default().to_uppercase();
    let plural = if threads == 1 { "" } else { "s" };
    format!("{instructions} on {threads} thread{plural}")
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

impl BandContext<'_> {
    /// Draws `passes`. If `times` is given, records each pass's time in it and returns it.
    fn run<'t>(
        &self,
        passes: &[Pass],
        pixels: &mut [u32],
        width: usize,
        times: Option<&'t mut PassTimes>,
    ) -> Option<&'t mut PassTimes> {
        let Some(times) = times else {
            self.draw(passes, pixels, width);
            return None;
        };
        for &pass in passes {
            let start = Instant::now();
            self.draw(&[pass], pixels, width);
            times[pass.index()] = milliseconds_since(start);
        }
        Some(times)
    }

    /// Takes each band through all of `passes` while it is in the cache.
    fn draw(&self, passes: &[Pass], pixels: &mut [u32], width: usize) {
        let rows = band::ROWS;
        let horizon = self.view.camera.horizon(self.view.size);
        let draw = |(index, pixels): (usize, &mut [u32])| {
            let mut band = Band::new(pixels, width, horizon, index * rows);
            for &pass in passes {
                self.draw_band(pass, &mut band);
            }
        };
        if self.painter.threads_for(pixels.len()) == Threads::One {
            pixels.chunks_mut(width * rows).enumerate().for_each(draw);
        } else {
            let bands = pixels.par_chunks_mut(width * rows).enumerate();
            bands.with_max_len(2).for_each(draw);
        }
    }

    /// Each `dispatch` compiles one copy per SIMD level, with all its callees inlined.
    fn draw_band(&self, pass: Pass, band: &mut Band<'_>) {
        let Self { painter, view, .. } = *self;
        let level = painter.simd_level;
        match (pass, view.scene.backdrop, &painter.plan) {
            (Pass::Overlay, ..) => dispatch!(level, simd => self.draw_overlay(simd, band)),
            (Pass::Shade, Some(color), ..) => band.pixels.fill(pack(color)),
            (Pass::Shade, None, Some(Plan::Classic(plan))) => {
                dispatch!(level, simd => plan.shade(simd, view, &mut band.local()));
            }
            (Pass::Shade, None, Some(Plan::Modern(plan))) => {
                dispatch!(level, simd => plan.shade(simd, view, &mut band.local()));
            }
            (Pass::Sprites, None, Some(Plan::Classic(plan))) => {
                dispatch!(level, simd => plan.draw_see_through(simd, &mut band.local()));
            }
            (Pass::Sprites, None, Some(Plan::Modern(plan))) => {
                dispatch!(level, simd => plan.draw_see_through(simd, view, &mut band.local()));
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn draw_overlay<S: Simd>(&self, simd: S, band: &mut Band<'_>) {
        let scene = self.view.scene;
        if let Some(world) = self.inset {
            stretch::draw(simd, world, self.view.size, scene, band);
        }
        overlay::draw(simd, scene, &self.painter.quads, self.weapon_tint, band);
    }
}
