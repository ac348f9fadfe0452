//! All the spans of a frame.

use crate::cpu::threads::Threads;
use crate::simd::apart;

use fearless_simd::{Level as SimdLevel, dispatch};

use super::bundles::Bundle;
use super::edges::Edges;
use super::group::{Group, SpanBrush};
use crate::cpu::pixels::{LANES, MIN_GROUPS_PER_JOB};
use crate::frame_setup::FrameView;
use crate::placement::Sprite;

/// `G` and `U` are a look's bundle types for plane spans and wall spans.
#[derive(Default)]
pub(in crate::cpu) struct Spans<G, U> {
    pub groups: Vec<Group<G, U>>,
    /// Those of each group, if the look smooths them.
    pub edges: Vec<Edges>,
    /// Farthest first.
    sprites: Vec<Sprite>,
}

impl<G: Bundle, U: Bundle> Spans<G, U> {
    pub fn update<B: SpanBrush<PlaneSpans = G, WallSpans = U>>(
        &mut self,
        view: &FrameView<'_>,
        brush: &B,
        simd_level: SimdLevel,
        threads: Threads,
    ) {
        Sprite::project_all(
            view.scene,
            view.frame_setup.portal_views.all(),
            &view.camera,
            view.size,
            |_| true,
            &mut self.sprites,
        );
        let count = (view.size.x as usize).div_ceil(LANES);
        self.groups.resize_with(count, Group::default);
        let (tracer, lens) = (&view.tracer(), view.camera.lens(view.size));
        threads.for_each(&mut self.groups, MIN_GROUPS_PER_JOB, |index, group| {
            dispatch!(simd_level, simd => {
                apart!(simd, group.cast(simd, index * LANES, tracer, brush));
                apart!(simd, group.add_sprites(simd, &self.sprites, lens, brush));
                apart!(simd, brush.finish(simd, group));
            });
        });
        if B::SMOOTHS_EDGES {
            self.edges.resize_with(count, Edges::default);
            let silhouettes = |index: usize| &self.groups[index].silhouettes;
            threads.for_each(&mut self.edges, MIN_GROUPS_PER_JOB, |index, edges| {
                let pair = (index.checked_sub(1).map(silhouettes), silhouettes(index));
                dispatch!(simd_level, simd => edges.find(simd, index * LANES, pair, tracer));
            });
        }
    }
}
