//! The icons of the weapons, which point to the right, and of the flask of fury.

use crate::kit::cel::{Cel, GOLD, IRON, LEATHER, RED, SKIN, Tones};

/// The letters that stand for the four tones of each material, from dark to light.
const LEGEND: [(&str, Tones); 5] = [
    ("0123", IRON),
    ("abcd", LEATHER),
    ("efgh", GOLD),
    ("pqrs", RED),
    ("wxyz", SKIN),
];

/// Sets a pixel for each letter of `rows`, the first of which is at `top`.
fn draw(cel: &mut Cel, top: usize, rows: &[&str]) {
    let row = (cel.p.y as usize)
        .checked_sub(top)
        .and_then(|y| rows.get(y));
    // The first column is left for the outline.
    let column = (cel.p.x as usize).checked_sub(1);
    let Some(letter) = row.zip(column).and_then(|(row, x)| row.chars().nth(x)) else {
        return;
    };
    for (letters, tones) in LEGEND {
        if let Some(tone) = letters.find(letter) {
            cel.paint(tones[tone]);
        }
    }
}

pub fn fist(cel: &mut Cel) {
    #[rustfmt::skip]
    let rows = [
        "...xx.xx......",
        "xxxyyxyy.xx...",
        "xyywyywyxyy.xx",
        "xyywyywyxyywyy",
        "xyywyywyxyywyy",
        "wxxwxxwxwxxwxx",
        ".wwwwwxyyyyyy.",
        ".xxxxwyxxxxxx.",
        ".xxxxxwwwwwwx.",
        "..xxxxxxxxxw..",
        "...cccccccb...",
        "...cdddcccb...",
    ];
    draw(cel, 2, &rows);
}

pub fn pistol(cel: &mut Cel) {
    #[rustfmt::skip]
    let rows = [
        ".2..........2.",
        "33333333333333",
        "32323222222222",
        "11111111111111",
        ".1ccb.2.2.....",
        ".cdcb.2.2.....",
        ".cdcb222......",
        "cdccb.........",
        "cdcbb.........",
        "ccbb..........",
    ];
    draw(cel, 3, &rows);
}

pub fn shotgun(cel: &mut Cel) {
    #[rustfmt::skip]
    let rows = [
        ".............g",
        "....3333333333",
        "dddc2gg2222222",
        "dccc2221......",
        "cccb.2.ddddc..",
        "ccb.22.cbcbb..",
        "cb............",
    ];
    draw(cel, 4, &rows);
}

pub fn crossbow(cel: &mut Cel) {
    #[rustfmt::skip]
    let rows = [
        ".....33.......",
        ".....z332.....",
        "....z..332....",
        "....z...32....",
        "...z.....32...",
        "...z.....32.3.",
        "dddgrrhhhhh333",
        "cccgcccccc2233",
        "cb.z.....32.3.",
        "...z.....32...",
        "....z...32....",
        "....z..322....",
        ".....z322.....",
        ".....22.......",
    ];
    draw(cel, 1, &rows);
}

pub fn launcher(cel: &mut Cel) {
    #[rustfmt::skip]
    let rows = [
        "....gg........",
        "....gg....h...",
        "h..33h333ghrr.",
        "gh233h333ghsrr",
        "gg222g222ggrrr",
        "gf111f111ffrr.",
        "f....d..d.f...",
        "....dd..d.....",
        "....dc..c.....",
        "....dc........",
    ];
    draw(cel, 3, &rows);
}

pub fn repeater(cel: &mut Cel) {
    #[rustfmt::skip]
    let rows = [
        "..hg..........",
        "..gf..........",
        ".hhgg.........",
        "dddddh3333h333",
        "dcccdg....g...",
        "cc3ccg2222g222",
        "bb2bbf....f...",
        ".f2ffe1111e111",
        "..2...........",
        "..22dd........",
        "....cc........",
    ];
    draw(cel, 2, &rows);
}

pub fn fury(cel: &mut Cel) {
    #[rustfmt::skip]
    let rows = [
        "......hg......",
        ".....hggf.....",
        "..h...rr...g..",
        "..hg.hggf.gf..",
        "...gggrrggf...",
        "....rhrrgr....",
        "...rhsrrrgr...",
        "..rhsssrrrgq..",
        "..rhrsrrrrgq..",
        "..hhhhggggff..",
        "..rgrrrrrrfq..",
        "...rgrrrrfq...",
        "....grrrqf....",
        "....hhggff....",
    ];
    draw(cel, 1, &rows);
}
