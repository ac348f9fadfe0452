//! One frame: it is planned once, and then drawn band by band.

use cub3d_format::Error;
use fearless_simd::{Level as SimdLevel, Simd, dispatch};
use glam::Vec3;
use rayon::prelude::*;
use web_time::Instant;

use super::band::{Band, rows_a_band};
use super::classic::ClassicPlan;
use super::modern::ModernPlan;
use super::pixels::pack;
use super::{overlay, stretch};
use crate::outlook::{Outlook, Shot};
use crate::placement::PlacedQuad;
use crate::scene::Scene;
use crate::{Look, Pass, PassTimes};

/// The passes that write pixels.
const DRAWING_PASSES: [Pass; 3] = [Pass::Shade, Pass::Sprites, Pass::Overlay];

/// Up to this many pixels, waking workers costs more than drawing.
const MOST_PIXELS_ALONE: usize = 32_768;

pub struct Painter {
    pub(super) simd_level: SimdLevel,
    pub look: Look,
    pub name: String,
    outlook: Outlook,
    /// Only the plan for `look` is set, once a world has been drawn.
    classic: Option<ClassicPlan>,
    modern: Option<ModernPlan>,
    quads: Vec<PlacedQuad>,
    /// The world, when it is scaled or only a part of the picture.
    inset: Vec<u32>,
}

/// Everything needed to draw a band.
#[derive(Clone, Copy)]
struct Sweep<'a> {
    painter: &'a Painter,
    shot: &'a Shot<'a>,
    tint_in_hand: Vec3,
    /// The separately drawn world, to copy in under the overlay.
    inset: Option<&'a [u32]>,
}

impl Painter {
    pub fn new(simd_level: SimdLevel, look: Look) -> Self {
        Self {
            simd_level,
            look,
            name: describe(simd_level),
            outlook: Outlook::default(),
            classic: None,
            modern: None,
            quads: Vec::new(),
            inset: Vec::new(),
        }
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
        let shot = self.outlook.shot(scene);
        let sweep = Sweep {
            painter: self,
            shot: &shot,
            tint_in_hand: self.tint_in_hand(&shot),
            inset: None,
        };
        let width = scene.screen.x as usize;
        let times = timed.then_some(&mut times);
        let times = if shot.size == scene.screen {
            sweep.run(&DRAWING_PASSES, pixels, width, times)
        } else {
            inset.resize(shot.size.element_product() as usize, 0);
            let (world, rest) = DRAWING_PASSES.split_at(2);
            let times = sweep.run(world, &mut inset, shot.size.x as usize, times);
            let inset = Some(&inset[..]);
            Sweep { inset, ..sweep }.run(rest, pixels, width, times)
        };
        self.inset = inset;
        Ok(times.copied())
    }

    fn load(&mut self, scene: &Scene) -> Result<(), Error> {
        let assets = &scene.assets;
        match self.look {
            _ if scene.backdrop.is_some() => {}
            Look::Classic => self.classic = Some(ClassicPlan::load(assets, self.classic.take())?),
            Look::Modern => self.modern = Some(ModernPlan::load(assets, self.modern.take())?),
        }
        Ok(())
    }

    fn plan(&mut self, scene: &Scene) {
        let size = match self.look {
            Look::Classic => scene.size,
            Look::Modern => scene.scaled_size(),
        };
        self.outlook.update(scene, size);
        let shot = self.outlook.shot(scene);
        match (&mut self.classic, &mut self.modern) {
            _ if scene.backdrop.is_some() => {}
            (Some(plan), _) => plan.update(&shot),
            (_, Some(plan)) => plan.update(self.simd_level, &shot),
            (None, None) => {}
        }
        self.quads.clear();
        for quad in &scene.overlay.quads {
            self.quads.extend(PlacedQuad::of(quad, scene.screen));
        }
    }

    fn tint_in_hand(&self, shot: &Shot<'_>) -> Vec3 {
        match &self.modern {
            Some(plan) if shot.scene.backdrop.is_none() => plan.tint_in_hand(shot),
            _ => Vec3::ONE,
        }
    }
}

/// For example, `AVX2 on 8 threads`.
fn describe(simd_level: SimdLevel) -> String {
    let debug = format!("{simd_level:?}");
    let instructions = debug.split('(').next().unwrap_or_default().to_uppercase();
    let threads = rayon::current_num_threads();
    let plural = if threads == 1 { "" } else { "s" };
    format!("{instructions} on {threads} thread{plural}")
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

impl Sweep<'_> {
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
        let rows = rows_a_band(self.painter.look);
        let horizon = self.shot.camera.horizon(self.shot.size);
        let draw = |(index, pixels): (usize, &mut [u32])| {
            let mut band = Band::new(pixels, width, horizon, index * rows);
            for &pass in passes {
                self.draw_band(pass, &mut band);
            }
        };
        if pixels.len() <= MOST_PIXELS_ALONE {
            pixels.chunks_mut(width * rows).enumerate().for_each(draw);
        } else {
            let bands = pixels.par_chunks_mut(width * rows).enumerate();
            bands.with_max_len(2).for_each(draw);
        }
    }

    /// Each `dispatch` compiles one copy per SIMD level, with all its callees inlined.
    fn draw_band(&self, pass: Pass, band: &mut Band<'_>) {
        let Self { painter, shot, .. } = *self;
        let level = painter.simd_level;
        match (pass, shot.scene.backdrop, &painter.classic, &painter.modern) {
            (Pass::Overlay, ..) => dispatch!(level, simd => self.draw_overlay(simd, band)),
            (Pass::Shade, Some(color), ..) => band.pixels.fill(pack(color)),
            (Pass::Shade, None, Some(plan), _) => {
                dispatch!(level, simd => plan.shade(simd, shot, &mut band.local()));
            }
            (Pass::Shade, None, _, Some(plan)) => {
                dispatch!(level, simd => plan.shade(simd, shot, &mut band.local()));
            }
            (Pass::Sprites, None, Some(plan), _) => {
                dispatch!(level, simd => plan.draw_see_through(simd, &mut band.local()));
            }
            (Pass::Sprites, None, _, Some(plan)) => {
                dispatch!(level, simd => plan.draw_see_through(simd, shot, &mut band.local()));
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn draw_overlay<S: Simd>(&self, simd: S, band: &mut Band<'_>) {
        let scene = self.shot.scene;
        if let Some(world) = self.inset {
            stretch::draw(simd, world, self.shot.size, scene, band);
        }
        overlay::draw(simd, scene, &self.painter.quads, self.tint_in_hand, band);
    }
}
