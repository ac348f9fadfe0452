//! One frame: it is planned once, and then drawn band by band.

use std::sync::Arc;
use std::time::Instant;

use fearless_simd::{Level as SimdLevel, Simd, dispatch};
use rayon::prelude::*;

use super::band::{BAND_ROWS, Band};
use super::slices::{LANES, Slices};
use super::sprites::Sprites;
use super::texels::{Texels, pack};
use super::{cast, overlay, planes};
use crate::Error;
use crate::render::placement::PlacedQuad;
use crate::render::scene::{Assets, Scene};
use crate::render::{Pass, PassTimes};

/// The passes that write pixels.
const DRAWING_PASSES: [Pass; 3] = [Pass::Shade, Pass::Sprites, Pass::Overlay];

pub(in crate::render) struct Painter {
    simd_level: SimdLevel,
    pub name: String,
    loaded: Option<CpuAssets>,
    plan: FramePlan,
    /// The world, when it is only a part of the picture.
    inset: Vec<u32>,
}

struct CpuAssets {
    source: Arc<Assets>,
    texels: Texels,
}

/// What is worked out once a frame, and read by every band.
#[derive(Default)]
struct FramePlan {
    walls: Vec<Slices>,
    /// Empty without a sky.
    sky: Vec<Slices>,
    sprites: Sprites,
    quads: Vec<PlacedQuad>,
}

/// All that a band is drawn from.
struct Sweep<'a> {
    simd_level: SimdLevel,
    scene: &'a Scene,
    texels: &'a Texels,
    plan: &'a FramePlan,
}

impl Painter {
    pub fn new(simd_level: SimdLevel) -> Self {
        Self {
            simd_level,
            name: describe(simd_level),
            loaded: None,
            plan: FramePlan::default(),
            inset: Vec::new(),
        }
    }

    /// With `timed`, each pass sweeps the picture alone so that it can be timed, which is a little
    /// slower.
    pub fn paint(
        &mut self,
        scene: &Scene,
        pixels: &mut [u32],
        timed: bool,
    ) -> Result<Option<PassTimes>, Error> {
        let texels = load(&mut self.loaded, &scene.assets)?;
        let start = Instant::now();
        self.plan.update(scene, texels);

        let sweep = Sweep {
            simd_level: self.simd_level,
            scene,
            texels,
            plan: &self.plan,
        };
        let width = scene.size.x as usize;
        if scene.size != scene.screen {
            self.inset.resize(scene.size.element_product() as usize, 0);
            sweep.draw(&[Pass::Shade, Pass::Sprites], &mut self.inset, width);
            paste_inset(scene, &self.inset, pixels);
            sweep.draw(&[Pass::Overlay], pixels, scene.screen.x as usize);
            return Ok(None);
        }
        if !timed {
            sweep.draw(&DRAWING_PASSES, pixels, width);
            return Ok(None);
        }
        let mut times = PassTimes::default();
        times[Pass::Cast.index()] = milliseconds_since(start);
        for pass in DRAWING_PASSES {
            let start = Instant::now();
            sweep.draw(&[pass], pixels, width);
            times[pass.index()] = milliseconds_since(start);
        }
        Ok(Some(times))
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

/// The texels of `assets`. Those of others are dropped first, so that both are never in memory.
fn load<'a>(loaded: &'a mut Option<CpuAssets>, assets: &Arc<Assets>) -> Result<&'a Texels, Error> {
    let kept = loaded
        .take()
        .filter(|known| Arc::ptr_eq(&known.source, assets));
    let current = match kept {
        Some(known) => known,
        None => CpuAssets {
            source: assets.clone(),
            texels: Texels::new(&assets.maze)?,
        },
    };
    Ok(&loaded.insert(current).texels)
}

fn paste_inset(scene: &Scene, inset: &[u32], pixels: &mut [u32]) {
    let width = scene.size.x as usize;
    let rows = pixels
        .chunks_mut(scene.screen.x as usize)
        .skip(scene.corner.y as usize);
    for (row, part) in rows.zip(inset.chunks(width)) {
        row[scene.corner.x as usize..][..width].copy_from_slice(part);
    }
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

impl FramePlan {
    fn update(&mut self, scene: &Scene, texels: &Texels) {
        let groups = (scene.size.x as usize).div_ceil(LANES);
        self.walls.resize(groups, Slices::EMPTY);
        if scene.backdrop.is_none() {
            cast::all(scene, texels, &mut self.walls);
            planes::lay_out_sky(scene, texels, &mut self.sky);
            self.sprites.lay_out(scene, texels, &self.walls);
        }
        self.quads.clear();
        for quad in &scene.overlay {
            self.quads.extend(PlacedQuad::of(quad, scene.screen));
        }
    }
}

impl Sweep<'_> {
    /// Takes each band through all of `passes` while it is in the cache.
    fn draw(&self, passes: &[Pass], pixels: &mut [u32], width: usize) {
        let bands = pixels.par_chunks_mut(width * BAND_ROWS).enumerate();
        bands.for_each(|(index, pixels)| {
            let mut band = Band::new(pixels, width, self.scene, index * BAND_ROWS);
            for &pass in passes {
                dispatch!(self.simd_level, simd => self.draw_band(simd, pass, &mut band));
            }
        });
    }

    /// Inlined, as is all that it calls, into a copy for each SIMD level.
    #[inline(always)]
    fn draw_band<S: Simd>(&self, simd: S, pass: Pass, band: &mut Band<'_>) {
        let Self {
            scene,
            texels,
            plan,
            ..
        } = *self;
        match (pass, scene.backdrop) {
            (Pass::Shade, Some(color)) => band.pixels.fill(pack(color)),
            (Pass::Shade, None) => {
                planes::draw_with_walls(simd, scene, texels, &plan.walls, &plan.sky, band)
            }
            (Pass::Sprites, None) => plan.sprites.draw(simd, texels, band),
            (Pass::Overlay, _) => overlay::draw(&scene.assets.sheets, &plan.quads, band),
            (Pass::Cast, _) | (Pass::Sprites, Some(_)) => {}
        }
    }
}
