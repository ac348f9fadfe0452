//! The program's window on an X11 screen: finding it, looking at it, and sending it input.
//!
//! Input is sent as events to that window alone, so no other program can get it.

use std::time::Instant;

use glam::{IVec2, ivec2};
use image::{Rgba, RgbaImage, imageops};
use x11rb::connection::Connection;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::res::{ClientIdMask, ClientIdSpec, ClientIdValue, ConnectionExt as _};
use x11rb::protocol::xproto::{
    self, AtomEnum, AutoRepeatMode, ButtonPressEvent, ClientMessageEvent, ConfigureWindowAux,
    ConnectionExt as _, CreateWindowAux, EventMask, ImageFormat, ImageOrder, InputFocus,
    KeyPressEvent, MapState, StackMode, WindowClass,
};
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT, CURRENT_TIME, NONE};

use crate::display::X11Screen;

/// What [`Window::cover`] may leave behind. No game is likely to use it.
pub(super) const COVER_COLOR: [u8; 3] = [3, 1, 7];
/// How deep in the window tree to search, since a window manager nests a program's window in its
/// own frames.
const FRAME_DEPTH: usize = 3;
/// In pixels. A smaller window is only a helper window.
const MIN_SIDE: i32 = 16;
/// In pixels. No screen shows a larger one.
const MAX_SIDE: i32 = 8192;

/// As a rule, an error means that the window is gone.
type X11Reply<T> = Result<T, ReplyOrIdError>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Keysym {
    pub name: &'static str,
    code: u32,
}

impl Keysym {
    pub const W: Self = Self::new("W", 0x77);
    pub const A: Self = Self::new("A", 0x61);
    pub const S: Self = Self::new("S", 0x73);
    pub const D: Self = Self::new("D", 0x64);
    pub const Z: Self = Self::new("Z", 0x7a);
    pub const Q: Self = Self::new("Q", 0x71);
    pub const LEFT: Self = Self::new("Left", 0xff51);
    pub const UP: Self = Self::new("Up", 0xff52);
    pub const RIGHT: Self = Self::new("Right", 0xff53);
    pub const DOWN: Self = Self::new("Down", 0xff54);
    pub const SPACE: Self = Self::new("Space", 0x20);
    pub const ENTER: Self = Self::new("Enter", 0xff0d);
    pub const ESCAPE: Self = Self::new("Esc", 0xff1b);

    const fn new(name: &'static str, code: u32) -> Self {
        Self { name, code }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum KeyState {
    Down,
    Up,
}

/// Why a program cannot be played on this screen, if it cannot.
pub(crate) fn skip_reason(screen: &X11Screen) -> Option<&'static str> {
    let setup = screen.connection.setup();
    let is_true_color = setup.roots.iter().all(|root| root.root_depth == 24);
    if !is_true_color || setup.image_byte_order != ImageOrder::LSB_FIRST {
        return Some("the X11 display does not have 24 bits of colour");
    }
    let knows_us =
        |owners: Vec<(u32, u32)>| owners.contains(&(setup.resource_id_base, std::process::id()));
    if !screen.is_private && !owners(screen).is_ok_and(knows_us) {
        return Some(
            "the X11 display does not say which window is whose, as one on another machine",
        );
    }
    None
}

/// The resource id base and the process id of each of the server's clients.
fn owners(screen: &X11Screen) -> X11Reply<Vec<(u32, u32)>> {
    let all = ClientIdSpec {
        client: NONE,
        mask: ClientIdMask::LOCAL_CLIENT_PID,
    };
    let ids = screen.connection.res_query_client_ids(&[all])?.reply()?.ids;
    let owner = |id: &ClientIdValue| Some((id.spec.client, *id.value.first()?));
    Ok(ids.iter().filter_map(owner).collect())
}

pub(super) struct Window<'a> {
    screen: &'a X11Screen,
    id: xproto::Window,
    found: Instant,
    /// The timestamp of the last event sent. GLFW drops a key event whose time has not advanced.
    time: u32,
}

impl<'a> Window<'a> {
    /// Finds the largest visible window. On a shared screen, `is_theirs` must accept its process.
    pub fn find(screen: &'a X11Screen, is_theirs: impl Fn(u32) -> bool) -> X11Reply<Option<Self>> {
        let connection = &screen.connection;
        let owners = if screen.is_private {
            Vec::new()
        } else {
            owners(screen)?
        };
        let theirs: Vec<u32> = owners
            .iter()
            .filter(|it| is_theirs(it.1))
            .map(|it| it.0)
            .collect();
        let client_of = |id: u32| id & !connection.setup().resource_id_mask;

        let mut candidates = Vec::new();
        let mut parents = vec![screen.root];
        for _ in 0..FRAME_DEPTH {
            let children = |parent| connection.query_tree(parent).ok()?.reply().ok();
            let all = parents
                .into_iter()
                .filter_map(children)
                .flat_map(|it| it.children);
            let is_candidate = |&id: &u32| screen.is_private || theirs.contains(&client_of(id));
            let found: Vec<u32>;
            (found, parents) = all.partition(is_candidate);
            candidates.extend(found);
        }
        let windows = candidates.into_iter().map(|id| Self {
            screen,
            id,
            found: Instant::now(),
            time: 0,
        });
        let shown = windows.filter_map(|window| Some((window.shown_size().ok()??, window)));
        let largest = shown.max_by_key(|(size, _)| size.element_product());
        Ok(largest.map(|(_, window)| window))
    }

    fn shown_size(&self) -> X11Reply<Option<IVec2>> {
        let connection = &self.screen.connection;
        let attributes = connection.get_window_attributes(self.id)?.reply()?;
        let is_shown = attributes.map_state == MapState::VIEWABLE
            && attributes.class == WindowClass::INPUT_OUTPUT;
        let size = self.size_of(self.id)?;
        Ok((is_shown && size.min_element() >= MIN_SIDE).then_some(size))
    }

    fn size_of(&self, id: xproto::Window) -> X11Reply<IVec2> {
        let geometry = self.screen.connection.get_geometry(id)?.reply()?;
        Ok(ivec2(geometry.width.into(), geometry.height.into()).min(IVec2::splat(MAX_SIDE)))
    }

    /// The window's top left corner on the screen.
    fn corner(&self) -> X11Reply<IVec2> {
        let X11Screen {
            connection, root, ..
        } = self.screen;
        let corner = connection
            .translate_coordinates(self.id, *root, 0, 0)?
            .reply()?;
        Ok(ivec2(corner.dst_x.into(), corner.dst_y.into()))
    }

    /// Raises the window. If no window manager runs, also positions and focuses it.
    pub fn raise_and_focus(&self) -> X11Reply<()> {
        let connection = &self.screen.connection;
        let on_top = ConfigureWindowAux::new().stack_mode(StackMode::ABOVE);
        connection.configure_window(self.id, &on_top)?.check()?;
        if !self.screen.is_managed()? {
            // Centre a window that is larger than the screen, since its middle is the most useful
            // part.
            let surplus = self.size_of(self.id)? - self.size_of(self.screen.root)?;
            if surplus.max_element() > 0 {
                let IVec2 { x, y } = -surplus.max(IVec2::ZERO) / 2;
                let centred = ConfigureWindowAux::new().x(x).y(y);
                connection.configure_window(self.id, &centred)?.check()?;
            }
            let focus =
                connection.set_input_focus(InputFocus::POINTER_ROOT, self.id, CURRENT_TIME)?;
            focus.check()?;
        }
        Ok(())
    }

    /// Centres the pointer, so that mouse-look leaves the view alone, in later runs too. Does
    /// nothing on the user's own display.
    pub fn center_pointer(&self) -> X11Reply<()> {
        if self.screen.is_private {
            let [x, y] = (self.size_of(self.id)? / 2).as_i16vec2().into();
            let connection = &self.screen.connection;
            connection
                .warp_pointer(NONE, self.id, 0, 0, 0, 0, x, y)?
                .check()?;
        }
        Ok(())
    }

    /// Captures the window. Parts that are off the screen are black.
    pub fn capture(&self) -> X11Reply<RgbaImage> {
        let (size, corner) = (self.size_of(self.id)?, self.corner()?);
        let min = (-corner).clamp(IVec2::ZERO, size - 1);
        let max = (self.size_of(self.screen.root)? - corner).clamp(min + 1, size);
        let ([x, y], [width, height]) = (min.as_i16vec2().into(), (max - min).as_u16vec2().into());
        let connection = &self.screen.connection;
        let asked =
            connection.get_image(ImageFormat::Z_PIXMAP, self.id, x, y, width, height, !0)?;
        let mut bytes = asked.reply()?.data;
        for pixel in bytes.as_chunks_mut().0 {
            let [blue, green, red, _] = *pixel;
            *pixel = [red, green, blue, u8::MAX];
        }
        let part = RgbaImage::from_raw(width.into(), height.into(), bytes).unwrap_or_default();
        if part.dimensions() == size.as_uvec2().into() {
            return Ok(part);
        }
        let black = Rgba([0, 0, 0, u8::MAX]);
        let mut whole = RgbaImage::from_pixel(size.x as u32, size.y as u32, black);
        imageops::replace(&mut whole, &part, x.into(), y.into());
        Ok(whole)
    }

    /// Covers the window with another, and then removes the cover.
    pub fn cover(&self) -> X11Reply<()> {
        let X11Screen {
            connection, root, ..
        } = self.screen;
        let [x, y] = self.corner()?.as_i16vec2().into();
        let [width, height] = self.size_of(self.id)?.as_u16vec2().into();
        let [red, green, blue] = COVER_COLOR;
        let plain =
            CreateWindowAux::new().background_pixel(u32::from_be_bytes([0, red, green, blue]));
        let (cover, class) = (connection.generate_id()?, WindowClass::INPUT_OUTPUT);
        let (depth, visual) = (COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT);
        let unmanaged = plain.override_redirect(1);
        connection.create_window(
            depth, cover, *root, x, y, width, height, 0, class, visual, &unmanaged,
        )?;
        connection.map_window(cover)?;
        Ok(connection.destroy_window(cover)?.check()?)
    }

    /// Whether X11's key auto-repeat is on. A program may have turned it off.
    pub fn repeats_keys(&self) -> X11Reply<bool> {
        let keyboard = self.screen.connection.get_keyboard_control()?.reply()?;
        Ok(keyboard.global_auto_repeat == AutoRepeatMode::ON)
    }

    pub fn send_key(&mut self, key: Keysym, state: KeyState) -> X11Reply<()> {
        let X11Screen {
            connection, root, ..
        } = self.screen;
        let (first, last) = (
            connection.setup().min_keycode,
            connection.setup().max_keycode,
        );
        let keymap = connection
            .get_keyboard_mapping(first, last - first + 1)?
            .reply()?;
        let index = keymap.keysyms.iter().position(|&code| code == key.code);
        let per_key = usize::from(keymap.keysyms_per_keycode);
        let (response_type, mask) = match state {
            KeyState::Down => (xproto::KEY_PRESS_EVENT, EventMask::KEY_PRESS),
            KeyState::Up => (xproto::KEY_RELEASE_EVENT, EventMask::KEY_RELEASE),
        };
        let event = KeyPressEvent {
            response_type,
            detail: first + index.map_or(0, |index| index / per_key) as u8,
            time: self.next_time(),
            root: *root,
            event: self.id,
            same_screen: true,
            ..KeyPressEvent::default()
        };
        self.send(mask, event)
    }

    /// Clicks the left button in the middle of the window.
    pub fn click(&mut self) -> X11Reply<()> {
        let [event_x, event_y] = (self.size_of(self.id)? / 2).as_i16vec2().into();
        for (response_type, mask) in [
            (xproto::BUTTON_PRESS_EVENT, EventMask::BUTTON_PRESS),
            (xproto::BUTTON_RELEASE_EVENT, EventMask::BUTTON_RELEASE),
        ] {
            let event = ButtonPressEvent {
                response_type,
                detail: 1,
                time: self.next_time(),
                root: self.screen.root,
                event: self.id,
                event_x,
                event_y,
                same_screen: true,
                ..ButtonPressEvent::default()
            };
            self.send(mask, event)?;
        }
        Ok(())
    }

    /// Sends `WM_DELETE_WINDOW`, as the close button does. Returns whether the window supports
    /// that.
    pub fn ask_to_close(&self) -> X11Reply<bool> {
        let connection = &self.screen.connection;
        let atom = |name: &[u8]| -> X11Reply<u32> {
            Ok(connection.intern_atom(false, name)?.reply()?.atom)
        };
        let (protocols, delete) = (atom(b"WM_PROTOCOLS")?, atom(b"WM_DELETE_WINDOW")?);
        let known = connection.get_property(false, self.id, protocols, AtomEnum::ATOM, 0, 64)?;
        let takes_it = known
            .reply()?
            .value32()
            .is_some_and(|mut all| all.any(|it| it == delete));
        if takes_it {
            let request = ClientMessageEvent::new(32, self.id, protocols, [delete, 0, 0, 0, 0]);
            self.send(EventMask::NO_EVENT, request)?;
        }
        Ok(takes_it)
    }

    fn next_time(&mut self) -> u32 {
        self.time = (self.found.elapsed().as_millis() as u32).max(self.time + 1);
        self.time
    }

    fn send(&self, mask: EventMask, event: impl Into<[u8; 32]>) -> X11Reply<()> {
        Ok(self
            .screen
            .connection
            .send_event(false, self.id, mask, event)?
            .check()?)
    }
}
