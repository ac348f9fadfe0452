//! What a game changes on the user's desktop, and cannot put back once it is killed.

use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{
    AutoRepeatMode, ChangeKeyboardControlAux, ConnectionExt, GetInputFocusReply,
};
use x11rb::{CURRENT_TIME, NONE};

use super::X11Screen;

pub(super) struct DesktopState {
    /// `mlx_do_key_autorepeatoff` turns key repeat off for every program.
    key_repeat: AutoRepeatMode,
    /// Mouse-look moves the pointer.
    pointer: [i16; 2],
    focus: GetInputFocusReply,
}

impl DesktopState {
    pub fn read(screen: &X11Screen) -> Result<Self, ReplyError> {
        let connection = &screen.connection;
        let keyboard = connection.get_keyboard_control()?.reply()?;
        let pointer = connection.query_pointer(screen.root)?.reply()?;
        Ok(Self {
            key_repeat: keyboard.global_auto_repeat,
            pointer: [pointer.root_x, pointer.root_y],
            focus: connection.get_input_focus()?.reply()?,
        })
    }

    pub fn restore(&self, screen: &X11Screen) -> Result<(), ReplyError> {
        let connection = &screen.connection;
        let keyboard = ChangeKeyboardControlAux::new().auto_repeat_mode(self.key_repeat);
        connection.change_keyboard_control(&keyboard)?.check()?;
        let [x, y] = self.pointer;
        let moved = connection.warp_pointer(NONE, screen.root, 0, 0, 0, 0, x, y)?;
        moved.check()?;
        if !screen.is_managed()? {
            let focus = &self.focus;
            let set = connection.set_input_focus(focus.revert_to, focus.focus, CURRENT_TIME)?;
            set.check()?;
        }
        Ok(())
    }
}
