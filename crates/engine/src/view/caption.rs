//! Short texts that change from frame to frame. They are kept on the stack, since a frame allocates
//! nothing.

use std::fmt::{Arguments, Write};

use arrayvec::ArrayString;
use cub3d_game::TICKS_PER_SECOND;

pub(crate) type Caption = ArrayString<64>;

/// Formats a caption. Text that does not fit is dropped.
pub(super) fn caption(text: Arguments<'_>) -> Caption {
    let mut caption = Caption::new();
    _ = caption.write_fmt(text);
    caption
}

/// Formats ticks as minutes, seconds and hundredths.
pub fn stopwatch(ticks: u64) -> Caption {
    let hundredths = ticks * 100 / u64::from(TICKS_PER_SECOND);
    let seconds = hundredths / 100;
    caption(format_args!(
        "{}:{:02}.{:02}",
        seconds / 60,
        seconds % 60,
        hundredths % 100
    ))
}
