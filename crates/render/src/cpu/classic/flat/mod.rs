//! A maze of one storey: each column shows one wall, between a ceiling and a floor.

mod cast;
mod planes;
mod sprites;

use crate::cpu::threads::Threads;
use fearless_simd::Simd;

use self::sprites::Sprites;
use super::slices::Slices;
use super::texels::Texels;
use crate::cpu::band::Band;
use crate::cpu::pixels::LANES;
use crate::frame_setup::FrameSetup;
use crate::scene::Scene;

#[derive(Default)]
pub(super) struct FlatPlan {
    walls: Vec<Slices>,
    /// Empty without a sky.
    sky: Vec<Slices>,
    sprites: Sprites,
}

impl FlatPlan {
    pub fn update(
        &mut self,
        scene: &Scene,
        frame_setup: &FrameSetup,
        texels: &Texels,
        threads: Threads,
    ) {
        let groups = (scene.size.x as usize).div_ceil(LANES);
        self.walls.resize(groups, Slices::EMPTY);
        cast::all(scene, texels, &mut self.walls, threads);
        planes::lay_out_sky(scene, texels, &mut self.sky);
        self.sprites
            .lay_out(scene, frame_setup, texels, &self.walls);
    }

    #[inline(always)]
    pub fn shade<S: Simd>(&self, simd: S, scene: &Scene, texels: &Texels, band: &mut Band<'_>) {
        planes::draw_with_walls(simd, scene, texels, &self.walls, &self.sky, band);
    }

    #[inline(always)]
    pub fn draw_sprites<S: Simd>(&self, simd: S, texels: &Texels, band: &mut Band<'_>) {
        self.sprites.draw(simd, texels, band);
    }
}
