//! Each program leads a session of its own, and so a process group that one signal reaches.

use std::fs::File;
use std::os::fd::{FromRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::{io, ptr};

use signal_hook::low_level::signal_name;

use super::{Ending, OutputStream};
use crate::valgrind;

/// With no terminal, the program can neither read ours nor write to it through `/dev/tty`.
pub(super) fn isolate(command: &mut Command) {
    // Each crash would leave a core file in the user's folder, or go to apport or systemd. A limit
    // of 0 does not stop Linux from piping it to those, but 1 does. Valgrind writes its own core
    // unless the limit is 0.
    let limit = (command.get_program() != valgrind::COMMAND[0]).into();
    let no_core = libc::rlimit {
        rlim_cur: limit,
        rlim_max: limit,
    };
    // SAFETY: between `fork` and `exec` these are bare system calls, which take no lock.
    unsafe {
        command.pre_exec(move || {
            libc::setsid();
            libc::setrlimit(libc::RLIMIT_CORE, &no_core);
            #[cfg(target_os = "linux")]
            {
                // In case we are killed outright.
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                // A file that our caller left open would shift the program's descriptors, and
                // make it behave otherwise than when the user repeats the run.
                let (first, last) = (libc::STDERR_FILENO + 1, libc::c_uint::MAX);
                libc::syscall(
                    libc::SYS_close_range,
                    first,
                    last,
                    libc::CLOSE_RANGE_CLOEXEC,
                );
            }
            Ok(())
        });
    }
}

/// Sets up a helper so that Ctrl+C does not end it before the programs that use it, and so that it
/// dies with the thread that starts it.
pub(crate) fn tie_to_parent(command: &mut Command) {
    command.process_group(0);
    #[cfg(target_os = "linux")]
    // SAFETY: between `fork` and `exec` this is a bare system call, which takes no lock.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGTERM as libc::c_ulong);
            Ok(())
        });
    }
}

/// Both ends of a pseudo-terminal that controls no process.
pub(super) fn terminal() -> io::Result<(OutputStream, Stdio)> {
    let (mut reader, mut writer) = (0, 0);
    // SAFETY: the call writes the two descriptors and no more, and nothing else owns them.
    unsafe {
        let (name, mode, size) = (ptr::null_mut(), ptr::null_mut(), ptr::null_mut());
        if libc::openpty(&mut reader, &mut writer, name, mode, size) != 0 {
            return Err(io::Error::last_os_error());
        }
        let (reader, writer) = (File::from_raw_fd(reader), OwnedFd::from_raw_fd(writer));
        Ok((Box::new(reader), writer.into()))
    }
}

pub(super) fn ask_to_end(group: u32) {
    signal_group(group, libc::SIGTERM);
}

pub(super) fn kill(leader: &mut Child) {
    signal_group(leader.id(), libc::SIGKILL);
}

fn signal_group(group: u32, signal: libc::c_int) {
    // SAFETY: the call touches no memory.
    unsafe { libc::killpg(group.cast_signed(), signal) };
}

pub(super) fn is_by_our_signal(status: ExitStatus) -> bool {
    matches!(status.signal(), Some(libc::SIGKILL | libc::SIGTERM))
}

pub(super) fn ending(status: ExitStatus) -> Ending {
    let Some(signal) = status.signal() else {
        return Ending::Exited(status.code().unwrap_or_default());
    };
    Ending::Crashed(match signal_name(signal) {
        Some(name) => name.into(),
        None => format!("signal {signal}"),
    })
}
