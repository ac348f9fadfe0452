//! The HUD's icons: heart, bullet, shell, the three keys, armour, bolt, rocket and treasure;
//! then fist, pistol, shotgun, crossbow, launcher, repeater and fury.

mod arsenal;

use glam::{UVec2, vec2, vec3};

use crate::keys::Key;
use crate::kit::canvas::Canvas;
use crate::kit::cel::{Cel, GOLD, INK, IRON, LEATHER, RED, Tones, WHITE, picture};
use crate::kit::color::palette;
use crate::kit::sdf3::capsule;

const COPPER: Tones = palette([0x703018, 0xb05c30, 0xe08c54, 0xffd0a0]);

pub fn strip() -> Canvas {
    let key = |which| icon(|cel| key(cel, which));
    Canvas::strip(&[
        icon(heart),
        icon(bullet),
        icon(shell),
        key(Key::Gold),
        key(Key::Silver),
        key(Key::Red),
        icon(armour),
        icon(bolt),
        icon(rocket),
        icon(treasure),
        icon(arsenal::fist),
        icon(arsenal::pistol),
        icon(arsenal::shotgun),
        icon(arsenal::crossbow),
        icon(arsenal::launcher),
        icon(arsenal::repeater),
        icon(arsenal::fury),
    ])
}

fn icon(draw: impl Fn(&mut Cel) + Sync) -> Canvas {
    picture(UVec2::splat(16), draw).outlined(INK)
}

fn heart(cel: &mut Cel) {
    cel.form(3.5, RED, |p| {
        let half = vec3((p.x - 8.0).abs(), p.y, 0.0);
        let lobe = vec3(3.3, 5.6, 0.0);
        let tip = vec3(-1.4, 12.0, 0.0);
        capsule(half, lobe, tip, [3.7, 2.9])
    });
    cel.stamp([3.0, 4.0], &["00", "0."], &[WHITE]);
}

fn bullet(cel: &mut Cel) {
    let nose = ["..32..", ".2321.", ".3221.", "232210", "232210"];
    cel.stamp([5.0, 1.0], &nose, &COPPER);
    cel.stamp([5.0, 6.0], &["121100"], &GOLD);
    cel.stamp([5.0, 7.0], &["232210"; 6], &GOLD);
    cel.stamp([5.0, 13.0], &[".0000.", "232210"], &GOLD);
}

fn shell(cel: &mut Cel) {
    cel.stamp([4.0, 1.0], &[".101010."], &RED);
    cel.stamp([4.0, 2.0], &["23222110"; 8], &RED);
    let base = [
        ".23322110.",
        ".23322110.",
        ".23322110.",
        ".11110000.",
        "2333222110",
    ];
    cel.stamp([3.0, 10.0], &base, &GOLD);
}

fn key(cel: &mut Cel, key: Key) {
    let tones = key.tones();
    let blade = [
        "31...", "31...", "31...", "31221", "311..", "31221", "21...",
    ];
    cel.stamp([7.0, 8.0], &blade, &tones);
    cel.form(1.6, tones, |p| {
        let q = vec2(p.x - 8.0, 5.0 - p.y);
        let bow = key.bow(q / 4.0) * 4.0;
        let hole = 1.2 - q.length();
        bow.max(hole)
    });
}

fn armour(cel: &mut Cel) {
    #[rustfmt::skip]
    let plate = [
        ".3332....2221.",
        "333223..221211",
        "32213333222110",
        "11033332221000",
        "..2333322211..",
        "..2333222110..",
        "...23322110...",
        "...22322110...",
        "..............",
        "...33322211...",
        "..2222111110..",
        "..3333222211..",
    ];
    cel.stamp([1.0, 2.0], &plate, &IRON);
    #[rustfmt::skip]
    let trim = [
        ".3....2.",
        "..3221..",
        "........",
        "........",
        "...32...",
        "...21...",
        "........",
        "........",
        "12232110",
    ];
    cel.stamp([4.0, 2.0], &trim, &GOLD);
}

fn bolt(cel: &mut Cel) {
    #[rustfmt::skip]
    let shaft = [
        "........3",
        ".......32",
        "......32.",
        ".....32..",
        "....32...",
        "...32....",
        "..32.....",
        ".32......",
        "32.......",
    ];
    cel.stamp([3.0, 4.0], &shaft, &LEATHER);
    #[rustfmt::skip]
    let head = [
        "...333",
        ".33332",
        "333321",
        "..3221",
        "...21.",
        "...1..",
    ];
    cel.stamp([9.0, 1.0], &head, &IRON);
    #[rustfmt::skip]
    let vanes = [
        "..32...",
        ".322...",
        "322....",
        "32....1",
        ".....21",
        "...221.",
        "...11..",
    ];
    cel.stamp([1.0, 8.0], &vanes, &RED);
}

fn rocket(cel: &mut Cel) {
    #[rustfmt::skip]
    let nose = [
        "..32..",
        ".3221.",
        "232210",
        "232210",
    ];
    cel.stamp([5.0, 1.0], &nose, &RED);
    #[rustfmt::skip]
    let body = [
        "......",
        "232210",
        "232210",
        "232210",
        "232210",
        "232210",
        "232210",
        "232210",
        ".1100.",
    ];
    cel.stamp([5.0, 5.0], &body, &IRON);
    #[rustfmt::skip]
    let fins = [
        "..3......1..",
        ".32......10.",
        "322......110",
        "321......110",
        "21........10",
        "2..........0",
    ];
    cel.stamp([2.0, 9.0], &fins, &RED);
    cel.stamp([5.0, 5.0], &["232210"], &GOLD);
}

fn treasure(cel: &mut Cel) {
    #[rustfmt::skip]
    let chalice = [
        "233333222221",
        ".1111110000.",
        ".2332222110.",
        ".2332222110.",
        ".2332222110.",
        "..23222110..",
        "...232110...",
        ".....10.....",
        "....2321....",
        ".....21.....",
        ".....21.....",
        "....2321....",
        "..23322210..",
        "..11111000..",
    ];
    cel.stamp([2.0, 1.0], &chalice, &GOLD);
    cel.stamp([7.0, 4.0], &["32", "21"], &RED);
}
