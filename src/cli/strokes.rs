//! What `bench --edit` measures.

use cub3d_format::Error;
use cub3d_render::Canvas;
use glam::{Vec2, vec2};
use indicatif::{ProgressBar, ProgressFinish};
use serde_json::{Value, json};

use super::timing::{percentile, time};
use crate::platform::HeadlessEditor;

/// How far from the middle of the grid's pane strokes start, and each stroke's vector, as fractions
/// of the pane.
const SPREAD: f32 = 0.25;
const STROKE: Vec2 = vec2(0.05, 0.03);
/// In radians. Turning by this angle never repeats an earlier stroke.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// Timings in milliseconds, one entry for each stroke.
#[derive(Default)]
pub(super) struct StrokeTimes {
    /// A frame in which nothing has changed.
    idle: Vec<f64>,
    /// From the button press to the end of the first frame that shows the stroke in the grid.
    shown: Vec<f64>,
    /// The slowest frame that applies a check's result. The next stroke would wait at most this
    /// long.
    busy: Vec<f64>,
    /// From the press to the end of the frame whose live view and findings include the stroke.
    checked: Vec<f64>,
}

impl StrokeTimes {
    pub fn measure(
        editor: &mut HeadlessEditor,
        canvas: &mut dyn Canvas,
        strokes: u32,
    ) -> Result<Self, Error> {
        let mut times = Self::default();
        let progress = ProgressBar::new(strokes.into()).with_finish(ProgressFinish::AndClear);
        let mut draw = |editor: &mut HeadlessEditor| canvas.draw(editor.scene(), false).map(drop);
        draw(editor)?;
        for stroke in 0..strokes {
            let reach = SPREAD * (stroke as f32 / strokes as f32).sqrt();
            let from = 0.5 + Vec2::from_angle(stroke as f32 * GOLDEN_ANGLE) * reach;
            times.idle.push(time(|| draw(editor))?);
            let mut busy: f64 = 0.0;
            let checked = time(|| {
                times.shown.push(time(|| {
                    editor
                        .stroke([from, from + STROKE])
                        .and_then(|()| draw(editor))
                })?);
                while editor.wait() {
                    busy = busy.max(time(|| editor.take_replies().and_then(|()| draw(editor)))?);
                }
                Ok(())
            })?;
            times.checked.push(checked);
            times.busy.push(busy);
            progress.inc(1);
        }
        Ok(times)
    }

    fn rows(&mut self) -> [(&'static str, &'static str, [f64; 2]); 4] {
        let both = |times: &mut [f64]| [50, 99].map(|rank| percentile(times, rank));
        [
            ("idle_ms", "a frame with no change", both(&mut self.idle)),
            (
                "stroke_ms",
                "press to stroke in the grid",
                both(&mut self.shown),
            ),
            (
                "busy_ms",
                "a frame that takes in a check",
                both(&mut self.busy),
            ),
            (
                "checked_ms",
                "press to live view and findings",
                both(&mut self.checked),
            ),
        ]
    }

    pub fn table(&mut self) -> String {
        let mut lines = vec![format!("{:<32}{:>10}{:>10}", "in ms", "median", "99th")];
        lines.extend(
            self.rows()
                .map(|(_, name, [median, p99])| format!("{name:<32}{median:10.1}{p99:10.1}")),
        );
        lines.join("\n")
    }

    pub fn json(&mut self) -> Value {
        let entry = |(key, _, [median, p99]): (_, _, [f64; 2])| {
            (key, json!({ "median": median, "p99": p99 }))
        };
        Value::from_iter(self.rows().map(entry))
    }
}
