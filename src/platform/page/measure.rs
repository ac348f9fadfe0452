//! For the browser's tests and its benchmark: the game and the CPU renderer with no page round them.

use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::format::Source;
use crate::game::Script;
use crate::render::CanvasPixels;
use crate::view::{Framing, ShellUi, View};
use crate::{Error, Game, Level, Look, Rules};

/// The hash that a script ends on, as `cub3d replay` prints it.
#[wasm_bindgen(js_name = replayHash)]
pub fn replay_hash(name: &str, map: &str, script: &[u8]) -> Result<String, JsError> {
    let script = Script::parse(script).map_err(|error| Error::Input(error.to_string()))?;
    let level = Source::File(name.into()).load_text(map, &mut script.header.loader());
    let start = Game::with_setup(&level.map_err(Error::Map)?, script.header.setup)?;
    Ok(format!("{:016x}", script.play(start).state_hash()))
}

/// The milliseconds of each frame, while the camera turns a circle as in `cub3d bench`.
#[wasm_bindgen(js_name = timeFrames)]
pub fn time_frames(
    map: &str,
    is_classic: bool,
    width: u32,
    height: u32,
    frames: u32,
) -> Result<Vec<f64>, JsError> {
    let level = Level::from_bytes(map.as_bytes(), "bench.cub", Rules::Normal)?;
    let look = if is_classic {
        Look::Classic
    } else {
        Look::Modern
    };
    let game = Game::new(&level);
    let mut view = View::new(&level, false);
    let mut pixels = CanvasPixels::default();
    let mut times = Vec::new();
    for frame in 0..frames {
        let framing = Framing {
            unconsumed_turn: 360.0 * f64::from(frame) / f64::from(frames),
            ..Framing::still((width, height).into(), None)
        };
        let start = Instant::now();
        pixels.draw(
            view.compose(&game, &framing, &ShellUi::default()),
            look,
            false,
        )?;
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    Ok(times)
}
