//! Walls with no motif, which can be stacked to any height.

use glam::{Vec2, Vec2Swizzles, vec2};

use super::fittings::{brass, flat};
use super::masonry::{Block, running_bond};
use super::temple::marble;
use super::timber::board;
use super::weathering::{crack, streaks};
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::rect;

const GRIME: Color = rgb(0x48443c);
const SOOT: Color = rgb(0x1c1818);

/// Sets a block with the given `face` in `mortar`, and chips its edges.
fn set_block(p: Vec2, block: &Block, mut mortar: Texel, face: Texel, chipping: f32) -> Texel {
    let chipped = chipping * smoothstep(0.2, 0.8, block.seed.fork(5).fbm(p, [9, 9]));
    mortar.lay(0.7 + 0.5 * chipped - block.inset, 1.4 + 2.0 * chipped, face);
    mortar
}

pub fn ashlar(p: Vec2) -> Texel {
    const GREYS: [Color; 3] = palette([0x94989c, 0xacaca8, 0xc0bcb0]);
    let block = running_bond(p, Noise(1030), [2, 4]);
    let mottle = block.seed.fbm(p, [5, 7]);
    let tooling = 0.025 * wave(p.x + p.y * block.seed.random(1).signum(), 4.0);
    let tone = 0.5 + 0.35 * block.seed.random(0) + 0.25 * mottle;
    let mut face = Texel::new(1.6 + 0.4 * mottle + tooling, gradient(&GREYS, tone));
    crack(&mut face, p, block.seed, 0.08);
    let mut texel = set_block(p, &block, flat(0.0, 0x787670), face, 1.0);
    texel.stain(GRIME, 0.18 * streaks(p, Noise(1031)));
    texel
}

pub fn alabaster(p: Vec2) -> Texel {
    let block = running_bond(p, Noise(1032), [2, 2]);
    let color = marble(p, block.seed, rgb(0xe0dcd4), rgb(0x9c9ca8));
    set_block(
        p,
        &block,
        flat(0.0, 0xa89c80),
        Texel::new(1.0, color).glossy(0.15),
        0.0,
    )
}

pub fn limewash(p: Vec2) -> Texel {
    let trowel = Noise(1033).fbm(Noise(1034).warp(p, 3, 6.0), [4, 6]);
    let mut texel = Texel::new(0.9 * trowel, rgb(0xdcceac) * (1.0 + 0.05 * trowel));
    crack(&mut texel, p, Noise(1035), 0.02);
    texel.stain(rgb(0xa08c68), 0.22 * streaks(p, Noise(1036)));
    texel
}

pub fn panelling(p: Vec2) -> Texel {
    const PANEL: Vec2 = vec2(TILE / 3.0, TILE / 2.0);
    let index = (p / PANEL).floor();
    let within = p - index * PANEL;
    let edge = rect(within, [5.0, 6.0], (PANEL - vec2(5.0, 6.0)).into());
    let is_rail = repeat(p.y, PANEL.y).abs() < 6.0;
    let mut texel = board(if is_rail { p.yx() } else { p }, Noise(1037), 3.0);
    let seed = Noise(1038).fork_tiled(index.as_ivec2(), 3);
    texel.lay(edge, 2.0, board(p, seed, 0.0).tinted(0.8));
    texel.lay(edge + 4.0, 3.5, board(p, seed, 2.2).tinted(1.15));
    texel.stain(rgb(0x5c3820), 0.45);
    texel.tinted(0.68).glossy(0.12)
}

pub fn brass_plates(p: Vec2) -> Texel {
    const PLATE: Vec2 = vec2(TILE / 2.0, TILE / 2.0);
    let shifted = p + Vec2::X * PLATE.x / 2.0 * (p.y / PLATE.y).floor();
    let seed = Noise(1039).fork_tiled((shifted / PLATE).floor().as_ivec2(), 2);
    let block = Block::new(seed, shifted.rem_euclid(PLATE), PLATE, 1.5);
    let brushing = 0.12 * seed.perlin(p, [2, 40]) + 0.15 * seed.random(0) - 0.006 * block.offset.y;
    let face = Texel::new(
        2.0 + 0.5 * seed.perlin(p, [6, 6]),
        rgb(0x94743c) * (1.0 + brushing + 0.2 * seed.fbm(p, [4, 4])),
    )
    .glossy(0.45);
    let mut texel = set_block(p, &block, flat(0.0, 0x30281c), face, 0.0);
    let damp = streaks(p, Noise(1040)) * 0.7
        + 0.5 * smoothstep(9.0, 0.0, block.inset)
        + 0.25 * seed.fbm(p, [9, 9]);
    texel.stain(rgb(0x4c8470), 0.75 * smoothstep(0.25, 0.8, damp));
    let corner = block.offset.abs();
    let rivet = vec2(
        corner.max_element() - 26.0,
        repeat(corner.min_element(), 13.0),
    );
    texel.dome(rivet.length(), 2.3, brass(p, 2.0));
    texel
}

pub fn obsidian(p: Vec2) -> Texel {
    const GLASS: [Color; 3] = palette([0x1c1a22, 0x2c2834, 0x403a4c]);
    let block = running_bond(p, Noise(1041), [2, 3]);
    let flake = block.seed.voronoi(block.seed.warp(p, 3, 3.0), 6);
    let slope = vec2(flake.seed.random(0), flake.seed.random(1));
    let height = 3.0 + 0.22 * flake.offset.dot(slope) * smoothstep(0.0, 1.5, flake.border);
    let face = Texel::new(height, gradient(&GLASS, 0.5 + 0.35 * flake.seed.random(2))).glossy(0.3);
    let heat = rgb(0x801c10) * (0.7 + 0.7 * Noise(1042).perlin(p, [5, 5])).max(0.1);
    set_block(p, &block, flat(0.0, 0x301010).glowing(heat), face, 1.5)
}

pub fn firebrick(p: Vec2) -> Texel {
    const CLAYS: [Color; 4] = palette([0x54382c, 0x805438, 0x987048, 0xac8858]);
    let block = running_bond(p, Noise(1043), [4, 8]);
    let mottle = block.seed.fbm(p, [8, 10]);
    let color = gradient(&CLAYS, 0.5 + 0.4 * block.seed.random(0) + 0.2 * mottle);
    let mut texel = set_block(
        p,
        &block,
        flat(0.0, 0x383028),
        Texel::new(1.8 + 0.4 * mottle, color),
        0.8,
    );
    texel.stain(
        SOOT,
        0.2 + 0.45 * streaks(p, Noise(1044)) + 0.2 * smoothstep(4.0, 0.0, block.inset),
    );
    texel
}

pub fn rock(p: Vec2) -> Texel {
    const BROWNS: [Color; 4] = palette([0x503c2c, 0x70543a, 0x886848, 0x9c8058]);
    let ragged = Noise(1045).warp(p, 4, 3.0);
    // Squashing the cells makes beds of them.
    let bed = Noise(1046).voronoi(ragged * vec2(1.0, 2.0), 3);
    let facet = Noise(1047).voronoi(ragged, 9);
    let tilt = |seed: Noise| vec2(seed.random(0), seed.random(1));
    let relief = 0.08 * bed.offset.dot(tilt(bed.seed))
        + 0.2 * facet.offset.dot(tilt(facet.seed)) * smoothstep(0.0, 1.0, facet.border);
    let tone = 0.55 + 0.18 * bed.seed.random(2) + 0.25 * Noise(1048).fbm(p, [2, 9]);
    let mut texel = Texel::new(
        relief + 2.2 * smoothstep(0.0, 6.0, bed.border),
        gradient(&BROWNS, tone),
    );
    texel.score(bed.border, 1.2);
    let fleck = Noise(1049).voronoi(p, 16);
    let richness = fleck.seed.random(0) + Noise(1050).perlin(p, [3, 5]);
    if richness > 0.85 {
        texel.lay(
            fleck.offset.abs().element_sum() - 2.2,
            1.2,
            brass(p, texel.height + 1.0).tinted(1.3),
        );
    }
    texel
}
