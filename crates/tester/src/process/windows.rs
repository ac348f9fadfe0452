//! Only the program itself is ended here, not its children.

use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};

use super::Ending;
pub(super) use super::pipe as terminal;

/// Gives the program its own group, so that Ctrl+C reaches only us and is not taken for a crash.
pub(super) fn isolate(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

pub(crate) fn tie_to_parent(command: &mut Command) {
    isolate(command);
}

/// Does nothing: only valgrind and Xvfb are ever asked to end, and Windows has neither.
pub(super) fn ask_to_end(_group: u32) {}

pub(super) fn kill(leader: &mut Child) {
    _ = leader.kill();
}

/// A program that we kill ends with status 1.
pub(super) fn is_by_our_signal(status: ExitStatus) -> bool {
    status.code() == Some(1)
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
