//! A music theme that the page's scripts pull samples from, ahead of playback.

use cub3d_audio::music::{self, BLOCK_FRAMES, Performance, Stems};
use cub3d_format::theme::Theme;
use wasm_bindgen::prelude::*;

/// 85 ms, which takes a millisecond or two to make.
const BLOCKS_PER_PIECE: usize = 4;
const CHANNELS: usize = 4;

/// A stream shares nothing with the game, so the host may use it at any time.
#[wasm_bindgen]
pub struct ThemeStream {
    performance: Performance,
}

impl ThemeStream {
    pub(super) fn new(theme: Theme) -> Self {
        Self {
            performance: music::perform(theme),
        }
    }
}

#[wasm_bindgen]
impl ThemeStream {
    /// Four channels, one after another: the calm layer's left and right, then the fight layer's.
    #[wasm_bindgen(js_name = nextPiece, unchecked_return_type = "Float32Array<ArrayBuffer>")]
    pub fn next_piece(&mut self) -> Vec<f32> {
        let mut channels: [Vec<f32>; CHANNELS] =
            std::array::from_fn(|_| Vec::with_capacity(BLOCKS_PER_PIECE * BLOCK_FRAMES));
        for _ in 0..BLOCKS_PER_PIECE {
            let Stems { calm, fight } = self.performance.next_block();
            channels[0].extend(calm.map(|frame| frame.x));
            channels[1].extend(calm.map(|frame| frame.y));
            channels[2].extend(fight.map(|frame| frame.x));
            channels[3].extend(fight.map(|frame| frame.y));
        }
        channels.concat()
    }
}
