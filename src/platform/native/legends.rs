//! Asking the system what is printed on the keys. winit reports that only when a key is pressed,
//! which is too late for the title card.

use cub3d_input::InputEvent;
use winit::keyboard::PhysicalKey;
use winit::platform::scancode::PhysicalKeyExtScancode;

use super::events::key;

/// The main block of a PC keyboard, whose codes are the same on Linux and Windows.
#[cfg(any(target_os = "linux", windows))]
const SCANCODES: std::ops::RangeInclusive<u8> = 2..=53;

/// Queries the legends on another thread, so that a slow answer delays no frame.
pub(super) fn ask(send: impl Fn(InputEvent) + Send + 'static) {
    std::thread::spawn(move || match legends() {
        Ok(legends) => {
            for (scancode, legend) in legends {
                if let Some(key) = key(PhysicalKey::from_scancode(scancode.into())) {
                    send(InputEvent::Legend(key, legend));
                }
            }
        }
        Err(cause) => log::info!("each key's letter is learnt when it is pressed: {cause}"),
    });
}

type Legends = Result<Vec<(u8, char)>, Box<dyn std::error::Error>>;

/// Under Wayland this asks XWayland, which has the same layout.
#[cfg(target_os = "linux")]
fn legends() -> Legends {
    use x11rb::protocol::xkb::{self, ConnectionExt as _};
    use x11rb::protocol::xproto::ConnectionExt as _;
    const KEYCODE_OFFSET: u8 = 8;

    let (server, _) = x11rb::connect(None)?;
    server.xkb_use_extension(1, 0)?.reply()?;
    let layout = server
        .xkb_get_state(xkb::ID::USE_CORE_KBD.into())?
        .reply()?
        .group;
    // This table starts with two levels of each of the first two layouts.
    let column = 2 * usize::from(u8::from(layout));
    if column > 2 {
        return Err("the third or fourth layout is in use".into());
    }
    let first = SCANCODES.start() + KEYCODE_OFFSET;
    let table = server
        .get_keyboard_mapping(first, SCANCODES.len() as u8)?
        .reply()?;
    let rows = table
        .keysyms
        .chunks(usize::from(table.keysyms_per_keycode).max(1));
    let legend = |(scancode, row): (u8, &[u32])| Some((scancode, character(*row.get(column)?)?));
    Ok(SCANCODES.zip(rows).filter_map(legend).collect())
}

#[cfg(target_os = "linux")]
fn character(keysym: u32) -> Option<char> {
    match keysym {
        // Latin-1 keysyms equal their code points.
        0x21..=0xff => char::from_u32(keysym),
        // Dead keys.
        0xfe50 => Some('`'),
        0xfe51 => Some('\u{b4}'),
        0xfe52 => Some('^'),
        0xfe53 => Some('~'),
        0xfe57 => Some('\u{a8}'),
        _ => None,
    }
}

#[cfg(windows)]
fn legends() -> Legends {
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
        MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
    };
    let legend = |scancode: u8| {
        // SAFETY: it takes two numbers and returns one.
        let unit = unsafe {
            MapVirtualKeyW(
                MapVirtualKeyW(scancode.into(), MAPVK_VSC_TO_VK),
                MAPVK_VK_TO_CHAR,
            )
        };
        // The top bit marks a dead key.
        Some((scancode, char::from_u32(unit & 0xffff)?))
    };
    Ok(SCANCODES.filter_map(legend).collect())
}

#[cfg(not(any(target_os = "linux", windows)))]
fn legends() -> Legends {
    Err("this system is not asked".into())
}
