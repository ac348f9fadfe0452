//! The platform of a lift: planks in a riveted iron frame.

use glam::{Vec2, Vec2Swizzles, vec2};

use super::PLANK_GAP;
use crate::kit::curve::repeat;
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::walls::door::BRONZE;
use crate::walls::steel::iron;
use crate::walls::timber::board;

const PLANK_WIDTH: f32 = TILE / 8.0;
/// From the middle of the tile.
const FRAME_START: f32 = 54.0;

pub fn platform(p: Vec2) -> Texel {
    let mut texel = Texel::new(0.0, PLANK_GAP);
    let plank = board(p.yx(), Noise(860).fork((p.y / PLANK_WIDTH) as i32), 1.0);
    texel.lay(0.6 - repeat(p.y, PLANK_WIDTH).abs(), 1.0, plank);

    // Folded, so that one eighth is drawn and the rest mirror it.
    let folded = (p - TILE / 2.0).abs();
    let q = vec2(folded.max_element(), folded.min_element());
    let forged = |height| iron(p, height).tinted(1.35).glossy(0.3);
    let bronze = |height| Texel::new(height, BRONZE).glossy(0.6);
    texel.lay(q.x - q.y - 5.0, 1.0, forged(1.8));
    let gusset = 92.0 - q.element_sum();
    let frame = (FRAME_START - q.x).min(gusset);
    texel.lay(frame, 1.0, forged(2.6));
    texel.score(q.x - TILE / 2.0, 1.2);
    let from_rivet = vec2(q.x - 58.5, repeat(q.y, 14.6)).length();
    texel.dome(from_rivet, 2.0, bronze(2.2));
    for along in [24.0, 36.0, 50.0] {
        texel.dome(q.distance(Vec2::splat(along)), 1.8, bronze(2.0));
    }
    texel.lay(q.length() - 17.0, 1.0, forged(2.6));
    texel.dome(q.length() - 11.0, 2.0, bronze(1.8));
    texel.dome(q.length(), 3.5, bronze(1.0));
    texel
}
