//! The classic look without a GPU, from the same scene.
//!
//! Rays are cast into arrays first. The picture is then cut into bands of rows, which all cores share out, and each
//! band gets its walls, sprites and overlay while it is in the cache. A pixel is `0x00RRGGBB`, as windows take it.
//! Nothing is allocated once a frame as large and as full has been drawn, and no pixel of an earlier frame is used.

mod band;
mod cast;
mod offscreen;
mod overlay;
mod planes;
mod presenter;
mod slices;
mod sprites;
mod texels;

use std::sync::Arc;
use std::time::Instant;

use fearless_simd::{Level as SimdLevel, Simd, dispatch};
use rayon::prelude::*;

use self::band::Band;
pub(super) use self::offscreen::Offscreen;
pub(super) use self::presenter::Presenter;
use self::slices::{LANES, Slices};
use self::sprites::Sprites;
use self::texels::Texels;
use super::placement::PlacedQuad;
use super::scene::{Assets, Quad, Scene};
use super::{PASSES, PassTimes};
use crate::Error;

const BAND_ROWS: usize = 16;

/// Makes the calling thread one of `threads` workers (by default, one a core), which saves a hand-over each frame.
/// For a program's main thread: it configures rayon's global pool, and does nothing if that has been done.
pub(crate) fn use_threads(threads: Option<usize>) {
    _ = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .use_current_thread()
        .build_global();
}

/// What is worked out once a frame, and read by every band.
#[derive(Default)]
struct FramePlan {
    walls: Vec<Slices>,
    /// Empty without a sky.
    sky: Vec<Slices>,
    sprites: Sprites,
    stamps: Vec<(PlacedQuad, Quad)>,
}

struct Painter {
    level: SimdLevel,
    name: String,
    texels: Option<(Arc<Assets>, Texels)>,
    layout: FramePlan,
    /// The world, when it is only a part of the picture.
    inset: Vec<u32>,
}

impl Painter {
    fn new(level: SimdLevel) -> Self {
        let level_name = format!("{level:?}")
            .split('(')
            .next()
            .unwrap_or_default()
            .to_uppercase();
        let threads = rayon::current_num_threads();
        let name = format!(
            "{level_name} on {threads} thread{}",
            if threads == 1 { "" } else { "s" }
        );
        Self {
            level,
            name,
            texels: None,
            layout: FramePlan::default(),
            inset: Vec::new(),
        }
    }

    /// With `timed`, each pass sweeps the picture alone so that it can be timed, which is a little slower.
    fn paint(
        &mut self,
        scene: &Scene,
        pixels: &mut [u32],
        timed: bool,
    ) -> Result<Option<PassTimes>, Error> {
        self.texels
            .take_if(|(assets, _)| !Arc::ptr_eq(assets, &scene.assets));
        let (_, texels) = match &mut self.texels {
            Some(known) => known,
            none => none.insert((scene.assets.clone(), Texels::new(&scene.assets.maze)?)),
        };
        let (level, layout, width) = (self.level, &mut self.layout, scene.size.x as usize);

        let mut lap_start = Instant::now();
        let mut lap = || {
            std::mem::replace(&mut lap_start, Instant::now())
                .elapsed()
                .as_secs_f64()
                * 1000.0
        };
        layout.walls.resize(width.div_ceil(LANES), Slices::EMPTY);
        if scene.backdrop.is_none() {
            cast::all(scene, texels, &mut layout.walls);
            planes::lay_out_sky(scene, texels, &mut layout.sky);
            layout.sprites.lay_out(scene, texels, &layout.walls);
        }
        layout.stamps.clear();
        layout.stamps.extend(
            scene
                .overlay
                .iter()
                .filter_map(|quad| Some((PlacedQuad::of(quad, scene.screen)?, *quad))),
        );

        let sweep =
            |pixels: &mut [u32], width: usize, passes: std::ops::Range<usize>| {
                pixels.par_chunks_mut(width * BAND_ROWS).enumerate().for_each(|(index, pixels)| {
                let mut band = Band::new(pixels, width, scene, index * BAND_ROWS);
                for pass in passes.clone() {
                    dispatch!(level, simd => layout.draw(simd, pass, scene, texels, &mut band));
                }
            });
            };
        if scene.size != scene.screen {
            self.inset.resize(scene.size.element_product() as usize, 0);
            sweep(&mut self.inset, width, 1..PASSES.len() - 1);
            let rows = pixels
                .chunks_mut(scene.screen.x as usize)
                .skip(scene.corner.y as usize);
            rows.zip(self.inset.chunks(width)).for_each(|(row, part)| {
                row[scene.corner.x as usize..][..width].copy_from_slice(part)
            });
            sweep(
                pixels,
                scene.screen.x as usize,
                PASSES.len() - 1..PASSES.len(),
            );
            return Ok(None);
        }
        if !timed {
            sweep(pixels, width, 1..PASSES.len());
            return Ok(None);
        }
        Ok(Some(std::array::from_fn(|pass| {
            if pass > 0 {
                sweep(pixels, width, pass..pass + 1);
            }
            lap()
        })))
    }
}

impl FramePlan {
    /// `pass` is an index into [`PASSES`]. Inlined, as is all that it calls, into a copy for each SIMD level.
    #[inline(always)]
    fn draw<S: Simd>(
        &self,
        simd: S,
        pass: usize,
        scene: &Scene,
        texels: &Texels,
        band: &mut Band<'_>,
    ) {
        match (pass, scene.backdrop) {
            (1, Some(color)) => band.pixels.fill(texels::pack(color)),
            (2, Some(_)) => {}
            (1, None) => planes::draw_with_walls(simd, scene, texels, &self.walls, &self.sky, band),
            (2, None) => self.sprites.draw(simd, texels, band),
            _ => overlay::draw(&scene.assets.sheets, &self.stamps, band),
        }
    }
}
