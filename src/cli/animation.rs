//! A whole replay as a GIF or an animated PNG.

use std::io::Write;

use cub3d_engine::Renderer;
use cub3d_format::output::Output;
use cub3d_format::{Error, memory};
use cub3d_game::{Game, Script, TICKS_PER_SECOND};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, RgbaImage};
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator, ProgressStyle};

use super::options::has_extension;

/// The GIF palette is built from one pixel in this many (1 to 30).
const GIF_SAMPLING: i32 = 12;
/// Frames a second. Viewers slow down a faster GIF.
const FASTEST_GIF: u32 = 50;

type Failure = Box<dyn std::error::Error>;

/// Plays `script` on `game` for `ticks` ticks. The first frame is the start, and the last is the
/// end.
pub(super) fn write(
    mut output: Output,
    renderer: &mut Renderer,
    mut game: Game,
    script: &Script,
    ticks: u64,
    fps: u32,
) -> Result<(), Error> {
    // Memory for one frame and for the encoder's copies of it.
    let size = renderer.size();
    if !memory::can_allocate(3 * 4 * size.as_u64vec2().element_product()) {
        return Err(memory::no_memory_for_picture(size));
    }
    let is_gif = has_extension(output.path(), "gif");
    let fps = if is_gif { fps.min(FASTEST_GIF) } else { fps };
    let count = (ticks * u64::from(fps)).div_ceil(TICKS_PER_SECOND.into()) + 1;
    let mut commands = script.all_commands();
    let frames = (0..count).map(|frame| {
        let tick = (frame * u64::from(TICKS_PER_SECOND) / u64::from(fps)).min(ticks);
        let due = (tick - game.ticks()) as usize;
        for commands in commands.by_ref().take(due) {
            game.step_all(commands);
        }
        renderer.draw(&game).map(|picture| picture.0)
    });
    let frames = frames.progress_with(progress_bar(count));
    let written = if is_gif {
        gif(output.writer(), frames, fps)
    } else {
        apng(output.writer(), frames, count as u32, fps)
    };
    written.map_err(|error| Error::cannot_write(output.path(), error))?;
    output.commit()
}

fn progress_bar(frames: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left");
    ProgressBar::new(frames)
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear)
}

fn gif(
    out: impl Write,
    frames: impl Iterator<Item = Result<RgbaImage, Error>>,
    fps: u32,
) -> Result<(), Failure> {
    let mut encoder = GifEncoder::new_with_speed(out, GIF_SAMPLING);
    encoder.set_repeat(Repeat::Infinite)?;
    for (frame, index) in frames.zip(0..) {
        // GIF counts in hundredths of a second; rounding the clock, not each delay, keeps the pace
        // true.
        let hundredths = (index + 1) * 100 / fps - index * 100 / fps;
        encoder.encode_frame(Frame::from_parts(
            frame?,
            0,
            0,
            Delay::from_numer_denom_ms(10 * hundredths, 1),
        ))?;
    }
    Ok(())
}

fn apng(
    out: impl Write,
    mut frames: impl Iterator<Item = Result<RgbaImage, Error>>,
    count: u32,
    fps: u32,
) -> Result<(), Failure> {
    let first = frames.next().ok_or("there are no frames")??;
    let mut encoder = png::Encoder::new(out, first.width(), first.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(count, 0)?;
    encoder.set_frame_delay(1, fps as u16)?;
    let mut writer = encoder.write_header()?;
    for frame in std::iter::once(Ok(first)).chain(frames) {
        writer.write_image_data(&frame?)?;
    }
    Ok(writer.finish()?)
}
