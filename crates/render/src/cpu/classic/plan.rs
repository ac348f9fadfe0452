//! A frame in the classic look. A flat maze has its own path, which is faster than spans.

use crate::cpu::threads::Threads;
use std::sync::Arc;

use cub3d_format::Error;
use fearless_simd::{Level as SimdLevel, Simd};

use super::brush::ClassicBrush;
use super::fetches::Fetches;
use super::flat::FlatPlan;
use super::planes::PlaneSpans;
use super::texels::Texels;
use super::walls::WallSpans;
use crate::cpu::band::Band;
use crate::cpu::pixels::{Blended, LANES, Opaque};
use crate::cpu::spans::{Group, Spans};
use crate::frame_setup::FrameView;
use crate::scene::Assets;
use crate::simd::apart;

pub(in crate::cpu) struct ClassicPlan {
    texels: Arc<Texels>,
    is_flat: bool,
    flat: FlatPlan,
    spans: Spans<PlaneSpans, WallSpans>,
}

impl ClassicPlan {
    /// Keeps the memory of the plan `before`.
    pub fn load(assets: &Assets, before: Option<Self>) -> Result<Self, Error> {
        let (flat, spans, last) = before
            .map(|plan| (plan.flat, plan.spans, Some(plan.texels)))
            .unwrap_or_default();
        let maze = &assets.maze;
        Ok(Self {
            texels: Texels::of(maze, last)?,
            is_flat: maze.terrain.is_none(),
            flat,
            spans,
        })
    }

    pub fn update(&mut self, simd_level: SimdLevel, threads: Threads, view: &FrameView<'_>) {
        if self.is_flat {
            return self
                .flat
                .update(view.scene, view.frame_setup, &self.texels, threads);
        }
        let brush = ClassicBrush {
            lens: view.camera.lens(view.size),
            texels: &self.texels,
            time: view.scene.time,
            sky_horizon: view.scene.assets.maze.sky_horizon,
            spread: view.camera.forward.perp() / view.camera.focal_across(),
        };
        self.spans.update(view, &brush, simd_level, threads);
    }

    #[inline(always)]
    pub fn shade<S: Simd>(&self, simd: S, view: &FrameView<'_>, band: &mut Band<'_>) {
        if self.is_flat {
            return apart!(simd, self.flat.shade(simd, view.scene, &self.texels, band));
        }
        let texels = self.texels.all();
        let rows = band.rows.clone();
        let filling = |group: &Group<PlaneSpans, WallSpans>| {
            group.solids.planes.within(&rows).next()?.filling(&rows)
        };
        let fetches = &mut Fetches::default();
        let mut groups = self.spans.groups.iter().peekable();
        while let Some(group) = groups.next() {
            let Some((identity, projection)) = filling(group) else {
                band.prefetch(simd, group.x);
                for planes in group.solids.planes.within(&rows) {
                    apart!(simd, planes.draw(simd, texels, fetches, group.x, band));
                }
                for walls in group.solids.walls.within(&rows) {
                    apart!(
                        simd,
                        walls.draw::<S, Opaque>(simd, texels, fetches, group.x, band)
                    );
                }
                continue;
            };
            // Where one plane fills the band, drawing whole rows is far faster than drawing
            // bundles.
            let mut columns = group.x..group.x + LANES;
            let is_alike = |next: &&_| filling(next).is_some_and(|(other, _)| other == identity);
            while groups.next_if(is_alike).is_some() {
                columns.end += LANES;
            }
            let image = self.texels.image(identity.texture);
            apart!(
                simd,
                projection.draw(simd, image, texels, (columns, rows.clone()), band)
            );
        }
    }

    #[inline(always)]
    pub fn draw_see_through<S: Simd>(&self, simd: S, band: &mut Band<'_>) {
        if self.is_flat {
            return self.flat.draw_sprites(simd, &self.texels, band);
        }
        let fetches = &mut Fetches::default();
        for group in &self.spans.groups {
            for walls in group.back_to_front() {
                walls.draw::<S, Blended>(simd, self.texels.all(), fetches, group.x, band);
            }
        }
    }
}
