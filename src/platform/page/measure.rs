//! For the browser's tests and its benchmark: the game and the CPU renderer with no page round
//! them, and where a frame has its text.

use cub3d_engine::view::{Rect, View, Viewport, legibility};
use cub3d_format::{Error, Level, Rules, Source};
use cub3d_game::{Game, Script};
use cub3d_render::Look;
use cub3d_ui::editor::Widget;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::Page;
use super::canvas::CanvasPixels;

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
        let viewport = Viewport {
            unconsumed_turn: 360.0 * f64::from(frame) / f64::from(frames),
            ..Viewport::still((width, height).into(), None)
        };
        let start = Instant::now();
        pixels.draw(view.compose(&game, &viewport), look, false)?;
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    Ok(times)
}

#[wasm_bindgen]
impl Page {
    /// The picture's letters, the HUD's panels and what can be pointed at, in points, as JSON.
    pub fn layout(&mut self) -> String {
        let window_size = self.display.window_size(&self.shell);
        let scale = window_size.scale_factor;
        let boxed = |rect: Rect, name: String| {
            let [corner, size] = [rect.min, rect.size()].map(|pixels| pixels / scale);
            json!({"x": corner.x, "y": corner.y, "width": size.x, "height": size.y, "name": name})
        };
        let scene = self.shell.compose(window_size, Vec::new());
        let letters = legibility::letters(scene).into_iter().map(|letter| {
            let mut value = boxed(letter.ink, letter.character.into());
            value["size"] = json!(letter.size / scale);
            value
        });
        let letters = Value::from_iter(letters);
        let panels = Value::from_iter(
            legibility::panels(scene)
                .into_iter()
                .map(|rect| boxed(rect, "panel".into())),
        );

        let spots = self.shell.card_view().spots().to_vec();
        let mut targets = Vec::new();
        match self.shell.card() {
            Some(card) => targets.extend(
                spots
                    .into_iter()
                    .map(|(spot, rect)| boxed(rect, card.name_of(spot))),
            ),
            None => {
                let widgets = self.shell.hotspots().iter();
                let widgets = widgets.filter(|spot| !matches!(spot.widget, Widget::List { .. }));
                targets.extend(widgets.map(|spot| boxed(spot.rect, spot.hint.clone())));
            }
        }
        json!({"letters": letters, "panels": panels, "targets": targets}).to_string()
    }
}
