//! Floors and ceilings. They are flatter than walls, so that what stands on them stands out.

pub mod ash;
pub mod carpet;
pub mod earth;
pub mod grating;
pub mod inlay;
pub mod lift;
pub mod liquids;
pub mod roofs;
pub mod slate;

use glam::{Vec2, Vec2Swizzles, ivec2, vec2};

use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::{octagon, rect, segment};
use crate::walls::masonry::{Block, MOSSES, dressed};
use crate::walls::steel::{iron, sheet};
use crate::walls::temple::marble;
use crate::walls::timber::board;
use crate::walls::weathering::{crack, rust_color};

const DUST: Color = rgb(0x78746c);
const DIRT: Color = rgb(0x48443a);
const PACKED_EARTH: Color = rgb(0x4c463a);
const WOOD_STAIN: Color = rgb(0x6c5238);
const PLANK_GAP: Color = rgb(0x30241a);
const TREAD_GREY: Color = rgb(0x5c6268);
const TREAD_SEAM: Color = rgb(0x282a2e);
const GROUT: Color = rgb(0x4c4a44);
const SOIL: Color = rgb(0x54482c);
const BEAM_STAIN: Color = rgb(0x48301c);
const PANEL_GREY: Color = rgb(0x585e64);
const VENT_SLOT: Color = rgb(0x34383e);
const GRIME: Color = rgb(0x3c382e);
const CREAM_MARBLE: Color = rgb(0x9c968a);
const CREAM_VEIN: Color = rgb(0x747068);
const GREEN_MARBLE: Color = rgb(0x566462);
const GREEN_VEIN: Color = rgb(0x7c8884);
const GREENS: [Color; 4] = palette([0x34522c, 0x466a34, 0x5a7c3c, 0x7c904c]);

pub fn flagstone(p: Vec2) -> Texel {
    let block = nearest_slab(Noise(500).warp(p, 6, 0.9));
    let mut texel = dressed(p, &block);
    texel.height *= 0.45;
    texel.stain(DUST, 0.4);
    texel.stain(DIRT, 0.25 + 0.2 * Noise(502).fbm(p, [4, 4]));
    texel
}

fn nearest_slab(p: Vec2) -> Block {
    // The corner and the size of each slab, in eighths of the tile. Some wrap round its edges.
    const SLABS: [[u8; 4]; 9] = [
        [0, 0, 3, 3],
        [3, 7, 3, 2],
        [6, 7, 2, 4],
        [3, 1, 3, 3],
        [6, 3, 3, 2],
        [1, 3, 2, 2],
        [3, 4, 3, 3],
        [6, 5, 2, 2],
        [0, 5, 3, 3],
    ];
    let blocks = (0..).zip(SLABS).map(|(index, slab)| {
        let [x, y, width, height] = slab.map(|eighths| f32::from(eighths) * TILE / 8.0);
        let within = (p - vec2(x, y)).rem_euclid(Vec2::splat(TILE));
        Block::new(Noise(501).fork(index), within, vec2(width, height), 3.0)
    });
    blocks
        .max_by(|a, b| a.inset.total_cmp(&b.inset))
        .expect("there are slabs")
}

pub fn cobble(p: Vec2) -> Texel {
    const STONES: [Color; 4] = palette([0x585c62, 0x686866, 0x746e64, 0x807c74]);
    let ragged = Noise(504).warp(p, 9, 0.9);
    let cell = Noise(503).voronoi(ragged, 9);
    let grit = Noise(505).fbm(p, [30, 30]);
    let mut texel = Texel::new(0.2 * grit, PACKED_EARTH * (1.0 + 0.3 * grit));
    let moss = smoothstep(0.0, 0.6, Noise(506).fbm(p, [5, 5]));
    texel.stain(MOSSES[1], moss);
    let crown = 1.7 - 0.012 * cell.offset.length_squared() + 0.14 * grit;
    let color = gradient(&STONES, 0.5 + 0.5 * cell.seed.random(0) + 0.25 * grit);
    let stone = (0.6 - cell.border).max(cell.offset.length() - 9.0);
    texel.lay(stone, 2.2, Texel::new(crown, color).glossy(0.08));
    texel
}

pub fn planks(p: Vec2) -> Texel {
    const WIDTH: f32 = TILE / 8.0;
    let column = (p.x / WIDTH) as i32;
    let seed = Noise(507).fork(column);
    let stagger = (column * 3 % 8) as f32 * WIDTH;
    let from_end = repeat(p.y - stagger - 8.0, TILE).abs();
    let mut plank = board(p, seed, 0.8);
    plank.stain(WOOD_STAIN, 0.42 + 0.15 * Noise(508).fbm(p, [3, 3]));
    let from_nail = vec2(repeat(p.x - 4.0, 8.0), from_end - 4.0).length();
    plank.dome(from_nail, 1.0, iron(p, 0.5));
    let mut texel = Texel::new(0.0, PLANK_GAP);
    let from_joint = repeat(p.x, WIDTH).abs().min(from_end);
    texel.lay(0.5 - from_joint, 1.0, plank);
    texel
}

pub fn tread(p: Vec2) -> Texel {
    const PITCH: f32 = 8.0;
    let from_seam = repeat(p.x, 64.0).abs().min(repeat(p.y, 64.0).abs());
    let seed = Noise(509)
        .fork((p.x / 64.0) as i32)
        .fork((p.y / 64.0) as i32);
    let mut plate = sheet(p, seed, 1.0).glossy(0.2);
    plate.stain(TREAD_GREY, 0.4);
    let index = (p / PITCH).round();
    let lean = if index.element_sum() % 2.0 == 0.0 {
        2.2
    } else {
        -2.2
    };
    let from_lug = segment(p - index * PITCH, [-2.2, -lean], [2.2, lean]);
    let lug = smoothstep(1.5, 0.3, from_lug);
    let is_on_seam = index.x % 8.0 == 0.0 || index.y % 8.0 == 0.0;
    if !is_on_seam {
        plate.height += 0.6 * lug;
        plate.color *= 1.0 + 0.2 * lug;
    }
    let from_corner = vec2(repeat(p.x, 64.0), repeat(p.y, 64.0)).abs();
    let bolt = from_corner.distance(Vec2::splat(3.6));
    plate.dome(bolt, 1.6, iron(p, 0.8));
    let grime = Noise(510).fbm(p, [6, 6]) + 0.4 * smoothstep(8.0, 0.0, from_seam);
    plate.stain(rust_color(p) * 0.5, 0.5 * smoothstep(0.1, 0.9, grime));
    let mut texel = Texel::new(0.0, TREAD_SEAM);
    texel.lay(0.6 - from_seam, 1.0, plate);
    texel
}

pub fn tiles(p: Vec2) -> Texel {
    const PITCH: f32 = TILE / 4.0;
    let index = (p / PITCH).as_ivec2();
    let (ground, vein) = if index.element_sum() % 2 == 0 {
        (CREAM_MARBLE, CREAM_VEIN)
    } else {
        (GREEN_MARBLE, GREEN_VEIN)
    };
    let seed = Noise(511).fork(index.x).fork(index.y);
    let mut slab = Texel::new(0.6, marble(p, seed, ground, vein));
    crack(&mut slab, p, Noise(512), 0.06);
    let mut texel = Texel::new(0.0, GROUT);
    let from_joint = repeat(p.x, PITCH).abs().min(repeat(p.y, PITCH).abs());
    texel.lay(0.5 - from_joint, 1.0, slab);
    texel
}

pub fn grass(p: Vec2) -> Texel {
    const ROOTS_ACROSS: i32 = 48;
    const PITCH: f32 = TILE / ROOTS_ACROSS as f32;
    let lushness = Noise(513).fbm(p, [5, 5]);
    let ground = GREENS[0].lerp(SOIL, smoothstep(0.0, 0.7, lushness));
    let mut texel = Texel::new(0.0, ground);
    let home = (p / PITCH).as_ivec2();
    for down in -2..=2 {
        for across in -2..=2 {
            let index = home + ivec2(across, down);
            let seed = Noise(514).fork_tiled(index, ROOTS_ACROSS);
            let jitter = 0.5 * vec2(seed.random(0), seed.random(1));
            let root = (index.as_vec2() + 0.5 + jitter) * PITCH;
            grass_blade(&mut texel, p - root, seed, lushness);
        }
    }
    texel
}

fn grass_blade(texel: &mut Texel, offset: Vec2, seed: Noise, lushness: f32) {
    let reach = Vec2::from_angle(seed.random(2) * 3.2) * 3.0;
    let along = offset.dot(reach) / reach.length_squared();
    let height = 0.5 + 0.25 * along + 0.2 * seed.random(3);
    let half_width = 0.6 - 0.2 * along;
    if height > texel.height && segment(offset, (-reach).into(), reach.into()) < half_width {
        let tone = 0.45 + 0.2 * (along + seed.random(4)) + 0.17 * lushness;
        *texel = Texel::new(height, gradient(&GREENS, tone));
    }
}

pub fn beams(p: Vec2) -> Texel {
    let mut texel = planks(p);
    texel.color *= 0.8;
    let across = repeat(p.y - 32.0, 64.0);
    let seed = Noise(515).fork((p.y / 64.0) as i32);
    let mut beam = board(p.yx(), seed, 3.5);
    beam.stain(BEAM_STAIN, 0.55);
    texel.color *= 1.0 - 0.4 * smoothstep(20.0, 9.0, across.abs());
    let beam_edge = across.abs() - 10.0 + 0.6 * seed.fbm(p, [8, 8]);
    texel.lay(beam_edge, 2.4, beam);
    let strap = vec2(repeat(p.x - 64.0, TILE), across);
    let strap_edge = rect(strap, [-4.0, -11.0], [4.0, 11.0]);
    texel.lay(strap_edge, 1.0, iron(p, 4.3).glossy(0.2));
    let from_bolt = strap.abs().distance(vec2(0.0, 5.5));
    texel.dome(from_bolt, 1.9, iron(p, 4.0));
    texel
}

pub fn panels(p: Vec2) -> Texel {
    let index = (p / 64.0).as_ivec2();
    let q = p % 64.0 - 32.0;
    let mut panel = sheet(p, Noise(516).fork(index.x).fork(index.y), 1.0).glossy(0.1);
    panel.stain(PANEL_GREY, 0.55);
    let recess = octagon(q, [-22.0; 2], [22.0; 2], 4.0);
    panel.height -= 0.9 * smoothstep(0.0, -1.6, recess);
    if index.x == index.y {
        let slot = rect(vec2(q.x.abs(), repeat(q.y, 5.0)), [3.0, 0.0], [16.0, 0.0]) - 1.2;
        let vent = slot.max(q.y.abs() - 17.5);
        panel.lay(vent, 0.8, Texel::new(-0.6, VENT_SLOT));
    }
    let from_bolt = q.abs().distance(Vec2::splat(25.0));
    panel.dome(from_bolt, 1.5, iron(p, 0.8));
    let mut texel = iron(p, 2.0).glossy(0.1);
    texel.lay(q.abs().max_element() - 29.5, 1.0, panel);
    let dirt = smoothstep(0.0, 0.9, Noise(517).fbm(p, [5, 5]));
    texel.stain(GRIME, 0.4 * dirt);
    texel
}
