//! Each program leads a session of its own, and so a process group that one signal reaches.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

use signal_hook::low_level::signal_name;

use super::Ending;

/// With no terminal, the program can neither read ours nor write to it through `/dev/tty`.
pub(super) fn isolate(command: &mut Command) {
    // Each crash would leave a core file in the user's folder.
    const NO_CORE: libc::rlimit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: between `fork` and `exec` these are bare system calls, which take no lock.
    unsafe {
        command.pre_exec(|| {
            libc::setsid();
            libc::setrlimit(libc::RLIMIT_CORE, &NO_CORE);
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

pub(super) fn ending(status: ExitStatus) -> Ending {
    let Some(signal) = status.signal() else {
        return Ending::Exited(status.code().unwrap_or_default());
    };
    Ending::Crashed(match signal_name(signal) {
        Some(name) => name.into(),
        None => format!("signal {signal}"),
    })
}
