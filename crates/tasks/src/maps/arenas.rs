//! The maps for shooting and staying alive.
//!
//! Their floors and ceilings are plain. In a small picture a far enemy is a few pixels, which the
//! shimmer of a far texture would hide.

use cub3d_format::grid::center;
use glam::{IVec2, ivec2};

use super::{Dice, FLOOR, Layout, START, Sketch};

/// A guard stands somewhere in view, and never attacks.
pub fn target(seed: u64) -> Layout {
    const SIZE: IVec2 = ivec2(9, 8);
    const HOME: IVec2 = ivec2(SIZE.x / 2, SIZE.y - 2);
    let mut dice = Dice::new(seed);
    let mut sketch = Sketch::new(SIZE, ["sandstone", "70,76,92", "150,170,200"]);
    sketch.carve(IVec2::ONE, SIZE - 2);
    sketch.cells[HOME] = START;
    let ahead = dice.within(4..6);
    let aside = dice.within(2 - ahead..ahead - 1);
    sketch.place(
        HOME + ivec2(aside, -ahead),
        "enemy guard S; health 1; speed 0; attack bite; range 1",
    );
    let hundredths = ivec2(dice.within(-25..26), dice.within(0..25));
    Layout {
        position: Some(center(HOME) + hundredths.as_dvec2() / 100.0),
        ..Layout::of(sketch.load("target.cub"))
    }
}

/// A hall with an exit at its north end, and guards that stand along its walls.
pub fn corridor(seed: u64) -> Layout {
    const GUARDS: i32 = 6;
    /// In cells: each guard is somewhere in a stretch of this length.
    const STRETCH: i32 = 4;
    const SIZE: IVec2 = ivec2(7, GUARDS * STRETCH + 7);
    let mut dice = Dice::new(seed);
    let mut sketch = Sketch::new(SIZE, ["marble", "120,124,136", "50,52,64"]);
    sketch.carve(IVec2::ONE, SIZE - 2);
    sketch.cells[ivec2(SIZE.x / 2, SIZE.y - 2)] = START;
    let exit = sketch.tile("exit");
    for x in 1..SIZE.x - 1 {
        sketch.cells[ivec2(x, 0)] = exit;
    }
    let guard = sketch.tile("enemy guard S; health 14; speed 0; range 9; damage 50");
    for nth in 0..GUARDS {
        let y = 1 + nth * STRETCH + dice.within(0..STRETCH - 1);
        sketch.cells[ivec2(dice.choose(&[1, 2, SIZE.x - 3, SIZE.x - 2]), y)] = guard;
    }
    Layout::of(sketch.load("corridor.cub"))
}

/// Hounds come from the walls of a square, in waves. Each is faster than the last, and arrives when
/// that one is dead.
pub fn defend(seed: u64) -> Layout {
    const SIZE: IVec2 = IVec2::splat(15);
    const WAVES: [usize; 10] = [1, 2, 2, 3, 3, 3, 4, 4, 4, 4];
    /// In cells a second.
    const FIRST_SPEED: f64 = 1.0;
    const SPEED_PER_WAVE: f64 = 0.125;
    let mut dice = Dice::new(seed);
    let mut sketch = Sketch::new(SIZE, ["sandstone", "176,160,124", "120,160,210"]);
    let mut edge = sketch.carve(IVec2::ONE, SIZE - 2);
    edge.retain(|cell| cell.min_element() == 1 || cell.max_element() == SIZE.x - 2);
    sketch.cells[SIZE / 2] = START;
    for (wave, count) in WAVES.into_iter().enumerate() {
        let speed = FIRST_SPEED + SPEED_PER_WAVE * wave as f64;
        let mut clauses = format!("enemy hound; health 14; speed {speed}");
        if wave > 0 {
            clauses += &format!("; name wave{wave}");
        }
        if wave + 1 < WAVES.len() {
            clauses += &format!("; trigger wave{}", wave + 1);
        }
        let hound = sketch.tile(clauses);
        for _ in 0..count {
            sketch.cells[dice.draw(&mut edge)] = hound;
        }
    }
    Layout::facing(sketch.load("defend.cub"), dice.angle())
}

/// The floor hurts. Each medkit that is taken brings another, somewhere else.
pub fn gather(seed: u64) -> Layout {
    const SIZE: IVec2 = IVec2::splat(15);
    const AT_ONCE: usize = 6;
    const MEDKITS: usize = 60;
    let mut dice = Dice::new(seed);
    let mut sketch = Sketch::new(SIZE, ["cave", "84,128,40", "44,40,52"]);
    sketch.key("ZONE h hurts 10");
    sketch.zone = Some('h');
    let mut free = sketch.carve(IVec2::ONE, SIZE - 2);
    sketch.cells[SIZE / 2] = START;
    free.retain(|&cell| sketch.cells[cell] == FLOOR);
    for nth in 0..MEDKITS {
        let mut clauses = String::from("item medkit");
        if nth >= AT_ONCE {
            clauses += &format!("; name kit{nth}");
        }
        if nth + AT_ONCE < MEDKITS {
            clauses += &format!("; trigger kit{}", nth + AT_ONCE);
        }
        sketch.place(dice.draw(&mut free), clauses);
    }
    Layout::facing(sketch.load("gather.cub"), dice.angle())
}
