//! Only the program itself is ended here, not its children.

use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};

use super::Ending;

/// So Ctrl+C reaches us alone, and is not taken for the program's crash.
pub(super) fn isolate(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// Only valgrind is ever asked, and Windows has none.
pub(super) fn ask_to_end(_group: u32) {}

pub(super) fn kill(leader: &mut Child) {
    _ = leader.kill();
}

pub(super) fn ending(status: ExitStatus) -> Ending {
    const EXCEPTIONS: std::ops::Range<u32> = 0xc000_0000..0xd000_0000;
    let code = status.code().unwrap_or_default();
    if EXCEPTIONS.contains(&code.cast_unsigned()) {
        Ending::Crashed(format!("exception {code:#x}"))
    } else {
        Ending::Exited(code)
    }
}
