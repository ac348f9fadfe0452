//! A T-maze. The walls of the first room are the cue: of the two exits, the one that looks like
//! them wins. A door shuts behind the player, so the cue has to be remembered.

use cub3d_format::grid::{center, positions};
use glam::{IVec2, ivec2};

use super::{Dice, Layout, START, Sketch};

const CUES: [&str; 6] = ["brick", "hedge", "bookcase", "metal", "sandstone", "marble"];
const WIDTH: i32 = 7;
const MIDDLE: i32 = WIDTH / 2;
/// The first room's side, with its walls.
const ROOM: i32 = 5;
/// The row of the two arms. The first row has each cue once, out of sight.
const ARMS: i32 = 2;

pub fn memory(length: i32, seed: u64) -> Layout {
    let mut dice = Dice::new(seed);
    let door = ivec2(MIDDLE, ARMS + length + 1);
    let mut sketch = Sketch::new(
        ivec2(WIDTH, door.y + ROOM),
        ["concrete", "builtin:tiles", "builtin:panels"],
    );
    let mut cues =
        Vec::from(CUES.map(|image| (image, sketch.tile(format_args!("wall builtin:{image}")))));
    for (x, &(_, tile)) in (0..).zip(&cues) {
        sketch.cells[ivec2(x, 0)] = tile;
    }
    let (cue, cue_wall) = dice.draw(&mut cues);
    let (other, _) = dice.draw(&mut cues);

    let corner = door.with_x(MIDDLE - ROOM / 2);
    for offset in positions(IVec2::splat(ROOM)) {
        sketch.cells[corner + offset] = cue_wall;
    }
    sketch.carve(corner + 1, corner + ROOM - 2);
    sketch.cells[corner + ivec2(dice.within(1..ROOM - 1), ROOM - 2)] = START;
    sketch.carve(ivec2(1, ARMS), ivec2(WIDTH - 2, ARMS));
    sketch.carve(ivec2(MIDDLE, ARMS), door);
    sketch.place(door, "door; shuts left");
    sketch.place(door - 2 * IVec2::Y, "trigger left");

    let mut ends = vec![ivec2(0, ARMS), ivec2(WIDTH - 1, ARMS)];
    sketch.place(dice.draw(&mut ends), format_args!("exit builtin:{cue}"));
    sketch.place(ends[0], format_args!("exit builtin:{other}"));
    Layout {
        wrong_exit: Some(center(ends[0])),
        ..Layout::facing(sketch.load("memory.cub"), dice.angle())
    }
}
