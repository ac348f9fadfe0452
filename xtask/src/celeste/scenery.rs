//! What grows and stands on the ledges.

use glam::{Vec2, ivec2, uvec2, vec2};

use super::SNOW;
use crate::kit::autotile::ripple;
use crate::kit::canvas::Canvas;
use crate::kit::cel::{Cel, FRAME, GOLD, INK, LEAF, LEATHER, Tones, picture};
use crate::kit::color::{band, palette};
use crate::kit::curve::{repeat, wave};
use crate::kit::noise::Noise;
use crate::kit::sdf2::{ellipse, polygon, polyline, rect};

const NEEDLES: Tones = palette([0x10303c, 0x184c48, 0x246c54, 0x409464]);
const PETALS: Tones = palette([0x9c3078, 0xe05898, 0xff90bc, 0xffd8e8]);
const GRANITE: Tones = palette([0x404460, 0x646c88, 0x8890a8, 0xb4bccc]);

pub fn strip() -> Canvas {
    let tree = picture(uvec2(32, 64), fir).outlined(INK);
    let memorial = picture(uvec2(64, 64), memorial).outlined(INK);
    let tile = |whole: &Canvas, x, y| whole.cropped(ivec2(x, y) * FRAME.as_ivec2(), FRAME);
    Canvas::strip(&[
        sprite(flower),
        sprite(tall_grass),
        sprite(snowy_grass),
        tile(&tree, 0, 0),
        tile(&tree, 0, 1),
        tile(&memorial, 0, 0),
        tile(&memorial, 1, 0),
        tile(&memorial, 0, 1),
        tile(&memorial, 1, 1),
    ])
}

fn sprite(draw: fn(&mut Cel)) -> Canvas {
    picture(FRAME, draw).outlined(INK)
}

fn tall_grass(cel: &mut Cel) {
    let tips = [
        [7.0, 9.0],
        [25.0, 10.0],
        [11.0, 14.0],
        [21.0, 13.0],
        [16.5, 16.0],
    ];
    grass(cel, &tips);
}

fn snowy_grass(cel: &mut Cel) {
    let tips = [
        [4.0, 8.0],
        [19.0, 7.0],
        [9.0, 12.0],
        [14.0, 10.0],
        [27.0, 9.0],
    ];
    grass(cel, &tips);
    cel.ball([21.0, 32.0], [7.0, 3.6], SNOW);
}

/// Each of `tips` is the x and the height of a blade.
fn grass(cel: &mut Cel, tips: &[[f32; 2]]) {
    for &[x, height] in tips {
        let risen = (32.0 - cel.p.y) / height;
        let lean = (16.0 - x) * 0.4 * (1.0 - risen * risen);
        let across = cel.p.x - x - lean;
        let blade = (across.abs() - 1.9 + 1.4 * risen).max(risen - 1.0);
        cel.fill(blade, band(&LEAF, 0.3 + 0.6 * risen - 0.14 * across));
    }
}

fn flower(cel: &mut Cel) {
    cel.tube(&[[16.0, 32.0], [15.0, 25.0], [16.5, 17.0]], 1.0, LEAF);
    grass(cel, &[[8.0, 8.0], [24.0, 9.0]]);
    for petal in 0..5 {
        let angle = (petal as f32 * 72.0 - 90.0).to_radians();
        let centre = vec2(16.5, 15.5) + Vec2::from_angle(angle) * 4.2;
        cel.ball(centre.into(), [2.8; 2], PETALS);
    }
    cel.ball([16.5, 15.5], [2.2; 2], GOLD);
}

fn fir(cel: &mut Cel) {
    cel.tube(&[[16.0, 48.0], [16.0, 66.0]], 2.8, LEATHER);
    cel.ball([16.0, 64.5], [8.0, 3.2], SNOW);
    let tiers = [
        (55.0, 14.5),
        (44.0, 13.0),
        (33.0, 11.0),
        (23.0, 8.5),
        (14.0, 5.5),
    ];
    for (hem, width) in tiers {
        bough(cel, hem, width);
    }
}

fn bough(cel: &mut Cel, hem: f32, width: f32) {
    let q = cel.p - vec2(16.0, hem);
    let top = -9.0 - width * 0.6;
    let outline = |q: Vec2| {
        let ragged = repeat(q.x, 4.0).abs() * 1.2 + q.x * q.x * 0.008 - 2.0;
        let triangle = [[-width, 0.0], [0.0, top], [width, 0.0]];
        polygon(q + Vec2::Y * ragged, &triangle)
    };
    cel.shadow(outline(q - Vec2::Y * 2.0));
    let needles = ripple(cel.p, Noise(340), [14, 6]);
    let needle_tone = 0.55 - 0.3 * q.x / width + 0.3 * needles;
    cel.fill(outline(q), band(&NEEDLES, needle_tone));
    let snowline = q.y + 4.6 + 1.3 * wave(q.x + hem, 7.0) + 0.12 * q.x;
    let snow_tone = 0.62 - 0.45 * q.x / width - 0.02 * snowline;
    cel.fill(outline(q).max(snowline), band(&SNOW, snow_tone));
}

fn memorial(cel: &mut Cel) {
    let p = cel.p;
    let stele = |p| rect(p, [26.0, 21.0], [38.0, 60.0]) - 13.0;
    cel.form(3.5, GRANITE, stele);
    let weathering = Noise(341).fbm(p, [20, 14]);
    let lichen = (0.35 - weathering).max(stele(p) + 3.0);
    cel.fill(lichen, GRANITE[2].lerp(GRANITE[1], 0.5));
    cel.fill(carving(p - Vec2::Y), GRANITE[3]);
    cel.fill(carving(p), GRANITE[0]);
    let crack = polyline(p, &[[49.0, 21.0], [45.0, 25.0], [47.0, 29.0], [45.0, 33.0]]) - 0.5;
    cel.fill(crack, GRANITE[0]);
    cel.slab([9.0, 51.0], [55.0, 57.0], GRANITE);
    cel.slab([4.0, 57.0], [60.0, 65.0], GRANITE);
    cel.form(3.0, SNOW, |p| {
        let crown = stele(p + Vec2::Y * 1.5) - 0.5;
        let snowline = p.y - 13.5 - 1.5 * wave(p.x, 11.0);
        crown.max(snowline)
    });
    cel.form(2.0, SNOW, |p| {
        let drift = ellipse(p, [12.0, 64.0], [11.0, 4.5]);
        let ledge = ellipse(p, [51.0, 51.0], [5.5, 2.0]);
        drift.min(ledge)
    });
    bouquet(cel);
}

fn bouquet(cel: &mut Cel) {
    cel.tube(&[[36.0, 56.0], [28.0, 54.0]], 0.9, LEAF);
    for bloom in [[26.0, 52.0], [25.0, 55.5], [29.0, 54.5]] {
        cel.ball(bloom, [2.0; 2], PETALS);
    }
}

/// A range of peaks over three lines of writing.
fn carving(p: Vec2) -> f32 {
    let skyline = [
        [22.0, 30.5],
        [29.5, 19.0],
        [34.0, 26.0],
        [37.0, 22.5],
        [42.0, 30.5],
        [22.0, 30.5],
    ];
    let peaks = polyline(p, &skyline) - 0.6;
    let row = (p.y / 4.0) as i32;
    let column = (p.x / 2.0) as i32;
    let is_letter = Noise(342).fork(row).random(column) > -0.55;
    let lines = repeat(p.y - 36.5, 4.0).abs() - 0.5;
    let writing = lines.max(rect(p, [20.0, 35.0], [44.0, 46.0]));
    peaks.min(if is_letter { writing } else { 1.0 })
}
