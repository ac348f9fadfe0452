//! All the spans of a frame.

use crate::cpu::threads::Threads;

use super::bundles::Bundle;
use super::group::{Group, SpanBrush};
use super::tracer::Tracer;
use crate::cpu::pixels::{LANES, MIN_GROUPS_PER_JOB};
use crate::frame_setup::FrameView;
use crate::placement::Sprite;

/// `G` and `U` are a look's bundle types for plane spans and wall spans.
#[derive(Default)]
pub(in crate::cpu) struct Spans<G, U> {
    pub groups: Vec<Group<G, U>>,
    /// Farthest first.
    sprites: Vec<Sprite>,
}

impl<G: Bundle, U: Bundle> Spans<G, U> {
    pub fn update(
        &mut self,
        view: &FrameView<'_>,
        tracer: impl Tracer,
        brush: &impl SpanBrush<PlaneSpans = G, WallSpans = U>,
        threads: Threads,
    ) {
        Sprite::project_all(
            &view.scene.billboards,
            view.frame_setup.portal_views.all(),
            &view.camera,
            view.size,
            |_| true,
            &mut self.sprites,
        );
        let count = (view.size.x as usize).div_ceil(LANES);
        self.groups.resize_with(count, Group::default);
        threads.for_each(&mut self.groups, MIN_GROUPS_PER_JOB, |index, group| {
            group.cast(index * LANES, view, tracer, brush);
            group.add_sprites(&self.sprites, view, brush);
            brush.finish(group);
        });
    }
}
